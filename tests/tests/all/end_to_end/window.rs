//! The native window under Xvfb, steered by real key presses.

use std::time::Duration;

use pacarena_shared::protocol::JoinRole;
use pacarena_shared::units::Dir;
use pacarena_tests::harness::{
    Client, Display, Observer, Proxy, Window, program, take_the_stage, wait_for,
};
use pacarena_tests::wire::Site;
use tempfile::TempDir;

use super::scenes::{Arena, assert_steers, assert_steers_seat, invitation, people_in};

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_on_one_machine_are_two_players_and_the_first_is_remembered() {
    let _stage = take_the_stage();
    let (arena, user) = (Arena::open(), TempDir::new().unwrap());
    let join = |name: &str| {
        let mut command = program("pacarena");
        command.args(["join", &arena.link(), "--name", name]);
        Window::open_on(
            Display::start(),
            command.env("XDG_CONFIG_HOME", user.path()),
        )
    };
    let mut ada = join("Ada");
    assert_steers(&mut ada, &arena.observer);
    let mut lukasz = join("Łukasz 李 שלום");
    assert_steers(&mut lukasz, &arena.observer);
    lukasz.screenshot("window");

    // After a crash, the seat is still kept for her token.
    let seat = arena.observer.seat_of(&mut ada);
    ada.process.kill();
    arena.observer.sees("a bot", |view| view.players[seat].bot);
    let mut ada = join("Ada");
    assert_eq!(arena.observer.seat_of(&mut ada), seat);

    drop(lukasz);
    arena
        .observer
        .sees("Ada alone", |view| people_in(view) == ["Ada"]);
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
    let seat = arena.observer.seat_of(&mut window);
    assert_steers(&mut window, &arena.observer);

    proxy.cut();
    arena
        .observer
        .sees("a bot to step in", |view| view.players[seat].bot);
    window.screenshot("window-reconnecting");
    proxy.restore();
    assert_eq!(arena.observer.seat_of(&mut window), seat);
    assert_steers(&mut window, &arena.observer);
}

/// The machines that run this have no sound device, so it also shows that none is needed.
#[test]
#[ignore = "needs Xvfb"]
fn keys_steer_by_place_under_any_layout_and_never_stick() {
    const WASD_PLACES: [&str; 4] = ["25", "38", "39", "40"];
    const M_ON_AZERTY: &str = "47";
    const M_BY_PLACE: &str = "58";
    let _stage = take_the_stage();
    let arena = Arena::open();
    for (layout, mute) in [("fr", M_ON_AZERTY), ("ru,us", M_BY_PLACE)] {
        let (display, user) = (Display::start(), TempDir::new().unwrap());
        display.run("setxkbmap", &["-layout", layout]);
        let mut command = program("pacarena");
        command.args(["join", &arena.link(), "--name", layout]);
        let mut window = Window::open_on(display, command.env("XDG_CONFIG_HOME", user.path()));
        let seat = arena.observer.seat_of(&mut window);
        let steer = |dir: Dir| window.key(WASD_PLACES[dir as usize]);
        assert_steers_seat(seat, &arena.observer, steer);

        window.key(mute);
        wait_for("the sound to be off", || {
            let stored = std::fs::read_to_string(user.path().join("pacarena/preferences.json"));
            stored.ok()?.contains(r#""muted":true"#).then_some(())
        });

        window.xdotool(&["keydown", "Left"]);
        window.unfocus();
        window.xdotool(&["keyup", "Left"]);
        window.focus();
        assert_steers(&mut window, &arena.observer);
        assert_eq!(window.process.output(), [""; 0]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hosting_window_that_is_interrupted_tells_its_guests_and_saves_their_scores() {
    let _stage = take_the_stage();
    let data = TempDir::new().unwrap();
    let mut command = program("pacarena");
    command
        .args(["host", "--port", "0"])
        .env("PACARENA_DATA", data.path());
    let mut host = Window::open_on(Display::start(), &mut command);
    let (address, code) = invitation(&host.process);
    host.start_game(&Observer::watch(address, &code));
    let mut guest = Site::new(address).join(&code, "Guest", JoinRole::Player);
    guest.play_until_scoring();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(guest.farewell(), "room_closed"));
        assert!(host.process.terminate().success());
    });
    let database = rusqlite::Connection::open(data.path().join("local.sqlite")).unwrap();
    let people = database.query_row("SELECT count(*) FROM results WHERE NOT bot", [], |row| {
        row.get::<_, u32>(0)
    });
    assert!(people.unwrap() > 0);
}
