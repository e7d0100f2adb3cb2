//! Hints, Check and Show solution, all from the player's own position.

pub mod reasons;

use super::model::Puzzle;
use super::model::clue::Clue;
use super::model::item::{Fact, Matching, Size};
use super::model::position::{BLANK, NO, Position, YES, marked, marking};
use super::rules::AUTO_CROSSES;
use super::solver::counter;
use super::solver::deduction::step::{
    BOUNDS, CARRYING, EITHER_OR, LAST_CELL, NO_PARTNER, READING, TRIAL, TWO_FOR_TWO,
};
use super::solver::deduction::{Deduction, Grid, Solver, Step, Why};
use super::speech::wording::clue_numbers;
use super::{Logic, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, MISTAKE, PEEK, Review, Technique};
use crate::puzzle::report::{COUNT_LIMIT, Count, Report};
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{self, Fit, OUT_OF_BUDGET, Stuck};
use crate::puzzle::{Change, Difficulty, Marks, Slot, Tutor};
use reasons::Teller;

pub const SEARCH_BUDGET: u64 = 60_000_000;
pub const DEDUCTION_BUDGET: u64 = 120_000_000;

pub struct Study {
    pub count: Count,
    /// The first two solutions.
    pub examples: Vec<Matching>,
    pub steps: Vec<&'static Technique>,
    /// `None` if deduction does not finish the puzzle.
    pub grade: Option<Difficulty>,
    pub deduction_gave_up: bool,
}

impl Tutor for Logic {
    const TECHNIQUES: &'static [&'static Technique] =
        &[&READING, &LAST_CELL, &CARRYING, &BOUNDS, &EITHER_OR, &NO_PARTNER, &TWO_FOR_TWO, &TRIAL];

    const HINT_BUDGET: u64 = DEDUCTION_BUDGET;

    type Solution = Matching;
    type Study = Study;

    fn study(puzzle: &Puzzle) -> Study {
        let (size, clues) = (puzzle.size(), puzzle.clues());
        let found = counter::count(size, clues, COUNT_LIMIT, &mut Budget::new(SEARCH_BUDGET));
        let mut budget = Budget::new(DEDUCTION_BUDGET);
        let path = Solver::new(clues, &mut budget).path(size);
        Study {
            count: found.count,
            examples: found.examples,
            steps: path.steps.iter().map(Deduction::technique).collect(),
            grade: path.grade(),
            deduction_gave_up: !path.finished && budget.is_spent(),
        }
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    fn fit(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        budget: &mut Budget,
    ) -> Option<Fit<Matching>> {
        let mut solution = *study.examples.first()?;
        let mut facts: Vec<(Slot, Fact)> = marked(puzzle.size(), marks).collect();
        // Yes marks first, since they do the most harm.
        facts.sort_by_key(|(_, fact)| !fact.together);
        let mut is_sure = true;
        if !study.count.is_unique() {
            // Each mark is kept as a clue if that still leaves a solution.
            let mut kept = puzzle.clues().to_vec();
            for &(_, fact @ Fact { subject: a, object: b, together }) in &facts {
                kept.push(if together { Clue::Same(a, b) } else { Clue::AllDifferent(vec![a, b]) });
                if !fact.fits(&solution) {
                    let found = counter::count(puzzle.size(), &kept, 1, budget);
                    is_sure &= found.count.finished;
                    match found.examples.first() {
                        Some(&better) => solution = better,
                        None => kept.truncate(kept.len() - 1),
                    }
                }
            }
        }
        facts.retain(|(_, fact)| !fact.fits(&solution));
        Some(Fit { solution, wrong: facts.into_iter().map(|(slot, _)| slot).collect(), is_sure })
    }

    fn mistake(puzzle: &Puzzle, _study: &Study, marks: &Marks, fit: &Fit<Matching>) -> Hint {
        mistake(&Position::new(puzzle, marks), fit)
    }

    fn deduce(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let grid = grid_of_marks(puzzle.size(), marks);
        let deduction = Solver::new(puzzle.clues(), budget).next(&grid)?;
        Some(deduced(&Position::new(puzzle, marks), grid, &deduction, settings))
    }

    fn peek(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        solution: &Matching,
        why: Stuck,
    ) -> Option<Hint> {
        peek(puzzle, study, &grid_of_marks(puzzle.size(), marks), solution, why)
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        let Some(fit) = tutor::fit::<Self>(puzzle, study, marks) else {
            return Review::unchecked(
                "No solution of this puzzle is known, so your marks cannot be checked.",
            );
        };
        let size = puzzle.size();
        let named = |&slot: &Slot| Some((slot, mark_name(puzzle, mark_at(size, marks, slot)?)));
        let wrong = fit.wrong.iter().filter_map(named).collect();
        Review::of_marks(marked(size, marks).next().is_some(), wrong, fit.is_sure, 6)
    }

    fn solution(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Marks> {
        let answer = tutor::fit::<Self>(puzzle, study, marks)?.solution;
        let mut values = marks.values().to_vec();
        for (slot, (row, column)) in puzzle.size().cells().enumerate() {
            values[slot] = match (answer[row] == answer[column], values[slot]) {
                (true, _) => YES,
                (false, NO) => NO,
                (false, _) => BLANK,
            };
        }
        Some(Marks::new(values))
    }

    fn report(puzzle: &Puzzle, study: &Study) -> Report {
        report::report(puzzle, study)
    }
}

fn grid_of_marks(size: Size, marks: &Marks) -> Grid {
    let mut grid = Grid::blank(size);
    marked(size, marks).for_each(|(_, fact)| grid.mark(fact));
    grid
}

/// What the mark in a cell's slot says.
fn mark_at(size: Size, marks: &Marks, slot: Slot) -> Option<Fact> {
    let (subject, object) = size.cell(slot)?;
    Some(Fact { subject, object, together: marks[slot] == YES })
}

/// "the yes for astronaut and dog".
pub fn mark_name(puzzle: &Puzzle, fact: Fact) -> String {
    format!("the {} for {}", if fact.together { "yes" } else { "cross" }, puzzle.cell_name(fact))
}

fn grid_of(size: Size, fact: Fact) -> Vec<Slot> {
    let rows = size.category(fact.subject.category());
    rows.iter().flat_map(|row| size.line(row, fact.object.category())).collect()
}

fn mistake(position: &Position, fit: &Fit<Matching>) -> Hint {
    let (puzzle, slot, wrong) = (position.puzzle, fit.wrong[0], fit.wrong.len());
    let fact = mark_at(puzzle.size(), position.marks, slot).expect("only a cell can be wrong");
    let changes = vec![Change { slot, to: BLANK }];
    let without = position.marks.after(&changes);
    let otherwise = Position::new(puzzle, &without).contradicted_clues();
    let broken = position.contradicted_clues().into_iter().find(|clue| !otherwise.contains(clue));
    let otherwise = match fit.is_sure {
        true => "It fits no solution.",
        false => "No solution was found with it, though the search was too long to finish.",
    };
    let because = broken.map_or(otherwise.to_owned(), |clue| {
        format!("It goes against clue {}: “{}”", clue + 1, puzzle.sentence(&puzzle.clues()[clue]))
    });
    let grid = puzzle.grid_name((fact.subject.category(), fact.object.category()));
    Hint {
        technique: &MISTAKE,
        nudge: match wrong {
            _ if !fit.is_sure => {
                format!("Some of your marks may be wrong. Start with the {grid} grid.")
            }
            1 => format!("One of your marks is wrong. Look in the {grid} grid."),
            _ => format!("{wrong} of your marks are wrong. Start with the {grid} grid."),
        },
        reason: format!("Clear {}. {because}", mark_name(puzzle, fact)),
        chain: Vec::new(),
        look: grid_of(puzzle.size(), fact),
        causes: broken.map(|clue| puzzle.size().clue_slot(clue)).into_iter().collect(),
        changes,
    }
}

fn peek(
    puzzle: &Puzzle,
    study: &Study,
    grid: &Grid,
    answer: &Matching,
    why: Stuck,
) -> Option<Hint> {
    let size = puzzle.size();
    let (row, column) =
        size.cells().find(|&(a, b)| grid.open(a).has(b) && answer[a] == answer[b])?;
    let fact = Fact::yes(row, column);
    let excuse = match why {
        Stuck::OutOfBudget => OUT_OF_BUDGET,
        _ if study.count.found > 1 => {
            "The clues allow more than one solution, so nothing more follows"
        }
        _ => "No technique finds another step here",
    };
    let (name, who) = (puzzle.category_name(column.category()), puzzle.subject(row));
    Some(Hint {
        technique: &PEEK,
        nudge: format!("{excuse}. Choose the {name} for {who}."),
        reason: format!("{excuse}. In a solution that fits your marks, {}.", puzzle.clause(fact)),
        chain: Vec::new(),
        look: size.line(row, column.category()).collect(),
        causes: Vec::new(),
        changes: marking(size, fact).into_iter().collect(),
    })
}

fn deduced(position: &Position, grid: Grid, deduction: &Deduction, settings: &Settings) -> Hint {
    let (puzzle, size) = (position.puzzle, position.puzzle.size());
    let steps = match deduction {
        Deduction::Step(step, _) => vec![step.clone()],
        Deduction::Trial(trial) => {
            let clash = Step { why: trial.clash.why, facts: vec![trial.clash.fact] };
            trial.chain.iter().cloned().chain([clash]).collect()
        }
    };
    let shown = |premise: Fact| {
        let slot = size.slot(premise.subject, premise.object)?;
        if position.marks[slot] != BLANK || settings.is_on(&AUTO_CROSSES) {
            return Some(slot);
        }
        // The cross is not drawn, so point at the yes that it follows from.
        let yes = position.yes_in_line(premise.subject, premise.object)?;
        size.slot(yes.subject, yes.object)
    };
    let premises = steps.iter().flat_map(|step| step.premises(size));
    let clues = steps.iter().filter_map(|step| step.why.clue()).map(|clue| size.clue_slot(clue));
    let mut causes: Vec<Slot> =
        premises.filter(|&premise| grid.knows(premise)).filter_map(shown).chain(clues).collect();
    causes.sort_unstable();
    causes.dedup();
    let teller = Teller { puzzle, grid };
    let ((nudge, look), (reason, chain)) = match deduction {
        Deduction::Step(step, _) => (pointer(puzzle, step.why), (teller.reason(step), Vec::new())),
        Deduction::Trial(trial) => {
            let Fact { subject, object, .. } = trial.supposed;
            let supposed = puzzle.clause(trial.supposed);
            let nudge = format!("Nothing simpler works. What follows if {supposed}?");
            ((nudge, size.slot(subject, object).into_iter().collect()), teller.trial(trial))
        }
    };
    let changes = deduction.facts().into_iter().filter_map(|fact| marking(size, fact)).collect();
    Hint { technique: deduction.technique(), nudge, reason, chain, look, causes, changes }
}

/// Where to look, in words and as slots.
fn pointer(puzzle: &Puzzle, why: Why) -> (String, Vec<Slot>) {
    let size = puzzle.size();
    let at_clue = |clue: usize, rest: String| {
        let quote = puzzle.sentence(&puzzle.clues()[clue]);
        (format!("Look at {}: “{quote}” {rest}", clue_numbers(&[clue])), vec![size.clue_slot(clue)])
    };
    let about = |item| format!("What do you know of {}?", puzzle.subject(item));
    let lines = |a, b, category| size.line(a, category).chain(size.line(b, category)).collect();
    match why {
        Why::Reading { clue } => at_clue(clue, "It gives a mark that you have not made.".into()),
        Why::Bounds { clue, link } => {
            at_clue(clue, format!("Where could {} be?", puzzle.subject(link.to)))
        }
        Why::OtherWay { clue, ruled_out } => at_clue(clue, about(ruled_out.subject)),
        Why::NeitherOption { clue, outsider: item, .. } | Why::RollCall { clue, item, .. } => {
            at_clue(clue, about(item))
        }
        Why::LastCell { item, category } => {
            let (name, who) = (puzzle.category_name(category), puzzle.subject(item));
            (format!("Which {name} is left for {who}?"), size.line(item, category).collect())
        }
        Why::CarryYes { item, partner, .. } | Why::CarryNo { item, partner } => {
            let known = puzzle.clause(Fact::yes(item, partner).upright());
            let nudge = format!("You know that {known}. What is true of one is true of the other.");
            (nudge, size.slot(item, partner).into_iter().collect())
        }
        Why::NoPartner { item: a, other: b, category, .. }
        | Why::TwoForTwo { items: [a, b], category, .. } => {
            let (name, both) = (puzzle.category_name(category), puzzle.subjects(&[a, b], "and"));
            (format!("Compare the choices of {name} left for {both}."), lines(a, b, category))
        }
    }
}
