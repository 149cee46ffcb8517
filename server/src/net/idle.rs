//! The HTTP connections that are between requests, which are closed before anyone is refused.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::access::Address;

/// Counts up with each connection that falls idle.
type Serial = u64;

#[derive(Default)]
struct Queues {
    next: Serial,
    in_all: BTreeMap<Serial, Option<Address>>,
    by_address: BTreeMap<(Option<Address>, Serial), Arc<Notify>>,
}

#[derive(Clone, Default)]
pub struct IdleConnections(Arc<Mutex<Queues>>);

impl IdleConnections {
    /// Follows a new connection, which starts idle.
    pub fn watch(&self, address: Option<Address>) -> Activity {
        let activity = Activity {
            idle: self.clone(),
            address,
            serial: Mutex::default(),
            shed: Arc::default(),
        };
        activity.set_idle(true);
        activity
    }

    /// Asks the one that has been idle longest to close, of this address or with none of any.
    /// Says whether there was one.
    pub fn shed(&self, address: Option<Address>) -> bool {
        let mut queues = self.0.lock();
        let oldest = match address {
            Some(_) => queues
                .by_address
                .range((address, 0)..(address, Serial::MAX))
                .next()
                .map(|(&key, _)| key),
            None => queues
                .in_all
                .first_key_value()
                .map(|(&serial, &address)| (address, serial)),
        };
        oldest
            .and_then(|key| queues.remove(key))
            .inspect(|shed| shed.notify_one())
            .is_some()
    }
}

impl Queues {
    fn remove(&mut self, key: (Option<Address>, Serial)) -> Option<Arc<Notify>> {
        self.in_all.remove(&key.1);
        self.by_address.remove(&key)
    }
}

/// Whether one connection is idle.
pub struct Activity {
    idle: IdleConnections,
    address: Option<Address>,
    serial: Mutex<Option<Serial>>,
    shed: Arc<Notify>,
}

impl Activity {
    pub fn set_idle(&self, is_idle: bool) {
        let (mut queues, mut serial) = (self.idle.0.lock(), self.serial.lock());
        if let Some(serial) = serial.take() {
            queues.remove((self.address, serial));
        }
        if is_idle {
            queues.next += 1;
            let serial = *serial.insert(queues.next);
            queues.in_all.insert(serial, self.address);
            queues
                .by_address
                .insert((self.address, serial), self.shed.clone());
        }
    }

    /// Ends when the connection is asked to close.
    pub async fn shed(&self) {
        self.shed.notified().await;
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        self.set_idle(false);
    }
}
