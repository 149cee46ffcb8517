//! Who has earned what, by watching the game and who was told that they steer each seat.

use std::collections::BTreeMap;

use pacarena_shared::game::{PELLET_POINTS, State};
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    Person(PersonId),
    Bot(Seat),
}

/// Who has a seat for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub player: Player,
    pub is_away: bool,
}

/// One round's books.
#[derive(Clone, Default)]
pub struct Ledger {
    pub points: BTreeMap<Player, u32>,
    pub lives: BTreeMap<PersonId, u8>,
    /// Those of the latest tick.
    pub turns: Vec<Turn>,
    food_left: u16,
}

impl Ledger {
    /// Books the tick that has just led to `state`.
    pub fn book(&mut self, turns: Vec<Turn>, state: &State, lives_are_personal: bool) {
        let is_eventful = state.players.iter().any(|player| {
            player.prize.is_some_and(|prize| prize.tick == state.tick)
                || player
                    .caught
                    .is_some_and(|caught| caught.tick == state.tick)
        });
        // Food that grows back may be eaten within the same tick.
        let most_from_food = if state.food_left == self.food_left {
            0
        } else {
            2 * PELLET_POINTS
        };
        for (seat, (turn, player)) in turns.iter().zip(&state.players).enumerate() {
            let had = self.points.insert(turn.player, player.score).unwrap_or(0);
            let is_new = self.turns.get(seat).map(|last| last.player) != Some(turn.player);
            if turn.is_away {
                assert_eq!(player.score, had, "points for somebody who is away");
            } else if is_new && !is_eventful {
                assert!(
                    (had..=had + most_from_food).contains(&player.score),
                    "points of another player: {turn:?} had {had}, and has {}",
                    player.score
                );
            }
            if let Player::Person(id) = turn.player {
                let had = self.lives.insert(id, player.lives).unwrap_or(u8::MAX);
                let may_gain = if lives_are_personal {
                    state.clock.0 <= 1
                } else {
                    !is_new || had > 0
                };
                assert!(player.lives <= had || may_gain || is_eventful, "new lives");
            }
        }
        (self.turns, self.food_left) = (turns, state.food_left);
    }

    pub fn points_of(&self, id: PersonId) -> u32 {
        self.points.get(&Player::Person(id)).copied().unwrap_or(0)
    }

    /// Everyone whom the results must list: those in the seats, and whoever else has points.
    pub fn results(&self) -> BTreeMap<Player, u32> {
        let mut listed = self.points.clone();
        listed.retain(|player, points| {
            *points > 0 || self.turns.iter().any(|turn| turn.player == *player)
        });
        listed
    }
}
