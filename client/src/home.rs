//! The server whose rooms and scores the title screen offers: the one that served the page, the one
//! in the link, or natively one inside this program.

use crate::platform::{Link, Room, Server};
#[cfg(not(target_arch = "wasm32"))]
use crate::platform::{LocalServer, Reach};

pub struct Home {
    pub server: Server,
    /// Where others reach that server.
    invite: Server,
    #[cfg(not(target_arch = "wasm32"))]
    local: Option<(LocalServer, Reach)>,
}

impl Home {
    pub fn remote(server: Server) -> Self {
        Self {
            invite: server.clone(),
            server,
            #[cfg(not(target_arch = "wasm32"))]
            local: None,
        }
    }

    /// The link that others open to join or watch `room`.
    pub fn invitation(&self, room: &Room, watch: bool) -> Link {
        let server = if room.server == self.server {
            &self.invite
        } else {
            &room.server
        };
        Link::Room {
            room: server.room(&room.code),
            watch,
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Home {
    pub fn embedded(reach: Reach) -> anyhow::Result<Self> {
        let local = LocalServer::start(reach)?;
        Ok(Self {
            server: local.server(),
            invite: local.invite(),
            local: Some((local, reach)),
        })
    }

    pub fn is_embedded(&self) -> bool {
        self.local.is_some()
    }

    /// Makes sure that other machines can come. Until someone hosts, none can.
    pub fn open_to_guests(&mut self) -> Result<(), String> {
        if matches!(self.local, Some((_, Reach::ThisMachine))) {
            *self = Self::embedded(Reach::Network).map_err(|error| format!("{error:#}"))?;
        }
        Ok(())
    }

    /// Serves, without a window, until Ctrl-C.
    pub fn serve(self) -> anyhow::Result<()> {
        self.local.map_or(Ok(()), |(local, _)| local.wait())
    }
}

#[cfg(target_arch = "wasm32")]
impl Home {
    pub fn is_embedded(&self) -> bool {
        false
    }

    pub fn open_to_guests(&mut self) -> Result<(), String> {
        Ok(())
    }
}
