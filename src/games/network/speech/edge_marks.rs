//! Edge marks, typed and spoken.

use super::bounds;
use crate::games::network::edges::{self, Edge};
use crate::games::network::model::Puzzle;
use crate::puzzle::command::{Grammar, Misread, Phrase};
use crate::puzzle::{Change, Marks, words};

/// The mark that a phrase makes on an edge. It is `None` if the phrase has another shape.
pub fn read(
    grammar: &Grammar,
    puzzle: &Puzzle,
    phrase: Phrase<'_>,
) -> Option<Result<Change, Misread>> {
    let symbols = bounds(puzzle).symbols(phrase.tokens, |token| token.plain());
    let shapes = [("<pipe>", Some(true)), ("<no-pipe>", Some(false)), ("<no-mark>", None)];
    let (_, has_pipe) = shapes.into_iter().find(|(rule, _)| grammar.fits(rule, &symbols))?;
    let [one, other] = bounds(puzzle).two_cells(phrase.words)?;
    Some(between(puzzle, one, other).map(|edge| edge.marking(has_pipe)))
}

pub fn between(puzzle: &Puzzle, one: usize, other: usize) -> Result<Edge, Misread> {
    Edge::between(puzzle, one, other).ok_or_else(|| {
        let (one, other) = (puzzle.cell(one), puzzle.cell(other));
        Misread(format!("{one} and {other} share no edge that a pipe could cross."))
    })
}

pub fn told(puzzle: &Puzzle, edge: Edge, has_pipe: Option<bool>) -> String {
    match has_pipe {
        Some(_) => format!("Marked {}.", edge.name(puzzle, has_pipe)),
        None => format!("Cleared the mark {}.", edge.place(puzzle)),
    }
}

/// What has happened to the edge marks. A few are named, and many are counted.
pub fn changes(puzzle: &Puzzle, before: &Marks, after: &Marks) -> Vec<String> {
    let tell = |it: Change| Some(told(puzzle, Edge::in_slot(puzzle, it.slot)?, Edge::says(it.to)));
    let told: Vec<String> = before.changes_to(after).into_iter().filter_map(tell).collect();
    if told.len() > 3 { vec![format!("Changed {} edge marks.", told.len())] } else { told }
}

pub fn names(puzzle: &Puzzle, marks: &Marks) -> Vec<String> {
    edges::marked(puzzle, marks).map(|(edge, pipe)| edge.name(puzzle, Some(pipe))).collect()
}

pub fn list(puzzle: &Puzzle, marks: &Marks, most: usize) -> String {
    match words::short_list(names(puzzle, marks), most) {
        names if names.is_empty() => "No edge marks.".to_owned(),
        names => format!("Edge marks: {names}."),
    }
}
