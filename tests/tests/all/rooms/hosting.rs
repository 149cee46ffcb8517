//! Who hosts, and what a host can do.

use pacarena_server::room::{Access, RoomKind, limits};
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::json::Notice;
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, Join, JoinRole, Pace, RefusalCode, ServerMessage,
};
use pacarena_shared::units::seconds;
use pacarena_tests::virtual_net::{HOST_TOKEN, hosted};

use super::rig::{Rig, private, settings};

fn with_host(kind: RoomKind) -> (Rig, usize, usize) {
    let mut rig = Rig::new(kind, settings("{}"));
    let friend = rig.join("Friend");
    let host = rig.join_as_host("Host");
    (rig, host, friend)
}

fn is_warming_up(rig: &Rig) -> bool {
    rig.room.board().setup.warmup
}

/// The minutes of grace in each roster that told a socket of an absent host.
fn graces_told(rig: &Rig, socket: usize) -> Vec<u32> {
    let told = rig.sockets[socket]
        .binary()
        .filter_map(|(_, message)| match message {
            ServerMessage::Roster(roster) => roster.host.as_ref()?.grace_minutes,
            _ => None,
        });
    let mut graces: Vec<_> = told.collect();
    graces.dedup();
    graces
}

fn guest_of(rig: &Rig, socket: usize) -> Join {
    Join {
        guest_of: rig.resuming(socket).token,
        ..Join::new("Guest", JoinRole::Player)
    }
}

#[test]
fn friends_warm_up_unscored_until_the_host_and_nobody_else_starts() {
    let (mut rig, host, friend) = with_host(hosted(Access::Private, true));
    rig.command(friend, HostCommand::Start);
    rig.run(seconds(200));
    assert_eq!(rig.refusal(friend), Some(RefusalCode::NotHost));
    assert!(is_warming_up(&rig) && rig.room.state().outcome().is_none());
    rig.command(host, HostCommand::Start);
    assert!(!is_warming_up(&rig) && rig.store.is_empty());
}

#[test]
fn a_host_who_steps_away_to_send_the_link_keeps_rights_and_seat_and_guests_are_told() {
    for access in [Access::Private, Access::Public] {
        let mut rig = Rig::new(hosted(access, true), settings(r#"{"seats":2}"#));
        let host = rig.join_as_host("Host");
        rig.drop_link(host);
        rig.run(seconds(5));
        let (friend, other) = (rig.join("Friend"), rig.join("Other"));
        rig.run(seconds(280));
        assert!(!rig.is_host(friend) && is_warming_up(&rig));
        assert_eq!(graces_told(&rig, friend), [5, 4, 3, 2, 1]);
        let back = rig.resume(host);
        assert!(rig.is_host(back));
        assert_eq!((rig.seat(back), rig.seat(other)), (Some(0), None));
    }
}

#[test]
fn rights_pass_on_only_in_a_private_room_and_the_servers_own_rooms_have_no_host() {
    let kinds = [
        (hosted(Access::Private, true), true, true),
        (hosted(Access::Public, true), true, false),
        (RoomKind::Hostless, false, false),
    ];
    for (kind, has_host, passes_on) in kinds {
        for leaves in [true, false] {
            let (mut rig, host, friend) = with_host(kind.clone());
            assert_eq!((rig.is_host(host), rig.is_host(friend)), (has_host, false));
            if leaves {
                rig.send(host, ClientMessage::Leave);
            } else {
                rig.drop_link(host);
                rig.skip(limits::AWAY_TICKS);
            }
            rig.run(seconds(1));
            assert_eq!(
                (rig.is_host(friend), is_warming_up(&rig)),
                (passes_on, passes_on)
            );
        }
    }
}

#[test]
fn inherited_controls_stay_over_a_reload_and_are_marked_in_the_roster() {
    let (mut rig, host, heir) = with_host(private());
    let third = rig.join("Third");
    rig.ask(host, ClientMessage::Leave);
    rig.drop_link(heir);
    rig.run(seconds(5));
    let heir = rig.resume(heir);
    assert!(rig.is_host(heir) && !rig.is_host(third));
    let marked = rig.room.roster().seats.into_iter().filter(|seat| seat.host);
    assert_eq!(marked.map(|seat| seat.name).collect::<Vec<_>>(), ["Friend"]);
}

#[test]
fn a_warm_up_whose_maker_never_comes_passes_to_a_guest_and_a_named_room_to_its_first() {
    let mut rig = Rig::new(hosted(Access::Private, true), settings("{}"));
    let friend = rig.join("Friend");
    assert!(!rig.is_host(friend));
    rig.skip(limits::AWAY_TICKS);
    rig.run(seconds(1));
    assert!(rig.is_host(friend));

    let mut rig = Rig::new(RoomKind::Named, settings("{}"));
    let (first, second) = (rig.join("First"), rig.join("Second"));
    assert!(rig.is_host(first) && !rig.is_host(second) && is_warming_up(&rig));
}

#[test]
fn a_host_gets_past_their_own_lock_which_does_not_outlive_everyones_rights() {
    let (mut rig, host, friend) = with_host(private());
    rig.command(host, HostCommand::Lock(true));
    rig.ask(host, ClientMessage::Leave);
    let (stranger, back) = (rig.join("Stranger"), rig.resume(host));
    assert_eq!(rig.refusal(stranger), Some(RefusalCode::RoomLocked));
    assert!(rig.is_in(back));
    rig.ask(back, ClientMessage::Leave);
    rig.drop_link(friend);
    rig.run(limits::AWAY_TICKS + 1);
    let stranger = rig.join("Stranger");
    assert!(rig.is_host(stranger) && !rig.room.roster().locked);

    let (mut rig, host, _) = with_host(hosted(Access::Public, false));
    rig.command(host, HostCommand::Lock(true));
    rig.ask(host, ClientMessage::Leave);
    assert!(!rig.room.summary().locked);
    let back = rig.join_with(rig.resuming(host).hosting(HOST_TOKEN));
    assert!(rig.is_host(back));
}

#[test]
fn a_removed_device_stays_out_with_its_guests_and_a_double_click_removes_one_person() {
    for by_seat in [true, false] {
        let mut rig = Rig::new(private(), settings(r#"{"seats":3}"#));
        let (host, troll) = (rig.join_as_host("Host"), rig.join("Troll"));
        let guest = rig.join_with(guest_of(&rig, troll));
        let next = rig.join("Next");
        let removal = match by_seat {
            true => HostCommand::Remove(1),
            false => HostCommand::RemovePerson(rig.person(troll)),
        };
        rig.send(host, ClientMessage::Host(removal.clone()));
        rig.command(host, removal);
        rig.run(2);
        assert_eq!((rig.seat(next), rig.is_in(next)), (Some(1), true));
        let tries = [
            troll,
            guest,
            rig.resume(troll),
            rig.resume(guest),
            rig.join_with(guest_of(&rig, troll)),
        ];
        assert_eq!(
            tries.map(|socket| rig.refusal(socket)),
            [Some(RefusalCode::Removed); 5]
        );
    }
}

#[test]
fn a_host_sees_and_removes_watchers_and_a_lock_keeps_out_only_strangers() {
    let (mut rig, host, friend) = with_host(private());
    rig.ask(friend, ClientMessage::Watch);
    let viewer = rig.watch_views();
    rig.command(host, HostCommand::Lock(true));
    rig.drop_link(friend);
    let friend = rig.join_with(Join {
        role: JoinRole::Spectator,
        ..rig.resuming(friend)
    });
    assert!(rig.is_in(friend) && rig.seat(friend).is_none());
    rig.run(seconds(1));

    let listed = |socket: usize| {
        rig.sockets[socket]
            .binary()
            .rev()
            .find_map(|(_, message)| match message {
                ServerMessage::People(people) => Some(people.clone()),
                _ => None,
            })
    };
    let people = listed(host).unwrap();
    let seats: Vec<_> = people
        .iter()
        .map(|person| (&*person.name, person.seat))
        .collect();
    assert_eq!(
        seats,
        [("Friend", None), ("Host", Some(1)), ("Viewer", None)]
    );
    assert_eq!(listed(friend), None);
    assert!(
        rig.sockets[viewer]
            .notices()
            .any(|notice| matches!(notice, Notice::Room(room) if room.locked))
    );
    rig.command(host, HostCommand::RemovePerson(people[0].id));
    assert_eq!(rig.refusal(friend), Some(RefusalCode::Removed));
    rig.command(host, HostCommand::RemovePerson(people[1].id));
    assert!(rig.is_host(host) && rig.refusal(host) == Some(RefusalCode::Forbidden));
}

#[test]
fn two_at_one_keyboard_both_come_back_and_only_the_first_could_inherit() {
    let (mut rig, host, friend) = with_host(private());
    let guest = rig.join_with(guest_of(&rig, friend));
    rig.run(seconds(5));
    let scores = [friend, guest].map(|socket| rig.score(socket));
    rig.drop_link(friend);
    rig.drop_link(guest);
    rig.run(seconds(3));
    let back = [friend, guest].map(|socket| rig.resume(socket));
    assert_eq!(back.map(|socket| rig.seat(socket)), [Some(0), Some(2)]);
    assert!(scores[1] > 0 && rig.score(back[0]) >= scores[0] && rig.score(back[1]) >= scores[1]);
    rig.ask(back[0], ClientMessage::Watch);
    rig.ask(host, ClientMessage::Leave);
    assert!(rig.is_host(back[0]));
}

#[test]
fn a_solo_room_lets_in_only_its_own_machine_and_pauses_on_any_server() {
    let mut rig = Rig::new(hosted(Access::Solo, false), settings("{}"));
    let host = rig.join_as_host("Host");
    let (stranger, guest) = (rig.join("Stranger"), rig.join_with(guest_of(&rig, host)));
    assert_eq!(
        (rig.refusal(stranger), rig.seat(guest)),
        (Some(RefusalCode::RoomLocked), Some(1))
    );
    rig.command(host, HostCommand::Pace(Pace::PAUSED));
    rig.command(host, HostCommand::Pace(Pace::FASTEST));
    assert_eq!(
        (rig.refusal(host), rig.room.roster().pace),
        (Some(RefusalCode::Forbidden), Pace::PAUSED)
    );
}

#[test]
fn changing_the_game_keeps_what_is_omitted_and_a_bad_change_keeps_all() {
    let (mut rig, host, _) = with_host(private());
    rig.configure(host, r#"{"rules":"classic","seats":9}"#);
    assert_eq!(
        (rig.refusal(host), rig.room.roster().rules),
        (Some(RefusalCode::BadSettings), RuleSet::Party)
    );
    rig.configure(host, r#"{"rules":"classic"}"#);
    rig.configure(host, r#"{"seats":1}"#);
    assert_eq!(
        (rig.room.roster().rules, rig.seat(host)),
        (RuleSet::Classic, Some(0))
    );
}

#[test]
fn a_host_elsewhere_cannot_change_the_pace_or_make_boards_without_end() {
    let (mut rig, host, _) = with_host(private());
    rig.command(host, HostCommand::Pace(Pace::PAUSED));
    assert_eq!(
        (rig.refusal(host), rig.room.roster().pace),
        (Some(RefusalCode::Forbidden), Pace::NORMAL)
    );
    (0..50).for_each(|_| rig.command(host, HostCommand::Restart));
    let boards = rig.sockets[host]
        .binary()
        .filter(|(_, message)| matches!(message, ServerMessage::Board { .. }));
    assert!((2..10).contains(&boards.count()));
}
