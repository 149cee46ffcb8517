//! The evenings themselves, and proof that each of their checks can fail.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pacarena_shared::units::Tick;
use rayon::prelude::*;

use super::accounts::Accounts;
use super::evening::Evening;
use super::ledger::{Player, Turn};
use crate::rooms::results::{names_and_scores, replay_of};

const EVENINGS: u64 = 10_000;
const EVENTS: usize = 30;

/// Making a replay's file takes longer than a whole evening.
const EVENINGS_PER_FILE: u64 = 20;

/// Returns how often it saw results, and how often a score in a table.
fn play(seed: u64) -> (u32, u32) {
    let (mut evening, mut seen) = (Evening::new(seed), (0, 0));
    for _ in 0..EVENTS {
        evening.go_on();
        let accounts = evening.accounts();
        accounts.check(&evening.ledger, &evening.wins);
        seen.0 += u32::from(!accounts.roster.results.is_empty());
        seen.1 += u32::from(!accounts.table.is_empty());
    }
    for record in evening.rig.store.values() {
        let end = record.recording.rerun(Tick::MAX, |_| {});
        for row in record.standings.iter().filter(|row| !row.left) {
            assert_eq!(end.players[usize::from(row.seat)].score, row.score);
        }
        if seed.is_multiple_of(EVENINGS_PER_FILE) {
            assert_eq!(
                names_and_scores(&replay_of(record).standings().unwrap()),
                names_and_scores(&record.standings)
            );
        }
    }
    seen
}

#[test]
fn in_ten_thousand_evenings_every_point_and_win_goes_to_whoever_earned_it() {
    let seeds = (0..EVENINGS).into_par_iter();
    let seen =
        seeds.map(|seed| catch_unwind(|| play(seed)).map_err(|panic| (seed, text_of(&panic))));
    let seen = seen.try_reduce(
        || (0, 0),
        |one, other| Ok((one.0 + other.0, one.1 + other.1)),
    );
    let (results, scores) = seen.expect("the seed of an evening that failed, and why");
    assert!(results > 20_000 && scores > 5_000, "{results} and {scores}");
}

/// The message with which `work` fails.
fn failure_of(work: impl FnOnce()) -> String {
    text_of(&catch_unwind(AssertUnwindSafe(work)).unwrap_err())
}

fn text_of(panic: &Box<dyn Any + Send>) -> String {
    let text = panic.downcast_ref::<String>().cloned();
    text.unwrap_or_else(|| panic.downcast_ref::<&str>().unwrap().to_string())
}

/// The first moment of any evening at which `suits` holds.
fn find(suits: impl Fn(&Accounts) -> bool) -> Evening {
    let found = (0..EVENINGS).find_map(|seed| {
        let mut evening = Evening::new(seed);
        let is_found = (0..EVENTS).any(|_| {
            evening.go_on();
            suits(&evening.accounts())
        });
        is_found.then_some(evening)
    });
    found.unwrap()
}

#[test]
fn each_check_fails_when_its_account_is_falsified() {
    type Suits = fn(&Accounts) -> bool;
    type Falsify = fn(&mut Accounts);
    let is_party_over: Suits =
        |told| told.view.is_some() && told.roster.rules == Default::default();
    let has_two: Suits = |told| told.welcomes.len() > 1;
    let cases: [(&str, Suits, Falsify); 10] = [
        ("the results", is_party_over, |told| {
            told.roster.results[0].score += 10
        }),
        ("the winners", is_party_over, |told| {
            told.roster.results[0].won = false
        }),
        ("the view", is_party_over, |told| {
            told.view.as_mut().unwrap().players[0].name.push('!')
        }),
        ("the replay", is_party_over, |told| drop(told.replay.pop())),
        (
            "the table",
            |told| told.table.keys().any(|id| told.due_in_table.contains(id)),
            |told| told.table.clear(),
        ),
        (
            "the wins",
            |told| told.roster.seats[0].held,
            |told| told.roster.seats[0].wins += 1,
        ),
        ("the hosts", has_two, |told| {
            told.welcomes
                .iter_mut()
                .for_each(|(welcome, _)| welcome.host = true)
        }),
        ("the names", has_two, |told| {
            told.welcomes[0].0.name = told.welcomes[1].0.name.clone()
        }),
        (
            "a lock with no host",
            |told| told.roster.host.is_none(),
            |told| told.roster.locked = true,
        ),
        (
            "waiting beside a free seat",
            |told| told.roster.rules == Default::default() && told.roster.waiting > 0,
            |told| told.roster.seats[0].held = false,
        ),
    ];
    for (complaint, suits, falsify) in cases {
        let evening = find(suits);
        let mut accounts = evening.accounts();
        falsify(&mut accounts);
        let failure = failure_of(|| accounts.check(&evening.ledger, &evening.wins));
        assert!(failure.contains(complaint), "{failure}");
    }
}

#[test]
fn the_ledger_refuses_points_that_were_not_earned() {
    let evening = find(|told| told.roster.departed.iter().any(|row| row.score > 200));
    let mut state = evening.rig.room.state().clone();
    state.tick += 1;
    state.players[0].score += 1_000;
    for (is_away, complaint) in [(true, "who is away"), (false, "another player")] {
        let mut ledger = evening.ledger.clone();
        let turns = vec![Turn {
            player: Player::Bot(9),
            is_away,
        }];
        assert!(failure_of(|| ledger.book(turns, &state, false)).contains(complaint));
    }
}
