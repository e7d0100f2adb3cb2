//! What the checker tells an author.

use serde::Serialize;

use super::model::Puzzle;
use super::model::clue::Clue;
use super::model::item::{Fact, Item, Matching, ORDERED};
use super::solver::counter;
use super::solver::deduction::Solver;
use super::speech::wording::clue_numbers;
use super::study::{DEDUCTION_BUDGET, SEARCH_BUDGET, Study};
use crate::puzzle::budget::Budget;
use crate::puzzle::report::{Analysis, CountFindings, DeductionFindings, Remarks};
use crate::puzzle::{Difficulty, words};

#[derive(Debug, Serialize)]
pub struct Findings {
    #[serde(flatten)]
    pub count: CountFindings,
    /// One row of labels for each ordered item.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<Vec<String>>>,
    /// Indices of clues, as are the clashing ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spare_clues: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clashing_clues: Option<Vec<usize>>,
    #[serde(flatten)]
    pub deduction: DeductionFindings,
}

pub fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Findings> {
    let mut remarks = Remarks::default();
    let count = remarks.count(study.count);
    let (mut rows, mut spare_ones, mut clashing_ones) = (None, None, None);
    let mut budget = Budget::new(SEARCH_BUDGET + DEDUCTION_BUDGET);
    match study.examples.as_slice() {
        [solution] if study.count.finished => {
            let ranks = puzzle.size().category(ORDERED).iter();
            remarks.sentences.extend(ranks.map(|first| row_in_words(puzzle, solution, first)));
            rows = Some(table(puzzle, solution));
            let spare = spare_clues(puzzle, study.grade, &mut budget);
            remarks.warnings.extend(spare.iter().map(|clue| {
                format!(
                    "Clue {} is spare: without it the puzzle is still unique, and no harder.",
                    clue + 1
                )
            }));
            spare_ones = Some(spare);
            if budget.is_spent() {
                remarks.warnings.push(
                    "The search for spare clues ran out of budget; there may be more.".into(),
                );
            }
        }
        [first, second] => {
            remarks.warnings.extend(ambiguity(puzzle, first, second));
            remarks.warnings.extend(readings_to_check(puzzle, first, second));
        }
        [] if study.count.finished => {
            let clash = clashing_clues(puzzle, &mut budget);
            remarks.warnings.push(clash_in_words(puzzle, &clash));
            clashing_ones = Some(clash);
        }
        _ => {}
    }
    let deduction = remarks.deduction(&study.steps, study.grade);
    remarks.deduction_gave_up(study.deduction_gave_up);
    let findings = Findings {
        count,
        solution: rows,
        spare_clues: spare_ones,
        clashing_clues: clashing_ones,
        deduction,
    };
    remarks.finish(findings, study.count.found)
}

/// "House 1: chef and dog."
fn row_in_words(puzzle: &Puzzle, solution: &Matching, first: Item) -> String {
    let others = puzzle.size().all().without(first).iter();
    let names = puzzle.names(others.filter(|&item| solution[item] == solution[first]).collect());
    format!("{}: {names}.", puzzle.opening(puzzle.name(first)))
}

fn table(puzzle: &Puzzle, solution: &Matching) -> Vec<Vec<String>> {
    let size = puzzle.size();
    let row = |rank| size.all().iter().filter(move |&item| usize::from(solution[item]) == rank);
    (0..size.items)
        .map(|rank| row(rank).map(|item| puzzle.label(item).to_owned()).collect())
        .collect()
}

/// The clues of a unique puzzle without any one of which it is still unique, and no harder.
pub fn spare_clues(puzzle: &Puzzle, grade: Option<Difficulty>, budget: &mut Budget) -> Vec<usize> {
    let size = puzzle.size();
    let is_spare = |&index: &usize| {
        let mut rest = puzzle.clues().to_vec();
        rest.remove(index);
        let is_unique =
            |budget: &mut Budget| counter::count(size, &rest, 2, budget).count.is_unique();
        match grade {
            None => is_unique(budget),
            // Counting first saves looking for trials that do not exist.
            Some(Difficulty::Expert) if !is_unique(budget) => false,
            Some(grade) => Solver::new(&rest, budget).finishes(size, grade),
        }
    };
    (0..puzzle.clues().len()).filter(is_spare).collect()
}

/// Clues that cannot all hold, though without any one of them the others can.
fn clashing_clues(puzzle: &Puzzle, budget: &mut Budget) -> Vec<usize> {
    let shrink = |order: Vec<usize>, budget: &mut Budget| {
        let mut kept: Vec<usize> = (0..puzzle.clues().len()).collect();
        for index in order {
            let others = kept.iter().filter(|&&other| other != index);
            let rest: Vec<Clue> = others.map(|&other| puzzle.clues()[other].clone()).collect();
            let count = counter::count(puzzle.size(), &rest, 1, budget).count;
            if count.finished && count.found == 0 {
                kept.retain(|&other| other != index);
            }
        }
        kept
    };
    // There may be many such sets. Shrinking from each end in turn finds a small one more often.
    let all = 0..puzzle.clues().len();
    let sets = [shrink(all.clone().rev().collect(), budget), shrink(all.collect(), budget)];
    sets.into_iter().min_by_key(Vec::len).unwrap_or_default()
}

fn clash_in_words(puzzle: &Puzzle, clash: &[usize]) -> String {
    let numbers = words::list(clash.iter().map(|clue| clue + 1));
    let quotes: Vec<String> =
        clash.iter().map(|&clue| format!("“{}”", puzzle.quote(clue))).collect();
    match clash {
        [_] => format!("Clue {numbers} can never hold: {}", quotes.join(" ")),
        _ => format!("Clues {numbers} clash, and cannot all hold: {}", quotes.join(" ")),
    }
}

/// One thing that the clues leave open.
fn ambiguity(puzzle: &Puzzle, first: &Matching, second: &Matching) -> Option<String> {
    let mut facts = puzzle.size().cells().map(|(row, column)| Fact::yes(row, column));
    let open = facts.find(|fact| fact.fits(first) && !fact.fits(second))?;
    Some(format!("The clues do not settle whether {}. Add one that does.", puzzle.clause(open)))
}

/// A puzzle from elsewhere has one solution, so a second suggests a sentence that was read too
/// weakly. It would be one that names an item on which the two differ.
fn readings_to_check(puzzle: &Puzzle, first: &Matching, second: &Matching) -> Option<String> {
    let is_suspect = |&index: &usize| {
        puzzle.own_sentence(index).is_some()
            && puzzle.clues()[index].items().iter().any(|&item| first[item] != second[item])
    };
    let suspects: Vec<usize> = (0..puzzle.clues().len()).filter(is_suspect).collect();
    (!suspects.is_empty()).then(|| {
        format!("If no clue is missing, look at the reading of {}.", clue_numbers(&suspects))
    })
}
