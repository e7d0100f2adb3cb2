//! What `check network` says.

use super::model::Puzzle;
use super::model::survey::Survey;
use super::solver::counter;
use super::study::Study;
use super::{Network, formats};
use crate::puzzle::report::Report;
use crate::puzzle::{Rules, words};

pub fn report(puzzle: &Puzzle, study: &Study) -> Report {
    let mut report = Report::default();
    report.count(study.count);
    if let Some(solution) = study.solution.as_ref().filter(|_| study.count.is_unique()) {
        report.fact("solution", formats::masks(solution.iter().copied()));
    }
    let steps: Vec<_> = study.steps.iter().map(|rule| rule.technique()).collect();
    report.deduction(&steps, study.grade.is_some());
    report.grade(study.grade);
    if let Some(par) = study.par(puzzle, &Network::start(puzzle)) {
        report.fact("par", par);
        report.sentences.push(format!("Par: {}.", words::count(par as usize, "quarter turn")));
    }
    report.warnings.extend(warnings(puzzle, study));
    report
}

fn warnings(puzzle: &Puzzle, study: &Study) -> Vec<String> {
    let mut warnings = Vec::new();
    let blank = (0..puzzle.area()).filter(|&tile| puzzle.tiles()[tile].is_empty());
    let blank = words::short_list(blank.map(|tile| puzzle.cell(tile)), 6);
    if !blank.is_empty() {
        warnings.push(format!("There is no pipe at {blank}, and every tile must be joined."));
    }
    let (ends, tree) = (counter::pipe_ends(puzzle), 2 * (puzzle.area() - 1));
    if ends % 2 == 1 {
        warnings.push(format!("There are {ends} pipe ends, an odd number, so one stays loose."));
    } else if ends < tree {
        warnings.push(format!("There are {ends} pipe ends, but joining every tile takes {tree}."));
    } else if ends > tree && !puzzle.allows_loops() {
        warnings.push(format!(
            "There are {ends} pipe ends, but a network with no loop has {tree}. To allow loops, \
             choose Classic, or set “loops” to true."
        ));
    }
    if Survey::new(puzzle, puzzle.tiles()).is_complete() {
        warnings.push("The board starts solved.".to_owned());
    }
    if study.deduction_gave_up {
        warnings.push("Deduction ran out of budget for its trials.".to_owned());
    }
    warnings
}
