//! The candidates for a day of the calendar.

use super::{Logic, generate_in};
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::clue::Kind;
use crate::games::logic::model::theme::ThemeSelection;
use crate::games::logic::solver::deduction::Solver;
use crate::games::logic::solver::deduction::step::{CARRYING, LAST_CELL, READING};
use crate::games::logic::study::DEDUCTION_BUDGET;
use crate::puzzle::Rng;
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::Day;

/// The days for which a theme rests, and one of its stories.
const THEME_REST: usize = 14;
const STORY_REST: usize = 60;
const FEWEST_REAL_STEPS: [usize; 4] = [3, 6, 10, 18];

/// The steps that do more than copy a clue or a mark, or fill in a last cell.
fn real_steps(puzzle: &Puzzle) -> usize {
    let path = Solver::new(puzzle.clues(), &mut Budget::new(DEDUCTION_BUDGET)).path(puzzle.size());
    let techniques = path.steps.iter().map(|step| step.technique());
    techniques.filter(|technique| ![&READING, &LAST_CELL, &CARRYING].contains(technique)).count()
}

fn has_rested(new: &ThemeSelection, earlier: &[Puzzle]) -> bool {
    let story = |selection: &ThemeSelection| selection.mystery().map(|(mystery, ..)| mystery);
    let recent = earlier.iter().rev().take(STORY_REST).filter_map(Puzzle::theme_selection);
    recent.enumerate().all(|(days, old)| {
        old.theme_id() != new.theme_id() || (days >= THEME_REST && story(old) != story(new))
    })
}

/// The best has the most kinds of clue, and then the most real steps for its number of clues.
pub fn candidate(day: &Day<Logic>, rng: &mut Rng) -> Option<(Puzzle, i64)> {
    let selection = ThemeSelection::any(day.recipe.size, rng)?;
    if !has_rested(&selection, day.earlier) {
        return None;
    }
    let puzzle = generate_in(&selection, day.recipe, rng)?;
    let (clues, steps) = (puzzle.clues(), real_steps(&puzzle));
    let kinds = Kind::ALL.iter().filter(|&&kind| clues.iter().any(|clue| clue.kind() == kind));
    let score = 3 * kinds.count() + 4 * steps / clues.len();
    (steps >= FEWEST_REAL_STEPS[day.grade as usize]).then_some((puzzle, score as i64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::testing;

    #[test]
    fn every_daily_has_a_scale_a_question_that_has_rested_and_enough_real_steps() {
        let mut earlier: Vec<Puzzle> = Vec::new();
        for (day, grade, puzzle) in testing::edited_dailies::<Logic>() {
            let theme = |puzzle: &Puzzle| puzzle.theme_selection().unwrap().theme_id();
            assert!(earlier.iter().rev().take(10).all(|old| theme(old) != theme(&puzzle)), "{day}");
            assert!(has_rested(puzzle.theme_selection().unwrap(), &earlier), "{day}");
            assert!(puzzle.scale().is_some() && puzzle.mystery().is_some(), "{day}");
            assert!(real_steps(&puzzle) >= FEWEST_REAL_STEPS[grade as usize], "{day}");
            earlier.push(puzzle);
        }
    }
}
