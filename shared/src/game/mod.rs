//! The game itself: one pure, integer-only [`step`] at 60 ticks a second.
//!
//! A [`Board`] holds what never changes in a round and a [`State`] all that does. The server's
//! truth, the client's prediction, the bots' look-ahead and replays all run the same function,
//! and a rule set is only a value that it reads.

mod board;
mod contact;
mod earnings;
mod entry;
mod flood;
mod food;
mod ghost;
mod hold;
mod house;
mod input;
mod movement;
mod pickup;
mod player;
mod ranking;
mod recording;
mod repair;
mod roaming;
pub mod rules;
mod setup;
mod spawn;
mod sprouting;
mod stance;
mod state;
mod step;
mod targeting;
#[cfg(test)]
mod tests;
mod timers;

pub use board::Board;
pub use earnings::{Earnings, HANDICAP_PERCENT, MAX_HANDICAP, Prize, PrizeKind, Tally};
pub use entry::Entry;
pub use flood::{Flood, WASHED_AWAY_TICKS};
pub use food::{DOT_POINTS, PELLET_POINTS};
pub use ghost::{Ghost, GhostDuty, GhostKind};
pub use hold::Hold;
pub use input::{Action, Input, TimedInput};
pub use movement::{Mover, Point, TILE_UNITS};
pub use pickup::{Boost, PICKUP_TICKS, Pickup, PickupKind, most_pickups};
pub use player::{Capture, MAX_WARNING_TICKS, Player, Sighting, USUAL_WARNING_TICKS};
pub use ranking::{Merit, Outcome, RankedSeat, Ranking};
pub use recording::{InputLog, Recording};
pub use repair::Repair;
pub use rules::{Fruit, RuleSet, Rules};
pub use setup::{BoardError, Difficulty, Options, ROUND_SECONDS, Setup, TEAMS};
pub use stance::{Role, Stance};
pub use state::{Halt, Phase, State};
pub use step::{run_until, skip_to_event, step};
pub use targeting::target as ghost_target;

/// Goes up with any change to the course of a game. A replay made under another is not run again.
pub const RULES_VERSION: u32 = 2;
