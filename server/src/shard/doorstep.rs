//! Sockets that belong to no room: those being turned away, and those being closed.

use pacarena_shared::protocol::Refusal;
use pacarena_shared::units::TICK_RATE;

use super::Beat;
use super::connection::Connection;
use crate::room::Encoding;

/// How long a socket is given to speak first, and then again to hang up.
const PATIENCE_TICKS: Beat = TICK_RATE as Beat;

struct Leaver {
    connection: Connection,
    /// Held back until a first frame shows which encoding it can read.
    refusal: Option<Refusal>,
    deadline: Beat,
}

#[derive(Default)]
pub(super) struct Doorstep(Vec<Leaver>);

impl Doorstep {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn turn_away(&mut self, now: Beat, connection: Connection, refusal: Refusal) {
        self.0.push(Leaver {
            connection,
            refusal: Some(refusal),
            deadline: now + PATIENCE_TICKS,
        });
    }

    pub fn see_off(
        &mut self,
        now: Beat,
        mut connection: Connection,
        refusal: Option<(Refusal, Encoding)>,
    ) {
        connection.say_goodbye(refusal);
        if connection.linger() {
            self.0.push(Leaver {
                connection,
                refusal: None,
                deadline: now + PATIENCE_TICKS,
            });
        }
    }

    pub fn tend(&mut self, now: Beat) {
        self.0.retain_mut(|leaver| {
            if leaver.refusal.is_some() {
                let mut encoding = None;
                let heard = leaver
                    .connection
                    .poll(now, |frame| encoding = encoding.or(Encoding::of(frame)));
                if encoding.is_none() && heard.is_ok() && now < leaver.deadline {
                    return true;
                }
                leaver
                    .connection
                    .say_goodbye(leaver.refusal.take().zip(encoding.or(Some(Encoding::Json))));
                leaver.deadline = now + PATIENCE_TICKS;
            }
            leaver.connection.linger() && now < leaver.deadline
        });
    }
}
