//! `pacer`: `careful`'s way of playing, played as well as it takes to keep up with a person.
//!
//! It looks further and reacts sooner while it is behind its aim, and the other way round while it
//! is ahead. The aim is a share of the person's score that is drawn afresh for each round, so
//! nobody is sure to win or to lose. It never spares itself by standing still or being caught.

use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Difficulty, HANDICAP_PERCENT, Player};
use pacarena_shared::maze::paths::estimate;
use pacarena_shared::units::{Dirs, TICK_RATE, Tile};

use super::careful::{Careful, Skill};
use super::pilot::{Leg, Planner, Sight};

/// The share of a person's score that it aims at, before the difficulty moves it.
const AMBITION_PERCENT: std::ops::Range<u32> = 75..115;
/// Its aim is drawn this far towards a middling player's score, so that playing better pays.
const PAR_PERCENT: i64 = 15;
const PAR_POINTS_PER_SECOND: i64 = 25;
/// It makes half an effort when level with its aim, and all or none this far from it.
const FULL_EFFORT_POINTS: i64 = 300;

/// What no effort and all of it come to.
const REACTION_TICKS: [u32; 2] = [45, 14];
const FOOD_STEPS: [u32; 2] = [0, 14];
const DETOUR_STEPS: [u32; 2] = [0, 22];
/// With less effort than this it passes prizes by, and with less than the next it spares people.
const PRIZE_EFFORT_PERCENT: u32 = 40;
const HUNTING_EFFORT_PERCENT: u32 = 70;

/// However slow it is, it looks at once when its next few tiles lead to a ghost.
const REFLEX_LEGS: usize = 3;

#[derive(Clone)]
pub(super) struct Pacer {
    careful: Careful,
    ambition_percent: u32,
}

impl Pacer {
    pub fn new(dice: Dice, mut ambition: Dice) -> Self {
        Self {
            careful: Careful::new(dice),
            ambition_percent: AMBITION_PERCENT.start
                + ambition.below(AMBITION_PERCENT.len() as u32),
        }
    }

    /// From 0 to 100.
    fn effort_percent(&self, sight: Sight, person: &Player) -> u32 {
        // Keeping up with a handicap would take it away.
        let handicap = HANDICAP_PERCENT
            .get(usize::from(person.handicap))
            .unwrap_or(&100);
        let theirs = i64::from(person.score) * 100 / i64::from(*handicap);
        let par = PAR_POINTS_PER_SECOND * i64::from(sight.state.clock.0) / i64::from(TICK_RATE);
        let pace = theirs + (par - theirs) * PAR_PERCENT / 100;
        let difficulty_percent = match sight.board.setup.options.difficulty {
            Difficulty::Gentle => 85,
            Difficulty::Normal => 100,
            Difficulty::Hard => 120,
        };
        let aim = pace * i64::from(self.ambition_percent) / 100 * difficulty_percent / 100;
        let behind = aim - i64::from(sight.me().score);
        (50 + 50 * behind / FULL_EFFORT_POINTS).clamp(0, 100) as u32
    }
}

/// The person whom this seat keeps up with. Bots share out the people in the order of the seats.
///
/// There is none without rivals, as a team-mate does best to play well, and none for a stand-in.
fn pacemaker<'a>(sight: Sight<'a>) -> Option<&'a Player> {
    let players = &sight.state.players;
    let people = || {
        players
            .iter()
            .filter(|player| player.person && !player.stand_in)
    };
    let bots_before = players[..usize::from(sight.seat)]
        .iter()
        .filter(|player| !player.person);
    let place = bots_before.count().checked_rem(people().count())?;
    people()
        .nth(place)
        .filter(|_| sight.board.rules.rivalry.is_some() && !sight.me().stand_in)
}

fn skill(effort_percent: u32, difficulty: Difficulty) -> Skill {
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
        self.careful.skill = Skill::CAREFUL;
        if let Some(person) = pacemaker(sight) {
            let difficulty = sight.board.setup.options.difficulty;
            self.careful.skill = skill(self.effort_percent(sight, person), difficulty);
            if sight.me().is_pac() && leads_to_ghost(sight, route) {
                route.clear();
            }
        }
        self.careful.revise(sight, ways, route);
    }

    fn target(&self) -> Option<Tile> {
        self.careful.target()
    }
}
