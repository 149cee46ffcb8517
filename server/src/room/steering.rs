//! Turning what a client says about steering into the game's inputs.
//!
//! Whatever a client claims, a seat's inputs stay in order, lie no further ahead than a limit, and
//! reach into the past only through a rate-limited repair.

use pacarena_shared::game::{Action, MAX_WARNING_TICKS, USUAL_WARNING_TICKS};
use pacarena_shared::netcode::{FORESIGHT_TICKS, Steer};
use pacarena_shared::protocol::Receipt;
use pacarena_shared::units::{Seat, Tick};

use super::limits;
use super::round::Round;
use super::time::RoomTime;
use crate::access::RateLimiter;

/// On top of the round trip: for the relay, jitter, and the picture to catch up.
const WARNING_MARGIN_TICKS: u8 = 5;

/// A ping wobbles by a tick, which is not worth a message to everyone.
const WARNING_WOBBLE_TICKS: u8 = 2;

#[derive(Default)]
pub(super) struct Steering {
    /// Steers that came since the last tick, for ticks that are already final.
    late: Vec<Steer>,
    repairs: RateLimiter,
    escapes: RateLimiter,
    /// The tick of the latest message, from a client that predicts the game.
    heard_tick: Option<Tick>,
    idle_ticks: Tick,
    /// The round trip, as its client reports it.
    pub ping_ticks: u8,
    /// The latest message not yet answered: its number, its slack, and when it came.
    unanswered: Option<(u16, i8, RoomTime)>,
}

impl Steering {
    /// Counts a tick of play with no steering, and says whether that is too many.
    pub fn idle_for_another_tick(&mut self) -> bool {
        self.idle_ticks += 1;
        self.idle_ticks >= limits::IDLE_TICKS
    }

    pub fn forget_link(&mut self) {
        *self = Steering {
            repairs: self.repairs,
            escapes: self.escapes,
            ..Steering::default()
        };
    }

    /// Notes that message `seq`, which was meant for `tick`, needs a receipt.
    pub fn acknowledge(&mut self, now: RoomTime, seq: u16, tick: Tick, round: &Round) {
        let slack = i64::from(tick) - i64::from(round.state().tick) - 1;
        self.unanswered = Some((seq, slack.clamp(i8::MIN.into(), i8::MAX.into()) as i8, now));
    }

    /// Notes that a client which predicts the game has sent all its keys for before `tick`.
    pub fn note_heard(&mut self, tick: Tick) {
        self.heard_tick = Some(tick);
    }

    /// Whether a catch at `tick` should wait, as a key that avoids it may have been lost.
    pub fn awaits_keys(&self, now: RoomTime, tick: Tick) -> bool {
        let is_unheard = |heard| heard < tick.saturating_sub(FORESIGHT_TICKS);
        self.heard_tick.is_some_and(is_unheard) && self.escapes.allows(now.into(), limits::ESCAPES)
    }

    /// Takes a client's word for its round trip. On a slow link, a rival's swerve must be older
    /// before it can catch this player, as news of it takes longer to reach their screen.
    pub fn note_ping(
        &mut self,
        ping_ticks: u8,
        slowest_ping_ticks: u8,
        seat: Seat,
        round: &mut Round,
    ) {
        self.ping_ticks = ping_ticks;
        let behind = ping_ticks.saturating_add(self.head_start(slowest_ping_ticks));
        // A relay that is lost comes a little over a round trip later.
        let resending = ping_ticks.saturating_add(ping_ticks / 3);
        let warning = behind
            .saturating_add(resending)
            .saturating_add(WARNING_MARGIN_TICKS);
        let warning = warning.clamp(USUAL_WARNING_TICKS, MAX_WARNING_TICKS);
        let present = round.state().players[usize::from(seat)].warning_ticks;
        if !round.is_over() && warning.abs_diff(present) > WARNING_WOBBLE_TICKS {
            round.schedule(seat, 0, Action::Warning(warning));
        }
    }

    /// Players on quick links are asked to run as far ahead as the slowest must. Their own keys
    /// answer no later for it, and nobody then hears of a rival's turn much later than the rival
    /// hears of theirs.
    fn head_start(&self, slowest_ping_ticks: u8) -> u8 {
        (slowest_ping_ticks.saturating_sub(self.ping_ticks) / 2).min(limits::EVENING_OUT_TICKS)
    }

    pub fn take_receipt(
        &mut self,
        now: RoomTime,
        seat: Seat,
        slowest_ping_ticks: u8,
    ) -> Option<Receipt> {
        let (seq, slack, came_at) = self.unanswered.take()?;
        Some(Receipt {
            seat,
            seq,
            slack,
            wanted_slack: self.head_start(slowest_ping_ticks),
            held_ticks: now.ticks_since(came_at).min(u8::MAX.into()) as u8,
        })
    }

    pub fn take_steer(&mut self, now: RoomTime, seat: Seat, steer: Steer, round: &mut Round) {
        self.idle_ticks = 0;
        let next = round.state().tick + 1;
        let has_upcoming = round
            .timeline
            .latest_input(seat)
            .is_some_and(|latest| latest >= next);
        if steer.tick < next && !has_upcoming {
            if self.late.len() >= limits::LATE_STEERS {
                self.late.remove(0);
            }
            let after = self.late.last().map_or(0, |earlier| earlier.tick);
            self.late.push(Steer {
                tick: steer.tick.max(after),
                ..steer
            });
        } else {
            self.take_late_steers(now, seat, round);
            round.steer(seat, steer.tick.min(next + limits::FUTURE_TICKS), steer.dir);
        }
    }

    /// Late steers wait for the end of their batch, so that one repair covers all of a stall.
    pub fn take_late_steers(&mut self, now: RoomTime, seat: Seat, round: &mut Round) {
        let late = std::mem::take(&mut self.late);
        let Some(last) = late.last() else { return };
        // Its client is only guessing at the outcome, and should not wait for the heartbeat.
        round.news.is_urgent = true;
        let mut repairs = self.repairs;
        let is_allowed = repairs.try_spend(now.into(), limits::REPAIRS);
        match is_allowed
            .then(|| round.timeline.repair(seat, &late))
            .flatten()
        {
            Some(repair) => {
                self.repairs = repairs;
                let is_escape = round.state().players[usize::from(seat)].hold.is_some();
                self.escapes
                    .spend(now.into(), limits::ESCAPES, is_escape.into());
                round.schedule(seat, 0, repair);
            }
            None => round.steer(seat, 0, last.dir),
        }
    }
}
