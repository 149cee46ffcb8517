//! Keeping a socket up: noticing a dead one, and trying again.

use std::collections::VecDeque;
use std::time::Duration;

use crate::codec;
use crate::protocol::{ClientMessage, Refusal, RefusalCode};

/// A server sends at least five times a second, so this much silence means a dead link.
const SILENCE_LIMIT: Duration = Duration::from_secs(3);
const CONNECT_LIMIT: Duration = Duration::from_secs(8);
const RETRY_STEP: Duration = Duration::from_millis(250);
const LONGEST_RETRY_WAIT: Duration = Duration::from_secs(2);

/// A server that restarts is soon back, and the round waits only a moment for each player.
const RESTART_RETRY_WAIT: Duration = Duration::from_millis(400);

/// It tries for as long as the room keeps a host's rights.
const LONGEST_OFFLINE: Duration = Duration::from_secs(5 * 60);

/// Before it was ever in, a failure more likely means a wrong address, which should be said soon.
const FIRST_RETRIES: u32 = 3;

/// What the shell around a [`Session`](super::Session) must do with its socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transmit {
    /// Open a new socket, and deliver nothing more from any old one.
    Connect,
    /// Send one binary frame.
    Send(Vec<u8>),
    /// Drop the socket, and deliver nothing more from it.
    Close,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Connecting,
    Online,
    Reconnecting,
    /// As `Reconnecting`, after the server has said that it is stopping.
    Restarting,
    /// The server turned us away or sent us off.
    Ended(Refusal),
    /// There is no server there, or no longer one.
    Unreachable(String),
}

#[derive(Clone, Copy, Debug)]
enum Socket {
    /// With no time, the first attempt is made at once.
    Waiting {
        until: Option<Duration>,
    },
    Opening {
        since: Duration,
    },
    Open {
        heard: Duration,
    },
    Finished,
}

#[derive(Debug)]
pub(super) struct Transport {
    socket: Socket,
    retries: u32,
    /// Since when it has been trying again.
    pub lost_at: Option<Duration>,
    pub status: Status,
    pub outbox: VecDeque<Transmit>,
}

impl Transport {
    pub fn new() -> Transport {
        Transport {
            socket: Socket::Waiting { until: None },
            retries: 0,
            lost_at: None,
            status: Status::Connecting,
            outbox: VecDeque::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.socket, Socket::Open { .. })
    }

    pub fn send(&mut self, message: &ClientMessage) {
        if self.is_open() {
            self.outbox
                .push_back(Transmit::Send(codec::encode(message)));
        }
    }

    /// Notes a sign of life: the socket opening, or a frame.
    pub fn hear(&mut self, now: Duration) {
        if matches!(self.socket, Socket::Opening { .. } | Socket::Open { .. }) {
            self.socket = Socket::Open { heard: now };
        }
    }

    pub fn go_online(&mut self) {
        self.status = Status::Online;
        (self.retries, self.lost_at) = (0, None);
    }

    pub fn advance(&mut self, now: Duration) {
        match self.socket {
            Socket::Opening { since } if now > since + CONNECT_LIMIT => {
                self.lose(now, "the server does not answer")
            }
            Socket::Open { heard } if now > heard + SILENCE_LIMIT => {
                self.lose(now, "the server has gone quiet")
            }
            _ => {}
        }
        if matches!(self.socket, Socket::Waiting { until } if until.is_none_or(|until| now >= until))
        {
            self.socket = Socket::Opening { since: now };
            self.outbox.push_back(Transmit::Connect);
        }
    }

    /// Drops the socket and, unless that is hopeless, tries again.
    pub fn lose(&mut self, now: Duration, reason: &str) {
        if matches!(self.socket, Socket::Waiting { .. } | Socket::Finished) {
            return;
        }
        let offline = now.saturating_sub(*self.lost_at.get_or_insert(now));
        let is_hopeless = match self.status {
            Status::Connecting => self.retries >= FIRST_RETRIES || offline > CONNECT_LIMIT,
            _ => offline > LONGEST_OFFLINE,
        };
        if is_hopeless {
            return self.finish(Status::Unreachable(reason.to_owned()));
        }
        let longest_wait = match self.status {
            Status::Restarting => RESTART_RETRY_WAIT,
            _ => LONGEST_RETRY_WAIT,
        };
        let wait = (RETRY_STEP * self.retries).min(longest_wait);
        self.outbox.push_back(Transmit::Close);
        self.socket = Socket::Waiting {
            until: Some(now + wait),
        };
        self.retries += 1;
        if self.status == Status::Online {
            self.status = Status::Reconnecting;
        }
    }

    /// Acts on an error after which the server closes the socket.
    pub fn be_refused(&mut self, now: Duration, refusal: Refusal) {
        match refusal.kind() {
            Some(RefusalCode::ShuttingDown) => self.status = Status::Restarting,
            Some(RefusalCode::TimedOut) => {}
            _ => return self.finish(Status::Ended(refusal)),
        }
        self.lose(now, &refusal.message);
    }

    pub fn finish(&mut self, status: Status) {
        self.outbox.push_back(Transmit::Close);
        self.socket = Socket::Finished;
        (self.status, self.lost_at) = (status, None);
    }
}
