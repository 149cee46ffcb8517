//! Connecting to PostgreSQL.

use std::time::Duration;

use anyhow::{Result, ensure};
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AnyPool, Connection, Executor};
use tokio::time::timeout;

use super::schema::{POSTGRES_STEPS, migrator};

/// For the two writers, the lobby and readers of scores.
const CONNECTIONS: u32 = 6;
pub const CONNECT_TIME: Duration = Duration::from_secs(3);

/// A node that freezes inside a transaction must not hold up the others.
const SETTINGS: &str = "SET idle_in_transaction_session_timeout = '5s'";

/// Connects, and brings the schema up to date.
pub async fn open(url: &str) -> Result<AnyPool> {
    ensure!(
        cfg!(feature = "postgres"),
        "this program was built without PostgreSQL"
    );
    // Not from the pool, which would hide why it cannot connect.
    let mut connection = timeout(CONNECT_TIME, AnyConnection::connect(url)).await??;
    migrator(POSTGRES_STEPS)
        .run_direct(None, &mut connection, false)
        .await?;
    connection.close().await?;
    Ok(AnyPoolOptions::new()
        .max_connections(CONNECTIONS)
        .acquire_timeout(CONNECT_TIME)
        .after_connect(|connection, _| {
            Box::pin(async { connection.execute(SETTINGS).await.map(drop) })
        })
        .connect_lazy(url)?)
}

/// Makes every node look at the database now, and not within its next second.
pub async fn notify(pool: AnyPool) -> sqlx::Result<()> {
    pool.execute("NOTIFY pacarena").await.map(drop)
}
