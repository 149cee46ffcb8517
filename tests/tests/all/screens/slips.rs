//! A slip destroys nothing, and the screen says only what is so.

use pacarena::description::{Gesture, Value};
use pacarena::input::{Controller, Frame, UiAction};
use pacarena::platform::{self, Shared};
use pacarena_shared::protocol::{JoinRole, Pace};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::Dir;
use pacarena_tests::harness::Server;
use pacarena_tests::wire::Site;
use serde_json::json;

use super::person::{Person, visitor};

/// Two clicks on one spot, a fifth of a second apart.
fn double_click(person: &mut Person, id: &str, between: impl FnOnce(&mut Person)) {
    let mut click = Frame::default();
    click.pointer.click = Some(person.sees(id).rect.center());
    let first = platform::now().as_secs_f64();
    person.frame_at(&click, first);
    between(person);
    person.frame_at(&click, first + 0.2);
    person.settle();
}

#[test]
fn no_key_pressed_twice_leaves_or_restarts_a_round() {
    let server = Server::start(&[]);
    let mut host = visitor(&server, "Sam").hosting(json!({}));
    host.hears("Go!");
    let seed = host.visit().session().board().unwrap().setup.seed;
    host.pad(UiAction::Back);
    assert_eq!(host.screen().screen, "menu");
    for path in [
        &["leave"][..],
        &["just-watch"],
        &["host-controls", "restart-round"],
    ] {
        path.iter().for_each(|id| host.press(id));
        assert_eq!(host.screen().screen, "question");
        host.pad(UiAction::Confirm);
    }
    assert!(host.visit().is_seated());
    assert_eq!(host.visit().session().board().unwrap().setup.seed, seed);
    host.press("restart-round");
    host.press("restart");
    host.watches("a new round", |picture| {
        picture.scene.phase == ScenePhase::Countdown
    });
}

#[test]
fn a_double_tap_on_done_presses_nothing_under_it() {
    let server = Server::start(&[]);
    let mut host = visitor(&server, "Sam").hosting(json!({"wait": true}));
    host.resize((667.0, 331.0));
    host.pad(UiAction::Menu);
    host.press("settings");
    let spot = host.sees("done").rect.center();
    double_click(&mut host, "done", |host| {
        host.settle();
        let mut controls = host
            .screen()
            .widgets
            .iter()
            .filter(|one| one.role.is_control());
        assert!(controls.any(|control| control.rect.contains(spot)));
    });
    assert_eq!(host.screen().screen, "menu");
}

#[test]
fn a_double_click_removes_one_person_and_watchers_are_listed() {
    let server = Server::start(&[]);
    let mut host = visitor(&server, "Sam").hosting(json!({"wait": true}));
    let (site, code) = (
        Site::new(server.address()),
        host.visit().room().code.clone(),
    );
    let _guests = ["Ana", "Bo"].map(|name| site.join(&code, name, JoinRole::Spectator));
    host.pad(UiAction::Menu);
    host.press("host-controls");
    host.reads("Bo, watching");
    let remove = host.reads("Remove Ana").id;
    double_click(&mut host, &remove, |host| drop(host.reads("2 people here")));
    host.press("lock-room");
    host.until("the lock", |host| host.visit().roster().unwrap().locked);
    host.reads("Bo, watching");
}

#[test]
fn a_mistyped_code_keeps_its_text_and_the_focus() {
    let server = Server::start(&[]);
    let code = server.make_room(&json!({}));
    let (start, last) = code.split_at(code.len() - 1);
    let mut person = visitor(&server, "Sam").at_title();
    person.press("join-by-code");
    person.type_in(start);
    person.press("join");
    person.hears("no such room");
    person.type_in(last);
    assert_eq!(person.sees("room-code").value, Value::Text(code.clone()));
    person.pad(UiAction::Confirm);
    person.watches("a seat", |picture| picture.mine.len() == 1);
    assert_eq!(person.visit().room().code, code);
}

#[test]
fn a_link_is_called_copied_only_once_it_has_been() {
    let server = Server::start(&[]);
    let mut person = visitor(&server, "Sam").at_title();
    for (outcome, said) in [
        (Shared::Failed, "could not be copied"),
        (Shared::Copied, "Link copied"),
    ] {
        person.heard.clear();
        person.act(Frame {
            shared: Some(outcome),
            ..Frame::default()
        });
        assert!(matches!(&person.heard[..], [only] if only.contains(said)));
    }
}

#[test]
fn a_hidden_code_is_nowhere_on_the_screen_but_can_still_be_passed_on() {
    let server = Server::start(&[]);
    for hidden in [false, true] {
        let mut visitor = visitor(&server, "Sam");
        visitor.preferences.hide_code = hidden;
        let mut host = visitor.hosting(json!({"wait": true}));
        let code = host.visit().room().code.clone();
        let shows_code = |host: &Person| {
            let mut widgets = host.screen().widgets.iter();
            widgets.any(|widget| widget.label.contains(&code) || widget.id == "qr-code")
        };
        host.settle();
        if hidden {
            // With no card beside the maze, the invitation opens by itself.
            host.press("close");
        }
        assert_eq!(shows_code(&host), !hidden);
        host.press("invite");
        assert_eq!(shows_code(&host), !hidden);
        let link = host.link(&server);
        assert_eq!(host.sees("copy-link").gesture, Some(Gesture::Share(link)));
    }
}

#[test]
fn a_dead_server_shows_as_no_connection_with_a_way_out() {
    let server = Server::start(&[]);
    let mut person = visitor(&server, "Sam").hosting(json!({}));
    person.hears("Go!");
    person.reads("Connection: ");
    drop(server);
    person.reads("No connection");
    person.pad(UiAction::Confirm);
    assert_eq!(person.screen().screen, "question");
    person.press("leave");
    person.sees("quick-play");
}

#[test]
fn just_me_is_closed_to_others_and_waits_while_its_window_is_left_or_covered() {
    let server = Server::start(&[]);
    let mut person = visitor(&server, "Sam").at_title();
    person.press("make-room");
    person.set("open-to", "Just me");
    person.press("create");
    person.sees("board");
    let reaches = |person: &mut Person, pace| {
        person.until("the pace", |person| person.visit().pace() == pace)
    };
    person.leave_window();
    reaches(&mut person, Pace::PAUSED);
    person.steer(Controller::Arrows, Dir::Up);
    reaches(&mut person, Pace::NORMAL);
    person.pad(UiAction::Menu);
    reaches(&mut person, Pace::PAUSED);
    person.pad(UiAction::Confirm);
    reaches(&mut person, Pace::NORMAL);
    visitor(&server, "Ana")
        .opening(&person.link(&server))
        .sees("cannot-join");
}
