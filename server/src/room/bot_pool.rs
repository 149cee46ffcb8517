//! The threads on which costly bots think, so that no room's tick waits for one.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, bounded};
use pacarena_bots::{Bot, Decision};
use pacarena_shared::game::{Board, State};
use pacarena_shared::units::Seat;

use crate::system::priority::lower_priority;

/// A thought is of use only within a tick, so a longer queue would hold only stale ones.
const QUEUE_PER_THREAD: usize = 32;

/// A bot, back with its decision.
pub(super) type Thought = (Box<dyn Bot>, Decision);

struct Job {
    bot: Box<dyn Bot>,
    board: Arc<Board>,
    state: State,
    seat: Seat,
    reply: Sender<Thought>,
}

/// A bounded pool, shared by all rooms. Its threads end with the last clone.
#[derive(Clone)]
pub struct BotPool(Option<Sender<Job>>);

impl BotPool {
    /// No pool: bots think on the caller's thread, and so games repeat exactly.
    pub const INLINE: BotPool = BotPool(None);

    pub fn start(threads: usize) -> io::Result<BotPool> {
        let (sender, jobs) = bounded::<Job>(threads * QUEUE_PER_THREAD);
        for _ in 0..threads {
            let jobs = jobs.clone();
            std::thread::Builder::new()
                .name("bots".into())
                .spawn(move || {
                    lower_priority();
                    for Job {
                        mut bot,
                        board,
                        state,
                        seat,
                        reply,
                    } in jobs
                    {
                        // The room may have gone, or the bot have failed; either way nobody is told.
                        if let Ok(decision) =
                            catch_unwind(AssertUnwindSafe(|| bot.think(&board, &state, seat)))
                        {
                            reply.send((bot, decision)).ok();
                        }
                    }
                })?;
        }
        Ok(BotPool(Some(sender)))
    }

    pub(super) fn is_inline(&self) -> bool {
        self.0.is_none()
    }

    /// Sends a bot off to think, or gives it straight back if the pool is full.
    pub(super) fn submit(
        &self,
        bot: Box<dyn Bot>,
        board: &Arc<Board>,
        state: &State,
        seat: Seat,
    ) -> Result<Receiver<Thought>, Box<dyn Bot>> {
        let Some(jobs) = self.0.as_ref().filter(|jobs| !jobs.is_full()) else {
            return Err(bot);
        };
        let (reply, thought) = bounded(1);
        let job = Job {
            bot,
            board: board.clone(),
            state: state.clone(),
            seat,
            reply,
        };
        jobs.try_send(job)
            .map(|()| thought)
            .map_err(|refused| refused.into_inner().bot)
    }
}
