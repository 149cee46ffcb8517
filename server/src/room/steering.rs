//! Turning what a client says about steering into the game's inputs.
//!
//! Whatever a client claims, a seat's inputs stay in order, lie no further ahead than a limit, and
//! reach into the past only through a rationed repair.

use pacarena_shared::game::{Action, Input, TimedInput};
use pacarena_shared::netcode::{MAX_LATE_TICKS, Steer};
use pacarena_shared::protocol::Receipt;
use pacarena_shared::units::{Dir, Seat, Tick};

use super::ration::Ration;
use super::{Room, limits};

#[derive(Default)]
pub(super) struct Steering {
    /// Steers that came since the last tick, for ticks that are already final.
    late: Vec<Steer>,
    repairs: Ration,
    idle_ticks: Tick,
    /// The round trip, as its client reports it.
    ping_ticks: u8,
    /// The latest message not yet answered, and when it came.
    receipt: Option<(Receipt, Tick)>,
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
            ..Steering::default()
        };
    }
}

impl Room {
    fn steering(&mut self, seat: Seat) -> Option<&mut Steering> {
        Some(&mut self.seats[usize::from(seat)].holder.as_mut()?.steering)
    }

    pub(super) fn acknowledge(&mut self, now: Tick, seat: Option<Seat>, seq: u16, tick: Tick) {
        let slack = (i64::from(tick) - i64::from(self.state().tick) - 1)
            .clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        if let Some(seat) = seat
            && let Some(steering) = self.steering(seat)
        {
            steering.receipt = Some((
                Receipt {
                    seat,
                    seq,
                    slack,
                    wanted_slack: 0,
                    held_ticks: 0,
                },
                now,
            ));
        }
    }

    pub(super) fn note_ping(&mut self, seat: Option<Seat>, ping_ticks: u8) {
        if let Some(steering) = seat.and_then(|seat| self.steering(seat)) {
            steering.ping_ticks = ping_ticks;
        }
    }

    /// Players on quick links are asked to run as far ahead as the slowest must. Their own keys
    /// answer no later for it, and nobody then hears of a rival's turn much later than the rival
    /// hears of theirs.
    pub(super) fn take_receipts(&mut self, now: Tick) -> Vec<Receipt> {
        let connected = self.seats.iter().filter(|slot| slot.client().is_some());
        let pings = connected.filter_map(|slot| Some(slot.holder.as_ref()?.steering.ping_ticks));
        let slowest = pings.max().unwrap_or(0);
        let holders = self
            .seats
            .iter_mut()
            .filter_map(|slot| slot.holder.as_mut());
        let receipt = |steering: &mut Steering| {
            let (receipt, came_at) = steering.receipt.take()?;
            Some(Receipt {
                wanted_slack: (slowest.saturating_sub(steering.ping_ticks) / 2)
                    .min(limits::EVENING_OUT_TICKS),
                held_ticks: (now - came_at).min(u8::MAX.into()) as u8,
                ..receipt
            })
        };
        holders
            .map(|holder| &mut holder.steering)
            .filter_map(receipt)
            .collect()
    }

    pub(super) fn take_steer(
        &mut self,
        now: Tick,
        seat: Option<Seat>,
        seq: u16,
        tick: Tick,
        dir: Dir,
    ) {
        self.acknowledge(now, seat, seq, tick);
        let next = self.state().tick + 1;
        let Some(seat) = seat else { return };
        let waiting = self
            .round
            .timeline
            .latest_input(seat)
            .is_some_and(|latest| latest >= next);
        let Some(steering) = self.steering(seat) else {
            return;
        };
        steering.idle_ticks = 0;
        if tick < next && !waiting {
            if steering.late.len() >= MAX_LATE_TICKS as usize {
                steering.late.remove(0);
            }
            let after = steering.late.last().map_or(0, |steer| steer.tick);
            steering.late.push(Steer {
                tick: tick.max(after),
                dir,
            });
        } else {
            self.take_late_steers_of(now, seat);
            self.schedule_steer(seat, tick.min(next + limits::FUTURE_TICKS), dir);
        }
    }

    /// Late steers wait for the end of their batch, so that one repair covers all of a stall.
    pub(super) fn take_late_steers(&mut self, now: Tick) {
        for seat in 0..self.seats.len() as Seat {
            self.take_late_steers_of(now, seat);
        }
    }

    fn take_late_steers_of(&mut self, now: Tick, seat: Seat) {
        let Some(holder) = &mut self.seats[usize::from(seat)].holder else {
            return;
        };
        let late = std::mem::take(&mut holder.steering.late);
        let Some(last) = late.last() else { return };
        // Its client is only guessing at the outcome, and should not wait for the heartbeat.
        self.news.urgent = true;
        let mut repairs = holder.steering.repairs;
        let affordable = repairs.spend(now, limits::REPAIRS);
        match affordable
            .then(|| self.round.timeline.repair(seat, &late))
            .flatten()
        {
            Some(repair) => {
                holder.steering.repairs = repairs;
                self.schedule(seat, 0, repair);
            }
            None => self.schedule_steer(seat, 0, last.dir),
        }
    }

    /// A steer that changes nothing is not worth a frame to everyone.
    pub(super) fn schedule_steer(&mut self, seat: Seat, tick: Tick, dir: Dir) {
        let timeline = &self.round.timeline;
        let settled = timeline.upcoming().all(|timed| timed.input.seat != seat);
        if !settled || timeline.state().players[usize::from(seat)].mover.wanted != dir {
            self.schedule(seat, tick, Action::Steer(dir));
        }
    }

    /// Accepts an action for `tick`, or as soon after it as keeps the seat's inputs in order.
    pub(super) fn schedule(&mut self, seat: Seat, tick: Tick, action: Action) {
        let timeline = &mut self.round.timeline;
        let own_upcoming = timeline.upcoming().filter(|timed| timed.input.seat == seat);
        let earliest = own_upcoming
            .last()
            .map_or(timeline.state().tick + 1, |timed| timed.tick);
        let timed = TimedInput {
            tick: tick.max(earliest),
            input: Input { seat, action },
        };
        timeline.schedule(timed.clone());
        self.news.inputs.push(timed);
    }
}
