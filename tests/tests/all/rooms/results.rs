//! Results that are true: on the screen, in the view, in the tables and in the replay.

use pacarena_server::room::{Access, Encoding, RoomKind, RoundRecord};
use pacarena_shared::game::Role;
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, Join, JoinRole, Pace, Ranked, RefusalCode,
};
use pacarena_shared::replay::{self, Replay};
use pacarena_shared::standing::Standing;
use pacarena_shared::units::{Dir, Tick, seconds};
use pacarena_tests::virtual_net::{HOST_TOKEN, hosted};

use super::rig::{Rig, private, settings};

const SHORT_DUEL: &str = r#"{"seats":2,"seed":3,"round_seconds":20,"bots":["careful"]}"#;

pub fn replay_of(record: &RoundRecord) -> Replay {
    Replay::open(replay::record(
        &record.recording,
        &record.cast,
        &record.standings,
    ))
    .unwrap()
}

pub fn names_and_scores(rows: &[Standing]) -> Vec<(String, u32)> {
    rows.iter()
        .map(|row| (row.name.clone(), row.score))
        .collect()
}

/// Plays until a socket's person has some points.
fn earn(rig: &mut Rig, socket: usize) -> u32 {
    rig.run_until(|rig| rig.score(socket) > 0 && rig.room.state().clock.0 > 30);
    rig.score(socket)
}

#[test]
fn those_who_played_stay_in_the_results_whoever_comes_or_goes() {
    let mut rig = Rig::new(private(), settings(SHORT_DUEL));
    let (ada, viewer) = (rig.join("Ada"), rig.watch_views());
    let results = rig.run_to_results();
    assert!(results[0].person.is_none() && results[0].won && !results[1].won);
    let late = rig.join("Late");
    rig.ask(ada, ClientMessage::Leave);
    rig.ask(viewer, ClientMessage::TakeSeat(None));
    rig.run(seconds(1));
    assert_eq!((rig.seat(late), rig.seat(viewer)), (Some(1), Some(0)));
    assert_eq!(rig.room.roster().results, results);
    assert_eq!(rig.room.roster().seats[1].wins, 0);

    let view = rig.sockets[viewer].views().next_back().unwrap();
    let shown: Vec<_> = view
        .players
        .iter()
        .map(|player| (&*player.name, player.bot, player.score))
        .collect();
    assert_eq!(
        shown,
        [
            ("Ada", false, results[1].score),
            (&*results[0].name, true, results[0].score)
        ]
    );
    assert_eq!(view.winners, [1]);
    let stored = replay_of(&rig.store[view.replay.as_ref().unwrap()])
        .standings()
        .unwrap();
    assert_eq!(names_and_scores(&stored), names_and_scores(&results));
}

#[test]
fn somebody_who_closes_the_tab_is_ranked_at_once_and_at_the_end_with_what_they_earned() {
    let mut rig = Rig::new(RoomKind::Hostless, settings("{}"));
    let ada = rig.join("Ada");
    rig.join_with(Join::new("Watcher", JoinRole::Spectator));
    let earned = earn(&mut rig, ada);
    rig.drop_link(ada);
    assert_eq!(rig.table(), [("Ada", earned)]);
    let results = rig.run_to_results();
    assert_eq!(rig.table(), [("Ada", earned)]);
    assert!(results.len() == 5 && results[0].score > earned);

    let [record] = &rig.store.values().collect::<Vec<_>>()[..] else {
        panic!("one round, one record");
    };
    let row = record
        .scores
        .iter()
        .find(|row| row.person.is_some())
        .unwrap();
    let mut replay = replay_of(record);
    assert!(names_and_scores(&replay.standings().unwrap()).contains(&("Ada".into(), earned)));
    let cast = replay
        .cast_at(row.last_tick)
        .nth(row.seat.into())
        .unwrap()
        .name
        .clone();
    let scene = replay.scene_at(row.last_tick - 2).unwrap();
    assert_eq!(
        (&*cast, scene.players[usize::from(row.seat)].score),
        ("Ada", earned)
    );
}

#[test]
fn a_lone_player_who_leaves_is_saved_at_once_with_a_replay_that_ends_on_them() {
    let mut rig = Rig::new(RoomKind::Hostless, settings("{}"));
    let ada = rig.join("Ada");
    let earned = earn(&mut rig, ada);
    rig.send(ada, ClientMessage::Leave);
    assert_eq!(rig.table(), [("Ada", earned)]);
    let replay = replay_of(rig.store.values().next().unwrap());
    assert_eq!(
        replay.cast_at(*replay.ticks().end()).next().unwrap().name,
        "Ada"
    );
    rig.join("Next");
    assert_eq!(
        (rig.table(), rig.room.state().clock.0),
        (vec![("Ada", earned)], 0)
    );
}

#[test]
fn watching_or_leaving_gives_no_new_lives_and_no_second_row() {
    let mut rig = Rig::new(RoomKind::Hostless, settings(r#"{"rules":"classic"}"#));
    let mut ada = rig.join("Ada");
    rig.join_with(Join::new("Watcher", JoinRole::Spectator));
    let lives = |rig: &Rig| rig.room.state().players[0].lives;
    for left in [2, 0] {
        while lives(&rig) > left {
            // Whoever presses nothing for a minute loses the seat.
            let steer = ClientMessage::Steer {
                seq: 0,
                tick: rig.room.state().tick + 1,
                dir: Dir::Left,
                link: None,
            };
            rig.send(ada, steer);
            rig.run(2);
        }
        let score = rig.score(ada);
        rig.ask(ada, ClientMessage::Watch);
        rig.ask(ada, ClientMessage::TakeSeat(None));
        rig.ask(ada, ClientMessage::Leave);
        ada = rig.join_with(Join {
            name: "Ada".into(),
            ..rig.resuming(ada)
        });
        assert_eq!(
            (rig.seat(ada), lives(&rig), rig.table()),
            (Some(0), left, vec![("Ada", score)])
        );
    }

    rig.ask(ada, ClientMessage::Watch);
    rig.join("Newcomer");
    assert_eq!(lives(&rig), 3);
    let lives_of_bots = |rig: &Rig| {
        rig.room.state().players[1..]
            .iter()
            .map(|bot| bot.lives)
            .min()
    };
    assert!(lives_of_bots(&rig).unwrap() > 0);
    rig.ask(ada, ClientMessage::TakeSeat(Some(1)));
    assert_eq!(
        (rig.seat(ada), rig.refusal(ada)),
        (None, Some(RefusalCode::NoSeat))
    );
}

#[test]
fn an_arrival_neither_ends_a_royale_nor_takes_a_win_from_whoever_earned_it() {
    let mut rig = Rig::new(
        private(),
        settings(r#"{"rules":"royale","seats":2,"seed":3}"#),
    );
    rig.join_with(Join::new("Watcher", JoinRole::Spectator));
    rig.run(seconds(4));
    rig.join("Ada");
    rig.run(seconds(1));
    let state = rig.room.state();
    assert!(state.outcome().is_none());
    assert!(
        state
            .players
            .iter()
            .all(|player| player.is_alive() && player.role == Role::Pac)
    );

    let mut rig = Rig::new(private(), settings(SHORT_DUEL));
    let (_, viewer) = (rig.join("Ada"), rig.watch_views());
    rig.run(seconds(22));
    rig.join("Late");
    let results = rig.run_to_results();
    assert!(results[0].won && results[0].left && results[0].person.is_none());
    rig.run(2);
    let view = rig.sockets[viewer].views().next_back().unwrap();
    assert_eq!(
        (&view.winners[..], &view.players[2].name),
        (&[2][..], &results[0].name)
    );
    assert_eq!(view.players[1].name, "Late");
}

#[test]
fn every_game_says_beforehand_whether_it_counts() {
    let ranked = |kind, request| Rig::new(kind, settings(request)).room.roster().ranked;
    assert_eq!(ranked(RoomKind::Hostless, "{}"), Ranked::Yes);
    assert_eq!(
        ranked(
            hosted(Access::Public, true),
            r#"{"rules":"classic","seats":1}"#
        ),
        Ranked::Yes
    );
    assert_eq!(ranked(private(), "{}"), Ranked::IfChosen);
    assert_eq!(
        ranked(private(), r#"{"seats":6}"#),
        Ranked::No("seats".into())
    );
}

#[test]
fn a_private_score_is_entered_by_choice_with_a_replay_that_names_nobody_else() {
    let mut rig = Rig::new(private(), settings("{}"));
    let (ada, _) = (rig.join("Ada"), rig.join("Bob"));
    let results = rig.run_to_results();
    assert!(rig.table().is_empty());
    let earned = rig.score(ada);
    rig.ask(ada, ClientMessage::EnterScore(true));
    assert_eq!(rig.table(), [("Ada", earned)]);

    let names = |record: &RoundRecord| {
        let mut replay = replay_of(record);
        let standings = replay.standings().unwrap();
        let cast = replay
            .cast_at(*replay.ticks().end())
            .map(|change| change.name.clone());
        cast.chain(standings.into_iter().map(|row| row.name))
            .collect::<Vec<_>>()
    };
    let entered = rig
        .store
        .values()
        .find(|record| !record.scores.is_empty())
        .unwrap();
    assert_eq!(entered.scores.len(), 1);
    assert!(names(entered).contains(&"Ada".into()) && !names(entered).contains(&"Bob".into()));
    let own = &rig.store[&rig.room.roster().replay.unwrap()];
    assert!(names(own).contains(&"Bob".into()) && own.standings == results);

    rig.ask(ada, ClientMessage::EnterScore(false));
    assert!(rig.table().is_empty());
}

#[test]
fn a_solo_game_goes_to_its_own_table_unless_it_was_stepped_or_sped_up() {
    let cases = [
        (HostCommand::Pace(Pace::PAUSED), true),
        (HostCommand::Step, false),
        (HostCommand::Pace(Pace::FASTEST), false),
    ];
    for (command, counts) in cases {
        let mut rig = Rig::new(
            hosted(Access::Solo, false),
            settings(r#"{"rules":"classic","seats":1}"#),
        );
        rig.open_as(true);
        rig.ask(
            0,
            ClientMessage::Join(Join::new("Ada", JoinRole::Player).hosting(HOST_TOKEN)),
        );
        rig.ask(0, ClientMessage::EnterScore(true));
        for command in [
            HostCommand::Pace(Pace::PAUSED),
            command,
            HostCommand::Pace(Pace::NORMAL),
        ] {
            rig.command(0, command);
        }
        assert_eq!(rig.room.roster().ranked == Ranked::IfChosen, counts);
        rig.run_to_results();
        let tables = rig.store.values().filter_map(|record| record.table);
        let tables: Vec<_> = tables.map(|table| table.to_string()).collect();
        assert_eq!(tables, ["classic-solo"][..usize::from(counts)]);
    }
}

#[test]
fn rounds_follow_each_other_with_their_wins_tallied_and_their_recordings_true() {
    let mut rig = Rig::new(private(), settings(SHORT_DUEL));
    rig.arrive(Join::new("Ada", JoinRole::Player), Encoding::Json);
    rig.run_to_next_round();
    rig.run_to_next_round();
    let wins: Vec<_> = rig
        .room
        .roster()
        .seats
        .iter()
        .map(|seat| seat.wins)
        .collect();
    assert_eq!(wins, [0, 2]);
    let mut seeds = Vec::new();
    for record in rig.store.values() {
        seeds.push(record.recording.board.setup.seed);
        let rerun = record.recording.rerun(Tick::MAX, |_| {});
        assert!(rerun.outcome().is_some() && record.scores.is_empty());
        let scores: Vec<_> = record.standings.iter().map(|row| row.score).collect();
        assert_eq!(scores, [rerun.players[1].score, rerun.players[0].score]);
    }
    seeds.sort_unstable();
    assert_eq!(seeds, [3, 4]);
}
