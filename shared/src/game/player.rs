//! A seat's actor: a paca, or in `royale` a ghost that a player steers.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::earnings::{Earnings, HANDICAP_PERCENT, MAX_HANDICAP, Prize, PrizeKind, Tally};
use super::hold::Hold;
use super::movement::Mover;
use super::pickup::{Boost, PickupKind};
use super::rules::Level;
use super::stance::{Role, Stance};
use crate::units::{Dir, PlayTime, Seat, Side, Tick, Tile, seconds};

/// Sightings are taken this often and kept four deep, so the oldest is 18 to 23 ticks old. By
/// then a client has the inputs behind it, and so predicts the ghosts exactly.
pub(super) const SIGHTING_TICKS: Tick = 6;

/// How old a rival's swerve must be before it can catch a player, unless that player's link calls
/// for longer. It covers the news reaching their screen over a quick link, and the picture
/// catching up.
pub const USUAL_WARNING_TICKS: u8 = 12;
/// However bad a link claims to be, it is no better shield than this.
pub const MAX_WARNING_TICKS: u8 = 30;
const USUAL_REPAIR_REACH_TICKS: Tick = 15;

pub(super) const SHIELD_TICKS: Tick = 120;

/// Eating earns no more lives than this.
const MOST_EARNED_LIVES: u8 = 3;
/// A person who has gone this long without eating, or without steering, is not playing.
const IDLE_TICKS: Tick = seconds(5);
const CHILLI_SPEED_PERCENT: u16 = 125;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub mover: Mover,
    pub role: Role,
    /// Set from being caught until being back in play.
    pub caught: Option<Capture>,
    /// Set while a catch waits for this player's keys.
    pub hold: Option<Hold>,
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
    /// The effect of a pick-up, until it wears off.
    pub boost: Option<Boost>,
    /// How long it has been in the flood.
    pub wet_ticks: u8,
    pub handicap: u8,
    /// Whether the seat is a person's or their program's, rather than a built-in bot's.
    pub person: bool,
    /// While a bot stands in for a person who is away, the score and the tally stand still.
    pub stand_in: bool,
    /// How old a rival's swerve must be before it can catch this player.
    pub warning_ticks: u8,
    /// Food eaten towards the next spare life.
    pub(super) food_saved: u16,
    pub(super) had_extra_life: bool,
    pub(super) ate_at: PlayTime,
    /// When the latest key was pressed.
    pub steered_at: PlayTime,
    /// When a key last changed its course before that.
    pub(super) swerved_at: PlayTime,
    pub(super) back_at: PlayTime,
}

/// When, by [`State::tick`](super::State::tick), a player was caught, and by which rival if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capture {
    pub tick: Tick,
    pub by: Option<Seat>,
    /// Whether it was the flood that took them.
    pub flooded: bool,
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
            hold: None,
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
            boost: None,
            wet_ticks: 0,
            handicap: 0,
            person: false,
            stand_in: false,
            warning_ticks: USUAL_WARNING_TICKS,
            food_saved: 0,
            had_extra_life: false,
            ate_at: PlayTime::START,
            steered_at: PlayTime::START,
            swerved_at: PlayTime::START,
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

    /// Whether it is a ghost that its next catch makes a paca again.
    pub(super) fn can_come_back(&self) -> bool {
        self.role == Role::Ghost && self.comebacks_left > 0
    }

    #[inline]
    pub fn is_powered(&self, clock: PlayTime) -> bool {
        clock < self.power_until
    }

    #[inline]
    pub fn is_shielded(&self, clock: PlayTime) -> bool {
        clock < self.shield_until || self.hold.is_some()
    }

    /// How late a steer may come and still be made up for. A lost packet costs a little over a
    /// round trip.
    pub fn repair_reach_ticks(&self) -> Tick {
        USUAL_REPAIR_REACH_TICKS.max(self.warning_ticks.into())
    }

    pub fn is_frightened(&self, clock: PlayTime) -> bool {
        clock < self.frightened_until
    }

    /// Whether it has changed course too recently for `rival` to have seen it. A turn that was
    /// asked for in good time is known in good time, so the time counts from the key press.
    pub fn is_swerving(&self, rival: &Player, clock: PlayTime) -> bool {
        let latest_key_taken = self.mover.at(clock).dir == self.mover.wanted;
        let pressed = if latest_key_taken {
            self.steered_at
        } else {
            self.swerved_at
        };
        clock - pressed < rival.warning_ticks.into()
    }

    #[inline]
    pub fn has_boost(&self, kind: PickupKind) -> bool {
        self.boost.is_some_and(|boost| boost.kind == kind)
    }

    /// Whether it is a person who is away or not playing, and so worth nothing to a rival.
    pub(super) fn is_idle(&self, clock: PlayTime) -> bool {
        self.stand_in || (self.person && clock - self.ate_at.min(self.steered_at) >= IDLE_TICKS)
    }

    pub fn earnings(&self) -> Earnings {
        Earnings {
            score: self.score,
            tally: self.tally,
            had_extra_life: self.had_extra_life,
        }
    }

    /// How much more it has to eat for a spare life, if it can earn one.
    pub fn food_to_life(&self, board: &Board) -> Option<u16> {
        let needed = board.rules.rivalry?.food_per_life?;
        (1..MOST_EARNED_LIVES)
            .contains(&self.lives)
            .then(|| needed.saturating_sub(self.food_saved))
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

    pub(super) fn speed(&self, level: &Level, clock: PlayTime) -> u16 {
        let speed = match self.role {
            _ if !self.is_alive() || self.hold.is_some() => 0,
            Role::Pac if self.is_powered(clock) => level.powered_speed,
            Role::Pac => level.player_speed,
            Role::Ghost if self.is_frightened(clock) => level.frightened_speed,
            Role::Ghost => level.ghost_speed.max(level.player_speed),
        };
        if self.has_boost(PickupKind::Chilli) {
            speed * CHILLI_SPEED_PERCENT / 100
        } else {
            speed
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
        // A player's ghost gains no time at corners, but may press as late as a paca.
        let cornering =
            board.rules.cornering && (self.role == Role::Pac || !self.mover.is_nearing_centre());
        self.mover
            .obey(board.maze.exits(self.mover.tile), cornering);
    }

    pub(super) fn steer(&mut self, board: &Board, dir: Dir, clock: PlayTime) {
        if dir == self.mover.wanted {
            return;
        }
        self.mover.catch_up(clock);
        // Dropping a turn that rivals expect it to take is a change of course too.
        let was_taken = self.mover.dir == self.mover.wanted;
        self.swerved_at = if was_taken { self.steered_at } else { clock };
        self.mover.wanted = dir;
        self.steered_at = clock;
        if self.is_alive() {
            self.obey(board);
        }
    }

    /// What each point counts for, by its handicap.
    #[inline]
    pub fn handicap_percent(&self) -> u32 {
        HANDICAP_PERCENT[usize::from(self.handicap.min(MAX_HANDICAP))]
    }

    /// What `points` count for in its hands just now.
    #[inline]
    pub(super) fn value_of(&self, points: u32) -> u32 {
        let doublings = u32::from(self.has_boost(PickupKind::Firefly));
        (points.saturating_mul(self.handicap_percent()) / 100) << doublings
    }

    /// Adds points as they are to the score.
    #[inline]
    pub(super) fn earn(&mut self, board: &Board, points: u32) {
        if self.stand_in {
            return;
        }
        self.score = self.score.saturating_add(points);
        let threshold = board.rules.extra_life_score;
        if !self.had_extra_life && threshold.is_some_and(|score| self.score >= score) {
            self.had_extra_life = true;
            self.lives = self
                .lives
                .saturating_add(board.rules.lives.is_some().into());
        }
    }

    /// Adds one to a count of its tally.
    #[inline]
    pub(super) fn count(&mut self, which: impl FnOnce(&mut Tally) -> &mut u16) {
        let count = which(&mut self.tally);
        *count = count.saturating_add((!self.stand_in).into());
    }

    /// Counts a dot or a pellet towards a spare life.
    #[inline]
    pub(super) fn save_food(&mut self, board: &Board) {
        match self.food_to_life(board) {
            Some(0 | 1) => (self.lives, self.food_saved) = (self.lives + 1, 0),
            Some(_) => self.food_saved += 1,
            None => {}
        }
    }

    /// Earns a prize whose points have been valued already.
    pub(super) fn win_prize(&mut self, board: &Board, kind: PrizeKind, points: u32, tick: Tick) {
        self.count(|tally| match kind {
            PrizeKind::Ghost => &mut tally.ghosts,
            PrizeKind::Fruit => &mut tally.fruit,
            PrizeKind::Rival(_) => &mut tally.rivals,
            PrizeKind::Pickup(_) => &mut tally.pickups,
        });
        let points = if self.stand_in { 0 } else { points };
        self.prize = Some(Prize {
            kind,
            points,
            tile: self.mover.tile,
            tick,
        });
        self.earn(board, points);
    }
}
