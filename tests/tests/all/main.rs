//! Every integration test, as one program.

mod screens;
mod netcode;
mod protocol;
mod rooms;
mod serving;
mod simulator;
