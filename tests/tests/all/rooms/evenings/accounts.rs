//! All that a room has told anyone, and what must be true of it.

use std::collections::{BTreeMap, BTreeSet};

use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::json::View;
use pacarena_shared::protocol::{Roster, Welcome};
use pacarena_shared::standing::{PersonId, Standing};

use super::ledger::{Ledger, Player};

#[derive(Clone)]
pub struct Accounts {
    pub roster: Roster,
    /// Of those who are present, each with whether they last asked to play.
    pub welcomes: Vec<(Welcome, bool)>,
    /// While the round is over: the latest view of it, if anyone reads them, and its replay's results.
    pub view: Option<View>,
    pub replay: Vec<Standing>,
    /// What the score table holds of this round, and whom it should hold by now.
    pub table: BTreeMap<PersonId, u32>,
    pub due_in_table: BTreeSet<PersonId>,
}

fn player_of(row: &Standing) -> Player {
    row.person.map_or(Player::Bot(row.seat), Player::Person)
}

impl Accounts {
    pub fn check(&self, ledger: &Ledger, wins: &BTreeMap<PersonId, u16>) {
        self.check_people(ledger);
        for &id in &self.due_in_table {
            assert_eq!(
                self.table.get(&id).copied().unwrap_or(0),
                ledger.points_of(id),
                "the table"
            );
        }
        for seat in &self.roster.seats {
            if let Some(id) = seat.person {
                assert_eq!(seat.wins, wins.get(&id).copied().unwrap_or(0), "the wins");
            }
        }
        if !self.roster.results.is_empty() {
            self.check_results(ledger);
        }
    }

    fn check_people(&self, ledger: &Ledger) {
        let welcomes = || self.welcomes.iter().map(|(welcome, _)| welcome);
        let hosts = welcomes().filter(|welcome| welcome.host).count();
        let is_host_present = self
            .roster
            .host
            .as_ref()
            .is_some_and(|host| host.grace_minutes.is_none());
        assert_eq!(hosts, usize::from(is_host_present), "the hosts");
        assert!(
            self.roster.host.is_some() || !self.roster.locked,
            "a lock with no host"
        );
        let names: BTreeSet<_> = welcomes().map(|welcome| &welcome.name).collect();
        assert_eq!(names.len(), self.welcomes.len(), "the names");
        for (welcome, wants_to_play) in &self.welcomes {
            let is_waiting = *wants_to_play && welcome.seat.is_none();
            assert_eq!(welcome.queue_place.is_some(), is_waiting, "the queue");
            let is_out =
                self.roster.results.is_empty() && ledger.lives.get(&welcome.person) == Some(&0);
            let has_seat_for_them = !is_out && self.roster.seats.iter().any(|seat| !seat.held);
            assert!(
                !(is_waiting && has_seat_for_them),
                "waiting beside a free seat"
            );
        }
    }

    fn check_results(&self, ledger: &Ledger) {
        let results = &self.roster.results;
        let listed: BTreeMap<_, _> = results
            .iter()
            .map(|row| (player_of(row), row.score))
            .collect();
        assert_eq!(
            (results.len(), &listed),
            (listed.len(), &ledger.results()),
            "the results"
        );
        if self.roster.rules == RuleSet::Party {
            let best = listed.values().max().copied();
            assert!(
                results
                    .iter()
                    .all(|row| row.won == (Some(row.score) == best)),
                "the winners"
            );
        }
        let summary = |rows: &[Standing]| -> Vec<_> {
            rows.iter()
                .map(|row| (row.name.clone(), row.score, row.won))
                .collect()
        };
        assert_eq!(summary(&self.replay), summary(results), "the replay");
        if let Some(view) = &self.view {
            let players = view.players.iter();
            let shown = players.map(|player| {
                (
                    player.name.clone(),
                    player.score,
                    view.winners.contains(&player.seat),
                )
            });
            let (mut shown, mut expected): (Vec<_>, _) = (shown.collect(), summary(results));
            shown.sort();
            expected.sort();
            assert_eq!(shown, expected, "the view");
        }
    }
}
