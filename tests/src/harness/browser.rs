//! The browser client in real Chromium, as a desktop or a phone.

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use pacarena_shared::units::Dir;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::devtools::DevTools;
use super::{Client, Running, TraceFrame, screenshot_path};

/// A name for loopback that, unlike `localhost`, is no secure context over plain HTTP.
pub const HOST_NAME: &str = "arcade.test";

const FLAGS: [&str; 12] = [
    "--headless",
    "--remote-debugging-port=0",
    "--no-first-run",
    "--log-level=3",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--enable-unsafe-swiftshader",
    // The only servers that it can reach are the tests' own, with certificates that they made.
    "--ignore-certificate-errors",
];

#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub width: u32,
    pub height: u32,
    pub pixel_ratio: f32,
    pub touch: bool,
}

impl Device {
    pub const DESKTOP: Device = Device {
        width: 800,
        height: 520,
        pixel_ratio: 1.0,
        touch: false,
    };
    pub const PHONE: Device = Device {
        width: 390,
        height: 844,
        pixel_ratio: 1.0,
        touch: true,
    };
}

pub struct Browser {
    address: String,
    devtools: DevTools,
    _process: Running,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let process = Running::start(
            Command::new("chromium")
                .args(FLAGS)
                .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
                .arg(format!("--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
                .arg(format!("--user-data-dir={}", profile.path().display()))
                .arg("about:blank"),
        );
        let endpoint = process.word_after("DevTools listening on ws://");
        let (address, target) = endpoint.split_once('/').unwrap();
        Self {
            devtools: DevTools::connect(address, target),
            address: address.to_owned(),
            _process: process,
            _profile: profile,
        }
    }

    /// A blank page in a window of its own, with an empty cache and storage.
    pub fn page(&mut self, device: Device) -> Page {
        let mut target = self.devtools.call("Target.createBrowserContext", json!({}));
        target["url"] = json!("about:blank");
        let created = self.devtools.call("Target.createTarget", target);
        let path = format!("devtools/page/{}", created["targetId"].as_str().unwrap());
        let mut page = Page {
            devtools: DevTools::connect(&self.address, &path),
            device,
            frames: Vec::new(),
        };
        for domain in ["Page", "Runtime", "Log"] {
            page.call(&format!("{domain}.enable"), json!({}));
        }
        page.call("Runtime.addBinding", json!({"name": "pacarenaTrace"}));
        page.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": device.touch}),
        );
        page.become_device(device);
        page
    }

    pub fn open(&mut self, link: &str, device: Device) -> Page {
        let mut page = self.page(device);
        page.visit(link);
        page
    }
}

pub struct Page {
    devtools: DevTools,
    device: Device,
    frames: Vec<TraceFrame>,
}

impl Page {
    /// Any method of the DevTools protocol.
    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.devtools.call(method, parameters)
    }

    pub fn visit(&mut self, link: &str) {
        let outcome = self.call("Page.navigate", json!({"url": link}));
        assert!(outcome["errorText"].is_null(), "{link}: {outcome}");
    }

    /// Runs `script` ahead of the scripts of each page that is visited from now on.
    pub fn prepare(&mut self, script: &str) {
        self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": script}),
        );
    }

    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut outcome = self.call("Runtime.evaluate", request);
        assert!(
            outcome["exceptionDetails"].is_null(),
            "{expression}: {outcome}"
        );
        outcome["result"]["value"].take()
    }

    /// Changes the size or the pixel ratio, as turning a phone does.
    pub fn become_device(&mut self, device: Device) {
        self.device = device;
        let Device {
            width,
            height,
            pixel_ratio,
            touch,
        } = device;
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": pixel_ratio, "mobile": touch});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Taps the key at the place `code`, such as `ArrowUp` or `KeyW`, which this layout calls `key`.
    pub fn key(&mut self, code: &str, key: &str) {
        for kind in ["rawKeyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "code": code, "key": key}),
            );
        }
    }

    /// Puts a finger on the first point and slides it through the rest, without lifting it.
    pub fn slide(&mut self, path: &[(f32, f32)]) {
        for (index, (x, y)) in path.iter().enumerate() {
            let kind = if index == 0 {
                "touchStart"
            } else {
                "touchMove"
            };
            self.call(
                "Input.dispatchTouchEvent",
                json!({"type": kind, "touchPoints": [{"x": x, "y": y}]}),
            );
        }
    }

    pub fn lift(&mut self) {
        self.call(
            "Input.dispatchTouchEvent",
            json!({"type": "touchEnd", "touchPoints": []}),
        );
    }

    /// Minimises its window, or brings it back.
    pub fn set_hidden(&mut self, hidden: bool) {
        let window = self.call("Browser.getWindowForTarget", json!({}))["windowId"].take();
        let state = if hidden { "minimized" } else { "normal" };
        self.call(
            "Browser.setWindowBounds",
            json!({"windowId": window, "bounds": {"windowState": state}}),
        );
    }

    /// What the page and its files took on the wire, which is nothing for those in the cache.
    pub fn bytes_downloaded(&mut self) -> u64 {
        let sum =
            "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)";
        self.evaluate(sum).as_u64().unwrap()
    }

    /// Uncaught exceptions and console errors so far.
    pub fn errors(&mut self) -> Vec<String> {
        self.frames();
        self.errors_so_far()
    }

    fn errors_so_far(&self) -> Vec<String> {
        let is_error = |event: &&Value| {
            let details = &event["params"];
            event["method"] == "Runtime.exceptionThrown"
                || details["type"] == "error"
                || details["entry"]["level"] == "error"
        };
        self.devtools
            .events
            .iter()
            .filter(is_error)
            .map(Value::to_string)
            .collect()
    }
}

impl Client for Page {
    fn frames(&mut self) -> &[TraceFrame] {
        // Any call collects the events that came before its answer.
        self.call("Browser.getVersion", json!({}));
        let is_trace = |event: &mut Value| event["method"] == "Runtime.bindingCalled";
        for event in self.devtools.events.extract_if(.., is_trace) {
            let line = event["params"]["payload"].as_str().unwrap();
            self.frames.push(serde_json::from_str(line).unwrap());
        }
        &self.frames
    }

    fn steer(&mut self, dir: Dir) {
        const SWIPE_PIXELS: f32 = 60.0;
        if self.device.touch {
            let (x, y) = (
                self.device.width as f32 / 2.0,
                self.device.height as f32 / 2.0,
            );
            let (right, down) = dir.step();
            self.slide(&[
                (x, y),
                (
                    x + right as f32 * SWIPE_PIXELS,
                    y + down as f32 * SWIPE_PIXELS,
                ),
            ]);
            self.lift();
        } else {
            let arrow = format!("Arrow{dir:?}");
            self.key(&arrow, &arrow);
        }
    }

    fn click(&mut self, x: f32, y: f32) {
        if self.device.touch {
            self.slide(&[(x, y)]);
            return self.lift();
        }
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn screenshot(&mut self, name: &str) {
        let shot = self.call("Page.captureScreenshot", json!({}));
        let png = BASE64_STANDARD
            .decode(shot["data"].as_str().unwrap())
            .unwrap();
        std::fs::write(screenshot_path(name), png).unwrap();
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("--- the page's last frame: {:?}", self.frames.last());
            eprintln!("--- its errors: {:#?}", self.errors_so_far());
        } else {
            self.call("Page.close", json!({}));
        }
    }
}
