//! Shortest paths: breadth-first distances to everywhere, and A* to one tile.

use std::cell::RefCell;

use super::grid::Maze;
use crate::units::{Dir, Dirs, Size, Tile};

/// Steps from the nearest of some sources to every tile. It can be reset and used again.
#[derive(Clone, Debug, Default)]
pub struct Distances {
    size: Size,
    steps: Vec<u16>,
    queue: Vec<Tile>,
}

impl Distances {
    /// The distance of a tile that no source reaches.
    pub const FAR: u16 = u16::MAX;

    /// Distances with no source yet.
    pub fn new(maze: &Maze) -> Self {
        let mut distances = Self::default();
        distances.reset(maze);
        distances
    }

    pub fn from(maze: &Maze, sources: impl IntoIterator<Item = Tile>) -> Self {
        let mut distances = Self::new(maze);
        distances.spread(maze, sources);
        distances
    }

    /// Forgets all sources, and fits itself to `maze`.
    pub fn reset(&mut self, maze: &Maze) {
        self.size = maze.size();
        self.steps.clear();
        self.steps.resize(self.size.area(), Self::FAR);
    }

    /// Adds sources, and returns the tiles that came nearer, nearest first.
    pub fn spread(&mut self, maze: &Maze, sources: impl IntoIterator<Item = Tile>) -> &[Tile] {
        self.spread_by(maze, sources, |tile, _| maze.exits(tile))
    }

    /// As [`spread`](Self::spread), leaving each tile only by the `ways` given for it and its distance.
    pub fn spread_by(
        &mut self,
        maze: &Maze,
        sources: impl IntoIterator<Item = Tile>,
        mut ways: impl FnMut(Tile, u16) -> Dirs,
    ) -> &[Tile] {
        self.queue.clear();
        for source in sources {
            self.lower(source, 0);
        }
        let mut next = 0;
        while let Some(&tile) = self.queue.get(next) {
            next += 1;
            let steps = self.steps(tile);
            for dir in ways(tile, steps) {
                self.lower(maze.neighbour(tile, dir), steps + 1);
            }
        }
        &self.queue
    }

    #[inline]
    fn lower(&mut self, tile: Tile, steps: u16) {
        if self.mark(tile, steps) {
            self.queue.push(tile);
        }
    }

    /// Brings one tile as near as `steps`, without spreading. Says whether it was farther.
    #[inline]
    pub fn mark(&mut self, tile: Tile, steps: u16) -> bool {
        let known = &mut self.steps[self.size.index(tile)];
        let farther = steps < *known;
        *known = steps.min(*known);
        farther
    }

    /// The distance of a tile, or [`FAR`](Self::FAR).
    #[inline]
    pub fn steps(&self, tile: Tile) -> u16 {
        self.steps[self.size.index(tile)]
    }

    #[inline]
    pub fn get(&self, tile: Tile) -> Option<u16> {
        self.reaches(tile).then(|| self.steps(tile))
    }

    #[inline]
    pub fn reaches(&self, tile: Tile) -> bool {
        self.steps(tile) != Self::FAR
    }

    /// The first of `ways` that leads nearer to a source.
    pub fn downhill(&self, maze: &Maze, tile: Tile, mut ways: Dirs) -> Option<Dir> {
        ways.find(|&dir| self.steps(maze.neighbour(tile, dir)) < self.steps(tile))
    }
}

/// The first step of a shortest path that crosses no door, by A*.
///
/// `None` if there is no such path, or no step to take.
pub fn first_step(maze: &Maze, from: Tile, to: Tile) -> Option<Dir> {
    thread_local!(static SEARCH: RefCell<Search> = RefCell::default());
    SEARCH.with_borrow_mut(|search| search.run(maze, from, to))
}

/// Manhattan distance, the short way round on an axis that has a tunnel.
///
/// It is never more than the true distance, and one step changes it by at most one.
#[inline]
pub fn estimate(maze: &Maze, from: Tile, to: Tile) -> u16 {
    let along = |gap: u8, side: u8, wraps| u16::from(if wraps { gap.min(side - gap) } else { gap });
    let landmarks = &maze.landmarks;
    along(from.x.abs_diff(to.x), maze.width(), landmarks.wraps_across)
        + along(from.y.abs_diff(to.y), maze.height(), landmarks.wraps_down)
}

#[derive(Clone, Copy)]
struct OpenNode {
    tile: Tile,
    steps: u16,
    first: Option<Dir>,
}

/// The memory of A*, kept between calls only to save allocating it.
#[derive(Default)]
struct Search {
    /// A bit for each tile that has been expanded.
    closed: Vec<u64>,
    /// Nodes by steps plus estimate, modulo 3: a step adds 0, 1 or 2 to that, so no heap is needed.
    open: [Vec<OpenNode>; 3],
}

impl Search {
    fn run(&mut self, maze: &Maze, from: Tile, to: Tile) -> Option<Dir> {
        self.closed.clear();
        self.closed.resize(maze.size().area().div_ceil(64), 0);
        self.open.iter_mut().for_each(Vec::clear);
        let mut bound = usize::from(estimate(maze, from, to));
        self.open[bound % 3].push(OpenNode {
            tile: from,
            steps: 0,
            first: None,
        });
        while self.open.iter().any(|nodes| !nodes.is_empty()) {
            while let Some(node) = self.open[bound % 3].pop() {
                if node.tile == to {
                    return node.first;
                }
                self.expand(maze, node, to);
            }
            bound += 1;
        }
        None
    }

    fn expand(&mut self, maze: &Maze, node: OpenNode, to: Tile) {
        let bit = |tile| {
            let index = maze.size().index(tile);
            (index / 64, 1_u64 << (index % 64))
        };
        let (word, mask) = bit(node.tile);
        if self.closed[word] & mask != 0 {
            return;
        }
        self.closed[word] |= mask;
        for dir in maze.exits(node.tile) {
            let tile = maze.neighbour(node.tile, dir);
            let (word, mask) = bit(tile);
            if self.closed[word] & mask == 0 {
                let (steps, first) = (node.steps + 1, node.first.or(Some(dir)));
                let bound = usize::from(steps + estimate(maze, tile, to));
                self.open[bound % 3].push(OpenNode { tile, steps, first });
            }
        }
    }
}
