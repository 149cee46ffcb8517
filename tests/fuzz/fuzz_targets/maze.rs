//! Maze text. A maze that parses must read back as itself, and is then played on.

#![no_main]

use std::sync::Arc;

use pacarena_fuzz::play;
use pacarena_shared::game::{Board, RuleSet, Setup, State};
use pacarena_shared::maze::Maze;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, text @ ..] = data else { return };
    let Ok(maze) = String::from_utf8_lossy(text).parse::<Maze>() else {
        return;
    };
    assert_eq!(maze.to_string().parse().as_ref(), Ok(&maze));
    let rules = RuleSet::ALL[usize::from(*choice) % RuleSet::ALL.len()];
    if let Ok(board) = Board::new(Setup::new(rules, 1 + choice / 4, 1), Arc::new(maze)) {
        let mut state = State::new(&board, 0);
        let board = Arc::new(board);
        play(&board, &mut state, &[], 400);
        assert!(state.fits(&board));
    }
});
