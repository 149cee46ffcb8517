//! Whole frames of real games, drawn without a window.

use std::collections::HashSet;
use std::sync::Arc;

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{Board, Role, RuleSet, State};
use pacarena_shared::scene::{FLASH_TICKS, GhostMode, PlayerView, Scene, ScenePhase};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::{Dir, Seat, Side};

use super::BoardView;
use super::actors::showings;
use super::appearance::{aura_of, form_of, spirits};
use super::biome::BIOMES;
use super::camera::Camera;
use super::events::{Event, PlayerEvent, Watcher};
use super::motion::Motion;
use super::tags::Tags;
use crate::art::{Aura, Form, Scatter, heading};
use crate::paint::{Canvas, Viewport, around};
use crate::picture::{Picture, position};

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
        let stage = around(
            viewport.size / 2.0,
            (viewport.size.min_element() / 2.0).max(168.0),
        );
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
fn only_a_ghost_that_can_catch_is_drawn_as_a_hunter_and_a_moth_warns_of_its_return() {
    assert_eq!(form_of(GhostMode::Chase, 0), Form::Hunter);
    assert_eq!(form_of(GhostMode::Home, 0), Form::Resting);
    assert_eq!(form_of(GhostMode::Eaten, FLASH_TICKS), Form::Spark);
    let moths =
        [3 * FLASH_TICKS, FLASH_TICKS / 2, 0].map(|left| form_of(GhostMode::Frightened, left));
    assert_eq!(
        moths,
        [0.0, 0.5, 1.0].map(|returning| Form::Moth { returning })
    );
}

#[test]
fn each_paca_shows_whether_it_can_catch_me_or_i_can_catch_it() {
    let (board, mut scene) = opening(RuleSet::Party, 4, 0);
    let mut auras = |powers: [u32; 4]| {
        for (player, power) in scene.players.iter_mut().zip(powers) {
            (player.power_ticks, player.shield_ticks) = (power, 0);
        }
        scene.players[3].shield_ticks = 9;
        let mut picture = Picture::new(&scene, &board.maze, RuleSet::Party);
        picture.mine = vec![0];
        [0, 1, 2, 3].map(|seat| aura_of(&picture, &scene.players[seat]))
    };
    assert_eq!(
        auras([0, 9, 0, 0]),
        [Aura::None, Aura::Threat, Aura::None, Aura::Shielded]
    );
    assert_eq!(
        auras([9, 9, 0, 0]),
        [Aura::Shining, Aura::Shining, Aura::Prey, Aura::Shielded]
    );
}

#[test]
fn a_team_mates_ghost_is_not_drawn_as_a_danger() {
    let (board, mut scene) = opening(RuleSet::Royale, 4, 0);
    (scene.teams, scene.ghosts) = (2, Vec::new());
    for (side, player) in [0, 1, 0, 1].into_iter().zip(&mut scene.players) {
        (player.side, player.role, player.dangerous) = (Side(side), Role::Ghost, true);
    }
    let mut picture = Picture::new(&scene, &board.maze, RuleSet::Royale);
    picture.mine = vec![0];
    let forms: Vec<Form> = spirits(&picture)
        .iter()
        .map(|(_, spirit)| spirit.form)
        .collect();
    assert_eq!(
        forms,
        [Form::Hunter, Form::Hunter, Form::Resting, Form::Hunter]
    );
}

#[test]
fn tags_cover_no_spirit_and_no_other_tag_however_everyone_crowds_together() {
    let viewport = Viewport::new(vec2(1280.0, 720.0), 1.0);
    let (board, mut scene) = opening(RuleSet::Party, 8, 0);
    let (mut canvas, mut tags, mut scatter) =
        (Canvas::new(viewport), Tags::default(), Scatter::new(1));
    let size = vec2(28.0, 31.0);
    let projection = Camera::default().aim(viewport, viewport.rect(), size, &[], 0.0);
    let mut shown = 0;
    for _ in 0..200 {
        for place in scene.places_mut() {
            (place.x, place.y) = (scatter.within(8.0..18.0), scatter.within(0.0..9.0));
        }
        let mut picture = Picture::new(&scene, &board.maze, RuleSet::Party);
        let mut member = picture.member(0);
        member.name = "Wilhelmina";
        (picture.mine, picture.cast) = (vec![0], vec![member; 8]);
        let centres = scene
            .ghosts
            .iter()
            .map(|ghost| projection.project(position(ghost.place)));
        let mut taken: Vec<Rect> = centres
            .map(|centre| around(centre, projection.tile * 0.85))
            .collect();
        for tag in tags.place(&mut canvas, &projection, &picture, 0.1) {
            assert!(encloses(viewport.rect(), tag.area));
            assert!(!taken.iter().any(|other| other.overlaps(&tag.area)));
            taken.push(tag.area);
            shown += 1;
        }
    }
    assert!(shown > 200 * 3, "only {shown} tags found a place");
}

#[test]
fn a_turn_shows_in_the_next_frame_and_the_body_follows_the_head() {
    let (_, scene) = opening(RuleSet::Classic, 1, 0);
    for (from, to) in Dir::ALL
        .into_iter()
        .flat_map(|from| Dir::ALL.map(|to| (from, to)))
    {
        let mut player = PlayerView {
            dir: from,
            ..scene.players[0]
        };
        let mut motion = Motion::new(&player);
        player.dir = to;
        let alignment = |angle| Vec2::from_angle(angle).dot(heading(to));
        motion.advance(&player, 1.0 / 60.0);
        assert!(alignment(motion.head_angle) > 0.35, "{from:?} to {to:?}");
        (0..11).for_each(|_| motion.advance(&player, 1.0 / 60.0));
        assert!(alignment(motion.body_angle) > 0.99, "{from:?} to {to:?}");
    }
}

#[test]
fn walls_never_outlive_their_board_and_rounds_use_every_kind_of_board() {
    let viewport = Viewport::new(vec2(320.0, 320.0), 1.0);
    let (mut canvas, mut view) = (Canvas::new(viewport), BoardView::default());
    let mut biomes = HashSet::new();
    for seed in 0..24 {
        let (board, scene) = opening(RuleSet::Party, 4, seed);
        let picture = Picture::new(&scene, &board.maze, RuleSet::Party);
        canvas.begin(viewport);
        view.draw(&mut canvas, &picture, viewport.rect(), 0.0);
        let scenery = view.scenery.as_ref().unwrap();
        assert!(Arc::ptr_eq(&scenery.maze, &board.maze));
        biomes.insert(scenery.walls.biome(0));
    }
    assert_eq!(biomes.len(), BIOMES.len());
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
