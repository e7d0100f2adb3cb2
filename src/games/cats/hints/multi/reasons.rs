//! A step in words, from the position in which it is taken.

use super::counts::band_name;
use super::unit_list;
use crate::games::cats::hints::reasons::any_of;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::games::cats::solver::multi::{Finding, Method, State, Step, Why};
use crate::games::cats::speech::cell_names;
use crate::puzzle::words::{self, capitalised};

pub struct Explainer<'a> {
    pub puzzle: &'a Puzzle,
    pub state: State<'a>,
}

impl Explainer<'_> {
    pub fn cells(&self, cells: CellSet) -> String {
        cell_names(self.puzzle, cells)
    }

    pub fn names(&self, units: UnitSet) -> String {
        band_name(self.puzzle, units)
    }

    /// "Row 3 needs 2 cats", "Rows 1 and 2 need 3 more cats".
    pub fn needs(&self, units: UnitSet) -> String {
        let need = self.state.needs.total(units);
        let noun = if need == units.len() * self.puzzle.quota() { "cat" } else { "more cat" };
        let verb = if units.len() == 1 { "needs" } else { "need" };
        format!("{} {verb} {}", capitalised(&self.names(units)), words::count(need, noun))
    }

    /// Where to look.
    pub fn nudge(&self, Step { method, why, .. }: Step) -> String {
        let names = self.names(why.units());
        match why {
            Why::LastCells(_) => format!("Look at {names}."),
            Why::Seatings(_) => format!("Try each way to seat the cats of {names}."),
            Why::Blocks(_) | Why::PairBlocks(_) => {
                format!("Cover the free cells of {names} with 2×2 blocks.")
            }
            Why::Crowding(_) => {
                format!("Where would a cat, or a cross, leave {names} too little room?")
            }
            Why::PairCrowding(_) => format!("Where would a cat leave {names} too few 2×2 blocks?"),
            Why::Count(_) if method == Method::Undercount => {
                format!("How many cats must each region put in {names}?")
            }
            Why::Count(_) if method == Method::Overcount => {
                format!("How many cats can each region give to {names}?")
            }
            Why::Count(_) => {
                format!("Count the regions against {names}, and see what is left over.")
            }
            Why::Joint(_) => format!("Try to seat the cats of {names} together."),
            Why::Trial { cell, .. } => {
                format!("Suppose a cat at {}, and follow it.", self.puzzle.map.cell(cell))
            }
        }
    }

    /// The cells that the nudge points at.
    pub fn look(&self, why: Why) -> CellSet {
        match why {
            Why::Trial { cell, .. } => CellSet::of(cell),
            _ => self.state.free_in_all(why.units()),
        }
    }

    /// The cells that the reason rests on.
    pub fn causes(&self, why: Why) -> CellSet {
        match why {
            Why::Count(count) => self.causes_of_count(count),
            _ => self.look(why),
        }
    }

    /// The blocks that the reason names, or the band that it counts.
    pub fn outlines(&self, Step { why, finding, .. }: Step) -> Vec<CellSet> {
        let (state, free) = (&self.state, self.state.free_in_all(why.units()));
        match (why, self.example(finding)) {
            (Why::Blocks(unit), _) => state.unit_blocks(unit).map_or(Vec::new(), |found| found.0),
            (Why::PairBlocks(pair), _) => state.blocks_along(pair, free).collect(),
            (Why::PairCrowding(pair), Some((cell, _))) => {
                state.blocks_along(pair, free - state.shadow(cell)).collect()
            }
            (Why::Count(count), _) => vec![self.puzzle.map.cells_of(count.lines)],
            _ => Vec::new(),
        }
    }

    /// Why the step follows, and what it is.
    pub fn reason(&self, step: Step) -> String {
        match step.finding {
            Finding::Crosses(cells) => {
                format!("{} Cross {}.", self.premise(step), self.cells(cells))
            }
            _ => self.link(step),
        }
    }

    /// The same, as a step in a trial.
    pub fn link(&self, step: Step) -> String {
        let premise = self.premise(step);
        match step.finding {
            Finding::Cats(cats) if cats.has_several() => {
                format!("{premise} So cats go at {}.", self.cells(cats))
            }
            Finding::Cats(cat) => format!("{premise} So a cat goes at {}.", self.cells(cat)),
            Finding::Crosses(cells) => format!("{premise} That rules out {}.", self.cells(cells)),
            Finding::DeadEnd => format!("{premise} That is a dead end."),
        }
    }

    /// Whole sentences, up to the conclusion.
    fn premise(&self, step: Step) -> String {
        let Step { why, finding, .. } = step;
        let (units, state) = (why.units(), &self.state);
        let (free, need, needs) =
            (state.free_in_all(units), state.needs.total(units), self.needs(units));
        match why {
            Why::Count(count) => self.count(count, finding),
            Why::Joint(_) => self.joint(units, finding),
            Why::PairBlocks(_) => self.blocks(units, &self.outlines(step), finding),
            Why::PairCrowding(pair) => self.pair_crowding(pair, &self.outlines(step), finding),
            _ if finding == Finding::DeadEnd => {
                format!("{needs}, but there is {}.", self.room(free, need))
            }
            Why::LastCells(_) => {
                format!("{needs}, and has just {}.", words::count(need, "free cell"))
            }
            Why::Blocks(_) => self.blocks(units, &self.outlines(step), finding),
            Why::Seatings(_) | Why::Crowding(_) | Why::Trial { .. } => {
                format!("{needs}. {}", self.agreement(free, need, finding))
            }
        }
    }

    /// "A1 or B1; C2".
    fn each_block(&self, blocks: &[CellSet]) -> String {
        blocks.iter().map(|&block| any_of(self.puzzle, block)).collect::<Vec<_>>().join("; ")
    }

    /// "only 2 blocks: A1 or B1; C2".
    fn too_few(&self, blocks: &[CellSet]) -> String {
        match blocks.len() {
            0 => "no free cell".to_owned(),
            count => format!("only {}: {}", words::count(count, "block"), self.each_block(blocks)),
        }
    }

    fn blocks(&self, units: UnitSet, blocks: &[CellSet], finding: Finding) -> String {
        let (state, needs) = (&self.state, self.needs(units));
        let rule = "a 2×2 block holds one at most";
        if blocks.len() < state.needs.total(units) {
            return format!("{needs}, and {rule}. But they have {}.", self.too_few(blocks));
        }
        let covered = format!(
            "{needs}, and {rule}. The free cells fit in {}, so each has one: {}.",
            words::count(blocks.len(), "block"),
            self.each_block(blocks),
        );
        let Finding::Crosses(crosses) = finding else {
            let clash = " The blocks of one cell cannot all have a cat.";
            return covered + if finding == Finding::DeadEnd { clash } else { "" };
        };
        let touched: CellSet =
            blocks.iter().flat_map(|&block| state.touched_by(block).iter()).collect();
        let is_needed = |&unit: &Unit| state.free_in(unit).meets(&(crosses - touched));
        let filled: UnitSet = state.filled_by(blocks).iter().filter(is_needed).collect();
        let effects = [
            (!filled.is_empty()).then(|| format!("fill {}", unit_list(self.puzzle, filled))),
            (!touched.is_empty()).then(|| format!("touch {}", self.cells(touched))),
        ];
        format!("{covered} Wherever they sit, they {}.", words::list(effects.into_iter().flatten()))
    }

    fn pair_crowding(&self, pair: UnitSet, blocks: &[CellSet], finding: Finding) -> String {
        let Some((cell, likewise)) = self.example(finding) else { return String::new() };
        let free = self.state.free_in_all(pair);
        let left = self.state.needs.total(pair) - usize::from(free.contains(cell));
        let whom =
            if free.contains(cell) { format!("the other {left}") } else { "them".to_owned() };
        format!(
            "{}, and a 2×2 block holds one at most. A cat at {} would leave {whom} {}.{likewise}",
            self.needs(pair),
            self.puzzle.map.cell(cell),
            self.too_few(blocks),
        )
    }
}
