//! Sockets that belong to no room: those being turned away, and those being closed.

use pacarena_shared::protocol::Refusal;
use pacarena_shared::units::TICK_RATE;

use super::connection::Connection;
use super::scheduler::ShardTick;
use crate::room::{Encoding, websocket};

/// How long a socket is given to speak first, and then again to hang up.
const PATIENCE_TICKS: ShardTick = TICK_RATE as ShardTick;

struct Closing {
    connection: Connection,
    /// Held back until a first frame shows which encoding it can read.
    refusal: Option<Refusal>,
    deadline: ShardTick,
}

#[derive(Default)]
pub(super) struct ClosingSockets(Vec<Closing>);

impl ClosingSockets {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn refuse(&mut self, now: ShardTick, connection: Connection, refusal: Refusal) {
        self.0.push(Closing {
            connection,
            refusal: Some(refusal),
            deadline: now + PATIENCE_TICKS,
        });
    }

    pub fn close(
        &mut self,
        now: ShardTick,
        mut connection: Connection,
        refusal: Option<(Refusal, Encoding)>,
    ) {
        connection.queue_close(refusal);
        if connection.linger() {
            self.0.push(Closing {
                connection,
                refusal: None,
                deadline: now + PATIENCE_TICKS,
            });
        }
    }

    pub fn poll(&mut self, now: ShardTick) {
        self.0.retain_mut(|socket| {
            if socket.refusal.is_some() {
                let mut encoding = None;
                let heard = socket.connection.poll(now, |frame| {
                    encoding = encoding.or(websocket::encoding_of(frame))
                });
                if encoding.is_none() && heard.is_ok() && now < socket.deadline {
                    return true;
                }
                socket
                    .connection
                    .queue_close(socket.refusal.take().zip(encoding.or(Some(Encoding::Json))));
                socket.deadline = now + PATIENCE_TICKS;
            }
            socket.connection.linger() && now < socket.deadline
        });
    }
}
