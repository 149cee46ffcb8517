//! Trials of a real `pacarena-server` over time, which `pacarena-endure` runs. They need Linux.

pub mod browsers;
pub mod deployment;
pub mod flood;
pub mod hogs;
pub mod kills;
mod players;
pub mod restarts;
pub mod soak;
pub mod timings;

use std::time::{Duration, Instant};

use crate::wire::Peer;

/// The longest wait for a view, of which one is due every 33 ms.
fn longest_gap(player: &mut Peer, until: Instant) -> Duration {
    let (mut last, mut longest) = (Instant::now(), Duration::ZERO);
    while last < until {
        player.view();
        longest = longest.max(std::mem::replace(&mut last, Instant::now()).elapsed());
    }
    longest
}
