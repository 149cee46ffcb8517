//! What each key press means.

use macroquad::miniquad::KeyMods;
use macroquad::prelude::KeyCode;
use pacarena_shared::units::Dir;

use super::frame::{Controller, Frame, UiAction};
use crate::platform::{Binding, Bindings, Key, Keymap, Typed};

/// A press and the character that it types are two events. This is their order.
const LETTER_COMES_FIRST: bool = !cfg!(any(windows, target_os = "macos"));

/// A key going down, with what it typed. An input method types letters with no key.
#[derive(Default)]
struct Press {
    code: Option<KeyCode>,
    letter: Option<char>,
    modifiers: KeyMods,
    fresh: bool,
}

#[derive(Default)]
pub struct Keyboard {
    presses: Vec<Press>,
    held: Vec<KeyCode>,
    /// A text field has the focus, so letters and spaces are its alone.
    pub typing: bool,
}

impl Keyboard {
    pub fn press(&mut self, code: KeyCode, modifiers: KeyMods, repeat: bool) {
        // X11 calls a press a repeat if that key's release went to another window.
        let fresh = !repeat || !self.held.contains(&code);
        self.release(code);
        self.held.push(code);
        let typed = self
            .presses
            .pop_if(|last| LETTER_COMES_FIRST && last.code.is_none());
        self.presses.push(Press {
            code: Some(code),
            letter: typed.and_then(|typed| typed.letter),
            modifiers,
            fresh,
        });
    }

    pub fn type_letter(&mut self, letter: char, modifiers: KeyMods) {
        // macOS types arrows and function keys as these private characters.
        if letter.is_control() || ('\u{f700}'..='\u{f8ff}').contains(&letter) {
            return;
        }
        let press = self
            .presses
            .pop_if(|last| !LETTER_COMES_FIRST && last.letter.is_none());
        self.presses.push(Press {
            letter: Some(letter),
            modifiers,
            ..press.unwrap_or_default()
        });
    }

    pub fn release(&mut self, code: KeyCode) {
        self.held.retain(|&held| held != code);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Adds the presses so far to `frame`.
    pub fn drain(&mut self, keymap: &Keymap, bindings: &Bindings, frame: &mut Frame) {
        for press in self.presses.drain(..) {
            let key = press.code.map(|code| keymap.place(code, press.letter));
            if is_shortcut(press.modifiers) {
                let pastes = key.is_some() && key == Key::typing(b'v');
                frame.typed.extend(pastes.then_some(Typed::Paste));
                continue;
            }
            frame.typed.extend(press.letter.map(Typed::Char));
            let Some(key) = key else { continue };
            let is_plain = !press.modifiers.shift && !press.modifiers.alt;
            if let Some(letter) = press.letter.filter(|_| is_plain && key.prints()) {
                key.learn(letter);
            }
            let is_text = self.typing && (press.letter.is_some() || key.prints());
            if !is_text {
                obey(&press, key, bindings.meaning(key), frame);
            }
        }
    }
}

fn obey(press: &Press, key: Key, binding: Option<Binding>, frame: &mut Frame) {
    match binding {
        Some(Binding::Arrows(dir)) => frame.steers.push((Controller::Arrows, dir)),
        Some(Binding::Wasd(dir)) => frame.steers.push((Controller::Wasd, dir)),
        _ => {}
    }
    if press.fresh {
        frame.keys.push(key);
        frame.bindings.extend(binding);
    }
    let action = match press.code {
        Some(KeyCode::Up) => UiAction::Move(Dir::Up),
        Some(KeyCode::Left) => UiAction::Move(Dir::Left),
        Some(KeyCode::Down) => UiAction::Move(Dir::Down),
        Some(KeyCode::Right) => UiAction::Move(Dir::Right),
        Some(KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space) if press.fresh => {
            UiAction::Confirm
        }
        Some(KeyCode::Escape) if press.fresh => UiAction::Back,
        Some(KeyCode::Backspace) => return frame.typed.push(Typed::Backspace),
        _ => return,
    };
    frame.actions.push((Controller::Arrows, action));
}

/// AltGr, with which many layouts type letters, arrives as Control and Alt together.
fn is_shortcut(modifiers: KeyMods) -> bool {
    modifiers.logo || (modifiers.ctrl && !modifiers.alt)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tap(keyboard: &mut Keyboard, code: KeyCode, letter: char, modifiers: KeyMods) {
        if LETTER_COMES_FIRST {
            keyboard.type_letter(letter, modifiers);
        }
        keyboard.press(code, modifiers, false);
        if !LETTER_COMES_FIRST {
            keyboard.type_letter(letter, modifiers);
        }
    }

    fn frame_of(mut keyboard: Keyboard, taps: &[(KeyCode, char)], bindings: &Bindings) -> Frame {
        for &(code, letter) in taps {
            tap(&mut keyboard, code, letter, KeyMods::default());
        }
        let mut frame = Frame::default();
        keyboard.drain(&Keymap::default(), bindings, &mut frame);
        frame
    }

    fn bindings_of(taps: &[(KeyCode, char)]) -> Vec<Binding> {
        frame_of(Keyboard::default(), taps, &Bindings::default()).bindings
    }

    #[test]
    fn on_azerty_steering_goes_by_place_and_shortcuts_by_letter() {
        let taps = [
            (KeyCode::W, 'z'),
            (KeyCode::M, ','),
            (KeyCode::Semicolon, 'm'),
        ];
        assert_eq!(bindings_of(&taps), [Binding::Wasd(Dir::Up), Binding::Mute]);
    }

    #[test]
    fn without_latin_letters_everything_goes_by_place() {
        let taps = [(KeyCode::W, 'ц'), (KeyCode::M, 'ь')];
        assert_eq!(bindings_of(&taps), [Binding::Wasd(Dir::Up), Binding::Mute]);
    }

    #[test]
    fn a_chosen_key_steers_and_the_arrows_still_work_the_menus() {
        let mut bindings = Bindings::default();
        bindings.bind(Binding::Arrows(Dir::Up), KeyCode::I.into());
        let taps = [(KeyCode::I, 'i'), (KeyCode::Up, '\0')];
        let frame = frame_of(Keyboard::default(), &taps, &bindings);
        assert_eq!(frame.steers, [(Controller::Arrows, Dir::Up)]);
        assert!(frame.did(UiAction::Move(Dir::Up)));
    }

    #[test]
    fn the_systems_shortcuts_do_nothing_but_paste() {
        let mut keyboard = Keyboard::default();
        let command = KeyMods {
            logo: true,
            ..KeyMods::default()
        };
        tap(&mut keyboard, KeyCode::P, 'p', command);
        tap(&mut keyboard, KeyCode::V, 'v', command);
        let frame = frame_of(keyboard, &[], &Bindings::default());
        assert_eq!(frame.typed, [Typed::Paste]);
        assert_eq!(frame.keys, []);
    }

    #[test]
    fn letters_for_a_text_field_do_nothing_else() {
        let keyboard = Keyboard {
            typing: true,
            ..Keyboard::default()
        };
        let taps = [
            (KeyCode::W, 'w'),
            (KeyCode::Space, ' '),
            (KeyCode::Enter, '\r'),
        ];
        let frame = frame_of(keyboard, &taps, &Bindings::default());
        assert_eq!(frame.typed, [Typed::Char('w'), Typed::Char(' ')]);
        assert_eq!(frame.keys, [KeyCode::Enter.into()]);
        assert_eq!(frame.steers, []);
    }
}
