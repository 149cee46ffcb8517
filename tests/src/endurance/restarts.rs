//! Servers that stop, die and start again under players who are in mid-round.

use std::time::{Duration, Instant};

use super::deployment::{Node, Postgres, ReverseProxy, Tls};
use super::players::{Players, Return};

const UNLIMITED: &str = "--per-address-limit=0";

/// How the players came through.
#[derive(Debug)]
pub struct Report {
    pub returns: usize,
    pub seats_lost: usize,
    /// Returns to another round, or with fewer points.
    pub rounds_lost: usize,
    /// Until the last was playing again.
    pub slowest: Duration,
}

impl Report {
    fn of<'a>(returns: impl IntoIterator<Item = &'a Return>, since: Instant) -> Report {
        let returns = Vec::from_iter(returns);
        Report {
            returns: returns.len(),
            seats_lost: returns.iter().filter(|back| !back.kept_seat).count(),
            rounds_lost: returns.iter().filter(|back| !back.kept_round).count(),
            slowest: returns
                .iter()
                .map(|back| back.at - since)
                .max()
                .expect("somebody was cut off"),
        }
    }
}

/// Stops and starts one server. The time counts from the new one's start, so it includes restoring.
pub fn one_server(count: usize) -> Report {
    let mut node = Node::start(&[UNLIMITED]);
    let (started, returns) = Players::during(&node.site(), count, |players| {
        node.stop();
        let started = Instant::now();
        node.start_again();
        players.wait_until_all_play();
        started
    });
    Report::of(&returns, started)
}

/// Restarts three nodes behind nginx in turn, and then kills the one that has been up longest.
/// The times count from the first stop, and from the kill.
pub fn cluster(count: usize) -> [Report; 2] {
    let postgres = Postgres::start();
    let mut nodes = [(); 3].map(|()| Node::start(&[UNLIMITED, &postgres.flag()]));
    let nginx = ReverseProxy::nginx(&nodes, Tls::Off);
    let ((first_stop, kill), returns) = Players::during(&nginx.site(), count, |players| {
        let first_stop = Instant::now();
        for node in &mut nodes {
            node.stop();
            players.wait_until_all_play();
            node.start_again();
        }
        let kill = Instant::now();
        nodes[0].process.kill();
        players.wait_until_all_play();
        (first_stop, kill)
    });
    [
        Report::of(returns.iter().filter(|back| back.at < kill), first_stop),
        Report::of(returns.iter().filter(|back| back.at >= kill), kill),
    ]
}
