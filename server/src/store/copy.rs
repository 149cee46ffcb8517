//! Copies a SQLite file into PostgreSQL, and leaves the file as it is.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use futures_util::TryStreamExt;
use sqlx::any::AnyTypeInfoKind;
use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, Executor, Row, ValueRef, query, query_scalar};

use super::database::{Database, Location};
use super::postgres;

/// Each table, the order of its rows, and its columns. Those of 0.1 come first. Rows whose first
/// column is already in PostgreSQL are skipped, so copying twice, or several files, is safe.
const TABLES: [(&str, &str, &[&str]); 6] = [
    (
        "scores",
        "id",
        &["replay", "rules", "bot", "score", "name", "played_at"],
    ),
    ("replays", "age_order", &["id", "file"]),
    (
        "results",
        "id",
        &[
            "replay",
            "ranking",
            "bot",
            "score",
            "name",
            "seat",
            "tick",
            "played_at",
        ],
    ),
    (
        "rooms",
        "code",
        &["code", "node", "public", "summary", "state"],
    ),
    ("own_rooms", "role", &["role", "code"]),
    ("bans", "network", &["network", "until"]),
];
const TABLES_OF_0_1: usize = 2;

/// Copies all of it or nothing. Returns how many rows each table gained.
pub async fn copy(file: &Path, url: &str) -> Result<Vec<(&'static str, u64)>> {
    let source = Database::new(Location::File(file.to_owned()))
        .reader()
        .await;
    let source = source.with_context(|| format!("cannot read {}", file.display()))?;
    let target = postgres::open(url).await.context("cannot use PostgreSQL")?;
    let tables = if source.is_migrated {
        &TABLES
    } else {
        &TABLES[..TABLES_OF_0_1]
    };
    let (mut transaction, mut counts) = (target.begin().await?, Vec::new());
    transaction
        .execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        .await?;
    for &(table, order, columns) in tables {
        let copied = copy_table(&source.pool, &mut transaction, table, order, columns).await;
        counts.push((
            table,
            copied.with_context(|| format!("cannot copy the {table}"))?,
        ));
    }
    transaction.commit().await?;
    Ok(counts)
}

async fn copy_table(
    source: &AnyPool,
    target: &mut AnyConnection,
    table: &str,
    order: &str,
    columns: &[&str],
) -> Result<u64> {
    let keys = query_scalar(AssertSqlSafe(format!("SELECT {} FROM {table}", columns[0])));
    let present: HashSet<String> = HashSet::from_iter(keys.fetch_all(&mut *target).await?);
    let places: Vec<_> = (1..=columns.len())
        .map(|place| format!("${place}"))
        .collect();
    let (names, places) = (columns.join(", "), places.join(", "));
    let mut rows = query(AssertSqlSafe(format!(
        "SELECT {names} FROM {table} ORDER BY {order}"
    )))
    .fetch(source);
    let mut copied = 0;
    while let Some(row) = rows.try_next().await? {
        if present.contains(&row.try_get::<String, _>(0)?) {
            continue;
        }
        let mut insert = query(AssertSqlSafe(format!(
            "INSERT INTO {table} ({names}) VALUES ({places})"
        )));
        for column in 0..columns.len() {
            insert = match row.try_get_raw(column)?.type_info().kind() {
                AnyTypeInfoKind::Text => insert.bind(row.try_get::<String, _>(column)?),
                AnyTypeInfoKind::Blob => insert.bind(row.try_get::<Vec<u8>, _>(column)?),
                _ => insert.bind(row.try_get::<i64, _>(column)?),
            };
        }
        copied += target.execute(insert).await?.rows_affected();
    }
    Ok(copied)
}
