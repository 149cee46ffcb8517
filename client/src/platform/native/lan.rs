//! This machine's address on the local network, from its lists of interfaces and routes.

use std::net::Ipv4Addr;

/// Interfaces that lead to containers, virtual machines and tunnels rather than to friends.
const VIRTUAL_PREFIXES: [&str; 12] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
];

struct Candidate {
    interface: String,
    address: Ipv4Addr,
    has_default_route: bool,
}

pub fn lan_address() -> Option<Ipv4Addr> {
    let routed = getifs::best_local_ipv4_addrs().unwrap_or_default();
    let mut candidates = Vec::new();
    for interface in getifs::interfaces().ok()? {
        if interface.flags().contains(getifs::Flags::RUNNING) {
            let networks = interface.ipv4_addrs().unwrap_or_default();
            candidates.extend(networks.iter().map(|network| Candidate {
                interface: interface.name().to_lowercase(),
                address: network.addr(),
                has_default_route: routed.iter().any(|best| best.addr() == network.addr()),
            }));
        }
    }
    likeliest(&candidates)
}

/// The address that a phone in the same room most likely reaches: that of the default route,
/// unless a VPN has taken it. A hotspot with no way out has no default route at all.
fn likeliest(candidates: &[Candidate]) -> Option<Ipv4Addr> {
    let rank = |candidate: &&Candidate| {
        let name = &candidate.interface;
        let is_virtual = VIRTUAL_PREFIXES.iter().any(|start| name.starts_with(start));
        let is_private = candidate.address.is_private();
        (is_virtual, !candidate.has_default_route, !is_private)
    };
    let reachable = candidates
        .iter()
        .filter(|candidate| !candidate.address.is_loopback());
    Some(reachable.min_by_key(rank)?.address)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pick(interfaces: &[(&str, &str)], default_route: &str) -> Option<String> {
        let candidate = |&(interface, address): &(&str, &str)| Candidate {
            interface: interface.to_owned(),
            address: address.parse().unwrap(),
            has_default_route: interface == default_route,
        };
        let candidates: Vec<_> = interfaces.iter().map(candidate).collect();
        likeliest(&candidates).map(|address| address.to_string())
    }

    #[test]
    fn the_invite_names_the_default_route_but_no_bridge_or_tunnel() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("virbr0", "192.168.122.1"),
            ("wg0", "10.8.0.2"),
            ("ethernet 2", "192.168.56.1"),
            ("wlan0", "10.1.2.3"),
        ];
        assert_eq!(pick(&interfaces, "wlan0").unwrap(), "10.1.2.3");
        assert_eq!(pick(&interfaces[..4], "wg0").unwrap(), "192.168.56.1");
        assert_eq!(pick(&interfaces[..1], "none"), None);
    }
}
