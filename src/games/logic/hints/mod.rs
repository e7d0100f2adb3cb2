//! Hints in words, each with the cells and clues that it points at.

pub mod reasons;
pub mod wrong;

use super::model::Puzzle;
use super::model::item::{Fact, Matching, ORDERED, Size};
use super::model::position::{Mark, Position, State, marked, marking};
use super::rules::automatic;
use super::solver::deduction::step::{CARRYING, LAST_CELL};
use super::solver::deduction::{Deduction, Grid, Lead, Trial, Why};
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
    let (name, who) = (puzzle.category_noun(column.category()), puzzle.subject(row));
    let nudge = format!("{why_stuck}. Choose the {name} for {who}.");
    let reason =
        format!("{why_stuck}. In a solution that fits your marks, {}.", puzzle.clause(fact));
    let look = size.line(row, column.category()).map(Slot).collect();
    Some(Hint {
        look,
        ..Hint::new(&PEEK, nudge, reason, marking(size, fact).into_iter().collect())
    })
}

/// A step, with the marks that are carried for it and the match that it leaves.
pub fn leading(position: &Position, start: Grid, lead: &Lead, settings: &Settings) -> Hint {
    let (puzzle, size) = (position.puzzle, position.puzzle.size());
    let mut hint = deduced(position, start.clone(), &lead.main, settings);
    if let (Deduction::Inference(main, _), Some(first)) = (&lead.main, lead.carried.first()) {
        let mut explainer = Explainer { puzzle, grid: start.clone(), is_supposing: true };
        for step in &lead.carried {
            hint.causes.extend(causes(position, &start, step.premises(size), settings));
            hint.changes.extend(step.facts.iter().filter_map(|&fact| marking(size, fact)));
        }
        hint.chain = lead.carried.iter().map(|step| explainer.taken(step)).collect();
        hint.reason = match hint.chain.len() {
            1 => format!("{} {}", hint.chain.remove(0), explainer.reason(main)),
            _ => format!("First carry the marks listed below. {}", explainer.reason(main)),
        };
        if hint.technique == &LAST_CELL {
            (hint.technique, (hint.nudge, hint.look)) =
                (&CARRYING, where_to_look(puzzle, first.why));
        }
    }
    if let Some(yes) = lead.last_cell {
        let name = puzzle.category_noun(yes.object.category());
        hint.reason += &format!(" That leaves one {name}, so {}.", puzzle.clause(yes));
        let others = size.category(yes.object.category()).without(yes.object).iter();
        let crosses = others.map(|other| Fact::no(yes.subject, other)).collect();
        hint.causes.extend(causes(position, &start, crosses, settings));
        hint.changes.extend(marking(size, yes));
    }
    hint
}

/// The slots that show those of the premises which are on the grid.
fn causes(position: &Position, grid: &Grid, premises: Vec<Fact>, settings: &Settings) -> Vec<Slot> {
    let size = grid.size;
    let shown = |Fact { subject: a, object: b, .. }| {
        if position.state(a, b, automatic(settings)) != State::Blank {
            return size.slot(a, b);
        }
        // The cross is not drawn, so point at the yes that it follows from.
        let yes = position.yes_in_line(a, b).or_else(|| position.chain_in_line(a, b))?;
        size.slot(yes.subject, yes.object)
    };
    premises
        .into_iter()
        .filter(|&premise| grid.knows(premise))
        .filter_map(shown)
        .map(Slot)
        .collect()
}

pub fn deduced(
    position: &Position,
    grid: Grid,
    deduction: &Deduction,
    settings: &Settings,
) -> Hint {
    let (puzzle, size) = (position.puzzle, position.puzzle.size());
    let (premises, whys) = match deduction {
        Deduction::Inference(step, _) => (step.premises(size), vec![step.why]),
        Deduction::Trial(trial) => {
            let whys = trial.chain.iter().map(|step| step.why).chain([trial.clash.why]);
            (trial.premises(size), whys.collect())
        }
    };
    let mut causes = causes(position, &grid, premises, settings);
    causes.extend(whys.iter().filter_map(|why| why.clue()).map(|clue| Slot(size.clue_slot(clue))));
    causes.sort_unstable();
    causes.dedup();
    let explainer = Explainer { puzzle, grid, is_supposing: false };
    let ((nudge, look), (reason, chain)) = match deduction {
        Deduction::Inference(step, _) => {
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
        Deduction::Inference(..) => Vec::new(),
        Deduction::Trial(trial) => supposed_marks(size, trial),
    };
    Hint {
        chain,
        look,
        causes,
        supposed,
        ..Hint::new(deduction.technique(), nudge, reason, changes)
    }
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
        let quote = puzzle.quote(clue);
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
            let (name, who) = (puzzle.category_noun(ORDERED), puzzle.subject(link.to));
            match puzzle.scale() {
                Some(_) => at_clue(clue, format!("Which {name} could go with {who}?")),
                None => at_clue(clue, format!("Where could {who} be?")),
            }
        }
        Why::OtherWay { clue, ruled_out } => at_clue(clue, about(ruled_out.subject)),
        Why::NeitherOption { clue, outsider: item, .. } | Why::RollCall { clue, item, .. } => {
            at_clue(clue, about(item))
        }
        Why::LastCell { item, category } => {
            let (name, who) = (puzzle.category_noun(category), puzzle.subject(item));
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
            let (name, both) = (puzzle.category_noun(category), puzzle.subjects(&[a, b], "and"));
            (format!("Compare the choices of {name} left for {both}."), lines(a, b, category))
        }
    }
}
