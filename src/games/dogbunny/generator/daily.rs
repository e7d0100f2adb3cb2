//! The candidates for a day of the calendar.

use super::Dogbunny;
use crate::games::dogbunny::model::{Place, Puzzle};
use crate::games::dogbunny::solver::graph::Graph;
use crate::games::dogbunny::solver::measures::Survey;
use crate::puzzle::generation::Day;
use crate::puzzle::{Generator, Rng, Rules};

/// For each grade, the fewest moves that a solution must make away from the goals.
const FEWEST_DETOURS: [usize; 4] = [2, 3, 5, 7];
/// A cast gains a point for each day that it has been away, up to this many.
const LONGEST_REST: usize = 8;

/// The number of dogs, and for each animal the first that shares its goal.
fn cast(puzzle: &Puzzle) -> (usize, Vec<Option<usize>>) {
    let first_with = |goal: &Place| puzzle.goal.iter().position(|other| other == goal);
    (puzzle.dogs, puzzle.goal.iter().map(first_with).collect())
}

/// The best has a cast that has rested, many detours, a short walk home and few animals that start
/// at their goals.
pub fn candidate(day: &Day<Dogbunny>, rng: &mut Rng) -> Option<(Puzzle, i64)> {
    let puzzle = Dogbunny::generate(day.recipe, rng)?;
    let recent = day.earlier.iter().rev().take(LONGEST_REST);
    let rest = recent.take_while(|earlier| cast(earlier) != cast(&puzzle)).count();
    let graph = Graph::of(&puzzle);
    let survey = Survey::new(&puzzle, &graph)?;
    let measures = survey.measures();
    let at_home = puzzle.goal.len() - puzzle.unmet_goals(&Dogbunny::start(&puzzle)).len();
    let score = (rest + measures.detours) as i64 - 2 * (survey.walk_home() + at_home) as i64;
    (rest > 0 && measures.detours >= FEWEST_DETOURS[day.grade as usize]).then_some((puzzle, score))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::dogbunny::generator::LONGEST_WALK_HOME;
    use crate::games::dogbunny::model::plan;
    use crate::puzzle::testing;

    #[test]
    fn every_daily_has_a_new_cast_a_clear_map_enough_detours_and_a_short_walk_home() {
        let days = testing::edited_dailies::<Dogbunny>();
        assert!(days.windows(2).all(|two| cast(&two[0].2) != cast(&two[1].2)));
        for (nth, (day, grade, puzzle)) in days.iter().enumerate() {
            let graph = Graph::of(puzzle);
            let survey = Survey::new(puzzle, &graph).unwrap();
            assert!(survey.measures().detours >= FEWEST_DETOURS[*grade as usize], "{day}");
            assert!(survey.walk_home() <= LONGEST_WALK_HOME, "{day}");
            // To seat every position of every day would be slow.
            let positions = graph.positions.iter().step_by(if nth % 50 == 0 { 1 } else { 200 });
            assert!(
                plan::is_clear(puzzle, positions.map(|all| &all[..puzzle.goal.len()])),
                "{day}"
            );
        }
    }
}
