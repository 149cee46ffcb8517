//! The server whose rooms and scores the title screen offers: the one that served the page, the one
//! in the link, or natively one inside this program.

use crate::platform::{Link, RoomAddress, ServerAddress};
#[cfg(not(target_arch = "wasm32"))]
use crate::platform::{LocalServer, Reach};

pub struct Home {
    pub server: ServerAddress,
    /// Where others reach that server.
    invite: ServerAddress,
    #[cfg(not(target_arch = "wasm32"))]
    local: Option<(LocalServer, Reach)>,
}

impl Home {
    pub fn remote(server: ServerAddress) -> Self {
        Self {
            invite: server.clone(),
            server,
            #[cfg(not(target_arch = "wasm32"))]
            local: None,
        }
    }

    /// The same link as other machines must open it.
    pub fn for_others(&self, mut link: Link) -> Link {
        let (Link::Server(server)
        | Link::Replay { server, .. }
        | Link::Room {
            room: RoomAddress { server, .. },
            ..
        }) = &mut link;
        if *server == self.server {
            server.clone_from(&self.invite);
        }
        link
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
