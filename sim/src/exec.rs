//! Somebody's program as a bot: the JSON messages of the WebSocket, as lines on its standard streams.
//!
//! It is started afresh for each game, and its standard error is ours. If it exits, takes too long
//! or answers with anything but a `steer`, it forfeits and is asked no more.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use pacarena_bots::{Bot, Decision};
use pacarena_shared::game::{Board, Phase, State};
use pacarena_shared::protocol::json::{Notice, Request};
use pacarena_shared::protocol::{SeatInfo, Welcome};
use pacarena_shared::scene::Scene;
use pacarena_shared::units::{Dir, Seat, TICK_RATE, Tick};
use wait_timeout::ChildExt;

/// Twenty views a second, as over the WebSocket.
const VIEW_TICKS: Tick = TICK_RATE / 20;
/// The first answer may take longer, as it includes starting up.
const FIRST_ANSWER_LIMIT: Duration = Duration::from_secs(10);
const ANSWER_LIMIT: Duration = Duration::from_secs(2);
/// How long it has to exit once its input is closed.
const EXIT_LIMIT: Duration = Duration::from_secs(1);
const LONGEST_ANSWER_BYTES: u64 = 4096;
const LONGEST_ECHO_CHARS: usize = 60;

/// Why a bot forfeited, once it has.
pub type Forfeit = Arc<OnceLock<String>>;

pub struct ExecBot {
    child: Child,
    /// Dropping this closes the program's input.
    questions: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    seats: Vec<SeatInfo>,
    /// The level of the last view, if there has been one.
    level: Option<u8>,
    forfeit: Forfeit,
}

impl ExecBot {
    pub fn start(words: &[String], seats: Vec<SeatInfo>, forfeit: Forfeit) -> Result<ExecBot> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot start the bot {:?}", words[0]))?;
        let pipes = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both are piped");
        let (questions, to_ask) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        // Pipes have no timeouts, so a thread does the blocking.
        std::thread::spawn(move || relay(pipes, &to_ask, &answered));
        Ok(ExecBot {
            child,
            questions: Some(questions),
            answers,
            seats,
            level: None,
            forfeit,
        })
    }

    fn messages(&mut self, board: &Board, state: &State, seat: Seat) -> String {
        let welcome = self.level.is_none().then(|| {
            Notice::Welcome(Welcome {
                person: pacarena_shared::standing::PersonId(seat.into()),
                name: String::new(),
                queue_place: None,
                enters_score: false,
                seat: Some(seat),
                token: String::new(),
                tick_rate: TICK_RATE,
                host: false,
            })
        });
        let new_level = self.level.replace(state.level) != Some(state.level);
        let new_board = welcome.is_some() || (new_level && board.levels_renew_board());
        let maze = new_board.then(|| Notice::maze(&board.maze, board.setup.rules));
        let view = Notice::View(pacarena_shared::protocol::json::View::new(
            &board.maze,
            &Scene::of(board, state),
            &self.seats,
        ));
        let notices = welcome.into_iter().chain(maze).chain([view]);
        notices.map(|notice| notice.to_text() + "\n").collect()
    }

    fn ask(&mut self, board: &Board, state: &State, seat: Seat) -> Result<Dir, String> {
        let limit = if self.level.is_none() {
            FIRST_ANSWER_LIMIT
        } else {
            ANSWER_LIMIT
        };
        let messages = self.messages(board, state, seat);
        if let Some(questions) = &self.questions {
            // If the relay has stopped, that shows below.
            questions.send(messages).ok();
        }
        match self.answers.recv_timeout(limit) {
            Ok(line) => read_steer(&String::from_utf8_lossy(&line)),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "it hung: no answer within {} s (does it flush its output?)",
                limit.as_secs()
            )),
            Err(RecvTimeoutError::Disconnected) => Err(match self.child.wait_timeout(EXIT_LIMIT) {
                Ok(Some(status)) => format!("it exited before the game ended ({status})"),
                _ => "it closed its output before the game ended".to_owned(),
            }),
        }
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

/// Writes each question and reads one line in answer, until either side stops.
fn relay(
    (mut input, output): (ChildStdin, ChildStdout),
    questions: &Receiver<String>,
    answers: &Sender<Vec<u8>>,
) {
    let mut output = BufReader::new(output);
    for question in questions {
        // Even if it no longer reads, what it last printed may say why.
        input.write_all(question.as_bytes()).ok();
        let mut line = Vec::new();
        let read = output
            .by_ref()
            .take(LONGEST_ANSWER_BYTES)
            .read_until(b'\n', &mut line);
        if matches!(read, Ok(0) | Err(_)) || answers.send(line).is_err() {
            return;
        }
    }
}

impl Bot for ExecBot {
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        let answer = self
            .forfeit
            .get()
            .is_none()
            .then(|| self.ask(board, state, seat));
        let steer =
            answer.and_then(|answer| answer.map_err(|reason| self.forfeit.set(reason)).ok());
        let rest_ticks = match state.phase {
            Phase::Countdown { until } | Phase::Halted { until, .. } => {
                until.saturating_sub(state.tick).max(1)
            }
            _ => VIEW_TICKS,
        };
        let wanted = state.players[usize::from(seat)].mover.wanted;
        Decision {
            steer: steer.filter(|&dir| dir != wanted),
            rest_ticks,
        }
    }
}

impl Drop for ExecBot {
    fn drop(&mut self) {
        self.questions = None;
        if !matches!(self.child.wait_timeout(EXIT_LIMIT), Ok(Some(_))) {
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}
