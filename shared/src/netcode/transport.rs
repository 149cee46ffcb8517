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

/// At the longest wait, these outlast the two minutes for which a seat is kept.
const MOST_RETRIES: u32 = 90;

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
    pub status: Status,
    pub outbox: VecDeque<Transmit>,
}

impl Transport {
    pub fn new() -> Transport {
        Transport {
            socket: Socket::Waiting { until: None },
            retries: 0,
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
        self.retries = 0;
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

    /// Drops the socket and, if it ever worked, tries again.
    pub fn lose(&mut self, now: Duration, reason: &str) {
        if matches!(self.socket, Socket::Waiting { .. } | Socket::Finished) {
            return;
        }
        if self.status == Status::Connecting || self.retries >= MOST_RETRIES {
            return self.finish(Status::Unreachable(reason.to_owned()));
        }
        self.outbox.push_back(Transmit::Close);
        self.socket = Socket::Waiting {
            until: Some(now + (RETRY_STEP * self.retries).min(LONGEST_RETRY_WAIT)),
        };
        self.status = Status::Reconnecting;
        self.retries += 1;
    }

    /// Acts on an error after which the server closes the socket.
    pub fn be_refused(&mut self, now: Duration, refusal: Refusal) {
        if refusal.kind() == Some(RefusalCode::TimedOut) {
            self.lose(now, &refusal.message);
        } else {
            self.finish(Status::Ended(refusal));
        }
    }

    pub fn finish(&mut self, status: Status) {
        self.outbox.push_back(Transmit::Close);
        self.socket = Socket::Finished;
        self.status = status;
    }
}
