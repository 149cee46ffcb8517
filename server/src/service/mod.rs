//! The parts joined into one server, for a program of its own or inside a client.

pub mod embedded;
pub mod server;
