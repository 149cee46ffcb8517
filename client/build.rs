//! Turns the files under `assets` into what the client embeds.

#[path = "build/sprites.rs"]
mod sprites;
#[path = "build/words.rs"]
mod words;

fn main() {
    sprites::compile();
    words::compile();
}
