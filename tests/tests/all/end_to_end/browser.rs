//! Whole games in Chromium, beside the native client.

use pacarena_tests::harness::{Client, Device, HOST_NAME, Observer, Tab, Window, wait_for};
use pacarena_tests::wire::Site;
use serde_json::json;

use super::scenes::{
    Arena, Visitors, assert_agrees, assert_steers, invitation, people_in, title_link,
};

const MAX_DOWNLOAD_BYTES: u64 = 600_000;

#[test]
#[ignore = "needs Chromium and Xvfb"]
fn a_desktop_a_phone_and_a_window_play_in_one_room() {
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let mut window = Window::open(&["join", &arena.link()]);
    assert_steers(&mut window, &arena.observer);
    let _pages = [(Device::DESKTOP, "desktop"), (Device::PHONE, "phone")].map(|(device, name)| {
        let mut page = visitors.blank(name, device);
        page.visit(&arena.lan_link());
        assert_steers(&mut page, &arena.observer);
        page.screenshot(&format!("browser-{name}"));
        assert_agrees(&mut page, &arena.observer);
        assert_eq!(page.evaluate("isSecureContext"), false);
        assert_eq!(page.errors(), [""; 0]);
        page
    });
    let all_three = |view: &_| people_in(view).len() == 3;
    arena.observer.sees("three people", all_three);
}

#[test]
#[ignore = "needs Chromium"]
fn the_download_is_small_and_a_reload_costs_neither_it_nor_the_seat() {
    const MAX_REQUESTS: u64 = 5;
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let mut page = visitors.open("Ada", &arena.lan_link());
    let seat = arena.observer.seat_of(&mut page);
    let first = page.bytes_downloaded();
    println!("the download is {first} bytes");
    assert!((100_000..MAX_DOWNLOAD_BYTES).contains(&first), "{first}");
    let files = "new Set(performance.getEntriesByType('resource').map(({ name }) => name)).size";
    assert!(page.evaluate(files).as_u64().unwrap() < MAX_REQUESTS);

    page.reload();
    assert_steers(&mut page, &arena.observer);
    assert_eq!(arena.observer.seat_of(&mut page), seat);
    let second = page.bytes_downloaded();
    assert!(second < first / 50, "{second} bytes the second time");
}

#[test]
#[ignore = "needs Chromium and Xvfb"]
fn a_finished_rounds_replay_opens_from_its_link_and_from_a_file() {
    const ONE_DOT: &str = "#########\n#.P     #\n# ##### #\n#      G#\n#########";
    let mut visitors = Visitors::arrive();
    let settings = json!({"rules": "labyrinth", "seats": 1, "maze_text": ONE_DOT});
    let arena = Arena::on(&[], &settings);
    let mut page = visitors.open("Ada", &format!("{}?watch", arena.lan_link()));
    page.press("Replay");
    let link = wait_for("the replay's address", || {
        Some(page.address()).filter(|address| address.contains("/replay/"))
    });
    page.evaluate("history.back()");
    wait_for("Back to close the replay", || {
        page.address().contains("/r/").then_some(())
    });

    page.visit(&link);
    page.press("Watch again");
    page.control("Pause");
    page.screenshot("browser-replay");

    let id = link.rsplit('/').next().unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let replay = Site::new(arena.server.address()).get(&format!("/api/replays/{id}"));
    std::fs::write(&file, replay.body).unwrap();
    page.visit(&title_link(&arena.server));
    page.press("High scores");
    page.call(
        "Page.setInterceptFileChooserDialog",
        json!({"enabled": true}),
    );
    page.tap("Open a replay file");
    let picker = page.event("Page.fileChooserOpened")["backendNodeId"].take();
    let choice = json!({"backendNodeId": picker, "files": [file.path()]});
    page.call("DOM.setFileInputFiles", choice);
    page.control("Watch again");
    assert_eq!(page.errors(), [""; 0]);
    drop(page);

    let mut window = Window::open(&["replay", &link.replace(HOST_NAME, "127.0.0.1")]);
    assert!(window.process.terminate().success());
}

#[test]
#[ignore = "needs Chromium and Xvfb"]
fn a_hosting_window_serves_a_phone_by_the_link_that_it_prints() {
    let mut visitors = Visitors::arrive();
    let mut host = Window::open(&["host", "--port", "0"]);
    let (address, code) = invitation(&host.process);
    let observer = Observer::watch(address, &code);
    let link = format!("http://{HOST_NAME}:{}/r/{code}", address.port());
    let mut phone = visitors.blank("Bo", Device::PHONE);
    phone.visit(&link);
    phone.reads("Waiting for");

    host.start_game(&observer);
    assert_steers(&mut host, &observer);
    assert_steers(&mut phone, &observer);
    assert_eq!(phone.errors(), [""; 0]);
}
