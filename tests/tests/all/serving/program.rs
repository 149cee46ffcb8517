use std::io::Write;
use std::net::TcpListener;
use std::process::{Command, Stdio};

use pacarena_shared::protocol::JoinRole;
use pacarena_tests::endurance::kills;
use pacarena_tests::harness::{Running, Server, checkout, program, wait_for};
use pacarena_tests::wire::Site;
use serde_json::{Value, json};

fn metrics_after_some_play() -> String {
    let server = Server::start(&["--metrics=127.0.0.1:0"]);
    let address = server
        .process
        .word_after("metrics at http://")
        .replace("/metrics", "");
    let site = Site::new(server.address());
    assert_eq!(
        site.get("/metrics").status,
        404,
        "metrics stay off the game's port"
    );
    site.get("/api/nothing");
    let mut player = site.join(&site.make_room(json!({})).code, "Ada", JoinRole::Player);
    player.view_where(|view| view.tick > 10);
    Site::new(address.parse().unwrap()).get("/metrics").text()
}

#[test]
fn what_stops_it_from_starting_is_one_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    let cases = [
        (["--listen", &taken], "in use"),
        (["--metrics", &taken], "in use"),
        (["--node", "AB"], "one letter"),
        (["--trusted-proxy", "nginx"], "IP address"),
        (["--contest", "nowhere"], "no such folder"),
        (["--room", "a/b"], "letters"),
        (["--database", "mysql://ada:hunter2@db/x"], "postgres://"),
        (["--colour", "red"], "--colour"),
    ];
    for (flags, cause) in cases {
        let output = program("pacarena-server")
            .env("PACARENA_LISTEN", "127.0.0.1:0")
            .args(flags)
            .output()
            .unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && output.stdout.is_empty(),
            "{flags:?}"
        );
        assert!(
            error.lines().count() == 1 && error.contains(cause) && !error.contains("hunter2"),
            "{error}"
        );
    }
}

#[test]
fn sigterm_tells_players_and_exits_with_no_secret_in_the_log() {
    let data = tempfile::tempdir().unwrap();
    let mut command = program("pacarena-server");
    let settings = [
        ("LISTEN", "127.0.0.1:0"),
        ("NODE", "z"),
        ("LOG", "debug"),
        ("LOG_JSON", "1"),
    ];
    command.envs(settings.map(|(name, value)| (format!("PACARENA_{name}"), value)));
    let mut server = Running::start(command.env("PACARENA_DATA", data.path()));
    let site = Site::new(server.word_after("listening on http://").parse().unwrap());
    let room = site.make_room(json!({}));
    assert!(room.code.starts_with('Z'));
    let (mut host, _silent) = (site.join_as_host(&room, "Ada"), site.connect());
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(host.farewell(), "shutting_down"));
        assert!(server.terminate().success());
    });
    let log = wait_for("the last line", || {
        Some(server.output()).filter(|log| log.concat().contains("stopped"))
    });
    for line in log.iter().filter(|line| !line.starts_with("listening")) {
        assert!(serde_json::from_str::<Value>(line).unwrap()["message"].is_string());
        assert!(
            !line.contains(&room.code) && !line.contains(&room.host_token),
            "{line}"
        );
    }
}

#[test]
fn a_disk_that_takes_nothing_is_logged_and_play_goes_on() {
    let data = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#"ulimit -f 0 && exec "$0" --listen 127.0.0.1:0 --data "$1""#,
    ]);
    let mut server = Running::start(
        shell
            .arg(program("pacarena-server").get_program())
            .arg(data.path()),
    );
    let site = Site::new(server.word_after("listening on http://").parse().unwrap());
    server.word_after("cannot save scores");
    site.join_as_host(&site.make_room(json!({"public": true})), "Ada")
        .play_until_scoring();
    assert!(server.terminate().success());
    server.word_after("stopping with these ");
}

#[test]
fn scores_that_were_shown_outlive_sigkill() {
    assert!(kills::during_saves(2, 1) >= 2);
    kills::during_migration(3, 1);
}

#[test]
fn metrics_count_rooms_and_refusals() {
    let metrics = metrics_after_some_play();
    let is_ours = |line: &str| line.starts_with('#') || line.starts_with("pacarena_");
    assert!(metrics.lines().all(is_ours), "{metrics}");
    for line in [
        "pacarena_rooms 3",
        "pacarena_store_saving 1",
        "pacarena_refusals_total{code=\"not_found\"} 1",
    ] {
        assert!(
            metrics.lines().any(|written| written == line),
            "{line} is not in {metrics}"
        );
    }
}

#[test]
#[ignore = "needs promtool"]
fn promtool_accepts_the_metrics() {
    let mut promtool = Command::new("promtool")
        .args(["check", "metrics"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    promtool
        .stdin
        .take()
        .unwrap()
        .write_all(metrics_after_some_play().as_bytes())
        .unwrap();
    assert!(promtool.wait().unwrap().success());
}

#[test]
#[ignore = "needs Python's websockets"]
fn a_python_client_written_from_the_docs_joins_steers_and_scores() {
    let server = Server::start(&[]);
    let mut python = Command::new("python3");
    python
        .arg(checkout().join("tests/protocol_client.py"))
        .arg(server.address().to_string());
    let score: u32 = Running::start(&mut python)
        .word_after("scored ")
        .parse()
        .unwrap();
    assert!(score >= 100);
}

#[test]
fn a_proxy_that_is_set_up_wrongly_is_told_what_to_change_and_logged_once() {
    let mut server = Server::start(&[]);
    let site = Site::new(server.address());
    for _ in 0..3 {
        let foreign = site.with_header("Origin", "https://games.example");
        assert!(foreign.get("/api/rooms").text().contains("--allow-origin"));
        assert!(
            site.get("/r/ANY/ws")
                .text()
                .contains("Upgrade and Connection")
        );
        assert_eq!(site.from("192.0.2.1").get("/healthz").status, 200);
    }
    server.process.terminate();
    server.process.word_after("stopping ");
    for advice in [
        "--allow-origin",
        "Upgrade and Connection",
        "--trusted-proxy",
    ] {
        let log = server.process.output();
        assert_eq!(log.iter().filter(|line| line.contains(advice)).count(), 1);
    }
}
