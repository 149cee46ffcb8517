//! Small named texts in the user's configuration folder.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use tempfile::NamedTempFile;

pub fn read(key: &str) -> Option<String> {
    read_file(&path_of(key)?)
}

fn read_file(path: &Path) -> Option<String> {
    let bytes = fs::read(path).ok()?;
    // An editor may have added a byte-order mark.
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A failure is reported and play goes on.
pub fn write(key: &str, text: &str) {
    if let Some(path) = path_of(key)
        && let Err(error) = replace(&path, text)
    {
        eprintln!("cannot save {}: {error}", path.display());
    }
}

pub(super) fn path_of(key: &str) -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", "pacarena")?;
    Some(folders.config_dir().join(key).with_extension("json"))
}

/// Leaves either the old text or the new, whenever the program or the disk gives out.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().expect("the path names a file in a folder");
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_is_not_part_of_the_text() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/preferences.json");
        replace(&path, "\u{feff}{}").unwrap();
        assert_eq!(read_file(&path).unwrap(), "{}");
    }
}
