//! Keys, fingers, pads and sound in Chromium, where browser games are known to go wrong.

use pacarena_shared::units::Dir;
use pacarena_tests::harness::{Client, Device, Observer, Page, Server, Tab, wait_for};
use serde_json::json;

use super::scenes::{Arena, Visitors, assert_steers_seat, title_link};

/// Counts the effects that start, and stands in for a gamepad.
const INSTRUMENTS: &str = "
    var effects = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        effects += Number(!this.loop);
        start.call(this, when);
    };
    var pad = { index: 0, axes: [0, 0], buttons: [] };
    navigator.getGamepads = () => [null, pad];";

const VIEW: &str = "[scrollX, scrollY, visualViewport.pageTop, visualViewport.scale]";

fn in_a_game(device: Device, scenario: impl FnOnce(&mut Page, usize, &Observer)) {
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let mut page = visitors.blank("Ada", device);
    page.prepare(INSTRUMENTS);
    page.visit(&arena.lan_link());
    let seat = arena.observer.seat_of(&mut page);
    scenario(&mut page, seat, &arena.observer);
    assert_eq!(page.errors(), [""; 0]);
}

/// Two fingers move apart.
fn pinch(page: &mut Page) {
    for (step, spread) in (20..120).step_by(20).enumerate() {
        let kind = if step == 0 { "touchStart" } else { "touchMove" };
        let fingers =
            [-1, 1].map(|side| json!({"id": side + 1, "x": 195 + side * spread, "y": 130}));
        let event = json!({"type": kind, "touchPoints": fingers});
        page.call("Input.dispatchTouchEvent", event);
    }
    page.lift();
}

#[test]
#[ignore = "needs Chromium"]
fn swipes_count_without_lifting_and_a_pinch_zooms_only_the_menus() {
    const STROKE_PIXELS: f32 = 30.0;
    in_a_game(Device::PHONE, |page, seat, observer| {
        let (mut x, mut y) = (195.0, 420.0);
        page.slide(&[(x, y)]);
        assert_steers_seat(seat, observer, |dir| {
            for (right, down) in [dir.opposite().step(), dir.step()] {
                x += right as f32 * STROKE_PIXELS;
                y += down as f32 * STROKE_PIXELS;
                let event = json!({"type": "touchMove", "touchPoints": [{"x": x, "y": y}]});
                page.call("Input.dispatchTouchEvent", event);
            }
        });
        page.lift();
        pinch(page);
        assert_eq!(page.evaluate(VIEW), json!([0, 0, 0, 1]));

        page.press("Menu");
        page.control("Resume");
        wait_for("the menu to zoom", || {
            pinch(page);
            (page.evaluate("visualViewport.scale > 1") == true).then_some(())
        });
    });
}

#[test]
#[ignore = "needs Chromium"]
fn azerty_keys_a_chosen_key_and_a_gamepad_steer() {
    in_a_game(Device::SMALL, |page, seat, observer| {
        assert_steers_seat(seat, observer, |dir| match dir {
            Dir::Up => page.key("KeyW", "z"),
            Dir::Left => page.key("KeyA", "q"),
            Dir::Down => page.key("KeyS", "s"),
            Dir::Right => page.key("KeyD", "d"),
        });
        page.key("Semicolon", "m");
        page.hears("Sound off");

        assert_steers_seat(seat, observer, |dir| {
            let (x, y) = dir.step();
            page.evaluate("pad.axes = [0, 0]; new Promise(requestAnimationFrame)");
            page.evaluate(&format!("pad.axes = [{x}, {y}]"));
        });

        for label in ["Menu", "Settings", "Keys"] {
            page.press(label);
        }
        let chosen = [("↑", "i"), ("←", "j"), ("↓", "k"), ("→", "l")];
        let tap = |page: &mut Page, key: &str| page.key(&format!("Key{}", key.to_uppercase()), key);
        for (dir, (arrow, key)) in Dir::ALL.into_iter().zip(chosen) {
            page.press(&format!("{dir:?}: {arrow}"));
            page.control(&format!("{dir:?}: …"));
            tap(page, key);
            page.control(&format!("{dir:?}: {}", key.to_uppercase()));
        }
        page.reload();
        assert_steers_seat(seat, observer, |dir| tap(page, chosen[dir as usize].1));
    });
}

#[test]
#[ignore = "needs Chromium"]
fn the_browsers_own_shortcuts_are_left_to_it() {
    const CONTROL: u8 = 2;
    const COMMAND: u8 = 4;
    in_a_game(Device::SMALL, |page, _, _| {
        page.control("Menu");
        page.evaluate("var claimed = []; addEventListener('keydown', (event) => claimed.push(event.defaultPrevented))");
        for (modifiers, code, key) in [(COMMAND, "KeyM", "m"), (CONTROL, "Tab", "Tab")] {
            let event =
                json!({"type": "rawKeyDown", "modifiers": modifiers, "code": code, "key": key});
            page.call("Input.dispatchKeyEvent", event);
        }
        assert_eq!(page.evaluate("claimed"), json!([false, false]));
        // Had the first muted the game, this would bring the sound back.
        page.key("KeyM", "m");
        page.hears("Sound off");
        let heard = page.evaluate("document.querySelector('[role=log]').textContent");
        assert!(!heard.to_string().contains("Sound on"), "{heard}");
    });
}

#[test]
#[ignore = "needs Chromium"]
fn the_first_tap_brings_sound_with_no_backlog() {
    in_a_game(Device::PHONE, |page, seat, observer| {
        observer.sees("dots to be eaten", |view| view.players[seat].score > 0);
        assert_eq!(page.evaluate("effects"), 0);
        page.tap("Menu");
        wait_for("a sound", || {
            page.press("Settings");
            page.press("Done");
            (page.evaluate("effects") != 0).then_some(())
        });
    });
}

#[test]
#[ignore = "needs Chromium"]
fn buttons_answer_at_their_corners_at_every_pixel_ratio_and_after_turning() {
    const INSET_PIXELS: f32 = 3.0;
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut page = visitors.blank("Ada", Device::PHONE);
    page.visit(&title_link(&server));
    page.control("Quick play");
    // The ratio changes under a running page, as it does when a browser zooms.
    let (upright, on_its_side) = ((320, 480), (480, 320));
    let turns = [
        (1.5, upright),
        (2.0, on_its_side),
        (3.0, upright),
        (1.0, on_its_side),
    ];
    for (pixel_ratio, (width, height)) in turns {
        page.become_device(Device {
            width,
            height,
            pixel_ratio,
            touch: true,
        });
        wait_for(&format!("the canvas to fit at {pixel_ratio}"), || {
            let pixels = page
                .evaluate("document.querySelector('canvas').width")
                .as_f64();
            (pixels == Some((width as f32 * pixel_ratio).into())).then_some(())
        });
        page.invoke("Settings", "focus");
        page.tap_at("Settings", |[left, top, _, _]| {
            (left + INSET_PIXELS, top + INSET_PIXELS)
        });
        page.tap_at("Done", |[left, top, width, height]| {
            (left + width - INSET_PIXELS, top + height - INSET_PIXELS)
        });
        page.control("Quick play");
    }
    page.screenshot("browser-title-on-its-side");
}

#[test]
#[ignore = "needs Chromium"]
fn a_name_is_typed_into_a_real_field_and_an_older_tab_does_not_overwrite_it() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut older = visitors.open("Ada", &title_link(&server));
    older.reads("Playing as Ada");
    let mut newer = visitors.browser.open_beside(&older, &title_link(&server));
    newer.press("Settings");
    newer.fill("Your name", "Zoé 李 שלום 🐸");
    newer.screenshot("browser-name");
    newer.press("Done");
    newer.reads("Playing as Zoé 李 שלום 🐸");
    newer.screenshot("browser-named");

    for label in ["Settings", "Reduced flashing", "Done"] {
        older.press(label);
    }
    older.control("Quick play");
    newer.reload();
    newer.press("Settings");
    assert_eq!(newer.control("Your name").value, "Zoé 李 שלום 🐸");
    assert_eq!(newer.control("Reduced flashing").value, "true");
    assert_eq!(newer.errors(), [""; 0]);
}
