//! The native client in a real window, steered by real key presses.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Command;

use pacarena_shared::units::Dir;
use tempfile::TempDir;

use super::{Client, Running, TraceFrame, program, screenshot_path, wait_for};

/// Small, since every pixel is drawn in software.
const WIDTH: &str = "640";
const HEIGHT: &str = "480";

/// An X server with a keyboard of its own, so that each window keeps the focus.
pub struct Display {
    name: String,
    _server: Running,
}

impl Display {
    pub fn start() -> Self {
        let screen = format!("{WIDTH}x{HEIGHT}x24");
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
    trace: BufReader<File>,
    unfinished_line: String,
    frames: Vec<TraceFrame>,
    _home: TempDir,
}

impl Window {
    /// Runs `pacarena` with `arguments`, as a new user.
    pub fn open(arguments: &[&str]) -> Self {
        Self::open_on(Display::start(), program("pacarena").args(arguments))
    }

    pub fn open_on(display: Display, command: &mut Command) -> Self {
        let home = TempDir::new().unwrap();
        let trace_path = home.path().join("trace");
        File::create(&trace_path).unwrap();
        let process = Running::start(
            command
                .current_dir(home.path())
                .env("DISPLAY", &display.name)
                .env("XDG_CONFIG_HOME", home.path())
                .env("XDG_DATA_HOME", home.path())
                .env("PACARENA_TRACE", &trace_path)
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
        let mut window = Self {
            process,
            display,
            id,
            trace: BufReader::new(File::open(trace_path).unwrap()),
            unfinished_line: String::new(),
            frames: Vec::new(),
            _home: home,
        };
        window.xdotool(&[
            "windowmove",
            &window.id,
            "0",
            "0",
            "windowsize",
            &window.id,
            WIDTH,
            HEIGHT,
        ]);
        window.focus();
        window.shows("its new size", |frame| {
            (frame.size.first()?[0].to_string() == WIDTH).then_some(())
        });
        window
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
    fn frames(&mut self) -> &[TraceFrame] {
        while self.trace.read_line(&mut self.unfinished_line).unwrap() > 0 {
            if self.unfinished_line.ends_with('\n') {
                let line = std::mem::take(&mut self.unfinished_line);
                self.frames.push(serde_json::from_str(&line).unwrap());
            }
        }
        &self.frames
    }

    fn steer(&mut self, dir: Dir) {
        self.key(&format!("{dir:?}"));
    }

    fn click(&mut self, x: f32, y: f32) {
        self.xdotool(&[
            "mousemove",
            &format!("{x:.0}"),
            &format!("{y:.0}"),
            "click",
            "1",
        ]);
    }

    fn screenshot(&mut self, name: &str) {
        let path = screenshot_path(name);
        self.display
            .run("import", &["-window", "root", path.to_str().unwrap()]);
    }
}
