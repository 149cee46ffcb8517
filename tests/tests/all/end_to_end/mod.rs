//! The real programs together: server, windows, browsers and nginx.

mod access;
mod browser;
mod browser_input;
mod browser_page;
mod command_line;
mod nodes;
mod other_browsers;
mod people;
mod scenes;
mod window;
