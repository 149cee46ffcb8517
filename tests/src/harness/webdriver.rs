//! Firefox and WebKit, driven by WebDriver. Both call home, so they run with only loopback.

use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::{env, fs, thread};

use base64::prelude::{BASE64_STANDARD, Engine};
use pacarena_shared::units::Dir;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::client::Client;
use super::devtools::DevTools;
use super::paths::screenshot_path;
use super::program::Running;
use super::tab::Tab;
use super::waiting::{take_the_stage, wait_for};
use super::window::Display;
use crate::wire::http;

const ISOLATED_VARIABLE: &str = "PACARENA_ONLY_LOOPBACK";

/// Runs the calling test again with a display, in a network namespace that has only loopback.
pub fn with_only_loopback(scenario: impl FnOnce()) {
    if env::var_os(ISOLATED_VARIABLE).is_some() {
        return scenario();
    }
    let _stage = take_the_stage();
    let display = Display::of_size(900, 700);
    let output = Command::new("unshare")
        .args(["--map-root-user", "--net", "sh", "-c"])
        .args([r#"ip link set lo up && exec "$@""#, "sh"])
        .arg(env::current_exe().unwrap())
        .args(["--include-ignored", "--exact"])
        .arg(thread::current().name().unwrap())
        .env(ISOLATED_VARIABLE, "1")
        .env("DISPLAY", display.name())
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

enum Driver {
    /// Firefox speaks WebDriver BiDi itself.
    Socket {
        socket: Box<DevTools>,
        context: Value,
    },
    /// The address of a session of classic WebDriver.
    Http(String),
}

pub struct DrivenBrowser {
    driver: Driver,
    _process: Running,
    _home: TempDir,
}

impl DrivenBrowser {
    pub fn firefox() -> Self {
        let home = TempDir::new().unwrap();
        let settings = r#"user_pref("webgl.force-enabled", true);"#;
        fs::write(home.path().join("user.js"), settings).unwrap();
        let mut command = isolated("firefox-esr", &home);
        command.args(["--no-remote", "--remote-debugging-port=0", "--profile"]);
        let process = Running::start(command.arg(home.path()));
        let address = process.word_after("WebDriver BiDi listening on ws://");
        let mut socket = Box::new(DevTools::connect(&address, "session"));
        socket.call("session.new", json!({"capabilities": {}}));
        let mut tabs = socket.call("browsingContext.getTree", json!({}));
        let context = tabs["contexts"][0]["context"].take();
        Self {
            driver: Driver::Socket { socket, context },
            _process: process,
            _home: home,
        }
    }

    pub fn webkit() -> Self {
        let home = TempDir::new().unwrap();
        // It cannot listen on port 0, but in this namespace nobody else takes a free one.
        let address = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let mut command = isolated("WebKitWebDriver", &home);
        let process = Running::start(command.arg(format!("--port={}", address.port())));
        wait_for("WebKit's driver", || TcpStream::connect(address).ok());
        let sessions = format!("http://{address}/session");
        let session = post(&sessions, &json!({"capabilities": {}}));
        Self {
            driver: Driver::Http(format!(
                "{sessions}/{}",
                session["sessionId"].as_str().unwrap()
            )),
            _process: process,
            _home: home,
        }
    }

    /// Types these characters, among which WebDriver has private ones for other keys.
    pub fn type_keys(&mut self, keys: &str) {
        let tap = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let actions: Vec<Value> = keys.chars().flat_map(tap).collect();
        self.perform(&json!({"type": "key", "id": "keyboard", "actions": actions}));
    }

    fn perform(&mut self, source: &Value) {
        match &mut self.driver {
            Driver::Socket { socket, context } => socket.call(
                "input.performActions",
                json!({"context": context, "actions": [source]}),
            ),
            Driver::Http(session) => {
                post(&format!("{session}/actions"), &json!({"actions": [source]}))
            }
        };
    }
}

impl Tab for DrivenBrowser {
    fn visit(&mut self, link: &str) {
        match &mut self.driver {
            Driver::Socket { socket, context } => socket.call(
                "browsingContext.navigate",
                json!({"context": context, "url": link, "wait": "complete"}),
            ),
            Driver::Http(session) => post(&format!("{session}/url"), &json!({"url": link})),
        };
    }

    fn evaluate(&mut self, expression: &str) -> Value {
        let as_text = format!("JSON.stringify(({expression}) ?? null)");
        let text = match &mut self.driver {
            Driver::Socket { socket, context } => {
                let request = json!({"expression": as_text, "target": {"context": context}, "awaitPromise": false});
                socket.call("script.evaluate", request)["result"]["value"].take()
            }
            Driver::Http(session) => {
                let request = json!({"script": format!("return {as_text}"), "args": []});
                post(&format!("{session}/execute/sync"), &request)
            }
        };
        serde_json::from_str(text.as_str().expect(expression)).unwrap()
    }

    fn click(&mut self, x: f32, y: f32) {
        self.perform(&json!({"type": "pointer", "id": "mouse", "actions": [
            {"type": "pointerMove", "x": x as i32, "y": y as i32},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]}));
    }
}

impl Client for DrivenBrowser {
    fn name(&mut self) -> String {
        self.player_name()
    }

    fn steer(&mut self, dir: Dir) {
        self.type_keys(match dir {
            Dir::Left => "\u{e012}",
            Dir::Up => "\u{e013}",
            Dir::Right => "\u{e014}",
            Dir::Down => "\u{e015}",
        });
    }

    fn screenshot(&mut self, name: &str) {
        let shot = match &mut self.driver {
            Driver::Socket { socket, context } => {
                let request = json!({"context": context});
                socket.call("browsingContext.captureScreenshot", request)["data"].take()
            }
            Driver::Http(session) => value_of(http().get(format!("{session}/screenshot")).call()),
        };
        let png = BASE64_STANDARD.decode(shot.as_str().unwrap()).unwrap();
        fs::write(screenshot_path(name), png).unwrap();
    }
}

impl Drop for DrivenBrowser {
    fn drop(&mut self) {
        // The browser would outlive its driver.
        if let Driver::Http(session) = &self.driver {
            http().delete(session).call().ok();
        }
    }
}

fn isolated(program: &str, home: &TempDir) -> Command {
    let is_isolated = env::var_os(ISOLATED_VARIABLE).is_some();
    assert!(is_isolated, "start {program} within with_only_loopback");
    let mut command = Command::new(program);
    command.env("HOME", home.path());
    command
}

fn post(url: &str, body: &Value) -> Value {
    value_of(http().post(url).send(body.to_string()))
}

fn value_of(answer: Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Value {
    let mut answer = answer.unwrap();
    let text = answer.body_mut().read_to_string().unwrap();
    assert!(answer.status().is_success(), "{text}");
    serde_json::from_str::<Value>(&text).unwrap()["value"].take()
}
