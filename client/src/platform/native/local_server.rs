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
    /// As that, for somebody who has no window and so makes their rooms in a browser.
    ThisMachinesBrowsers,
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
        let mut config = Config::embedded()?;
        config.guests_make_rooms = reach == Reach::ThisMachinesBrowsers;
        if let Reach::Public { url, .. } = &reach {
            // A tunnel may put this machine's name in place of the one that a page came from.
            config.allow_origin.push(url.origin());
        }
        let start = |host, port| Embedded::start_with((host, port).into(), config.clone());
        let open = |port| start(Ipv4Addr::UNSPECIFIED, port);
        let embedded = match reach {
            Reach::ThisMachine | Reach::ThisMachinesBrowsers => {
                start(Ipv4Addr::LOCALHOST, ANY_FREE_PORT)
            }
            // The usual port lets friends join by host name alone, but any port makes a link.
            Reach::Network(None) => open(DEFAULT_PORT).or_else(|_| open(ANY_FREE_PORT)),
            Reach::Network(Some(port)) | Reach::Public { port, .. } => open(port),
        }?;
        let at = |host| ServerAddress::from(SocketAddr::from((host, embedded.address().port())));
        let server = at(Ipv4Addr::LOCALHOST);
        let invite = match &reach {
            Reach::ThisMachine | Reach::ThisMachinesBrowsers => server.clone(),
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
