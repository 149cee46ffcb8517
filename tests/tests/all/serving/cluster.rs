//! Nodes that share a real PostgreSQL.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use pacarena_shared::protocol::JoinRole;
use pacarena_shared::protocol::http::RoomCreated;
use pacarena_tests::endurance::deployment::{Node, Postgres, ReverseProxy, Tls};
use pacarena_tests::endurance::restarts;
use pacarena_tests::harness::{Observer, Proxy, wait_for};
use serde_json::json;

use super::{
    folder_from_0_1, people, player, quick, returning, rooms, score_and_leave, wait_for_health,
    wait_for_score,
};

/// Longer than it takes for a silent node to count as dead.
const TAKEOVER_TIME: Duration = Duration::from_secs(15);

fn nodes<const COUNT: usize>(postgres: &Postgres) -> [Node; COUNT] {
    [(); COUNT].map(|()| Node::start(&[&postgres.flag(), "--room=friday"]))
}

/// Asks as a proxy first does, which takes nothing over.
fn runs(node: &Node, code: &str) -> bool {
    node.site()
        .with_header("Pacarena-Probe", "1")
        .try_join(code, player(""))
        .is_ok()
}

#[test]
#[ignore = "needs PostgreSQL"]
fn rooms_quick_play_scores_and_replays_are_the_same_on_every_node() {
    let postgres = Postgres::start();
    let nodes: [Node; 3] = nodes(&postgres);
    let sites = nodes.each_ref().map(Node::site);
    let room = sites[1].make_room(json!({"public": true, "rules": "classic"}));
    let private = sites[2].make_room(json!({})).code;
    let codes = |site| Vec::from_iter(rooms(site).into_iter().map(|room| room.code));
    assert_eq!(codes(&sites[0])[2..], [room.code.as_str()]);
    assert!(sites.iter().all(|site| codes(site) == codes(&sites[0])));

    let mut sent = HashMap::<String, usize>::new();
    std::thread::scope(|scope| {
        let presses = Vec::from_iter(
            sites
                .iter()
                .cycle()
                .take(30)
                .map(|site| scope.spawn(|| quick(site))),
        );
        presses
            .into_iter()
            .for_each(|press| *sent.entry(press.join().unwrap()).or_default() += 1);
    });
    assert!(sent.values().all(|&count| count <= 4), "{sent:?}");

    for code in [&private, "friday", &codes(&sites[0])[0]] {
        assert_eq!(nodes.iter().filter(|node| runs(node, code)).count(), 1);
    }
    sites[1].join_as_host(&room, "Ada").play_until_scoring();
    for site in &sites {
        let entry = wait_for("the score", || {
            site.scores("classic")
                .into_iter()
                .find(|entry| entry.name == "Ada")
        });
        assert_eq!(
            site.get(&format!("/api/replays/{}", entry.replay)).status,
            200
        );
    }
}

#[test]
#[ignore = "needs PostgreSQL and nginx"]
fn nobody_loses_a_seat_as_nodes_restart_in_turn_and_one_is_killed() {
    let [restarts, kill] = restarts::cluster(48);
    assert!(restarts.returns >= 48);
    assert_eq!(
        (restarts.seats_lost, restarts.rounds_lost, kill.seats_lost),
        (0, 0, 0)
    );
}

#[test]
#[ignore = "needs PostgreSQL and nginx"]
fn while_postgres_is_down_rounds_go_on_links_work_and_scores_wait() {
    let mut postgres = Postgres::start();
    let nodes = nodes(&postgres);
    let nginx = ReverseProxy::nginx(&nodes, Tls::Off);
    let site = nginx.site();
    let code = site.make_room(json!({"public": true})).code;
    postgres.stop();
    nodes
        .iter()
        .for_each(|node| wait_for_health(&node.site(), "degraded"));
    site.join(&code, "Ada", JoinRole::Player)
        .play_until_scoring();
    let made_meanwhile = site.make_room(json!({})).code;
    site.try_join(&quick(&site), player(""))
        .unwrap()
        .1
        .seat
        .unwrap();
    assert_eq!(
        site.try_join("ANOWHERE", player("")).unwrap_err(),
        "storage_unavailable"
    );
    postgres.start_again();
    wait_for_score(&site, "Ada");
    for code in [code, made_meanwhile] {
        wait_for("the room's row", || {
            nodes[0]
                .command(&["admin", "rooms"])
                .unwrap()
                .contains(&code)
                .then_some(())
        });
        assert_eq!(nodes.iter().filter(|node| runs(node, &code)).count(), 1);
    }
}

#[test]
#[ignore = "needs PostgreSQL and nginx"]
fn a_node_that_is_cut_off_from_postgres_alone_keeps_its_rooms_to_itself() {
    let postgres = Postgres::start();
    let link = Proxy::start(
        (Ipv4Addr::LOCALHOST, postgres.port()).into(),
        Duration::ZERO,
    );
    let by_link = postgres.flag().replace(
        &postgres.port().to_string(),
        &link.address().port().to_string(),
    );
    let nodes = [&by_link, &postgres.flag(), &postgres.flag()].map(|flag| Node::start(&[flag]));
    let nginx = ReverseProxy::nginx(&nodes, Tls::Off);
    let code = nodes[0].site().make_room(json!({})).code;
    let observer = Observer::watch(nodes[0].site().address(), &code);
    link.cut();
    std::thread::sleep(TAKEOVER_TIME);
    for name in ["Ada", "Bo", "Cy"] {
        let _peer = nginx.site().join(&code, name, JoinRole::Player);
        observer.sees("them arrive", |view| {
            view.players.iter().any(|seat| seat.name == name)
        });
    }
    assert_eq!(
        nodes.each_ref().map(|node| runs(node, &code)),
        [true, false, false]
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_frozen_nodes_room_reopens_elsewhere_and_it_gives_the_room_up_on_waking() {
    let postgres = Postgres::start();
    let [frozen, other] = nodes(&postgres);
    let RoomCreated { code, host_token } = frozen.site().make_room(json!({}));
    let ada = frozen
        .site()
        .try_join(&code, player("Ada").hosting(&host_token))
        .unwrap()
        .1;
    wait_for("Ada to be saved", || {
        other
            .command(&["admin", "rooms"])
            .unwrap()
            .contains("Ada")
            .then_some(())
    });
    frozen.signal("STOP");
    let (started, site) = (Instant::now(), other.site());
    let back = loop {
        match site.try_join(&code, returning(&ada.token)) {
            Err(_) if started.elapsed() < 4 * TAKEOVER_TIME => {
                std::thread::sleep(Duration::from_millis(200))
            }
            outcome => break outcome,
        }
    };
    frozen.signal("CONT");
    assert_eq!(back.unwrap().1.person, ada.person);
    wait_for("the room to be given up", || {
        (!runs(&frozen, &code)).then_some(())
    });
    assert!(runs(&other, &code));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_file_is_copied_into_postgres_once_with_its_scores_replays_and_rooms() {
    let postgres = Postgres::start();
    let mut alone = Node::start_on(folder_from_0_1(), &[]);
    let code = alone.site().make_room(json!({})).code;
    let ada = alone.site().try_join(&code, player("Ada")).unwrap().1;
    score_and_leave(&alone.site(), "Cy");
    wait_for_score(&alone.site(), "Cy");
    let (scores, main) = (
        alone.site().scores("party"),
        rooms(&alone.site()).remove(0).code,
    );
    alone.stop();

    let copy = |file: PathBuf| alone.command(&["copy", file.to_str().unwrap(), &postgres.flag()]);
    let unmigrated = folder_from_0_1();
    assert_eq!(
        copy(unmigrated.path().join("server.sqlite")).unwrap(),
        "scores: 12 copied\nreplays: 3 copied\n"
    );
    assert!(
        copy(alone.file())
            .unwrap()
            .starts_with("scores: 0 copied\nreplays: 1 copied\n")
    );
    assert!(
        copy("nowhere.sqlite".into())
            .unwrap_err()
            .contains("cannot read nowhere.sqlite")
    );

    let [node] = nodes(&postgres);
    let site = node.site();
    assert_eq!(site.scores("party"), scores);
    assert!(
        scores
            .iter()
            .all(|entry| site.get(&format!("/api/replays/{}", entry.replay)).status == 200)
    );
    assert_eq!(rooms(&site)[0].code, main);
    assert_eq!(
        site.try_join(&code, returning(&ada.token)).unwrap().1.name,
        "Ada"
    );
    node.command(&["admin", "delete-scores", "Ada"]).unwrap();
    assert_eq!(people(&site, "party"), ["Cy"]);
}
