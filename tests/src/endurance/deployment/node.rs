//! A `pacarena-server` that comes back on the same port with the same data.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::{Running, free_port, is_root, program};
use crate::wire::Site;

pub struct Node {
    pub process: Running,
    address: SocketAddr,
    arguments: Vec<String>,
    pub data: TempDir,
}

impl Node {
    pub fn start(arguments: &[&str]) -> Node {
        Node::start_on(TempDir::new().unwrap(), arguments)
    }

    pub fn start_on(data: TempDir, arguments: &[&str]) -> Node {
        let address = (Ipv4Addr::LOCALHOST, free_port()).into();
        let mut all = vec![
            format!("--listen={address}"),
            format!("--data={}", data.path().display()),
        ];
        all.extend(arguments.iter().map(|&argument| argument.to_owned()));
        Node {
            process: serve(&all),
            address,
            arguments: all,
            data,
        }
    }

    pub fn site(&self) -> Site {
        Site::new(self.address)
    }

    pub fn file(&self) -> PathBuf {
        self.data.path().join("server.sqlite")
    }

    pub fn stop(&mut self) {
        assert!(self.process.terminate().success());
    }

    /// Returns once it listens.
    pub fn start_again(&mut self) {
        self.process = serve(&self.arguments);
    }

    /// Sends it a signal by name, such as `HUP`.
    pub fn signal(&self, name: &str) {
        let mut kill = Command::new("sh");
        kill.args([
            "-c",
            r#"kill -s "$0" "$1""#,
            name,
            &self.process.id().to_string(),
        ]);
        assert!(kill.status().unwrap().success());
    }

    /// Runs `pacarena-server` with this node's flags and a command. The error is what it printed.
    pub fn command(&self, words: &[&str]) -> Result<String, String> {
        let output = program("pacarena-server")
            .args(&self.arguments)
            .args(words)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() {
            Ok(text(output.stdout))
        } else {
            Err(text(output.stderr))
        }
    }
}

/// Root is made to respect the permissions of files, as any other user does.
fn serve(arguments: &[String]) -> Running {
    let mut command = program("pacarena-server");
    if is_root() {
        let server = std::mem::replace(&mut command, Command::new("setpriv"));
        command
            .arg("--bounding-set=-dac_override")
            .arg(server.get_program());
    }
    let process = Running::start(command.args(arguments));
    process.word_after("listening on ");
    process
}
