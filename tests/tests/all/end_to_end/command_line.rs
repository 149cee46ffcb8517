//! The client with no display.

use pacarena_tests::harness::{Running, program};
use pacarena_tests::wire::http;
use tempfile::TempDir;

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_serves_a_room_instead() {
    let home = TempDir::new().unwrap();
    let mut command = program("pacarena");
    command
        .env_remove("DISPLAY")
        .env("PACARENA_DATA", home.path())
        .env("XDG_CONFIG_HOME", home.path());
    let mut process = Running::start(&mut command);
    let link = process.word_after("http://");
    assert!(process.output().iter().any(|line| line.contains("display")));
    assert!(link.starts_with("127.0.0.1:"), "{link}");
    assert_eq!(
        http()
            .get(format!("http://{link}"))
            .call()
            .unwrap()
            .status(),
        200
    );
    assert!(process.terminate().success());
}
