//! One room: who is in it, and its endless run of rounds. It does no I/O and reads no clock.
//!
//! Its owner reports what sockets do (`handle_*`), calls [`Room::advance`] sixty times a second,
//! and carries out the [`Output`]s. `now` is the owner's count of those sixtieths. It differs from
//! the game's tick, which stands still while the room is empty or paused.

mod bot_pool;
mod bots;
mod broadcast;
mod clients;
mod host;
pub mod limits;
mod news;
mod output;
mod ration;
mod round;
mod seating;
mod steering;

use pacarena_shared::game::{Board, State};
use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::protocol::{Pace, Refusal, Roster};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::{Seat, Tick};
use slab::Slab;

pub use bot_pool::BotPool;
pub use output::{ClientId, Delivery, Encoding, FinishedRound, Output, SeatResult};

/// What a room is made from.
#[derive(Clone, Debug)]
pub struct RoomSpec {
    pub code: String,
    pub settings: Settings,
    pub kind: RoomKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomKind {
    /// Somebody's room. With `wait` it warms up until its host starts it.
    Hosted {
        host_token: String,
        public: bool,
        wait: bool,
    },
    /// One of the server's own public rooms, which have no host.
    Hostless,
    /// The server's own room whose seats stay with the bots.
    Showcase,
}

impl RoomKind {
    fn is_public(&self) -> bool {
        !matches!(self, RoomKind::Hosted { public: false, .. })
    }
}

/// A token that cannot be guessed: 128 bits of the OS's randomness.
pub fn secret() -> String {
    format!("{:016x}{:016x}", random_word(), random_word())
}

fn random_word() -> u64 {
    getrandom::u64().expect("the OS provides randomness")
}

/// Whether a token is the right one, in a time that does not tell how much of it was.
fn tokens_match(given: &str, secret: &str) -> bool {
    constant_time_eq::constant_time_eq(given.as_bytes(), secret.as_bytes())
}

pub struct Room {
    spec: RoomSpec,
    bot_pool: BotPool,
    clients: Slab<clients::Client>,
    seats: Vec<seating::SeatSlot>,
    round: round::Round,
    host: host::Host,
    locked: bool,
    pace: Pace,
    last_replay: Option<String>,
    news: news::News,
    /// When the clients were last checked for signs of life.
    tended_at: Tick,
    outputs: Vec<Output>,
}

impl Room {
    pub fn new(spec: RoomSpec, bot_pool: BotPool) -> Room {
        let warmup = matches!(spec.kind, RoomKind::Hosted { wait: true, .. });
        let mut room = Room {
            round: round::Round::new(&spec.settings, 0, warmup, 0),
            spec,
            bot_pool,
            clients: Slab::new(),
            seats: Vec::new(),
            host: host::Host::default(),
            locked: false,
            pace: Pace::NORMAL,
            last_replay: None,
            news: news::News::default(),
            tended_at: 0,
            outputs: Vec::new(),
        };
        room.fit_seats();
        room
    }

    pub fn board(&self) -> &Board {
        self.round.timeline.board()
    }

    pub fn state(&self) -> &State {
        self.round.timeline.state()
    }

    /// With no sockets, a room need not be advanced.
    pub fn is_empty(&self) -> bool {
        self.clients.is_empty()
    }

    /// Whether making its next board would hold up other rooms.
    pub fn is_large(&self) -> bool {
        self.board().maze.size().area() > limits::SMALL_MAZE_TILES
    }

    /// Plays the next tick, if anyone is there to see it, and tells everyone what they need.
    pub fn advance(&mut self, now: Tick) {
        self.obey_host(now);
        self.tend_clients(now);
        if self.members().next().is_none() {
            return;
        }
        self.tend_seats(now);
        self.take_late_steers(now);
        for _ in 0..self.pace.0 {
            self.play_tick();
        }
        self.broadcast(now);
    }

    /// Sends everyone away, and hands over the round in progress.
    pub fn close(&mut self, refusal: &Refusal) {
        self.hand_over_round();
        for (client, gone) in std::mem::take(&mut self.clients) {
            self.outputs.push(Output::Close {
                client,
                refusal: Some((refusal.clone(), gone.encoding())),
            });
        }
    }

    /// Must be emptied before the next [`Room::handle_open`], which may reuse a closed id.
    pub fn drain_outputs(&mut self) -> impl Iterator<Item = Output> {
        self.outputs.drain(..)
    }

    /// Whether the roster, and so the summary, may have changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.news.summary)
    }

    pub fn roster(&self) -> Roster {
        Roster {
            seats: self.seat_infos(),
            spectators: self.spectator_count() as u32,
            rules: self.spec.settings.rules,
            maze: self.spec.settings.maze.to_string(),
            bots: self.spec.settings.bots.clone(),
            public: self.spec.kind.is_public(),
            locked: self.locked,
            showcase: self.spec.kind == RoomKind::Showcase,
            pace: self.pace,
            replay: self.last_replay.clone(),
        }
    }

    pub fn summary(&self) -> RoomSummary {
        // An empty room is not advanced, so it would go on counting seats kept long ago.
        let held = self
            .seats
            .iter()
            .filter(|slot| !self.is_empty() && slot.is_reserved())
            .count();
        RoomSummary {
            code: self.spec.code.clone(),
            rules: self.spec.settings.rules,
            maze: self.spec.settings.maze.to_string(),
            seats: self.spec.settings.seats,
            players: held as Seat,
            spectators: self.spectator_count() as u32,
            locked: self.locked,
            showcase: self.spec.kind == RoomKind::Showcase,
        }
    }
}
