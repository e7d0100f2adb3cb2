//! Making a puzzle by hand. Every edit goes through `Puzzle::new`, so a draft stays well formed.

mod naming;
mod repair;
#[cfg(test)]
mod tests;

pub use naming::WrittenCategory;
use serde::{Deserialize, Serialize};

use super::Logic;
use super::formats::text;
use super::model::clue::{Clue, Kind, each_two};
use super::model::item::Item;
use super::model::{Category, MAX_CLUES, Puzzle, Setup};
use super::solver::counter;
use crate::puzzle::budget::Budget;
use crate::puzzle::draft::{Drafts, Export, Repairer};

/// For the search that tells whether a new clue could ever hold.
const CLUE_BUDGET: u64 = 200_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    setup: Setup,
    /// The kind of clue whose menus are showing.
    pub kind: Kind,
}

impl Draft {
    /// `written` has a category's name and items as typed, or two empty texts, for each place
    /// that a category could have. The one at `removed` is left out.
    pub fn rename(
        &mut self,
        written: &[WrittenCategory<'_>],
        removed: Option<usize>,
    ) -> Result<String, String> {
        let (renamed, said) = naming::rename(&Logic::finish(self)?, written, removed)?;
        self.setup = renamed.setup();
        Ok(said)
    }

    /// `items` are in the order of `Clue::new`, with `None` for one that was not chosen.
    pub fn add_clue(
        &mut self,
        kind: Kind,
        items: &[Option<Item>],
        n: Option<u8>,
    ) -> Result<String, String> {
        let puzzle = Logic::finish(self)?;
        let clue = new_clue(&puzzle, kind, items, n)?;
        let said = format!("Clue {} added: {}", puzzle.clues().len() + 1, puzzle.sentence(&clue));
        self.kind = clue.kind();
        self.setup = Setup::of(puzzle.categories().to_vec(), &[puzzle.clues(), &[clue]].concat());
        Ok(said)
    }

    /// `index` must be that of a clue.
    pub fn remove_clue(&mut self, index: usize) -> Result<String, String> {
        let puzzle = Logic::finish(self)?;
        let mut clues = puzzle.clues().to_vec();
        let sentence = puzzle.sentence(&clues.remove(index));
        self.setup = Setup::of(puzzle.categories().to_vec(), &clues);
        Ok(format!("Clue {} removed: {sentence}", index + 1))
    }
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
    const REPAIR: Option<Repairer<Self>> = Some(repair::make_unique);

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

    fn exports(puzzle: &Puzzle) -> Vec<Export> {
        vec![Export { name: "Text", text: text::write(puzzle) }]
    }
}

fn new_clue(
    puzzle: &Puzzle,
    kind: Kind,
    items: &[Option<Item>],
    n: Option<u8>,
) -> Result<Clue, String> {
    let size = puzzle.size();
    if puzzle.clues().len() >= MAX_CLUES {
        return Err(format!("A puzzle has at most {MAX_CLUES} clues. Remove one first."));
    }
    let chosen =
        |(role, item): (char, &Option<Item>)| item.ok_or(format!("Choose an item for {role}."));
    let items: Vec<Item> = ('A'..).zip(items).map(chosen).collect::<Result<_, _>>()?;
    if let Some((twice, _)) = each_two(&items).find(|(a, b)| a == b) {
        return Err(format!(
            "The clue names {} twice. Choose different items.",
            puzzle.name(twice)
        ));
    }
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
