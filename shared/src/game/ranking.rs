//! Who is ahead of whom, and who has won.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::units::{Seat, Side};

/// How a round ended. A lone side wins or loses; a round between several is finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    Finished,
}

/// What ranks a seat or a side. Among rivals, staying in comes before the score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    pub still_in: bool,
    pub score: u32,
}

/// One seat of a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedSeat {
    pub seat: Seat,
    pub side: Side,
    pub merit: Merit,
    /// A side is in while any of its seats is, and its score is their sum.
    pub side_merit: Merit,
}

/// The seats, best first: by their side's merit, and within a side by their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking(pub Vec<RankedSeat>);

impl Ranking {
    /// From each seat's side, lives and score, in the order of the seats.
    pub fn new(seats: impl Iterator<Item = (Side, u8, u32)> + Clone) -> Ranking {
        let first_side = seats.clone().next().map(|(side, ..)| side);
        let is_one_side = seats.clone().all(|(side, ..)| Some(side) == first_side);
        let mut totals = [Merit::default(); 1 << u8::BITS];
        let mut rows = Vec::new();
        for (seat, (side, lives, score)) in (0..=Seat::MAX).zip(seats) {
            let still_in = is_one_side || lives > 0;
            let total = &mut totals[usize::from(side.0)];
            total.still_in |= still_in;
            total.score = total.score.saturating_add(score);
            let merit = Merit { still_in, score };
            rows.push(RankedSeat {
                seat,
                side,
                merit,
                side_merit: merit,
            });
        }
        for row in &mut rows {
            row.side_merit = totals[usize::from(row.side.0)];
        }
        rows.sort_unstable_by_key(|row| {
            (
                Reverse(row.side_merit),
                row.side,
                Reverse(row.merit),
                row.seat,
            )
        });
        Ranking(rows)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + '_ {
        self.0.iter().map(|row| row.seat)
    }

    /// The best seat of the side that is ahead of every other, if one is.
    pub fn leader(&self) -> Option<RankedSeat> {
        let first = *self.0.first()?;
        let second = self.0.iter().find(|row| row.side != first.side)?;
        (first.side_merit > second.side_merit).then_some(first)
    }

    /// Every seat of the best sides, in order, unless the round goes on or was lost.
    pub fn winners(&self, outcome: Option<Outcome>) -> Vec<Seat> {
        let is_won = matches!(outcome, Some(Outcome::Won | Outcome::Finished));
        let best = self
            .0
            .iter()
            .filter(|row| is_won && row.side_merit == self.0[0].side_merit);
        let mut seats: Vec<Seat> = best.map(|row| row.seat).collect();
        seats.sort_unstable();
        seats
    }
}
