//! What a session does with each message from the server, none of which it takes on trust.

use std::sync::Arc;
use std::time::Duration;

use super::state::{Sent, Session};
use crate::codec;
use crate::game::{Board, Setup, TimedInput};
use crate::netcode::clock::{Clock, in_ticks};
use crate::netcode::timeline::Timeline;
use crate::netcode::transport::Status;
use crate::protocol::{
    JoinRole, Pace, Receipt, Refusal, RefusalCode, Roster, ServerMessage, Snapshot, Update, Welcome,
};
use crate::units::{TICK_RATE, Tick, seconds};

/// No honest server's updates are further apart, or hold more inputs for later.
const MAX_UPDATE_TICKS: Tick = seconds(10);
const MAX_UPCOMING_INPUTS: usize = 8192;

const PING_SAMPLES: usize = 64;

/// TCP takes at least 200 ms to send a lone packet again, so a message this late was probably lost.
const LOST_TICKS: i8 = 8;
const LOSS_MEMORY: Duration = Duration::from_secs(10 * 60);

impl Session {
    pub fn handle_message(&mut self, now: Duration, frame: &[u8]) {
        if !self.transport.is_open() {
            return;
        }
        self.transport.hear(now);
        if let Err(fault) = codec::decode(frame)
            .map_err(|error| error.to_string())
            .and_then(|message| self.take_in(now, message))
        {
            let message = format!("the server sent something unreadable: {fault}");
            self.transport.finish(Status::Ended(Refusal::new(
                RefusalCode::BadMessage,
                message,
            )));
        }
    }

    fn take_in(&mut self, now: Duration, message: ServerMessage) -> Result<(), String> {
        match message {
            ServerMessage::Error { code, message } => {
                self.take_refusal(now, Refusal::coded(code, message))
            }
            ServerMessage::ErrorWithArguments(refusal) => self.take_refusal(now, refusal),
            ServerMessage::People(people) => self.people = people,
            ServerMessage::Echo { seq, held_ticks } => drop(self.take_answer(now, seq, held_ticks)),
            ServerMessage::Welcome(welcome) => self.take_welcome(now, welcome),
            ServerMessage::Roster(roster) => self.take_roster(*roster),
            ServerMessage::Board { setup, maze } => self.take_board(setup, &maze)?,
            ServerMessage::Snapshot(snapshot) => self.take_snapshot(snapshot)?,
            ServerMessage::Update(update) => self.take_update(now, update)?,
            ServerMessage::Intents(intents) => self.intents = intents,
        }
        if self.clock.is_none()
            && self.next_board.is_none()
            && self.transport.status == Status::Online
            && let Some(confirmed) = self.confirmed()
        {
            let lead = if self.seat().is_some() {
                in_ticks(self.stats.ping) + 1.0
            } else {
                0.0
            };
            self.clock = Some(Clock::starting_at(now, f64::from(confirmed.tick) + lead));
        }
        Ok(())
    }

    fn take_refusal(&mut self, now: Duration, refusal: Refusal) {
        if !refusal.is_notice() {
            return self.transport.be_refused(now, refusal);
        }
        if refusal.kind() == Some(RefusalCode::Idle) {
            self.join.role = JoinRole::Spectator;
        }
        self.notice = Some(refusal);
    }

    fn take_welcome(&mut self, now: Duration, welcome: Welcome) {
        if self.transport.status != Status::Online {
            self.stats.ping = now.saturating_sub(self.joined_at);
        }
        if self
            .welcome
            .as_ref()
            .is_some_and(|old| old.seat != welcome.seat)
        {
            self.unanswered.clear();
            self.clock = None;
        }
        self.join.token = Some(welcome.token.clone());
        if !welcome.host {
            self.people.clear();
        }
        self.welcome = Some(welcome);
    }

    fn take_roster(&mut self, roster: Roster) {
        if roster.pace != self.pace() {
            self.unanswered.retain(|sent| sent.dir.is_some());
            self.clock = None;
        }
        self.roster = Some(roster);
    }

    fn take_board(&mut self, setup: Setup, maze: &str) -> Result<(), String> {
        let maze = maze
            .parse()
            .map_err(|error| format!("its maze is not legal: {error}"))?;
        self.next_board = Some(match self.board() {
            // After a drop-out the round is the same, and so its walls need not be built again.
            Some(board) if board.setup == setup && *board.maze == maze => board.clone(),
            _ => Arc::new(Board::new(setup, Arc::new(maze)).map_err(|error| error.to_string())?),
        });
        Ok(())
    }

    fn take_snapshot(&mut self, Snapshot { state, upcoming }: Snapshot) -> Result<(), String> {
        let board = match self.next_board.take() {
            Some(board) => {
                self.shown = None;
                self.intents.clear();
                // A room's ticks start again once a year.
                let is_earlier = self.confirmed().is_some_and(|old| state.tick < old.tick);
                self.clock.take_if(|_| is_earlier);
                board
            }
            None if self.confirmed() == Some(&state) => return Ok(()),
            None => {
                self.stats.desyncs += 1;
                self.board()
                    .ok_or("a snapshot came before its board")?
                    .clone()
            }
        };
        if !state.fits(&board) {
            return Err("a snapshot does not fit its board".into());
        }
        schedule(self.timeline.insert(Timeline::new(board, state)), upcoming)?;
        self.transport.go_online();
        Ok(())
    }

    fn take_update(&mut self, now: Duration, update: Update) -> Result<(), String> {
        let timeline = self
            .timeline
            .as_mut()
            .ok_or("an update came before any snapshot")?;
        if update.tick.wrapping_sub(timeline.state().tick) > MAX_UPDATE_TICKS {
            return Err("an update is out of order".into());
        }
        schedule(timeline, update.inputs)?;
        while timeline.state().tick < update.tick {
            timeline.step();
        }
        if let Some(receipt) = update
            .receipts
            .into_iter()
            .find(|receipt| Some(receipt.seat) == self.seat())
        {
            self.take_receipt(now, receipt);
        }
        Ok(())
    }

    /// Takes message `seq` and all before it as answered.
    fn take_answer(&mut self, now: Duration, seq: u16, held_ticks: u8) -> Option<Sent> {
        let place = self.unanswered.iter().position(|sent| sent.seq == seq)?;
        let sent = self.unanswered.drain(..=place).next_back()?;
        let held = Duration::from_secs(held_ticks.into()) / TICK_RATE;
        self.note_ping(now.saturating_sub(sent.at + held));
        Some(sent)
    }

    fn take_receipt(&mut self, now: Duration, receipt: Receipt) {
        let Some(sent) = self.take_answer(now, receipt.seq, receipt.held_ticks) else {
            return;
        };
        self.stats.late_inputs += u32::from(receipt.slack < 0);
        if self.pace() == Pace::NORMAL
            && let Some(clock) = &mut self.clock
        {
            let spare = receipt.slack.saturating_sub_unsigned(receipt.wanted_slack);
            if spare <= -LOST_TICKS && clock.is_settled() {
                self.lossy_until = now + LOSS_MEMORY;
            }
            clock.observe(sent.at, sent.tick, spare);
        }
    }

    /// An update may wait on the server for company, so the quickest of the last few is the ping.
    fn note_ping(&mut self, round_trip: Duration) {
        const RECENT: usize = 6;
        let pings = &mut self.stats.pings;
        if pings.len() == PING_SAMPLES {
            pings.pop_front();
        }
        pings.push_back(round_trip);
        self.stats.ping = pings
            .iter()
            .rev()
            .take(RECENT)
            .copied()
            .min()
            .unwrap_or(round_trip);
    }
}

fn schedule(timeline: &mut Timeline, inputs: Vec<TimedInput>) -> Result<(), String> {
    if timeline.upcoming().count() + inputs.len() > MAX_UPCOMING_INPUTS {
        return Err("too many inputs at once".into());
    }
    for timed in inputs {
        if timed.tick <= timeline.state().tick {
            return Err("an input is for a tick that is already final".into());
        }
        timeline.schedule(timed);
    }
    Ok(())
}
