//! Real Chromium.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::devtools::DevTools;
use super::page::{Device, Page};
use super::program::{Running, is_root};
use super::tab::Tab;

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
                .args(is_root().then_some("--no-sandbox"))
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
        let mut made = self.devtools.call("Target.createBrowserContext", json!({}));
        self.page_in(made["browserContextId"].take(), device)
    }

    /// Opens `link` with the same storage as `page`, in a window that can be hidden by itself.
    pub fn open_beside(&mut self, page: &Page, link: &str) -> Page {
        let mut second = self.page_in(page.profile.clone(), page.device);
        second.visit(link);
        second
    }

    fn page_in(&mut self, profile: Value, device: Device) -> Page {
        let target = json!({"browserContextId": profile, "url": "about:blank", "newWindow": true});
        let created = self.devtools.call("Target.createTarget", target);
        let path = format!("devtools/page/{}", created["targetId"].as_str().unwrap());
        Page::attach(DevTools::connect(&self.address, &path), profile, device)
    }

    pub fn open(&mut self, link: &str, device: Device) -> Page {
        let mut page = self.page(device);
        page.visit(link);
        page
    }
}
