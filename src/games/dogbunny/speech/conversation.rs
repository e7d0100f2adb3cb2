//! The game's side of a conversation: what a line may lean on, and the yes or no to a question.

use super::Question;
use super::commands::{PlaceNames, is_yes_no, kind_in, places_in};
use crate::games::dogbunny::model::{Kind, Place, Puzzle};
use crate::puzzle::command::{Antecedent, Phrase};
use crate::puzzle::{Change, Marks};

pub fn after_move(puzzle: &Puzzle, before: &Marks, marks: &Marks) -> Antecedent<Question> {
    let changes = before.changes_to(marks);
    let [Change { slot, to }] = changes[..] else { return after_several(puzzle, &changes) };
    let (kind, from) = (puzzle.kind(slot.0).name(), before[slot]);
    let animal = |at: Place| format!("{kind} from {}", puzzle.name(at));
    let steps = puzzle.steps(before.values());
    let (taken, others): (Vec<_>, Vec<_>) = steps
        .into_iter()
        .filter(|it| it.from == from && puzzle.kind(it.animal) == puzzle.kind(slot.0))
        .partition(|it| it.to == to);
    let other_way = match others[..] {
        [other] if !taken.is_empty() => {
            Some(format!("{} to {}", animal(from), puzzle.name(other.to)))
        }
        _ => None,
    };
    Antecedent {
        instead: vec![format!("{} to _", animal(from))],
        other_way,
        ..Antecedent::of(vec![animal(to)], Some(format!("{} to _", animal(to))))
    }
}

/// “Them” stands for the animals that have just moved, if those were all of their kind.
fn after_several(puzzle: &Puzzle, changes: &[Change]) -> Antecedent<Question> {
    let moved = || changes.iter().map(|change| change.slot.0);
    let kind = moved().next().map(|animal| puzzle.kind(animal));
    let several = kind.filter(|&kind| puzzle.animals(kind).eq(moved()));
    let several = several.map(|kind| format!("all {}", kind.plural()));
    Antecedent { several, ..Antecedent::default() }
}

pub fn after_question(puzzle: &Puzzle, question: &Question) -> Antecedent<Question> {
    let about = |place: Place, pattern: &str| {
        let name = puzzle.places().contains(&place).then(|| puzzle.name(place).to_owned());
        Antecedent::of(Vec::from_iter(name), Some(pattern.to_owned()))
    };
    match *question {
        Question::Place(place) => about(place, "read _"),
        Question::Opens(place) => about(place, "what opens _"),
        _ => Antecedent::default(),
    }
}

pub fn verdict(
    puzzle: &Puzzle,
    names: &PlaceNames,
    marks: &Marks,
    phrase: Phrase<'_>,
) -> Option<bool> {
    let (standing, kind, places) =
        (marks.values(), kind_in(names, phrase), places_in(names, phrase));
    let is_of_kind = |&animal: &usize| kind.is_none_or(|kind| puzzle.kind(animal) == kind);
    let mut animals = (0..standing.len()).filter(is_of_kind);
    let is_open = |from, to| puzzle.way(standing, from, to).is_some();
    let is_all = phrase.has(&["both", "all", "bunnies", "everyone", "everybody"]);
    let is_unmet = |&(own, _): &(Kind, Place)| kind.is_none_or(|kind| kind == own);
    Some(match places[..] {
        _ if !is_yes_no(names, phrase) => return None,
        [to] if phrase.auxiliary() == Some("can") => animals.any(|it| is_open(standing[it], to)),
        [] if phrase.auxiliary() == Some("can") => {
            let steps = puzzle.steps(standing);
            phrase
                .has(&["move"])
                .then(|| animals.any(|it| steps.iter().any(|step| step.from == standing[it])))?
        }
        [from, to] if phrase.has(&["open"]) => is_open(from, to),
        [from, to] if phrase.has(&["closed", "shut", "blocked"]) => {
            puzzle.paths().iter().any(|path| path.leads(from, to)).then(|| !is_open(from, to))?
        }
        [from, to] if phrase.has(&["path", "connected", "connects", "joined"]) => {
            puzzle.paths().iter().any(|path| path.joins(from, to))
        }
        [at] if phrase.has(&["empty", "nobody"]) => !standing.contains(&at),
        [at] if phrase.has(&["at", "on", "in"]) && is_all => animals.all(|it| standing[it] == at),
        [at] if phrase.has(&["at", "on", "in"]) => animals.any(|it| standing[it] == at),
        [] if phrase.has(&["home", "goal", "goals", "treat", "treats"]) => {
            !puzzle.unmet_goals(marks).iter().any(is_unmet)
        }
        _ => return None,
    })
}
