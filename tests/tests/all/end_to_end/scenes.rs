//! The settings and checks that the end-to-end tests share.

use std::net::{Ipv4Addr, SocketAddr};

use pacarena_shared::protocol::json::View;
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::{Dir, Tick, seconds};
use pacarena_tests::harness::{
    Browser, Client, Device, HOST_NAME, Observer, Page, Running, Server, Tab, take_the_stage,
    wait_for,
};
use serde_json::{Value, json};
use tokio::sync::SemaphorePermit;

/// A server with one private room, and a spectator that has started its countdown.
pub struct Arena {
    pub observer: Observer,
    pub server: Server,
    pub code: String,
}

impl Arena {
    /// Its round outlasts any test, however slow the machine.
    pub fn open() -> Self {
        let settings = json!({"rules": "party", "maze": "standard", "round_seconds": 3600});
        Self::on(&[], &settings)
    }

    pub fn on(server_arguments: &[&str], settings: &Value) -> Self {
        let server = Server::start(server_arguments);
        let code = server.make_room(settings);
        let observer = Observer::watch(server.address(), &code);
        Self {
            observer,
            server,
            code,
        }
    }

    pub fn link(&self) -> String {
        self.server.link(&self.code)
    }

    pub fn lan_link(&self) -> String {
        on_lan(&self.link())
    }
}

/// The link as it is on a home network: plain HTTP, and not `localhost`.
pub fn on_lan(link: &str) -> String {
    link.replace("127.0.0.1", HOST_NAME)
}

pub fn title_link(server: &Server) -> String {
    on_lan(&format!("http://{}/", server.address()))
}

/// Chromium, for as many people as a test needs.
pub struct Visitors {
    pub browser: Browser,
    _stage: SemaphorePermit<'static>,
}

impl Visitors {
    pub fn arrive() -> Self {
        let stage = take_the_stage();
        Self {
            browser: Browser::start(),
            _stage: stage,
        }
    }

    /// A blank page on the device of somebody who has chosen this name before.
    pub fn blank(&mut self, name: &str, device: Device) -> Page {
        let mut page = self.browser.page(device);
        let preferences = json!(json!({"name": name}).to_string());
        page.prepare(&format!(
            "if (location.host) localStorage['pacarena/preferences'] ??= {preferences}"
        ));
        page
    }

    pub fn open(&mut self, name: &str, link: &str) -> Page {
        let mut page = self.blank(name, Device::SMALL);
        page.visit(link);
        page
    }

    /// Makes a room from the title screen, and gives its host and its link.
    pub fn host(&mut self, name: &str, server: &Server) -> (Page, String) {
        let mut page = self.open(name, &title_link(server));
        page.press("Make a room");
        page.press("Create");
        close_invitation(&mut page);
        let link = room_link(&mut page);
        (page, link)
    }
}

/// On a small screen, a host who comes into a warm-up is shown the invitation first.
pub fn close_invitation(page: &mut impl Tab) {
    page.reads("QR code");
    page.press("Close");
    page.control("Start game");
}

pub fn room_link(page: &mut impl Tab) -> String {
    wait_for("a room's address", || {
        Some(page.address()).filter(|address| address.contains("/r/"))
    })
}

pub fn observe(server: &Server, link: &str) -> Observer {
    Observer::watch(server.address(), link.rsplit('/').next().unwrap())
}

/// The room in the link that `pacarena host` prints, with its port on loopback.
pub fn invitation(host: &Running) -> (SocketAddr, String) {
    let link = host.word_after("Join at http://");
    let (address, code) = link.split_once("/r/").unwrap();
    let port = address.parse::<SocketAddr>().unwrap().port();
    ((Ipv4Addr::LOCALHOST, port).into(), code.to_owned())
}

/// Turns the client's player about several times, and checks that the server follows each time.
#[track_caller]
pub fn assert_steers<C: Client>(client: &mut C, observer: &Observer) {
    let seat = observer.seat_of(client);
    assert_steers_seat(seat, observer, |dir| client.steer(dir));
}

#[track_caller]
pub fn assert_steers_seat(seat: usize, observer: &Observer, mut steer: impl FnMut(Dir)) {
    const REVERSALS: usize = 4;
    // A death may swallow a steer, so one that has no effect is made afresh.
    const RETRY_TICKS: Tick = seconds(2);
    let in_play = |view: &View| {
        let player = &view.players[seat];
        view.phase == ScenePhase::Playing && player.alive && !player.bot
    };
    for _ in 0..REVERSALS {
        wait_for("the server to follow a steer", || {
            let before = observer.sees("the player to be in play", in_play);
            let back = before.players[seat].dir.opposite();
            steer(back);
            let has_turned = |view: &View| in_play(view) && view.players[seat].dir == back;
            let after = observer.sees("the game to go on", |view| {
                has_turned(view) || !in_play(view) || view.tick > before.tick + RETRY_TICKS
            });
            has_turned(&after).then_some(())
        });
    }
}

/// Between snapshots a client steps the game itself, and counts those that then differ from its
/// own state. So this compares the wasm build's arithmetic with the native server's.
#[track_caller]
pub fn assert_agrees(page: &mut impl Tab, observer: &Observer) {
    const SNAPSHOT_TICKS: Tick = seconds(3);
    let start = observer.latest().tick;
    let ping = page.shows("the ping", |widget| {
        widget.label.starts_with("Connection: ")
    });
    assert_eq!(ping.role, "button");
    page.press("Menu");
    page.press("Connection graph");
    page.press("Resume");
    observer.sees("a snapshot", |view| view.tick > start + SNAPSHOT_TICKS);
    let summary = page.reads("Out of step").label;
    assert!(summary.contains("Out of step: 0"), "{summary}");
}

/// The names of the people who steer seats, in the order of the seats.
pub fn people_in(view: &View) -> Vec<&str> {
    let people = view.players.iter().filter(|player| !player.bot);
    people.map(|player| player.name.as_str()).collect()
}
