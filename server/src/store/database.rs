//! The SQLite file: its schema, and every query on it.
//!
//! Each rule set has one table of people and one of built-in bots. A score is written only if it
//! enters its table, and is then kept for good. It is written in one transaction with its replay.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use pacarena_shared::protocol::http::ScoreEntry;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

/// How many scores a table shows.
pub const TABLE_ROWS: u32 = 100;

/// Step `n` takes the schema from version `n` to `n + 1`. Add steps; never edit one.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY,
        rules TEXT NOT NULL,
        bot INTEGER NOT NULL,
        score INTEGER NOT NULL,
        name TEXT NOT NULL,
        replay TEXT NOT NULL,
        played_at INTEGER NOT NULL DEFAULT (unixepoch())
    ) STRICT;
    CREATE INDEX ranking ON scores (rules, bot, score DESC, id);
    CREATE TABLE replays (
        age_order INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        file BLOB NOT NULL
    ) STRICT;
"];

/// Lets the file shrink after pruning, survives a power cut, and keeps little in memory.
const PRAGMAS: &str = "
    PRAGMA auto_vacuum = INCREMENTAL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA journal_size_limit = 4194304;
    PRAGMA cache_size = -256;
";

const ADD_SCORE: &str = "
    INSERT INTO scores (rules, bot, score, name, replay)
    SELECT ?1, ?2, ?3, ?4, ?5
    WHERE ?3 > coalesce((
        SELECT score FROM scores WHERE rules = ?1 AND bot = ?2
        ORDER BY score DESC LIMIT 1 OFFSET ?6 - 1
    ), 0)";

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
            ORDER BY score DESC, id LIMIT ?1
        )
    ),
    others AS (
        SELECT age_order, sum(length(file)) OVER (ORDER BY age_order DESC) AS with_newer
        FROM replays WHERE id NOT IN linked
    )
    DELETE FROM replays WHERE age_order IN (SELECT age_order FROM others WHERE with_newer > ?2)";

/// What is kept of a round.
pub struct Entry {
    pub replay_id: String,
    /// Missing if there was no time or no way to make it.
    pub file: Option<Vec<u8>>,
    pub rules: String,
    /// Empty unless the round is ranked.
    pub scores: Vec<Score>,
}

pub struct Score {
    pub name: String,
    pub bot: bool,
    pub score: u32,
}

pub struct Database(Connection);

impl Database {
    /// Opens the file, making it and its folder if need be, and brings its schema up to date.
    pub fn open(path: &Path) -> Result<Self> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut database = Self(Connection::open(path)?);
        database.0.execute_batch(PRAGMAS)?;
        database
            .0
            .set_transaction_behavior(TransactionBehavior::Immediate);
        database.migrate(MIGRATIONS)?;
        Ok(database)
    }

    fn migrate(&mut self, steps: &[&str]) -> Result<()> {
        let version_of = |file: &Connection| {
            file.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))
        };
        // An up-to-date file needs no write lock, and so opens on a disk that takes no writes.
        if version_of(&self.0)? as usize == steps.len() {
            return Ok(());
        }
        let transaction = self.0.transaction()?;
        let version = version_of(&transaction)?;
        ensure!(
            version as usize <= steps.len(),
            "its schema is version {version}, from a newer server"
        );
        for (next, step) in (1..).zip(steps).skip(version as usize) {
            transaction.execute_batch(step)?;
            transaction.pragma_update(None, "user_version", next)?;
        }
        Ok(transaction.commit()?)
    }

    /// Writes all of the entries or none.
    pub fn add(&mut self, entries: &[Entry]) -> Result<()> {
        let transaction = self.0.transaction()?;
        for Entry {
            replay_id,
            file,
            rules,
            scores,
        } in entries
        {
            if let Some(file) = file {
                let mut add =
                    transaction.prepare_cached("INSERT INTO replays (id, file) VALUES (?, ?)")?;
                add.execute(params![replay_id, file])?;
            }
            for Score { name, bot, score } in scores {
                let mut add = transaction.prepare_cached(ADD_SCORE)?;
                add.execute(params![rules, bot, score, name, replay_id, TABLE_ROWS])?;
            }
        }
        Ok(transaction.commit()?)
    }

    /// Deletes the oldest replays that no table links to, until those left fit in `bytes`.
    pub fn prune(&mut self, bytes: u64) -> Result<()> {
        self.0
            .execute(PRUNE, params![TABLE_ROWS, i64::try_from(bytes)?])?;
        // Each step of this statement frees one page.
        Ok(self
            .0
            .pragma_query(None, "incremental_vacuum", |_| Ok(()))?)
    }

    /// Both tables of a rule set as one list, best first. The earlier of equal scores leads.
    pub fn scores(&self, rules: &str) -> Result<Vec<ScoreEntry>> {
        let mut table = self.0.prepare_cached(
            "SELECT name, score, replay FROM scores WHERE rules = ? AND bot = ?
             ORDER BY score DESC, id LIMIT ?",
        )?;
        let mut entries = Vec::new();
        for bot in [false, true] {
            let rows = table.query_map(params![rules, bot, TABLE_ROWS], |row| {
                Ok(ScoreEntry {
                    name: row.get(0)?,
                    score: row.get(1)?,
                    replay: row.get(2)?,
                    bot,
                })
            })?;
            entries.extend(rows.collect::<Result<Vec<_>, _>>()?);
        }
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        Ok(entries)
    }

    pub fn replay(&self, id: &str) -> Result<Option<Vec<u8>>> {
        let mut find = self
            .0
            .prepare_cached("SELECT file FROM replays WHERE id = ?")?;
        Ok(find.query_row([id], |row| row.get(0)).optional()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE_BYTES: u64 = 10_000;

    fn entry(id: &str, rules: &str, scores: &[(bool, u32)]) -> Entry {
        let score = |&(bot, score)| Score {
            name: format!("'{id}\"; --"),
            bot,
            score,
        };
        Entry {
            replay_id: id.into(),
            file: Some(vec![7; FILE_BYTES as usize]),
            rules: rules.into(),
            scores: scores.iter().map(score).collect(),
        }
    }

    fn fresh() -> (tempfile::TempDir, Database) {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(&folder.path().join("test.sqlite")).unwrap();
        (folder, database)
    }

    #[test]
    fn bots_never_push_people_out_of_a_table() {
        let (_folder, mut database) = fresh();
        let round = |n: u32| entry(&n.to_string(), "party", &[(false, n), (true, 1_000 + n)]);
        database
            .add(&(0..=150).map(round).collect::<Vec<_>>())
            .unwrap();
        let scores = database.scores("party").unwrap();
        let expected = (1_051..=1_150).rev().chain((51..=150).rev());
        assert!(scores.iter().map(|entry| entry.score).eq(expected));
        assert_eq!((scores[100].bot, &*scores[100].name), (false, "'150\"; --"));
        assert!(database.scores("classic").unwrap().is_empty());
    }

    #[test]
    fn pruning_spares_the_newest_replays_and_those_in_a_table() {
        let (_folder, mut database) = fresh();
        let mut entries = vec![entry("bot", "classic", &[(true, 1)])];
        entries.extend((1..=120).map(|n| entry(&n.to_string(), "party", &[(false, n)])));
        entries.extend((121..=130).map(|n| entry(&n.to_string(), "party", &[])));
        database.add(&entries).unwrap();
        let pages = |database: &Database| -> u32 {
            database
                .0
                .pragma_query_value(None, "page_count", |row| row.get(0))
                .unwrap()
        };
        let before = pages(&database);
        database.prune(3 * FILE_BYTES).unwrap();
        let kept = (1..=130).filter(|n| database.replay(&n.to_string()).unwrap().is_some());
        assert!(kept.eq((21..=120).chain(128..=130)));
        assert!(database.replay("bot").unwrap().is_some());
        assert!(pages(&database) < before - 27, "the file shrinks");
    }

    #[test]
    fn a_later_schema_keeps_the_scores_and_is_refused_by_this_one() {
        let (folder, mut database) = fresh();
        database
            .add(&[entry("a", "party", &[(false, 10)])])
            .unwrap();
        let later = [MIGRATIONS, &["ALTER TABLE scores ADD COLUMN level INTEGER"]].concat();
        database.migrate(&later).unwrap();
        database.migrate(&later).unwrap();
        assert_eq!(database.scores("party").unwrap().len(), 1);
        let error = Database::open(&folder.path().join("test.sqlite"))
            .err()
            .unwrap();
        assert!(error.to_string().contains("newer server"));
    }

    #[test]
    fn a_full_disk_writes_nothing_of_a_batch_and_reading_goes_on() {
        let (_folder, mut database) = fresh();
        database
            .add(&[entry("a", "party", &[(false, 10)])])
            .unwrap();
        database.0.pragma_update(None, "max_page_count", 1).unwrap();
        assert!(
            database
                .add(&[entry("b", "party", &[(false, 20)])])
                .is_err()
        );
        assert_eq!(database.scores("party").unwrap()[0].replay, "a");
    }
}
