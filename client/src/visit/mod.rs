//! This machine's stay in one room: a connection for each person here, and what they all see.
//!
//! The first person speaks for the machine. Guests only steer.

mod couch;
mod memory;

use pacarena_shared::bot::{BotKind, Intent};
use pacarena_shared::netcode::{NetStats, Session, Status};
use pacarena_shared::protocol::http::RoomCreated;
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, Join, JoinRole, Pace, Refusal, RefusalCode, Roster,
};
use pacarena_shared::scene::{Scene, ScenePhase};
use pacarena_shared::settings::GameRequest;
use pacarena_shared::units::{Dir, Seat};

use self::couch::Couch;
use self::memory::Identity;
use crate::input::Controller;
use crate::picture::{Member, Picture};
use crate::platform::{self, Connection, RoomAddress, ServerAddress};

pub struct Visit {
    first: Connection,
    couch: Couch,
    /// What the device remembers of this room, as of this visit's last look.
    identity: Identity,
    /// Whether this visit has come in, and so speaks for the device.
    holds_identity: bool,
    local: bool,
    scene: Option<Scene>,
}

/// A game to watch: unless its bots were chosen, they are of kinds that visibly differ.
pub fn exhibition(game: GameRequest) -> GameRequest {
    let mixed = [
        BotKind::Ace,
        BotKind::Careful,
        BotKind::Greedy,
        BotKind::Careful,
    ]
    .map(|bot| bot.to_string());
    GameRequest {
        bots: game.bots.or(Some(mixed.into())),
        ..game
    }
}

impl Visit {
    pub fn guest(room: RoomAddress, name: &str, role: JoinRole) -> Self {
        Self::new(room, Join::new(name, role), false)
    }

    /// Enters a room that this machine has just made. A `local` one is for nobody else.
    pub fn host(
        server: &ServerAddress,
        created: RoomCreated,
        name: &str,
        role: JoinRole,
        local: bool,
    ) -> Self {
        let join = Join::new(name, role).hosting(&created.host_token);
        Self::new(server.room(&created.code), join, local)
    }

    fn new(room: RoomAddress, mut join: Join, local: bool) -> Self {
        let identity = Identity::recall(&room);
        join.token = identity.token.clone().or(join.token);
        join.host_token = join.host_token.or_else(|| identity.host_token.clone());
        Self {
            first: Connection::new(room, join),
            couch: Couch::default(),
            identity,
            holds_identity: false,
            local,
            scene: None,
        }
    }

    /// Comes back in after another tab has taken over, which then stands aside in its turn.
    pub fn take_back(&mut self) {
        *self = Self::new(self.room().clone(), self.first.join(), self.local);
    }

    /// Blocks until the room is in view or has turned us away, for use before the window opens.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait_for_entry(&mut self) -> Result<(), String> {
        while !self.has_entered() {
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.pump();
            self.ending().map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Exchanges messages and moves the game on. Call it once a frame, after steering.
    pub fn pump(&mut self) {
        if self.first.was_unattended() {
            self.yield_to_newer_tab();
        }
        self.first.pump();
        self.couch.pump();
        if *self.session().status() == Status::Online && self.roster().is_some() {
            self.remember();
        }
        self.scene = self
            .first
            .session_mut()
            .scene()
            .map(|scene| self.with_guests(scene));
    }

    /// A hidden tab's socket is closed, so the server could not tell it that it was replaced.
    fn yield_to_newer_tab(&mut self) {
        let stored = Identity::recall(self.room());
        if self.holds_identity && stored.token.is_some() && stored.holder != self.identity.holder {
            let refusal = Refusal::new(RefusalCode::Replaced, "another tab has taken over");
            for session in self.couch.sessions_mut().chain([self.first.session_mut()]) {
                session.end(refusal.clone());
            }
        }
    }

    fn remember(&mut self) {
        if !std::mem::replace(&mut self.holds_identity, true) {
            self.identity.holder = platform::random_seed() as u32;
            self.identity.host_token = self.first.join().host_token;
            self.identity.token = None;
            self.couch.restore(&self.first, &self.identity.guests);
        }
        let (token, guests) = (self.first.session().token(), self.couch.identities());
        // Until a guest's welcome has come, what is remembered of them must stay.
        let guests_changed =
            guests.len() == self.couch.guests.len() && guests != self.identity.guests;
        if guests_changed || token != self.identity.token.as_deref() {
            self.identity.token = token.map(str::to_owned);
            if guests_changed {
                self.identity.guests = guests;
            }
            self.identity.keep();
        }
    }

    /// Each guest's own session shows their key presses a round trip sooner than the first one does.
    fn with_guests(&mut self, mut scene: Scene) -> Scene {
        for session in self.couch.sessions_mut() {
            if let (Some(seat), Some(own)) = (session.seat().map(usize::from), session.scene())
                && let (Some(shown), Some(own)) =
                    (scene.players.get_mut(seat), own.players.get(seat))
            {
                (shown.place, shown.dir, shown.wanted, shown.moving) =
                    (own.place, own.dir, own.wanted, own.moving);
            }
        }
        scene
    }

    pub fn picture(&self, reduced_flashing: bool) -> Option<Picture<'_>> {
        let (scene, board) = (self.scene.as_ref()?, self.session().board()?);
        Some(Picture {
            cast: self.roster()?.seats.iter().map(Member::from).collect(),
            mine: self.players().iter().map(|&(seat, _)| seat).collect(),
            spectators: if self.is_local() {
                0
            } else {
                self.roster()?.spectators
            },
            reduced_flashing,
            ..Picture::new(scene, &board.maze, board.setup.rules)
        })
    }

    pub fn steer(&mut self, controller: Controller, dir: Dir) {
        let guest = self.couch.steered_by(controller);
        guest
            .unwrap_or(&mut self.first)
            .session_mut()
            .steer(platform::now(), dir);
    }

    pub fn send(&mut self, message: ClientMessage) {
        self.first.send(message);
    }

    pub fn command(&mut self, command: HostCommand) {
        self.send(ClientMessage::Host(command));
    }

    /// Ends the warm-up, or drops this round for a new one.
    pub fn start_round(&mut self) {
        self.command(if self.is_warming_up() {
            HostCommand::Start
        } else {
            HostCommand::Restart
        });
    }

    pub fn toggle_pause(&mut self) {
        let pace = if self.pace() == Pace::PAUSED {
            Pace::NORMAL
        } else {
            Pace::PAUSED
        };
        self.command(HostCommand::Pace(pace));
    }

    /// Seats another person on `controller`, unless it is somebody's already.
    pub fn add_guest(&mut self, controller: Controller, name: &str) -> bool {
        self.couch.add(&self.first, controller, name)
    }

    pub fn dismiss_guests(&mut self) {
        self.couch.guests.clear();
    }

    /// Something that the room refused without ending the visit.
    pub fn take_notice(&mut self) -> Option<Refusal> {
        let notice = self.first.session_mut().take_notice();
        notice.or_else(|| self.couch.sessions_mut().find_map(Session::take_notice))
    }

    /// Why the visit is over, if it is.
    pub fn ending(&self) -> Option<String> {
        ending(&self.first)
    }

    pub fn room(&self) -> &RoomAddress {
        self.first.room()
    }

    pub fn roster(&self) -> Option<&Roster> {
        self.session().roster()
    }

    pub fn intents(&self) -> &[(Seat, Intent)] {
        self.session().intents()
    }

    pub fn stats(&self) -> &NetStats {
        self.session().stats()
    }

    pub fn pace(&self) -> Pace {
        self.session().pace()
    }

    /// Whether the first player wants only to watch. The address bar shows it, for a reload.
    pub fn came_to_watch(&self) -> bool {
        self.session().role() == JoinRole::Spectator
    }

    pub fn has_entered(&self) -> bool {
        self.scene.is_some()
    }

    pub fn has_guests(&self) -> bool {
        !self.couch.guests.is_empty()
    }

    /// Whether people at other machines hold seats.
    pub fn has_company(&self) -> bool {
        self.roster().is_some_and(|roster| {
            roster.seats.iter().filter(|seat| seat.held).count() > self.players().len()
        })
    }

    pub fn can_take_seat(&self) -> bool {
        !self.is_seated() && self.roster().is_some_and(|roster| !roster.showcase)
    }

    pub fn is_seated(&self) -> bool {
        self.session().seat().is_some()
    }

    pub fn is_host(&self) -> bool {
        self.session().is_host()
    }

    /// Whether the game is this machine's alone, to pause and to speed up.
    pub fn is_local(&self) -> bool {
        self.local || self.roster().is_some_and(|roster| roster.solo)
    }

    pub fn is_reconnecting(&self) -> bool {
        matches!(
            self.session().status(),
            Status::Reconnecting | Status::Restarting
        )
    }

    pub fn is_warming_up(&self) -> bool {
        self.scene
            .as_ref()
            .is_some_and(|scene| scene.phase == ScenePhase::Warmup)
    }

    /// The seat and the controller of each person who plays at this machine.
    pub fn players(&self) -> Vec<(Seat, Controller)> {
        let first = (&self.first, self.couch.first_controller());
        let guests = self.couch.guests.iter();
        std::iter::once(first)
            .chain(guests.map(|guest| (&guest.connection, guest.controller)))
            .filter_map(|(connection, controller)| Some((connection.session().seat()?, controller)))
            .collect()
    }

    /// The first player's.
    pub fn session(&self) -> &Session {
        self.first.session()
    }
}

fn ending(connection: &Connection) -> Option<String> {
    match connection.session().status() {
        Status::Ended(refusal) => Some(refusal.to_string()),
        Status::Unreachable(cause) => Some(format!(
            "cannot reach {}: {cause}",
            connection.room().server
        )),
        Status::Connecting | Status::Online | Status::Reconnecting | Status::Restarting => None,
    }
}
