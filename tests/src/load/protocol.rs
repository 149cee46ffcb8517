//! What the load needs to know of a kind of server.

use std::time::Duration;

use anyhow::Result;
use pacarena_shared::units::Dir;

use super::turns::RoomTurns;

/// A place in a room.
pub(super) struct Admission {
    /// The same for everyone in that room.
    pub room: String,
    pub socket_url: String,
    pub player: Box<dyn Player>,
}

pub(super) trait Lobby {
    /// The place of the client with this number. They are asked for in order.
    fn admit(&mut self, number: usize) -> Result<Admission>;
}

/// One client's end of a socket. Times are since it opened.
pub(super) trait Player {
    fn has_joined(&self) -> bool;
    fn steer(&mut self, now: Duration, dir: Dir, turns: &mut RoomTurns);
    fn receive(&mut self, now: Duration, frame: &[u8], turns: &mut RoomTurns);
    fn poll_send(&mut self) -> Result<Option<Vec<u8>>>;

    /// When it next has something of its own to do in [`Player::advance`].
    fn due(&self) -> Option<Duration> {
        None
    }

    fn advance(&mut self, _now: Duration) {}

    fn desyncs(&self) -> u32 {
        0
    }
}
