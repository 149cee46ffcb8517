//! What each client is told. Every frame is encoded once, for all who get it.

use std::cell::OnceCell;
use std::mem::take;

use pacarena_shared::protocol::json::Notice;
use pacarena_shared::protocol::{ServerMessage, Snapshot, Update, Welcome};
use pacarena_shared::scene::Scene;
use pacarena_shared::units::{TICK_RATE, Tick};
use strum::EnumCount;
use tokio_tungstenite::tungstenite::Message;

use super::clients::Member;
use super::news::{Audience, Bulletin, HEARTBEAT_TICKS, VIEW_INTERVAL_TICKS};
use super::output::{binary, text};
use super::{ClientId, Delivery, Encoding, Output, Room, limits};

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

/// The frames that many clients may get.
#[derive(Clone, Copy, EnumCount)]
enum Frame {
    Roster,
    Board,
    Snapshot,
    Intents,
    JsonMaze,
    JsonView,
}

/// One tick's sending.
struct Mailing<'a> {
    room: &'a Room,
    now: Tick,
    bulletin: Bulletin,
    update: Option<Message>,
    frames: [OnceCell<Message>; Frame::COUNT],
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
        let bulletin = self.news.bulletin(now, self.audience(now), self.pace);
        if !bulletin.update && !bulletin.view {
            return;
        }
        let update = bulletin.update.then(|| self.take_update(now));
        let mut outputs = take(&mut self.outputs);
        let first = outputs.len();
        let mailing = Mailing {
            room: self,
            now,
            bulletin,
            update,
            frames: Default::default(),
        };
        for (client, member) in self.members() {
            mailing.address(client, member, |frame, delivery| {
                outputs.push(Output::Send {
                    client,
                    frame: frame.clone(),
                    delivery,
                });
            });
        }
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

    fn audience(&self, now: Tick) -> Audience {
        let mut audience = Audience::default();
        for (client, member) in self.members() {
            let reads_json = self.clients[client].encoding() == Encoding::Json;
            audience.is_waiting |= member.needs != Needs::default() || needs_heartbeat(member, now);
            audience.has_binary_spectators |= !reads_json && member.seat.is_none();
            audience.reads_json |= reads_json;
        }
        audience
    }

    fn take_update(&mut self, now: Tick) -> Message {
        binary(&ServerMessage::Update(Update {
            tick: self.state().tick,
            inputs: take(&mut self.news.inputs),
            receipts: self.take_receipts(now),
        }))
    }

    fn encode(&self, frame: Frame) -> Message {
        let (board, state) = (self.board(), self.state());
        match frame {
            Frame::Roster => binary(&ServerMessage::Roster(self.roster())),
            Frame::Board => binary(&ServerMessage::Board {
                setup: board.setup,
                maze: board.maze.to_string(),
            }),
            Frame::Snapshot => binary(&ServerMessage::Snapshot(Snapshot {
                state: state.clone(),
                upcoming: self.round.timeline.upcoming().cloned().collect(),
            })),
            Frame::Intents => binary(&ServerMessage::Intents(self.intents())),
            Frame::JsonMaze => text(&Notice::maze(board)),
            Frame::JsonView => text(&Notice::view(
                board,
                &Scene::of(board, state),
                &self.seat_infos(),
            )),
        }
    }
}

fn needs_heartbeat(member: &Member, now: Tick) -> bool {
    now.saturating_sub(member.flushed_at) >= HEARTBEAT_TICKS
}

impl Mailing<'_> {
    fn frame(&self, frame: Frame) -> &Message {
        self.frames[frame as usize].get_or_init(|| self.room.encode(frame))
    }

    fn address(&self, client: ClientId, member: &Member, mut send: impl FnMut(&Message, Delivery)) {
        let (needs, encoding) = (member.needs, self.room.clients[client].encoding());
        if needs.welcome {
            send(&self.welcome(client, member, encoding), Delivery::Later);
        }
        if encoding == Encoding::Json {
            if needs.board || self.bulletin.new_level {
                send(self.frame(Frame::JsonMaze), Delivery::Later);
            }
            if needs != Needs::default() || self.bulletin.view {
                send(self.frame(Frame::JsonView), Delivery::IfKeepingUp);
            }
        } else if needs.board {
            send(self.frame(Frame::Roster), Delivery::Later);
            send(self.frame(Frame::Board), Delivery::Later);
            send(self.frame(Frame::Snapshot), Delivery::Now);
        } else if let Some(update) = &self.update {
            self.relay(update, member, send);
        }
    }

    /// An update that cannot wait is written along with all that was held back before it.
    fn relay(&self, update: &Message, member: &Member, mut send: impl FnMut(&Message, Delivery)) {
        let is_prompt = match member.seat {
            Some(seat) => self.bulletin.is_news_to(seat) || needs_heartbeat(member, self.now),
            None => self.bulletin.for_spectators,
        };
        let extras = [
            (Frame::Snapshot, self.bulletin.snapshot),
            (Frame::Roster, self.bulletin.roster || member.needs.welcome),
            (
                Frame::Intents,
                is_prompt && member.wants_intents && member.seat.is_none(),
            ),
        ];
        let mut last = update;
        for (extra, _) in extras.into_iter().filter(|&(_, is_due)| is_due) {
            send(last, Delivery::Later);
            last = self.frame(extra);
        }
        let flushes = is_prompt || member.needs.welcome;
        send(
            last,
            if flushes {
                Delivery::Now
            } else {
                Delivery::Later
            },
        );
    }

    fn welcome(&self, client: ClientId, member: &Member, encoding: Encoding) -> Message {
        let welcome = Welcome {
            seat: member.seat,
            token: member.token.clone(),
            tick_rate: TICK_RATE,
            host: self.room.host.is(client),
        };
        match encoding {
            Encoding::Binary => binary(&ServerMessage::Welcome(welcome)),
            Encoding::Json => text(&Notice::Welcome(welcome)),
        }
    }
}
