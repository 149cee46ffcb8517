//! One HTTP request on a thread of its own.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, LazyLock};

use ureq::Agent;
use ureq::http::header::{AUTHORIZATION, CONTENT_TYPE};
use ureq::http::{Method, Request};
use ureq::tls::{Certificate, TlsConfig};

use super::owner::authorization;
use super::runtime::CONNECT_LIMIT;
use crate::platform::devices::MAX_FILE_BYTES;
use crate::platform::network::{REQUEST_LIMIT, Response};

/// Trusts what the system trusts and, like the game's socket, goes through no proxy.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots
        .iter()
        .map(|root| Certificate::from_der(root).to_owned());
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()))
        .root_certs(roots.into());
    Agent::config_builder()
        .tls_config(tls.build())
        .proxy(None)
        .http_status_as_error(false)
        .max_idle_connections(0)
        .timeout_connect(Some(CONNECT_LIMIT))
        .timeout_global(Some(REQUEST_LIMIT))
        .build()
        .into()
});

pub(in crate::platform) struct Fetch(Receiver<Result<Response, String>>);

impl Fetch {
    /// Posts `json`, or gets if there is none.
    pub fn start(url: String, json: Option<String>) -> Self {
        let (sender, receiver) = channel();
        std::thread::spawn(move || sender.send(exchange(&url, json).map_err(describe)).ok());
        Self(receiver)
    }

    pub fn poll(&mut self) -> Option<Result<Response, String>> {
        self.0.try_recv().ok()
    }

    pub fn wait(&self) -> Result<Response, String> {
        self.0.recv().map_err(|error| error.to_string())?
    }
}

fn exchange(url: &str, json: Option<String>) -> Result<Response, ureq::Error> {
    let mut request = Request::builder().uri(url);
    if let Some(secret) = authorization(url) {
        request = request.header(AUTHORIZATION, secret);
    }
    let mut response = match json {
        Some(json) => {
            let post = request.method(Method::POST);
            AGENT.run(post.header(CONTENT_TYPE, "application/json").body(json)?)
        }
        None => AGENT.run(request.body(())?),
    }?;
    let status = response.status().as_u16();
    let body = response
        .body_mut()
        .with_config()
        .limit(MAX_FILE_BYTES.into());
    Ok(Response {
        status,
        body: body.read_to_vec()?,
    })
}

fn describe(error: ureq::Error) -> String {
    match error {
        ureq::Error::Io(error) => error.to_string(),
        ureq::Error::Timeout(_) => "no answer in time".to_owned(),
        other => other.to_string(),
    }
}
