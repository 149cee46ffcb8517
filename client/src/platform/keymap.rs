//! Everywhere but under X11, the window library reports a key by its place already.

use macroquad::prelude::KeyCode;

use crate::platform::keys::Key;

#[derive(Default)]
pub struct Keymap {}

impl Keymap {
    pub fn read() -> Self {
        Self {}
    }

    pub fn place(&self, code: KeyCode, _letter: Option<char>) -> Key {
        code.into()
    }
}
