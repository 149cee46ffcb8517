//! An evening in a room, as its people see it.

use pacarena::description::{Command, Value};
use pacarena::input::{Controller, Frame, UiAction};
use pacarena_shared::game::{Difficulty, RuleSet};
use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::Dir;
use pacarena_tests::harness::{Server, wait_for};
use pacarena_tests::wire::Site;
use serde_json::json;

use super::person::{together, visitor};

#[test]
fn a_room_has_the_choices_of_its_form_and_says_that_it_does_not_count() {
    let server = Server::start(&[]);
    let mut host = visitor(&server, "Sam").at_title();
    host.press("make-room");
    host.sees("form-counts");
    host.set("maze", "Twisty");
    host.press("rules-royale");
    for (id, value) in [
        ("round-length", "1:00"),
        ("teams", "2 teams"),
        ("difficulty", "Gentle"),
    ] {
        host.set(id, value);
    }
    host.press("create");
    host.sees("start-game");
    host.reads("Not ranked: another maze");
    let setup = host.visit().session().board().unwrap().setup;
    assert_eq!((setup.rules, setup.options.teams), (RuleSet::Royale, 2));
    assert_eq!(setup.options.difficulty, Difficulty::Gentle);
    assert_eq!(host.visit().roster().unwrap().game.round_seconds, Some(60));
    let team = host.sees("your-team").label;
    host.press("your-team");
    host.until("another team", |host| {
        host.screen().widget("your-team").unwrap().label != team
    });
    host.pad(UiAction::Confirm);
    host.watches("the round", |picture| {
        picture.scene.phase != ScenePhase::Warmup
    });
}

#[test]
fn a_pasted_maze_has_its_fault_named_and_once_mended_is_played_and_kept() {
    let server = Server::start(&[]);
    let mut host = visitor(&server, "Sam").at_title();
    host.press("make-room");
    host.paste("#########\n#P.....o#\n#.##?##.#\n#.......#\n#########");
    host.reads("Line 3, column 5");
    host.press("create");
    host.press("ok");
    host.paste("#########\r\n#P.....o#\r\n#.#####.#\r\n#.......#\r\n#########\r\n");
    host.reads("9 by 5");
    host.press("create");
    host.watches("the maze", |picture| picture.maze.width() == 9);
    host.pad(UiAction::Menu);
    for id in ["host-controls", "change-game", "rules-classic", "apply"] {
        host.press(id);
    }
    host.watches("new rules there", |picture| {
        picture.rules == RuleSet::Classic && picture.maze.width() == 9
    });
}

#[test]
fn guests_are_told_of_an_absent_host_and_an_heir_is_told_and_marked() {
    let server = Server::start(&[]);
    let site = Site::new(server.address());
    let room = site.make_room(json!({"wait": true}));
    let host = site.join_as_host(&room, "Sam");
    let mut guest = visitor(&server, "Ana").entering(&server.link(&room.code));
    guest.reads("Waiting for Sam");
    drop(host);
    guest.hears("Sam is away");

    let mut host = visitor(&server, "Sam").hosting(json!({"wait": true}));
    let mut guest = visitor(&server, "Sam").entering(&host.link(&server));
    guest.hears("you are Sam 2");
    host.until("company", |host| host.visit().has_company());
    host.pad(UiAction::Menu);
    host.press("leave");
    host.press("leave");
    guest.hears("You are now the host");
    assert!(guest.reads("Sam 2, 0").label.contains("host"));
    guest.sees("start-game");
}

#[test]
fn whoever_finds_no_seat_is_told_their_place_and_then_that_they_have_one() {
    let server = Server::start(&[]);
    let mut host =
        visitor(&server, "Sam").hosting(json!({"wait": true, "rules": "classic", "seats": 1}));
    let link = host.link(&server);
    let mut first = visitor(&server, "Ana").entering(&link);
    let mut second = visitor(&server, "Bo").entering(&link);
    first.reads("You are next");
    second.reads("number 2 in line");
    host.pad(UiAction::Menu);
    host.press("just-watch");
    first.hears("You have a seat");
    second.reads("You are next");
    host.sees("start-game");
    host.sees("take-seat");
}

#[test]
fn somebody_who_comes_during_the_results_is_not_in_them() {
    let server = Server::start(&[]);
    let mut host = visitor(&server, "Sam").hosting(json!({"round_seconds": 5, "seats": 2}));
    host.sees("outcome");
    let mut late = visitor(&server, "Ana").opening(&host.link(&server));
    together("the results", &mut [&mut host, &mut late], |people| {
        people[1].screen().widget("result-2").is_some()
    });
    assert!(late.visit().is_seated());
    assert_ne!(late.sees("outcome").key, "you-win");
    let standings = late.visit().roster().unwrap().results.clone();
    for (rank, standing) in (1..).zip(standings) {
        let row = late.sees(&format!("result-{rank}")).label;
        assert!(
            row.contains(&standing.name) && !row.contains("Ana"),
            "{row}"
        );
    }
}

#[test]
fn a_solo_score_is_entered_by_choice_and_its_replay_shows_that_player() {
    let server = Server::start(&[]);
    let mut player = visitor(&server, "Sam").hosting(json!({"rules": "labyrinth", "seats": 1}));
    player.sees("counts-if-chosen");
    for lives in [2, 1, 0] {
        let mut turns = Dir::ALL.into_iter().cycle();
        wait_for("a life to be lost", || {
            player.steer(Controller::Arrows, turns.next()?);
            (player.visit().picture(false)?.subject()?.lives <= lives).then_some(())
        });
    }
    assert_eq!(player.sees("enter-score").value, Value::On(false));
    player.press("enter-score");
    player.until("the choice", |player| {
        player.visit().session().welcome().unwrap().enters_score
    });
    let site = Site::new(server.address());
    wait_for("the score", || {
        player.frame(&Frame::default());
        site.scores("labyrinth&solo=true").pop()
    });

    let mut reader = visitor(&server, "Ana").at_title();
    for id in ["high-scores", "rules-labyrinth", "scores-solo", "score-1"] {
        reader.press(id);
    }
    let row = reader.sees("seat-0");
    assert!(row.label.contains("Sam") && row.value == Value::On(true));
}

#[test]
fn a_replay_opens_from_a_file_and_another_file_is_refused_by_name() {
    let server = Server::start(&[]);
    let mut person = visitor(&server, "Sam").at_title();
    let mut open = |file: &[u8], id: &str| {
        person.act(Frame {
            file: Some(file.to_vec()),
            ..Frame::default()
        });
        person.sees(id);
        person.pad(UiAction::Back);
    };
    open(b"#P..#", "replay-not-one");
    open(
        include_bytes!("../../../../shared/src/replay/version-1.pacreplay"),
        "timeline",
    );
}

#[test]
fn players_with_no_host_vote_and_take_a_vote_back() {
    let server = Server::start(&[]);
    let mut voter = visitor(&server, "Sam").at_title();
    voter.press("quick-play");
    voter.sees("board");
    let (site, code) = (Site::new(server.address()), &voter.visit().room().code);
    let _others = ["Ana", "Bo"].map(|name| site.join(code, name, JoinRole::Player));
    voter.press("menu");
    voter.press("vote-out");
    let against = voter.reads("Vote against Bo").id;
    voter.press(&against);
    voter.reads("Bo, Votes: 1 of 2");
    voter.press("take-vote-back");
    voter.until("no votes", |voter| {
        voter.visit().roster().unwrap().votes.is_empty()
    });
}

#[test]
fn a_new_link_lets_people_in_and_the_old_one_says_why_it_does_not() {
    let server = Server::start(&[]);
    let mut host = visitor(&server, "Sam").hosting(json!({"wait": true}));
    let old = host.sees("invite-link").label;
    for id in ["menu", "host-controls", "new-link", "new-link"] {
        host.press(id);
    }
    host.sees("link-only");
    visitor(&server, "Ana").entering(&host.sees("invite-link").label);
    visitor(&server, "Bo")
        .opening(&old)
        .sees("refusal-old-link");
}

#[test]
fn a_handicap_shows_in_everybodys_ranking() {
    let server = Server::start(&[]);
    let mut host = visitor(&server, "Sam").hosting(json!({"wait": true}));
    let mut child = visitor(&server, "Ana").entering(&host.link(&server));
    host.pad(UiAction::Menu);
    host.press("host-controls");
    host.press("handicaps");
    let stepper = host.reads("Ana").id;
    host.command(Command::Step(stepper, -1));
    assert!(child.reads("Points ×3").label.contains("Ana"));
}

#[test]
fn an_older_tab_says_that_it_was_taken_over_and_takes_the_seat_back() {
    let server = Server::start(&[]);
    let mut older = visitor(&server, "Sam").hosting(json!({"wait": true}));
    let mut join = Join::new("Sam", JoinRole::Player);
    join.token = older.visit().session().token().map(str::to_owned);
    let newer = Site::new(server.address()).try_join(&older.visit().room().code, join);
    older.press("take-back");
    older.sees("start-game");
    assert_eq!(newer.unwrap().0.farewell(), "replaced");
}

#[test]
fn people_at_one_machine_each_have_their_own_keys_and_see_whose_they_are() {
    let server = Server::start(&[]);
    let mut couch = visitor(&server, "Sam").hosting(json!({"rules": "classic", "seats": 3}));
    for controller in [Controller::Wasd, Controller::Arrows] {
        couch.pad(UiAction::Menu);
        couch.press("add-player");
        couch.steer(controller, Dir::Up);
        couch.watches("two seats", |picture| picture.mine.len() == 2);
    }
    couch.sees("controller-taken");
    couch.pad(UiAction::Back);
    couch.press("resume");
    couch.reads("Sam: ↑←↓→");
    couch.reads(": WASD");
    for (first, second) in [(Dir::Up, Dir::Down), (Dir::Down, Dir::Right)] {
        wait_for("each player's own turn", || {
            couch.steer(Controller::Arrows, first);
            couch.steer(Controller::Wasd, second);
            let picture = couch.visit().picture(false)?;
            let wanted = picture
                .mine
                .iter()
                .map(|&seat| picture.player(seat).unwrap().wanted);
            wanted.eq([first, second]).then_some(())
        });
    }
}
