//! The queries on scores and replays.
//!
//! Each rule set has one table of people and one of built-in bots. A score is written only if it
//! enters its table, and is then kept for good. It is written in one transaction with its replay.

use std::cmp::Reverse;

use pacarena_shared::protocol::http::ScoreEntry;
use sqlx::{AnyPool, Executor, Result, query, query_as, query_scalar};

/// How many scores a table shows.
const TABLE_ROWS: i64 = 100;

const ADD_SCORE: &str = "
    INSERT INTO scores (rules, bot, score, name, replay)
    SELECT $1, $2, $3, $4, $5
    WHERE $3 > coalesce((
        SELECT score FROM scores WHERE rules = $1 AND bot = $2
        ORDER BY score DESC LIMIT 1 OFFSET $6 - 1
    ), 0)";

const TABLE: &str = "
    SELECT name, score, replay FROM scores WHERE rules = $1 AND bot = $2
    ORDER BY score DESC, id LIMIT $3";

/// `tables` hops along the index from one rule set to the next, where DISTINCT would read it all.
const PRUNE: &str = "
    WITH RECURSIVE tables (rules) AS (
        SELECT min(rules) FROM scores
        UNION ALL
        SELECT (SELECT min(rules) FROM scores WHERE rules > tables.rules)
        FROM tables WHERE rules IS NOT NULL
    ),
    linked AS (
        SELECT shown.replay FROM tables, (SELECT 0 AS bot UNION SELECT 1) AS kinds, scores AS shown
        WHERE shown.id IN (
            SELECT id FROM scores WHERE rules = tables.rules AND bot = kinds.bot
            ORDER BY score DESC, id LIMIT $1
        )
    ),
    others AS (
        SELECT age_order, sum(length(file)) OVER (ORDER BY age_order DESC) AS with_newer
        FROM replays WHERE id NOT IN linked
    )
    DELETE FROM replays WHERE age_order IN (SELECT age_order FROM others WHERE with_newer > $2)";

pub struct SeatResult {
    pub name: String,
    pub bot: bool,
    pub score: u32,
}

/// What is kept of a round.
pub struct Entry {
    pub replay_id: String,
    /// Missing if there was no time or no way to make it.
    pub file: Option<Vec<u8>>,
    pub rules: String,
    /// Empty unless the round is ranked.
    pub scores: Vec<SeatResult>,
}

/// Writes all of the entries or none.
pub async fn add(pool: &AnyPool, entries: &[Entry]) -> Result<()> {
    let mut transaction = pool.begin().await?;
    for entry in entries {
        for old in [
            "DELETE FROM scores WHERE replay = $1",
            "DELETE FROM replays WHERE id = $1",
        ] {
            transaction
                .execute(query(old).bind(&entry.replay_id))
                .await?;
        }
        if let Some(file) = &entry.file {
            let add = query("INSERT INTO replays (id, file) VALUES ($1, $2)");
            transaction
                .execute(add.bind(&entry.replay_id).bind(file))
                .await?;
        }
        for SeatResult { name, bot, score } in &entry.scores {
            let add = query(ADD_SCORE).bind(&entry.rules).bind(i64::from(*bot));
            let add = add
                .bind(i64::from(*score))
                .bind(name)
                .bind(&entry.replay_id);
            transaction.execute(add.bind(TABLE_ROWS)).await?;
        }
    }
    transaction.commit().await
}

/// Deletes the oldest replays that no table links to, until those left fit in `bytes`.
pub async fn prune(pool: &AnyPool, bytes: u64) -> Result<()> {
    pool.execute(query(PRUNE).bind(TABLE_ROWS).bind(bytes as i64))
        .await?;
    pool.execute("PRAGMA incremental_vacuum").await.map(drop)
}

/// Both tables of a rule set as one list, best first. The earlier of equal scores leads.
pub async fn list(pool: &AnyPool, rules: &str) -> Result<Vec<ScoreEntry>> {
    let mut entries = Vec::new();
    for bot in [false, true] {
        let table = query_as(TABLE)
            .bind(rules)
            .bind(i64::from(bot))
            .bind(TABLE_ROWS);
        let rows: Vec<(String, i64, String)> = table.fetch_all(pool).await?;
        entries.extend(rows.into_iter().map(|(name, score, replay)| ScoreEntry {
            name,
            score: score as u32,
            replay,
            bot,
            table: rules.to_owned(),
            seat: None,
            tick: None,
        }));
    }
    entries.sort_by_key(|entry| Reverse(entry.score));
    Ok(entries)
}

pub async fn replay(pool: &AnyPool, id: &str) -> Result<Option<Vec<u8>>> {
    let find = query_scalar("SELECT file FROM replays WHERE id = $1");
    find.bind(id).fetch_optional(pool).await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::database::Database;

    const FILE_BYTES: u64 = 10_000;

    fn entry(id: impl ToString, rules: &str, scores: &[(bool, u32)]) -> Entry {
        let replay_id = id.to_string();
        let name = format!("'{replay_id}\"; --");
        let score = |&(bot, score)| SeatResult {
            name: name.clone(),
            bot,
            score,
        };
        Entry {
            replay_id,
            file: Some(vec![7; FILE_BYTES as usize]),
            rules: rules.into(),
            scores: scores.iter().map(score).collect(),
        }
    }

    async fn fresh() -> (tempfile::TempDir, AnyPool) {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::new(folder.path().join("odd ?#%20 é.sqlite"));
        (folder, database.pool().await.unwrap().clone())
    }

    #[tokio::test]
    async fn bots_never_push_people_out_of_a_table() {
        let (_folder, pool) = fresh().await;
        let round = |n: u32| entry(n, "party", &[(false, n), (true, 1_000 + n)]);
        add(&pool, &Vec::from_iter((0..=150).map(round)))
            .await
            .unwrap();
        let scores = list(&pool, "party").await.unwrap();
        let expected = (1_051..=1_150).rev().chain((51..=150).rev());
        assert!(scores.iter().map(|entry| entry.score).eq(expected));
        assert_eq!((scores[100].bot, &*scores[100].name), (false, "'150\"; --"));
        assert!(list(&pool, "classic").await.unwrap().is_empty());
    }

    #[tokio::test]
    async fn pruning_spares_the_newest_replays_and_those_in_a_table() {
        let (_folder, pool) = fresh().await;
        let mut entries = vec![entry(0, "classic", &[(true, 1)])];
        entries.extend((1..=120).map(|n| entry(n, "party", &[(false, n)])));
        entries.extend((121..=130).map(|n| entry(n, "party", &[])));
        add(&pool, &entries).await.unwrap();
        let pages = || query_scalar::<_, i64>("PRAGMA page_count").fetch_one(&pool);
        let before = pages().await.unwrap();
        prune(&pool, 3 * FILE_BYTES).await.unwrap();
        for n in 0..=130 {
            let is_kept = replay(&pool, &n.to_string()).await.unwrap().is_some();
            assert_eq!(is_kept, matches!(n, 0 | 21..=120 | 128..), "{n}");
        }
        assert!(pages().await.unwrap() < before - 27, "the file shrinks");
    }
}
