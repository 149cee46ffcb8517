//! What a contest keeps of one game.

use std::time::Duration;

use pacarena_shared::units::Tick;
use serde::{Deserialize, Serialize};

use crate::program::report::{PlayerReport, Report};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    /// Counted from 0. People see it counted from 1.
    pub index: usize,
    pub seed: u64,
    pub results: Vec<EntrantResult>,
}

/// How one entrant did, over all the seats that it had in a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EntrantResult {
    /// Its place in the roster.
    pub entrant: usize,
    /// The mean of its seats'.
    pub score: u32,
    /// Where it finished among rivals, from 1.
    pub place: u8,
    pub won: bool,
    pub seconds_used: Option<f64>,
    pub forfeit: Option<ForfeitRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ForfeitRecord {
    pub tick: Tick,
    pub reason: String,
    /// The file of its last view, from the contest's folder.
    pub last_view: Option<String>,
}

impl GameRecord {
    /// `seated` gives each seat's entrant.
    pub fn new(index: usize, report: &Report, group: &[usize], seated: &[usize]) -> GameRecord {
        let result = |&entrant: &usize| {
            let seats = (0..)
                .zip(&report.players)
                .filter(|(seat, _)| seated[*seat] == entrant);
            EntrantResult::new(index, entrant, &seats.collect::<Vec<_>>())
        };
        GameRecord {
            index,
            seed: report.seed,
            results: group.iter().map(result).collect(),
        }
    }
}

/// The id by which a server gives the replay of a game.
pub fn replay_id(index: usize) -> String {
    format!("contest-{}", index + 1)
}

pub fn replay_path(index: usize) -> String {
    format!(
        "replays/{}.{}",
        replay_id(index),
        pacarena_shared::replay::EXTENSION
    )
}

pub fn last_view_path(index: usize, seat: usize) -> String {
    format!("forfeits/{}-{seat}.jsonl", replay_id(index))
}

impl EntrantResult {
    fn new(index: usize, entrant: usize, seats: &[(usize, &PlayerReport)]) -> EntrantResult {
        let players = || seats.iter().map(|&(_, player)| player);
        let forfeit = seats.iter().find_map(|&(seat, player)| {
            let forfeit = player.forfeit.as_ref()?;
            Some(ForfeitRecord {
                tick: forfeit.tick,
                reason: forfeit.reason.clone(),
                last_view: forfeit
                    .last_view
                    .as_ref()
                    .map(|_| last_view_path(index, seat)),
            })
        });
        let total: u64 = players().map(|player| u64::from(player.score)).sum();
        let time_used = players().filter_map(|player| player.time_used).max();
        EntrantResult {
            entrant,
            score: if forfeit.is_some() {
                0
            } else {
                (total / seats.len() as u64) as u32
            },
            place: players()
                .map(|player| player.place)
                .min()
                .unwrap_or(u8::MAX),
            won: forfeit.is_none() && players().any(|player| player.won),
            seconds_used: time_used.as_ref().map(Duration::as_secs_f64),
            forfeit,
        }
    }

    /// More is better. Those who play apart all have the first place, and their scores decide.
    pub fn merit(&self, apart: bool) -> Option<i64> {
        let merit = if apart {
            self.score.into()
        } else {
            -i64::from(self.place)
        };
        self.forfeit.is_none().then_some(merit)
    }
}
