//! The client's screens against a real server, with no window. Tests see and press only what a
//! screen describes, as a screen reader does.

mod access;
mod layout;
mod person;
mod rooms;
mod slips;
