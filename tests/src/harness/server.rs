//! The real `pacarena-server`.

use std::net::SocketAddr;

use serde_json::Value;
use tempfile::TempDir;

use super::program::{Running, program};
use crate::wire::Site;

pub struct Server {
    pub process: Running,
    address: SocketAddr,
    _data: TempDir,
}

impl Server {
    /// Starts one on a free loopback port with an empty data folder, unless `arguments` name another.
    pub fn start(arguments: &[&str]) -> Self {
        let data = TempDir::new().unwrap();
        let mut command = program("pacarena-server");
        command.env("PACARENA_DATA", data.path());
        let process = Running::start(command.args(["--listen", "127.0.0.1:0"]).args(arguments));
        let address = process.word_after("listening on http://");
        Self {
            address: address.trim_end_matches('/').parse().unwrap(),
            process,
            _data: data,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Makes a room from the body of a `POST /api/rooms`, and gives its code.
    pub fn make_room(&self, settings: &Value) -> String {
        Site::new(self.address).make_room(settings.clone()).code
    }

    pub fn link(&self, code: &str) -> String {
        format!("http://{}/r/{code}", self.address)
    }
}
