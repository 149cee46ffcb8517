//! Every screen, in every language, at every size and both text sizes, with the widest names.

use std::cell::RefCell;
use std::collections::BTreeSet;

use pacarena::description::{Command, Description, Role, Widget};
use pacarena::input::{Controller, Frame, UiAction};
use pacarena::ui::Cut;
use pacarena::words::{LANGUAGES, Language};
use pacarena_shared::dice::Dice;
use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_shared::units::Dir;
use pacarena_tests::endurance::kills::DATABASE_OF_0_1;
use pacarena_tests::harness::Server;
use pacarena_tests::wire::Site;
use serde_json::json;

use super::person::{Person, Visitor, visitor};

const SIZES: [(f32, f32); 8] = [
    (320.0, 454.0),
    (375.0, 553.0),
    (390.0, 844.0),
    (667.0, 331.0),
    (768.0, 1024.0),
    (960.0, 600.0),
    (1280.0, 720.0),
    (1920.0, 1080.0),
];
const WIDE_NAME: &str = "WWWWWWWWWWWWWWWW";
const WIDE_CHINESE_NAME: &str = "欧阳司马诸葛上官东方独孤南宫慕容";
const FINGER_PIXELS: f32 = 44.0;

/// What is wrong with a screen in a window of this size.
fn faults(screen: &Description, (width, height): (f32, f32)) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, widget) in screen.widgets.iter().enumerate() {
        let mut fault = |is_so: bool, what: &str| {
            faults.extend(is_so.then(|| format!("{} {what}", widget.id)));
        };
        let mut window = widget.rect;
        (window.x, window.y, window.w, window.h) = (0.0, 0.0, width, height);
        let is_reachable = match widget.scrolls_in {
            Some(view) => {
                let across = view.left() <= widget.rect.left() + 0.5
                    && widget.rect.right() <= view.right() + 0.5;
                window.encloses(view) && across && view.h >= FINGER_PIXELS
            }
            None => window.encloses(widget.rect),
        };
        fault(!is_reachable, "is outside the window");
        fault(widget.cut, "is cut");
        fault(widget.label.is_empty(), "has no label");
        let is_small = widget.rect.size().min_element() < FINGER_PIXELS - 0.01;
        fault(
            widget.role.is_control() && is_small,
            "is too small to touch",
        );
        for other in &screen.widgets[..index] {
            fault(covers(widget, other), &format!("overlaps {}", other.id));
        }
    }
    faults
}

/// Only a control counts: a banner may lie over the maze, and the connection's graph over a banner.
fn covers(one: &Widget, other: &Widget) -> bool {
    let seen = |widget: &Widget| match widget.scrolls_in {
        Some(view) if one.scrolls_in != other.scrolls_in => widget.rect.intersect(view),
        _ => Some(widget.rect),
    };
    let shared = seen(one)
        .zip(seen(other))
        .and_then(|(one, other)| one.intersect(other));
    (one.role.is_control() || other.role.is_control())
        && ![&one.id, &other.id].contains(&&"board".to_owned())
        && shared.is_some_and(|shared| shared.size().min_element() > 0.5)
}

/// Gathers the faults of one test, so that it reports them all.
#[derive(Default)]
struct Survey(RefCell<BTreeSet<String>>);

impl Survey {
    /// Lays out, in every way, the screen that has the widget `marker`.
    #[track_caller]
    fn check(&self, person: &mut Person, marker: &str) {
        let large = person.app.context().preferences.large_text;
        for size in SIZES {
            for language in LANGUAGES {
                language.select();
                person.resize(size);
                while person.screen().widget(marker).is_none() {
                    person.sees(marker);
                    person.settle();
                }
                let place = format!("{marker} at {size:?} in {}, large {large}", language.tag);
                let faults = faults(person.screen(), size).into_iter();
                (self.0.borrow_mut()).extend(faults.map(|fault| format!("{place}: {fault}")));
            }
        }
        Language::best_for(&[]).select();
    }

    /// Checks the dialog that a button opens, and closes it again.
    #[track_caller]
    fn check_dialog(&self, person: &mut Person, button: &str, marker: &str) {
        person.press(button);
        self.check(person, marker);
        person.pad(UiAction::Back);
    }
}

fn at_both_text_sizes(tour: impl Fn(&Survey, Visitor)) {
    let (server, survey) = (Server::start(&[]), Survey::default());
    for (large, name) in [(false, WIDE_CHINESE_NAME), (true, WIDE_NAME)] {
        let mut visitor = visitor(&server, name);
        visitor.preferences.large_text = large;
        tour(&survey, visitor);
    }
    let faults = Vec::from_iter(survey.0.take());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_title_and_its_dialogs_fit() {
    at_both_text_sizes(|survey, visitor| {
        let site = Site::new(visitor.server.address());
        let room = site.make_room(json!({"public": true, "wait": true, "maze": "prim:31x31"}));
        let _host = site.join_as_host(&room, WIDE_NAME);
        let person = &mut visitor.at_title();
        survey.check_dialog(person, "public-rooms", &format!("room-{}", room.code));
        survey.check(person, "offer-tutorial");
        survey.check_dialog(person, "offer-tutorial", "lesson");
        survey.check(person, "how-to-play");
        survey.check_dialog(person, "how-to-play", "item-jaguar");
        survey.check_dialog(person, "high-scores", "no-scores");
        person.press("settings");
        survey.check(person, "large-text");
        survey.check_dialog(person, "keys", "reset-keys");
        person.press("done");
        person.press("join-by-code");
        person.type_in("AAAAAAAA");
        person.press("join");
        survey.check(person, "refusal-no-such-room");
        person.pad(UiAction::Move(Dir::Down));
        survey.check(person, "backspace");
        survey.check(&mut visitor.opening(&visitor.server.link("AAAAAAAA")), "ok");
    });
}

#[test]
fn the_form_fits() {
    at_both_text_sizes(|survey, visitor| {
        let person = &mut visitor.at_title();
        person.press("make-room");
        survey.check(person, "create");
        survey.check_dialog(person, "server", "server-address");
        person.paste("#####\n#P.?#\n#####");
        survey.check(person, "maze-fault-at");
    });
}

#[test]
fn a_warm_up_and_its_dialogs_fit() {
    at_both_text_sizes(|survey, visitor| {
        let host = &mut visitor.hosting(json!({"wait": true, "teams": 2}));
        survey.check(host, "start-game");
        survey.check_dialog(host, "invite", "link-to-watch");
        host.press("menu");
        survey.check(host, "resume");
        host.press("host-controls");
        let site = Site::new(visitor.server.address());
        let _guest = site.join(&host.visit().room().code, WIDE_NAME, JoinRole::Player);
        host.reads("2 people here");
        survey.check(host, "lock-room");
        survey.check_dialog(host, "handicaps", "handicaps-help");
        host.pad(UiAction::Back);
        host.press("add-player");
        host.steer(Controller::Wasd, Dir::Up);
        host.watches("a second player", |picture| picture.mine.len() == 2);
        survey.check(host, "start-game");
        host.press("menu");
        survey.check_dialog(host, "add-player", "remove-added");
    });
}

#[test]
fn waiting_for_a_host_or_a_seat_fits() {
    at_both_text_sizes(|survey, visitor| {
        let site = Site::new(visitor.server.address());
        let room = site.make_room(json!({"wait": true, "seats": 2}));
        let host = site.join_as_host(&room, WIDE_NAME);
        let link = visitor.server.link(&room.code);
        let guest = &mut visitor.entering(&link);
        drop(host);
        survey.check(guest, "host-away");
        survey.check(&mut visitor.entering(&link), "queue-place");
    });
}

#[test]
fn rounds_fit() {
    at_both_text_sizes(|survey, mut visitor| {
        let player = &mut visitor.hosting(json!({"seats": 12, "teams": 4}));
        player.hears("Go!");
        survey.check(player, "clock");
        player.press("connection");
        survey.check(player, "close-graph");
        player.press("menu");
        survey.check_dialog(player, "leave", "leave-message");
        let link = format!(
            "{}?watch",
            visitor.server.link(&visitor.server.make_room(&json!({})))
        );
        survey.check(&mut visitor.entering(&link), "take-seat");
        let survivor = &mut visitor.hosting(json!({"rules": "royale", "solo": true}));
        // The screen runs ahead, so a pause on what it shows could still fall in the countdown.
        survivor.until("the server to start play", |person| {
            let confirmed = person.visit().session().confirmed();
            confirmed.is_some_and(|state| state.clock.0 > 0)
        });
        survivor.leave_window();
        survey.check(survivor, "next-life");
        visitor.preferences.on_screen_pad = true;
        let solo = &mut visitor.hosting(json!({"rules": "classic", "seats": 1, "solo": true}));
        solo.leave_window();
        // It has paused in its countdown.
        survey.check(solo, "paused");
    });
}

#[test]
fn results_and_their_replay_fit() {
    at_both_text_sizes(|survey, visitor| {
        let player =
            &mut visitor.hosting(json!({"round_seconds": 5, "wins_needed": 1, "solo": true}));
        player.sees("replay");
        player.leave_window();
        survey.check(player, "outcome");
        player.press("replay");
        player.press("play-pause");
        survey.check(player, "timeline");
        player.command(Command::Step("timeline".into(), 1));
        player.command(Command::Step("timeline".into(), 1));
        survey.check(player, "watch-again");
    });
}

#[test]
fn a_vote_a_takeover_and_an_outage_fit() {
    at_both_text_sizes(|survey, visitor| {
        let player = &mut visitor.at_title();
        player.press("quick-play");
        player.sees("board");
        let (site, code) = (
            Site::new(visitor.server.address()),
            player.visit().room().code.clone(),
        );
        let _other = site.join(&code, WIDE_NAME, JoinRole::Player);
        player.press("menu");
        survey.check_dialog(player, "vote-out", "vote-help");
        let mut join = Join::new("Sam", JoinRole::Player);
        join.token = player.visit().session().token().map(str::to_owned);
        let _newer = site.try_join(&code, join);
        survey.check(player, "take-back");

        let doomed = Server::start(&[]);
        let player = &mut Visitor {
            server: &doomed,
            ..visitor
        }
        .hosting(json!({"wait": true}));
        drop(doomed);
        survey.check(player, "leave");
    });
}

#[test]
fn the_tutorial_can_be_finished_and_its_ending_fits() {
    at_both_text_sizes(|survey, visitor| {
        const MOST_FRAMES: u32 = 5000;
        let (person, mut dice) = (&mut visitor.at_title(), Dice::new(0, 0));
        person.press("offer-tutorial");
        for frame in 0..MOST_FRAMES {
            let mut input = Frame::default();
            input
                .steers
                .push((Controller::Arrows, Dir::from_index(dice.below(4))));
            person.frame_at(&input, f64::from(frame) / 4.0);
            if person.screen().widget("lesson-done").is_some() {
                break;
            }
        }
        survey.check(person, "lesson-done");
    });
}

#[test]
fn the_scores_of_version_0_1_are_listed_apart_and_fit() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("server.sqlite"), DATABASE_OF_0_1).unwrap();
    let server = Server::start(&["--data", data.path().to_str().unwrap()]);
    at_both_text_sizes(|survey, visitor| {
        let person = &mut Visitor {
            server: &server,
            ..visitor
        }
        .at_title();
        person.press("high-scores");
        person.sees("score-1");
        survey.check(person, "scores-older");
    });
}

#[test]
fn the_check_finds_each_kind_of_fault() {
    let server = Server::start(&[]);
    let title = visitor(&server, "Sam").at_title().screen().clone();
    let button = title
        .widgets
        .iter()
        .position(|one| one.role == Role::Button)
        .unwrap();
    let spoilers: [fn(&mut Widget); 4] = [
        |widget| widget.cut = true,
        |widget| widget.rect.h = 43.0,
        |widget| widget.rect.h += 20.0,
        |widget| widget.rect.x = -5.0,
    ];
    assert_eq!(faults(&title, (1280.0, 720.0)), [""; 0]);
    for spoil in spoilers {
        let mut spoilt = title.clone();
        spoil(&mut spoilt.widgets[button]);
        assert!(!faults(&spoilt, (1280.0, 720.0)).is_empty());
    }
}
