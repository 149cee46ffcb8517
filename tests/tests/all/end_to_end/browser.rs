//! The browser client in Chromium, beside the native one.

use pacarena_tests::harness::{
    Browser, Client, Device, HOST_NAME, Observer, TraceFrame, Window, take_the_stage, wait_for,
};
use serde_json::json;

use super::{Arena, assert_agrees, assert_steers, confirmed_states, invitation};

const MAX_DOWNLOAD_BYTES: u64 = 600_000;

#[test]
#[ignore = "needs Chromium and Xvfb"]
fn a_desktop_a_phone_and_a_window_play_in_one_room() {
    let _stage = take_the_stage();
    let arena = Arena::open();
    let mut browser = Browser::start();
    let mut desktop = browser.open(&arena.lan_link(), Device::DESKTOP);
    let mut phone = browser.open(&arena.lan_link(), Device::PHONE);
    let mut window = Window::open(&["join", &arena.link()]);

    assert_steers(&mut window, &arena.observer);
    assert_agrees(&mut window, &arena.observer);
    for (page, name) in [
        (&mut desktop, "browser-desktop"),
        (&mut phone, "browser-phone"),
    ] {
        assert_eq!(page.evaluate("isSecureContext"), false);
        assert_steers(page, &arena.observer);
        assert_agrees(page, &arena.observer);
        assert_same_hashes(page, &mut window);
        page.screenshot(name);
        assert_eq!(page.errors(), [""; 0]);
    }
    let players = arena.observer.latest().players;
    assert_eq!(players.iter().filter(|player| !player.bot).count(), 3);
}

/// Between snapshots, which are seconds apart, each client steps the game itself from the inputs
/// that the server relays. So this compares the wasm build's arithmetic with the native build's.
fn assert_same_hashes(page: &mut impl Client, window: &mut Window) {
    const TICKS_COMPARED: usize = 20;
    wait_for("ticks that both builds have computed", || {
        let native = confirmed_states(window);
        let mut compared = 0;
        for (tick, wasm) in confirmed_states(page) {
            if let Some(native) = native.get(&tick) {
                assert_eq!(wasm.hash, native.hash, "at tick {tick}");
                compared += 1;
            }
        }
        (compared >= TICKS_COMPARED).then_some(())
    });
}

#[test]
#[ignore = "needs Chromium"]
fn the_download_is_small_and_a_reload_costs_neither_it_nor_the_seat() {
    let _stage = take_the_stage();
    let arena = Arena::open();
    let mut browser = Browser::start();
    let mut page = browser.open(&arena.lan_link(), Device::PHONE);
    let seat = page.seat();
    let first = page.bytes_downloaded();
    assert!(
        (100_000..MAX_DOWNLOAD_BYTES).contains(&first),
        "{first} bytes"
    );

    page.visit(&arena.lan_link());
    assert_eq!(page.seat(), seat);
    let second = page.bytes_downloaded();
    assert!(second < first / 50, "{second} bytes the second time");
}

#[test]
#[ignore = "needs Chromium"]
fn a_watch_link_shows_the_game_and_one_button_takes_a_seat() {
    let _stage = take_the_stage();
    let arena = Arena::open();
    let mut browser = Browser::start();
    let mut page = browser.open(&format!("{}?watch", arena.lan_link()), Device::PHONE);
    assert_eq!(page.online().seat, None);
    page.press_button("Take a seat");
    let seat = page.shows("a seat", |frame| frame.sessions[0].seat);
    arena.observer.sees("a person there", |view| {
        !view.players[usize::from(seat)].bot
    });
    assert_eq!(page.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium and Xvfb"]
fn a_finished_round_has_a_replay_link_that_opens_in_both_clients() {
    const ONE_DOT: &str = "#########\n#.P     #\n# ##### #\n#      G#\n#########";
    let _stage = take_the_stage();
    let arena = Arena::on(
        &[],
        &json!({"rules": "labyrinth", "seats": 1, "maze_text": ONE_DOT}),
    );
    let mut browser = Browser::start();
    let mut page = browser.open(&format!("{}?watch", arena.lan_link()), Device::DESKTOP);
    let is_replay = |frame: &TraceFrame| (frame.screen == ["replay"]).then_some(());
    page.press_button("Replay");
    let link = wait_for("the address to change", || {
        let address = page.evaluate("location.href");
        address
            .as_str()
            .filter(|link| link.contains("/replay/"))
            .map(str::to_owned)
    });
    assert_eq!(page.errors(), [""; 0]);
    drop(page);

    let mut page = browser.open(&link, Device::PHONE);
    page.shows("the replay", is_replay);
    page.button("Watch again");
    page.screenshot("browser-replay-results");
    page.press_button("Watch again");
    page.button("Pause");
    assert_eq!(page.errors(), [""; 0]);
    Window::open(&["replay", &link.replace(HOST_NAME, "127.0.0.1")]).shows("the replay", is_replay);
}

#[test]
#[ignore = "needs Chromium and Xvfb"]
fn a_hosting_window_serves_a_phone_by_the_link_that_it_prints() {
    let _stage = take_the_stage();
    let mut host = Window::open(&["host"]);
    let (address, code) = invitation(&host);
    let observer = Observer::watch(address, &code);
    let mut browser = Browser::start();
    let mut phone = browser.open(
        &format!("http://{HOST_NAME}:{}/r/{code}", address.port()),
        Device::PHONE,
    );
    phone.seat();

    host.press_button("Start game");
    assert_steers(&mut host, &observer);
    assert_steers(&mut phone, &observer);
    assert_eq!(phone.errors(), [""; 0]);
}
