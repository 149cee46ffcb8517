//! People in Chromium who reload, switch tabs, open links twice and come back.

use std::time::Duration;

use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::{Dir, seconds};
use pacarena_tests::harness::{Page, Proxy, Server, Tab, wait_for};
use pacarena_tests::wire::Site;
use serde_json::json;

use super::scenes::{
    Arena, Visitors, assert_steers, assert_steers_seat, close_invitation, observe, on_lan,
    people_in, room_link, title_link,
};

#[track_caller]
fn press_all(page: &mut Page, labels: &[&str]) {
    labels.iter().for_each(|label| page.press(label));
}

fn lock(host: &mut Page) {
    press_all(host, &["Menu", "Host controls", "Lock the room"]);
    host.shows("the lock", |lock| {
        lock.label == "Lock the room" && lock.value == "true"
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_host_who_switches_tab_to_send_the_link_stays_host() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let (mut host, link) = visitors.host("Ada", &server);
    let observer = observe(&server, &link);
    host.set_hidden(true);
    observer.sees("the host to be away", |view| people_in(view).is_empty());
    let mut friend = visitors.open("Bo", &link);
    friend.reads("Ada is away, and stays host");
    assert!(friend.widgets().iter().all(|one| one.label != "Start game"));
    assert_eq!(observer.latest().phase, ScenePhase::Warmup);

    host.set_hidden(false);
    friend.reads("Waiting for Ada");
    host.reload();
    close_invitation(&mut host);
    host.press("Start game");
    observer.sees("the round", |view| view.phase != ScenePhase::Warmup);
}

#[test]
#[ignore = "needs Chromium"]
fn inherited_controls_are_announced_and_survive_a_reload() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let (mut host, link) = visitors.host("Ada", &server);
    let mut heir = visitors.open("Bo", &link);
    heir.reads("Waiting for Ada");
    let code = link.rsplit('/').next().unwrap();
    let observer = observe(&server, &link);
    let _next_in_line = Site::new(server.address()).join(code, "Cy", JoinRole::Player);
    observer.sees("three", |view| people_in(view).len() == 3);
    press_all(&mut host, &["Menu", "Leave"]);
    host.reads("You are the host, and others");
    host.press("Leave");
    heir.hears("You are now the host");

    heir.reload();
    close_invitation(&mut heir);
    heir.shows("the host's mark", |row| {
        row.label.contains("Bo") && row.label.contains("host")
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_newer_tab_takes_over_and_the_older_can_take_it_back() {
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let (link, observer) = (arena.lan_link(), &arena.observer);
    let mut older = visitors.open("Ada", &link);
    let seat = observer.seat_of(&mut older);
    let scored = observer.sees("points", |view| view.players[seat].score > 0);

    let mut newer = visitors.browser.open_beside(&older, &link);
    older.reads("Open somewhere else");
    assert_steers(&mut newer, observer);
    older.press("Play here");
    newer.reads("Open somewhere else");
    older.control("Menu");

    // A tab that was hidden hears nothing from the server, and still must not push in.
    older.set_hidden(true);
    observer.sees("a bot to step in", |view| view.players[seat].bot);
    newer.press("Play here");
    assert_eq!(observer.seat_of(&mut newer), seat);
    newer.control("Menu");
    older.set_hidden(false);
    older.reads("Open somewhere else");
    drop(older);
    assert_steers(&mut newer, observer);

    let view = observer.latest();
    assert_eq!(people_in(&view), ["Ada"]);
    assert!(view.players[seat].score >= scored.players[seat].score / 2);
}

#[test]
#[ignore = "needs Chromium"]
fn back_and_forward_through_the_title_is_the_same_person() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let (mut page, link) = visitors.host("Ada", &server);
    let observer = observe(&server, &link);
    page.visit(&title_link(&server));
    page.control("Quick play");
    page.visit(&link);
    close_invitation(&mut page);
    wait_for("the history to settle", || {
        page.evaluate("history.state").is_null().then_some(())
    });
    page.evaluate("history.back()");
    page.control("Quick play");
    page.evaluate("history.forward()");
    page.shows("the host's room", |one| {
        ["Start game", "Copy link"].contains(&&*one.label)
    });
    assert_eq!(observer.seat_of(&mut page), 0);
    assert_eq!(people_in(&observer.latest()), ["Ada"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_lock_keeps_out_strangers_but_not_its_host_or_a_watcher_who_switches_tab() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let (mut host, link) = visitors.host("Ada", &server);
    let mut watcher = visitors.open("Bo", &format!("{link}?watch"));
    watcher.control("Take a seat");
    lock(&mut host);
    host.reads("Bo, watching");
    watcher.set_hidden(true);
    host.reads("Bo, away");
    watcher.set_hidden(false);
    host.reads("Bo, watching");
    drop(watcher);
    visitors.open("Cy", &link).reads("locked");

    host.reload();
    close_invitation(&mut host);
    press_all(&mut host, &["Menu", "Leave"]);
    host.control("Quick play");
    host.visit(&link);
    host.shows("her row", |row| {
        row.role == "listitem" && row.label.contains("Ada")
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_double_click_removes_one_person_whose_device_then_stays_out() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let (mut host, link) = visitors.host("Ada", &server);
    let (mut guest, observer) = (visitors.open("Bo", &link), observe(&server, &link));
    observer.seat_of(&mut guest);
    let code = link.rsplit('/').next().unwrap();
    let _next_in_list = Site::new(server.address()).join(code, "Cy", JoinRole::Player);
    press_all(&mut host, &["Menu", "Host controls"]);
    host.invoke("Remove Cy", "focus");
    let [left, top, width, height] = host.settled("Remove Bo");
    (0..2).for_each(|_| host.click(left + width / 2.0, top + height / 2.0));
    guest.reads("removed");

    let mut again = visitors.browser.open_beside(&guest, &link);
    again.reads("removed");
    host.control("Remove Cy");
}

#[test]
#[ignore = "needs Chromium"]
fn just_watch_survives_a_reload_and_one_press_plays_again() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let (mut page, link) = visitors.host("Ada", &server);
    let observer = observe(&server, &link);
    press_all(&mut page, &["Menu", "Just watch"]);
    page.control("Take a seat");
    wait_for("the address to say so", || {
        page.address().ends_with("?watch").then_some(())
    });
    page.reload();
    close_invitation(&mut page);
    assert_eq!(people_in(&observer.latest()), [""; 0]);
    page.press("Take a seat");
    observer.seat_of(&mut page);
    wait_for("the plain address", || {
        (page.address() == link).then_some(())
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_second_player_on_the_keyboard_comes_back_after_a_reload() {
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let (mut page, observer) = (visitors.open("Ada", &arena.lan_link()), &arena.observer);
    let first = observer.seat_of(&mut page);
    press_all(&mut page, &["Menu", "Add a player here"]);
    page.reads("New player");
    page.key("ArrowUp", "ArrowUp");
    page.reads("Somebody already steers");
    page.key("KeyW", "w");
    let before = observer.sees("two people", |view| people_in(view).len() == 2);
    let is_second = |&seat: &usize| seat != first && !before.players[seat].bot;
    let second = (0..before.players.len()).find(is_second).unwrap();
    page.reads(&before.players[second].name);
    let wasd = |page: &mut Page, dir: Dir| {
        let key = ["w", "a", "s", "d"][dir as usize];
        page.key(&format!("Key{}", key.to_uppercase()), key);
    };
    assert_steers_seat(second, observer, |dir| wasd(&mut page, dir));

    page.reload();
    assert_steers_seat(second, observer, |dir| wasd(&mut page, dir));
    assert_steers(&mut page, observer);
    observer.sees("the same two", |view| people_in(view) == people_in(&before));
}

#[test]
#[ignore = "needs Chromium"]
fn a_second_sam_is_numbered_and_a_rename_while_reconnecting_arrives() {
    let (mut visitors, arena) = (Visitors::arrive(), Arena::open());
    let _first = Site::new(arena.server.address()).join(&arena.code, "Sam", JoinRole::Player);
    let proxy = Proxy::start(arena.server.address(), Duration::ZERO);
    let link = on_lan(&format!("http://{}/r/{}", proxy.address(), arena.code));
    let mut page = visitors.open("Sam", &link);
    page.hears("you are Sam 2");

    proxy.cut();
    page.reads("Reconnecting");
    page.control("No connection");
    press_all(&mut page, &["Menu", "Settings"]);
    page.fill("Your name", "Sal");
    page.press("Done");
    proxy.restore();
    let is_renamed = |view: &_| people_in(view).contains(&"Sal");
    arena.observer.sees("the new name", is_renamed);
}

#[test]
#[ignore = "needs Chromium"]
fn somebody_who_closes_the_tab_is_ranked_with_what_they_earned() {
    let mut visitors = Visitors::arrive();
    let server = Server::start(&[]);
    let code = server.make_room(&json!({"round_seconds": 15, "maze": "standard"}));
    let link = on_lan(&server.link(&code));
    let mut page = visitors.open("Ada", &link);
    page.control("Menu");
    let observer = observe(&server, &link);
    observer.sees("points", |view| view.players[0].score > 0);
    drop(page);
    let gone = observer.sees("a bot to step in", |view| view.players[0].bot);
    let end = observer.sees("the results", |view| view.phase == ScenePhase::Over);
    assert!(
        end.tick > gone.tick + seconds(1),
        "the round ended too soon to tell"
    );

    let mut late = visitors.open("Bo", &link);
    let row = late.shows("her result", |row| {
        row.role == "listitem" && row.label.contains("Ada")
    });
    let earned = gone.players[0].score;
    assert!(
        row.label.replace(',', "").contains(&format!(" {earned}")),
        "{row:?}, not {earned}"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn one_press_leads_from_watching_bots_to_playing() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut page = visitors.open("Ada", &title_link(&server));
    page.press("Watch bots");
    page.control("Show plans");
    page.press("Quick play");
    page.shows("her row", |row| {
        row.role == "listitem" && row.label.contains("Ada")
    });
}

#[test]
#[ignore = "needs Chromium"]
fn just_me_admits_nobody_else_and_pauses_when_its_tab_is_hidden() {
    let (mut visitors, server) = (Visitors::arrive(), Server::start(&[]));
    let mut page = visitors.open("Ada", &title_link(&server));
    page.press("Make a room");
    while page.control("Open to").value != "Just me" {
        page.press("Open to");
    }
    page.press("Create");
    let link = room_link(&mut page);
    page.hears("Go!");
    let code = link.rsplit('/').next().unwrap();
    let stranger = Join::new("Bo", JoinRole::Spectator);
    assert!(
        Site::new(server.address())
            .try_join(code, stranger)
            .is_err()
    );

    page.set_hidden(true);
    page.set_hidden(false);
    page.reads("Paused");
    page.reload();
    page.reads("Paused");
    page.key("ArrowUp", "ArrowUp");
    page.loses("Paused");
}
