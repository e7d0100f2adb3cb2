//! The game's side of a conversation: what a line may lean on, and the yes or no to a question.

use super::questions::{BoardReader, Question};
use super::shape::is_yes_no;
use super::vocabulary::Vocabulary;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::Item;
use crate::games::logic::model::position::{Mark, Position, Tick};
use crate::puzzle::command::{Antecedent, Phrase, Verdict};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Change, Marks};

pub fn after_move(puzzle: &Puzzle, before: &Marks, marks: &Marks) -> Antecedent<Question> {
    let (size, changes) = (puzzle.size(), before.changes_to(marks));
    let Some(&Change { to, .. }) =
        changes.first().filter(|first| changes.iter().all(|it| it.to == first.to))
    else {
        return Antecedent::default();
    };
    let cells: Vec<(Item, Item)> = changes.iter().filter_map(|it| size.cell(it.slot.0)).collect();
    if cells.is_empty() {
        return Antecedent::asking(if Tick::of(to) == Tick::Ticked {
            "tick _"
        } else {
            "untick _"
        });
    } else if cells.len() < changes.len() {
        return Antecedent::default();
    }
    let verb = match Mark::of(to) {
        Mark::Yes => "yes",
        Mark::No => "x",
        Mark::Blank => "clear",
    };
    // The new item takes the place of one, and goes with the other, which every cell must have.
    let is_shared = |item: &Item| cells.iter().all(|&(row, column)| [row, column].contains(item));
    let kept = [cells[0].0, cells[0].1].into_iter().filter(is_shared);
    let instead: Vec<String> =
        kept.map(|item| format!("{verb} {} _", puzzle.label(item))).collect();
    let names = cells.iter().map(|(row, column)| format!("{row}{column}")).collect();
    // Two items with a yes are one row, so a further match may be made with either.
    let likewise =
        instead[..if verb == "yes" { instead.len().min(1) } else { instead.len() }].to_vec();
    Antecedent { likewise, instead, ..Antecedent::of(names, None) }
}

pub fn after_question(puzzle: &Puzzle, question: &Question) -> Antecedent<Question> {
    let size = puzzle.size();
    let label =
        |item: &Item| Some(puzzle.label(size.item(item.category(), item.index())?).to_owned());
    match question {
        Question::Items(items) => {
            Antecedent::of(items.iter().filter_map(label).collect(), Some("read _".into()))
        }
        Question::Line(item, category) if *category < size.categories => {
            let pattern = format!("read _ {}", puzzle.category_name(*category));
            Antecedent::of(Vec::from_iter(label(item)), Some(pattern))
        }
        Question::Cells(slots) => {
            let cells = slots.iter().filter_map(|&slot| size.cell(slot));
            Antecedent::of(cells.map(|(row, column)| format!("{row}{column}")).collect(), None)
        }
        Question::Mentions(..) => Antecedent::asking("clues _"),
        Question::Clues(clues) => {
            let next = clues
                .last()
                .map(|last| last.saturating_add(1))
                .filter(|&next| next < puzzle.clues().len());
            Antecedent {
                more: next.map(|next| Question::Clues(vec![next])),
                ..Antecedent::asking("clue _")
            }
        }
        _ => Antecedent::default(),
    }
}

pub fn verdict(
    puzzle: &Puzzle,
    vocabulary: &Vocabulary,
    marks: &Marks,
    phrase: Phrase<'_>,
    question: &Question,
    settings: &Settings,
) -> Option<Verdict> {
    let (position, reader) =
        (Position::new(puzzle, marks), BoardReader::new(puzzle, marks, settings));
    match question {
        Question::Cells(slots) if is_yes_no(vocabulary, phrase) => {
            let says =
                |&slot: &usize| puzzle.size().cell(slot).map(|(a, b)| reader.state(a, b).says());
            let each: Vec<Option<bool>> = slots.iter().map(says).collect::<Option<_>>()?;
            Some(match () {
                _ if phrase.has(&["crossed", "cross", "x", "ruled"]) => {
                    each.iter().all(|&it| it == Some(false)).into()
                }
                _ if phrase.has(&["blank", "open", "free"]) => {
                    each.iter().all(Option::is_none).into()
                }
                _ if each.contains(&Some(false)) => Verdict::No,
                // It can be, while nothing on the board says otherwise.
                _ if phrase.auxiliary() == Some("can") || phrase.has(&["possible"]) => return None,
                _ if each.contains(&None) => Verdict::NotYet,
                _ => Verdict::Yes,
            })
        }
        Question::Clues(clues) if phrase.has(&["ticked", "done", "used", "finished"]) => {
            Some(clues.iter().all(|&clue| position.is_ticked(clue)).into())
        }
        Question::Conflicts => Some((!reader.conflicts().is_empty()).into()),
        _ => None,
    }
}
