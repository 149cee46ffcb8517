//! The native client in a real window, steered by real key presses.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::Dir;
use tempfile::TempDir;

use super::client::{Client, stored_name};
use super::observer::Observer;
use super::paths::screenshot_path;
use super::program::{Running, program};
use super::waiting::wait_for;

/// Small, since every pixel is drawn in software.
const WIDTH: u32 = 640;
const HEIGHT: u32 = 480;

/// An X server with a keyboard of its own, so that each window keeps the focus.
pub struct Display {
    name: String,
    _server: Running,
}

impl Display {
    pub fn start() -> Self {
        Self::of_size(WIDTH, HEIGHT)
    }

    pub fn of_size(width: u32, height: u32) -> Self {
        let screen = format!("{width}x{height}x24");
        let arguments = [
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &screen,
        ];
        let server = Running::start(Command::new("Xvfb").args(arguments));
        let number: u32 = wait_for("Xvfb", || {
            server.output().iter().find_map(|line| line.parse().ok())
        });
        Self {
            name: format!(":{number}"),
            _server: server,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs an X tool to its end, and gives what it printed.
    pub fn run(&self, tool: &str, arguments: &[&str]) -> String {
        let output = Command::new(tool)
            .args(arguments)
            .env("DISPLAY", &self.name)
            .output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

pub struct Window {
    pub process: Running,
    pub display: Display,
    id: String,
    /// What `--name` gave, if anything.
    name: Option<String>,
    configuration: PathBuf,
    _home: TempDir,
}

impl Window {
    /// Runs `pacarena` with `arguments`, as a new user.
    pub fn open(arguments: &[&str]) -> Self {
        Self::open_on(Display::start(), program("pacarena").args(arguments))
    }

    /// The user is new unless `command` sets `XDG_CONFIG_HOME`.
    pub fn open_on(display: Display, command: &mut Command) -> Self {
        let home = TempDir::new().unwrap();
        let named = command
            .get_envs()
            .find(|(key, _)| *key == "XDG_CONFIG_HOME");
        let configuration = named.and_then(|(_, folder)| folder.map(Path::new));
        let configuration = configuration.unwrap_or(home.path()).to_owned();
        let mut from_flag = command.get_args().skip_while(|word| *word != "--name");
        let name = from_flag.nth(1).map(|name| name.display().to_string());
        let process = Running::start(
            command
                .current_dir(home.path())
                .env("DISPLAY", &display.name)
                .env("XDG_CONFIG_HOME", &configuration)
                .env("XDG_DATA_HOME", home.path())
                // With no vertical sync to wait for, its drawing threads would starve the rest.
                .env("LP_NUM_THREADS", "0"),
        );
        let id = wait_for("the window to open", || {
            let found = display.run(
                "xdotool",
                &["search", "--onlyvisible", "--name", "Pacarena"],
            );
            Some(found).filter(|id| !id.is_empty())
        });
        let window = Self {
            process,
            display,
            id,
            name,
            configuration,
            _home: home,
        };
        let (width, height) = (WIDTH.to_string(), HEIGHT.to_string());
        window.xdotool(&["windowmove", &window.id, "0", "0"]);
        window.xdotool(&["windowsize", "--sync", &window.id, &width, &height]);
        window.focus();
        window
    }

    /// Ends the warm-up of the room that it hosts, closing the invitation if that is open.
    pub fn start_game(&self, observer: &Observer) {
        observer.sees("the round to start", |view| {
            let has_started = view.phase != ScenePhase::Warmup;
            if !has_started {
                self.xdotool(&["key", "--delay", "300", "Escape", "Return", "Return"]);
            }
            has_started
        });
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        self.display.run("xdotool", arguments);
    }

    /// Taps the key with this X name.
    pub fn key(&self, name: &str) {
        self.xdotool(&["key", name]);
    }

    pub fn focus(&self) {
        self.xdotool(&["windowfocus", "--sync", &self.id]);
    }

    /// Takes the keyboard away, as switching to another window does.
    pub fn unfocus(&self) {
        const NO_WINDOW: &str = "0";
        self.xdotool(&["windowfocus", NO_WINDOW]);
    }
}

impl Client for Window {
    fn name(&mut self) -> String {
        let path = self.configuration.join("pacarena/preferences.json");
        self.name.clone().unwrap_or_else(|| {
            wait_for("the window to have a name", || {
                stored_name(&fs::read_to_string(&path).ok()?)
            })
        })
    }

    fn steer(&mut self, dir: Dir) {
        self.key(&format!("{dir:?}"));
    }

    fn screenshot(&mut self, name: &str) {
        let path = screenshot_path(name);
        self.display
            .run("import", &["-window", "root", path.to_str().unwrap()]);
    }
}
