use std::io::{Read, Write};
use std::thread;

use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_tests::endurance::browsers;
use pacarena_tests::harness::{Observer, wait_for};
use pacarena_tests::wire::Site;
use serde_json::json;

use super::{BEHIND_PROXY, serve};

fn refusal_to_join(site: &Site, code: &str) -> Option<String> {
    site.try_join(code, Join::new("Ada", JoinRole::Spectator))
        .err()
}

#[test]
fn a_class_behind_one_address_is_refused_nothing() {
    assert_eq!(browsers::run(100), [""; 0]);
}

#[test]
fn at_a_cap_idle_connections_are_closed_and_only_then_is_anyone_told_why() {
    for (flag, status, code) in [
        ("--per-address-limit=3", 429, "too_many_connections"),
        ("--max-connections=3", 503, "server_full"),
    ] {
        let (_server, site) = serve(&[flag]);
        let room = site.make_room(json!({})).code;
        let mut idle = [(); 3].map(|()| site.connect());
        idle[0].write_all(b"GET /healthz HTTP/1.1\r\n\r\n").unwrap();
        idle[0].read_exact(&mut [0]).unwrap();
        let watch = |_| Observer::watch(site.address(), &room);
        let mut held: Vec<_> = (0..3).map(watch).collect();
        for stream in &mut idle {
            stream.set_nonblocking(true).unwrap();
            stream
                .read_to_end(&mut Vec::new())
                .expect("it has been closed");
        }
        assert_eq!(site.get("/healthz").refusal(), format!("{status} {code}"));
        assert_eq!(refusal_to_join(&site, "ANY").unwrap(), code);
        let forwarded = site.from("192.0.2.1").get("/healthz").text();
        assert_eq!(forwarded.contains("--trusted-proxy"), status == 429);
        held.pop();
        wait_for("a free place", || {
            site.ask("GET", "/healthz", "")
                .ok()
                .filter(|answer| answer.status == 200)
        });
    }
}

#[test]
fn a_socket_in_a_room_counts_against_its_forwarded_address() {
    let (_server, site) = serve(&[BEHIND_PROXY, "--per-address-limit=2"]);
    let code = site.make_room(json!({})).code;
    let held = ["2001:db8::1", "2001:db8::2"]
        .map(|address| site.from(address).join(&code, "Ada", JoinRole::Spectator));
    assert_eq!(
        refusal_to_join(&site.from("2001:db8::3"), &code).unwrap(),
        "too_many_connections"
    );
    assert_eq!(refusal_to_join(&site.from("2001:db8:0:1::1"), &code), None);
    drop(held);
    wait_for("a free place", || {
        refusal_to_join(&site.from("2001:db8::3"), &code)
            .is_none()
            .then_some(())
    });
}

#[test]
fn a_full_server_takes_empty_rooms_from_whoever_has_most_by_an_address_that_cannot_be_forged() {
    let refusal = |flags: &[&str]| {
        let (_server, site) = serve(flags);
        let mut answers = (0..30).map(|index| {
            site.from(&format!("192.0.2.{index}"))
                .post("/api/rooms", "")
        });
        answers
            .find(|answer| answer.status != 200)
            .map(|answer| answer.refusal())
    };
    assert_eq!(refusal(&["--max-rooms=20"]), None);
    assert_eq!(
        refusal(&["--max-rooms=20", BEHIND_PROXY]).unwrap(),
        "503 server_full"
    );
}

#[test]
fn an_address_out_of_guesses_learns_nothing_and_others_still_join() {
    let (_server, site) = serve(&[BEHIND_PROXY]);
    let private = site.make_room(json!({})).code;
    let public = site
        .get("/api/rooms")
        .json::<Vec<RoomSummary>>()
        .remove(0)
        .code;
    let guesser = site.from("192.0.2.1");
    let mut guesses =
        (0..2_000).map(|guess| refusal_to_join(&guesser, &format!("A{guess}")).unwrap());
    let allowed = guesses
        .position(|refusal| refusal != "no_such_room")
        .unwrap();
    assert!(allowed >= 1_024);
    // The allowance grows back, so each try first uses it up.
    let right_guess = wait_for("a right guess to be refused", || {
        refusal_to_join(&guesser, "AWRONG");
        refusal_to_join(&guesser, &private)
    });
    assert_eq!(right_guess, "too_many_guesses");
    assert_eq!(refusal_to_join(&guesser, &public), None);
    assert_eq!(refusal_to_join(&site.from("192.0.2.2"), &private), None);
}

#[test]
fn whoever_stalls_before_joining_is_dropped() {
    let (_server, site) = serve(&[]);
    let code = site.make_room(json!({})).code;
    thread::scope(|scope| {
        scope.spawn(|| assert_eq!(site.exchange(b""), ""));
        scope.spawn(|| site.exchange(b"GET /healthz HTTP/1.1\r\nHost: a"));
        scope.spawn(|| {
            assert!(
                site.exchange(b"GET /healthz HTTP/1.1\r\n\r\n")
                    .starts_with("HTTP/1.1 200")
            )
        });
        scope.spawn(|| {
            let heard = site.exchange(b"POST /api/rooms HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
            assert!(heard.starts_with("HTTP/1.1 408"), "{heard}");
        });
        for code in [&code, "ANOWHERE"] {
            scope.spawn(|| {
                site.open(code)
                    .socket
                    .get_mut()
                    .read_to_end(&mut Vec::new())
                    .unwrap()
            });
        }
    });
}
