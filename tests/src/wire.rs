//! A blocking client of a server's HTTP API and JSON WebSocket, as a stranger's program would be.
//!
//! Methods panic on what no test expects, and give up after [`PATIENCE`].

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use pacarena_shared::codec;
use pacarena_shared::game::DOT_POINTS;
use pacarena_shared::protocol::http::{ErrorBody, RoomCreated, ScoreEntry};
use pacarena_shared::protocol::json::{Notice, Request, View};
use pacarena_shared::protocol::{
    ClientMessage, JSON_VERSION, Join, JoinRole, ServerMessage, Welcome,
};
use pacarena_shared::units::Dir;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_tungstenite::tungstenite::client::client_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Error, Message, WebSocket};
use ureq::Agent;

/// Long enough for any one step on a machine that is busy with other work.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// An HTTP client that uses no proxy and takes any status as an answer.
pub fn http() -> Agent {
    let config = Agent::config_builder()
        .proxy(None)
        .http_status_as_error(false);
    config.timeout_global(Some(PATIENCE)).build().into()
}

/// A server, and the headers that go with every request to it.
#[derive(Clone, Debug)]
pub struct Site {
    address: SocketAddr,
    sub_path: &'static str,
    headers: Vec<(&'static str, String)>,
}

/// An HTTP answer.
#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub body: Vec<u8>,
}

impl Answer {
    /// The body of a success.
    pub fn json<T: DeserializeOwned>(&self) -> T {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// The status and the error code of a refusal, as in `404 not_found`.
    pub fn refusal(&self) -> String {
        let body: ErrorBody = serde_json::from_slice(&self.body)
            .unwrap_or_else(|_| panic!("{} {}", self.status, self.text()));
        assert!(!body.error.message.is_empty());
        format!("{} {}", self.status, body.error.code)
    }
}

impl Site {
    pub fn new(address: SocketAddr) -> Site {
        Site {
            address,
            sub_path: "",
            headers: Vec::new(),
        }
    }

    pub fn under(self, sub_path: &'static str) -> Site {
        Site { sub_path, ..self }
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Site {
        let mut site = self.clone();
        site.headers.push((name, value.to_owned()));
        site
    }

    /// The same server, as seen through a proxy by someone at `address`.
    pub fn from(&self, address: &str) -> Site {
        self.with_header("X-Forwarded-For", address)
    }

    /// The same server, asked with its owner's secret.
    pub fn as_owner(&self, secret: &str) -> Site {
        self.with_header("Authorization", &format!("Bearer {secret}"))
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// One request on a connection of its own.
    pub fn ask(&self, method: &str, path: &str, body: &str) -> Result<Answer, ureq::Error> {
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("http://{}{}{path}", self.address, self.sub_path));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let mut response = http().run(request.body(body)?)?;
        Ok(Answer {
            status: response.status().as_u16(),
            body: response.body_mut().read_to_vec()?,
        })
    }

    pub fn get(&self, path: &str) -> Answer {
        self.ask("GET", path, "").unwrap()
    }

    pub fn post(&self, path: &str, body: &str) -> Answer {
        self.ask("POST", path, body).unwrap()
    }

    pub fn make_room(&self, request: Value) -> RoomCreated {
        self.post("/api/rooms", &request.to_string()).json()
    }

    pub fn scores(&self, rules: &str) -> Vec<ScoreEntry> {
        self.get(&format!("/api/scores?rules={rules}")).json()
    }

    /// A bare connection.
    pub fn connect(&self) -> TcpStream {
        self.try_connect().unwrap()
    }

    fn try_connect(&self) -> std::io::Result<TcpStream> {
        let stream = TcpStream::connect(self.address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    /// Sends bytes on a bare connection and returns all that comes back before it is closed.
    pub fn exchange(&self, bytes: &[u8]) -> String {
        let (mut stream, mut heard) = (self.connect(), Vec::new());
        stream.write_all(bytes).ok();
        let ending = stream.read_to_end(&mut heard).map_err(|error| error.kind());
        assert!(
            matches!(ending, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)),
            "still open: {ending:?}"
        );
        String::from_utf8_lossy(&heard).into_owned()
    }

    /// A room's WebSocket with nothing said on it yet, or why the handshake failed.
    pub fn try_open(&self, code: &str) -> Result<Peer, String> {
        let uri = format!("ws://{}{}/r/{code}/ws", self.address, self.sub_path)
            .parse()
            .unwrap();
        let add = |request: ClientRequestBuilder, (name, value): &(&str, String)| {
            request.with_header(*name, value)
        };
        let request = self
            .headers
            .iter()
            .fold(ClientRequestBuilder::new(uri), add);
        let config = WebSocketConfig::default().read_buffer_size(4 << 10);
        let stream = self.try_connect().map_err(|error| error.to_string())?;
        let opened = client_with_config(request, stream, Some(config));
        opened
            .map(|(socket, _)| Peer { socket })
            .map_err(|error| error.to_string())
    }

    pub fn open(&self, code: &str) -> Peer {
        self.try_open(code).unwrap()
    }

    /// Joins a room. The error is the code of the refusal, or why the handshake failed.
    pub fn try_join(&self, code: &str, join: Join) -> Result<(Peer, Welcome), String> {
        let mut peer = self.try_open(code)?;
        peer.send_join(join);
        match peer.notice() {
            Some(Notice::Welcome(welcome)) => Ok((peer, welcome)),
            Some(Notice::Error(refusal)) => Err(refusal.code),
            other => panic!("{other:?} in answer to a join"),
        }
    }

    pub fn join(&self, code: &str, name: &str, role: JoinRole) -> Peer {
        self.try_join(code, Join::new(name, role)).unwrap().0
    }

    /// Takes a seat in a room, with its host's rights.
    pub fn join_as_host(&self, room: &RoomCreated, name: &str) -> Peer {
        let join = Join::new(name, JoinRole::Player).hosting(&room.host_token);
        self.try_join(&room.code, join).unwrap().0
    }
}

/// One end of a JSON WebSocket. It answers pings only while it is being read.
#[derive(Debug)]
pub struct Peer {
    pub socket: WebSocket<TcpStream>,
}

impl Peer {
    /// A socket that the server has closed shows at the next read.
    pub fn send(&mut self, request: &Request) {
        self.socket
            .send(Message::text(serde_json::to_string(request).unwrap()))
            .ok();
    }

    /// Joins in JSON, which has a version of its own.
    pub fn send_join(&mut self, join: Join) {
        self.send(&Request::Join(Join {
            protocol: JSON_VERSION,
            ..join
        }));
    }

    /// As [`send`](Self::send), in the protocol of the game's own clients.
    pub fn send_binary(&mut self, message: &ClientMessage) {
        self.socket
            .send(Message::binary(codec::encode(message)))
            .ok();
    }

    /// The next frame. A read with a time limit is cut short by any signal, such as a child's exit.
    pub fn read(&mut self) -> Result<Message, Error> {
        loop {
            match self.socket.read() {
                Err(Error::Io(error)) if error.kind() == std::io::ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }

    /// The next message, or `None` once the socket is closed.
    pub fn notice(&mut self) -> Option<Notice> {
        loop {
            if let Message::Text(text) = self.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    pub fn view(&mut self) -> View {
        self.view_where(|_| true)
    }

    /// Reads until a view is `wanted`.
    pub fn view_where(&mut self, wanted: impl Fn(&View) -> bool) -> View {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            match self.notice().expect("the socket closed") {
                Notice::View(view) if wanted(&view) => return view,
                Notice::Error(refusal) if !refusal.is_notice() => panic!("{refusal:?}"),
                _ => {}
            }
        }
        panic!("no such view came");
    }

    /// Tries each direction in turn until a person in the room has eaten more than the dot underfoot.
    pub fn play_until_scoring(&mut self) {
        const TURN_TICKS: u32 = 20;
        let has_scored = |view: &View| {
            view.players
                .iter()
                .any(|player| !player.bot && player.score > DOT_POINTS)
        };
        for dir in Dir::ALL.into_iter().cycle().take(100) {
            self.send(&Request::Steer { dir });
            let turn_at = self.view().tick + TURN_TICKS;
            if has_scored(&self.view_where(|view| view.tick >= turn_at || has_scored(view))) {
                return;
            }
        }
        panic!("nobody scored");
    }

    /// Reads to the end, which must be an error in either encoding and then a close frame.
    /// Returns the error's code.
    pub fn farewell(&mut self) -> String {
        let (started, mut code) = (Instant::now(), None);
        while started.elapsed() < PATIENCE {
            match self.read().expect("no close frame came") {
                Message::Text(text) => {
                    if let Ok(Notice::Error(refusal)) = serde_json::from_str(&text) {
                        code = Some(refusal.code);
                    }
                }
                Message::Binary(bytes) => {
                    if let Some(refusal) = codec::decode(&bytes)
                        .ok()
                        .as_ref()
                        .and_then(ServerMessage::refusal)
                    {
                        code = Some(refusal.code);
                    }
                }
                Message::Close(_) => return code.expect("no error came before the close frame"),
                _ => {}
            }
        }
        panic!("the socket stays open");
    }
}
