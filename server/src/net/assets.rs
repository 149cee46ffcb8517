//! Serves the browser client that `build.rs` packed into this program.
//!
//! The page names its files by relative addresses, so it works under any sub-path. Those
//! addresses hold a hash of the files, so a browser keeps them until the server changes.

use axum::Router;
use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use pacarena_shared::address::minted_code;

struct File {
    name: &'static str,
    media_type: &'static str,
    plain: &'static [u8],
    /// Browsers accept Brotli only over TLS, and most links to a game are plain HTTP.
    gzip: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/files.rs"));
const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/page.html"));

/// Older Safari does not count the page's own WebSocket as `'self'`.
const CONTENT_POLICY: &str =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:";
const KEEP_FOR_A_YEAR: &str = "public, max-age=31536000, immutable";
const ASK_EACH_TIME: &str = "no-cache";

/// The routes of every page that people open, and of the files behind them.
pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async |request| page("./", &request)))
        .route("/{code}", get(bare_code))
        .route("/r/{code}", get(async |request| page("../", &request)))
        .route("/r/{code}/", get(async |request| page("../../", &request)))
        .route("/replay/{id}", get(async |request| page("../", &request)))
        .route("/assets/{version}/{name}", get(file))
}

/// People who are told a code type it straight after the server's name.
async fn bare_code(Path(typed): Path<String>) -> Response {
    match minted_code(&typed) {
        Some(code) => Redirect::temporary(&format!("r/{code}")).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// The server's base as this request's sender knows it. Chat programs fetch a link's picture only
/// from a whole address.
fn public_base(request: &HeaderMap) -> Option<String> {
    let text = |name| request.get(name).and_then(|value| value.to_str().ok());
    let scheme = text("x-forwarded-proto").unwrap_or("http");
    let prefix = text("x-forwarded-prefix").unwrap_or_default();
    let base = format!(
        "{scheme}://{}{}/",
        text("host")?,
        prefix.trim_end_matches('/')
    );
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ":/.-_[]".contains(letter);
    base.chars().all(is_plain).then_some(base)
}

/// The page, for an address from which `root` leads to the server's base.
fn page(root: &str, request: &HeaderMap) -> Response {
    let html = PAGE
        .replace("{root}", root)
        .replace("{assets}", &format!("assets/{VERSION}"))
        .replace("{base}", public_base(request).as_deref().unwrap_or(root));
    let headers = [
        (header::CACHE_CONTROL, ASK_EACH_TIME),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        // The address of a private room is its key.
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, Html(html)).into_response()
}

async fn file(Path((version, name)): Path<(String, String)>, request: HeaderMap) -> Response {
    let Some(file) = FILES.iter().find(|file| file.name == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    // While nodes are upgraded in turn, one may be asked for another's version.
    let caching = if version == VERSION {
        KEEP_FOR_A_YEAR
    } else {
        ASK_EACH_TIME
    };
    let headers = [
        (header::CONTENT_TYPE, file.media_type),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
    ];
    if http_serve::should_gzip(&request) {
        (headers, [(header::CONTENT_ENCODING, "gzip")], file.gzip).into_response()
    } else {
        (headers, file.plain).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn ask(version: &str, name: &str, codings: &str) -> Response {
        let request = HeaderMap::from_iter([(header::ACCEPT_ENCODING, codings.parse().unwrap())]);
        file(Path((version.to_owned(), name.to_owned())), request).await
    }

    #[tokio::test]
    async fn a_file_is_compressed_only_for_those_who_accept_it() {
        for (codings, compressed) in [("br, gzip;q=0.5", true), ("gzip; q=0", false), ("", false)] {
            let response = ask(VERSION, "page.css", codings).await;
            let is_marked = response.headers().contains_key(header::CONTENT_ENCODING);
            let body = axum::body::to_bytes(response.into_body(), usize::MAX)
                .await
                .unwrap();
            assert_eq!(is_marked, compressed, "{codings}");
            assert_eq!(body.starts_with(b"\x1f\x8b"), compressed, "{codings}");
        }
    }

    #[test]
    fn the_preview_has_the_address_that_was_asked_for_unless_that_is_markup() {
        let base = |host: &str| {
            let headers = [
                ("host", host),
                ("x-forwarded-proto", "https"),
                ("x-forwarded-prefix", "/pacarena/"),
            ];
            let parsed =
                headers.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
            public_base(&HeaderMap::from_iter(parsed))
        };
        assert_eq!(base("den:8443").unwrap(), "https://den:8443/pacarena/");
        assert_eq!(base("\"><script>"), None);
    }

    #[tokio::test]
    async fn a_code_after_the_servers_name_leads_to_its_room() {
        let answer = |path: &str| bare_code(Path(path.to_owned()));
        assert_eq!(
            answer("a7sw-2u93").await.headers()[header::LOCATION],
            "r/A7SW2U93"
        );
        assert_eq!(answer("favicon.ico").await.status(), StatusCode::NOT_FOUND);
    }

    #[tokio::test]
    async fn only_this_versions_files_are_kept() {
        for (version, caching) in [(VERSION, KEEP_FOR_A_YEAR), ("older", ASK_EACH_TIME)] {
            let response = ask(version, "page.css", "gzip").await;
            assert_eq!(response.headers()[header::CACHE_CONTROL], caching);
        }
        let unknown = ask(VERSION, "../Cargo.toml", "gzip").await;
        assert_eq!(unknown.status(), StatusCode::NOT_FOUND);
    }
}
