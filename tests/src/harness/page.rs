//! A page in Chromium, as a desktop or a phone.

use base64::prelude::{BASE64_STANDARD, Engine};
use pacarena_shared::units::Dir;
use serde_json::{Value, json};

use super::client::Client;
use super::devtools::DevTools;
use super::paths::screenshot_path;
use super::tab::Tab;
use super::waiting::wait_for;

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
    /// A narrow window with few pixels, of which several can be drawn in software at once.
    pub const SMALL: Device = Device {
        width: 360,
        height: 560,
        pixel_ratio: 0.5,
        touch: false,
    };
    pub const PHONE: Device = Device {
        width: 390,
        height: 844,
        pixel_ratio: 1.0,
        touch: true,
    };
}

pub struct Page {
    devtools: DevTools,
    pub(super) profile: Value,
    pub(super) device: Device,
}

impl Page {
    pub(super) fn attach(devtools: DevTools, profile: Value, device: Device) -> Self {
        let mut page = Self {
            devtools,
            profile,
            device,
        };
        for domain in ["Page", "Runtime", "Log"] {
            page.call(&format!("{domain}.enable"), json!({}));
        }
        let touch = json!({"enabled": device.touch});
        page.call("Emulation.setTouchEmulationEnabled", touch);
        page.become_device(device);
        page
    }

    /// Any method of the DevTools protocol.
    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.devtools.call(method, parameters)
    }

    /// Waits for the first event of this kind, and gives its details.
    #[track_caller]
    pub fn event(&mut self, method: &str) -> Value {
        wait_for(method, || {
            self.collect_events();
            let mut events = self.devtools.events.iter();
            Some(events.find(|event| event["method"] == method)?["params"].clone())
        })
    }

    /// Reloads, and waits until the old page has gone.
    pub fn reload(&mut self) {
        self.evaluate("window.isStale = true");
        self.call("Page.reload", json!({}));
        wait_for("the reload", || {
            self.evaluate("window.isStale").is_null().then_some(())
        });
    }

    /// Replaces what the text field with this label holds.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.invoke(label, "focus");
        self.invoke(label, "select");
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Runs `script` ahead of the scripts of each page that is visited from now on.
    pub fn prepare(&mut self, script: &str) {
        self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": script}),
        );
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
        // Chromium moves the focus only for a Tab that has its old key number too.
        let number = if code == "Tab" { 9 } else { 0 };
        for kind in ["rawKeyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "code": code, "key": key, "windowsVirtualKeyCode": number}),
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
        wait_for("the tab to be hidden or shown", || {
            (self.evaluate("document.hidden") == hidden).then_some(())
        });
    }

    /// What the page and its files took on the wire, which is nothing for those in the cache.
    pub fn bytes_downloaded(&mut self) -> u64 {
        let sum =
            "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)";
        self.evaluate(sum).as_u64().unwrap()
    }

    /// Uncaught exceptions and console errors so far.
    pub fn errors(&mut self) -> Vec<String> {
        self.collect_events();
        self.errors_so_far()
    }

    /// Any call collects the events that came before its answer.
    fn collect_events(&mut self) {
        self.call("Browser.getVersion", json!({}));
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

impl Tab for Page {
    fn visit(&mut self, link: &str) {
        let outcome = self.call("Page.navigate", json!({"url": link}));
        assert!(outcome["errorText"].is_null(), "{link}: {outcome}");
    }

    #[track_caller]
    fn evaluate(&mut self, expression: &str) -> Value {
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        // A page that is being left answers with an error, and the next one can be asked.
        let mut outcome = wait_for(expression, || {
            self.devtools
                .try_call("Runtime.evaluate", request.clone())
                .ok()
        });
        assert!(
            outcome["exceptionDetails"].is_null(),
            "{expression}: {outcome}"
        );
        outcome["result"]["value"].take()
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
}

impl Client for Page {
    fn name(&mut self) -> String {
        self.player_name()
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
            let text = json!({"expression": "location.href + ' ' + document.body.innerText.replace(/\\n+/g, ' | ')"});
            let shown = self.devtools.try_call("Runtime.evaluate", text);
            eprintln!(
                "--- the page showed: {:?}",
                shown.map(|mut shown| shown["result"]["value"].take())
            );
            eprintln!("--- its errors: {:#?}", self.errors_so_far());
        } else {
            self.call("Page.close", json!({}));
        }
    }
}
