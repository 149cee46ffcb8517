//! Keeps a session going, and starts the bot afresh for each round.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use pacarena_shared::address::Link;
use pacarena_shared::game::State;
use pacarena_shared::netcode::{Session, Status, Transmit};
use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_shared::units::{Seat, Tick};

use super::bot_thread::BotThread;
use super::socket::Socket;
use crate::program::entrant::Entrant;
use crate::program::exec;

/// A small part of a tick, so that a bot thinks on the tick that it asked for.
const POLL_PERIOD: Duration = Duration::from_millis(3);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Plays `rounds` to their ends, or until it is interrupted, and then gives up the seat.
pub fn run(link: &str, entrant: &Entrant, rounds: u64, out: &mut impl Write) -> Result<()> {
    let Link::Room { room, .. } = link.parse()? else {
        bail!("{link:?} is not a room's link, such as http://localhost:7450/r/CODE");
    };
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let mut client = Client {
        url: room.socket_url(),
        session: Session::new(Join::new(&entrant.public_name, JoinRole::Player)),
        socket: None,
        epoch: Instant::now(),
        entrant,
        round: None,
        saving: None,
        rounds_left: rounds,
        announced_seat: None,
    };
    let outcome = client.play(out);
    client.session.leave();
    client.transmit();
    while client
        .saving
        .as_ref()
        .is_some_and(|thread| !thread.is_finished())
        && !is_interrupted()
    {
        thread::sleep(POLL_PERIOD);
    }
    drop(exec::end_all());
    outcome
}

fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

struct Client<'a> {
    url: String,
    session: Session,
    socket: Option<Socket>,
    epoch: Instant,
    entrant: &'a Entrant,
    /// The bot of the round in play, and the latest state of that round.
    round: Option<(BotThread, State)>,
    /// The bot of the last round, which may still be saving its work.
    saving: Option<JoinHandle<()>>,
    rounds_left: u64,
    announced_seat: Option<Option<Seat>>,
}

impl Client<'_> {
    fn play(&mut self, out: &mut impl Write) -> Result<()> {
        while self.rounds_left > 0 && !is_interrupted() {
            self.receive();
            self.session.advance(self.epoch.elapsed());
            self.transmit();
            match self.session.status() {
                Status::Ended(refusal) => bail!("{}", refusal.message),
                Status::Unreachable(cause) => bail!("cannot reach {}: {cause}", self.url),
                _ => {}
            }
            if let Some(notice) = self.session.take_notice() {
                eprintln!("{}", notice.message);
            }
            self.follow_rounds(out)?;
            self.steer()?;
        }
        Ok(())
    }

    fn receive(&mut self) {
        while let Some(socket) = &mut self.socket {
            match socket.receive() {
                Ok(Some(frame)) => self.session.handle_message(self.epoch.elapsed(), &frame),
                Ok(None) => return,
                Err(error) => self.lose(&error),
            }
        }
    }

    fn transmit(&mut self) {
        while let Some(transmit) = self.session.poll_transmit() {
            if let Err(error) = self.carry_out(transmit) {
                self.lose(&error);
            }
        }
    }

    fn carry_out(&mut self, transmit: Transmit) -> Result<()> {
        match (transmit, &mut self.socket) {
            (Transmit::Connect, _) => {
                self.socket = Some(Socket::connect(&self.url)?);
                self.session.handle_opened(self.epoch.elapsed());
            }
            (Transmit::Send(frame), Some(socket)) => socket.send(frame)?,
            (Transmit::Send(_) | Transmit::Close, _) => self.socket = None,
        }
        Ok(())
    }

    fn lose(&mut self, error: &anyhow::Error) {
        self.socket = None;
        self.session
            .handle_closed(self.epoch.elapsed(), &error.to_string());
    }

    fn follow_rounds(&mut self, out: &mut impl Write) -> Result<()> {
        let session = &self.session;
        let (Some(board), Some(state), Some(roster)) =
            (session.board(), session.confirmed(), session.roster())
        else {
            return Ok(());
        };
        let seat = session.seat();
        if self.announced_seat.replace(seat) != Some(seat) {
            match seat {
                Some(seat) => eprintln!("Playing in seat {seat}. Ctrl-C leaves the room."),
                None => eprintln!("Waiting for a seat. Ctrl-C leaves the room."),
            }
        }
        if let Some((bot, mut latest)) = self.round.take() {
            let is_same = Some(bot.seat) == seat
                && bot.board.setup == board.setup
                && bot.board.maze == board.maze;
            if is_same {
                latest.clone_from(state);
            }
            if is_same && state.outcome().is_none() {
                self.round = Some((bot, latest));
                return Ok(());
            }
            if latest.outcome().is_some() && !bot.board.setup.warmup {
                self.rounds_left -= 1;
                writeln!(out, "{}", describe_result(&bot, &latest))?;
                out.flush()?;
            }
            self.saving = Some(bot.end(latest));
        } else if let (Some(seat), None) = (seat, state.outcome())
            && roster.seats.len() == state.players.len()
        {
            let bot = BotThread::start(self.entrant, board, seat, &roster.seats);
            self.round = Some((bot, state.clone()));
        }
        Ok(())
    }

    fn steer(&mut self) -> Result<()> {
        let Some((bot, _)) = &mut self.round else {
            thread::sleep(POLL_PERIOD);
            return Ok(());
        };
        let tick = self.session.position(self.epoch.elapsed()) as Tick;
        if bot.wants_to_think(tick)
            && let Some(state) = self.session.predict(tick)
            && state.outcome().is_none()
        {
            bot.think(state);
        }
        if let Some(dir) = bot.await_turn(POLL_PERIOD)? {
            self.session.steer(self.epoch.elapsed(), dir);
        }
        Ok(())
    }
}

fn describe_result(bot: &BotThread, state: &State) -> String {
    let won = state.winners(&bot.board).contains(&bot.seat);
    let score = state.players[usize::from(bot.seat)].score;
    let result = if won { "won" } else { "lost" };
    format!("{}: {result} with {score}", bot.board.setup.rules)
}
