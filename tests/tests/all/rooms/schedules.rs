//! Random schedules of everything that clients do, against what must always hold.

use std::panic::catch_unwind;
use std::sync::Arc;

use pacarena_shared::bot::BotKind;
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Board, RuleSet, State};
use pacarena_shared::maze::MazeSource;
use pacarena_shared::netcode::Timeline;
use pacarena_shared::protocol::HostCommand;
use pacarena_shared::settings::GameRequest;
use pacarena_shared::units::Dir;
use rayon::prelude::*;

use pacarena_server::room::{Access, Incoming, Keep, RoomKind, websocket};
use pacarena_shared::protocol::{
    ClientMessage, Join, JoinRole, Refusal, RefusalCode, ServerMessage,
};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::Tick;
use pacarena_tests::virtual_net::{HOST_TOKEN, hosted};
use tokio_tungstenite::tungstenite::Message;

use super::rig::{Rig, Socket};

const SCHEDULES: u64 = 10_000;
const EVENTS: usize = 24;

/// Small enough that rounds are won and lost within a schedule.
const MAZE: &str = "\
#########
#P.o...P#
#.##.##.#
=.......=
#.##.##.#
#P..G..P#
#########";

fn act(rig: &mut Rig, dice: &mut Dice) {
    let someone = dice.below(rig.sockets.len() as u32) as usize;
    let seat = dice.below(5) as u8;
    let tick = (rig.room.state().tick + dice.below(60)).saturating_sub(30);
    match dice.below(21) {
        0..=2 => drop(rig.join("Player")),
        3 => drop(rig.join_with(Join::new("Watcher", JoinRole::Spectator))),
        4 | 5 => drop(rig.join_with(rig.resuming(someone))),
        6 => drop(rig.join_with(rig.resuming(someone).hosting(HOST_TOKEN))),
        7 => rig.drop_link(someone),
        8 => rig.handle(someone, Incoming::Closed { on_purpose: true }),
        9 => rig.sockets[someone].stalled ^= true,
        10 => {
            let rubbish: Vec<_> = (0..dice.below(6)).map(|_| dice.below(9) as u8).collect();
            rig.handle(someone, websocket::decode(&Message::binary(rubbish)));
        }
        11 => drop(rig.open()),
        12 => {
            let messages = [
                ClientMessage::Leave,
                ClientMessage::Watch,
                ClientMessage::TakeSeat(Some(seat)),
                ClientMessage::Rename("\n".into()),
            ];
            rig.send(someone, messages[dice.below(4) as usize].clone());
        }
        13 | 14 => {
            let rules = dice.pick(RuleSet::ALL).map(|rules| rules.to_string());
            let request = GameRequest {
                rules,
                seats: Some(seat.into()),
                bots: Some(vec!["random".into()]),
                ..GameRequest::default()
            };
            let commands = [
                HostCommand::Start,
                HostCommand::Restart,
                HostCommand::Remove(seat),
                HostCommand::Lock(seat == 0),
                HostCommand::Configure(Box::new(request)),
            ];
            let host = (0..rig.sockets.len())
                .rfind(|&socket| rig.is_host(socket))
                .unwrap_or(someone);
            rig.send(
                host,
                ClientMessage::Host(commands[dice.below(5) as usize].clone()),
            );
        }
        15 => {
            let before = rig.room.state().clone();
            rig.restart(Keep::Round);
            assert!(rig.room.board().setup.warmup || rig.room.state().hash() == before.hash());
            rig.resume(someone);
        }
        _ => rig.send(
            someone,
            ClientMessage::Steer {
                seq: 0,
                tick,
                dir: Dir::from_index(dice.below(4)),
                link: None,
            },
        ),
    }
}

/// Every seat has exactly one driver, each welcome is true, and there is at most one host.
pub fn check_seating(rig: &Rig) {
    let roster = rig.room.roster();
    let members: Vec<usize> = (0..rig.sockets.len())
        .filter(|&index| rig.sockets[index].id.is_some() && rig.sockets[index].welcome.is_some())
        .collect();
    for (seat, info) in (0..).zip(&roster.seats) {
        let people = members
            .iter()
            .filter(|&&socket| rig.seat(socket) == Some(seat))
            .count();
        assert_eq!(people + usize::from(info.bot.is_some()), 1, "seat {seat}");
    }
    assert_eq!(roster.seats.len(), rig.room.state().players.len());
    assert_eq!(
        members
            .iter()
            .filter(|&&socket| rig.seat(socket).is_none())
            .count(),
        roster.spectators as usize
    );
    assert!(
        members
            .iter()
            .filter(|&&socket| rig.is_host(socket))
            .count()
            <= 1
    );
}

/// Running the relayed inputs gives each later snapshot.
fn check_stream(socket: &Socket) {
    let (mut board, mut timeline): (_, Option<Timeline>) = (None, None);
    for (_, message) in socket.binary() {
        match (message, &mut timeline) {
            (ServerMessage::Board { setup, maze }, _) => {
                board = Some(Board::new(*setup, Arc::new(maze.parse().unwrap())).unwrap())
            }
            (ServerMessage::Snapshot(snapshot), Some(timeline)) if board.is_none() => {
                assert_eq!(timeline.state(), &snapshot.state)
            }
            (ServerMessage::Snapshot(snapshot), _) => {
                let fresh = timeline.insert(Timeline::new(
                    Arc::new(board.take().unwrap()),
                    snapshot.state.clone(),
                ));
                snapshot
                    .upcoming
                    .iter()
                    .for_each(|timed| fresh.schedule(timed.clone()));
            }
            (ServerMessage::Update(update), Some(timeline)) => {
                assert!(
                    update
                        .inputs
                        .iter()
                        .all(|timed| timed.tick > timeline.state().tick)
                );
                update
                    .inputs
                    .iter()
                    .for_each(|timed| timeline.schedule(timed.clone()));
                (timeline.state().tick..update.tick).for_each(|_| timeline.step());
            }
            (ServerMessage::Update(_), None) => panic!("an update came before any snapshot"),
            _ => {}
        }
    }
}

fn play_schedule(seed: u64) -> Rig {
    let mut dice = Dice::new(seed, 0);
    let kinds = [
        hosted(Access::Private, false),
        hosted(Access::Private, true),
        hosted(Access::Public, true),
        RoomKind::Hostless,
    ];
    let rules = dice.pick(RuleSet::ALL).unwrap();
    let maze = MazeSource::Custom(Arc::new(MAZE.parse().unwrap()));
    let settings = Settings {
        seats: 2 + dice.below(3) as u8,
        maze,
        bots: vec![BotKind::Random],
        seed: Some(seed),
        ..Settings::new(rules)
    };
    let mut rig = Rig::new(kinds[dice.below(4) as usize].clone(), settings);
    rig.join_with(Join::new("First", JoinRole::Player).hosting(HOST_TOKEN));
    for _ in 0..EVENTS {
        act(&mut rig, &mut dice);
        let ticks = dice.pick(&[0, 0, 1, 1, 3, 17, 100]).unwrap();
        rig.run(ticks);
        if ticks > 0 {
            check_seating(&rig);
        }
    }
    rig.sockets.iter().for_each(check_stream);
    let last: State = rig.room.state().clone();
    rig.room.close(&Refusal::new(RefusalCode::RoomClosed, ""));
    rig.deliver();
    assert!(rig.sockets.iter().all(|socket| socket.id.is_none()));
    for record in rig.store.values() {
        let rerun = record.recording.rerun(Tick::MAX, |_| {});
        assert!(rerun.outcome().is_some() || rerun == last);
    }
    rig
}

#[test]
fn ten_thousand_random_schedules_keep_the_rooms_invariants() {
    let failed = (0..SCHEDULES)
        .into_par_iter()
        .find_first(|&seed| catch_unwind(|| play_schedule(seed)).is_err());
    assert_eq!(failed, None, "the seed of the first schedule that failed");
}

#[test]
#[should_panic(expected = "seat 0")]
fn the_seating_check_can_fail() {
    let mut rig = Rig::new(RoomKind::Hostless, Settings::new(RuleSet::Party));
    let ada = rig.join("Ada");
    rig.sockets[ada].welcome = None;
    check_seating(&rig);
}
