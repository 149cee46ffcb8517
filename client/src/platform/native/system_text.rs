//! Text that the game's own font cannot draw, shaped and drawn with the fonts on this machine.

use std::cell::RefCell;

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, Weight};

use crate::platform::devices::TextImage;

const WHITE: Color = Color::rgb(255, 255, 255);

thread_local! {
    static FONTS: RefCell<FontSystem> = RefCell::new(FontSystem::new());
}

/// Draws one line, if it has any ink. This is slow, so keep the result.
pub fn system_text(run: &str, pixels_per_em: f32) -> Option<TextImage> {
    FONTS.with_borrow_mut(|fonts| {
        // With no font at all, the library would panic.
        fonts.db().faces().next()?;
        let mut buffer = Buffer::new(fonts, Metrics::new(pixels_per_em, pixels_per_em));
        let attributes = Attrs::new().weight(Weight::BOLD);
        buffer.set_text(run, &attributes, Shaping::Advanced, None);
        let mut ink = Vec::new();
        buffer.draw(
            fonts,
            &mut SwashCache::new(),
            WHITE,
            |x, y, _, _, colour| {
                ink.extend((colour.a() > 0).then_some((x, y, colour)));
            },
        );
        let line = buffer.layout_runs().next()?;
        crop(&ink, line.line_y.trunc(), line.line_w)
    })
}

fn crop(ink: &[(i32, i32, Color)], baseline: f32, advance: f32) -> Option<TextImage> {
    let columns = ink.iter().map(|&(x, _, _)| x);
    let rows = ink.iter().map(|&(_, y, _)| y);
    let (left, top) = (columns.clone().min()?, rows.clone().min()?);
    let width = u16::try_from(columns.max()? - left + 1).ok()?;
    let height = u16::try_from(rows.max()? - top + 1).ok()?;
    let mut pixels = vec![[0; 4]; usize::from(width) * usize::from(height)];
    for &(x, y, colour) in ink {
        let pixel = &mut pixels[((y - top) * i32::from(width) + x - left) as usize];
        // Joined letters overlap.
        if colour.a() > pixel[3] {
            *pixel = colour.as_rgba();
        }
    }
    Some(TextImage {
        width,
        height,
        left: left as f32,
        top: baseline - top as f32,
        advance,
        rgba: pixels.into_flattened(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(run: &str) -> TextImage {
        system_text(run, 32.0).unwrap()
    }

    /// The first column that has ink in the top row.
    fn highest_column(image: &TextImage) -> usize {
        image.rgba.chunks(4).position(|pixel| pixel[3] > 0).unwrap()
    }

    #[test]
    #[ignore = "needs Chinese, Arabic, Hebrew and emoji fonts"]
    fn each_script_is_drawn_as_its_readers_expect() {
        let square = draw("国");
        assert!((square.advance - 32.0).abs() < 1.0);
        assert!((22..=34).contains(&square.height) && square.top > 20.0);

        assert!(draw("ببب").advance < 2.5 * draw("ب").advance, "not joined");

        // Lamed is the one tall letter, and the first letter is on the right.
        let hebrew = draw("לאה");
        assert!(highest_column(&hebrew) > usize::from(hebrew.width) / 2);

        let is_green = |pixel: &[u8]| pixel[3] > 200 && pixel[1] / 2 > pixel[2];
        assert!(draw("🐸").rgba.chunks(4).any(is_green));
        assert_eq!(system_text(" ", 32.0), None);
    }
}
