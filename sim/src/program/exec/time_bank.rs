//! How long a program may think in one game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// The part of each answer that costs nothing: as long as the three ticks between two views last in
/// a live game. So a bot that keeps up with one never runs out.
const FREE_TIME: Duration = Duration::from_millis(50);

/// What is left for answers that take longer than [`FREE_TIME`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeBank {
    Off,
    Left(Duration),
}

impl TimeBank {
    /// The longest that the next answer may take.
    pub fn limit(self) -> Duration {
        match self {
            Self::Off => Duration::MAX,
            Self::Left(left) => left.saturating_add(FREE_TIME),
        }
    }

    pub fn charge(&mut self, taken: Duration) {
        if let Self::Left(left) = self {
            *left = left.saturating_sub(taken.saturating_sub(FREE_TIME));
        }
    }
}

impl FromStr for TimeBank {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("off") {
            return Ok(Self::Off);
        }
        let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
        seconds
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .map(Self::Left)
            .ok_or("give a number of seconds above 0, or off")
    }
}

impl fmt::Display for TimeBank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Off => f.write_str("off"),
            Self::Left(left) => write!(f, "{} s", left.as_secs_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_passes_the_free_time_is_charged() {
        let mut bank: TimeBank = "3".parse().unwrap();
        (0..10_000).for_each(|_| bank.charge(FREE_TIME));
        bank.charge(Duration::from_millis(2200));
        assert_eq!(bank.limit(), Duration::from_millis(900));
        bank.charge(Duration::from_secs(60));
        assert_eq!(bank.limit(), FREE_TIME);
    }

    #[test]
    fn a_bank_is_some_seconds_or_off() {
        assert_eq!("off".parse(), Ok(TimeBank::Off));
        for text in ["0", "-1", "NaN", "inf", "soon", ""] {
            assert!(text.parse::<TimeBank>().is_err(), "{text}");
        }
    }
}
