//! Writes the game's pictures and sounds to files, to judge them or to publish them. Pictures are
//! drawn in a window, exactly as the game draws them. docs/art.md says what to look for.

mod boards;
mod film;
mod preview;
mod sheet;
mod sounds;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, Subcommand};
use macroquad::math::{Mat3, Vec2, Vec3, vec3};
use macroquad::texture::{Image, get_screen_data};
use macroquad::window::next_frame;
use pacarena::paint::{Canvas, Gpu, Viewport, window_config};
use pacarena_shared::units::seconds;

#[derive(Parser)]
struct Arguments {
    /// The folder to write to.
    folder: PathBuf,
    #[command(subcommand)]
    subject: Subject,
}

#[derive(Subcommand)]
enum Subject {
    /// Every sprite and state at three sizes: in colour, in grey, and without green cones.
    Sheet,
    /// Each kind of board, in the same three ways.
    Boards,
    /// The picture that a shared link shows.
    Preview,
    /// Every effect, and the tune at each thickness.
    Sounds,
    /// Part of a replay, at 15 frames a second.
    Film {
        replay: PathBuf,
        from_second: u32,
        to_second: u32,
    },
}

/// How much red, green and blue light each count towards brightness.
const LUMINANCE: Vec3 = vec3(0.2126, 0.7152, 0.0722);
/// Deuteranopia on linear light, by rows, after Viénot, Brettel and Mollon (1999).
const DEUTERANOPIA: [Vec3; 3] = [
    vec3(0.2928, 0.7072, 0.0),
    vec3(0.2928, 0.7072, 0.0),
    vec3(-0.0223, 0.0223, 1.0),
];
const GAMMA: f32 = 2.2;

fn main() -> Result<()> {
    let Arguments { subject, folder } = Arguments::parse();
    std::fs::create_dir_all(&folder)?;
    match subject {
        Subject::Sheet => in_window(sheet::SIZE, async move |window| {
            save_three_ways(&window.photograph(sheet::draw), &folder, "sheet");
        }),
        Subject::Boards => in_window(boards::SIZE, async move |window| {
            save_three_ways(&window.photograph(boards::draw), &folder, "boards");
        }),
        Subject::Preview => in_window(preview::SIZE, async move |window| {
            save(&window.photograph(preview::draw), &folder, "preview");
        }),
        Subject::Sounds => sounds::write(&folder)?,
        Subject::Film {
            replay,
            from_second,
            to_second,
        } => {
            let mut film = film::Film::open(&replay)?;
            in_window(film::SIZE, async move |window| {
                for tick in
                    (seconds(from_second)..seconds(to_second)).step_by(film::TICKS_PER_FRAME)
                {
                    let image = window.photograph(|canvas| film.draw(canvas, tick));
                    save(&image, &folder, &format!("film-{tick:06}"));
                    next_frame().await;
                }
            });
        }
    }
    Ok(())
}

fn save(image: &Image, folder: &Path, name: &str) {
    image.export_png(&folder.join(name).with_extension("png").to_string_lossy());
}

/// In colour, in grey, and as seen without green cones.
fn save_three_ways(image: &Image, folder: &Path, name: &str) {
    save(image, folder, name);
    for (way, rows) in [("grey", [LUMINANCE; 3]), ("red-green", DEUTERANOPIA)] {
        save(&seen_through(image, rows), folder, &format!("{name}-{way}"));
    }
}

struct Window {
    canvas: Canvas,
    gpu: Gpu,
}

/// Opens a window of `size` pixels for as long as `work` takes.
fn in_window(size: Vec2, work: impl AsyncFnOnce(&mut Window) + 'static) {
    let mut config = window_config();
    config.miniquad_conf.window_width = size.x as i32;
    config.miniquad_conf.window_height = size.y as i32;
    config.miniquad_conf.high_dpi = false;
    macroquad::Window::from_config(config, async move {
        let canvas = Canvas::new(Viewport {
            size,
            scale: 1.0,
            zoom: 1.0,
        });
        let gpu = Gpu::new().expect("the shader compiles");
        work(&mut Window { canvas, gpu }).await;
    });
}

impl Window {
    fn photograph(&mut self, draw: impl FnOnce(&mut Canvas)) -> Image {
        self.canvas.begin(self.canvas.viewport);
        draw(&mut self.canvas);
        self.gpu.present(&mut self.canvas);
        let mut image = get_screen_data();
        for pixel in image.get_image_data_mut() {
            pixel[3] = u8::MAX;
        }
        image
    }
}

/// The picture with its linear light mixed by these rows.
fn seen_through(image: &Image, rows: [Vec3; 3]) -> Image {
    let mix = Mat3::from_cols(rows[0], rows[1], rows[2]).transpose();
    let mut seen = image.clone();
    for pixel in seen.get_image_data_mut() {
        let light = (vec3(pixel[0].into(), pixel[1].into(), pixel[2].into()) / 255.0).powf(GAMMA);
        let shown = (mix * light).max(Vec3::ZERO).powf(1.0 / GAMMA) * 255.0;
        pixel[..3].copy_from_slice(&shown.to_array().map(|part| part as u8));
    }
    seen
}
