//! The database's tables, as the steps that make them. Add steps; never edit one.

use sqlx::SqlSafeStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

/// Each sets `user_version`, by which any release can tell a later one's file without writing.
/// The first also takes in a file from 0.1, which kept no list of its steps.
pub const SQLITE_STEPS: &[&str] = &["
    CREATE TABLE IF NOT EXISTS scores (
        id INTEGER PRIMARY KEY,
        rules TEXT NOT NULL,
        bot INTEGER NOT NULL,
        score INTEGER NOT NULL,
        name TEXT NOT NULL,
        replay TEXT NOT NULL,
        played_at INTEGER NOT NULL DEFAULT (unixepoch())
    ) STRICT;
    CREATE INDEX IF NOT EXISTS ranking ON scores (rules, bot, score DESC, id);
    CREATE TABLE IF NOT EXISTS replays (
        age_order INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        file BLOB NOT NULL
    ) STRICT;
    PRAGMA user_version = 1;
"];

pub fn migrator(steps: &[&'static str]) -> Migrator {
    let migration = |(version, step): (i64, &&'static str)| {
        Migration::new(
            version,
            "".into(),
            MigrationType::Simple,
            step.into_sql_str(),
            false,
        )
    };
    Migrator::with_migrations((1..).zip(steps).map(migration).collect())
}
