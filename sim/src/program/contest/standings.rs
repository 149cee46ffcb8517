//! Ratings and totals, from a contest's games.
//!
//! Each game counts as a win, draw or loss against each rival in it. Where entrants play apart,
//! all who played the same seed are compared. A stage is one rating period of Glicko.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;
use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko_rating_period};

use super::record::{EntrantResult, GameRecord};
use crate::program::stats::normal_reach;

/// A program's skill does not drift between stages.
const GLICKO: GlickoConfig = GlickoConfig { c: 0.0 };

#[derive(Debug, Default, Serialize)]
pub struct Standing {
    /// Its place in the roster.
    #[serde(skip)]
    pub entrant: usize,
    pub name: String,
    pub rating: f64,
    /// The rating's 95% interval reaches this far each way.
    pub uncertainty: f64,
    pub games: u32,
    pub wins: u32,
    /// The mean.
    pub score: f64,
    pub forfeits: u32,
    /// The mean time that a program took to answer in a game.
    pub seconds_used: Option<f64>,
    /// By the rival's place in the roster.
    #[serde(skip)]
    pub against: BTreeMap<usize, HeadToHead>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeadToHead {
    pub ahead: u32,
    pub level: u32,
    pub behind: u32,
}

/// The best first. `games` are in order, and a stage holds one for each name.
pub fn rank(names: &[String], games: &[GameRecord], apart: bool) -> Vec<Standing> {
    let unrated = |(entrant, name): (usize, &String)| Standing {
        entrant,
        name: name.clone(),
        ..Standing::default()
    };
    let mut standings: Vec<Standing> = names.iter().enumerate().map(unrated).collect();
    let mut ratings = vec![GlickoRating::new(); names.len()];
    let mut compared = names.len();
    for stage in games.chunks(names.len()) {
        let results = stage.iter().flat_map(|game| &game.results);
        let results: Vec<&EntrantResult> = results.collect();
        if !apart {
            compared = stage[0].results.len();
        }
        let mut outcomes = vec![Vec::new(); names.len()];
        for group in results.chunks(compared) {
            for result in group {
                let (standing, outcomes) = (
                    &mut standings[result.entrant],
                    &mut outcomes[result.entrant],
                );
                standing.add(result);
                for rival in group.iter().filter(|rival| rival.entrant != result.entrant) {
                    let order = result.merit(apart).cmp(&rival.merit(apart));
                    outcomes.push((
                        ratings[rival.entrant],
                        standing.compare(rival.entrant, order),
                    ));
                }
            }
        }
        for (rating, outcomes) in ratings.iter_mut().zip(&outcomes) {
            *rating = glicko_rating_period(rating, outcomes, &GLICKO);
        }
    }
    // Glicko takes the comparisons of one game as independent, but they share its luck. Among n
    // equals, their sum varies (n + 1) / 3 times as much as it then would.
    let widening = ((compared + 1) as f64 / 3.0).sqrt();
    for (standing, rating) in standings.iter_mut().zip(ratings) {
        let deviation = (rating.deviation * widening).min(GlickoRating::new().deviation);
        (standing.rating, standing.uncertainty) = (rating.rating, normal_reach(deviation));
    }
    standings.sort_by(|one, other| {
        let by_rating = other.rating.total_cmp(&one.rating);
        by_rating.then(other.score.total_cmp(&one.score))
    });
    standings
}

impl Standing {
    fn add(&mut self, result: &EntrantResult) {
        self.games += 1;
        self.wins += u32::from(result.won);
        self.forfeits += u32::from(result.forfeit.is_some());
        let games = f64::from(self.games);
        self.score += (f64::from(result.score) - self.score) / games;
        if let Some(seconds) = result.seconds_used {
            let mean = self.seconds_used.get_or_insert(0.0);
            *mean += (seconds - *mean) / games;
        }
    }

    fn compare(&mut self, rival: usize, order: Ordering) -> Outcomes {
        let tally = self.against.entry(rival).or_default();
        let (count, outcome) = match order {
            Ordering::Greater => (&mut tally.ahead, Outcomes::WIN),
            Ordering::Equal => (&mut tally.level, Outcomes::DRAW),
            Ordering::Less => (&mut tally.behind, Outcomes::LOSS),
        };
        *count += 1;
        outcome
    }
}

#[cfg(test)]
mod tests {
    use pacarena_shared::dice::Dice;

    use super::*;
    use crate::program::contest::schedule::Schedule;

    const ENTRANTS: usize = 20;

    /// Each game's scores are luck of up to 1,000, and `edge` more for each place down the roster.
    fn contest(seed: u64, edge: u32, group_size: usize) -> Vec<Standing> {
        let (schedule, mut dice) = (Schedule::new(ENTRANTS, group_size, 40), Dice::new(seed, 0));
        let play = |index| {
            let group = schedule.group(index);
            let score = |&entrant: &usize| entrant as u32 * edge + dice.below(1000);
            let scores: Vec<u32> = group.iter().map(score).collect();
            let result = |(&entrant, &score): (&usize, &u32)| EntrantResult {
                entrant,
                score,
                place: 1 + scores.iter().filter(|&&other| other > score).count() as u8,
                won: false,
                seconds_used: None,
                forfeit: None,
            };
            let results = group.iter().zip(&scores).map(result).collect();
            GameRecord {
                index,
                seed,
                results,
            }
        };
        let games: Vec<GameRecord> = (0..schedule.games()).map(play).collect();
        rank(&vec![String::new(); ENTRANTS], &games, group_size == 1)
    }

    #[test]
    fn the_stronger_are_rated_higher() {
        for group_size in [1, 2, 4] {
            let standings = contest(1, 150, group_size);
            assert_eq!(standings.len(), ENTRANTS);
            for (standing, expected) in standings.iter().zip((0..ENTRANTS).rev()) {
                assert!(
                    standing.entrant.abs_diff(expected) <= 3,
                    "{group_size}: {standing:?}"
                );
            }
        }
    }

    #[test]
    fn about_95_in_100_intervals_of_equal_entrants_hold_their_true_rating() {
        for group_size in [1, 2, 4] {
            let standings = (0..25).flat_map(|seed| contest(seed, 0, group_size));
            let held = standings.filter(|one| (one.rating - 1500.0).abs() <= one.uncertainty);
            let share = held.count() as f64 / (25 * ENTRANTS) as f64;
            assert!((0.91..0.995).contains(&share), "{group_size}: {share}");
        }
    }
}
