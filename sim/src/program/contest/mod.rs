//! `pacarena-sim contest`: a roster of any size plays, is rated, and gets a page.

mod folder;
mod page;
mod record;
mod roster;
mod run;
mod schedule;
mod standings;

pub use roster::Roster;
pub use run::Contest;
