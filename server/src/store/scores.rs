//! The queries on scores and replays.
//!
//! Each table ranks people and built-in bots apart, and shows a name once, with its best. A score
//! is written only if it would show, in one transaction with its replay. What 0.1 ranked was played
//! against other bots, so it stays as it was, in a table of its own for each rule set.

use std::cmp::Reverse;
use std::collections::HashSet;

use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::ScoreEntry;
use pacarena_shared::replay::Replay;
use pacarena_shared::settings::Table;
use pacarena_shared::standing::Standing;
use sqlx::{AnyConnection, AnyPool, Executor, Result, query, query_as, query_scalar};

use super::database::Reader;
use crate::system::clock::unix_time;

/// How many people a table shows, and how many bots.
const TABLE_ROWS: usize = 100;

/// What a deleted name becomes in replays.
const DELETED_NAME: &str = "Guest";

const BEST_OF_EACH_NAME: &str = "
    SELECT name, score, replay, seat, tick FROM results AS shown
    WHERE ranking = $1 AND bot = $2 AND NOT EXISTS (
        SELECT 1 FROM results AS better
        WHERE ranking = $1 AND bot = $2 AND name = shown.name AND score >= shown.score
        AND (score > shown.score OR id < shown.id)
    )
    ORDER BY score DESC, id LIMIT $3";

const SCORES_OF_0_1: &str = "
    SELECT name, score, replay, -1, -1 FROM scores WHERE rules = $1 AND bot = $2
    ORDER BY score DESC, id LIMIT $3";

const ADD_RESULT: &str = "
    INSERT INTO results (replay, ranking, bot, score, name, seat, tick, played_at)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";

const PUT_REPLAY: &str = "
    INSERT INTO replays (id, file) VALUES ($1, $2)
    ON CONFLICT (id) DO UPDATE SET file = excluded.file";

/// What is kept of a round. It replaces all that is stored under its replay's id.
pub struct Entry {
    pub replay_id: String,
    /// Missing if there was no time or no way to make it.
    pub file: Option<Vec<u8>>,
    pub table: Option<Table>,
    pub scores: Vec<Standing>,
}

/// Writes all of the entries or none.
pub async fn put(pool: AnyPool, entries: &[Entry]) -> Result<()> {
    let mut transaction = pool.begin().await?;
    for entry in entries {
        let id = &entry.replay_id;
        transaction
            .execute(query("DELETE FROM results WHERE replay = $1").bind(id))
            .await?;
        if let Some(file) = &entry.file {
            transaction
                .execute(query(PUT_REPLAY).bind(id).bind(file))
                .await?;
        }
        if let Some(table) = entry.table {
            put_scores(&mut transaction, &table.to_string(), entry).await?;
        }
    }
    transaction.commit().await
}

async fn put_scores(connection: &mut AnyConnection, table: &str, entry: &Entry) -> Result<()> {
    let shown = rows(connection, BEST_OF_EACH_NAME, table, table).await?;
    for row in &entry.scores {
        let bot = row.person.is_none();
        let as_good = || {
            shown
                .iter()
                .filter(|other| other.bot == bot && other.score >= row.score)
        };
        if as_good().count() < TABLE_ROWS && as_good().all(|other| other.name != row.name) {
            let add = query(ADD_RESULT)
                .bind(&entry.replay_id)
                .bind(table)
                .bind(i64::from(bot))
                .bind(i64::from(row.score))
                .bind(&row.name)
                .bind(i64::from(row.seat))
                .bind(i64::from(row.last_tick))
                .bind(unix_time());
            connection.execute(add).await?;
        }
    }
    Ok(())
}

/// The people and then the bots that `sql` finds under `key`.
async fn rows(
    connection: &mut AnyConnection,
    sql: &'static str,
    key: &str,
    table: &str,
) -> Result<Vec<ScoreEntry>> {
    let mut entries = Vec::new();
    for bot in [false, true] {
        let find = query_as(sql)
            .bind(key)
            .bind(i64::from(bot))
            .bind(TABLE_ROWS as i64);
        let rows: Vec<(String, i64, String, i64, i64)> = find.fetch_all(&mut *connection).await?;
        entries.extend(
            rows.into_iter()
                .map(|(name, score, replay, seat, tick)| ScoreEntry {
                    name,
                    score: score as u32,
                    replay,
                    bot,
                    table: table.to_owned(),
                    seat: seat.try_into().ok(),
                    tick: tick.try_into().ok(),
                }),
        );
    }
    Ok(entries)
}

/// Every table of a rule set as one list, best first. The earlier of equal scores leads.
pub async fn list(reader: Reader, rules: RuleSet) -> Result<Vec<ScoreEntry>> {
    let mut connection = reader.pool.acquire().await?;
    let mut entries = rows(
        &mut connection,
        SCORES_OF_0_1,
        &rules.to_string(),
        &format!("{rules}-0.1"),
    )
    .await?;
    if reader.is_migrated {
        for table in [false, true].map(|solo| Table { rules, solo }.to_string()) {
            entries.extend(rows(&mut connection, BEST_OF_EACH_NAME, &table, &table).await?);
        }
    }
    entries.sort_by_key(|entry| Reverse(entry.score));
    Ok(entries)
}

pub async fn replay(pool: AnyPool, id: &str) -> Result<Option<Vec<u8>>> {
    let find = query_scalar("SELECT file FROM replays WHERE id = $1");
    find.bind(id).fetch_optional(&pool).await
}

/// Deletes the oldest replays that no table links to, until those left fit in `bytes`.
pub async fn prune(pool: AnyPool, bytes: u64) -> Result<()> {
    // Listed first, so that one which another node adds meanwhile is not taken for unlinked.
    let all = query_as("SELECT id, length(file) FROM replays ORDER BY age_order DESC");
    let newest_first: Vec<(String, i64)> = all.fetch_all(&pool).await?;
    let mut linked = HashSet::new();
    for &rules in RuleSet::ALL {
        let reader = Reader {
            pool: pool.clone(),
            is_migrated: true,
        };
        linked.extend(
            list(reader, rules)
                .await?
                .into_iter()
                .map(|entry| entry.replay),
        );
    }
    let (mut transaction, mut total) = (pool.begin().await?, 0);
    for (id, length) in newest_first.iter().filter(|(id, _)| !linked.contains(id)) {
        total += *length as u64;
        if total > bytes {
            transaction
                .execute(query("DELETE FROM replays WHERE id = $1").bind(id))
                .await?;
        }
    }
    transaction.commit().await
}

/// Deletes the scores of the people of this name, in any letter case. Returns how many.
pub async fn delete_name(pool: AnyPool, name: &str) -> Result<u64> {
    let names = query_scalar("SELECT name FROM scores UNION SELECT name FROM results");
    let mut spellings: Vec<String> = names.fetch_all(&pool).await?;
    spellings.retain(|spelling| spelling.to_lowercase() == name.to_lowercase());
    let mut deleted = 0;
    for spelling in &spellings {
        for sql in [
            "DELETE FROM scores WHERE bot = 0 AND name = $1",
            "DELETE FROM results WHERE bot = 0 AND name = $1",
        ] {
            deleted += pool
                .execute(query(sql).bind(spelling))
                .await?
                .rows_affected();
        }
    }
    Ok(deleted)
}

pub async fn replay_ids(pool: AnyPool) -> Result<Vec<String>> {
    query_scalar("SELECT id FROM replays")
        .fetch_all(&pool)
        .await
}

/// Takes a name out of one replay, and says whether it was there.
pub async fn delete_name_from_replay(pool: AnyPool, id: &str, name: &str) -> Result<bool> {
    let file = replay(pool.clone(), id).await?;
    let Some(renamed) = file.and_then(|file| Replay::open(file).ok()?.renamed(name, DELETED_NAME))
    else {
        return Ok(false);
    };
    pool.execute(query(PUT_REPLAY).bind(id).bind(renamed))
        .await
        .map(|_| true)
}

#[cfg(test)]
mod tests {
    use pacarena_shared::standing::PersonId;

    use super::*;
    use crate::store::database::{Database, Location};

    const FILE_BYTES: u64 = 10_000;
    const PARTY: Table = Table {
        rules: RuleSet::Party,
        solo: false,
    };

    /// Names that start with "bot" are bots'.
    fn entry(id: impl ToString, table: Table, scores: &[(&str, u32)]) -> Entry {
        let row = |&(name, score): &(&str, u32)| Standing {
            name: name.to_owned(),
            person: (!name.starts_with("bot")).then_some(PersonId(1)),
            score,
            seat: 0,
            tally: Default::default(),
            contender: true,
            won: false,
            wins: 0,
            left: false,
            last_tick: 0,
        };
        Entry {
            replay_id: id.to_string(),
            file: Some(vec![7; FILE_BYTES as usize]),
            table: Some(table),
            scores: scores.iter().map(row).collect(),
        }
    }

    async fn holding(entries: &[Entry]) -> (tempfile::TempDir, Database) {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::new(Location::File(folder.path().join("odd ?#%20 é.sqlite")));
        database.write(|pool| put(pool, entries)).await.unwrap();
        (folder, database)
    }

    async fn shown(database: &Database) -> Vec<ScoreEntry> {
        database
            .read(|reader| list(reader, RuleSet::Party))
            .await
            .unwrap()
    }

    #[tokio::test]
    async fn bots_never_push_people_out_of_a_table() {
        let round = |n: u32| {
            entry(
                n,
                PARTY,
                &[
                    (&format!("'{n}\"; --"), n),
                    (&format!("bot {n}"), 1_000 + n),
                ],
            )
        };
        let (_folder, database) = holding(&Vec::from_iter((1..=150).map(round))).await;
        let scores = shown(&database).await;
        let expected = (1_051..=1_150).rev().chain((51..=150).rev());
        assert!(scores.iter().map(|entry| entry.score).eq(expected));
        assert_eq!((scores[100].bot, &*scores[100].name), (false, "'150\"; --"));
    }

    #[tokio::test]
    async fn a_name_shows_its_best_in_each_table_and_a_round_can_correct_itself() {
        let (_folder, database) = holding(&[
            entry("first", PARTY, &[("Ada", 300), ("Bo", 100)]),
            entry("equal", PARTY, &[("Ada", 300), ("Bo", 200)]),
            entry(
                "alone",
                Table {
                    solo: true,
                    ..PARTY
                },
                &[("Ada", 50)],
            ),
            entry("running", PARTY, &[("Ada", 900), ("Cy", 800)]),
            entry("running", PARTY, &[("Ada", 250)]),
        ])
        .await;
        let scores = shown(&database).await;
        let line =
            |row: &ScoreEntry| format!("{} {} {} {}", row.table, row.name, row.score, row.replay);
        let lines: Vec<_> = scores.iter().map(line).collect();
        assert_eq!(
            lines,
            [
                "party Ada 300 first",
                "party Bo 200 equal",
                "party-solo Ada 50 alone"
            ]
        );
    }

    #[tokio::test]
    async fn pruning_spares_the_newest_replays_and_those_in_a_table() {
        let mut entries = vec![entry(
            0,
            Table {
                rules: RuleSet::Classic,
                solo: true,
            },
            &[("bot", 1)],
        )];
        entries.extend((1..=120).map(|n| entry(n, PARTY, &[(&n.to_string(), n)])));
        entries.extend((121..=130).map(|n| entry(n, PARTY, &[])));
        let (_folder, database) = holding(&entries).await;
        let pages = || {
            database.write(async |pool| {
                query_scalar::<_, i64>("PRAGMA page_count")
                    .fetch_one(&pool)
                    .await
            })
        };
        let before = pages().await.unwrap();
        database
            .write(|pool| prune(pool, 3 * FILE_BYTES))
            .await
            .unwrap();
        database.shrink().await.unwrap();
        for n in 0..=130 {
            let id = n.to_string();
            let file = database
                .read(|reader| replay(reader.pool, &id))
                .await
                .unwrap();
            assert_eq!(file.is_some(), matches!(n, 0 | 21..=120 | 128..), "{n}");
        }
        assert!(pages().await.unwrap() < before - 27, "the file shrinks");
    }
}
