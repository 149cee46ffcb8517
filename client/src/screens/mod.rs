//! The screens, one to a file. To add one, implement [`Screen`] and open it from a button.

mod entering;
mod errors;
mod flow;
mod game_form;
mod help;
mod invite;
mod join;
mod keys;
mod listing;
mod notice;
mod pad;
mod replay;
mod room;
mod rooms;
mod routes;
mod scores;
mod server;
mod settings;
mod title;
mod tutorial;
mod waiting;

pub use flow::{Destination, Flow, Screen};
pub use invite::reach;
pub use replay::ReplayScreen;
pub use room::RoomScreen;
pub use routes::{follow, go_to};
pub use title::Title;
