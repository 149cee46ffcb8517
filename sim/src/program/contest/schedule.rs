//! Who meets whom.
//!
//! A contest is made of stages, each on one seed and with one game for each entrant. Rivals stand
//! in a circle: a stage picks some gaps, and its games seat the entrants that are those gaps on
//! from each place in turn. So within a stage everybody sits in every seat exactly once. The gaps
//! are those used least so far, so that all pairs meet about equally often.

use pacarena_shared::dice::Dice;

const DICE_PURPOSE: u64 = u64::from_be_bytes(*b"schedule");

#[derive(Debug)]
pub struct Schedule {
    entrants: usize,
    group_size: usize,
    /// For each stage, how far round the circle each member of a game is from its first.
    offsets: Vec<Vec<usize>>,
}

impl Schedule {
    /// Groups of `group_size`, which is at most `entrants`. Asking for more games only adds stages.
    pub fn new(entrants: usize, group_size: usize, games_each: usize) -> Schedule {
        let mut dice = Dice::new(0, DICE_PURPOSE);
        let mut meetings = vec![0; entrants];
        let stages = 0..games_each.div_ceil(group_size);
        Schedule {
            entrants,
            group_size,
            offsets: stages
                .map(|_| pick_offsets(group_size, &mut meetings, &mut dice))
                .collect(),
        }
    }

    pub fn games(&self) -> usize {
        self.offsets.len() * self.entrants
    }

    pub fn games_each(&self) -> usize {
        self.offsets.len() * self.group_size
    }

    pub fn stage(&self, game: usize) -> usize {
        game / self.entrants
    }

    /// The entrants of a game, in the order of their seats.
    pub fn group(&self, game: usize) -> Vec<usize> {
        let offsets = self.offsets[self.stage(game)].iter();
        offsets
            .map(|offset| (game + offset) % self.entrants)
            .collect()
    }
}

/// `meetings` counts how often two entrants have met, by the gap between them.
fn pick_offsets(group_size: usize, meetings: &mut [u64], dice: &mut Dice) -> Vec<usize> {
    let entrants = meetings.len();
    let gaps = |one: usize, other: usize| [one.abs_diff(other), entrants - one.abs_diff(other)];
    let mut unused: Vec<usize> = (1..entrants).collect();
    dice.shuffle(&mut unused);
    let mut offsets = vec![0];
    while offsets.len() < group_size {
        let repeats = |&place: &usize| {
            let added = offsets
                .iter()
                .flat_map(|&offset| gaps(offset, unused[place]));
            let mut added: Vec<usize> = added.collect();
            added.sort_unstable();
            let growth_in_squares = |same: &[usize]| {
                let count = same.len() as u64;
                count * (2 * meetings[same[0]] + count)
            };
            added
                .chunk_by(usize::eq)
                .map(growth_in_squares)
                .sum::<u64>()
        };
        let best = (0..unused.len()).min_by_key(repeats);
        let chosen = unused.swap_remove(best.expect("a group is no larger than the roster"));
        for gap in offsets.iter().flat_map(|&offset| gaps(offset, chosen)) {
            meetings[gap] += 1;
        }
        offsets.push(chosen);
    }
    offsets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everybody_gets_each_seat_equally_and_each_rival_nearly_so() {
        for entrants in 2..40 {
            for size in [2, 3, 4].into_iter().filter(|&size| size <= entrants) {
                let schedule = Schedule::new(entrants, size, 50);
                let mut seats = vec![vec![0; size]; entrants];
                let mut met = vec![0; entrants];
                for group in (0..schedule.games()).map(|game| schedule.group(game)) {
                    for (seat, &entrant) in group.iter().enumerate() {
                        seats[entrant][seat] += 1;
                        met[entrant] += usize::from(group.contains(&0));
                    }
                }
                assert_eq!(seats, vec![vec![50_usize.div_ceil(size); size]; entrants]);
                assert_eq!(met[0], schedule.games_each());
                let spread = met[1..].iter().max().unwrap() - met[1..].iter().min().unwrap();
                assert!(spread <= 3, "{entrants} in groups of {size}: {met:?}");
            }
        }
    }

    #[test]
    fn a_longer_contest_begins_as_a_shorter_one() {
        let (short, long) = (Schedule::new(9, 4, 8), Schedule::new(9, 4, 40));
        assert_eq!(short.games(), 18);
        assert!((0..18).all(|game| short.group(game) == long.group(game)));
    }
}
