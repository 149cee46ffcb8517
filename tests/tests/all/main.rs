//! Every integration test, as one program.

mod screens;
mod serving;
mod simulator;
