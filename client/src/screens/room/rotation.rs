//! "Watch bots" on one's own server goes through the rule sets in turn.

use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::HostCommand;
use pacarena_shared::scene::{Scene, ScenePhase};
use pacarena_shared::settings::GameRequest;
use pacarena_shared::units::{Tick, seconds};

/// Results stay for this long, which is less than a room takes to start its next round.
const RESULTS_TICKS: Tick = seconds(7);
/// Good bots clear level after level, so a game with no clock is ended after this long.
const LONGEST_GAME_TICKS: Tick = seconds(200);

#[derive(Default)]
pub struct Rotation {
    /// The rules in play, and the tick at which they were first seen. No tick means that the next
    /// rules have been asked for.
    current: Option<(RuleSet, Option<Tick>)>,
}

impl Rotation {
    /// The command that moves on, once for each game that has had its turn.
    pub fn next(&mut self, rules: RuleSet, scene: &Scene) -> Option<HostCommand> {
        self.current.take_if(|(known, _)| *known != rules);
        let (_, since) = self.current.get_or_insert((rules, Some(scene.tick)));
        since.take_if(|since| match scene.phase {
            ScenePhase::Over => scene.phase_ticks >= RESULTS_TICKS,
            _ => scene.tick.saturating_sub(*since) >= LONGEST_GAME_TICKS,
        })?;
        let mut later = RuleSet::ALL.iter().cycle().skip_while(|&&one| one != rules);
        Some(HostCommand::Configure(Box::new(GameRequest {
            rules: later.nth(1).map(RuleSet::to_string),
            ..GameRequest::default()
        })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::opening;

    #[test]
    fn every_rule_set_gets_one_turn_whether_its_game_ends_or_not() {
        let (mut rotation, mut rules) = (Rotation::default(), RuleSet::ALL[0]);
        let (_, mut scene) = opening(rules, 4, 0);
        let mut seen = Vec::new();
        for turn in 0..RuleSet::ALL.len() {
            seen.push(rules);
            scene.phase = ScenePhase::Playing;
            assert_eq!(rotation.next(rules, &scene), None);
            if turn % 2 == 0 {
                (scene.phase, scene.phase_ticks) = (ScenePhase::Over, RESULTS_TICKS);
            } else {
                scene.tick += LONGEST_GAME_TICKS;
            }
            let Some(HostCommand::Configure(request)) = rotation.next(rules, &scene) else {
                panic!("{rules} goes on");
            };
            assert_eq!(rotation.next(rules, &scene), None, "asked twice");
            rules = request.rules.unwrap().parse().unwrap();
        }
        assert_eq!((&seen[..], rules), (RuleSet::ALL, RuleSet::ALL[0]));
    }
}
