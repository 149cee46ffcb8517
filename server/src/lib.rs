mod priority;
pub mod room;
pub mod shard;
pub mod sim;
