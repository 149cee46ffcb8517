//! `contest`: its standings, its folder and its page.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::run::{complaint, json_lines, printed, sim};

const HOSTILE_NAME: &str = "<script>alert(\"1\")</script>";

struct Contest {
    folder: TempDir,
}

impl Contest {
    fn new(entrants: &[(&str, &str)]) -> Contest {
        let contest = Contest {
            folder: TempDir::new().unwrap(),
        };
        let entry =
            |(name, run): &(&str, &str)| format!("[[bot]]\nname = {name:?}\nrun = {run:?}\n");
        fs::write(
            contest.path("roster.toml"),
            entrants.iter().map(entry).collect::<String>(),
        )
        .unwrap();
        contest
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    fn with<T>(&self, run: fn(&str, &[&str]) -> T, flags: &str) -> T {
        run(
            &format!("contest --json {flags} --out"),
            &[&self.path("out"), &self.path("roster.toml")],
        )
    }

    fn standings(&self, flags: &str) -> Vec<Value> {
        self.with(json_lines, flags)[0]["standings"]
            .as_array()
            .unwrap()
            .clone()
    }
}

fn names(standings: &[Value]) -> Vec<&str> {
    standings
        .iter()
        .map(|row| row["name"].as_str().unwrap())
        .collect()
}

#[test]
fn a_roster_of_twenty_is_ranked_whatever_its_entrants_do() {
    let slow = r#"exec:sh -c 'while read -r line; do case $line in *\"view*) sleep 0.1; echo {\"steer\":{\"dir\":\"up\"}};; esac; done'"#;
    let fillers: Vec<String> = (0..16).map(|number| format!("random {number}")).collect();
    let mut entrants = vec![
        ("slow", slow),
        ("crashing", "exec:sh -c 'exit 1' --secret-flag"),
        ("missing", "exec:./no-such-bot"),
        (HOSTILE_NAME, "careful"),
    ];
    entrants.extend(fillers.iter().map(|name| (name.as_str(), "random")));
    let contest = Contest::new(&entrants);
    let standings = contest.standings("--games 12 --round-seconds 40 --time-bank 0.2");
    assert_eq!((standings.len(), names(&standings)[0]), (20, HOSTILE_NAME));
    for (place, row) in standings.iter().enumerate() {
        assert_eq!(
            (&row["games"], &row["forfeits"]),
            (&12.into(), &if place < 17 { 0 } else { 12 }.into()),
            "{row}"
        );
        assert!(row["uncertainty"].as_f64().unwrap() > 50.0);
    }
    let page = fs::read_to_string(contest.path("out/index.html")).unwrap();
    assert!(page.contains("&lt;script&gt;alert(&quot;1&quot;)") && !page.contains("<script>alert"));
    assert!(page.contains("time bank of 0.2 s") && !page.contains("secret-flag"));
    let links = page
        .split("href=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap());
    let files: Vec<&str> = links
        .filter(|link| link.starts_with("replays/") || link.starts_with("forfeits/"))
        .collect();
    assert_eq!(files.len(), 60 + 24);
    assert!(
        files
            .iter()
            .all(|file| fs::exists(contest.path(&format!("out/{file}"))).unwrap())
    );
    assert!(
        printed(
            "verify",
            &[&contest.path("out/replays/contest-60.pacreplay")]
        )
        .starts_with("verified")
    );
}

#[test]
fn an_interrupted_contest_goes_on_to_the_same_standings() {
    let contest = Contest::new(&[
        ("a", "greedy"),
        ("b", "random"),
        ("c", "greedy"),
        ("d", "random"),
        ("e", "careful"),
    ]);
    let flags = "--round-seconds 20 --jobs 1 --games 8";
    let whole = contest.standings(flags);
    let journal = fs::read_to_string(contest.path("out/games.jsonl")).unwrap();
    let cut = journal.match_indices('\n').nth(4).unwrap().0 + 20;
    fs::write(contest.path("out/games.jsonl"), &journal[..cut]).unwrap();
    fs::write(contest.path("out/replays/contest-1.pacreplay"), "kept").unwrap();
    let errors = String::from_utf8(contest.with(sim, flags).stderr).unwrap();
    assert!(errors.starts_with("Resuming: 4 of 10 games"), "{errors}");
    assert_eq!(contest.standings(flags), whole);
    assert_eq!(
        fs::read(contest.path("out/replays/contest-1.pacreplay")).unwrap(),
        b"kept"
    );
    assert_eq!(
        contest.standings("--round-seconds 20 --games 12")[0]["games"],
        12
    );
}

#[test]
fn a_folder_that_holds_something_else_is_left_alone() {
    let contest = Contest::new(&[("a", "greedy"), ("b", "random")]);
    contest.standings("--games 2 --round-seconds 5");
    assert!(
        contest
            .with(complaint, "--round-seconds 6")
            .contains("another choice of game")
    );
    let journal = fs::File::open(contest.path("out/games.jsonl")).unwrap();
    journal.lock().unwrap();
    assert!(
        contest
            .with(complaint, "--round-seconds 5")
            .contains("running there now")
    );
    fs::remove_file(contest.path("out/games.jsonl")).unwrap();
    assert!(
        contest
            .with(complaint, "--round-seconds 5")
            .contains("not a contest's")
    );
}

#[test]
fn entrants_play_apart_or_as_whole_teams_where_the_rules_say() {
    for game in [
        "--rules labyrinth",
        "--teams 2 --round-seconds 60",
        "--seats 6 --round-seconds 60",
    ] {
        let contest = Contest::new(&[("worst", "random"), ("best", "ace"), ("middle", "careful")]);
        let standings = contest.standings(&format!("--games 6 {game}"));
        assert_eq!(names(&standings), ["best", "middle", "worst"], "{game}");
        assert!(standings.iter().all(|row| row["games"] == 6), "{game}");
    }
}
