//! What a version of the binary protocol fixes: the bytes of its messages and the course of its games.

mod messages;
mod pinned;
mod rules;
