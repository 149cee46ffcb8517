//! Any of the built-in bots, as one type that can be cloned with its game.

use pacarena_shared::bot::{BotKind, Intent};
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Board, State};
use pacarena_shared::units::Seat;

use super::ace::Ace;
use super::bot::{Bot, Decision};
use super::careful::Careful;
use super::greedy::Greedy;
use super::pacer::Pacer;
use super::pilot::Pilot;
use super::random::Random;

const DICE_PURPOSE: u64 = 0x100;
const ROUND_DICE_PURPOSE: u64 = 0x200;

/// A built-in bot, for one seat of one round.
#[derive(Clone)]
pub struct BuiltIn(Kind);

#[derive(Clone)]
enum Kind {
    Random(Random),
    Greedy(Pilot<Greedy>),
    Pacer(Pilot<Pacer>),
    Careful(Pilot<Careful>),
    Ace(Pilot<Ace>),
}

impl BuiltIn {
    pub fn new(kind: BotKind, board: &Board, seat: Seat) -> BuiltIn {
        let dice = Dice::new(board.setup.seed, DICE_PURPOSE + u64::from(seat));
        BuiltIn(match kind {
            BotKind::Random => Kind::Random(Random::new(dice)),
            BotKind::Greedy => Kind::Greedy(Pilot::new(Greedy::new(dice))),
            BotKind::Pacer => {
                let round_dice = Dice::new(board.setup.seed, ROUND_DICE_PURPOSE);
                Kind::Pacer(Pilot::new(Pacer::new(dice, round_dice)))
            }
            BotKind::Careful => Kind::Careful(Pilot::new(Careful::new(dice))),
            BotKind::Ace => Kind::Ace(Pilot::new(Ace::new(dice))),
        })
    }
}

impl Bot for BuiltIn {
    #[inline]
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        match &mut self.0 {
            Kind::Random(bot) => bot.think(board, state, seat),
            Kind::Greedy(bot) => bot.think(board, state, seat),
            Kind::Pacer(bot) => bot.think(board, state, seat),
            Kind::Careful(bot) => bot.think(board, state, seat),
            Kind::Ace(bot) => bot.think(board, state, seat),
        }
    }

    fn intent(&self) -> Intent {
        match &self.0 {
            Kind::Random(bot) => bot.intent(),
            Kind::Greedy(bot) => bot.intent(),
            Kind::Pacer(bot) => bot.intent(),
            Kind::Careful(bot) => bot.intent(),
            Kind::Ace(bot) => bot.intent(),
        }
    }
}

/// A built-in bot, to be seated among bots of other types.
pub fn new_bot(kind: BotKind, board: &Board, seat: Seat) -> Box<dyn Bot> {
    Box::new(BuiltIn::new(kind, board, seat))
}
