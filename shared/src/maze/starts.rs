//! Where everyone starts: a maze's own starts as they are, and safe places for those it lacks.

use std::cmp::Reverse;

use super::error::MazeError;
use super::grid::{Cell, Maze};
use super::landmarks::distance_to_middle;
use super::paths::Distances;
use crate::tile_set::TileSet;
use crate::units::{Dir, Tile};

/// A maze's own ghosts stand in for this many, so only big rooms add to them.
const USUAL_GHOSTS: usize = 4;
/// The fewest steps that the game leaves between a paca and a ghost that it places.
const SAFE_STEPS: u16 = 3;
/// The steps that it leaves where there is room.
const AMPLE_STEPS: u16 = 6;

/// The tiles on which a board begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starts {
    /// One for each seat.
    pub players: Vec<Tile>,
    /// In packs of jaguar, owl, bat and viper.
    pub ghosts: Vec<Tile>,
}

impl Maze {
    /// The most ghosts on a board. Further `G`s in a file are floor.
    pub const MAX_GHOSTS: usize = 64;

    /// Places `seats` players, and as many of `ghosts_wanted` as fit safely.
    pub fn starts(&self, seats: u8, ghosts_wanted: u8) -> Result<Starts, MazeError> {
        let mut ghosts = self.own_ghosts();
        let players = self.place_players(seats, &mut ghosts)?;
        let wanted = match ghosts.len() {
            0 => usize::from(ghosts_wanted),
            own => own + usize::from(ghosts_wanted).saturating_sub(USUAL_GHOSTS),
        };
        self.place_ghosts(wanted.min(Self::MAX_GHOSTS), &players, &mut ghosts);
        Ok(Starts { players, ghosts })
    }

    /// The food that pacas on these tiles can get at.
    ///
    /// That is all of it, unless a file has starts in separate regions and some go unused.
    pub fn food_in_reach(&self, players: &[Tile]) -> TileSet {
        let reach = Distances::from(self, players.iter().copied());
        let mut food = self.food.clone();
        for dot in self.food.iter().filter(|&dot| !reach.reaches(dot)) {
            food.remove(dot);
        }
        food
    }

    /// Those outside first, as the jaguar is, and then from the middle of the house outward.
    fn own_ghosts(&self) -> Vec<Tile> {
        let marked = self.tiles_of(Cell::GhostStart).take(Self::MAX_GHOSTS);
        let mut ghosts: Vec<Tile> = marked.collect();
        if let Some(house) = self.landmarks.house {
            ghosts.sort_by_key(|&tile| self.is_house(tile).then(|| tile.manhattan(house.nest)));
        }
        ghosts
    }

    /// These tiles and all that touch them, at a corner or through a tunnel included.
    fn surroundings(&self, tiles: &[Tile]) -> TileSet {
        let mut near = TileSet::new(self.size());
        let span = |at: u8, side: u8| at.saturating_sub(1)..=(at + 1).min(side - 1);
        for &tile in tiles {
            let rows = span(tile.y, self.height());
            let square =
                rows.flat_map(|y| span(tile.x, self.width()).map(move |x| Tile::new(x, y)));
            for next in square.chain(self.exits(tile).map(|dir| self.neighbour(tile, dir))) {
                near.insert(next);
            }
        }
        near
    }

    fn place_players(&self, seats: u8, ghosts: &mut Vec<Tile>) -> Result<Vec<Tile>, MazeError> {
        let food = Distances::from(self, self.food.iter());
        let mut players: Vec<Tile> = self.tiles_of(Cell::PacStart).collect();

        players.truncate(seats.into());
        if players.len() == usize::from(seats) {
            return Ok(players);
        }
        let porch = self.landmarks.house.map(|house| house.porch);
        let danger = Distances::from(self, ghosts.iter().copied().chain(porch));
        let haunted = self.surroundings(ghosts);
        let mut free: Vec<Tile> = self.corridors.to_vec();
        free.retain(|&tile| !players.contains(&tile) && !haunted.contains(tile));
        if free.is_empty() && players.is_empty() {
            // One seat always fits, even if ghosts have to make way for it.
            free.push(self.landmarks.lone_start);
            let too_near = self.surroundings(&free);
            ghosts.retain(|&ghost| !too_near.contains(ghost));
        }
        let drawbacks = |&tile: &Tile| {
            let special = self.cell(tile) == Cell::Power || self.is_slow(tile);
            (
                !food.reaches(tile),
                Reverse(danger.steps(tile).min(AMPLE_STEPS)),
                special,
            )
        };
        // Outermost first, so that a tie for one seat is settled as its mirror image's is.
        free.sort_by_cached_key(|tile| {
            (
                drawbacks(tile),
                Reverse(distance_to_middle(*tile, self.corners())),
            )
        });
        for seat in players.len() as u8..seats {
            let aim = [self.fair_share(seat, seats); 2];
            let choices = free.partition_point(|tile| drawbacks(tile) == drawbacks(&free[0]));
            let nearest = (0..choices).min_by_key(|&index| distance_to_middle(free[index], aim));
            players
                .push(free.remove(nearest.ok_or(MazeError::TooManySeats { seats, room: seat })?));
        }
        Ok(players)
    }

    /// The middle of a seat's part of the maze, cut into rows of equal parts, mirrored.
    fn fair_share(&self, seat: u8, seats: u8) -> Tile {
        if seats == 1 {
            return self.landmarks.lone_start;
        }
        let columns = (seats - 1).isqrt() + 1;
        let (row, column) = (seat / columns, seat % columns);
        let in_row = columns.min(seats - row * columns);
        let middle = |part: u8, parts: u8, side: u8| {
            let from_edge = u16::from(part.min(parts - 1 - part));
            let at = ((2 * from_edge + 1) * u16::from(side) / (2 * u16::from(parts))) as u8;
            if part <= (parts - 1) / 2 {
                at
            } else {
                side - 1 - at
            }
        };
        Tile::new(
            middle(column, in_row, self.width()),
            middle(row, seats.div_ceil(columns), self.height()),
        )
    }

    fn place_ghosts(&self, wanted: usize, players: &[Tile], ghosts: &mut Vec<Tile>) {
        let from_players = Distances::from(self, players.iter().copied());
        let too_near = self.surroundings(players);
        let safe =
            |&tile: &Tile| from_players.steps(tile) >= SAFE_STEPS && !too_near.contains(tile);
        let mut aims = Vec::new();
        if ghosts.is_empty() {
            ghosts.extend(self.house_places().into_iter().filter(safe).take(wanted));
            if self.landmarks.house.is_none() {
                aims.extend(self.corner_aims());
            }
        }
        let mut from_anyone = from_players.clone();
        from_anyone.spread(self, ghosts.iter().copied());
        let mut aims = aims.into_iter();
        let mut free: Vec<Tile> = self.corridors.iter().copied().filter(safe).collect();
        while ghosts.len() < wanted {
            free.retain(|&tile| from_anyone.steps(tile) >= SAFE_STEPS);
            let candidates = free.iter().copied();
            let best = match aims.next() {
                Some(aim) => candidates.min_by_key(|&tile| {
                    let room = from_players.steps(tile).min(AMPLE_STEPS);
                    (Reverse(room), distance_to_middle(tile, aim))
                }),
                None => candidates.min_by_key(|&tile| Reverse(from_anyone.steps(tile))),
            };
            let Some(tile) = best else { break };
            ghosts.push(tile);
            from_anyone.spread(self, [tile]);
        }
    }

    /// Outside the door, then the middle of the house, its left and its right.
    fn house_places(&self) -> Vec<Tile> {
        let Some(house) = self.landmarks.house else {
            return Vec::new();
        };
        let beside_nest = |dir| {
            let step = |tile| match self.exits(tile).contains(dir) {
                true => self.neighbour(tile, dir),
                false => tile,
            };
            step(step(house.nest))
        };
        let (left, right) = (beside_nest(Dir::Left), beside_nest(Dir::Right));
        vec![house.porch, house.nest, left, right]
    }

    /// Bottom right, bottom left, top right and the centre, each as the middle of two tiles.
    fn corner_aims(&self) -> [[Tile; 2]; USUAL_GHOSTS] {
        let [_, last] = self.corners();
        [
            [last; 2],
            [Tile::new(0, last.y); 2],
            [Tile::new(last.x, 0); 2],
            self.corners(),
        ]
    }
}
