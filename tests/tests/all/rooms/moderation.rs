//! Keeping a troll out: names, votes and new links.

use pacarena_server::room::{Keep, RoomKind, limits};
use pacarena_shared::protocol::{ClientMessage, HostCommand, Join, JoinRole, RefusalCode};

use super::rig::{Rig, private, settings};

#[test]
fn a_name_that_looks_like_anothers_is_numbered_and_an_abusive_one_ignored_among_strangers() {
    let mut rig = Rig::new(RoomKind::Hostless, settings("{}"));
    let names = ["Paul", "Pаul", "PauI", "Pa\u{200d}ul", "Paúl"].map(|name| {
        let socket = rig.join(name);
        rig.welcome(socket).name.clone()
    });
    assert_eq!(
        names.map(|name| name.contains(' ')),
        [false, true, true, true, false]
    );
    for (kind, is_kept) in [(RoomKind::Hostless, false), (private(), true)] {
        let mut rig = Rig::new(kind, settings("{}"));
        let (troll, renamer) = (rig.join("Fuck you"), rig.join("Ada"));
        rig.ask(renamer, ClientMessage::Rename("Fuck off".into()));
        assert_eq!(
            [troll, renamer].map(|socket| rig.welcome(socket).name.starts_with("Fuck")),
            [is_kept; 2]
        );
    }
}

#[test]
fn most_of_the_other_players_can_vote_one_out_for_a_while() {
    let mut rig = Rig::new(RoomKind::Hostless, settings("{}"));
    let [troll, ada, bob] = ["Troll", "Ada", "Bob"].map(|name| rig.join(name));
    let guest = rig.join_with(Join {
        guest_of: rig.resuming(ada).token,
        ..Join::new("Guest", JoinRole::Player)
    });
    let watcher = rig.join("Watcher");
    let vote = ClientMessage::VoteOut(Some(rig.person(troll)));
    for voter in [ada, ada, guest, watcher] {
        rig.ask(voter, vote.clone());
    }
    let tally = rig.room.roster().votes[0];
    assert_eq!((tally.votes, tally.needed, rig.is_in(troll)), (1, 2, true));
    assert_eq!(
        [guest, watcher].map(|socket| rig.refusal(socket)),
        [Some(RefusalCode::Forbidden); 2]
    );
    rig.ask(bob, vote);
    let again = rig.resume(troll);
    assert_eq!(
        [troll, again].map(|socket| rig.refusal(socket)),
        [Some(RefusalCode::Removed); 2]
    );
    rig.now = rig.now.after(limits::VOTED_OUT);
    let later = rig.resume(troll);
    assert!(rig.is_in(later));
}

#[test]
fn nobody_is_voted_out_by_one_rival_or_where_there_is_a_host() {
    for (kind, voters) in [(RoomKind::Hostless, 1), (private(), 3)] {
        let mut rig = Rig::new(kind, settings("{}"));
        let target = rig.join_as_host("Target");
        for _ in 0..voters {
            let voter = rig.join("Voter");
            rig.ask(voter, ClientMessage::VoteOut(Some(rig.person(target))));
        }
        assert!(rig.is_in(target));
    }
}

#[test]
fn a_new_link_shuts_out_the_old_one_and_those_present_stay() {
    let mut rig = Rig::new(private(), settings("{}"));
    let (host, friend) = (rig.join_as_host("Host"), rig.join("Friend"));
    let keys = [(); 2].map(|()| {
        rig.command(host, HostCommand::NewLink);
        rig.room.roster().link_key
    });
    assert!(rig.is_in(friend));
    rig.restart(Keep::People);
    let [old, new] = keys;
    for (key, gets_in) in [(None, false), (old, false), (new, true)] {
        let socket = rig.join_with(Join {
            key,
            ..Join::new("New", JoinRole::Player)
        });
        assert_eq!(
            rig.refusal(socket),
            (!gets_in).then_some(RefusalCode::OldLink)
        );
    }
    let friend = rig.resume(friend);
    assert!(rig.is_in(friend));
}
