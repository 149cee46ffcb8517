//! When clients are written to.
//!
//! A write to a socket costs far more than a tick of the game, and the game's own clients can work
//! out everything but other seats' inputs. So they are written to when there is such news, and
//! otherwise only for a slow heartbeat.

use std::mem::take;

use pacarena_shared::protocol::Pace;
use pacarena_shared::units::{Seat, TICK_RATE, Tick, seconds};

use super::round::RoundNews;
use super::time::RoomTime;

const NEWS_INTERVAL_TICKS: Tick = 2;
pub(super) const HEARTBEAT_TICKS: Tick = 12;

/// Spectators watch a little behind the game, so they need no news at once.
const SPECTATOR_INTERVAL_TICKS: Tick = 8;
const SNAPSHOT_INTERVAL_TICKS: Tick = seconds(3);
const ROSTER_INTERVAL_TICKS: Tick = 12;
pub(super) const VIEW_INTERVAL_TICKS: Tick = 2;
pub(super) const VIEWS_PER_SECOND: u32 = TICK_RATE / VIEW_INTERVAL_TICKS;

/// When each kind of message last went out.
#[derive(Default)]
pub(super) struct SendSchedule {
    update_at: RoomTime,
    spectators_at: RoomTime,
    snapshot_at: RoomTime,
    roster_at: RoomTime,
    view_at: RoomTime,
    views: u32,
}

/// Who is listening.
#[derive(Clone, Copy, Default)]
pub(super) struct Audience {
    /// Someone needs a welcome, a board or a heartbeat.
    pub is_waiting: bool,
    pub has_binary_spectators: bool,
    /// How often JSON views go out, if anyone reads them.
    pub view_interval: Option<Tick>,
}

/// What goes out in one tick.
#[derive(Default)]
pub(super) struct Due {
    pub update: bool,
    /// A bit for each seat whose input the update holds; all of them if it is urgent.
    sources: u64,
    pub roster: bool,
    pub snapshot: bool,
    pub for_spectators: bool,
    /// The number of the view, counted from the room's first.
    pub view: Option<u32>,
    pub maze: bool,
}

impl SendSchedule {
    /// Decides what goes out now, and takes it as told. The caller takes the inputs of an update.
    pub fn take_due(
        &mut self,
        now: RoomTime,
        audience: Audience,
        pace: Pace,
        news: &mut RoundNews,
        has_new_roster: &mut bool,
    ) -> Due {
        let view = audience
            .view_interval
            .is_some_and(|ticks| self.view_at.renew_after(ticks, now));
        self.views = self.views.wrapping_add(view.into());
        let views = Due {
            view: view.then_some(self.views),
            maze: view && take(&mut news.has_new_maze),
            ..Due::default()
        };

        // Clients cannot predict a game that is sped up.
        let is_urgent = news.is_urgent || pace.is_fast();
        let for_spectators = audience.has_binary_spectators
            && self
                .spectators_at
                .renew_after(SPECTATOR_INTERVAL_TICKS, now);
        let interval = if audience.is_waiting || for_spectators {
            0
        } else if is_urgent || !news.inputs.is_empty() {
            NEWS_INTERVAL_TICKS
        } else {
            HEARTBEAT_TICKS
        };
        if !self.update_at.renew_after(interval, now) {
            return views;
        }

        news.is_urgent = false;
        let roster_interval = if is_urgent { 0 } else { ROSTER_INTERVAL_TICKS };
        let roster = *has_new_roster && self.roster_at.renew_after(roster_interval, now);
        *has_new_roster &= !roster;
        let steered = news
            .inputs
            .iter()
            .fold(0, |seats, timed| seats | 1 << timed.input.seat);
        Due {
            update: true,
            sources: if is_urgent { u64::MAX } else { steered },
            roster,
            snapshot: self.snapshot_at.renew_after(SNAPSHOT_INTERVAL_TICKS, now),
            for_spectators: for_spectators || (is_urgent && pace != Pace::NORMAL),
            ..views
        }
    }
}

impl Due {
    /// Whether the update holds more than this seat's own client knows already.
    pub fn is_news_to(&self, seat: Seat) -> bool {
        self.sources & !(1 << seat) != 0
    }
}
