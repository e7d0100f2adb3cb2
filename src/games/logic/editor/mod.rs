//! Making a puzzle by hand. Every edit goes through `Puzzle::new`, so a draft stays well formed.

mod naming;
mod repair;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::Logic;
use super::formats::text;
use super::model::clue::{Clue, Kind, each_two};
use super::model::item::Item;
use super::model::{Category, MAX_CLUES, Puzzle, Setup};
use super::solver::counter;
use super::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::draft::{Drafts, Edited, Export, Repair};
use crate::puzzle::{Fields, Rng, words};

/// The fields that hold a clue's items, in the order of `Clue::new`. A list repeats the first.
pub const ROLES: [&str; 4] = ["a", "b", "c", "d"];
/// For the search that tells whether a new clue could ever hold.
const CLUE_BUDGET: u64 = 200_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    setup: Setup,
    /// The kind of clue whose menus are showing.
    pub kind: Kind,
}

impl Kind {
    /// Its name in the editor, and its pattern there.
    pub fn offer(self) -> (&'static str, &'static str) {
        match self {
            Self::Same => ("Is", "A goes with B."),
            Self::AllDifferent => ("Is not", "No two of these go together."),
            Self::Either => ("Either", "A goes with B or with C, but not both."),
            Self::Pairs => ("Two pairs", "Of A and B, one goes with C and the other with D."),
            Self::Before => ("Before", "A comes somewhere before B."),
            Self::Offset => ("Just before", "A comes an exact number of places before B."),
            Self::Distance => ("Apart", "A and B are an exact number of places apart, either way."),
            Self::AtEnd => ("At an end", "A comes first or last."),
            Self::Between => ("Between", "A, B and C come in that order, with or without gaps."),
        }
    }
}

impl Drafts for Logic {
    const REPAIRS: bool = true;

    type Draft = Draft;

    /// Words to write over, which show what is wanted better than empty boxes would.
    fn blank() -> Draft {
        let categories = [("seat", "1 2 3"), ("guest", "Ann Bo Cy"), ("snack", "cake fig pie")];
        let categories = categories.map(|(name, items)| Category {
            name: name.to_owned(),
            items: items.split(' ').map(str::to_owned).collect(),
        });
        Draft { setup: Setup::of(categories.to_vec(), &[]), ..Draft::default() }
    }

    fn draft_of(puzzle: &Puzzle) -> Draft {
        Draft { setup: puzzle.setup(), ..Draft::default() }
    }

    fn finish(draft: &Draft) -> Result<Puzzle, String> {
        Puzzle::new(&draft.setup).map_err(|flaw| flaw.to_string())
    }

    fn edit(draft: &mut Draft, form: &Fields, _rng: &mut Rng) -> Result<Edited, String> {
        let puzzle = Self::finish(draft)?;
        let kind = |name| Kind::named(name).ok_or("Choose one of the kinds of clue.");
        let mut clues = puzzle.clues().to_vec();
        let (said, focus) = if form.get("name-1").is_some() {
            let (renamed, said) = naming::rename(&puzzle, form)?;
            draft.setup = renamed.setup();
            return Ok(Edited { said, focus: "save-words".to_owned() });
        } else if let Some(name) = form.get("kind") {
            draft.kind = kind(name)?;
            let (label, pattern) = draft.kind.offer();
            (format!("{label}: {pattern}"), format!("kind-{}", draft.kind as usize))
        } else if let Some(name) = form.get("add") {
            let clue = new_clue(&puzzle, kind(name)?, form)?;
            let said = format!("Clue {} added: {}", clues.len() + 1, puzzle.sentence(&clue));
            draft.kind = clue.kind();
            clues.push(clue);
            (said, format!("kind-{}", draft.kind as usize))
        } else if let Some(number) = form.get("drop") {
            let number = (number.parse().ok().filter(|number| (1..=clues.len()).contains(number)))
                .ok_or_else(|| format!("There is no clue {}.", words::quoted(number)))?;
            let sentence = puzzle.sentence(&clues.remove(number - 1));
            let focus = match number.min(clues.len()) {
                0 => "clue-list".to_owned(),
                next => format!("drop-{next}"),
            };
            (format!("Clue {number} removed: {sentence}"), focus)
        } else {
            return Err("Press one of the editor's buttons.".to_owned());
        };
        draft.setup = Setup::of(puzzle.categories().to_vec(), &clues);
        Ok(Edited { said, focus })
    }

    fn repair(puzzle: &Puzzle, study: &Study) -> Option<Repair<Puzzle>> {
        repair::repair(puzzle, study)
    }

    fn exports(puzzle: &Puzzle) -> Vec<Export> {
        vec![Export { name: "Text", text: text::write(puzzle) }]
    }
}

fn new_clue(puzzle: &Puzzle, kind: Kind, form: &Fields) -> Result<Clue, String> {
    let size = puzzle.size();
    if puzzle.clues().len() >= MAX_CLUES {
        return Err(format!("A puzzle has at most {MAX_CLUES} clues. Remove one first."));
    }
    let items = chosen_items(puzzle, kind, form)?;
    if let Some((twice, _)) = each_two(&items).find(|(a, b)| a == b) {
        return Err(format!(
            "The clue names {} twice. Choose different items.",
            puzzle.name(twice)
        ));
    }
    let n = form.get("n").and_then(|n| n.parse().ok());
    let n = match n.filter(|&n: &u8| (1..size.items).contains(&n.into())) {
        None if kind.takes_n() => {
            return Err(format!("Choose how many places, from 1 to {}.", size.items - 1));
        }
        n => n.unwrap_or(0),
    };
    let clue = (Clue::new(kind, &items, n)
        .filter(|_| kind.arity().is_some() || items.len() <= size.items))
    .ok_or_else(|| format!("Tick at least 2 items, and at most {}.", size.items))?;
    if let Some(index) = puzzle.clues().iter().position(|other| *other == clue) {
        return Err(format!("Clue {} says that already.", index + 1));
    }
    let alone = std::slice::from_ref(&clue);
    let count = counter::count(size, alone, 1, &mut Budget::new(CLUE_BUDGET)).count;
    if count.finished && count.found == 0 {
        return Err(format!("That clue could never hold: “{}”", puzzle.sentence(&clue)));
    }
    Ok(clue)
}

fn chosen_items(puzzle: &Puzzle, kind: Kind, form: &Fields) -> Result<Vec<Item>, String> {
    let item = |name| puzzle.size().item_named(name);
    let Some(arity) = kind.arity() else {
        // One too many is enough to be refused for.
        return Ok(form.all(ROLES[0]).filter_map(item).take(puzzle.size().items + 1).collect());
    };
    let chosen = |role: &&str| {
        (form.get(role).and_then(item))
            .ok_or_else(|| format!("Choose an item for {}.", role.to_uppercase()))
    };
    ROLES[..arity].iter().map(chosen).collect()
}
