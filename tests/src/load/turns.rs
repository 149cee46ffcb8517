//! How long each turn takes from one player's socket to those of the others in their room.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use pacarena_shared::protocol::Update;
use pacarena_shared::units::Seat;
use tokio::time::Instant;

/// Eight seconds of steering. A turn that takes longer is never heard of, and so counts as late.
const TURNS_KEPT: usize = 32;

/// A turn that has been sent.
pub(super) struct Turn {
    /// What a server's relay of it can be known by.
    pub mark: u32,
    at: Instant,
    /// A bit for each seat that has yet to hear of it.
    unheard: u64,
    /// Whether it was sent while the load was measuring.
    counts: bool,
}

/// What all rooms count together.
#[derive(Default)]
pub(super) struct Relays {
    pub is_measuring: bool,
    pub turns: u64,
    /// One for each turn and each other player who must hear of it.
    pub expected: u64,
    pub delays: Vec<Duration>,
}

/// The latest turns of one room's players, by seat and oldest first.
pub(super) struct RoomTurns {
    seats: Vec<VecDeque<Turn>>,
    /// A bit for each seat that has steered.
    players: u64,
    relays: Rc<RefCell<Relays>>,
}

impl RoomTurns {
    pub fn new(seats: usize, relays: Rc<RefCell<Relays>>) -> RoomTurns {
        RoomTurns {
            seats: (0..seats).map(|_| VecDeque::new()).collect(),
            players: 0,
            relays,
        }
    }

    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub fn note_sent(&mut self, seat: usize, mark: u32) {
        self.players |= 1 << seat;
        let (turns, mut relays) = (&mut self.seats[seat], self.relays.borrow_mut());
        let unheard = self.players & !(1 << seat);
        if relays.is_measuring {
            relays.turns += 1;
            relays.expected += u64::from(unheard.count_ones());
        }
        if turns.len() == TURNS_KEPT {
            turns.pop_front();
        }
        turns.push_back(Turn {
            mark,
            at: Instant::now(),
            unheard,
            counts: relays.is_measuring,
        });
    }

    /// `listener` has had one of our own server's updates, whose receipts say whose turns it holds.
    pub fn note_update(&mut self, listener: Seat, update: &Update) {
        for receipt in &update.receipts {
            let mut inputs = update.inputs.iter();
            let is_news = inputs.any(|timed| timed.input.seat == receipt.seat);
            self.note_heard(listener.into(), receipt.seat.into(), is_news, |turn| {
                receipt.seq.wrapping_sub(turn.mark as u16) as i16 >= 0
            });
        }
    }

    /// `listener` has heard of the latest turn of `seat` that `is_covered`, and so of all before it.
    /// Unless `is_news`, the server found that they changed nothing, and had no need to relay them.
    pub fn note_heard(
        &mut self,
        listener: usize,
        seat: usize,
        is_news: bool,
        is_covered: impl Fn(&Turn) -> bool,
    ) {
        let mut relays = self.relays.borrow_mut();
        let latest_first = self.seats[seat].iter_mut().rev();
        let unheard = latest_first.take_while(|turn| turn.unheard >> listener & 1 == 1);
        for turn in unheard.skip_while(|turn| !is_covered(turn)) {
            turn.unheard &= !(1 << listener);
            match (turn.counts, is_news) {
                (true, true) => relays.delays.push(turn.at.elapsed()),
                (true, false) => relays.expected -= 1,
                (false, _) => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_is_heard_once_by_each_rival_and_one_never_relayed_stays_expected() {
        let relays = Rc::new(RefCell::new(Relays::default()));
        let mut room = RoomTurns::new(3, relays.clone());
        (0..3).for_each(|seat| room.note_sent(seat, 0));
        relays.borrow_mut().is_measuring = true;
        (1..=3).for_each(|mark| room.note_sent(0, mark));
        for listener in [0, 1, 1] {
            room.note_heard(listener, 0, true, |turn| turn.mark == 2);
        }
        room.note_heard(2, 0, false, |turn| turn.mark == 1);
        let relays = relays.borrow();
        assert_eq!((relays.expected, relays.delays.len()), (5, 2));
    }
}
