//! Carries one [`Session`] over a real socket.

use std::time::Duration;

use pacarena_shared::game::State;
use pacarena_shared::netcode::{Session, Status, Transmit};
use pacarena_shared::protocol::Join;
use pacarena_shared::scene::Scene;
use pacarena_shared::units::Tick;
use serde_json::{Value, json};

use super::machine::{Socket, seat_memory};
use super::network::{SocketEvent, UNATTENDED_LIMIT};
use super::{RoomAddress, now, trace};

/// One person's link to a room. Dropping it gives up the seat.
pub struct Connection {
    room: RoomAddress,
    join: Join,
    session: Session,
    socket: Option<Socket>,
    pumped_at: Duration,
    /// Whether its tokens are kept for a reload of the page.
    resumes: bool,
}

impl Connection {
    pub fn new(room: RoomAddress, join: Join) -> Self {
        Self {
            room,
            session: Session::new(join.clone()),
            join,
            pumped_at: now(),
            socket: None,
            resumes: false,
        }
    }

    /// As [`new`](Self::new), but a reload of the page comes back to the same seat and rights.
    /// Only one connection at a time can be kept so.
    pub fn resuming(room: RoomAddress, mut join: Join) -> Self {
        if let Some(kept) = seat_memory::recall(&room) {
            join.token = kept.token;
            join.host_token = join.host_token.or(kept.host_token);
        }
        let mut connection = Self::new(room, join);
        connection.resumes = true;
        connection
    }

    /// Call once a frame, after steering and before drawing.
    pub fn pump(&mut self) {
        let now = now();
        let was_away = now - std::mem::replace(&mut self.pumped_at, now) > UNATTENDED_LIMIT;
        while let Some(event) = self.socket.as_mut().and_then(Socket::poll) {
            match event {
                SocketEvent::Opened => self.session.handle_opened(now),
                SocketEvent::Message(frame) => self.session.handle_message(now, &frame),
                SocketEvent::Closed(cause) => self.session.handle_closed(now, &cause),
            }
        }
        self.keep_token();
        // A link opened in a background tab, or on a slow phone, may run out of time to join
        // through no fault of the server's.
        let never_joined = self.session.roster().is_none();
        if was_away && never_joined && !matches!(self.session.status(), Status::Ended(_)) {
            self.session = Session::new(self.join.clone());
        }
        self.session.advance(now);
        self.transmit();
        trace::note("sessions", || self.describe());
    }

    pub fn room(&self) -> &RoomAddress {
        &self.room
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn transmit(&mut self) {
        while let Some(transmit) = self.session.poll_transmit() {
            match (transmit, &mut self.socket) {
                (Transmit::Connect, socket) => {
                    *socket = Some(Socket::connect(&self.room.socket_url()))
                }
                (Transmit::Close, socket) => *socket = None,
                (Transmit::Send(frame), Some(socket)) => socket.send(frame),
                (Transmit::Send(_), None) => {}
            }
        }
    }

    fn keep_token(&mut self) {
        if self.join.token.as_deref() != self.session.token() {
            self.join.token = self.session.token().map(str::to_owned);
            if self.resumes {
                seat_memory::keep(&self.room, &self.join);
            }
        }
    }

    fn describe(&self) -> Value {
        let session = &self.session;
        let predicted = session.predict(session.position(now()) as Tick);
        let summary = |state: &State| {
            let scene = Scene::of(session.board()?, state);
            Some(json!({
                "tick": state.tick,
                "hash": state.hash(),
                "places": scene.places().collect::<Vec<_>>(),
                "scores": scene.players.iter().map(|player| player.score).collect::<Vec<_>>(),
                "food": scene.food.iter().count(),
            }))
        };
        json!({
            "code": self.room.code,
            "online": *session.status() == Status::Online,
            "pace": session.roster().map(|roster| roster.pace),
            "seat": session.seat(),
            "ping_milliseconds": session.stats().ping.as_millis(),
            "desyncs": session.stats().desyncs,
            "confirmed": session.confirmed().and_then(summary),
            "predicted": predicted.as_ref().and_then(summary),
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.session.leave();
        self.transmit();
    }
}
