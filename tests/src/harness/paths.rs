//! Where the checkout, the programs and the screenshots are.

use std::path::PathBuf;

/// The root of the checkout.
pub fn checkout() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The folder of this profile's programs, such as `target/debug`.
pub fn build_folder() -> PathBuf {
    let program = std::env::current_exe().expect("the running program has a path");
    // Cargo keeps its lock there, and tests and examples somewhere below.
    let mut folders = program.ancestors();
    let folder = folders.find(|folder| folder.join(".cargo-lock").exists());
    folder.expect("cargo built this program").to_owned()
}

/// Where a screenshot is kept for people to look at: `target/debug/screenshots/NAME.png`.
pub fn screenshot_path(name: &str) -> PathBuf {
    let folder = build_folder().join("screenshots");
    std::fs::create_dir_all(&folder).expect("the build folder is writable");
    folder.join(format!("{name}.png"))
}
