//! What a game sounds like to the person at this machine: their own deeds, and the mood of the maze.

use pacarena_shared::game::{Outcome, PrizeKind};
use pacarena_shared::scene::{GhostMode, ScenePhase};
use pacarena_shared::units::seconds;

use super::events::{Event, PlayerEvent};
use crate::audio::{Ambience, Effect};
use crate::picture::Picture;

const FIRST_GHOST_POINTS: u32 = 200;
const MOST_URGENT: u32 = 3;

pub fn effect(event: Event, picture: &Picture) -> Option<Effect> {
    let scene = picture.scene;
    Some(match event {
        Event::Count => Effect::Count,
        Event::Go => Effect::Go,
        Event::Cleared => Effect::BoardCleared,
        Event::Over => {
            let beaten = !picture.mine.is_empty()
                && !scene.winners.iter().any(|seat| picture.mine.contains(seat));
            if beaten || scene.outcome == Some(Outcome::Lost) {
                Effect::Lose
            } else {
                Effect::Win
            }
        }
        Event::Player(_, PlayerEvent::Joined) => Effect::Joined,
        Event::Player(seat, _) if !picture.is_featured(seat) => return None,
        Event::Player(_, PlayerEvent::Dot) => Effect::Dot,
        Event::Player(_, PlayerEvent::Pellet) => Effect::Power,
        Event::Player(_, PlayerEvent::Caught(_)) => Effect::Death,
        Event::Player(_, PlayerEvent::ExtraLife | PlayerEvent::Comeback) => Effect::ExtraLife,
        Event::Player(_, PlayerEvent::Prize(prize)) => match prize.kind {
            PrizeKind::Ghost => Effect::GhostEaten {
                chain: (prize.points / FIRST_GHOST_POINTS).max(1).ilog2() as u8,
            },
            PrizeKind::Fruit | PrizeKind::Pickup(_) => Effect::Fruit,
            PrizeKind::Rival(_) => Effect::RivalEaten,
        },
        Event::Player(_, PlayerEvent::TookLead | PlayerEvent::Left) => return None,
    })
}

/// The siren, which climbs as the food or the time runs out.
pub fn ambience(picture: &Picture) -> Option<Ambience> {
    let scene = picture.scene;
    if scene.phase != ScenePhase::Playing || scene.halt.is_some() {
        return None;
    }
    let eyes_about = scene
        .ghosts
        .iter()
        .any(|ghost| ghost.mode == GhostMode::Eaten);
    let calm = match scene.round_ticks {
        Some(left) => left / seconds(20),
        None => scene.food.len() * (MOST_URGENT + 1) / (picture.maze.food().len() + 1),
    };
    Some(match picture.subject() {
        Some(player) if player.power_ticks > 0 && eyes_about => Ambience::Eyes,
        Some(player) if player.power_ticks > 0 => Ambience::Fright,
        _ => Ambience::Siren {
            urgency: MOST_URGENT.saturating_sub(calm) as u8,
        },
    })
}
