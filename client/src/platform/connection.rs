//! Carries one [`Session`] over a real socket.

use std::time::Duration;

use pacarena_shared::netcode::{Session, Status, Transmit};
use pacarena_shared::protocol::{ClientMessage, Join, RefusalCode};

use super::machine::{Socket, now, reload_page};
use super::network::{SocketEvent, UNATTENDED_LIMIT};
use pacarena_shared::address::RoomAddress;

/// One person's connection to a room. Dropping it gives up the seat.
pub struct Connection {
    room: RoomAddress,
    join: Join,
    session: Session,
    socket: Option<Socket>,
    pumped_at: Duration,
}

impl Connection {
    pub fn new(room: RoomAddress, mut join: Join) -> Self {
        join.key.clone_from(&room.key);
        Self {
            room,
            session: Session::new(join.clone()),
            join,
            pumped_at: now(),
            socket: None,
        }
    }

    /// The join that would make a new connection the same person as this one.
    pub fn join(&self) -> Join {
        Join {
            role: self.session.role(),
            token: self.session.token().map(str::to_owned),
            ..self.join.clone()
        }
    }

    /// Whether no frame has run for so long that the socket has been closed.
    pub fn was_unattended(&self) -> bool {
        now() - self.pumped_at > UNATTENDED_LIMIT
    }

    /// Sends at once, as this frame may be the last before the tab is hidden.
    pub fn send(&mut self, message: ClientMessage) {
        if let ClientMessage::Rename(name) = &message {
            self.join.name.clone_from(name);
        }
        self.session.send(message);
        self.transmit();
    }

    /// Call once a frame, after steering and before drawing.
    pub fn pump(&mut self) {
        let (was_unattended, now) = (self.was_unattended(), now());
        self.pumped_at = now;
        while let Some(event) = self.socket.as_mut().and_then(Socket::poll) {
            match event {
                SocketEvent::Opened => self.session.handle_opened(now),
                SocketEvent::Message(frame) => self.session.handle_message(now, &frame),
                SocketEvent::Closed(cause) => self.session.handle_closed(now, &cause),
            }
        }
        self.session.advance(now);
        if let Some(roster) = self.session.roster() {
            self.room.key.clone_from(&roster.link_key);
        }
        match self.session.status() {
            // The time ran out in a background tab or on a slow phone, which is not the server's fault.
            Status::Unreachable(_) if was_unattended => {
                (self.session, self.socket) = (Session::new(self.join()), None);
            }
            Status::Ended(refusal) if refusal.kind() == Some(RefusalCode::WrongVersion) => {
                reload_page();
            }
            _ => {}
        }
        self.transmit();
    }

    /// With the key of its current link.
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
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.session.leave();
        self.transmit();
    }
}
