//! A running program, with everything that it starts, and the lines that pass to and from it.
//!
//! Its standard error is ours. Pipes have no timeouts, so a thread does the blocking on each.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use slab::Slab;

const LONGEST_LINE_BYTES: u64 = 4096;
const MOST_UNREAD_LINES: usize = 16;
const EXIT_POLL_PERIOD: Duration = Duration::from_millis(2);
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

static RUNNING: Mutex<Slab<Box<dyn ChildWrapper>>> = Mutex::new(Slab::new());

fn running() -> MutexGuard<'static, Slab<Box<dyn ChildWrapper>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every program. No game can go on to report that as a crash while the result is held.
pub fn end_all() -> impl Sized {
    let mut running = running();
    for (_, child) in running.iter_mut() {
        child.start_kill().ok();
    }
    running
}

/// Programs are in process groups of their own, which the terminal's Ctrl-C does not reach.
pub fn end_all_on_signal() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        let _held = end_all();
        std::process::exit(INTERRUPTED_STATUS);
    })
}

/// Dropping it ends its whole process group.
pub struct Process {
    key: usize,
    input: Option<Sender<String>>,
    output: Receiver<String>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments);
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = running();
        let mut child = command.spawn()?;
        let mut stdin = child.stdin().take().expect("it is piped");
        let stdout = child.stdout().take().expect("it is piped");
        let (input, to_write) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(MOST_UNREAD_LINES);
        thread::spawn(move || {
            let mut texts = to_write.iter();
            texts.try_for_each(|text| stdin.write_all(text.as_bytes()))
        });
        thread::spawn(move || read_lines(stdout, &lines));
        Ok(Process {
            key: running.insert(child),
            input: Some(input),
            output,
        })
    }

    /// A program that no longer reads is found out by what it prints, or fails to.
    pub fn write(&self, text: String) {
        if let Some(input) = &self.input {
            input.send(text).ok();
        }
    }

    /// Closes its input, after all that was written.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn read_line(&self, limit: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(limit)
    }

    /// Waits until it exits or the deadline passes, and passes on the lines printed meanwhile.
    pub fn wait(&self, deadline: Instant, mut take: impl FnMut(&str)) -> Option<ExitStatus> {
        while Instant::now() < deadline {
            match self.read_line(EXIT_POLL_PERIOD) {
                Ok(line) => {
                    take(&line);
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => thread::sleep(EXIT_POLL_PERIOD),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Ok(Some(status)) = running()[self.key].try_wait() {
                return Some(status);
            }
        }
        None
    }
}

fn read_lines(stdout: ChildStdout, lines: &SyncSender<String>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let mut bounded = stdout.by_ref().take(LONGEST_LINE_BYTES);
        let ended = matches!(bounded.read_until(b'\n', &mut line), Ok(0) | Err(_));
        if ended || lines.send(String::from_utf8_lossy(&line).into()).is_err() {
            return;
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut child = {
            let mut running = running();
            running[self.key].start_kill().ok();
            running.remove(self.key)
        };
        child.wait().ok();
    }
}
