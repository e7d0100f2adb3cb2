//! Hints for a quota of two or more.

mod counts;
mod reasons;
mod seatings;

use super::set_all;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::UnitSet;
use crate::games::cats::rules::{Mark, Seen, full_units, holding};
use crate::games::cats::solver::multi::{Finding, Method, State, Step, Why, with_width};
use crate::games::cats::solver::single::names::SHADOW;
use crate::games::cats::speech::{cell_names, unit_name};
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::Use;
use crate::puzzle::hint::{Hint, LONGEST_REFUTATION, Refutation, Supposed};
use crate::puzzle::{Change, Marks, Slot, words};
use reasons::Explainer;

/// "the blue region, row 6 and column D".
fn unit_list(puzzle: &Puzzle, units: UnitSet) -> String {
    words::list(units.iter().map(|unit| unit_name(puzzle, unit)))
}

fn slots(cells: CellSet) -> Vec<Slot> {
    cells.iter().map(Slot).collect()
}

/// The cells that a cat rules out and that still look free.
pub fn shadow_of(puzzle: &Puzzle, seen: &Seen, cat: usize) -> Option<Hint> {
    let map = &puzzle.map;
    let full = full_units(puzzle, seen.cats, map.units_at(cat));
    let unmarked =
        Some(seen.free(map.around(cat) | map.cells_of(full))).filter(|cells| !cells.is_empty())?;
    let fills = if full.is_empty() {
        String::new()
    } else {
        format!(", and fills {}", unit_list(puzzle, full))
    };
    let (name, cells) = (map.cell(cat), cell_names(puzzle, unmarked));
    Some(Hint {
        technique: &SHADOW,
        nudge: format!("Look at what the cat at {name} rules out."),
        reason: format!(
            "The cat at {name} rules out the cells that touch it{fills}. Cross {cells}."
        ),
        chain: Vec::new(),
        supposed: Vec::new(),
        look: vec![Slot(cat)],
        causes: slots(CellSet::of(cat) | (map.cells_of(full) & seen.cats)),
        changes: set_all(unmarked, Mark::Cross),
        outlines: Vec::new(),
    })
}

/// The easiest step up to `ceiling`.
pub fn easiest(puzzle: &Puzzle, seen: &Seen, ceiling: Method, budget: &mut Budget) -> Option<Hint> {
    let (map, free) = (&puzzle.map, seen.free(puzzle.map.board()));
    let step = with_width!(map, W => State::<W>::new(map, seen.cats, free).step(ceiling, budget))?;
    deduced(puzzle, State::new(map, seen.cats, free), step)
}

/// The first step of the simplest proof of the next cat.
pub fn toward_a_cat(puzzle: &Puzzle, seen: &Seen, budget: &mut Budget) -> Option<Hint> {
    let (map, free) = (&puzzle.map, seen.free(puzzle.map.board()));
    let proof = with_width!(map, W => State::<W>::new(map, seen.cats, free).next_cat(budget))?;
    deduced(puzzle, State::new(map, seen.cats, free), *proof.first()?)
}

/// Every use of a technique.
pub fn uses(puzzle: &Puzzle, seen: &Seen, method: Method, budget: &mut Budget) -> Vec<Use> {
    let state = State::new(&puzzle.map, seen.cats, seen.free(puzzle.map.board()));
    let steps = match method {
        Method::Trial => state.trials(LONGEST_REFUTATION, budget),
        _ => state.uses(method, budget),
    };
    let of_step = |step: Step| {
        let hint = deduced(puzzle, state, step)?.shortened();
        let also = state.also_shown(step);
        Some(Use {
            reason: hint.reason,
            moves: [hint.changes, set_all(also, Mark::Cross)].concat(),
        })
    };
    steps.into_iter().filter_map(of_step).collect()
}

/// `None` for a dead end, which marks that fit a solution cannot lead to.
fn deduced(puzzle: &Puzzle, state: State<'_>, step: Step) -> Option<Hint> {
    let changes = match step.finding {
        Finding::Cats(cats) => set_all(cats, Mark::Cat),
        Finding::Crosses(cells) => set_all(cells, Mark::Cross),
        Finding::DeadEnd => return None,
    };
    let explainer = Explainer { puzzle, state };
    let (technique, nudge) = (step.method.technique(), explainer.nudge(step));
    let look = slots(explainer.look(step.why));
    Some(match step.why {
        Why::Trial { cell, ceiling, .. } => {
            let trial = told(puzzle, state, Mark::Cat.at(cell), &state.trial_steps(cell, ceiling))?;
            let Refutation { fault, chain, supposed, causes } = trial;
            let cell = puzzle.map.cell(cell);
            let reason = format!("A cat at {cell} {fault}. Cross {cell}.");
            Hint {
                technique,
                nudge,
                reason,
                chain,
                look,
                causes,
                changes,
                supposed,
                outlines: Vec::new(),
            }
        }
        _ => {
            let (reason, causes) = (explainer.reason(step), slots(explainer.causes(step.why)));
            Hint {
                technique,
                nudge,
                reason,
                chain: Vec::new(),
                look,
                causes,
                changes,
                supposed: Vec::new(),
                outlines: explainer.outlines(step).into_iter().map(slots).collect(),
            }
        }
    })
}

/// A supposed mark and the steps from it to a dead end, one or two sentences each.
fn told(puzzle: &Puzzle, start: State<'_>, change: Change, steps: &[Step]) -> Option<Refutation> {
    let (cell, is_cat) = (change.slot.0, Mark::of(change.to) == Mark::Cat);
    let filled =
        |before: &State<'_>, after: &State<'_>| match before.needs.open() - after.needs.open() {
            units if units.is_empty() => String::new(),
            units => format!(" That fills {}.", unit_list(puzzle, units)),
        };
    let (name, mut state) = (puzzle.map.cell(cell), start.supposing(cell, is_cat));
    let mut chain = vec![match is_cat {
        true => format!("Suppose a cat at {name}.{}", filled(&start, &state)),
        false => format!("Suppose there is no cat at {name}."),
    }];
    let mut supposed = Vec::from_iter(is_cat.then_some(Supposed { change, step: 1 }));
    for &step in steps {
        let before = state;
        state.apply(&step.finding);
        chain.push(Explainer { puzzle, state: before }.link(step) + &filled(&before, &state));
        if let Finding::Cats(cats) = step.finding {
            let step = chain.len();
            supposed.extend(cats.iter().map(|cat| Supposed { change: Mark::Cat.at(cat), step }));
        }
    }
    let units = steps.last()?.why.units();
    let fault = format!("leads to a dead end in {}", counts::band_name(puzzle, units));
    Some(Refutation { fault, chain, supposed, causes: slots(start.free_in_all(units)) })
}

/// Why a mark cannot be made: the rule that it breaks, or the dead end that it leads to.
pub fn refutation(
    puzzle: &Puzzle,
    marks: &Marks,
    change: Change,
    budget: &mut Budget,
) -> Option<Refutation> {
    let (map, cell) = (&puzzle.map, change.slot.0);
    let (cats, is_cat) =
        (holding(marks, Mark::Cat) - CellSet::of(cell), Mark::of(change.to) == Mark::Cat);
    let broken =
        |fault, rivals| Some(Refutation { fault, causes: slots(rivals), ..Refutation::default() });
    if is_cat && let Some(rival) = (map.around(cell) & cats).first() {
        return broken(format!("touches the cat at {}", map.cell(rival)), CellSet::of(rival));
    }
    if is_cat && let Some(unit) = full_units(puzzle, cats, map.units_at(cell)).iter().next() {
        let rivals = map.cells(unit) & cats;
        let (unit, names) = (unit_name(puzzle, unit), cell_names(puzzle, rivals));
        return broken(format!("is one too many for {unit}, which has cats at {names}"), rivals);
    }
    let allowed = map.board() - (holding(marks, Mark::Cross) - CellSet::of(cell));
    let steps = with_width!(map, W => State::<W>::new(map, cats, allowed).supposing(cell, is_cat).refutation(budget))?;
    told(puzzle, State::new(map, cats, allowed), change, &steps)
        .filter(|told| told.chain.len() <= LONGEST_REFUTATION)
}
