//! The connections to the database, which is opened at first use and again after a failure.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyPool, Executor, query_scalar};
use tokio::sync::OnceCell;

use super::schema::{SQLITE_STEPS, migrator};

/// Survives a power cut, and keeps little in memory.
const PRAGMAS: &str = "
    PRAGMA synchronous = FULL;
    PRAGMA journal_size_limit = 4194304;
    PRAGMA cache_size = -256;
";

/// Lets the file shrink after pruning, and readers go on during a write.
const NEW_FILE_PRAGMAS: &str = "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;";

/// One for the writer and one for readers.
const CONNECTIONS: u32 = 2;

pub struct Database {
    pub path: PathBuf,
    pool: OnceCell<AnyPool>,
}

impl Database {
    pub fn new(path: PathBuf) -> Self {
        sqlx::any::install_default_drivers();
        Self {
            path,
            pool: OnceCell::new(),
        }
    }

    pub async fn pool(&self) -> Result<&AnyPool> {
        self.pool.get_or_try_init(|| self.open()).await
    }

    pub async fn close(&self) {
        if let Some(pool) = self.pool.get() {
            pool.close().await;
        }
    }

    /// Makes the file and its folder if need be, and brings its schema up to date.
    async fn open(&self) -> Result<AnyPool> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        let path = percent_encode(self.path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        let pool = AnyPoolOptions::new()
            .max_connections(CONNECTIONS)
            .after_connect(|connection, _| {
                Box::pin(async { connection.execute(PRAGMAS).await.map(drop) })
            })
            .connect(&format!("sqlite:{path}?mode=rwc"))
            .await?;
        let version: i64 = query_scalar("PRAGMA user_version").fetch_one(&pool).await?;
        ensure!(
            version <= SQLITE_STEPS.len() as i64,
            "its schema is version {version}, from a newer server"
        );
        if version == 0 {
            pool.execute(NEW_FILE_PRAGMAS).await?;
        }
        migrator(SQLITE_STEPS).run(&pool).await?;
        Ok(pool)
    }
}
