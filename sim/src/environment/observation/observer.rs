//! The kinds of observation, and what it takes to write one.

use std::sync::Arc;

use pacarena_shared::game::{Board, RuleSet};
use pacarena_shared::maze::Maze;
use pacarena_shared::units::Seat;
use strum::{Display, EnumString, VariantArray};

use super::dimensions::Dimensions;
use super::ground::{Ground, Slots};
use super::source::Source;
use super::{features, grid, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ObservationKind {
    Features,
    Grid,
    Paths,
}

impl ObservationKind {
    pub const ALL: &[ObservationKind] = Self::VARIANTS;
}

/// What is the same for every observation of a task.
#[derive(Debug)]
pub struct Layout {
    kind: ObservationKind,
    rules: RuleSet,
    dimensions: Dimensions,
    slots: Slots,
    /// On a maze that never changes, `features` leaves out the tiles that never hold food.
    only_maze: Option<Arc<Maze>>,
}

impl Layout {
    pub fn new(kind: ObservationKind, board: &Board, is_maze_fixed: bool) -> Layout {
        let only_maze =
            (kind == ObservationKind::Features && is_maze_fixed).then(|| Arc::clone(&board.maze));
        Layout {
            kind,
            rules: board.setup.rules,
            dimensions: Dimensions::of(board),
            slots: match &only_maze {
                Some(maze) => Slots::food_tiles(maze),
                None => Slots::every_tile(&board.maze),
            },
            only_maze,
        }
    }

    pub fn shape(&self) -> Vec<usize> {
        let size = self.dimensions.size;
        match self.kind {
            ObservationKind::Features => vec![features::length(&self.dimensions, self.slots.count)],
            ObservationKind::Grid => vec![grid::PLANES, size.height.into(), size.width.into()],
            ObservationKind::Paths => vec![paths::LENGTH],
        }
    }

    pub fn bytes(&self) -> usize {
        let value_bytes = if self.kind == ObservationKind::Grid {
            1
        } else {
            size_of::<f32>()
        };
        self.shape().iter().product::<usize>() * value_bytes
    }

    pub fn fits_maze(&self, maze: &Maze, rules: RuleSet) -> bool {
        let is_same_size = maze.size() == self.dimensions.size;
        match self.kind {
            ObservationKind::Features => {
                is_same_size
                    && rules == self.rules
                    && self.only_maze.as_deref().is_none_or(|only| only == maze)
            }
            ObservationKind::Grid => is_same_size,
            ObservationKind::Paths => true,
        }
    }

    pub fn fits_actors(&self, seats: usize, ghosts: usize) -> bool {
        self.kind != ObservationKind::Features
            || (seats == self.dimensions.seats && ghosts <= self.dimensions.ghosts)
    }
}

/// Writes the observations of games on one maze.
#[derive(Clone, Debug)]
pub struct Observer {
    /// `paths` has no use for it.
    ground: Option<Ground>,
}

impl Observer {
    pub fn new(layout: &Layout, maze: &Maze) -> Observer {
        Observer {
            ground: (layout.kind != ObservationKind::Paths)
                .then(|| Ground::new(&layout.slots, maze)),
        }
    }

    #[inline]
    pub fn write(&mut self, layout: &Layout, source: &impl Source, seat: Seat, out: &mut [u8]) {
        let Some(ground) = &mut self.ground else {
            return paths::write(source, seat, bytemuck::cast_slice_mut(out));
        };
        ground.update(&layout.slots, source.maze(), source.food());
        if layout.kind == ObservationKind::Grid {
            grid::write(ground, source, seat, out);
        } else {
            features::write(
                &layout.dimensions,
                ground,
                source,
                seat,
                bytemuck::cast_slice_mut(out),
            );
        }
    }
}
