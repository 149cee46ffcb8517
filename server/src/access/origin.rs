//! Whether a request was made by a page of some other site.

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue};

/// Programs send no `Origin`, and are never foreign.
pub fn is_foreign(headers: &HeaderMap, allowed: &[String]) -> bool {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok());
    let is_welcome = |origin: &HeaderValue| {
        let origin = normalise(origin.to_str().unwrap_or_default());
        let own = host
            .into_iter()
            .flat_map(|host| ["http", "https"].map(|scheme| format!("{scheme}://{host}")));
        own.chain(allowed.iter().cloned())
            .any(|site| normalise(&site) == origin)
    };
    !headers.get_all(ORIGIN).iter().all(is_welcome)
}

/// As browsers write an origin: in lower case, and without its scheme's usual port.
fn normalise(origin: &str) -> String {
    let origin = origin.trim_end_matches('/').to_ascii_lowercase();
    let usual_port = if origin.starts_with("https:") {
        ":443"
    } else {
        ":80"
    };
    origin
        .strip_suffix(usual_port)
        .unwrap_or(&origin)
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_must_be_the_host_asked_for_or_an_allowed_one() {
        for (host, origin, foreign) in [
            ("game.example:7450", "http://Game.example:7450", false),
            ("game.example:443", "https://game.example", false),
            ("game.example:80", "http://game.example", false),
            ("game.example", "https://game.example:443", false),
            ("game.example", "https://friend.example", false),
            ("game.example:443", "http://game.example", true),
            ("game.example:7450", "http://game.example", true),
            ("game.example", "https://game.example:8443", true),
            (
                "game.example:7450",
                "http://game.example:7450.evil.example",
                true,
            ),
            ("game.example", "null", true),
            ("game.example", "", true),
        ] {
            let headers = [(HOST, host), (ORIGIN, origin)]
                .map(|(name, value)| (name, value.parse().unwrap()));
            let allowed = ["https://friend.example:443/".into()];
            assert_eq!(
                is_foreign(&HeaderMap::from_iter(headers), &allowed),
                foreign,
                "{host} {origin}"
            );
        }
        assert!(!is_foreign(&HeaderMap::new(), &[]));
    }
}
