//! Two wordings have two readings each, and the rest of the puzzle tells whether that matters.

use super::reader::Meaning;
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::Size;
use crate::games::logic::solver::counter;
use crate::puzzle::budget::Budget;
use crate::puzzle::report::Count;

const BUDGET: u64 = 10_000_000;
/// Each doubles the number of searches.
const MOST_BETWEENS: usize = 6;

type Read = Result<Meaning, String>;

fn count(size: Size, meanings: &[Read], budget: &mut Budget) -> Count {
    let sure = meanings.iter().flatten().filter(|each| each.questions.is_empty());
    let clues: Vec<Clue> = sure.flat_map(|each| each.clues.clone()).collect();
    counter::count(size, &clues, 2, budget).count
}

pub fn settle(size: Size, meanings: &mut [Read]) {
    let mut budget = Budget::new(BUDGET);
    betweens(size, meanings, &mut budget);
    sides(size, meanings, &mut budget);
}

/// A `between` clue has a direction. A sentence without one gets the only one that has a solution.
fn betweens(size: Size, meanings: &mut [Read], budget: &mut Budget) {
    let is_open = |&at: &usize| meanings[at].as_ref().is_ok_and(|each| each.reversed.is_some());
    let open: Vec<usize> = (0..meanings.len()).filter(is_open).collect();
    let turned = |choice: usize| {
        let mut turned = meanings.to_vec();
        for (_, &at) in open.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1) {
            turned[at]
                .iter_mut()
                .for_each(|each| each.clues = each.reversed.take().into_iter().collect());
        }
        turned
    };
    if open.is_empty() {
        return;
    }
    let choices = (0..1 << open.len().min(MOST_BETWEENS)).map(turned);
    let mut possible: Vec<Vec<Read>> = choices
        .filter(|each| count(size, each, budget) != Count { found: 0, finished: true })
        .take(2)
        .collect();
    let only = possible.pop().filter(|_| possible.is_empty() && open.len() <= MOST_BETWEENS);
    for at in open {
        meanings[at] = only.as_ref().map_or(Err(NO_DIRECTION.to_owned()), |only| only[at].clone());
    }
}

pub const NO_DIRECTION: &str = "“between” does not say which comes first; add “in that order”";

/// "Left of" is "somewhere left of". Where that leaves several solutions, "directly" may be meant.
fn sides(size: Size, meanings: &mut [Read], budget: &mut Budget) {
    if meanings.iter().flatten().all(|meaning| meaning.tighter.is_none())
        || count(size, meanings, budget).found < 2
    {
        return;
    }
    let mut tight = meanings.to_vec();
    for meaning in tight.iter_mut().flatten() {
        meaning.clues.extend(meaning.tighter.take().map(|(clue, _)| clue));
    }
    let is_whole = meanings.iter().all(|it| it.as_ref().is_ok_and(|it| it.questions.is_empty()));
    if !is_whole || count(size, &tight, budget).is_unique() {
        for meaning in meanings.iter_mut().flatten() {
            meaning.questions.extend(meaning.tighter.take().map(|(_, question)| question));
        }
    }
}
