//! Text in the bundled font, with the system's fonts for letters that it lacks.
//!
//! A line is placed by the middle of its capitals, so centring it in a box needs no metrics.

use std::borrow::Cow;

use macroquad::color::{Color, WHITE};
use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::dice::digest;

use super::atlas::{Slot, Stamp};
use super::canvas::{Canvas, corners_of};
use super::glyphs::{has_letter, render_letter, render_run};
use super::runs::{Run, is_modifier, may_break, runs};
use crate::theme::{self, Tint};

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

/// A run in the atlas, with its measures in points.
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
        let line = self.lay_out(&text, style);
        let width = width_of(&line, style);
        let left = match style.align {
            Align::Left => anchor.x,
            Align::Centre => anchor.x - width / 2.0,
            Align::Right => anchor.x - width,
        };
        let pen = vec2(left, anchor.y + style.size * CAPITAL_HEIGHT / 2.0);
        if style.outlined {
            let rim = theme::NIGHT.faded(style.color.a * 0.85);
            for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.3), (1.0, 1.3)] {
                let offset = vec2(x, y) * (style.size / 16.0).max(1.0);
                self.draw_line(&line, pen + offset, rim, rim);
            }
        }
        self.draw_line(&line, pen, style.color, WHITE.faded(style.color.a));
        width
    }

    pub fn text_width(&mut self, text: &str, style: Style) -> f32 {
        width_of(&self.lay_out(text, style), style)
    }

    /// Breaks text into lines no wider than `width`: between words or ideographs, and inside a word
    /// only if it is wider than a line.
    pub fn wrap<'a>(&mut self, text: &'a str, width: f32, style: Style) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.split('\n') {
            loop {
                let (line, later) = rest.split_at(self.first_line_length(rest, width, style));
                lines.push(line.trim_end());
                rest = later;
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    fn first_line_length(&mut self, text: &str, width: f32, style: Style) -> usize {
        if self.text_width(text.trim_end(), style) <= width {
            return text.len();
        }
        let pairs = text.chars().zip(text.char_indices().skip(1));
        let breaks = pairs.filter(|&(before, (_, after))| may_break(before, after));
        let breaks: Vec<usize> = breaks.map(|(_, (at, _))| at).collect();
        let anywhere = cuts(text);
        let mut longest = |ends: &[usize]| {
            let fits = |&end: &usize| self.text_width(text[..end].trim_end(), style) <= width;
            ends[..ends.partition_point(fits)].last().copied()
        };
        let end = longest(&breaks).or_else(|| longest(&anywhere));
        end.or(anywhere.first().copied()).unwrap_or(text.len())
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
        let cut_at = |end: usize| format!("{}…", text[..end].trim_end());
        let ends = cuts(text);
        let fitting =
            ends.partition_point(|&end| self.text_width(&cut_at(end), style) <= style.max_width);
        cut_at(ends[..fitting].last().copied().unwrap_or(0)).into()
    }

    /// `emoji_tint` is for what has colours of its own.
    fn draw_line(&mut self, line: &[Placed], mut pen: Vec2, color: Color, emoji_tint: Color) {
        for run in line {
            let bounds = run.slot.bounds;
            let origin = self.viewport.snap(pen + vec2(run.indent, 0.0));
            let corner = origin + bounds.point() * run.points_per_pixel;
            let size = bounds.size() * run.points_per_pixel;
            let area = Rect::new(corner.x, corner.y, size.x, size.y);
            let tint = if run.slot.colored { emoji_tint } else { color };
            self.quad(corners_of(area), run.slot.uv, [tint; 4]);
            pen.x += run.advance;
        }
    }

    fn lay_out(&mut self, text: &str, style: Style) -> Vec<Placed> {
        let runs = runs(text, |letter| has_letter(&self.font, letter));
        runs.into_iter()
            .map(|run| self.place_run(run, style))
            .collect()
    }

    fn place_run(&mut self, run: Run, style: Style) -> Placed {
        let wanted = (style.size * self.viewport.scale).round().max(1.0) as u16;
        let shared = SHARED_PIXELS.into_iter().find(|&size| size >= wanted);
        let size = match wanted {
            ..=EXACT_PIXELS => wanted,
            _ => shared.unwrap_or(SHARED_PIXELS[SHARED_PIXELS.len() - 1]),
        };
        let slot = match run {
            Run::Letter(letter) => {
                let render = || render_letter(&self.font, letter, size.into());
                self.atlas.slot(Stamp::Glyph { letter, size }, render)
            }
            Run::System(text) => {
                let fingerprint = digest(text.as_bytes());
                let render = || render_run(&self.font, text, size.into());
                self.atlas.slot(Stamp::Run { fingerprint, size }, render)
            }
        };
        let points_per_pixel = f32::from(wanted) / f32::from(size) / self.viewport.scale;
        let natural = slot.advance * points_per_pixel;
        let width = match run {
            Run::Letter(' ') => SPACE_WIDTH * style.size,
            Run::Letter('0'..='9') if style.even_digits => DIGIT_WIDTH * style.size,
            _ => natural,
        };
        let advance = vec2(width + style.tracking * style.size, 0.0);
        Placed {
            slot,
            points_per_pixel,
            indent: (width - natural) / 2.0,
            // In whole pixels, or the gaps between letters would vary along a line.
            advance: self.viewport.snap(advance).x,
        }
    }
}

fn width_of(line: &[Placed], style: Style) -> f32 {
    line.iter().map(|run| run.advance).sum::<f32>() - style.tracking * style.size
}

/// Every place inside `text` at which it can be cut without parting a letter from its accent.
fn cuts(text: &str) -> Vec<usize> {
    let starts = text.char_indices().skip(1);
    let whole = starts.filter(|&(_, letter)| !is_modifier(letter));
    whole.map(|(at, _)| at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::viewport::Viewport;

    const STYLE: Style = Style::new(theme::BODY, theme::TEXT);

    fn canvas() -> Canvas {
        Canvas::new(Viewport::new(vec2(1280.0, 720.0), 1.0))
    }

    #[test]
    fn chinese_wraps_without_spaces_and_no_line_starts_with_punctuation() {
        let mut canvas = canvas();
        let text = "吃掉杨桃，就能抓住飞蛾。分数最高的玩家获胜！";
        for width in (40..150_u8).map(f32::from) {
            let lines = canvas.wrap(text, width, STYLE);
            assert!(lines.len() > 1 && lines.concat() == text);
            for line in lines {
                assert!(canvas.text_width(line, STYLE) <= width);
                assert!(!line.starts_with(['，', '。', '！']), "{line}");
            }
        }
    }

    #[test]
    fn a_word_wider_than_the_line_is_broken_and_nothing_is_lost() {
        let mut canvas = canvas();
        let link = "https://games.example/r/A7SW2U93";
        let lines = canvas.wrap(link, 90.0, STYLE);
        assert!(
            lines
                .iter()
                .all(|line| canvas.text_width(line, STYLE) <= 90.0)
        );
        assert_eq!(lines.concat(), link);
        assert_eq!(canvas.wrap("ab", 0.0, STYLE), ["a", "b"]);
        assert_eq!(canvas.wrap("", 90.0, STYLE), [""]);
    }

    #[test]
    fn long_text_is_cut_or_wrapped_to_its_room() {
        let mut canvas = canvas();
        let text = "Whoever eats a starfruit can eat the others";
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
