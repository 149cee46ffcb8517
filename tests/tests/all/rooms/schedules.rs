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

use super::*;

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

fn act(table: &mut Table, dice: &mut Dice) {
    let someone = dice.below(table.sockets.len() as u32) as usize;
    let seat = dice.below(5) as u8;
    let tick = (table.room.state().tick + dice.below(60)).saturating_sub(30);
    match dice.below(20) {
        0..=2 => drop(table.join("Player")),
        3 => drop(table.join_with(Join::new("Watcher", JoinRole::Spectator))),
        4 | 5 => drop(table.join_with(table.resuming(someone))),
        6 => drop(table.join_with(table.resuming(someone).hosting(HOST_TOKEN))),
        7 => table.drop_link(someone),
        8 => table.send_frame(someone, &Message::Close(None)),
        9 => table.sockets[someone].stalled ^= true,
        10 => table.send_frame(
            someone,
            &Message::binary(
                (0..dice.below(6))
                    .map(|_| dice.below(9) as u8)
                    .collect::<Vec<_>>(),
            ),
        ),
        11 => drop(table.open()),
        12 => {
            let messages = [
                ClientMessage::Leave,
                ClientMessage::Watch,
                ClientMessage::TakeSeat(Some(seat)),
                ClientMessage::Rename("\n".into()),
            ];
            table.send(someone, messages[dice.below(4) as usize].clone());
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
            let host = (0..table.sockets.len())
                .rfind(|&socket| table.is_host(socket))
                .unwrap_or(someone);
            table.send(
                host,
                ClientMessage::Host(commands[dice.below(5) as usize].clone()),
            );
        }
        _ => table.send(
            someone,
            ClientMessage::Steer {
                seq: 0,
                tick,
                dir: Dir::from_index(dice.below(4)),
            },
        ),
    }
}

/// Every seat has exactly one driver, each welcome is true, and there is at most one host.
fn check_seating(table: &Table) {
    let roster = table.room.roster();
    let members: Vec<usize> = (0..table.sockets.len())
        .filter(|&index| {
            table.sockets[index].id.is_some() && table.sockets[index].welcome.is_some()
        })
        .collect();
    for (seat, info) in (0..).zip(&roster.seats) {
        let people = members
            .iter()
            .filter(|&&socket| table.seat(socket) == Some(seat))
            .count();
        assert_eq!(people + usize::from(info.bot.is_some()), 1, "seat {seat}");
    }
    assert_eq!(roster.seats.len(), table.room.state().players.len());
    assert_eq!(
        members
            .iter()
            .filter(|&&socket| table.seat(socket).is_none())
            .count(),
        roster.spectators as usize
    );
    assert!(
        members
            .iter()
            .filter(|&&socket| table.is_host(socket))
            .count()
            <= 1
    );
}

/// Running the relayed inputs gives each later snapshot.
fn check_stream(socket: &Socket) {
    let (mut board, mut timeline): (_, Option<Timeline>) = (None, None);
    for (_, message) in &socket.received {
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

fn play_schedule(seed: u64) -> Table {
    let mut dice = Dice::new(seed, 0);
    let kinds = [
        hosted(false, false),
        hosted(false, true),
        hosted(true, true),
        RoomKind::Hostless,
    ];
    let rules = dice.pick(RuleSet::ALL).unwrap();
    let maze = MazeSource::Custom(Arc::new(MAZE.parse().unwrap()));
    let settings = Settings {
        seats: 2 + dice.below(3) as u8,
        maze,
        bots: vec![BotKind::Random],
        seed: Some(seed),
        rules,
        ..Settings::new(RuleSet::Party)
    };
    let mut table = Table::new(kinds[dice.below(4) as usize].clone(), settings);
    table.join_with(Join::new("First", JoinRole::Player).hosting(HOST_TOKEN));
    for _ in 0..EVENTS {
        act(&mut table, &mut dice);
        let ticks = dice.pick(&[0, 0, 1, 1, 3, 17, 100]).unwrap();
        table.run(ticks);
        if ticks > 0 {
            check_seating(&table);
        }
    }
    table.sockets.iter().for_each(check_stream);
    let last: State = table.room.state().clone();
    table.finished.clear();
    table.room.close(&Refusal::new(RefusalCode::RoomClosed, ""));
    table.deliver();
    assert!(table.sockets.iter().all(|socket| socket.id.is_none()));
    assert!(
        table
            .finished
            .iter()
            .all(|round| round.recording.rerun(Tick::MAX, |_| {}) == last)
    );
    table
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
    let mut table = Table::new(RoomKind::Hostless, Settings::new(RuleSet::Party));
    let ada = table.join("Ada");
    table.sockets[ada].welcome = None;
    check_seating(&table);
}
