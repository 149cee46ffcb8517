//! The secret that makes this program the owner of the server inside it. No other server sees it.

use std::sync::Mutex;

use pacarena_shared::address::ServerAddress;

/// Each running server's base without its scheme, and the `Authorization` header for it.
static OWNED: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

/// While this lasts, requests to its server carry the secret.
pub struct Ownership(String);

impl Ownership {
    pub fn claim(server: &ServerAddress, secret: &str) -> Self {
        let base = without_scheme(&server.to_string()).to_owned();
        let header = format!("Bearer {secret}");
        OWNED.lock().unwrap().push((base.clone(), header));
        Self(base)
    }
}

impl Drop for Ownership {
    fn drop(&mut self) {
        OWNED.lock().unwrap().retain(|(base, _)| *base != self.0);
    }
}

pub fn authorization(url: &str) -> Option<String> {
    let (owned, url) = (OWNED.lock().unwrap(), without_scheme(url));
    let (_, header) = owned.iter().find(|(base, _)| url.starts_with(base))?;
    Some(header.clone())
}

fn without_scheme(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, rest)| rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_secret_goes_to_its_own_server_only_and_only_while_that_runs() {
        let ownership = Ownership::claim(&"127.0.0.1:70".parse().unwrap(), "word");
        let own = "ws://127.0.0.1:70/r/AB/ws";
        assert_eq!(authorization(own).unwrap(), "Bearer word");
        for other in ["http://127.0.0.1:700/", "http://den/http://127.0.0.1:70/"] {
            assert_eq!(authorization(other), None, "{other}");
        }
        drop(ownership);
        assert_eq!(authorization(own), None);
    }
}
