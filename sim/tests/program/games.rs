//! `play`, `tournament`, `maze`, `verify` and `export`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{complaint, json_lines, printed};

const OLD_REPLAY: &str = "shared/src/replay/version-1.pacreplay";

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
        ("tournament --seats 2", "5 bots do not fit in 2 seats"),
        (
            "play --seats 2 --bots ace,ace,ace",
            "3 bots do not fit in 2 seats",
        ),
        ("play --time-bank 0", "above 0, or off"),
        ("play --teams 9", "teams is from 2 to 4"),
        (
            "play --rules classic --round-seconds 9",
            "only for rules with rivals",
        ),
        ("tournament --wins-needed 2", "is for `play`"),
        ("contest LICENSE", "LICENSE: line 1"),
        ("export LICENSE", "not a Pacarena replay"),
        ("join localhost --bot ace", "not a room's link"),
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

#[test]
fn recording_again_keeps_the_earlier_replay() {
    let folder = TempDir::new().unwrap();
    let record = |bots| {
        let words = format!("play --json --round-seconds 5 --bots {bots} --record");
        let game = &json_lines(&words, &[folder.path().to_str().unwrap()])[0];
        let path = game["replay"].as_str().unwrap().to_owned();
        (fs::read(&path).unwrap(), path)
    };
    let ((first, first_path), (second, second_path)) = (record("random"), record("greedy"));
    assert!(second_path.ends_with("party-0-2.pacreplay") && first != second);
    assert_eq!(fs::read(first_path).unwrap(), first);
}

#[test]
fn a_replay_of_older_rules_is_checked_but_not_run() {
    assert!(printed("verify", &[OLD_REPLAY]).contains("not re-run"));
    assert!(json_lines("export", &[OLD_REPLAY]).len() > 2);
}

#[test]
fn an_export_holds_the_maze_and_views_up_to_the_result() {
    let folder = TempDir::new().unwrap();
    let words = "play --json --round-seconds 10 --bots greedy,random --record";
    let game = &json_lines(words, &[folder.path().to_str().unwrap()])[0];
    let lines = json_lines("export", &[game["replay"].as_str().unwrap()]);
    assert_eq!(lines[0]["maze"]["rules"], "party");
    assert_eq!(lines.len(), 2 + 13 * 30);
    let end = &lines[lines.len() - 1]["view"];
    assert_eq!(
        (&end["phase"], &end["winners"]),
        (&json!("over"), &json!([0]))
    );
    assert_eq!(end["players"][0]["name"], "greedy");
    assert_eq!(end["players"][0]["score"], game["players"][0]["score"]);
}

#[test]
fn the_hosts_choices_reach_the_game() {
    let game = |more: &str| json_lines(&format!("play --json --bots careful{more}"), &[]).remove(0);
    let usual = game("");
    assert_eq!(game(" --round-seconds 20")["ticks"], 1200);
    assert_eq!(game(" --pickups on"), usual);
    for choice in [" --pickups off", " --difficulty hard"] {
        assert_ne!(game(choice)["hash"], usual["hash"], "{choice}");
    }
    let teams = game(" --teams 3");
    let players = teams["players"].as_array().unwrap();
    let places: Vec<&Value> = players.iter().map(|player| &player["place"]).collect();
    assert_eq!((places.len(), &places[..3]), (6, &places[3..]));
}

#[test]
fn a_match_ends_with_its_champion() {
    let text = printed(
        "play --bots random,careful --round-seconds 20 --wins-needed 3",
        &[],
    );
    assert_eq!(text.lines().nth(3), Some("champion: careful in seat 1"));
}

#[test]
fn the_lead_changes_among_equals_more_than_behind_a_runaway() {
    let changes = |bots| -> u64 {
        let games = json_lines(&format!("play --json --games 4 --bots {bots}"), &[]);
        games
            .iter()
            .map(|game| game["lead_changes"].as_u64().unwrap())
            .sum()
    };
    assert!(changes("careful") > 4 + changes("careful,random"));
    let line = printed("play", &[]);
    assert!(
        line.contains("lead changes ") && line.contains("(deaths "),
        "{line}"
    );
}
