//! The numbers that stand in for how hard and how lively a puzzle is.

use super::graph::{Graph, Link, NEVER};
use crate::games::dogbunny::model::{
    Condition, Kind, MOST_ANIMALS, MOST_PLACES, Path, Place, Places, Puzzle,
};
use crate::puzzle::Rng;
use crate::puzzle::budget::stop_if_cancelled;

pub const WALKS: usize = 201;
/// The explorer gives a walk up after this many moves.
pub const LONGEST_WALK: usize = 20_000;

/// Moves between places, ignoring conditions and respecting direction.
pub struct Distances([[u16; MOST_PLACES]; MOST_PLACES]);

impl Distances {
    pub fn of(puzzle: &Puzzle) -> Self {
        const FAR: u16 = 100;
        let mut table = [[FAR; MOST_PLACES]; MOST_PLACES];
        for path in &puzzle.paths {
            let (a, b) = (usize::from(path.a), usize::from(path.b));
            table[a][b] = 1;
            if path.two_way {
                table[b][a] = 1;
            }
        }
        for via in 0..puzzle.names.len() {
            table[via][via] = 0;
            let onward = table[via];
            for row in &mut table[..puzzle.names.len()] {
                let first = row[via];
                row.iter_mut().zip(onward).for_each(|(all, rest)| *all = (first + rest).min(*all));
            }
        }
        Self(table)
    }

    /// The animals' summed distance to their goals.
    pub fn summed(&self, puzzle: &Puzzle, standing: &[Place]) -> u16 {
        let of_kind = |kind| {
            let animals = puzzle.animals(kind);
            self.cheapest_pairing(&standing[animals.clone()], &puzzle.goal[animals], 0)
        };
        Kind::ALL.into_iter().map(of_kind).sum()
    }

    fn cheapest_pairing(&self, standing: &[Place], goals: &[Place], taken: u8) -> u16 {
        let Some((&first, rest)) = standing.split_first() else { return 0 };
        let with = |goal: usize| {
            self.0[usize::from(first)][usize::from(goals[goal])]
                + self.cheapest_pairing(rest, goals, taken | 1 << goal)
        };
        (0..goals.len()).filter(|goal| taken >> goal & 1 == 0).map(with).min().unwrap_or(0)
    }
}

/// The measures of a puzzle that can be won, but for the costly `wander`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    pub shortest: usize,
    pub states: usize,
    pub dead: usize,
    pub detours: usize,
    pub switches: usize,
    pub branching: f64,
}

/// The search of a puzzle that can be won.
pub struct Survey<'a> {
    puzzle: &'a Puzzle,
    graph: &'a Graph,
    goal: usize,
    left: Vec<u16>,
    distances: Distances,
}

impl<'a> Survey<'a> {
    pub fn new(puzzle: &'a Puzzle, graph: &'a Graph) -> Option<Self> {
        let goal = graph.goal?;
        Some(Self {
            puzzle,
            graph,
            goal,
            left: graph.moves_to_win(),
            distances: Distances::of(puzzle),
        })
    }

    fn is_on_a_shortest(&self, node: usize) -> bool {
        self.graph.depths[node].checked_add(self.left[node]) == Some(self.left[0])
    }

    /// The positions on shortest solutions, by depth, without the goal.
    fn on_the_way(&self) -> impl Iterator<Item = usize> {
        (0..self.goal).filter(|&node| self.is_on_a_shortest(node))
    }

    fn best_links(&self, node: usize) -> impl Iterator<Item = &Link> {
        let nearer = self.left[node] - 1;
        self.graph
            .links(node)
            .iter()
            .filter(move |link| self.left[usize::from(link.node)] == nearer)
    }

    fn distance(&self, node: usize) -> u16 {
        self.distances.summed(self.puzzle, &self.graph.positions[node])
    }

    pub fn measures(&self) -> Measures {
        let (nodes, links) = (self.on_the_way())
            .fold((0, 0), |(nodes, links), node| (nodes + 1, links + self.graph.links(node).len()));
        Measures {
            shortest: self.left[0].into(),
            states: self.left.len(),
            dead: self.left.iter().filter(|&&left| left == NEVER).count(),
            detours: self.detours(),
            switches: self.switches(),
            branching: ratio(links, nodes),
        }
    }

    fn detours(&self) -> usize {
        let mut fewest = vec![NEVER; self.goal + 1];
        fewest[0] = 0;
        for node in self.on_the_way() {
            let here = self.distance(node);
            for next in self.best_links(node).map(|link| usize::from(link.node)) {
                fewest[next] =
                    fewest[next].min(fewest[node] + u16::from(self.distance(next) > here));
            }
        }
        fewest[self.goal].into()
    }

    fn switches(&self) -> usize {
        // By position, and by the slot of the animal that moved last.
        let mut fewest = vec![[NEVER; MOST_ANIMALS]; self.goal + 1];
        fewest[0] = [0; MOST_ANIMALS];
        let least = |counts: [u16; MOST_ANIMALS]| counts.into_iter().fold(NEVER, u16::min);
        for node in self.on_the_way() {
            for link in self.best_links(node) {
                let count =
                    fewest[node][usize::from(link.slot_before)].min(least(fewest[node]) + 1);
                let next = &mut fewest[usize::from(link.node)][usize::from(link.slot_after)];
                *next = count.min(*next);
            }
        }
        least(fewest[self.goal]).into()
    }

    /// The most moves at the end of a shortest solution that each go straight towards a goal.
    pub fn walk_home(&self) -> usize {
        let straight = self.on_the_way().find(|&node| self.distance(node) == self.left[node]);
        straight.map_or(0, |node| self.left[node].into())
    }

    /// The explorer's median number of moves over `walks` walks, each cut off at `LONGEST_WALK`.
    pub fn median_walk(&self, walks: usize) -> usize {
        // Moves go in the order of their places' names, so the order of a file is of no matter.
        let choices = |node| {
            let mut links = self.graph.links(node).to_vec();
            links.retain(|link| self.left[usize::from(link.node)] != NEVER);
            let puzzle = self.puzzle;
            links.sort_by_key(|link| {
                (puzzle.kind(link.slot_before.into()), puzzle.name(link.from), puzzle.name(link.to))
            });
            links.iter().map(|link| usize::from(link.node)).collect()
        };
        let choices: Vec<Vec<usize>> = self.graph.nodes().map(choices).collect();
        let distances: Vec<u16> = self.graph.nodes().map(|node| self.distance(node)).collect();
        let (mut rng, mut ties) = (Rng::from_text("wander"), Vec::new());
        let mut walk = || {
            let (mut visits, mut node, mut moves) = (vec![0_u32; choices.len()], 0, 0);
            while node != self.goal && moves < LONGEST_WALK {
                visits[node] += 1;
                let heeds_distance = u32::from(rng.chance(7, 10));
                let rank = |next: usize| {
                    visits[next] << 16 | (heeds_distance * u32::from(distances[next]))
                };
                let best = choices[node].iter().map(|&next| rank(next)).min();
                ties.clear();
                ties.extend(choices[node].iter().filter(|&&next| Some(rank(next)) == best));
                (node, moves) = (rng.pick(&ties), moves + 1);
            }
            moves
        };
        let (mut lengths, mut cut_off) = (Vec::new(), 0);
        for _ in 0..walks {
            stop_if_cancelled();
            let length = walk();
            cut_off += usize::from(length == LONGEST_WALK);
            if cut_off > walks / 2 {
                return LONGEST_WALK;
            }
            lengths.push(length);
        }
        *lengths.select_nth_unstable(walks / 2).1
    }

    pub fn wander(&self, walks: usize) -> f64 {
        ratio(self.median_walk(walks), self.left[0].into())
    }

    /// The paths and places that play no part. A path plays one if a shortest solution takes it
    /// or it is a trap, and a place if a shortest solution stands on it.
    pub fn idle_parts(&self) -> (Vec<&'a Path>, Vec<Place>) {
        let mut taken = [Places(0); MOST_PLACES];
        let mut visited = Places::of(&self.puzzle.start);
        for link in self.on_the_way().flat_map(|node| self.best_links(node)) {
            taken[usize::from(link.from)].0 |= 1 << link.to;
            visited.0 |= 1 << link.to;
        }
        let live = self.graph.nodes().filter(|&node| self.left[node] != NEVER);
        for link in live.flat_map(|node| self.graph.links(node)) {
            let is_trap = self.left[usize::from(link.node)] == NEVER;
            taken[usize::from(link.from)].0 |= u16::from(is_trap) << link.to;
        }
        let is_taken = |from: Place, to| taken[usize::from(from)].has(to);
        let is_used =
            |path: &Path| is_taken(path.a, path.b) || (path.two_way && is_taken(path.b, path.a));
        (
            self.puzzle.paths.iter().filter(|path| !is_used(path)).collect(),
            self.puzzle.places().filter(|&place| !visited.has(place)).collect(),
        )
    }

    /// The conditions without which the puzzle would be no shorter. Each costs a search.
    pub fn idle_conditions(&self) -> impl Iterator<Item = (&'a Path, Condition)> {
        let paths = self.puzzle.paths.iter().enumerate();
        let all = paths.flat_map(|(index, path)| path.conditions().map(move |c| (index, path, c)));
        all.filter_map(|(index, path, condition)| {
            let mut looser = self.puzzle.clone();
            looser.paths[index] = path.without(condition);
            (Graph::of(&looser).shortest() == self.graph.shortest()).then_some((path, condition))
        })
    }
}

/// To two decimals; 0 if there is nothing to divide by.
pub fn ratio(above: usize, below: usize) -> f64 {
    (above as f64 / below.max(1) as f64 * 100.0).round_ties_even() / 100.0
}
