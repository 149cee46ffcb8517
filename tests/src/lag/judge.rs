//! Compares what each player was shown with what the server made true.

use std::collections::VecDeque;
use std::time::Duration;

use pacarena_shared::game::Role;
use pacarena_shared::maze::Maze;
use pacarena_shared::scene::{GhostMode, Place, Scene, ScenePhase};
use pacarena_shared::units::{Dir, Tick, Tile};

use super::person::Press;

const TRUTH_TICKS: usize = 240;
const NEAR_TILES: f32 = 4.0;
const UNFAIR_TILES: f32 = 1.0;
pub const AGREEMENT_TILES: f32 = 0.25;

/// Time for the server to take a turn, even one that came late over a slow link.
const TURN_TICKS: Tick = 50;

/// The server's recent scenes, a tick apart, within one round.
#[derive(Default)]
pub struct Truth(VecDeque<Scene>);

impl Truth {
    pub fn push(&mut self, scene: Scene) {
        if self.0.back().is_some_and(|last| {
            last.tick + 1 != scene.tick
                || last.phase == ScenePhase::Over && scene.phase != last.phase
        }) {
            self.0.clear();
        } else if self.0.len() == TRUTH_TICKS {
            self.0.pop_front();
        }
        self.0.push_back(scene);
    }

    pub fn latest_tick(&self) -> Tick {
        self.0.back().map_or(0, |scene| scene.tick)
    }

    pub fn at(&self, tick: Tick) -> Option<&Scene> {
        self.0.get(tick.checked_sub(self.0.front()?.tick)? as usize)
    }
}

/// How far off one kind of actor was shown, and how it caught people.
#[derive(Default)]
pub struct Foes {
    pub errors: Vec<f32>,
    pub deaths: u32,
    pub unfair_deaths: u32,
}

#[derive(Default)]
pub struct Findings {
    pub turns: u32,
    pub missed_turns: u32,
    pub corrections: u32,
    pub response_ticks: Vec<f32>,
    pub recoveries_ms: Vec<f32>,
    pub ghosts: Foes,
    pub rivals: Foes,
    pub player_ghosts: Foes,
}

/// A frame, and the moment of the game that it claimed to show.
struct Shown {
    at: Duration,
    position: f64,
    scene: Scene,
}

struct Turn {
    junction: Tile,
    dir: Dir,
    tick: Tick,
}

/// Follows one player.
#[derive(Default)]
pub struct Judge {
    /// Frames whose moment the server has not yet reached.
    frames: VecDeque<Shown>,
    judged_tick: Tick,
    turns: VecDeque<Turn>,
    /// The key that the screen has yet to answer, and when it was pressed.
    awaited: Option<(Dir, Duration)>,
    /// The end of a stall that the screen has yet to get over.
    pub stall_end: Option<Duration>,
}

impl Judge {
    pub fn note_press(
        &mut self,
        now: Duration,
        press: Press,
        scene: &Scene,
        position: f64,
        seat: usize,
    ) {
        let me = &scene.players[seat];
        if me.wanted != me.dir {
            // It changed its mind before it got there.
            self.turns.pop_back_if(|turn| turn.dir == me.wanted);
        }
        if let Some(junction) = press.junction {
            self.turns.push_back(Turn {
                junction,
                dir: press.dir,
                tick: position as Tick,
            });
        }
        self.awaited = Some((press.dir, now));
    }

    pub fn note_frame(
        &mut self,
        now: Duration,
        position: f64,
        scene: Scene,
        seat: usize,
        findings: &mut Findings,
    ) {
        if let Some((_, pressed)) = self.awaited.take_if(|(dir, _)| {
            scene.players[seat].wanted == *dir || scene.phase == ScenePhase::Over
        }) {
            findings
                .response_ticks
                .push(((now - pressed).as_secs_f32() * 60.0).round());
        }
        self.frames.push_back(Shown {
            at: now,
            position,
            scene,
        });
    }

    pub fn weigh(&mut self, maze: &Maze, truth: &Truth, seat: usize, findings: &mut Findings) {
        while let Some(shown) = self
            .frames
            .pop_front_if(|shown| shown.position < f64::from(truth.latest_tick()))
        {
            let tick = shown.position as Tick;
            let (Some(before), Some(after)) = (truth.at(tick), truth.at(tick + 1)) else {
                continue;
            };
            if before.phase == ScenePhase::Playing && shown.scene.phase == ScenePhase::Playing {
                self.weigh_places(maze, &shown, [before, after], seat, findings);
                for scene in (self.judged_tick + 1..=tick).filter_map(|tick| truth.at(tick)) {
                    weigh_death(maze, &shown.scene, scene, truth, seat, findings);
                }
            }
            // A round that ends takes any disagreement with it.
            self.stall_end
                .take_if(|_| before.phase != ScenePhase::Playing);
            self.judged_tick = self.judged_tick.max(tick);
        }
        while let Some(turn) = self
            .turns
            .pop_front_if(|turn| turn.tick + TURN_TICKS <= truth.latest_tick())
        {
            if let Some(taken) = was_taken(maze, truth, &turn, seat) {
                findings.turns += 1;
                findings.missed_turns += u32::from(!taken);
            }
        }
    }

    fn weigh_places(
        &mut self,
        maze: &Maze,
        shown: &Shown,
        [before, after]: [&Scene; 2],
        seat: usize,
        findings: &mut Findings,
    ) {
        let size = maze.size();
        let seats = before.players.len();
        let me = before.players[seat].place;
        let in_play = |scene: &Scene, index: usize| {
            scene
                .players
                .get(index)
                .is_none_or(|player| player.caught.is_none())
        };
        let mut agrees = true;
        for (index, (drawn, (from, to))) in shown
            .scene
            .places()
            .zip(before.places().zip(after.places()))
            .enumerate()
        {
            let real = from.toward(to, shown.position.fract() as f32, size);
            let error = drawn.distance(real, size);
            let is_rival = index < seats && index != seat;
            agrees &= is_rival || error <= AGREEMENT_TILES;
            let counts = [before, after, &shown.scene]
                .iter()
                .all(|scene| in_play(scene, index))
                && in_play(before, seat);
            if counts
                && index != seat
                && real.distance(me, size).min(drawn.distance(me, size)) <= NEAR_TILES
            {
                foes(findings, before, is_rival.then_some(index))
                    .errors
                    .push(error);
            }
        }
        if let Some(end) = self.stall_end.take_if(|end| agrees && shown.at >= *end) {
            findings
                .recoveries_ms
                .push((shown.at - end).as_secs_f32() * 1000.0);
        }
    }
}

fn foes<'a>(findings: &'a mut Findings, scene: &Scene, rival: Option<usize>) -> &'a mut Foes {
    match rival.map(|seat| scene.players[seat].role) {
        None => &mut findings.ghosts,
        Some(Role::Pac) => &mut findings.rivals,
        Some(Role::Ghost) => &mut findings.player_ghosts,
    }
}

fn weigh_death(
    maze: &Maze,
    shown: &Scene,
    real: &Scene,
    truth: &Truth,
    seat: usize,
    findings: &mut Findings,
) {
    let size = maze.size();
    let me = &real.players[seat];
    let Some(capture) = me
        .caught
        .filter(|capture| capture.tick == real.tick && me.role == Role::Pac)
    else {
        return;
    };
    let rival = capture.by.map(usize::from);
    let gap = |place: Place| place.distance(me.place, size);
    let hunters = real
        .ghosts
        .iter()
        .zip(&shown.ghosts)
        .filter(|(ghost, _)| matches!(ghost.mode, GhostMode::Scatter | GhostMode::Chase));
    let nearest_ghost = hunters
        .min_by(|one, other| gap(one.0.place).total_cmp(&gap(other.0.place)))
        .map(|(_, drawn)| drawn.place);
    let Some(drawn) = rival
        .map(|rival| shown.players[rival].place)
        .or(nearest_ghost)
    else {
        return;
    };
    // A ghost that catches someone is a paca again by the end of that tick.
    let foes = foes(findings, truth.at(real.tick - 1).unwrap_or(real), rival);
    foes.deaths += 1;
    foes.unfair_deaths += u32::from(drawn.distance(shown.players[seat].place, size) > UNFAIR_TILES);
}

/// None if a death or the end of the round came first.
fn was_taken(maze: &Maze, truth: &Truth, turn: &Turn, seat: usize) -> Option<bool> {
    // A repair may put it down a little way along the new corridor.
    let beyond = std::iter::successors(Some(turn.junction), |&tile| {
        maze.exits(tile)
            .contains(turn.dir)
            .then(|| maze.neighbour(tile, turn.dir))
    });
    let corridor: Vec<Tile> = beyond.take(4).collect();
    for tick in turn.tick..=turn.tick + TURN_TICKS {
        let me = truth
            .at(tick)
            .filter(|scene| scene.phase == ScenePhase::Playing)?
            .players[seat];
        let tile = me.place.tile(maze.size());
        if me.caught.is_some() {
            return None;
        } else if corridor.contains(&tile) && (me.dir == turn.dir || tile != turn.junction) {
            return Some(true);
        }
    }
    Some(false)
}
