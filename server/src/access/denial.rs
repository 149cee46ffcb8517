//! Every way in which a request is turned down before it reaches a room, and its answer.

use std::fmt::Display;

use axum::Extension;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use pacarena_shared::protocol::Refusal;

use crate::system::clock::{UnixTime, unix_time};

/// Why a request is turned down. The variant's name is the error code that clients see.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Denial {
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    BadSettings(String),
    #[error("the request is over {0} KiB")]
    TooLarge(usize),
    #[error("the request took too long to arrive")]
    TooSlow,
    #[error("there is nothing at this address")]
    NotFound,
    #[error("this address does not take that method")]
    WrongMethod,
    #[error("there is no room with that code; it may have closed")]
    NoSuchRoom,
    #[error("there is no such replay; it may have been pruned")]
    NoSuchReplay,
    #[error(
        "this page's Origin is not the Host that it asks for: have the proxy pass Host unchanged, \
         or name the page's site in --allow-origin"
    )]
    ForeignOrigin,
    #[error("only the program that runs this server may do that")]
    HostOnly,
    #[error(
        "this is not a WebSocket handshake ({0}): a proxy must speak HTTP/1.1 and pass on the \
         Upgrade and Connection headers"
    )]
    #[strum(serialize = "bad_request")]
    NoUpgrade(String),
    #[error("your address is banned from this server for {minutes} more minutes")]
    Banned { minutes: u64 },
    #[error("that room runs on another node: the proxy must ask each node in turn")]
    OnAnotherNode,
    #[error("too many connections from your address")]
    TooManyConnections,
    #[error("too many rooms from your address; try again later")]
    TooManyRooms,
    #[error("too many wrong room codes from your address; try again in a few seconds")]
    TooManyGuesses,
    #[error("the server is full; try again later")]
    ServerFull,
    #[error("the database cannot be read just now; try again in a moment")]
    StorageUnavailable,
}

impl Denial {
    /// Parsers quote what they could not read, so their words are cut short.
    pub fn bad_request(cause: impl Display) -> Self {
        const LONGEST_CAUSE_CHARS: usize = 200;
        Self::BadRequest(
            cause
                .to_string()
                .chars()
                .take(LONGEST_CAUSE_CHARS)
                .collect(),
        )
    }

    pub fn banned_until(until: UnixTime) -> Self {
        Self::Banned {
            minutes: (until - unix_time()).unsigned_abs().div_ceil(60),
        }
    }

    pub fn code(&self) -> &'static str {
        self.into()
    }

    pub fn status(&self) -> StatusCode {
        match self {
            Self::BadRequest(_) | Self::BadSettings(_) | Self::NoUpgrade(_) => {
                StatusCode::BAD_REQUEST
            }
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::NotFound | Self::OnAnotherNode | Self::NoSuchRoom | Self::NoSuchReplay => {
                StatusCode::NOT_FOUND
            }
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::ForeignOrigin | Self::Banned { .. } | Self::HostOnly => StatusCode::FORBIDDEN,
            Self::TooManyConnections | Self::TooManyRooms | Self::TooManyGuesses => {
                StatusCode::TOO_MANY_REQUESTS
            }
            Self::ServerFull | Self::StorageUnavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl From<Denial> for Refusal {
    fn from(denial: Denial) -> Refusal {
        let refusal = Refusal::coded(denial.code(), denial.to_string());
        match denial {
            Denial::Banned { minutes } => refusal.with("minutes", minutes),
            _ => refusal,
        }
    }
}

impl IntoResponse for Denial {
    /// The answer carries the denial as an extension, to be counted and worded on its way out.
    fn into_response(self) -> Response {
        (self.status(), Extension(self)).into_response()
    }
}
