//! A node's own connection to PostgreSQL. It holds the lock that shows the node to be alive,
//! watches the locks of the others, and hears notifications.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use sqlx::postgres::PgListener;
use sqlx::{Executor, query_scalar};
use tokio::time::{sleep, timeout};

use super::database::Database;
use super::node::{Node, NodeId};
use super::postgres::CONNECT_TIME;

const RECONNECT_INTERVAL: Duration = Duration::from_millis(250);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

/// PostgreSQL then frees the lock of a node that froze or lost power, not only of one that exited.
const SETTINGS: &str = "SET idle_session_timeout = '6s'";

/// The first half of a node's lock is "paca" in ASCII, and the second its id.
const TAKE_LOCK: &str = "SELECT pg_try_advisory_lock(1885430625, $1::int)";
const LOCK_HOLDERS: &str = "
        SELECT objid::bigint FROM pg_locks
        WHERE locktype = 'advisory' AND classid = 1885430625 AND granted
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";

pub struct Session(PgListener);

impl Session {
    pub async fn open(url: &str, node: NodeId) -> Result<Session> {
        let open = async {
            let mut listener = PgListener::connect(url).await?;
            // A new connection would not hold the lock.
            listener.eager_reconnect(false);
            listener.execute(SETTINGS).await?;
            let is_locked: bool = query_scalar(TAKE_LOCK)
                .bind(node)
                .fetch_one(&mut listener)
                .await?;
            ensure!(
                is_locked,
                "this node's last connection still holds its lock"
            );
            listener.listen("pacarena").await?;
            Ok(Session(listener))
        };
        timeout(CONNECT_TIME, open).await?
    }

    /// Keeps the lock for good, taking it again whenever PostgreSQL is back.
    pub async fn keep(mut self, url: String, node: Arc<Node>, database: Arc<Database>) {
        loop {
            let Err(error) = self.beat(&node).await else {
                continue;
            };
            node.lose_sight();
            database.note_failure(&error);
            drop(self);
            self = loop {
                match Session::open(&url, node.id).await {
                    Ok(session) => break session,
                    Err(_) => sleep(RECONNECT_INTERVAL).await,
                }
            };
            database.note_success();
            database.doubt_rooms();
            node.news.notify_one();
        }
    }

    /// Looks at the other nodes, then waits for a notification or the next heartbeat.
    async fn beat(&mut self, node: &Node) -> Result<()> {
        let holders = query_scalar::<_, NodeId>(LOCK_HOLDERS).fetch_all(&mut self.0);
        node.saw(timeout(CONNECT_TIME, holders).await??, Instant::now());
        if let Ok(heard) = timeout(HEARTBEAT_INTERVAL, self.0.try_recv()).await {
            ensure!(heard?.is_some(), "the connection was lost");
            node.news.notify_one();
        }
        Ok(())
    }
}
