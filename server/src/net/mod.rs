//! All that happens to a connection before it reaches a room.
//!
//! [`listener`] lets it in under the caps of [`admission`], [`guard`] checks each request, and
//! [`api`], [`assets`] or [`upgrade`] answers it.

mod admission;
mod api;
mod assets;
mod guard;
mod listener;
mod routes;
mod state;
mod upgrade;

pub use admission::{Admission, MAX_REFUSING};
pub use listener::{Listener, bind};
pub use routes::{metrics_router, router};
pub use state::AppState;
