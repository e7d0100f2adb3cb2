//! What a game's editor needs. The page round it, with the verdict, Undo, paste and publishing, is shared.

pub mod fields;
pub mod start;
pub mod unsaved;
pub mod works;

use std::ops::Deref;

use maud::{Markup, html};

use self::fields::PageFields;
use super::boards::{BoardState, Draw, View};
use super::focus::Focus;
use crate::play::draft_history::Notes;
use crate::play::outcome::Highlight;
use crate::puzzle::Marks;
use crate::puzzle::edit::Edits;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Fields, StudiedPuzzle};

/// What an editor's page shows besides the draft, in any game.
pub struct EditorState<'a> {
    pub settings: &'a Settings,
    /// The draft's path, to which its form posts, and the revision that it carries.
    pub path: &'a str,
    pub revision: u32,
    pub notes: &'a Notes,
    /// The form that was just refused, so that what was typed in it is not lost. Otherwise empty.
    pub refused: &'a Fields,
    /// Why it was refused.
    pub error: Option<&'a str>,
    pub fields: PageFields<'a>,
    /// The answer to a typed line.
    pub reply: Option<&'a str>,
}

impl EditorState<'_> {
    /// Whether a press on this cell was just refused. That page has no fragment to focus the cell.
    pub fn has_refused(&self, cell: impl ToString) -> bool {
        self.refused.get("cell").is_some_and(|pressed| pressed == cell.to_string())
    }

    /// The refusal, for beside the fields of the button that sent the form. The page opens there.
    pub fn error_of(&self, button: &str, value: Option<&str>) -> Markup {
        let was_pressed =
            self.refused.get(button).is_some_and(|sent| value.is_none_or(|it| it == sent));
        html! {
            @if let Some(error) = self.error.filter(|_| was_pressed) {
                p.error #refusal tabindex="-1" autofocus { (error) }
            }
        }
    }

    /// What a field shows: what was typed in it and has not been used, or else `saved`.
    pub fn value<'v>(&'v self, name: &str, saved: &'v str) -> &'v str {
        self.fields.values(name, &[saved], true).first().copied().unwrap_or(saved)
    }
}

/// A game's own draft, on a page whose state it dereferences to.
pub struct EditorView<'a, G: Editor> {
    pub draft: &'a G::Draft,
    /// The draft as a puzzle, if it is well formed.
    pub studied: Option<&'a StudiedPuzzle<G>>,
    pub state: &'a EditorState<'a>,
}

impl<'a, G: Editor> Deref for EditorView<'a, G> {
    type Target = EditorState<'a>;

    fn deref(&self) -> &Self::Target {
        self.state
    }
}

impl<G: Editor> EditorView<'_, G> {
    pub fn command_box(&self, label: &str) -> Markup {
        let is_refused = self.reply.is_some() && !self.refused.is_empty();
        html! {
            .field #typed {
                label for=(Focus::CommandBox) { (label) }
                .entry {
                    // With the focus in a text box Orca skips the title, so the reply is its description.
                    input id=(Focus::CommandBox) name="command" value=(self.value("command", "")) autocomplete="off"
                        autocapitalize="off" autocorrect="off" enterkeyhint="send" aria-describedby="reply" autofocus[self.reply.is_some()]
                        aria-invalid=[is_refused.then_some("true")]; " "
                    button.button #send name="action" value="send" { "Send" }
                }
                p #reply class=(if is_refused { "error" } else { "quiet" }) {
                    @match self.reply {
                        Some(reply) => (reply),
                        None => { "Such as “" (G::example(self)) "”, or “help”." },
                    }
                }
            }
        }
    }
}

/// How a game's editor is drawn.
pub trait Editor: Draw + Edits {
    /// A line that the command box takes for this draft.
    fn example(_view: &EditorView<'_, Self>) -> String {
        Self::FORM.commands[0].to_owned()
    }

    /// The board and its controls, under headings of the second level. The page is one form, so
    /// every button needs a name.
    fn editor(view: &EditorView<'_, Self>) -> Markup;

    /// What someone who pasted a puzzle in order to play it has to confirm. It shows no answer.
    fn reading(view: &EditorView<'_, Self>) -> Markup {
        plain_reading(view)
    }

    /// A small picture of a draft, however unfinished.
    fn draft_picture(draft: &Self::Draft) -> Markup {
        Self::finish(draft).map(|puzzle| thumbnail::<Self>(&puzzle)).unwrap_or_default()
    }
}

/// The puzzle's starting position, drawn and in words.
pub fn plain_reading<G: Editor>(view: &EditorView<'_, G>) -> Markup {
    let Some(studied) = view.studied else { return html! {} };
    let (start, highlight) = (G::start(&studied.puzzle), Highlight::default());
    html! {
        div aria-hidden="true" { (G::board(&View::picture(studied, &start, view.settings, &highlight))) }
        (reading_in_words(view, &start))
    }
}

pub fn reading_in_words<G: Editor>(view: &EditorView<'_, G>, marks: &Marks) -> Markup {
    html! {
        @if let Some(studied) = view.studied {
            details.card {
                summary { h2 { "Board in words" } }
                (super::components::sections(&G::in_words(&studied.puzzle, marks, view.settings)))
            }
        }
    }
}

pub fn thumbnail<G: Draw>(puzzle: &G::Puzzle) -> Markup {
    let (start, settings) = (G::start(puzzle), Settings::default());
    let highlight = Highlight::default();
    G::thumbnail(&View {
        puzzle,
        study: None,
        state: BoardState::picture(&start, &settings, &highlight),
    })
}
