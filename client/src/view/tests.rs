//! The display around the board.

use pacarena_shared::game::RuleSet;

use super::ranking::shortlist;
use super::{Dock, Layout};
use crate::board::tests::{encloses, opening, viewports};
use crate::picture::Picture;

#[test]
fn the_parts_of_the_display_stay_in_the_window_and_off_each_other() {
    for (viewport, dock) in
        viewports().flat_map(|viewport| [(viewport, Dock::Controls), (viewport, Dock::Hint)])
    {
        let Layout {
            stage,
            clock,
            ranking,
            tools,
            aside,
            dock,
            ..
        } = Layout::new(viewport, dock);
        let parts = [stage, clock, ranking, tools, aside, dock];
        for (index, part) in parts.iter().enumerate() {
            assert!(encloses(viewport.rect(), *part), "{part:?} in {viewport:?}");
            assert!(
                !parts[..index].iter().any(|other| other.overlaps(part)),
                "{part:?} in {viewport:?}"
            );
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
    let rows: Vec<_> = shortlist(&picture, 4)
        .iter()
        .map(|row| (row.rank, row.seat))
        .collect();
    assert_eq!(rows, [(1, 63), (2, 62), (3, 61), (54, 10)]);
}

#[test]
fn awards_go_to_whoever_did_most_and_only_for_what_was_done() {
    let (board, mut scene) = opening(RuleSet::Party, 4, 0);
    scene.players[1].tally.dots = 90;
    scene.players[3].tally.dots = 40;
    scene.players[3].tally.ghosts = 2;
    let picture = Picture::new(&scene, &board.maze, RuleSet::Party);
    let awards: Vec<_> = super::results::awards(&picture)
        .map(|(award, seat, count)| (award.1, seat, count))
        .collect();
    assert_eq!(awards, [("ghost", 3, 2), ("dot", 1, 90)]);
}
