//! Every integration test, as one program.

mod serving;
mod simulator;
