//! Turns the files under `assets` into what the client embeds.

#[path = "build/words.rs"]
mod words;

fn main() {
    words::compile();
}
