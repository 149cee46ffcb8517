//! The game as assistive technology and a keyboard meet it in Chromium.

use pacarena_tests::harness::{Device, Page, Server, Tab, wait_for};
use serde_json::{Value, json};

use super::scenes::{Arena, Visitors, observe, people_in, room_link, title_link};

/// Waits for a node of Chromium's own accessibility tree whose name holds `words`.
#[track_caller]
fn node(page: &mut Page, role: &str, words: &str) -> Value {
    wait_for(&format!("the {role} {words:?}"), || {
        let tree = page.call("Accessibility.getFullAXTree", json!({}));
        let mut nodes = tree["nodes"].as_array()?.iter();
        let is_wanted = |node: &&Value| {
            let name = node["name"]["value"].as_str().unwrap_or_default();
            node["role"]["value"] == role && name.contains(words) && node["ignored"] == false
        };
        nodes.find(is_wanted).cloned()
    })
}

#[track_caller]
fn act_on(page: &mut Page, role: &str, words: &str, method: &str) {
    let found = json!({"backendNodeId": node(page, role, words)["backendDOMNodeId"]});
    let element = page.call("DOM.resolveNode", found)["object"]["objectId"].take();
    let function = format!("function () {{ this.{method}(); }}");
    let request = json!({"objectId": element, "functionDeclaration": function});
    page.call("Runtime.callFunctionOn", request);
}

#[track_caller]
fn press(page: &mut Page, name: &str) {
    act_on(page, "button", name, "click");
}

#[test]
#[ignore = "needs Chromium"]
fn a_room_is_made_joined_and_left_through_roles_and_labels_alone() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut host = visitors.open("Ada", &title_link(&server));
    press(&mut host, "Make a room");
    node(&mut host, "heading", "Make a room");
    node(&mut host, "radio", "Royale");
    node(&mut host, "slider", "Seats");
    press(&mut host, "Create");
    node(&mut host, "image", "QR code");
    press(&mut host, "Close");
    let link = room_link(&mut host);
    let observer = observe(&server, &link);

    let mut guest = visitors.open("Bo", &title_link(&server));
    press(&mut guest, "Join by code");
    act_on(&mut guest, "textbox", "Room code", "focus");
    guest.call("Input.insertText", json!({"text": link.rsplit('/').next()}));
    guest.shows("the code", |field| {
        link.ends_with(&field.value) && !field.value.is_empty()
    });
    press(&mut guest, "Join");
    node(&mut guest, "image", "The maze");
    node(&mut guest, "list", "");
    observer.sees("both", |view| people_in(view) == ["Ada", "Bo"]);

    press(&mut guest, "Menu");
    press(&mut guest, "Leave");
    node(&mut guest, "button", "Quick play");
    observer.sees("the host alone", |view| people_in(view) == ["Ada"]);
    assert_eq!([host.errors(), guest.errors()].concat(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_countdown_and_the_result_are_announced() {
    let mut visitors = Visitors::arrive();
    let arena = Arena::on(&[], &json!({"round_seconds": 5}));
    let mut page = visitors.open("Ada", &arena.lan_link());
    page.hears("Go!");
    page.hears("Your place");
    page.shows("her result", |row| {
        row.role == "listitem" && row.label.contains("Ada")
    });
}

#[test]
#[ignore = "needs Chromium"]
fn tab_the_arrows_and_enter_work_a_form() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut page = visitors.open("Ada", &title_link(&server));
    let tab_to = |page: &mut Page, label: &str| {
        wait_for(&format!("Tab to reach {label}"), || {
            let is_there = page.control(label).focused;
            if !is_there {
                page.key("Tab", "Tab");
            }
            is_there.then_some(())
        });
    };
    tab_to(&mut page, "Make a room");
    page.key("Enter", "Enter");
    tab_to(&mut page, "Seats");
    page.key("ArrowRight", "ArrowRight");
    page.shows("one more seat", |seats| {
        seats.label == "Seats" && seats.value == "5"
    });
    tab_to(&mut page, "Create");
    page.key("Space", " ");
    page.reads("QR code");
    page.key("Escape", "Escape");
    let link = room_link(&mut page);
    assert_eq!(observe(&server, &link).latest().players.len(), 5);
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_speaks_the_browsers_language() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut page = visitors.blank("Ada", Device::SMALL);
    let speaker = json!({"userAgent": "", "acceptLanguage": "de,zh-CN,en"});
    page.call("Emulation.setUserAgentOverride", speaker);
    page.visit(&title_link(&server));
    page.control("设置");
    let language = page.evaluate("document.documentElement.lang");
    assert!(language.as_str().unwrap().starts_with("zh"), "{language}");
}
