//! Where the checkout, the programs and the screenshots are.

use std::path::PathBuf;

/// The root of the checkout.
pub fn checkout() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The folder of this profile's programs, such as `target/debug`.
pub fn build_folder() -> PathBuf {
    let mut folder = std::env::current_exe().expect("the running program has a path");
    folder.pop();
    if folder.ends_with("deps") || folder.ends_with("examples") {
        folder.pop();
    }
    folder
}

/// Where a screenshot is kept for people to look at: `target/debug/screenshots/NAME.png`.
pub fn screenshot_path(name: &str) -> PathBuf {
    let folder = build_folder().join("screenshots");
    std::fs::create_dir_all(&folder).expect("the build folder is writable");
    folder.join(format!("{name}.png"))
}
