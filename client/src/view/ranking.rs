//! The live scoreboard. Rows slide as players overtake each other, and mine is always among them.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::game::Role;
use pacarena_shared::scene::PlayerView;
use pacarena_shared::units::Seat;

use super::Layout;
use crate::art::{Costume, GhostSprite, Icon, PacSprite};
use crate::paint::{Canvas, Style};
use crate::picture::Picture;
use crate::theme::{self, Tint, approach};
use crate::ui::{Cut, GAP, Ui, fitting, span};
use crate::words;

const TALL_ROW: f32 = 56.0;
/// The least width that has room for a tall row's larger type.
const TALL_ROW_WIDTH: f32 = 190.0;
pub const LOW_ROW: f32 = 38.0;
const MOST_ROWS: usize = 10;
const NOTE_WIDTH: f32 = 48.0;
const SLIDE_RATE: f32 = 12.0;
const MOST_LIVES_DRAWN: u8 = 5;

#[derive(Default)]
pub struct Ranking {
    /// Where each seat's row is drawn, while it is shown.
    corners: Vec<Option<Vec2>>,
}

impl Ranking {
    /// Draws the rows, and returns the seat of one that was clicked.
    pub fn draw(&mut self, ui: &mut Ui, picture: &Picture, layout: &Layout) -> Option<Seat> {
        let (seats, (grid, rows)) = (picture.scene.players.len(), grid(picture, layout));
        let columns = if layout.stacked { 2 } else { 1 };
        let before = std::mem::replace(&mut self.corners, vec![None; seats]);
        let mut clicked = None;
        for (index, row) in shortlist(picture, rows * columns).into_iter().enumerate() {
            let mut cell = grid.cell(columns, rows, index);
            if let Some(Some(from)) = before.get(usize::from(row.seat)) {
                cell.move_to(from.lerp(cell.point(), approach(SLIDE_RATE, ui.elapsed)));
            }
            self.corners[usize::from(row.seat)] = Some(cell.point());
            row.draw(ui.canvas, picture, cell);
            clicked = clicked.or(ui.click_in(cell).map(|_| row.seat));
        }
        clicked
    }
}

/// The area that the rows take, and how many there are from top to bottom.
fn grid(picture: &Picture, layout: &Layout) -> (Rect, usize) {
    let (area, seats) = (layout.ranking, picture.scene.players.len());
    let height = if !layout.stacked && area.w >= TALL_ROW_WIDTH && span(seats, TALL_ROW) <= area.h {
        TALL_ROW
    } else {
        LOW_ROW
    };
    let rows = fitting(area.h, height).min(MOST_ROWS).min(seats);
    (
        Rect {
            h: span(rows, height),
            ..area
        },
        rows,
    )
}

/// What the rows leave of the ranking's area.
pub fn spare(picture: &Picture, layout: &Layout) -> Rect {
    let mut spare = layout.ranking;
    spare.cut_top(grid(picture, layout).0.h + GAP);
    spare
}

/// A player's line in a table.
pub struct Row<'a> {
    /// Counted from 1.
    pub rank: usize,
    pub seat: Seat,
    pub player: &'a PlayerView,
}

/// The best `room` players, with the lowest of them giving way to the featured ones.
pub fn shortlist<'a>(picture: &Picture<'a>, room: usize) -> Vec<Row<'a>> {
    let featured = picture
        .players()
        .filter(|&(seat, _)| picture.is_featured(seat))
        .count();
    let mut others = 0..room.saturating_sub(featured);
    let rows = (1..)
        .zip(picture.standings())
        .map(|(rank, (seat, player))| Row { rank, seat, player });
    rows.filter(|row| picture.is_featured(row.seat) || others.next().is_some())
        .take(room)
        .collect()
}

impl Row<'_> {
    /// Draws the plate, the rank and the portrait, and returns the room that is left.
    pub fn draw_head(&self, canvas: &mut Canvas, picture: &Picture, cell: Rect) -> Rect {
        let costume = Costume::of(self.seat);
        let featured = picture.is_featured(self.seat);
        canvas.rounded(
            cell,
            12.0,
            theme::PANEL
                .mixed(costume.color, if featured { 0.13 } else { 0.0 })
                .faded(0.94),
        );
        let (width, edge) = if featured {
            (1.5, costume.color)
        } else {
            (1.0, theme::EDGE.faded(0.55))
        };
        canvas.border(cell, 12.0, width, edge);

        let mut rest = cell.inset(9.0, 0.0);
        let ink = if self.rank == 1 {
            theme::GOLD
        } else {
            theme::MUTED
        };
        let place = rest
            .cut_left(if picture.is_crowd() { 16.0 } else { 7.0 })
            .center();
        canvas.text(
            &self.rank.to_string(),
            place,
            Style::new(theme::SMALL, ink).centred(),
        );
        let radius = cell.h * 0.26;
        let centre = rest.cut_left(radius * 2.0 - 1.0).center() + vec2(0.0, radius * 0.15);
        if self.player.role == Role::Ghost {
            let sprite = GhostSprite {
                costume: Some(costume),
                ..GhostSprite::portrait(costume.color)
            };
            sprite.draw(canvas, centre, radius);
        } else {
            let opacity = if self.player.lives == 0 { 0.35 } else { 1.0 };
            canvas.faded(opacity, |canvas| {
                PacSprite::portrait(self.seat).draw(canvas, centre, radius)
            });
        }
        rest
    }

    /// Draws the name, and marks a seat that a bot steers.
    pub fn draw_name(&self, canvas: &mut Canvas, picture: &Picture, area: Rect, size: f32) {
        let member = picture.member(self.seat);
        let marked = member.bot || member.pilot.is_some();
        let room = area.w - if marked { 17.0 } else { 0.0 };
        let width = canvas.text(
            member.name,
            area.left_middle(),
            Style::new(size, theme::TEXT).within(room),
        );
        if marked {
            let ink = if member.bot {
                theme::MUTED
            } else {
                theme::DANGER
            };
            Icon::Bot.draw(
                canvas,
                area.left_middle() + vec2(width + 11.0, -0.5),
                5.5,
                ink,
            );
        }
    }

    fn draw(&self, canvas: &mut Canvas, picture: &Picture, cell: Rect) {
        let rest = self.draw_head(canvas, picture, cell);
        let tall = cell.h > LOW_ROW + 1.0;
        let (name_size, score_size, padding) = if tall {
            (theme::SMALL, theme::LARGE, 8.0)
        } else {
            (theme::TINY, theme::SMALL, 4.0)
        };
        let lines = rest.inset(0.0, padding);
        let upper = Rect {
            h: lines.h * 0.44,
            ..lines
        };
        let lower = Rect::new(lines.x, upper.bottom(), lines.w, lines.h - upper.h);
        self.draw_name(canvas, picture, upper, name_size);
        let style = Style::new(score_size, Costume::of(self.seat).color).counter();
        let width = canvas.text(
            &words::grouped(self.player.score),
            lower.left_middle(),
            style,
        );
        self.draw_standing(canvas, picture, lower.right_middle(), lower.w - width);
    }

    /// At the row's end: lives where they count, and otherwise wins or the kind of bot.
    fn draw_standing(&self, canvas: &mut Canvas, picture: &Picture, end: Vec2, room: f32) {
        let member = picture.member(self.seat);
        if !picture.has_rivals() {
            for life in 0..self.player.lives.min(MOST_LIVES_DRAWN) {
                PacSprite::portrait(self.seat).draw_token(
                    canvas,
                    end - vec2(4.0 + 12.0 * f32::from(life), 0.0),
                    5.0,
                );
            }
        } else if member.wins > 0 {
            draw_wins(canvas, end, member.wins);
        } else if let Some(pilot) = member.pilot.filter(|_| room >= NOTE_WIDTH) {
            let note = if member.bot {
                pilot.to_string()
            } else {
                "away".into()
            };
            canvas.text(
                &note,
                end,
                Style::new(theme::TINY, theme::MUTED.faded(0.75)).right(),
            );
        }
    }
}

/// A crown and a count, ending at `end`.
pub fn draw_wins(canvas: &mut Canvas, end: Vec2, wins: u16) {
    let width = canvas.text(
        &wins.to_string(),
        end,
        Style::new(theme::SMALL, theme::GOLD).right(),
    );
    Icon::Crown.draw(canvas, end - vec2(width + 10.0, 0.0), 6.5, theme::GOLD);
}
