//! Silent sockets, stalled readers and rubbish, against a server under a memory cap, while one
//! player in another room on the same thread times the gaps between views.

use std::io::Write;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use pacarena_shared::dice::Dice;
use pacarena_shared::protocol::JoinRole;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::longest_gap;
use crate::harness::Server;
use crate::wire::{Peer, Site};

pub const MEMORY_CAP_BYTES: u64 = 128 << 20;
const SOCKETS_OF_A_KIND: usize = 500;
const FLOODED_ROOMS: usize = 25;

/// Silent and stalled sockets are renewed this often, as the server keeps shedding them.
const WAVE_TIME: Duration = Duration::from_secs(4);
const RUBBISH_PAUSE: Duration = Duration::from_millis(2);
const SETTLING_TIME: Duration = Duration::from_secs(15);

#[derive(Debug)]
pub struct Report {
    pub longest_gap: Duration,
    pub rubbish_connections: u64,
    /// The heap and stacks, without the program's own pages, which are read in as they are used.
    pub before_kib: u64,
    pub after_kib: u64,
    pub peak_resident_kib: u64,
}

/// Floods one server twice: the first time also pays for caches and tables that are made once.
pub fn run(duration: Duration) -> [Report; 2] {
    let server = Server::start(&["--per-address-limit=0", "--threads=1", "--room-expiry=5"]);
    let cap = [
        format!("--pid={}", server.process.id()),
        format!("--data={MEMORY_CAP_BYTES}"),
    ];
    assert!(
        Command::new("prlimit")
            .args(cap)
            .status()
            .unwrap()
            .success()
    );
    let site = Site::new(server.address());
    let mut player = site.join(&site.make_room(json!({})).code, "Ada", JoinRole::Player);
    longest_gap(&mut player, Instant::now() + WAVE_TIME);
    [(); 2].map(|()| flood(&server, &mut player, duration))
}

fn flood(server: &Server, player: &mut Peer, duration: Duration) -> Report {
    let site = Site::new(server.address());
    let before_kib = server.process.memory_kib("RssAnon");
    let rooms: Vec<_> = (0..FLOODED_ROOMS)
        .map(|_| site.make_room(json!({})).code)
        .collect();
    let (until, rubbish) = (Instant::now() + duration, AtomicU64::new(0));
    let gap = thread::scope(|scope| {
        scope.spawn(|| in_waves(until, |_| site.connect()));
        scope.spawn(|| {
            in_waves(until, |index| {
                site.join(&rooms[index % rooms.len()], "Stalled", JoinRole::Player)
            })
        });
        for seed in 0..2 {
            let (site, rooms, rubbish) = (&site, &rooms, &rubbish);
            scope.spawn(move || {
                let mut dice = Dice::new(seed, 0);
                while Instant::now() < until {
                    send_rubbish(
                        site,
                        &rooms[dice.below(rooms.len() as u32) as usize],
                        &mut dice,
                    );
                    rubbish.fetch_add(1, Relaxed);
                    sleep(RUBBISH_PAUSE);
                }
            });
        }
        longest_gap(player, until + SETTLING_TIME)
    });
    Report {
        longest_gap: gap,
        rubbish_connections: rubbish.into_inner(),
        before_kib,
        after_kib: server.process.memory_kib("RssAnon"),
        peak_resident_kib: server.process.memory_kib("VmHWM"),
    }
}

/// Keeps at least [`SOCKETS_OF_A_KIND`] open: each wave is held until the next is in place.
fn in_waves<T>(until: Instant, open: impl Fn(usize) -> T) {
    let mut held = Vec::new();
    while Instant::now() < until {
        let wave = (0..SOCKETS_OF_A_KIND).map(&open).collect();
        drop(std::mem::replace(&mut held, wave));
        sleep(WAVE_TIME.min(until.saturating_duration_since(Instant::now())));
    }
}

/// Write errors are the server hanging up, as it should.
fn send_rubbish(site: &Site, room: &str, dice: &mut Dice) {
    let noise = (0..64)
        .map(|_| dice.below(256) as u8)
        .collect::<Vec<_>>()
        .repeat(1 << dice.below(11));
    match dice.below(6) {
        0 => drop(site.connect().write_all(&noise)),
        1 => drop(
            site.connect()
                .write_all(&b"GET /api/rooms HTTP/1.1\r\n\r\n".repeat(200)),
        ),
        2 => drop(site.ask("POST", "/api/rooms", &String::from_utf8_lossy(&noise))),
        3 => drop(site.open(room).socket.send(Message::binary(noise))),
        4 => drop(site.open(room).socket.get_mut().write_all(&noise)),
        _ => {
            let mut peer = site.join(room, "Noisy", JoinRole::Player);
            for _ in 0..1_000 {
                peer.socket
                    .write(Message::text(r#"{"steer":{"dir":"up"}}"#))
                    .ok();
            }
            peer.socket.flush().ok();
        }
    }
}
