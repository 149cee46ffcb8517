//! Characters that the game's own font lacks, drawn from the fonts on this machine.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use fontdb::{Database, FaceInfo, ID, Style, Weight};

use crate::platform::Glyph;

/// Every installed font, and the order to try them in: upright and bold first, to match the game's.
static FONTS: LazyLock<(Database, Vec<ID>)> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    faces.sort_by_key(|face| {
        let is_sans = face.post_script_name.contains("Sans");
        let weight_gap = face.weight.0.abs_diff(Weight::SEMIBOLD.0);
        (face.style != Style::Normal, !is_sans, weight_gap)
    });
    let order = faces.iter().map(|face| face.id).collect();
    (database, order)
});

/// Draws `letter` at `pixels` to the em, if any font has it. This is slow, so keep the result.
pub fn system_glyph(letter: char, pixels: f32) -> Option<Glyph> {
    let (database, order) = &*FONTS;
    order.iter().find_map(|&face| {
        database.with_face_data(face, |bytes, index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            let id = Some(font.glyph_id(letter)).filter(|&id| id != Glyph::MISSING)?;
            // A font of coloured pictures has the character, but no outline of it.
            Some(Glyph::draw(&font, id, pixels)).filter(|glyph| glyph.width > 0)
        })?
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs a Chinese font"]
    fn a_chinese_character_fills_its_square_and_a_non_character_has_no_glyph() {
        let drawn = system_glyph('国', 32.0).unwrap();
        assert!((drawn.advance - 32.0).abs() < 1.0);
        assert!((22..=34).contains(&drawn.height) && drawn.top > 20.0);
        assert!(drawn.coverage.iter().any(|&ink| ink > 200));
        assert!(system_glyph('\u{3fffe}', 32.0).is_none());
    }
}
