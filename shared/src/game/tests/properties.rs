//! What holds for every rule set, number of seats and maze, whatever is pressed.

use super::random_play::{any_board, any_inputs, ensure, for_every_tick};
use super::*;
use crate::codec;
use crate::dice::Dice;

use crate::maze::{Cell, MazeSpec};
use crate::scene::{GhostMode, Scene};
use crate::units::{NEVER, seconds};

fn out_of_walls(board: &Board, state: &State) -> Result<(), String> {
    let maze = &board.maze;
    let movers = state
        .players
        .iter()
        .map(|player| (player.mover, false))
        .chain(state.ghosts.iter().map(|ghost| (ghost.mover, true)));
    movers.into_iter().try_for_each(|(mover, may_pass_doors)| {
        let open =
            |tile: Tile| maze.cell(tile) != Cell::Wall && (may_pass_doors || !maze.is_house(tile));
        let place = mover.position(state.clock);
        let (x, y) = (
            place.x - i32::from(mover.tile.x) * TILE_UNITS,
            place.y - i32::from(mover.tile.y) * TILE_UNITS,
        );
        let leans_on_wall = |dir: Dir| {
            x * dir.step().0 + y * dir.step().1 > 0 && !open(maze.neighbour(mover.tile, dir))
        };
        ensure(
            open(mover.tile) && !Dir::ALL.into_iter().any(leans_on_wall),
            "an actor is in a wall",
        )?;
        ensure(
            x.abs() + y.abs() <= TILE_UNITS / 2,
            "an actor has left its tile unnoticed",
        )
    })
}

#[test]
fn nobody_is_in_a_wall_or_faster_than_the_rules_and_every_state_is_sound() {
    for_every_tick(0..300, seconds(40), |board, before, after| {
        out_of_walls(board, after)?;
        ensure(
            after.clock.0 == 0 || after.outcome().is_some() || after.fits(board),
            "the state is not sound",
        )?;
        let level = board.level(before.level);
        let top_speed = i32::from(
            level
                .powered_speed
                .max(level.player_speed)
                .max(level.ghost_speed),
        );
        let chilli =
            |player: &Player| top_speed / 4 * i32::from(player.has_boost(PickupKind::Chilli));
        before
            .players
            .iter()
            .zip(&after.players)
            .try_for_each(|(old, new)| {
                let (from, to) = (
                    old.mover.position(before.clock),
                    new.mover.position(after.clock),
                );
                let along_each_axis = [Point { x: to.x, ..from }, Point { y: to.y, ..from }]
                    .map(|place| place.distance(from, &board.maze));
                let walked = old.is_alive() && before.phase == Phase::Playing;
                ensure(
                    !walked
                        || along_each_axis
                            .iter()
                            .all(|&units| units <= top_speed + chilli(old)),
                    "a player is too fast",
                )
            })
    });
}

#[test]
fn the_wall_check_can_fail() {
    let mut game = Game::on(RuleSet::Classic, 1, Maze::standard());
    assert!(out_of_walls(&game.board, &game.state).is_ok());
    game.state.players[0].mover.tile = Tile::new(0, 0);
    assert!(out_of_walls(&game.board, &game.state).is_err());
}

#[test]
fn what_is_drawn_as_dangerous_is_exactly_what_kills() {
    let mut deaths = 0;
    for_every_tick(300..600, seconds(40), |board, before, after| {
        let scene = Scene::of(board, after);
        let size = board.maze.size();
        let hunters = || {
            scene
                .ghosts
                .iter()
                .zip(&after.ghosts)
                .filter(|(view, _)| matches!(view.mode, GhostMode::Scatter | GhostMode::Chase))
        };
        for (seat, (old, new)) in before.players.iter().zip(&after.players).enumerate() {
            let gap = |place| scene.players[seat].place.distance(place, size);
            let touches = |mover: &Mover| match board.rules.contact {
                rules::Contact::SameTile => mover.tile == new.mover.tile,
                rules::Contact::HalfTile => {
                    mover
                        .position(after.clock)
                        .distance(new.mover.position(after.clock), &board.maze)
                        < TILE_UNITS / 2
                }
            };
            let exposed = new.is_pac()
                && !new.is_shielded(after.clock)
                && (before.phase, after.phase) == (Phase::Playing, Phase::Playing);
            ensure(
                !exposed || !hunters().any(|(_, ghost)| touches(&ghost.mover)),
                "a contact was missed",
            )?;
            // These holds come at random, rather than at a touch.
            if new.tally.deaths > old.tally.deaths
                && old.hold.is_none()
                && new
                    .caught
                    .is_some_and(|capture| capture.by.is_none() && !capture.flooded)
            {
                deaths += 1;
                // A rival's pellet may frighten the killer within the same tick.
                let refrightened = after.fright_until != before.fright_until;
                ensure(
                    refrightened || hunters().any(|(view, _)| gap(view.place) < 1.2),
                    "nothing dangerous was near a death",
                )?;
            }
            if !old.is_alive() && new.is_pac() && !board.is_solo() {
                ensure(
                    scene.ghosts.iter().all(|ghost| gap(ghost.place) > 1.0),
                    "a player came back beside a ghost",
                )?;
            }
        }
        Ok(())
    });
    assert!(deaths > 500, "only {deaths} deaths were checked");
}

#[test]
fn only_a_rival_drawn_as_dangerous_or_water_drawn_underfoot_catches_anyone_else() {
    let (mut bites, mut washed_away) = (0, 0);
    for_every_tick(900..1200, seconds(33), |board, before, after| {
        for (seat, (old, new)) in (0..).zip(before.players.iter().zip(&after.players)) {
            match new.caught.filter(|_| old.is_pac() && old.hold.is_none()) {
                Some(Capture {
                    by: Some(rival), ..
                }) => {
                    bites += 1;
                    ensure(
                        board.side(rival) != board.side(seat),
                        "a team-mate was caught",
                    )?;
                    // A ghost that catches someone, or is caught itself, is changed by the tick's end.
                    let [was, is] = [before, after].map(|state| state.players[usize::from(rival)]);
                    let is_changed = was.role != is.role
                        || !is.is_alive()
                        || before.fright_until != after.fright_until;
                    ensure(
                        is_changed || after.is_dangerous(board, rival),
                        "a harmless rival bit",
                    )?;
                }
                Some(Capture { flooded: true, .. }) => {
                    washed_away += 1;
                    let is_covered = |flood: Flood| flood.covers(&board.maze, new.mover.tile);
                    ensure(
                        after.flood(board).is_some_and(is_covered),
                        "a dry paca was washed away",
                    )?;
                }
                _ => {}
            }
        }
        let is_dry = |tile| {
            after
                .flood(board)
                .is_none_or(|flood| !flood.covers(&board.maze, tile))
        };
        let mut pickups = after.pickups.iter().map(|pickup| pickup.tile);
        ensure(
            pickups.all(|tile| is_dry(tile) && board.maze.corridors().contains(&tile)),
            "a pick-up is out of reach",
        )
    });
    assert!(
        bites > 50 && washed_away > 20,
        "{bites} bites, {washed_away} washed away"
    );
}

#[test]
fn eaten_ghosts_get_home_from_every_tile() {
    for board in (0..60)
        .filter_map(any_board)
        .filter(|board| !board.starts.ghosts.is_empty())
    {
        let mut start = Game::start(board);
        start.park_all();
        let Game {
            board,
            state: start,
        } = start;
        for &tile in board
            .maze
            .corridors()
            .iter()
            .step_by(board.maze.corridors().len().div_ceil(100))
        {
            let mut state = start.clone();
            state.ghosts[0] = Ghost {
                mover: Mover::resting(tile, Dir::Left, PlayTime::START),
                duty: GhostDuty::Eaten,
                ..state.ghosts[0]
            };
            state.recheck_timers();
            while state.ghosts[0].duty == GhostDuty::Eaten
                && board.maze.homeward(state.ghosts[0].mover.tile).is_some()
            {
                skip_to_event(&board, &mut state, NEVER);
                assert!(
                    state.clock.0 < seconds(30),
                    "a ghost from {tile:?} is lost in\n{}",
                    board.maze
                );
            }
        }
    }
}

#[test]
fn every_competitive_round_ends_and_nobody_is_out_for_over_three_seconds() {
    let mut ended = 0;
    for_every_tick(600..680, seconds(184), |board, _, state| {
        if let Some(limit) = board.time_limit() {
            ended += u32::from(state.outcome().is_some());
            ensure(
                state.clock < limit || state.outcome().is_some(),
                "the round went on",
            )?;
        }
        let overdue = |player: &Player| {
            player.back_at != PlayTime::NEVER
                && player
                    .caught
                    .is_some_and(|caught| state.tick > caught.tick + seconds(3))
        };
        // A maze of a few tiles may have no place clear of its ghosts.
        ensure(
            board.maze.corridors().len() < 20 || !state.players.iter().any(overdue),
            "a player is still out",
        )
    });
    assert!(ended > 20);
}

#[test]
fn skipping_to_events_the_codec_and_a_recording_all_equal_stepping_tick_by_tick() {
    for (seed, board) in (700..900).filter_map(|seed| Some((seed, Arc::new(any_board(seed)?)))) {
        let mut dice = Dice::new(seed, 2);
        let mut stepped = State::new(&board, 77);
        let mut skipped = stepped.clone();
        let mut recording = Recording::new(board.clone(), 77);
        for _ in 0..60 {
            let (inputs, quiet_ticks) = (
                any_inputs(&mut dice, board.setup.seats, 2),
                dice.below(300) / (1 + dice.below(20)),
            );
            step(&board, &mut stepped, &inputs);
            recording.record(stepped.tick, &inputs);
            for _ in 0..quiet_ticks {
                // Looking at everything on every tick must find nothing that skipping would miss.
                stepped.event_due = PlayTime::START;
                step(&board, &mut stepped, []);
            }
            skipped = codec::decode(&codec::encode(&skipped)).unwrap();
            step(&board, &mut skipped, &inputs);
            run_until(&board, &mut skipped, stepped.tick);
            stepped.event_due = skipped.event_due;
            assert_eq!(skipped, stepped, "seed {seed}");
        }
        recording.record(stepped.tick, []);
        assert_eq!(
            recording.rerun(7, |_| {}).hash(),
            skipped.hash(),
            "seed {seed}"
        );
    }
}

#[test]
fn in_a_thousand_labyrinths_nobody_meets_a_wall_or_dies_in_the_first_two_seconds() {
    for seed in 0..1000 {
        let mut game = Game::on(RuleSet::Labyrinth, 4, MazeSpec::Prim(None).build(seed, 4));
        let maze = game.board.maze.clone();
        while game.state.clock.0 < seconds(2) {
            // Each runs straight at a ghost, and no pellet saves it.
            let charge = |seat: u8| {
                let (from, to) = (
                    game.state.players[usize::from(seat)].mover.tile,
                    game.state.ghosts[usize::from(seat)].mover.tile,
                );
                Some(Input::steer(
                    seat,
                    crate::maze::paths::first_step(&maze, from, to)?,
                ))
            };
            let inputs: Vec<Input> = (0..4).filter_map(charge).collect();
            game.state
                .ghosts
                .iter_mut()
                .for_each(|ghost| ghost.frightened_until = PlayTime::START);
            step(&game.board, &mut game.state, &inputs);
            assert_eq!(
                out_of_walls(&game.board, &game.state),
                Ok(()),
                "seed {seed}"
            );
        }
        assert!(
            game.state.players.iter().all(Player::is_alive),
            "seed {seed}"
        );
    }
}
