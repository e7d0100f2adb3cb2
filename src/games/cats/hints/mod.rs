//! Hints and checks from the player's own position.

mod reasons;

use super::Cats;
use super::model::Puzzle;
use super::model::cell_set::CellSet;
use super::model::geometry::Kind;
use super::rules::{CAT, CROSS, EMPTY, Seen, holding};
use super::solver::counter::{self, COUNT_BUDGET, Solutions};
use super::solver::deduction::{DEDUCTION_BUDGET, Level, State, Step, Tally, Why};
use super::speech::cell_names;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, MISTAKE, PEEK, Review, Technique};
use crate::puzzle::report::{COUNT_LIMIT, Report};
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{self, Fit, OUT_OF_BUDGET, Stuck};
use crate::puzzle::{Change, Difficulty, Marks, Rules, Tutor, words};

pub struct Study {
    pub solutions: Solutions,
    /// The technique of each step that deduction takes from the start.
    pub steps: Vec<&'static Technique>,
    /// Present if deduction finishes the board.
    pub grade: Option<Difficulty>,
    pub deduction_gave_up: bool,
}

impl Tutor for Cats {
    const TECHNIQUES: &[&Technique] = &[
        &reasons::SHADOW,
        &reasons::LAST_CELL,
        &reasons::CONFINED,
        &reasons::SQUEEZE,
        &reasons::GROUP,
        &reasons::BLOCKS,
        &reasons::PAIR,
        &reasons::CROSSING,
        &reasons::TRIAL,
    ];

    const HINT_BUDGET: u64 = DEDUCTION_BUDGET;

    type Solution = CellSet;
    type Study = Study;

    fn study(puzzle: &Puzzle) -> Study {
        let (map, board) = (&puzzle.map, puzzle.map.board());
        let mut budget = Budget::new(COUNT_BUDGET);
        let solutions = counter::solutions(map, puzzle.starters, board, COUNT_LIMIT, &mut budget);
        let mut state = State::new(map, puzzle.starters, board);
        let (mut steps, mut tally) = (Vec::new(), Tally::default());
        let mut budget = Budget::new(DEDUCTION_BUDGET);
        let count = solutions.count();
        let impossible = Study {
            solutions: Solutions::NONE,
            steps: Vec::new(),
            grade: None,
            deduction_gave_up: false,
        };
        if count.finished && count.found == 0 {
            return impossible;
        }
        while !state.is_solved() {
            // Deduction can prove what the search gave up on. From here it would find steps for ever.
            if state.unit_with_no_room().is_some() {
                return impossible;
            }
            // No number of trials finishes a board with two solutions.
            let step = if count.found > 1 {
                state.direct_step(Level::Advanced, &mut budget)
            } else {
                state.step(&mut budget)
            };
            let Some(step) = step else { break };
            tally.add(step.why.level());
            steps.push(reasons::technique(&step.why));
            state.apply(&step);
        }
        let grade = state.is_solved().then(|| tally.grade());
        Study { solutions, steps, grade, deduction_gave_up: budget.is_spent() && grade.is_none() }
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    fn fit(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        budget: &mut Budget,
    ) -> Option<Fit<CellSet>> {
        let (map, cats, crosses) = (&puzzle.map, holding(marks, CAT), holding(marks, CROSS));
        let count = study.solutions.count();
        let are_all_listed = count.finished && count.found < COUNT_LIMIT;
        let search = (!are_all_listed)
            .then(|| counter::solutions(map, cats, map.board() - crosses, 1, budget));
        let misfits = |solution: CellSet| (cats - solution) | (crosses & solution);
        let known = search.iter().flat_map(|search| &search.found).chain(&study.solutions.found);
        let solution = known.copied().min_by_key(|&solution| misfits(solution).len())?;
        let wrong: Vec<usize> = misfits(solution).iter().collect();
        let is_sure = wrong.is_empty() || search.is_none_or(|search| search.count().finished);
        Some(Fit { solution, wrong, is_sure })
    }

    fn mistake(puzzle: &Puzzle, study: &Study, marks: &Marks, fit: &Fit<CellSet>) -> Hint {
        mistake(puzzle, study, marks, fit)
    }

    fn deduce(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let seen = Seen::new(puzzle, marks, settings);
        if let Some(hint) = shadow(puzzle, &seen) {
            return Some(hint);
        }
        let state = State::new(&puzzle.map, seen.cats, seen.free(puzzle.map.board()));
        let step = if study.solutions.count().is_unique() {
            state.step(budget)
        } else {
            state.direct_step(Level::Advanced, budget)
        };
        Some(deduced(puzzle, &state, &step?))
    }

    fn peek(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        solution: &CellSet,
        why: Stuck,
    ) -> Option<Hint> {
        Some(peek(puzzle, study, (*solution - holding(marks, CAT)).first()?, why))
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        let Some(fit) = tutor::fit::<Self>(puzzle, study, marks) else {
            return Review::unchecked(
                "No solution of this board is known, so there is nothing to check against.",
            );
        };
        let wrong = fit.wrong.iter().map(|&cell| (cell, mark_name(puzzle, marks, cell))).collect();
        Review::of_marks(*marks != Self::start(puzzle), wrong, fit.is_sure, 12)
    }

    fn solution(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Marks> {
        let cats = tutor::fit::<Self>(puzzle, study, marks)?.solution;
        let value = |cell| if cats.contains(cell) { CAT } else { EMPTY };
        Some(Marks::new((0..puzzle.map.area()).map(value).collect()))
    }

    fn report(puzzle: &Puzzle, study: &Study) -> Report {
        super::report::report(puzzle, study)
    }
}

fn mark_name(puzzle: &Puzzle, marks: &Marks, cell: usize) -> String {
    let mark = if marks[cell] == CAT { "cat" } else { "cross" };
    format!("the {mark} at {}", puzzle.map.cell(cell))
}

fn set_all(cells: CellSet, to: u8) -> Vec<Change> {
    cells.iter().map(|slot| Change { slot, to }).collect()
}

fn mistake(puzzle: &Puzzle, study: &Study, marks: &Marks, fit: &Fit<CellSet>) -> Hint {
    let cell = fit.wrong[0];
    let (map, mark) = (&puzzle.map, mark_name(puzzle, marks, cell));
    let rivals =
        if marks[cell] == CAT { map.attacks(cell) & holding(marks, CAT) } else { CellSet::EMPTY };
    let why = match rivals.first() {
        Some(rival) => format!("{mark} breaks a rule with the cat at {}", map.cell(rival)),
        None if study.solutions.count().is_unique() => format!("{mark} does not fit the solution"),
        None if !fit.is_sure => format!(
            "the search for a solution that fits all your marks was too long to finish, and the \
             nearest one found differs on {mark}"
        ),
        None => format!("no solution found fits all your marks, and the nearest differs on {mark}"),
    };
    let row = map.unit_of(cell, Kind::Row);
    let is = if fit.is_sure || !rivals.is_empty() { "is" } else { "may be" };
    Hint {
        technique: &MISTAKE,
        nudge: format!("One of your marks in row {} {is} wrong.", row.number() + 1),
        reason: format!("{}. Remove it before you go on.", words::capitalised(&why)),
        chain: Vec::new(),
        look: map.cells(row).iter().collect(),
        causes: rivals.first().into_iter().collect(),
        changes: vec![Change { slot: cell, to: EMPTY }],
    }
}

/// With Auto X off, what a cat rules out must be on the board before anything can rest on it.
fn shadow(puzzle: &Puzzle, seen: &Seen) -> Option<Hint> {
    let unmarked = |cat| seen.free(puzzle.map.attacks(cat));
    let cat = seen.cats.iter().find(|&cat| !unmarked(cat).is_empty())?;
    let name = puzzle.map.cell(cat);
    Some(Hint {
        technique: &reasons::SHADOW,
        nudge: format!("Look at what the cat at {name} rules out."),
        reason: format!(
            "The cat at {name} rules out its row, its column, its region and the cells that \
             touch it. Cross {}.",
            cell_names(puzzle, unmarked(cat)),
        ),
        chain: Vec::new(),
        look: vec![cat],
        causes: vec![cat],
        changes: set_all(unmarked(cat), CROSS),
    })
}

fn deduced(puzzle: &Puzzle, state: &State<'_>, step: &Step) -> Hint {
    let sources = puzzle.map.cells_of(step.why.sources());
    let (look, causes, changes) = match &step.why {
        &Why::LastCell(_, cat) => (sources, sources, vec![Change { slot: cat, to: CAT }]),
        Why::Trial(_) => (step.out, sources & state.free, set_all(step.out, CROSS)),
        _ => (sources & state.free, sources & state.free, set_all(step.out, CROSS)),
    };
    Hint {
        technique: reasons::technique(&step.why),
        nudge: reasons::nudge(puzzle, &step.why),
        reason: reasons::reason(puzzle, state, step),
        chain: match &step.why {
            Why::Trial(trial) => reasons::chain(puzzle, state, trial),
            _ => Vec::new(),
        },
        look: look.iter().collect(),
        causes: causes.iter().collect(),
        changes,
    }
}

fn peek(puzzle: &Puzzle, study: &Study, cat: usize, why: Stuck) -> Hint {
    let why = match why {
        Stuck::OutOfBudget => OUT_OF_BUDGET,
        _ if study.solutions.found.len() > 1 => {
            "This board has several solutions, so no reasoning picks the next cat"
        }
        _ => "None of the techniques finds a step here",
    };
    let cell = puzzle.map.cell(cat);
    Hint {
        technique: &PEEK,
        nudge: format!("{why}. Explain gives you a cat from a solution that fits your marks."),
        reason: format!("{why}. A solution that fits your marks has a cat at {cell}."),
        chain: Vec::new(),
        look: Vec::new(),
        causes: Vec::new(),
        changes: vec![Change { slot: cat, to: CAT }],
    }
}
