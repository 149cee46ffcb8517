//! What people should know about the room that they are in.

use pacarena_shared::netcode::Status;
use pacarena_shared::protocol::{Ranked, Welcome};
use pacarena_shared::units::seconds;

use crate::platform;
use crate::visit::Visit;
use crate::words::{self, Text};

/// After this many seconds without a server, nothing more is promised.
const HOPEFUL_SECONDS: u64 = 10;

/// Whether this game counts for the high scores, and if not why. Nobody need know in a showcase.
pub fn counts(visit: &Visit) -> Option<Text> {
    let roster = visit.roster().filter(|roster| !roster.showcase)?;
    let chose = visit.session().welcome().is_some_and(|me| me.enters_score);
    Some(match &roster.ranked {
        Ranked::IfChosen if !chose => words::counts_if_chosen(),
        Ranked::Yes | Ranked::IfChosen => words::counts(),
        Ranked::No(cause) => words::unranked(cause),
    })
}

pub fn absent_host(visit: &Visit) -> Option<Text> {
    let host = visit.roster()?.host.as_ref()?;
    Some(words::host_away(host.grace_minutes?, &host.name))
}

pub fn queue_place(visit: &Visit) -> Option<Text> {
    Some(words::queue_place(visit.session().welcome()?.queue_place?))
}

/// A headline and a sentence, while there is no connection.
pub fn outage(visit: &Visit) -> Option<(Text, Text)> {
    let session = visit.session();
    let headline = match session.status() {
        Status::Reconnecting => words::reconnecting(),
        Status::Restarting => words::restarting(),
        _ => return None,
    };
    let offline = session
        .offline_for(platform::now())
        .unwrap_or_default()
        .as_secs();
    let detail = if offline < HOPEFUL_SECONDS {
        words::reconnecting_soon()
    } else {
        words::reconnecting_long(&words::clock(seconds(offline as u32)))
    };
    Some((headline, detail))
}

/// Notices what has changed for this person, so that they are told once.
#[derive(Default)]
pub struct Changes {
    welcome: Option<Welcome>,
    host_was_away: bool,
}

impl Changes {
    pub fn news(&mut self, visit: &Visit, own_name: &str) -> Option<Text> {
        let now = visit.session().welcome()?;
        let absent = absent_host(visit);
        let host_left = !std::mem::replace(&mut self.host_was_away, absent.is_some());
        if self.welcome.as_ref() == Some(now) {
            return absent.filter(|_| host_left);
        }
        let before = self.welcome.replace(now.clone());
        let was = |test: fn(&Welcome) -> bool| before.as_ref().is_some_and(test);
        let is_renamed = before.as_ref().is_none_or(|before| before.name != now.name);
        if now.host && was(|before| !before.host) {
            Some(words::you_are_host())
        } else if now.seat.is_some() && was(|before| before.queue_place.is_some()) {
            Some(words::you_have_a_seat())
        } else if now.queue_place.is_some() && !was(|before| before.queue_place.is_some()) {
            queue_place(visit)
        } else if is_renamed && now.name != own_name && !own_name.is_empty() {
            Some(words::you_are_called(&now.name))
        } else {
            absent.filter(|_| host_left)
        }
    }
}
