//! Hints in words, each with the cells and clues that it points at.

pub mod reasons;
pub mod wrong;

use super::model::Puzzle;
use super::model::item::{Fact, Matching, Size};
use super::model::position::{Mark, Position, State, marked, marking};
use super::rules::automatic;
use super::solver::deduction::{Deduction, Grid, Step, Trial, Why};
use super::speech::wording::clue_numbers;
use super::study::Study;
use crate::puzzle::hint::{Hint, PEEK, Supposed};
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{OUT_OF_BUDGET, Stuck};
use crate::puzzle::{Marks, Slot};
use reasons::Explainer;

/// All that the board shows, so that no hint gives a mark which is drawn already.
pub fn grid_shown(position: &Position, settings: &Settings) -> Grid {
    let size = position.puzzle.size();
    let mut grid = Grid::blank(size);
    let own = marked(size, position.marks).map(|(_, fact)| fact);
    own.chain(position.carried(automatic(settings))).for_each(|fact| grid.mark(fact));
    grid
}

/// What the mark in a cell's slot says.
pub fn mark_at(size: Size, marks: &Marks, slot: usize) -> Option<Fact> {
    let (subject, object) = size.cell(slot)?;
    Some(Fact { subject, object, together: Mark::of(marks[slot]) == Mark::Yes })
}

pub fn peek(
    puzzle: &Puzzle,
    study: &Study,
    grid: &Grid,
    solution: &Matching,
    why: Stuck,
) -> Option<Hint> {
    let size = puzzle.size();
    let (row, column) =
        size.cells().find(|&(a, b)| grid.open(a).has(b) && solution[a] == solution[b])?;
    let fact = Fact::yes(row, column);
    let why_stuck = match why {
        Stuck::OutOfBudget => OUT_OF_BUDGET,
        _ if study.count.found > 1 => {
            "The clues allow more than one solution, so nothing more follows"
        }
        _ => "No technique finds another step here",
    };
    let (name, who) = (puzzle.category_name(column.category()), puzzle.subject(row));
    Some(Hint {
        technique: &PEEK,
        nudge: format!("{why_stuck}. Choose the {name} for {who}."),
        reason: format!(
            "{why_stuck}. In a solution that fits your marks, {}.",
            puzzle.clause(fact)
        ),
        chain: Vec::new(),
        supposed: Vec::new(),
        look: size.line(row, column.category()).map(Slot).collect(),
        causes: Vec::new(),
        changes: marking(size, fact).into_iter().collect(),
    })
}

pub fn deduced(
    position: &Position,
    grid: Grid,
    deduction: &Deduction,
    settings: &Settings,
) -> Hint {
    let (puzzle, size) = (position.puzzle, position.puzzle.size());
    let steps = match deduction {
        Deduction::Step(step, _) => vec![step.clone()],
        Deduction::Trial(trial) => {
            let clash = Step { why: trial.clash.why, facts: vec![trial.clash.fact] };
            trial.chain.iter().cloned().chain([clash]).collect()
        }
    };
    let shown = |Fact { subject: a, object: b, .. }| {
        if position.state(a, b, automatic(settings)) != State::Blank {
            return size.slot(a, b);
        }
        // The cross is not drawn, so point at the yes that it follows from.
        let yes = position.yes_in_line(a, b).or_else(|| position.chain_in_line(a, b))?;
        size.slot(yes.subject, yes.object)
    };
    let premises = steps.iter().flat_map(|step| step.premises(size));
    let clues = steps.iter().filter_map(|step| step.why.clue()).map(|clue| size.clue_slot(clue));
    let mut causes: Vec<Slot> = premises
        .filter(|&premise| grid.knows(premise))
        .filter_map(shown)
        .chain(clues)
        .map(Slot)
        .collect();
    causes.sort_unstable();
    causes.dedup();
    let explainer = Explainer { puzzle, grid, is_supposing: false };
    let ((nudge, look), (reason, chain)) = match deduction {
        Deduction::Step(step, _) => {
            (where_to_look(puzzle, step.why), (explainer.reason(step), Vec::new()))
        }
        Deduction::Trial(trial) => {
            let Fact { subject, object, .. } = trial.supposed;
            let supposed = puzzle.clause(trial.supposed);
            let nudge = format!("Nothing simpler works. What follows if {supposed}?");
            (
                (nudge, size.slot(subject, object).into_iter().map(Slot).collect()),
                explainer.trial(trial),
            )
        }
    };
    let changes = deduction.facts().into_iter().filter_map(|fact| marking(size, fact)).collect();
    let supposed = match deduction {
        Deduction::Step(..) => Vec::new(),
        Deduction::Trial(trial) => supposed_marks(size, trial),
    };
    let technique = deduction.technique();
    Hint { technique, nudge, reason, chain, look, causes, changes, supposed }
}

/// The supposed mark, which is step 1, and each mark that would follow before the contradiction.
fn supposed_marks(size: Size, trial: &Trial) -> Vec<Supposed> {
    let steps = std::iter::once(std::slice::from_ref(&trial.supposed))
        .chain(trial.chain.iter().map(|step| step.facts.as_slice()));
    (1..)
        .zip(steps)
        .flat_map(|(step, facts)| facts.iter().map(move |&fact| (step, fact)))
        .filter_map(|(step, fact)| Some(Supposed { change: marking(size, fact)?, step }))
        .collect()
}

/// Where to look, in words and as slots.
fn where_to_look(puzzle: &Puzzle, why: Why) -> (String, Vec<Slot>) {
    let size = puzzle.size();
    let at_clue = |clue: usize, rest: String| {
        let quote = puzzle.sentence(&puzzle.clues()[clue]);
        (
            format!("Look at {}: “{quote}” {rest}", clue_numbers(&[clue])),
            vec![Slot(size.clue_slot(clue))],
        )
    };
    let about = |item| format!("What do you know of {}?", puzzle.subject(item));
    let lines =
        |a, b, category| size.line(a, category).chain(size.line(b, category)).map(Slot).collect();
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
            (
                format!("Which {name} is left for {who}?"),
                size.line(item, category).map(Slot).collect(),
            )
        }
        Why::CarryYes { item, partner, .. } | Why::CarryNo { item, partner } => {
            let known = puzzle.clause(Fact::yes(item, partner).upright());
            let nudge = format!("You know that {known}. What is true of one is true of the other.");
            (nudge, size.slot(item, partner).into_iter().map(Slot).collect())
        }
        Why::NoPartner { item: a, other: b, category, .. }
        | Why::TwoForTwo { items: [a, b], category, .. } => {
            let (name, both) = (puzzle.category_name(category), puzzle.subjects(&[a, b], "and"));
            (format!("Compare the choices of {name} left for {both}."), lines(a, b, category))
        }
    }
}
