//! What happened between one picture and the next.

use pacarena_shared::game::{Halt, Prize, PrizeKind, Tally};
use pacarena_shared::scene::{PlayerView, Scene, ScenePhase};
use pacarena_shared::units::{Seat, TICK_RATE, Tick, seconds};

use crate::picture::Picture;

/// Pictures further apart than this are a seek or a return from a stall, and hold no news.
const LONGEST_STEP: Tick = seconds(1);
/// How long a lead must last to be announced.
const SETTLED_LEAD: Tick = seconds(2);
/// The last seconds of a round are counted aloud.
const COUNTED_SECONDS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Player(Seat, PlayerEvent),
    Count,
    Go,
    Cleared,
    /// The water is about to rise.
    FloodWarning,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayerEvent {
    Dot,
    Pellet,
    Prize(Prize),
    /// With the points that it cost.
    Caught(u32),
    ExtraLife,
    /// From a ghost back to a paca.
    Comeback,
    TookLead,
    Joined,
    Left,
}

/// Compares each picture with the one before.
#[derive(Default)]
pub struct Watcher {
    previous: Option<Scene>,
    /// The counts that were last announced. A prediction that is taken back and then comes true
    /// reaches the same count twice, and is announced once.
    announced: Vec<Tally>,
    bots: Vec<bool>,
    leader: Option<Seat>,
    challenger: Option<(Seat, Tick)>,
}

impl Watcher {
    pub fn observe(&mut self, picture: &Picture) -> Vec<Event> {
        let scene = picture.scene;
        let mut events = Vec::new();
        let continues = |before: &Scene| {
            before.tick.abs_diff(scene.tick) <= LONGEST_STEP
                && before.players.len() == scene.players.len()
        };
        match self.previous.take().filter(continues) {
            Some(before) => {
                for (((seat, now), then), announced) in picture
                    .players()
                    .zip(&before.players)
                    .zip(&mut self.announced)
                {
                    events
                        .extend(deeds(then, now, announced).map(|what| Event::Player(seat, what)));
                }
                events.extend(turning_point(&before, scene));
                events.extend(self.new_leader(picture));
                events.extend(self.comings_and_goings(picture));
            }
            None => {
                self.announced = scene.players.iter().map(|player| player.tally).collect();
                (self.leader, self.challenger) = (picture.leader(), None);
            }
        }
        self.bots = picture.cast.iter().map(|member| member.bot).collect();
        self.previous = Some(scene.clone());
        events
    }

    fn new_leader(&mut self, picture: &Picture) -> Option<Event> {
        let ahead = picture.leader().filter(|&seat| Some(seat) != self.leader);
        self.challenger = self.challenger.filter(|&(seat, _)| Some(seat) == ahead);
        let (seat, since) = *self.challenger.get_or_insert((ahead?, picture.scene.tick));
        (picture.scene.tick.saturating_sub(since) >= SETTLED_LEAD).then(|| {
            self.leader = Some(seat);
            Event::Player(seat, PlayerEvent::TookLead)
        })
    }

    fn comings_and_goings(&self, picture: &Picture) -> impl Iterator<Item = Event> {
        let seats = (0..=Seat::MAX).zip(self.bots.iter().zip(&picture.cast));
        let changed = seats.filter(|(_, (was_bot, member))| **was_bot != member.bot);
        changed.map(|(seat, (&was_bot, _))| {
            Event::Player(
                seat,
                if was_bot {
                    PlayerEvent::Joined
                } else {
                    PlayerEvent::Left
                },
            )
        })
    }
}

fn deeds(
    then: &PlayerView,
    now: &PlayerView,
    announced: &mut Tally,
) -> impl Iterator<Item = PlayerEvent> + use<> {
    fn rose<T: Copy + Ord>(before: T, after: T, announced: &mut T) -> bool {
        after > before && std::mem::replace(announced, after) != after
    }
    let (before, after) = (then.tally, now.tally);
    let prize = now.prize.filter(|prize| match prize.kind {
        PrizeKind::Ghost => rose(before.ghosts, after.ghosts, &mut announced.ghosts),
        PrizeKind::Fruit => rose(before.fruit, after.fruit, &mut announced.fruit),
        PrizeKind::Pickup(_) => rose(before.pickups, after.pickups, &mut announced.pickups),
        PrizeKind::Rival(_) => rose(before.rivals, after.rivals, &mut announced.rivals),
    });
    let deeds = [
        rose(before.dots, after.dots, &mut announced.dots).then_some(PlayerEvent::Dot),
        rose(before.pellets, after.pellets, &mut announced.pellets).then_some(PlayerEvent::Pellet),
        prize.map(PlayerEvent::Prize),
        rose(before.deaths, after.deaths, &mut announced.deaths)
            .then_some(PlayerEvent::Caught(then.score.saturating_sub(now.score))),
        (now.lives > then.lives && now.score > then.score).then_some(if then.lives == 0 {
            PlayerEvent::Comeback
        } else {
            PlayerEvent::ExtraLife
        }),
    ];
    deeds.into_iter().flatten()
}

fn turning_point(before: &Scene, now: &Scene) -> Option<Event> {
    let count = |scene: &Scene| match scene.phase {
        ScenePhase::Countdown => Some(scene.phase_ticks.div_ceil(TICK_RATE)),
        ScenePhase::Playing => scene
            .round_ticks
            .map(|left| left.div_ceil(TICK_RATE))
            .filter(|&left| left <= COUNTED_SECONDS),
        ScenePhase::Warmup | ScenePhase::Over => None,
    };
    let warns = |scene: &Scene| scene.flood.is_some_and(|flood| flood.ticks > 0);
    match (before.phase, now.phase) {
        (ScenePhase::Countdown, ScenePhase::Playing) => Some(Event::Go),
        (ScenePhase::Playing, ScenePhase::Over) => Some(Event::Over),
        _ if now.halt == Some(Halt::Cleared) && before.halt != now.halt => Some(Event::Cleared),
        _ if warns(now) && !warns(before) => Some(Event::FloodWarning),
        _ => count(now)
            .filter(|&left| left > 0 && Some(left) != count(before))
            .map(|_| Event::Count),
    }
}
