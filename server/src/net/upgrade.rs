//! `GET /r/CODE/ws`: answers the WebSocket handshake and hands the bare socket to its room.
//!
//! A refusal comes after the upgrade, as a browser cannot read why a handshake failed.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::response::Response;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::guard::RequestInfo;
use super::state::AppState;
use crate::access::Denial;
use crate::shard::Socket;

/// A proxy sets this while it asks each node whether it runs the room, before any may take it over.
const PROBE: &str = "pacarena-probe";

pub async fn open_socket(
    State(app): State<Arc<AppState>>,
    Extension(info): Extension<RequestInfo>,
    Path(code): Path<String>,
    mut request: Request,
) -> Result<Response, Denial> {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|error| Denial::NoUpgrade(error.to_string()))?;
    let may_take_over = !request.headers().contains_key(PROBE);
    let room = match info.denial.clone().or(info.ban.clone()) {
        Some(denial) => Err(denial),
        None => {
            app.lobby
                .find(&code, info.visitor.address, may_take_over)
                .await
        }
    };
    // This one is for the proxy, which then tries the next node.
    if let Err(Denial::OnAnotherNode) = room {
        return Err(Denial::OnAnotherNode);
    }
    let room = room.map_err(|denial| {
        app.count_refusal(&denial);
        info.refusal(denial)
    });
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        match (take_socket(upgrade, info).await, room) {
            (Some(socket), Ok(room)) => room.attach(socket),
            (Some(socket), Err(refusal)) => app.shards.refuse(socket, refusal),
            (None, _) => {}
        }
    });
    Ok(response)
}

/// Takes the socket out of hyper, whose buffers are several times a client's whole memory.
async fn take_socket(upgrade: OnUpgrade, info: RequestInfo) -> Option<Socket> {
    let parts = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    Some(Socket {
        stream: parts.io.into_inner().into_std().ok()?,
        unread: parts.read_buf.to_vec(),
        visitor: info.visitor,
        permit: Box::new(info),
    })
}
