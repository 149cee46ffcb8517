//! Requests to a server's HTTP API, polled once a frame.

use pacarena_shared::protocol::Refusal;
use pacarena_shared::protocol::http::{
    ErrorBody, NewRoom, QuickRoom, RoomCreated, RoomSummary, ScoreEntry,
};
use pacarena_shared::settings::Table;
use serde::de::DeserializeOwned;

use super::machine::Fetch;
use super::network::Response;
use pacarena_shared::address::ServerAddress;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HttpError {
    #[error("cannot reach {server}: {cause}")]
    Unreachable {
        server: ServerAddress,
        cause: String,
    },
    /// The server said no, and why.
    #[error("{0}")]
    Refused(Refusal),
    #[error("{server} did not answer as a Pacarena server (status {status})")]
    Unexpected { server: ServerAddress, status: u16 },
}

/// An answer on its way. Dropping it abandons the request.
pub struct Request<T> {
    server: ServerAddress,
    fetch: Fetch,
    decode: fn(Vec<u8>) -> Option<T>,
}

impl Request<Vec<RoomSummary>> {
    pub fn rooms(server: &ServerAddress) -> Self {
        Self::start(server, "rooms", None, from_json)
    }
}

impl Request<RoomCreated> {
    pub fn make_room(server: &ServerAddress, room: &NewRoom) -> Self {
        let json = serde_json::to_string(room).expect("a request is plain data");
        Self::start(server, "rooms", Some(json), from_json)
    }
}

impl Request<QuickRoom> {
    /// A public room with a free seat.
    pub fn quick_room(server: &ServerAddress) -> Self {
        Self::start(server, "quick", Some(String::new()), from_json)
    }
}

impl Request<Vec<ScoreEntry>> {
    pub fn scores(server: &ServerAddress, Table { rules, solo }: Table) -> Self {
        let path = format!("scores?rules={rules}&solo={solo}");
        Self::start(server, &path, None, from_json)
    }
}

impl Request<Vec<u8>> {
    pub fn replay_file(server: &ServerAddress, id: &str) -> Self {
        Self::start(server, &format!("replays/{id}"), None, Some)
    }
}

impl<T> Request<T> {
    /// Posts `json`, or gets if there is none.
    fn start(
        server: &ServerAddress,
        path: &str,
        json: Option<String>,
        decode: fn(Vec<u8>) -> Option<T>,
    ) -> Self {
        Self {
            server: server.clone(),
            fetch: Fetch::start(format!("{server}api/{path}"), json),
            decode,
        }
    }

    /// Gives the outcome once, when it has come.
    pub fn poll(&mut self) -> Option<Result<T, HttpError>> {
        let outcome = self.fetch.poll()?;
        Some(self.read(outcome))
    }

    /// Blocks until the outcome, for use before the window opens.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(self) -> Result<T, HttpError> {
        self.read(self.fetch.wait())
    }

    fn read(&self, outcome: Result<Response, String>) -> Result<T, HttpError> {
        let server = self.server.clone();
        let Response { status, body } = match outcome {
            Ok(response) => response,
            Err(cause) => return Err(HttpError::Unreachable { server, cause }),
        };
        let answer = if (200..300).contains(&status) {
            (self.decode)(body).map(Ok)
        } else {
            from_json(body).map(|ErrorBody { mut error }| {
                error.message = error.message.replace(char::is_control, " ");
                Err(HttpError::Refused(error))
            })
        };
        answer.unwrap_or(Err(HttpError::Unexpected { server, status }))
    }
}

fn from_json<T: DeserializeOwned>(body: Vec<u8>) -> Option<T> {
    serde_json::from_slice(&body).ok()
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    fn answer_with(status: u16, body: &'static str) -> Result<Vec<u8>, HttpError> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = listener.local_addr().unwrap().into();
        let request = Request::start(&server, "rooms", None, from_json);
        let (stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        assert_eq!(head[0], "GET /api/rooms HTTP/1.1");
        let length = body.len();
        write!(
            &stream,
            "HTTP/1.1 {status} X\r\ncontent-length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        request.wait()
    }

    #[test]
    fn an_answer_is_decoded() {
        assert_eq!(answer_with(200, "[1,2]"), Ok(vec![1, 2]));
    }

    #[test]
    fn a_refusal_shows_the_servers_own_words_on_one_line() {
        let refusal = answer_with(429, r#"{"error":{"code":"busy","message":"try\nlater"}}"#);
        assert_eq!(refusal.unwrap_err().to_string(), "try later");
    }

    #[test]
    fn some_other_web_site_is_called_that() {
        for status in [200, 502] {
            let error = answer_with(status, "<html>").unwrap_err();
            assert!(matches!(error, HttpError::Unexpected { .. }), "{error}");
        }
    }
}
