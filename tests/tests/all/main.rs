//! Every integration test, as one program.

mod balance;
mod end_to_end;
mod golden;
mod lost_keys;
mod netcode;
mod protocol;
mod rooms;
mod screens;
mod serving;
mod simulator;
