//! Shows a game. Live play, spectating and replays all hand over a picture each frame; pop-ups,
//! the feed and sounds are derived from how one differs from the last.

mod banners;
mod feed;
mod hud;
mod layout;
mod net_graph;
mod ranking;
mod results;
#[cfg(test)]
mod tests;

pub use banners::draw_banner;
pub use hud::GameView;
pub use layout::{Dock, Layout, TOOL_SIZE};
pub use net_graph::NetGraph;
