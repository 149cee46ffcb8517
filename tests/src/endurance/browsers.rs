//! A crowd of browsers behind one address, against a server with no options. Each opens six
//! connections, mistypes the code, joins, reloads, makes a room and presses Quick play.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::Barrier;
use std::thread::{self, sleep};
use std::time::Duration;

use pacarena_shared::protocol::http::{QuickRoom, RoomCreated};
use pacarena_shared::protocol::{Join, JoinRole};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::harness::Server;
use crate::wire::{Peer, Site};

const CONNECTIONS_EACH: usize = 6;
const ARRIVAL_TIME: Duration = Duration::from_secs(5);

/// Returns what went wrong, for each browser that was refused anything.
pub fn run(count: u32) -> Vec<String> {
    let server = Server::start(&[]);
    let site = &Site::new(server.address());
    let code = &site.make_room(json!({})).code;
    let everyone_is_in = &Barrier::new(count as usize);
    thread::scope(|scope| {
        let arrive = |number| {
            scope.spawn(move || {
                sleep(ARRIVAL_TIME * number / count);
                let held = visit(site, code);
                everyone_is_in.wait();
                held.err()
            })
        };
        let browsers: Vec<_> = (0..count).map(arrive).collect();
        browsers
            .into_iter()
            .filter_map(|browser| browser.join().unwrap())
            .collect()
    })
}

/// Gives all that a browser would still hold open.
fn visit(site: &Site, code: &str) -> Result<(Vec<TcpStream>, Peer), String> {
    let mut idle = load_page(site)?;
    let player = || Join::new("", JoinRole::Player);
    match site.try_join(&format!("{code}X"), player()) {
        Err(refusal) if refusal == "no_such_room" => {}
        other => return Err(format!("a mistyped code gave {:?}", other.map(drop))),
    }
    let token = Some(site.try_join(code, player())?.1.token);
    idle.extend(load_page(site)?);
    site.try_join(code, Join { token, ..player() })?;
    site.try_join(&post::<QuickRoom>(site, "/api/quick")?.code, player())?
        .1
        .seat
        .ok_or("no seat")?;
    let own: RoomCreated = post(site, "/api/rooms")?;
    Ok((
        idle,
        site.try_join(&own.code, player().hosting(&own.host_token))?
            .0,
    ))
}

fn load_page(site: &Site) -> Result<Vec<TcpStream>, String> {
    let fetch = |_| {
        let (mut stream, mut status) = (site.connect(), String::new());
        stream.write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n").ok();
        BufReader::new(&stream).read_line(&mut status).ok();
        if status.contains("200") {
            Ok(stream)
        } else {
            Err(format!("the page gave {status:?}"))
        }
    };
    (0..CONNECTIONS_EACH).map(fetch).collect()
}

fn post<T: DeserializeOwned>(site: &Site, path: &str) -> Result<T, String> {
    let answer = site
        .ask("POST", path, "")
        .map_err(|error| error.to_string())?;
    if answer.status == 200 {
        Ok(answer.json())
    } else {
        Err(answer.refusal())
    }
}
