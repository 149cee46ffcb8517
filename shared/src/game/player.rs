//! A seat's actor: a paca, or in `royale` a ghost that a player steers.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::movement::Mover;
use super::rules::Level;
use super::stance::{Role, Stance};
use crate::units::{Dir, PlayTime, Seat, Side, Tick, Tile};

/// Sightings are taken this often and kept four deep, so the oldest is 18 to 23 ticks old. By
/// then a client has the inputs behind it, and so predicts the ghosts exactly.
pub(super) const SIGHTING_TICKS: Tick = 6;

/// How long after a swerve a player cannot catch a rival. It covers the time that news of the
/// swerve takes to reach the rival's screen at a 150 ms round trip, and the picture to catch up.
const SWERVE_TICKS: Tick = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub mover: Mover,
    pub role: Role,
    /// Set from being caught until being back in play.
    pub caught: Option<Capture>,
    pub score: u32,
    /// Counts the life in play. It stays at 1 where lives are unlimited.
    pub lives: u8,
    /// While this runs it eats frightened ghosts and, among rivals, those without power.
    pub power_until: PlayTime,
    /// While this runs it neither catches nor is caught.
    pub shield_until: PlayTime,
    /// While this runs, a player's ghost is frightened.
    pub frightened_until: PlayTime,
    /// Ghosts eaten on the current pellet.
    pub chain: u8,
    pub comebacks_left: u8,
    pub tally: Tally,
    /// The latest prize, for pop-ups and the event feed.
    pub prize: Option<Prize>,
    /// Where it was lately, oldest first.
    pub trail: [Sighting; 4],
    pub(super) extra_life_due: bool,
    pub(super) steered_at: PlayTime,
    pub(super) back_at: PlayTime,
}

/// When, by [`State::tick`](super::State::tick), a player was caught, and by which rival if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capture {
    pub tick: Tick,
    pub by: Option<Seat>,
}

/// What a player has done in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub dots: u32,
    pub pellets: u16,
    pub ghosts: u16,
    pub rivals: u16,
    pub fruit: u16,
    pub deaths: u16,
}

/// A prize that a player took, stamped with [`State::tick`](super::State::tick).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize {
    pub kind: PrizeKind,
    pub points: u32,
    pub tile: Tile,
    pub tick: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PrizeKind {
    Ghost,
    Fruit,
    Rival(Seat),
}

/// Where a ghost believes a player to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub tile: Tile,
    pub dir: Dir,
}

impl Player {
    pub(super) fn new(board: &Board, tile: Tile) -> Player {
        Player {
            mover: Mover::resting(tile, Dir::Left, PlayTime::START),
            role: Role::Pac,
            caught: None,
            score: 0,
            lives: board.rules.lives.unwrap_or(1),
            power_until: PlayTime::START,
            shield_until: PlayTime::START,
            frightened_until: PlayTime::START,
            chain: 0,
            comebacks_left: board.comebacks().unwrap_or(0),
            tally: Tally::default(),
            prize: None,
            trail: [Sighting {
                tile,
                dir: Dir::Left,
            }; 4],
            extra_life_due: board.rules.extra_life_score.is_some(),
            steered_at: PlayTime::START,
            back_at: PlayTime::NEVER,
        }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.caught.is_none()
    }

    /// Whether it is on the board as a paca.
    #[inline]
    pub fn is_pac(&self) -> bool {
        self.is_alive() && self.role == Role::Pac
    }

    /// Whether it is a paca, or will be one again without having to earn it.
    pub fn is_contender(&self) -> bool {
        self.lives > 0
    }

    #[inline]
    pub fn is_powered(&self, clock: PlayTime) -> bool {
        clock < self.power_until
    }

    #[inline]
    pub fn is_shielded(&self, clock: PlayTime) -> bool {
        clock < self.shield_until
    }

    pub fn is_frightened(&self, clock: PlayTime) -> bool {
        clock < self.frightened_until
    }

    /// Whether it has just changed course, too recently for its rivals to have seen it.
    pub fn is_swerving(&self, clock: PlayTime) -> bool {
        clock - self.steered_at < SWERVE_TICKS && self.mover.at(clock).dir == self.mover.wanted
    }

    /// How it would meet others at `clock`, if nothing but its timers ran on till then.
    #[inline]
    pub fn stance(&self, side: Side, clock: PlayTime) -> Stance {
        Stance::new(
            side,
            self.role,
            self.is_powered(clock),
            self.is_frightened(clock),
        )
    }

    /// Whether touching it now would be the end of a rival without power or shield.
    pub fn is_dangerous(&self, board: &Board, clock: PlayTime) -> bool {
        let armed = self.stance(Side::default(), clock).strong && board.rules.rivalry.is_some();
        armed && self.is_alive() && !self.is_shielded(clock) && !self.is_swerving(clock)
    }

    pub(super) fn speed(&self, level: &Level, clock: PlayTime) -> u16 {
        match self.role {
            _ if !self.is_alive() => 0,
            Role::Pac if self.is_powered(clock) => level.powered_speed,
            Role::Pac => level.player_speed,
            Role::Ghost if self.is_frightened(clock) => level.frightened_speed,
            Role::Ghost => level.ghost_speed.max(level.player_speed),
        }
    }

    pub(super) fn sighting(&self, clock: PlayTime) -> Sighting {
        Sighting {
            tile: self.mover.tile,
            dir: self.mover.at(clock).dir,
        }
    }

    #[inline]
    pub(super) fn obey(&mut self, board: &Board) {
        let cornering = board.rules.cornering && self.role == Role::Pac;
        self.mover
            .obey(board.maze.exits(self.mover.tile), cornering);
    }

    pub(super) fn steer(&mut self, board: &Board, dir: Dir, clock: PlayTime) {
        if dir == self.mover.wanted {
            return;
        }
        self.mover.catch_up(clock);
        self.mover.wanted = dir;
        self.steered_at = clock;
        if self.is_alive() {
            self.obey(board);
        }
    }

    #[inline]
    pub(super) fn earn(&mut self, board: &Board, points: u32) {
        self.score = self.score.saturating_add(points);
        if self.extra_life_due
            && board
                .rules
                .extra_life_score
                .is_some_and(|score| self.score >= score)
        {
            self.extra_life_due = false;
            self.lives = self
                .lives
                .saturating_add(board.rules.lives.is_some().into());
        }
    }

    pub(super) fn win_prize(&mut self, board: &Board, kind: PrizeKind, points: u32, tick: Tick) {
        let count = match kind {
            PrizeKind::Ghost => &mut self.tally.ghosts,
            PrizeKind::Fruit => &mut self.tally.fruit,
            PrizeKind::Rival(_) => &mut self.tally.rivals,
        };
        *count = count.saturating_add(1);
        self.prize = Some(Prize {
            kind,
            points,
            tile: self.mover.tile,
            tick,
        });
        self.earn(board, points);
    }
}
