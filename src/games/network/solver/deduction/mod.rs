//! The one engine behind hints, grades and the generator.
//!
//! It keeps the ways in which each tile may still lie and what is known of each edge. A technique
//! runs as one wave over the board, and the easiest that finds anything always goes next. Every
//! finding is logged, so that a hint can trace what it rests on.

mod techniques;
#[cfg(test)]
mod tests;
mod trial;

use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Side, Sides, Ways};
use crate::puzzle::Difficulty;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{TRIAL_SLUG, Technique};

pub use trial::Trial;

/// The techniques, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Border,
    Neighbour,
    Ends,
    SureEdge,
    Loop,
    Island,
    DeadEnd,
    Trial,
}

pub const TECHNIQUES: &[&Technique] = &[
    &Technique { slug: "border", name: "Border and walls" },
    &Technique { slug: "neighbour", name: "A settled neighbour" },
    &Technique { slug: "ends", name: "Two ends never join" },
    &Technique { slug: "sure-edge", name: "A sure edge" },
    &Technique { slug: "loop", name: "No loops" },
    &Technique { slug: "island", name: "No islands" },
    &Technique { slug: "dead-end", name: "Dead ends" },
    &Technique { slug: TRIAL_SLUG, name: "A trial" },
];

impl Rule {
    const ALL: [Self; 8] = [
        Self::Border,
        Self::Neighbour,
        Self::Ends,
        Self::SureEdge,
        Self::Loop,
        Self::Island,
        Self::DeadEnd,
        Self::Trial,
    ];

    pub fn of(technique: &Technique) -> Self {
        Self::ALL.into_iter().find(|rule| rule.technique() == technique).unwrap_or(Self::Trial)
    }

    pub fn technique(self) -> &'static Technique {
        TECHNIQUES[self as usize]
    }

    pub fn grade(self) -> Difficulty {
        match self {
            Self::Border | Self::Neighbour | Self::Ends => Difficulty::Easy,
            Self::SureEdge | Self::Loop => Difficulty::Medium,
            Self::Island | Self::DeadEnd => Difficulty::Hard,
            Self::Trial => Difficulty::Expert,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// A pipe crosses this side of the tile, or none does.
    Edge {
        side: Side,
        pipe: bool,
    },
    RuledOut(Sides),
    /// The start of a trial.
    Supposed(Sides),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub rule: Rule,
    /// The tile that the technique was applied to.
    pub tile: usize,
    pub fact: Fact,
}

/// A contradiction. The last step of the log is the one that brought it about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    NoWayLeft(usize),
    Loop,
    Island,
}

#[derive(Clone, Copy)]
struct Node {
    ways: Ways,
    /// The sides where it is not yet known whether a pipe crosses.
    unknown: Sides,
    /// Tiles known to be joined form a group, kept as a union-find tree.
    parent: u16,
    /// At a root: the group's tiles.
    size: u16,
    /// At a root: the group's pipe ends that are not yet known to be joined. A tile has as many
    /// ends whichever way it lies, so unsettled tiles count too.
    spare: i16,
}

/// Steps for all the trials of one run: enough for hundreds of them on the largest board.
const TRIAL_BUDGET: u64 = 2_000_000;

pub struct Deducer<'a> {
    puzzle: &'a Puzzle,
    nodes: Vec<Node>,
    unsettled: usize,
    /// Tiles whose changes have not yet been passed to their neighbours: those with one way left,
    newly_settled: Vec<usize>,
    /// and those that have lost a way but still have several.
    narrowed: Vec<usize>,
    /// Border and Ends depend on the board alone, so each runs once.
    has_run: [bool; Rule::ALL.len()],
    /// For trials. The other techniques end by themselves, since each wave removes a way.
    budget: Budget,
    steps_taken: u64,
    log: Vec<LogEntry>,
    trials: Vec<Trial>,
    clash: Option<Clash>,
}

impl<'a> Deducer<'a> {
    pub fn new(puzzle: &'a Puzzle, ways: &[Ways]) -> Self {
        let node = |((&ways, pipes), parent): ((&Ways, &Sides), u16)| Node {
            ways,
            unknown: Sides::ALL,
            parent,
            size: 1,
            spare: pipes.len() as i16,
        };
        let mut newly_settled = Vec::with_capacity(ways.len());
        newly_settled.extend((0..ways.len()).filter(|&tile| !ways[tile].are_several()));
        Self {
            puzzle,
            nodes: ways.iter().zip(puzzle.tiles()).zip(0..).map(node).collect(),
            unsettled: ways.len() - newly_settled.len(),
            newly_settled,
            narrowed: Vec::with_capacity(2 * ways.len()),
            has_run: Default::default(),
            budget: Budget::new(TRIAL_BUDGET),
            steps_taken: 0,
            log: Vec::with_capacity(3 * ways.len()),
            trials: Vec::new(),
            clash: None,
        }
    }

    /// Takes it on trust that a pipe crosses an edge, or that none does. Like the border, it needs no proof.
    pub fn assume_edge(&mut self, tile: usize, side: Side, pipe: bool) {
        self.learn_edge(Rule::Border, tile, side, pipe);
    }

    /// Works on a fresh board with the techniques of a grade, as far as they go.
    pub fn solve(puzzle: &'a Puzzle, grade: Difficulty) -> Self {
        let mut deducer = Self::new(puzzle, &puzzle.ways());
        deducer.run(grade);
        deducer
    }

    pub fn run(&mut self, grade: Difficulty) {
        let hardest = Rule::ALL.into_iter().rfind(|rule| rule.grade() <= grade);
        while self.advance(hardest.unwrap_or(Rule::Border)) {}
    }

    /// One wave of the easiest technique that finds anything. Says whether any did.
    pub fn advance(&mut self, hardest: Rule) -> bool {
        // Once all is settled only the edges are left to check.
        let hardest = if self.unsettled == 0 { Rule::Neighbour } else { hardest };
        let mut rules = Rule::ALL.into_iter().take_while(|&rule| rule <= hardest);
        self.clash.is_none() && rules.any(|rule| self.apply(rule))
    }

    fn apply(&mut self, rule: Rule) -> bool {
        let before = self.log.len();
        let has_run = std::mem::replace(&mut self.has_run[rule as usize], true);
        match rule {
            Rule::Border | Rule::Ends if has_run => {}
            Rule::Border => self.border_and_walls(),
            Rule::Neighbour => self.settled_neighbour(),
            Rule::Ends => self.two_ends_never_join(),
            Rule::SureEdge => self.sure_edge(),
            Rule::Loop => self.no_loops(),
            Rule::Island => self.no_islands(),
            Rule::DeadEnd => self.dead_ends(),
            Rule::Trial => self.trial(),
        }
        let tiles_searched = match rule {
            Rule::Loop | Rule::Island | Rule::DeadEnd => 4 * self.unsettled,
            _ => 0,
        };
        self.steps_taken +=
            (tiles_searched + self.nodes.len() / 32 + self.log.len() - before) as u64;
        self.log.len() > before
    }

    pub fn ways(&self, tile: usize) -> Ways {
        self.nodes[tile].ways
    }

    pub fn unknown(&self, tile: usize) -> Sides {
        self.nodes[tile].unknown
    }

    pub fn unsettled(&self) -> usize {
        self.unsettled
    }

    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    pub fn clash(&self) -> Option<Clash> {
        self.clash
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// After `run`: every tile is settled, and the pipes make one network.
    pub fn is_finished(&self) -> bool {
        let joined = usize::from(self.nodes[self.root(0)].size);
        self.unsettled == 0 && self.clash.is_none() && joined == self.nodes.len()
    }

    /// The work done so far, in the unit of the counter's budget.
    pub fn steps_taken(&self) -> u64 {
        self.steps_taken
    }

    pub fn gave_up(&self) -> bool {
        self.budget.is_spent()
    }

    /// The grade of the hardest technique that was needed.
    pub fn grade(&self) -> Difficulty {
        self.log.iter().map(|step| step.rule).max().map_or(Difficulty::Easy, Rule::grade)
    }

    /// How many times the easy techniques ran dry.
    pub fn stalls(&self) -> usize {
        let is_easy = |step: &LogEntry| step.rule.grade() == Difficulty::Easy;
        self.log.windows(2).filter(|pair| is_easy(&pair[0]) && !is_easy(&pair[1])).count()
    }

    fn learn_edge(&mut self, rule: Rule, tile: usize, side: Side, pipe: bool) {
        if self.clash.is_some() || !self.nodes[tile].unknown.has(side) {
            return;
        }
        self.log.push(LogEntry { rule, tile, fact: Fact::Edge { side, pipe } });
        self.learn_side(tile, side, pipe);
        if let Some(other) = self.puzzle.across(tile, side) {
            self.learn_side(other, side.opposite(), pipe);
            if pipe && self.clash.is_none() {
                self.join(tile, other);
            }
        }
    }

    fn learn_side(&mut self, tile: usize, side: Side, pipe: bool) {
        self.nodes[tile].unknown = self.nodes[tile].unknown.without(side);
        self.narrow(tile, Ways::with_pipe(side, pipe));
    }

    fn rule_out(&mut self, rule: Rule, tile: usize, way: Sides) {
        if self.clash.is_none() {
            self.log.push(LogEntry { rule, tile, fact: Fact::RuledOut(way) });
            self.narrow(tile, !Ways::only(way));
        }
    }

    fn narrow(&mut self, tile: usize, keep: Ways) {
        let left = self.nodes[tile].ways & keep;
        if left == self.nodes[tile].ways {
            return;
        }
        self.nodes[tile].ways = left;
        if left.are_several() {
            self.narrowed.push(tile);
        } else if left.is_empty() {
            self.clash = Some(Clash::NoWayLeft(tile));
        } else {
            self.unsettled -= 1;
            self.newly_settled.push(tile);
        }
    }

    fn root(&self, mut tile: usize) -> usize {
        while usize::from(self.nodes[tile].parent) != tile {
            tile = self.nodes[tile].parent.into();
        }
        tile
    }

    fn join(&mut self, one: usize, other: usize) {
        let (mut large, mut small) = (self.root(one), self.root(other));
        if self.nodes[large].size < self.nodes[small].size {
            std::mem::swap(&mut large, &mut small);
        }
        if large != small {
            self.nodes[small].parent = large as u16;
            self.nodes[large].size += self.nodes[small].size;
            self.nodes[large].spare += self.nodes[small].spare;
        }
        self.nodes[large].spare -= 2;
        let Node { size, spare, .. } = self.nodes[large];
        if large == small && !self.puzzle.allows_loops() {
            self.clash = Some(Clash::Loop);
        } else if spare == 0 && usize::from(size) < self.nodes.len() {
            self.clash = Some(Clash::Island);
        }
    }
}
