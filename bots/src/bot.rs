//! What every bot does.

use pacarena_shared::bot::Intent;
use pacarena_shared::game::{Board, State};
use pacarena_shared::units::{Dir, Seat, Tick};

/// A player for one seat and one round. It must cope with any state of that round, since a
/// person may have steered the seat meanwhile, or its last decision may have come too late.
pub trait Bot: Send {
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision;

    /// What it is up to, for spectators.
    fn intent(&self) -> Intent {
        Intent::default()
    }
}

/// What a bot does in the step after the state that it saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub steer: Option<Dir>,
    /// It wants to think again on the state this many ticks later: at least 1.
    pub rest_ticks: Tick,
}
impl<B: Bot + ?Sized> Bot for Box<B> {
    #[inline]
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        B::think(self, board, state, seat)
    }

    fn intent(&self) -> Intent {
        B::intent(self)
    }
}
