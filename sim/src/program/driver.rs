//! An entrant at play in one seat.

use pacarena_bots::{Bot, BuiltIn, Decision};
use pacarena_shared::game::{Board, State};
use pacarena_shared::protocol::SeatInfo;
use pacarena_shared::units::Seat;

use crate::program::entrant::{Entrant, EntrantKind};
use crate::program::exec::{ExecBot, TimeBank};

pub enum Driver {
    BuiltIn(BuiltIn),
    Program(Box<ExecBot>),
}

impl Driver {
    /// `seats` gives what a program is told of everyone in the game.
    pub fn start(
        entrant: &Entrant,
        board: &Board,
        seat: Seat,
        seats: impl FnOnce() -> Vec<SeatInfo>,
        bank: TimeBank,
    ) -> Driver {
        match &entrant.kind {
            EntrantKind::BuiltIn(kind) => Driver::BuiltIn(BuiltIn::new(*kind, board, seat)),
            EntrantKind::Program(words) => {
                Driver::Program(Box::new(ExecBot::start(words, seats(), bank)))
            }
        }
    }

    pub fn program(&mut self) -> Option<&mut ExecBot> {
        match self {
            Driver::BuiltIn(_) => None,
            Driver::Program(program) => Some(program),
        }
    }
}

impl Bot for Driver {
    #[inline]
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        match self {
            Driver::BuiltIn(bot) => bot.think(board, state, seat),
            Driver::Program(program) => program.think(board, state, seat),
        }
    }
}
