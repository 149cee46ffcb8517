//! The boards of one game on many seeds.

use pacarena_shared::game::{Board, BoardError, Setup};
use pacarena_shared::maze::MazeSource;
use pacarena_shared::settings::Settings;

#[derive(Clone, Debug)]
pub struct Series {
    /// The board of the first seed. The others have as many seats, and a maze of the same size.
    pub first: Board,
    pub maze: MazeSource,
}

impl Series {
    /// Clearing `max_levels` counts as a win.
    pub fn new(settings: &Settings, max_levels: u8) -> Result<Series, BoardError> {
        let Board { setup, maze, .. } = settings.board(settings.seed.unwrap_or(0), false)?;
        Ok(Series {
            first: Board::new(
                Setup {
                    max_levels,
                    ..setup
                },
                maze,
            )?,
            maze: settings.maze.clone(),
        })
    }

    /// Whether the players are rivals, and not all on one side.
    pub fn has_rivals(&self) -> bool {
        self.first.rules.rivalry.is_some()
    }

    pub fn board(&self, seed: u64) -> Result<Board, BoardError> {
        let mut board = self.first.clone();
        self.reseed(&mut board, seed)?;
        Ok(board)
    }

    /// Turns one board of the series into that of `seed`.
    pub fn reseed(&self, board: &mut Board, seed: u64) -> Result<(), BoardError> {
        let setup = Setup {
            seed,
            ..board.setup
        };
        // A team's starts follow from the maze alone, and placing them takes longer than a short game.
        if self.maze.is_fixed() && !self.has_rivals() {
            board.setup = setup;
        } else {
            *board = Board::new(setup, self.maze.build(seed, setup.seats))?;
        }
        Ok(())
    }
}
