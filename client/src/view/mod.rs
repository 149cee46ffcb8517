//! What surrounds the board: the clock, ranking, feed and banners during a round, and the results
//! after it. Live play, watching and replays all hand over a [picture](crate::picture) each frame.

mod banners;
mod feed;
mod hud;
mod layout;
mod net_graph;
mod ranking;
pub mod results;
mod rows;
#[cfg(test)]
mod tests;

pub use banners::{briefing, bullets_height, show_banner, show_bullets};
pub use hud::GameView;
pub use layout::Layout;
pub use net_graph::NetGraph;
