//! How a round went: the scores over time, who led when, and its best moment.

use std::ops::RangeInclusive;

use crate::game::{Board, Phase, Prize, PrizeKind, Ranking, State};
use crate::replay::{Replay, ReplayError};
use crate::scene::{Scene, ScenePhase};
use crate::units::{Seat, Side, Tick, seconds};

/// The scores and the lead are looked at this often, and at the end.
const SAMPLE_TICKS: Tick = seconds(1);
/// Two prizes of one seat are seldom closer together than this.
const LEAST_STRIDE_TICKS: Tick = 10;
/// A long or crowded replay is read in longer strides, so that no more players than this are read.
const MOST_PLAYERS_READ: u32 = 12_000;
/// Until then everyone has only a few dots, and being one ahead is no lead.
const OPENING_TICKS: Tick = seconds(10);
/// A seat's prizes belong to one moment while none is later than this after the first.
const MOMENT_TICKS: Tick = seconds(6);
/// What a moment shows before its first prize, and after its last.
const RUN_UP_TICKS: Tick = seconds(3);
const AFTERMATH_TICKS: Tick = seconds(2);

/// What has been seen of one round so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    pub samples: Vec<Sample>,
    /// Each time that another side went ahead. The first is whoever led after the opening.
    pub leads: Vec<Lead>,
    /// In the order that they were seen.
    prizes: Vec<(Seat, Prize)>,
    /// For each seat, the tick of the latest prize seen.
    prize_ticks: Vec<Tick>,
    is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub tick: Tick,
    /// By seat.
    pub scores: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead {
    pub tick: Tick,
    /// The best of its side.
    pub seat: Seat,
    pub side: Side,
}

/// A few seconds in which one seat took a run of prizes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    pub ticks: RangeInclusive<Tick>,
    pub seat: Seat,
    /// That of the dearest prize.
    pub kind: PrizeKind,
    pub points: u32,
}

impl Story {
    pub fn of_replay(replay: &mut Replay) -> Result<Story, ReplayError> {
        let (mut story, ticks) = (Story::default(), replay.ticks());
        let seats = replay.scene_at(*ticks.start())?.players.len() as u32;
        let stride =
            ((ticks.end() - ticks.start()) * seats / MOST_PLAYERS_READ).max(LEAST_STRIDE_TICKS);
        for tick in ticks.clone().step_by(stride as usize).chain([*ticks.end()]) {
            story.note(&replay.scene_at(tick)?);
        }
        Ok(story)
    }

    /// Takes in a later scene of the round. A few a second are enough.
    pub fn note(&mut self, scene: &Scene) {
        if matches!(scene.phase, ScenePhase::Playing | ScenePhase::Over) {
            self.note_prizes(scene.players.iter().map(|player| player.prize));
            self.sample(scene.tick, scene.phase == ScenePhase::Over, || {
                scene.ranking()
            });
        }
    }

    /// As [`note`](Self::note), without the cost of a scene.
    pub fn note_state(&mut self, board: &Board, state: &State) {
        if !matches!(state.phase, Phase::Countdown { .. }) {
            self.note_prizes(state.players.iter().map(|player| player.prize));
            self.sample(state.tick, state.outcome().is_some(), || {
                state.ranking(board)
            });
        }
    }

    fn note_prizes(&mut self, latest: impl ExactSizeIterator<Item = Option<Prize>>) {
        self.prize_ticks.resize(latest.len(), 0);
        for ((seat, prize), seen) in (0..=Seat::MAX).zip(latest).zip(&mut self.prize_ticks) {
            if let Some(prize) = prize.filter(|prize| prize.tick > *seen) {
                *seen = prize.tick;
                self.prizes.push((seat, prize));
            }
        }
    }

    fn sample(&mut self, tick: Tick, is_over: bool, ranking: impl FnOnce() -> Ranking) {
        let start = self.samples.first().map_or(tick, |first| first.tick);
        let second_of = |tick: Tick| tick.saturating_sub(start) / SAMPLE_TICKS;
        let is_due = self
            .samples
            .last()
            .is_none_or(|last| second_of(tick) > second_of(last.tick));
        if self.is_over || !(is_due || is_over) {
            return;
        }
        self.is_over = is_over;
        let ranking = ranking();
        let mut scores = vec![0; ranking.0.len()];
        for row in &ranking.0 {
            scores[usize::from(row.seat)] = row.merit.score;
        }
        self.samples.push(Sample { tick, scores });
        if let Some(leader) = ranking.leader()
            && (is_over || tick >= start + OPENING_TICKS)
            && self
                .leads
                .last()
                .is_none_or(|lead| lead.side != leader.side)
        {
            self.leads.push(Lead {
                tick,
                seat: leader.seat,
                side: leader.side,
            });
        }
    }

    /// How often the lead has changed hands.
    pub fn lead_changes(&self) -> usize {
        self.leads.len().saturating_sub(1)
    }

    /// The richest run of prizes. One that took the lead counts double, and of equals the later wins.
    pub fn best_moment(&self) -> Option<Moment> {
        let moments = (0..self.prizes.len()).filter_map(|first| self.moment_from(first));
        moments.max_by_key(|moment| {
            let mut changes = self.leads.iter().skip(1);
            let took_lead =
                changes.any(|lead| lead.seat == moment.seat && moment.ticks.contains(&lead.tick));
            u64::from(moment.points) << u32::from(took_lead)
        })
    }

    fn moment_from(&self, first: usize) -> Option<Moment> {
        let (seat, Prize { tick: start, .. }) = self.prizes[first];
        let soon = self.prizes[first..]
            .iter()
            .take_while(|(_, prize)| prize.tick <= start + MOMENT_TICKS);
        let own: Vec<Prize> = soon
            .filter(|(taker, _)| *taker == seat)
            .map(|(_, prize)| *prize)
            .collect();
        let points = own
            .iter()
            .fold(0_u32, |sum, prize| sum.saturating_add(prize.points));
        let from = start
            .saturating_sub(RUN_UP_TICKS)
            .max(self.samples.first()?.tick);
        let to = (own.last()?.tick + AFTERMATH_TICKS).min(self.samples.last()?.tick);
        let kind = own.iter().max_by_key(|prize| prize.points)?.kind;
        (points > 0).then_some(Moment {
            ticks: from..=to.max(from),
            seat,
            kind,
            points,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::RuleSet;
    use crate::settings::Settings;
    use crate::units::Tile;

    /// A minute of `party` in which each seat scores only these prizes, each in the given second.
    fn story_of(prizes: &[(u32, usize, u32)]) -> Story {
        let board = Settings::new(RuleSet::Party).board(0, false).unwrap();
        let mut scene = Scene::of(&board, &State::new(&board, 0));
        scene.phase = ScenePhase::Playing;
        let mut story = Story::default();
        for tick in (0..=seconds(60)).step_by(10) {
            scene.tick = tick;
            for &(_, seat, points) in prizes.iter().filter(|prize| seconds(prize.0) == tick) {
                let player = &mut scene.players[seat];
                player.score += points;
                player.prize = Some(Prize {
                    kind: PrizeKind::Ghost,
                    points,
                    tile: Tile::default(),
                    tick,
                });
            }
            story.note(&scene);
        }
        story
    }

    #[test]
    fn the_lead_changes_only_after_the_opening_and_not_by_a_tie() {
        let story = story_of(&[
            (1, 3, 10),
            (2, 0, 20),
            (20, 1, 20),
            (30, 1, 10),
            (40, 0, 50),
        ]);
        let leads: Vec<_> = story
            .leads
            .iter()
            .map(|lead| (lead.tick / 60, lead.seat))
            .collect();
        assert_eq!(leads, [(10, 0), (30, 1), (40, 0)]);
        assert_eq!((story.lead_changes(), story.samples.len()), (2, 61));
        assert_eq!(story.samples[60].scores, [70, 30, 0, 10]);
    }

    #[test]
    fn the_best_moment_is_the_richest_run_and_taking_the_lead_counts_double() {
        let run = [(5, 0, 200), (7, 0, 400), (8, 2, 100), (10, 0, 800)];
        let best = story_of(&run).best_moment().unwrap();
        assert_eq!(
            (best.seat, best.points, best.ticks),
            (0, 1400, seconds(2)..=seconds(12))
        );
        let comeback = [&run[..], &[(30, 1, 700), (59, 1, 800)]].concat();
        let best = story_of(&comeback).best_moment().unwrap();
        assert_eq!((best.seat, best.ticks), (1, seconds(56)..=seconds(60)));
        assert_eq!(story_of(&[]).best_moment(), None);
    }
}
