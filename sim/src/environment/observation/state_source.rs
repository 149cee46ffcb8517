//! Observations straight from the game, with no scene built on the way.

use pacarena_shared::game::{Board, Flood, Mover, Pickup, State};
use pacarena_shared::maze::Maze;
use pacarena_shared::scene::{GhostMode, Place};
use pacarena_shared::tile_set::TileSet;
use pacarena_shared::units::{Seat, Tick, Tile};

use super::source::{Pose, SeenGhost, SeenPlayer, Source};

pub struct StateSource<'a> {
    pub board: &'a Board,
    pub state: &'a State,
}

impl StateSource<'_> {
    #[inline(always)]
    fn pose(&self, mover: &Mover) -> Pose {
        let clock = self.state.clock;
        Pose::new(
            &self.board.maze,
            Place::of(mover, clock),
            mover.at(clock).dir,
        )
    }
}

impl Source for StateSource<'_> {
    fn maze(&self) -> &Maze {
        &self.board.maze
    }

    fn food(&self) -> &TileSet {
        &self.state.food
    }

    fn level(&self) -> u8 {
        self.state.level
    }

    fn ticks_left(&self) -> Option<Tick> {
        self.board
            .time_limit()
            .map(|limit| limit - self.state.clock)
    }

    fn fruit(&self) -> Option<Tile> {
        let is_served =
            self.state.has_fruit() && self.board.level(self.state.level).fruit.is_some();
        is_served.then(|| self.board.maze.fruit_spot())
    }

    fn pickups(&self) -> &[Pickup] {
        &self.state.pickups
    }

    fn flood(&self) -> Option<Flood> {
        self.state.flood(self.board)
    }

    fn seats(&self) -> Seat {
        self.board.setup.seats
    }

    #[inline(always)]
    fn player(&self, seat: Seat) -> SeenPlayer {
        let (player, clock) = (&self.state.players[usize::from(seat)], self.state.clock);
        SeenPlayer {
            pose: self.pose(&player.mover),
            side: self.board.side(seat),
            role: player.role,
            alive: player.is_alive(),
            score: player.score,
            lives: player.lives,
            power_ticks: player.power_until - clock,
            shield_ticks: player.shield_until - clock,
            fright_ticks: player.frightened_until - clock,
            wet_ticks: player.wet_ticks.into(),
            boost: player.boost.map(|boost| boost.kind),
        }
    }

    #[inline]
    fn ghosts(&self) -> impl Iterator<Item = SeenGhost> {
        self.state.ghosts.iter().map(|ghost| SeenGhost {
            pose: self.pose(&ghost.mover),
            mode: GhostMode::of(self.state, ghost),
            fright_ticks: ghost.frightened_until - self.state.clock,
        })
    }
}
