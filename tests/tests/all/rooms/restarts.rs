//! A room saved and restored.

use pacarena_server::room::{Keep, Room, RoomKind, SavedRoom, limits};
use pacarena_shared::protocol::{BINARY_VERSION, HostCommand, Pace, RefusalCode};
use pacarena_shared::units::{Tick, seconds};
use pacarena_tests::virtual_net::{HOST_TOKEN, generator};

use super::rig::{Rig, private, settings};

/// A locked room in its second round, with a host, a friend and somebody who was removed.
fn evening() -> (Rig, [usize; 3]) {
    let mut rig = Rig::new(
        private(),
        settings(r#"{"seats":2,"round_seconds":10,"seed":3}"#),
    );
    let people = [
        rig.join_as_host("Host"),
        rig.join("Friend"),
        rig.join("Troll"),
    ];
    rig.command(people[0], HostCommand::RemovePerson(rig.person(people[2])));
    rig.command(people[0], HostCommand::Lock(true));
    rig.run_to_next_round();
    rig.run(seconds(5));
    (rig, people)
}

#[test]
fn people_rights_bans_and_wins_survive_a_stop_and_a_crash_in_bytes_that_hold_no_token() {
    for keep in [Keep::Round, Keep::People] {
        let (mut rig, [host, friend, troll]) = evening();
        let before = rig.room.roster();
        assert!(before.seats.iter().any(|seat| seat.wins == 1));
        let saved = rig.restart(keep);
        let saved = String::from_utf8_lossy(&saved);
        assert!(!saved.contains(HOST_TOKEN) && !saved.contains(&rig.welcome(host).token));
        assert_eq!(rig.room.state().clock.0 > 0, keep == Keep::Round);
        for old in [friend, host] {
            let new = rig.resume(old);
            assert_eq!(rig.welcome(new), rig.welcome(old));
        }
        assert_eq!(rig.room.roster(), before);
        let refusals = [rig.resume(troll), rig.join("Stranger")].map(|socket| rig.refusal(socket));
        assert_eq!(
            refusals,
            [Some(RefusalCode::Removed), Some(RefusalCode::RoomLocked)]
        );
    }
}

#[test]
fn a_restored_round_waits_for_its_players_and_ends_as_it_would_have() {
    let (mut unbroken, _) = evening();
    let results = unbroken.run_to_results();

    let (mut rig, [host, friend, _]) = evening();
    let tick = rig.room.state().tick;
    rig.restart(Keep::Round);
    rig.resume(host);
    rig.run(seconds(1));
    assert_eq!(
        (rig.room.state().tick, rig.room.roster().pace),
        (tick, Pace::PAUSED)
    );
    rig.resume(friend);
    assert_eq!(rig.run_to_results(), results);
    assert_eq!(rig.room.state().hash(), unbroken.room.state().hash());
    let record = &rig.store[&rig.room.roster().replay.unwrap()];
    assert_eq!(&record.recording.rerun(Tick::MAX, |_| {}), rig.room.state());
}

#[test]
fn a_restored_round_does_not_wait_long_for_somebody_who_stays_away() {
    let (mut rig, [host, ..]) = evening();
    let tick = rig.room.state().tick;
    rig.restart(Keep::Round);
    rig.resume(host);
    rig.run(limits::REGROUP_TICKS + 9);
    assert_eq!(rig.room.state().tick, tick + 11);
}

#[test]
fn a_stranger_who_comes_first_after_a_restart_does_not_wipe_a_public_round() {
    for (delay, is_wiped) in [(0, false), (limits::RETURN_TICKS, true)] {
        let mut rig = Rig::new(RoomKind::Hostless, settings("{}"));
        rig.join("Ada");
        rig.run(seconds(5));
        rig.restart(Keep::Round);
        rig.run(delay);
        rig.join("Stranger");
        assert_eq!(rig.room.state().clock.0 == 0, is_wiped);
    }
}

#[test]
fn under_other_rules_or_with_a_damaged_round_only_the_round_starts_again() {
    let (rig, _) = evening();
    let bytes = rig.room.save(Keep::Round);
    let (header, round) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap());
    let edited = |old: &str, new: &str| {
        let header = str::from_utf8(header).unwrap();
        assert!(header.contains(old));
        [header.replace(old, new).as_bytes(), round].concat()
    };
    let older = edited(
        &format!(r#""rules_version":{BINARY_VERSION}"#),
        r#""rules_version":0"#,
    );
    for bytes in [&older, &bytes[..bytes.len() - 9]] {
        let room = Room::restore(SavedRoom::from_bytes(bytes).unwrap(), generator(0));
        assert_eq!((room.state().tick, room.people().len()), (0, 2));
    }
    let newer = SavedRoom::from_bytes(&edited(r#""version":1"#, r#""version":9"#));
    assert!(newer.err().unwrap().to_string().contains("version 9"));
    assert!(SavedRoom::from_bytes(&bytes[..40]).is_err());
}
