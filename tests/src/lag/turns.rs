//! Whether each key press turned its player where they meant it to.

use std::collections::VecDeque;

use pacarena_shared::maze::Maze;
use pacarena_shared::scene::{Place, PlayerView, ScenePhase};
use pacarena_shared::units::{Dir, Tick, Tile};

use super::person::Press;
use super::truth::{AGREEMENT_TILES, Truth};

/// Time for the server to take a turn, even one that came late over a slow link.
const TURN_TICKS: Tick = 50;

/// A reversal further on than this was not taken where it was meant.
const OVERSHOOT_TILES: f32 = 0.5;

/// Nothing runs this far in a tick, so a longer step is a repair.
const REPAIR_STEP_TILES: f32 = 0.35;

struct Turn {
    press: Press,
    /// The tick and the place that the screen showed at the press.
    tick: Tick,
    from: Place,
    /// Whether the screen has shown the player at the junction, after which a key is no change of mind.
    was_reached: bool,
    /// What the screen has shown since, by tick, until it was first corrected.
    shown: Vec<(Tick, Pose)>,
    was_corrected: bool,
}

type Pose = (Place, Dir);

impl Turn {
    fn was_taken(&self, maze: &Maze, path: &[Pose]) -> Option<bool> {
        match self.press.junction {
            Some(junction) => was_turned(maze, path, junction, self.press.dir),
            None => was_reversed(maze, path, self.from, self.press.dir),
        }
    }

    /// Whether the screen took it, and a repair then put the server's player where the screen had
    /// them. One repair may make up for several turns, and so skip this one's corridor.
    fn was_repaired(&self, maze: &Maze, path: &[Pose]) -> bool {
        let gap = |one: Place, other: Place| one.distance(other, maze.size());
        let shown: Vec<Pose> = self.shown.iter().map(|&(_, pose)| pose).collect();
        let is_joined = |index: usize, tick: Tick| {
            let step = tick
                .checked_sub(self.tick + 1)
                .and_then(|at| path.get(at as usize..)?.first_chunk());
            step.is_some_and(|[(before, _), (after, _)]| {
                gap(*before, *after) > REPAIR_STEP_TILES
                    && gap(*after, shown[index].0) <= AGREEMENT_TILES
            })
        };
        self.shown.iter().enumerate().any(|(index, &(tick, _))| {
            is_joined(index, tick) && self.was_taken(maze, &shown[..=index]) == Some(true)
        })
    }

    fn note_place(&mut self, maze: &Maze, place: Place) {
        let is_at = |junction| place.tile(maze.size()) == junction;
        self.was_reached |= self.press.junction.is_none_or(is_at);
    }
}

/// One player's presses that have yet to be judged.
#[derive(Default)]
pub struct Turns(VecDeque<Turn>);

impl Turns {
    pub fn note_frame(&mut self, maze: &Maze, tick: Tick, me: &PlayerView, is_correction: bool) {
        for turn in &mut self.0 {
            turn.note_place(maze, me.place);
            turn.was_corrected |= is_correction;
            if !turn.was_corrected {
                turn.shown.push((tick, (me.place, me.dir)));
            }
        }
    }

    pub fn note_press(&mut self, maze: &Maze, press: Press, tick: Tick, me: &PlayerView) {
        self.0.pop_back_if(|turn| !turn.was_reached);
        if press.junction.is_some() || press.dir == me.dir.opposite() {
            let turn = self.0.push_back_mut(Turn {
                press,
                tick,
                from: me.place,
                was_reached: false,
                shown: vec![(tick, (me.place, me.dir))],
                was_corrected: false,
            });
            turn.note_place(maze, me.place);
        }
    }

    /// For each press that is old enough, whether it was taken. One that a death or the round's end
    /// overtook before it could be taken or missed gives nothing.
    pub fn judge(&mut self, maze: &Maze, truth: &Truth, seat: usize) -> Vec<bool> {
        let is_old = |turn: &mut Turn| turn.tick + TURN_TICKS <= truth.latest_tick();
        let old = std::iter::from_fn(|| self.0.pop_front_if(is_old));
        let verdicts = old.filter_map(|turn| {
            let scenes = (turn.tick..=turn.tick + TURN_TICKS).map_while(|tick| truth.at(tick));
            let live = scenes.take_while(|scene| scene.phase == ScenePhase::Playing);
            let alive = live
                .map(|scene| scene.players[seat])
                .take_while(|me| me.caught.is_none());
            let path: Vec<_> = alive.map(|me| (me.place, me.dir)).collect();
            let is_whole = path.len() > TURN_TICKS as usize;
            let verdict = turn.was_taken(maze, &path).or(is_whole.then_some(false));
            verdict.map(|was_taken| was_taken || turn.was_repaired(maze, &path))
        });
        verdicts.collect()
    }
}

fn was_turned(maze: &Maze, path: &[Pose], junction: Tile, dir: Dir) -> Option<bool> {
    // A repair may put it down a little way along the new corridor.
    let next = |&tile: &Tile| {
        maze.exits(tile)
            .contains(dir)
            .then(|| maze.neighbour(tile, dir))
    };
    let corridor: Vec<Tile> = std::iter::successors(Some(junction), next)
        .take(4)
        .collect();
    let steps = || {
        path.iter()
            .map(|&(place, heading)| (place.tile(maze.size()), heading))
    };
    if steps()
        .any(|(tile, heading)| corridor.contains(&tile) && (heading == dir || tile != junction))
    {
        return Some(true);
    }
    let mut from_junction = steps().skip_while(|&(tile, _)| tile != junction);
    from_junction
        .any(|(tile, _)| tile != junction)
        .then_some(false)
}

fn was_reversed(maze: &Maze, path: &[Pose], from: Place, dir: Dir) -> Option<bool> {
    let gap = |one: Place, other: Place| one.distance(other, maze.size());
    let mut has_overshot = false;
    for (&(before, _), &(place, heading)) in path.iter().zip(path.iter().skip(1)) {
        let is_repair = gap(before, place) > REPAIR_STEP_TILES;
        if heading == dir || is_repair {
            return Some(is_repair || gap(before, from) <= OVERSHOOT_TILES);
        }
        has_overshot |= gap(place, from) > OVERSHOOT_TILES;
    }
    has_overshot.then_some(false)
}

#[cfg(test)]
mod tests {
    use Dir::{Left, Right, Up};

    use super::*;

    fn maze() -> Maze {
        "#########\n####.####\n#......P#\n#########"
            .parse()
            .unwrap()
    }

    fn along(steps: &[(f32, f32, Dir)]) -> Vec<Pose> {
        steps
            .iter()
            .map(|&(x, y, dir)| (Place { x, y }, dir))
            .collect()
    }

    #[test]
    fn a_turn_that_is_run_past_is_missed_whatever_follows_unless_it_is_repaired() {
        let verdict = |steps| was_turned(&maze(), &along(steps), Tile::new(4, 2), Up);
        assert_eq!(verdict(&[(5.0, 2.0, Left), (4.0, 2.0, Up)]), Some(true));
        assert_eq!(verdict(&[(4.0, 2.0, Left), (3.0, 2.0, Left)]), Some(false));
        assert_eq!(
            verdict(&[(4.0, 2.0, Left), (3.0, 2.0, Left), (4.0, 1.0, Up)]),
            Some(true)
        );
        assert_eq!(verdict(&[(6.0, 2.0, Left), (5.0, 2.0, Left)]), None);
    }

    #[test]
    fn a_repair_past_the_corridor_counts_only_if_it_lands_where_an_uncorrected_screen_was() {
        let shown = along(&[(4.0, 2.0, Left), (4.0, 1.0, Up), (7.0, 2.0, Right)]);
        let is_repaired = |frames: usize, landing: f32| {
            let turn = Turn {
                press: Press {
                    dir: Up,
                    junction: Some(Tile::new(4, 2)),
                },
                tick: 10,
                from: shown[0].0,
                was_reached: true,
                shown: (10..).zip(shown.clone()).take(frames).collect(),
                was_corrected: frames < shown.len(),
            };
            let path = [(4.0, 2.0, Left), (3.9, 2.0, Left), (landing, 2.0, Right)];
            turn.was_repaired(&maze(), &along(&path))
        };
        assert!(is_repaired(3, 7.0));
        assert!(!is_repaired(3, 6.0) && !is_repaired(2, 7.0));
    }

    #[test]
    fn a_reversal_is_missed_once_it_is_half_a_tile_late_unless_it_is_repaired() {
        let verdict = |steps| was_reversed(&maze(), &along(steps), Place { x: 5.0, y: 2.0 }, Right);
        let late = [(5.0, 2.0, Left), (4.7, 2.0, Left), (4.4, 2.0, Left)];
        let ending = |last| [&late[..], &[last]].concat();
        let (turned, repaired) = (ending((4.5, 2.0, Right)), ending((5.7, 2.0, Right)));
        assert_eq!(verdict(&[(5.0, 2.0, Left), (5.1, 2.0, Right)]), Some(true));
        assert_eq!([verdict(&late[..2]), verdict(&late)], [None, Some(false)]);
        assert_eq!(
            [verdict(&turned), verdict(&repaired)],
            [Some(false), Some(true)]
        );
    }
}
