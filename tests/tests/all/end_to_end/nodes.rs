//! A real window and a real browser through a restart, and behind the proxies of `deploy/`.

use pacarena_shared::protocol::http::RoomSummary;
use pacarena_tests::endurance::deployment::{Node, Postgres, ReverseProxy, Tls};
use pacarena_tests::harness::{Client, Display, Observer, Page, Tab, Window, program, wait_for};
use serde_json::json;

use super::scenes::{Visitors, assert_steers, on_lan};

const BEHIND_PROXY: &str = "--trusted-proxy=127.0.0.1";

fn make_room(node: &Node) -> String {
    node.site()
        .make_room(json!({"maze": "standard", "round_seconds": 3_600}))
        .code
}

fn window_behind(proxy: &ReverseProxy, link: &str) -> Window {
    let mut command = program("pacarena");
    command
        .args(["join", link])
        .env("SSL_CERT_FILE", proxy.certificate());
    Window::open_on(Display::start(), &mut command)
}

/// Checks that both steer on this node, and gives their seats and the round's tick.
fn both_play(page: &mut Page, window: &mut Window, node: &Node, code: &str) -> ([usize; 2], u32) {
    let observer = Observer::watch(node.site().address(), code);
    assert_steers(page, &observer);
    assert_steers(window, &observer);
    (
        [observer.seat_of(page), observer.seat_of(window)],
        observer.latest().tick,
    )
}

/// The browser asks for its page while no node is up, so that the proxy has a failure to log.
fn assert_logs_no_code(proxy: &ReverseProxy, page: &mut Page, code: &str) {
    page.reads("The server is restarting");
    let status = page.evaluate("fetch(location.href).then(answer => answer.status)");
    assert_eq!(status, 502);
    assert!(!proxy.log().contains(code), "{}", proxy.log());
}

#[test]
#[ignore = "needs Caddy, Chromium and Xvfb"]
fn both_clients_ride_through_a_restart_behind_caddy() {
    let mut visitors = Visitors::arrive();
    let mut node = Node::start(&[BEHIND_PROXY]);
    let (caddy, code) = (ReverseProxy::caddy(&node), make_room(&node));
    let link = format!("https://127.0.0.1:{}/r/{code}", caddy.port);
    let (mut page, mut window) = (
        visitors.open("Ada", &on_lan(&link)),
        window_behind(&caddy, &link),
    );
    let (seats, tick) = both_play(&mut page, &mut window, &node, &code);

    node.stop();
    assert_logs_no_code(&caddy, &mut page, &code);
    window.screenshot("restarting");
    node.start_again();
    assert!(Observer::watch(node.site().address(), &code).latest().tick >= tick);
    assert_eq!(both_play(&mut page, &mut window, &node, &code).0, seats);
    page.loses("The server is restarting");
}

#[test]
#[ignore = "needs PostgreSQL, nginx, Chromium and Xvfb"]
fn both_clients_follow_their_room_from_node_to_node_under_a_sub_path() {
    let mut visitors = Visitors::arrive();
    let postgres = Postgres::start();
    let mut nodes = [(); 3].map(|()| Node::start(&[BEHIND_PROXY, &postgres.flag()]));
    let (nginx, code) = (ReverseProxy::nginx(&nodes, Tls::On), make_room(&nodes[0]));
    let site = format!("https://127.0.0.1:{}/pacarena", nginx.port);
    let link = format!("{site}/r/{code}");
    let (mut page, mut window) = (
        visitors.open("Ada", &on_lan(&link)),
        window_behind(&nginx, &link),
    );
    let (seats, _) = both_play(&mut page, &mut window, &nodes[0], &code);
    assert_eq!(page.address(), on_lan(&link));
    assert_eq!(page.errors(), [""; 0]);

    nodes[1].stop();
    nodes[0].stop();
    assert_eq!(both_play(&mut page, &mut window, &nodes[2], &code).0, seats);
    drop(window);

    // Quick play takes the native client's HTTPS, and nginx's way round the stopped nodes.
    let _newcomer = window_behind(&nginx, &site);
    wait_for("the newcomer's room", || {
        let rooms: Vec<RoomSummary> = nodes[2].site().get("/api/rooms").json();
        rooms.into_iter().find(|room| room.players > 0)
    });

    nodes[2].stop();
    assert_logs_no_code(&nginx, &mut page, &code);
    assert!(nginx.log().contains(" 502 from "));
}
