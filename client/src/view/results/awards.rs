//! Among rivals, who did the most of what. Among those who played together, what they did in all.

use macroquad::color::Color;
use pacarena_shared::game::Tally;

use crate::description::Role;
use crate::picture::Picture;
use crate::theme::{self, Tint};
use crate::ui::{CORNER, Cut, GAP, Sheet, fitting};
use crate::view::rows::Row;
use crate::words::{self, Text};

const MOST_AWARDS: usize = 3;
const NARROWEST_TILE: f32 = 84.0;

/// An award's title, how to say its count, and how to count it.
type Award = (fn() -> Text, fn(u32) -> Text, fn(&Tally) -> u32);
/// The rarer ones come first.
const AWARDS: [Award; 5] = [
    (words::award_rivals, words::count_rivals, |tally| {
        tally.rivals.into()
    }),
    (words::award_moths, words::count_moths, |tally| {
        tally.ghosts.into()
    }),
    (words::award_seeds, words::count_seeds, |tally| tally.dots),
    (words::award_fruit, words::count_fruit, |tally| {
        tally.fruit.into()
    }),
    (words::award_caught, words::count_caught, |tally| {
        tally.deaths.into()
    }),
];

/// A few lines of text on a small plate.
type Tile = Vec<(Text, Color)>;

pub fn show(sheet: &mut Sheet, picture: &Picture, rows: &[Row]) {
    let tiles = if picture.has_rivals() {
        earned(rows)
    } else {
        totals(picture, rows)
    };
    let columns = fitting(sheet.width(), sheet.ui.scaled(NARROWEST_TILE)).max(1);
    let columns = tiles.len().div_ceil(tiles.len().div_ceil(columns).max(1));
    for group in tiles.chunks(columns.max(1)) {
        show_tiles(sheet, group);
    }
}

fn earned(rows: &[Row]) -> Vec<Tile> {
    let tiles = AWARDS.into_iter().filter_map(|(title, say, count)| {
        // Of equals, the last is taken, and that should be the best placed.
        let best = rows.iter().rev().max_by_key(|row| count(&row.tally))?;
        (count(&best.tally) > 0).then(|| {
            vec![
                (title(), theme::LEAF),
                (Text::plain(best.member.name), best.color()),
                (say(count(&best.tally)), theme::MUTED),
            ]
        })
    });
    tiles.take(MOST_AWARDS).collect()
}

fn totals(picture: &Picture, rows: &[Row]) -> Vec<Tile> {
    let counted = AWARDS[1..4].iter().map(|(_, say, count)| {
        let counts = rows.iter().map(|row| count(&row.tally));
        say(counts.fold(0, u32::saturating_add))
    });
    let lines = std::iter::once(words::level(picture.scene.level)).chain(counted);
    lines.map(|line| vec![(line, theme::TEXT)]).collect()
}

fn show_tiles(sheet: &mut Sheet, tiles: &[Tile]) {
    let width = (sheet.width() + GAP) / tiles.len() as f32 - 2.0 * GAP;
    let style = sheet.ui.style(theme::SMALL, theme::TEXT).centred();
    let mut height_of = |tile: &Tile| -> f32 {
        let lines = tile.iter();
        lines
            .map(|(line, _)| sheet.ui.text_height(line, width, style))
            .sum()
    };
    let heights: Vec<f32> = tiles.iter().map(&mut height_of).collect();
    let strip = sheet.row(heights.iter().copied().fold(0.0, f32::max) + 2.0 * GAP);
    for (place, (tile, height)) in tiles.iter().zip(heights).enumerate() {
        let cell = strip.cell(tiles.len(), 1, place);
        let lines = tile.iter().map(|(line, _)| line.clone());
        let label = lines.reduce(|start, line| words::list_of_two(&start, &line));
        sheet
            .ui
            .describe(Role::Text, &label.unwrap_or_default(), cell);
        sheet
            .ui
            .canvas
            .rounded(cell, CORNER, theme::RAISED.faded(0.55));
        let mut rest = cell.centred(width, height);
        for (line, color) in tile {
            rest.h = sheet.ui.text_height(line, width, style);
            let style = sheet.ui.style(theme::SMALL, *color).centred();
            sheet.ui.write(line, rest, style);
            rest.y += rest.h;
        }
    }
}

#[cfg(test)]
mod tests {
    use pacarena_shared::game::RuleSet;

    use super::*;
    use crate::board::tests::opening;
    use crate::picture::Member;
    use crate::view::rows::rows;

    #[test]
    fn awards_go_to_whoever_did_most_and_only_for_what_was_done() {
        let (board, mut scene) = opening(RuleSet::Party, 4, 0);
        scene.players[1].tally.dots = 90;
        scene.players[3].tally.dots = 40;
        scene.players[3].tally.ghosts = 2;
        let mut picture = Picture::new(&scene, &board.maze, RuleSet::Party);
        let member = |name| Member {
            name,
            ..Member::default()
        };
        picture.cast = ["Ana", "Bo", "Cy", "Di"].map(member).into();
        let awards: Vec<_> = earned(&rows(&picture))
            .iter()
            .map(|tile| format!("{}: {}", tile[1].0, tile[2].0))
            .collect();
        assert_eq!(awards, ["Di: 2 moths", "Bo: 90 seeds"]);
    }
}
