//! Finding, keeping and losing a seat.

use pacarena_server::room::{Access, Encoding, Incoming, RoomKind, limits};
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, Join, JoinRole, LinkReport, RefusalCode,
};
use pacarena_shared::units::{Dir, seconds};
use pacarena_tests::virtual_net::hosted;

use super::rig::{Rig, private, settings};

fn two_seats(kind: RoomKind) -> Rig {
    Rig::new(kind, settings(r#"{"seats":2,"seed":3,"bots":["careful"]}"#))
}

#[test]
fn the_game_waits_for_its_first_visitor_and_stands_still_after_its_last() {
    let mut rig = two_seats(private());
    let silent = rig.open();
    rig.run(100);
    assert_eq!(rig.room.state().tick, 0);
    let watcher = rig.join_with(Join::new("", JoinRole::Spectator));
    rig.run(99);
    rig.send(watcher, ClientMessage::Leave);
    rig.run(limits::JOIN_TICKS);
    assert_eq!(rig.room.state().tick, 100);
    assert_eq!(rig.refusal(silent), Some(RefusalCode::TimedOut));
    assert!(rig.room.is_empty());
}

#[test]
fn a_newcomer_takes_a_bots_seat_with_no_score_and_leaving_hands_it_to_the_next() {
    let mut rig = two_seats(private());
    rig.join("Ada");
    rig.run(seconds(10));
    assert!(rig.room.state().players[1].score > 100);
    let (bob, eve) = (rig.join("Bob"), rig.join("Eve"));
    assert_eq!((rig.seat(bob), rig.seat(eve)), (Some(1), None));
    assert!(rig.score(bob) <= 50);

    rig.ask(bob, ClientMessage::Leave);
    assert_eq!(
        (rig.seat(eve), &*rig.room.roster().seats[1].name),
        (Some(1), "Eve")
    );
    rig.ask(eve, ClientMessage::Watch);
    assert!(rig.seat(eve).is_none() && rig.room.roster().seats[1].bot.is_some());
    assert!(
        rig.room.state().players[1].score > 100,
        "the bot has its own points back"
    );
}

#[test]
fn a_second_tab_is_the_same_person_and_the_first_can_take_it_back() {
    let mut rig = two_seats(private());
    let (ada, _) = (rig.join_as_host("Ada"), rig.join("Bob"));
    rig.run(seconds(5));
    let score = rig.score(ada);
    let guesser = rig.join_with(Join {
        token: Some("0".repeat(32)),
        ..rig.resuming(ada)
    });
    assert_eq!(rig.seat(guesser), None);
    let mut older = ada;
    for _ in 0..2 {
        let newer = rig.resume(ada);
        assert_eq!(rig.refusal(older), Some(RefusalCode::Replaced));
        assert_eq!(rig.welcome(newer), rig.welcome(ada));
        assert!(score > 0 && rig.score(newer) >= score);
        older = newer;
    }
    assert_eq!(rig.room.people().len(), 3);
}

#[test]
fn a_kept_seat_is_freed_in_the_end_but_one_closed_on_purpose_at_once() {
    let mut rig = two_seats(private());
    let (ada, bob) = (rig.join("Ada"), rig.join("Bob"));
    rig.run(seconds(5));
    let score = rig.score(bob);
    rig.drop_link(ada);
    rig.handle(bob, Incoming::Closed { on_purpose: true });
    let bob = rig.resume(bob);
    assert_eq!((rig.seat(bob), &*rig.welcome(bob).name), (Some(1), "Bob"));
    assert!(score > 0 && rig.score(bob) >= score);
    rig.handle(bob, Incoming::Closed { on_purpose: true });
    let (eve, max) = (rig.join("Eve"), rig.join("Max"));
    rig.run(seconds(120));
    assert_eq!((rig.seat(eve), rig.seat(max)), (Some(1), None));
    rig.run(limits::SEAT_KEPT_TICKS - seconds(119));
    assert_eq!(rig.seat(max), Some(0));
}

#[test]
fn those_who_wait_are_told_their_place_and_keep_it_while_away() {
    let mut rig = Rig::new(private(), settings(r#"{"seats":4}"#));
    let [ada, bob, cy, host, eve] = ["Ada", "Bob", "Cy", "Host", "Eve"].map(|name| match name {
        "Host" => rig.join_as_host(name),
        _ => rig.join(name),
    });
    let places =
        |rig: &Rig, sockets: [usize; 3]| sockets.map(|socket| rig.welcome(socket).queue_place);
    assert_eq!(places(&rig, [bob, cy, eve]), [None, None, Some(1)]);
    rig.configure(host, r#"{"seats":2}"#);
    assert!(rig.seat(host).is_some() && rig.seat(ada).is_some());
    assert_eq!(places(&rig, [bob, cy, eve]), [Some(1), Some(2), Some(3)]);

    rig.drop_link(bob);
    rig.ask(ada, ClientMessage::Leave);
    assert!(
        rig.seat(cy).is_some(),
        "a seat does not wait for somebody who is away"
    );
    let bob = rig.resume(bob);
    assert_eq!(places(&rig, [bob, cy, eve]), [Some(1), None, Some(2)]);
}

#[test]
fn nobody_shares_a_name_with_a_person_or_a_bot() {
    let mut rig = two_seats(private());
    let bot = rig.room.roster().seats[1].name.clone();
    let long = "Sixteen letters!";
    let sockets = ["Sam", "sam", "Sam", long, long, &bot].map(|name| rig.join(name));
    let names = sockets.map(|socket| rig.welcome(socket).name.clone());
    assert_eq!(
        names[..5],
        ["Sam", "sam 2", "Sam 3", long, "Sixteen letter 2"]
    );
    assert_ne!(names[5], bot);
    rig.ask(sockets[3], ClientMessage::Rename("SAM".into()));
    assert_eq!(rig.welcome(sockets[3]).name, "SAM 4");
}

#[test]
fn a_client_that_talks_but_has_stopped_reading_is_dropped() {
    let mut rig = two_seats(private());
    let ada = rig.join("Ada");
    rig.sockets[ada].stalled = true;
    for _ in 0..10 {
        rig.send(
            ada,
            ClientMessage::Probe {
                seq: 0,
                tick: 0,
                link: LinkReport {
                    seen: 0,
                    ping_ticks: 0,
                },
            },
        );
        rig.run(seconds(1));
    }
    assert_eq!(rig.refusal(ada), Some(RefusalCode::TimedOut));
}

#[test]
fn only_in_a_public_room_does_a_minute_without_steering_cost_the_seat() {
    for (kind, idler_stays) in [(RoomKind::Hostless, false), (private(), true)] {
        let mut rig = two_seats(kind);
        let (idler, steerer) = (rig.join("Idler"), rig.join("Steerer"));
        for second in 0..100 {
            let dir = Dir::from_index(second);
            rig.send(
                steerer,
                ClientMessage::Steer {
                    seq: 0,
                    tick: 0,
                    dir,
                    link: None,
                },
            );
            rig.run(seconds(1));
            assert!(second > 60 || rig.seat(idler).is_some());
        }
        assert_eq!(rig.seat(idler).is_some(), idler_stays);
        assert!(rig.seat(steerer).is_some());
    }
}

#[test]
fn the_showcase_keeps_its_seats_and_spectators_are_limited() {
    let mut rig = two_seats(RoomKind::Showcase);
    let ada = rig.join("Ada");
    rig.send(ada, ClientMessage::TakeSeat(Some(0)));
    assert_eq!(
        (rig.seat(ada), rig.refusal(ada)),
        (None, Some(RefusalCode::NoSeat))
    );
    for number in 0..limits::SPECTATORS {
        rig.arrive(
            Join::new(&number.to_string(), JoinRole::Spectator),
            Encoding::Binary,
        );
    }
    let last_two = [limits::SPECTATORS - 1, limits::SPECTATORS];
    assert_eq!(
        last_two.map(|socket| rig.refusal(socket)),
        [None, Some(RefusalCode::RoomFull)]
    );
}

#[test]
fn a_newcomer_to_a_room_whose_players_closed_their_tabs_gets_a_seat_in_a_fresh_round() {
    let mut rig = Rig::new(RoomKind::Hostless, settings("{}"));
    let four = ["Ada", "Bob", "Cy", "Di"].map(|name| rig.join(name));
    rig.run(seconds(10));
    for socket in four {
        assert_eq!(rig.room.summary().open_seats, 0);
        rig.drop_link(socket);
    }
    assert_eq!(rig.room.summary().open_seats, 4);
    let eve = rig.join("Eve");
    assert_eq!((rig.seat(eve), rig.room.state().clock.0), (Some(0), 0));
    let ada = rig.resume(four[0]);
    assert_eq!((rig.seat(ada), &*rig.welcome(ada).name), (Some(1), "Ada"));
}

#[test]
fn a_lone_quick_player_who_reloads_goes_on_and_one_who_left_starts_afresh() {
    let mut rig = Rig::new(RoomKind::Hostless, settings("{}"));
    let ada = rig.join("Ada");
    rig.run(seconds(10));
    let clock = rig.room.state().clock;
    rig.drop_link(ada);
    rig.run(seconds(2));
    let ada = rig.resume(ada);
    assert_eq!(rig.room.state().clock, clock + 1);
    rig.ask(ada, ClientMessage::Leave);
    rig.resume(ada);
    assert_eq!(rig.room.state().clock.0, 0);
}

#[test]
fn a_hosted_room_offers_quick_play_its_seats_only_in_a_live_round() {
    let mut rig = two_seats(hosted(Access::Public, true));
    let host = rig.join_as_host("Host");
    assert_eq!(rig.room.summary().open_seats, 0);
    rig.command(host, HostCommand::Start);
    assert_eq!(rig.room.summary().open_seats, 1);
    rig.command(host, HostCommand::Lock(true));
    assert_eq!(rig.room.summary().open_seats, 0);
    rig.command(host, HostCommand::Lock(false));
    rig.run(seconds(5));
    rig.drop_link(host);
    assert_eq!(rig.room.summary().open_seats, 0);
}

#[test]
fn json_clients_who_are_in_get_fewer_views_of_a_maze_too_large_for_them_all() {
    let mut rig = two_seats(private());
    let host = rig.join_as_host("Host");
    let viewers: Vec<_> = (0..100).map(|_| rig.watch_views()).collect();
    let views_in_a_second = |rig: &mut Rig| {
        rig.sockets[viewers[0]].received.clear();
        rig.run(seconds(1));
        rig.sockets[viewers[0]].views().count()
    };
    assert_eq!(views_in_a_second(&mut rig), 30);
    rig.configure(host, r#"{"maze":"symmetric:128x128"}"#);
    assert_eq!(views_in_a_second(&mut rig), 15);
    let another = rig.watch_views();
    assert_eq!(rig.refusal(another), Some(RefusalCode::RoomFull));
}

#[test]
fn a_json_client_gets_no_more_views_than_it_asked_for() {
    let mut rig = two_seats(private());
    let viewers = [1, 10, 14, 200].map(|rate| {
        let join = Join {
            views_per_second: std::num::NonZero::new(rate),
            ..Join::new("", JoinRole::Spectator)
        };
        rig.arrive(join, Encoding::Json)
    });
    rig.run(seconds(1));
    rig.sockets
        .iter_mut()
        .for_each(|socket| socket.received.clear());
    rig.run(seconds(2));
    assert_eq!(
        viewers.map(|viewer| rig.sockets[viewer].views().count()),
        [2, 20, 20, 60]
    );
}
