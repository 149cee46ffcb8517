//! Rooms that outlive their server, on one machine.

use pacarena_shared::protocol::HostCommand;
use pacarena_shared::protocol::json::Request;
use pacarena_shared::scene::ScenePhase;
use pacarena_tests::endurance::deployment::Node;
use pacarena_tests::endurance::restarts;
use pacarena_tests::harness::{Server, wait_for};
use pacarena_tests::wire::Site;
use serde_json::json;

use super::{player, returning, rooms, wait_for_health};

#[test]
fn players_in_mid_round_come_back_to_their_seats_and_points() {
    let report = restarts::one_server(8);
    assert_eq!(
        (report.returns, report.seats_lost, report.rounds_lost),
        (8, 0, 0)
    );
}

#[test]
fn links_people_hosts_bans_and_wins_outlive_every_way_of_stopping() {
    let mut node = Node::start(&[]);
    let site = node.site();
    let own_codes = || Vec::from_iter(rooms(&site).into_iter().map(|room| room.code));
    let codes = own_codes();
    let room = site.make_room(json!({"seats": 2, "round_seconds": 5}));
    let (mut host, ada) = site
        .try_join(&room.code, player("Ada").hosting(&room.host_token))
        .unwrap();
    let (mut troll, removed) = site.try_join(&room.code, player("Troll")).unwrap();
    host.send(&Request::Host(HostCommand::RemovePerson(removed.person)));
    assert_eq!(troll.farewell(), "removed");
    let over = host.view_where(|view| view.phase == ScenePhase::Over);
    let wins = [over.players[0].wins, over.players[1].wins];
    assert_ne!(wins, [0, 0]);
    host.view_where(|view| view.tick > over.tick + 30);
    // Once this is saved, so is all that was queued before it.
    site.make_room(json!({}));

    for signal in ["KILL", "HUP", "INT", "TERM"] {
        node.signal(signal);
        if signal != "KILL" {
            assert_eq!(host.farewell(), "shutting_down");
        }
        assert_eq!(node.process.wait().success(), signal != "KILL");
        node.start_again();
        assert_eq!(own_codes(), codes);
        assert_eq!(
            site.try_join(&room.code, returning(&removed.token))
                .unwrap_err(),
            "removed"
        );
        let (peer, welcome) = site.try_join(&room.code, returning(&ada.token)).unwrap();
        assert_eq!(
            (&*welcome.name, welcome.seat, welcome.host),
            ("Ada", ada.seat, true),
            "{signal}"
        );
        host = peer;
        assert!(
            host.view().players.iter().map(|seat| seat.wins).eq(wins),
            "{signal}"
        );
    }

    node.stop();
    let saved = String::from_utf8_lossy(&std::fs::read(node.file()).unwrap()).into_owned();
    assert!(saved.contains("Ada"));
    for token in [&ada.token, &removed.token, &room.host_token] {
        assert!(!saved.contains(token));
    }
}

#[test]
fn a_named_room_never_expires_and_a_room_that_has_expired_stays_gone() {
    let mut node = Node::start(&["--room=friday-night", "--room-expiry=1"]);
    let site = node.site();
    let ada = site.try_join("Friday-Night", player("Ada")).unwrap().1;
    assert!(ada.host);
    let code = site.make_room(json!({"public": true})).code;
    wait_for("the other room to expire", || {
        (rooms(&site).len() == 2).then_some(())
    });
    node.stop();
    node.start_again();
    assert_eq!(
        site.try_join(&code, player("")).unwrap_err(),
        "no_such_room"
    );
    assert!(
        site.try_join("fridaynight", returning(&ada.token))
            .unwrap()
            .1
            .host
    );
    assert!(!site.get("/api/rooms").text().contains("FRIDAY"));
}

#[test]
fn a_second_server_on_the_same_data_does_not_run_the_first_ones_rooms() {
    let node = Node::start(&[]);
    let code = node.site().make_room(json!({})).code;
    let second = Server::start(&["--data", node.data.path().to_str().unwrap()]);
    let site = Site::new(second.address());
    assert_eq!(
        site.try_join(&code, player("")).unwrap_err(),
        "no_such_room"
    );
    wait_for_health(&site, "degraded");
    node.site().try_join(&code, player("")).unwrap();
}
