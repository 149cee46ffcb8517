//! The page in Chromium: its links, clipboard, history and ways of failing.

use pacarena_shared::units::seconds;
use pacarena_tests::harness::{Client, Device, Server, Tab, wait_for};
use serde_json::json;

use super::scenes::{Arena, Visitors, assert_agrees, room_link, title_link};

/// Runs `script` ahead of a page that opens a room's link, and checks that it gets a seat.
fn joins_in_spite_of(script: &str, proof: &str) {
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let mut page = visitors.blank("Ada", Device::SMALL);
    page.prepare(script);
    page.visit(&arena.lan_link());
    assert_eq!(arena.observer.seat_of(&mut page), 0);
    assert_eq!(page.evaluate(proof), true, "the trouble never came");
    assert_eq!(page.address(), arena.lan_link());
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_still_joins_when_its_first_frames_stall() {
    const STALL: &str = "
        const Socket = WebSocket, requestFrame = requestAnimationFrame;
        var stall = 0, stalls = [9000];
        WebSocket = class extends Socket { constructor(url) { super(url); stall = stalls.pop() ?? 0; } };
        requestAnimationFrame = (draw) => { setTimeout(() => requestFrame(draw), stall); stall = 0; };";
    joins_in_spite_of(STALL, "stalls.length === 0");
}

#[test]
#[ignore = "needs Chromium"]
fn a_first_connection_that_fails_is_tried_again() {
    const FAIL_ONCE: &str = "
        const Socket = WebSocket;
        var tries = 0;
        WebSocket = class extends Socket { constructor(url) { super(tries++ ? url : `${url}/nowhere`); } };";
    joins_in_spite_of(FAIL_ONCE, "tries > 1");
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_from_another_version_loads_the_servers_own() {
    // The second byte of a join is its version.
    const OUT_OF_DATE: &str = "
        var wasReloaded = performance.getEntriesByType('navigation')[0].type === 'reload';
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (bytes) {
            send.call(this, wasReloaded ? bytes : bytes.with(1, 99));
        };";
    joins_in_spite_of(OUT_OF_DATE, "wasReloaded");
}

#[test]
#[ignore = "needs Chromium"]
fn a_hidden_tab_leaves_its_seat_to_a_bot_and_returns_to_the_present() {
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let (mut page, observer) = (visitors.open("Ada", &arena.lan_link()), &arena.observer);
    let seat = observer.seat_of(&mut page);
    page.set_hidden(true);
    let away = observer.sees("a bot to step in", |view| view.players[seat].bot);
    observer.sees("time to pass", |view| view.tick > away.tick + seconds(1));
    page.set_hidden(false);
    assert_eq!(observer.seat_of(&mut page), seat);
    assert_agrees(&mut page, observer);
    assert_eq!(page.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_code_finds_its_room_as_people_type_it() {
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let (title, (head, tail)) = (title_link(&arena.server), arena.code.split_at(4));
    let mut page = visitors.open("Ada", &title);
    page.press("Join by code");
    page.fill("Room code", "ZZZZ-2222");
    page.key("Enter", "Enter");
    page.reads("no such room");
    assert!(page.control("Room code").focused);
    assert_eq!(page.address(), title);

    page.fill("Room code", &format!("{head}-{tail}").to_lowercase());
    page.key("Enter", "Enter");
    let seat = arena.observer.seat_of(&mut page);
    // Closing the dialog takes a step back in the history, which would call off a visit.
    page.control("Menu");
    wait_for("the history to settle", || {
        page.evaluate("history.state").is_null().then_some(())
    });
    for link in [
        format!("{title}{}", arena.code),
        format!("{}.", arena.lan_link()),
    ] {
        page.visit(&link);
        page.control("Menu");
        assert_eq!(page.address(), arena.lan_link());
        assert_eq!(arena.observer.seat_of(&mut page), seat);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_is_copied_inside_the_click_and_a_failure_is_said() {
    // As in Safari, which copies only while an input event is being handled.
    const STRICT_CLIPBOARD: &str = "
        var copied, isBroken = false;
        const run = document.execCommand.bind(document);
        document.execCommand = (name) => !isBroken && window.event?.type === 'mouseup' && run(name);
        addEventListener('copy', () => (copied = String(getSelection())));";
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let (mut page, link) = visitors.host("Ada", &server);
    page.evaluate(STRICT_CLIPBOARD);
    page.press("Invite");
    page.tap("Copy link");
    page.hears("Link copied");
    assert_eq!(page.evaluate("copied"), link);
    page.evaluate("isBroken = true");
    page.tap("Copy link");
    page.hears("could not be copied");
}

#[test]
#[ignore = "needs Chromium"]
fn back_closes_one_menu_at_a_time_and_then_leaves() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut page = visitors.open("Ada", &title_link(&server));
    // A menu that is closed by its own button leaves nothing behind in the history.
    for label in ["Settings", "Done", "Quick play"] {
        page.press(label);
    }
    let link = room_link(&mut page);
    for label in ["Menu", "Settings"] {
        page.press(label);
    }
    for (closed, left) in [("Done", "Resume"), ("Resume", "Menu")] {
        page.control(closed);
        page.evaluate("history.back()");
        page.control(left);
        assert_eq!(page.address(), link);
    }
    wait_for("the history to settle", || {
        page.evaluate("history.state").is_null().then_some(())
    });
    page.evaluate("history.back()");
    wait_for("the site to be left", || {
        (page.address() == "about:blank").then_some(())
    });
}

#[test]
#[ignore = "needs Chromium"]
fn without_webgl_the_page_says_so_in_its_readers_language() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut page = visitors.blank("Ada", Device::SMALL);
    page.prepare(
        "const get = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) {
            return kind === '2d' ? get.call(this, kind) : null;
        };",
    );
    for (language, words) in [("de", "This browser cannot"), ("es-MX", "navegador")] {
        let speaker = json!({"userAgent": "", "acceptLanguage": language});
        page.call("Emulation.setUserAgentOverride", speaker);
        page.visit(&title_link(&server));
        wait_for(words, || {
            let said = page.evaluate("document.querySelector('[role=alert]')?.innerText");
            said.as_str()?.contains(words).then_some(())
        });
    }
    page.screenshot("browser-no-webgl");
    assert_eq!(page.errors(), [""; 0]);
}
