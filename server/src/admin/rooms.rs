//! Asks whichever node runs a room to do something, and waits for its answer.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pacarena_shared::standing::PersonId;
use tokio::time::{sleep, timeout};

use crate::lobby::code;
use crate::lobby::orders::{Order, OrderAction};
use crate::shard::PersonReport;
use crate::store::{Database, moderation, rooms};
use crate::system::clock::{UnixTime, unix_time};

const PATIENCE: Duration = Duration::from_secs(8);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Returns the people who were in the room before.
pub async fn order(
    database: &Database,
    code: &str,
    action: OrderAction,
) -> Result<Vec<PersonReport>> {
    let room = code::normalise(code);
    let node = database
        .read(|reader| rooms::node_of(reader.pool, &room))
        .await?;
    ensure!(
        node.is_some(),
        "there is no room {code}: `admin rooms` lists them"
    );
    let (id, request) = (
        rand::random(),
        serde_json::to_string(&Order { room, action })?,
    );
    let until = unix_time() + PATIENCE.as_secs() as UnixTime;
    database
        .write(|pool| moderation::add_order(pool, id, &request, until))
        .await?;
    database.notify().await;
    let reply = timeout(PATIENCE, wait_for_reply(database, id)).await;
    database
        .write(|pool| moderation::delete_order(pool, id))
        .await?;
    let reply = reply
        .ok()
        .with_context(|| format!("no running server has room {code}"))??;
    Ok(serde_json::from_str(&reply)?)
}

async fn wait_for_reply(database: &Database, id: moderation::OrderId) -> Result<String> {
    loop {
        if let Some(reply) = database
            .read(|reader| moderation::reply(reader.pool, id))
            .await?
        {
            return Ok(reply);
        }
        sleep(POLL_INTERVAL).await;
    }
}

/// The person in a room who has this number, or else this name.
pub async fn person(database: &Database, code: &str, who: &str) -> Result<PersonReport> {
    let mut people = order(database, code, OrderAction::ListPeople).await?;
    let by_number = people
        .iter()
        .position(|report| who.parse().map(PersonId) == Ok(report.person.id));
    let by_name = || {
        people
            .iter()
            .position(|report| report.person.name.to_lowercase() == who.to_lowercase())
    };
    let found = by_number.or_else(by_name);
    Ok(people.swap_remove(found.with_context(|| {
        format!("{who:?} is not in room {code}: `admin people {code}` lists who is")
    })?))
}
