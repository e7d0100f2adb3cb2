//! The breadth-first search. Animals of a kind are interchangeable, so a position is kept sorted.

use std::ops::Range;

use crate::games::dogbunny::model::{MOST_ANIMALS, Place, Places, Puzzle};

/// The distance to or from a position that cannot be reached.
pub const NEVER: u16 = u16::MAX;

/// Each animal's place, in order within each kind. Slots past the last animal hold 0.
pub type Position = [Place; MOST_ANIMALS];

impl Puzzle {
    pub fn position(&self, standing: &[Place]) -> Position {
        let mut position = Position::default();
        position[..standing.len()].copy_from_slice(standing);
        position[..self.dogs].sort_unstable();
        position[self.dogs..standing.len()].sort_unstable();
        position
    }

    /// A number below `keys()` that no other position has.
    pub fn key(&self, position: &Position) -> usize {
        let standing = &position[..self.start.len()];
        standing.iter().fold(0, |key, &place| key * self.names.len() + usize::from(place))
    }

    /// At most 12⁴, which bounds every search here.
    pub fn keys(&self) -> usize {
        self.names.len().pow(self.start.len() as u32)
    }

    /// Every position, whether or not play can reach it.
    pub fn every_position(&self) -> impl Iterator<Item = Position> {
        (0..self.keys()).filter_map(|mut key| {
            let mut position = Position::default();
            for place in &mut position[..self.start.len()] {
                (*place, key) = ((key % self.names.len()) as Place, key / self.names.len());
            }
            (self.position(&position[..self.start.len()]) == position).then_some(position)
        })
    }

    /// The position after a move, and the slot in which the mover then stands.
    fn moved(&self, mut position: Position, mut slot: usize, to: Place) -> (Position, usize) {
        let kin = self.animals(self.kind(slot));
        position[slot] = to;
        while slot + 1 < kin.end && position[slot + 1] < to {
            position.swap(slot, slot + 1);
            slot += 1;
        }
        while slot > kin.start && position[slot - 1] >= to {
            position.swap(slot, slot - 1);
            slot -= 1;
        }
        (position, slot)
    }
}

/// A move between positions. Of like animals at one place, a slot is always the first one's.
#[derive(Clone, Copy)]
pub struct Link {
    pub node: u16,
    pub slot_before: u8,
    pub slot_after: u8,
    pub from: Place,
    pub to: Place,
}

/// Positions, numbered in the order that the search finds them, and the moves between them.
pub struct Graph {
    pub positions: Vec<Position>,
    pub depths: Vec<u16>,
    pub goal: Option<usize>,
    links: Vec<Link>,
    first_links: Vec<usize>,
}

impl Graph {
    /// All that can be reached from the start, which is node 0.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::from_roots(puzzle, vec![puzzle.position(&puzzle.start)])
    }

    pub fn from_roots(puzzle: &Puzzle, mut positions: Vec<Position>) -> Self {
        const USUAL_NODES: usize = 300;
        let mut nodes = vec![NEVER; puzzle.keys()];
        (0..).zip(&positions).for_each(|(node, root)| nodes[puzzle.key(root)] = node);
        let mut depths = vec![0; positions.len()];
        positions.reserve(USUAL_NODES);
        depths.reserve(USUAL_NODES);
        let mut links = Vec::with_capacity(5 * USUAL_NODES);
        let mut first_links = Vec::with_capacity(USUAL_NODES);
        while let Some(&position) = positions.get(first_links.len()) {
            let depth = depths[first_links.len()] + 1;
            first_links.push(links.len());
            let standing = &position[..puzzle.start.len()];
            let exits = puzzle.exits(Places::of(standing));
            for (slot, &from) in standing.iter().enumerate() {
                if slot != 0 && slot != puzzle.dogs && standing[slot - 1] == from {
                    continue;
                }
                for to in exits[usize::from(from)].iter() {
                    let (next, slot_after) = puzzle.moved(position, slot, to);
                    let node = &mut nodes[puzzle.key(&next)];
                    if *node == NEVER {
                        *node = positions.len() as u16;
                        positions.push(next);
                        depths.push(depth);
                    }
                    let (slot_before, slot_after) = (slot as u8, slot_after as u8);
                    links.push(Link { node: *node, slot_before, slot_after, from, to });
                }
            }
        }
        first_links.push(links.len());
        let goal = nodes[puzzle.key(&puzzle.position(&puzzle.goal))];
        Self { positions, depths, goal: (goal != NEVER).then_some(goal.into()), links, first_links }
    }

    pub fn nodes(&self) -> Range<usize> {
        0..self.positions.len()
    }

    pub fn links(&self, node: usize) -> &[Link] {
        &self.links[self.first_links[node]..self.first_links[node + 1]]
    }

    pub fn shortest(&self) -> Option<usize> {
        self.goal.map(|goal| self.depths[goal].into())
    }

    /// For each node, the fewest moves that win from it, found by searching back from the goal.
    pub fn moves_to_win(&self) -> Vec<u16> {
        let mut left = vec![NEVER; self.positions.len()];
        let Some(goal) = self.goal else { return left };
        // The links into each node, as chains through one list.
        let mut latest = vec![usize::MAX; self.positions.len()];
        let mut chains = Vec::with_capacity(self.links.len());
        for node in self.nodes() {
            for link in self.links(node) {
                let earlier = std::mem::replace(&mut latest[usize::from(link.node)], chains.len());
                chains.push((node, earlier));
            }
        }
        left[goal] = 0;
        let (mut queue, mut done) = (Vec::with_capacity(left.len()), 0);
        queue.push(goal);
        while let Some(&node) = queue.get(done) {
            done += 1;
            let mut at = latest[node];
            while let Some(&(source, earlier)) = chains.get(at) {
                if left[source] == NEVER {
                    left[source] = left[node] + 1;
                    queue.push(source);
                }
                at = earlier;
            }
        }
        left
    }
}
