//! The connections to the database, which is opened at first use and again after a failure.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Error, Result};
use sqlx::{AnyPool, Executor};
use tokio::sync::Mutex;
use tokio::time::timeout;
use tracing::{error, info};

use super::schema::SQLITE_STEPS;
use super::{postgres, sqlite};

/// After this long the database is taken to have hung. Every write can be repeated safely.
const WORK_TIME: Duration = Duration::from_secs(30);

/// Where the database is. It is not `Debug`, as a URL may hold a password.
#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    Postgres(String),
}

/// Connections to read by.
#[derive(Clone)]
pub struct Reader {
    pub pool: AnyPool,
    /// False for a file from 0.1 that could not be migrated, which has only `scores` and `replays`.
    pub is_migrated: bool,
}

pub struct Database {
    pub location: Location,
    writer: Mutex<Option<AnyPool>>,
    /// A file has a connection of its own for reading, which works when writing does not.
    reader: Mutex<Option<Reader>>,
    is_failing: AtomicBool,
    rooms_in_doubt: AtomicBool,
}

impl Database {
    pub fn new(location: Location) -> Self {
        sqlx::any::install_default_drivers();
        Self {
            location,
            writer: Mutex::default(),
            reader: Mutex::default(),
            is_failing: AtomicBool::new(false),
            rooms_in_doubt: AtomicBool::new(false),
        }
    }

    /// Whether the last write worked.
    pub fn is_saving(&self) -> bool {
        !self.is_failing.load(Relaxed)
    }

    pub async fn write<T, F>(&self, work: impl FnOnce(AnyPool) -> F) -> Result<T>
    where
        F: Future<Output = sqlx::Result<T>>,
    {
        let outcome = async { within_time(work(self.writer().await?)).await }.await;
        match &outcome {
            Ok(_) => self.note_success(),
            Err(error) => {
                self.note_failure(error);
                self.recover(error, &self.writer).await;
            }
        }
        outcome
    }

    pub async fn read<T, F>(&self, work: impl FnOnce(Reader) -> F) -> Result<T>
    where
        F: Future<Output = sqlx::Result<T>>,
    {
        let outcome = async { within_time(work(self.reader().await?)).await }.await;
        if let Err(error) = &outcome {
            self.recover(error, &self.reader).await;
        }
        outcome
    }

    /// Opens it for writing now, to know whether that works.
    pub async fn open(&self) -> Result<()> {
        self.write(async |_| Ok(())).await
    }

    /// Wakes the nodes of a cluster. They look every second anyway.
    pub async fn notify(&self) {
        if let Location::Postgres(_) = self.location {
            self.write(postgres::notify).await.ok();
        }
    }

    /// Gives the space of deleted rows back, which PostgreSQL sees to by itself.
    pub async fn shrink(&self) -> Result<()> {
        match self.location {
            Location::File(_) => {
                self.write(async |pool| pool.execute("PRAGMA incremental_vacuum").await.map(drop))
                    .await
            }
            Location::Postgres(_) => Ok(()),
        }
    }

    pub async fn close(&self) {
        // The writer goes last, as only it can fold the log into the file.
        let reader = self.reader.lock().await.take().map(|reader| reader.pool);
        let writer = self.writer.lock().await.take();
        for pool in [reader, writer].into_iter().flatten() {
            pool.close().await;
        }
    }

    /// Whether the saved rooms may have been lost or taken since this was last asked.
    pub fn take_rooms_in_doubt(&self) -> bool {
        self.rooms_in_doubt.swap(false, Relaxed)
    }

    pub(super) fn doubt_rooms(&self) {
        self.rooms_in_doubt.store(true, Relaxed);
    }

    pub(super) fn note_success(&self) {
        if self.is_failing.swap(false, Relaxed) {
            info!("saving works again");
        }
    }

    pub(super) fn note_failure(&self, error: &Error) {
        if !self.is_failing.swap(true, Relaxed) {
            error!(%error, "cannot save scores and rooms; play goes on");
        }
    }

    pub(super) async fn writer(&self) -> Result<AnyPool> {
        let mut writer = self.writer.lock().await;
        if let Some(pool) = &*writer {
            return Ok(pool.clone());
        }
        let pool = match &self.location {
            Location::File(path) => sqlite::open_for_writing(path).await?,
            Location::Postgres(url) => postgres::open(url).await?,
        };
        Ok(writer.insert(pool).clone())
    }

    pub(super) async fn reader(&self) -> Result<Reader> {
        let Location::File(path) = &self.location else {
            return Ok(Reader {
                pool: self.writer().await?,
                is_migrated: true,
            });
        };
        let mut kept = self.reader.lock().await;
        if let Some(reader) = &*kept {
            return Ok(reader.clone());
        }
        let ((pool, version), sees_writes) = match sqlite::open_for_reading(path).await {
            Ok(opened) => (opened, true),
            Err(error) if sqlite::is_corrupt(&error) => return Err(error),
            Err(_) => (sqlite::open_snapshot(path).await?, false),
        };
        let reader = Reader {
            pool,
            is_migrated: version == SQLITE_STEPS.len(),
        };
        *kept = (sees_writes && reader.is_migrated).then(|| reader.clone());
        Ok(reader)
    }

    /// Drops a file's failed connections, so that a disk which recovers is opened afresh.
    async fn recover<T>(&self, error: &Error, failed: &Mutex<Option<T>>) {
        let Location::File(path) = &self.location else {
            return;
        };
        if !sqlite::is_corrupt(error) {
            failed.lock().await.take();
            return;
        }
        let (mut reader, mut writer) = (self.reader.lock().await, self.writer.lock().await);
        let pools = [reader.take().map(|reader| reader.pool), writer.take()];
        for pool in pools.into_iter().flatten() {
            pool.close().await;
        }
        if let Ok(kept_as) = sqlite::set_aside(path).await {
            error!(%error, ?kept_as, "the database is corrupt; saving goes on in a new one");
            *writer = sqlite::open_for_writing(path).await.ok();
        }
        self.doubt_rooms();
    }
}

async fn within_time<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    Ok(timeout(WORK_TIME, work)
        .await
        .context("the database does not answer")??)
}
