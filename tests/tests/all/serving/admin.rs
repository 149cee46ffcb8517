//! `pacarena-server admin`, against a running server and a running cluster.

use pacarena_shared::protocol::JoinRole;
use pacarena_shared::replay::Replay;
use pacarena_tests::endurance::deployment::{Node, Postgres};
use pacarena_tests::harness::wait_for;
use pacarena_tests::wire::{Peer, Site};
use serde_json::json;

use super::{
    BEHIND_PROXY, folder_from_0_1, people, player, returning, rooms, score_and_leave,
    wait_for_score,
};

fn admin(node: &Node, words: &[&str]) -> String {
    node.command(&[&["admin"], words].concat()).unwrap()
}

/// Runs a command while a peer reads on, as it must to stay connected, and gives its farewell.
fn farewell_during(peer: &mut Peer, node: &Node, words: &[&str]) -> String {
    std::thread::scope(|scope| {
        scope.spawn(|| admin(node, words));
        peer.farewell()
    })
}

fn wait_for_answer(site: &Site, status: u16) {
    wait_for("the ban to change", || {
        (site.post("/api/quick", "").status == status).then_some(())
    });
}

/// The room is made at `site`, and `elsewhere` is where else a ban must hold.
fn moderate(node: &Node, site: &Site, elsewhere: &Site) {
    let code = &site.make_room(json!({})).code;
    assert!(
        admin(node, &["rooms"])
            .lines()
            .any(|line| line.contains(code) && line.contains("private"))
    );

    let (mut pest, welcome) = site
        .from("192.0.2.1")
        .try_join(code, player("Pest"))
        .unwrap();
    assert_eq!(
        farewell_during(&mut pest, node, &["remove", code, "pest", "--for=5s"]),
        "removed"
    );
    assert_eq!(
        site.try_join(code, returning(&welcome.token)).unwrap_err(),
        "removed"
    );
    wait_for("the removal to lapse", || {
        site.try_join(code, returning(&welcome.token)).ok()
    });
    assert!(
        node.command(&["admin", "remove", code, "Nobody"])
            .unwrap_err()
            .contains("not in room")
    );

    let (mut troll, welcome) = site
        .from("2001:db8::1")
        .try_join(code, player("Troll"))
        .unwrap();
    let listed = std::thread::scope(|scope| {
        let listing = scope.spawn(|| admin(node, &["people", code]));
        troll.view_where(|_| listing.is_finished());
        listing.join().unwrap()
    });
    assert!(
        listed
            .lines()
            .any(|line| line.contains("2001:db8::/64") && line.ends_with("Troll")),
        "{listed}"
    );
    let number = welcome.person.0.to_string();
    assert_eq!(
        farewell_during(&mut troll, node, &["ban", code, &number, "--for=2h"]),
        "banned"
    );
    assert_eq!(
        site.from("2001:db8::2")
            .try_join(code, player("New name"))
            .unwrap_err(),
        "banned"
    );
    wait_for_answer(&elsewhere.from("2001:db8::3"), 403);
    assert!(admin(node, &["bans"]).starts_with("2001:db8::/64 for "));
    admin(node, &["unban", "2001:db8::1"]);
    wait_for_answer(&elsewhere.from("2001:db8::3"), 200);

    let neighbour = site.from("198.51.100.7");
    let mut watcher = neighbour.join(code, "Bo", JoinRole::Spectator);
    assert_eq!(
        farewell_during(
            &mut watcher,
            node,
            &["ban-address", "198.51.100.0/24", "--for=4s"]
        ),
        "banned"
    );
    wait_for_answer(&neighbour, 200);

    let mut last = site.join(code, "Cy", JoinRole::Player);
    assert_eq!(
        farewell_during(&mut last, node, &["close", code]),
        "room_closed"
    );
    wait_for("the room to go", || {
        (!admin(node, &["rooms"]).contains(code)).then_some(())
    });
    assert_eq!(
        elsewhere.try_join(code, player("")).unwrap_err(),
        "no_such_room"
    );
    assert!(
        node.command(&["admin", "close", code])
            .unwrap_err()
            .contains("no room")
    );

    let main = rooms(site).remove(0).code;
    admin(node, &["close", &main]);
    wait_for("the main room to open again", || {
        rooms(site)
            .iter()
            .any(|room| room.code == main)
            .then_some(())
    });
}

#[test]
fn people_are_removed_and_banned_and_rooms_closed_on_one_server() {
    let node = Node::start(&[BEHIND_PROXY]);
    moderate(&node, &node.site(), &node.site());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn people_are_removed_and_banned_and_rooms_closed_in_a_cluster() {
    let postgres = Postgres::start();
    let nodes = [(); 2].map(|()| Node::start(&[BEHIND_PROXY, &postgres.flag()]));
    moderate(&nodes[0], &nodes[1].site(), &nodes[0].site());
}

#[test]
fn a_deleted_name_leaves_the_tables_and_every_replay() {
    let node = Node::start_on(folder_from_0_1(), &[]);
    let site = node.site();
    score_and_leave(&site, "ADA");
    wait_for_score(&site, "ADA");
    let before = site.scores("party");
    assert_eq!(
        admin(&node, &["delete-scores", "ada"]),
        "deleted 3 scores, and took the name out of 3 replays\n"
    );
    assert_eq!(people(&site, "party"), [""; 0]);
    assert_eq!(people(&site, "classic"), ["Zoë 李"]);
    for entry in before {
        let replay =
            Replay::open(site.get(&format!("/api/replays/{}", entry.replay)).body).unwrap();
        let mut cast = replay.cast_at(entry.tick.map_or(*replay.ticks().end(), |tick| tick - 1));
        assert!(cast.all(|holder| holder.name.to_lowercase() != "ada"));
    }
}
