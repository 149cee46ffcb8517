//! What no stream of inputs can gain, and how soon everyone hears of one.

use pacarena_server::room::limits;
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Action, DOT_POINTS, Phase, RuleSet, TILE_UNITS};
use pacarena_shared::netcode::MAX_LATE_TICKS;
use pacarena_shared::units::{Dir, seconds};

use super::*;

fn relayed(socket: &Socket) -> impl Iterator<Item = (Tick, &Action)> {
    socket.received.iter().flat_map(|(at, message)| match message {
        ServerMessage::Update(update) => update.inputs.iter().filter(|timed| timed.input.seat == 0).map(|timed| (*at, &timed.input.action)).collect(),
        _ => Vec::new(),
    })
}

#[test]
fn no_stream_of_inputs_outruns_the_rules_undoes_a_death_or_earns_unrationed_repairs() {
    const TICKS: Tick = seconds(40);
    let mut all_repairs = 0;
    for seed in 0..40 {
        let rules = RuleSet::ALL[seed as usize % RuleSet::ALL.len()];
        let seats = *rules.rules().seats.start();
        let mut table = Table::new(hosted(false, false), Settings { seats, seed: Some(seed), ..Settings::new(rules) });
        let (cheat, mut dice) = (table.join("Cheat"), Dice::new(seed, 0));
        let mut past = Vec::new();
        while table.now < TICKS && table.room.state().outcome().is_none() {
            let tick = table.room.state().tick;
            for _ in 0..dice.below(24).saturating_sub(20 + (seed % 3) as u32) {
                let stamp = dice.pick(&[0, tick.saturating_sub(14), tick.saturating_sub(6), tick.saturating_sub(3), tick + 1, Tick::MAX]);
                let stamp = stamp.filter(|&stamp| seed % 5 == 0 || stamp != Tick::MAX).unwrap_or(tick);
                table.send(cheat, ClientMessage::Steer { seq: dice.below(3) as u16, tick: stamp, dir: Dir::from_index(dice.below(4)) });
            }
            table.run(1);
            let (board, state) = (table.room.board(), table.room.state());
            let me = state.players[0];
            if !me.is_alive() || state.phase != Phase::Playing {
                past.clear();
            }
            past.push((state.clock, me));
            // A repair moves it at once, but only to where it could have got to from before.
            let fastest = board.rules.levels.iter().take(3).map(|level| i32::from(level.powered_speed)).max().unwrap();
            for &(clock, then) in past.iter().rev().skip(MAX_LATE_TICKS as usize + 1).take(1).filter(|(_, then)| then.is_alive()) {
                let reach = (state.clock - clock + MAX_LATE_TICKS) as i32 * fastest;
                let tiles = then.mover.position(clock).distance(me.mover.position(state.clock), &board.maze) / TILE_UNITS;
                assert!(tiles <= reach / TILE_UNITS + 1, "seed {seed}: too fast at {tick}");
            }
            assert!(past.windows(2).last().is_none_or(|pair| pair[0].1.tally.deaths <= pair[1].1.tally.deaths), "seed {seed}");
            assert!(me.tally.dots * TILE_UNITS as u32 <= 2 * (state.clock + 20) * fastest as u32, "seed {seed}");
            assert!(board.rules.rivalry.is_some() || me.score >= me.tally.dots * DOT_POINTS, "seed {seed}");
        }
        let repairs = relayed(&table.sockets[cheat]).filter(|(_, action)| matches!(action, Action::Repair(_))).count() as u32;
        assert!(repairs <= limits::REPAIR_BURST + TICKS / limits::REPAIR_INTERVAL_TICKS, "seed {seed}");
        all_repairs += repairs;
    }
    assert!(all_repairs > 100, "only {all_repairs} repairs were tried");
}

#[test]
fn backdating_a_turn_does_not_undo_the_death_that_it_would_have_avoided() {
    let maze = pacarena_shared::maze::MazeSource::Custom(std::sync::Arc::new("#############\n#G.........P#\n#############".parse().unwrap()));
    let mut table = Table::new(hosted(false, false), Settings { seats: 1, maze, ..Settings::new(RuleSet::Classic) });
    let cheat = table.join("Cheat");
    while table.room.state().players[0].is_alive() {
        table.run(1);
    }
    table.send(cheat, ClientMessage::Steer { seq: 1, tick: table.room.state().tick - 10, dir: Dir::Right });
    table.run(5);
    let me = table.room.state().players[0];
    assert_eq!((me.is_alive(), me.lives), (false, 2));
}

#[test]
fn a_flood_is_refused_and_the_room_plays_on() {
    let mut table = Table::new(hosted(false, false), Settings::new(RuleSet::Party));
    let (flooder, other) = (table.join("Flooder"), table.join("Other"));
    for seq in 0..=limits::MESSAGE_BURST as u16 {
        table.send(flooder, ClientMessage::Steer { seq, tick: 0, dir: Dir::from_index(seq.into()) });
    }
    table.run(seconds(1));
    assert_eq!((table.refusal(flooder), table.refusal(other)), (Some(RefusalCode::TooFast), None));
}

#[test]
fn a_rivals_turn_is_relayed_within_two_ticks_and_a_quiet_room_is_written_to_five_times_a_second() {
    let mut table = Table::new(hosted(false, false), Settings { seats: 2, seed: Some(1), ..Settings::new(RuleSet::Party) });
    let (rival, me) = (table.join("Rival"), table.join("Me"));
    let mut dice = Dice::new(1, 0);
    table.run(seconds(4));
    for _ in 0..300 {
        table.sockets[me].received.clear();
        let (sent_at, dir) = (table.now, table.room.state().players[0].mover.wanted.opposite());
        table.send(rival, ClientMessage::Steer { seq: 0, tick: table.room.state().tick + 1, dir });
        table.run(2);
        assert!(relayed(&table.sockets[me]).any(|(at, action)| at <= sent_at + 2 && *action == Action::Steer(dir)));
        table.run(dice.below(5));
    }
    table.sockets[me].writes = 0;
    table.run(seconds(10));
    assert!((50..=56).contains(&table.sockets[me].writes), "{} writes", table.sockets[me].writes);
}
