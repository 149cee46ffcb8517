//! A connection to Chromium's DevTools protocol, or to WebDriver BiDi, whose messages look alike.

use crate::wire::PATIENCE;
use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{WebSocket, client};

pub struct DevTools {
    socket: WebSocket<TcpStream>,
    last_id: u64,
    /// The events that have come while waiting for answers.
    pub events: Vec<Value>,
}

impl DevTools {
    /// `address` is `HOST:PORT`, and `target` the path of the browser or of a page.
    pub fn connect(address: &str, target: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = client(format!("ws://{address}/{target}"), stream).unwrap();
        Self {
            socket,
            last_id: 0,
            events: Vec::new(),
        }
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        let outcome = self.try_call(method, parameters);
        outcome.unwrap_or_else(|error| panic!("{method}: {error}"))
    }

    pub fn try_call(&mut self, method: &str, parameters: Value) -> anyhow::Result<Value> {
        self.last_id += 1;
        let request = json!({"id": self.last_id, "method": method, "params": parameters});
        self.socket.send(request.to_string().into())?;
        loop {
            let mut message: Value = serde_json::from_str(self.socket.read()?.to_text()?)?;
            if message["id"] == self.last_id {
                anyhow::ensure!(message["error"].is_null(), "{message}");
                return Ok(message["result"].take());
            }
            self.events.push(message);
        }
    }
}
