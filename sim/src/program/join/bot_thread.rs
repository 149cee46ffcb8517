//! One round of a live bot. It thinks on a thread of its own, so that the link never waits for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};
use pacarena_bots::{Bot, Decision};
use pacarena_shared::game::{Board, State};
use pacarena_shared::protocol::SeatInfo;
use pacarena_shared::scene::Scene;
use pacarena_shared::units::{Dir, Seat, Tick};

use crate::program::driver::Driver;
use crate::program::entrant::Entrant;
use crate::program::exec::TimeBank;

/// A decision, and the tick of the state that it was made on.
type Answer = Result<(Decision, Tick)>;

enum Task {
    Think(State),
    End(State),
}

pub struct BotThread {
    pub board: Arc<Board>,
    pub seat: Seat,
    tasks: Sender<Task>,
    answers: Receiver<Answer>,
    /// When it next wants to think, unless it is thinking now.
    wake: Option<Tick>,
    thread: JoinHandle<()>,
}

impl BotThread {
    pub fn start(entrant: &Entrant, board: &Arc<Board>, seat: Seat, seats: &[SeatInfo]) -> Self {
        let driver = Driver::start(entrant, board, seat, || seats.to_vec(), TimeBank::Off);
        let (tasks, to_do) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        let own_board = Arc::clone(board);
        BotThread {
            board: Arc::clone(board),
            seat,
            tasks,
            answers,
            wake: Some(0),
            thread: thread::spawn(move || serve(driver, &own_board, seat, &to_do, &answered)),
        }
    }

    pub fn wants_to_think(&self, tick: Tick) -> bool {
        self.wake.is_some_and(|wake| wake <= tick)
    }

    pub fn think(&mut self, state: State) {
        self.wake = None;
        self.tasks.send(Task::Think(state)).ok();
    }

    /// Waits a moment for a decision, and returns its turn if it has one.
    pub fn await_turn(&mut self, limit: Duration) -> Result<Option<Dir>> {
        let Ok(answer) = self.answers.recv_timeout(limit) else {
            return Ok(None);
        };
        let (decision, tick) = answer?;
        self.wake = Some(tick.saturating_add(decision.rest_ticks));
        Ok(decision.steer)
    }

    /// Shows it the round's last state. The thread ends when a program has saved and gone.
    pub fn end(self, state: State) -> JoinHandle<()> {
        self.tasks.send(Task::End(state)).ok();
        self.thread
    }
}

fn serve(
    mut driver: Driver,
    board: &Board,
    seat: Seat,
    tasks: &Receiver<Task>,
    answers: &Sender<Answer>,
) {
    for task in tasks {
        match task {
            Task::Think(state) => {
                let decision = driver.think(board, &state, seat);
                let answer = match driver.program().and_then(|program| program.forfeit()) {
                    Some(forfeit) => Err(anyhow!("the bot forfeits {forfeit}")),
                    None => Ok((decision, state.tick)),
                };
                answers.send(answer).ok();
            }
            Task::End(state) => {
                if let Some(program) = driver.program() {
                    program.send_end(board, Scene::of(board, &state), seat);
                    program.wait_for_exit();
                }
            }
        }
    }
}
