//! What a test can do with any running client, in a window or a browser.

use pacarena_shared::units::Dir;

pub trait Client {
    /// What its player is called, by which the server's view shows them.
    fn name(&mut self) -> String;

    /// Steers as a person at this kind of device would.
    fn steer(&mut self, dir: Dir);

    fn screenshot(&mut self, name: &str);
}

/// The name in a client's stored preferences.
pub(super) fn stored_name(preferences: &str) -> Option<String> {
    let preferences: serde_json::Value = serde_json::from_str(preferences).ok()?;
    preferences["name"].as_str().map(str::to_owned)
}
