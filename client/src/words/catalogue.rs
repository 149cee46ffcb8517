//! The compiled languages, and which of them this thread speaks.

use std::cell::RefCell;
use std::fmt;
use std::ops::Deref;

use super::marks::NEXT_MESSAGE;
use super::pattern::{Argument, fill};

// `LANGUAGES`, and `SIGNATURES`: a line for each message, with its key and its parameters' names.
include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

const ENGLISH: &str = "en";

#[derive(Debug)]
pub struct Language {
    /// Its file's name, such as `zh-Hans`.
    pub tag: &'static str,
    plurals: &'static str,
    messages: &'static str,
}

/// Words to show, with the key of the message that gave them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub key: &'static str,
    pub text: String,
}

/// A language with its messages split apart.
struct Loaded {
    language: &'static Language,
    /// Each message's key, its parameters' names and its pattern, in the order of the keys.
    messages: Vec<(&'static str, &'static str, &'static str)>,
}

thread_local! {
    static CURRENT: RefCell<Loaded> = RefCell::new(Loaded::new(Language::best_for(&[])));
}

impl Language {
    /// The first of `wanted` that there is a file for, whatever its region, or else English.
    pub fn best_for(wanted: &[String]) -> &'static Language {
        let primary = |tag: &str| {
            let letters = tag.chars().take_while(char::is_ascii_alphabetic);
            letters.collect::<String>().to_ascii_lowercase()
        };
        let mut tags = wanted.iter().map(String::as_str).chain([ENGLISH]);
        let found = tags.find_map(|tag| {
            let exact = LANGUAGES.iter().find(|known| known.tag == tag);
            exact.or_else(|| {
                LANGUAGES
                    .iter()
                    .find(|one| primary(one.tag) == primary(tag))
            })
        });
        found.expect("English is built in")
    }

    pub fn current() -> &'static Language {
        CURRENT.with_borrow(|current| current.language)
    }

    /// Makes this the language of all words from now on.
    pub fn select(&'static self) {
        if Language::current().tag != self.tag {
            CURRENT.set(Loaded::new(self));
        }
    }

    /// What it calls itself.
    pub fn name(&'static self) -> &'static str {
        Loaded::new(self).pattern("language-name")
    }
}

impl Loaded {
    fn new(language: &'static Language) -> Self {
        let lines = SIGNATURES.split(NEXT_MESSAGE);
        let messages = lines.zip(language.messages.split(NEXT_MESSAGE));
        let messages = messages.map(|(signature, pattern)| {
            let (key, parameters) = signature.split_once(' ').unwrap_or((signature, ""));
            (key, parameters, pattern)
        });
        Self {
            language,
            messages: messages.collect(),
        }
    }

    fn index(&self, key: &str) -> Option<usize> {
        let found = self.messages.binary_search_by(|message| message.0.cmp(key));
        found.ok()
    }

    fn pattern(&self, key: &str) -> &'static str {
        self.index(key).map_or("", |index| self.messages[index].2)
    }
}

pub(super) fn message(index: usize, arguments: &[Argument]) -> Text {
    CURRENT.with_borrow(|current| {
        let (key, _, pattern) = current.messages[index];
        let text = fill(pattern, arguments, current.language.plurals, number);
        Text { key, text }
    })
}

/// The message with a key that is known only at run time, if `argument` has all that it needs.
pub fn find<'a>(key: &str, argument: &dyn Fn(&str) -> Option<Argument<'a>>) -> Option<Text> {
    let index = CURRENT.with_borrow(|current| current.index(key))?;
    let names = CURRENT.with_borrow(|current| current.messages[index].1);
    let arguments: Option<Vec<_>> = names.split_whitespace().map(argument).collect();
    Some(message(index, &arguments?))
}

/// `1234567` as "1,234,567", or as the language groups it.
pub fn number(value: u32) -> String {
    if value < 1000 {
        return value.to_string();
    }
    let separator = CURRENT.with_borrow(|current| current.pattern("digit-separator"));
    format!("{}{separator}{:03}", number(value / 1000), value % 1000)
}

impl Text {
    /// Text that no language changes: a name, a link or a number.
    pub fn plain(text: impl Into<String>) -> Self {
        Self {
            key: "",
            text: text.into(),
        }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}
