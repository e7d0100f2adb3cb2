//! A puzzle together with what the solvers have found out about it.

use std::sync::OnceLock;

use super::hint::Hint;
use super::report::Analysis;
use super::{Difficulty, Game, Marks, tutor};

/// A puzzle with all that is worked out once and shared by everyone who plays it.
pub struct StudiedPuzzle<G: Game> {
    pub puzzle: G::Puzzle,
    pub study: G::Study,
    /// What stands for it in a URL: its code, or the id of a stored edition.
    pub code: String,
    report: OnceLock<Analysis<G::Findings>>,
    walkthrough: OnceLock<Vec<(Marks, Hint)>>,
}

impl<G: Game> StudiedPuzzle<G> {
    /// Runs the solvers, so it belongs on a worker thread.
    pub fn new(puzzle: G::Puzzle, code: String) -> Self {
        Self {
            study: G::study(&puzzle),
            puzzle,
            code,
            report: OnceLock::new(),
            walkthrough: OnceLock::new(),
        }
    }

    /// "8×8, hard": the puzzle's kind, among which times are compared.
    pub fn class(&self) -> String {
        class(G::shape(&self.puzzle), G::grade(&self.study))
    }

    /// The first call runs the solvers.
    pub fn report(&self) -> &Analysis<G::Findings> {
        self.report.get_or_init(|| G::analyse(&self.puzzle, &self.study))
    }

    pub fn has_walkthrough(&self) -> bool {
        self.walkthrough.get().is_some()
    }

    /// The first call runs the solvers.
    pub fn walkthrough(&self) -> &[(Marks, Hint)] {
        self.walkthrough.get_or_init(|| tutor::walkthrough::<G>(&self.puzzle, &self.study))
    }
}

/// "8×8, hard": a puzzle's kind, among which times are compared.
pub fn class(shape: String, grade: Option<Difficulty>) -> String {
    match grade {
        Some(grade) => format!("{shape}, {grade}"),
        None => shape,
    }
}
