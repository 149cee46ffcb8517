//! The operator's commands, and what they print.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Subcommand};
use ipnet::IpNet;

use super::rooms::{order, person};
use crate::access::Address;
use crate::config::{Config, parse_network};
use crate::lobby::orders::OrderAction;
use crate::shard::PersonReport;
use crate::store::rooms::{self, Listing};
use crate::store::{self, Database, Location, moderation, scores};
use crate::system::clock::{UnixTime, unix_time};

/// What `pacarena-server` can do instead of serving.
#[derive(Subcommand)]
pub enum Command {
    /// Rooms, bans and scores of a running server, given its --data or --database
    #[command(subcommand)]
    Admin(Admin),
    /// Copy a SQLite file's scores, replays, rooms and bans into the PostgreSQL of --database
    Copy { file: PathBuf },
}

#[derive(Subcommand)]
pub enum Admin {
    /// List every room, private ones too
    Rooms,
    /// List the people in a room, with their numbers and addresses
    People { room: String },
    /// Close a room; one that never expires opens again, empty
    Close { room: String },
    /// Keep a person, given by number or name, out of a room
    Remove {
        room: String,
        person: String,
        #[command(flatten)]
        term: Term,
    },
    /// Remove a person, and ban their address from every room
    Ban {
        room: String,
        person: String,
        #[command(flatten)]
        term: Term,
    },
    /// Ban an address or a network from every room
    BanAddress {
        #[arg(value_parser = parse_network)]
        address: IpNet,
        #[command(flatten)]
        term: Term,
    },
    /// List the bans
    Bans,
    /// Lift a ban
    Unban {
        #[arg(value_parser = parse_network)]
        address: IpNet,
    },
    /// Delete a name's scores, and take it out of every replay
    DeleteScores { name: String },
}

#[derive(Args, Clone, Copy)]
pub struct Term {
    /// How long, such as 30m, 12h or 7d
    #[arg(long = "for", value_name = "TIME", default_value = "1d", value_parser = parse_length)]
    length: Duration,
}

fn parse_length(text: &str) -> Result<Duration> {
    const LONGEST: Duration = Duration::from_hours(366 * 24);
    let length = humantime::parse_duration(text)?;
    ensure!(length <= LONGEST, "at most a year");
    Ok(length)
}

impl Command {
    pub async fn run(self, config: &Config, out: &mut impl Write) -> Result<()> {
        match (self, config.location()?) {
            (Self::Copy { file }, Location::Postgres(url)) => {
                for (table, rows) in store::copy(&file, &url).await? {
                    writeln!(out, "{table}: {rows} copied")?;
                }
                Ok(())
            }
            (Self::Copy { .. }, Location::File(_)) => bail!("say where to with --database URL"),
            (Self::Admin(_), Location::File(file)) if !file.exists() => {
                bail!(
                    "there is no {}: give the server's --data or --database",
                    file.display()
                )
            }
            (Self::Admin(admin), location) => {
                let database = Database::new(location);
                database.open().await.context("cannot open the database")?;
                let outcome = admin.run(&database, out).await;
                database.close().await;
                outcome
            }
        }
    }
}

impl Admin {
    async fn run(self, database: &Database, out: &mut impl Write) -> Result<()> {
        match self {
            Self::Rooms => list_rooms(database, out).await?,
            Self::People { room } => {
                list_people(order(database, &room, OrderAction::ListPeople).await?, out)?
            }
            Self::Close { room } => {
                order(database, &room, OrderAction::Close).await?;
                writeln!(out, "closed {room}")?;
            }
            Self::Remove {
                room,
                person: who,
                term,
            } => {
                remove(
                    database,
                    &room,
                    &person(database, &room, &who).await?,
                    term,
                    out,
                )
                .await?
            }
            Self::Ban {
                room,
                person: who,
                term,
            } => {
                let report = person(database, &room, &who).await?;
                let address = report.address.context(
                    "their address is not known, as they have not been back since a restart",
                )?;
                ban(database, address, term, out).await?;
                remove(database, &room, &report, term, out).await?;
            }
            Self::BanAddress { address, term } => ban(database, widen(address), term, out).await?,
            Self::Bans => {
                for (network, until) in database
                    .read(|reader| moderation::bans(reader.pool))
                    .await?
                {
                    let left = Duration::from_secs((until - unix_time()).unsigned_abs());
                    writeln!(out, "{network} for {}", humantime::format_duration(left))?;
                }
            }
            Self::Unban { address } => {
                let was_banned = database
                    .write(|pool| moderation::unban(pool, widen(address)))
                    .await?;
                ensure!(
                    was_banned,
                    "{address} is not banned: `admin bans` lists what is"
                );
                database.notify().await;
                writeln!(out, "unbanned {}", widen(address))?;
            }
            Self::DeleteScores { name } => delete_scores(database, &name, out).await?,
        }
        Ok(())
    }
}

/// The least that can be banned is what counts as one address.
fn widen(network: IpNet) -> IpNet {
    let smallest = Address::from(network.addr()).network();
    if smallest.contains(&network) {
        smallest
    } else {
        network.trunc()
    }
}

async fn list_rooms(database: &Database, out: &mut impl Write) -> Result<()> {
    let mut listings = database
        .read(async |reader| rooms::listings(&reader.pool, false).await)
        .await?;
    listings.sort_by_key(|listing| {
        (
            std::cmp::Reverse(listing.summary.players),
            listing.summary.code.clone(),
        )
    });
    writeln!(out, "ROOM      ACCESS   RULES      PLAYERS  WATCHING  HOST")?;
    for Listing {
        is_public, summary, ..
    } in listings
    {
        let access = if is_public { "public" } else { "private" };
        let (rules, players) = (
            summary.rules.to_string(),
            format!("{}/{}", summary.players, summary.seats),
        );
        let (code, watching, host) = (
            summary.code,
            summary.spectators,
            summary.host.unwrap_or_default(),
        );
        writeln!(
            out,
            "{code:9} {access:8} {rules:10} {players:8} {watching:<9} {host}"
        )?;
    }
    Ok(())
}

fn list_people(people: Vec<PersonReport>, out: &mut impl Write) -> Result<()> {
    writeln!(out, "NUMBER  STATE     ADDRESS               NAME")?;
    for PersonReport { person, address } in people {
        let state = match person.seat {
            _ if person.away => "away",
            Some(_) => "playing",
            None => "watching",
        };
        let address = address.map_or("unknown".to_owned(), |network| network.to_string());
        writeln!(
            out,
            "{:<7} {state:9} {address:21} {}",
            person.id.0, person.name
        )?;
    }
    Ok(())
}

async fn remove(
    database: &Database,
    room: &str,
    report: &PersonReport,
    term: Term,
    out: &mut impl Write,
) -> Result<()> {
    order(
        database,
        room,
        OrderAction::Remove(report.person.id, term.length),
    )
    .await?;
    Ok(writeln!(
        out,
        "removed {} for {}",
        report.person.name,
        humantime::format_duration(term.length)
    )?)
}

async fn ban(database: &Database, network: IpNet, term: Term, out: &mut impl Write) -> Result<()> {
    let until = unix_time() + term.length.as_secs() as UnixTime;
    database
        .write(|pool| moderation::ban(pool, network, until))
        .await?;
    database.notify().await;
    Ok(writeln!(
        out,
        "banned {network} for {}",
        humantime::format_duration(term.length)
    )?)
}

async fn delete_scores(database: &Database, name: &str, out: &mut impl Write) -> Result<()> {
    let deleted = database
        .write(|pool| scores::delete_name(pool, name))
        .await?;
    let mut replays = 0;
    for id in database
        .read(|reader| scores::replay_ids(reader.pool))
        .await?
    {
        replays += u64::from(
            database
                .write(|pool| scores::delete_name_from_replay(pool, &id, name))
                .await?,
        );
    }
    Ok(writeln!(
        out,
        "deleted {deleted} scores, and took the name out of {replays} replays"
    )?)
}
