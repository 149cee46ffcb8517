//! The bot in one seat. A cheap one thinks on the tick. A costly one thinks on the pool
//! between two ticks, and a cheap one stands in whenever it is not back in time.

use std::sync::Arc;

use crossbeam_channel::{Receiver, TryRecvError};
use pacarena_bots::{Bot, Decision, new_bot};
use pacarena_shared::bot::{BotKind, Intent};
use pacarena_shared::game::{Board, State};
use pacarena_shared::units::{Dir, Seat, Tick};

use super::bot_pool::{BotPool, Thought};

pub(super) struct Driver {
    /// None while it is away, thinking about the tick given with it.
    bot: Option<Box<dyn Bot>>,
    away: Option<(Receiver<Thought>, Tick)>,
    think_at: Tick,
    stand_in: Option<Box<Driver>>,
    costly: bool,
}

impl Driver {
    pub fn new(kind: BotKind, board: &Board, seat: Seat) -> Driver {
        Driver {
            bot: Some(new_bot(kind, board, seat)),
            away: None,
            think_at: 0,
            stand_in: None,
            costly: kind.is_costly(),
        }
    }

    fn follow(&mut self, decision: Decision, state: &State) -> Option<Dir> {
        self.think_at = state.tick.saturating_add(decision.rest_ticks);
        decision.steer
    }

    /// If `pooled`, a costly bot never thinks here.
    pub fn steer(&mut self, board: &Board, state: &State, seat: Seat, pooled: bool) -> Option<Dir> {
        if state.tick < self.think_at {
            return None;
        }
        if let Some(decision) = self.collect(state.tick) {
            return self.follow(decision, state);
        }
        if let Some(bot) = self.bot.as_mut().filter(|_| !(pooled && self.costly)) {
            let decision = bot.think(board, state, seat);
            return self.follow(decision, state);
        }
        let stand_in = self
            .stand_in
            .get_or_insert_with(|| Box::new(Driver::new(BotKind::default(), board, seat)));
        stand_in.steer(board, state, seat, false)
    }

    /// Takes the bot back from the pool if it is done, with its decision if that is for `tick`.
    fn collect(&mut self, tick: Tick) -> Option<Decision> {
        let (thought, asked_at) = self.away.as_ref()?;
        let (thought, on_time) = (thought.try_recv(), *asked_at == tick);
        if !matches!(thought, Err(TryRecvError::Empty)) {
            self.away = None;
        }
        let (bot, decision) = thought.ok()?;
        self.bot = Some(bot);
        on_time.then_some(decision)
    }

    pub fn is_thinking(&self) -> bool {
        self.away.is_some()
    }

    /// Sends a costly bot off to think about the tick just played, if it wants to. Says whether it went.
    pub fn start_thinking(
        &mut self,
        pool: &BotPool,
        board: &Arc<Board>,
        state: &State,
        seat: Seat,
    ) -> bool {
        let Some(bot) = self
            .bot
            .take_if(|_| self.costly && state.tick >= self.think_at)
        else {
            return false;
        };
        match pool.submit(bot, board, state, seat) {
            Ok(thought) => self.away = Some((thought, state.tick)),
            Err(bot) => self.bot = Some(bot),
        }
        self.is_thinking()
    }

    /// None while it is away thinking.
    pub fn intent(&self) -> Option<Intent> {
        Some(self.bot.as_ref()?.intent())
    }
}
