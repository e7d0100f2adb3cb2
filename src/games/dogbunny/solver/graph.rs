//! The breadth-first search. Animals of a kind are interchangeable, so a position is kept sorted.

use std::ops::Range;

use crate::games::dogbunny::model::{Exits, MOST_ANIMALS, Path, Place, Places, Puzzle, with_exits};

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
        weighted(position, self.key_weights())
    }

    fn key_weights(&self) -> [usize; MOST_ANIMALS] {
        let power = |slot| self.start.len().checked_sub(slot + 1);
        std::array::from_fn(|slot| power(slot).map_or(0, |n| self.names.len().pow(n as u32)))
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
}

/// The position after a move, and the slot in which the mover then stands. `kin` are the slots of
/// its kind.
#[inline(always)]
pub fn moved(
    mut position: Position,
    kin: Range<usize>,
    mut slot: usize,
    to: Place,
) -> (Position, usize) {
    // The usual case, without a branch for the processor to guess.
    if kin.len() == 2 {
        let other = position[2 * kin.start + 1 - slot];
        (position[kin.start], position[kin.start + 1]) = (to.min(other), to.max(other));
        return (position, kin.start + usize::from(other < to));
    }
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

fn weighted(position: &Position, weights: [usize; MOST_ANIMALS]) -> usize {
    position.iter().zip(weights).map(|(&place, weight)| usize::from(place) * weight).sum()
}

/// Paths, in the form that says soonest where each place leads.
pub struct Doors {
    plain: Exits,
    /// Each conditional path, with what it adds while it is open.
    gated: Vec<(Path, Exits)>,
}

impl Doors {
    pub fn new(paths: impl Iterator<Item = Path>) -> Self {
        let (gated, plain): (Vec<Path>, Vec<Path>) = paths.partition(Path::is_conditional);
        let when_open =
            |path: Path| (path, with_exits(Exits::default(), &[path], path.somebody_at));
        let plain = with_exits(Exits::default(), &plain, Places(0));
        Self { plain, gated: gated.into_iter().map(when_open).collect() }
    }

    #[inline]
    pub fn exits(&self, standing: &[Place]) -> Exits {
        let (mut exits, occupied) = (self.plain, Places::of(standing));
        for (path, more) in &self.gated {
            let mask = u16::from(path.is_open_with(occupied)) * u16::MAX;
            exits.iter_mut().zip(more).for_each(|(exits, more)| exits.0 |= more.0 & mask);
        }
        exits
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
        // Each move is written past the end, and kept only if it is new. That spares a branch
        // which cannot be guessed, in the loop where the generator spends most of its time.
        let mut found = positions.len();
        positions.resize(found + nodes.len() + 1, Position::default());
        let mut depths = vec![0; positions.len()];
        let mut links = Vec::with_capacity(5 * USUAL_NODES);
        let mut first_links = Vec::with_capacity(USUAL_NODES);
        let doors = Doors::new(puzzle.paths.iter().copied());
        let weights = puzzle.key_weights();
        while first_links.len() < found {
            let (position, depth) = (positions[first_links.len()], depths[first_links.len()] + 1);
            first_links.push(links.len());
            let standing = &position[..puzzle.start.len()];
            let exits = doors.exits(standing);
            for (slot, &from) in standing.iter().enumerate() {
                if slot != 0 && slot != puzzle.dogs && standing[slot - 1] == from {
                    continue;
                }
                let kin = puzzle.animals(puzzle.kind(slot));
                for to in exits[usize::from(from)].iter() {
                    let (next, slot_after) = moved(position, kin.clone(), slot, to);
                    let node = &mut nodes[weighted(&next, weights)];
                    (positions[found], depths[found]) = (next, depth);
                    *node = (found as u16).min(*node);
                    found += usize::from(usize::from(*node) == found);
                    let (slot_before, slot_after) = (slot as u8, slot_after as u8);
                    links.push(Link { node: *node, slot_before, slot_after, from, to });
                }
            }
        }
        positions = positions[..found].to_vec();
        depths = depths[..found].to_vec();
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
        let mut latest = vec![u32::MAX; self.positions.len()];
        let mut chains = Vec::with_capacity(self.links.len());
        for node in self.nodes() {
            for link in self.links(node) {
                let latest = &mut latest[usize::from(link.node)];
                chains.push((node as u16, std::mem::replace(latest, chains.len() as u32)));
            }
        }
        left[goal] = 0;
        let (mut queue, mut done, mut found) = (vec![goal; left.len() + 1], 0, 1);
        while done < found {
            let (mut at, moves) = (latest[queue[done]], left[queue[done]] + 1);
            done += 1;
            while let Some(&(source, earlier)) = chains.get(at as usize) {
                let source = usize::from(source);
                queue[found] = source;
                found += usize::from(left[source] == NEVER);
                left[source] = moves.min(left[source]);
                at = earlier;
            }
        }
        left
    }
}
