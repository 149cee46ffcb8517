//! Plays the games of one command, several at a time.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::program::entrant::Entrant;
use crate::program::exec::TimeBank;
use crate::program::game;
use crate::program::report::Report;
use crate::series::Series;

pub struct Runner {
    pub series: Series,
    pub bank: TimeBank,
    pub jobs: NonZeroUsize,
}

impl Runner {
    /// The entrants, repeated over the seats.
    pub fn lineup<'a>(&self, entrants: &'a [Entrant]) -> Result<Vec<&'a Entrant>> {
        let (bots, seats) = (entrants.len(), self.series.first.setup.seats.into());
        ensure!(
            bots <= seats,
            "{bots} bots do not fit in {seats} seats: `contest` takes any number"
        );
        Ok(entrants.iter().cycle().take(seats).collect())
    }

    /// Plays the seed that is `offset` after the first.
    pub fn play(&self, offset: u64, lineup: &[&Entrant], record: bool) -> Result<Report> {
        let seed = self.series.first.setup.seed.wrapping_add(offset);
        Ok(game::play(
            self.series.board(seed)?,
            lineup,
            self.bank,
            record,
        ))
    }

    /// Calls `take` on `work(0)`, `work(1)` and so on up to `count`, stopping at the first error.
    pub fn in_order<T: Send>(
        &self,
        count: u64,
        work: impl Fn(u64) -> Result<T> + Sync,
        take: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let threads = (self.jobs.get() as u64).min(count.max(1)) as usize;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let queue = Mutex::new((0, BTreeMap::new(), take));
        let run = |index| {
            let result = work(index);
            let (next, early, take) = &mut *queue.lock().expect("no job has panicked");
            early.insert(index, result);
            while let Some(result) = early.remove(next) {
                take(result?)?;
                *next += 1;
            }
            Ok(())
        };
        pool.build()?
            .install(|| (0..count).par_bridge().try_for_each(run))
    }
}

/// It shows on standard error, if that is a terminal.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    ProgressBar::new(games).with_style(style.expect("the template is well formed"))
}
