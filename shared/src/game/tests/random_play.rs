//! Boards and inputs of every kind, for the property tests.

use super::*;
use crate::dice::Dice;
use crate::maze::MazeSpec;
use crate::maze::tests::awkward::awkward_maze;

/// A board of any kind. Seats that do not fit are halved until they do.
pub fn any_board(seed: u64) -> Option<Board> {
    let mut dice = Dice::new(seed, 0);
    let rules = dice.pick(RuleSet::ALL)?;
    let range = &rules.rules().seats;
    let most = if seed.is_multiple_of(8) {
        *range.end()
    } else {
        5.min(*range.end())
    };
    let seats = range.start() + dice.below((most - range.start() + 1).into()) as u8;
    let maze = match dice.below(5) {
        0 => MazeSpec::Standard.build(seed, seats),
        1 => MazeSpec::Prim(None).build(seed, seats),
        2 => MazeSpec::Symmetric(None).build(seed, seats),
        _ => awkward_maze(seed),
    };
    let maze = Arc::new(maze);
    let options = Options {
        round_seconds: dice.pick(&[None, Some(30)])?,
        teams: dice.pick(&[0, 0, 2, 3, 4])?,
        difficulty: dice.pick(Difficulty::ALL)?,
        pickups: dice.below(4) > 0,
    };
    (0..6).find_map(|halvings| {
        let seats = (seats >> halvings).next_multiple_of(options.teams.max(1));
        Board::new(
            Setup {
                options,
                ..Setup::new(rules, seats, seed)
            },
            maze.clone(),
        )
        .ok()
    })
}

pub fn any_inputs(dice: &mut Dice, seats: u8, one_in: u32) -> Vec<Input> {
    let action = |dice: &mut Dice| {
        if dice.below(2000) == 0 {
            let entry = Entry {
                lives: dice.pick(&[None, Some(0), Some(3)]).flatten(),
                shield: dice.below(2) == 0,
                handicap: dice.below(5) as u8,
                ..Entry::person()
            };
            Action::Enter(Box::new(entry))
        } else if dice.below(500) == 0 {
            [
                Action::StandIn(dice.below(2) == 0),
                Action::Warning(dice.below(40) as u8),
                Action::Hold {
                    by: (dice.below(2) == 0).then(|| dice.below(u32::from(seats) + 1) as u8),
                },
            ][dice.below(3) as usize]
                .clone()
        } else {
            Action::Steer(Dir::from_index(dice.below(4)))
        }
    };
    let steering: Vec<u8> = (0..seats).filter(|_| dice.below(one_in) == 0).collect();
    steering
        .into_iter()
        .map(|seat| Input {
            seat,
            action: action(dice),
        })
        .collect()
}

/// Plays random inputs on many boards, and shows `check` each tick's states before and after.
pub fn for_every_tick(
    seeds: std::ops::Range<u64>,
    ticks: Tick,
    mut check: impl FnMut(&Board, &State, &State) -> Result<(), String>,
) {
    for (seed, board) in seeds.filter_map(|seed| Some((seed, any_board(seed)?))) {
        let mut dice = Dice::new(seed, 1);
        let mut state = State::new(&board, 0);
        let mut before = state.clone();
        while state.tick < ticks && state.outcome().is_none() {
            before.clone_from(&state);
            step(
                &board,
                &mut state,
                &any_inputs(&mut dice, board.setup.seats, [2, 12, 40][seed as usize % 3]),
            );
            if let Err(fault) = check(&board, &before, &state) {
                panic!(
                    "seed {seed}, {:?}, tick {}: {fault}\n{}",
                    board.setup, state.tick, board.maze
                );
            }
        }
    }
}

pub fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}
