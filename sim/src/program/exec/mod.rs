//! Somebody's program as a bot: the JSON messages of the WebSocket, as lines on its standard streams.

mod bot;
mod command;
mod process;
mod time_bank;

pub use bot::{ExecBot, Forfeit};
pub use command::split_words;
pub use process::{end_all, end_all_on_signal};
pub use time_bank::TimeBank;
