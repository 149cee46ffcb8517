//! Writes the game's pictures and sounds to files, to judge them or to publish them. Pictures are
//! drawn in a window, exactly as the game draws them. docs/art.md says what to look for.

mod boards;
mod preview;
mod sheet;
mod sounds;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use macroquad::math::{Mat3, Vec2, Vec3, vec3};
use macroquad::texture::{Image, get_screen_data};
use pacarena::paint::{Canvas, Gpu, Viewport, window_config};

#[derive(Parser)]
struct Arguments {
    subject: Subject,
    /// The folder to write to.
    folder: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// Every sprite and state at three sizes: in colour, in grey, and without green cones.
    Sheet,
    /// Each kind of board, in the same three ways.
    Boards,
    /// The picture that a shared link shows.
    Preview,
    /// Every effect, and the tune at each thickness.
    Sounds,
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
        Subject::Sheet => photograph(sheet::SIZE, sheet::draw, move |image| {
            save_three_ways(image, &folder, "sheet")
        }),
        Subject::Boards => photograph(boards::SIZE, boards::draw, move |image| {
            save_three_ways(image, &folder, "boards")
        }),
        Subject::Preview => photograph(preview::SIZE, preview::draw, move |image| {
            save(image, &folder, "preview")
        }),
        Subject::Sounds => sounds::write(&folder)?,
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

/// Opens a window of `size` pixels, and hands one frame of it to `keep`.
fn photograph(size: Vec2, draw: fn(&mut Canvas), keep: impl FnOnce(&Image) + 'static) {
    let mut config = window_config();
    config.miniquad_conf.window_width = size.x as i32;
    config.miniquad_conf.window_height = size.y as i32;
    config.miniquad_conf.high_dpi = false;
    macroquad::Window::from_config(config, async move {
        let mut canvas = Canvas::new(Viewport {
            size,
            scale: 1.0,
            zoom: 1.0,
        });
        draw(&mut canvas);
        let mut gpu = Gpu::new().expect("the shader compiles");
        gpu.present(&mut canvas);
        let mut image = get_screen_data();
        image
            .get_image_data_mut()
            .iter_mut()
            .for_each(|pixel| pixel[3] = u8::MAX);
        keep(&image);
    });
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
