//! Programs that play over JSON, come back by their tokens, and check what they come back to.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use pacarena_shared::dice::Dice;
use pacarena_shared::protocol::json::{Notice, Request, View};
use pacarena_shared::protocol::{Join, JoinRole, Welcome};
use pacarena_shared::units::{Dir, Tick, seconds};
use serde_json::json;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use crate::harness::wait_for;
use crate::wire::{Peer, Site};

const SEATS: usize = 4;
const VIEWS_PER_STEER: u32 = 8;

/// As the game's own clients wait between tries.
const RETRY_MS: u32 = 250;

/// A round is in full swing by this tick.
const MID_ROUND: Tick = seconds(6);

/// One player's coming back after their socket closed.
#[derive(Debug)]
pub struct Return {
    /// When their round was running again.
    pub at: Instant,
    /// As the same person in the same seat.
    pub kept_seat: bool,
    /// To the same round, with every point.
    pub kept_round: bool,
}

#[derive(Default)]
pub struct Players {
    count: usize,
    playing: AtomicUsize,
    in_mid_round: AtomicUsize,
    done: AtomicBool,
}

impl Players {
    /// Fills rooms with `count` players, and lets them play during `trial`.
    pub fn during<T>(
        site: &Site,
        count: usize,
        trial: impl FnOnce(&Players) -> T,
    ) -> (T, Vec<Return>) {
        let rooms = (0..count.div_ceil(SEATS))
            .map(|_| site.make_room(json!({"round_seconds": 3_600})).code);
        let (rooms, players) = (
            Vec::from_iter(rooms),
            &Players {
                count,
                ..Players::default()
            },
        );
        thread::scope(|scope| {
            let play = |number: usize| {
                let code = &rooms[number / SEATS];
                scope.spawn(move || players.play(site, code, number))
            };
            let threads: Vec<_> = (0..count).map(play).collect();
            let outcome = {
                let _stop = StopOnDrop(&players.done);
                wait_for("the rounds to get going", || {
                    (players.in_mid_round.load(Relaxed) == count).then_some(())
                });
                trial(players)
            };
            (
                outcome,
                threads
                    .into_iter()
                    .flat_map(|thread| thread.join().unwrap())
                    .collect(),
            )
        })
    }

    /// Gives those who have been cut off a moment to notice, then waits until they are back.
    pub fn wait_until_all_play(&self) {
        sleep(Duration::from_millis(RETRY_MS.into()));
        wait_for("everyone to be playing", || {
            (self.playing.load(Relaxed) == self.count).then_some(())
        });
    }

    fn play(&self, site: &Site, code: &str, number: usize) -> Vec<Return> {
        let mut dice = Dice::new(number as u64, 0);
        let mut join = Join::new(&format!("Player {number}"), JoinRole::Player);
        let (mut before, mut returns) = (None::<(Welcome, View)>, Vec::new());
        while !self.done.load(Relaxed) {
            let Some((mut peer, welcome, first)) = arrive(site, code, &join) else {
                sleep(Duration::from_millis(
                    (RETRY_MS + dice.below(RETRY_MS)).into(),
                ));
                continue;
            };
            join.token = Some(welcome.token.clone());
            let running_from = if before.is_some() {
                first.tick + 1
            } else {
                MID_ROUND
            };
            let Some(view) = read_until(&mut peer, running_from) else {
                continue;
            };
            match &before {
                Some((was, last)) => returns.push(compare(was, last, &welcome, &first)),
                None => drop(self.in_mid_round.fetch_add(1, Relaxed)),
            }
            self.playing.fetch_add(1, Relaxed);
            let last = self.steer_until_cut_off(&mut peer, &mut dice);
            self.playing.fetch_sub(1, Relaxed);
            before = Some((welcome, last.unwrap_or(view)));
        }
        returns
    }

    /// Only the last view is parsed, to leave the machine to the server.
    fn steer_until_cut_off(&self, peer: &mut Peer, dice: &mut Dice) -> Option<View> {
        let mut last = None::<Utf8Bytes>;
        while !self.done.load(Relaxed)
            && let Ok(message) = peer.read()
        {
            if let Message::Text(text) = message
                && text.starts_with(r#"{"view""#)
            {
                last = Some(text);
                if dice.below(VIEWS_PER_STEER) == 0 {
                    peer.send(&Request::Steer {
                        dir: Dir::from_index(dice.below(4)),
                    });
                }
            }
        }
        match serde_json::from_str(&last?) {
            Ok(Notice::View(view)) => Some(view),
            other => panic!("{other:?} is no view"),
        }
    }
}

/// Ends the players even when the trial panics.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Gives none for any failure that is worth another try.
fn arrive(site: &Site, code: &str, join: &Join) -> Option<(Peer, Welcome, View)> {
    let mut peer = site.try_open(code).ok()?;
    peer.send_join(join.clone());
    match peer.notice()? {
        Notice::Welcome(welcome) => read_until(&mut peer, 0).map(|view| (peer, welcome, view)),
        Notice::Error(refusal)
            if ["shutting_down", "storage_unavailable"].contains(&&*refusal.code) =>
        {
            None
        }
        other => panic!("{other:?} in answer to a join"),
    }
}

fn read_until(peer: &mut Peer, tick: Tick) -> Option<View> {
    loop {
        if let Notice::View(view) = peer.notice()?
            && view.tick >= tick
        {
            return Some(view);
        }
    }
}

fn compare(was: &Welcome, last: &View, welcome: &Welcome, first: &View) -> Return {
    let seat = usize::from(was.seat.expect("every player has a seat"));
    let (then, now) = (&last.players[seat], &first.players[seat]);
    // Being caught costs points, and may happen between the two views.
    let kept_points = now.score >= then.score || (then.alive && !now.alive);
    let kept_round = first.tick >= last.tick && kept_points;
    if !kept_round {
        let (left, back) = ((last.tick, then.score), (first.tick, now.score));
        eprintln!(
            "{} left at the tick and score {left:?}, and came back at {back:?}",
            was.name
        );
    }
    Return {
        at: Instant::now(),
        kept_seat: (welcome.person, welcome.seat) == (was.person, was.seat),
        kept_round,
    }
}
