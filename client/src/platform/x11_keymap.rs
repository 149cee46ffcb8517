//! Finds a key's place under X11, where the window library reports only what the key types.

use macroquad::prelude::KeyCode;
use x11rb::protocol::xproto::ConnectionExt;
use xkeysym::Keysym;

use crate::platform::keys::Key;

/// Each row's first X11 key code, and what a US layout types along it.
const ROWS: [(u8, &[u8]); 4] = [
    (10, b"1234567890-="),
    (24, b"qwertyuiop[]"),
    (38, b"asdfghjkl;'`"),
    (51, b"\\zxcvbnm,./"),
];

/// What each printing key types: plain and shifted in the first layout, then in the next.
#[derive(Default)]
pub struct Keymap(Vec<(Key, Vec<Option<char>>)>);

impl Keymap {
    pub fn read() -> Self {
        let keymap = Self::ask_display().unwrap_or_default();
        for (key, letters) in &keymap.0 {
            if let Some(&Some(letter)) = letters.first() {
                key.learn(letter);
            }
        }
        keymap
    }

    fn ask_display() -> Option<Self> {
        let (display, _) = x11rb::connect(None).ok()?;
        let mut keys = Vec::new();
        for (first_code, row) in ROWS {
            let request = display.get_keyboard_mapping(first_code, row.len() as u8);
            let mapping = request.ok()?.reply().ok()?;
            let symbols = mapping.keysyms.chunks(mapping.keysyms_per_keycode.into());
            for (&us_letter, symbols) in row.iter().zip(symbols) {
                let letters = symbols.iter().map(|&code| Keysym::new(code).key_char());
                keys.push((Key::at(us_letter), letters.collect()));
            }
        }
        Some(Self(keys))
    }

    /// The `code` is the key's plain letter in the first layout, or unknown if that is not Latin.
    /// Then the `letter` that it typed, in whichever layout is in use, shows which key it was.
    pub fn place(&self, code: KeyCode, letter: Option<char>) -> Key {
        let plain = u8::try_from(code as u16).ok();
        let plain = plain.map(|byte| char::from(byte.to_ascii_lowercase()));
        let wanted = plain.or(letter.filter(|_| code == KeyCode::Unknown));
        let typing_it = self.0.iter().filter_map(|(key, letters)| {
            let column = letters.iter().position(|typed| *typed == wanted)?;
            wanted.and(Some((column, *key)))
        });
        let likeliest = typing_it.min_by_key(|&(column, _)| column);
        likeliest.map_or(code.into(), |(_, key)| key)
    }
}
