//! The native window under Xvfb, steered by real key presses.

use std::collections::BTreeMap;
use std::time::Duration;

use pacarena_shared::protocol::{JoinRole, Pace};
use pacarena_shared::units::Dir;
use pacarena_tests::harness::{
    Client, Display, Observer, Proxy, Window, program, take_the_stage, wait_for,
};
use pacarena_tests::wire::Site;
use tempfile::TempDir;

use super::{Arena, assert_agrees, assert_steers, confirmed_states, invitation, is_same_game};

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_and_a_spectator_agree_with_the_server() {
    let _stage = take_the_stage();
    let arena = Arena::open();
    let mut ada = Window::open(&["join", &arena.link(), "--name", "Ada"]);
    let mut lukasz = Window::open(&["join", &arena.link(), "--name", "Łukasz 李"]);
    let mut spectator = Window::open(&["watch", &arena.link()]);
    assert_eq!(spectator.online().seat, None);

    for (window, name) in [(&mut ada, "Ada"), (&mut lukasz, "Łukasz 李")] {
        assert_steers(window, &arena.observer);
        assert_eq!(arena.observer.latest().players[window.seat()].name, name);
    }
    for (window, name) in [
        (&mut ada, "first"),
        (&mut lukasz, "second"),
        (&mut spectator, "spectator"),
    ] {
        assert_agrees(window, &arena.observer);
        window.screenshot(&format!("window-{name}"));
    }
    let (_, first_state) = confirmed_states(&mut ada).pop_first().unwrap();
    assert!(
        !is_same_game(&first_state, &arena.observer.latest()),
        "the check cannot fail"
    );

    let seat = ada.seat();
    drop(ada);
    arena
        .observer
        .sees("a bot to take the seat back", |view| view.players[seat].bot);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_plays_through_lag_and_keeps_its_seat_when_the_link_is_cut() {
    const ROUND_TRIP: Duration = Duration::from_millis(150);
    let _stage = take_the_stage();
    let arena = Arena::open();
    let proxy = Proxy::start(arena.server.address(), ROUND_TRIP);
    let link = format!("{}/r/{}", proxy.address(), arena.code);
    let mut window = Window::open(&["join", &link, "--name", "Far"]);
    let seat = window.seat();
    assert_steers(&mut window, &arena.observer);
    assert_agrees(&mut window, &arena.observer);
    let ping = window.online().ping_milliseconds;
    assert!(
        ping > ROUND_TRIP.as_millis() / 2,
        "it shows a ping of {ping} ms"
    );
    assert_predicts(&mut window, &arena.observer);

    proxy.cut();
    window.shows("that the link is dead", |frame| {
        (!frame.sessions[0].online).then_some(())
    });
    arena
        .observer
        .sees("a bot to step in", |view| view.players[seat].bot);
    window.screenshot("window-reconnecting");

    proxy.restore();
    assert_eq!(window.seat(), seat);
    assert_steers(&mut window, &arena.observer);
    assert_agrees(&mut window, &arena.observer);
    assert_eq!(arena.observer.latest().players[seat].name, "Far");
}

/// Checks that the window ran ahead of what it had heard, and that its own player was then, as a
/// rule, where the server later put it. `pacarena-lag` measures how often.
fn assert_predicts(window: &mut Window, observer: &Observer) {
    const CORRECTION_TILES: f32 = 0.25;
    let seat = window.seat();
    let mut was_right = BTreeMap::new();
    for session in window.frames().iter().flat_map(|frame| &frame.sessions) {
        if let (Some(heard), Some(shown)) = (&session.confirmed, &session.predicted)
            && shown.tick > heard.tick
            && let Some(view) = observer.view_at(shown.tick)
            && view.players[seat].alive
        {
            let (place, truth) = (shown.places[seat], &view.players[seat]);
            was_right.insert(
                shown.tick,
                (place.x - truth.x).hypot(place.y - truth.y) < CORRECTION_TILES,
            );
        }
    }
    let right = was_right.values().filter(|&&right| right).count();
    println!("{right} of {} predicted places were right", was_right.len());
    assert!(right * 2 > was_right.len());
}

/// The machines that run this have no sound device, so it also shows that none is needed.
#[test]
#[ignore = "needs Xvfb"]
fn keys_steer_by_place_on_azerty_and_never_stick() {
    const WASD_PLACES: [&str; 4] = ["25", "38", "39", "40"];
    let _stage = take_the_stage();
    let display = Display::start();
    display.run("setxkbmap", &["fr"]);
    let mut window = Window::open_on(display, program("pacarena").arg("play"));
    window.online();

    for place in WASD_PLACES {
        window.key(place);
    }
    wait_for("the block to steer", || {
        (window.steers() == Dir::ALL).then_some(())
    });

    window.xdotool(&["keydown", "Left"]);
    window.unfocus();
    window.shows("the pause", |frame| {
        frame.sessions[0].pace.filter(|&pace| pace == Pace::PAUSED)
    });
    window.xdotool(&["keyup", "Left"]);
    window.focus();
    window.key("Up");
    wait_for("Up to win", || {
        window
            .steers()
            .ends_with(&[Dir::Left, Dir::Up])
            .then_some(())
    });
    assert_eq!(window.process.output(), [""; 0]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hosting_window_that_is_interrupted_tells_its_guests_and_saves_their_scores() {
    let _stage = take_the_stage();
    let data = TempDir::new().unwrap();
    let mut command = program("pacarena");
    command.arg("host").env("PACARENA_DATA", data.path());
    let mut host = Window::open_on(Display::start(), &mut command);
    let (address, code) = invitation(&host);
    host.press_button("Start game");
    let mut guest = Site::new(address).join(&code, "Guest", JoinRole::Player);
    guest.play_until_scoring();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(guest.farewell(), "shutting_down"));
        assert!(host.process.terminate().success());
    });
    let database = rusqlite::Connection::open(data.path().join("local.sqlite")).unwrap();
    let people = database.query_row("SELECT count(*) FROM scores WHERE NOT bot", [], |row| {
        row.get::<_, u32>(0)
    });
    assert!(people.unwrap() > 0);
}
