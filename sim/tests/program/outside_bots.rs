//! `exec:` bots that behave, and those that do not.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{command, json_lines, sim};

/// `each` runs its argument for every view. The folder of the script is `$here`.
const PRELUDE: &str = r#"
here=$(dirname "$0")
steer() { echo '{"steer":{"dir":"up"}}'; }
each() { while read -r line; do case $line in '{"view"'*) eval "$1" ;; esac; done; }
"#;

fn script_bot(folder: &TempDir, script: &str) -> String {
    let path = folder.path().join("bot.sh");
    fs::write(&path, format!("{PRELUDE}{script}\n")).unwrap();
    format!("random,exec:sh '{}'", path.display())
}

/// The script's result in a short game, and what came on standard error. That ends only when
/// every process that the script started has.
fn play(folder: &TempDir, script: &str, flags: &str) -> (Value, String) {
    let words = format!("play --json --round-seconds 5 {flags} --bots");
    let output = sim(&words, &[&script_bot(folder, script)]);
    let mut game: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(game["outcome"], "finished");
    (
        game["players"][1].take(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn a_bot_that_crashes_hangs_or_babbles_forfeits_and_the_game_goes_on() {
    for (script, reason) in [
        ("exit 3", "exited before the game ended (exit status: 3)"),
        ("echo hello", "it printed \"hello\""),
        ("exec cat /dev/zero", "it printed"),
        ("steer; sleep 600; exit", "it hung"),
        ("each 'sleep 0.2; steer'", "it answers too slowly"),
        ("each 'steer; steer'", "two answers"),
        ("each 'steer; sleep 0.01; steer; sleep 0.01'", "two answers"),
        ("while read -r line; do steer; done", "two answers"),
    ] {
        let script = format!("echo my own words >&2; {script}");
        let (player, errors) = play(&TempDir::new().unwrap(), &script, "--time-bank 2");
        assert!(errors.starts_with("my own words\n"), "{errors}");
        assert!(
            errors.contains("in seat 1 forfeits at tick") && errors.contains(reason),
            "{script}: {errors}"
        );
        assert_eq!(
            (&player["won"], &player["score"]),
            (&json!(false), &json!(0))
        );
    }
}

#[test]
fn a_forfeit_names_its_tick_and_saves_the_last_view() {
    let script = r#"each 'case $line in *\"tick\":210,*) exit ;; esac; steer'"#;
    let (player, errors) = play(&TempDir::new().unwrap(), script, "--seed 0");
    assert_eq!(player["forfeit_tick"], 210);
    let saved =
        fs::read_to_string(errors.trim().split_once("last view is in ").unwrap().1).unwrap();
    let lines: Vec<Value> = saved
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(lines[0]["welcome"]["seat"], 1);
    assert!(lines[1]["maze"]["rows"].is_array());
    assert_eq!(lines[2]["view"]["tick"], 210);
}

#[test]
fn a_pause_is_paid_from_the_bank_and_reported() {
    let folder = TempDir::new().unwrap();
    let script = "each 'test $((views += 1)) = 5 && sleep 2.2; steer'";
    for bank in ["--seed 0", "--time-bank off"] {
        let (player, errors) = play(&folder, script, bank);
        assert_eq!((errors.as_str(), &player["forfeit"]), ("", &Value::Null));
        assert!(player["seconds_used"].as_f64().unwrap() >= 2.2);
    }
}

#[test]
fn a_bot_sees_the_end_and_has_time_to_save_but_leaves_nothing_running() {
    let folder = TempDir::new().unwrap();
    let script = r#"sleep 600 &
each 'last=$line; steer'; sleep 1.5; echo saved; echo "$last" > "$here/saved""#;
    let (player, _) = play(&folder, script, "--seed 0");
    let saved: Value =
        serde_json::from_slice(&fs::read(folder.path().join("saved")).unwrap()).unwrap();
    assert_eq!(
        (&saved["view"]["phase"], &player["forfeit"]),
        (&json!("over"), &Value::Null)
    );
    assert_eq!(saved["view"]["players"][1]["score"], player["score"]);
}

#[test]
fn interrupting_the_simulator_ends_its_bots() {
    let folder = TempDir::new().unwrap();
    for signal in ["INT", "TERM", "HUP"] {
        let bots = script_bot(&folder, "echo started >&2; sleep 600; exit");
        let mut command = command("play --time-bank off --bots", &[&bots]);
        let mut simulator = command.stderr(Stdio::piped()).spawn().unwrap();
        let (mut errors, mut text) = (
            BufReader::new(simulator.stderr.take().unwrap()),
            String::new(),
        );
        errors.read_line(&mut text).unwrap();
        let kill = format!("kill -{signal} {}", simulator.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        errors.read_to_string(&mut text).unwrap();
        assert_eq!(
            (text.as_str(), simulator.wait().unwrap().code()),
            ("started\n", Some(130))
        );
    }
}

#[test]
fn an_entrant_that_cannot_start_only_loses_its_own_games() {
    let table = &json_lines(
        r"tournament --json --games 2 --bots random,exec:C:\no\bot.exe",
        &[],
    )[0];
    assert_eq!(table["bots"][0]["wins"]["mean"], 1.0);
    assert_eq!(table["bots"][1]["forfeits"], 2);
}

#[test]
fn pacer_matches_an_outside_bot() {
    let folder = TempDir::new().unwrap();
    let idler = script_bot(&folder, "each steer").replace("random", "pacer");
    let pacers_score = |bots: &str| {
        let game = &json_lines("play --json --round-seconds 60 --bots", &[bots])[0];
        game["players"][0]["score"].as_u64().unwrap()
    };
    assert!(pacers_score(&idler) < pacers_score("pacer,random"));
}

#[test]
#[ignore = "needs Python and Node"]
fn the_starter_bots_beat_random() {
    for starter in ["exec:python3 bots/starter.py", "exec:node bots/starter.js"] {
        let words = "tournament --json --games 2 --round-seconds 60 --bots";
        let best = &json_lines(words, &[&format!("{starter},random")])[0]["bots"][0];
        assert_eq!(
            (&best["bot"], &best["forfeits"]),
            (&json!(starter), &json!(0))
        );
        assert!(best["seconds_used"].as_f64().unwrap() > 0.0);
    }
}
