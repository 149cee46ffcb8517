//! The queries on bans, and on the orders that the admin command leaves for a running server.

use ipnet::IpNet;
use sqlx::{AnyPool, Executor, Result, query, query_as, query_scalar};

use crate::system::clock::{UnixTime, unix_time};

pub type OrderId = i64;

/// The bans in force.
pub async fn bans(pool: AnyPool) -> Result<Vec<(IpNet, UnixTime)>> {
    let find = query_as("SELECT network, until FROM bans WHERE until > $1 ORDER BY until");
    let rows: Vec<(String, UnixTime)> = find.bind(unix_time()).fetch_all(&pool).await?;
    Ok(rows
        .into_iter()
        .filter_map(|(network, until)| Some((network.parse().ok()?, until)))
        .collect())
}

/// Also forgets the addresses whose bans have run out.
pub async fn ban(pool: AnyPool, network: IpNet, until: UnixTime) -> Result<()> {
    pool.execute(query("DELETE FROM bans WHERE until <= $1").bind(unix_time()))
        .await?;
    let add =
        query("INSERT INTO bans VALUES ($1, $2) ON CONFLICT (network) DO UPDATE SET until = $2");
    pool.execute(add.bind(network.to_string()).bind(until))
        .await
        .map(drop)
}

/// Says whether there was such a ban.
pub async fn unban(pool: AnyPool, network: IpNet) -> Result<bool> {
    let delete = query("DELETE FROM bans WHERE network = $1").bind(network.to_string());
    Ok(pool.execute(delete).await?.rows_affected() > 0)
}

/// An order that nobody has obeyed by `until` is void.
pub async fn add_order(pool: AnyPool, id: OrderId, request: &str, until: UnixTime) -> Result<()> {
    let add = query("INSERT INTO orders (id, request, until) VALUES ($1, $2, $3)");
    pool.execute(add.bind(id).bind(request).bind(until))
        .await
        .map(drop)
}

pub async fn open_orders(pool: AnyPool) -> Result<Vec<(OrderId, String)>> {
    let find = query_as("SELECT id, request FROM orders WHERE reply IS NULL AND until >= $1");
    find.bind(unix_time()).fetch_all(&pool).await
}

pub async fn answer(pool: AnyPool, id: OrderId, reply: &str) -> Result<()> {
    let answer = query("UPDATE orders SET reply = $2 WHERE id = $1");
    pool.execute(answer.bind(id).bind(reply)).await.map(drop)
}

pub async fn reply(pool: AnyPool, id: OrderId) -> Result<Option<String>> {
    let find = query_scalar("SELECT reply FROM orders WHERE id = $1 AND reply IS NOT NULL");
    find.bind(id).fetch_optional(&pool).await
}

pub async fn delete_order(pool: AnyPool, id: OrderId) -> Result<()> {
    pool.execute(query("DELETE FROM orders WHERE id = $1").bind(id))
        .await?;
    delete_void_orders(pool).await
}

/// Those of interrupted commands, whose replies hold addresses.
pub async fn delete_void_orders(pool: AnyPool) -> Result<()> {
    let delete = query("DELETE FROM orders WHERE until < $1");
    pool.execute(delete.bind(unix_time())).await.map(drop)
}
