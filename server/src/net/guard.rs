//! The checks that every request passes before its handler, and the count of those turned down.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use pacarena_shared::protocol::Refusal;
use pacarena_shared::protocol::http::ErrorBody;

use super::admission::ConnectionPermit;
use super::advice::UNTRUSTED_PROXY;
use super::listener::ConnectionInfo;
use super::state::AppState;
use crate::access::{Denial, FORWARDED_FOR, QuotaPermit, Visitor, is_foreign, is_proxy};

/// A request's sender and its place under the caps, which a WebSocket keeps while it is open.
#[derive(Clone)]
pub struct RequestInfo {
    pub visitor: Visitor,
    /// Set if the request is past a cap.
    pub denial: Option<Denial>,
    /// Set if its address is banned. It may still load the page, which then says so.
    pub ban: Option<Denial>,
    by_untrusted_proxy: bool,
    _permit: Arc<ConnectionPermit>,
    _forwarded: Option<Arc<QuotaPermit>>,
}

impl RequestInfo {
    /// What this sender is told of a denial.
    pub fn refusal(&self, denial: Denial) -> Refusal {
        let blames_address = denial.status() == StatusCode::TOO_MANY_REQUESTS;
        let mut refusal = Refusal::from(denial);
        if blames_address && self.by_untrusted_proxy {
            refusal.message += &format!(" ({UNTRUSTED_PROXY})");
        }
        refusal
    }
}

/// Refuses foreign pages, gives every other request its [`RequestInfo`], and words the denials.
pub async fn identify(
    State(app): State<Arc<AppState>>,
    Extension(ConnectionInfo { peer, permit }): Extension<ConnectionInfo>,
    mut request: Request,
    next: Next,
) -> Response {
    let (config, headers) = (&app.config, request.headers());
    let visitor = Visitor::identify(
        peer,
        headers,
        &config.trusted_proxy,
        config.owner_secret.as_deref(),
    );
    let by_proxy = is_proxy(peer, &config.trusted_proxy);
    let forwarded = by_proxy
        .then(|| app.admission.admit_forwarded(visitor.address))
        .transpose();
    let info = RequestInfo {
        visitor,
        denial: permit.denial.clone().or(forwarded.as_ref().err().cloned()),
        ban: app.lobby.ban_on(visitor.address),
        by_untrusted_proxy: !by_proxy && headers.contains_key(FORWARDED_FOR),
        _permit: permit,
        _forwarded: forwarded.ok().flatten().map(Arc::new),
    };
    if info.by_untrusted_proxy {
        app.advice.note_untrusted_proxy(peer);
    }
    let mut response = if is_foreign(headers, &config.allow_origin) {
        Denial::ForeignOrigin.into_response()
    } else {
        request.extensions_mut().insert(info.clone());
        next.run(request).await
    };
    if let Some(denial) = response.extensions_mut().remove::<Denial>() {
        app.count_refusal(&denial);
        app.advice.note_denial(&denial);
        let error = info.refusal(denial);
        response = (response.status(), Json(ErrorBody { error })).into_response();
    }
    response
        .headers_mut()
        .insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Answers a request that is past a cap with its refusal.
pub async fn enforce_caps(
    Extension(info): Extension<RequestInfo>,
    request: Request,
    next: Next,
) -> Response {
    match info.denial {
        Some(denial) => denial.into_response(),
        None => next.run(request).await,
    }
}
