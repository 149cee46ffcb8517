//! What no stream of inputs can gain, and how soon everyone hears of one.

use std::sync::Arc;

use pacarena_server::room::{RoomTime, limits};
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Action, DOT_POINTS, RuleSet, TILE_UNITS};
use pacarena_shared::maze::MazeSource;
use pacarena_shared::units::{Dir, seconds};

use pacarena_shared::protocol::{ClientMessage, LinkReport, RefusalCode, ServerMessage};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::Tick;

use super::rig::{Rig, Socket, private};

const RACE_TICKS: Tick = seconds(14);

fn relayed(socket: &Socket) -> impl Iterator<Item = (RoomTime, &Action)> {
    socket.binary().flat_map(|(at, message)| match message {
        ServerMessage::Update(update) => update
            .inputs
            .iter()
            .filter(|timed| timed.input.seat == 0)
            .map(|timed| (at, &timed.input.action))
            .collect(),
        _ => Vec::new(),
    })
}

fn alone_on(rules: RuleSet, rows: &[String]) -> Rig {
    let maze = MazeSource::Custom(Arc::new(rows.join("\n").parse().unwrap()));
    Rig::new(
        private(),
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
    let mut rig = alone_on(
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
    let racer = rig.join("Racer");
    let mut progress = Vec::new();
    while rig.now.0 < RACE_TICKS.into() {
        for (tick, dir) in steers(rig.room.state().tick) {
            rig.send(
                racer,
                ClientMessage::Steer {
                    seq: 7,
                    tick,
                    dir,
                    link: None,
                },
            );
        }
        rig.run(1);
        let (me, clock) = (rig.room.state().players[0], rig.room.state().clock);
        progress.push(126 * TILE_UNITS - me.mover.position(clock).x);
        assert_eq!(me.score, me.tally.dots * DOT_POINTS);
    }
    let repairs =
        relayed(&rig.sockets[racer]).filter(|(_, action)| matches!(action, Action::Repair(_)));
    (progress, repairs.count() as u32)
}

#[test]
fn no_flooded_backdated_future_or_repeated_stream_outruns_the_rules_or_the_limit_on_repairs() {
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
            repairs
                <= limits::REPAIRS.burst
                    + RACE_TICKS / seconds(limits::REPAIRS.interval.as_secs() as u32),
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
    let mut rig = alone_on(
        RuleSet::Classic,
        &["#############", "#G.........P#", "#############"].map(String::from),
    );
    let cheat = rig.join("Cheat");
    while rig.room.state().players[0].is_alive() {
        rig.run(1);
    }
    rig.send(
        cheat,
        ClientMessage::Steer {
            seq: 1,
            tick: rig.room.state().tick - 10,
            dir: Dir::Right,
            link: None,
        },
    );
    rig.run(5);
    let me = rig.room.state().players[0];
    assert_eq!((me.is_alive(), me.lives), (false, 2));
}

#[test]
fn a_late_turn_is_repaired_even_if_it_brings_news_of_a_slower_link() {
    let mut rig = alone_on(
        RuleSet::Classic,
        &["###########", "#G#.     P#", "###########"].map(String::from),
    );
    let ada = rig.join("Ada");
    while rig.room.state().players[0].mover.tile.x > 5 {
        rig.run(1);
    }
    let seen = rig.room.state().tick;
    let link = Some(LinkReport {
        seen,
        ping_ticks: 10,
    });
    let (tick, dir) = (seen - 12, Dir::Right);
    rig.send(
        ada,
        ClientMessage::Steer {
            seq: 1,
            tick,
            dir,
            link,
        },
    );
    rig.run(1);
    assert!(rig.room.state().players[0].mover.tile.x >= 7);
}

#[test]
fn a_flood_is_refused_and_the_room_plays_on() {
    let mut rig = Rig::new(private(), Settings::new(RuleSet::Party));
    let (flooder, other) = (rig.join("Flooder"), rig.join("Other"));
    for seq in 0..=limits::MESSAGES.burst as u16 {
        rig.send(
            flooder,
            ClientMessage::Steer {
                seq,
                tick: 0,
                dir: Dir::from_index(seq.into()),
                link: None,
            },
        );
    }
    rig.run(seconds(1));
    assert_eq!(
        (rig.refusal(flooder), rig.refusal(other)),
        (Some(RefusalCode::TooFast), None)
    );
}

#[test]
fn a_rivals_turn_is_relayed_within_two_ticks_and_a_quiet_room_is_written_to_five_times_a_second() {
    let mut rig = Rig::new(
        private(),
        Settings {
            seats: 2,
            seed: Some(1),
            ..Settings::new(RuleSet::Party)
        },
    );
    let (rival, me) = (rig.join("Rival"), rig.join("Me"));
    let mut dice = Dice::new(1, 0);
    rig.run(seconds(4));
    for _ in 0..300 {
        rig.sockets[me].received.clear();
        let (sent_at, dir) = (rig.now, rig.room.state().players[0].mover.wanted.opposite());
        rig.send(
            rival,
            ClientMessage::Steer {
                seq: 0,
                tick: rig.room.state().tick + 1,
                dir,
                link: None,
            },
        );
        rig.run(2);
        assert!(
            relayed(&rig.sockets[me])
                .any(|(at, action)| at.ticks_since(sent_at) <= 2 && *action == Action::Steer(dir))
        );
        rig.run(dice.below(5));
    }
    rig.sockets[me].writes = 0;
    rig.run(seconds(10));
    assert!(
        (50..=56).contains(&rig.sockets[me].writes),
        "{} writes",
        rig.sockets[me].writes
    );
}
