//! A step in words, from the position in which it is taken.

use super::counts::band_name;
use super::single;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::UnitSet;
use crate::games::cats::solver::deduction::{Finding, Method, State, Step, Why};
use crate::games::cats::speech::{cell_names, cell_runs, unit_names};
use crate::puzzle::words::{self, capitalised};

/// Names the kind of the first of the units.
pub fn kind_name(units: UnitSet) -> &'static str {
    units.iter().next().map_or("line", |unit| ["region", "row", "column"][unit.kind() as usize])
}

/// Lists cells, as in "A1, B1 or C2". A longer list is shortened to runs.
pub fn any_of(puzzle: &Puzzle, cells: CellSet) -> String {
    match &cell_runs(puzzle, cells).collect::<Vec<_>>()[..] {
        _ if cells.len() <= 4 => words::join(cells.iter().map(|cell| puzzle.map.cell(cell)), "or"),
        [run] => format!("one of {run}"),
        runs => words::join(runs, "or"),
    }
}

pub struct Explainer<'a> {
    pub puzzle: &'a Puzzle,
    pub state: State<'a>,
}

impl Explainer<'_> {
    pub fn cells(&self, cells: CellSet) -> String {
        cell_names(self.puzzle, cells)
    }

    pub fn names(&self, units: UnitSet) -> String {
        if self.puzzle.quota() == 1 {
            unit_names(self.puzzle, units)
        } else {
            band_name(self.puzzle, units)
        }
    }

    /// Says "Row 3 needs 2 cats" or "Rows 1 and 2 need 3 more cats".
    pub fn needs(&self, units: UnitSet) -> String {
        let need = self.state.needs.total(units);
        let noun = if need == units.len() * self.puzzle.quota() { "cat" } else { "more cat" };
        let verb = if units.len() == 1 { "needs" } else { "need" };
        format!("{} {verb} {}", capitalised(&self.names(units)), words::count(need, noun))
    }

    /// Says where to look.
    pub fn nudge(&self, why: &Why) -> String {
        let names = self.names(why.units());
        match *why {
            Why::LastCell(_) | Why::LastCells(_) | Why::Shortage { .. } => {
                format!("Look at {names}.")
            }
            Why::Confined { .. } => format!("Look at where the free cells of {names} lie."),
            Why::Squeeze(_) => format!("Where would a cat leave {names} with no free cell?"),
            Why::Group { outer, .. } => {
                format!("How many {}s do the free cells of {names} reach?", kind_name(outer))
            }
            Why::Pair(..) => format!("Try the ways to seat the cats of {names}."),
            Why::Crossing { .. } => format!("How few rows and columns cover {names}?"),
            Why::Seatings(_) => format!("Try each way to seat the cats of {names}."),
            Why::Blocks { .. } | Why::BlockCover(_) | Why::PairBlocks(_) => {
                format!("Cover the free cells of {names} with 2×2 blocks.")
            }
            Why::Crowding(_) => {
                format!("Where would a cat, or a cross, leave {names} too little room?")
            }
            Why::PairCrowding(_) => format!("Where would a cat leave {names} too few 2×2 blocks?"),
            Why::Count(_, Method::Undercount) => {
                format!("How many cats must each region put in {names}?")
            }
            Why::Count(_, Method::Overcount) => {
                format!("How many cats can each region give to {names}?")
            }
            Why::Count(..) => {
                format!("Count the regions against {names}, and see what is left over.")
            }
            Why::Joint(_) => format!("Try to seat the cats of {names} together."),
            Why::JointLeftovers([one, other]) => {
                let first = self.names(one.units());
                let what = if other.is_count() { "the leftover" } else { "the cats" };
                format!(
                    "Count the regions against {first}. Seat the leftover together with {what} of {}.",
                    self.names(other.units())
                )
            }
            Why::KnockOn(cell, source) => {
                let what = if source.is_count() { "leftover" } else { "cats" };
                let cell = self.puzzle.map.cell(cell);
                format!("Where would a cat at {cell} push the {what} of {names}?")
            }
            Why::Trial { cell, .. } => {
                format!("Suppose a cat at {}, and follow it.", self.puzzle.map.cell(cell))
            }
        }
    }

    /// The cells that the nudge points at.
    pub fn look(&self, why: &Why) -> CellSet {
        match *why {
            Why::Trial { cell, .. } => CellSet::of(cell),
            Why::KnockOn(cell, source) => {
                CellSet::of(cell) | self.state.free_in_all(source.units())
            }
            Why::LastCell(unit) => self.puzzle.map.cells(unit),
            _ => self.state.free_in_all(why.units()),
        }
    }

    /// The cells that the reason rests on.
    pub fn causes(&self, why: &Why) -> CellSet {
        match *why {
            Why::Count(count, _) => self.causes_of_count(count),
            Why::KnockOn(cell, source) => self.left_short(cell, source),
            Why::JointLeftovers(_) => {
                self.demanded(why).into_iter().flat_map(CellSet::iter).collect()
            }
            _ => self.look(why),
        }
    }

    /// Says why the step follows, and what it is.
    pub fn reason(&self, step: &Step) -> String {
        match step.finding {
            Finding::Crosses(cells) => {
                format!("{} Cross {}.", self.premise(step), self.cells(cells))
            }
            _ => self.link(step),
        }
    }

    /// Says the same for a step in a trial.
    pub fn link(&self, step: &Step) -> String {
        let premise = self.premise(step);
        match step.finding {
            // These premises end in their own conclusions.
            _ if matches!(step.why, Why::LastCell(_) | Why::Shortage { .. }) => premise,
            Finding::Cats(cats) if cats.has_several() => {
                format!("{premise} So cats go at {}.", self.cells(cats))
            }
            Finding::Cats(cat) => format!("{premise} So a cat goes at {}.", self.cells(cat)),
            Finding::Crosses(cells) => format!("{premise} That rules out {}.", self.cells(cells)),
            Finding::DeadEnd => format!("{premise} That is a dead end."),
        }
    }

    /// Gives the whole sentences that come before the conclusion.
    fn premise(&self, step: &Step) -> String {
        if let Some(premise) = single::premise(self.puzzle, &self.state, step) {
            return premise;
        }
        let Step { ref why, finding } = *step;
        let (units, state) = (why.units(), &self.state);
        let (free, need, needs) =
            (state.free_in_all(units), state.needs.total(units), self.needs(units));
        match *why {
            Why::Count(count, _) => self.count(count, finding),
            Why::Joint(_) => self.joint(units, finding),
            Why::JointLeftovers(sources) => {
                self.joint_leftovers(sources, finding).unwrap_or_default()
            }
            Why::KnockOn(cell, source) => self.knock_on(cell, source).unwrap_or_default(),
            Why::PairBlocks(_) => self.blocks(units, &self.outlines(step), finding),
            Why::PairCrowding(pair) => self.pair_crowding(pair, &self.outlines(step), finding),
            _ if finding == Finding::DeadEnd => {
                format!("{needs}, but there is {}.", self.room(free, need))
            }
            Why::LastCells(_) => {
                format!("{needs}, and has just {}.", words::count(need, "free cell"))
            }
            Why::BlockCover(_) => self.blocks(units, &self.outlines(step), finding),
            _ => {
                format!("{needs}. {}", self.agreement(free, need, finding))
            }
        }
    }
}
