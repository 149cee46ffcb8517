//! Every integration test, as one program.

mod netcode;
mod protocol;
mod rooms;
mod screens;
mod serving;
mod simulator;
