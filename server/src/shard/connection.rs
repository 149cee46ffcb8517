//! One WebSocket, polled by its shard. Nothing here ever waits.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use futures_util::{FutureExt, SinkExt, StreamExt};
use pacarena_shared::protocol::{Refusal, RefusalCode};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, Join, ReadBuf, Take};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::scheduler::ShardTick;
use crate::access::Visitor;
use crate::room::{Delivery, Encoding, limits, websocket};

/// The library's 128 KiB buffers would be twenty times all else that a client costs.
const READ_BUFFER_BYTES: usize = 256;
const WRITE_BUFFER_BYTES: usize = 2048;

/// Left alone, the kernel takes megabytes for a reader that has stopped.
const KERNEL_SEND_BYTES: usize = 128 * 1024;

/// A connection just after the answer to its WebSocket upgrade.
pub struct Socket {
    pub stream: std::net::TcpStream,
    /// Bytes that were read along with the request.
    pub unread: Vec<u8>,
    /// Dropped when the socket closes.
    pub permit: Box<dyn Send>,
    pub visitor: Visitor,
}

/// Set by the runtime when the socket may have something for us.
struct ReadyFlag(AtomicBool);

impl Wake for ReadyFlag {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Fails past its limit. `Take` alone would report an end, after which no goodbye can be sent.
struct LimitedReader(Take<OwnedReadHalf>);

impl AsyncRead for LimitedReader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.0.limit() == 0 {
            return Poll::Ready(Err(io::ErrorKind::QuotaExceeded.into()));
        }
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

/// Why a socket cannot go on. With a refusal, the peer may still be able to read it.
pub(super) type Broken = Option<Refusal>;

pub(super) struct Connection {
    stream: Box<WebSocketStream<Join<LimitedReader, OwnedWriteHalf>>>,
    ready: Arc<ReadyFlag>,
    waker: Waker,
    /// Since when the kernel has been refusing more.
    blocked_since: Option<ShardTick>,
    _permit: Box<dyn Send>,
}

impl Connection {
    /// Must be called within the shard's runtime.
    pub fn new(socket: Socket) -> io::Result<Connection> {
        socket.stream.set_nonblocking(true)?;
        socket.stream.set_nodelay(true)?;
        socket2::SockRef::from(&socket.stream).set_send_buffer_size(KERNEL_SEND_BYTES)?;
        let (reader, writer) = TcpStream::from_std(socket.stream)?.into_split();
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(WRITE_BUFFER_BYTES)
            .max_write_buffer_size(limits::BACKLOG_BYTES)
            .max_message_size(Some(limits::MESSAGE_BYTES))
            .max_frame_size(Some(limits::MESSAGE_BYTES));
        let halves = tokio::io::join(LimitedReader(reader.take(limits::BYTES_PER_TICK)), writer);
        // A copy, because a buffer that was cut from the request's would keep all of that alive.
        let unread = socket.unread.as_slice().to_vec();
        let stream =
            WebSocketStream::from_partially_read(halves, unread, Role::Server, Some(config));
        let stream = stream
            .now_or_never()
            .expect("wrapping a socket does no I/O");
        let ready = Arc::new(ReadyFlag(AtomicBool::new(true)));
        Ok(Connection {
            stream: Box::new(stream),
            waker: ready.clone().into(),
            ready,
            blocked_since: None,
            _permit: socket.permit,
        })
    }

    /// Passes on the frames that have come since the last tick, and sends on any backlog.
    pub fn poll(
        &mut self,
        now: ShardTick,
        mut on_frame: impl FnMut(&Message),
    ) -> Result<(), Broken> {
        if self.blocked_since.is_some() {
            self.flush(now)?;
        }
        if !self.ready.0.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.ready.0.store(false, Ordering::Relaxed);
        self.stream
            .get_mut()
            .reader_mut()
            .0
            .set_limit(limits::BYTES_PER_TICK);
        loop {
            match self
                .stream
                .poll_next_unpin(&mut Context::from_waker(&self.waker))
            {
                Poll::Pending => return Ok(()),
                Poll::Ready(Some(Ok(frame))) => on_frame(&frame),
                Poll::Ready(_) if self.stream.get_ref().reader().0.limit() == 0 => {
                    return Err(Some(Refusal::new(
                        RefusalCode::TooFast,
                        "too many bytes at once",
                    )));
                }
                Poll::Ready(Some(Err(error))) => return Err(explain(&error)),
                Poll::Ready(None) => return Err(None),
            }
        }
    }

    pub fn send(
        &mut self,
        now: ShardTick,
        frame: Message,
        delivery: Delivery,
    ) -> Result<(), Broken> {
        if self.blocked_since.is_some() && delivery == Delivery::IfKeepingUp {
            return Ok(());
        }
        self.stream.start_send_unpin(frame).map_err(|_| None)?;
        if delivery == Delivery::Later || self.blocked_since.is_some() {
            Ok(())
        } else {
            self.flush(now)
        }
    }

    fn flush(&mut self, now: ShardTick) -> Result<(), Broken> {
        match self
            .stream
            .poll_flush_unpin(&mut Context::from_waker(&self.waker))
        {
            Poll::Ready(Ok(())) => self.blocked_since = None,
            Poll::Pending
                if now.saturating_sub(*self.blocked_since.get_or_insert(now))
                    < limits::BACKLOG_TICKS.into() => {}
            Poll::Pending | Poll::Ready(Err(_)) => return Err(None),
        }
        Ok(())
    }

    /// Queues the last frames. [`Connection::linger`] sends them.
    pub fn queue_close(&mut self, refusal: Option<(Refusal, Encoding)>) {
        let code = match refusal.as_ref().map(|(refusal, _)| refusal.kind()) {
            None => CloseCode::Normal,
            Some(Some(RefusalCode::ShuttingDown | RefusalCode::RoomClosed)) => CloseCode::Away,
            Some(Some(RefusalCode::TooLarge)) => CloseCode::Size,
            Some(_) => CloseCode::Policy,
        };
        let error = refusal.map(|(refusal, encoding)| websocket::error_frame(encoding, refusal));
        for frame in error.into_iter().chain([Message::Close(Some(CloseFrame {
            code,
            reason: "".into(),
        }))]) {
            // A peer that has closed or gone cannot be told.
            self.stream.start_send_unpin(frame).ok();
        }
    }

    /// Says whether the peer has yet to hang up. Closing on unread bytes would reset the
    /// connection and lose the goodbye, so what it sends meanwhile is read and thrown away.
    pub fn linger(&mut self) -> bool {
        let mut context = Context::from_waker(&self.waker);
        if self.stream.poll_flush_unpin(&mut context).is_ready() {
            let _already_shut = Pin::new(self.stream.get_mut()).poll_shutdown(&mut context);
        }
        match self
            .stream
            .get_ref()
            .reader()
            .0
            .get_ref()
            .try_read(&mut [0; 64 * 1024])
        {
            Ok(bytes) => bytes > 0,
            Err(error) => error.kind() == io::ErrorKind::WouldBlock,
        }
    }
}

fn explain(error: &Error) -> Broken {
    match error {
        Error::Capacity(_) => Some(Refusal::new(
            RefusalCode::TooLarge,
            format!("a message may hold at most {} bytes", limits::MESSAGE_BYTES),
        )),
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => None,
        Error::Protocol(_) | Error::Utf8(_) => {
            Some(Refusal::new(RefusalCode::BadMessage, error.to_string()))
        }
        _ => None,
    }
}
