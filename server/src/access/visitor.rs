//! Who sent a request: their address, seen through trusted proxies, and their rights.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use constant_time_eq::constant_time_eq;
use ipnet::IpNet;

pub const FORWARDED_FOR: &str = "x-forwarded-for";

/// What per-address limits count by: an IPv4 address, or the /64 of an IPv6 one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

impl Address {
    /// The addresses that count as this one.
    pub fn network(self) -> IpNet {
        IpNet::new_assert(self.0, if self.0.is_ipv4() { 32 } else { 64 })
    }

    pub fn is_in(self, network: &IpNet) -> bool {
        network.contains(&self.network()) || self.network().contains(network)
    }
}

/// The sender of a request.
#[derive(Clone, Copy, Debug)]
pub struct Visitor {
    pub address: Address,
    /// Whether they know the server's secret. A tunnel makes strangers look local.
    pub is_owner: bool,
}

impl Visitor {
    pub fn identify(
        peer: IpAddr,
        headers: &HeaderMap,
        proxies: &[IpNet],
        secret: Option<&str>,
    ) -> Self {
        let lines = headers.get_all(FORWARDED_FOR).iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        // Each proxy appends the address it saw, so only the right end of the list is honest.
        let mut sender = peer;
        while is_proxy(sender, proxies)
            && let Some(hop) = hops.next_back().and_then(parse_hop)
        {
            sender = hop;
        }
        let given = headers
            .get(AUTHORIZATION)
            .and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
        Self {
            address: sender.into(),
            is_owner: given
                .zip(secret)
                .is_some_and(|(given, secret)| constant_time_eq(given, secret.as_bytes())),
        }
    }
}

pub fn is_proxy(address: IpAddr, proxies: &[IpNet]) -> bool {
    proxies
        .iter()
        .any(|network| network.contains(&address.to_canonical()))
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse()
        .or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()))
        .ok()
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    fn visitor(peer: &str, forwarded: &[&str]) -> Visitor {
        let mut headers = HeaderMap::new();
        for line in forwarded {
            headers.append(
                FORWARDED_FOR,
                HeaderValue::from_bytes(line.as_bytes()).unwrap(),
            );
        }
        Visitor::identify(ip(peer), &headers, &["10.0.0.0/8".parse().unwrap()], None)
    }

    #[test]
    fn ipv6_counts_by_its_first_64_bits_and_mapped_ipv4_as_itself() {
        let address = |text| Address::from(ip(text));
        assert_eq!(address("2001:db8::1"), address("2001:db8::ffff:0:0:2"));
        assert_ne!(address("2001:db8::1"), address("2001:db8:0:1::1"));
        assert_eq!(address("::ffff:192.0.2.7"), address("192.0.2.7"));
        assert_ne!(address("::ffff:192.0.2.7"), address("::ffff:192.0.2.8"));
    }

    #[test]
    fn forwarded_addresses_are_believed_only_as_far_as_the_proxies_go() {
        let cases: [(&str, &[&str], &str); 7] = [
            ("192.0.2.9", &["198.51.100.1"], "192.0.2.9"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("::ffff:10.0.0.1", &["198.51.100.1"], "198.51.100.1"),
            ("10.0.0.1", &["203.0.113.5, 198.51.100.1"], "198.51.100.1"),
            (
                "10.0.0.1",
                &["203.0.113.5", "198.51.100.1, 10.0.0.2"],
                "198.51.100.1",
            ),
            ("10.0.0.1", &["é, 198.51.100.1:4000"], "198.51.100.1"),
            ("10.0.0.1", &["198.51.100.1, rubbish"], "10.0.0.1"),
        ];
        for (peer, forwarded, sender) in cases {
            assert_eq!(
                visitor(peer, forwarded).address,
                ip(sender).into(),
                "{forwarded:?}"
            );
        }
    }

    #[test]
    fn only_the_secret_makes_an_owner() {
        let is_owner = |header: &str, secret| {
            let headers = HeaderMap::from_iter([(AUTHORIZATION, header.parse().unwrap())]);
            Visitor::identify(ip("127.0.0.1"), &headers, &[], secret).is_owner
        };
        assert!(is_owner("Bearer sesame", Some("sesame")));
        assert!(!is_owner("Bearer sesam", Some("sesame")));
        assert!(!is_owner("Bearer ", None));
        assert!(!visitor("127.0.0.1", &[]).is_owner);
    }
}
