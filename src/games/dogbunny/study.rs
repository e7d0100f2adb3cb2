//! What is worked out once for a puzzle, and the tutor that reads it.

use super::model::{Puzzle, Step};
use super::rules::WARN;
use super::solver::grade::grade;
use super::solver::graph::{Graph, NEVER};
use super::solver::measures::{Survey, WALKS, ratio};
use super::{Dogbunny, hints, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, Review, Technique};
use crate::puzzle::report::Report;
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{Fit, Stuck};
use crate::puzzle::{Difficulty, Marks, Rules, Tutor, words};

pub struct Study {
    /// The fewest moves that win, by a position's key: 1 KB at the usual size, 41 KB at most.
    moves_to_win: Vec<u16>,
    par: Option<usize>,
    grade: Option<Difficulty>,
    /// The explorer's median number of moves; 0 if the puzzle cannot be won.
    median_walk: usize,
}

impl Study {
    /// `None` in a position from which the puzzle cannot be won.
    pub fn moves_left(&self, puzzle: &Puzzle, marks: &Marks) -> Option<usize> {
        let left = self.moves_to_win[puzzle.key(&puzzle.position(marks.values()))];
        (left != NEVER).then_some(left.into())
    }

    /// The first move of a shortest solution from here.
    pub fn best_step(&self, puzzle: &Puzzle, marks: &Marks) -> Option<Step> {
        let nearer = self.moves_left(puzzle, marks)?.checked_sub(1)?;
        let mut steps = puzzle.steps(marks.values()).into_iter();
        steps.find(|step| self.moves_left(puzzle, &marks.after(&[step.change()])) == Some(nearer))
    }

    /// A shortest solution from here: each move, with the position that it is made in.
    pub fn plan(&self, puzzle: &Puzzle, marks: &Marks) -> Vec<(Marks, Step)> {
        let with_step = |marks: Marks| self.best_step(puzzle, &marks).map(|step| (marks, step));
        let next = |(marks, step): &(Marks, Step)| with_step(marks.after(&[step.change()]));
        std::iter::successors(with_step(marks.clone()), next).collect()
    }
}

impl Tutor for Dogbunny {
    const TECHNIQUES: &'static [&'static Technique] = hints::TECHNIQUES;

    /// A step is one move of a plan.
    const HINT_BUDGET: u64 = 100_000;

    /// The study holds the way to win from every position.
    type Solution = ();
    type Study = Study;

    fn study(puzzle: &Puzzle) -> Study {
        let everywhere = Graph::from_roots(puzzle, puzzle.every_position().collect());
        let mut moves_to_win = vec![NEVER; puzzle.keys()];
        for (position, left) in everywhere.positions.iter().zip(everywhere.moves_to_win()) {
            moves_to_win[puzzle.key(position)] = left;
        }
        let graph = Graph::of(puzzle);
        let survey = Survey::new(puzzle, &graph);
        let median_walk = survey.as_ref().map_or(0, |survey| survey.median_walk(WALKS));
        let measures = survey.map(|survey| survey.measures());
        let grade =
            measures.map(|measures| grade(&measures, ratio(median_walk, measures.shortest)));
        Study { moves_to_win, par: graph.shortest(), grade, median_walk }
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    fn par(puzzle: &Puzzle, study: &Study, from: &Marks) -> Option<u32> {
        study.moves_left(puzzle, from).map(|moves| moves as u32)
    }

    fn fit(puzzle: &Puzzle, study: &Study, marks: &Marks, _budget: &mut Budget) -> Option<Fit<()>> {
        let wrong = match study.moves_left(puzzle, marks) {
            Some(_) => Vec::new(),
            // In a dead position no one animal is to blame.
            None => study.par.map(|_| (0..puzzle.start.len()).collect())?,
        };
        Some(Fit { solution: (), wrong, is_sure: true })
    }

    fn mistake(puzzle: &Puzzle, study: &Study, marks: &Marks, _fit: &Fit<()>) -> Hint {
        hints::way_back(puzzle, study, marks)
    }

    fn deduce(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        _settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let plan_length = study.moves_left(puzzle, marks)?;
        budget.spend(plan_length as u64).then(|| hints::next_step(puzzle, study, marks))?
    }

    fn peek(puzzle: &Puzzle, study: &Study, marks: &Marks, (): &(), _why: Stuck) -> Option<Hint> {
        Some(hints::peek(puzzle, marks, study.best_step(puzzle, marks)?))
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        match (study.moves_left(puzzle, marks), study.par) {
            (Some(left), _) => {
                let moves = words::count(left, "move");
                let verdict = format!("The puzzle can still be won: {moves} from here, at best.");
                // At the start this only repeats par, which the page shows anyway.
                let is_help = puzzle.position(marks.values()) != puzzle.position(&puzzle.start);
                Review { is_help, ..Review::plain(verdict) }
            }
            (None, None) => Review::unchecked("This puzzle cannot be won, even from its start."),
            (None, Some(_)) => {
                let hint = hints::way_back(puzzle, study, marks);
                let verdict = "The puzzle can no longer be won from here.".to_owned();
                Review { verdict, whereabouts: Some(hint.reason), wrong: hint.look, is_help: true }
            }
        }
    }

    fn solution(puzzle: &Puzzle, study: &Study, _marks: &Marks) -> Option<Marks> {
        study.par.map(|_| Marks::new(puzzle.goal.clone()))
    }

    fn is_lost(puzzle: &Puzzle, study: &Study, marks: &Marks, settings: &Settings) -> bool {
        settings.is_on(&WARN) && study.par.is_some() && study.moves_left(puzzle, marks).is_none()
    }

    fn report(puzzle: &Puzzle, study: &Study) -> Report {
        report::report(
            puzzle,
            &study.plan(puzzle, &Self::start(puzzle)),
            study.grade,
            study.median_walk,
        )
    }
}
