//! The exhaustive search. It shares no reasoning with the deduction engine, so each checks the other.

use crate::games::network::model::Puzzle;
use crate::games::network::model::survey::Survey;
use crate::games::network::model::tile::{Side, Sides, Ways};
use crate::puzzle::budget::Budget;
use crate::puzzle::report::Count;

pub struct Found {
    pub count: Count,
    pub first: Option<Vec<Sides>>,
}

/// Counts the solutions in which every tile lies in one of its `ways`, up to `limit`.
/// A step of the budget is one look at one tile.
pub fn search(puzzle: &Puzzle, ways: Vec<Ways>, limit: usize, budget: &mut Budget) -> Found {
    let count = Count { found: 0, finished: true };
    let failures = vec![1; puzzle.area()];
    let mut search =
        Search { puzzle, limit, budget, failures, found: Found { count, first: None } };
    if has_possible_pipe_count(puzzle) {
        search.explore(ways, (0..puzzle.area()).collect());
    }
    search.found
}

/// Every join takes two pipe ends, and a tree has one join fewer than it has tiles.
fn has_possible_pipe_count(puzzle: &Puzzle) -> bool {
    let (ends, tree) = (pipe_ends(puzzle), 2 * (puzzle.area() - 1));
    ends == tree || puzzle.allows_loops() && ends > tree && ends.is_multiple_of(2)
}

pub fn pipe_ends(puzzle: &Puzzle) -> usize {
    puzzle.tiles().iter().map(|pipes| pipes.len()).sum()
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    limit: usize,
    budget: &'a mut Budget,
    /// How often each tile was where a branch failed. Such tiles are tried first, so that a bad
    /// corner is not found again under every arrangement of the good ones.
    failures: Vec<usize>,
    found: Found,
}

impl Search<'_> {
    /// False if the position is a dead end without any branching.
    fn explore(&mut self, mut ways: Vec<Ways>, changed: Vec<usize>) -> bool {
        if !self.budget.spend(ways.len() as u64) {
            self.found.count.finished = false;
            return true;
        }
        if let Err(tile) = self.match_edges(&mut ways, changed) {
            self.failures[tile] += 1;
            return false;
        }
        if !self.can_all_join(&ways) || self.must_loop(&ways) {
            return false;
        }
        let urgency = |&tile: &usize| self.failures[tile] * 12 / ways[tile].len();
        let open = (0..ways.len()).filter(|&tile| ways[tile].are_several());
        let Some(tile) = open.max_by_key(urgency) else {
            self.record(ways.iter().filter_map(|ways| ways.single()).collect());
            return true;
        };
        for way in ways[tile].iter() {
            if self.found.count.found == self.limit || !self.found.count.finished {
                break;
            }
            let mut branch = ways.clone();
            branch[tile] = Ways::only(way);
            if !self.explore(branch, vec![tile]) {
                self.failures[tile] += 1;
            }
        }
        true
    }

    fn record(&mut self, pipes: Vec<Sides>) {
        if Survey::new(self.puzzle, &pipes).is_complete() {
            self.found.count.found += 1;
            self.found.first.get_or_insert(pipes);
        }
    }

    /// Drops every way that no way of a neighbour matches. The error is a tile with none left.
    fn match_edges(&self, ways: &mut [Ways], mut changed: Vec<usize>) -> Result<(), usize> {
        while let Some(tile) = changed.pop() {
            for side in Side::ALL {
                let (pipe, gap) = (ways[tile].allow(side, true), ways[tile].allow(side, false));
                let (other, fitting) = match self.puzzle.across(tile, side) {
                    None => (tile, Ways::with_pipe(side, false)),
                    Some(_) if pipe && gap => continue,
                    Some(other) => (other, Ways::with_pipe(side.opposite(), pipe)),
                };
                let left = ways[other] & fitting;
                if left.is_empty() {
                    return Err(other);
                }
                if left != ways[other] {
                    ways[other] = left;
                    changed.push(other);
                }
            }
        }
        Ok(())
    }

    fn can_all_join(&self, ways: &[Ways]) -> bool {
        let mut seen = vec![false; ways.len()];
        let mut waiting = vec![0];
        seen[0] = true;
        while let Some(tile) = waiting.pop() {
            for (side, other) in self.puzzle.beyond(tile, Sides::ALL) {
                if ways[tile].allow(side, true) && !std::mem::replace(&mut seen[other], true) {
                    waiting.push(other);
                }
            }
        }
        seen.iter().all(|&seen| seen)
    }

    fn must_loop(&self, ways: &[Ways]) -> bool {
        fn root(parents: &mut [usize], mut tile: usize) -> usize {
            while parents[tile] != tile {
                parents[tile] = parents[parents[tile]];
                tile = parents[tile];
            }
            tile
        }
        if self.puzzle.allows_loops() {
            return false;
        }
        let mut parents: Vec<usize> = (0..ways.len()).collect();
        (0..ways.len()).any(|tile| {
            let sure =
                [Side::East, Side::South].into_iter().filter(|&s| !ways[tile].allow(s, false));
            self.puzzle.beyond(tile, sure.collect()).any(|(_, other)| {
                let (one, other) = (root(&mut parents, tile), root(&mut parents, other));
                parents[other] = one;
                one == other
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::network::tests::board;

    fn count(puzzle: &Puzzle, limit: usize, steps: u64) -> Count {
        search(puzzle, puzzle.ways(), limit, &mut Budget::new(steps)).count
    }

    /// Tries every arrangement, and asks only the rules.
    fn by_brute_force(puzzle: &Puzzle, pipes: &mut Vec<Sides>) -> usize {
        let Some(ways) = puzzle.ways().get(pipes.len()).copied() else {
            return Survey::new(puzzle, pipes).is_complete().into();
        };
        let mut found = 0;
        for way in ways.iter() {
            pipes.push(way);
            found += by_brute_force(puzzle, pipes);
            pipes.pop();
        }
        found
    }

    #[test]
    fn it_agrees_with_brute_force() {
        let mut most = 0;
        for drawing in [
            "torus ╷╷╷/├┼┤/╵╵╵",
            "classic torus ┼├├/├├├/├├├",
            "classic torus ┌┬┐/├┼┤/└┴┘",
            "classic ┌┬┐/│╵│/└─┘",
        ] {
            let mut puzzle = board(drawing);
            puzzle.fix(0);
            let expected = by_brute_force(&puzzle, &mut Vec::new());
            assert_eq!(count(&puzzle, 1000, 1 << 20), Count { found: expected, finished: true });
            most = most.max(expected);
        }
        assert!(most > 1);
    }

    #[test]
    fn it_stops_at_its_limit_and_reports_a_spent_budget() {
        let puzzle = board("classic torus ├├├├/├├├├/├├├├/├├├├");
        assert_eq!(count(&puzzle, 5, 1 << 20), Count { found: 5, finished: true });
        assert!(!count(&puzzle, 1000, 100).finished);
    }
}
