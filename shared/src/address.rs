//! Addresses as people type and share them: a server, a room on it, or a replay.
//!
//! A server may sit behind TLS and under a sub-path, so every other address is derived from its
//! base and none is assumed.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::protocol::http::DEFAULT_PORT;
use http::Uri;

/// The length of the codes that servers make up.
const CODE_CHARS: usize = 8;
/// What people put between the halves of a code.
const CODE_SEPARATORS: [char; 5] = ['-', ' ', '_', '–', '·'];

/// The base of all of one server's addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    secure: bool,
    host: String,
    port: Option<u16>,
    /// Begins and ends with a slash.
    path: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomAddress {
    pub server: ServerAddress,
    pub code: String,
    /// What newcomers need once the host has replaced the first link.
    pub key: Option<String>,
}

/// Anything that can be joined or opened. It displays as the link that people share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Server(ServerAddress),
    Room { room: RoomAddress, watch: bool },
    Replay { server: ServerAddress, id: String },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("{0:?} is not a link, HOST or HOST:PORT")]
    Malformed(String),
    #[error("a link starts with http:// or https://, not {0}://")]
    Scheme(String),
    #[error("{0:?} is not a port number")]
    Port(String),
    #[error("the link is cut short: its room code or replay is missing")]
    CutShort,
}

impl ServerAddress {
    pub fn room(&self, code: &str) -> RoomAddress {
        RoomAddress {
            server: self.clone(),
            code: code.to_owned(),
            key: None,
        }
    }

    /// Reads what was typed to join a game: a bare room code on this server, or any link.
    pub fn find(&self, typed: &str) -> Result<Link, LinkError> {
        let typed = without_surroundings(typed);
        let code = typed.trim_matches('/').trim_start_matches("r/");
        let code: String = code.split_whitespace().collect();
        let is_code = |letter: char| letter.is_alphanumeric() || CODE_SEPARATORS.contains(&letter);
        if code.is_empty() || !code.chars().all(is_code) {
            return typed.parse();
        }
        let code = minted_code(&code).unwrap_or(code.replace(CODE_SEPARATORS, "-"));
        if !code.is_ascii() {
            return Err(LinkError::Malformed(typed));
        }
        let room = self.room(&code);
        Ok(Link::Room { room, watch: false })
    }

    /// Its scheme, host and port, as a browser names them.
    pub fn origin(&self) -> String {
        let (scheme, usual_port) = if self.secure {
            ("https", 443)
        } else {
            ("http", 80)
        };
        match self.port.filter(|&port| port != usual_port) {
            Some(port) => format!("{scheme}://{}:{port}", self.host),
            None => format!("{scheme}://{}", self.host),
        }
    }

    /// Whether its links work only on this machine.
    pub fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.address().is_some_and(|address| address.is_loopback())
    }

    /// Whether its links work no further than this network.
    pub fn is_private(&self) -> bool {
        const LOCAL_DOMAINS: [&str; 4] = [".local", ".lan", ".home.arpa", ".internal"];
        self.is_loopback()
            || match self.address() {
                Some(IpAddr::V4(address)) => {
                    // Carriers' shared range, and the one set aside for benchmarks.
                    let is_reserved =
                        matches!(address.octets(), [100, 64..=127, ..] | [198, 18..=19, ..]);
                    address.is_private()
                        || address.is_link_local()
                        || address.is_documentation()
                        || is_reserved
                }
                Some(IpAddr::V6(address)) => {
                    address.is_unique_local() || address.is_unicast_link_local()
                }
                None => {
                    !self.host.contains('.')
                        || LOCAL_DOMAINS.iter().any(|end| self.host.ends_with(end))
                }
            }
    }

    fn address(&self) -> Option<IpAddr> {
        self.host.trim_matches(['[', ']']).parse().ok()
    }

    /// The scheme, host and port of `uri`, which was typed with its scheme if `explicit`.
    fn origin_of(uri: &Uri, explicit: bool) -> Result<Self, LinkError> {
        let secure = match uri.scheme_str().unwrap_or_default() {
            "http" | "ws" => false,
            "https" | "wss" => true,
            other => return Err(LinkError::Scheme(other.to_owned())),
        };
        let host = uri.host().unwrap_or_default();
        let authority = uri.authority().map_or("", |authority| authority.as_str());
        let port = match authority.strip_prefix(host).filter(|_| !host.is_empty()) {
            None => return Err(LinkError::Malformed(authority.to_owned())),
            Some("") => (!explicit).then_some(DEFAULT_PORT),
            Some(rest) => {
                let digits = rest.trim_start_matches(':');
                let port = digits.parse();
                Some(port.map_err(|_| LinkError::Port(digits.to_owned()))?)
            }
        };
        Ok(Self {
            secure,
            host: host.to_ascii_lowercase(),
            port,
            path: "/".to_owned(),
        })
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        Self {
            secure: false,
            host: match address.ip() {
                IpAddr::V4(address) => address.to_string(),
                IpAddr::V6(address) => format!("[{address}]"),
            },
            port: Some(address.port()),
            path: "/".to_owned(),
        }
    }
}

impl FromStr for ServerAddress {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        Ok(text.parse::<Link>()?.server().clone())
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let scheme = if self.secure { "https" } else { "http" };
        write!(out, "{scheme}://{}", self.host)?;
        if let Some(port) = self.port {
            write!(out, ":{port}")?;
        }
        out.write_str(&self.path)
    }
}

impl RoomAddress {
    pub fn socket_url(&self) -> String {
        format!("{}r/{}/ws", self.server, self.code).replacen("http", "ws", 1)
    }
}

impl Link {
    pub fn server(&self) -> &ServerAddress {
        match self {
            Link::Server(server) | Link::Replay { server, .. } => server,
            Link::Room { room, .. } => &room.server,
        }
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = &without_surroundings(text);
        let explicit = text.contains("://");
        let whole = match text.parse::<Ipv6Addr>() {
            Ok(address) => format!("http://[{address}]"),
            Err(_) if explicit => text.to_owned(),
            Err(_) => format!("http://{text}"),
        };
        let uri: Uri = whole
            .parse()
            .map_err(|_| LinkError::Malformed(text.to_owned()))?;
        let origin = ServerAddress::origin_of(&uri, explicit)?;
        let under = |base: &[&str]| ServerAddress {
            path: base
                .iter()
                .fold("/".to_owned(), |path, part| path + part + "/"),
            ..origin.clone()
        };
        let parameter = |wanted: &str| {
            let mut pairs = uri.query()?.split('&');
            pairs.find_map(|pair| {
                let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
                (name == wanted).then_some(value)
            })
        };
        let room = |base: &[&str], code: &str| Link::Room {
            room: RoomAddress {
                key: parameter("key").map(str::to_owned),
                ..under(base).room(&minted_code(code).unwrap_or(code.to_owned()))
            },
            watch: parameter("watch").is_some(),
        };
        let parts: Vec<&str> = uri
            .path()
            .split('/')
            .filter(|part| !part.is_empty())
            .collect();
        Ok(match parts.as_slice() {
            [base @ .., "r", code, "ws"] | [base @ .., "r", code] => room(base, code),
            [base @ .., "api", "replays", id] | [base @ .., "replay", id] => Link::Replay {
                server: under(base),
                id: (*id).to_owned(),
            },
            [.., "r" | "replay"] => return Err(LinkError::CutShort),
            // With a slash after it, it is the folder that a server is under.
            [base @ .., last] if minted_code(last).is_some() && !uri.path().ends_with('/') => {
                room(base, last)
            }
            base => Link::Server(under(base)),
        })
    }
}

/// The code that a server made up, if `typed` is one in any case and with any separators.
pub fn minted_code(typed: &str) -> Option<String> {
    let code = without_surroundings(typed).replace(CODE_SEPARATORS, "");
    let fits = code.len() == CODE_CHARS && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
    // A word in small letters is more likely a room's name, or a folder.
    let is_word = code.bytes().all(|byte| byte.is_ascii_lowercase());
    (fits && !is_word).then(|| code.to_ascii_uppercase())
}

/// A link or a code without the sentence, quotes and punctuation that came with it from a chat.
fn without_surroundings(text: &str) -> String {
    /// Chinese and Japanese input methods type ASCII as these.
    const FULL_WIDTH: RangeInclusive<char> = '\u{ff01}'..='\u{ff5e}';
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    let narrow = |letter: char| match FULL_WIDTH.contains(&letter) {
        true => char::from((u32::from(letter) - FULL_WIDTH_OFFSET) as u8),
        false => letter,
    };
    let text: String = text.chars().map(narrow).collect();
    let mut words = text.split(|letter: char| !letter.is_ascii_graphic());
    let link = words.find(|word| word.contains("://")).unwrap_or(&text);
    let is_punctuation =
        |letter: char| letter.is_whitespace() || ".,;!?()<>\"'*“”«»。".contains(letter);
    link.trim_matches(is_punctuation).to_owned()
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Link::Server(server) => server.fmt(out),
            Link::Room { room, watch } => {
                write!(out, "{}r/{}", room.server, room.code)?;
                match (&room.key, watch) {
                    (Some(key), true) => write!(out, "?key={key}&watch"),
                    (Some(key), false) => write!(out, "?key={key}"),
                    (None, true) => out.write_str("?watch"),
                    (None, false) => Ok(()),
                }
            }
            Link::Replay { server, id } => write!(out, "{server}replay/{id}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_typing_a_link_reads_as_the_shared_form() {
        for (typed, shared) in [
            ("den", "http://den:7450/"),
            (" Den.example:81\n", "http://den.example:81/"),
            ("::1", "http://[::1]:7450/"),
            ("[::1]:9/r/ABC", "http://[::1]:9/r/ABC"),
            ("10.0.0.2/r/ABC/", "http://10.0.0.2:7450/r/ABC"),
            ("http://den/r/ABC?watch", "http://den/r/ABC?watch"),
            (
                "http://den/r/ABC?from=chat&watch=#x",
                "http://den/r/ABC?watch",
            ),
            (
                "den/r/ABC?watch&key=k1.",
                "http://den:7450/r/ABC?key=k1&watch",
            ),
            ("http://den/r/ABC?watchful", "http://den/r/ABC"),
            ("HTTPS://den/games/pac", "https://den/games/pac/"),
            ("wss://den/pac/r/ABC/ws", "https://den/pac/r/ABC"),
            (
                "https://den/pac/api/replays/a1",
                "https://den/pac/replay/a1",
            ),
        ] {
            let link: Link = typed.parse().unwrap();
            assert_eq!(link.to_string(), shared);
            assert_eq!(shared.parse(), Ok(link));
        }
    }

    #[test]
    fn the_socket_keeps_the_tls_and_sub_path_of_its_server() {
        let socket = |server: &str| {
            server
                .parse::<ServerAddress>()
                .unwrap()
                .room("AB")
                .socket_url()
        };
        assert_eq!(socket("https://den/http/"), "wss://den/http/r/AB/ws");
        assert_eq!(socket("den"), "ws://den:7450/r/AB/ws");
    }

    #[test]
    fn a_bad_link_names_its_fault() {
        let fault = |text: &str| text.parse::<Link>().unwrap_err();
        assert_eq!(fault("ftp://den"), LinkError::Scheme("ftp".into()));
        assert_eq!(fault("den:99999"), LinkError::Port("99999".into()));
        assert_eq!(fault("http://den/r/"), LinkError::CutShort);
        for text in ["", "two words", "http://", ":80", "http://ada@den/"] {
            assert!(matches!(fault(text), LinkError::Malformed(_)), "{text}");
        }
    }

    #[test]
    fn a_bare_code_stays_on_this_server_and_a_link_leaves_it() {
        let here: ServerAddress = "https://den/pac/".parse().unwrap();
        let found = |typed| here.find(typed).unwrap().to_string();
        for typed in [
            " a7sw 2u93",
            "A7SW-2U93",
            "A7SW–2U93.",
            "/A7SW2U93",
            "r/A7SW2U93",
            "Ａ７ＳＷ２Ｕ９３",
            "https://den/pac/A7SW2U93",
            "https://den/pac/r/a7sw-2u93.",
            "Come and play (https://den/pac/r/A7SW2U93)!",
            "来玩https://den/pac/r/A7SW2U93。",
        ] {
            assert_eq!(found(typed), "https://den/pac/r/A7SW2U93", "{typed}");
        }
        assert_eq!(found("friday-night"), "https://den/pac/r/friday-night");
        assert_eq!(found("https://den/pacarena"), "https://den/pacarena/");
        assert_eq!(found("loft:1/r/XYZ"), "http://loft:1/r/XYZ");
    }

    #[test]
    fn only_local_addresses_are_private() {
        let is_private = |host: &str| host.parse::<ServerAddress>().unwrap().is_private();
        for host in [
            "localhost",
            "::1",
            "192.168.1.4",
            "192.0.2.9",
            "fd00::1",
            "den",
            "den.local",
        ] {
            assert!(is_private(host), "{host}");
        }
        for host in ["11.2.3.4", "2001:db8::1", "play.example.org"] {
            assert!(!is_private(host), "{host}");
        }
    }
}
