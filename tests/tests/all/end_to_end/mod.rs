//! The real programs together: server, windows, Chromium and nginx.

mod browser;
mod browser_pitfalls;
mod command_line;
mod nodes;
mod window;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};

use pacarena_shared::protocol::json::View;
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::{Tick, seconds};
use pacarena_tests::harness::{Client, HOST_NAME, Observer, Server, Summary, Window, wait_for};
use serde_json::{Value, json};

/// A server with one private room, and a spectator that has started its countdown.
struct Arena {
    observer: Observer,
    server: Server,
    code: String,
}

impl Arena {
    fn open() -> Self {
        Self::on(&[], &json!({"rules": "party", "maze": "standard"}))
    }

    fn on(server_arguments: &[&str], settings: &Value) -> Self {
        let server = Server::start(server_arguments);
        let code = server.make_room(settings);
        let observer = Observer::watch(server.address(), &code);
        Self {
            observer,
            server,
            code,
        }
    }

    fn link(&self) -> String {
        self.server.link(&self.code)
    }

    /// The link as it is on a home network: plain HTTP, and not `localhost`.
    fn lan_link(&self) -> String {
        self.link().replace("127.0.0.1", HOST_NAME)
    }
}

/// The room in the link that `pacarena host` prints, with its port on loopback.
fn invitation(host: &Window) -> (SocketAddr, String) {
    let link = host.process.word_after("Join at http://");
    let (address, code) = link.split_once("/r/").unwrap();
    let port = address.parse::<SocketAddr>().unwrap().port();
    ((Ipv4Addr::LOCALHOST, port).into(), code.to_owned())
}

/// Turns the client's player about several times, and checks that the server follows each time.
#[track_caller]
fn assert_steers(client: &mut impl Client, observer: &Observer) {
    const REVERSALS: usize = 4;
    // A death may swallow a steer, so one that has no effect is made afresh.
    const RETRY_TICKS: Tick = seconds(2);
    let seat = client.seat();
    let in_play = |view: &View| {
        let player = &view.players[seat];
        view.phase == ScenePhase::Playing && player.alive && !player.bot
    };
    for _ in 0..REVERSALS {
        wait_for("the server to follow a steer", || {
            let before = observer.sees("the player to be in play", in_play);
            let back = before.players[seat].dir.opposite();
            client.steer(back);
            let has_turned = |view: &View| in_play(view) && view.players[seat].dir == back;
            let after = observer.sees("the game to go on", |view| {
                has_turned(view) || view.tick > before.tick + RETRY_TICKS
            });
            has_turned(&after).then_some(())
        });
    }
}

/// The states that a client has computed, by tick.
fn confirmed_states(client: &mut impl Client) -> BTreeMap<Tick, Summary> {
    let sessions = client.frames().iter().flat_map(|frame| &frame.sessions);
    // What a spectator shows is final too. It hears only every eighth tick, which the observer,
    // seeing every second one, might never share.
    let states = sessions.flat_map(|session| {
        let shown = session.predicted.clone().filter(|_| session.seat.is_none());
        session.confirmed.clone().into_iter().chain(shown)
    });
    states.map(|state| (state.tick, state)).collect()
}

/// Checks every tick that both have seen, and waits until enough of those are from now on.
#[track_caller]
fn assert_agrees(client: &mut impl Client, observer: &Observer) {
    const FRESH_TICKS: usize = 3;
    let start = observer.latest().tick;
    wait_for(
        "ticks that the client and the server have both shown",
        || {
            let mut fresh = 0;
            for (tick, state) in confirmed_states(client) {
                if let Some(view) = observer.view_at(tick) {
                    assert!(is_same_game(&state, &view), "{state:?}\n{view:?}");
                    fresh += usize::from(tick > start);
                }
            }
            (fresh >= FRESH_TICKS).then_some(())
        },
    );
    assert_eq!(client.online().desyncs, 0);
}

fn is_same_game(state: &Summary, view: &View) -> bool {
    /// A view rounds places to three decimals.
    const ROUNDING_TILES: f32 = 0.002;
    let players = view.players.iter().map(|player| (player.x, player.y));
    let places: Vec<_> = players
        .chain(view.ghosts.iter().map(|ghost| (ghost.x, ghost.y)))
        .collect();
    let mut pairs = state.places.iter().zip(&places);
    state.places.len() == places.len()
        && pairs
            .all(|(place, (x, y))| (place.x - x).abs().max((place.y - y).abs()) < ROUNDING_TILES)
        && state
            .scores
            .iter()
            .eq(view.players.iter().map(|player| &player.score))
        && state.food == view.dots.len() + view.power.len()
}
