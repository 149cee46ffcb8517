//! What happens when actors touch.
//!
//! Nothing moves a third of a tile in a tick, so two actors cannot cross a half-tile reach unseen.
//! Where touching means sharing a tile, `step` looks both before and after the ghosts move.

use super::board::Board;
use super::earnings::PrizeKind;
use super::ghost::GhostDuty;
use super::movement::{HALF_TILE_UNITS, Mover};
use super::player::{Capture, Player};
use super::rules::{Contact, Rivalry};
use super::stance::Role;
use super::state::{Halt, Phase, State};
use crate::maze::Maze;
use crate::units::{MAX_SEATS, NEVER, PlayTime, Seat, Tick, Tile};

const GHOST_POINTS: u32 = 200;
const LONGEST_CHAIN: u8 = 4;
const RESPAWN_TICKS: Tick = 100;

/// Room for a maze's most ghosts and every player.
const MOST_THREATS: usize = 2 * MAX_SEATS as usize;

/// Settles every touch. Says whether any two are near enough to touch without changing tile.
#[inline(always)]
pub(super) fn resolve(board: &Board, state: &mut State) -> bool {
    match board.rules.contact {
        Contact::SameTile => {
            let shares_tile = |player: &Player| {
                state
                    .ghosts
                    .iter()
                    .any(|ghost| ghost.mover.tile == player.mover.tile)
            };
            state.players.iter().any(shares_tile) && resolve_seats(board, state, u64::MAX)
        }
        Contact::HalfTile => {
            let seats = seats_near_threats(board, state);
            seats != 0 && resolve_seats(board, state, seats)
        }
    }
}

fn key(tile: Tile) -> i16 {
    i16::from_le_bytes([tile.x, tile.y])
}

/// A test of whether two tiles' keys are the same, adjacent, or at the two ends of a tunnel.
#[inline]
fn nearness(maze: &Maze) -> impl Fn(i16, i16) -> bool + Copy + use<> {
    let next_row = key(Tile::new(0, 1));
    let last_column = key(Tile::new(maze.width() - 1, 0));
    let last_row = key(Tile::new(0, maze.height() - 1));
    move |one, other| {
        let gap = one.wrapping_sub(other).wrapping_abs();
        (gap <= 1) | (gap == next_row) | (gap == last_column) | (gap == last_row)
    }
}

/// A bit for each paca beside a ghost or a hunting player. Each threat is compared with a whole
/// row of seats at once, which keeps 64 of them affordable.
#[inline(never)]
fn seats_near_threats(board: &Board, state: &State) -> u64 {
    const ROW: usize = 8;
    let are_near = nearness(&board.maze);
    // Branches on these would be mispredicted.
    let hunts = |player: &Player| {
        player.is_alive() & ((player.role == Role::Ghost) | player.is_powered(state.clock))
    };
    let mut threats = [0; MOST_THREATS];
    let mut count = 0;
    for ghost in &state.ghosts {
        threats[count] = key(ghost.mover.tile);
        count += 1;
    }
    for player in &state.players {
        threats[count] = key(player.mover.tile);
        count += usize::from(hunts(player));
    }
    let mut seats = 0;
    for (row, players) in state.players.chunks(ROW).enumerate() {
        let (mut keys, mut near) = ([0; ROW], [0_i16; ROW]);
        for (key_of_seat, player) in keys.iter_mut().zip(players) {
            *key_of_seat = key(player.mover.tile);
        }
        for &threat in &threats[..count] {
            for (count, &own) in near.iter_mut().zip(&keys) {
                *count += i16::from(are_near(own, threat));
            }
        }
        for (place, player) in players.iter().enumerate() {
            // A hunter has counted itself.
            seats |= u64::from(near[place] > i16::from(hunts(player))) << (row * ROW + place);
        }
    }
    seats
}

fn resolve_seats(board: &Board, state: &mut State, seats: u64) -> bool {
    let (are_near, clock) = (nearness(&board.maze), state.clock);
    let mut crowded = false;
    for seat in board.seats_in_fair_order(clock) {
        if seats >> seat & 1 == 0 || !state.players[seat].is_pac() {
            continue;
        }
        crowded = true;
        if state.players[seat].is_shielded(clock) {
            continue;
        }
        let mover = state.players[seat].mover;
        let touches = |other: &Mover| {
            are_near(key(mover.tile), key(other.tile)) && touch(board, &mover, other, clock)
        };
        for index in 0..state.ghosts.len() {
            if touches(&state.ghosts[index].mover) {
                meet_ghost(board, state, seat, index);
            }
        }
        if board.rules.rivalry.is_some() {
            for rival in 0..state.players.len() {
                if touches(&state.players[rival].mover) && rival != seat {
                    meet_rival(board, state, seat, rival);
                }
            }
        }
    }
    crowded
}

/// For actors on the same or neighbouring tiles, which few are.
#[cold]
fn touch(board: &Board, one: &Mover, other: &Mover, clock: PlayTime) -> bool {
    match board.rules.contact {
        Contact::SameTile => one.tile == other.tile,
        Contact::HalfTile => {
            let gap = one
                .position(clock)
                .distance(other.position(clock), &board.maze);
            gap < HALF_TILE_UNITS
        }
    }
}

fn meet_ghost(board: &Board, state: &mut State, seat: usize, index: usize) {
    let (clock, ghost) = (state.clock, &state.ghosts[index]);
    let is_out = ghost.duty == GhostDuty::Eaten || board.maze.is_house(ghost.mover.tile);
    if is_out || !state.players[seat].is_alive() {
        return;
    }
    let (own, theirs) = (
        state.stance(board, seat as Seat, clock),
        ghost.stance(clock),
    );
    if theirs.catches(own) {
        catch(board, state, seat, Catcher::Ghost);
    } else if own.catches(theirs) {
        let ghost = &mut state.ghosts[index];
        ghost.duty = GhostDuty::Eaten;
        ghost.frightened_until = PlayTime::START;
        ghost.must_reverse = false;
        reward_ghost(board, state, seat);
        if board.rules.meal_pauses && board.is_solo() {
            state.halt(Halt::GhostEaten);
        }
    }
}

fn meet_rival(board: &Board, state: &mut State, seat: usize, other: usize) {
    let (player, rival, clock) = (&state.players[seat], &state.players[other], state.clock);
    if !player.is_alive() || !rival.is_alive() || rival.is_shielded(clock) {
        return;
    }
    let [own, theirs] = [seat, other].map(|seat| state.stance(board, seat as Seat, clock));
    // A paca that this one catches is dealt with on its own turn.
    if rival.role == Role::Ghost && own.catches(theirs) {
        take_out(state, other, Catcher::Rival(seat), RESPAWN_TICKS);
        reward_ghost(board, state, seat);
    } else if theirs.catches(own)
        && !rival.is_swerving(player, clock)
        && !awaits_comeback(state, other)
    {
        catch(board, state, seat, Catcher::Rival(other));
    }
}

/// Whether a player's ghost would be a paca again by now, had its catch not been held.
fn awaits_comeback(state: &State, seat: usize) -> bool {
    let mut holds = state.players.iter().filter_map(|player| player.hold);
    state.players[seat].can_come_back() && holds.any(|hold| hold.capture.by == Some(seat as Seat))
}

fn reward_ghost(board: &Board, state: &mut State, seat: usize) {
    let player = &mut state.players[seat];
    let doublings = if board.rules.ghost_chain {
        player.chain.min(LONGEST_CHAIN - 1)
    } else {
        0
    };
    player.chain = player.chain.saturating_add(1);
    let points = player.value_of(GHOST_POINTS << doublings);
    player.win_prize(board, PrizeKind::Ghost, points, state.tick);
    state.recheck_timers();
}

/// What takes a paca off the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Catcher {
    Ghost,
    Flood,
    Rival(usize),
}

pub(super) fn catch(board: &Board, state: &mut State, seat: usize, by: Catcher) {
    let victim = &mut state.players[seat];
    victim.count(|tally| &mut tally.deaths);
    victim.lives = victim
        .lives
        .saturating_sub(board.rules.lives.is_some().into());
    let comes_back = !board.is_solo() && (victim.lives > 0 || board.comebacks().is_some());
    if let Some(rivalry) = board.rules.rivalry {
        move_points(board, state, seat, by, rivalry);
    }
    take_out(
        state,
        seat,
        by,
        if comes_back { RESPAWN_TICKS } else { NEVER },
    );
    if board.is_solo() && !matches!(state.phase, Phase::Over { .. }) {
        state.halt(Halt::Caught);
    }
}

/// Takes a share of the victim's score, and gives it to the rival who caught them, if one did.
fn move_points(board: &Board, state: &mut State, seat: usize, by: Catcher, rivalry: Rivalry) {
    let victim = &mut state.players[seat];
    let (percent, bounty) = match by {
        // Somebody who is away has nothing to lose.
        _ if victim.stand_in => (0, 0),
        Catcher::Rival(_) => (rivalry.bite_percent, rivalry.bite_points),
        Catcher::Ghost | Catcher::Flood => (rivalry.caught_percent, 0),
    };
    // A handicap divides losses as it multiplies gains. They are rounded down to tens.
    let lost =
        (u64::from(victim.score) * u64::from(percent) / u64::from(victim.handicap_percent()) / 10
            * 10) as u32;
    victim.score -= lost;
    let is_idle = victim.is_idle(state.clock);
    if let Catcher::Rival(other) = by {
        let catcher = &mut state.players[other];
        let points = if is_idle {
            0
        } else {
            lost + catcher.value_of(bounty)
        };
        catcher.win_prize(board, PrizeKind::Rival(seat as Seat), points, state.tick);
        super::spawn::come_back(state, other);
    }
}

/// Takes a player off the board for `ticks`.
fn take_out(state: &mut State, seat: usize, by: Catcher, ticks: Tick) {
    let player = &mut state.players[seat];
    player.caught = Some(Capture {
        tick: state.tick,
        by: match by {
            Catcher::Rival(other) => Some(other as Seat),
            Catcher::Ghost | Catcher::Flood => None,
        },
        flooded: by == Catcher::Flood,
    });
    player.back_at = state.clock.saturating_add(ticks);
    (player.power_until, player.boost, player.wet_ticks) = (PlayTime::START, None, 0);
    player.mover.set_speed(state.clock, 0);
    state.recheck_timers();
}
