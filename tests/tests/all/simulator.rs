//! Outside bots and contests, with a real server. sim/tests has the rest of `pacarena-sim`.

use std::fs;
use std::process::Command;
use std::time::Duration;

use pacarena_shared::protocol::json::View;
use pacarena_tests::harness::{Observer, Proxy, Running, Server, checkout, program};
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
    let starters = ["python3 bots/starter.py", "node bots/starter.js"];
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

/// Serves TLS on a free port of loopback, and passes everything on to the port that it is given.
const TLS_PROXY: &str = r#"
import asyncio, ssl, sys

async def carry(source, sink):
    while chunk := await source.read(65536):
        sink.write(chunk)
    sink.close()

async def serve(near_in, near_out):
    far_in, far_out = await asyncio.open_connection("127.0.0.1", sys.argv[1])
    await asyncio.gather(carry(near_in, far_out), carry(far_in, near_out))

async def main():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("certificate.pem", "key.pem")
    server = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=context)
    print("port", server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()

asyncio.run(main())
"#;

#[test]
#[ignore = "needs Python and OpenSSL"]
fn a_bot_joins_through_tls_that_it_trusts_and_outlasts_a_cut_link() {
    let (server, folder) = (Server::start(&[]), TempDir::new().unwrap());
    let code = server.make_room(&json!({"bots": ["random"]}));
    let request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    let mut openssl = Command::new("openssl");
    openssl
        .current_dir(&folder)
        .args(request.split_whitespace());
    assert!(openssl.output().unwrap().status.success());
    let mut python = Command::new("python3");
    python
        .current_dir(&folder)
        .args(["-c", TLS_PROXY, &server.address().port().to_string()]);
    let tls = Running::start(&mut python);
    let tls_address = format!("127.0.0.1:{}", tls.word_after("port "));
    let cable = Proxy::start(tls_address.parse().unwrap(), Duration::from_millis(80));

    let mut join = program("pacarena-sim");
    let link = format!("https://{}/r/{code}", cable.address());
    join.args(["join", &link, "--bot", "careful", "--name", "Far"]);
    let _bot = Running::start(join.env("SSL_CERT_FILE", folder.path().join("certificate.pem")));
    sees_score(&server, &code, "Far");
    let observer = Observer::watch(server.address(), &code);
    let is_steering = |view: &View| {
        view.players
            .iter()
            .any(|player| player.name == "Far" && !player.bot)
    };
    cable.cut();
    observer.sees("a stand-in to take over", |view| !is_steering(view));
    cable.restore();
    observer.sees("the bot to come back", is_steering);
}
