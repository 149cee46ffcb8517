//! The Pacarena client: one program for the native window and the browser.

pub mod audio;
pub mod input;
pub mod platform;
