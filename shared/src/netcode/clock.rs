//! Which tick a client shows: ahead of the server for a player, behind it for a spectator.

use std::collections::VecDeque;
use std::time::Duration;

use crate::units::{TICK_RATE, Tick};

const SAMPLES: usize = 12;

/// Lead beyond what three receipts in four called for, against jitter.
const MARGIN_TICKS: f64 = 0.75;

/// The share of its error that the clock makes good in a tick. A late input costs a repair and
/// spare lead costs little, so lead is gained quickly and shed slowly.
const GAIN_RATE: f64 = 0.1;
const SHED_RATE: f64 = 0.01;

/// An error too large to hide by running a little fast or slow.
const JUMP_TICKS: f64 = 20.0;

/// Spectators hear every 8 ticks, so on average this leaves 10 to spare against jitter.
const SPECTATOR_DELAY_TICKS: f64 = 14.0;

pub(super) fn in_ticks(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(TICK_RATE)
}

/// Game ticks as an offset from the client's own time.
#[derive(Debug, Default)]
pub(super) struct Clock {
    offset: f64,
    /// The offsets that would have had recent messages arrive exactly on time.
    samples: VecDeque<f64>,
}

impl Clock {
    /// A first guess, until receipts come.
    pub fn starting_at(now: Duration, tick: f64) -> Clock {
        Clock {
            offset: tick - in_ticks(now),
            samples: VecDeque::new(),
        }
    }

    pub fn position(&self, now: Duration) -> f64 {
        (in_ticks(now) + self.offset).max(0.0)
    }

    /// Whether it has had enough receipts to tell a spike from the link's real delay.
    pub fn is_settled(&self) -> bool {
        self.samples.len() >= SAMPLES / 3
    }

    /// Takes in that a message sent at `sent` for `tick` had `slack` ticks to spare.
    pub fn observe(&mut self, sent: Duration, tick: Tick, slack: i8) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        // Inputs are for the tick after the one shown, which is a tick of lead already.
        self.samples
            .push_back(f64::from(tick) - f64::from(slack) - 1.0 - in_ticks(sent));
    }

    /// Moves towards the lead that receipts call for, ignoring the worst quarter of them.
    pub fn lead(&mut self, elapsed: Duration) {
        let mut needed: Vec<f64> = self.samples.iter().copied().collect();
        needed.sort_by(|one, other| other.total_cmp(one));
        if let Some(target) =
            needed.get(needed.len().div_ceil(4).min(needed.len().saturating_sub(1)))
        {
            let error = target + MARGIN_TICKS - self.offset;
            self.correct(
                error,
                if error > 0.0 { GAIN_RATE } else { SHED_RATE },
                elapsed,
            );
        }
    }

    /// Moves towards a steady distance behind the `confirmed` tick.
    pub fn trail(&mut self, now: Duration, confirmed: Tick, elapsed: Duration) {
        let error = f64::from(confirmed) - SPECTATOR_DELAY_TICKS - self.position(now);
        // Running dry only holds the picture; jumping back would replay it.
        self.offset -= (-error - SPECTATOR_DELAY_TICKS).max(0.0);
        self.correct(error.max(-SPECTATOR_DELAY_TICKS), SHED_RATE, elapsed);
    }

    fn correct(&mut self, error: f64, rate: f64, elapsed: Duration) {
        let share = if error.abs() > JUMP_TICKS {
            1.0
        } else {
            (rate * in_ticks(elapsed)).min(1.0)
        };
        self.offset += error * share;
    }
}
