//! Golden files, each named after the version that it pins.

use std::fs;
use std::path::Path;

use pacarena_shared::protocol::BINARY_VERSION;

/// Compares `lines` with the file of this version. A new version's file is written, to be committed.
pub fn assert_pinned(subject: &str, lines: impl IntoIterator<Item = String>) {
    let name = format!("golden/{subject}-{BINARY_VERSION}.txt");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&name);
    let lines: Vec<String> = lines.into_iter().collect();
    assert!(!lines.is_empty());
    let Ok(pinned) = fs::read_to_string(&path) else {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, lines.join("\n") + "\n").unwrap();
        panic!("wrote tests/{name}: commit it in place of the last version's");
    };
    let advice = "this change needs a new protocol::BINARY_VERSION";
    for (line, pinned) in lines.iter().zip(pinned.lines()) {
        assert_eq!(line, pinned, "{advice}");
    }
    assert_eq!(lines.len(), pinned.lines().count(), "{advice}");
}
