//! The games of a room that is there to be watched: each rule set in turn, between unlike bots.

use pacarena_shared::game::RuleSet;
use pacarena_shared::settings::{GameRequest, Settings};

/// Good bots would otherwise play `classic` for hours.
pub(super) const MOST_LEVELS: u8 = 2;

/// The next rule set that these settings suit, with each bot one seat along.
pub(super) fn next_game(settings: &Settings) -> Settings {
    let mut next = settings.clone();
    next.bots.rotate_left(1);
    let after_this = RuleSet::ALL
        .iter()
        .cycle()
        .skip_while(|&&rules| rules != settings.rules)
        .skip(1);
    let changed = after_this.take(RuleSet::ALL.len()).find_map(|rules| {
        let rules = Some(rules.to_string());
        next.changed(&GameRequest {
            rules,
            ..GameRequest::default()
        })
        .ok()
    });
    changed.unwrap_or(next)
}
