//! A WebSocket served by a background thread, so that pings are answered between frames.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::header::AUTHORIZATION;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::owner::authorization;
use super::runtime::{CONNECT_LIMIT, RUNTIME};
use crate::platform::network::{SocketEvent, UNATTENDED_LIMIT};

/// Far above a 128x128 maze with 64 seats.
const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// Messages that may wait in each direction: over ten seconds of the busiest room.
const MAX_QUEUED: usize = 1024;

/// A normal close would give up the seat, which only the session may decide.
const DROPPED: CloseFrame = CloseFrame {
    code: CloseCode::Library(4000),
    reason: Utf8Bytes::from_static(""),
};

/// A connection carrying binary messages. Dropping it sends what is queued, then closes it.
pub struct Socket {
    outgoing: Sender<Vec<u8>>,
    inbox: Arc<Mutex<Inbox>>,
    /// Dropped after `outgoing`, which is what ends the conversation.
    _linger: Linger,
}

/// Holds up a drop until the socket's task has ended, so that a goodbye leaves before the
/// program does. That takes microseconds unless the link is dead.
struct Linger(mpsc::Receiver<()>);

impl Drop for Linger {
    fn drop(&mut self) {
        const LONGEST: Duration = Duration::from_millis(15);
        self.0.recv_timeout(LONGEST).ok();
    }
}

struct Inbox {
    events: VecDeque<SocketEvent>,
    polled: Instant,
}

impl Socket {
    pub fn connect(url: &str) -> Self {
        let (outgoing, queued) = channel(MAX_QUEUED);
        let inbox = Arc::new(Mutex::new(Inbox {
            events: VecDeque::new(),
            polled: Instant::now(),
        }));
        let (url, shared) = (url.to_owned(), Arc::clone(&inbox));
        let (finished, finish) = mpsc::channel();
        RUNTIME.spawn(async move {
            if let Err(error) = converse(&url, queued, &shared).await {
                let closed = SocketEvent::Closed(error.root_cause().to_string());
                shared.lock().unwrap().events.push_back(closed);
            }
            drop(finished);
        });
        Self {
            outgoing,
            inbox,
            _linger: Linger(finish),
        }
    }

    pub fn send(&mut self, message: Vec<u8>) {
        // The queue is full only on a dead link, which the session notices by its silence.
        self.outgoing.try_send(message).ok();
    }

    pub fn poll(&mut self) -> Option<SocketEvent> {
        let mut inbox = self.inbox.lock().unwrap();
        inbox.polled = Instant::now();
        inbox.events.pop_front()
    }
}

impl Inbox {
    fn deliver(&mut self, event: SocketEvent) -> anyhow::Result<()> {
        if self.polled.elapsed() > UNATTENDED_LIMIT || self.events.len() >= MAX_QUEUED {
            bail!("the game was out of sight");
        }
        self.events.push_back(event);
        Ok(())
    }
}

async fn open(url: &str) -> anyhow::Result<WebSocketStream<MaybeTlsStream<TcpStream>>> {
    let config = WebSocketConfig::default()
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let mut request = url.into_client_request()?;
    if let Some(secret) = authorization(url) {
        request.headers_mut().insert(AUTHORIZATION, secret.parse()?);
    }
    let no_delay = true;
    let connecting = connect_async_with_config(request, Some(config), no_delay);
    let connected = timeout(CONNECT_LIMIT, connecting).await;
    let (stream, _) = connected.ok().context("no answer in time")??;
    Ok(stream)
}

/// Carries messages until the [`Socket`] is dropped, or fails with the reason for closing.
async fn converse(
    url: &str,
    mut queued: Receiver<Vec<u8>>,
    inbox: &Mutex<Inbox>,
) -> anyhow::Result<()> {
    let mut stream = open(url).await?;
    inbox.lock().unwrap().deliver(SocketEvent::Opened)?;
    loop {
        tokio::select! {
            message = queued.recv() => match message {
                Some(bytes) => timeout(CONNECT_LIMIT, stream.send(bytes.into())).await??,
                None => return Ok(timeout(CONNECT_LIMIT, stream.close(Some(DROPPED))).await??),
            },
            message = stream.next() => match message.transpose()? {
                Some(Message::Binary(bytes)) => {
                    inbox.lock().unwrap().deliver(SocketEvent::Message(bytes.into()))?;
                }
                Some(Message::Close(_)) | None => bail!("the server closed the connection"),
                Some(_) => {}
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use tokio_tungstenite::tungstenite::accept;

    use super::*;

    fn next_event(socket: &mut Socket) -> SocketEvent {
        loop {
            match socket.poll() {
                Some(event) => return event,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    #[test]
    fn messages_pass_both_ways_and_dropping_sends_the_last_before_closing() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut socket = Socket::connect(&format!("ws://{}", listener.local_addr().unwrap()));
        let mut peer = accept(listener.accept().unwrap().0).unwrap();
        peer.send(vec![1, 2].into()).unwrap();
        assert_eq!(next_event(&mut socket), SocketEvent::Opened);
        assert_eq!(next_event(&mut socket), SocketEvent::Message(vec![1, 2]));
        socket.send(vec![3]);
        drop(socket);
        assert_eq!(peer.read().unwrap(), vec![3].into());
        assert_eq!(peer.read().unwrap(), Message::Close(Some(DROPPED)));
    }

    #[test]
    fn small_packets_do_not_wait() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("ws://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || accept(listener.accept().unwrap().0).map(drop).ok());
        let stream = RUNTIME.block_on(open(&url)).unwrap();
        assert!(stream.get_ref().get_ref().nodelay().unwrap());
    }

    #[test]
    fn a_peer_that_hangs_up_closes_the_socket() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut socket = Socket::connect(&format!("ws://{}", listener.local_addr().unwrap()));
        drop(listener.accept());
        assert!(matches!(next_event(&mut socket), SocketEvent::Closed(_)));
    }

    #[test]
    fn nothing_piles_up_while_nobody_looks() {
        let mut inbox = Inbox {
            events: VecDeque::from([SocketEvent::Opened]),
            polled: Instant::now() - UNATTENDED_LIMIT * 2,
        };
        assert!(inbox.deliver(SocketEvent::Message(vec![1])).is_err());
        assert_eq!(inbox.events, [SocketEvent::Opened]);
    }
}
