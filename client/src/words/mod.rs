//! Everything that the game says, in the player's language.
//!
//! The words are in `assets/words`, one Fluent file for each language. Each message of `en.ftl` is
//! a function here: `player-wins = { $name } wins!` is `words::player_wins(name)`. A message with
//! several variables takes them in alphabetical order.

mod catalogue;
mod marks;
mod pattern;
#[cfg(test)]
mod tests;

use catalogue::message;
pub use catalogue::{LANGUAGES, Language, Text, find, number};
use pacarena_shared::units::{Dir, TICK_RATE, Tick};
pub use pattern::Argument;

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

/// The message `GROUP-NAME` for something that the protocol names, or else that name itself.
pub fn named(group: &str, name: &dyn std::fmt::Display) -> Text {
    let name = name.to_string();
    let key = format!("{group}-{}", name.replace('_', "-"));
    find(&key, &|_| None).unwrap_or(Text::plain(name))
}

/// Minutes and seconds, rounded up so that a clock shows 0:00 only at the end.
pub fn clock(ticks: Tick) -> String {
    let seconds = ticks.div_ceil(TICK_RATE);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn direction(dir: Dir) -> Text {
    match dir {
        Dir::Up => direction_up(),
        Dir::Left => direction_left(),
        Dir::Down => direction_down(),
        Dir::Right => direction_right(),
    }
}
