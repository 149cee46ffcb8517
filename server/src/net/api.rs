//! The HTTP API: rooms, quick play, scores and replays.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::{NewRoom, QuickRoom, RoomCreated, RoomSummary, ScoreEntry};
use pacarena_shared::replay::EXTENSION;
use pacarena_shared::settings::{Settings, Table};
use serde::Deserialize;
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use tracing::debug;

use super::contest;
use super::guard::RequestInfo;
use super::listener::REQUEST_TIME;
use super::state::AppState;
use crate::access::Denial;
use crate::room::Access;

/// The largest maze takes 17 KiB; this leaves room for any way of escaping it.
const MAX_BODY_KIB: usize = 128;

/// Up to this, a body costs less than its connection, and others' large ones cannot keep it out.
const SMALL_BODY_BYTES: u64 = 4 << 10;

pub fn router() -> Router<Arc<AppState>> {
    Router::new()
        .route("/api/rooms", get(list_rooms).post(make_room))
        .route("/api/quick", post(quick_play))
        .route("/api/scores", get(scores))
        .route("/api/replays/{id}", get(replay))
}

async fn list_rooms(State(app): State<Arc<AppState>>) -> Json<Vec<RoomSummary>> {
    Json(app.lobby.list().await)
}

async fn make_room(
    State(app): State<Arc<AppState>>,
    Extension(RequestInfo { visitor, ban, .. }): Extension<RequestInfo>,
    body: Body,
) -> Result<Json<RoomCreated>, Denial> {
    ban.map_or(Ok(()), Err)?;
    let is_large = body
        .size_hint()
        .upper()
        .is_none_or(|bytes| bytes > SMALL_BODY_BYTES);
    let _share = is_large
        .then(|| app.large_uploads.try_acquire())
        .transpose()
        .or(Err(Denial::ServerFull))?;
    let request = read_request(body).await?;
    let access = match (request.solo, request.public) {
        (true, _) => Access::Solo,
        (false, true) => Access::Public,
        (false, false) => Access::Private,
    };
    let wait = request.wait;
    app.lobby.may_make(visitor)?;
    let turn = app.checking_settings.clone().acquire_owned().await;
    let check = move || {
        let _turn = turn;
        Settings::from_request(&request.game).map_err(|error| error.to_string())
    };
    let checked = spawn_blocking(check)
        .await
        .unwrap_or_else(|_| Err("these settings cannot be played".into()));
    let settings = checked.map_err(Denial::BadSettings)?;
    app.lobby
        .host(settings, access, wait, visitor)
        .await
        .map(Json)
}

/// Reads JSON whatever the content type. No body at all asks for the defaults.
async fn read_request(body: Body) -> Result<NewRoom, Denial> {
    let whole = Limited::new(body, MAX_BODY_KIB << 10).collect();
    let bytes = match timeout(REQUEST_TIME, whole)
        .await
        .or(Err(Denial::TooSlow))?
    {
        Ok(body) => body.to_bytes(),
        Err(error) if error.is::<LengthLimitError>() => return Err(Denial::TooLarge(MAX_BODY_KIB)),
        Err(error) => return Err(Denial::bad_request(error)),
    };
    if bytes.is_empty() {
        return Ok(NewRoom::default());
    }
    serde_json::from_slice(&bytes).map_err(Denial::bad_request)
}

async fn quick_play(
    State(app): State<Arc<AppState>>,
    Extension(RequestInfo { visitor, ban, .. }): Extension<RequestInfo>,
) -> Result<Json<QuickRoom>, Denial> {
    ban.map_or(Ok(()), Err)?;
    let code = app.lobby.quick(visitor.address).await?;
    Ok(Json(QuickRoom { code }))
}

#[derive(Deserialize)]
struct ScoresQuery {
    #[serde(default)]
    rules: RuleSet,
    solo: Option<bool>,
}

async fn scores(
    State(app): State<Arc<AppState>>,
    Extension(RequestInfo { visitor, .. }): Extension<RequestInfo>,
    query: Result<Query<ScoresQuery>, QueryRejection>,
) -> Result<Json<Vec<ScoreEntry>>, Denial> {
    let Query(ScoresQuery { rules, solo }) = query.map_err(Denial::bad_request)?;
    // The tables of local play hold the names and replays of private rooms.
    if app.config.embedded && !visitor.is_owner {
        return Err(Denial::HostOnly);
    }
    let mut entries = app.store.scores(rules).await.map_err(unreadable)?;
    let solo_table = Table { rules, solo: true }.to_string();
    entries.retain(|entry| solo.is_none_or(|solo| solo == (entry.table == solo_table)));
    Ok(Json(entries))
}

async fn replay(
    State(app): State<Arc<AppState>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Denial> {
    let file = match contest::replay(&app, &id).await {
        Some(file) => Some(file),
        None => app.store.replay(&id).await.map_err(unreadable)?,
    };
    let download = app.download(file.ok_or(Denial::NoSuchReplay)?)?;
    let headers = [
        (CONTENT_TYPE, "application/octet-stream".to_owned()),
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename=round.{EXTENSION}"),
        ),
        // A replay grows until its round ends, and a name can be deleted from it.
        (CACHE_CONTROL, "private, no-cache".to_owned()),
    ];
    Ok((headers, download))
}

/// The writer logs a failing disk. Here anyone could fill the log by asking.
fn unreadable(error: anyhow::Error) -> Denial {
    debug!(%error, "cannot read the database");
    Denial::StorageUnavailable
}
