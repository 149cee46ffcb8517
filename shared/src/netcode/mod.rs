//! Playing over a link that lags, with no I/O and no clock of its own.
//!
//! A [`Session`] is one client's side of a room. It runs ahead of the server by about half a round
//! trip, so that its inputs arrive just in time, and predicts the whole world from the latest
//! confirmed tick. A [`Timeline`] is the game with its recent past and its accepted inputs; the
//! server keeps one too, so both ends repair a late turn in the same way.

mod clock;
mod easing;
mod prediction;
mod session;
mod timeline;
mod transport;

pub use session::{NetStats, Session};
pub use timeline::{FORESIGHT_TICKS, Steer, Timeline};
pub use transport::{Status, Transmit};
