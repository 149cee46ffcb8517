//! What a game sounds like to the person at this machine: what they do, and how the tune stands.

use pacarena_shared::game::{Outcome, PrizeKind};
use pacarena_shared::scene::{PlayerView, ScenePhase};
use pacarena_shared::units::seconds;

use super::events::{Event, PlayerEvent};
use crate::audio::{Effect, Music};
use crate::picture::Picture;

const FIRST_GHOST_POINTS: u32 = 200;
const MOST_URGENT: u32 = 3;
/// The tune thickens as a round's clock passes each of these.
const CALM_SECONDS: [u32; MOST_URGENT as usize] = [120, 60, 25];

pub fn effect(event: Event, picture: &Picture) -> Option<Effect> {
    let scene = picture.scene;
    Some(match event {
        Event::Count => Effect::Count,
        Event::Go => Effect::Go,
        Event::Cleared => Effect::BoardCleared,
        Event::FloodWarning => Effect::FloodWarning,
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
        Event::Player(_, PlayerEvent::Dot) => Effect::Seed,
        Event::Player(_, PlayerEvent::Pellet) => Effect::Starfruit,
        Event::Player(seat, PlayerEvent::Caught(_)) => match picture.player(seat)?.caught {
            Some(capture) if capture.flooded => Effect::Splash,
            _ => Effect::Caught,
        },
        Event::Player(_, PlayerEvent::ExtraLife | PlayerEvent::Comeback) => Effect::ExtraLife,
        Event::Player(_, PlayerEvent::Prize(prize)) => match prize.kind {
            PrizeKind::Ghost => Effect::Moth {
                chain: (prize.points / FIRST_GHOST_POINTS).max(1).ilog2() as u8,
            },
            PrizeKind::Fruit => Effect::Bonus,
            PrizeKind::Pickup(_) => Effect::Pickup,
            PrizeKind::Rival(_) => Effect::RivalCaught,
        },
        Event::Player(_, PlayerEvent::TookLead | PlayerEvent::Left) => return None,
    })
}

/// The tune, which thickens as the food or the time runs out.
pub fn music(picture: &Picture) -> Music {
    let scene = picture.scene;
    if scene.phase == ScenePhase::Warmup {
        return Music::Menu;
    }
    if scene.phase != ScenePhase::Playing || scene.halt.is_some() {
        return Music::Night;
    }
    let calm = match scene.round_ticks {
        Some(left) => CALM_SECONDS
            .iter()
            .filter(|&&calm| left > seconds(calm))
            .count() as u32,
        None => scene.food.len() * (MOST_URGENT + 1) / (picture.maze.food().len() + 1),
    };
    let shines =
        |(seat, player): (_, &PlayerView)| picture.is_featured(seat) && player.power_ticks > 0;
    Music::Round {
        urgency: MOST_URGENT.saturating_sub(calm) as u8,
        shining: picture.players().any(shines),
    }
}
