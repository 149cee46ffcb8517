//! Times a link becoming a seat in Chromium on loopback, each time with an empty cache.
//!
//! It needs a server with the browser client in it:
//! `cargo run --release --package pacarena-tests --example link_to_seat`

use std::time::Instant;

use pacarena_tests::harness::{Browser, Device, Server, Tab};
use serde_json::json;

const RUNS: usize = 5;

fn main() {
    let server = Server::start(&[]);
    let mut browser = Browser::start();
    let mut times = [(); RUNS].map(|()| {
        let link = server.link(&server.make_room(&json!({})));
        let mut page = browser.page(Device::PHONE);
        let start = Instant::now();
        page.visit(&link);
        let name = page.player_name();
        page.shows("its row in the ranking", |row| {
            row.role == "listitem" && row.label.contains(&name)
        });
        let time = start.elapsed();
        println!("{} ms, {} bytes", time.as_millis(), page.bytes_downloaded());
        time
    });
    times.sort();
    println!("median of {RUNS}: {} ms", times[RUNS / 2].as_millis());
}
