//! Who played a round, and what each earned.
//!
//! The game knows only seats. So that a seat's score is always its present player's, whoever stops
//! playing has their earnings and lives kept here, and gets them back if they return in that round.

use pacarena_shared::game::{Action, Board, Earnings, Entry, Input, Ranking, State};
use pacarena_shared::standing::{PersonId, Standing};
use pacarena_shared::units::{Seat, Side, Tick};
use serde::{Deserialize, Serialize};

/// Past this many who have left, the one with the lowest score is forgotten.
const MOST_DEPARTED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Entrant {
    Person(PersonId),
    /// The bot of this seat.
    Bot(Seat),
}

/// Who plays a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Occupant {
    pub entrant: Entrant,
    pub name: String,
    /// A bot steers for them, and their score stands still.
    pub is_away: bool,
    pub handicap: u8,
}

/// What somebody had when they stopped playing.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Departed {
    occupant: Occupant,
    seat: Seat,
    earnings: Earnings,
    lives: u8,
    tick: Tick,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Standings {
    /// By seat. Each is None until the round's first tick.
    seated: Vec<Option<Occupant>>,
    departed: Vec<Departed>,
}

impl Entrant {
    pub fn person(self) -> Option<PersonId> {
        match self {
            Entrant::Person(id) => Some(id),
            Entrant::Bot(_) => None,
        }
    }
}

impl Occupant {
    /// Whether `other` can carry on from this one with no new entry.
    fn is_same_player(&self, other: &Occupant) -> bool {
        (self.entrant, self.handicap) == (other.entrant, other.handicap)
    }
}

impl Standings {
    pub fn new(seats: Seat) -> Standings {
        Standings {
            seated: vec![None; seats.into()],
            departed: Vec::new(),
        }
    }

    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seated[usize::from(seat)].as_ref()
    }

    pub fn has_handicaps(&self) -> bool {
        let scorers = self
            .departed
            .iter()
            .filter(|entry| entry.earnings.score > 0);
        let mut players = self
            .seated
            .iter()
            .flatten()
            .chain(scorers.map(|entry| &entry.occupant));
        players.any(|occupant| occupant.handicap > 0)
    }

    /// The seat in which a person last played, and the lives that they have left.
    pub fn progress_of(&self, id: PersonId, state: &State) -> Option<(Seat, u8)> {
        let mut all = self.as_departed(state).chain(self.departed.iter().cloned());
        let own = all.find(|entry| entry.occupant.entrant == Entrant::Person(id))?;
        Some((own.seat, own.lives))
    }

    /// Makes `occupants` the players from the next step on, and returns the inputs that it needs.
    pub fn recast(&mut self, occupants: Vec<Occupant>, board: &Board, state: &State) -> Vec<Input> {
        // All stand up before any sits down, as somebody may be changing seats.
        let is_replaced = |old: &Departed| {
            !old.occupant
                .is_same_player(&occupants[usize::from(old.seat)])
        };
        let replaced: Vec<_> = self.as_departed(state).filter(is_replaced).collect();
        self.departed.extend(replaced);
        let mut inputs = Vec::new();
        for (seat, new) in (0..).zip(occupants) {
            let old = self.seated[usize::from(seat)].replace(new.clone());
            let stays = old.as_ref().filter(|old| old.is_same_player(&new));
            // A round starts with bots in its seats.
            if stays.is_none() && (old.is_some() || new.entrant.person().is_some()) {
                let action = Action::Enter(Box::new(self.entry_of(&new, board)));
                inputs.push(Input { seat, action });
            }
            if stays.is_some_and(|old| old.is_away) != new.is_away {
                inputs.push(Input {
                    seat,
                    action: Action::StandIn(new.is_away),
                });
            }
        }
        if self.departed.len() > MOST_DEPARTED {
            self.departed
                .sort_by_key(|entry| std::cmp::Reverse(entry.earnings.score));
            self.departed.truncate(MOST_DEPARTED);
        }
        inputs
    }

    /// A person gets a fresh start once in a round. A bot makes do with the lives that it finds.
    fn entry_of(&mut self, occupant: &Occupant, board: &Board) -> Entry {
        let entrant = occupant.entrant;
        let place = self
            .departed
            .iter()
            .position(|entry| entry.occupant.entrant == entrant);
        let kept = place.map(|place| self.departed.remove(place));
        let is_person = entrant.person().is_some();
        let lives = kept.as_ref().map(|kept| kept.lives).or(board.rules.lives);
        Entry {
            shield: is_person && kept.is_none(),
            earnings: kept.map(|kept| kept.earnings).unwrap_or_default(),
            handicap: occupant.handicap,
            person: is_person,
            lives: lives.filter(|_| is_person),
        }
    }

    /// What those in the seats would have if they stopped now.
    fn as_departed(&self, state: &State) -> impl Iterator<Item = Departed> {
        let seats = (0..).zip(self.seated.iter().zip(&state.players));
        seats.filter_map(|(seat, (occupant, player))| {
            Some(Departed {
                occupant: occupant.clone()?,
                seat,
                earnings: player.earnings(),
                lives: player.lives,
                tick: state.tick,
            })
        })
    }

    /// Those in the seats, and those who left with any points, best first.
    pub fn table(&self, board: &Board, state: &State) -> Vec<Standing> {
        let seated = self.as_departed(state).map(|entry| entry.standing(false));
        let scorers = self
            .departed
            .iter()
            .filter(|entry| entry.earnings.score > 0);
        let mut rows: Vec<_> = seated
            .chain(scorers.map(|entry| entry.standing(true)))
            .collect();
        let is_free_for_all = board.rules.rivalry.is_some() && board.teams() == 0;
        let ranking = Ranking::new((0..=u8::MAX).zip(&rows).map(|(index, row)| {
            // Rivals who had the same seat in turn are still rivals.
            let side = if is_free_for_all {
                Side(index)
            } else {
                board.side(row.seat)
            };
            let is_still_in = row.contender || board.comebacks().is_none();
            (side, is_still_in.into(), row.score)
        }));
        for index in ranking.winners(state.outcome()) {
            rows[usize::from(index)].won = true;
        }
        ranking
            .seats()
            .map(|index| rows[usize::from(index)].clone())
            .collect()
    }
}

impl Departed {
    fn standing(&self, left: bool) -> Standing {
        Standing {
            name: self.occupant.name.clone(),
            person: self.occupant.entrant.person(),
            seat: self.seat,
            score: self.earnings.score,
            tally: self.earnings.tally,
            contender: self.lives > 0 && !left && !self.occupant.is_away,
            won: false,
            wins: 0,
            left,
            last_tick: self.tick,
        }
    }
}
