//! Requests to a server's HTTP API, polled once a frame.

use std::time::Duration;

use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::{
    ErrorBody, NewRoom, QuickRoom, RoomCreated, RoomSummary, ScoreEntry,
};
use serde::de::DeserializeOwned;

use super::ServerAddress;
use super::machine::Fetch;

/// How long a whole request may take, with a long replay on a slow link in mind.
pub(super) const REQUEST_LIMIT: Duration = Duration::from_secs(30);

pub(super) struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HttpError {
    #[error("cannot reach {server}: {cause}")]
    Unreachable {
        server: ServerAddress,
        cause: String,
    },
    /// The server said no, and why.
    #[error("{0}")]
    Refused(String),
    #[error("{server} did not answer as a Pacarena server (status {status})")]
    Unexpected { server: ServerAddress, status: u16 },
}

/// An answer on its way. Dropping it abandons the request.
pub struct Request<T> {
    server: ServerAddress,
    fetch: Fetch,
    decode: fn(Vec<u8>) -> Option<T>,
}

impl ServerAddress {
    pub fn rooms(&self) -> Request<Vec<RoomSummary>> {
        self.request("rooms", None, from_json)
    }

    pub fn make_room(&self, room: &NewRoom) -> Request<RoomCreated> {
        let json = serde_json::to_string(room).expect("a request is plain data");
        self.request("rooms", Some(json), from_json)
    }

    /// A public room with a free seat.
    pub fn quick_room(&self) -> Request<QuickRoom> {
        self.request("quick", Some(String::new()), from_json)
    }

    pub fn scores(&self, rules: RuleSet) -> Request<Vec<ScoreEntry>> {
        self.request(&format!("scores?rules={rules}"), None, from_json)
    }

    pub fn replay_file(&self, id: &str) -> Request<Vec<u8>> {
        self.request(&format!("replays/{id}"), None, Some)
    }

    /// Posts `json`, or gets if there is none.
    fn request<T>(
        &self,
        path: &str,
        json: Option<String>,
        decode: fn(Vec<u8>) -> Option<T>,
    ) -> Request<T> {
        Request {
            server: self.clone(),
            fetch: Fetch::start(format!("{self}api/{path}"), json),
            decode,
        }
    }
}

impl<T> Request<T> {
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
            from_json(body).map(|ErrorBody { error }| {
                Err(HttpError::Refused(
                    error.message.replace(char::is_control, " "),
                ))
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
        let request =
            ServerAddress::from(listener.local_addr().unwrap()).request("rooms", None, from_json);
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
