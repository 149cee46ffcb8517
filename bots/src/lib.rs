//! The built-in players. A bot sees the state that a client sees, and acts only by steering.
//!
//! To add one, write a file like `greedy.rs` and name it in [`BotKind`]. Most bots only plan a
//! route, and leave it to the pilot to press the keys.
//!
//! A whole round of bots, with no server:
//!
//! ```
//! use pacarena_bots::{Lineup, new_bot};
//! use pacarena_shared::bot::BotKind;
//! use pacarena_shared::game::{RuleSet, State};
//! use pacarena_shared::settings::Settings;
//!
//! let board = Settings::new(RuleSet::Party).board(7, false)?;
//! let mut bots = Lineup::new((0..4).map(|seat| new_bot(BotKind::Careful, &board, seat)));
//! let mut state = State::new(&board, 0);
//! while state.outcome().is_none() {
//!     bots.advance(&board, &mut state);
//! }
//! assert!(!state.winners(&board).is_empty());
//! # Ok::<(), pacarena_shared::game::BoardError>(())
//! ```

mod ace;
mod careful;
mod greedy;
mod lineup;
mod pilot;
mod random;
#[cfg(test)]
mod tests;

pub use lineup::Lineup;
use pacarena_shared::bot::{BotKind, Intent};
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Board, State};
use pacarena_shared::units::{Dir, Seat, Tick};
use pilot::Pilot;

const DICE_PURPOSE: u64 = 0x100;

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

/// A fresh bot of this kind, for one seat of one round.
pub fn new_bot(kind: BotKind, board: &Board, seat: Seat) -> Box<dyn Bot> {
    let dice = Dice::new(board.setup.seed, DICE_PURPOSE + u64::from(seat));
    match kind {
        BotKind::Random => Box::new(random::Random::new(dice)),
        BotKind::Greedy => Box::new(Pilot::new(greedy::Greedy::new(dice))),
        BotKind::Careful => Box::new(Pilot::new(careful::Careful::new(dice))),
        BotKind::Ace => Box::new(Pilot::new(ace::Ace::new(dice))),
    }
}
