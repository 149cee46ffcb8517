//! The marks in a compiled language, shared by the build script that writes it and the client.
//!
//! A message is its variants, of which the first whose conditions all hold is shown. A variant is
//! its conditions, each a parameter's digit and a value, and then its text.

pub const NEXT_MESSAGE: &str = "\n";
pub const NEXT_VARIANT: &str = "\u{1}";
pub const CONDITION_END: &str = "\u{2}";
/// A parameter's digit follows it.
pub const VARIABLE: &str = "\u{3}";

pub const PLURAL_CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// From this number to a million, Unicode's plural rules repeat with this period.
pub const PLURAL_PERIOD: u32 = 100;
