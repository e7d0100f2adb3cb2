//! Cats's side of a conversation: what a line may lean on, and the yes or no to a question.

use super::commands::{Parts, is_yes_no};
use super::moves::changed_cells;
use super::names::short_name;
use super::questions::Question;
use super::vocabulary::Word;
use crate::games::cats::choices;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::games::cats::rules::{CONFLICTS, Mark, Seen};
use crate::puzzle::Marks;
use crate::puzzle::command::{Antecedent, Phrase};
use crate::puzzle::settings::Settings;

fn names(puzzle: &Puzzle, cells: impl IntoIterator<Item = usize>) -> Vec<String> {
    let known = cells.into_iter().filter(|&cell| cell < puzzle.map.area());
    known.map(|cell| puzzle.map.cell(cell).to_string()).collect()
}

pub fn after_move(puzzle: &Puzzle, before: &Marks, marks: &Marks) -> Antecedent<Question> {
    let cells = changed_cells(before, marks);
    let Some(first) = cells.first() else {
        let old = choices::all(before);
        let made = choices::all(marks).into_iter().find(|choice| !old.contains(choice));
        return Antecedent::of(
            names(puzzle, made.unwrap_or_default().iter()),
            made.map(|_| "one of _".to_owned()),
        );
    };
    let verb = ["clear", "x", "cat"][usize::from(marks[first])];
    let pattern = cells.iter().all(|cell| marks[cell] == marks[first]).then(|| format!("{verb} _"));
    let mut lent = Antecedent::of(names(puzzle, cells.iter()), pattern);
    lent.instead.push(format!("_ on {}", names(puzzle, cells.iter()).join(" ")));
    lent
}

pub fn after_question(puzzle: &Puzzle, question: &Question) -> Antecedent<Question> {
    let about = |units: &UnitSet, pattern: &str| {
        let known = (*units & puzzle.map.units()).iter().map(|unit| short_name(puzzle, unit));
        Antecedent::of(known.collect(), Some(pattern.to_owned()))
    };
    match question {
        Question::Cells(cells) => {
            Antecedent::of(names(puzzle, cells.iter().copied()), Some("read _".into()))
        }
        Question::Shadow(cell) => Antecedent::of(names(puzzle, [*cell]), Some("shadow _".into())),
        Question::Units(units) => about(units, "read _"),
        Question::FreeIn(units) => about(units, "free _"),
        Question::Span(units) => about(units, "span _"),
        Question::Within(_) => Antecedent::asking("regions in _"),
        _ => Antecedent::default(),
    }
}

pub fn verdict(
    puzzle: &Puzzle,
    marks: &Marks,
    phrase: Phrase<'_>,
    settings: &Settings,
) -> Option<bool> {
    let (seen, map) = (Seen::new(puzzle, marks, settings), &puzzle.map);
    let Parts { words, cells, units, .. } = Parts::of(puzzle, phrase).ok()?;
    let names = |mark| words.contains(&Word::Mark(mark)) && !phrase.has(&["empty", "blank"]);
    let is_of_conflicts = phrase.has(&["conflict", "conflicts", "clashes"]);
    let shown = match () {
        _ if !is_yes_no(puzzle, phrase) => return None,
        _ if is_of_conflicts && !settings.is_on(&CONFLICTS) => return None,
        _ if is_of_conflicts => Some(seen.in_conflict),
        _ if phrase.has(&["free", "open", "empty", "blank", "available"]) => {
            Some(seen.free(map.board()))
        }
        _ if names(Mark::Cat) => Some(seen.cats),
        _ if names(Mark::Cross) => Some(seen.crosses | seen.auto_crosses),
        _ => None,
    };
    let is_full = |unit: Unit| (map.cells(unit) & seen.cats).len() >= puzzle.quota();
    let holds_in = |unit: Unit, shown: CellSet| map.cells(unit).meets(&shown);
    Some(match (cells.first(), shown) {
        (Some(first), _) if phrase.has(&["touch", "touches", "touching"]) => {
            (cells.len() == 2).then(|| map.around(first).meets(&(cells - CellSet::of(first))))?
        }
        // “Is b2 red” and “is b2 in row 2” are alike.
        (Some(_), shown) => {
            cells.is_within(&shown.unwrap_or(cells))
                && units.iter().all(|it| cells.is_within(&map.cells(it)))
        }
        (None, shown) if units.is_empty() => !shown?.is_empty(),
        _ if phrase.has(&["need", "needs"]) => !units.iter().any(is_full),
        _ if phrase.has(&["done", "finished", "full"]) => units.iter().all(is_full),
        // With two units, as in “is there a free red cell in row 3”, it is about where they meet.
        (None, Some(shown))
            if !phrase.has(&["and"])
                && units.len() == 2
                && units.only(units.iter().next()?.kind()).len() == 1 =>
        {
            !units.iter().fold(shown, |left, unit| left & map.cells(unit)).is_empty()
        }
        (None, Some(shown)) => units.iter().all(|it| holds_in(it, shown)),
        (None, None) => return None,
    })
}
