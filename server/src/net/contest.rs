//! A contest's page, replays and forfeits, read from its folder at each request as they change.
//!
//! Nothing else in the folder is served: its journal holds the entrants' commands.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use pacarena_shared::replay::EXTENSION;

use super::state::AppState;
use crate::access::Denial;

const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub fn router() -> Router<Arc<AppState>> {
    Router::new()
        .route("/contest", get(async || Redirect::to("contest/")))
        .route("/contest/", get(page))
        .route("/contest/{folder}/{name}", get(file))
}

/// The replay of a contest's game, if `id` names one.
pub async fn replay(app: &AppState, id: &str) -> Option<Vec<u8>> {
    is_game(id).then_some(())?;
    read(app, &format!("replays/{id}.{EXTENSION}")).await.ok()
}

async fn page(State(app): State<Arc<AppState>>) -> Result<impl IntoResponse, Denial> {
    let headers = [
        (CONTENT_TYPE, "text/html; charset=utf-8"),
        (CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (CACHE_CONTROL, "no-cache"),
    ];
    Ok((headers, read(&app, "index.html").await?))
}

async fn file(
    State(app): State<Arc<AppState>>,
    Path((folder, name)): Path<(String, String)>,
) -> Result<impl IntoResponse, Denial> {
    let content_type = match (folder.as_str(), name.split_once('.')) {
        ("replays", Some((id, EXTENSION))) if is_game(id) => "application/octet-stream",
        ("forfeits", Some((id, "jsonl"))) if is_game(id) => "text/plain; charset=utf-8",
        _ => return Err(Denial::NotFound),
    };
    let bytes = app.download(read(&app, &format!("{folder}/{name}")).await?)?;
    Ok(([(CONTENT_TYPE, content_type)], bytes))
}

fn is_game(id: &str) -> bool {
    let numbers = id.strip_prefix("contest-");
    numbers.is_some_and(|numbers| {
        numbers
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'-')
    })
}

async fn read(app: &AppState, path: &str) -> Result<Vec<u8>, Denial> {
    let folder = app.config.contest.as_ref().ok_or(Denial::NotFound)?;
    tokio::fs::read(folder.join(path))
        .await
        .or(Err(Denial::NotFound))
}
