//! Shards over real sockets.
