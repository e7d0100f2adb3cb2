//! What `check network` says.

use serde::Serialize;

use super::Network;
use super::model::Puzzle;
use super::model::survey::Survey;
use super::solver::counter;
use super::study::Study;
use crate::puzzle::report::{Analysis, CountFindings, DeductionFindings, Remarks};
use crate::puzzle::{Rules, words};

#[derive(Debug, Serialize)]
pub struct Findings {
    #[serde(flatten)]
    pub count: CountFindings,
    /// Each tile's pipes, as a mask.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<u8>>,
    #[serde(flatten)]
    pub deduction: DeductionFindings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<u32>,
}

pub fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Findings> {
    let mut remarks = Remarks::default();
    let count = remarks.count(study.count);
    let solution = study.solution.as_ref().filter(|_| study.count.is_unique());
    let solution = solution.map(|tiles| tiles.iter().map(|pipes| pipes.mask()).collect());
    let steps: Vec<_> = study.steps.iter().map(|rule| rule.technique()).collect();
    let deduction = remarks.deduction(&steps, study.grade);
    let par = study.par(puzzle, &Network::start(puzzle));
    if let Some(par) = par {
        remarks.sentences.push(format!("Par: {}.", words::count(par as usize, "quarter turn")));
    }
    remarks.warnings.extend(warnings(puzzle, study));
    remarks.finish(Findings { count, solution, deduction, par }, study.count.found)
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
             choose “Loops allowed”, or set “loops” to true."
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
