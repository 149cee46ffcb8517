//! The queries on saved rooms.
//!
//! A room's row names the node that runs it. Only that node's writes count, and a row changes
//! hands only by one statement that names the old node, so two can never both hold it.

use std::collections::HashMap;

use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::units::Seat;
use sqlx::{Any, AnyPool, Executor, Result, query, query_as, query_scalar};

use super::node::{NOBODY, NodeId};
use crate::system::clock::{UnixTime, unix_time};

const SAVE: &str = "
    INSERT INTO rooms (code, node, public, summary, state) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (code) DO UPDATE SET public = $3, summary = $4, state = $5 WHERE rooms.node = $2";

/// Its key is "quickpla" in ASCII.
const QUICK_PLAY_LOCK: &str = "SELECT pg_advisory_xact_lock(8175556583026224225)";

const PROMISE: &str = "
    INSERT INTO promises (code, seats_left, until) VALUES ($1, $2, $3)
    ON CONFLICT (code) DO UPDATE SET seats_left = $2, until = $3";

/// A room as it is saved.
pub struct Checkpoint {
    pub summary: RoomSummary,
    pub is_public: bool,
    pub state: Vec<u8>,
}

/// The latest for each code, or none for a room that has closed.
pub type Changes = HashMap<String, Option<Checkpoint>>;

/// A room as other nodes and the admin command see it.
#[derive(Clone)]
pub struct Listing {
    pub node: NodeId,
    pub is_public: bool,
    pub summary: RoomSummary,
}

/// The seats that a room has left once those whom quick play sent there arrive.
#[derive(Clone, Copy)]
pub struct Promise {
    pub seats_left: Seat,
    pub until: UnixTime,
}

/// By the room's code.
pub type Promises = HashMap<String, Promise>;

/// Returns the codes of those rooms that another node has taken.
pub async fn save(pool: AnyPool, node: NodeId, changes: &Changes) -> Result<Vec<String>> {
    let (mut transaction, mut lost) = (pool.begin().await?, Vec::new());
    for (code, change) in changes {
        let Some(Checkpoint {
            summary,
            is_public,
            state,
        }) = change
        else {
            let delete = query("DELETE FROM rooms WHERE code = $1 AND node = $2");
            transaction.execute(delete.bind(code).bind(node)).await?;
            continue;
        };
        let summary = serde_json::to_string(summary).unwrap_or_default();
        let save = query(SAVE)
            .bind(code)
            .bind(node)
            .bind(i64::from(*is_public))
            .bind(summary)
            .bind(state);
        if transaction.execute(save).await?.rows_affected() == 0 {
            lost.push(code.clone());
        }
    }
    transaction.commit().await.map(|()| lost)
}

/// Every room's code and state, for a server that has the database to itself.
pub async fn load_all(pool: AnyPool) -> Result<Vec<(String, Vec<u8>)>> {
    query_as("SELECT code, state FROM rooms")
        .fetch_all(&pool)
        .await
}

/// Gives the state of a room that was `from`'s, unless another node came first.
pub async fn take(pool: AnyPool, code: &str, from: NodeId, to: NodeId) -> Result<Option<Vec<u8>>> {
    let take =
        query_scalar("UPDATE rooms SET node = $3 WHERE code = $1 AND node = $2 RETURNING state");
    take.bind(code)
        .bind(from)
        .bind(to)
        .fetch_optional(&pool)
        .await
}

/// Takes a code for a new room, and says whether it was free.
pub async fn reserve(pool: AnyPool, code: &str, node: NodeId) -> Result<bool> {
    let add = query("INSERT INTO rooms VALUES ($1, $2, 0, '', '') ON CONFLICT DO NOTHING");
    Ok(pool
        .execute(add.bind(code).bind(node))
        .await?
        .rows_affected()
        == 1)
}

/// Lets the other nodes take this one's rooms.
pub async fn release(pool: AnyPool, node: NodeId) -> Result<()> {
    let release = query("UPDATE rooms SET node = $2 WHERE node = $1");
    pool.execute(release.bind(node).bind(NOBODY))
        .await
        .map(drop)
}

pub async fn node_of(pool: AnyPool, code: &str) -> Result<Option<NodeId>> {
    let find = query_scalar("SELECT node FROM rooms WHERE code = $1");
    find.bind(code).fetch_optional(&pool).await
}

pub async fn nodes(pool: AnyPool) -> Result<Vec<NodeId>> {
    query_scalar("SELECT DISTINCT node FROM rooms")
        .fetch_all(&pool)
        .await
}

pub async fn codes_of(pool: AnyPool, node: NodeId) -> Result<Vec<String>> {
    let find = query_scalar("SELECT code FROM rooms WHERE node = $1");
    find.bind(node).fetch_all(&pool).await
}

pub async fn listings<'a>(
    executor: impl Executor<'a, Database = Any>,
    only_public: bool,
) -> Result<Vec<Listing>> {
    let find = query_as("SELECT node, public, summary FROM rooms WHERE public >= $1");
    let rows: Vec<(NodeId, i64, String)> = find
        .bind(i64::from(only_public))
        .fetch_all(executor)
        .await?;
    let read = |(node, public, summary): (NodeId, i64, String)| {
        let summary = serde_json::from_str(&summary).ok()?;
        Some(Listing {
            node,
            is_public: public == 1,
            summary,
        })
    };
    Ok(rows.into_iter().filter_map(read).collect())
}

/// The code of one of the server's own rooms, which is `proposed` if it has none yet.
pub async fn own_room(pool: AnyPool, role: &str, proposed: &str) -> Result<String> {
    let add = query("INSERT INTO own_rooms VALUES ($1, $2) ON CONFLICT DO NOTHING");
    pool.execute(add.bind(role).bind(proposed)).await?;
    let find = query_scalar("SELECT code FROM own_rooms WHERE role = $1");
    find.bind(role).fetch_one(&pool).await
}

pub async fn own_rooms(pool: AnyPool) -> Result<Vec<(String, String)>> {
    query_as("SELECT role, code FROM own_rooms")
        .fetch_all(&pool)
        .await
}

/// Lets `choose` see a cluster's public rooms and add one promise, while no other node does.
pub async fn with_promises<T>(
    pool: AnyPool,
    choose: impl FnOnce(Vec<Listing>, Promises) -> (T, Option<(String, Promise)>),
) -> Result<T> {
    let mut transaction = pool.begin().await?;
    transaction.execute(QUICK_PLAY_LOCK).await?;
    transaction
        .execute(query("DELETE FROM promises WHERE until < $1").bind(unix_time()))
        .await?;
    let find = query_as("SELECT code, seats_left, until FROM promises");
    let rows: Vec<(String, i64, UnixTime)> = find.fetch_all(&mut *transaction).await?;
    let promises = rows.into_iter().map(|(code, seats, until)| {
        (
            code,
            Promise {
                seats_left: seats as Seat,
                until,
            },
        )
    });
    let (chosen, promise) = choose(listings(&mut *transaction, true).await?, promises.collect());
    if let Some((code, Promise { seats_left, until })) = promise {
        transaction
            .execute(
                query(PROMISE)
                    .bind(code)
                    .bind(i64::from(seats_left))
                    .bind(until),
            )
            .await?;
    }
    transaction.commit().await.map(|()| chosen)
}
