//! Measures the client's own work in a frame: input, network messages, prediction, and turning the
//! whole screen into triangles. Only handing those to the graphics driver is left out.
//!
//! It plays `party` among bots on a real server over loopback, at 60 frames a second, steering four
//! times a second. Run it with `cargo run --release -p pacarena --example frame_cost`.

use std::time::Duration;

use anyhow::{Error, Result, ensure};
use cpu_time::ThreadTime;
use macroquad::math::vec2;
use pacarena::app::App;
use pacarena::context::Context;
use pacarena::home::Home;
use pacarena::input::{Controller, Frame};
use pacarena::paint::{Canvas, Viewport};
use pacarena::platform::{self, Preferences, Reach};
use pacarena::screens::RoomScreen;
use pacarena::visit::Visit;
use pacarena_shared::dice::Dice;
use pacarena_shared::protocol::JoinRole;
use pacarena_shared::protocol::http::NewRoom;
use pacarena_shared::units::Dir;

const FRAMES: u32 = 1200;
const FRAME_TIME: Duration = Duration::from_micros(16_667);
const FRAMES_PER_STEER: u32 = 15;

fn main() -> Result<()> {
    // These games must not enter the real high scores.
    let data = tempfile::tempdir()?;
    // SAFETY: no other thread exists yet.
    unsafe { std::env::set_var("PACARENA_DATA", data.path()) };
    let screens = [
        ("1280x720", Viewport::new(vec2(1280.0, 720.0), 1.0)),
        ("390x844 at 3x", Viewport::new(vec2(390.0, 844.0), 3.0)),
        ("2560x1440 at 2x", Viewport::new(vec2(2560.0, 1440.0), 2.0)),
    ];
    println!("| Seats | Screen | Median | 99th percentile | First frame |\n|---|---|---|---|---|");
    for seats in [4, 64] {
        for (screen, viewport) in screens {
            let mut costs = measure(seats, viewport)?;
            let first = costs[0];
            costs.sort_unstable();
            let (median, slow) = (costs[costs.len() / 2], costs[costs.len() * 99 / 100]);
            println!("| {seats} | {screen} | {median:.2?} | {slow:.2?} | {first:.2?} |");
        }
    }
    Ok(())
}

/// The CPU time that each frame took.
fn measure(seats: u8, viewport: Viewport) -> Result<Vec<Duration>> {
    let mut context = Context::new(Home::embedded(Reach::ThisMachine)?, Preferences::default());
    let mut room = NewRoom::default();
    room.game.seats = Some(seats.into());
    let created = pacarena::platform::Request::make_room(&context.home.server, &room).wait()?;
    let mut visit = Visit::host(
        &context.home.server,
        created,
        "Benchmark",
        JoinRole::Player,
        false,
    );
    visit.wait_for_entry().map_err(Error::msg)?;
    let room = RoomScreen::enter(visit, &mut context);
    let mut app = App::new(context, Box::new(room));
    let (mut canvas, mut dice) = (Canvas::new(viewport), Dice::new(platform::random_seed(), 0));
    let costs = (0..FRAMES).map(|frame| {
        let mut input = Frame::default();
        if frame % FRAMES_PER_STEER == 0 {
            input
                .steers
                .push((Controller::Arrows, Dir::from_index(dice.below(4))));
        }
        let start = ThreadTime::now();
        canvas.begin(viewport);
        app.frame(&mut canvas, &input, platform::now().as_secs_f64());
        let cost = start.elapsed();
        std::thread::sleep(FRAME_TIME.saturating_sub(cost));
        cost
    });
    let costs = costs.collect();
    ensure!(
        app.description().screen == "room",
        "the client left the room"
    );
    Ok(costs)
}
