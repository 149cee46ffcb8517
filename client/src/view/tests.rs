//! The display around the board.

use pacarena_shared::game::{RuleSet, Tally};
use pacarena_shared::standing::{PersonId, Standing};
use pacarena_shared::units::Side;

use super::Layout;
use super::rows::{rows, shortlist, team_totals};
use crate::board::tests::{opening, viewports};
use crate::picture::Picture;
use crate::ui::Cut;

#[test]
fn the_parts_of_the_display_stay_in_the_window_and_off_the_maze_and_each_other() {
    for viewport in viewports() {
        for (text_scale, dock_height) in [(1.0, 0.0), (1.0, 96.0), (1.5, 400.0)] {
            let layout = Layout::new(viewport, text_scale, dock_height);
            let Layout {
                stage,
                clock,
                ranking,
                tools,
                aside,
                dock,
                ..
            } = layout;
            let mut parts = vec![stage, clock, ranking, tools, aside, dock];
            parts.retain(|part| part.h > 0.0);
            for (index, part) in parts.iter().enumerate() {
                assert!(viewport.rect().encloses(*part), "{layout:?}");
                let mut others = parts[..index].iter();
                assert!(!others.any(|other| other.overlaps(part)), "{layout:?}");
            }
        }
    }
}

#[test]
fn my_row_stays_in_a_short_ranking_with_its_true_rank() {
    let (board, mut scene) = opening(RuleSet::Party, 64, 0);
    for (score, player) in (0..).zip(&mut scene.players) {
        player.score = score;
    }
    let picture = Picture {
        mine: vec![10],
        ..Picture::new(&scene, &board.maze, RuleSet::Party)
    };
    let short = shortlist(&rows(&picture), 4);
    let places: Vec<_> = short.iter().map(|row| (row.rank, row.seat)).collect();
    assert_eq!(places, [(1, 63), (2, 62), (3, 61), (54, 10)]);
}

fn ana_who_left() -> Standing {
    Standing {
        name: "Ana".into(),
        person: Some(PersonId(1)),
        seat: 0,
        score: 310,
        tally: Tally::default(),
        contender: false,
        won: false,
        left: true,
        wins: 0,
        last_tick: 0,
    }
}

#[test]
fn somebody_who_has_left_keeps_their_place_in_the_ranking() {
    let (board, mut scene) = opening(RuleSet::Party, 2, 0);
    (scene.players[0].score, scene.players[1].score) = (100, 500);
    let departed = [ana_who_left()];
    let picture = Picture {
        departed: &departed,
        ..Picture::new(&scene, &board.maze, RuleSet::Party)
    };
    assert_eq!(rows(&picture)[1].label().text, "2. Ana, 310, left early");
}

#[test]
fn a_row_that_ranks_below_a_lower_score_says_why() {
    let (board, mut scene) = opening(RuleSet::Royale, 2, 0);
    (scene.players[0].score, scene.players[1].score) = (4590, 2710);
    scene.players[0].lives = 0;
    let picture = Picture::new(&scene, &board.maze, RuleSet::Royale);
    assert!(rows(&picture)[1].label().ends_with("4,590, out"));
}

#[test]
fn a_teams_total_includes_those_who_have_left_it() {
    let (board, mut scene) = opening(RuleSet::Party, 4, 0);
    scene.teams = 2;
    for (seat, player) in (0..).zip(&mut scene.players) {
        (player.side, player.score) = (Side(seat % 2), 100 + 100 * u32::from(seat % 2));
    }
    let departed = [ana_who_left()];
    let picture = Picture {
        departed: &departed,
        ..Picture::new(&scene, &board.maze, RuleSet::Party)
    };
    assert_eq!(team_totals(&picture), [(0, 510), (1, 400)]);
}
