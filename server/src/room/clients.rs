//! A room's sockets: reading their frames, letting them in, and noticing when they are gone.

use pacarena_shared::protocol::json::Request;
use pacarena_shared::protocol::{
    ClientMessage, Join, JoinRole, Refusal, RefusalCode, clean_name, invent_name,
};
use pacarena_shared::units::{Seat, TICK_RATE, Tick};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::broadcast::Needs;
use super::ration::Ration;
use super::seating::Parting;
use super::{ClientId, Delivery, Encoding, Output, Room, limits, random_word, secret};

const TEND_INTERVAL_TICKS: Tick = 15;

/// JSON clients send no probes, so their WebSocket library's pongs show that they are there.
const PING_INTERVAL_TICKS: Tick = TICK_RATE;

pub(super) struct Client {
    encoding: Option<Encoding>,
    pub from_this_machine: bool,
    heard_at: Tick,
    messages: Ration,
    /// None until it has joined.
    pub member: Option<Member>,
}

pub(super) struct Member {
    pub token: String,
    pub name: String,
    pub role: JoinRole,
    pub seat: Option<Seat>,
    /// When it joined or last asked for a seat, which orders the queue for seats and for hosting.
    pub since: Tick,
    pub wants_intents: bool,
    pub needs: Needs,
    pub flushed_at: Tick,
}

impl Client {
    /// One that has said nothing yet is answered in JSON, which anyone can read.
    pub fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or(Encoding::Json)
    }
}

impl Room {
    pub fn handle_open(&mut self, now: Tick, from_this_machine: bool) -> ClientId {
        self.clients.insert(Client {
            encoding: None,
            from_this_machine,
            heard_at: now,
            messages: Ration::default(),
            member: None,
        })
    }

    /// Takes any frame, control frames included. One from a client that is gone is ignored.
    pub fn handle_frame(&mut self, now: Tick, id: ClientId, frame: &Message) {
        let Some(client) = self.clients.get_mut(id) else {
            return;
        };
        client.encoding = client.encoding.or(Encoding::of(frame));
        let outcome = if client.messages.spend(now, limits::MESSAGES) {
            self.read_frame(now, id, frame)
        } else {
            Err(Refusal::new(
                RefusalCode::TooFast,
                format!("more than {} messages a second", limits::MESSAGES.count),
            ))
        };
        match outcome {
            Ok(()) => {}
            Err(refusal) if refusal.is_notice() => self.notify(id, refusal),
            Err(refusal) => self.handle_lost(now, id, Some(refusal)),
        }
    }

    /// Ends a socket that broke, or broke a limit. Its seat is kept for it.
    pub fn handle_lost(&mut self, now: Tick, id: ClientId, refusal: Option<Refusal>) {
        self.part_with(id, Parting::Dropped { at: now }, refusal);
    }

    pub(super) fn part_with(&mut self, id: ClientId, parting: Parting, refusal: Option<Refusal>) {
        let Some(client) = self.clients.try_remove(id) else {
            return;
        };
        self.outputs.push(Output::Close {
            client: id,
            refusal: refusal.map(|refusal| (refusal, client.encoding())),
        });
        if let Some(member) = client.member {
            if let Some(seat) = member.seat {
                self.vacate(seat, parting);
            }
            self.host_has_left(id);
            self.news.change_roster();
        }
    }

    pub(super) fn notify(&mut self, id: ClientId, refusal: Refusal) {
        let frame = self.clients[id].encoding().error(refusal);
        self.outputs.push(Output::Send {
            client: id,
            frame,
            delivery: Delivery::Now,
        });
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (ClientId, &Member)> {
        self.clients
            .iter()
            .filter_map(|(id, client)| Some((id, client.member.as_ref()?)))
    }

    pub(super) fn member_mut(&mut self, id: ClientId) -> &mut Member {
        self.clients[id]
            .member
            .as_mut()
            .expect("only clients that have joined get this far")
    }

    pub(super) fn spectator_count(&self) -> usize {
        self.members()
            .filter(|(_, member)| member.seat.is_none())
            .count()
    }

    fn read_frame(&mut self, now: Tick, id: ClientId, frame: &Message) -> Result<(), Refusal> {
        let client = &mut self.clients[id];
        if client.member.is_some() && client.encoding() == Encoding::Json {
            client.heard_at = now;
        }
        let message = match (frame, client.encoding()) {
            (Message::Binary(bytes), Encoding::Binary) => ClientMessage::from_bytes(bytes)?,
            (Message::Text(text), Encoding::Json) => self.translate(Request::from_text(text)?),
            (Message::Binary(_) | Message::Text(_), _) => {
                return Err(Refusal::new(
                    RefusalCode::BadMessage,
                    "text and binary frames cannot be mixed",
                ));
            }
            (Message::Close(close), _) => {
                let on_purpose = close
                    .as_ref()
                    .is_none_or(|close| close.code == CloseCode::Normal);
                self.part_with(
                    id,
                    if on_purpose {
                        Parting::Closed { at: now }
                    } else {
                        Parting::Dropped { at: now }
                    },
                    None,
                );
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.act_on(now, id, message)
    }

    fn translate(&self, request: Request) -> ClientMessage {
        match request {
            Request::Join(join) => ClientMessage::Join(join),
            Request::Steer { dir } => ClientMessage::Steer {
                seq: 0,
                tick: self.state().tick + 1,
                dir,
            },
            Request::TakeSeat { seat } => ClientMessage::TakeSeat(seat),
            Request::Watch {} => ClientMessage::Watch,
            Request::Rename { name } => ClientMessage::Rename(name),
            Request::Host(command) => ClientMessage::Host(command),
            Request::Leave {} => ClientMessage::Leave,
        }
    }

    fn act_on(&mut self, now: Tick, id: ClientId, message: ClientMessage) -> Result<(), Refusal> {
        let Some(member) = &mut self.clients[id].member else {
            return match message {
                ClientMessage::Join(join) => self.admit(now, id, join),
                _ => Err(Refusal::new(
                    RefusalCode::BadMessage,
                    "the first message must be a join",
                )),
            };
        };
        let seat = member.seat;
        match message {
            ClientMessage::Join(_) => {
                return Err(Refusal::new(
                    RefusalCode::BadMessage,
                    "this socket has already joined",
                ));
            }
            ClientMessage::Steer { seq, tick, dir } => self.take_steer(now, seat, seq, tick, dir),
            ClientMessage::Probe {
                seq,
                tick,
                seen,
                ping_ticks,
            } => {
                self.note_progress(now, id, seen);
                self.acknowledge(now, seat, seq, tick);
                self.note_ping(seat, ping_ticks);
            }
            ClientMessage::TakeSeat(wanted) => self.ask_for_seat(now, id, wanted)?,
            ClientMessage::Watch => self.make_spectator(id),
            ClientMessage::Rename(name) => self.rename(id, &name),
            ClientMessage::ShowIntents(wanted) => member.wants_intents = wanted,
            ClientMessage::Host(command) => self.queue_command(id, command)?,
            ClientMessage::Leave => self.part_with(id, Parting::Left, None),
        }
        Ok(())
    }

    /// Kernel buffers hide minutes of backlog, so only a client that keeps up is alive.
    fn note_progress(&mut self, now: Tick, id: ClientId, seen: Tick) {
        let most_behind = limits::SILENCE_TICKS * Tick::from(self.pace.0.max(1));
        if self.state().tick.saturating_sub(seen) < most_behind {
            self.clients[id].heard_at = now;
        }
    }

    fn admit(&mut self, now: Tick, id: ClientId, join: Join) -> Result<(), Refusal> {
        self.free_expired_seats(now);
        let is_host = join
            .host_token
            .is_some_and(|token| self.is_host_token(&token));
        let kept_seat = join.token.and_then(|token| self.seat_kept_for(&token));
        if kept_seat.is_none() && !is_host {
            self.check_room_for(id, join.role)?;
        }
        let name = Some(clean_name(&join.name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| invent_name(random_word()));
        self.clients[id].heard_at = now;
        self.clients[id].member = Some(Member {
            token: secret(),
            name,
            role: join.role,
            seat: None,
            since: now,
            wants_intents: false,
            needs: Needs::EVERYTHING,
            flushed_at: now,
        });
        match kept_seat {
            Some(seat) => self.resume_seat(id, seat),
            None => self.seat_those_waiting(),
        }
        self.consider_for_host(id, is_host);
        self.news.change_roster();
        Ok(())
    }

    fn check_room_for(&self, id: ClientId, role: JoinRole) -> Result<(), Refusal> {
        if self.locked {
            return Err(Refusal::new(
                RefusalCode::RoomLocked,
                "the host has locked this room",
            ));
        }
        let gets_seat = role == JoinRole::Player && self.free_seat().is_some();
        if !gets_seat && self.spectator_count() >= limits::SPECTATORS {
            return Err(Refusal::new(
                RefusalCode::RoomFull,
                format!("this room already has {} spectators", limits::SPECTATORS),
            ));
        }
        let reads_json = |id: ClientId| self.clients[id].encoding() == Encoding::Json;
        if reads_json(id)
            && self
                .members()
                .filter(|&(other, _)| reads_json(other))
                .count()
                >= self.most_json_clients()
        {
            return Err(Refusal::new(
                RefusalCode::RoomFull,
                "this room sends as many JSON views as it can",
            ));
        }
        Ok(())
    }

    pub(super) fn tend_clients(&mut self, now: Tick) {
        if now.saturating_sub(self.tended_at) < TEND_INTERVAL_TICKS {
            return;
        }
        let ping = now / PING_INTERVAL_TICKS != self.tended_at / PING_INTERVAL_TICKS;
        self.tended_at = now;
        let mut overdue = Vec::new();
        for (id, client) in &self.clients {
            let silent_ticks = now.saturating_sub(client.heard_at);
            match client.member {
                None if silent_ticks >= limits::JOIN_TICKS => {
                    overdue.push((id, "no join message came in time"))
                }
                Some(_) if silent_ticks >= limits::SILENCE_TICKS => {
                    overdue.push((id, "the client stopped answering"))
                }
                Some(_) if ping && client.encoding() == Encoding::Json => {
                    self.outputs.push(Output::Send {
                        client: id,
                        frame: Message::Ping(Default::default()),
                        delivery: Delivery::Later,
                    });
                }
                _ => {}
            }
        }
        for (id, reason) in overdue {
            self.handle_lost(now, id, Some(Refusal::new(RefusalCode::TimedOut, reason)));
        }
    }
}
