//! What each client is told, and when.
//!
//! A write to a socket costs far more than a tick of the game, and the game's own clients can work
//! out everything but other seats' inputs. So they are written to when there is such news, and
//! otherwise only for a slow heartbeat. Every frame is encoded once, for all who get it.

use std::cell::LazyCell;

use pacarena_shared::game::TimedInput;
use pacarena_shared::protocol::json::Notice;
use pacarena_shared::protocol::{Pace, ServerMessage, Snapshot, Update, Welcome};
use pacarena_shared::scene::Scene;
use pacarena_shared::units::{Seat, TICK_RATE, Tick, seconds};
use tokio_tungstenite::tungstenite::Message;

use super::output::{binary, text};
use super::{ClientId, Delivery, Encoding, Output, Room, limits};

const NEWS_INTERVAL_TICKS: Tick = 2;
const HEARTBEAT_TICKS: Tick = 12;

/// Spectators watch a little behind the game, so they need no news at once.
const SPECTATOR_INTERVAL_TICKS: Tick = 8;
const SNAPSHOT_INTERVAL_TICKS: Tick = seconds(3);
const ROSTER_INTERVAL_TICKS: Tick = 12;
const VIEW_INTERVAL_TICKS: Tick = 2;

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
    pub tended_at: Tick,
}

impl News {
    pub fn change_roster(&mut self) {
        (self.roster, self.summary) = (true, true);
    }
}

/// What one client must be sent before anything else makes sense to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Needs {
    pub welcome: bool,
    pub board: bool,
}

impl Needs {
    pub const EVERYTHING: Needs = Needs {
        welcome: true,
        board: true,
    };
}

/// Says whether `interval` has passed since `last`, and if so starts it again.
fn is_due(last: &mut Tick, now: Tick, interval: Tick) -> bool {
    let due = now.saturating_sub(*last) >= interval;
    if due {
        *last = now;
    }
    due
}

/// The shared frames of one tick.
struct Bulletin {
    update: Option<Message>,
    /// A bit for each seat whose input the update holds; all of them if it is urgent.
    sources: u64,
    roster: bool,
    snapshot: bool,
    for_spectators: bool,
    view: bool,
    new_level: bool,
}

impl Room {
    pub(super) fn most_json_clients(&self) -> usize {
        const BYTES_PER_FOOD: usize = 8;
        const BYTES_PER_ACTOR: usize = 150;
        let board = self.board();
        let actors = board.starts.players.len() + board.starts.ghosts.len();
        let view_bytes = usize::from(board.food_count) * BYTES_PER_FOOD + actors * BYTES_PER_ACTOR;
        limits::VIEW_BYTES_PER_SECOND / (view_bytes * (TICK_RATE / VIEW_INTERVAL_TICKS) as usize)
    }

    pub(super) fn broadcast(&mut self, now: Tick) {
        let bulletin = self.compose(now);
        if bulletin.update.is_none() && !bulletin.view {
            return;
        }
        let mut outputs = std::mem::take(&mut self.outputs);
        let first = outputs.len();
        self.address(now, &bulletin, &mut outputs);
        for output in &outputs[first..] {
            if let Output::Send {
                client, delivery, ..
            } = *output
            {
                let member = self.member_mut(client);
                member.needs = Needs::default();
                if delivery != Delivery::Later {
                    member.flushed_at = now;
                }
            }
        }
        self.outputs = outputs;
    }

    fn compose(&mut self, now: Tick) -> Bulletin {
        let (mut needy, mut watched, mut starved, mut json) = (false, false, false, false);
        for (_, client) in &self.clients {
            let Some(member) = &client.member else {
                continue;
            };
            needy |= member.needs != Needs::default();
            json |= client.encoding() == Encoding::Json;
            watched |= client.encoding() == Encoding::Binary && member.seat.is_none();
            starved |= now.saturating_sub(member.flushed_at) >= HEARTBEAT_TICKS;
        }
        let news = &mut self.news;
        let has_news = news.urgent || !news.inputs.is_empty() || self.pace.0 > 1;
        let for_spectators =
            watched && is_due(&mut news.spectators_at, now, SPECTATOR_INTERVAL_TICKS);
        let quiet_ticks = now.saturating_sub(news.update_at);
        let send = needy
            || starved
            || for_spectators
            || quiet_ticks
                >= if has_news {
                    NEWS_INTERVAL_TICKS
                } else {
                    HEARTBEAT_TICKS
                };
        let urgent = send && (std::mem::take(&mut news.urgent) || self.pace.0 > 1);
        let roster = send
            && news.roster
            && is_due(
                &mut news.roster_at,
                now,
                if urgent { 0 } else { ROSTER_INTERVAL_TICKS },
            );
        news.roster &= !roster;
        let view = json && is_due(&mut news.view_at, now, VIEW_INTERVAL_TICKS);
        Bulletin {
            sources: if urgent {
                u64::MAX
            } else {
                news.inputs
                    .iter()
                    .fold(0, |seats, timed| seats | 1 << timed.input.seat)
            },
            roster,
            snapshot: send && is_due(&mut news.snapshot_at, now, SNAPSHOT_INTERVAL_TICKS),
            for_spectators: for_spectators || (urgent && self.pace != Pace::NORMAL),
            view,
            new_level: view && std::mem::take(&mut news.new_level),
            update: send.then(|| self.take_update(now)),
        }
    }

    fn take_update(&mut self, now: Tick) -> Message {
        self.news.update_at = now;
        let receipts = self.take_receipts(now);
        let inputs = std::mem::take(&mut self.news.inputs);
        binary(&ServerMessage::Update(Update {
            tick: self.state().tick,
            inputs,
            receipts,
        }))
    }

    fn address(&self, now: Tick, bulletin: &Bulletin, outputs: &mut Vec<Output>) {
        let (board, timeline) = (self.board(), &self.round.timeline);
        let roster = LazyCell::new(|| binary(&ServerMessage::Roster(self.roster())));
        let new_board = LazyCell::new(|| {
            binary(&ServerMessage::Board {
                setup: board.setup,
                maze: board.maze.to_string(),
            })
        });
        let snapshot = LazyCell::new(|| {
            binary(&ServerMessage::Snapshot(Snapshot {
                state: self.state().clone(),
                upcoming: timeline.upcoming().cloned().collect(),
            }))
        });
        let intents = LazyCell::new(|| binary(&ServerMessage::Intents(self.intents())));
        let maze = LazyCell::new(|| text(&Notice::maze(board)));
        let view = LazyCell::new(|| {
            let seats: Vec<_> = (0..self.seats.len() as Seat)
                .map(|seat| self.seat_info(seat))
                .collect();
            text(&Notice::view(
                board,
                &Scene::of(board, self.state()),
                &seats,
            ))
        });
        for (client, member) in self.members() {
            let mut send = |frame: &Message, delivery| {
                outputs.push(Output::Send {
                    client,
                    frame: frame.clone(),
                    delivery,
                })
            };
            let (needs, encoding) = (member.needs, self.clients[client].encoding());
            if needs.welcome {
                send(
                    &self.welcome(client, member.seat, &member.token),
                    Delivery::Later,
                );
            }
            if encoding == Encoding::Json {
                if needs.board || bulletin.new_level {
                    send(&maze, Delivery::Later);
                }
                if needs != Needs::default() || bulletin.view {
                    send(&view, Delivery::IfKeepingUp);
                }
            } else if needs.board {
                send(&roster, Delivery::Later);
                send(&new_board, Delivery::Later);
                send(&snapshot, Delivery::Now);
            } else if let Some(update) = &bulletin.update {
                let prompt = match member.seat {
                    Some(seat) => {
                        bulletin.sources & !(1 << seat) != 0
                            || now.saturating_sub(member.flushed_at) >= HEARTBEAT_TICKS
                    }
                    None => bulletin.for_spectators,
                };
                let extras = [
                    (bulletin.snapshot).then(|| &*snapshot),
                    (bulletin.roster || needs.welcome).then(|| &*roster),
                    (prompt && member.wants_intents && member.seat.is_none()).then(|| &*intents),
                ];
                let mut frames = std::iter::once(update)
                    .chain(extras.into_iter().flatten())
                    .peekable();
                while let Some(frame) = frames.next() {
                    let flush = (prompt || needs.welcome) && frames.peek().is_none();
                    send(
                        frame,
                        if flush {
                            Delivery::Now
                        } else {
                            Delivery::Later
                        },
                    );
                }
            }
        }
    }

    fn welcome(&self, client: ClientId, seat: Option<Seat>, token: &str) -> Message {
        let welcome = Welcome {
            seat,
            token: token.to_owned(),
            tick_rate: TICK_RATE,
            host: self.host.is(client),
        };
        match self.clients[client].encoding() {
            Encoding::Binary => binary(&ServerMessage::Welcome(welcome)),
            Encoding::Json => text(&Notice::Welcome(welcome)),
        }
    }
}
