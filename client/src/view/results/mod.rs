//! The end of a round: for rivals a podium, the table, how the lead changed and a few awards; for
//! those who played together, their total.

mod awards;
mod chart;
mod podium;
mod sheet;

pub use sheet::{are_due, show_details, show_outcome, summary};
