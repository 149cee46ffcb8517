//! The checks that every request passes before its handler, and the count of those turned down.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::admission::ConnectionPermit;
use super::listener::ConnectionInfo;
use super::state::AppState;
use crate::access::{Denial, QuotaPermit, Visitor, is_foreign, is_proxy};

/// A request's sender and its place under the caps, which a WebSocket keeps while it is open.
#[derive(Clone)]
pub struct RequestInfo {
    pub visitor: Visitor,
    /// Set if the request is past a cap.
    pub denial: Option<Denial>,
    _permit: Arc<ConnectionPermit>,
    _forwarded: Option<Arc<QuotaPermit>>,
}

/// Refuses foreign pages, and gives every other request its [`RequestInfo`].
pub async fn identify(
    State(app): State<Arc<AppState>>,
    Extension(ConnectionInfo { ends, permit }): Extension<ConnectionInfo>,
    mut request: Request,
    next: Next,
) -> Response {
    let proxies = &app.config.trusted_proxy;
    let visitor = Visitor::identify(ends, request.headers(), proxies);
    let forwarded =
        is_proxy(ends.peer, proxies).then(|| app.admission.admit_forwarded(visitor.address));
    let forwarded = forwarded.transpose();
    let info = RequestInfo {
        visitor,
        denial: permit.denial.clone().or(forwarded.as_ref().err().cloned()),
        _permit: permit,
        _forwarded: forwarded.ok().flatten().map(Arc::new),
    };
    let mut response = if is_foreign(request.headers(), &app.config.allow_origin) {
        Denial::ForeignOrigin.into_response()
    } else {
        request.extensions_mut().insert(info.clone());
        next.run(request).await
    };
    if let Some(denial) = response.extensions().get::<Denial>() {
        app.count_refusal(denial);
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
