//! Whole evenings of people coming and going at every phase, against a simple ledger.

mod accounts;
mod evening;
mod ledger;
mod trials;
