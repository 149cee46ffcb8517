//! All that happens to a connection before it reaches a room.
//!
//! [`listener`] lets it in under the caps of [`admission`], [`guard`] checks each request, and
//! [`api`], [`assets`], [`contest`] or [`upgrade`] answers it.

mod admission;
mod advice;
mod api;
mod assets;
mod contest;
mod guard;
mod idle;
mod listener;
mod routes;
mod state;
mod upgrade;

pub use admission::{Admission, MAX_REFUSING};
pub use listener::{Listener, bind};
pub use routes::{metrics_router, router};
pub use state::AppState;
