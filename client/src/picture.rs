//! All that one frame shows of a game, whether it is played, watched or replayed.

use std::sync::Arc;

use macroquad::math::{Vec2, vec2};
use pacarena_shared::bot::{BotKind, Intent};
use pacarena_shared::game::RuleSet;
use pacarena_shared::maze::Maze;
use pacarena_shared::protocol::SeatInfo;
use pacarena_shared::scene::{Place, PlayerView, Scene};
use pacarena_shared::standing::{PersonId, Standing};
use pacarena_shared::units::{Seat, TICK_RATE, Tile};

use crate::theme::pulse;
use crate::words::Text;

/// Who holds a seat.
#[derive(Clone, Copy, Default)]
pub struct Member<'a> {
    pub name: &'a str,
    /// Whether the seat is a bot's own, rather than a person's.
    pub bot: bool,
    /// The built-in bot that steers it, if known. In a person's seat, that person has dropped out.
    pub pilot: Option<BotKind>,
    pub person: Option<PersonId>,
    pub host: bool,
    pub wins: u16,
}

impl<'a> From<&'a SeatInfo> for Member<'a> {
    fn from(seat: &'a SeatInfo) -> Self {
        Self {
            name: &seat.name,
            bot: !seat.held,
            pilot: seat.bot,
            person: seat.person,
            host: seat.host,
            wins: seat.wins,
        }
    }
}

/// All that one frame shows of a game.
pub struct Picture<'a> {
    pub scene: &'a Scene,
    /// A new `Arc` means a new board.
    pub maze: &'a Arc<Maze>,
    pub rules: RuleSet,
    pub cast: Vec<Member<'a>>,
    /// The seats of the people at this machine.
    pub mine: Vec<Seat>,
    /// The same people, and whoever only watches here.
    pub people_here: Vec<PersonId>,
    /// Those who have given up a seat in this round, with points that still count.
    pub departed: &'a [Standing],
    /// Once the round is over, its results, and those of them who have won a match by it.
    pub standings: &'a [Standing],
    pub champions: &'a [Standing],
    /// Whether the game counts for the high scores, in words.
    pub counts: Option<Text>,
    /// The seat that a spectator chose to follow.
    pub followed: Option<Seat>,
    /// The bots' plans, while the overlay is on.
    pub intents: Option<&'a [(Seat, Intent)]>,
    pub spectators: u32,
    pub reduced_flashing: bool,
}

impl<'a> Picture<'a> {
    /// A game as a stranger sees it.
    pub fn new(scene: &'a Scene, maze: &'a Arc<Maze>, rules: RuleSet) -> Self {
        Self {
            scene,
            maze,
            rules,
            cast: Vec::new(),
            mine: Vec::new(),
            people_here: Vec::new(),
            departed: &[],
            standings: &[],
            champions: &[],
            counts: None,
            followed: None,
            intents: None,
            spectators: 0,
            reduced_flashing: false,
        }
    }

    pub fn member(&self, seat: Seat) -> Member<'a> {
        self.cast
            .get(usize::from(seat))
            .copied()
            .unwrap_or_default()
    }

    pub fn player(&self, seat: Seat) -> Option<&'a PlayerView> {
        self.scene.players.get(usize::from(seat))
    }

    pub fn players(&self) -> impl Iterator<Item = (Seat, &'a PlayerView)> + use<'a> {
        (0..=Seat::MAX).zip(&self.scene.players)
    }

    /// Whether this is a seat that the viewer plays or follows.
    pub fn is_featured(&self, seat: Seat) -> bool {
        self.mine.contains(&seat) || self.followed == Some(seat)
    }

    /// The player whom the camera stays with.
    pub fn subject(&self) -> Option<&'a PlayerView> {
        self.player(self.mine.first().copied().or(self.followed).unwrap_or(0))
    }

    /// Whether there are too many players to name them all, or to tell all their news.
    pub fn is_crowd(&self) -> bool {
        const FEW: usize = 8;
        self.scene.players.len() > FEW
    }

    pub fn has_rivals(&self) -> bool {
        self.rules.rules().rivalry.is_some()
    }

    pub fn team(&self, seat: Seat) -> Option<u8> {
        self.scene.team(seat)
    }

    /// The best seat of the side that is clearly ahead.
    pub fn leader(&self) -> Option<Seat> {
        self.scene.ranking().leader().map(|best| best.seat)
    }

    /// Swings between 0 and 1 by the game's clock, so that it stops when the game does.
    pub fn beat(&self, hertz: f64) -> f32 {
        pulse(f64::from(self.scene.tick) / f64::from(TICK_RATE), hertz)
    }

    /// As [`beat`](Self::beat), but with reduced flashing it stays at `steady`.
    pub fn flash(&self, hertz: f64, steady: f32) -> f32 {
        if self.reduced_flashing {
            steady
        } else {
            self.beat(hertz)
        }
    }

    pub fn maze_size(&self) -> Vec2 {
        vec2(self.maze.width().into(), self.maze.height().into())
    }
}

pub fn position(place: Place) -> Vec2 {
    vec2(place.x, place.y)
}

pub fn centre_of(tile: Tile) -> Vec2 {
    vec2(tile.x.into(), tile.y.into())
}
