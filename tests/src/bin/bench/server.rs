//! A server under test, on a core of its own, and what the kernel says that it has used.

use std::fs;
use std::net::SocketAddr;
use std::process::Command;

use pacarena_tests::harness::{Running, checkout, free_port, program};
use tempfile::TempDir;

const SERVER_CORE: &str = "0";
pub const LOAD_CORE: &str = "1";

#[derive(Clone, Copy, Debug)]
pub enum Contender {
    Pacarena,
    Colyseus { patch_hz: u32 },
}

pub struct Server {
    pub contender: Contender,
    pub process: Running,
    pub address: SocketAddr,
    _data: TempDir,
}

pub fn pinned(core: &str, command: &Command) -> Command {
    let mut pinned = Command::new("taskset");
    pinned
        .args(["-c", core])
        .arg(command.get_program())
        .args(command.get_args());
    pinned
}

fn ours(data: &TempDir) -> Command {
    let mut server = program("pacarena-server");
    server.args(["--listen=127.0.0.1:0", "--per-address-limit=0", "--data"]);
    pinned(SERVER_CORE, server.arg(data.path()))
}

fn peer(patch_hz: u32) -> Command {
    let folder = checkout().join("tests/peer");
    let processor = std::env::consts::ARCH.replace("x86_64", "x64");
    let mut bun =
        Command::new(folder.join(format!("node_modules/@oven/bun-linux-{processor}/bin/bun")));
    bun.arg("--no-install").arg(folder.join("room.mjs"));
    let mut peer = pinned(
        SERVER_CORE,
        bun.args([free_port().to_string(), patch_hz.to_string()]),
    );
    peer.envs([
        ("NODE_ENV", "production"),
        ("DO_NOT_TRACK", "1"),
        ("BUN_ENABLE_CRASH_REPORTING", "0"),
    ]);
    peer
}

impl Server {
    pub fn start(contender: Contender) -> Server {
        let data = tempfile::tempdir().unwrap();
        let process = Running::start(&mut match contender {
            Contender::Pacarena => ours(&data),
            Contender::Colyseus { patch_hz } => peer(patch_hz),
        });
        Server {
            contender,
            address: process.word_after("listening on http://").parse().unwrap(),
            process,
            _data: data,
        }
    }

    pub fn cpu_microseconds(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process.id())).unwrap();
        let nanoseconds = threads.flatten().filter_map(|thread| {
            let stat = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            stat.split(' ').next()?.parse::<f64>().ok()
        });
        nanoseconds.sum::<f64>() / 1e3
    }

    /// The packets that its open sockets have sent and received, bare acknowledgements included.
    pub fn packets(&self) -> [f64; 2] {
        let mut ss = Command::new("ss");
        ss.args([
            "--tcp",
            "--info",
            "--numeric",
            "sport",
            &format!(":{}", self.address.port()),
        ]);
        let text = String::from_utf8(pinned(LOAD_CORE, &ss).output().unwrap().stdout).unwrap();
        ["segs_out:", "segs_in:"].map(|name| {
            let words = text.split_whitespace();
            words
                .filter_map(|word| word.strip_prefix(name)?.parse::<f64>().ok())
                .sum()
        })
    }
}
