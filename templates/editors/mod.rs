//! What a game's editor needs. The page round it, with the verdict, Undo, paste and publishing, is shared.

use maud::{Markup, html};

use super::boards::Draw;
use crate::puzzle::draft::Drafts;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Fields, Rng, StudiedPuzzle};

/// What an editor's form did.
pub struct Edited {
    /// One or two sentences, the most important part first.
    pub said: String,
    /// The id of the element that takes the focus: letters, digits and hyphens.
    pub focus: String,
}

pub struct EditorView<'a, G: Editor> {
    pub draft: &'a G::Draft,
    /// The draft as a puzzle, if it is well formed.
    pub studied: Option<&'a StudiedPuzzle<G>>,
    pub settings: &'a Settings,
    /// The draft's path, to which its forms post, and the revision that they carry.
    pub path: &'a str,
    pub revision: u32,
    /// The form that was just refused, so that what was typed in it is not lost. Otherwise empty.
    pub refused: &'a Fields,
}

impl<G: Editor> EditorView<'_, G> {
    /// One form for `Editor::edit`. Enter in a field or on a radio button presses the form's
    /// first submit button, so each group of fields wants a form of its own.
    pub fn form(&self, class: &str, inside: Markup) -> Markup {
        html! {
            form class=(class) method="post" action=(self.path) {
                input type="hidden" name="rev" value=(self.revision);
                (inside)
            }
        }
    }

    /// Whether a press on this cell was just refused. That page has no fragment to focus the cell.
    pub fn has_refused(&self, cell: impl ToString) -> bool {
        self.refused.get("cell").is_some_and(|pressed| pressed == cell.to_string())
    }

    /// What a text field shows: what was typed in a refused form, or else `saved`.
    pub fn value<'v>(&'v self, name: &str, saved: &'v str) -> &'v str {
        self.refused.get(name).unwrap_or(saved)
    }
}

/// The third part of a game, after `Game` and `Draw`.
pub trait Editor: Draw + Drafts {
    /// How to use the editor, in a sentence or two.
    const GUIDE: &'static str;
    /// What the paste box reads, besides JSON and links.
    const PASTES: &'static str;

    /// The board and its controls, under headings of the second level.
    fn editor(view: &EditorView<'_, Self>) -> Markup;

    /// Carries out one of the forms that `editor` draws, or says why not; the draft is then thrown
    /// away. The field names `rev`, `action` and `puzzle` are taken. It may run a short search.
    fn edit(draft: &mut Self::Draft, form: &Fields, rng: &mut Rng) -> Result<Edited, String>;
}
