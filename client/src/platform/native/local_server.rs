//! The server inside the client, for playing alone and for hosting.

use std::net::{Ipv4Addr, SocketAddr};

use pacarena_server::Embedded;
use pacarena_shared::protocol::http::DEFAULT_PORT;

use super::lan::lan_address;
use crate::platform::link::ServerAddress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    ThisMachine,
    Network,
}

/// It runs on a background thread. Dropping it tells the players and saves the scores.
pub struct LocalServer {
    embedded: Embedded,
    invite: SocketAddr,
}

impl LocalServer {
    pub fn start(reach: Reach) -> anyhow::Result<Self> {
        const ANY_FREE_PORT: u16 = 0;
        let (embedded, lan) = match reach {
            Reach::ThisMachine => (
                Embedded::start((Ipv4Addr::LOCALHOST, ANY_FREE_PORT).into())?,
                None,
            ),
            Reach::Network => {
                // The usual port lets friends join by host name alone, but any port makes a link.
                let start = |port| Embedded::start((Ipv4Addr::UNSPECIFIED, port).into());
                (
                    start(DEFAULT_PORT).or_else(|_| start(ANY_FREE_PORT))?,
                    lan_address(),
                )
            }
        };
        let invite = (
            lan.unwrap_or(Ipv4Addr::LOCALHOST),
            embedded.address().port(),
        )
            .into();
        Ok(Self { embedded, invite })
    }

    /// Its loopback address, from which alone rooms may be made.
    pub fn server(&self) -> ServerAddress {
        SocketAddr::from((Ipv4Addr::LOCALHOST, self.invite.port())).into()
    }

    /// Its address for other machines, or the loopback one if they cannot reach it.
    pub fn invite(&self) -> ServerAddress {
        self.invite.into()
    }

    /// Serves until Ctrl-C.
    pub fn wait(self) -> anyhow::Result<()> {
        self.embedded.serve_until_signal()
    }
}
