//! The simplest proof of the next cat, with only the steps that it rests on.

use std::cmp::Reverse;

use super::{Level, State, Step, Why, advanced, basic, trial};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::puzzle::budget::Budget;

/// How many steps are looked at for a proof.
const MOST_STEPS: usize = 60;
/// Once one cat is in sight, so many more steps may show a nearer one.
const STEPS_PAST_THE_FIRST_CAT: usize = 8;

/// The steps in order. The last places the cat. `None` if no step up to `ceiling` leads to one.
pub fn next_cat(start: &State<'_>, ceiling: Level, budget: &mut Budget) -> Option<Vec<Step>> {
    if let Some(step) = basic::last_cell(start) {
        return Some(vec![step]);
    }
    let (steps, end) = explore(start, ceiling, budget);
    let goals = end.open.iter().filter(|&unit| end.free_in(unit).len() == 1);
    let proofs = goals.filter_map(|goal| shortened(start, &steps, goal, budget));
    proofs.min_by_key(|proof| (proof.iter().map(|step| step.why.level()).max(), proof.len()))
}

/// Crosses cells by the easiest steps, and places no cat.
fn explore<'a>(start: &State<'a>, ceiling: Level, budget: &mut Budget) -> (Vec<Step>, State<'a>) {
    let (mut state, mut steps) = (*start, Vec::<Step>::new());
    let (mut ceiling, mut most) = (ceiling, MOST_STEPS);
    while steps.len() < most {
        let direct = state.step_within(Level::Confined..=ceiling, budget);
        let by_trial = || (ceiling == Level::Trial).then(|| trial::trial(&state, budget))?;
        let Some(step) = direct.or_else(by_trial) else { break };
        state.apply(&step);
        steps.push(step);
        if basic::last_cell(&state).is_some() {
            let hardest = steps.iter().map(|step| step.why.level()).max().unwrap_or(ceiling);
            ceiling = hardest.min(Level::Group);
            most = most.min(steps.len() + STEPS_PAST_THE_FIRST_CAT);
        }
    }
    (steps, state)
}

/// Drops each step in turn, the hardest first, if `goal` still gets its cat without it.
fn shortened(
    start: &State<'_>,
    steps: &[Step],
    goal: Unit,
    budget: &mut Budget,
) -> Option<Vec<Step>> {
    let mut is_kept = vec![true; steps.len()];
    let mut replay_kept = |is_kept: &[bool]| {
        let kept = steps.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept);
        replay(start, kept.map(|(step, _)| &step.why), goal, budget)
    };
    let mut proof = replay_kept(&is_kept)?;
    let mut order: Vec<usize> = (0..steps.len()).collect();
    order.sort_by_key(|&at| Reverse((steps[at].why.level(), at)));
    for at in order {
        is_kept[at] = false;
        match replay_kept(&is_kept) {
            Some(shorter) => proof = shorter,
            None => is_kept[at] = true,
        }
    }
    Some(proof)
}

/// Takes those of the steps that still hold, until `goal` has one cell left.
fn replay<'a>(
    start: &State<'_>,
    reasons: impl Iterator<Item = &'a Why>,
    goal: Unit,
    budget: &mut Budget,
) -> Option<Vec<Step>> {
    let (mut state, mut proof) = (*start, Vec::new());
    for why in reasons {
        budget.spend(20 * state.cats_left());
        let Some(step) = again(&state, why, budget) else { continue };
        state.apply(&step);
        proof.push(step);
        if !state.free_in(goal).has_several() {
            let cat = state.free_in(goal).first()?;
            proof.push(Step {
                why: Why::LastCell(goal, cat),
                out: state.map.attacks(cat) & state.free,
            });
            return Some(proof);
        }
    }
    None
}

/// The step that the same idea gives in another position, if it holds there and crosses something.
fn again(state: &State<'_>, why: &Why, budget: &mut Budget) -> Option<Step> {
    let map = state.map;
    let free_in = |units| map.cells_of(units) & state.free;
    let lie_in = |inner, outer: CellSet| free_in(inner).is_within(&outer);
    let group = |inner, outer| {
        lie_in(inner, map.cells_of(outer)).then(|| free_in(outer) - map.cells_of(inner))
    };
    let out = match *why {
        Why::LastCell(..) => None,
        Why::Confined { inner, outer } => group(UnitSet::of(inner), UnitSet::of(outer)),
        Why::Group { inner, outer } => group(inner, outer),
        Why::Squeeze(unit) => Some(map.attacked_by_all(state.free_in(unit), state.free)),
        Why::Pair(a, b) => Some(advanced::out_of_pair(state, state.free_in(a), state.free_in(b))),
        Why::Crossing { regions, lines } => lie_in(regions, map.cells_of(lines))
            .then(|| advanced::out_of_crossing(state, regions, lines)),
        Why::Blocks { lines, .. } => return advanced::blocks_of(state, lines),
        Why::Trial(ref earlier) => {
            let cell = Some(earlier.supposed).filter(|&cell| state.free.contains(cell))?;
            let trial = trial::refute(state, cell, true, budget)?;
            // It must not get by with a much longer story.
            let is_as_short = trial.chain.len() <= earlier.chain.len() + 1;
            return is_as_short
                .then(|| Step { out: CellSet::of(cell), why: Why::Trial(Box::new(trial)) });
        }
    };
    out.filter(|out| !out.is_empty()).map(|out| Step { why: why.clone(), out })
}
