//! Making a puzzle by hand. Every edit goes through `Puzzle::new`, so a draft stays well formed.

pub mod forms;
mod naming;
mod questions;
mod repair;
mod sentences;
#[cfg(test)]
mod tests;

pub use naming::WrittenCategory;
pub use questions::OpenQuestion;
pub use sentences::{Correction, Unread};
use serde::{Deserialize, Serialize};

use super::Logic;
use super::formats::{prose, text};
use super::model::clue::{Clue, Kind, each_two};
use super::model::item::Item;
use super::model::own_words::tidied;
use super::model::{Category, MAX_STORY_CHARS, Puzzle, Setup};
use crate::puzzle::draft::{Drafts, Export, Repairer};
use crate::puzzle::words;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    setup: Setup,
    /// The kind of clue whose menus are showing.
    pub kind: Kind,
    /// The sentences of a paste that are no clues yet.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
    /// The paste's headings, and the answers to the reader's questions.
    #[serde(skip_serializing_if = "is_default")]
    context: prose::Context,
    /// The sentence that the next clue is a reading of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correcting: Option<Correction>,
}

fn is_default(context: &prose::Context) -> bool {
    *context == prose::Context::default()
}

impl Draft {
    /// `written` has a category's name and items as typed, or two empty texts, for each place
    /// that a category could have. The one at `removed` is left out.
    pub fn rename(
        &mut self,
        written: &[WrittenCategory<'_>],
        removed: Option<usize>,
    ) -> Result<String, String> {
        let renamed = naming::rename(&Logic::finish(self)?, &self.context, written, removed)?;
        renamed.dropped.iter().rev().for_each(|&index| self.splice(index..index + 1, Vec::new()));
        self.setup = renamed.puzzle.setup();
        Ok(renamed.said)
    }

    pub fn has_words(&self, written: &[WrittenCategory<'_>]) -> bool {
        Logic::finish(self).is_ok_and(|puzzle| naming::is_unchanged(&puzzle, written))
    }

    /// Says whether it has changed.
    pub fn set_story(&mut self, story: &str) -> Result<bool, String> {
        if story.trim().chars().nth(MAX_STORY_CHARS).is_some() {
            return Err(format!("The story is longer than {MAX_STORY_CHARS} characters."));
        }
        let story = tidied(story, MAX_STORY_CHARS);
        Ok(std::mem::replace(&mut self.setup.story, story) != self.setup.story)
    }

    /// `items` are in the order of `Clue::new`, with `None` for one that was not chosen. While a
    /// sentence is being corrected, the clue replaces its reading unless `is_further_part`.
    pub fn add_clue(
        &mut self,
        kind: Kind,
        items: &[Option<Item>],
        n: Option<u8>,
        is_further_part: bool,
    ) -> Result<String, String> {
        let puzzle = Logic::finish(self)?;
        let clue = chosen_clue(&puzzle, kind, items, n)?;
        self.kind = clue.kind();
        self.put(&puzzle, &[clue], None, is_further_part)
    }

    /// `index` must be that of a clue.
    pub fn remove_clue(&mut self, index: usize) -> Result<String, String> {
        let puzzle = Logic::finish(self)?;
        let reworded = self.reword_other_parts(&puzzle, index);
        self.splice(index..index + 1, Vec::new());
        Ok(format!("Clue {} removed: {}{reworded}", index + 1, puzzle.quote(index)))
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

    fn revised(old: &Draft, puzzle: &Puzzle) -> Draft {
        Draft { setup: puzzle.setup(), ..old.clone() }
    }

    fn read_in_part(pasted: &str) -> Option<(Draft, Vec<String>)> {
        text::is_prose(pasted).then(|| prose::read(pasted).ok())?.map(Draft::of_reading)
    }

    fn left_out(draft: &Draft) -> Option<String> {
        if let [first, ..] = &draft.questions()[..] {
            let questions = words::count(draft.questions().len(), "question");
            return Some(format!("{questions} to answer. {}", first.question.asked()));
        }
        let sentences = words::count(draft.unread.len(), "sentence");
        (!draft.unread.is_empty())
            .then(|| format!("{sentences} could not be read: supply or drop each."))
    }

    fn finish(draft: &Draft) -> Result<Puzzle, String> {
        Puzzle::new(&draft.setup).map_err(|flaw| flaw.to_string())
    }

    fn exports(puzzle: &Puzzle) -> Vec<Export> {
        vec![Export { name: "Text", text: text::write(puzzle) }]
    }
}

fn chosen_clue(
    puzzle: &Puzzle,
    kind: Kind,
    items: &[Option<Item>],
    n: Option<u8>,
) -> Result<Clue, String> {
    let size = puzzle.size();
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
    (Clue::new(kind, &items, n).filter(|_| kind.arity().is_some() || items.len() <= size.items))
        .ok_or_else(|| format!("Tick at least 2 items, and at most {}.", size.items))
}
