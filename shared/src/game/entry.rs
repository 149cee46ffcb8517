//! A seat changing hands. Its body stays as it stands, so that no entry decides a round.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::earnings::{Earnings, MAX_HANDICAP};
use super::player::{SHIELD_TICKS, USUAL_WARNING_TICKS};
use super::state::{Phase, State};
use crate::units::PlayTime;

/// Whoever takes over a seat. The default is a bot that starts from nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub earnings: Earnings,
    /// Their own lives, where each player has some. With none, and always among rivals, the seat
    /// keeps its lives. A seat in play is never left with none.
    pub lives: Option<u8>,
    /// For a person who has yet to find the seat on their screen.
    pub shield: bool,
    /// From 0 to [`MAX_HANDICAP`]. It multiplies points, divides losses, and before play starts adds lives.
    pub handicap: u8,
    /// Whether it is a person or their program, whom `pacer` matches.
    pub person: bool,
}

impl Entry {
    /// A person who starts from nothing.
    pub fn person() -> Entry {
        Entry {
            person: true,
            ..Entry::default()
        }
    }

    pub(super) fn apply(&self, board: &Board, state: &mut State, seat: usize) {
        let (player, clock) = (&mut state.players[seat], state.clock);
        let Earnings {
            score,
            tally,
            had_extra_life,
        } = self.earnings;
        (player.score, player.tally, player.had_extra_life) = (score, tally, had_extra_life);
        (player.person, player.stand_in) = (self.person, false);
        (player.prize, player.chain) = (None, 0);
        player.handicap = self.handicap.min(MAX_HANDICAP);
        player.warning_ticks = USUAL_WARNING_TICKS;
        match (board.rules.lives, self.lives) {
            (Some(usual), _) if clock == PlayTime::START => player.lives = usual + player.handicap,
            (Some(_), Some(own)) if board.rules.rivalry.is_none() => {
                player.lives = own.max(player.is_contender().into());
            }
            _ => {}
        }
        if state.phase == Phase::Playing && !board.is_solo() {
            if !player.is_alive() && player.is_contender() && player.back_at == PlayTime::NEVER {
                player.back_at = clock + 1;
            } else if self.shield {
                player.shield_until = player.shield_until.max(clock + SHIELD_TICKS);
            }
        }
        state.recheck_timers();
    }
}
