//! A room: the game itself, played or watched, and the dialogs that act on it.

mod couch;
mod dock;
mod handicaps;
mod hints;
mod host;
mod leaving;
mod menu;
mod outcome;
mod pausing;
mod screen;
mod status;
mod vote;

pub use screen::RoomScreen;
