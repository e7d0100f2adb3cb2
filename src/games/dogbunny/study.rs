//! What is worked out once for a puzzle, and shared by everyone who plays it.

use super::model::{Move, Puzzle};
use super::solver::grade::grade;
use super::solver::graph::{Graph, NEVER};
use super::solver::measures::{Survey, WALKS, ratio};
use crate::puzzle::{Difficulty, Marks};

pub struct Study {
    /// The fewest moves that win, by a position's key: 1 KB at the usual size, 41 KB at most.
    moves_to_win: Vec<u16>,
    pub par: Option<usize>,
    pub grade: Option<Difficulty>,
    /// The explorer's median number of moves; 0 if the puzzle cannot be won.
    pub median_walk: usize,
}

impl Study {
    /// Runs the solvers, each under its budget.
    pub fn of(puzzle: &Puzzle) -> Self {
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
        Self { moves_to_win, par: graph.shortest(), grade, median_walk }
    }

    /// Counts the fewest moves that win. Returns `None` if the puzzle cannot be won from here.
    pub fn moves_left(&self, puzzle: &Puzzle, marks: &Marks) -> Option<usize> {
        let left = self.moves_to_win[puzzle.key(&puzzle.position(marks.values()))];
        (left != NEVER).then_some(left.into())
    }

    /// The first move of a shortest solution from here.
    pub fn best_step(&self, puzzle: &Puzzle, marks: &Marks) -> Option<Move> {
        let nearer = self.moves_left(puzzle, marks)?.checked_sub(1)?;
        let mut steps = puzzle.steps(marks.values()).into_iter();
        steps.find(|step| self.moves_left(puzzle, &marks.after(&[step.change()])) == Some(nearer))
    }

    /// A shortest solution from here: each move, with the position that it is made in.
    pub fn plan(&self, puzzle: &Puzzle, marks: &Marks) -> Vec<(Marks, Move)> {
        let with_step = |marks: Marks| self.best_step(puzzle, &marks).map(|step| (marks, step));
        let next = |(marks, step): &(Marks, Move)| with_step(marks.after(&[step.change()]));
        std::iter::successors(with_step(marks.clone()), next).collect()
    }
}
