//! The server inside the client, for playing alone and for hosting.

use std::net::{Ipv4Addr, SocketAddr};

use pacarena_server::{Config, Embedded};
use pacarena_shared::protocol::http::DEFAULT_PORT;

use super::lan::lan_address;
use super::owner::Ownership;
use pacarena_shared::address::ServerAddress;

/// Who can come to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    ThisMachine,
    /// On this port, or else on the usual one if it is free.
    Network(Option<u16>),
    /// Through a tunnel or a router that leads from `url` to `port`.
    Public {
        url: ServerAddress,
        port: u16,
    },
}

/// It runs on a background thread. Dropping it tells the players and saves the scores.
pub struct LocalServer {
    _ownership: Ownership,
    embedded: Embedded,
    /// Its address for this machine.
    pub server: ServerAddress,
    /// Its address for other machines, or the loopback one if they cannot reach it.
    pub invite: ServerAddress,
    pub reach: Reach,
}

impl LocalServer {
    pub fn start(reach: Reach) -> anyhow::Result<Self> {
        const ANY_FREE_PORT: u16 = 0;
        let start = |port| Embedded::start((Ipv4Addr::UNSPECIFIED, port).into());
        let embedded = match reach {
            Reach::ThisMachine => Embedded::start((Ipv4Addr::LOCALHOST, ANY_FREE_PORT).into()),
            // The usual port lets friends join by host name alone, but any port makes a link.
            Reach::Network(None) => start(DEFAULT_PORT).or_else(|_| start(ANY_FREE_PORT)),
            Reach::Network(Some(port)) => start(port),
            Reach::Public { ref url, port } => {
                // A tunnel may put this machine's name in place of the one that a page came from.
                let mut config = Config::embedded()?;
                config.allow_origin.push(url.origin());
                Embedded::start_with((Ipv4Addr::UNSPECIFIED, port).into(), config)
            }
        }?;
        let at = |host| ServerAddress::from(SocketAddr::from((host, embedded.address().port())));
        let server = at(Ipv4Addr::LOCALHOST);
        let invite = match &reach {
            Reach::ThisMachine => server.clone(),
            Reach::Network(_) => at(lan_address().unwrap_or(Ipv4Addr::LOCALHOST)),
            Reach::Public { url, .. } => url.clone(),
        };
        Ok(Self {
            _ownership: Ownership::claim(&server, embedded.owner_secret()),
            embedded,
            server,
            invite,
            reach,
        })
    }

    /// Serves until Ctrl-C.
    pub fn wait(self) -> anyhow::Result<()> {
        self.embedded.serve_until_signal()
    }
}
