//! Whole frames of real games, drawn without a window.

use std::collections::HashSet;
use std::sync::Arc;

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{Board, RuleSet, State};
use pacarena_shared::scene::{FLASH_TICKS, GhostMode, Scene, ScenePhase};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::Seat;

use super::BoardView;
use super::actors::{ghost_face, showings};
use super::camera::Camera;
use super::events::{Event, PlayerEvent, Watcher};
use crate::art::GhostFace;
use crate::paint::{Canvas, Viewport};
use crate::picture::Picture;
use crate::view::{Dock, Layout};

/// Windows in logical pixels: desktops, a tablet and phones, each also turned on its side.
const WINDOWS: [(f32, f32); 6] = [
    (1280.0, 720.0),
    (2560.0, 1440.0),
    (1024.0, 768.0),
    (800.0, 800.0),
    (390.0, 844.0),
    (320.0, 568.0),
];
const PIXEL_RATIOS: [f32; 4] = [1.0, 1.5, 2.0, 3.0];

pub fn viewports() -> impl Iterator<Item = Viewport> {
    let sizes = WINDOWS
        .into_iter()
        .flat_map(|(width, height)| [vec2(width, height), vec2(height, width)]);
    sizes.flat_map(|size| PIXEL_RATIOS.map(|ratio| Viewport::new(size, ratio)))
}

pub fn encloses(outer: Rect, inner: Rect) -> bool {
    const SLACK: f32 = 0.6;
    inner.point().cmpge(outer.point() - SLACK).all()
        && (inner.point() + inner.size())
            .cmple(outer.point() + outer.size() + SLACK)
            .all()
}

pub fn opening(rules: RuleSet, seats: Seat, seed: u64) -> (Board, Scene) {
    let board = Settings {
        seats,
        bots: vec![BotKind::Random],
        ..Settings::new(rules)
    }
    .board(seed, false)
    .unwrap();
    let scene = Scene::of(&board, &State::new(&board, 0));
    (
        board,
        Scene {
            phase: ScenePhase::Playing,
            ..scene
        },
    )
}

#[test]
fn the_standard_maze_fits_sharply_at_every_size_and_pixel_ratio() {
    let maze_size = vec2(28.0, 31.0);
    for viewport in viewports() {
        let stage = Layout::new(viewport, Dock::Controls).stage;
        let projection = Camera::default().aim(viewport, stage, maze_size, &[Vec2::ZERO], 0.0);
        let [first, last] =
            [Vec2::splat(-0.5), maze_size - 0.5].map(|corner| projection.project(corner));
        let bounds = Rect::new(first.x, first.y, last.x - first.x, last.y - first.y);
        assert!(projection.whole && encloses(stage, bounds), "{viewport:?}");
        let pixels = projection.project(vec2(7.0, 9.0)) * viewport.scale;
        assert!(pixels.abs_diff_eq(pixels.round(), 0.01), "{viewport:?}");
    }
}

#[test]
fn an_actor_in_a_tunnel_shows_only_at_its_two_mouths() {
    let size = vec2(28.0, 31.0);
    for step in -10..=10_i8 {
        let x = (f32::from(step) / 10.0 + 27.5 + 0.5).rem_euclid(size.x) - 0.5;
        let shown: Vec<_> = showings(vec2(x, 14.0), size).collect();
        assert!((shown.iter().map(|(_, opacity)| opacity).sum::<f32>() - 1.0).abs() < 1e-4);
        for (position, _) in shown {
            assert!(
                position.y == 14.0 && (position.x.abs() <= 1.0 || (position.x - 27.0).abs() <= 1.0),
                "{position} for {x}"
            );
        }
    }
}

#[test]
fn only_a_frightened_ghost_is_drawn_blue_and_reduced_flashing_holds_it_steady() {
    let (board, mut scene) = opening(RuleSet::Classic, 1, 0);
    let mut faces = |mode, reduced_flashing| {
        let mut faces: Vec<GhostFace> = (0..60)
            .map(|tick| {
                scene.tick = tick;
                ghost_face(
                    &Picture {
                        reduced_flashing,
                        ..Picture::new(&scene, &board.maze, RuleSet::Classic)
                    },
                    mode,
                    FLASH_TICKS / 2,
                )
            })
            .collect();
        faces.dedup();
        faces
    };
    assert_eq!(faces(GhostMode::Chase, false), [GhostFace::Hunting]);
    assert_eq!(faces(GhostMode::Eaten, false), [GhostFace::Eyes]);
    assert!(faces(GhostMode::Frightened, false).len() > 2);
    assert!(
        matches!(faces(GhostMode::Frightened, true)[..], [GhostFace::Frightened { paleness }] if paleness > 0.0)
    );
}

#[test]
fn walls_never_outlive_their_board_and_look_the_same_to_a_latecomer() {
    let viewport = Viewport::new(vec2(1280.0, 720.0), 1.0);
    let (mut canvas, mut regular) = (Canvas::new(viewport), BoardView::default());
    let mut palettes = HashSet::new();
    for seed in 0..8 {
        let (board, scene) = opening(RuleSet::Party, 4, seed);
        let picture = Picture::new(&scene, &board.maze, RuleSet::Party);
        let [seen, seen_late] = [&mut regular, &mut BoardView::default()].map(|view| {
            view.draw(&mut canvas, &picture, viewport.rect(), 0.0)
                .palette
        });
        assert!(Arc::ptr_eq(
            &regular.scenery.as_ref().unwrap().maze,
            &board.maze
        ));
        assert_eq!(seen, seen_late);
        palettes.insert(seen);
    }
    assert!(palettes.len() > 1);
}

#[test]
fn a_prediction_that_is_taken_back_and_comes_true_is_announced_once() {
    let (board, mut scene) = opening(RuleSet::Party, 4, 0);
    let mut watcher = Watcher::default();
    let mut observe = |ticks, pellets| {
        scene.tick += ticks;
        scene.players[2].tally.pellets = pellets;
        watcher.observe(&Picture::new(&scene, &board.maze, RuleSet::Party))
    };
    let events = [0, 1, 0, 1, 2].map(|pellets| observe(1, pellets)).concat();
    assert_eq!(events, [Event::Player(2, PlayerEvent::Pellet); 2]);
    assert_eq!(observe(600, 5), [], "a seek holds no news");
}
