//! Matches, teams, handicaps and exhibitions.

use pacarena_server::room::{Access, RoomKind};
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::{ClientMessage, HostCommand, Ranked, RefusalCode};
use pacarena_shared::units::seconds;
use pacarena_tests::virtual_net::hosted;

use super::rig::{Rig, private, settings};

#[test]
fn the_first_to_enough_wins_is_champion_and_then_a_new_match_starts() {
    let request = r#"{"seats":2,"seed":3,"round_seconds":20,"bots":["careful"],"wins_needed":2}"#;
    let mut rig = Rig::new(private(), settings(request));
    rig.join("Ada");
    rig.run_to_results();
    assert!(rig.room.roster().champions.is_empty());
    rig.run_to_next_round();
    let results = rig.run_to_results();
    assert_eq!(
        (&rig.room.roster().champions[..], results[0].wins),
        (&results[..1], 2)
    );
    rig.run_to_next_round();
    let roster = rig.room.roster();
    assert!(roster.champions.is_empty() && roster.seats[1].wins == 0);
}

#[test]
fn people_pick_teams_that_have_room_or_swap_and_never_in_mid_round() {
    let mut rig = Rig::new(
        hosted(Access::Private, true),
        settings(r#"{"teams":2,"round_seconds":5}"#),
    );
    let people = [rig.join_as_host("Ada"), rig.join("Bob"), rig.join("Cy")];
    let [ada, bob, cy] = people;
    let teams = |rig: &Rig| people.map(|socket| rig.seat(socket).unwrap() % 2);
    assert_eq!(teams(&rig), [0, 1, 0]);
    rig.ask(bob, ClientMessage::PickTeam(0));
    assert_eq!(
        (teams(&rig), rig.refusal(bob)),
        ([0, 1, 0], Some(RefusalCode::NoSeat))
    );
    rig.ask(cy, ClientMessage::PickTeam(1));
    assert_eq!(teams(&rig), [0, 0, 1]);

    rig.command(ada, HostCommand::Start);
    rig.run(seconds(4));
    rig.ask(ada, ClientMessage::PickTeam(1));
    assert_eq!(teams(&rig), [0, 0, 1]);
    let results = rig.run_to_results();
    let winners: Vec<_> = results
        .iter()
        .filter(|row| row.won)
        .map(|row| row.seat % 2)
        .collect();
    assert!(winners == [0, 0] || winners == [1, 1]);
    rig.run_to_next_round();
    assert_eq!(teams(&rig), [1, 0, 1]);
    rig.ask(cy, ClientMessage::PickTeam(2));
    assert_eq!(rig.refusal(cy), Some(RefusalCode::Forbidden));
}

#[test]
fn a_handicap_starts_with_a_round_and_keeps_it_out_of_the_tables() {
    let mut rig = Rig::new(hosted(Access::Public, false), settings("{}"));
    let (parent, child) = (rig.join_as_host("Parent"), rig.join("Child"));
    let handicap = |rig: &Rig| {
        (
            rig.room.state().players[1].handicap,
            rig.room.roster().ranked,
        )
    };
    rig.run(seconds(4));
    rig.command(
        parent,
        HostCommand::Handicap {
            person: rig.person(child),
            level: 200,
        },
    );
    assert_eq!(handicap(&rig), (0, Ranked::Yes));
    rig.command(parent, HostCommand::Restart);
    assert_eq!(handicap(&rig), (3, Ranked::No("handicap".into())));
    rig.command(
        parent,
        HostCommand::Handicap {
            person: rig.person(child),
            level: 0,
        },
    );
    assert_eq!(handicap(&rig), (0, Ranked::Yes));
}

#[test]
fn the_showcase_goes_through_every_rule_set_with_its_bots_changing_seats() {
    let request = r#"{"bots":["greedy","random"],"round_seconds":5,"seed":1}"#;
    let mut rig = Rig::new(RoomKind::Showcase, settings(request));
    rig.join("Watcher");
    let mut games = Vec::new();
    for _ in 0..=RuleSet::ALL.len() {
        let roster = rig.room.roster();
        games.push((roster.rules, roster.seats[0].bot));
        rig.run_to_next_round();
    }
    assert!(
        RuleSet::ALL
            .iter()
            .all(|rules| games.iter().any(|game| game.0 == *rules))
    );
    assert!(games.windows(2).all(|pair| pair[0].1 != pair[1].1));
}
