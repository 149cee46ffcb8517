//! Ports for programs that cannot take port 0, or must keep theirs.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

/// It is below those that the system gives to outgoing connections, so none takes it during a restart.
pub fn free_port() -> u16 {
    const FIRST: u16 = 10_000;
    const COUNT: u16 = 20_000;
    static TRIED: AtomicU16 = AtomicU16::new(0);
    let start = (std::process::id().wrapping_mul(211) % u32::from(COUNT)) as u16;
    let mut ports =
        std::iter::repeat_with(|| FIRST + (start + TRIED.fetch_add(1, Relaxed)) % COUNT);
    ports
        .find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok())
        .unwrap()
}
