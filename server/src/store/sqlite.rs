//! The SQLite file: making it private, opening it without harm, and setting it aside when corrupt.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AnyPool, Connection, Executor, query_scalar};
use tokio::time::sleep;

use super::schema::{SQLITE_STEPS, migrator};
use crate::system::clock::unix_time;

/// Survives a power cut, and keeps little in memory. None of these writes to the file.
const PRAGMAS: &str = "
    PRAGMA busy_timeout = 1000;
    PRAGMA synchronous = FULL;
    PRAGMA journal_size_limit = 4194304;
    PRAGMA cache_size = -256;
";

/// Lets the file shrink after pruning, and readers go on during a write.
const NEW_FILE_PRAGMAS: &str = "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;";

/// What the names of the file and its two companions end with.
const SUFFIXES: [&str; 3] = ["-wal", "-shm", ""];

/// How long a new server waits for the one before it to save its rooms.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(20);

/// Makes the file and its folder if need be, and brings its schema up to date.
pub async fn open_for_writing(path: &Path) -> Result<AnyPool> {
    create_private(path)?;
    let (pool, version) = open(path, "mode=rw").await?;
    if version == 0 {
        pool.execute(NEW_FILE_PRAGMAS).await?;
    }
    #[cfg(unix)]
    for suffix in SUFFIXES {
        use std::os::unix::fs::PermissionsExt;
        // Release 0.1 left its files readable by all.
        let file = with_suffix(path, suffix);
        if let Ok(metadata) = file.metadata() {
            let owners_rights = metadata.permissions().mode() & 0o700;
            fs::set_permissions(file, fs::Permissions::from_mode(owners_rights)).ok();
        }
    }
    migrator(SQLITE_STEPS).run(&pool).await?;
    Ok(pool)
}

/// Gives the file's version too.
pub async fn open_for_reading(path: &Path) -> Result<(AnyPool, usize)> {
    open(path, "mode=ro").await
}

/// For a folder in which not even SQLite's index of its log can be made. It sees no later writes.
pub async fn open_snapshot(path: &Path) -> Result<(AnyPool, usize)> {
    open(path, "mode=ro&immutable=true").await
}

async fn open(path: &Path, options: &str) -> Result<(AnyPool, usize)> {
    let path = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let url = format!("sqlite:{path}?{options}");
    let mut connection = AnyConnection::connect(&url).await?;
    // A pool would try again and again on a file that cannot be read, and hide why.
    connection.execute(PRAGMAS).await?;
    let version: i64 = query_scalar("PRAGMA user_version")
        .fetch_one(&mut connection)
        .await?;
    connection.close().await?;
    ensure!(
        version as usize <= SQLITE_STEPS.len(),
        "its schema is version {version}, from a newer server"
    );
    let pool = AnyPoolOptions::new()
        .max_connections(1)
        .after_connect(|connection, _| {
            Box::pin(async { connection.execute(PRAGMAS).await.map(drop) })
        })
        .connect_lazy(&url)?;
    Ok((pool, version as usize))
}

fn create_private(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Opening and closing a file that exists would drop this process's locks on it.
    match options.write(true).create_new(true).open(path) {
        Err(error) if !path.exists() => Err(error),
        _ => Ok(()),
    }
}

pub fn is_corrupt(error: &anyhow::Error) -> bool {
    const CORRUPT: i32 = 11;
    const NOT_A_DATABASE: i32 = 26;
    let code = |cause: &(dyn std::error::Error + 'static)| {
        cause
            .downcast_ref::<sqlx::Error>()?
            .as_database_error()?
            .code()?
            .parse::<i32>()
            .ok()
    };
    error
        .chain()
        .filter_map(code)
        .any(|code| matches!(code & 0xff, CORRUPT | NOT_A_DATABASE))
}

/// Renames the file if it is still corrupt, as another process may have replaced it. Returns its
/// new name.
pub async fn set_aside(path: &Path) -> Result<PathBuf> {
    let check = async {
        let (pool, _) = open_for_reading(path).await?;
        let verdict = query_scalar::<_, String>("PRAGMA integrity_check(1)")
            .fetch_one(&pool)
            .await;
        pool.close().await;
        anyhow::Ok(verdict? == "ok")
    };
    match check.await {
        Ok(true) => bail!("it is whole again"),
        Err(error) if !is_corrupt(&error) => return Err(error),
        _ => {}
    }
    let mut names = (unix_time()..).map(|time| with_suffix(path, &format!(".corrupt-{time}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    for suffix in SUFFIXES
        .into_iter()
        .filter(|suffix| with_suffix(path, suffix).exists())
    {
        fs::rename(with_suffix(path, suffix), with_suffix(&aside, suffix))?;
    }
    Ok(aside)
}

/// Takes the right to run the file's rooms, which lasts while the lock is held.
pub async fn lock_rooms(path: &Path) -> Result<File, TryLockError> {
    let path = path.with_extension("lock");
    let file = create_private(&path)
        .and_then(|()| File::open(&path))
        .map_err(TryLockError::Error)?;
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_PATIENCE => {
                sleep(LOCK_RETRY_INTERVAL).await
            }
            outcome => return outcome.map(|()| file),
        }
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
