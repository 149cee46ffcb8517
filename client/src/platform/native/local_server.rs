//! The server inside the client, for playing alone and for hosting.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use pacarena_server::Embedded;
use pacarena_shared::protocol::http::DEFAULT_PORT;

use crate::platform::ServerAddress;

/// Interfaces that lead to containers, virtual machines and tunnels rather than to friends.
const VIRTUAL_PREFIXES: [&str; 10] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
];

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

fn lan_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let working = interfaces.iter().filter(|interface| interface.is_oper_up());
    likeliest(working.map(|interface| (interface.name.as_str(), interface.ip())))
}

/// The address that a phone in the same room most likely reaches.
fn likeliest<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<Ipv4Addr> {
    let ranked = interfaces.filter_map(|(name, address)| match address {
        IpAddr::V4(address) if !address.is_loopback() => {
            let is_virtual = VIRTUAL_PREFIXES
                .iter()
                .any(|prefix| name.to_lowercase().starts_with(prefix));
            let is_home_range = matches!(address.octets(), [192, 168, ..]);
            Some(((is_virtual, !address.is_private(), !is_home_range), address))
        }
        _ => None,
    });
    ranked.min().map(|(_, address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_invite_names_the_real_network_before_bridges_and_tunnels() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("virbr0", "192.168.122.1"),
            ("docker0", "172.17.0.1"),
            ("wlan0", "fe80::1"),
            ("wlan0", "10.1.2.3"),
        ];
        let parsed = interfaces.map(|(name, address)| (name, address.parse().unwrap()));
        assert_eq!(
            likeliest(parsed.into_iter()),
            Some(Ipv4Addr::new(10, 1, 2, 3))
        );
        assert_eq!(likeliest(parsed.into_iter().take(1)), None);
    }
}
