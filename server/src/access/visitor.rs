//! Who sent a request: their address, seen through trusted proxies, and the page they are on.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue};
use ipnet::IpNet;

const FORWARDED_FOR: &str = "x-forwarded-for";

/// What per-address limits count by: an IPv4 address, or the /64 of an IPv6 one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// The two ends of a connection.
#[derive(Clone, Copy, Debug)]
pub struct Endpoints {
    pub peer: IpAddr,
    pub local: IpAddr,
}

/// The sender of a request.
#[derive(Clone, Copy, Debug)]
pub struct Visitor {
    pub address: Address,
    pub from_this_machine: bool,
}

impl Visitor {
    pub fn identify(ends: Endpoints, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let lines = headers.get_all(FORWARDED_FOR).iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        // Each proxy appends the address it saw, so only the right end of the list is honest.
        let mut sender = ends.peer;
        while is_proxy(sender, proxies)
            && let Some(hop) = hops.next_back().and_then(parse_hop)
        {
            sender = hop;
        }
        let peer_is_here = ends.peer.to_canonical().is_loopback() || ends.peer == ends.local;
        Self {
            address: sender.into(),
            // A tunnel on this machine brings strangers, whether or not it is trusted.
            from_this_machine: peer_is_here && !headers.contains_key(FORWARDED_FOR),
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

/// Whether a request was made by a page of some other site. Programs send no `Origin`.
pub fn is_foreign(headers: &HeaderMap, allowed: &[String]) -> bool {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok());
    let is_welcome = |origin: &HeaderValue| {
        let origin = origin.to_str().unwrap_or_default();
        let site = origin
            .strip_prefix("http://")
            .or(origin.strip_prefix("https://"));
        site.zip(host)
            .is_some_and(|(site, host)| site.eq_ignore_ascii_case(host))
            || allowed
                .iter()
                .any(|other| other.trim_end_matches('/').eq_ignore_ascii_case(origin))
    };
    !headers.get_all(ORIGIN).iter().all(is_welcome)
}

#[cfg(test)]
mod tests {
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
        let ends = Endpoints {
            peer: ip(peer),
            local: ip("192.0.2.1"),
        };
        Visitor::identify(ends, &headers, &["10.0.0.0/8".parse().unwrap()])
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
    fn this_machine_is_loopback_or_its_own_address_with_nothing_forwarded() {
        assert!(visitor("::ffff:127.0.0.1", &[]).from_this_machine);
        assert!(visitor("192.0.2.1", &[]).from_this_machine);
        assert!(!visitor("192.0.2.2", &[]).from_this_machine);
        assert!(!visitor("127.0.0.1", &["198.51.100.1"]).from_this_machine);
        assert!(!visitor("10.0.0.1", &["127.0.0.1"]).from_this_machine);
    }

    #[test]
    fn an_origin_must_be_the_host_asked_for_or_an_allowed_one() {
        let foreign = |origin: &str| {
            let headers = [(HOST, "game.example:7450"), (ORIGIN, origin)];
            let headers = headers.map(|(name, value)| (name, value.parse().unwrap()));
            is_foreign(
                &HeaderMap::from_iter(headers),
                &["https://friend.example/".into()],
            )
        };
        assert!(!foreign("http://Game.example:7450"));
        assert!(!foreign("https://friend.example"));
        for origin in [
            "http://game.example",
            "http://game.example:7450.evil.example",
            "null",
            "",
        ] {
            assert!(foreign(origin), "{origin}");
        }
        assert!(!is_foreign(&HeaderMap::new(), &[]));
    }
}
