//! What a WebSocket and an HTTP request report, on either platform.

use std::time::Duration;

/// A socket that nobody has polled for this long is closed.
///
/// A hidden tab or window draws no frames. Closing hands its seat to a bot and stops
/// messages piling up; the session then resumes from a fresh snapshot.
pub(super) const UNATTENDED_LIMIT: Duration = Duration::from_secs(3);

#[derive(Debug, PartialEq, Eq)]
pub enum SocketEvent {
    Opened,
    Message(Vec<u8>),
    /// The last event of every socket, with the cause in plain words.
    Closed(String),
}

/// How long a whole request may take, with a long replay on a slow link in mind.
pub(super) const REQUEST_LIMIT: Duration = Duration::from_secs(30);

pub(super) struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}
