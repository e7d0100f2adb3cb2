//! What `check cats` says.

use serde::Serialize;

use super::model::cell_set::CellSet;
use super::model::{Puzzle, region_letter};
use super::speech::cell_names;
use super::study::Study;
use crate::puzzle::report::{Analysis, CountFindings, DeductionFindings, Remarks};

#[derive(Debug, Serialize)]
pub struct Findings {
    pub regions: usize,
    /// The quota, if it is not one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stars: Option<usize>,
    #[serde(flatten)]
    pub count: CountFindings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Columns>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub two_solutions: Option<[Columns; 2]>,
    #[serde(flatten)]
    pub deduction: DeductionFindings,
    /// Whether every region is in one piece.
    pub connected: bool,
}

/// A solution, row by row.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Columns {
    One(Vec<usize>),
    Several(Vec<Vec<usize>>),
}

impl Columns {
    fn of(puzzle: &Puzzle, cats: CellSet) -> Self {
        let columns: Vec<usize> = cats.iter().map(|cat| cat % puzzle.size()).collect();
        match puzzle.quota() {
            1 => Self::One(columns),
            quota => Self::Several(columns.chunks(quota).map(<[_]>::to_vec).collect()),
        }
    }
}

pub fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Findings> {
    let mut remarks = Remarks::default();
    let columns = |cats| Columns::of(puzzle, cats);
    let count = remarks.count(study.solutions.count());
    remarks.sentences.push(format!("{} regions.", puzzle.size()));
    let (mut solution, mut two_solutions) = (None, None);
    match study.solutions.found[..] {
        [only] if study.solutions.count().finished => {
            solution = Some(columns(only));
            remarks.sentences.push(format!("The cats sit at {}.", cell_names(puzzle, only)));
        }
        [first, ref others @ ..] => {
            if let Some(&second) = others.iter().min_by_key(|&&other| (other - first).len()) {
                two_solutions = Some([columns(first), columns(second)]);
                remarks.warnings.push(format!(
                    "The solution is not unique: one has cats at {} where another has them at {}.",
                    cell_names(puzzle, first - second),
                    cell_names(puzzle, second - first),
                ));
            }
        }
        [] => {}
    }
    let deduction = remarks.deduction(&study.steps, study.grade);
    remarks.deduction_gave_up(study.deduction_gave_up);
    let broken: Vec<usize> = puzzle.broken_regions().collect();
    remarks.warnings.extend(broken.iter().map(|&region| {
        let first = (0..puzzle.map.area()).find(|&cell| puzzle.map.region_of(cell) == region);
        let name = match puzzle.is_painted() {
            true => format!("The {} region", puzzle.colour(region).name),
            false => format!("Region {}", region_letter(region)),
        };
        let first = puzzle.map.cell(first.unwrap_or(0));
        format!("{name}, which starts at {first}, is in several pieces.")
    }));
    let (regions, connected) = (puzzle.size(), broken.is_empty());
    let stars = Some(puzzle.quota()).filter(|&quota| quota > 1);
    let findings =
        Findings { regions, stars, count, solution, two_solutions, deduction, connected };
    remarks.finish(findings, study.solutions.found.len())
}
