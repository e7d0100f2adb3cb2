//! What is worked out once for a puzzle, and what the checker says of it.

use super::model::Puzzle;
use super::model::survey::Survey;
use super::model::tile::Sides;
use super::rules::{TileState, moves_in};
use super::solver::counter;
use super::solver::deduction::{Deducer, Rule, TECHNIQUES};
use super::{Network, formats, hints};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, Review, Technique};
use crate::puzzle::report::{COUNT_LIMIT, Count, Report};
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{self, Fit, Stuck};
use crate::puzzle::{Difficulty, Marks, Rules, Tutor, words};

/// Enough to reach the limit of the count on the largest board, several times over.
const COUNT_BUDGET: u64 = 10_000_000;

pub struct Study {
    pub(super) count: Count,
    /// The first that the search found.
    pub(super) solution: Option<Vec<Sides>>,
    steps: Vec<Rule>,
    /// Present when deduction finishes the board.
    grade: Option<Difficulty>,
    deduction_gave_up: bool,
}

impl Tutor for Network {
    const TECHNIQUES: &'static [&'static Technique] = TECHNIQUES;

    const HINT_BUDGET: u64 = 10_000_000;

    type Solution = Vec<Sides>;
    type Study = Study;

    fn study(puzzle: &Puzzle) -> Study {
        let deducer = Deducer::solve(puzzle, Difficulty::Expert);
        let search =
            |ways| counter::search(puzzle, ways, COUNT_LIMIT, &mut Budget::new(COUNT_BUDGET));
        let mut found = search(puzzle.ways());
        if !found.count.finished {
            // Deduction only drops ways that are in no solution, so the count is the same.
            found = search((0..puzzle.area()).map(|tile| deducer.ways(tile)).collect());
        }
        Study {
            count: found.count,
            solution: found.first,
            steps: deducer.log().iter().map(|step| step.rule).collect(),
            grade: deducer.is_finished().then(|| deducer.grade()),
            deduction_gave_up: deducer.gave_up() && !deducer.is_finished(),
        }
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    fn par(puzzle: &Puzzle, study: &Study, from: &Marks) -> Option<u32> {
        let solution = study.solution.as_ref().filter(|_| study.count.is_unique())?;
        let pipes = puzzle.pipes(from);
        let turns = pipes.iter().zip(solution).filter_map(|(from, &to)| from.turns_to(to));
        Some(turns.map(moves_in).sum())
    }

    fn fit(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        budget: &mut Budget,
    ) -> Option<Fit<Vec<Sides>>> {
        hints::fit(puzzle, study, marks, budget)
    }

    fn mistake(puzzle: &Puzzle, _study: &Study, marks: &Marks, fit: &Fit<Vec<Sides>>) -> Hint {
        hints::mistake(puzzle, marks, fit)
    }

    fn deduce(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        _settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint> {
        hints::deduced(puzzle, marks, budget)
    }

    fn peek(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        solution: &Vec<Sides>,
        why: Stuck,
    ) -> Option<Hint> {
        hints::peek(puzzle, study, marks, solution, why)
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        hints::review(puzzle, study, marks)
    }

    fn solution(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Marks> {
        let solution = tutor::fit::<Self>(puzzle, study, marks)?.solution;
        let state = |(tile, pipes)| {
            let was_right = puzzle.pipes_at(marks, tile) == pipes;
            let locked = was_right && TileState::of(marks[tile]).locked;
            puzzle.pointed(marks, tile, pipes).with_lock(locked).at(tile).to
        };
        Some(Marks::new(solution.into_iter().enumerate().map(state).collect()))
    }

    fn report(puzzle: &Puzzle, study: &Study) -> Report {
        let mut report = Report::default();
        report.count(study.count);
        if let Some(solution) = study.solution.as_ref().filter(|_| study.count.is_unique()) {
            report.fact("solution", formats::masks(solution.iter().copied()));
        }
        let steps: Vec<_> = study.steps.iter().map(|rule| rule.technique()).collect();
        report.deduction(&steps, study.grade.is_some());
        report.grade(study.grade);
        if let Some(par) = Self::par(puzzle, study, &Self::start(puzzle)) {
            report.fact("par", par);
            report.sentences.push(format!("Par: {}.", words::count(par as usize, "quarter turn")));
        }
        report.warnings.extend(warnings(puzzle, study));
        report
    }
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
