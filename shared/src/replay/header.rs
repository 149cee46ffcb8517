//! The first section of a replay: what was played, by whom, and with what result.
//!
//! What is stored borrows no type from the game, so that no change there can change the format.

use serde::{Deserialize, Serialize};

use crate::game::Tally;
use crate::standing::{PersonId, Standing};
use crate::units::{MAX_SEATS, Seat, TICK_RATE, Tick, seconds};

pub const SAMPLE_TICKS: Tick = 2;
pub const CHUNK_SAMPLES: u32 = seconds(60) / SAMPLE_TICKS;

/// Of a longer round, the file holds this much.
pub const MAX_TICKS: Tick = seconds(24 * 3600);

/// From `tick` on, a seat has this name and is or is not a built-in bot's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CastChange {
    pub tick: Tick,
    pub seat: Seat,
    pub name: String,
    pub bot: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// Its name, which may be one that this release does not know.
    pub rules: String,
    pub maze: String,
    pub seats: u8,
    pub ghosts: u8,
    pub start: Tick,
    pub end: Tick,
    pub cast: Vec<CastChange>,
}

impl Header {
    pub fn sample_at(&self, tick: Tick) -> u32 {
        let elapsed = tick - self.start;
        // The last sample is at the end, however soon after the one before.
        if tick == self.end {
            elapsed.div_ceil(SAMPLE_TICKS)
        } else {
            elapsed / SAMPLE_TICKS
        }
    }

    pub fn is_sound(&self, results: &Results) -> bool {
        let can_show =
            |seat: Seat, name: &str| seat < self.seats && !name.contains(char::is_control);
        (1..=MAX_SEATS).contains(&self.seats)
            && self
                .end
                .checked_sub(self.start)
                .is_some_and(|ticks| ticks <= MAX_TICKS)
            && self.end <= Tick::MAX - 60 * TICK_RATE
            && self
                .cast
                .iter()
                .all(|change| can_show(change.seat, &change.name))
            && results
                .standings
                .iter()
                .all(|standing| can_show(standing.seat, &standing.name))
    }
}

/// What follows the [`Header`] from version 2 on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Results {
    /// 0 for a file of version 1.
    pub rules_version: u32,
    pub standings: Vec<StoredStanding>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredStanding {
    pub name: String,
    pub person: Option<u32>,
    pub seat: Seat,
    score: u32,
    dots: u32,
    /// Pellets, ghosts, rivals, fruit, deaths and pick-ups.
    counts: [u16; 6],
    contender: bool,
    won: bool,
    left: bool,
    last_tick: Tick,
}

impl From<&Standing> for StoredStanding {
    fn from(standing: &Standing) -> Self {
        let Tally {
            dots,
            pellets,
            ghosts,
            rivals,
            fruit,
            deaths,
            pickups,
        } = standing.tally;
        Self {
            name: standing.name.clone(),
            person: standing.person.map(|id| id.0),
            seat: standing.seat,
            score: standing.score,
            dots,
            counts: [pellets, ghosts, rivals, fruit, deaths, pickups],
            contender: standing.contender,
            won: standing.won,
            left: standing.left,
            last_tick: standing.last_tick,
        }
    }
}

impl From<&StoredStanding> for Standing {
    fn from(stored: &StoredStanding) -> Self {
        let [pellets, ghosts, rivals, fruit, deaths, pickups] = stored.counts;
        Self {
            wins: 0,
            name: stored.name.clone(),
            person: stored.person.map(PersonId),
            seat: stored.seat,
            score: stored.score,
            tally: Tally {
                dots: stored.dots,
                pellets,
                ghosts,
                rivals,
                fruit,
                deaths,
                pickups,
            },
            contender: stored.contender,
            won: stored.won,
            left: stored.left,
            last_tick: stored.last_tick,
        }
    }
}
