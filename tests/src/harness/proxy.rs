//! A bad link on loopback: a TCP proxy that delays everything, and can be cut and restored.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

const CHUNK_BYTES: usize = 16 << 10;
const CHUNKS_IN_FLIGHT: usize = 256;

pub struct Proxy {
    address: SocketAddr,
    is_cut: watch::Sender<bool>,
    _runtime: Runtime,
}

impl Proxy {
    pub fn start(server: SocketAddr, round_trip: Duration) -> Self {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let (is_cut, cut_watch) = watch::channel(false);
        runtime.spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                tokio::spawn(carry(near, server, round_trip / 2, cut_watch.clone()));
            }
        });
        Self {
            address,
            is_cut,
            _runtime: runtime,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Every connection, old or new, goes silent for good without closing, as when Wi-Fi drops.
    pub fn cut(&self) {
        self.is_cut.send_replace(true);
    }

    /// New connections work again.
    pub fn restore(&self) {
        self.is_cut.send_replace(false);
    }
}

async fn carry(
    near: TcpStream,
    server: SocketAddr,
    delay: Duration,
    mut is_cut: watch::Receiver<bool>,
) -> std::io::Result<()> {
    let far = TcpStream::connect(server).await?;
    near.set_nodelay(true)?;
    far.set_nodelay(true)?;
    let (mut near_in, mut near_out) = near.into_split();
    let (mut far_in, mut far_out) = far.into_split();
    tokio::select! {
        biased;
        _ = is_cut.wait_for(|&is_cut| is_cut) => {}
        () = forward(&mut near_in, &mut far_out, delay) => return Ok(()),
        () = forward(&mut far_in, &mut near_out, delay) => return Ok(()),
    }
    std::future::pending().await
}

async fn forward(from: &mut OwnedReadHalf, to: &mut OwnedWriteHalf, delay: Duration) {
    let (sender, mut in_flight) = mpsc::channel(CHUNKS_IN_FLIGHT);
    let read = async move {
        let mut chunk = vec![0; CHUNK_BYTES];
        while let Ok(length @ 1..) = from.read(&mut chunk).await
            && sender
                .send((Instant::now() + delay, chunk[..length].to_vec()))
                .await
                .is_ok()
        {}
    };
    let write = async move {
        while let Some((due, chunk)) = in_flight.recv().await {
            sleep_until(due).await;
            if to.write_all(&chunk).await.is_err() {
                break;
            }
        }
    };
    tokio::join!(read, write);
}
