//! A whole visit in Firefox and in WebKit.

use pacarena_tests::harness::{Client, DrivenBrowser, Server, Tab, with_only_loopback};

use super::scenes::{assert_agrees, assert_steers, observe, room_link};

fn makes_a_room_and_plays(name: &str, start: fn() -> DrivenBrowser) {
    with_only_loopback(|| {
        let (server, mut page) = (Server::start(&[]), start());
        page.visit(&format!("http://{}/", server.address()));
        page.tap("Settings");
        page.tap("Your name");
        page.type_keys("z");
        page.tap("Done");
        page.press("Make a room");
        page.press("Create");
        let link = room_link(&mut page);
        assert!(page.name().contains('z'));

        page.tap("Copy link");
        page.hears("Link copied");
        // The invitation stands beside the maze, or in a small window over it.
        if page.widgets().iter().any(|widget| widget.label == "Close") {
            page.press("Close");
        }
        page.press("Menu");
        page.control("Resume");
        page.evaluate("history.back()");
        page.tap("Start game");
        let observer = observe(&server, &link);
        assert_steers(&mut page, &observer);
        page.screenshot(name);

        let seat = observer.seat_of(&mut page);
        page.visit(&link);
        assert_agrees(&mut page, &observer);
        assert_eq!(observer.seat_of(&mut page), seat);
        page.press("Menu");
        page.control("Host controls");
    });
}

#[test]
#[ignore = "needs Firefox, Xvfb and network namespaces"]
fn firefox_makes_a_room_and_plays() {
    makes_a_room_and_plays("firefox", DrivenBrowser::firefox);
}

#[test]
#[ignore = "needs WebKitGTK, Xvfb and network namespaces"]
fn webkit_makes_a_room_and_plays() {
    makes_a_room_and_plays("webkit", DrivenBrowser::webkit);
}
