//! What an operator does beside a running server: `pacarena-server admin` and `copy`.
//!
//! Both work through the database, so they open no port and need the rights that it needs.

mod command;
mod rooms;

pub use command::Command;
