//! Finding, starting and ending programs.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::{env, fs};

use super::paths::{build_folder, checkout};
use super::waiting::wait_for;
use crate::statistics::number_after;

/// Names a folder of programs that are built or installed already.
const PROGRAMS_VARIABLE: &str = "PACARENA_PROGRAMS";

/// One of the project's programs, built first unless `PACARENA_PROGRAMS` says where it is.
pub fn program(name: &str) -> Command {
    let folder = env::var_os(PROGRAMS_VARIABLE).map_or_else(|| build(name), PathBuf::from);
    Command::new(folder.join(name))
}

/// Cargo builds no other package's programs for a test, so a stale one would be run.
fn build(name: &str) -> PathBuf {
    static BUILT: LazyLock<Mutex<HashSet<String>>> = LazyLock::new(Mutex::default);
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if !built.contains(name) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--workspace", "--bin", name]);
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        // Build scripts that watch these would see a change, and everything would be rebuilt.
        let about_this_package =
            |key: &str| key.starts_with("CARGO_PKG_") || key.starts_with("CARGO_MANIFEST_");
        for (key, _) in env::vars().filter(|(key, _)| about_this_package(key)) {
            cargo.env_remove(key);
        }
        let status = cargo.current_dir(checkout()).status();
        assert!(
            status.is_ok_and(|status| status.success()),
            "{name} did not build"
        );
        built.insert(name.to_owned());
    }
    build_folder()
}

/// Whether the tests run as root, which Chromium and PostgreSQL object to.
pub fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

/// A child process whose output is collected, and shown if the test fails.
pub struct Running {
    child: Child,
    name: String,
    lines: Arc<Mutex<Vec<String>>>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let name = command.get_program().display().to_string();
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|error| {
            panic!("cannot start {name} (scripts/test sets it up): {error}")
        });
        let lines = Arc::default();
        collect(child.stdout.take().unwrap(), Arc::clone(&lines));
        collect(child.stderr.take().unwrap(), Arc::clone(&lines));
        Self { child, name, lines }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// A figure in KiB from Linux's `/proc/PID/status`, such as `VmRSS`.
    pub fn memory_kib(&self, name: &str) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).unwrap();
        number_after(&status, &format!("{name}:")) as u64
    }

    /// Standard output and standard error so far, line by line.
    pub fn output(&self) -> Vec<String> {
        self.lines.lock().unwrap().clone()
    }

    /// Waits for a line that holds `marker`, and gives the word that follows it.
    pub fn word_after(&self, marker: &str) -> String {
        let word_in = |line: &String| {
            Some(
                line.split_once(marker)?
                    .1
                    .split_whitespace()
                    .next()?
                    .to_owned(),
            )
        };
        wait_for(&format!("{} to print {marker:?}", self.name), || {
            let may_print_more = Arc::strong_count(&self.lines) > 1;
            let word = self.output().iter().find_map(word_in);
            assert!(
                word.is_some() || may_print_more,
                "{} ended without printing {marker:?}",
                self.name
            );
            word
        })
    }

    pub fn wait(&mut self) -> ExitStatus {
        wait_for(&format!("{} to exit", self.name), || {
            self.child.try_wait().unwrap()
        })
    }

    /// Sends SIGTERM and waits for the exit. Windows has no such signal, so there it kills.
    pub fn terminate(&mut self) -> ExitStatus {
        // Once a child has been waited for, its id may belong to another process.
        if let Ok(None) = self.child.try_wait() {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process};
                kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
            }
            #[cfg(not(unix))]
            self.child.kill().unwrap();
        }
        self.wait()
    }

    /// Sends SIGKILL and waits for the exit.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.wait();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        const LINES_SHOWN: usize = 30;
        if std::thread::panicking() {
            let lines = self.output();
            let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
            eprintln!("--- {} printed:\n{}", self.name, last.join("\n"));
        }
        // Xvfb, Chromium and nginx clean up after themselves only when asked politely.
        self.terminate();
    }
}

fn collect(stream: impl Read + Send + 'static, lines: Arc<Mutex<Vec<String>>>) {
    std::thread::spawn(move || {
        for line in BufReader::new(stream).lines().map_while(Result::ok) {
            lines.lock().unwrap().push(line);
        }
    });
}
