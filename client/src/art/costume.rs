//! What tells the players apart: one of eight coats, markings and things worn. Any two of the 64
//! seats differ in at least two of these, so they still differ without colour, or in one team.

use macroquad::color::Color;
use macroquad::math::Vec2;
use pacarena_shared::units::Seat;

use crate::paint::sprites::{PACA_MARKINGS, PACA_WORN, TEAMS};
use crate::paint::{Canvas, Frame, Sprite};
use crate::theme;

/// Orange, sky, pink, lime, lemon, violet, jade and red. The first four are also the teams'.
const COATS: [Color; 8] = [
    theme::AMBER,
    Color::from_hex(0x4db8ff),
    Color::from_hex(0xff7ab8),
    Color::from_hex(0xa8e04a),
    Color::from_hex(0xffe45c),
    Color::from_hex(0xa585ff),
    Color::from_hex(0x2fd0b0),
    Color::from_hex(0xf7604f),
];
/// How each row of eight seats shuffles the coats. It is doubling in the field of eight elements,
/// which is what keeps a coat from meeting the same markings twice.
const COAT_SHUFFLES: [usize; 8] = [0, 2, 4, 6, 3, 1, 7, 5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costume {
    pub color: Color,
    pub(super) markings: Sprite,
    pub(super) worn: Sprite,
    pub(super) team: Option<u8>,
}

impl Costume {
    pub fn of(seat: Seat) -> Self {
        let (row, column) = (usize::from(seat) / 8 % 8, usize::from(seat) % 8);
        Self {
            color: COATS[column ^ COAT_SHUFFLES[row]],
            markings: PACA_MARKINGS[column ^ row],
            worn: PACA_WORN[column],
            team: None,
        }
    }

    /// A team shares a coat.
    pub fn in_team(self, team: Option<u8>) -> Self {
        let color = team.map_or(self.color, team_color);
        Self {
            color,
            team,
            ..self
        }
    }
}

pub fn player_color(seat: Seat, team: Option<u8>) -> Color {
    Costume::of(seat).in_team(team).color
}

pub fn team_color(team: u8) -> Color {
    COATS[usize::from(team) % TEAMS.len()]
}

/// A sun, a drop, an orchid or a leaf, so that teams differ without colour too.
pub fn draw_team_mark(canvas: &mut Canvas, centre: Vec2, radius: f32, team: u8) {
    let mark = TEAMS[usize::from(team) % TEAMS.len()];
    canvas.coated(mark, Frame::new(centre, radius), team_color(team));
}

#[cfg(test)]
mod tests {
    use pacarena_shared::units::MAX_SEATS;

    use super::*;

    #[test]
    fn any_two_seats_differ_in_two_ways_and_the_first_eight_in_three() {
        for seat in 0..MAX_SEATS {
            for earlier in 0..seat {
                let (one, other) = (Costume::of(seat), Costume::of(earlier));
                let differences = [
                    one.color != other.color,
                    one.markings != other.markings,
                    one.worn != other.worn,
                ];
                let count = differences.into_iter().filter(|&differs| differs).count();
                assert!(
                    count >= if seat < 8 { 3 } else { 2 },
                    "{earlier} and {seat}"
                );
            }
        }
    }
}
