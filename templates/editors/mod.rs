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
use crate::puzzle::command::grid::editing;
use crate::puzzle::draft::Drafts;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Fields, Rng, StudiedPuzzle, words};

/// What an editor's form did.
pub struct Edited {
    /// One or two sentences, the most important part first.
    pub said: String,
    /// The id of the element that takes the focus: letters, digits and hyphens.
    pub focus: String,
}

/// What an editor's page shows besides the draft, in any game.
pub struct EditorState<'a> {
    pub settings: &'a Settings,
    /// The draft's path, to which its form posts, and the revision that it carries.
    pub path: &'a str,
    pub revision: u32,
    pub notes: &'a Notes,
    /// The form that was just refused, so that what was typed in it is not lost. Otherwise empty.
    pub refused: &'a Fields,
    pub fields: PageFields<'a>,
    /// The answer to a typed line.
    pub reply: Option<&'a str>,
}

impl EditorState<'_> {
    /// Whether a press on this cell was just refused. That page has no fragment to focus the cell.
    pub fn has_refused(&self, cell: impl ToString) -> bool {
        self.refused.get("cell").is_some_and(|pressed| pressed == cell.to_string())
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
                        autocapitalize="off" enterkeyhint="send" aria-describedby="reply" autofocus[self.reply.is_some()]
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

/// The third part of a game, after `Game` and `Draw`.
pub trait Editor: Draw + Drafts {
    /// How to use the editor, in a sentence or two.
    const GUIDE: &'static str;
    /// What the paste box reads, besides JSON and links.
    const PASTES: &'static str;
    /// Examples of what its command box takes.
    const COMMANDS: &'static [&'static str] = &["undo"];
    /// How the names of its boxes for an author's own words begin.
    const WORD_BOXES: &'static [&'static str] = &[];
    /// The id of the button that takes the focus when Enter has only saved those boxes.
    const SAVE_BUTTON: &'static str = "save-words";
    /// Whether `save_words` comes before one of the game's own buttons, because such a press may
    /// renumber what those fields name. Otherwise it comes after.
    const SAVES_BEFORE_A_PRESS: bool = false;
    /// Its boxes and choices that wait for a button of their own. Any other press keeps them.
    const WAITING_FIELDS: &'static [&'static str] = &[];

    /// Whether a typed line or one of the game's own buttons uses up `WAITING_FIELDS`.
    fn uses_waiting_fields(_form: &Fields) -> bool {
        false
    }

    /// Takes in hand the tool that the form has ticked.
    fn choose_tool(_draft: &mut Self::Draft, _form: &Fields) {}

    /// A line that the command box takes for this draft.
    fn example(_view: &EditorView<'_, Self>) -> String {
        Self::COMMANDS[0].to_owned()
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

    /// Carries out a press of one of the buttons that `editor` draws, a `drag`, or Enter (`action`
    /// is then `enter`); or says why not, and the draft is thrown away. It may run a short search.
    fn edit(draft: &mut Self::Draft, form: &Fields, rng: &mut Rng) -> Result<Edited, String>;

    /// The same for a typed line.
    fn obey(_draft: &mut Self::Draft, _line: &str, _rng: &mut Rng) -> Result<String, String> {
        Err(help::<Self>())
    }

    /// Takes in the boxes and choices that describe the puzzle, whichever button was pressed. `None`
    /// if they are unchanged.
    fn save_words(_draft: &mut Self::Draft, _form: &Fields) -> Result<Option<String>, String> {
        Ok(None)
    }
}

/// The puzzle's starting position, drawn and in words.
pub fn plain_reading<G: Editor>(view: &EditorView<'_, G>) -> Markup {
    let Some(studied) = view.studied else { return html! {} };
    let (start, highlight) = (G::start(&studied.puzzle), Highlight::default());
    html! {
        div aria-hidden="true" { (G::board(&View::picture(studied, &start, view.settings, &highlight))) }
        details.card {
            summary { h2 { "Board in words" } }
            (super::components::sections(&G::in_words(&studied.puzzle, &start, view.settings)))
        }
    }
}

/// Carries out a typed line or one of a game's own buttons.
pub fn apply<G: Editor>(
    draft: &mut G::Draft,
    form: &Fields,
    rng: &mut Rng,
) -> Result<Edited, String> {
    G::choose_tool(draft, form);
    if let Some(line) = typed_line(form) {
        editing::refuse_unmeant(line)?;
        return Ok(Edited {
            said: G::obey(draft, line, rng)?,
            focus: Focus::CommandBox.to_string(),
        });
    }
    let saved_first = if G::SAVES_BEFORE_A_PRESS { G::save_words(draft, form)? } else { None };
    let mut edited = G::edit(draft, form, rng)?;
    let saved = if G::SAVES_BEFORE_A_PRESS { saved_first } else { G::save_words(draft, form)? };
    edited.said.extend(saved.map(|saved| format!(" {saved}")));
    Ok(edited)
}

/// Whether a field holds an author's own words.
pub fn is_word_box<G: Editor>(name: &str) -> bool {
    let mut starts = ["title", "author", "command", "puzzle"].iter().chain(G::WORD_BOXES);
    starts.any(|start| name.starts_with(start))
}

/// Whether a form has every field of the page, so that only its button says what it is for.
pub fn is_whole_page(form: &Fields) -> bool {
    form.get("whole").is_some()
}

/// The line in the command box, if it is what the form was sent for.
pub fn typed_line(form: &Fields) -> Option<&str> {
    let is_sent = matches!(form.get("action"), Some("send" | "enter")) || !is_whole_page(form);
    form.get("command").map(str::trim).filter(|line| is_sent && !line.is_empty())
}

pub fn help<G: Editor>() -> String {
    const SHARED: [&str; 4] = ["title: My puzzle", "verdict", "undo", "redo"];
    let repair = G::REPAIR.is_some().then_some(&"unique");
    let lines = G::COMMANDS.iter().chain(repair).chain(&SHARED).map(|line| format!("“{line}”"));
    format!("You can type {}.", words::join(lines, "or"))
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
