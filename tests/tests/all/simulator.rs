//! `pacarena-sim`, run as a user runs it.

use std::fs;
use std::process::Output;

use pacarena_tests::harness::{Observer, Running, Server, checkout, program};
use serde_json::{Value, json};
use tempfile::TempDir;

const STARTER: &str = "exec:python3 bots/starter.py";

/// `words` are split at spaces, and `more` are passed as they are.
fn sim(words: &str, more: &[&str]) -> Output {
    let mut command = program("pacarena-sim");
    command
        .current_dir(checkout())
        .args(words.split(' '))
        .args(more)
        .output()
        .unwrap()
}

fn printed(words: &str, more: &[&str]) -> String {
    let output = sim(words, more);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn json_lines(words: &str, more: &[&str]) -> Vec<Value> {
    printed(words, more)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn complaint(words: &str, more: &[&str]) -> String {
    let output = sim(words, more);
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && output.stdout.is_empty(),
        "{words}"
    );
    assert_eq!(text.lines().count(), 1, "{text}");
    text
}

#[test]
fn a_game_follows_from_its_seed_however_it_is_run() {
    for rules in ["party", "classic", "royale", "labyrinth"] {
        let play = format!("play --json --rules {rules} --bots random,greedy,careful");
        let games = json_lines(&format!("{play} --seed 5 --games 4 --jobs 3"), &[]);
        assert_eq!(
            games,
            json_lines(&format!("{play} --seed 5 --games 4 --jobs 1"), &[])
        );
        assert_eq!(games[2..3], json_lines(&format!("{play} --seed 7"), &[]));
        assert_ne!(games[0]["hash"], games[1]["hash"]);
        assert_eq!(games[0]["players"][2]["bot"], "careful");
    }
}

#[test]
fn clearing_the_levels_asked_for_wins() {
    let game = &json_lines("play --json --rules classic --bots ace --max-levels 2", &[])[0];
    assert_eq!(
        (&game["outcome"], &game["levels"]),
        (&json!("won"), &json!(2))
    );
}

#[test]
fn a_printed_maze_plays_as_the_one_that_it_came_from() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("mine.lay");
    fs::write(
        &file,
        printed("maze prim --seed 9", &[]).replace('\n', "\r\n"),
    )
    .unwrap();
    let play = "play --rules labyrinth --seed 9 --maze";
    assert_eq!(
        printed(play, &[file.to_str().unwrap()]),
        printed(play, &["prim"])
    );
}

#[test]
fn mistakes_get_one_line_that_names_the_cause() {
    for (words, cause) in [
        ("maze prim:20x20", "both odd"),
        ("maze no-such.lay", "cannot read no-such.lay"),
        (
            "maze LICENSE",
            "LICENSE: line 1, column 1: unknown character",
        ),
        ("play --rules chess", "choose from party"),
        ("play --bots acee", "exec:COMMAND"),
        ("play --bots exec:./no-such-bot", "cannot start the bot"),
        ("play --rules classic --seats 5", "1 to 4 seats"),
        ("play --maze mazes/cupboard.lay --seats 20", "has room for"),
        ("play --games many", "many"),
        ("tournament --seats 2", "4 bots do not fit in 2 seats"),
        ("verify LICENSE", "LICENSE"),
        ("verify", "not provided: <FILE>"),
        ("maze", "not provided: <MAZE>"),
    ] {
        let text = complaint(words, &[]);
        assert!(text.contains(cause), "{words}: {text}");
    }
}

#[test]
fn a_recorded_game_verifies_and_a_cut_one_does_not() {
    let folder = TempDir::new().unwrap();
    let game = &json_lines(
        "play --json --seed 3 --record",
        &[folder.path().to_str().unwrap()],
    )[0];
    let file = folder.path().join("party-3.pacreplay");
    let path = file.to_str().unwrap();
    assert!(printed("verify", &[path]).contains(&game["players"][0]["score"].to_string()));
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
    complaint("verify", &[path]);
}

#[test]
fn a_tournament_plays_whole_rotations_and_ranks_the_bots() {
    let table = &json_lines("tournament --json --bots random,careful --games 5", &[])[0];
    assert_eq!(
        (&table["games"], &table["bots"][0]["bot"]),
        (&json!(6), &json!("careful"))
    );
    assert_eq!(table["bots"][0]["wins"]["mean"], 1.0);
    let apart = printed(
        "tournament --rules labyrinth --bots random,careful --games 5",
        &[],
    );
    assert!(
        apart.find("careful").unwrap() < apart.find("random").unwrap(),
        "{apart}"
    );
}

#[cfg(unix)]
#[test]
fn a_bot_that_crashes_hangs_or_babbles_forfeits_and_the_game_goes_on() {
    let steer = r#"echo {\"steer\":{\"dir\":\"up\"}}"#;
    for (script, reason) in [
        ("exit 3", "exited before the game ended (exit status: 3)"),
        ("echo hello", "it printed \"hello\""),
        ("exec cat /dev/zero", "it printed"),
        (&format!("{steer}; exec sleep 30"), "it hung"),
    ] {
        let bots = format!("random,exec:sh -c 'echo my own words >&2; {script}'");
        let output = sim("play --json --bots", &[&bots]);
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.starts_with("my own words\n"), "{errors}");
        assert!(
            errors.contains("in seat 1 forfeits") && errors.contains(reason),
            "{errors}"
        );
        let game: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(game["outcome"], "finished");
        assert_eq!(
            (&game["players"][0]["won"], &game["players"][1]["score"]),
            (&json!(true), &json!(0))
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_starter_bot_beats_random_in_a_tournament() {
    let table = &json_lines(
        "tournament --json --games 2 --bots",
        &[&format!("{STARTER},random")],
    )[0];
    let best = &table["bots"][0];
    assert_eq!(
        (&best["bot"], &best["forfeits"]),
        (&json!(STARTER), &json!(0))
    );
}

#[test]
#[ignore = "needs Python and its websockets package"]
fn the_starter_bot_plays_live() {
    let server = Server::start(&[]);
    let code = server.make_room(&json!({"bots": ["random"]}));
    let mut python = std::process::Command::new("python3");
    let _bot = Running::start(
        python
            .current_dir(checkout())
            .args(["bots/starter.py", &server.link(&code)]),
    );
    Observer::watch(server.address(), &code).sees("the starter bot to steer and score", |view| {
        view.players
            .iter()
            .any(|player| player.name == "Starter" && player.score >= 300)
    });
}
