//! Hints, Check and Show solution, all from the player's own position.

use super::clue::Clue;
use super::deduction::step::{
    BOUNDS, CARRYING, EITHER_OR, LAST_CELL, NO_PARTNER, READING, TRIAL, TWO_FOR_TWO,
};
use super::deduction::{Deduction, Grid, Solver, Step, Why};
use super::item::{Fact, Matching, Size};
use super::model::Puzzle;
use super::position::{BLANK, NO, Position, YES, marked, marking};
use super::reasons::Teller;
use super::rules::AUTO_CROSSES;
use super::wording::clue_numbers;
use super::{Logic, counter, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, MISTAKE, PEEK, Review, Technique};
use crate::puzzle::report::{COUNT_LIMIT, Count, Report};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Change, Difficulty, Marks, Rules, Slot, Tutor};

pub const SEARCH_BUDGET: u64 = 60_000_000;
pub const DEDUCTION_BUDGET: u64 = 60_000_000;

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

    fn hint(puzzle: &Puzzle, study: &Study, marks: &Marks, settings: &Settings) -> Option<Hint> {
        if Self::is_solved(puzzle, marks) {
            return None;
        }
        let Fit { answer, wrong } = Fit::find(puzzle, study, marks)?;
        let position = Position::new(puzzle, marks);
        if let Some(&(slot, fact)) = wrong.first() {
            return Some(mistake(&position, slot, fact, wrong.len()));
        }
        let mut grid = Grid::blank(puzzle.size());
        marked(puzzle.size(), marks).for_each(|(_, fact)| grid.mark(fact));
        match Solver::new(puzzle.clues(), &mut Budget::new(DEDUCTION_BUDGET / 4)).next(&grid) {
            Some(deduction) => Some(deduced(&position, grid, &deduction, settings)),
            None => peek(puzzle, study, &grid, &answer),
        }
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        let Some(Fit { wrong, .. }) = Fit::find(puzzle, study, marks) else {
            return Review::unchecked(
                "No solution of this puzzle is known, so your marks cannot be checked.",
            );
        };
        let wrong = wrong.into_iter().map(|(slot, fact)| (slot, mark_name(puzzle, fact))).collect();
        Review::of_marks(marked(puzzle.size(), marks).next().is_some(), wrong, 6)
    }

    fn solution(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Marks> {
        let Fit { answer, .. } = Fit::find(puzzle, study, marks)?;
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

/// A solution that fits as many of the marks as it can, and the marks that it does not fit.
struct Fit {
    answer: Matching,
    /// Yes marks first, since they do the most harm.
    wrong: Vec<(Slot, Fact)>,
}

impl Fit {
    fn find(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Self> {
        let mut answer = *study.examples.first()?;
        let mut facts: Vec<(Slot, Fact)> = marked(puzzle.size(), marks).collect();
        facts.sort_by_key(|(_, fact)| !fact.together);
        if !study.count.is_unique() {
            let (mut kept, mut budget) = (puzzle.clues().to_vec(), Budget::new(SEARCH_BUDGET / 4));
            for &(_, fact @ Fact { subject: a, object: b, together }) in &facts {
                kept.push(if together { Clue::Same(a, b) } else { Clue::AllDifferent(vec![a, b]) });
                if !fact.fits(&answer) {
                    match counter::count(puzzle.size(), &kept, 1, &mut budget).examples.first() {
                        Some(&better) => answer = better,
                        None => kept.truncate(kept.len() - 1),
                    }
                }
            }
        }
        facts.retain(|(_, fact)| !fact.fits(&answer));
        Some(Self { answer, wrong: facts })
    }
}

/// "the yes for astronaut and dog".
pub fn mark_name(puzzle: &Puzzle, fact: Fact) -> String {
    format!("the {} for {}", if fact.together { "yes" } else { "cross" }, puzzle.cell_name(fact))
}

fn grid_of(size: Size, fact: Fact) -> Vec<Slot> {
    let rows = size.category(fact.subject.category());
    rows.iter().flat_map(|row| size.line(row, fact.object.category())).collect()
}

fn mistake(position: &Position, slot: Slot, fact: Fact, wrong: usize) -> Hint {
    let puzzle = position.puzzle;
    let changes = vec![Change { slot, to: BLANK }];
    let without = position.marks.after(&changes);
    let otherwise = Position::new(puzzle, &without).contradicted_clues();
    let broken = position.contradicted_clues().into_iter().find(|clue| !otherwise.contains(clue));
    let because = broken.map_or("It fits no solution.".to_owned(), |clue| {
        format!("It goes against clue {}: “{}”", clue + 1, puzzle.sentence(&puzzle.clues()[clue]))
    });
    let grid = puzzle.grid_name((fact.subject.category(), fact.object.category()));
    Hint {
        technique: &MISTAKE,
        nudge: match wrong {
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

fn peek(puzzle: &Puzzle, study: &Study, grid: &Grid, answer: &Matching) -> Option<Hint> {
    let size = puzzle.size();
    let (row, column) =
        size.cells().find(|&(a, b)| grid.open(a).has(b) && answer[a] == answer[b])?;
    let fact = Fact::yes(row, column);
    let excuse = if study.count.found > 1 {
        "The clues allow more than one solution, so nothing more follows."
    } else {
        "No technique finds another step here."
    };
    let (name, who) = (puzzle.category_name(column.category()), puzzle.subject(row));
    Some(Hint {
        technique: &PEEK,
        nudge: format!("{excuse} Choose the {name} for {who}."),
        reason: format!("{excuse} In a solution that fits your marks, {}.", puzzle.clause(fact)),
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
