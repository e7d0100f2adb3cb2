//! Why a mark is wrong: the rule that it breaks, or the dead end that it leads to.

use super::reasons::{Explainer, kind_name};
use super::{mark_name, slots};
use crate::games::cats::choices;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::Kind;
use crate::games::cats::rules::{Mark, full_units, holding};
use crate::games::cats::solver::deduction::{State, with_width};
use crate::games::cats::speech::{cell_names, unit_name};
use crate::games::cats::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, LONGEST_REFUTATION, MISTAKE, Refutation};
use crate::puzzle::tutor::Fit;
use crate::puzzle::{Change, Marks, words};

pub fn refutation(
    puzzle: &Puzzle,
    marks: &Marks,
    change: Change,
    budget: &mut Budget,
) -> Option<Refutation> {
    let (map, cell, is_cat) = (&puzzle.map, change.slot.0, Mark::of(change.to) == Mark::Cat);
    let [cats, crosses] =
        [Mark::Cat, Mark::Cross].map(|mark| holding(marks, mark) - CellSet::of(cell));
    if is_cat && let Some((fault, rivals)) = broken_rule(puzzle, cats, cell) {
        return Some(Refutation { fault, causes: slots(rivals), ..Refutation::default() });
    }
    let allowed = map.board() - crosses;
    let trial = with_width!(map, W => State::<W>::new(map, cats, allowed).refutation(cell, is_cat, budget))?;
    let told = Explainer { puzzle, state: State::new(map, cats, allowed) }.refutation(&trial);
    (told.chain.len() <= LONGEST_REFUTATION).then_some(told)
}

/// Says which rule one more cat on `cell` would break, and gives the cats that it clashes with.
fn broken_rule(puzzle: &Puzzle, cats: CellSet, cell: usize) -> Option<(String, CellSet)> {
    let map = &puzzle.map;
    let reach = if puzzle.quota() == 1 { map.attacks(cell) } else { map.around(cell) };
    if let Some(rival) = (reach & cats).first() {
        let fault = match map.units_at(cell) & map.units_at(rival) {
            shared if shared.is_empty() || puzzle.quota() > 1 => "touches".to_owned(),
            shared => format!("shares a {} with", kind_name(shared)),
        };
        return Some((format!("{fault} the cat at {}", map.cell(rival)), CellSet::of(rival)));
    }
    let unit = full_units(puzzle, cats, map.units_at(cell)).iter().next()?;
    let rivals = map.cells(unit) & cats;
    let (unit, names) = (unit_name(puzzle, unit), cell_names(puzzle, rivals));
    Some((format!("is one too many for {unit}, which has cats at {names}"), rivals))
}

pub fn mistake(
    puzzle: &Puzzle,
    study: &Study,
    marks: &Marks,
    fit: &Fit<CellSet>,
    why: Option<Refutation>,
) -> Hint {
    let (slot, cell) = (fit.wrong[0], marks.owner(fit.wrong[0]));
    let (map, mark) = (&puzzle.map, mark_name(puzzle, marks, slot.0));
    let (is_choice, choice) = (slot != cell, choices::of(marks, cell.0));
    let reason = match &why {
        _ if is_choice && choice.meets(&fit.solution) => {
            format!("{mark} has more than one of the solution’s cats")
        }
        _ if is_choice => format!("{mark} has none of the solution’s cats"),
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
    let nudge = format!("One of your marks in row {} {is} wrong.", row.number() + 1);
    let reason = format!("{}. Remove it before you go on.", words::capitalised(&reason));
    let (removal, causes) = match is_choice {
        true => (choices::clearing(puzzle, marks, choice), slots(choice)),
        false => (vec![Mark::Empty.at(cell.0)], causes),
    };
    let hint = Hint::new(&MISTAKE, nudge, reason, removal);
    Hint { chain, supposed, causes, look: slots(map.cells(row)), ..hint }
}
