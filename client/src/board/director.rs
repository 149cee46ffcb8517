//! Chooses whom the camera follows for a spectator who has chosen nobody.
//!
//! It prefers the closest chase, rivals over ghosts, and the leader and people over the rest. It
//! stays with a choice for some seconds, and sees a catch through, so that the view does not flit.

use pacarena_shared::game::Role;
use pacarena_shared::scene::{GhostMode, Place, PlayerView};
use pacarena_shared::units::{Seat, Tick, seconds};

use crate::picture::{Picture, position};

const LEAST_SHOT: Tick = seconds(3);
/// How long the camera stays on a player who has been caught.
const AFTERMATH: Tick = 50;
/// Another player must be this many times as interesting to take the camera.
const CUT_ADVANTAGE: f32 = 1.5;
/// Actors further apart than this are not in a chase.
const CHASE_TILES: f32 = 9.0;
/// What each kind of chase is worth at its closest, and what no chase is.
const RIVAL_CHASE: f32 = 4.0;
const MOTH_CHASE: f32 = 1.5;
const HUNTER_CHASE: f32 = 1.0;
const NO_CHASE: f32 = 0.2;
/// Anything that befalls the leader or a person counts this many times.
const LEADER_STAKE: f32 = 2.0;
const PERSON_STAKE: f32 = 1.5;

#[derive(Default)]
pub struct Director {
    /// Whom the camera is on, and since when.
    shot: Option<(Seat, Tick)>,
}

impl Director {
    pub fn choose(&mut self, picture: &Picture) -> Option<Seat> {
        let now = picture.scene.tick;
        let current = self
            .shot
            .and_then(|(seat, since)| Some((seat, picture.player(seat)?, since)));
        if let Some((seat, player, since)) = current {
            let holds = match player.caught {
                Some(capture) => now.saturating_sub(capture.tick) < AFTERMATH,
                None => now.abs_diff(since) < LEAST_SHOT,
            };
            if holds {
                return Some(seat);
            }
        }
        let (leader, shown) = (picture.leader(), current.map(|(seat, ..)| seat));
        let mut best = (0.0, shown);
        for (seat, player) in picture
            .players()
            .filter(|(_, player)| player.caught.is_none())
        {
            let factors = [
                (leader == Some(seat), LEADER_STAKE),
                (!picture.member(seat).bot, PERSON_STAKE),
                (shown == Some(seat), CUT_ADVANTAGE),
            ];
            let stake: f32 = factors
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, factor)| factor)
                .product();
            let interest = stake * excitement(picture, player);
            if interest > best.0 {
                best = (interest, Some(seat));
            }
        }
        if best.1 != shown {
            self.shot = best.1.map(|seat| (seat, now));
        }
        best.1
    }
}

/// The worth of the best chase that a player is in, as hunter or as prey.
fn excitement(picture: &Picture, player: &PlayerView) -> f32 {
    let closeness =
        |other: Place| 1.0 - position(player.place).distance(position(other)) / CHASE_TILES;
    let catches = |hunter: &PlayerView, prey: &PlayerView| {
        hunter.stance().catches(prey.stance()) && prey.shield_ticks == 0
    };
    let rivals = picture.scene.players.iter().filter(|other| {
        other.caught.is_none() && (catches(player, other) || catches(other, player))
    });
    let ghosts = picture
        .scene
        .ghosts
        .iter()
        .filter(|_| player.role == Role::Pac);
    let with_ghosts = ghosts.map(|ghost| match ghost.mode {
        GhostMode::Frightened if player.power_ticks > 0 => MOTH_CHASE * closeness(ghost.place),
        GhostMode::Scatter | GhostMode::Chase => HUNTER_CHASE * closeness(ghost.place),
        _ => 0.0,
    });
    let with_rivals = rivals.map(|other| RIVAL_CHASE * closeness(other.place));
    with_rivals.chain(with_ghosts).fold(NO_CHASE, f32::max)
}

#[cfg(test)]
mod tests {
    use pacarena_shared::game::{Capture, RuleSet};
    use pacarena_shared::scene::Scene;

    use super::*;
    use crate::board::tests::opening;

    #[test]
    fn the_camera_leaves_the_leader_for_a_chase_and_stays_to_see_its_end() {
        let (board, mut scene) = opening(RuleSet::Party, 16, 0);
        scene.ghosts.clear();
        scene
            .players
            .iter_mut()
            .for_each(|player| player.shield_ticks = 0);
        scene.players[3].score = 500;
        let mut director = Director::default();
        let mut choose = |scene: &mut Scene, ticks: Tick| {
            scene.tick += ticks;
            director.choose(&Picture::new(scene, &board.maze, RuleSet::Party))
        };
        assert_eq!(choose(&mut scene, 0), Some(3));

        scene.players[7].place = Place { x: 200.0, y: 0.0 };
        scene.players[9].place = Place { x: 202.0, y: 0.0 };
        scene.players[9].power_ticks = 300;
        assert_eq!(choose(&mut scene, 60), Some(3), "a shot is held");
        assert_eq!(choose(&mut scene, LEAST_SHOT), Some(7));

        scene.players[7].caught = Some(Capture {
            tick: scene.tick,
            by: Some(9),
            flooded: false,
        });
        assert_eq!(choose(&mut scene, AFTERMATH / 2), Some(7));
        assert_eq!(choose(&mut scene, AFTERMATH), Some(3));
    }
}
