//! The breadth-first tree of every position that play can reach.

use super::graph::{Graph, Link, NEVER};
use crate::games::dogbunny::model::{Move, Puzzle};
use crate::puzzle::Marks;

/// About how many nodes a drawing holds before its levels are cut short.
const MOST_SHOWN: usize = 900;
const WIDEST_LEVEL: usize = 22;

/// Nodes are numbered in the order that the search finds them; the start is 0.
pub struct Tree {
    graph: Graph,
    animals: usize,
    moves_to_win: Vec<u16>,
    parents: Vec<Option<(usize, Move)>>,
}

/// The positions that lie the same number of moves from the start.
#[derive(Default)]
pub struct Level {
    /// These nodes are drawn, in an order in which no branches cross.
    pub shown: Vec<usize>,
    pub total: usize,
    pub dead: usize,
}

fn step(link: &Link) -> Move {
    Move { animal: link.slot_before.into(), from: link.from, to: link.to }
}

impl Tree {
    /// Runs the search, so it belongs on a worker thread.
    pub fn of(puzzle: &Puzzle) -> Self {
        let graph = Graph::of(puzzle);
        let mut parents = vec![None; graph.positions.len()];
        for node in graph.nodes() {
            for link in graph.links(node).iter().filter(|link| link.node != 0) {
                parents[usize::from(link.node)].get_or_insert((node, step(link)));
            }
        }
        Self { moves_to_win: graph.moves_to_win(), graph, animals: puzzle.start.len(), parents }
    }

    pub fn size(&self) -> usize {
        self.parents.len()
    }

    pub fn goal(&self) -> Option<usize> {
        self.graph.goal
    }

    pub fn find(&self, puzzle: &Puzzle, marks: &Marks) -> Option<usize> {
        let position = puzzle.position(marks.values());
        self.graph.positions.iter().position(|&other| other == position)
    }

    pub fn marks(&self, node: usize) -> Marks {
        Marks::new(self.graph.positions[node][..self.animals].to_vec())
    }

    /// Counts the moves to the goal. A dead position gives `None`.
    pub fn moves_left(&self, node: usize) -> Option<usize> {
        Some(self.moves_to_win[node]).filter(|&left| left != NEVER).map(usize::from)
    }

    /// The node that this one was first reached from, and the move that did it.
    pub fn parent(&self, node: usize) -> Option<(usize, Move)> {
        self.parents[node]
    }

    /// The nodes from the start to this one.
    pub fn way_to(&self, node: usize) -> Vec<usize> {
        let upward = std::iter::successors(Some(node), |&node| Some(self.parent(node)?.0));
        let mut way: Vec<usize> = upward.collect();
        way.reverse();
        way
    }

    /// Every move from a node, with the node that it leads to.
    pub fn onward(&self, node: usize) -> impl Iterator<Item = (Move, usize)> {
        self.graph.links(node).iter().map(|link| (step(link), link.node.into()))
    }

    /// Every level, counted in full. A wide one shows only some of its nodes, always with those
    /// on the ways to the goal and to `chosen`.
    pub fn levels(&self, chosen: usize) -> Vec<Level> {
        let depths = usize::from(self.graph.depths[self.size() - 1]) + 1;
        let room = match self.size() {
            ..=MOST_SHOWN => WIDEST_LEVEL,
            _ => (MOST_SHOWN / depths).clamp(2, WIDEST_LEVEL),
        };
        let mut is_shown = vec![false; self.size()];
        for node in self.goal().into_iter().chain([chosen]).flat_map(|end| self.way_to(end)) {
            is_shown[node] = true;
        }
        let mut levels: Vec<Level> = (0..depths).map(|_| Level::default()).collect();
        for node in self.graph.nodes() {
            let level = &mut levels[usize::from(self.graph.depths[node])];
            let hangs_on = self.parent(node).is_some_and(|(parent, _)| is_shown[parent]);
            is_shown[node] |= hangs_on && level.shown.len() < room;
            level.shown.extend(is_shown[node].then_some(node));
            level.total += 1;
            level.dead += usize::from(self.moves_left(node).is_none());
        }
        levels
    }
}
