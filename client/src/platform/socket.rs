//! What a WebSocket reports, on either platform.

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
