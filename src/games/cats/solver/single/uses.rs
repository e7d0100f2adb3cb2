//! Every step that one technique gives in a position, where the engine stops at the first.

use super::{State, Step, Why, advanced, basic, groups, names, trial};
use crate::games::cats::model::cell_set::CellSet;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{LONGEST_REFUTATION, Technique};

pub fn of(state: &State<'_>, technique: &Technique, budget: &mut Budget) -> Vec<Step> {
    let units = || state.open.iter();
    let mut steps: Vec<Step> = match *technique {
        names::LAST_CELL => units().filter_map(|unit| basic::last_cell_of(state, unit)).collect(),
        names::CONFINED => units().flat_map(|unit| basic::confining(state, unit)).collect(),
        names::SQUEEZE => {
            let out = |unit| state.map.attacked_by_all(state.free_in(unit), state.free);
            units().map(|unit| Step { why: Why::Squeeze(unit), out: out(unit) }).collect()
        }
        names::GROUP => groups::every_group(state),
        names::BLOCKS => advanced::every_cover(state, budget),
        names::PAIR => {
            let pairs =
                units().flat_map(|a| units().take_while(move |&b| b != a).map(move |b| (b, a)));
            let out = |a, b| advanced::out_of_pair(state, state.free_in(a), state.free_in(b));
            pairs.map(|(a, b)| Step { why: Why::Pair(a, b), out: out(a, b) }).collect()
        }
        names::CROSSING => advanced::every_crossing(state),
        names::TRIAL => (state.free.iter())
            .filter_map(|cell| trial::refute(state, cell, true, budget))
            .filter(|trial| trial.chain.len() + 2 <= LONGEST_REFUTATION)
            .map(|trial| Step {
                out: CellSet::of(trial.supposed),
                why: Why::Trial(Box::new(trial)),
            })
            .collect(),
        _ => Vec::new(),
    };
    steps.retain(|step| !step.out.is_empty() || matches!(step.why, Why::LastCell(..)));
    // Where several give one mark, the simplest is told.
    steps.sort_by_key(|step| step.why.sources().len());
    steps
}

/// The cells that a step's crosses leave as the last of their units.
pub fn cats_after(state: &State<'_>, step: &Step) -> CellSet {
    if matches!(step.why, Why::LastCell(..)) {
        return CellSet::EMPTY;
    }
    let left =
        |unit| Some(state.free_in(unit)).filter(CellSet::has_several).map(|free| free - step.out);
    let last = state.open.iter().filter_map(left).filter(|left| !left.has_several());
    last.fold(CellSet::EMPTY, |all, cell| all | cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::drills;
    use crate::games::cats::Cats;
    use crate::games::cats::model::geometry::UnitSet;
    use crate::games::cats::rules::{Mark, holding};
    use crate::games::drill_tests::opened;

    /// By brute force, and with no regard to any other unit.
    fn can_seat(state: State<'_>, units: UnitSet) -> bool {
        (units & state.open).iter().next().is_none_or(|unit| {
            state.free_in(unit).iter().any(|cat| {
                let mut next = state;
                next.place(cat);
                can_seat(next, units)
            })
        })
    }

    #[test]
    fn a_step_follows_from_the_units_that_it_cites_and_so_does_each_step_of_a_trial() {
        use names::*;
        let holds = |state: State<'_>, step: &Step| {
            let with = |cell, is_cat| {
                let mut state = state;
                state.suppose(cell, is_cat);
                can_seat(state, step.why.sources())
            };
            match step.why {
                Why::LastCell(_, cat) => !with(cat, false),
                _ => step.out.iter().all(|cell| !with(cell, true)),
            }
        };
        for technique in [LAST_CELL, CONFINED, SQUEEZE, GROUP, BLOCKS, PAIR, CROSSING, TRIAL] {
            for drill in drills::stored("cats", technique.slug).iter().take(4) {
                let (puzzle, _, marks) = opened::<Cats>(drill);
                let allowed = puzzle.map.board() - holding(&marks, Mark::Cross);
                let start = State::new(&puzzle.map, holding(&marks, Mark::Cat), allowed);
                let steps = of(&start, &technique, &mut Budget::unlimited());
                assert!(!steps.is_empty());
                for step in &steps {
                    let Why::Trial(trial) = &step.why else {
                        assert!(holds(start, step), "{step:?}");
                        continue;
                    };
                    // Only the cells that the chain names are taken away.
                    let mut state = start;
                    state.free -= trial.attacked;
                    for link in &trial.chain {
                        assert!(holds(state, link), "{link:?} in {trial:?}");
                        state.free -= link.out;
                    }
                    assert!(!can_seat(state, trial.end.units), "{trial:?}");
                }
            }
        }
    }
}
