//! `paths`: what lies along each of the four ways out, by the corridors. Its length is the same in
//! every game, so one policy can play any.

use std::cell::RefCell;

use pacarena_shared::game::Role;
use pacarena_shared::maze::Cell;
use pacarena_shared::maze::paths::Distances;
use pacarena_shared::units::{Dir, Seat, Tile};

use super::source::{Relation, SeenPlayer, Source, flag, share, timer};

const OWN_VALUES: usize = 5;
/// Whether it is open, whether it is the heading and how much room it has, then two for each sight.
const WAY_VALUES: usize = 3 + 2 * SIGHTS;
pub const LENGTH: usize = OWN_VALUES + Dir::ALL.len() * WAY_VALUES;

/// Dots, pellets, prey, threats, prizes, team-mates and dry ground.
const SIGHTS: usize = 7;
/// Something this many steps past the next tile is half as near as can be.
const HALF_NEAR_STEPS: f32 = 4.0;
/// A way with this many tiles that the agent reaches before any threat is wide open.
const AMPLE_ROOM_TILES: u32 = 40;

/// The steps to the nearest of each sight, from the next tile one way.
type Nearest = [Option<u16>; SIGHTS];

pub fn write(source: &impl Source, seat: Seat, out: &mut [f32]) {
    thread_local!(static MAPS: RefCell<[Distances; 2]> = RefCell::default());
    let (maze, me) = (source.maze(), source.player(seat));
    let here = me.pose.tile;
    let (own, ways) = out.split_at_mut(OWN_VALUES);
    let food_share = share(source.food().len(), maze.food().len());
    own.copy_from_slice(&own_values(&me, food_share));
    let surveys = MAPS.with_borrow_mut(|[from_threats, from_next]| {
        let others: Vec<(Tile, Relation)> = source
            .encounters(seat, &me)
            .map(|(pose, relation)| (pose.tile, relation))
            .collect();
        from_threats.reset(maze);
        from_threats.spread(maze, tiles_of(&others, Relation::Threat));
        Dir::ALL.map(|dir| {
            let next = maze
                .exits(here)
                .contains(dir)
                .then(|| maze.neighbour(here, dir));
            survey(source, &others, here, next, from_threats, from_next)
        })
    });
    let best: Nearest = std::array::from_fn(|sight| {
        surveys
            .iter()
            .filter_map(|(nearest, _)| nearest[sight])
            .min()
    });
    for ((values, dir), (nearest, room)) in ways
        .as_chunks_mut::<WAY_VALUES>()
        .0
        .iter_mut()
        .zip(Dir::ALL)
        .zip(surveys)
    {
        let (first, sights) = values.split_at_mut(WAY_VALUES - 2 * SIGHTS);
        let is_open = maze.exits(here).contains(dir);
        first.copy_from_slice(&[
            flag(is_open),
            flag(dir == me.pose.dir),
            share(room, AMPLE_ROOM_TILES),
        ]);
        for ((pair, steps), least) in sights
            .as_chunks_mut::<2>()
            .0
            .iter_mut()
            .zip(nearest)
            .zip(best)
        {
            pair[0] = steps.map_or(0.0, |steps| {
                HALF_NEAR_STEPS / (HALF_NEAR_STEPS + f32::from(steps))
            });
            pair[1] = flag(steps.is_some() && steps == least);
        }
    }
}

fn own_values(me: &SeenPlayer, food_share: f32) -> [f32; OWN_VALUES] {
    [
        flag(me.alive),
        flag(me.role == Role::Ghost),
        timer(me.power_ticks),
        timer(me.shield_ticks),
        food_share,
    ]
}

fn tiles_of(others: &[(Tile, Relation)], wanted: Relation) -> impl Iterator<Item = Tile> {
    others
        .iter()
        .filter(move |&&(_, relation)| relation == wanted)
        .map(|&(tile, _)| tile)
}

/// Looks out from `next` without passing back through `here`. Also counts the room that way.
fn survey(
    source: &impl Source,
    others: &[(Tile, Relation)],
    here: Tile,
    next: Option<Tile>,
    from_threats: &Distances,
    from_next: &mut Distances,
) -> (Nearest, u32) {
    let maze = source.maze();
    from_next.reset(maze);
    from_next.mark(here, 0);
    let flood = source
        .flood()
        .filter(|flood| flood.steps_to_safety(maze, here) > 0);
    let ([mut dot, mut pellet, mut dry], mut room) = ([None; 3], 0);
    from_next.spread_by(maze, next, |tile, steps| {
        if source.food().contains(tile) {
            let nearest = if maze.cell(tile) == Cell::Power {
                &mut pellet
            } else {
                &mut dot
            };
            nearest.get_or_insert(steps);
        }
        if flood.is_some_and(|flood| flood.steps_to_safety(maze, tile) == 0) {
            dry.get_or_insert(steps);
        }
        room += u32::from(steps + 1 < from_threats.steps(tile));
        maze.exits(tile)
    });
    let nearest = |tiles: &mut dyn Iterator<Item = Tile>| {
        tiles
            .filter(|_| next.is_some())
            .filter_map(|tile| from_next.get(tile))
            .min()
    };
    let [prey, threat, team_mate] = [Relation::Prey, Relation::Threat, Relation::TeamMate]
        .map(|relation| nearest(&mut tiles_of(others, relation)));
    let prize = nearest(
        &mut source
            .pickups()
            .iter()
            .map(|pickup| pickup.tile)
            .chain(source.fruit()),
    );
    ([dot, pellet, prey, threat, prize, team_mate, dry], room)
}
