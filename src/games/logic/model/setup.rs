//! A puzzle as someone wrote it, and as drafts store it.

use serde::{Deserialize, Serialize};

use super::clue::{Clue, Kind};
use super::item::Item;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    pub name: String,
    pub items: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClueSetup {
    pub kind: Kind,
    /// Each is `category:label`, or a label that only one category has.
    pub items: Vec<String>,
    pub n: Option<i64>,
    /// The author's sentence. One that says several things is repeated on a run of clues.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// `Puzzle::new` is the only way on from here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub categories: Vec<Category>,
    pub clues: Vec<ClueSetup>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub story: String,
}

impl Setup {
    /// The clues' items must be among the categories'.
    pub fn of(categories: Vec<Category>, clues: &[Clue]) -> Self {
        let mut setup = Self { categories, ..Self::default() };
        setup.clues = clues.iter().map(|clue| setup.written(clue, None)).collect();
        setup
    }

    /// A clue in the words of these categories.
    pub fn written(&self, clue: &Clue, text: Option<&str>) -> ClueSetup {
        let reference = |item: Item| {
            let category = &self.categories[item.category()];
            format!("{}:{}", category.name, category.items[item.index()])
        };
        ClueSetup {
            kind: clue.kind(),
            items: clue.items().into_iter().map(reference).collect(),
            n: clue.n().map(i64::from),
            text: text.map(str::to_owned),
        }
    }
}
