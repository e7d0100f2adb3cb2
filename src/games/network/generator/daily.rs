//! The candidates for a day of the calendar. A grade only names the hardest technique, so a daily
//! must also leave enough of its board open after edges are matched, and not all of it.

use std::ops::RangeInclusive;

use super::{
    Network, add_wall, deduced, is_confirmed_unique, is_fair, scramble, solved_board, stalls,
    wiring,
};
use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::Sides;
use crate::games::network::solver::deduction::{Deducer, Rule};
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::Day;
use crate::puzzle::{Difficulty, Rng};

/// For each grade, the percentage of tiles that the easy techniques may leave unsettled.
const OPEN: [RangeInclusive<usize>; 4] = [0..=0, 25..=45, 50..=70, 65..=85];
const FEWEST_REAL_STEPS: [usize; 4] = [2, 6, 12, 20];
const CHANGES_PER_TILE: usize = 8;

/// By how many points the open share of a board misses its grade's range.
fn miss(board: &Puzzle, grade: Difficulty) -> usize {
    let open = 100 * Deducer::solve(board, Difficulty::Easy).unsettled() / board.area();
    let range = &OPEN[grade as usize];
    open.abs_diff(open.clamp(*range.start(), *range.end()))
}

/// The findings that take more than matching an edge. `None` unless the board has this grade.
fn real_steps(board: &Puzzle, grade: Difficulty) -> Option<usize> {
    let deducer = deduced(board, grade, &mut Budget::new(u64::MAX));
    let real = deducer.log().iter().filter(|step| step.rule > Rule::Neighbour).count();
    (deducer.is_finished() && is_fair(&deducer) && deducer.grade() == grade).then_some(real)
}

/// Moves pipes to open a flat board, and builds walls to give a foothold on one that wraps.
fn adjusted(mut board: Puzzle, grade: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
    let mut least = miss(&board, grade);
    for _ in 0..CHANGES_PER_TILE * board.area() {
        if least == 0 {
            return Some(board);
        }
        let (mut next, wraps) = (board.clone(), board.grid().wrap);
        if wraps {
            let open = stalls(&board, &Deducer::solve(&board, Difficulty::Easy));
            add_wall(&mut next, vec![rng.pick(&open)], rng);
        } else if !wiring::move_pipe(&mut next, rng.below(board.area()), Sides::ALL, rng) {
            continue;
        }
        // A moved pipe may open the way for another, but a wall must be of use at once.
        let now = miss(&next, grade);
        if now + usize::from(wraps) <= least && real_steps(&next, grade).is_some() {
            (board, least) = (next, now);
        }
    }
    None
}

/// The best has the most real steps.
pub fn candidate(day: &Day<Network>, rng: &mut Rng) -> Option<(Puzzle, i64)> {
    let mut board = adjusted(solved_board(day.recipe, rng)?, day.grade, rng)?;
    let steps = real_steps(&board, day.grade)?;
    if steps < FEWEST_REAL_STEPS[day.grade as usize] || !is_confirmed_unique(&board) {
        return None;
    }
    scramble(&mut board, rng);
    Some((board, steps as i64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::testing;

    #[test]
    fn every_daily_is_as_open_as_its_grade_and_has_enough_real_steps() {
        let days = testing::edited_dailies::<Network>();
        for (day, grade, board) in &days {
            assert_eq!(miss(board, *grade), 0, "{day}");
            assert!(real_steps(board, *grade) >= Some(FEWEST_REAL_STEPS[*grade as usize]), "{day}");
        }
        assert_eq!(days.iter().map(|(.., board)| board.area()).max(), Some(11 * 11));
    }
}
