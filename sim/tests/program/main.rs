//! `pacarena-sim`, run as a user runs it.

#[cfg(unix)]
mod contests;
mod games;
#[cfg(unix)]
mod outside_bots;
mod run;
