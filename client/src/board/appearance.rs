//! How each actor should look, given the scene and who is looking.

use pacarena_shared::game::{GhostKind, Halt, Role};
use pacarena_shared::scene::{FLASH_TICKS, GhostMode, Place, PlayerView};
use pacarena_shared::units::{Seat, TICK_RATE, Tick};

use crate::art::{Aura, Costume, Form, Spirit, heading};
use crate::picture::Picture;

pub fn costume(picture: &Picture, seat: Seat) -> Costume {
    Costume::of(seat).in_team(picture.scene.team(seat))
}

/// Every spirit on the board: the game's own, and the players who are out.
pub fn spirits(picture: &Picture) -> Vec<(Place, Spirit)> {
    let mut spirits = Vec::new();
    if picture.scene.halt == Some(Halt::Cleared) {
        return spirits;
    }
    let spirit = |index: usize, dir, form| Spirit {
        form,
        heading: heading(dir),
        seconds: game_seconds(picture) + index as f64 * 0.31,
        ..Spirit::of(GhostKind::of(index))
    };
    for (index, ghost) in picture.scene.ghosts.iter().enumerate() {
        let form = form_of(ghost.mode, ghost.fright_ticks);
        spirits.push((ghost.place, spirit(index, ghost.dir, form)));
    }
    for (seat, player) in picture.players() {
        if player.role == Role::Ghost && player.caught.is_none() {
            let form = match player.fright_ticks {
                0 if player.dangerous && !is_team_mate(picture, seat) => Form::Hunter,
                0 => Form::Resting,
                left => form_of(GhostMode::Frightened, left),
            };
            let costume = Some(costume(picture, seat));
            spirits.push((
                player.place,
                Spirit {
                    costume,
                    ..spirit(seat.into(), player.dir, form)
                },
            ));
        }
    }
    spirits
}

/// Whether a seat is another of the team of the one player at this machine, whom it cannot catch.
fn is_team_mate(picture: &Picture, seat: Seat) -> bool {
    let team = |seat| picture.scene.team(seat);
    matches!(picture.mine[..], [me] if me != seat && team(me).is_some() && team(me) == team(seat))
}

pub fn form_of(mode: GhostMode, fright_ticks: Tick) -> Form {
    match mode {
        GhostMode::Eaten => Form::Spark,
        GhostMode::Home => Form::Resting,
        GhostMode::Scatter | GhostMode::Chase => Form::Hunter,
        GhostMode::Frightened => Form::Moth {
            returning: FLASH_TICKS.saturating_sub(fright_ticks) as f32 / FLASH_TICKS as f32,
        },
    }
}

/// What a paca means to the one player at this machine, or else to anyone.
pub fn aura_of(picture: &Picture, player: &PlayerView) -> Aura {
    let viewer = match picture.mine[..] {
        [seat] if picture.has_rivals() => picture.player(seat).map(PlayerView::stance),
        _ => None,
    };
    let stance = player.stance();
    if player.power_ticks > 0 {
        let threatens = viewer.is_some_and(|me| stance.catches(me));
        if threatens {
            Aura::Threat
        } else {
            Aura::Shining
        }
    } else if player.shield_ticks > 0 {
        Aura::Shielded
    } else if viewer.is_some_and(|me| me.role == Role::Pac && me.catches(stance)) {
        Aura::Prey
    } else {
        Aura::None
    }
}

/// The game's clock, so that what moves by it stops when the game does.
pub fn game_seconds(picture: &Picture) -> f64 {
    f64::from(picture.scene.tick) / f64::from(TICK_RATE)
}
