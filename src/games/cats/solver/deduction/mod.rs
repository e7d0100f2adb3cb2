//! The deduction engine behind hints, grades, worked examples and the generators' promise. It is
//! the same for every quota, and takes the techniques from the quota's `Table`.

mod method;
pub mod names;
mod proof;
mod state;
mod step;
mod trial;

pub use method::Method;
pub use state::State;
pub use step::{Finding, Step, Why};
pub use trial::Trial;

use super::{multi, single};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::Map;
use crate::puzzle::Difficulty;
use crate::puzzle::budget::Budget;

/// The budget for all the deduction on one board. Its unit is about a nanosecond.
pub const DEDUCTION_BUDGET: u64 = 300_000_000;

/// Evaluates an expression with a constant that is the number of words in a board's sets of cells.
/// Small boards are solved faster on small sets.
macro_rules! with_width {
    ($map:expr, $width:ident => $work:expr) => {
        match $map.area().div_ceil(64) {
            ..=2 => {
                const $width: usize = 2;
                $work
            }
            3..=4 => {
                const $width: usize = 4;
                $work
            }
            _ => {
                const $width: usize = $crate::games::cats::model::cell_set::WORDS;
                $work
            }
        }
    };
}
pub(crate) use with_width;

/// The techniques of a quota, and the choices that suit them.
pub struct Table<const W: usize> {
    /// Finds the easiest step up to a ceiling that is no trial.
    pub direct_step: fn(&mut State<'_, W>, Method, &mut Budget) -> Option<Step>,
    /// Finds every step that one technique gives, the plainest first.
    pub uses: fn(&State<'_>, Method, &mut Budget) -> Vec<Step>,
    /// Finds the other marks that a step shows, which a drill accepts too.
    pub also_shown: fn(&State<'_>, &Step) -> Finding,
    /// Finds the steps that lead to the next cat. The last of them places it.
    pub next_cat: fn(&State<'_, W>, Method, &mut Budget) -> Option<Vec<Step>>,
    /// Finds what the same idea shows in another position, if it still holds there.
    pub again: fn(&State<'_, W>, &Why, &mut Budget) -> Option<Step>,
    pub replay_cost: fn(&State<'_, W>, Method) -> u64,
    /// Chooses the trial to make when no other step is left.
    pub best_trial: fn(&State<'_, W>, &mut Budget) -> Option<Step>,
    /// A trial tries the steps up to each of these in turn, so that its chain is a simple one.
    pub trial_ceilings: [Method; 3],
    /// The most steps that a trial follows, before it is trimmed.
    pub longest_trial: usize,
    /// Finds a dead end that is plain to see, as a trial does before each step.
    pub dead_end: fn(&State<'_, W>, Method) -> Option<Why>,
    pub dead_end_cost: fn(&State<'_, W>, Method) -> u64,
    /// Leaves out of a trial from this position the steps that its dead end does not rest on.
    pub trim_trial: fn(&State<'_, W>, Trial, &mut Budget) -> Trial,
}

impl<const W: usize> State<'_, W> {
    #[inline]
    pub fn table(&self) -> &'static Table<W> {
        if self.map.quota == 1 { const { &single::table() } } else { const { &multi::table() } }
    }

    /// Finds the easiest step that is no harder than `ceiling`.
    pub fn step(&mut self, ceiling: Method, budget: &mut Budget) -> Option<Step> {
        let table = self.table();
        (table.direct_step)(self, ceiling, budget)
            .or_else(|| (ceiling == Method::Trial).then(|| (table.best_trial)(self, budget))?)
    }
}

/// How far deduction got.
#[derive(Default)]
pub struct Outcome {
    /// The technique of each step, in order.
    pub methods: Vec<Method>,
    pub longest_trial: usize,
    pub cats: CellSet,
    pub free: CellSet,
    pub is_solved: bool,
    pub is_dead_end: bool,
}

impl Outcome {
    pub fn count(&self, method: Method) -> usize {
        self.methods.iter().filter(|&&taken| taken == method).count()
    }

    /// A finished board has the grade of its hardest step, but a second group makes it hard.
    pub fn grade(&self) -> Option<Difficulty> {
        let least = if self.count(Method::Group) > 1 { Difficulty::Hard } else { Difficulty::Easy };
        let grades = self.methods.iter().map(|method| method.grade());
        self.is_solved.then(|| grades.fold(least, Difficulty::max))
    }
}

/// Takes the easiest step for as long as there is one. `ceiling` gives the hardest technique that
/// may follow the steps so far. `cats` must break no rule.
pub fn deduce(
    map: &Map,
    cats: CellSet,
    allowed: CellSet,
    ceiling: &dyn Fn(&Outcome) -> Method,
    budget: &mut Budget,
) -> Outcome {
    with_width!(map, W => run(State::<W>::new(map, cats, allowed), |state, outcome| {
        state.step(ceiling(outcome), budget)
    }))
}

/// Deduces from an empty board, with a trial wherever no step up to `ceiling` is left.
pub fn deduce_with_trials(map: &Map, ceiling: Method, budget: &mut Budget) -> Outcome {
    with_width!(map, W => run(State::<W>::new(map, CellSet::EMPTY, map.board()), |state, _| {
        state.step(ceiling, budget).or_else(|| (state.table().best_trial)(state, budget))
    }))
}

fn run<const W: usize>(
    mut state: State<'_, W>,
    mut next: impl FnMut(&mut State<'_, W>, &Outcome) -> Option<Step>,
) -> Outcome {
    let mut outcome = Outcome::default();
    while !state.is_solved()
        && !outcome.is_dead_end
        && let Some(step) = next(&mut state, &outcome)
    {
        outcome.methods.push(step.why.method());
        if let Why::Trial { length, .. } = step.why {
            outcome.longest_trial = outcome.longest_trial.max(length);
        }
        state.apply(&step.finding);
        outcome.is_dead_end = step.finding == Finding::DeadEnd;
    }
    // The techniques for one cat do not look for a dead end, but a unit never gets its room back.
    outcome.is_dead_end |= state.unit_with_no_room().is_some();
    let (cats, free) = (state.cats.resized(), state.free.resized());
    Outcome { cats, free, is_solved: state.is_solved(), ..outcome }
}
