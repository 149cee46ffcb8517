//! The bots in a room's seats. Cheap ones think on the tick. A costly one thinks on the pool
//! between two ticks, and a cheap one stands in whenever it is not back in time.

use crossbeam_channel::{Receiver, TryRecvError};
use pacarena_bots::{Bot, Decision, new_bot};
use pacarena_shared::bot::{BotKind, Intent};
use pacarena_shared::game::{Board, State};
use pacarena_shared::protocol::Pace;
use pacarena_shared::units::{Dir, Seat, Tick};

use super::bot_pool::Thought;
use super::{Room, limits};

pub(super) struct Driver {
    /// None while it is away, thinking about the tick given with it.
    bot: Option<Box<dyn Bot>>,
    away: Option<(Receiver<Thought>, Tick)>,
    think_at: Tick,
    stand_in: Option<Box<Driver>>,
    costly: bool,
}

impl Driver {
    fn new(kind: BotKind, board: &Board, seat: Seat) -> Driver {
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

    fn steer(&mut self, board: &Board, state: &State, seat: Seat, pooled: bool) -> Option<Dir> {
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
}

impl Room {
    /// Only a game on the host's own machine runs at another pace, and there it may wait.
    fn uses_pool(&self) -> bool {
        !self.bot_pool.is_inline() && self.pace == Pace::NORMAL
    }

    pub(super) fn drive_bots(&mut self) {
        if self.state().outcome().is_some() {
            return;
        }
        let pooled = self.uses_pool();
        for seat in 0..self.seats.len() as Seat {
            let (slot, timeline) = (&mut self.seats[usize::from(seat)], &self.round.timeline);
            if slot.client().is_some() {
                continue;
            }
            let driver = slot.driver.get_or_insert_with(|| {
                Driver::new(self.spec.settings.bot_for(seat), timeline.board(), seat)
            });
            if let Some(dir) = driver.steer(timeline.board(), timeline.state(), seat, pooled) {
                self.schedule_steer(seat, 0, dir);
            }
        }
    }

    /// Sends off the costly bots that want to think about the tick just played.
    pub(super) fn start_thinking(&mut self) {
        if !self.uses_pool() || !self.spec.settings.bots.iter().any(|kind| kind.is_costly()) {
            return;
        }
        let (board, state) = (self.round.timeline.board(), self.round.timeline.state());
        let mut away = self
            .seats
            .iter()
            .filter(|slot| {
                slot.driver
                    .as_ref()
                    .is_some_and(|driver| driver.away.is_some())
            })
            .count();
        // Starting from a different seat each tick shares a crowded pool among them.
        for place in 0..self.seats.len() {
            let seat = (place + state.tick as usize) % self.seats.len();
            if let Some(driver) = &mut self.seats[seat].driver
                && driver.costly
                && state.tick >= driver.think_at
                && away < limits::THINKING_BOTS
                && let Some(bot) = driver.bot.take()
            {
                match self.bot_pool.submit(bot, board, state, seat as Seat) {
                    Ok(thought) => (driver.away, away) = (Some((thought, state.tick)), away + 1),
                    Err(bot) => driver.bot = Some(bot),
                }
            }
        }
    }

    /// Asked just after a tick's steering, when every bot that is on time is back.
    pub(super) fn intents(&self) -> Vec<(Seat, Intent)> {
        let bots = (0..)
            .zip(&self.seats)
            .filter_map(|(seat, slot)| Some((seat, slot.driver.as_ref()?.bot.as_ref()?)));
        bots.map(|(seat, bot)| (seat, bot.intent())).collect()
    }
}
