//! The real programs of a deployment, on loopback: nodes that restart, PostgreSQL and proxies.

mod node;
mod postgres;
mod proxy;

pub use node::Node;
pub use postgres::Postgres;
pub use proxy::{ReverseProxy, Tls};
