//! `pacer`: `careful`'s way of playing, played as well as it takes to keep up with a person.
//!
//! It looks further and reacts sooner while it is behind its aim, and the other way round while it
//! is ahead. The aim is a share of the person's score that is drawn afresh for each round, so
//! nobody is sure to win or to lose. It never spares itself by standing still or being caught.

use std::ops::Range;

use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Difficulty, Player, Tally};
use pacarena_shared::maze::paths::estimate;
use pacarena_shared::units::{Dirs, TICK_RATE, Tick, Tile, seconds};

use super::careful::{Careful, Skill};
use super::pilot::{Leg, Planner, Sight};

/// The share of a person's score that the pacers of a round aim at, before the difficulty moves it.
/// It is wide, so that how often a beginner wins depends little on their way of playing.
const AMBITION_PERCENT: Range<u32> = 102..162;
/// Each aims up to this much lower, so that they do not finish in a row.
const OWN_MODESTY_PERCENT: u32 = 12;
/// Prizes that it runs into cannot be given back, so it aims lower by about what they bring.
const LUCK_POINTS_PER_SECOND: i64 = 7;
/// Where staying in is what wins, it takes nobody to score less than this. Otherwise a person could
/// starve it of spare lives by running away.
const LEAST_SURVIVOR_POINTS_PER_SECOND: i64 = 35;
/// What goes unmatched for each catch, and for each time fewer than a beginner that one is caught.
const CATCH_POINTS: i64 = 60;
const DODGE_POINTS: i64 = 200;
const BEGINNERS_LIFE_SECONDS: i64 = 22;
/// It does not wait for a person who has pressed nothing for this long.
const IDLE_TICKS: Tick = seconds(15);
/// It makes half an effort when level with its aim, and all or none this far from it.
const FULL_EFFORT_POINTS: i64 = 300;

/// What it takes a life to be worth, where lives count.
const LIFE_POINTS: i64 = 500;

/// What no effort and all of it come to.
const REACTION_TICKS: [u32; 2] = [45, 14];
const FOOD_STEPS: [u32; 2] = [0, 14];
const THREAT_STEPS: [u32; 2] = [3, 14];
const DETOUR_STEPS: [u32; 2] = [0, 22];
/// With less effort than this it passes prizes by, and with less than the next it spares people.
const PRIZE_EFFORT_PERCENT: u32 = 40;
const HUNTING_EFFORT_PERCENT: u32 = 70;

/// Even a bot that looks nowhere eats more than some people do. So with no effort left to give up,
/// it looks this far for food to leave to others.
const SATED: Skill = Skill {
    reaction_ticks: 30..45,
    food_steps: 8,
    threat_steps: 3,
    detour_steps: 8,
    sated: true,
    hunts_people: false,
};

/// However slow it is, it looks at once when its next few tiles lead to a ghost.
const REFLEX_LEGS: usize = 3;

#[derive(Clone)]
pub(super) struct Pacer {
    careful: Careful,
    ambition_percent: u32,
}

impl Pacer {
    /// `own_dice` differ from seat to seat, and `round_dice` do not.
    pub fn new(own_dice: Dice, mut round_dice: Dice) -> Self {
        let shared = AMBITION_PERCENT.start + round_dice.below(AMBITION_PERCENT.len() as u32);
        Self {
            ambition_percent: shared - own_dice.clone().below(OWN_MODESTY_PERCENT),
            careful: Careful::new(own_dice),
        }
    }

    /// From 0 to 100.
    fn effort_percent(&self, sight: Sight, person: &Player) -> u32 {
        // Keeping up with a handicap would take it away.
        let theirs = i64::from(person.score) * 100 / i64::from(person.handicap_percent());
        let elapsed = i64::from(sight.state.clock.0 / TICK_RATE);
        let theirs = theirs - unmatched_points(person, elapsed);
        let least = sight
            .board
            .comebacks()
            .map_or(0, |_| LEAST_SURVIVOR_POINTS_PER_SECOND * elapsed);
        let difficulty_percent = match sight.board.setup.options.difficulty {
            Difficulty::Gentle => 85,
            Difficulty::Normal => 100,
            Difficulty::Hard => 115,
        };
        let aim = theirs.max(least) * i64::from(self.ambition_percent) / 100 * difficulty_percent
            / 100
            - LUCK_POINTS_PER_SECOND * elapsed;
        let lives_behind = i64::from(person.lives) - i64::from(sight.me().lives);
        let behind = aim - i64::from(sight.me().score) + LIFE_POINTS * lives_behind;
        (50 + 50 * behind / FULL_EFFORT_POINTS).clamp(0, 100) as u32
    }
}

/// The person whom this seat keeps up with. Bots share out the people in the order of the seats.
///
/// There is none without rivals, as a team-mate does best to play well, and none for a stand-in.
fn pacemaker<'a>(sight: Sight<'a>) -> Option<&'a Player> {
    let players = &sight.state.players;
    let is_playing = |player: &&Player| {
        player.person && !player.stand_in && sight.state.clock - player.steered_at < IDLE_TICKS
    };
    let people = || players.iter().filter(is_playing);
    let bots_before = players[..usize::from(sight.seat)]
        .iter()
        .filter(|player| !player.person);
    let place = bots_before.count().checked_rem(people().count())?;
    people()
        .nth(place)
        .filter(|_| sight.board.rules.rivalry.is_some() && !sight.me().stand_in)
}

/// The part of a score that it makes no effort to match, so that dodging and hunting pay.
fn unmatched_points(person: &Player, elapsed_seconds: i64) -> i64 {
    let Tally {
        ghosts,
        rivals,
        deaths,
        ..
    } = person.tally;
    let usual_losses = DODGE_POINTS * elapsed_seconds / BEGINNERS_LIFE_SECONDS;
    let dodged = (usual_losses - DODGE_POINTS * i64::from(deaths)).max(0);
    dodged + CATCH_POINTS * (i64::from(ghosts) + i64::from(rivals))
}

fn skill(effort_percent: u32, difficulty: Difficulty) -> Skill {
    if effort_percent == 0 {
        return SATED;
    }
    let between =
        |[least, most]: [u32; 2]| (least * (100 - effort_percent) + most * effort_percent) / 100;
    let reaction = between(REACTION_TICKS);
    Skill {
        reaction_ticks: reaction..reaction * 3 / 2,
        food_steps: if effort_percent == 100 {
            u16::MAX
        } else {
            between(FOOD_STEPS) as u16
        },
        detour_steps: if effort_percent < PRIZE_EFFORT_PERCENT {
            0
        } else {
            between(DETOUR_STEPS) as u16
        },
        threat_steps: between(THREAT_STEPS) as u16,
        sated: false,
        hunts_people: effort_percent >= HUNTING_EFFORT_PERCENT && difficulty != Difficulty::Gentle,
    }
}

fn leads_to_ghost(sight: Sight, route: &[Leg]) -> bool {
    let ahead = || route.iter().skip(1).take(REFLEX_LEGS);
    sight
        .deadly_ghosts()
        .any(|ghost| ahead().any(|leg| estimate(sight.maze(), leg.tile, ghost) <= 1))
}

impl Planner for Pacer {
    fn revise(&mut self, sight: Sight, ways: Dirs, route: &mut Vec<Leg>) {
        let effort = pacemaker(sight).map(|person| self.effort_percent(sight, person));
        let difficulty = sight.board.setup.options.difficulty;
        self.careful
            .set_skill(effort.map_or_else(Skill::default, |effort| skill(effort, difficulty)));
        if effort.is_some() && sight.me().is_pac() && leads_to_ghost(sight, route) {
            route.clear();
        }
        self.careful.revise(sight, ways, route);
    }

    fn target(&self) -> Option<Tile> {
        self.careful.target()
    }
}
