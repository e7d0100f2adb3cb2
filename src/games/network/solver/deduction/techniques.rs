//! The techniques short of a trial, each named as its tips page names it.

use super::{Deducer, Rule};
use crate::games::network::model::tile::{Side, Sides, Ways};

/// The reach of a pipe that is not known to lead into a dead end. Four of them still fit a `u16`.
const ENDLESS: u16 = 10_000;

impl Deducer<'_> {
    /// No pipe points at the border or at a wall.
    pub(super) fn border_and_walls(&mut self) {
        for tile in 0..self.nodes.len() {
            for side in Side::ALL {
                if self.puzzle.across(tile, side).is_none() {
                    self.learn_edge(Rule::Border, tile, side, false);
                }
            }
        }
    }

    /// A settled tile's pipes must be met, and its blank sides left alone.
    pub(super) fn settled_neighbour(&mut self) {
        let wave = self.newly_settled.len();
        for index in 0..wave {
            let tile = self.newly_settled[index];
            for side in self.unknown(tile).iter() {
                self.learn_edge(Rule::Neighbour, tile, side, self.ways(tile).allow(side, true));
            }
        }
        self.newly_settled.drain(..wave);
    }

    /// Two ends that met would be a network of their own.
    pub(super) fn two_ends_never_join(&mut self) {
        let puzzle = self.puzzle;
        let is_end = |tile: usize| puzzle.tiles()[tile].len() == 1;
        for tile in (0..self.nodes.len()).filter(|&tile| is_end(tile)) {
            for (side, other) in puzzle.beyond(tile, self.unknown(tile)) {
                if is_end(other) {
                    self.learn_edge(Rule::Ends, tile, side, false);
                }
            }
        }
    }

    /// An edge is known when all the remaining ways of a tile agree on it.
    pub(super) fn sure_edge(&mut self) {
        let wave = self.narrowed.len();
        for index in 0..wave {
            let tile = self.narrowed[index];
            let ways = self.ways(tile);
            for side in self.unknown(tile).iter().filter(|_| ways.are_several()) {
                if ways.allow(side, true) != ways.allow(side, false) {
                    self.learn_edge(Rule::SureEdge, tile, side, ways.allow(side, true));
                }
            }
        }
        self.narrowed.drain(..wave);
    }

    /// A tile may not link tiles that are joined already.
    pub(super) fn no_loops(&mut self) {
        if !self.puzzle.allows_loops() {
            self.rule_out_each(Rule::Loop, |this, tile, way| this.merger(tile, way).closes_loop);
        }
    }

    /// A tile may not use up the last pipe ends of a group that is short of the whole board.
    pub(super) fn no_islands(&mut self) {
        self.rule_out_each(Rule::Island, |this, tile, way| {
            let merger = this.merger(tile, way);
            merger.spare == 0 && merger.size < this.nodes.len()
        });
    }

    /// A tile may not send all its pipes into dead ends, however the tiles in them lie.
    pub(super) fn dead_ends(&mut self) {
        let mut known = vec![[None; 4]; self.nodes.len()];
        self.rule_out_each(Rule::DeadEnd, |this, tile, way| {
            usize::from(this.reach(tile, way, &mut known)) < this.nodes.len()
        });
    }

    fn rule_out_each(&mut self, rule: Rule, mut fails: impl FnMut(&Self, usize, Sides) -> bool) {
        for tile in 0..self.nodes.len() {
            let ways = self.ways(tile);
            if ways.are_several() {
                for way in ways.iter() {
                    if fails(self, tile, way) {
                        self.rule_out(rule, tile, way);
                    }
                }
            }
        }
    }

    /// The group that a tile would be in if it lay this way.
    fn merger(&self, tile: usize, way: Sides) -> Merger {
        let mut roots = [self.root(tile); 5];
        let own = self.nodes[roots[0]];
        let mut merger = Merger { size: own.size.into(), spare: own.spare, closes_loop: false };
        for (side, other) in self.puzzle.beyond(tile, way & self.unknown(tile)) {
            let root = self.root(other);
            merger.spare -= 2;
            if roots.contains(&root) {
                merger.closes_loop = true;
            } else {
                roots[1 + side as usize] = root;
                merger.size += usize::from(self.nodes[root].size);
                merger.spare += self.nodes[root].spare;
            }
        }
        merger
    }

    /// The most tiles that can be reached from `tile` through `pipes`, itself included.
    fn reach(&self, tile: usize, pipes: Sides, known: &mut [[Option<u16>; 4]]) -> u16 {
        let mut total = 1;
        for (side, other) in self.puzzle.beyond(tile, pipes) {
            total += self.reach_on_entering(other, side.opposite(), known);
            if total >= ENDLESS {
                return ENDLESS;
            }
        }
        total
    }

    fn reach_on_entering(&self, tile: usize, entry: Side, known: &mut [[Option<u16>; 4]]) -> u16 {
        if let Some(reach) = known[tile][entry as usize] {
            return reach;
        }
        // A pipe that can come round to this entry again is no dead end.
        known[tile][entry as usize] = Some(ENDLESS);
        let mut most = 0;
        for way in (self.ways(tile) & Ways::with_pipe(entry, true)).iter() {
            if most < ENDLESS {
                most = most.max(self.reach(tile, way.without(entry), known));
            }
        }
        known[tile][entry as usize] = Some(most);
        most
    }
}

struct Merger {
    size: usize,
    spare: i16,
    closes_loop: bool,
}
