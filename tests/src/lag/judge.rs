//! Compares what each player was shown with what the server made true.

use std::collections::VecDeque;
use std::time::Duration;

use pacarena_shared::game::Role;
use pacarena_shared::maze::Maze;
use pacarena_shared::scene::{GhostMode, Place, PlayerView, Scene, ScenePhase};
use pacarena_shared::units::{Dir, TICK_RATE, Tick};

use super::person::Press;
use super::truth::Truth;
use super::turns::Turns;

const NEAR_TILES: f32 = 4.0;
const UNFAIR_TILES: f32 = 1.0;
pub const AGREEMENT_TILES: f32 = 0.25;

/// Nobody is back in play this soon after being caught, so a death that ends sooner was taken back.
const SHORTEST_DEATH_TICKS: Tick = 60;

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
    pub deaths_shown: u32,
    pub false_deaths: u32,
    pub corrections: u32,
    pub response_ticks: Vec<f32>,
    pub recoveries_ms: Vec<f32>,
    pub ghosts: Foes,
    pub rivals: Foes,
    pub player_ghosts: Foes,
}

/// A frame, and the moment of the game that it claimed to show.
pub struct Shown {
    pub at: Duration,
    pub position: f64,
    pub scene: Scene,
}

/// Follows one player.
#[derive(Default)]
pub struct Judge {
    /// Frames whose moment the server has not yet reached.
    frames: VecDeque<Shown>,
    judged_tick: Tick,
    turns: Turns,
    /// A key that the game can obey at once, and when it was pressed, until the picture moves that way.
    awaited: Option<(Dir, Duration)>,
    /// The player as the last frame drew them.
    drawn: Option<PlayerView>,
    /// Where the last frame drew every seat.
    places: Vec<Place>,
    /// The tick of a catch by a rival that looked fair as it happened, but was not shown then.
    unshown_catch: Option<(Tick, Role)>,
    /// The end of a stall that the screen has yet to get over.
    pub stall_end: Option<Duration>,
}

impl Judge {
    /// Follows the frame at which it was pressed.
    pub fn note_press(&mut self, now: Duration, maze: &Maze, press: Press, position: f64) {
        let Some(me) = self.drawn else { return };
        self.turns.note_press(maze, press, position as Tick, &me);
        let is_reversal = me.moving && press.junction.is_none() && press.dir == me.dir.opposite();
        // A later key must not excuse an earlier one that is still unanswered.
        self.awaited = self.awaited.or(is_reversal.then_some((press.dir, now)));
    }

    pub fn note_frame(&mut self, maze: &Maze, shown: Shown, seat: usize, findings: &mut Findings) {
        let (me, tick) = (shown.scene.players[seat], shown.scene.tick);
        let is_live = shown.scene.phase == ScenePhase::Playing;
        self.turns.note_frame(maze, &me);
        if let Some(before) = self.drawn.replace(me).filter(|_| is_live) {
            let has_moved = |dir: Dir| {
                let (across, down) = dir.step();
                (me.place.x - before.place.x) * across as f32
                    + (me.place.y - before.place.y) * down as f32
                    > 0.0
            };
            if let Some((_, pressed)) = self.awaited.take_if(|(dir, _)| has_moved(*dir)) {
                let waited = (shown.at - pressed).as_secs_f32();
                findings
                    .response_ticks
                    .push((waited * TICK_RATE as f32).round());
            }
            match (before.caught, me.caught) {
                (None, Some(capture)) => {
                    findings.deaths_shown += 1;
                    // It must look as fair when it is shown at last.
                    if let Some((_, role)) =
                        self.unshown_catch.take_if(|(at, _)| *at == capture.tick)
                        && let Some(rival) = capture.by
                    {
                        let gap =
                            self.places[usize::from(rival)].distance(before.place, maze.size());
                        findings.foes(Some(role)).unfair_deaths += u32::from(gap > UNFAIR_TILES);
                    }
                }
                (Some(caught), None) if tick < caught.tick + SHORTEST_DEATH_TICKS => {
                    findings.false_deaths += 1
                }
                _ => {}
            }
        }
        self.awaited.take_if(|_| !is_live || me.caught.is_some());
        self.places = shown.scene.places().collect();
        self.frames.push_back(shown);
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
                    self.weigh_death(maze, &shown.scene, scene, truth, seat, findings);
                }
            }
            // A round that ends takes any disagreement with it.
            self.stall_end
                .take_if(|_| before.phase != ScenePhase::Playing);
            self.judged_tick = self.judged_tick.max(tick);
        }
        for was_taken in self.turns.judge(maze, truth, seat) {
            findings.turns += 1;
            findings.missed_turns += u32::from(!was_taken);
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
                let role = is_rival.then(|| before.players[index].role);
                findings.foes(role).errors.push(error);
            }
        }
        if let Some(end) = self.stall_end.take_if(|end| agrees && shown.at >= *end) {
            findings
                .recoveries_ms
                .push((shown.at - end).as_secs_f32() * 1000.0);
        }
    }

    fn weigh_death(
        &mut self,
        maze: &Maze,
        shown: &Scene,
        real: &Scene,
        truth: &Truth,
        seat: usize,
        findings: &mut Findings,
    ) {
        let size = maze.size();
        let me = &real.players[seat];
        let Some(capture) = me.caught.filter(|capture| {
            capture.tick == real.tick && !capture.flooded && me.role == Role::Pac
        }) else {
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
        let role = rival.map(|rival| truth.at(real.tick - 1).unwrap_or(real).players[rival].role);
        let is_unfair = drawn.distance(shown.players[seat].place, size) > UNFAIR_TILES;
        findings.foes(role).deaths += 1;
        findings.foes(role).unfair_deaths += u32::from(is_unfair);
        self.unshown_catch = role.filter(|_| !is_unfair).map(|role| (real.tick, role));
    }
}

impl Findings {
    /// Those of a rival in this role, or else of the game's own ghosts.
    fn foes(&mut self, rival: Option<Role>) -> &mut Foes {
        match rival {
            None => &mut self.ghosts,
            Some(Role::Pac) => &mut self.rivals,
            Some(Role::Ghost) => &mut self.player_ghosts,
        }
    }
}
