//! Worked examples and properties of the rules.

mod classic;
mod entries;
mod flood;
mod holds;
mod movement;
mod options;
mod pickups;
mod properties;
mod random_play;
mod rivals;

use std::sync::Arc;

use super::*;
use crate::maze::Maze;
use crate::units::{Dir, PlayTime, Tick, Tile};

/// A round just after its countdown, with ways to stage a moment in it.
struct Game {
    board: Board,
    state: State,
}

impl Game {
    fn on(rules: RuleSet, seats: u8, maze: Maze) -> Game {
        Game::start(Board::new(Setup::new(rules, seats, 1), Arc::new(maze)).unwrap())
    }

    fn with_options(rules: RuleSet, seats: u8, options: Options) -> Game {
        let setup = Setup {
            options,
            ..Setup::new(rules, seats, 1)
        };
        Game::start(Board::new(setup, Arc::new(Maze::standard())).unwrap())
    }

    /// With the maze's own starts in reading order, and only the ghosts that it marks.
    fn staged(rules: RuleSet, seats: u8, text: &str) -> Game {
        let mut board =
            Board::new(Setup::new(rules, seats, 1), Arc::new(text.parse().unwrap())).unwrap();
        board.starts.ghosts.truncate(text.matches('G').count());
        board.starts.players.sort_by_key(|tile| (tile.y, tile.x));
        Game::start(board)
    }

    fn start(board: Board) -> Game {
        let mut state = State::new(&board, 0);
        while state.phase != Phase::Playing {
            step(&board, &mut state, []);
        }
        Game { board, state }
    }

    fn run(&mut self, ticks: Tick) {
        let end = self.state.tick + ticks;
        run_until(&self.board, &mut self.state, end);
    }

    fn steer(&mut self, seat: u8, dir: Dir) {
        step(&self.board, &mut self.state, &[Input::steer(seat, dir)]);
    }

    fn act(&mut self, seat: u8, action: Action) {
        step(&self.board, &mut self.state, &[Input { seat, action }]);
    }

    fn enter(&mut self, seat: u8, entry: Entry) {
        self.act(seat, Action::Enter(Box::new(entry)));
    }

    fn park_all(&mut self) {
        (0..self.state.players.len()).for_each(|seat| self.park(seat));
    }

    /// Puts a seat at rest on a tile, with no shield.
    fn put(&mut self, seat: usize, tile: Tile) {
        let player = &mut self.state.players[seat];
        player.mover = Mover::resting(tile, Dir::Left, self.state.clock);
        player.shield_until = PlayTime::START;
        self.state.recheck_timers();
    }

    /// Has a ghost take one of a seat's lives.
    fn catch(&mut self, seat: usize) {
        contact::catch(&self.board, &mut self.state, seat, contact::Catcher::Ghost);
        self.run(1);
    }

    /// Steps until `done`, and says how many ticks that took.
    fn run_till(&mut self, done: impl Fn(&State) -> bool) -> Tick {
        let start = self.state.tick;
        while !done(&self.state) {
            assert!(self.state.tick - start < 20_000, "it never happened");
            step(&self.board, &mut self.state, []);
        }
        self.state.tick - start
    }

    fn player_x(&self, seat: usize) -> i32 {
        self.state.players[seat].mover.position(self.state.clock).x
    }

    /// Has a seat eat some food from afar.
    fn feed(&mut self, seat: usize, tile: Tile) {
        food::eat(&self.board, &mut self.state, seat, tile);
    }

    fn feed_dots(&mut self, count: usize) {
        let is_dot = |tile: &Tile| !self.board.maze.power_pellets().contains(tile);
        for tile in self
            .state
            .food
            .iter()
            .filter(is_dot)
            .take(count)
            .collect::<Vec<_>>()
        {
            self.feed(0, tile);
            self.run(1);
        }
    }

    /// Keeps a seat out of harm's way and off the food.
    fn park(&mut self, seat: usize) {
        let player = &mut self.state.players[seat];
        player.mover = Mover::resting(player.mover.tile, Dir::Left, self.state.clock);
        player.shield_until = PlayTime::NEVER;
    }
}
