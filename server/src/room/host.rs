//! Who hosts a room, and what a host may do.

use std::collections::VecDeque;

use pacarena_shared::maze::MazeSource;
use pacarena_shared::protocol::{HostCommand, Pace, Refusal, RefusalCode};
use pacarena_shared::settings::{GameRequest, Settings};
use pacarena_shared::units::{Seat, Tick};

use super::ration::Ration;
use super::seating::Parting;
use super::{ClientId, Room, RoomKind, limits, tokens_match};

#[derive(Default)]
pub(super) struct Host {
    client: Option<ClientId>,
    /// The host of a private room left it empty, so the rights go to whoever comes next.
    unclaimed: bool,
    restarts: Ration,
    commands: VecDeque<(ClientId, HostCommand)>,
}

impl Host {
    pub fn is(&self, client: ClientId) -> bool {
        self.client == Some(client)
    }

    /// Keeps the rights with a person who has moved from one socket to another.
    pub fn follow(&mut self, old: ClientId, new: ClientId) {
        if self.is(old) {
            self.client = Some(new);
        }
    }
}

impl Room {
    pub(super) fn is_host_token(&self, token: &str) -> bool {
        matches!(&self.spec.kind, RoomKind::Hosted { host_token, .. } if tokens_match(token, host_token))
    }

    pub(super) fn consider_for_host(&mut self, client: ClientId, has_host_token: bool) {
        if has_host_token || self.host.unclaimed {
            self.appoint(Some(client));
        }
    }

    fn appoint(&mut self, host: Option<ClientId>) {
        for client in [std::mem::replace(&mut self.host.client, host), host]
            .into_iter()
            .flatten()
        {
            self.member_mut(client).needs.welcome = true;
        }
        self.host.unclaimed = host.is_none();
    }

    /// Called for every member that goes. Nobody is left waiting on a host who is not there.
    pub(super) fn host_has_left(&mut self, client: ClientId) {
        if !self.host.is(client) {
            return;
        }
        self.host.client = None;
        self.pace = Pace::NORMAL;
        if !self.spec.kind.is_public() {
            let heir = self
                .members()
                .min_by_key(|(_, member)| (member.seat.is_none(), member.since));
            self.appoint(heir.map(|(heir, _)| heir));
        } else if self.board().setup.warmup {
            self.start_round(false);
        }
    }

    /// A command may make a board, so it waits for [`Room::advance`], which its owner can put off.
    pub(super) fn queue_command(
        &mut self,
        client: ClientId,
        command: HostCommand,
    ) -> Result<(), Refusal> {
        if !self.host.is(client) {
            Err(Refusal::new(
                RefusalCode::NotHost,
                "only the host can do that",
            ))
        } else if self.host.commands.len() >= limits::WAITING_COMMANDS {
            Err(Refusal::new(
                RefusalCode::Forbidden,
                "too many commands at once",
            ))
        } else {
            self.host.commands.push_back((client, command));
            Ok(())
        }
    }

    /// Whether the next [`Room::advance`] will obey the host.
    pub fn has_commands(&self) -> bool {
        !self.host.commands.is_empty()
    }

    pub(super) fn obey_host(&mut self, now: Tick) {
        if let Some((client, command)) = self.host.commands.pop_front()
            && self.host.is(client)
            && let Err(refusal) = self.command(now, client, command)
        {
            self.notify(client, refusal);
        }
    }

    fn command(
        &mut self,
        now: Tick,
        client: ClientId,
        command: HostCommand,
    ) -> Result<(), Refusal> {
        let forbid = |reason: &str| Err(Refusal::new(RefusalCode::Forbidden, reason));
        let warmup = self.board().setup.warmup;
        match command {
            HostCommand::Start if !warmup => {}
            HostCommand::Start => self.start_round(false),
            HostCommand::Restart | HostCommand::Configure(_)
                if !self.host.restarts.spend(now, limits::RESTARTS) =>
            {
                return forbid("too many new games: wait a second");
            }
            HostCommand::Restart => self.start_round(warmup),
            HostCommand::Configure(request) => self.configure(*request)?,
            HostCommand::Remove(seat) => self.remove(seat),
            HostCommand::Lock(locked) => self.locked = locked,
            HostCommand::Pace(_) | HostCommand::Step if !self.clients[client].from_this_machine => {
                return forbid("only a game on your own machine can be paused or sped up");
            }
            HostCommand::Pace(pace) => self.pace = Pace(pace.0.min(Pace::FASTEST.0)),
            HostCommand::Step if self.pace == Pace::PAUSED => self.play_tick(),
            HostCommand::Step => {}
        }
        self.news.change_roster();
        self.news.urgent = true;
        Ok(())
    }

    fn configure(&mut self, mut request: GameRequest) -> Result<(), Refusal> {
        // A maze file is too large for a message, so it stays unless another maze is named.
        if let (MazeSource::Custom(maze), None, None) =
            (&self.spec.settings.maze, &request.maze, &request.maze_text)
        {
            request.maze_text = Some(maze.to_string());
        }
        let settings = Settings::from_request(&request)
            .map_err(|error| Refusal::new(RefusalCode::BadSettings, error.to_string()))?;
        self.hand_over_round();
        self.spec.settings = settings;
        self.start_round(self.board().setup.warmup);
        Ok(())
    }

    fn remove(&mut self, seat: Seat) {
        match self.seats.get(usize::from(seat)).map(|slot| slot.client()) {
            Some(Some(client)) => {
                self.part_with(
                    client,
                    Parting::Left,
                    Some(Refusal::new(
                        RefusalCode::Removed,
                        "the host removed you from the room",
                    )),
                );
            }
            Some(None) => self.vacate(seat, Parting::Left),
            None => {}
        }
    }
}
