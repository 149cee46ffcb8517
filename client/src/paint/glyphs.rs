//! Turns text into pixels: letters of the bundled font, and runs in the system's fonts.

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont};
use macroquad::color::Color;
use macroquad::math::{Vec4, vec2};

use super::bitmap::Bitmap;
use crate::platform;

const FONT: &[u8] = include_bytes!("../../assets/Manrope-ExtraBold-subset.ttf");
/// The font's own mark for a character that it lacks.
const MISSING: GlyphId = GlyphId(0);

pub fn load_font() -> FontRef<'static> {
    FontRef::try_from_slice(FONT).expect("the bundled font is valid")
}

pub fn has_letter(font: &FontRef, letter: char) -> bool {
    font.glyph_id(letter) != MISSING
}

/// Draws at `pixels` to the em. A blank has an advance and no pixels.
pub fn render_letter(font: &FontRef, letter: char, pixels: f32) -> Bitmap {
    let id = font.glyph_id(letter);
    let scale = pixels * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
    let mut bitmap = Bitmap::clear(0, 0);
    if let Some(outline) = font.outline_glyph(id.with_scale(scale)) {
        let bounds = outline.px_bounds();
        bitmap = Bitmap::clear(bounds.width() as u16, bounds.height() as u16);
        bitmap.offset = vec2(bounds.min.x, bounds.min.y);
        outline.draw(|x, y, ink| bitmap.blend(x as u16, y as u16, Vec4::splat(ink.min(1.0))));
    }
    bitmap.advance = font.as_scaled(scale).h_advance(id);
    bitmap
}

/// Has the system shape and draw `run`. If it cannot, the mark for a missing letter stands in.
pub fn render_run(font: &FontRef, run: &str, pixels: f32) -> Bitmap {
    let Some(image) = platform::system_text(run, pixels) else {
        return render_letter(font, char::MAX, pixels);
    };
    let mut bitmap = Bitmap::new(image.width, image.height, |x, y| {
        let start = (usize::from(y) * usize::from(image.width) + usize::from(x)) * 4;
        Color::from([0, 1, 2, 3].map(|part| image.rgba[start + part]))
    });
    bitmap.offset = vec2(image.left, -image.top);
    bitmap.advance = image.advance;
    bitmap
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bundled_font_spells_latin_greek_and_cyrillic_names() {
        let font = load_font();
        for letter in "Zoé Łukasz Şule Nguyễn Ελένη Дмитрий Ґалина …×·¿¡ñ".chars()
        {
            assert!(has_letter(&font, letter), "no glyph for {letter}");
        }
        assert!(!has_letter(&font, '国'));
    }
}
