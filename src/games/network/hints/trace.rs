//! Works back through the engine's log to the steps that a finding really rests on.

use std::collections::BTreeSet;

use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Side, Sides, Ways};
use crate::games::network::solver::deduction::{Clash, Fact, LogEntry, Rule, Trial};
use crate::puzzle::budget::Budget;

/// One sentence of an argument: a step of the log, or the settling of a tile by that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub at: usize,
    pub settles: Option<usize>,
}

/// A log, with the board as it stood at any point in it.
pub struct Trace<'a> {
    pub puzzle: &'a Puzzle,
    start: &'a [Ways],
    pub steps: Vec<LogEntry>,
    trials: &'a [Trial],
    /// For each tile, the steps that bear on it, each with the ways that it leaves.
    history: Vec<Vec<(usize, Ways)>>,
}

/// Tiles that are known to be joined, and the steps that joined them.
#[derive(Default)]
pub struct Run {
    pub tiles: Vec<usize>,
    pub steps: Vec<usize>,
}

impl<'a> Trace<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        start: &'a [Ways],
        steps: Vec<LogEntry>,
        trials: &'a [Trial],
    ) -> Self {
        let mut history = vec![Vec::new(); start.len()];
        for (at, step) in steps.iter().enumerate() {
            let left = match step.fact {
                Fact::Edge { side, pipe } => {
                    if let Some(other) = puzzle.across(step.tile, side) {
                        history[other].push((at, Ways::with_pipe(side.opposite(), pipe)));
                    }
                    Ways::with_pipe(side, pipe)
                }
                Fact::RuledOut(way) => !Ways::only(way),
                Fact::Supposed(way) => Ways::only(way),
            };
            history[step.tile].push((at, left));
        }
        Self { puzzle, start, steps, trials, history }
    }

    fn before(&self, tile: usize, end: usize) -> impl Iterator<Item = (usize, Ways)> {
        self.history[tile].iter().copied().take_while(move |&(at, _)| at < end)
    }

    pub fn ways_after(&self, tile: usize, at: usize) -> Ways {
        self.before(tile, at + 1).fold(self.start[tile], |ways, (_, left)| ways & left)
    }

    /// Whether the tile was settled from the start: a lock, a clue or a cross.
    pub fn is_given(&self, tile: usize) -> bool {
        !self.start[tile].are_several()
    }

    pub fn settling(&self, tile: usize) -> Option<Link> {
        let mut times = self.history[tile].iter().map(|&(at, _)| at);
        let at = times.find(|&at| !self.ways_after(tile, at).are_several())?;
        (!self.is_given(tile)).then_some(Link { at, settles: Some(tile) })
    }

    /// The fewest steps up to `at` that leave a tile only ways among `allowed`. Later steps are
    /// dropped first, since they take more explaining.
    fn enough(&self, tile: usize, at: usize, allowed: Ways) -> Vec<usize> {
        let mut kept: Vec<(usize, Ways)> = self.before(tile, at + 1).collect();
        for index in (0..kept.len()).rev() {
            let dropped = kept.remove(index);
            let left = kept.iter().fold(self.start[tile], |ways, &(_, left)| ways & left);
            if !(left & !allowed).is_empty() {
                kept.insert(index, dropped);
            }
        }
        kept.into_iter().map(|(at, _)| at).collect()
    }

    /// The tile that a link is about.
    pub fn subject(&self, link: Link) -> usize {
        link.settles.unwrap_or(self.steps[link.at].tile)
    }

    /// The steps that a link's own sentence mentions.
    pub fn grounds(&self, link: Link) -> Vec<usize> {
        let tile = self.subject(link);
        match (link.settles, self.steps[link.at].fact) {
            (Some(_), _) => self.enough(tile, link.at, self.ways_after(tile, link.at)),
            (None, Fact::Edge { side, pipe }) => {
                self.enough(tile, link.at - 1, Ways::with_pipe(side, pipe))
            }
            (None, _) => vec![link.at],
        }
    }

    /// Why a tile was left with no way at the end of the log.
    pub fn grounds_for_no_way(&self, tile: usize) -> Vec<usize> {
        self.enough(tile, self.steps.len(), Ways::NONE)
    }

    /// The sentence that a step needs, unless it can be read straight off the board.
    fn link_for(&self, at: usize) -> Option<Link> {
        let LogEntry { rule, tile, fact } = self.steps[at];
        match (rule, fact) {
            (Rule::Border | Rule::Ends, _) => None,
            (Rule::Neighbour, _) | (_, Fact::Supposed(_)) => self.settling(tile),
            _ => Some(Link { at, settles: None }),
        }
    }

    /// Whether a step is told within the sentence about its tile, and needs none of its own.
    pub fn is_told_inline(&self, at: usize) -> bool {
        matches!(self.steps[at].rule, Rule::Loop | Rule::Island | Rule::DeadEnd)
    }

    /// The links that a sentence with these grounds rests on directly.
    fn links_under(&self, grounds: &[usize]) -> Vec<Link> {
        let mut links = Vec::new();
        for &at in grounds {
            if self.is_told_inline(at) {
                links.extend(self.witness(at).steps.into_iter().filter_map(|at| self.link_for(at)));
            } else {
                links.extend(self.link_for(at));
            }
        }
        links
    }

    /// A link and all that it rests on, in the order of the log. Incomplete if `budget` runs out,
    /// as it may where trials rest on many earlier trials.
    pub fn argument(&self, goal: Link, budget: &mut Budget) -> BTreeSet<Link> {
        self.closure(vec![goal], budget)
    }

    fn closure(&self, mut waiting: Vec<Link>, budget: &mut Budget) -> BTreeSet<Link> {
        const STEPS_FOR_A_LINK: u64 = 20;
        let mut links = BTreeSet::new();
        while let Some(link) = waiting.pop().filter(|_| budget.spend(1)) {
            if !links.insert(link) {
                continue;
            }
            if let Some((inner, clash)) = self.trial(link) {
                budget.spend(2 * (inner.steps.len() + self.start.len()) as u64);
                let inside = inner.closure(inner.links_to(clash), budget);
                waiting.extend(inside.into_iter().filter(|inside| inside.at < link.at));
            } else {
                let grounds = self.grounds(link);
                // Finding the witness of such a step may cross the whole board.
                let witnesses = grounds.iter().filter(|&&at| self.is_told_inline(at)).count();
                budget.spend(STEPS_FOR_A_LINK + (witnesses * self.start.len()) as u64);
                waiting.extend(self.links_under(&grounds));
            }
        }
        links
    }

    /// If the link is a trial, the log as it went on inside it.
    pub fn trial(&self, link: Link) -> Option<(Self, Clash)> {
        let trial = self.trials.iter().find(|t| t.proves == link.at && link.settles.is_none())?;
        let earlier = &self.trials[..self.trials.partition_point(|t| t.proves < link.at)];
        let steps = [&self.steps[..link.at], &trial.steps].concat();
        Some((Self::new(self.puzzle, self.start, steps, earlier), trial.clash))
    }

    /// All the links that lead to the clash at the end of the log. It is asked only of a trial
    /// in an argument, and so costs no more than `argument` did.
    pub fn refutation(&self, clash: Clash) -> BTreeSet<Link> {
        self.closure(self.links_to(clash), &mut Budget::unlimited())
    }

    /// Finds the links behind a clash in the main log. Returns `None` if the budget runs out.
    pub fn refutation_within(&self, clash: Clash, budget: &mut Budget) -> Option<BTreeSet<Link>> {
        Some(self.closure(self.links_to(clash), budget)).filter(|_| !budget.is_spent())
    }

    /// The links that the clash rests on directly.
    fn links_to(&self, clash: Clash) -> Vec<Link> {
        match clash {
            Clash::NoWayLeft(tile) => self.links_under(&self.grounds_for_no_way(tile)),
            _ => {
                self.clash_run(clash).steps.into_iter().filter_map(|at| self.link_for(at)).collect()
            }
        }
    }

    /// The loop or the island that the last step completed.
    pub fn clash_run(&self, clash: Clash) -> Run {
        let last = self.steps.len() - 1;
        let LogEntry { tile, fact, .. } = self.steps[last];
        match (clash, fact) {
            (Clash::Loop, Fact::Edge { side, .. }) => {
                let other = self.puzzle.across(tile, side);
                let mut run = other.and_then(|o| self.path(tile, o, last)).unwrap_or_default();
                run.steps.push(last);
                run
            }
            _ => self.group(vec![tile], last + 1),
        }
    }

    /// The tiles and steps that show why a way was ruled out as a loop, an island or a dead end.
    pub fn witness(&self, at: usize) -> Run {
        let LogEntry { rule, tile, fact: Fact::RuledOut(way) } = self.steps[at] else {
            return Run::default();
        };
        let touched = self.puzzle.beyond(tile, way);
        let joined: Vec<usize> = self.joins(tile, at).map(|(_, other)| other).collect();
        let mut tips = vec![tile];
        tips.extend(touched.map(|(_, other)| other).filter(|other| !joined.contains(other)));
        match rule {
            Rule::Loop => {
                let pairs = (0..tips.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
                let paths = pairs.filter_map(|(one, other)| self.path(tips[one], tips[other], at));
                paths.min_by_key(|run| run.tiles.len()).unwrap_or_default()
            }
            Rule::Island => self.group(tips, at),
            _ => self.dead_ends(tile, way, at),
        }
    }

    /// The known joins of a tile before step `end`: each step, with the tile at its other end.
    fn joins(&self, tile: usize, end: usize) -> impl Iterator<Item = (usize, usize)> {
        self.before(tile, end).filter_map(move |(at, _)| match self.steps[at] {
            LogEntry { tile: from, fact: Fact::Edge { side, pipe: true }, .. } => {
                Some((at, if from == tile { self.puzzle.across(tile, side)? } else { from }))
            }
            _ => None,
        })
    }

    /// Everything that is joined to any of `tiles`.
    fn group(&self, mut tiles: Vec<usize>, end: usize) -> Run {
        let mut seen = vec![false; self.start.len()];
        tiles.iter().for_each(|&tile| seen[tile] = true);
        let (mut steps, mut next) = (Vec::new(), 0);
        while let Some(&tile) = tiles.get(next) {
            for (at, other) in self.joins(tile, end) {
                steps.push(at);
                if !std::mem::replace(&mut seen[other], true) {
                    tiles.push(other);
                }
            }
            next += 1;
        }
        Run { tiles, steps }
    }

    /// The run of known pipe from one tile to another.
    fn path(&self, from: usize, to: usize, end: usize) -> Option<Run> {
        let mut toward_end: Vec<Option<(usize, usize)>> = vec![None; self.start.len()];
        let mut waiting = vec![to];
        while let Some(tile) = waiting.pop() {
            for (at, other) in self.joins(tile, end) {
                if other != to && toward_end[other].is_none() {
                    toward_end[other] = Some((at, tile));
                    waiting.push(other);
                }
            }
        }
        let mut run = Run { tiles: vec![from], steps: Vec::new() };
        while run.tiles.last() != Some(&to) {
            let (at, next) = toward_end[*run.tiles.last()?]?;
            run.steps.push(at);
            run.tiles.push(next);
        }
        Some(run)
    }

    /// Every tile that a way could lead to, and the steps that keep each from leading further.
    fn dead_ends(&self, tile: usize, way: Sides, at: usize) -> Run {
        let mut run = Run::default();
        let mut entered = vec![Sides::NONE; self.start.len()];
        let mut waiting: Vec<(Side, usize)> = self.puzzle.beyond(tile, way).collect();
        while let Some((side, next)) = waiting.pop() {
            let entry = side.opposite();
            if entered[next].has(entry) {
                continue;
            }
            if entered[next].is_empty() {
                run.tiles.push(next);
            }
            entered[next] = entered[next].with(entry);
            let left = self.ways_after(next, at - 1) & Ways::with_pipe(entry, true);
            run.steps.extend(self.enough(next, at - 1, left | Ways::with_pipe(entry, false)));
            waiting
                .extend(left.iter().flat_map(|way| self.puzzle.beyond(next, way.without(entry))));
        }
        run
    }

    /// The step that names an argument's technique: the last of its hardest.
    pub fn hardest_step(&self, argument: &BTreeSet<Link>) -> LogEntry {
        let steps =
            argument.iter().flat_map(|&link| self.grounds(link).into_iter().chain([link.at]));
        self.steps[steps.max_by_key(|&at| (self.steps[at].rule, at)).unwrap_or(0)]
    }

    pub fn rests_on_an_edge_mark(&self, argument: &BTreeSet<Link>) -> bool {
        let mut grounds = argument.iter().flat_map(|&link| self.grounds(link));
        grounds.any(|at| match self.steps[at] {
            LogEntry { rule: Rule::Border, tile, fact: Fact::Edge { side, .. } } => {
                self.puzzle.across(tile, side).is_some()
            }
            _ => false,
        })
    }

    /// The tiles that an argument's sentences speak of.
    pub fn tiles_behind(&self, argument: &BTreeSet<Link>) -> Vec<usize> {
        let mut tiles = BTreeSet::new();
        for &link in argument {
            if let Some((inner, clash)) = self.trial(link) {
                tiles.extend(inner.refutation(clash).iter().map(|&link| inner.subject(link)));
                match clash {
                    Clash::NoWayLeft(tile) => tiles.extend([tile]),
                    _ => tiles.extend(inner.clash_run(clash).tiles),
                }
                continue;
            }
            for at in self.grounds(link) {
                let LogEntry { tile, fact, .. } = self.steps[at];
                tiles.insert(tile);
                match fact {
                    Fact::Edge { side, .. } => tiles.extend(self.puzzle.across(tile, side)),
                    _ if self.is_told_inline(at) => tiles.extend(self.witness(at).tiles),
                    _ => {}
                }
            }
        }
        tiles.into_iter().collect()
    }
}
