//! This machine's stay in one room: a connection for each person here, and what they all see.
//!
//! The first person speaks for the machine. Guests only steer.

use pacarena_shared::bot::{BotKind, Intent};
use pacarena_shared::netcode::{NetStats, Session, Status};
use pacarena_shared::protocol::http::RoomCreated;
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, Join, JoinRole, Pace, Refusal, Roster,
};
use pacarena_shared::scene::{Scene, ScenePhase};
use pacarena_shared::settings::GameRequest;
use pacarena_shared::units::{Dir, Seat};

use crate::input::{Controller, Couch};
use crate::picture::{Member, Picture};
use crate::platform::{self, Connection, RoomAddress, ServerAddress};

pub struct Visit {
    first: Connection,
    guests: Vec<Connection>,
    couch: Couch,
    role: JoinRole,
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

    fn new(room: RoomAddress, join: Join, local: bool) -> Self {
        Self {
            role: join.role,
            first: Connection::resuming(room, join),
            guests: Vec::new(),
            couch: Couch::default(),
            local,
            scene: None,
        }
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
        self.first.pump();
        self.guests.iter_mut().for_each(Connection::pump);
        if let Some(gone) = self.guests.iter().position(|guest| ending(guest).is_some()) {
            self.guests.remove(gone);
            self.couch.remove(gone + 1);
        }
        self.scene = self
            .first
            .session_mut()
            .scene()
            .map(|scene| self.with_guests(scene));
    }

    /// Each guest's own session shows their key presses a round trip sooner than the first one does.
    fn with_guests(&mut self, mut scene: Scene) -> Scene {
        for session in self.guests.iter_mut().map(Connection::session_mut) {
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
            mine: self.seats().collect(),
            spectators: if self.local {
                0
            } else {
                self.roster()?.spectators
            },
            reduced_flashing,
            ..Picture::new(scene, &board.maze, board.setup.rules)
        })
    }

    pub fn steer(&mut self, controller: Controller, dir: Dir) {
        let guest = self
            .couch
            .player(controller)
            .checked_sub(1)
            .and_then(|index| self.guests.get_mut(index));
        guest
            .unwrap_or(&mut self.first)
            .session_mut()
            .steer(platform::now(), dir);
    }

    pub fn send(&mut self, message: ClientMessage) {
        self.first.session_mut().send(message);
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

    /// Seats another person on `controller`, unless a guest has it already.
    pub fn add_guest(&mut self, controller: Controller, name: &str) -> bool {
        let added = self.couch.add(controller).is_some();
        if added {
            let join = Join::new(name, JoinRole::Player);
            self.guests.push(Connection::new(self.room().clone(), join));
        }
        added
    }

    pub fn dismiss_guests(&mut self) {
        self.guests.clear();
        self.couch = Couch::default();
    }

    /// Something that the room refused without closing the door.
    pub fn take_notice(&mut self) -> Option<Refusal> {
        let mut connections = std::iter::once(&mut self.first).chain(&mut self.guests);
        connections.find_map(|connection| connection.session_mut().take_notice())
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

    pub fn came_to_watch(&self) -> bool {
        self.role == JoinRole::Spectator
    }

    pub fn has_entered(&self) -> bool {
        self.scene.is_some()
    }

    pub fn has_guests(&self) -> bool {
        !self.guests.is_empty()
    }

    /// Whether people at other machines hold seats.
    pub fn has_company(&self) -> bool {
        self.roster().is_some_and(|roster| {
            roster.seats.iter().filter(|seat| seat.held).count() > self.seats().count()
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
        self.local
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

    fn seats(&self) -> impl Iterator<Item = Seat> {
        std::iter::once(&self.first)
            .chain(&self.guests)
            .filter_map(|connection| connection.session().seat())
    }

    fn session(&self) -> &Session {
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
