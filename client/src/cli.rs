//! The native program's command line. Whatever can fail is tried before the window opens, so that
//! it is reported as one line on standard error.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use clap::{Args, Parser, Subcommand};
use pacarena_shared::cli::{GameFlags, read_replay};
use pacarena_shared::protocol::http::{DEFAULT_PORT, NewRoom};
use pacarena_shared::protocol::{JoinRole, clean_name};
use pacarena_shared::replay::Replay;
use pacarena_shared::settings::GameRequest;

use crate::app::App;
use crate::context::Context;
use crate::home::Home;
use crate::platform::{
    Link, Preferences, Reach, Request, RoomAddress, ServerAddress, has_display, room_storage,
};
use crate::screens::{ReplayScreen, RoomScreen, Screen, Title, reach};
use crate::visit::{Visit, exhibition};

const NO_DISPLAY: &str = "no display to open a window on";

/// A multiplayer maze chase. With no command, it opens the title screen.
#[derive(Parser)]
#[command(name = "pacarena", version)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play under this name, in place of the remembered one
    #[arg(long, global = true)]
    name: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Play with bots, on this machine alone
    Play(GameFlags),
    /// Open a room to the local network, and show its link and QR code
    Host {
        #[command(flatten)]
        venue: HostFlags,
        #[command(flatten)]
        game: GameFlags,
    },
    /// Join a room by its link, or a public room at HOST or HOST:PORT
    Join { link: String },
    /// Watch a room, or without a link an endless game of bots
    Watch {
        #[arg(conflicts_with = "GameFlags")]
        link: Option<String>,
        #[command(flatten)]
        game: GameFlags,
    },
    /// Play a replay
    Replay {
        #[arg(value_name = "FILE|LINK")]
        source: String,
    },
}

#[derive(Args)]
struct HostFlags {
    /// The address that invites show, for a tunnel or a forwarded port
    #[arg(long, value_name = "URL")]
    public_url: Option<ServerAddress>,
    #[arg(long, help = format!("The port to listen on [default: {DEFAULT_PORT}]"))]
    port: Option<u16>,
    /// Make the room on this server, as the title screen then does too
    #[arg(long, value_name = "URL", conflicts_with_all = ["public_url", "port"])]
    server: Option<ServerAddress>,
}

impl HostFlags {
    fn home(self) -> Result<Home> {
        match (self.server, self.public_url) {
            (Some(server), _) => Ok(Home::remote(server)),
            (None, Some(url)) => {
                // On any other port, the tunnel would lead to some other program.
                let port = self.port.unwrap_or(DEFAULT_PORT);
                Home::embedded(Reach::Public { url, port })
            }
            (None, None) => Home::embedded(Reach::Network(self.port)),
        }
    }
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let launch = Launch { name: self.name };
        match self.command {
            None => launch.title(),
            Some(Command::Play(game)) => launch.local(game.request()?, JoinRole::Player),
            Some(Command::Host { venue, game }) => launch.host(venue, game.request()?),
            Some(Command::Join { link }) => launch.remote(link.parse()?, JoinRole::Player),
            Some(Command::Watch {
                link: Some(link), ..
            }) => launch.remote(link.parse()?, JoinRole::Spectator),
            Some(Command::Watch { link: None, game }) => {
                launch.local(exhibition(game.request()?), JoinRole::Spectator)
            }
            Some(Command::Replay { source }) => launch.replay(&source),
        }
    }
}

struct Launch {
    name: Option<String>,
}

impl Launch {
    fn title(self) -> Result<()> {
        if !has_display() {
            let home = Home::embedded(Reach::ThisMachinesBrowsers)?;
            eprintln!("{NO_DISPLAY}, so serving without one; play in a browser at");
            println!("{}", home.server);
            return home.serve();
        }
        let named = Preferences::load().server;
        let home = match named.and_then(|server| server.parse().ok()) {
            Some(server) => Home::remote(server),
            None => Home::embedded(Reach::ThisMachine)?,
        };
        self.open(home, |context| Ok(Box::new(Title::new(context))))
    }

    fn local(self, game: GameRequest, role: JoinRole) -> Result<()> {
        ensure!(
            has_display(),
            "{NO_DISPLAY}; `pacarena host` serves browsers without one"
        );
        let home = Home::embedded(Reach::ThisMachine)?;
        let body = NewRoom {
            game,
            solo: true,
            ..NewRoom::default()
        };
        let created = Request::make_room(&home.server, &body).wait()?;
        self.enter(home, |context| {
            Visit::host(&context.home.server, created, &context.name, role, true)
        })
    }

    fn host(self, venue: HostFlags, game: GameRequest) -> Result<()> {
        let (home, windowed) = (venue.home()?, has_display());
        let body = NewRoom {
            game,
            // So that friends can join by this machine's name alone.
            public: home.is_embedded(),
            // Without a window there is no host to end a warm-up.
            wait: windowed,
            solo: false,
        };
        let created = Request::make_room(&home.server, &body).wait()?;
        let room = home.server.room(&created.code);
        print_invitation(&home.for_others(Link::Room { room, watch: false }))?;
        if !home.is_embedded() {
            let mut preferences = Preferences::load();
            preferences.server = Some(home.server.to_string());
            preferences.save();
        } else if !windowed {
            eprintln!("{NO_DISPLAY}, so serving without one until Ctrl-C");
        }
        if !windowed {
            return home.serve();
        }
        self.enter(home, |context| {
            Visit::host(
                &context.home.server,
                created,
                &context.name,
                JoinRole::Player,
                false,
            )
        })
    }

    fn remote(self, link: Link, role: JoinRole) -> Result<()> {
        ensure!(
            has_display(),
            "{NO_DISPLAY}; open {link} in a browser instead"
        );
        let (room, role) = match link {
            Link::Room { room, watch } => (room, if watch { JoinRole::Spectator } else { role }),
            Link::Server(server) => (public_room(&server, role)?, role),
            Link::Replay { .. } => return self.replay(&link.to_string()),
        };
        self.enter(Home::remote(room.server.clone()), |context| {
            Visit::guest(room, &context.name, role)
        })
    }

    fn replay(self, source: &str) -> Result<()> {
        let (file, link) = match source.parse() {
            Ok(Link::Replay { server, id }) if !Path::new(source).exists() => (
                Request::replay_file(&server, &id).wait()?,
                Some(Link::Replay { server, id }),
            ),
            _ => (read_replay(Path::new(source))?, None),
        };
        let replay = Replay::open(file).with_context(|| format!("cannot play {source}"))?;
        ensure!(has_display(), NO_DISPLAY);
        let home = match &link {
            Some(link) => Home::remote(link.server().clone()),
            None => Home::embedded(Reach::ThisMachine)?,
        };
        self.open(home, |_| Ok(Box::new(ReplayScreen::new(replay, link))))
    }

    fn enter(self, home: Home, visit: impl FnOnce(&Context) -> Visit) -> Result<()> {
        self.open(home, |context| {
            let mut visit = visit(context);
            visit.wait_for_entry().map_err(anyhow::Error::msg)?;
            Ok(Box::new(RoomScreen::enter(visit, context)))
        })
    }

    fn open(
        self,
        home: Home,
        first: impl FnOnce(&mut Context) -> Result<Box<dyn Screen>>,
    ) -> Result<()> {
        room_storage::claim();
        let mut context = Context::load(home);
        if let Some(name) = self.name {
            context.name = clean_name(&name);
        }
        let first = first(&mut context)?;
        App::new(context, first).run();
        Ok(())
    }
}

/// A public room with a free seat, or to watch, the one with the most people.
fn public_room(server: &ServerAddress, role: JoinRole) -> Result<RoomAddress> {
    let code = match role {
        JoinRole::Player => Request::quick_room(server).wait()?.code,
        JoinRole::Spectator => {
            let rooms = Request::rooms(server).wait()?;
            let busiest = rooms
                .into_iter()
                .max_by_key(|room| (room.players, room.showcase));
            busiest
                .with_context(|| format!("{server} has no public room"))?
                .code
        }
    };
    Ok(server.room(&code))
}

fn print_invitation(link: &Link) -> Result<()> {
    qr2term::print_qr(link.to_string())?;
    println!("Join at {link}\n{}", reach(link.server()));
    Ok(())
}
