//! The most clients that a server holds on one core, by one rule for both, seen from the clients.

use crate::measure::{Figures, number, service};
use crate::server::Contender;

const STEP: u32 = 250;
const MOST_CLIENTS: u32 = 16_000;

/// A short round, its results and the next countdown, so that every room ends one meanwhile.
const SHORT_ROUND: &str = "--round-seconds=20";
const TRIAL_SECONDS: u32 = 33;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Holds,
    Fails,
    /// The load itself fell behind, which counts against nobody.
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capacity {
    pub clients: u32,
    /// Whether the load gave out first, so that the server may hold more.
    pub is_at_least: bool,
}

fn judge(figures: &Figures) -> Verdict {
    let is_served =
        number(figures, "prompt_relay_share") >= 0.99 && number(figures, "dropped") == 0.0;
    let has_rate = number(figures, "turns_per_client_second") >= 3.96;
    let is_punctual = number(figures, "punctual_steer_share") >= 0.99;
    match (is_served && has_rate, is_punctual) {
        (true, _) => Verdict::Holds,
        (false, true) => Verdict::Fails,
        (false, false) => Verdict::Void,
    }
}

pub fn capacity(contender: Contender, guess: u32) -> Capacity {
    search(guess, |clients| {
        let figures = service(contender, clients, TRIAL_SECONDS, &[SHORT_ROUND]);
        let verdict = figures.as_ref().map_or(Verdict::Void, judge);
        let seen = figures.map_or_else(
            |cause| cause,
            |figures| serde_json::json!(figures).to_string(),
        );
        eprintln!("{contender:?} with {clients}: {verdict:?}, {seen}");
        verdict
    })
}

/// Strides out from the guess, and then bisects.
fn search(guess: u32, mut trial: impl FnMut(u32) -> Verdict) -> Capacity {
    let (mut held, mut failed, mut is_at_least) = (0, MOST_CLIENTS / STEP + 1, true);
    let (mut steps, mut stride) = ((guess / STEP).clamp(1, failed - 1), 1);
    while failed - held > 1 {
        match trial(steps * STEP) {
            Verdict::Holds => (held, steps) = (steps, (steps + stride).min((steps + failed) / 2)),
            verdict => {
                is_at_least = verdict == Verdict::Void;
                (failed, steps) = (steps, steps.saturating_sub(stride).max((held + steps) / 2));
            }
        }
        stride *= 2;
    }
    Capacity {
        clients: held * STEP,
        is_at_least,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_the_limit_from_any_guess_and_says_whose_it_is() {
        for guess in [0, 3000, 3250, 9000, 50_000] {
            for beyond in [Verdict::Fails, Verdict::Void] {
                let found = search(guess, |clients| {
                    if clients <= 3100 {
                        Verdict::Holds
                    } else {
                        beyond
                    }
                });
                assert_eq!(
                    (found.clients, found.is_at_least),
                    (3000, beyond == Verdict::Void)
                );
            }
        }
    }
}
