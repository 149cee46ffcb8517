//! One evening: random things that people do, with the books kept tick by tick.

use std::collections::{BTreeMap, BTreeSet};

use pacarena_server::room::{Access, Encoding, Incoming, Keep, RoomKind, limits};
use pacarena_shared::dice::Dice;
use pacarena_shared::game::Phase;
use pacarena_shared::protocol::{ClientMessage, HostCommand, Join, JoinRole, Ranked, RefusalCode};
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::{Dir, Tick};
use pacarena_tests::virtual_net::{HOST_TOKEN, hosted};

use super::accounts::Accounts;
use super::ledger::{Ledger, Player, Turn};
use crate::rooms::rig::{Rig, game, settings};
use crate::rooms::schedules::check_seating;

/// Small enough that lives are lost and boards cleared within seconds.
const MAZE: &str = r"#########\n#P.o...P#\n#.##.##.#\n=.......=\n#.##.##.#\n#P..G..P#\n#########";

/// A browser, which remembers its token.
struct Device {
    socket: usize,
    id: PersonId,
    wants_to_play: bool,
    enters_score: bool,
    is_removed: bool,
}

pub struct Evening {
    pub rig: Rig,
    pub ledger: Ledger,
    pub wins: BTreeMap<PersonId, u16>,
    devices: Vec<Device>,
    dice: Dice,
    /// The seed of the round that the ledger is for, and the last tick in it.
    booked: (u64, Tick),
    /// Whether a seat may have changed hands since then.
    has_changed: bool,
}

impl Evening {
    pub fn new(seed: u64) -> Evening {
        let mut dice = Dice::new(seed, 0);
        let small =
            |rest: &str| format!(r#"{{"maze_text":"{MAZE}","bots":["random"],"seats":3,{rest}}}"#);
        let request = match dice.below(10) {
            0..=3 => small(r#""round_seconds":5"#),
            4 | 5 => small(r#""rules":"royale","round_seconds":5"#),
            6 => small(r#""rules":"classic""#),
            7 => small(r#""rules":"labyrinth""#),
            8 => r#"{"rules":"labyrinth","seats":1,"bots":["random"]}"#.into(),
            _ => "{}".into(),
        };
        let kind = match dice.below(5) {
            0 | 1 => RoomKind::Hostless,
            2 => hosted(Access::Public, dice.below(4) == 0),
            _ => hosted(Access::Private, dice.below(4) == 0),
        };
        let mut evening = Evening {
            rig: Rig::seeded(kind, settings(&request), seed),
            ledger: Ledger::default(),
            wins: BTreeMap::new(),
            devices: Vec::new(),
            dice,
            booked: (0, 0),
            has_changed: false,
        };
        evening.arrive(Join::new("Sam", JoinRole::Player).hosting(HOST_TOKEN));
        evening
    }

    /// Somebody does something, and some time passes.
    pub fn go_on(&mut self) {
        self.act();
        let phase = self.rig.room.state().phase;
        let is_waiting = matches!(phase, Phase::Countdown { .. } | Phase::Over { .. });
        let longest = if is_waiting { 200 } else { 60 };
        let ticks = self.dice.pick(&[1, 1, 2, 10, 30, longest]).unwrap();
        self.run(ticks);
        check_seating(&self.rig);
    }

    fn act(&mut self) {
        let device = self.dice.below(self.devices.len() as u32) as usize;
        let socket = self.devices[device].socket;
        let role = self
            .dice
            .pick(&[JoinRole::Player, JoinRole::Player, JoinRole::Spectator])
            .unwrap();
        let name = self.dice.pick(&["Sam", "Ada", "sam", ""]).unwrap();
        match self.dice.below(40) {
            0..=4 => self.arrive(Join::new(name, role)),
            5..=13 => self.come_back(device),
            14..=16 => self.rig.drop_link(socket),
            17 => self
                .rig
                .handle(socket, Incoming::Closed { on_purpose: true }),
            18 => self.rig.send(socket, ClientMessage::Leave),
            19 | 20 => self.ask(device, ClientMessage::Watch),
            21..=23 => {
                let seat = self.dice.below(4) as u8;
                self.ask(device, ClientMessage::TakeSeat(Some(seat)));
            }
            24 => self.rig.send(socket, ClientMessage::Rename(name.into())),
            25 | 26 => self.ask(device, ClientMessage::EnterScore(role == JoinRole::Player)),
            27..=31 => self.use_controls(device),
            32 => self.rig.skip(
                self.dice
                    .pick(&[limits::SEAT_KEPT_TICKS, limits::AWAY_TICKS])
                    .unwrap(),
            ),
            33 => {
                self.rig.restart(
                    self.dice
                        .pick(&[Keep::Round, Keep::Round, Keep::People])
                        .unwrap(),
                );
                self.come_back(device);
            }
            _ => {
                let dir = Dir::from_index(self.dice.below(4));
                self.rig.send(
                    socket,
                    ClientMessage::Steer {
                        seq: 0,
                        tick: self.rig.room.state().tick + 1,
                        dir,
                        link: None,
                    },
                );
            }
        }
    }

    fn ask(&mut self, device: usize, message: ClientMessage) {
        let device = &mut self.devices[device];
        match message {
            _ if !self.rig.is_in(device.socket) => {}
            ClientMessage::EnterScore(chosen) => device.enters_score = chosen,
            _ => device.wants_to_play = message != ClientMessage::Watch,
        }
        self.rig.send(device.socket, message);
    }

    fn connect(&mut self, join: Join) -> usize {
        let encoding = if self.dice.below(8) == 0 {
            Encoding::Json
        } else {
            Encoding::Binary
        };
        self.rig.arrive(join, encoding)
    }

    fn arrive(&mut self, join: Join) {
        let wants_to_play = join.role == JoinRole::Player;
        let socket = self.connect(join);
        let is_locked = self.rig.room.roster().locked;
        self.run(1);
        assert_eq!(
            self.rig.refusal(socket),
            is_locked.then_some(RefusalCode::RoomLocked)
        );
        if !is_locked {
            let id = self.rig.person(socket);
            self.devices.push(Device {
                socket,
                id,
                wants_to_play,
                enters_score: false,
                is_removed: false,
            });
        }
    }

    /// A reload, a second tab, or the link opened again much later.
    fn come_back(&mut self, device: usize) {
        let Device {
            socket: old,
            id,
            wants_to_play,
            is_removed,
            ..
        } = self.devices[device];
        let role = if wants_to_play {
            JoinRole::Player
        } else {
            JoinRole::Spectator
        };
        let socket = self.connect(Join {
            role,
            ..self.rig.resuming(old)
        });
        self.run(1);
        assert_eq!(
            self.rig.refusal(socket),
            is_removed.then_some(RefusalCode::Removed)
        );
        if !is_removed {
            assert_eq!((self.rig.person(socket), self.rig.is_in(old)), (id, false));
            self.devices[device].socket = socket;
        }
    }

    fn use_controls(&mut self, target: usize) {
        let mut sockets = self.devices.iter().map(|device| device.socket);
        let Some(host) = sockets.find(|&socket| self.rig.is_host(socket)) else {
            return;
        };
        let target = &mut self.devices[target];
        let command = match self.dice.below(10) {
            0 | 1 => HostCommand::Lock(true),
            2 => HostCommand::Lock(false),
            3 => HostCommand::Restart,
            4 => HostCommand::Configure(Box::new(game(r#"{"seats":2}"#))),
            5 | 6 if target.socket != host => {
                target.is_removed = true;
                HostCommand::RemovePerson(target.id)
            }
            _ => HostCommand::Start,
        };
        self.rig.send(host, ClientMessage::Host(command));
    }

    fn run(&mut self, ticks: Tick) {
        self.has_changed = true;
        for _ in 0..ticks {
            self.rig.run(1);
            self.has_changed |= self.rig.room.take_changed();
            self.book();
        }
    }

    fn book(&mut self) {
        let (board, state) = (self.rig.room.board(), self.rig.room.state());
        let (seed, last_tick) = std::mem::replace(&mut self.booked, (board.setup.seed, state.tick));
        if seed != board.setup.seed {
            self.ledger = Ledger::default();
        }
        let ended_at = match state.phase {
            Phase::Over { at, .. } => at,
            _ => Tick::MAX,
        };
        if board.setup.warmup || state.tick == last_tick || state.tick > ended_at {
            return;
        }
        let is_stale = std::mem::take(&mut self.has_changed) || self.ledger.turns.is_empty();
        let mut turns = if is_stale {
            self.turns()
        } else {
            self.ledger.turns.clone()
        };
        // Whoever waits with no life left is seated by the round's end, after its last tick.
        for ((turn, last), player) in turns.iter_mut().zip(&self.ledger.turns).zip(&state.players) {
            if let Player::Person(id) = turn.player
                && state.tick == ended_at
                && self.ledger.lives.get(&id) == Some(&0)
                && !player.person
            {
                *turn = *last;
            }
        }
        self.ledger
            .book(turns, state, board.rules.rivalry.is_none());
        if state.tick == ended_at {
            for row in self.rig.room.roster().results {
                if let Some(id) = row.person {
                    *self.wins.entry(id).or_default() += u16::from(row.won);
                }
            }
        }
    }

    /// A person steers only if an open socket was told that the seat is its own.
    fn turns(&self) -> Vec<Turn> {
        let seats = (0..).zip(self.rig.room.roster().seats);
        let turns = seats.map(|(seat, info)| {
            let mut sockets = 0..self.rig.sockets.len();
            let steering = sockets
                .find(|&socket| self.rig.is_in(socket) && self.rig.seat(socket) == Some(seat));
            let person = steering
                .map(|socket| self.rig.person(socket))
                .or(info.person);
            Turn {
                player: person.map_or(Player::Bot(seat), Player::Person),
                is_away: person.is_some() && steering.is_none(),
            }
        });
        turns.collect()
    }

    pub fn accounts(&self) -> Accounts {
        let (rig, roster) = (&self.rig, self.rig.room.roster());
        let present = || {
            self.devices
                .iter()
                .filter(|device| rig.is_in(device.socket))
        };
        let is_over = !roster.results.is_empty();
        let mut views =
            present().filter_map(|device| rig.sockets[device.socket].views().next_back());
        let is_due = |device: &&Device| {
            let is_steering = rig.is_in(device.socket) && rig.seat(device.socket).is_some();
            let counts = roster.ranked == Ranked::Yes
                || (roster.ranked == Ranked::IfChosen && device.enters_score);
            counts && (is_over || !is_steering)
        };
        let records = rig
            .store
            .values()
            .filter(|record| record.recording.board.setup.seed == self.booked.0);
        let rows = records.flat_map(|record| &record.scores);
        let replay = roster
            .replay
            .as_ref()
            .filter(|_| is_over)
            .map(|id| &rig.store[id]);
        Accounts {
            welcomes: present()
                .map(|device| (rig.welcome(device.socket).clone(), device.wants_to_play))
                .collect(),
            view: views
                .find(|view| is_over && view.outcome.is_some())
                .cloned(),
            replay: replay
                .map(|record| record.standings.clone())
                .unwrap_or_default(),
            table: rows
                .filter_map(|row| Some((row.person?, row.score)))
                .collect(),
            due_in_table: self
                .devices
                .iter()
                .filter(is_due)
                .map(|device| device.id)
                .collect::<BTreeSet<_>>(),
            roster,
        }
    }
}
