//! A first minute that teaches by playing: steer, eat, take a starfruit, catch a moth.
//!
//! It runs the game's own rules on this machine, in a small maze, with nothing to lose.

use std::sync::Arc;

use macroquad::math::Rect;
use pacarena_shared::game::{Board, Difficulty, Ghost, Input, RuleSet, Setup, State, step};
use pacarena_shared::scene::Scene;
use pacarena_shared::units::{Dir, TICK_RATE};

use super::entering::quick_play;
use super::flow::{Flow, Screen};
use super::pad::{PAD_HEIGHT, show_pad};
use crate::art::{Avatar, Item, Pose};
use crate::board::{self, BoardView, sounds};
use crate::context::Context;
use crate::description::Role;
use crate::input::UiAction;
use crate::picture::{Member, Picture};
use crate::platform;
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, GAP, Navigation, Sheet, Ui, Width, card};
use crate::words::{self, Text};

const MAZE: &str = "\
###############
#o...........o#
#.###.###.###.#
#.....#G#.....#
#.###.#-#.###.#
#.............#
#.###.###.###.#
#o.....P.....o#
###############";
const SEEDS_TO_EAT: u32 = 12;
const CARD_WIDTH: f32 = 560.0;
const PICTURE_WIDTH: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Lesson {
    Steer,
    Eat,
    Starfruit,
    Moth,
    Done,
}

pub struct Tutorial {
    board: Board,
    state: State,
    view: BoardView,
    lesson: Lesson,
    /// The ghosts, while they wait for their lesson.
    waiting: Vec<Ghost>,
    inputs: Vec<Input>,
    /// Time that is still to be played, in ticks.
    owed: f32,
}

impl Tutorial {
    pub fn new() -> Self {
        let mut setup = Setup::new(RuleSet::Labyrinth, 1, 0);
        (setup.warmup, setup.options.difficulty) = (true, Difficulty::Gentle);
        let maze = Arc::new(MAZE.parse().expect("the tutorial's maze is sound"));
        let board = Board::new(setup, maze).expect("it has room for one");
        let mut state = State::new(&board, 0);
        Self {
            waiting: std::mem::take(&mut state.ghosts),
            state,
            board,
            view: BoardView::default(),
            lesson: Lesson::Steer,
            inputs: Vec::new(),
            owed: 0.0,
        }
    }

    fn play(&mut self, steers: &[Dir], elapsed: f32) {
        self.inputs
            .extend(steers.iter().map(|&dir| Input::steer(0, dir)));
        if self.lesson == Lesson::Steer && !steers.is_empty() {
            self.lesson = Lesson::Eat;
        }
        if matches!(self.lesson, Lesson::Steer | Lesson::Done) {
            return;
        }
        self.owed += elapsed * TICK_RATE as f32;
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            step(
                &self.board,
                &mut self.state,
                &std::mem::take(&mut self.inputs),
            );
            self.mark_progress();
        }
    }

    fn mark_progress(&mut self) {
        let player = self.state.players[0];
        let is_powered = self.state.clock < player.power_until;
        self.lesson = match self.lesson {
            _ if player.tally.ghosts > 0 => Lesson::Done,
            Lesson::Eat if player.tally.dots < SEEDS_TO_EAT => Lesson::Eat,
            _ if is_powered
                && self
                    .state
                    .ghosts
                    .iter()
                    .any(|ghost| ghost.is_frightened(self.state.clock)) =>
            {
                Lesson::Moth
            }
            _ => Lesson::Starfruit,
        };
        if self.lesson == Lesson::Starfruit {
            self.state.ghosts.append(&mut self.waiting);
            // Starfruit grows back, so that the lesson can be tried until it works.
            for &tile in self.board.maze.power_pellets() {
                if !self.state.food.contains(tile) && !is_powered && tile != player.mover.tile {
                    self.state.food.insert(tile);
                    self.state.food_left += 1;
                }
            }
        }
    }

    fn scene(&self) -> Scene {
        let (mut scene, mut next) = (Scene::of(&self.board, &self.state), self.state.clone());
        step(&self.board, &mut next, &self.inputs);
        scene.glide_toward(
            &Scene::of(&self.board, &next),
            self.owed,
            self.board.maze.size(),
        );
        scene
    }

    fn instruction(&self, context: &Context) -> (Text, Option<Item>) {
        let uses_touch = platform::is_touch_screen();
        match self.lesson {
            Lesson::Steer if context.preferences.on_screen_pad => (words::lesson_pad(), None),
            Lesson::Steer if uses_touch => (words::lesson_swipe(), None),
            Lesson::Steer => (words::lesson_keys(), None),
            Lesson::Eat => {
                let left = SEEDS_TO_EAT.saturating_sub(self.state.players[0].tally.dots);
                (words::lesson_eat(left), Some(Item::Seed))
            }
            Lesson::Starfruit => (words::lesson_starfruit(), Some(Item::Starfruit)),
            Lesson::Moth | Lesson::Done => (words::lesson_moth(), Some(Item::Moth)),
        }
    }

    fn show_instruction(&self, ui: &mut Ui, context: &Context, area: Rect) {
        let (text, item) = self.instruction(context);
        card(ui.canvas, area);
        let mut room = area.inset(12.0, GAP);
        let picture = room.cut_left(PICTURE_WIDTH).center();
        match item {
            Some(item) => item.draw(ui.canvas, picture, PICTURE_WIDTH / 2.0 - 2.0),
            None => Avatar::of(0)
                .at(ui.time)
                .draw(ui.canvas, picture, PICTURE_WIDTH / 2.0),
        }
        ui.describe_as("lesson", Role::Text, &text, area);
        ui.write(&text, room, ui.style(theme::BODY, theme::TEXT));
        ui.announce_once(&text);
    }
}

impl Screen for Tutorial {
    fn name(&self) -> &'static str {
        "tutorial"
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let mut window = ui.viewport().rect().inset(GAP, GAP);
        let is_wide = window.w > window.h;
        let top = window.cut_top(ui.scaled(if is_wide { 56.0 } else { 84.0 }));
        let foot = if is_wide && ui.viewport().is_low() {
            window.cut_right(160.0)
        } else {
            let pad = if context.preferences.on_screen_pad {
                PAD_HEIGHT + GAP
            } else {
                0.0
            };
            window.cut_bottom(CONTROL_HEIGHT + pad)
        };
        let (mut foot, mut skipped) = (foot.centred(240.0, foot.h), ui.did(UiAction::Back));
        let mut steers: Vec<Dir> = ui.input.steers.iter().map(|&(_, dir)| dir).collect();
        if self.lesson != Lesson::Done {
            ui.navigation = Navigation::Off;
            self.show_instruction(ui, context, top.centred(CARD_WIDTH, top.h));
            skipped |= ui.button(
                &Control::button(words::skip()),
                foot.cut_bottom(CONTROL_HEIGHT),
            );
            if context.preferences.on_screen_pad {
                steers = show_pad(ui, foot.cut_bottom(PAD_HEIGHT)).map_or(steers, |dir| vec![dir]);
            }
        }
        self.play(&steers, ui.elapsed);
        let scene = self.scene();
        let mut picture = Picture::new(&scene, &self.board.maze, RuleSet::Labyrinth);
        (picture.cast, picture.mine) = (vec![Member::default()], vec![0]);
        picture.reduced_flashing = context.preferences.reduced_flashing;
        let shown = self.view.draw(ui.canvas, &picture, window, ui.elapsed);
        let effects = (shown.events.iter()).filter_map(|&event| sounds::effect(event, &picture));
        ui.output.sounds.extend(effects);
        context.music = board::music(&picture);
        if ui.navigation == Navigation::Off {
            return Flow::back_if(skipped);
        }
        show_ending(ui, context)
    }
}

fn show_ending(ui: &mut Ui, context: &Context) -> Flow {
    let mut sheet = Sheet::dialog(ui, &words::lesson_done(), Width::OnePane);
    let area = sheet.row(2.0 * CONTROL_HEIGHT);
    let avatar = Avatar::of(0).pose(Pose::Cheer).at(sheet.ui.time);
    avatar.draw(sheet.ui.canvas, area.center(), area.h * 0.42);
    sheet.alert(&words::lesson_last_word(), theme::TEXT);
    let plays = sheet
        .footer(&[Control::primary(words::quick_play())])
        .is_some();
    Flow::when(plays, || quick_play(context)).or(Flow::back_if(sheet.close()))
}

#[cfg(test)]
mod tests {
    use pacarena_shared::dice::Dice;

    use super::*;

    #[test]
    fn it_waits_for_the_first_turn_and_even_aimless_steering_passes_every_lesson() {
        for seed in 0..20 {
            let (mut tutorial, mut dice) = (Tutorial::new(), Dice::new(seed, 0));
            tutorial.play(&[], 5.0);
            assert_eq!((tutorial.lesson, tutorial.state.tick), (Lesson::Steer, 0));
            let mut met = Vec::new();
            for _ in 0..5000 {
                tutorial.play(&[Dir::from_index(dice.below(4))], 0.2);
                if !met.contains(&tutorial.lesson) {
                    met.push(tutorial.lesson);
                }
            }
            assert_eq!(met.first(), Some(&Lesson::Eat), "seed {seed}");
            assert_eq!(met.last(), Some(&Lesson::Done), "seed {seed}");
        }
    }
}
