//! Changes to a drawing that reach across the edges between tiles.

use super::Draft;
use crate::games::network::model::Grid;
use crate::games::network::model::tile::{Side, Sides};
use crate::puzzle::Rng;

fn set(masks: &mut [u8], tile: usize, side: Side, on: bool) {
    let sides = Sides::from_mask(masks[tile]);
    masks[tile] = if on { sides.with(side) } else { sides.without(side) }.mask();
}

impl Draft {
    /// The neighbour on one side, wall or no wall.
    pub(super) fn beside(&self, tile: usize, side: Side) -> Option<usize> {
        Some(self.grid().neighbour(self.cell(tile), side)?.index(self.cols))
    }

    /// The halves of an edge: this tile's and, unless it is the border, its neighbour's.
    fn halves(&self, tile: usize, side: Side) -> impl Iterator<Item = (usize, Side)> + use<> {
        let other = self.beside(tile, side).map(|other| (other, side.opposite()));
        [(tile, side)].into_iter().chain(other)
    }

    pub(super) fn set_pipe(&mut self, tile: usize, side: Side, on: bool) {
        self.halves(tile, side).for_each(|(tile, side)| set(&mut self.pipes, tile, side, on));
    }

    pub(super) fn set_wall(&mut self, tile: usize, side: Side, on: bool) {
        self.halves(tile, side).for_each(|(tile, side)| set(&mut self.walls, tile, side, on));
    }

    /// The top left of the drawing on another grid. Joins and walls go where neighbours are parted.
    pub(super) fn on_grid(&self, grid: Grid) -> Self {
        let (old, mut new) = (self.grid(), Self::empty(grid));
        for cell in grid.cells().filter(|cell| cell.is_within(old.rows, old.cols)) {
            let (from, to) = (cell.index(old.cols), cell.index(grid.cols));
            (new.pipes[to], new.walls[to]) = (self.pipes[from], self.walls[from]);
            new.turns[to] = self.turns[from];
            for side in Side::ALL {
                if old.neighbour(cell, side) != grid.neighbour(cell, side) {
                    set(&mut new.walls, to, side, false);
                    let other = self.beside(from, side);
                    if other.is_some_and(|other| self.pipes(other).has(side.opposite())) {
                        set(&mut new.pipes, to, side, false);
                    }
                }
            }
            if self.clues.contains(&from) {
                new.clues.push(to);
            }
            // A server that was never moved stays in the middle.
            if from == self.server && from != old.middle() {
                new.server = to;
            }
        }
        new
    }

    /// Keeps every join, meets or removes each loose pipe, and joins what is still apart at
    /// random, making no new loop. Gives the number of joins added.
    pub(super) fn fill(&mut self, rng: &mut Rng) -> Result<usize, String> {
        let board = self.network()?;
        let mut edges: Vec<(usize, Side, usize)> = Vec::new();
        for tile in 0..board.area() {
            let onward = board.beyond(tile, [Side::East, Side::South].into_iter().collect());
            edges.extend(onward.map(|(side, other)| (tile, side, other)));
        }
        rng.shuffle(&mut edges);
        let halves_drawn = |&(tile, side, other): &(usize, Side, usize)| {
            u8::from(board.tiles()[tile].has(side))
                + u8::from(board.tiles()[other].has(side.opposite()))
        };
        edges.sort_by_key(|edge| std::cmp::Reverse(halves_drawn(edge)));
        self.pipes.fill(0);
        let (mut part, mut added) = ((0..board.area()).collect::<Vec<_>>(), 0);
        // A cross has nothing to solve, so one is made only where there is no other way.
        for most_pipes in [3, 4] {
            for edge @ &(tile, side, other) in &edges {
                let (kept, merged, drawn) = (part[tile], part[other], halves_drawn(edge));
                let has_room = [tile, other].iter().all(|&t| self.pipes(t).len() < most_pipes);
                if drawn == 2 || (kept != merged && (drawn == 1 || has_room)) {
                    self.set_pipe(tile, side, true);
                    added += usize::from(drawn < 2);
                    part.iter_mut().filter(|each| **each == merged).for_each(|each| *each = kept);
                }
            }
        }
        self.chosen = None;
        Ok(added)
    }
}
