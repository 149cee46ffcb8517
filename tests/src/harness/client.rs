//! What a test can do with a running client, in a window or a browser, and what it can see of it.

use pacarena_shared::protocol::Pace;
use pacarena_shared::scene::Place;
use pacarena_shared::units::{Dir, Seat, Tick};
use serde::Deserialize;

use super::wait_for;

/// One line of the client's trace.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct TraceFrame {
    pub screen: Vec<String>,
    /// The window, in logical pixels.
    pub size: Vec<[f32; 2]>,
    pub buttons: Vec<Button>,
    pub steers: Vec<Dir>,
    /// What a text field holds.
    pub text: Vec<String>,
    /// One for each person at the machine.
    pub sessions: Vec<SessionTrace>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Button {
    pub label: String,
    /// Left, top, width and height, in logical pixels.
    pub rect: [f32; 4],
}

#[derive(Clone, Debug, Deserialize)]
pub struct SessionTrace {
    pub code: String,
    pub online: bool,
    pub pace: Option<Pace>,
    pub seat: Option<Seat>,
    pub ping_milliseconds: u128,
    /// Snapshots that differed from what it had computed.
    pub desyncs: u32,
    /// Computed from the inputs that the server has made final.
    pub confirmed: Option<Summary>,
    /// The tick on its screen.
    pub predicted: Option<Summary>,
}

/// The game at one tick, as the client has it.
#[derive(Clone, Debug, Deserialize)]
pub struct Summary {
    pub tick: Tick,
    pub hash: u64,
    /// The players by seat, then the ghosts.
    pub places: Vec<Place>,
    pub scores: Vec<u32>,
    pub food: usize,
}

pub trait Client {
    /// Every frame that it has drawn.
    fn frames(&mut self) -> &[TraceFrame];

    /// Steers as a person at this kind of device would.
    fn steer(&mut self, dir: Dir);

    /// Clicks or taps, in logical pixels.
    fn click(&mut self, x: f32, y: f32);

    fn screenshot(&mut self, name: &str);

    /// Waits until `find` finds something in a frame that is drawn from now on.
    #[track_caller]
    fn shows<T>(&mut self, what: &str, find: impl Fn(&TraceFrame) -> Option<T>) -> T
    where
        Self: Sized,
    {
        let seen = self.frames().len();
        wait_for(what, || self.frames()[seen..].iter().rev().find_map(&find))
    }

    /// Waits until its first session is connected and has a game.
    #[track_caller]
    fn online(&mut self) -> SessionTrace
    where
        Self: Sized,
    {
        self.shows("a game", |frame| {
            let session = frame.sessions.first()?;
            (session.online && session.confirmed.is_some()).then(|| session.clone())
        })
    }

    #[track_caller]
    fn seat(&mut self) -> usize
    where
        Self: Sized,
    {
        self.online().seat.expect("it has a seat").into()
    }

    #[track_caller]
    fn button(&mut self, label: &str) -> Button
    where
        Self: Sized,
    {
        self.shows(&format!("the button {label:?}"), |frame| {
            frame
                .buttons
                .iter()
                .find(|button| button.label == label)
                .cloned()
        })
    }

    #[track_caller]
    fn press_button(&mut self, label: &str)
    where
        Self: Sized,
    {
        let [left, top, width, height] = self.button(label).rect;
        self.click(left + width / 2.0, top + height / 2.0);
    }

    /// Every steer that it has read from a key, a swipe or a pad.
    fn steers(&mut self) -> Vec<Dir> {
        self.frames()
            .iter()
            .flat_map(|frame| frame.steers.clone())
            .collect()
    }
}
