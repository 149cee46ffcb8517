//! One game of a program: a view goes to it, and one `steer` must come back.

use std::fmt;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use pacarena_bots::{Bot, Decision};
use pacarena_shared::game::{Board, Outcome, Phase, State};
use pacarena_shared::protocol::json::{Notice, Request, View};
use pacarena_shared::protocol::{SeatInfo, Welcome};
use pacarena_shared::scene::{Scene, ScenePhase};
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::{Dir, Seat, TICK_RATE, Tick};
use serde::Serialize;

use super::process::Process;
use super::time_bank::TimeBank;

const VIEW_TICKS: Tick = TICK_RATE / 20;
/// How long it has to save its work and exit, once the game is over.
const SAVING_TIME: Duration = Duration::from_secs(10);
/// How long to wait for the exit status of a program whose output has closed.
const STATUS_WAIT: Duration = Duration::from_secs(1);
const LONGEST_ECHO_CHARS: usize = 60;
const TWO_ANSWERS: &str = "it gave two answers to one view (`welcome` and `maze` get none)";

/// Why a program is out of a game.
#[derive(Clone, Debug, Serialize)]
pub struct Forfeit {
    #[serde(rename = "forfeit")]
    pub reason: String,
    /// That of the last view.
    #[serde(rename = "forfeit_tick")]
    pub tick: Tick,
    /// The `welcome`, the `maze` and the last `view` that it was sent, unless it never started.
    #[serde(skip)]
    pub last_view: Option<String>,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at tick {}: {}", self.tick, self.reason)
    }
}

/// A program that forfeits is ended at once, and asked no more.
pub struct ExecBot {
    process: Result<Process, Forfeit>,
    seats: Vec<SeatInfo>,
    granted: TimeBank,
    bank: TimeBank,
    time_used: Duration,
    sent: Sent,
    input_closed_at: Option<Instant>,
}

/// The latest message of each kind, as lines.
#[derive(Default)]
struct Sent {
    welcome: String,
    maze: String,
    view: String,
    tick: Tick,
    level: Option<u8>,
}

impl ExecBot {
    /// `words` are the program and its arguments.
    pub fn start(words: &[String], seats: Vec<SeatInfo>, bank: TimeBank) -> ExecBot {
        let process = Process::start(&words[0], &words[1..]).map_err(|error| Forfeit {
            tick: 0,
            reason: format!("cannot start the bot `{}`: {error}", words[0]),
            last_view: None,
        });
        ExecBot {
            process,
            seats,
            granted: bank,
            bank,
            time_used: Duration::ZERO,
            sent: Sent::default(),
            input_closed_at: None,
        }
    }

    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.process.as_ref().err()
    }

    /// How long the game has waited for its answers.
    pub fn time_used(&self) -> Duration {
        self.time_used
    }

    /// Sends the view of the game's end, which needs no answer, and closes the program's input.
    /// A game that was given up ends as lost.
    pub fn send_end(&mut self, board: &Board, mut scene: Scene, seat: Seat) {
        scene.phase = ScenePhase::Over;
        scene.outcome.get_or_insert(Outcome::Lost);
        self.send_view(board, &scene, seat);
        if let Ok(process) = &mut self.process {
            process.close_input();
            self.input_closed_at = Some(Instant::now());
        }
    }

    /// Gives it time to save and exit. Spare answers that came too slowly to be told from the
    /// next view's are found here, as more than one is left over.
    pub fn wait_for_exit(&mut self) {
        let (Ok(process), Some(closed_at)) = (&self.process, self.input_closed_at) else {
            return;
        };
        let mut answers = 0;
        process.wait(closed_at + SAVING_TIME, |line| {
            answers += u64::from(read_steer(line).is_ok());
        });
        if answers > 1 {
            self.disqualify(TWO_ANSWERS.to_owned());
        }
    }

    fn send_view(&mut self, board: &Board, scene: &Scene, seat: Seat) {
        let Ok(process) = &self.process else { return };
        if let Ok(line) = process.read_line(Duration::ZERO) {
            let reason = read_steer(&line).err();
            return self.disqualify(reason.unwrap_or(TWO_ANSWERS.to_owned()));
        }
        let (sent, mut text) = (&mut self.sent, String::new());
        let line = |notice: Notice| notice.to_text() + "\n";
        if sent.level.is_none() {
            sent.welcome = line(Notice::Welcome(Welcome {
                seat: Some(seat),
                token: String::new(),
                tick_rate: TICK_RATE,
                host: false,
                person: PersonId(seat.into()),
                name: self.seats[usize::from(seat)].name.clone(),
                queue_place: None,
                enters_score: false,
            }));
            text += &sent.welcome;
        }
        if sent
            .level
            .is_none_or(|level| level != scene.level && board.levels_renew_board())
        {
            sent.maze = line(Notice::maze(&board.maze, board.setup.rules));
            text += &sent.maze;
        }
        sent.view = line(Notice::View(View::new(&board.maze, scene, &self.seats)));
        (sent.tick, sent.level) = (scene.tick, Some(scene.level));
        process.write(text + &sent.view);
    }

    fn await_answer(&mut self) -> Option<Dir> {
        let (process, asked_at) = (self.process.as_ref().ok()?, Instant::now());
        let line = process.read_line(self.bank.limit());
        let taken = asked_at.elapsed();
        self.time_used += taken;
        self.bank.charge(taken);
        let answer = match line {
            Ok(line) => read_steer(&line),
            Err(RecvTimeoutError::Timeout) => Err(self.out_of_time(taken)),
            Err(RecvTimeoutError::Disconnected) => {
                Err(match process.wait(Instant::now() + STATUS_WAIT, |_| ()) {
                    Some(status) => format!("it exited before the game ended ({status})"),
                    None => "it closed its output before the game ended".to_owned(),
                })
            }
        };
        answer.map_err(|reason| self.disqualify(reason)).ok()
    }

    fn out_of_time(&self, last_wait: Duration) -> String {
        let cause = if last_wait > self.granted.limit() / 2 {
            let seconds = last_wait.as_secs_f64();
            format!("it hung, with no answer in {seconds:.1} s (does it flush its output?)")
        } else {
            "it answers too slowly".to_owned()
        };
        format!("its time bank of {} ran out: {cause}", self.granted)
    }

    fn disqualify(&mut self, reason: String) {
        let sent = &self.sent;
        self.process = Err(Forfeit {
            tick: sent.tick,
            reason,
            last_view: Some(format!("{}{}{}", sent.welcome, sent.maze, sent.view)),
        });
    }
}

fn read_steer(line: &str) -> Result<Dir, String> {
    if let Ok(Request::Steer { dir }) = serde_json::from_str(line) {
        return Ok(dir);
    }
    let echo: String = line.trim_end().chars().take(LONGEST_ECHO_CHARS).collect();
    Err(format!(
        r#"it printed {echo:?} where a line like {{"steer":{{"dir":"up"}}}} was due"#
    ))
}

impl Bot for ExecBot {
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        if self.process.is_ok() {
            self.send_view(board, &Scene::of(board, state), seat);
        }
        let wanted = state.players[usize::from(seat)].mover.wanted;
        let steer = self.await_answer().filter(|&dir| dir != wanted);
        let rest_ticks = match state.phase {
            Phase::Countdown { until } | Phase::Halted { until, .. } => {
                until.saturating_sub(state.tick).max(1)
            }
            _ => VIEW_TICKS,
        };
        Decision { steer, rest_ticks }
    }
}
