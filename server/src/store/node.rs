//! This server among those that share its database. The time is an argument.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Notify;

/// Drawn anew by each process.
pub type NodeId = i64;

/// Stands for the node of a room that any may take. A server that has a file to itself is this.
pub const NOBODY: NodeId = 0;

/// How long a node must be missing before its rooms are taken. After a restart of PostgreSQL all
/// are missing for a moment.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Node {
    pub id: NodeId,
    /// Wakes the lobby when there may be something for it in the database.
    pub news: Notify,
    sightings: Mutex<Option<Sightings>>,
}

/// What has been seen of the nodes' locks, without a break.
struct Sightings {
    latest: Instant,
    by_node: HashMap<NodeId, Instant>,
}

impl Node {
    pub fn in_cluster() -> Node {
        Node {
            id: rand::random_range(1..=i32::MAX).into(),
            ..Node::default()
        }
    }

    pub fn is_in_cluster(&self) -> bool {
        self.id != NOBODY
    }

    /// Notes which nodes hold their locks.
    pub fn saw(&self, nodes: impl IntoIterator<Item = NodeId>, now: Instant) {
        let mut sightings = self.sightings.lock();
        let sightings = sightings.get_or_insert_with(|| Sightings {
            latest: now,
            by_node: HashMap::new(),
        });
        sightings.latest = now;
        sightings
            .by_node
            .extend(nodes.into_iter().map(|node| (node, now)));
    }

    /// A node that cannot see the locks knows nothing of the others.
    pub fn lose_sight(&self) {
        self.sightings.lock().take();
    }

    /// For how long a node has surely been without its lock. One that was never seen may have only
    /// just started, so its time counts from the first question about it.
    pub fn missing_for(&self, node: NodeId) -> Duration {
        let mut sightings = self.sightings.lock();
        sightings.as_mut().map_or(Duration::ZERO, |seen| {
            seen.latest - *seen.by_node.entry(node).or_insert(seen.latest)
        })
    }

    pub fn is_dead(&self, node: NodeId) -> bool {
        self.missing_for(node) >= GRACE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_is_dead_only_once_it_was_watched_to_be_missing_for_the_whole_grace() {
        let (node, start) = (Node::in_cluster(), Instant::now());
        node.saw([1, 2], start);
        node.saw([1], start + GRACE / 2);
        assert!(!node.is_dead(2));
        node.saw([1], start + GRACE);
        assert_eq!(
            [1, 2, 3].map(|other| node.is_dead(other)),
            [false, true, false]
        );
        node.saw([1], start + 2 * GRACE);
        assert!(node.is_dead(3));
        node.lose_sight();
        node.saw([], start + 100 * GRACE);
        assert_eq!([1, 2, 3].map(|other| node.is_dead(other)), [false; 3]);
    }
}
