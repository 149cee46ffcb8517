//! Runs the real programs for end-to-end tests: servers, windows under Xvfb, and browsers.
//!
//! Everything listens on loopback port 0, keeps its files in a temporary folder, and ends when it
//! is dropped. A failure here is a panic that says what was being waited for.
//!
//! The clients hold nothing for tests. A page is read through its roles and labels, and a window
//! by what the server sees it do.

mod browser;
mod client;
mod devtools;
mod observer;
mod page;
mod paths;
mod ports;
mod program;
mod proxy;
mod server;
mod tab;
mod waiting;
mod webdriver;
mod window;

pub use browser::{Browser, HOST_NAME};
pub use client::Client;
pub use observer::Observer;
pub use page::{Device, Page};
pub use paths::checkout;
pub use ports::free_port;
pub use program::{Running, is_root, program};
pub use proxy::Proxy;
pub use server::Server;
pub use tab::{Tab, Widget};
pub use waiting::{take_the_stage, wait_for};
pub use webdriver::{DrivenBrowser, with_only_loopback};
pub use window::{Display, Window};
