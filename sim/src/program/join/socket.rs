//! The WebSocket under a session. Once it is open, nothing on it blocks.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tungstenite::client::IntoClientRequest;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Bytes, Error, Message, WebSocket};

const CONNECT_LIMIT: Duration = Duration::from_secs(5);

pub struct Socket(WebSocket<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub fn connect(url: &str) -> Result<Socket> {
        let request = url.into_client_request()?;
        let (uri, secure) = (request.uri(), url.starts_with("wss:"));
        let host = uri.host().context("the link has no host")?;
        let port = uri.port_u16().unwrap_or(if secure { 443 } else { 80 });
        let stream = connect_tcp(&format!("{host}:{port}"))?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(CONNECT_LIMIT))?;
        if secure {
            provide_cryptography()?;
        }
        let handshake = tungstenite::client_tls(request, stream);
        let (socket, _) = handshake.map_err(|error| anyhow!("{error}"))?;
        match socket.get_ref() {
            MaybeTlsStream::Plain(stream) => stream.set_nonblocking(true)?,
            MaybeTlsStream::Rustls(tls) => tls.sock.set_nonblocking(true)?,
            _ => bail!("the link is of an unknown kind"),
        }
        Ok(Socket(socket))
    }

    /// What does not fit now is sent later.
    pub fn send(&mut self, frame: Vec<u8>) -> Result<()> {
        unless_blocked(self.0.send(Message::binary(frame))).map(drop)
    }

    pub fn receive(&mut self) -> Result<Option<Bytes>> {
        unless_blocked(self.0.flush())?;
        loop {
            match unless_blocked(self.0.read())? {
                Some(Message::Binary(frame)) => return Ok(Some(frame)),
                Some(Message::Close(_)) => bail!("the server closed the connection"),
                Some(_) => {}
                None => return Ok(None),
            }
        }
    }
}

fn connect_tcp(authority: &str) -> Result<TcpStream> {
    let mut failure = ErrorKind::NotFound.into();
    for address in authority.to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, CONNECT_LIMIT) {
            Ok(stream) => return Ok(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure.into())
}

fn unless_blocked<T>(result: Result<T, Error>) -> Result<Option<T>> {
    match result {
        Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        result => Ok(Some(result?)),
    }
}

/// The usual providers need a C compiler. This one does not, but knows only two architectures.
fn provide_cryptography() -> Result<()> {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        rustls_graviola::default_provider().install_default().ok();
        Ok(())
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    bail!("https links need an x86-64 or ARM64 processor")
}
