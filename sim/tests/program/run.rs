//! Runs the program from the top of the checkout.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

/// `words` are split at spaces, and `more` are passed as they are.
pub fn command(words: &str, more: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pacarena-sim"));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
    command.env("TMPDIR", env!("CARGO_TARGET_TMPDIR"));
    command.args(words.split(' ')).args(more);
    command
}

pub fn sim(words: &str, more: &[&str]) -> Output {
    command(words, more).output().unwrap()
}

pub fn printed(words: &str, more: &[&str]) -> String {
    let output = sim(words, more);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn json_lines(words: &str, more: &[&str]) -> Vec<Value> {
    let text = printed(words, more);
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub fn complaint(words: &str, more: &[&str]) -> String {
    let output = sim(words, more);
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && output.stdout.is_empty(),
        "{words}"
    );
    assert_eq!(text.lines().count(), 1, "{text}");
    text
}
