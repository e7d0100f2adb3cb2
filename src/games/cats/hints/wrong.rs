//! Why a mark is wrong: the rule that it breaks, or the dead end that it leads to.

use super::{mark_name, reasons, supposed_cats};
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::Kind;
use crate::games::cats::rules::{Mark, holding};
use crate::games::cats::solver::single::{State, refute};
use crate::games::cats::speech::unit_names;
use crate::games::cats::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, LONGEST_REFUTATION, MISTAKE, Refutation};
use crate::puzzle::tutor::Fit;
use crate::puzzle::{Change, Marks, Slot, words};

pub fn refutation(
    puzzle: &Puzzle,
    marks: &Marks,
    change: Change,
    budget: &mut Budget,
) -> Option<Refutation> {
    let (map, cell, cats) = (&puzzle.map, change.slot.0, holding(marks, Mark::Cat));
    let is_cat = Mark::of(change.to) == Mark::Cat;
    if let Some(rival) = (map.attacks(cell) & cats).first().filter(|_| is_cat) {
        let shares = |&kind: &Kind| map.unit_of(cell, kind) == map.unit_of(rival, kind);
        let fault = match Kind::ALL.into_iter().find(shares) {
            Some(kind) => format!("shares a {} with", reasons::kind_name(kind)),
            None => "touches".to_owned(),
        };
        let fault = format!("{fault} the cat at {}", map.cell(rival));
        return Some(Refutation { fault, causes: vec![Slot(rival)], ..Refutation::default() });
    }
    let state =
        State::new(map, cats, map.board() - (holding(marks, Mark::Cross) - CellSet::of(cell)));
    let trial = refute(&state, cell, is_cat, budget)?;
    let chain = Some(reasons::chain(puzzle, &state, &trial))
        .filter(|chain| chain.len() <= LONGEST_REFUTATION)?;
    Some(Refutation {
        fault: format!("leads to a dead end in {}", unit_names(puzzle, trial.end.units)),
        chain,
        supposed: supposed_cats(&trial),
        causes: (map.cells_of(trial.end.units) & state.free).iter().map(Slot).collect(),
    })
}

pub fn mistake(
    puzzle: &Puzzle,
    study: &Study,
    marks: &Marks,
    fit: &Fit<CellSet>,
    why: Option<Refutation>,
) -> Hint {
    let cell = fit.wrong[0];
    let (map, mark) = (&puzzle.map, mark_name(puzzle, marks, cell.0));
    let reason = match &why {
        Some(why) => format!("{mark} {}", why.fault),
        None if study.solutions.count().is_unique() => {
            format!("no short reason shows it, but {mark} does not fit the solution")
        }
        None if !fit.is_sure => format!(
            "the search for a solution that fits all your marks was too long to finish, and the \
             nearest one found differs on {mark}"
        ),
        None => format!("no solution found fits all your marks, and the nearest differs on {mark}"),
    };
    let row = map.unit_of(cell.0, Kind::Row);
    let is = if fit.is_sure || why.is_some() { "is" } else { "may be" };
    let Refutation { chain, supposed, causes, .. } = why.unwrap_or_default();
    Hint {
        technique: &MISTAKE,
        nudge: format!("One of your marks in row {} {is} wrong.", row.number() + 1),
        reason: format!("{}. Remove it before you go on.", words::capitalised(&reason)),
        chain,
        supposed,
        look: map.cells(row).iter().map(Slot).collect(),
        causes,
        changes: vec![Mark::Empty.at(cell.0)],
        outlines: Vec::new(),
    }
}
