//! The server whose rooms and scores the title screen offers: the one that served the page, the one
//! in the link, or natively one that the player has named or one inside this program.

use crate::platform::{Link, ServerAddress};
#[cfg(not(target_arch = "wasm32"))]
use crate::platform::{LocalServer, Reach};

pub struct Home {
    pub server: ServerAddress,
    #[cfg(not(target_arch = "wasm32"))]
    local: Option<LocalServer>,
}

impl Home {
    pub fn remote(server: ServerAddress) -> Self {
        Self {
            server,
            #[cfg(not(target_arch = "wasm32"))]
            local: None,
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Home {
    pub fn embedded(reach: Reach) -> anyhow::Result<Self> {
        let local = LocalServer::start(reach)?;
        Ok(Self {
            server: local.server.clone(),
            local: Some(local),
        })
    }

    pub fn is_embedded(&self) -> bool {
        self.local.is_some()
    }

    /// The same link as other machines must open it.
    pub fn for_others(&self, mut link: Link) -> Link {
        let server = match &mut link {
            Link::Server(server) | Link::Replay { server, .. } => server,
            Link::Room { room, .. } => &mut room.server,
        };
        if let Some(local) = self.local.as_ref().filter(|local| local.server == *server) {
            server.clone_from(&local.invite);
        }
        link
    }

    /// Makes rooms on `server` from now on, or with none, on this machine.
    pub fn move_to(&mut self, server: Option<ServerAddress>) -> Result<(), String> {
        match server {
            Some(server) => *self = Self::remote(server),
            None if self.is_embedded() => {}
            None => self.embed(Reach::ThisMachine)?,
        }
        Ok(())
    }

    /// Makes sure that other machines can come. Until someone hosts, none can.
    pub fn open_to_guests(&mut self) -> Result<(), String> {
        match &self.local {
            Some(local) if local.reach == Reach::ThisMachine => self.embed(Reach::Network(None)),
            _ => Ok(()),
        }
    }

    /// Serves, without a window, until Ctrl-C.
    pub fn serve(self) -> anyhow::Result<()> {
        self.local.map_or(Ok(()), LocalServer::wait)
    }

    fn embed(&mut self, reach: Reach) -> Result<(), String> {
        *self = Self::embedded(reach).map_err(|error| format!("{error:#}"))?;
        Ok(())
    }
}

/// A page plays only on the server that sent it.
#[cfg(target_arch = "wasm32")]
impl Home {
    pub fn is_embedded(&self) -> bool {
        false
    }

    pub fn for_others(&self, link: Link) -> Link {
        link
    }

    pub fn move_to(&mut self, _server: Option<ServerAddress>) -> Result<(), String> {
        Ok(())
    }

    pub fn open_to_guests(&mut self) -> Result<(), String> {
        Ok(())
    }
}
