//! The load's side of our own server.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use pacarena_shared::codec;
use pacarena_shared::netcode::{Session, Status, Transmit};
use pacarena_shared::protocol::http::{ErrorBody, RoomCreated};
use pacarena_shared::protocol::{ClientMessage, Join, JoinRole, ServerMessage};
use pacarena_shared::settings::GameRequest;
use pacarena_shared::units::Dir;

use super::light::LightPlayer;
use super::protocol::{Admission, Lobby, Player};
use super::turns::RoomTurns;
use crate::wire::http;

/// The first room, and one in so many after it, has real sessions, which check every snapshot.
const ROOMS_PER_SAMPLE: usize = 16;

pub(super) struct Rooms {
    url: String,
    codes: Vec<String>,
    per_room: usize,
    role: JoinRole,
}

impl Rooms {
    pub fn make(
        url: &str,
        game: &GameRequest,
        clients: usize,
        per_room: usize,
        role: JoinRole,
    ) -> Result<Rooms> {
        let codes = (0..clients.div_ceil(per_room)).map(|_| make_room(url, game));
        Ok(Rooms {
            url: url.replacen("http", "ws", 1),
            codes: codes.collect::<Result<_>>()?,
            per_room,
            role,
        })
    }
}

fn make_room(url: &str, game: &GameRequest) -> Result<String> {
    let request = http()
        .post(format!("{url}/api/rooms"))
        .content_type("application/json");
    let mut answer = request
        .send(serde_json::to_string(game)?)
        .with_context(|| format!("cannot reach {url}"))?;
    let body = answer.body_mut().read_to_string()?;
    if let Ok(ErrorBody { error }) = serde_json::from_str(&body) {
        bail!("the server would not make a room: {error}");
    }
    let RoomCreated { code, .. } =
        serde_json::from_str(&body).context("that is not a Pacarena server")?;
    Ok(code)
}

impl Lobby for Rooms {
    fn admit(&mut self, number: usize) -> Result<Admission> {
        let room = self.codes[number / self.per_room].clone();
        let is_sampled = (number / self.per_room).is_multiple_of(ROOMS_PER_SAMPLE);
        Ok(Admission {
            socket_url: format!("{}/r/{room}/ws", self.url),
            room,
            player: if is_sampled {
                Box::new(SessionPlayer::new(self.role))
            } else {
                Box::new(LightPlayer::new())
            },
        })
    }
}

struct SessionPlayer {
    session: Session,
    /// A steer that has been taken from the session for its number.
    steer: Option<Transmit>,
}

impl SessionPlayer {
    fn new(role: JoinRole) -> SessionPlayer {
        let mut session = Session::new(Join::new("", role));
        session.advance(Duration::ZERO);
        session.handle_opened(Duration::ZERO);
        SessionPlayer {
            session,
            steer: None,
        }
    }
}

impl Player for SessionPlayer {
    fn has_joined(&self) -> bool {
        *self.session.status() == Status::Online
    }

    fn steer(&mut self, now: Duration, dir: Dir, turns: &mut RoomTurns) {
        self.session.steer(now, dir);
        self.steer = self.session.poll_transmit();
        if let Some((Transmit::Send(bytes), seat)) = self.steer.as_ref().zip(self.session.seat())
            && let Ok(ClientMessage::Steer { seq, .. }) = codec::decode(bytes)
        {
            turns.note_sent(seat.into(), seq.into());
        }
    }

    fn receive(&mut self, now: Duration, frame: &[u8], turns: &mut RoomTurns) {
        if let Some(own) = self.session.seat()
            && let Ok(ServerMessage::Update(update)) = codec::decode(frame)
        {
            turns.note_update(own, &update);
        }
        self.session.handle_message(now, frame);
    }

    fn poll_send(&mut self) -> Result<Option<Vec<u8>>> {
        match self.steer.take().or_else(|| self.session.poll_transmit()) {
            Some(Transmit::Send(bytes)) => Ok(Some(bytes)),
            Some(Transmit::Connect) => self.poll_send(),
            Some(Transmit::Close) => bail!("{:?}", self.session.status()),
            None => Ok(None),
        }
    }

    fn due(&self) -> Option<Duration> {
        self.has_joined().then(|| self.session.probe_due())
    }

    fn advance(&mut self, now: Duration) {
        self.session.advance(now);
    }

    fn desyncs(&self) -> u32 {
        self.session.stats().desyncs
    }
}
