//! The client with no display.
#![cfg(target_os = "linux")]

use std::net::TcpListener;

use pacarena_shared::protocol::JoinRole;
use pacarena_shared::protocol::http::QuickRoom;
use pacarena_tests::harness::{Observer, Running, Server, program};
use pacarena_tests::wire::Site;
use serde_json::json;
use tempfile::TempDir;

use super::scenes::invitation;

fn start(arguments: &[&str]) -> (Running, TempDir) {
    let home = TempDir::new().unwrap();
    let mut command = program("pacarena");
    command
        .args(arguments)
        .env_remove("DISPLAY")
        .env("PACARENA_DATA", home.path())
        .env("XDG_CONFIG_HOME", home.path());
    (Running::start(&mut command), home)
}

#[test]
fn with_no_display_it_says_so_and_serves_a_browser_instead() {
    let (mut process, _home) = start(&[]);
    let address = process.word_after("http://");
    assert!(address.starts_with("127.0.0.1:"), "{address}");
    let site = Site::new(address.trim_end_matches('/').parse().unwrap());
    assert!(site.get("/").text().contains("<title>Pacarena"));
    let QuickRoom { code } = site.post("/api/quick", "").json();
    site.join(&code, "Ada", JoinRole::Player).view();
    site.make_room(json!({}));
    assert!(process.terminate().success());
    assert!(process.output().iter().any(|line| line.contains("display")));
}

#[test]
fn a_host_passes_on_the_choices_of_the_game() {
    let choices = ["--teams", "2", "--round-seconds", "30", "--seats", "6"];
    let (process, _home) = start(&[&["host", "--port", "0"], &choices[..]].concat());
    let (address, code) = invitation(&process);
    assert_eq!(Observer::watch(address, &code).latest().players.len(), 6);
}

#[test]
fn a_public_url_is_in_the_invite_and_its_pages_are_let_in() {
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let flags = [
        "host",
        "--public-url",
        "https://games.example/pac",
        "--port",
        &port.to_string(),
    ];
    let (process, _home) = start(&flags);
    let code = process.word_after("Join at https://games.example/pac/r/");
    let site = Site::new(([127, 0, 0, 1], port).into());
    let tunnelled = site.with_header("origin", "https://games.example");
    tunnelled.join(&code, "Ada", JoinRole::Player).view();
    assert_eq!(
        tunnelled.post("/api/rooms", "{}").refusal(),
        "403 host_only"
    );
    assert!(
        site.with_header("origin", "https://other.example")
            .try_open(&code)
            .is_err()
    );

    let (mut second, _home) = start(&flags);
    assert!(
        !second.wait().success(),
        "the tunnel would lead to the first"
    );
}

#[test]
fn a_room_is_made_on_a_named_server_which_is_remembered() {
    let server = Server::start(&[]);
    let named = format!("http://{}/", server.address());
    let (mut process, home) = start(&["host", "--server", &named]);
    let code = process.word_after(&format!("Join at {named}r/"));
    assert!(process.wait().success());
    Observer::watch(server.address(), &code).latest();
    let stored = std::fs::read_to_string(home.path().join("pacarena/preferences.json"));
    assert!(stored.unwrap().contains(&named));
}
