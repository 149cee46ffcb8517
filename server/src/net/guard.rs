//! The checks that every request passes before its handler, and the count of those turned down.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Front;
use super::accept::Link;
use super::admission::Pass;
use crate::denial::Denial;
use crate::quota::Holding;
use crate::visitor::{Visitor, is_foreign, is_proxy};

/// A request's sender and its place under the caps, which a WebSocket keeps while it is open.
#[derive(Clone)]
pub struct Guest {
    pub visitor: Visitor,
    /// Set if the request is past a cap.
    pub denial: Option<Denial>,
    _pass: Arc<Pass>,
    _forwarded: Option<Arc<Holding>>,
}

/// Refuses foreign pages, and gives every other request its [`Guest`].
pub async fn identify(
    State(front): State<Arc<Front>>,
    Extension(Link { ends, pass }): Extension<Link>,
    mut request: Request,
    next: Next,
) -> Response {
    let proxies = &front.config.trusted_proxy;
    let visitor = Visitor::identify(ends, request.headers(), proxies);
    let forwarded =
        is_proxy(ends.peer, proxies).then(|| front.admission.admit_forwarded(visitor.address));
    let forwarded = forwarded.transpose();
    let guest = Guest {
        visitor,
        denial: pass.denial.clone().or(forwarded.as_ref().err().cloned()),
        _pass: pass,
        _forwarded: forwarded.ok().flatten().map(Arc::new),
    };
    let mut response = if is_foreign(request.headers(), &front.config.allow_origin) {
        Denial::ForeignOrigin.into_response()
    } else {
        request.extensions_mut().insert(guest.clone());
        next.run(request).await
    };
    if let Some(denial) = response.extensions().get::<Denial>() {
        front.metrics.count(denial);
    }
    response
        .headers_mut()
        .insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Answers a request that is past a cap with its refusal.
pub async fn enforce_caps(
    Extension(guest): Extension<Guest>,
    request: Request,
    next: Next,
) -> Response {
    match guest.denial {
        Some(denial) => denial.into_response(),
        None => next.run(request).await,
    }
}
