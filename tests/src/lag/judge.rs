//! Compares what each player was shown with what the server made true.

use std::collections::VecDeque;
use std::time::Duration;

use pacarena_shared::game::Role;
use pacarena_shared::maze::Maze;
use pacarena_shared::scene::{PlayerView, Scene, ScenePhase};
use pacarena_shared::units::{Dir, TICK_RATE, Tick};

use super::deaths::Deaths;
use super::person::Press;
use super::truth::{AGREEMENT_TILES, Truth};
use super::turns::Turns;

const NEAR_TILES: f32 = 4.0;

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
    /// Whether the client has changed its mind about where its player was in the frame before.
    pub is_correction: bool,
}

/// Follows one player.
#[derive(Default)]
pub struct Judge {
    /// Frames whose moment the server has not yet reached.
    frames: VecDeque<Shown>,
    deaths: Deaths,
    turns: Turns,
    /// A key that the game can obey at once, and when it was pressed, until the picture moves that way.
    awaited: Option<(Dir, Duration)>,
    /// The player as the last frame drew them.
    drawn: Option<PlayerView>,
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
        findings.corrections += u32::from(shown.is_correction);
        self.turns.note_frame(maze, tick, &me, shown.is_correction);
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
                (None, Some(_)) => findings.deaths_shown += 1,
                (Some(caught), None) if tick < caught.tick + SHORTEST_DEATH_TICKS => {
                    findings.false_deaths += 1
                }
                _ => {}
            }
        }
        self.awaited.take_if(|_| !is_live || me.caught.is_some());
        self.deaths
            .note_frame(shown.position as Tick, shown.scene.clone());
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
            }
            // A round that ends takes any disagreement with it.
            self.stall_end
                .take_if(|_| before.phase != ScenePhase::Playing);
        }
        while let Some(death) = self.deaths.judge(maze, truth, seat) {
            let foes = findings.foes(death.rival);
            foes.deaths += 1;
            foes.unfair_deaths += u32::from(death.is_unfair);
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
