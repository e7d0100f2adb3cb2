//! Makes a puzzle of a pattern or a picture. A few of the drawing's choices change at a time, toward
//! fewer solutions and then toward the grade, so the design is never bent to fit.

use super::canvas::{Canvas, Choices, Patch, cells};
use super::{deduce_within, shades};
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::Map;
use crate::games::cats::solver::counter;
use crate::games::cats::solver::deduction::Method;
use crate::puzzle::budget::Budget;
use crate::puzzle::{Difficulty, Rng};

/// What a solution costs. A board with only one costs less, the nearer it is to its grade.
const SOLUTION: usize = 100;
/// Solutions are counted no further.
const MOST_SOLUTIONS: usize = 300;
/// A board with no solution is often a step from one with a few.
const NO_SOLUTION: usize = 40 * SOLUTION;
const FLAW: usize = 4 * MOST_SOLUTIONS * SOLUTION;
/// A change is kept if it costs at most one of these shares, in per cent, of what went before.
const TOLERANCES: [usize; 8] = [100, 100, 100, 100, 110, 125, 150, 220];
/// How many cats may be tried in counting a board's solutions.
const COUNT_TRIES: u64 = 5000;

/// `None` if so many drawings gave no such puzzle.
pub fn design(
    title: &str,
    size: usize,
    grade: Difficulty,
    drawings: usize,
    draw: &dyn Fn(&mut Choices) -> Canvas,
    rng: &mut Rng,
) -> Option<Puzzle> {
    let (mut choices, mut map) = (Choices::new(rng), Map::blank(size));
    let (mut cost, mut kept) = (1000 * FLAW, Vec::new());
    for _ in 0..drawings {
        let mut next = choices.varied(rng);
        let canvas = draw(&mut next);
        let mut regions = canvas.regions();
        let most = if cost < FLAW { cost * rng.pick(&TOLERANCES) / 100 } else { cost };
        let flaws = flaws(&canvas, &regions);
        let colours = (flaws == 0).then(|| shades::colours(&mut regions)).flatten();
        let next_cost = match colours {
            None => (1 + flaws) * FLAW,
            Some(_) if regions == kept => cost,
            Some(colours) => {
                for (number, region) in regions.iter().enumerate() {
                    cells(region.area)
                        .for_each(|(row, col)| map.paint(row * size + col, Some(number)));
                }
                match cost_of(&map, grade, most) {
                    0 => {
                        let puzzle = Puzzle::of_map(&map, CellSet::EMPTY).ok()?;
                        let puzzle =
                            puzzle.painted(|cell| colours[map.region_of(cell)]).titled(title);
                        // The order of the regions decides that of the steps, and so may change the grade.
                        if deduce_within(&puzzle.map, map.board(), grade).grade() == Some(grade) {
                            return Some(puzzle);
                        }
                        SOLUTION
                    }
                    next_cost => next_cost,
                }
            }
        };
        if next_cost <= most {
            (choices, cost, kept) = (next, next_cost, regions);
        }
    }
    None
}

/// What keeps a drawing from being a board: a wrong number of regions, or one that is a single cell.
fn flaws(canvas: &Canvas, regions: &[Patch]) -> usize {
    let is_tiny =
        |region: &&Patch| (region.area & !canvas.dots != 0) && region.area.is_power_of_two();
    canvas.flaws + regions.len().abs_diff(canvas.size) + regions.iter().filter(is_tiny).count()
}

/// How far a board is from a puzzle of its grade, or else anything above `most`.
fn cost_of(map: &Map, grade: Difficulty, most: usize) -> usize {
    let limit = (most / SOLUTION + 1).clamp(2, MOST_SOLUTIONS);
    let mut budget = Budget::new(COUNT_TRIES * counter::cost_of_a_try(map));
    let count = counter::solutions(map, CellSet::EMPTY, map.board(), limit, &mut budget).count();
    match count.found {
        _ if !count.finished => MOST_SOLUTIONS * SOLUTION,
        0 => NO_SOLUTION,
        1 => {
            let outcome = deduce_within(map, map.board(), grade);
            let hardness = outcome.count(Method::Squeeze) + 3 * outcome.count(Method::Group);
            match outcome.grade() {
                Some(found) if found == grade => 0,
                Some(_) => SOLUTION - 3 * hardness.min(15),
                None => SOLUTION / 2 + SOLUTION / 2 * outcome.free.len() / map.area(),
            }
        }
        several => several * SOLUTION,
    }
}
