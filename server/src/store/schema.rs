//! The database's tables, as the steps that make them. Add steps; never edit one.
//!
//! `scores` holds what 0.1 ranked, and `results` all since. Times are Unix seconds.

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
", "
    CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        replay TEXT NOT NULL,
        ranking TEXT NOT NULL,
        bot INTEGER NOT NULL,
        score INTEGER NOT NULL,
        name TEXT NOT NULL,
        seat INTEGER NOT NULL,
        tick INTEGER NOT NULL,
        played_at INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX results_by_score ON results (ranking, bot, score DESC, id);
    CREATE INDEX results_by_name ON results (ranking, bot, name, score);
    CREATE INDEX results_by_replay ON results (replay);
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        node INTEGER NOT NULL,
        public INTEGER NOT NULL,
        summary TEXT NOT NULL,
        state BLOB NOT NULL
    ) STRICT;
    CREATE TABLE own_rooms (role TEXT PRIMARY KEY, code TEXT NOT NULL) STRICT;
    CREATE TABLE bans (network TEXT PRIMARY KEY, until INTEGER NOT NULL) STRICT;
    CREATE TABLE orders (id INTEGER PRIMARY KEY, request TEXT NOT NULL, reply TEXT, until INTEGER NOT NULL) STRICT;
    PRAGMA user_version = 2;
"];

/// The same tables, and the seats that quick play has promised on any node.
pub const POSTGRES_STEPS: &[&str] = &["
    CREATE TABLE scores (
        id BIGSERIAL PRIMARY KEY,
        rules TEXT NOT NULL,
        bot BIGINT NOT NULL,
        score BIGINT NOT NULL,
        name TEXT NOT NULL,
        replay TEXT NOT NULL,
        played_at BIGINT NOT NULL
    );
    CREATE INDEX ranking ON scores (rules, bot, score DESC, id);
    CREATE TABLE replays (age_order BIGSERIAL PRIMARY KEY, id TEXT NOT NULL UNIQUE, file BYTEA NOT NULL);
    CREATE TABLE results (
        id BIGSERIAL PRIMARY KEY,
        replay TEXT NOT NULL,
        ranking TEXT NOT NULL,
        bot BIGINT NOT NULL,
        score BIGINT NOT NULL,
        name TEXT NOT NULL,
        seat BIGINT NOT NULL,
        tick BIGINT NOT NULL,
        played_at BIGINT NOT NULL
    );
    CREATE INDEX results_by_score ON results (ranking, bot, score DESC, id);
    CREATE INDEX results_by_name ON results (ranking, bot, name, score);
    CREATE INDEX results_by_replay ON results (replay);
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        node BIGINT NOT NULL,
        public BIGINT NOT NULL,
        summary TEXT NOT NULL,
        state BYTEA NOT NULL
    );
    CREATE INDEX rooms_by_node ON rooms (node);
    CREATE TABLE own_rooms (role TEXT PRIMARY KEY, code TEXT NOT NULL);
    CREATE TABLE bans (network TEXT PRIMARY KEY, until BIGINT NOT NULL);
    CREATE TABLE orders (id BIGINT PRIMARY KEY, request TEXT NOT NULL, reply TEXT, until BIGINT NOT NULL);
    CREATE TABLE promises (code TEXT PRIMARY KEY, seats_left BIGINT NOT NULL, until BIGINT NOT NULL);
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
