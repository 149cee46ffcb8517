//! What an agent sees. docs/learning.md lists every value.

mod dimensions;
mod features;
mod grid;
mod ground;
mod observer;
mod paths;
mod source;
mod state_source;
mod view_source;

pub use observer::{Layout, ObservationKind, Observer};
pub use state_source::StateSource;
pub use view_source::ViewSource;
