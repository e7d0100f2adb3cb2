//! Every step that one technique gives in a position, where the engine stops at the first.

use super::{Finding, Method, State, Step, Why, advanced, basic, groups};
use crate::games::cats::model::cell_set::CellSet;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::LONGEST_REFUTATION;

pub fn of(state: &State<'_>, method: Method, budget: &mut Budget) -> Vec<Step> {
    let units = || state.needs.open().iter();
    let mut steps: Vec<Step> = match method {
        Method::LastCell => units().filter_map(|unit| basic::last_cell_of(state, unit)).collect(),
        Method::Confined => units().flat_map(|unit| basic::confining(state, unit)).collect(),
        Method::Squeeze => {
            let out = |unit| state.map.attacked_by_all(state.free_in(unit), state.free);
            units().filter_map(|unit| Step::crossing(Why::Squeeze(unit), out(unit))).collect()
        }
        Method::Group => groups::every_group(state),
        Method::Blocks => advanced::every_cover(state, budget),
        Method::Pair => {
            let pairs =
                units().flat_map(|a| units().take_while(move |&b| b != a).map(move |b| (b, a)));
            let out = |a, b| advanced::out_of_pair(state, state.free_in(a), state.free_in(b));
            pairs.filter_map(|(a, b)| Step::crossing(Why::Pair(a, b), out(a, b))).collect()
        }
        Method::Crossing => advanced::every_crossing(state),
        Method::Trial => (state.free.iter())
            .filter_map(|cell| state.refutation(cell, true, budget))
            .filter(|trial| trial.steps.len() < LONGEST_REFUTATION)
            .map(|trial| trial.conclusion())
            .collect(),
        _ => Vec::new(),
    };
    // Where several give one mark, the simplest is told.
    steps.sort_by_key(|step| step.why.units().len());
    steps
}

/// The cells that a step's crosses leave as the last of their units.
pub fn cats_after(state: &State<'_>, step: &Step) -> CellSet {
    let Finding::Crosses(out) = step.finding else { return CellSet::EMPTY };
    let left = |unit| Some(state.free_in(unit)).filter(CellSet::has_several).map(|free| free - out);
    let last = state.needs.open().iter().filter_map(left).filter(|left| !left.has_several());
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
        (units & state.needs.open()).iter().next().is_none_or(|unit| {
            state.free_in(unit).iter().any(|cat| {
                let mut next = state;
                next.place(cat);
                can_seat(next, units)
            })
        })
    }

    #[test]
    fn a_step_follows_from_the_units_that_it_cites_and_so_does_each_step_of_a_trial() {
        use Method::*;
        let holds = |state: State<'_>, step: &Step| {
            let with = |cell, is_cat| can_seat(state.supposing(cell, is_cat), step.why.units());
            match step.finding {
                Finding::Cats(cats) => cats.iter().all(|cat| !with(cat, false)),
                Finding::Crosses(cells) => cells.iter().all(|cell| !with(cell, true)),
                Finding::DeadEnd => !can_seat(state, step.why.units()),
            }
        };
        for method in [LastCell, Confined, Squeeze, Group, Blocks, Pair, Crossing, Trial] {
            let stored = drills::stored("cats", method.technique().slug);
            let with_one_cat = stored.iter().map(opened::<Cats>).filter(|it| it.0.quota() == 1);
            for (puzzle, _, marks) in with_one_cat.take(4) {
                let allowed = puzzle.map.board() - holding(&marks, Mark::Cross);
                let start = State::new(&puzzle.map, holding(&marks, Mark::Cat), allowed);
                let steps = of(&start, method, &mut Budget::unlimited());
                assert!(!steps.is_empty());
                for step in &steps {
                    let Why::Trial { cell, ceiling, .. } = step.why else {
                        assert!(holds(start, step), "{step:?}");
                        continue;
                    };
                    // Only the cells that the chain names are taken away.
                    let trial =
                        start.trial((cell, true), ceiling, &mut Budget::unlimited()).unwrap();
                    let ruled_out = |cat| puzzle.map.attacks(cat) & trial.needed;
                    let mut state = start;
                    state.free -= ruled_out(cell);
                    for link in &trial.steps {
                        assert!(holds(state, link), "{link:?} in {trial:?}");
                        state.free -= match link.finding {
                            Finding::Cats(cat) => ruled_out(cat.first().unwrap()),
                            other => other.cells(),
                        };
                    }
                    assert!(!can_seat(state, trial.end()), "{trial:?}");
                }
            }
        }
    }
}
