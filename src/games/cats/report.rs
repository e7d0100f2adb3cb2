//! What `check cats` says.

use super::model::cell_set::CellSet;
use super::model::{Puzzle, region_letter};
use super::speech::cell_names;
use super::study::Study;
use crate::puzzle::report::Report;

pub fn report(puzzle: &Puzzle, study: &Study) -> Report {
    let mut report = Report::default();
    let count = study.solutions.count();
    let columns = |cats: CellSet| cats.iter().map(|cat| cat % puzzle.size()).collect::<Vec<_>>();
    report.fact("regions", puzzle.size());
    report.count(count);
    report.sentences.push(format!("{} regions.", puzzle.size()));
    match study.solutions.found[..] {
        [only] if count.finished => {
            report.fact("solution", columns(only));
            report.sentences.push(format!("The cats sit at {}.", cell_names(puzzle, only)));
        }
        [first, ref others @ ..] => {
            if let Some(&second) = others.iter().min_by_key(|&&other| (other - first).len()) {
                report.fact("two_solutions", vec![columns(first), columns(second)]);
                report.warnings.push(format!(
                    "The solution is not unique: one has cats at {} where another has them at {}.",
                    cell_names(puzzle, first - second),
                    cell_names(puzzle, second - first),
                ));
            }
        }
        [] => {}
    }
    report.deduction(&study.steps, study.grade.is_some());
    report.deduction_gave_up(study.deduction_gave_up);
    report.grade(study.grade);
    report.fact("connected", puzzle.broken_regions().next().is_none());
    report.warnings.extend(puzzle.broken_regions().map(|region| {
        let first = (0..puzzle.map.area()).find(|&cell| puzzle.map.region_of(cell) == region);
        let (letter, first) = (region_letter(region), puzzle.map.cell(first.unwrap_or(0)));
        format!("Region {letter}, which starts at {first}, is in several pieces.")
    }));
    report
}
