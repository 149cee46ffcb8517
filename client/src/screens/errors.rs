//! What went wrong, in the player's language.

use pacarena_shared::maze::MazeError;
use pacarena_shared::netcode::Status;
use pacarena_shared::protocol::Refusal;
use pacarena_shared::replay::ReplayError;

use crate::platform::{HttpError, LinkError};
use crate::visit::Visit;
use crate::words::{self, Argument, Text};

/// A refusal that this client has no words for, as from a later server, is shown in the server's.
pub fn refusal(refusal: &Refusal) -> Text {
    let argument = |name: &str| {
        let value = refusal.arguments.get(name)?;
        Some(
            value
                .parse()
                .map_or(Argument::Text(value), Argument::Number),
        )
    };
    let key = format!("refusal-{}", refusal.code.replace('_', "-"));
    words::find(&key, &argument).unwrap_or_else(|| words::refused(&refusal.message))
}

pub fn http(error: &HttpError) -> Text {
    match error {
        HttpError::Unreachable { server, cause } => words::unreachable(cause, &server.to_string()),
        HttpError::Refused(refused) => refusal(refused),
        HttpError::Unexpected { server, .. } => words::not_a_game_server(&server.to_string()),
    }
}

/// Why a visit is over, if it is.
pub fn ending(visit: &Visit) -> Option<Text> {
    match visit.session().status() {
        Status::Ended(refused) => Some(refusal(refused)),
        Status::Unreachable(cause) => {
            Some(words::unreachable(cause, &visit.room().server.to_string()))
        }
        _ => None,
    }
}

pub fn link(error: &LinkError) -> Text {
    match error {
        LinkError::Scheme(_) => words::link_scheme(),
        LinkError::Port(port) => words::link_port(port),
        LinkError::CutShort => words::link_cut_short(),
        LinkError::Malformed(_) => words::link_malformed(),
    }
}

pub fn replay(error: &ReplayError) -> Text {
    match error {
        ReplayError::NotAReplay => words::replay_not_one(),
        ReplayError::UnknownVersion(_) => words::replay_too_new(),
        ReplayError::Truncated => words::replay_cut_short(),
        _ => words::replay_damaged(),
    }
}

pub fn maze(error: &MazeError) -> Text {
    let key = format!("maze-fault-{}", error.code().replace('_', "-"));
    match (words::find(&key, &|_| None), error.position()) {
        (Some(fault), Some(at)) => words::maze_fault_at(at.column, &fault, at.line),
        (Some(fault), None) => fault,
        (None, _) => words::refused(&error.to_string()),
    }
}
