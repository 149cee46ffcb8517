//! Two network namespaces, between which packets are delayed and lost.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use pacarena_tests::virtual_net::LinkQuality;
use rustix::thread::{UnshareFlags, unshare_unsafe};
use tun_rs::{DeviceBuilder, SyncDevice};

const SERVER: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
const CLIENT: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 2);

/// Moves this thread to a new namespace, whose only interface is the one returned.
fn enter_namespace(address: Ipv4Addr) -> Result<Arc<SyncDevice>> {
    // SAFETY: only unsharing the table of descriptors could invalidate another thread's.
    unsafe { unshare_unsafe(UnshareFlags::NEWNET) }.context("cannot make a network namespace")?;
    let device = DeviceBuilder::new().ipv4(address, 24, None).build_sync()?;
    Ok(Arc::new(device))
}

fn forward(from: Arc<SyncDevice>, to: Arc<SyncDevice>, link: LinkQuality) {
    let (sender, receiver) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        let mut buffer = [0; 2048];
        while let Ok(length) = from.recv(&mut buffer) {
            let flight = link.round_trip / 2 + link.jitter.mul_f64(rand::random());
            if !rand::random_bool(link.loss) {
                sender
                    .send((Instant::now() + flight, buffer[..length].to_vec()))
                    .unwrap();
            }
        }
    });
    thread::spawn(move || {
        let mut waiting = std::collections::BTreeSet::new();
        loop {
            waiting.extend(receiver.try_iter());
            while waiting
                .first()
                .is_some_and(|(due, _)| *due <= Instant::now())
            {
                to.send(&waiting.pop_first().unwrap().1).unwrap();
            }
            thread::sleep(std::time::Duration::from_micros(500));
        }
    });
}

/// The client's and the server's end of each connection.
pub fn connect(link: LinkQuality, count: usize) -> Result<Vec<[TcpStream; 2]>> {
    let server = enter_namespace(SERVER)?;
    let listeners = (0..count).map(|_| TcpListener::bind((SERVER, 0)));
    let listeners = listeners.collect::<Result<Vec<_>, _>>()?;
    let client = enter_namespace(CLIENT)?;
    forward(client.clone(), server.clone(), link);
    forward(server, client, link);
    let connect = |listener: &TcpListener| {
        let ends = [
            TcpStream::connect(listener.local_addr()?)?,
            listener.accept()?.0,
        ];
        ends.iter().try_for_each(|end| end.set_nodelay(true))?;
        Ok(ends)
    };
    thread::scope(|scope| {
        let attempts = listeners
            .iter()
            .map(|listener| scope.spawn(|| connect(listener)));
        let attempts: Vec<_> = attempts.collect();
        attempts
            .into_iter()
            .map(|attempt| attempt.join().unwrap())
            .collect()
    })
}
