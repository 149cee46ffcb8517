//! Who this browser was in each room. Every tab shares it.

const KEY: &str = "rooms";

pub fn read() -> Option<String> {
    super::storage::read(KEY)
}

pub fn write(text: &str) {
    super::storage::write(KEY, text);
}
