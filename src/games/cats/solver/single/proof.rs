//! The simplest proof of the next cat, with only the steps that it rests on.

use super::{Method, State, Step, Why, advanced, basic, easiest, trial};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::UnitSet;
use crate::puzzle::budget::Budget;

/// How many steps are looked at for a proof.
const MOST_STEPS: usize = 60;
/// Once one cat is in sight, so many more steps may show a nearer one.
const STEPS_PAST_THE_FIRST_CAT: usize = 8;

/// Returns `None` if no step up to `ceiling` leads to a cat.
pub fn next_cat(start: &State<'_>, ceiling: Method, budget: &mut Budget) -> Option<Vec<Step>> {
    if let Some(step) = basic::last_cell(start) {
        return Some(vec![step]);
    }
    let (steps, end) = explore(start, ceiling, budget);
    let goals = end.needs.open().iter().filter_map(|unit| basic::last_cell_of(&end, unit));
    let proofs = goals.filter_map(|goal| {
        let steps = [&steps[..], &[goal]].concat();
        let whole = start.replay(steps.iter().collect(), budget)?;
        Some(start.shortened(&steps, budget).unwrap_or(whole))
    });
    proofs.min_by_key(|proof| (hardest(proof), proof.len()))
}

fn hardest(steps: &[Step]) -> Option<Method> {
    steps.iter().map(|step| step.why.method().rank()).max()
}

/// Crosses cells by the easiest steps, and places no cat.
fn explore<'a>(start: &State<'a>, ceiling: Method, budget: &mut Budget) -> (Vec<Step>, State<'a>) {
    let (mut state, mut steps) = (*start, Vec::<Step>::new());
    let (mut ceiling, mut most) = (ceiling, MOST_STEPS);
    while steps.len() < most {
        let direct = easiest(&state, Method::Confined..=ceiling, budget);
        let by_trial = || (ceiling == Method::Trial).then(|| trial::best(&state, budget))?;
        let Some(step) = direct.or_else(by_trial) else { break };
        state.apply(&step.finding);
        steps.push(step);
        if basic::last_cell(&state).is_some() {
            ceiling = hardest(&steps).unwrap_or(ceiling).min(Method::Group);
            most = most.min(steps.len() + STEPS_PAST_THE_FIRST_CAT);
        }
    }
    (steps, state)
}

pub fn again(state: &State<'_>, why: &Why, budget: &mut Budget) -> Option<Step> {
    let map = state.map;
    let lie_in = |inner, outer: CellSet| state.free_in_all(inner).is_within(&outer);
    let group = |inner, outer| {
        lie_in(inner, map.cells_of(outer)).then(|| state.free_in_all(outer) - map.cells_of(inner))
    };
    let out = match *why {
        Why::LastCell(unit) => return basic::last_cell_of(state, unit),
        Why::Confined { inner, outer } => group(UnitSet::of(inner), UnitSet::of(outer)),
        Why::Group { inner, outer } => group(inner, outer),
        Why::Squeeze(unit) => Some(map.attacked_by_all(state.free_in(unit), state.free)),
        Why::Pair(a, b) => Some(advanced::out_of_pair(state, state.free_in(a), state.free_in(b))),
        Why::Crossing { regions, lines } => lie_in(regions, map.cells_of(lines))
            .then(|| advanced::out_of_crossing(state, regions, lines)),
        Why::Blocks { lines, .. } => return advanced::blocks_of(state, lines),
        Why::Trial { cell, length, .. } if state.free.contains(cell) => {
            let trial = state.refutation(cell, true, budget)?;
            // A much longer chain would make the proof no simpler.
            return (trial.steps.len() <= length + 1).then(|| trial.conclusion());
        }
        _ => None,
    };
    Step::crossing(why.clone(), out?)
}
