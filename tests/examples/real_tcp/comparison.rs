//! One player's traffic, sent through the simulated link and through a real connection.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use pacarena_shared::dice::Dice;
use pacarena_tests::statistics::quantile;
use pacarena_tests::virtual_net::{LinkQuality, Pipe};

use crate::namespaces;

const CONNECTIONS: usize = 300;
const LENGTH: Duration = Duration::from_secs(60);
const FOLLOW_UP_DELAY: Duration = Duration::from_millis(33);
const HEARTBEAT: Duration = Duration::from_millis(200);

/// The last presses have arrived by this long after the end.
const DRAINING: Duration = Duration::from_secs(5);

#[derive(Parser)]
struct Arguments {
    /// The round trip, in milliseconds
    #[arg(long, default_value_t = 150)]
    rtt: u64,
}

/// When each packet is sent: a key press, then its follow-up, and so on.
fn schedule(number: usize) -> Vec<Duration> {
    let mut dice = Dice::new(number as u64, 0);
    let next =
        |last: &Duration| Some(*last + Duration::from_millis(100 + u64::from(dice.below(600))));
    let presses = std::iter::successors(Some(Duration::ZERO), next).skip(1);
    let presses = presses.take_while(|&at| at < LENGTH);
    presses.flat_map(|at| [at, at + FOLLOW_UP_DELAY]).collect()
}

fn simulated_arrivals(link: LinkQuality, number: usize) -> Vec<Duration> {
    let (mut pipe, mut arrivals) = (Pipe::new(link, 1, number as u64), Vec::new());
    let mut schedule = schedule(number).into_iter().peekable();
    for now in (0..(LENGTH + DRAINING).as_millis() as u64).map(Duration::from_millis) {
        schedule
            .next_if(|&at| at <= now)
            .inspect(|_| pipe.send(now, ()));
        arrivals.extend(std::iter::from_fn(|| pipe.receive(now)).map(|()| now));
    }
    arrivals
}

fn real_arrivals([client, server]: &[TcpStream; 2], number: usize) -> Vec<Duration> {
    let (start, schedule) = (Instant::now(), schedule(number));
    let send = move |mut stream: &TcpStream, at: Duration| {
        thread::sleep(at.saturating_sub(start.elapsed()));
        stream.write_all(&[0]).unwrap();
    };
    thread::scope(|scope| {
        scope.spawn(|| schedule.iter().for_each(|&at| send(client, at)));
        let heartbeats = (0..)
            .map(|count| HEARTBEAT * count)
            .take_while(|&at| at < LENGTH);
        scope.spawn(move || heartbeats.for_each(|at| send(server, at)));
        let mut server = server;
        let mut arrival = |_| {
            server
                .read_exact(&mut [0])
                .map(|()| start.elapsed())
                .unwrap()
        };
        schedule.iter().map(&mut arrival).collect()
    })
}

fn print_delays(title: &str, link: LinkQuality, arrivals: Vec<Vec<Duration>>) {
    let mut delays = Vec::new();
    for (number, arrivals) in arrivals.into_iter().enumerate() {
        let presses = arrivals.into_iter().zip(schedule(number)).step_by(2);
        delays.extend(presses.map(|(came, sent)| (came - sent).as_secs_f32() * 1e3));
    }
    let usual = (link.round_trip + link.jitter).as_secs_f32() * 1e3;
    let held_up = delays.iter().filter(|&&delay| delay > usual).count();
    let percent = 100.0 * held_up as f32 / delays.len() as f32;
    let [median, p99, p995, p999] =
        [0.5, 0.99, 0.995, 0.999].map(|share| quantile(&mut delays, share).unwrap());
    println!(
        "{title}: {} presses, {percent:.2}% held up; median {median:.0} ms, \
         p99 {p99:.0}, p99.5 {p995:.0}, p99.9 {p999:.0}",
        delays.len()
    );
}

pub fn run() -> Result<()> {
    let link = LinkQuality {
        jitter: Duration::from_millis(20),
        loss: 0.01,
        ..LinkQuality::delayed(Arguments::parse().rtt)
    };
    let simulated = (0..CONNECTIONS).map(|number| simulated_arrivals(link, number));
    print_delays("simulated", link, simulated.collect());

    let connections = namespaces::connect(link, CONNECTIONS)?;
    let real = thread::scope(|scope| {
        let runs = connections.iter().enumerate();
        let runs: Vec<_> = runs
            .map(|(number, ends)| scope.spawn(move || real_arrivals(ends, number)))
            .collect();
        runs.into_iter().map(|run| run.join().unwrap()).collect()
    });
    print_delays("real", link, real);
    Ok(())
}
