//! The cast and the ornaments: sprites from `assets/sprites`, put together and set in motion.

mod avatar;
mod costume;
mod forest;
mod heading;
mod icon;
mod item;
mod logo;
mod runner;
mod scatter;
mod spirit;

pub use avatar::{Avatar, Pose, draw_crown};
pub use costume::{Costume, draw_team_mark, player_color, team_color};
pub use forest::{draw_backdrop, draw_confetti, draw_podium, draw_sprigs, draw_undergrowth};
pub use heading::heading;
pub use icon::Icon;
pub use item::Item;
pub use logo::{LOGO_ASPECT, draw_logo};
pub use runner::{Aura, Runner};
pub use scatter::Scatter;
pub use spirit::{Form, Spirit};
