//! What an operator may choose. Every field is a flag and an environment variable.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Parser;
use clap::builder::NonEmptyStringValueParser;
use directories::ProjectDirs;
use ipnet::IpNet;

/// The settings of one server.
#[derive(Clone, Debug, Parser)]
pub struct Config {
    /// Folder for high scores and replays [default: the platform's data folder]
    #[arg(long, env = "PACARENA_DATA", value_name = "DIR")]
    pub data: Option<PathBuf>,

    /// Connections that one address may hold; 0 turns off every per-address limit
    // Idle ones are closed to make space, so 300 browsers fit even while they all reload.
    #[arg(
        long,
        env = "PACARENA_PER_ADDRESS_LIMIT",
        value_name = "N",
        default_value_t = 1_024
    )]
    pub per_address_limit: u32,

    /// A reverse proxy, or a network of them, whose X-Forwarded-For is believed
    #[arg(long, env = "PACARENA_TRUSTED_PROXY", value_name = "ADDR")]
    #[arg(value_delimiter = ',', value_parser = parse_network)]
    pub trusted_proxy: Vec<IpNet>,

    /// Another site whose pages may open sockets here, written as in their Origin header
    #[arg(
        long,
        env = "PACARENA_ALLOW_ORIGIN",
        value_name = "ORIGIN",
        value_delimiter = ','
    )]
    pub allow_origin: Vec<String>,

    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "PACARENA_METRICS", value_name = "ADDR")]
    pub metrics: Option<SocketAddr>,

    /// The letter that starts this server's room codes, for a proxy to route on
    #[arg(long, env = "PACARENA_NODE", value_name = "LETTER")]
    #[arg(default_value = "A", value_parser = parse_node)]
    pub node: char,

    /// Connections in all
    #[arg(
        long,
        env = "PACARENA_MAX_CONNECTIONS",
        value_name = "N",
        default_value_t = 16_384
    )]
    pub max_connections: u32,

    /// Rooms in all, besides the server's first public room and its showcase
    #[arg(
        long,
        env = "PACARENA_MAX_ROOMS",
        value_name = "N",
        default_value_t = 4_096
    )]
    pub max_rooms: u32,

    /// How long an empty room is kept
    #[arg(
        long,
        env = "PACARENA_ROOM_EXPIRY",
        value_name = "SECONDS",
        default_value_t = 600
    )]
    pub room_expiry: u32,

    /// Room on disk for the replays that no score table links to
    #[arg(
        long,
        env = "PACARENA_REPLAY_SPACE",
        value_name = "MIB",
        default_value_t = 256
    )]
    pub replay_space: u32,

    /// Threads that run rooms [default: one for each core]
    #[arg(long, env = "PACARENA_THREADS", value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Also serve the standings and replays that `pacarena-sim contest --out DIR` wrote
    #[arg(long, env = "PACARENA_CONTEST", value_name = "DIR", value_parser = parse_folder)]
    pub contest: Option<PathBuf>,

    /// A host who sends "Authorization: Bearer SECRET" may pause and speed up unranked games
    #[arg(
        long,
        env = "PACARENA_OWNER_SECRET",
        value_name = "SECRET",
        hide_env_values = true
    )]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub owner_secret: Option<String>,

    /// Whether the server runs inside a player's client. Then only its owner may make rooms,
    /// and it keeps the tables of local play.
    #[arg(skip)]
    pub embedded: bool,
}

impl Config {
    /// The settings of a server inside a client: the defaults, and the environment's.
    pub fn embedded() -> Result<Self, clap::Error> {
        Ok(Self {
            embedded: true,
            threads: Some(NonZeroUsize::MIN),
            ..Self::try_parse_from(["pacarena"])?
        })
    }

    /// The database file. With no home folder, it is in the working folder.
    pub(crate) fn database(&self) -> PathBuf {
        let usual = || Some(ProjectDirs::from("", "", "pacarena")?.data_dir().to_owned());
        let folder = self.data.clone().or_else(usual).unwrap_or_default();
        folder.join(if self.embedded {
            "local.sqlite"
        } else {
            "server.sqlite"
        })
    }
}

fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    text.parse::<IpAddr>()
        .map(|address| IpNet::from(address.to_canonical()))
        .or_else(|_| text.parse())
        .map_err(|_| "expected an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or("there is no such folder")
}

fn parse_node(text: &str) -> Result<char, &'static str> {
    let letter = text.parse().ok().filter(char::is_ascii_alphabetic);
    Ok(letter
        .ok_or("expected one letter from A to Z")?
        .to_ascii_uppercase())
}
