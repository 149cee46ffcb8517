//! When clients are written to.
//!
//! A write to a socket costs far more than a tick of the game, and the game's own clients can work
//! out everything but other seats' inputs. So they are written to when there is such news, and
//! otherwise only for a slow heartbeat.

use std::mem::take;

use pacarena_shared::game::TimedInput;
use pacarena_shared::protocol::Pace;
use pacarena_shared::units::{Seat, Tick, seconds};

const NEWS_INTERVAL_TICKS: Tick = 2;
pub(super) const HEARTBEAT_TICKS: Tick = 12;

/// Spectators watch a little behind the game, so they need no news at once.
const SPECTATOR_INTERVAL_TICKS: Tick = 8;
const SNAPSHOT_INTERVAL_TICKS: Tick = seconds(3);
const ROSTER_INTERVAL_TICKS: Tick = 12;
pub(super) const VIEW_INTERVAL_TICKS: Tick = 2;

/// What has happened and not yet been told.
#[derive(Default)]
pub(super) struct News {
    pub inputs: Vec<TimedInput>,
    /// Something that every client waits to hear confirmed.
    pub urgent: bool,
    pub new_level: bool,
    pub summary: bool,
    roster: bool,
    /// When each kind of message last went out.
    update_at: Tick,
    spectators_at: Tick,
    snapshot_at: Tick,
    roster_at: Tick,
    view_at: Tick,
}

/// Who is listening.
#[derive(Clone, Copy, Default)]
pub(super) struct Audience {
    /// Someone needs a welcome, a board or a heartbeat.
    pub is_waiting: bool,
    pub has_binary_spectators: bool,
    pub reads_json: bool,
}

/// What is due in one tick.
#[derive(Default)]
pub(super) struct Bulletin {
    pub update: bool,
    /// A bit for each seat whose input the update holds; all of them if it is urgent.
    sources: u64,
    pub roster: bool,
    pub snapshot: bool,
    pub for_spectators: bool,
    pub view: bool,
    pub new_level: bool,
}

impl News {
    pub fn change_roster(&mut self) {
        (self.roster, self.summary) = (true, true);
    }

    /// Decides what goes out now, and takes it as told. The caller takes the inputs of an update.
    pub fn bulletin(&mut self, now: Tick, audience: Audience, pace: Pace) -> Bulletin {
        let view = audience.reads_json && is_due(&mut self.view_at, now, VIEW_INTERVAL_TICKS);
        let views = Bulletin {
            view,
            new_level: view && take(&mut self.new_level),
            ..Bulletin::default()
        };

        // Clients cannot predict a game that is sped up.
        let urgent = self.urgent || pace.is_fast();
        let for_spectators = audience.has_binary_spectators
            && is_due(&mut self.spectators_at, now, SPECTATOR_INTERVAL_TICKS);
        let interval = if audience.is_waiting || for_spectators {
            0
        } else if urgent || !self.inputs.is_empty() {
            NEWS_INTERVAL_TICKS
        } else {
            HEARTBEAT_TICKS
        };
        if !is_due(&mut self.update_at, now, interval) {
            return views;
        }

        self.urgent = false;
        let roster_interval = if urgent { 0 } else { ROSTER_INTERVAL_TICKS };
        let roster = self.roster && is_due(&mut self.roster_at, now, roster_interval);
        self.roster &= !roster;
        let steered = self
            .inputs
            .iter()
            .fold(0, |seats, timed| seats | 1 << timed.input.seat);
        Bulletin {
            update: true,
            sources: if urgent { u64::MAX } else { steered },
            roster,
            snapshot: is_due(&mut self.snapshot_at, now, SNAPSHOT_INTERVAL_TICKS),
            for_spectators: for_spectators || (urgent && pace != Pace::NORMAL),
            ..views
        }
    }
}

impl Bulletin {
    /// Whether the update holds more than this seat's own client knows already.
    pub fn is_news_to(&self, seat: Seat) -> bool {
        self.sources & !(1 << seat) != 0
    }
}

/// Says whether `interval` has passed since `last`, and if so starts it again.
fn is_due(last: &mut Tick, now: Tick, interval: Tick) -> bool {
    let due = now.saturating_sub(*last) >= interval;
    if due {
        *last = now;
    }
    due
}
