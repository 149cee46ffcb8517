//! What the rooms of a shard share, and what they tell the rest of the server.

use std::sync::Arc;
use std::time::Instant;

use ipnet::IpNet;
use pacarena_shared::protocol::PersonInfo;
use pacarena_shared::protocol::http::RoomSummary;
use serde::{Deserialize, Serialize};

use super::closing::ClosingSockets;
use super::scheduler::ShardTick;
use super::stats::Stats;
use crate::room::{BotPool, RoundRecord};
use crate::store::rooms::Checkpoint;

/// Something to be stored.
pub enum RoomEvent {
    Round(Box<RoundRecord>),
    Saved(Checkpoint),
    /// The room of this code has closed for good.
    Closed(String),
}

pub(super) type EventSink = Arc<dyn Fn(RoomEvent) + Send + Sync>;

pub(super) struct ShardContext {
    pub now: ShardTick,
    pub closing: ClosingSockets,
    pub on_event: EventSink,
    pub stats: Stats,
    pub bot_pool: BotPool,
}

/// What other threads may know of a room.
pub(super) struct RoomStatus {
    pub summary: RoomSummary,
    pub empty_since: Option<Instant>,
    pub has_ended: bool,
}

/// A person, as the admin command shows them.
#[derive(Serialize, Deserialize)]
pub struct PersonReport {
    pub person: PersonInfo,
    /// Unknown for one who has not been back since the room was restored.
    pub address: Option<IpNet>,
}
