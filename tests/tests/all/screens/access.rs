//! Working the screens by pad alone, by touch alone, by ear, and in other languages.

use std::collections::BTreeSet;

use pacarena::description::{Command, Value};
use pacarena::input::{Binding, Frame, UiAction};
use pacarena::ui::Cut;
use pacarena_shared::units::Dir;
use pacarena_tests::harness::Server;
use serde_json::json;

use super::person::{Person, visitor};

const SMALL_PHONE: (f32, f32) = (320.0, 454.0);

/// Walks the focus every way from everywhere that it gets to. Each stop must come into view.
#[track_caller]
fn assert_a_pad_reaches_everything(person: &mut Person) {
    let start = person
        .screen()
        .focus
        .clone()
        .expect("something has the focus");
    let (mut reached, mut unexplored) = (BTreeSet::from([start.clone()]), vec![start]);
    while let Some(from) = unexplored.pop() {
        let keeps_sideways = matches!(person.sees(&from).value, Value::Text(_));
        for dir in [Dir::Down, Dir::Right]
            .into_iter()
            .take(if keeps_sideways { 1 } else { 2 })
        {
            person.command(Command::Focus(from.clone()));
            person.pad(UiAction::Move(dir));
            let stop = person.screen().focus.clone().unwrap();
            let widget = person.sees(&stop);
            assert!(
                widget
                    .scrolls_in
                    .is_none_or(|view| view.encloses(widget.rect)),
                "{stop}"
            );
            unexplored.extend(reached.insert(stop.clone()).then_some(stop));
        }
    }
    for widget in person
        .screen()
        .widgets
        .iter()
        .filter(|one| one.role.is_control())
    {
        assert!(
            reached.contains(&widget.id),
            "{} is out of reach",
            widget.id
        );
    }
}

#[test]
fn a_pad_reaches_every_control_of_every_dialog() {
    let server = Server::start(&[]);
    for size in [SMALL_PHONE, (1280.0, 720.0)] {
        let mut person = visitor(&server, "Sam").at_title();
        person.resize(size);
        assert_a_pad_reaches_everything(&mut person);
        for dialog in ["make-room", "join-by-code", "high-scores", "settings"] {
            person.press(dialog);
            assert_a_pad_reaches_everything(&mut person);
            person.pad(UiAction::Back);
        }
        let mut host = visitor(&server, "Sam").hosting(json!({}));
        host.resize(size);
        host.pad(UiAction::Menu);
        assert_a_pad_reaches_everything(&mut host);
        host.press("host-controls");
        assert_a_pad_reaches_everything(&mut host);
    }
}

#[test]
fn one_button_on_the_title_gives_a_seat_and_so_does_one_on_watch_bots() {
    let server = Server::start(&[]);
    let mut player = visitor(&server, "Sam").at_title();
    player.pad(UiAction::Confirm);
    player.watches("a seat", |picture| picture.mine.len() == 1);

    let mut watcher = visitor(&server, "Ana").at_title();
    watcher.press("watch-bots");
    watcher.sees("board");
    watcher.settle();
    watcher.pad(UiAction::Confirm);
    watcher.watches("a seat", |picture| picture.mine.len() == 1);
}

#[test]
fn a_pad_can_type_a_code() {
    let server = Server::start(&[]);
    let code = server.make_room(&json!({}));
    let mut person = visitor(&server, "Sam").at_title();
    person.press("join-by-code");
    person.pad(UiAction::Move(Dir::Down));
    for symbol in code.to_lowercase().chars().chain(['x']) {
        person.press(&format!("type-{symbol}"));
    }
    person.press("backspace");
    person.press("join");
    person.sees("board");
}

#[test]
fn a_finger_drags_a_long_form_without_changing_it_and_taps_what_it_uncovers() {
    let server = Server::start(&[]);
    let mut person = visitor(&server, "Sam").at_title();
    person.resize(SMALL_PHONE);
    person.press("make-room");
    let values = |person: &Person| -> Vec<Value> {
        let widgets = person.screen().widgets.iter();
        widgets.map(|widget| widget.value.clone()).collect()
    };
    let (before, view) = (values(&person), person.sees("pickups").scrolls_in.unwrap());
    assert!(!view.encloses(person.sees("pickups").rect));
    let mut finger = Frame::default();
    for _ in 0..4 {
        for share in [0.9, 0.5, 0.1] {
            finger.pointer.held = Some((view.center().x, view.y + view.h * share).into());
            person.frame(&finger);
        }
        // A mouse reports a click wherever its drag ends.
        finger.pointer.click = finger.pointer.held.take();
        person.act(std::mem::take(&mut finger));
    }
    assert_eq!(values(&person), before);
    finger.pointer.click = Some(person.sees("pickups").rect.center());
    person.act(finger);
    assert_eq!(person.sees("pickups").value, Value::On(false));
}

#[test]
fn the_on_screen_pad_steers_as_the_finger_lands() {
    let server = Server::start(&[]);
    let mut visitor = visitor(&server, "Sam");
    visitor.preferences.on_screen_pad = true;
    let mut person = visitor.hosting(json!({}));
    for (id, dir) in [("direction-up", Dir::Up), ("direction-right", Dir::Right)] {
        let mut finger = Frame::default();
        finger.pointer.held = Some(person.sees(id).rect.center());
        person.frame(&finger);
        person.watches("the turn", |picture| {
            picture.subject().unwrap().wanted == dir
        });
    }
}

#[test]
fn the_countdown_and_the_result_are_announced() {
    let server = Server::start(&[]);
    let mut person = visitor(&server, "Sam").hosting(json!({"round_seconds": 5}));
    person.hears("Your place");
    let go = person.heard.iter().position(|said| said == "Go!").unwrap();
    assert_eq!(person.heard[go - 2..go], ["2", "1"]);
    let standings = &person.visit().roster().unwrap().results;
    let place = standings.iter().position(|one| one.name == "Sam").unwrap() + 1;
    person.hears(&format!("Your place: {place}."));
}

#[test]
fn the_language_changes_at_once_and_a_refusal_comes_in_it() {
    let server = Server::start(&[]);
    let mut person = visitor(&server, "Sam").at_title();
    person.press("settings");
    person.set("language", "Español");
    assert_eq!(person.screen().language, "es");
    person.press("done");
    person.press("join-by-code");
    person.type_in("AAAAAAAA");
    person.press("join");
    person.reads("Esa sala no existe");
}

#[test]
fn a_remapped_key_is_shown_and_does_nothing_else_as_it_is_chosen() {
    let server = Server::start(&[]);
    let mut person = visitor(&server, "Sam").at_title();
    person.press("settings");
    person.press("keys");
    let pause = person.reads("Pause: P").id;
    person.press(&pause);
    person.act(Frame {
        keys: vec![serde_json::from_value(json!(b'M')).unwrap()],
        bindings: vec![Binding::Mute],
        ..Frame::default()
    });
    person.reads("Pause: M");
    person.reads("Mute: P");
    assert!(!person.app.context().preferences.muted);
    person.press("reset-keys");
    person.reads("Pause: P");
}
