//! Faults that browser games are known for, each tried in Chromium.

use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::{Dir, seconds};
use pacarena_tests::harness::{
    Browser, Client, Device, HOST_NAME, Observer, Page, Server, take_the_stage, wait_for,
};
use serde_json::json;

use super::{Arena, assert_agrees, confirmed_states};

/// Counts the sounds that start, and stands in for a gamepad.
const INSTRUMENTS: &str = "
    var sounds = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { sounds += 1; start.call(this); };
    var pad = { index: 0, axes: [0, 0], buttons: [] };
    navigator.getGamepads = () => [null, pad];";

fn in_a_game(device: Device, scenario: impl FnOnce(&mut Page, &Arena)) {
    let _stage = take_the_stage();
    let arena = Arena::open();
    let mut browser = Browser::start();
    let mut page = browser.page(device);
    page.prepare(INSTRUMENTS);
    page.visit(&arena.lan_link());
    page.seat();
    scenario(&mut page, &arena);
    assert_eq!(page.errors(), [""; 0]);
}

fn on_the_title_screen(scenario: impl FnOnce(&mut Page, &str, &Server)) {
    let _stage = take_the_stage();
    let server = Server::start(&[]);
    let link = format!("http://{HOST_NAME}:{}/", server.address().port());
    let mut browser = Browser::start();
    let mut page = browser.open(&link, Device::PHONE);
    scenario(&mut page, &link, &server);
    assert_eq!(page.errors(), [""; 0]);
}

/// Every dialog has a "Close", so it waits for the right one.
fn close_invitation(page: &mut Page) {
    page.button("Share link");
    page.press_button("Close");
}

fn has_steered(page: &mut Page, expected: &[Dir]) {
    wait_for(&format!("{expected:?}"), || {
        (page.steers() == expected).then_some(())
    });
}

#[test]
#[ignore = "needs Chromium"]
fn two_swipes_count_without_lifting_and_the_page_stays_put() {
    in_a_game(Device::PHONE, |page, _| {
        page.slide(&[
            (300.0, 600.0),
            (260.0, 602.0),
            (220.0, 604.0),
            (218.0, 560.0),
            (216.0, 400.0),
        ]);
        has_steered(page, &[Dir::Left, Dir::Up]);
        page.lift();
        page.call(
            "Input.synthesizePinchGesture",
            json!({"x": 195, "y": 420, "scaleFactor": 2}),
        );
        let view =
            page.evaluate("[scrollX, scrollY, visualViewport.pageTop, visualViewport.scale]");
        assert_eq!(view, json!([0, 0, 0, 1]));
    });
}

#[test]
#[ignore = "needs Chromium"]
fn azerty_keys_and_a_gamepad_steer() {
    in_a_game(Device::DESKTOP, |page, _| {
        page.key("KeyW", "z");
        page.key("KeyA", "q");
        has_steered(page, &[Dir::Up, Dir::Left]);
        page.evaluate("pad.axes = [0.1, 0.9]");
        has_steered(page, &[Dir::Up, Dir::Left, Dir::Down]);
        page.evaluate("pad.buttons[15] = { pressed: true }");
        has_steered(page, &[Dir::Up, Dir::Left, Dir::Down, Dir::Right]);
    });
}

#[test]
#[ignore = "needs Chromium"]
fn the_first_tap_brings_sound_with_no_backlog() {
    in_a_game(Device::PHONE, |page, arena| {
        let seat = page.seat();
        arena
            .observer
            .sees("dots to be eaten", |view| view.players[seat].score > 0);
        assert_eq!(page.evaluate("sounds"), 0);
        page.steer(Dir::Up);
        wait_for("a sound", || (page.evaluate("sounds") != 0).then_some(()));
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_hidden_tab_leaves_its_seat_to_a_bot_and_returns_to_the_present() {
    in_a_game(Device::DESKTOP, |page, arena| {
        let seat = page.seat();
        arena
            .observer
            .sees("the person", |view| !view.players[seat].bot);
        page.set_hidden(true);
        wait_for("the tab to hide", || {
            (page.evaluate("document.hidden") == true).then_some(())
        });
        let away = arena
            .observer
            .sees("a bot to step in", |view| view.players[seat].bot)
            .tick;
        let back = arena
            .observer
            .sees("time to pass", |view| view.tick > away + seconds(1))
            .tick;
        page.set_hidden(false);

        arena
            .observer
            .sees("the person to be back", |view| !view.players[seat].bot);
        assert_eq!(page.seat(), seat);
        assert_agrees(page, &arena.observer);
        // The browser may still hand over the seconds from before the socket closed, but no more.
        let replayed = confirmed_states(page).range(away + 1..back).count();
        assert_eq!(replayed, 0, "it played through the time that it was away");
    });
}

#[test]
#[ignore = "needs Chromium"]
fn buttons_answer_at_their_corners_at_every_pixel_ratio_and_after_turning() {
    const INSET_PIXELS: f32 = 2.0;
    on_the_title_screen(|page, link, _| {
        for (turn, pixel_ratio) in [1.0, 1.5, 2.0, 3.0].into_iter().enumerate() {
            let upright = Device {
                pixel_ratio,
                ..Device::PHONE
            };
            let on_its_side = Device {
                width: upright.height,
                height: upright.width,
                ..upright
            };
            let (first, then) = if turn % 2 == 0 {
                (upright, on_its_side)
            } else {
                (on_its_side, upright)
            };
            page.become_device(first);
            page.visit(link);
            page.button("Settings");
            page.become_device(then);
            let size = [then.width as f32, then.height as f32];
            page.shows("the new size", |frame| (frame.size == [size]).then_some(()));
            assert_eq!(
                page.evaluate("glcanvas.width").as_f64(),
                Some((size[0] * pixel_ratio).into())
            );

            let [left, top, width, height] = page.button("Settings").rect;
            page.click(left + INSET_PIXELS, top + INSET_PIXELS);
            page.press_button("Done");
            page.button("Settings");
            page.click(left + width - INSET_PIXELS, top + height - INSET_PIXELS);
            page.button("Done");
        }
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_name_is_typed_into_a_real_field_and_remembered() {
    on_the_title_screen(|page, link, _| {
        page.press_button("Change name");
        page.shows("the field", |frame| frame.text.first().cloned());
        page.evaluate("document.activeElement.select()");
        page.call("Input.insertText", json!({"text": "Zoé 李"}));
        page.shows("the name", |frame| (frame.text == ["Zoé 李"]).then_some(()));
        page.screenshot("browser-name");
        page.key("Enter", "Enter");
        page.shows("the field to go", |frame| {
            frame.text.is_empty().then_some(())
        });

        page.visit(link);
        page.press_button("Change name");
        page.shows("the name again", |frame| {
            (frame.text == ["Zoé 李"]).then_some(())
        });
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_still_joins_when_its_first_frames_stall() {
    const STALL_AFTER_CONNECTING: &str = "
        const Socket = WebSocket, requestFrame = requestAnimationFrame;
        let stall = 0, stalls = [6000];
        WebSocket = class extends Socket { constructor(url) { super(url); stall = stalls.pop() ?? 0; } };
        requestAnimationFrame = (draw) => { setTimeout(() => requestFrame(draw), stall); stall = 0; };";
    let _stage = take_the_stage();
    let arena = Arena::open();
    let mut browser = Browser::start();
    let mut page = browser.page(Device::DESKTOP);
    page.prepare(STALL_AFTER_CONNECTING);
    page.visit(&arena.lan_link());
    assert_eq!(page.online().code, arena.code);
    assert_eq!(page.seat(), 0);
}

/// A phone reloads the page when its owner comes back from sending the link.
#[test]
#[ignore = "needs Chromium"]
fn a_host_who_reloads_is_still_the_host_of_a_room_that_others_have_joined() {
    on_the_title_screen(|page, link, server| {
        page.press_button("Make a room");
        page.press_button("Create");
        close_invitation(page);
        let code = page.online().code;
        let friend = Observer::watch(server.address(), &code);
        page.visit("about:blank");
        friend.sees("the host to go", |view| view.players[0].bot);
        page.visit(&format!("{link}r/{code}"));
        close_invitation(page);
        page.press_button("Start game");
        friend.sees("the round", |view| view.phase != ScenePhase::Warmup);
    });
}
