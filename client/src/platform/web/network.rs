//! The browser's WebSocket and `fetch`, by the handles that `network.js` gives out.

use super::bridge;
use crate::platform::network::{REQUEST_LIMIT, Response, SocketEvent, UNATTENDED_LIMIT};

/// Values of a WebSocket's `readyState`.
const CONNECTING: u32 = 0;
const OPEN: u32 = 1;

/// Values of `fetch_status` that are no HTTP status.
const PENDING: i32 = 0;
const FAILED: i32 = -1;

/// Browsers keep the cause of a network failure from scripts.
const FAILURE: &str = "the connection failed";

pub struct Socket {
    handle: u32,
    /// The last `readyState` that was reported as an event.
    reported: u32,
}

impl Socket {
    pub fn connect(url: &str) -> Self {
        let limit = UNATTENDED_LIMIT.as_millis() as u32;
        Self {
            handle: bridge::socket_open(url.as_ptr(), url.len(), limit),
            reported: CONNECTING,
        }
    }

    pub fn send(&mut self, message: Vec<u8>) {
        bridge::socket_send(self.handle, message.as_ptr(), message.len());
    }

    pub fn poll(&mut self) -> Option<SocketEvent> {
        let state = bridge::socket_state(self.handle);
        if self.reported == CONNECTING && state == OPEN {
            self.reported = OPEN;
            return Some(SocketEvent::Opened);
        }
        if let Some(message) = bridge::socket_receive(self.handle).bytes() {
            return Some(SocketEvent::Message(message));
        }
        let has_just_closed = state > OPEN && self.reported <= OPEN;
        self.reported = state;
        has_just_closed.then(|| SocketEvent::Closed(FAILURE.to_owned()))
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        bridge::socket_drop(self.handle);
    }
}

pub(in crate::platform) struct Fetch {
    handle: u32,
    finished: bool,
}

impl Fetch {
    pub fn start(url: String, json: Option<String>) -> Self {
        let limit = REQUEST_LIMIT.as_millis() as u32;
        let request = bridge::to_json(&(url, json, limit));
        Self {
            handle: bridge::fetch_start(request.as_ptr(), request.len()),
            finished: false,
        }
    }

    pub fn poll(&mut self) -> Option<Result<Response, String>> {
        let outcome = match bridge::fetch_status(self.handle) {
            _ if self.finished => return None,
            PENDING => return None,
            FAILED => Err(FAILURE.to_owned()),
            status => Ok(Response {
                status: status as u16,
                body: bridge::fetch_body(self.handle).bytes()?,
            }),
        };
        self.finished = true;
        Some(outcome)
    }
}

impl Drop for Fetch {
    fn drop(&mut self) {
        bridge::fetch_drop(self.handle);
    }
}
