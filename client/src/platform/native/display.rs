//! What the window library cannot tell: whether there is a display, and the keyboard's layout.

use crate::platform::WASD;
use macroquad::prelude::KeyCode;

/// Whether a window can open. Without this check the window library panics.
pub fn has_display() -> bool {
    #[cfg(target_os = "linux")]
    return x11rb::connect(None).is_ok();
    #[cfg(not(target_os = "linux"))]
    true
}

/// The codes reported by the keys that lie where a US keyboard has W, A, S and D.
pub fn steering_block() -> [KeyCode; 4] {
    #[cfg(target_os = "linux")]
    return x11::steering_block().unwrap_or(WASD);
    #[cfg(not(target_os = "linux"))]
    WASD
}

/// Under X11 alone, keys are reported by their letter rather than their place.
#[cfg(target_os = "linux")]
mod x11 {
    use macroquad::prelude::KeyCode::{self, *};
    use x11rb::protocol::xproto::ConnectionExt;

    const WASD_PLACES: [u8; 4] = [25, 38, 39, 40];
    const LETTERS: [KeyCode; 26] = [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    ];

    pub fn steering_block() -> Option<[KeyCode; 4]> {
        let (display, _) = x11rb::connect(None).ok()?;
        let [up, left, down, right] = WASD_PLACES.map(|place| {
            let mapping = display.get_keyboard_mapping(place, 1).ok()?.reply().ok()?;
            match u8::try_from(*mapping.keysyms.first()?).ok()? {
                b',' => Some(Comma),
                letter @ b'a'..=b'z' => Some(LETTERS[usize::from(letter - b'a')]),
                _ => None,
            }
        });
        Some([up?, left?, down?, right?])
    }
}
