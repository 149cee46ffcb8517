//! Taking, keeping and losing seats.

use pacarena_server::room::limits;
use pacarena_shared::game::RuleSet;
use pacarena_shared::units::{Dir, seconds};

use super::*;

fn two_seats(kind: RoomKind) -> Table {
    Table::new(
        kind,
        Settings {
            seats: 2,
            seed: Some(3),
            ..Settings::new(RuleSet::Party)
        },
    )
}

#[test]
fn the_game_waits_for_its_first_visitor_and_stands_still_after_its_last() {
    let mut table = two_seats(hosted(false, false));
    table.open();
    table.run(100);
    assert_eq!(table.room.state().tick, 0);
    let watcher = table.join_with(Join::new("", JoinRole::Spectator));
    table.run(99);
    table.send(watcher, ClientMessage::Leave);
    table.run(limits::JOIN_TICKS);
    assert_eq!(
        (
            table.room.state().tick,
            table.refusal(0),
            table.room.is_empty()
        ),
        (100, Some(RefusalCode::TimedOut), true)
    );
}

#[test]
fn a_newcomer_takes_a_bots_seat_in_mid_round_with_no_score_and_leaving_hands_it_to_the_next() {
    let mut table = two_seats(hosted(false, false));
    table.join("Ada");
    table.run(seconds(10));
    assert!(table.room.state().players[1].score > 100);
    let (bob, eve) = (table.join("Bob"), table.join("Eve"));
    assert_eq!((table.seat(bob), table.seat(eve)), (Some(1), None));
    assert!(table.room.state().players[1].score <= 50);

    table.send(bob, ClientMessage::Leave);
    table.run(1);
    assert_eq!(
        (table.seat(eve), table.room.roster().seats[1].name.as_str()),
        (Some(1), "Eve")
    );
    table.send(eve, ClientMessage::Watch);
    table.run(1);
    assert!(table.seat(eve).is_none() && table.room.roster().seats[1].bot.is_some());
}

#[test]
fn a_token_takes_the_seat_from_a_socket_that_is_still_open_and_a_wrong_one_does_not() {
    let mut table = two_seats(hosted(false, false));
    let (ada, _) = (table.join("Ada"), table.join("Bob"));
    table.run(seconds(5));
    let dots = table.room.state().players[0].tally.dots;
    let guesser = table.join_with(Join {
        token: Some("0".repeat(32)),
        ..table.resuming(ada)
    });
    let again = table.join_with(table.resuming(ada));
    assert_eq!(
        (table.seat(guesser), table.seat(again), table.refusal(ada)),
        (None, Some(0), Some(RefusalCode::Replaced))
    );
    assert_eq!(table.room.roster().seats[0].name, "Ada");
    assert!(dots > 0 && table.room.state().players[0].tally.dots >= dots);
}

#[test]
fn a_kept_seat_is_freed_in_the_end_but_one_closed_on_purpose_as_soon_as_it_is_needed() {
    let mut table = two_seats(hosted(false, false));
    let (ada, bob) = (table.join("Ada"), table.join("Bob"));
    table.drop_link(ada);
    table.send_frame(bob, &Message::Close(None));
    let bob = table.join_with(table.resuming(bob));
    assert_eq!(table.room.roster().seats[1].name, "Bob");
    table.send_frame(bob, &Message::Close(None));
    let (eve, max) = (table.join("Eve"), table.join("Max"));
    table.run(seconds(120));
    assert_eq!((table.seat(eve), table.seat(max)), (Some(1), None));
    table.run(limits::SEAT_KEPT_TICKS - seconds(120));
    assert_eq!(table.seat(max), Some(0));
}

#[test]
fn a_client_that_talks_but_has_stopped_reading_is_dropped() {
    let mut table = two_seats(hosted(false, false));
    let ada = table.join("Ada");
    table.sockets[ada].stalled = true;
    for _ in 0..10 {
        table.send(
            ada,
            ClientMessage::Probe {
                seq: 0,
                tick: 0,
                seen: 0,
                ping_ticks: 0,
            },
        );
        table.run(seconds(1));
    }
    assert_eq!(table.refusal(ada), Some(RefusalCode::TimedOut));
}

#[test]
fn only_in_a_public_room_does_a_minute_without_steering_cost_the_seat() {
    for (kind, idler_stays) in [(RoomKind::Hostless, false), (hosted(false, false), true)] {
        let mut table = two_seats(kind);
        let (idler, steerer) = (table.join("Idler"), table.join("Steerer"));
        for second in 0..100 {
            table.send(
                steerer,
                ClientMessage::Steer {
                    seq: 0,
                    tick: 0,
                    dir: Dir::from_index(second),
                },
            );
            table.run(seconds(1));
            assert!(second > 60 || table.seat(idler).is_some());
        }
        assert_eq!(
            (table.seat(idler).is_some(), table.seat(steerer).is_some()),
            (idler_stays, true)
        );
    }
}

#[test]
fn the_showcase_keeps_its_seats_and_spectators_are_limited() {
    let mut table = two_seats(RoomKind::Showcase);
    let ada = table.join("Ada");
    table.send(ada, ClientMessage::TakeSeat(Some(0)));
    assert_eq!(
        (table.seat(ada), table.refusal(ada)),
        (None, Some(RefusalCode::NoSeat))
    );
    for _ in 0..limits::SPECTATORS {
        let socket = table.open();
        table.send(
            socket,
            ClientMessage::Join(Join::new("", JoinRole::Spectator)),
        );
    }
    assert_eq!(
        [limits::SPECTATORS - 1, limits::SPECTATORS].map(|socket| table.refusal(socket)),
        [None, Some(RefusalCode::RoomFull)]
    );
}

#[test]
fn rounds_follow_each_other_with_their_wins_tallied_and_their_recordings_true() {
    let mut table = two_seats(hosted(false, false));
    table.join("Ada");
    table.run(2 * seconds(194));
    assert_eq!(
        table
            .finished
            .iter()
            .map(|round| round.recording.board.setup.seed)
            .collect::<Vec<_>>(),
        [3, 4]
    );
    assert_eq!(
        table
            .room
            .roster()
            .seats
            .iter()
            .map(|seat| seat.wins)
            .collect::<Vec<_>>(),
        [0, 2]
    );
    for round in &table.finished {
        let rerun = round.recording.rerun(60, |_| {});
        assert!(rerun.outcome().is_some() && round.played_out && !round.default_settings);
        assert!(
            rerun
                .players
                .iter()
                .map(|player| player.score)
                .eq(round.results.iter().map(|result| result.score))
        );
    }
}
