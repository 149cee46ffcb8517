//! Keys by their place on the keyboard, and what each is bound to.
//!
//! Steering goes by place, so the WASD block is the same four keys under any layout. A shortcut
//! goes by its letter, so M mutes wherever the layout puts M, and by place if the layout has no
//! Latin letters. A key that the player has chosen always goes by place.

use std::cell::RefCell;

use macroquad::prelude::KeyCode;
use pacarena_shared::units::Dir;
use serde::{Deserialize, Serialize};

/// A place on the keyboard, numbered by the X11 key symbol that a US layout has there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(u16);

/// The keys that can be bound although they print nothing.
const NAMED_KEYS: [(KeyCode, &str); 21] = [
    (KeyCode::Up, "↑"),
    (KeyCode::Left, "←"),
    (KeyCode::Down, "↓"),
    (KeyCode::Right, "→"),
    (KeyCode::Tab, "Tab"),
    (KeyCode::Insert, "Ins"),
    (KeyCode::Delete, "Del"),
    (KeyCode::Home, "Home"),
    (KeyCode::End, "End"),
    (KeyCode::PageUp, "PgUp"),
    (KeyCode::PageDown, "PgDn"),
    (KeyCode::Kp0, "Num 0"),
    (KeyCode::Kp1, "Num 1"),
    (KeyCode::Kp2, "Num 2"),
    (KeyCode::Kp3, "Num 3"),
    (KeyCode::Kp4, "Num 4"),
    (KeyCode::Kp5, "Num 5"),
    (KeyCode::Kp6, "Num 6"),
    (KeyCode::Kp7, "Num 7"),
    (KeyCode::Kp8, "Num 8"),
    (KeyCode::Kp9, "Num 9"),
];

thread_local! {
    /// What each key is known to type. Most systems tell only when the key is pressed.
    static LAYOUT: RefCell<Vec<(Key, char)>> = const { RefCell::new(Vec::new()) };
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self(code as u16)
    }
}

impl Key {
    /// The place where a US layout types this character.
    pub(crate) fn at(us_letter: u8) -> Self {
        Self(us_letter.to_ascii_uppercase().into())
    }

    /// The key that types the Latin `letter`, as far as is known.
    pub(crate) fn typing(letter: u8) -> Option<Self> {
        let known = LAYOUT.with_borrow(|layout| {
            let entry = layout
                .iter()
                .find(|(_, typed)| *typed == char::from(letter));
            entry.map(|&(key, _)| key)
        });
        let us_place = Self::at(letter);
        let types_other_latin = us_place.letter().is_some_and(|typed| typed.is_ascii());
        known.or((!types_other_latin).then_some(us_place))
    }

    /// Notes that this key types `letter` without Shift.
    pub(crate) fn learn(self, letter: char) {
        let letter = letter.to_ascii_lowercase();
        LAYOUT.with_borrow_mut(|layout| {
            layout.retain(|&(key, typed)| key != self && typed != letter);
            layout.push((self, letter));
        });
    }

    pub(crate) fn prints(self) -> bool {
        u8::try_from(self.0).is_ok()
    }

    /// What is printed on it, if it can be bound.
    fn name(self) -> Option<String> {
        let Ok(us_letter) = u8::try_from(self.0) else {
            let named = NAMED_KEYS.iter().find(|(code, _)| self == (*code).into());
            return named.map(|(_, name)| (*name).to_owned());
        };
        let letter = self.letter().unwrap_or(us_letter.into());
        (us_letter != b' ').then(|| letter.to_uppercase().collect())
    }

    fn letter(self) -> Option<char> {
        LAYOUT.with_borrow(|layout| {
            let entry = layout.iter().find(|(key, _)| *key == self);
            entry.map(|&(_, letter)| letter)
        })
    }
}

/// Something that a key can be bound to. The two steering blocks are named for their usual keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Arrows(Dir),
    Wasd(Dir),
    Menu,
    Pause,
    Mute,
    NetGraph,
    Plans,
    Step,
    Faster,
}

enum Usual {
    Place(KeyCode),
    Letter(u8),
}

impl Binding {
    /// Where a layout puts a shortcut's letter on a steering key, the earlier one here has it.
    pub const ALL: [Binding; 15] = [
        Binding::Arrows(Dir::Up),
        Binding::Arrows(Dir::Left),
        Binding::Arrows(Dir::Down),
        Binding::Arrows(Dir::Right),
        Binding::Wasd(Dir::Up),
        Binding::Wasd(Dir::Left),
        Binding::Wasd(Dir::Down),
        Binding::Wasd(Dir::Right),
        Binding::Menu,
        Binding::Pause,
        Binding::Mute,
        Binding::NetGraph,
        Binding::Plans,
        Binding::Step,
        Binding::Faster,
    ];

    /// Its name in the preferences, and its key until another is chosen.
    fn entry(self) -> (&'static str, Usual) {
        use Usual::{Letter, Place};
        match self {
            Binding::Arrows(Dir::Up) => ("up", Place(KeyCode::Up)),
            Binding::Arrows(Dir::Left) => ("left", Place(KeyCode::Left)),
            Binding::Arrows(Dir::Down) => ("down", Place(KeyCode::Down)),
            Binding::Arrows(Dir::Right) => ("right", Place(KeyCode::Right)),
            Binding::Wasd(Dir::Up) => ("second_up", Place(KeyCode::W)),
            Binding::Wasd(Dir::Left) => ("second_left", Place(KeyCode::A)),
            Binding::Wasd(Dir::Down) => ("second_down", Place(KeyCode::S)),
            Binding::Wasd(Dir::Right) => ("second_right", Place(KeyCode::D)),
            Binding::Menu => ("menu", Place(KeyCode::Tab)),
            Binding::Pause => ("pause", Letter(b'p')),
            Binding::Mute => ("mute", Letter(b'm')),
            Binding::NetGraph => ("net_graph", Letter(b'n')),
            Binding::Plans => ("plans", Letter(b'o')),
            Binding::Step => ("step", Place(KeyCode::Period)),
            Binding::Faster => ("faster", Letter(b'f')),
        }
    }
}

/// The keys that the player has chosen in place of the usual ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(Vec<(String, Key)>);

impl Bindings {
    /// What is printed on the key for `binding`.
    pub fn name(&self, binding: Binding) -> String {
        match (self.key(binding), binding.entry().1) {
            (None, Usual::Letter(letter)) => char::from(letter.to_ascii_uppercase()).into(),
            (key, _) => key.and_then(Key::name).unwrap_or_default(),
        }
    }

    /// Binds `key`, and gives whatever had it the old key in exchange. Says whether it could: the
    /// keys that work the menus, and the modifiers, cannot be bound.
    pub fn bind(&mut self, binding: Binding, key: Key) -> bool {
        if key.name().is_none() {
            return false;
        }
        if let (Some(other), Some(freed)) = (self.meaning(key), self.key(binding)) {
            self.set(other, freed);
        }
        self.set(binding, key);
        true
    }

    pub(crate) fn meaning(&self, key: Key) -> Option<Binding> {
        let mut all = Binding::ALL.into_iter();
        all.find(|&binding| self.key(binding) == Some(key))
    }

    fn key(&self, binding: Binding) -> Option<Key> {
        let (name, usual) = binding.entry();
        let chosen = self.0.iter().find(|(bound, _)| bound == name);
        match (chosen, usual) {
            (Some(&(_, key)), _) => Some(key),
            (None, Usual::Place(code)) => Some(code.into()),
            (None, Usual::Letter(letter)) => Key::typing(letter),
        }
    }

    fn set(&mut self, binding: Binding, key: Key) {
        let (name, _) = binding.entry();
        self.0.retain(|(bound, _)| bound != name);
        self.0.push((name.to_owned(), key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_taken_key_swaps_the_two() {
        let (mut keys, up) = (Bindings::default(), Binding::Wasd(Dir::Up));
        assert!(keys.bind(up, KeyCode::P.into()));
        assert_eq!(keys.meaning(KeyCode::P.into()), Some(up));
        assert_eq!(keys.meaning(KeyCode::W.into()), Some(Binding::Pause));
        assert_eq!(keys.name(Binding::Pause), "W");
    }

    #[test]
    fn the_keys_that_work_the_menus_cannot_be_bound() {
        let mut keys = Bindings::default();
        for code in [KeyCode::Escape, KeyCode::Space, KeyCode::LeftShift] {
            assert!(!keys.bind(Binding::Mute, code.into()), "{code:?}");
        }
        assert_eq!(keys, Bindings::default());
    }

    #[test]
    fn a_key_is_named_as_the_layout_prints_it() {
        Key::at(b'w').learn('z');
        Key::at(b'm').learn(',');
        let keys = Bindings::default();
        assert_eq!(keys.name(Binding::Wasd(Dir::Up)), "Z");
        assert_eq!(keys.name(Binding::Mute), "M");
        assert_eq!(keys.name(Binding::Arrows(Dir::Left)), "←");
    }
}
