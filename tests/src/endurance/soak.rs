//! Players and spectators who come and go in every way, while the server's memory is noted.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use pacarena_shared::dice::Dice;
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::{QuickRoom, RoomSummary};
use pacarena_shared::protocol::json::Request;
use pacarena_shared::protocol::{ClientMessage, HostCommand, Join, JoinRole};
use pacarena_shared::units::Dir;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::harness::Server;
use crate::wire::{Peer, Site};

const VISITORS: u64 = 16;
const LONGEST_STAY_MS: u32 = 12_000;
const STEER_INTERVAL: Duration = Duration::from_millis(250);

/// Long enough for the server to notice a dead link.
const STALL_TIME: Duration = Duration::from_secs(7);

/// Returns the mean of the server's heap and stacks in KiB for each minute, and prints it too.
pub fn run(minutes: u32) -> Vec<u64> {
    let server = Server::start(&[
        "--per-address-limit=0",
        "--room-expiry=20",
        "--replay-space=2",
    ]);
    let site = Site::new(server.address());
    let (until, visits) = (
        Instant::now() + Duration::from_secs(60) * minutes,
        AtomicU64::new(0),
    );
    thread::scope(|scope| {
        for seed in 0..VISITORS {
            let (site, visits) = (&site, &visits);
            scope.spawn(move || {
                let mut dice = Dice::new(seed, 0);
                while Instant::now() < until {
                    visit(site, &mut dice);
                    visits.fetch_add(1, Relaxed);
                }
            });
        }
        let note_a_minute = |minute| {
            let readings = (0..60).map(|_| {
                sleep(Duration::from_secs(1));
                server.process.memory_kib("RssAnon")
            });
            let mean = readings.sum::<u64>() / 60;
            println!(
                "minute {minute}: {mean} KiB after {} visits",
                visits.load(Relaxed)
            );
            mean
        };
        (1..=minutes).map(note_a_minute).collect()
    })
}

fn visit(site: &Site, dice: &mut Dice) {
    let rules = dice.pick(RuleSet::ALL).unwrap();
    let mut join = Join::new(
        &format!("Guest {}", dice.below(1_000_000)),
        JoinRole::Player,
    );
    let code = match dice.below(4) {
        0 => site.post("/api/quick", "").json::<QuickRoom>().code,
        1 => {
            let mut rooms: Vec<RoomSummary> = site.get("/api/rooms").json();
            join.role = dice.pick(&[JoinRole::Player, JoinRole::Spectator]).unwrap();
            rooms
                .swap_remove(dice.below(rooms.len() as u32) as usize)
                .code
        }
        _ => {
            let room = site.make_room(json!({"rules": rules, "public": dice.below(2) == 0}));
            join.host_token = Some(room.host_token);
            room.code
        }
    };
    if dice.below(3) == 0 {
        let mut peer = site.open(&code);
        peer.send_binary(&ClientMessage::Join(join));
        stay(&mut peer, dice, |peer, seq, dir| {
            peer.send_binary(&ClientMessage::Steer {
                seq,
                tick: 0,
                dir,
                link: None,
            })
        });
    } else {
        visit_in_json(site, &code, join, dice);
    }
    if let Some(best) = site.scores(&rules.to_string()).first() {
        site.get(&format!("/api/replays/{}", best.replay));
    }
}

fn visit_in_json(site: &Site, code: &str, mut join: Join, dice: &mut Dice) {
    // A listed room may expire before its visitor arrives.
    while let Ok((mut peer, welcome)) = site.try_join(code, join.clone()) {
        stay(&mut peer, dice, |peer, _, dir| {
            peer.send(&Request::Steer { dir })
        });
        match dice.below(6) {
            0 => return peer.send(&Request::Leave {}),
            1 => return sleep(STALL_TIME),
            2 => return drop(peer.socket.send(Message::text("rubbish"))),
            3 => return,
            4 => peer.send(&Request::Host(HostCommand::Restart)),
            _ => {}
        }
        join.token = Some(welcome.token);
    }
}

fn stay(peer: &mut Peer, dice: &mut Dice, steer: impl Fn(&mut Peer, u16, Dir)) {
    let started = Instant::now();
    let (length, mut steers) = (Duration::from_millis(dice.below(LONGEST_STAY_MS).into()), 0);
    while started.elapsed() < length && peer.socket.read().is_ok() {
        if started.elapsed() > STEER_INTERVAL * u32::from(steers) {
            steers += 1;
            steer(peer, steers, Dir::from_index(dice.below(4)));
        }
    }
}
