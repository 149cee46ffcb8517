//! The accept loop, and the bounds on one HTTP connection.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::warn;

use super::admission::{Admission, ConnectionPermit};
use super::idle::Activity;
use super::state::AppState;
use crate::access::is_proxy;

/// For a request's head to arrive, and again for its body. It also ends idle connections.
pub const REQUEST_TIME: Duration = Duration::from_secs(10);

/// For a connection past a cap to ask and hear its refusal.
const REFUSAL_TIME: Duration = Duration::from_secs(1);

/// How long a connection takes requests.
const CONNECTION_TIME: Duration = Duration::from_secs(60);

/// Enough to download the browser client at 20 kbit/s, as when a class shares one poor link.
const LAST_ANSWER_TIME: Duration = Duration::from_secs(240);

const MAX_HEAD_BYTES: usize = 16 << 10;

/// Left alone, the kernel would hold 4 MiB of answers for each peer that does not read them.
const SEND_BUFFER_BYTES: usize = 128 << 10;
const LISTEN_BACKLOG: i32 = 4_096;

/// The pause after `accept` fails, as it does at once and again while descriptors are short.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Opens a port for a [`Server`](crate::Server). `[::]` takes IPv4 too, on every platform.
pub fn bind(address: SocketAddr) -> Result<std::net::TcpListener> {
    let open = || {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // On Windows this option would let two servers share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
        socket.bind(&address.into())?;
        socket.listen(LISTEN_BACKLOG)?;
        io::Result::Ok(socket.into())
    };
    open().with_context(|| format!("cannot listen on {address}"))
}

/// What every request knows of its connection, as an extension.
#[derive(Clone)]
pub struct ConnectionInfo {
    pub peer: IpAddr,
    pub permit: Arc<ConnectionPermit>,
}

/// A port, who may come in by it, and what it serves.
pub struct Listener {
    listener: TcpListener,
    admission: Arc<Admission>,
    router: Router,
    app: Arc<AppState>,
}

impl Listener {
    pub fn new(
        listener: std::net::TcpListener,
        admission: Arc<Admission>,
        router: Router,
        app: &Arc<AppState>,
    ) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        Ok(Self {
            listener: TcpListener::from_std(listener)?,
            admission,
            router,
            app: app.clone(),
        })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until dropped, which closes the port and every connection that is still HTTP.
    pub async fn serve(self) -> Infallible {
        let mut connections = JoinSet::new();
        loop {
            tokio::select! {
                Some(_) = connections.join_next() => {}
                accepted = self.listener.accept() => match accepted {
                    Ok((stream, peer)) => {
                        if let Some((info, activity)) = self.admit(&stream, peer.ip()).await {
                            let router = self.router.clone();
                            connections.spawn(serve_connection(stream, info, activity, router));
                        }
                    }
                    Err(error) => {
                        warn!(%error, "cannot accept a connection");
                        sleep(ACCEPT_PAUSE).await;
                    }
                },
            }
        }
    }

    async fn admit(&self, stream: &TcpStream, peer: IpAddr) -> Option<(ConnectionInfo, Activity)> {
        let address = (!is_proxy(peer, &self.app.config.trusted_proxy)).then(|| peer.into());
        let permit = self.admission.admit(address).await;
        let permit = Arc::new(
            permit
                .inspect_err(|denial| self.app.count_refusal(denial))
                .ok()?,
        );
        stream.set_nodelay(true).ok()?;
        let activity = self.admission.idle.watch(address);
        // Closing one that is being refused would free no place.
        activity.set_idle(permit.denial.is_none());
        Some((ConnectionInfo { peer, permit }, activity))
    }
}

async fn serve_connection(
    stream: TcpStream,
    info: ConnectionInfo,
    activity: Activity,
    router: Router,
) {
    let (patience, life) = match info.permit.denial {
        Some(_) => (REFUSAL_TIME, REFUSAL_TIME),
        None => (REQUEST_TIME, CONNECTION_TIME + LAST_ANSWER_TIME),
    };
    // hyper's buffers are made only once there is something to read: silence costs no memory.
    let has_spoken = tokio::select! {
        biased;
        spoke = timeout(patience, stream.readable()) => spoke.is_ok(),
        () = activity.shed() => false,
    };
    if has_spoken {
        timeout(life, Box::pin(speak_http(stream, info, &activity, router)))
            .await
            .ok();
    }
}

/// A connection's errors are its peer's doing, and are not logged: anyone could fill the log.
async fn speak_http(stream: TcpStream, info: ConnectionInfo, activity: &Activity, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(info.clone());
        activity.set_idle(false);
        router.call(request).inspect(|_| activity.set_idle(true))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(REQUEST_TIME)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        biased;
        _ = connection.as_mut() => return,
        _ = timeout(CONNECTION_TIME, activity.shed()) => {}
    }
    connection.as_mut().graceful_shutdown();
    connection.await.ok();
}
