//! What an operator may choose. Every field is a flag and an environment variable.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;
use clap::Parser;
use clap::builder::NonEmptyStringValueParser;
use directories::ProjectDirs;
use ipnet::IpNet;

use crate::store::Location;

const LONGEST_ROOM_NAME: usize = 32;

/// The settings of one server.
#[derive(Clone, Debug, Parser)]
pub struct Config {
    /// Folder for scores, replays and rooms [default: the platform's data folder]
    #[arg(long, env = "PACARENA_DATA", value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,

    /// A PostgreSQL that several nodes share, in place of that folder: postgres://USER@HOST/NAME
    #[arg(
        long,
        env = "PACARENA_DATABASE",
        value_name = "URL",
        global = true,
        hide_env_values = true
    )]
    pub database: Option<String>,

    /// A private room at /r/NAME that never expires
    #[arg(long, env = "PACARENA_ROOM", value_name = "NAME")]
    #[arg(value_delimiter = ',', value_parser = parse_room_name)]
    pub room: Vec<String>,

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

    /// The letter that starts this server's room codes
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

    /// Rooms in all, besides those that never expire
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

    /// Lets anyone make rooms on an embedded server, for a player who has only a browser.
    #[arg(skip)]
    pub guests_make_rooms: bool,
}

impl Config {
    /// The settings of a server inside a client: the defaults, and the environment's.
    pub fn embedded() -> Result<Self, clap::Error> {
        Ok(Self {
            embedded: true,
            database: None,
            room: Vec::new(),
            threads: Some(NonZeroUsize::MIN),
            ..Self::try_parse_from(["pacarena"])?
        })
    }

    pub(crate) fn limits_addresses(&self) -> bool {
        self.per_address_limit > 0
    }

    /// With no home folder, the file is in the working folder.
    pub(crate) fn location(&self) -> anyhow::Result<Location> {
        // Not checked by clap, whose error would repeat the password.
        if let Some(url) = &self.database {
            let scheme = url.split_once("://").map(|(scheme, _)| scheme);
            ensure!(
                matches!(scheme, Some("postgres" | "postgresql")),
                "--database takes a URL such as postgres://USER@HOST/NAME"
            );
            return Ok(Location::Postgres(url.clone()));
        }
        let usual = || Some(ProjectDirs::from("", "", "pacarena")?.data_dir().to_owned());
        let folder = self.data.clone().or_else(usual).unwrap_or_default();
        let name = if self.embedded {
            "local.sqlite"
        } else {
            "server.sqlite"
        };
        Ok(Location::File(folder.join(name)))
    }
}

pub(crate) fn parse_network(text: &str) -> Result<IpNet, &'static str> {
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

fn parse_room_name(text: &str) -> Result<String, &'static str> {
    let is_plain = text
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    let is_sound =
        is_plain && text.contains(char::is_alphanumeric) && text.len() <= LONGEST_ROOM_NAME;
    is_sound
        .then(|| text.to_owned())
        .ok_or("expected up to 32 of the letters A to Z, digits and dashes")
}

fn parse_node(text: &str) -> Result<char, &'static str> {
    let letter = text.parse().ok().filter(char::is_ascii_alphabetic);
    Ok(letter
        .ok_or("expected one letter from A to Z")?
        .to_ascii_uppercase())
}
