#[path = "../../../shared/src/maze/tests/awkward.rs"]
mod awkward;
mod options;

use std::sync::Arc;

use self::awkward::awkward_maze;
use crate::Lineup;
use crate::new_bot;
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{Board, Input, Outcome, Role, RuleSet, Setup, State, step};
use pacarena_shared::maze::{Maze, MazeSpec};
use pacarena_shared::units::{Seat, Size, Tick, seconds};

fn board(rules: RuleSet, seats: Seat, seed: u64, maze: Maze) -> Option<Board> {
    let setup = Setup {
        max_levels: 1,
        ..Setup::new(rules, seats, seed)
    };
    Board::new(setup, Arc::new(maze)).ok()
}

fn usual_board(rules: RuleSet, seats: Seat, seed: u64) -> Board {
    board(
        rules,
        seats,
        seed,
        rules.rules().default_maze.build(seed, seats),
    )
    .unwrap()
}

/// Plays until the round ends or the clock reaches `limit`. `watch` sees each stop on the way.
fn play_watching(
    board: &Board,
    kinds: &[BotKind],
    limit: Tick,
    mut watch: impl FnMut(&State, &[Input]),
) -> State {
    let seated = (0..board.setup.seats).zip(kinds.iter().cycle());
    let mut lineup = Lineup::new(seated.map(|(seat, kind)| new_bot(*kind, board, seat)));
    let mut state = State::new(board, 0);
    while state.outcome().is_none() && state.clock.0 < limit {
        let inputs = lineup.advance(board, &mut state);
        watch(&state, inputs);
    }
    state
}

fn play(board: &Board, kinds: &[BotKind]) -> State {
    play_watching(board, kinds, seconds(900), |_, _| {})
}

#[test]
fn every_bot_plays_every_rule_set_on_awkward_mazes() {
    for seed in 0..40 {
        for &rules in RuleSet::ALL {
            let seats = rules.rules().seats.start() + (seed % 3) as Seat;
            let Some(board) = board(rules, seats, seed, awkward_maze(seed)) else {
                continue;
            };
            let mut kinds = BotKind::ALL.to_vec();
            kinds.rotate_left(seed as usize % BotKind::ALL.len());
            let state = play_watching(&board, &kinds, seconds(15), |_, _| {});
            assert!(state.fits(&board), "{rules}, seed {seed}\n{}", board.maze);
        }
    }
}

#[test]
fn the_planning_bots_never_stall_on_awkward_mazes() {
    for seed in 100..125 {
        for rules in [RuleSet::Labyrinth, RuleSet::Classic] {
            for kind in [BotKind::Careful, BotKind::Ace] {
                let board = board(rules, 1, seed, awkward_maze(seed)).unwrap();
                assert!(
                    play(&board, &[kind]).outcome().is_some(),
                    "{kind}, {rules}, seed {seed}\n{}",
                    board.maze
                );
            }
        }
    }
}

#[test]
fn a_last_dot_far_beyond_sight_is_fetched() {
    let maze = MazeSpec::Prim(Some(Size::new(61, 61)))
        .build(1, 1)
        .to_string();
    let last_dot = maze.rfind('.').unwrap();
    let bare = format!(
        "{}.{}G#",
        maze[..last_dot].replace(['.', 'o'], " "),
        &maze[last_dot + 1..]
    );
    let board = board(RuleSet::Labyrinth, 1, 0, bare.parse().unwrap()).unwrap();
    for kind in [BotKind::Greedy, BotKind::Careful, BotKind::Ace] {
        assert_eq!(
            play(&board, &[kind]).outcome(),
            Some(Outcome::Won),
            "{kind}"
        );
    }
}

#[test]
fn each_rung_of_the_ladder_outscores_the_one_below() {
    let ladder = [
        BotKind::Random,
        BotKind::Greedy,
        BotKind::Careful,
        BotKind::Ace,
    ];
    let mut totals = [0; 4];
    for seed in 0..6 {
        let state = play(&usual_board(RuleSet::Party, 4, seed), &ladder);
        totals
            .iter_mut()
            .zip(&state.players)
            .for_each(|(total, player)| *total += player.score);
    }
    assert!(totals.is_sorted(), "{totals:?}");
}

#[test]
fn ace_clears_a_classic_board_with_both_fruit_and_many_ghosts() {
    let state = play(&usual_board(RuleSet::Classic, 1, 0), &[BotKind::Ace]);
    let tally = state.players[0].tally;
    assert_eq!(
        (state.outcome(), tally.deaths, tally.fruit),
        (Some(Outcome::Won), 0, 2)
    );
    assert!(tally.ghosts >= 8, "{tally:?}");
}

#[test]
fn bots_that_play_on_as_ghosts_catch_more_than_chance_would() {
    let comes_back = |kind, seed| {
        let board = usual_board(RuleSet::Royale, 4, seed);
        let mut state = State::new(&board, 0);
        (state.players[0].role, state.players[0].lives) = (Role::Ghost, 0);
        let kinds = [kind, BotKind::Greedy, BotKind::Greedy, BotKind::Greedy];
        let mut lineup = Lineup::new(
            (0..)
                .zip(kinds)
                .map(|(seat, kind)| new_bot(kind, &board, seat)),
        );
        while state.outcome().is_none() && state.players[0].role == Role::Ghost {
            lineup.advance(&board, &mut state);
        }
        state.players[0].role == Role::Pac
    };
    let comebacks = |&kind| (0..100).filter(|&seed| comes_back(kind, seed)).count();
    let counts: Vec<usize> = BotKind::ALL.iter().map(comebacks).collect();
    assert!(
        counts[1..].iter().all(|&count| count > counts[0]),
        "{counts:?}"
    );
}

#[test]
fn careful_presses_few_keys_and_most_of_them_early() {
    let board = usual_board(RuleSet::Party, 4, 0);
    let (mut presses, mut early) = (0, 0);
    let state = play_watching(&board, &[BotKind::Careful], Tick::MAX, |state, inputs| {
        presses += inputs.len() as u32;
        let waits = |input: &&Input| {
            let mover = state.players[usize::from(input.seat)].mover;
            mover.dir != mover.wanted
        };
        early += inputs.iter().filter(waits).count() as u32;
    });
    assert!(presses < 4 * 3 * state.clock.0 / seconds(1), "{presses}");
    assert!(2 * early > presses, "{early} of {presses}");
}

#[test]
fn bots_cope_with_being_asked_late_and_show_a_walkable_route() {
    for kind in [BotKind::Greedy, BotKind::Careful, BotKind::Ace] {
        let board = usual_board(RuleSet::Party, 2, 3);
        let (mut bot, mut state) = (new_bot(kind, &board, 0), State::new(&board, 0));
        while state.clock.0 < seconds(30) {
            let decision = bot.think(&board, &state, 0);
            let route = bot.intent().route;
            let joined = |pair: &[_]| {
                board
                    .maze
                    .exits(pair[0])
                    .any(|dir| board.maze.neighbour(pair[0], dir) == pair[1])
            };
            assert!(route.windows(2).all(joined), "{kind}: {route:?}");
            step(&board, &mut state, []);
            step(
                &board,
                &mut state,
                &decision.steer.map(|dir| Input::steer(0, dir)),
            );
            (0..decision.rest_ticks).for_each(|_| step(&board, &mut state, []));
        }
        assert!(
            state.players[0].tally.dots > 60,
            "{kind}: {:?}",
            state.players[0].tally
        );
    }
}

#[test]
fn in_party_no_seat_has_an_edge_and_nobody_is_out_for_over_three_seconds() {
    const ROUNDS: u64 = 2000;
    let mut wins = [0; 4];
    for seed in 0..ROUNDS {
        let board = usual_board(RuleSet::Party, 4, seed);
        let state = play_watching(&board, &[BotKind::Careful], Tick::MAX, |state, _| {
            let mut captures = state.players.iter().filter_map(|player| player.caught);
            assert!(
                captures.all(|caught| state.tick <= caught.tick + seconds(3)),
                "seed {seed}"
            );
        });
        state
            .winners(&board)
            .into_iter()
            .for_each(|seat| wins[usize::from(seat)] += 1);
    }
    // From 21% to 29%, which is four standard deviations either side of a quarter.
    assert!(
        wins.iter().all(|wins| (420..=580).contains(wins)),
        "{wins:?}"
    );
}
