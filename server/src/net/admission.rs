//! The caps on connections, in all and for each address.
//!
//! Idle connections are closed to make space. Failing that, a connection past a cap is still served
//! for a moment, so that it can be told why.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::yield_now;

use super::idle::IdleConnections;
use crate::access::{Address, Denial, Quota, QuotaPermit};

/// How many connections may be hearing a refusal. Any more are closed without a word.
pub const MAX_REFUSING: u32 = 256;
const MAX_REFUSING_PER_ADDRESS: u32 = 32;

/// A connection's place under the caps, given back when dropped.
pub struct ConnectionPermit {
    _in_all: OwnedSemaphorePermit,
    _for_address: Option<QuotaPermit>,
    /// Set if the connection is let in only to be refused.
    pub denial: Option<Denial>,
}

struct Caps {
    in_all: Arc<Semaphore>,
    per_address: Arc<Quota>,
}

impl Caps {
    fn new(in_all: u32, per_address: Option<u32>) -> Self {
        Self {
            in_all: Arc::new(Semaphore::new(in_all as usize)),
            per_address: Quota::new(per_address),
        }
    }

    fn hold(&self, address: Address) -> Result<QuotaPermit, Denial> {
        self.per_address
            .take(address)
            .ok_or(Denial::TooManyConnections)
    }

    fn permit(&self, address: Option<Address>) -> Result<ConnectionPermit, Denial> {
        Ok(ConnectionPermit {
            _for_address: address.map(|address| self.hold(address)).transpose()?,
            _in_all: self
                .in_all
                .clone()
                .try_acquire_owned()
                .or(Err(Denial::ServerFull))?,
            denial: None,
        })
    }
}

pub struct Admission {
    max_connections: u32,
    served: Caps,
    refusing: Caps,
    pub idle: IdleConnections,
}

impl Admission {
    pub fn new(max_connections: u32, per_address: Option<u32>) -> Self {
        Self {
            max_connections,
            idle: IdleConnections::default(),
            served: Caps::new(max_connections, per_address),
            refusing: Caps::new(
                MAX_REFUSING,
                per_address.and(Some(MAX_REFUSING_PER_ADDRESS)),
            ),
        }
    }

    /// Lets a new connection in. One from a trusted proxy has no `address` until its request.
    pub async fn admit(&self, address: Option<Address>) -> Result<ConnectionPermit, Denial> {
        loop {
            let denial = match self.served.permit(address) {
                Ok(permit) => return Ok(permit),
                Err(denial) => denial,
            };
            if !self
                .idle
                .shed(address.filter(|_| denial == Denial::TooManyConnections))
            {
                let permit = self.refusing.permit(address).or(Err(denial.clone()))?;
                return Ok(ConnectionPermit {
                    denial: Some(denial),
                    ..permit
                });
            }
            // It closes at its task's next turn, unless it is still sending an answer.
            yield_now().await;
        }
    }

    /// Counts a request that came through a proxy as a connection of its sender.
    pub fn admit_forwarded(&self, address: Address) -> Result<QuotaPermit, Denial> {
        self.served.hold(address)
    }

    pub fn connections(&self) -> usize {
        self.max_connections as usize - self.served.in_all.available_permits()
    }
}
