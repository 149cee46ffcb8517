//! Small named texts in the browser's local storage.

use super::bridge;

pub fn read(key: &str) -> Option<String> {
    bridge::storage_read(key.as_ptr(), key.len()).text()
}

pub fn write(key: &str, text: &str) {
    bridge::storage_write(key.as_ptr(), key.len(), text.as_ptr(), text.len());
}
