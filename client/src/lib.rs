//! The Pacarena client: one program for the native window and the browser.
//!
//! Each frame, [`app`] hands what [`input`] gathered to the [`screens`]. A room's screen steers its
//! [`visit`] and takes a [`picture`] of the game from it, which [`board`] draws and [`view`]
//! surrounds with a clock, a ranking and results. Screens are built from [`ui`] widgets, labelled
//! with [`words`]. Each widget adds to a [`description`], which the focus, a browser's accessibility
//! tree and the tests all read. Widgets and [`art`] draw on a [`paint::Canvas`]: a plain list of
//! triangles, so whole frames also run without a window. All that differs between a desktop and a
//! browser is behind [`platform`].

pub mod app;
pub mod art;
pub mod audio;
pub mod board;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod context;
pub mod description;
pub mod home;
pub mod input;
pub mod paint;
pub mod picture;
pub mod platform;
pub mod screens;
pub mod theme;
pub mod ui;
pub mod view;
pub mod visit;
pub mod words;
