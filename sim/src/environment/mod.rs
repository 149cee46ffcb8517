//! The learning environment: agents in the first seats of a game, and built-in bots in the rest.
//!
//! A [`Task`] says what is played and observed. An [`Environment`] plays one episode of it after
//! another, and a [`Batch`] steps many at once. A [`ViewReader`] makes the same observations from
//! the JSON messages that an outside bot gets.
//!
//! An observation is written into bytes: `f32` values, aligned as such, or for a grid the bytes
//! themselves.

mod batch;
mod episode;
mod observation;
mod render;
mod stepping;
mod task;
mod view_reader;

pub use batch::Batch;
pub use episode::AgentStatus;
pub use observation::ObservationKind;
pub use render::Picture;
pub use stepping::Environment;
pub use task::{EnvironmentError, Task, TaskOptions};
pub use view_reader::ViewReader;
