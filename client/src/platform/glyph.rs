//! Turns a character of a font into pixels.

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont};

/// One character, drawn. All lengths are in pixels.
#[derive(Clone, Debug, Default)]
pub struct Glyph {
    pub width: u16,
    pub height: u16,
    /// From the pen to the first column.
    pub left: f32,
    /// From the baseline up to the first row.
    pub top: f32,
    /// From the pen to the next character's pen.
    pub advance: f32,
    /// How much ink covers each pixel, row by row from the top.
    pub coverage: Vec<u8>,
}

impl Glyph {
    /// The font's own mark for a character that it lacks.
    pub const MISSING: GlyphId = GlyphId(0);

    /// Draws at `pixels` to the em. A blank has an advance and no pixels.
    pub fn draw(font: &FontRef, id: GlyphId, pixels: f32) -> Glyph {
        let scale = pixels * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
        let advance = font.as_scaled(scale).h_advance(id);
        let Some(outline) = font.outline_glyph(id.with_scale(scale)) else {
            return Glyph {
                advance,
                ..Glyph::default()
            };
        };
        let bounds = outline.px_bounds();
        let (width, height) = (bounds.width() as u16, bounds.height() as u16);
        let mut coverage = vec![0; usize::from(width) * usize::from(height)];
        outline.draw(|x, y, ink| {
            coverage[(y * u32::from(width) + x) as usize] = (ink * 255.0) as u8;
        });
        Glyph {
            width,
            height,
            left: bounds.min.x,
            top: -bounds.min.y,
            advance,
            coverage,
        }
    }
}
