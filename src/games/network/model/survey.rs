//! What the pipes do as they lie. This is the judge of a finished board, and uses no solver.

use super::Puzzle;
use super::tile::Sides;

#[derive(Debug)]
pub struct Survey {
    tiles: Vec<Place>,
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    /// `None` until the flood reaches the tile.
    part: Option<usize>,
    /// Pipes that the neighbour does not return.
    loose: Sides,
    in_loop: bool,
    parent: usize,
    depth: usize,
}

/// Tiles that are joined to each other. The first part is the server's.
#[derive(Debug, Default)]
struct Part {
    size: usize,
    has_loose_end: bool,
}

impl Survey {
    pub fn new(puzzle: &Puzzle, pipes: &[Sides]) -> Self {
        let mut survey = Self { tiles: vec![Place::default(); pipes.len()], parts: Vec::new() };
        for tile in std::iter::once(puzzle.server()).chain(0..pipes.len()) {
            if survey.tiles[tile].part.is_none() {
                survey.flood(puzzle, pipes, tile);
            }
        }
        survey
    }

    fn flood(&mut self, puzzle: &Puzzle, pipes: &[Sides], root: usize) {
        let number = Some(self.parts.len());
        let mut part = Part::default();
        let mut waiting = vec![root];
        self.tiles[root] = Place { part: number, parent: root, ..Place::default() };
        while let Some(tile) = waiting.pop() {
            let Place { parent, depth, .. } = self.tiles[tile];
            let mut loose = pipes[tile];
            for (side, other) in puzzle.beyond(tile, pipes[tile]) {
                if !pipes[other].has(side.opposite()) {
                    continue;
                }
                loose = loose.without(side);
                if self.tiles[other].part.is_none() {
                    self.tiles[other] =
                        Place { part: number, parent: tile, depth: depth + 1, ..Place::default() };
                    waiting.push(other);
                } else if other != parent && !puzzle.allows_loops() {
                    self.mark_loop(tile, other);
                }
            }
            self.tiles[tile].loose = loose;
            part.size += 1;
            part.has_loose_end |= !loose.is_empty();
        }
        self.parts.push(part);
    }

    /// A second way between two tiles makes a loop with the flood's own way between them.
    fn mark_loop(&mut self, mut one: usize, mut other: usize) {
        while one != other {
            if self.tiles[one].depth < self.tiles[other].depth {
                std::mem::swap(&mut one, &mut other);
            }
            self.tiles[one].in_loop = true;
            one = self.tiles[one].parent;
        }
        self.tiles[one].in_loop = true;
    }

    pub fn is_powered(&self, tile: usize) -> bool {
        self.tiles[tile].part == Some(0)
    }

    /// Tiles with the same number are joined.
    pub fn part(&self, tile: usize) -> usize {
        self.tiles[tile].part.unwrap_or(0)
    }

    /// For a powered tile, how many tiles the power passes on its way there.
    pub fn depth(&self, tile: usize) -> usize {
        self.tiles[tile].depth
    }

    pub fn powered(&self) -> usize {
        self.parts[0].size
    }

    pub fn loose(&self, tile: usize) -> Sides {
        self.tiles[tile].loose
    }

    pub fn loose_ends(&self) -> usize {
        self.tiles.iter().map(|place| place.loose.len()).sum()
    }

    /// Never true on a board that allows loops.
    pub fn is_in_loop(&self, tile: usize) -> bool {
        self.tiles[tile].in_loop
    }

    /// Whether the tile's part is short of the whole board and has no pipe left to grow by.
    pub fn is_sealed_off(&self, tile: usize) -> bool {
        let part = self.tiles[tile].part.map(|part| &self.parts[part]);
        self.parts.len() > 1 && part.is_some_and(|part| !part.has_loose_end)
    }

    /// The tiles of each sealed-off part.
    pub fn islands(&self) -> Vec<Vec<usize>> {
        let mut islands = vec![Vec::new(); self.parts.len()];
        for tile in (0..self.tiles.len()).filter(|&tile| self.is_sealed_off(tile)) {
            islands[self.part(tile)].push(tile);
        }
        islands.retain(|island| !island.is_empty());
        islands
    }

    pub fn has_loose_end(&self) -> bool {
        self.parts.iter().any(|part| part.has_loose_end)
    }

    pub fn has_unpowered_tile(&self) -> bool {
        self.parts.len() > 1
    }

    pub fn has_forbidden_loop(&self) -> bool {
        self.tiles.iter().any(|place| place.in_loop)
    }

    pub fn is_complete(&self) -> bool {
        !self.has_loose_end() && !self.has_unpowered_tile() && !self.has_forbidden_loop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::network::tests::board;

    fn survey(drawing: &str) -> Survey {
        let puzzle = board(drawing);
        Survey::new(&puzzle, puzzle.tiles())
    }

    /// Loose end, unpowered tile, forbidden loop.
    fn faults(drawing: &str) -> [bool; 3] {
        let survey = survey(drawing);
        let faults =
            [survey.has_loose_end(), survey.has_unpowered_tile(), survey.has_forbidden_loop()];
        assert_eq!(survey.is_complete(), faults == [false; 3]);
        faults
    }

    #[test]
    fn each_check_fails_alone() {
        assert_eq!(faults("╶─┐/┌─┘/└─╴"), [false, false, false]);
        assert_eq!(faults("╶─┐/┌┴┘/└─╴"), [true, false, false]);
        assert_eq!(faults("╶─╴/┌─╴/└─╴"), [false, true, false]);
        assert_eq!(faults("┌┬┐/│╵│/└─┘"), [false, false, true]);
    }

    #[test]
    fn a_loop_is_a_fault_in_every_mode_but_classic() {
        assert_eq!(faults("bounded ┌┬┐/│╵│/└─┘"), [false, false, true]);
        assert_eq!(faults("torus ┌┬┐/│╵│/└─┘"), [false, false, true]);
        assert_eq!(faults("classic ┌┬┐/│╵│/└─┘"), [false, false, false]);
    }

    #[test]
    fn a_pipe_right_round_a_torus_is_a_loop() {
        assert_eq!(faults("torus ╷╷╷/┼┼┼/╵╵╵"), [false, false, true]);
        assert_eq!(faults("bounded ╷╷╷/┼┼┼/╵╵╵"), [true, false, false]);
    }

    #[test]
    fn a_pipe_that_is_not_returned_carries_no_power() {
        let survey = survey("╶─┐/╷─┘/└─╴");
        assert_eq!(survey.loose(4).to_string(), "west");
        assert!(survey.is_powered(0) && !survey.is_powered(3));
        assert_eq!(survey.powered(), 5);
    }

    #[test]
    fn a_wall_stops_the_power() {
        let mut puzzle = board("╶─┐/┌─┘/└─╴");
        puzzle.build_wall(4, crate::games::network::Side::West);
        let survey = Survey::new(&puzzle, puzzle.tiles());
        assert_eq!((survey.powered(), survey.loose_ends()), (5, 2));
    }

    #[test]
    fn the_pipe_between_two_loops_is_in_neither() {
        let survey = survey("┌┬─┬┐/└┘·└┘");
        let looped: Vec<usize> = (0..10).filter(|&tile| survey.is_in_loop(tile)).collect();
        assert_eq!(looped, [0, 1, 3, 4, 5, 6, 8, 9]);
    }

    #[test]
    fn an_island_has_no_loose_end() {
        assert_eq!(survey("╶─╴/┌─╴/└──").islands(), [[0, 1, 2]]);
    }
}
