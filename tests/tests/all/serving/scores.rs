use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pacarena_server::Config;
use pacarena_shared::protocol::json::Request;
use pacarena_shared::protocol::{HostCommand, JoinRole};
use pacarena_shared::replay::Replay;
use pacarena_shared::scene::ScenePhase;
use pacarena_tests::harness::wait_for;
use pacarena_tests::wire::{Peer, Site};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{
    config, folder_from_0_1, people, quick, score_and_leave, serve, start, wait_for_score,
};

/// Hosts each room under a name and returns once every host has a score.
fn score_in(site: &Site, rooms: &[(&str, Value)]) -> Vec<Peer> {
    let still_playing = AtomicUsize::new(rooms.len());
    let play = |(name, request): &(&str, Value)| {
        let mut host = site.join_as_host(&site.make_room(request.clone()), name);
        host.play_until_scoring();
        // One that stopped reading would be taken for dead.
        still_playing.fetch_sub(1, Relaxed);
        host.view_where(|_| still_playing.load(Relaxed) == 0);
        host
    };
    std::thread::scope(|scope| {
        let hosts: Vec<_> = rooms
            .iter()
            .map(|room| scope.spawn(move || play(room)))
            .collect();
        hosts.into_iter().map(|host| host.join().unwrap()).collect()
    })
}

#[test]
fn stopping_tells_players_and_ranks_only_public_rooms_on_default_settings() {
    let data = TempDir::new().unwrap();
    let (server, site) = start(config(data.path(), &[]));
    let rooms = [
        ("Ranked", json!({"public": true})),
        ("Private", json!({})),
        ("Seeded", json!({"public": true, "seed": 7})),
        ("Easy", json!({"public": true, "bots": ["random"]})),
    ];
    let hosts = score_in(&site, &rooms);
    std::thread::scope(|scope| {
        scope.spawn(|| drop(server));
        for mut host in hosts {
            scope.spawn(move || assert_eq!(host.farewell(), "shutting_down"));
        }
    });

    let (_server, site) = start(config(data.path(), &["--replay-space=0"]));
    assert_eq!(people(&site, "party"), ["Ranked"]);
    assert!(site.scores("classic").is_empty());
    let entry = site
        .scores("party")
        .into_iter()
        .find(|entry| !entry.bot)
        .unwrap();
    let mut replay =
        Replay::open(site.get(&format!("/api/replays/{}", entry.replay)).body).unwrap();
    let end = replay.verify().unwrap().scene;
    assert_eq!(
        end.players[usize::from(entry.seat.unwrap())].score,
        entry.score
    );
}

#[test]
fn a_score_is_listed_when_its_player_leaves_and_its_replay_shows_them() {
    let data = folder_from_0_1();
    let (_server, site) = start(config(data.path(), &[]));
    score_and_leave(&site, "Cy");
    wait_for_score(&site, "Cy");
    let scores = site.scores("party");
    let entry = scores.iter().find(|entry| entry.name == "Cy").unwrap();
    assert_eq!((&*entry.table, &*scores[0].table), ("party", "party-0.1"));
    let mut replay =
        Replay::open(site.get(&format!("/api/replays/{}", entry.replay)).body).unwrap();
    let (seat, tick) = (entry.seat.unwrap(), entry.tick.unwrap());
    assert!(
        replay
            .cast_at(tick - 1)
            .any(|holder| (holder.seat, &*holder.name) == (seat, "Cy"))
    );
    assert_eq!(
        replay.scene_at(tick).unwrap().players[usize::from(seat)].score,
        entry.score
    );
    assert_eq!(
        people(&site, "party")
            .iter()
            .filter(|name| *name == "Ada")
            .count(),
        2
    );
    let newcomer = site.join(&quick(&site), "Di", JoinRole::Player).view();
    assert_eq!(
        newcomer.phase,
        ScenePhase::Countdown,
        "the next visitor gets a fresh round"
    );
}

#[test]
fn a_private_score_is_entered_only_by_choice_and_never_under_an_abusive_name() {
    let (_server, site) = serve(&[]);
    let solo = json!({"rules": "classic", "seats": 1});
    let rooms = [
        ("Shy", solo.clone()),
        ("Fuck You", solo.clone()),
        ("Ada", solo),
    ];
    for (number, mut host) in score_in(&site, &rooms).into_iter().enumerate() {
        host.send(&Request::EnterScore { enter: number > 0 });
        host.send(&Request::Leave {});
        while host.notice().is_some() {}
    }
    let scores = wait_for("the score", || {
        Some(site.scores("classic")).filter(|scores| !scores.is_empty())
    });
    let rows = Vec::from_iter(scores.iter().map(|entry| (&*entry.name, &*entry.table)));
    assert_eq!(rows, [("Ada", "classic-solo")]);
    assert_eq!(site.scores("classic&solo=true"), scores);
    assert_eq!(site.scores("classic&solo=false"), []);
}

#[test]
fn local_play_has_a_table_of_its_own() {
    let data = TempDir::new().unwrap();
    let local = || Config {
        embedded: true,
        ..config(data.path(), &[])
    };
    let (server, site) = start(local());
    let site = site.as_owner(server.owner_secret());
    let hosts = score_in(&site, &[("Ada", json!({"rules": "classic"}))]);
    drop((server, hosts));
    let (server, site) = start(local());
    let site = site.as_owner(server.owner_secret());
    assert_eq!(people(&site, "classic"), ["Ada"]);
    let (_public, site) = start(config(data.path(), &[]));
    assert!(people(&site, "classic").is_empty());
}

#[test]
fn play_goes_on_without_a_disk_and_scores_are_saved_when_it_is_back() {
    let parent = TempDir::new().unwrap();
    let data = parent.path().join("data");
    fs::write(&data, "a file where the folder should be").unwrap();
    let (_server, site) = start(config(&data, &[]));
    let mut host = score_in(&site, &[("Ada", json!({"public": true}))]).remove(0);
    host.send(&Request::Host(HostCommand::Restart));
    host.view_where(|view| view.players.iter().all(|player| player.score == 0));
    host.play_until_scoring();
    assert_eq!(site.get("/api/scores").refusal(), "503 storage_unavailable");
    fs::remove_file(&data).unwrap();
    wait_for_score(&site, "Ada");
}

#[test]
fn a_database_from_0_1_keeps_every_score_and_replay() {
    let data = folder_from_0_1();
    for _life in 0..2 {
        let (_server, site) = start(config(data.path(), &[]));
        let scores = [site.scores("party"), site.scores("classic")].concat();
        let points = [1620, 760, 690, 560, 500, 420, 250, 230, 870, 590, 380, 100];
        assert!(scores.iter().map(|entry| entry.score).eq(points));
        assert_eq!(people(&site, "party"), ["Ada", "Ada"]);
        assert_eq!(people(&site, "classic"), ["Zoë 李"]);
        for entry in scores {
            let file = site.get(&format!("/api/replays/{}", entry.replay)).body;
            let replay = Replay::open(file).unwrap();
            let mut cast = replay.cast_at(*replay.ticks().end());
            assert!(cast.any(|holder| holder.name == entry.name));
        }
    }
}
