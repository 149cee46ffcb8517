//! What one socket or one room may use. Each is above what real players need.

use std::time::Duration;

use pacarena_shared::units::{Tick, seconds};

use crate::access::Rate;

/// The largest message from a client.
pub const MESSAGE_BYTES: usize = 4096;

/// A person steers a few times a second, and a program that answers every view 30 times.
pub const MESSAGES_PER_SECOND: u32 = 120;
pub const MESSAGES: Rate = Rate {
    burst: 480,
    interval: Duration::from_nanos(1_000_000_000 / MESSAGES_PER_SECOND as u64),
};

/// The most that is read from one socket in one tick, however it is split into frames.
pub const BYTES_PER_TICK: u64 = 32 * 1024;

/// The most that may wait to be sent to one socket, and for how long.
pub const BACKLOG_BYTES: usize = 1024 * 1024;
pub const BACKLOG_TICKS: Tick = seconds(4);

/// From the WebSocket upgrade to the `join` message.
pub const JOIN_TICKS: Tick = seconds(5);

/// A link with no sign of life for this long is dead.
pub const SILENCE_TICKS: Tick = seconds(4);

/// How long a seat is kept for a player who dropped out.
pub const SEAT_KEPT_TICKS: Tick = seconds(150);

/// How long somebody who is away keeps their place in the queue and, as host, their rights and seat.
pub const AWAY_TICKS: Tick = seconds(5 * 60);

/// How long somebody stays out after a vote, and after a host removes them from a named room.
pub const VOTED_OUT: Duration = Duration::from_mins(10);
pub const REMOVED_FROM_NAMED_ROOM: Duration = Duration::from_hours(24);

/// How many who have left are still known by their token, and as many again who were removed.
pub const REMEMBERED_PEOPLE: usize = 256;

/// How long a restored room keeps its round for its players, though none has come back yet.
pub const RETURN_TICKS: Tick = seconds(15);

/// How long that round stands still for the others, once the first of them is back.
pub const REGROUP_TICKS: Tick = 90;

/// In a public room, a player who does not steer for this much play becomes a spectator.
pub const IDLE_TICKS: Tick = seconds(60);

pub const SPECTATORS: usize = 2000;

/// What a room may send in JSON views, which are far larger than binary updates.
pub const VIEW_BYTES_PER_SECOND: usize = 128 * 1024 * 1024;

/// A steer stamped further ahead than this is taken this far ahead.
pub const FUTURE_TICKS: Tick = 30;

/// The most that a slow link, or a claim of one, makes the other players run ahead.
pub const EVENING_OUT_TICKS: u8 = 6;

/// Of more late steers than this in one batch, the oldest are dropped.
pub const LATE_STEERS: usize = 15;

/// Repairs give hindsight, so they are few. A link with 1% loss needs about one a minute.
pub const REPAIRS: Rate = Rate {
    burst: 4,
    interval: Duration::from_secs(2),
};

/// Repairs that free a player from a catch. A 300 ms link with 1% loss needs two an hour.
pub const ESCAPES: Rate = Rate {
    burst: 1,
    interval: Duration::from_secs(30),
};

/// New boards that a host may ask for, since making one takes the room's thread.
pub const RESTARTS: Rate = Rate {
    burst: 6,
    interval: Duration::from_secs(1),
};

/// Commands of a host that may wait for their turn. One is obeyed each tick.
pub const WAITING_COMMANDS: usize = 16;

/// A room with a larger maze ticks after the others.
pub const SMALL_MAZE_TILES: usize = 48 * 48;

/// A round that outgrows either of these is dropped for a new one.
pub const INPUT_LOG_BYTES: usize = 4 * 1024 * 1024;
pub const ROUND_TICKS: Tick = seconds(12 * 3600);

/// Costly bots of one room that may think at once. The others play as `careful` meanwhile.
pub const THINKING_BOTS: usize = 8;
