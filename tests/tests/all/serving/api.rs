use std::collections::HashSet;

use pacarena_server::Config;
use pacarena_shared::protocol::http::RoomCreated;
use pacarena_shared::protocol::json::Request;
use pacarena_shared::protocol::{HostCommand, Join, JoinRole};
use pacarena_shared::scene::ScenePhase;
use pacarena_tests::harness::wait_for;
use serde_json::json;

use super::{config, player, quick, rooms, serve, start};

#[test]
fn a_new_server_has_a_public_room_and_a_showcase_under_its_letter() {
    let (_server, site) = serve(&["--node=q"]);
    assert_eq!(site.get("/healthz").status, 200);
    let rooms = rooms(&site);
    assert_eq!(
        rooms.iter().map(|room| room.showcase).collect::<Vec<_>>(),
        [false, true]
    );
    assert!(rooms.iter().all(|room| room.code.starts_with('Q')));
    let view = site
        .join(&rooms[0].code.to_lowercase(), "Ada", JoinRole::Player)
        .view();
    assert_eq!(view.players.iter().filter(|player| !player.bot).count(), 1);
}

#[test]
fn rooms_are_private_unless_asked_and_are_as_asked() {
    let (_server, site) = serve(&[]);
    let private: RoomCreated = site.post("/api/rooms", "").json();
    let maze = "#######\n#P...o#\n#.###.#\n#....G#\n#######";
    let public =
        site.make_room(json!({"rules": "classic", "seats": 1, "maze_text": maze, "public": true}));
    let listed = site.get("/api/rooms").text();
    assert!(listed.contains(&public.code));
    for secret in [&private.code, &private.host_token, &public.host_token] {
        assert!(!listed.contains(secret));
    }
    let view = site.join(&public.code, "Ada", JoinRole::Player).view();
    assert_eq!((view.players.len(), view.power), (1, vec![(5, 1)]));
    assert_eq!(
        site.join(&private.code, "Bo", JoinRole::Spectator)
            .view()
            .players
            .len(),
        4
    );
}

#[test]
fn bad_requests_get_a_json_error_and_name_no_file_or_command() {
    let (_server, site) = serve(&[]);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("real.lay");
    std::fs::write(&file, "#####\n#P..#\n#####").unwrap();
    let unplayable = [
        json!({"maze": file}),
        json!({"bots": ["exec:true"]}),
        json!({"rules": "chess"}),
        json!({"seats": 65}),
        json!({"seats": 0}),
        json!({"maze": "prim:999x999"}),
        json!({"maze_text": "#P?#"}),
    ];
    for request in unplayable {
        assert_eq!(
            site.post("/api/rooms", &request.to_string()).refusal(),
            "400 bad_settings",
            "{request}"
        );
    }
    for body in [
        "{",
        "7",
        r#"{"seats":-1}"#,
        r#"{"public":"yes"}"#,
        &"[".repeat(100_000),
    ] {
        assert_eq!(site.post("/api/rooms", body).refusal(), "400 bad_request");
    }
    assert_eq!(
        site.post("/api/rooms", &" ".repeat((128 << 10) + 1))
            .refusal(),
        "413 too_large"
    );
    assert_eq!(
        site.get("/api/scores?rules=chess").refusal(),
        "400 bad_request"
    );
    assert_eq!(
        site.get("/api/replays/..%2Fserver.sqlite").refusal(),
        "404 no_such_replay"
    );
    assert_eq!(site.get("/api/nothing").refusal(), "404 not_found");
    assert_eq!(site.get("/api/quick").refusal(), "405 wrong_method");
    assert_eq!(site.get("/r/ABC/ws").refusal(), "400 bad_request");
    assert_eq!(rooms(&site).len(), 2);
}

#[test]
fn quick_play_fills_one_room_before_it_makes_another() {
    let (_server, site) = serve(&[]);
    let main = rooms(&site).remove(0).code;
    let mut seated = Vec::new();
    for count in 1..=4 {
        assert_eq!(quick(&site), main);
        seated.push(site.join(&main, "Ada", JoinRole::Player));
        wait_for("the seat to be counted", || {
            seated.iter_mut().for_each(|peer| drop(peer.view()));
            (rooms(&site)[0].players == count).then_some(())
        });
    }
    let second = quick(&site);
    assert!(
        rooms(&site)
            .iter()
            .any(|room| room.code == second && room.players == 0 && !room.showcase)
    );
}

#[test]
fn everyone_who_presses_quick_play_at_once_gets_a_seat_in_a_live_round() {
    let (_server, site) = serve(&[]);
    let (warming_up, locked) = (
        json!({"public": true, "wait": true}),
        json!({"public": true}),
    );
    let mut hosts =
        [warming_up, locked].map(|request| site.join_as_host(&site.make_room(request), "Host"));
    hosts[1].send(&Request::Host(HostCommand::Lock(true)));
    wait_for("the lock", || {
        rooms(&site).iter().any(|room| room.locked).then_some(())
    });
    let codes = std::thread::scope(|scope| {
        [(); 24]
            .map(|()| scope.spawn(|| quick(&site)))
            .map(|press| press.join().unwrap())
    });
    assert_eq!(HashSet::<&String>::from_iter(&codes).len(), 6);
    let mut seated = codes.map(|code| site.try_join(&code, player("")).unwrap());
    for (peer, welcome) in &mut seated {
        assert!(welcome.seat.is_some());
        assert_ne!(peer.view().phase, ScenePhase::Warmup);
    }
}

#[test]
fn a_field_that_no_room_has_is_refused_by_name() {
    let (_server, site) = serve(&[]);
    let answer = site.post("/api/rooms", r#"{"seats":3,"password":"x"}"#);
    assert_eq!(answer.refusal(), "400 bad_request");
    assert!(answer.text().contains("password"), "{}", answer.text());
}

#[test]
fn an_unknown_room_is_refused_after_the_upgrade() {
    let (_server, site) = serve(&[]);
    let mut peer = site.open("ANOWHERE");
    peer.send(&Request::Join(Join::new("Ada", JoinRole::Player)));
    assert_eq!(peer.farewell(), "no_such_room");
}

#[test]
fn pages_of_other_sites_are_refused() {
    let (_server, site) = serve(&["--allow-origin=https://friend.example"]);
    let code = quick(&site);
    let foreign = site.with_header("Origin", "https://evil.example");
    assert_eq!(
        foreign.post("/api/rooms", "").refusal(),
        "403 foreign_origin"
    );
    assert!(foreign.try_open(&code).unwrap_err().contains("403"));
    for origin in [
        &format!("http://{}", site.address()),
        "https://friend.example",
    ] {
        site.with_header("Origin", origin)
            .join(&code, "Ada", JoinRole::Player)
            .view();
    }
}

#[test]
fn an_embedded_server_lets_other_machines_play_and_nothing_more() {
    let data = tempfile::tempdir().unwrap();
    let (server, guest) = start(Config {
        embedded: true,
        ..config(data.path(), &[])
    });
    // Through a tunnel, guests come from loopback as the owner does.
    let site = guest.as_owner(server.owner_secret());
    assert_eq!(guest.as_owner("guess").get("/api/scores").status, 403);
    assert_eq!(site.get("/api/scores").status, 200);
    assert_eq!(guest.post("/api/rooms", "").refusal(), "403 host_only");
    assert_eq!(guest.get("/api/scores").refusal(), "403 host_only");
    guest
        .join(&site.make_room(json!({})).code, "Ada", JoinRole::Player)
        .view();
    guest.join(&quick(&guest), "Bo", JoinRole::Player).view();
}

#[test]
fn empty_rooms_expire_but_not_busy_ones_nor_the_servers_own() {
    let (_server, site) = serve(&["--room-expiry=3"]);
    let busy = site.make_room(json!({"public": true})).code;
    let mut player = site.join(&busy, "Ada", JoinRole::Player);
    let empty = site.make_room(json!({"public": true})).code;
    wait_for("the empty room to expire", || {
        (0..5).for_each(|_| drop(player.view()));
        rooms(&site)
            .iter()
            .all(|room| room.code != empty)
            .then_some(())
    });
    assert_eq!(rooms(&site).len(), 3);
    assert_eq!(
        site.try_join(&empty, Join::new("Bo", JoinRole::Player))
            .unwrap_err(),
        "no_such_room"
    );
}

#[test]
fn a_contests_page_and_replays_are_served_and_nothing_else_of_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        "index.html",
        "replays/contest-1.pacreplay",
        "forfeits/contest-1-0.jsonl",
        "games.jsonl",
    ];
    for name in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, name).unwrap();
    }
    let (_server, site) = serve(&["--contest", folder.path().to_str().unwrap()]);
    assert_eq!(site.get("/contest").text(), files[0]);
    assert_eq!(site.get("/api/replays/contest-1").text(), files[1]);
    for name in &files[1..3] {
        assert_eq!(site.get(&format!("/contest/{name}")).text(), *name);
    }
    for path in [
        "/contest/games.jsonl",
        "/contest/forfeits/..%2Fgames.jsonl",
        "/contest/%2E/games.jsonl",
        "/api/replays/contest-2",
    ] {
        assert_eq!(site.get(path).status, 404, "{path}");
    }
    assert_eq!(serve(&[]).1.get("/contest/").status, 404);
}
