//! Outside bots and contests, with a real server. sim/tests has the rest of `pacarena-sim`.

use std::fs;
use std::process::Command;

use pacarena_tests::harness::{Observer, Running, Server, checkout, program};
use serde_json::json;
use tempfile::TempDir;

fn sees_score(server: &Server, code: &str, name: &str) {
    Observer::watch(server.address(), code).sees("the bot to steer and score", |view| {
        let mut players = view.players.iter();
        players.any(|player| player.name == name && !player.bot && player.score >= 200)
    });
}

#[test]
#[ignore = "needs Node, and Python with its websockets package"]
fn the_starter_bots_play_live_from_links_as_people_paste_them() {
    let server = Server::start(&[]);
    let starters = [
        "python3 bots/starter.py",
        "node --experimental-websocket bots/starter.js",
    ];
    let mut bots = Vec::new();
    for starter in starters.map(|command| command.split_once(' ').unwrap()) {
        for (scheme, ending) in [("http://", "/"), ("", "?from=chat")] {
            let code = server.make_room(&json!({"bots": ["random"]}));
            let link = format!("{scheme}{}/r/{code}{ending}", server.address());
            let mut command = Command::new(starter.0);
            command
                .current_dir(checkout())
                .args(starter.1.split(' '))
                .arg(link);
            bots.push((Running::start(&mut command), code));
        }
    }
    for (_bot, code) in &bots {
        sees_score(&server, code, "Starter");
    }
}

#[test]
#[ignore = "needs Python"]
fn any_bot_joins_a_live_room_under_a_name_and_plays_its_rounds() {
    let server = Server::start(&[]);
    let code = server.make_room(&json!({"bots": ["random"], "round_seconds": 10}));
    let join = |bot: &str, name: &str| {
        let mut command = program("pacarena-sim");
        command
            .current_dir(checkout())
            .args(["join", &server.link(&code)]);
        Running::start(command.args(["--bot", bot, "--name", name, "--rounds", "1"]))
    };
    let bots = [
        join("ace", "Zoé"),
        join("exec:python3 bots/starter.py", "Snake"),
    ];
    sees_score(&server, &code, "Zoé");
    sees_score(&server, &code, "Snake");
    for mut bot in bots {
        assert!(bot.word_after(" with ").parse::<u32>().unwrap() > 0);
        assert!(bot.wait().success());
    }
}

#[test]
#[ignore = "needs the programs"]
fn an_interrupted_bot_gives_its_seat_back() {
    let server = Server::start(&[]);
    let code = server.make_room(&json!({}));
    let mut command = program("pacarena-sim");
    let mut bot = Running::start(command.args([
        "join",
        &server.link(&code),
        "--bot",
        "greedy",
        "--name",
        "Ada",
    ]));
    let observer = Observer::watch(server.address(), &code);
    observer.sees("it to sit down", |view| {
        view.players.iter().any(|player| player.name == "Ada")
    });
    assert!(bot.terminate().success());
    observer.sees("it to leave", |view| {
        view.players.iter().all(|player| player.name != "Ada")
    });
}

#[test]
#[ignore = "needs the programs"]
fn a_server_gives_a_contests_page_and_the_replays_that_it_links() {
    let folder = TempDir::new().unwrap();
    let (roster, out) = (folder.path().join("roster.toml"), folder.path().join("out"));
    let entry = |bot| format!("[[bot]]\nname = '{bot}'\nrun = '{bot}'\n");
    fs::write(&roster, entry("greedy") + &entry("random")).unwrap();
    let mut contest = program("pacarena-sim");
    contest
        .arg("contest")
        .arg(roster)
        .args(["--games", "2", "--out"])
        .arg(&out);
    assert!(contest.output().unwrap().status.success());
    let server = Server::start(&["--contest", out.to_str().unwrap()]);
    let get = |path: &str| {
        let response = ureq::get(format!("http://{}/{path}", server.address())).call();
        response.map(|mut response| response.body_mut().read_to_vec().unwrap())
    };
    let page = String::from_utf8(get("contest/").unwrap()).unwrap();
    assert!(page.contains(r#"href="../replay/contest-2""#));
    let replay = fs::read(out.join("replays/contest-2.pacreplay")).unwrap();
    assert_eq!(get("api/replays/contest-2").unwrap(), replay);
    assert!(get("contest/games.jsonl").is_err());
}
