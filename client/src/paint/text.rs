//! Text in the bundled font, with the system's fonts for letters that it lacks.
//!
//! A line is placed by the middle of its capitals, so centring it in a box needs no metrics.

use std::borrow::Cow;

use ab_glyph::{Font, FontRef};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::atlas::Slot;
use super::{Bitmap, Canvas, Stamp, Texel};
use crate::platform::{self, Glyph};
use crate::theme::{self, Tint};

const FONT: &[u8] = include_bytes!("../../assets/Manrope-ExtraBold-subset.ttf");
/// The height of a capital, and the width given to each digit so that counters stand still, in ems.
const CAPITAL_HEIGHT: f32 = 0.72;
const DIGIT_WIDTH: f32 = 0.62;
/// The font's own space is too narrow at small sizes.
const SPACE_WIDTH: f32 = 0.235;
const LINE_HEIGHT: f32 = 1.4;
/// Up to this many pixels a size is rendered exactly. Larger ones share a few sizes and are scaled,
/// so that growing text cannot flood the atlas.
const EXACT_PIXELS: u16 = 48;
const SHARED_PIXELS: [u16; 4] = [64, 96, 144, 216];

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub size: f32,
    pub color: Color,
    align: Align,
    tracking: f32,
    even_digits: bool,
    outlined: bool,
    max_width: f32,
}

impl Style {
    pub const fn new(size: f32, color: Color) -> Self {
        Self {
            size,
            color,
            align: Align::Left,
            tracking: 0.01,
            even_digits: false,
            outlined: false,
            max_width: f32::INFINITY,
        }
    }

    /// The small, widely spaced capitals that head a group.
    pub const fn caption(color: Color) -> Self {
        Self {
            tracking: 0.14,
            ..Self::new(theme::TINY, color)
        }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub const fn centred(self) -> Self {
        self.aligned(Align::Centre)
    }

    pub const fn right(self) -> Self {
        self.aligned(Align::Right)
    }

    /// Adds this many ems between letters.
    pub const fn spaced(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    /// Gives all digits one width.
    pub const fn counter(self) -> Self {
        Self {
            even_digits: true,
            ..self
        }
    }

    /// Adds a dark rim, to be read over the maze.
    pub const fn outlined(self) -> Self {
        Self {
            outlined: true,
            ..self
        }
    }

    /// Cuts the text short with an ellipsis if it is wider than this.
    pub const fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    pub fn line_height(&self) -> f32 {
        (self.size * LINE_HEIGHT).round()
    }
}

pub fn load_font() -> FontRef<'static> {
    FontRef::try_from_slice(FONT).expect("the bundled font is valid")
}

/// A glyph in the atlas, with its measures in points.
struct Placed {
    slot: Slot,
    points_per_pixel: f32,
    indent: f32,
    advance: f32,
}

impl Canvas {
    /// Draws one line, and returns its width.
    pub fn text(&mut self, text: &str, anchor: Vec2, style: Style) -> f32 {
        let text = self.shortened(text, style);
        let width = self.text_width(&text, style);
        let left = match style.align {
            Align::Left => anchor.x,
            Align::Centre => anchor.x - width / 2.0,
            Align::Right => anchor.x - width,
        };
        let pen = vec2(left, anchor.y + style.size * CAPITAL_HEIGHT / 2.0);
        if style.outlined {
            let rim = Style {
                color: theme::NIGHT.faded(style.color.a * 0.85),
                ..style
            };
            for offset in [
                vec2(-1.0, -1.0),
                vec2(1.0, -1.0),
                vec2(-1.0, 1.3),
                vec2(1.0, 1.3),
            ] {
                self.letters(&text, pen + offset * (style.size / 16.0).max(1.0), rim);
            }
        }
        self.letters(&text, pen, style);
        width
    }

    pub fn text_width(&mut self, text: &str, style: Style) -> f32 {
        let glyphs = text.chars().filter_map(|letter| self.glyph(letter, style));
        glyphs.map(|glyph| glyph.advance).sum::<f32>() - style.tracking * style.size
    }

    /// Breaks text between words into lines no wider than `width`.
    pub fn wrap<'a>(&mut self, text: &'a str, width: f32, style: Style) -> Vec<&'a str> {
        let mut lines = Vec::new();
        let (mut start, mut end) = (0, 0);
        for word in text.split_inclusive(' ') {
            let longer = text[start..end + word.len()].trim_end();
            if end > start && self.text_width(longer, style) > width {
                lines.push(text[start..end].trim_end());
                start = end;
            }
            end += word.len();
        }
        lines.push(&text[start..]);
        lines
    }

    /// Draws wrapped text, centred vertically in `area`.
    pub fn paragraph(&mut self, text: &str, area: Rect, style: Style) {
        let lines = self.wrap(text, area.w, style);
        let x = match style.align {
            Align::Left => area.left(),
            Align::Centre => area.center().x,
            Align::Right => area.right(),
        };
        let mut y = area.center().y - style.line_height() * (lines.len() - 1) as f32 / 2.0;
        for line in lines {
            self.text(line, vec2(x, y), style.within(area.w));
            y += style.line_height();
        }
    }

    fn shortened<'a>(&mut self, text: &'a str, style: Style) -> Cow<'a, str> {
        if style.max_width.is_infinite() || self.text_width(text, style) <= style.max_width {
            return text.into();
        }
        let mut room = style.max_width - self.text_width("…", style);
        let fitting = text.chars().take_while(|&letter| {
            room -= self.glyph(letter, style).map_or(0.0, |glyph| glyph.advance);
            room >= 0.0
        });
        fitting.chain(['…']).collect()
    }

    fn letters(&mut self, text: &str, mut pen: Vec2, style: Style) {
        for letter in text.chars() {
            let Some(glyph) = self.glyph(letter, style) else {
                continue;
            };
            let bounds = glyph.slot.bounds;
            let origin = self.viewport.snap(pen + vec2(glyph.indent, 0.0));
            let corner = origin + bounds.point() * glyph.points_per_pixel;
            let size = bounds.size() * glyph.points_per_pixel;
            let area = Rect::new(corner.x, corner.y, size.x, size.y);
            self.quad(area, glyph.slot.uv, [style.color; 4]);
            pen.x += glyph.advance;
        }
    }

    fn glyph(&mut self, letter: char, style: Style) -> Option<Placed> {
        let wanted = (style.size * self.viewport.scale).round().max(1.0) as u16;
        let shared = SHARED_PIXELS.into_iter().find(|&size| size >= wanted);
        let size = match wanted {
            ..=EXACT_PIXELS => wanted,
            _ => shared.unwrap_or(SHARED_PIXELS[SHARED_PIXELS.len() - 1]),
        };
        let render = || render(&self.font, letter, size.into());
        let slot = self.atlas.slot(Stamp::Glyph { letter, size }, render)?;
        let points_per_pixel = f32::from(wanted) / f32::from(size) / self.viewport.scale;
        let natural = slot.advance * points_per_pixel;
        let width = match letter {
            ' ' => SPACE_WIDTH * style.size,
            '0'..='9' if style.even_digits => DIGIT_WIDTH * style.size,
            _ => natural,
        };
        Some(Placed {
            slot,
            points_per_pixel,
            indent: (width - natural) / 2.0,
            // In whole pixels, or the gaps between letters would vary along a line.
            advance: self
                .viewport
                .snap(vec2(width + style.tracking * style.size, 0.0))
                .x,
        })
    }
}

fn render(font: &FontRef, letter: char, pixels: f32) -> Bitmap {
    let id = font.glyph_id(letter);
    let borrowed = (id == Glyph::MISSING).then(|| platform::system_glyph(letter, pixels));
    let glyph = borrowed
        .flatten()
        .unwrap_or_else(|| Glyph::draw(font, id, pixels));
    let mut bitmap = Bitmap::new(glyph.width, glyph.height, |x, y| {
        let index = usize::from(y) * usize::from(glyph.width) + usize::from(x);
        Texel::paint(f32::from(glyph.coverage[index]) / 255.0)
    });
    bitmap.offset = vec2(glyph.left, -glyph.top);
    bitmap.advance = glyph.advance;
    bitmap
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::Viewport;

    const STYLE: Style = Style::new(theme::BODY, theme::TEXT);

    fn canvas() -> Canvas {
        Canvas::new(Viewport::new(vec2(1280.0, 720.0), 1.0))
    }

    #[test]
    fn the_bundled_font_spells_latin_greek_and_cyrillic_names() {
        let font = load_font();
        for letter in "Zoé Łukasz Şule Nguyễn Ελένη Дмитрий Ґалина …×·".chars()
        {
            assert_ne!(
                font.glyph_id(letter),
                Glyph::MISSING,
                "no glyph for {letter}"
            );
        }
    }

    #[test]
    fn long_text_is_cut_or_wrapped_to_its_room() {
        let mut canvas = canvas();
        let text = "Whoever eats a power pellet can eat the others";
        assert!(canvas.text(text, Vec2::ZERO, STYLE.within(120.0)) <= 120.0);
        let lines = canvas.wrap(text, 120.0, STYLE);
        assert_eq!(lines.join(" "), text);
        assert!(
            lines
                .iter()
                .all(|line| canvas.text_width(line, STYLE) <= 120.0)
        );
    }

    #[test]
    fn a_counter_keeps_its_width() {
        let mut canvas = canvas();
        let [ones, zeros] = ["1:11", "0:00"].map(|text| canvas.text_width(text, STYLE.counter()));
        assert_eq!(ones, zeros);
    }
}
