//! Compiles the Fluent files in `assets/words`, so that the browser downloads no parser and no
//! plural rules for other languages.
//!
//! Each English message becomes a function, with its variables as parameters in alphabetical
//! order. Each language becomes one string in the form that `src/words/pattern.rs` reads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;
use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

#[path = "../src/words/marks.rs"]
mod marks;

const FOLDER: &str = "assets/words";
const ENGLISH: &str = "en";

type Messages = BTreeMap<String, Pattern<String>>;

/// One way in which a message can come out: its text, if these variables have these values.
#[derive(Clone, Default)]
struct Variant {
    conditions: Vec<(String, String)>,
    pieces: Vec<Piece>,
}

#[derive(Clone)]
enum Piece {
    Text(String),
    Variable(String),
}

pub fn compile() {
    println!("cargo::rerun-if-changed={FOLDER}");
    let files = fs::read_dir(FOLDER).expect("the words are there");
    let paths = files.map(|file| file.expect("the folder can be read").path());
    let languages: BTreeMap<String, Messages> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "ftl"))
        .map(|path| (tag_of(&path), parse(&path)))
        .collect();
    let english = &languages[ENGLISH];
    let parameters: BTreeMap<&String, Vec<String>> = english
        .iter()
        .filter(|(key, _)| !key.starts_with('-'))
        .map(|(key, pattern)| (key, variables(&expand(pattern, english))))
        .collect();

    let signatures: Vec<String> = parameters
        .iter()
        .map(|(key, names)| format!("{key} {}", names.join(" ")))
        .collect();
    let tables: String = languages
        .iter()
        .map(|(tag, messages)| table(tag, messages, english, &parameters))
        .collect();
    let functions: String = (parameters.iter().enumerate())
        .map(|(index, (key, names))| function(index, key, names))
        .collect();
    let out = env::var("OUT_DIR").expect("cargo sets it");
    let catalogue = format!(
        "const SIGNATURES: &str = {:?};\npub const LANGUAGES: &[Language] = &[{tables}];",
        signatures.join("\n")
    );
    for (name, code) in [("catalogue.rs", catalogue), ("messages.rs", functions)] {
        fs::write(Path::new(&out).join(name), code).expect("the output can be written");
    }
}

fn tag_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// Messages by their key, and terms by theirs with its leading dash.
fn parse(path: &Path) -> Messages {
    let source = fs::read_to_string(path).expect("a Fluent file is UTF-8");
    let resource = fluent_syntax::parser::parse(source.clone()).unwrap_or_else(|(_, errors)| {
        let line = source[..errors[0].pos.start].lines().count();
        panic!("{} line {line}: {}", path.display(), errors[0].kind)
    });
    let entries = resource.body.into_iter().filter_map(|entry| match entry {
        Entry::Message(message) => Some((message.id.name, message.value?)),
        Entry::Term(term) => Some((format!("-{}", term.id.name), term.value)),
        _ => None,
    });
    entries.collect()
}

/// Every variant of a pattern, with those that are defaults after the others.
fn expand(pattern: &Pattern<String>, messages: &Messages) -> Vec<Variant> {
    let mut variants = vec![Variant::default()];
    for element in &pattern.elements {
        let endings = match element {
            PatternElement::TextElement { value } => only(Piece::Text(value.clone())),
            PatternElement::Placeable { expression } => expand_placeable(expression, messages),
        };
        let joined = variants.iter().flat_map(|start| {
            endings.iter().map(|ending| Variant {
                conditions: [&start.conditions[..], &ending.conditions].concat(),
                pieces: [&start.pieces[..], &ending.pieces].concat(),
            })
        });
        variants = joined.collect();
    }
    variants
}

fn expand_placeable(expression: &Expression<String>, messages: &Messages) -> Vec<Variant> {
    let referred = |key: &str| {
        let pattern = messages.get(key);
        expand(pattern.unwrap_or_else(|| panic!("no {key}")), messages)
    };
    match expression {
        Expression::Inline(InlineExpression::VariableReference { id }) => {
            only(Piece::Variable(id.name.clone()))
        }
        Expression::Inline(InlineExpression::StringLiteral { value }) => {
            only(Piece::Text(unescape_unicode_to_string(value).into_owned()))
        }
        Expression::Inline(InlineExpression::MessageReference { id, .. }) => referred(&id.name),
        Expression::Inline(InlineExpression::TermReference { id, .. }) => {
            referred(&format!("-{}", id.name))
        }
        Expression::Select {
            selector: InlineExpression::VariableReference { id },
            variants,
        } => {
            let mut choices: Vec<_> = variants.iter().collect();
            choices.sort_by_key(|choice| choice.default);
            let mut all = Vec::new();
            for choice in choices {
                let (VariantKey::Identifier { name: value } | VariantKey::NumberLiteral { value }) =
                    &choice.key;
                let condition = (!choice.default).then(|| (id.name.clone(), value.clone()));
                for mut variant in expand(&choice.value, messages) {
                    variant.conditions.extend(condition.clone());
                    all.push(variant);
                }
            }
            all
        }
        other => panic!("Fluent's functions are not supported: {other:?}"),
    }
}

fn only(piece: Piece) -> Vec<Variant> {
    vec![Variant {
        conditions: Vec::new(),
        pieces: vec![piece],
    }]
}

fn variables(variants: &[Variant]) -> Vec<String> {
    let mut names = BTreeSet::new();
    for variant in variants {
        names.extend(variant.conditions.iter().map(|(name, _)| name.clone()));
        for piece in &variant.pieces {
            if let Piece::Variable(name) = piece {
                names.insert(name.clone());
            }
        }
    }
    names.into_iter().collect()
}

/// One language as Rust. A message that it lacks stays in English.
fn table(
    tag: &str,
    messages: &Messages,
    english: &Messages,
    parameters: &BTreeMap<&String, Vec<String>>,
) -> String {
    let encoded: Vec<String> = parameters
        .iter()
        .map(|(&key, names)| {
            let source = if messages.contains_key(key) {
                messages
            } else {
                english
            };
            let digit = |name: &String| {
                let place = names.iter().position(|known| known == name);
                place.unwrap_or_else(|| panic!("{tag}.ftl: {key} has no ${name} in English"))
            };
            let variants = expand(&source[key], source);
            let variants: Vec<_> = variants.iter().map(|one| encode(one, digit)).collect();
            variants.join(marks::NEXT_VARIANT)
        })
        .collect();
    format!(
        "Language {{ tag: {tag:?}, plurals: {:?}, messages: {:?} }},",
        plurals(tag),
        encoded.join(marks::NEXT_MESSAGE)
    )
}

fn encode(variant: &Variant, digit: impl Fn(&String) -> usize) -> String {
    let mut code = String::new();
    for (name, value) in &variant.conditions {
        code += &format!("{}{value}{}", digit(name), marks::CONDITION_END);
    }
    for piece in &variant.pieces {
        match piece {
            Piece::Text(text) => code += &text.replace('\n', " "),
            Piece::Variable(name) => code += &format!("{}{}", marks::VARIABLE, digit(name)),
        }
    }
    code
}

/// For each whole number, its category's place in `marks::PLURAL_CATEGORIES`.
fn plurals(tag: &str) -> String {
    let identifier: LanguageIdentifier = tag.parse().expect("a file is named by its language tag");
    let language = LanguageIdentifier::from_parts(identifier.language, None, None, &[]);
    let rules = PluralRules::create(language, PluralRuleType::CARDINAL)
        .unwrap_or_else(|_| panic!("Unicode has no plural rules for {tag}"));
    let places = (0..2 * marks::PLURAL_PERIOD).map(|number| {
        let name = match rules.select(number).expect("it is a number") {
            PluralCategory::ZERO => "zero",
            PluralCategory::ONE => "one",
            PluralCategory::TWO => "two",
            PluralCategory::FEW => "few",
            PluralCategory::MANY => "many",
            PluralCategory::OTHER => "other",
        };
        let place = marks::PLURAL_CATEGORIES.iter().position(|&one| one == name);
        place.expect("all are listed").to_string()
    });
    places.collect()
}

fn function(index: usize, key: &str, names: &[String]) -> String {
    let list = |each: fn(&String) -> String| names.iter().map(each).collect::<String>();
    format!(
        "pub fn {}{}({}) -> Text {{ message({index}, &[{}]) }}\n",
        key.replace('-', "_"),
        if names.is_empty() { "" } else { "<'a>" },
        list(|name| format!("{name}: impl Into<Argument<'a>>,")),
        list(|name| format!("{name}.into(),")),
    )
}
