//! What no stream of inputs can gain, and how soon everyone hears of one.

use std::sync::Arc;

use pacarena_server::room::limits;
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Action, DOT_POINTS, RuleSet, TILE_UNITS};
use pacarena_shared::maze::MazeSource;
use pacarena_shared::units::{Dir, seconds};

use super::*;

const RACE_TICKS: Tick = seconds(14);

fn relayed(socket: &Socket) -> impl Iterator<Item = (Tick, &Action)> {
    socket
        .received
        .iter()
        .flat_map(|(at, message)| match message {
            ServerMessage::Update(update) => update
                .inputs
                .iter()
                .filter(|timed| timed.input.seat == 0)
                .map(|timed| (*at, &timed.input.action))
                .collect(),
            _ => Vec::new(),
        })
}

fn alone_on(rules: RuleSet, rows: &[String]) -> Table {
    let maze = MazeSource::Custom(Arc::new(rows.join("\n").parse().unwrap()));
    Table::new(
        hosted(false, false),
        Settings {
            seats: 1,
            maze,
            ..Settings::new(rules)
        },
    )
}

/// How far left a seat has got after each tick of a race down a long hall full of dots.
fn race(rules: RuleSet, mut steers: impl FnMut(Tick) -> Vec<(Tick, Dir)>) -> (Vec<i32>, u32) {
    let (wall, hall) = ("#".repeat(128), format!("#{}#", ".".repeat(126)));
    let start = format!("#{}P#", ".".repeat(125));
    let mut table = alone_on(
        rules,
        &[
            wall.clone(),
            start,
            hall,
            wall.clone(),
            format!("#G{}", &wall[2..]),
            wall,
        ],
    );
    let racer = table.join("Racer");
    let mut progress = Vec::new();
    while table.now < RACE_TICKS {
        for (tick, dir) in steers(table.room.state().tick) {
            table.send(racer, ClientMessage::Steer { seq: 7, tick, dir });
        }
        table.run(1);
        let (me, clock) = (table.room.state().players[0], table.room.state().clock);
        progress.push(126 * TILE_UNITS - me.mover.position(clock).x);
        assert_eq!(me.score, me.tally.dots * DOT_POINTS);
    }
    let repairs =
        relayed(&table.sockets[racer]).filter(|(_, action)| matches!(action, Action::Repair(_)));
    (progress, repairs.count() as u32)
}

#[test]
fn no_flooded_backdated_future_or_repeated_stream_outruns_the_rules_or_the_ration_of_repairs() {
    let mut all_repairs = 0;
    for (seed, rules) in (0..120).zip([RuleSet::Classic, RuleSet::Labyrinth].into_iter().cycle()) {
        let mut dice = Dice::new(seed, 0);
        let (progress, repairs) = race(rules, |tick| {
            let count = dice.below(12).saturating_sub(8 + (seed % 3) as u32);
            let stamps = [
                0,
                tick.saturating_sub(14),
                tick.saturating_sub(4),
                tick + 1,
                if seed % 5 == 0 { Tick::MAX } else { tick },
            ];
            let dirs = [
                Dir::Left,
                Dir::Left,
                Dir::Left,
                Dir::Left,
                Dir::Up,
                Dir::Down,
                Dir::Right,
            ];
            (0..count)
                .map(|_| (dice.pick(&stamps).unwrap(), dice.pick(&dirs).unwrap()))
                .collect()
        });
        let speed = i32::from(rules.rules().levels[0].player_speed);
        for (ticks_of_play, units) in (2 - seconds(3) as i32..).zip(progress) {
            assert!(
                units <= ticks_of_play.max(0) * speed,
                "seed {seed}: too fast after {ticks_of_play} ticks"
            );
        }
        assert!(
            repairs <= limits::REPAIRS.burst + RACE_TICKS / limits::REPAIRS.ticks,
            "seed {seed}"
        );
        all_repairs += repairs;
    }
    assert!(all_repairs > 400, "only {all_repairs} repairs were tried");

    let (honest, _) = race(RuleSet::Labyrinth, |_| Vec::new());
    let at_the_limit = (RACE_TICKS - seconds(3)) as i32 * TILE_UNITS / 10;
    assert_eq!(
        honest.last(),
        Some(&at_the_limit),
        "the bound is one that honest play reaches"
    );
}

#[test]
fn backdating_a_turn_does_not_undo_the_death_that_it_would_have_avoided() {
    let mut table = alone_on(
        RuleSet::Classic,
        &["#############", "#G.........P#", "#############"].map(String::from),
    );
    let cheat = table.join("Cheat");
    while table.room.state().players[0].is_alive() {
        table.run(1);
    }
    table.send(
        cheat,
        ClientMessage::Steer {
            seq: 1,
            tick: table.room.state().tick - 10,
            dir: Dir::Right,
        },
    );
    table.run(5);
    let me = table.room.state().players[0];
    assert_eq!((me.is_alive(), me.lives), (false, 2));
}

#[test]
fn a_flood_is_refused_and_the_room_plays_on() {
    let mut table = Table::new(hosted(false, false), Settings::new(RuleSet::Party));
    let (flooder, other) = (table.join("Flooder"), table.join("Other"));
    for seq in 0..=limits::MESSAGES.burst as u16 {
        table.send(
            flooder,
            ClientMessage::Steer {
                seq,
                tick: 0,
                dir: Dir::from_index(seq.into()),
            },
        );
    }
    table.run(seconds(1));
    assert_eq!(
        (table.refusal(flooder), table.refusal(other)),
        (Some(RefusalCode::TooFast), None)
    );
}

#[test]
fn a_rivals_turn_is_relayed_within_two_ticks_and_a_quiet_room_is_written_to_five_times_a_second() {
    let mut table = Table::new(
        hosted(false, false),
        Settings {
            seats: 2,
            seed: Some(1),
            ..Settings::new(RuleSet::Party)
        },
    );
    let (rival, me) = (table.join("Rival"), table.join("Me"));
    let mut dice = Dice::new(1, 0);
    table.run(seconds(4));
    for _ in 0..300 {
        table.sockets[me].received.clear();
        let (sent_at, dir) = (
            table.now,
            table.room.state().players[0].mover.wanted.opposite(),
        );
        table.send(
            rival,
            ClientMessage::Steer {
                seq: 0,
                tick: table.room.state().tick + 1,
                dir,
            },
        );
        table.run(2);
        assert!(
            relayed(&table.sockets[me])
                .any(|(at, action)| at <= sent_at + 2 && *action == Action::Steer(dir))
        );
        table.run(dice.below(5));
    }
    table.sockets[me].writes = 0;
    table.run(seconds(10));
    assert!(
        (50..=56).contains(&table.sockets[me].writes),
        "{} writes",
        table.sockets[me].writes
    );
}
