//! Changing a draft by the editor's form. A game reads its own buttons and typed lines.

use super::command::grid::editing;
use super::draft::Drafts;
use super::{Fields, Rng, words};

/// What an editor's form did.
pub struct Edited {
    /// One or two sentences, the most important part first.
    pub said: String,
    /// The id of the element that takes the focus: letters, digits and hyphens.
    pub focus: String,
}

/// What the shared editor needs to know of a game's own part of the form.
pub struct EditorForm {
    /// How to use the editor, in a sentence or two.
    pub guide: &'static str,
    /// What the paste box reads, besides JSON and links.
    pub pastes: &'static str,
    /// Examples of what the command box takes.
    pub commands: &'static [&'static str],
    /// The line that “board” stands for, which reads the whole draft.
    pub overview: &'static str,
    /// How the names of the boxes for an author's own words begin.
    pub word_boxes: &'static [&'static str],
    /// The id of the button that takes the focus when Enter has only saved those boxes.
    pub save_button: &'static str,
    /// Whether the words are saved before one of the game's own buttons acts, because such a press may
    /// renumber what those fields name. Otherwise they are saved after it.
    pub saves_before_a_press: bool,
    /// The boxes and choices that wait for a button of their own. Any other press keeps them.
    pub waiting_fields: &'static [&'static str],
    /// Those buttons, each by its name or by the value that it gives to `do`.
    pub waiting_buttons: &'static [&'static str],
}

impl EditorForm {
    pub const PLAIN: Self = Self {
        guide: "",
        pastes: "",
        commands: &[],
        overview: "board",
        word_boxes: &[],
        save_button: "save-words",
        saves_before_a_press: false,
        waiting_fields: &[],
        waiting_buttons: &[],
    };

    /// Whether Enter or one of the game's own buttons uses up the waiting fields.
    pub fn uses_waiting_fields(&self, form: &Fields) -> bool {
        let is_pressed =
            |&button: &&str| form.get(button).is_some() || form.get("do") == Some(button);
        (form.get("action") == Some("enter") && typed_line(form).is_none())
            || self.waiting_buttons.iter().any(is_pressed)
    }

    /// Whether a field holds an author's own words.
    pub fn is_word_box(&self, name: &str) -> bool {
        let mut starts = ["title", "author", "command", "puzzle"].iter().chain(self.word_boxes);
        starts.any(|start| name.starts_with(start))
    }

    pub fn help(&self, can_repair: bool) -> String {
        const SHARED: [&str; 7] =
            ["board", "title: My puzzle", "verdict", "undo", "redo", "play", "publish"];
        let lines = self.commands.iter().chain(can_repair.then_some(&"unique")).chain(&SHARED);
        format!("You can type {}.", words::join(lines.map(|line| format!("“{line}”")), "or"))
    }
}

/// A game's side of the editor's form. After an error the draft is thrown away.
pub trait Edits: Drafts {
    const FORM: EditorForm;

    /// Takes in hand the tool that the form has ticked.
    fn choose_tool(_draft: &mut Self::Draft, _form: &Fields) {}

    /// Carries out a press of one of the game's own buttons, a `drag`, or Enter (`action` is then
    /// `enter`). It may run a short search.
    fn edit(draft: &mut Self::Draft, form: &Fields, rng: &mut Rng) -> Result<Edited, String>;

    /// Carries out a typed line.
    fn edit_by_line(draft: &mut Self::Draft, line: &str, rng: &mut Rng) -> Result<String, String>;

    /// Takes in the boxes and choices that describe the puzzle, whichever button was pressed. It gives
    /// `None` if they are unchanged.
    fn save_words(draft: &mut Self::Draft, form: &Fields) -> Result<Option<String>, String>;
}

/// Carries out a typed line or one of a game's own buttons.
pub fn apply<G: Edits>(
    draft: &mut G::Draft,
    form: &Fields,
    rng: &mut Rng,
) -> Result<Edited, String> {
    G::choose_tool(draft, form);
    if let Some(line) = typed_line(form) {
        editing::refuse_unmeant(line)?;
        let is_board = ["board", "read the board"]
            .contains(&line.trim_end_matches(['.', '?']).to_lowercase().as_str());
        let line = if is_board { G::FORM.overview } else { line };
        // The focus stays in the command box.
        return Ok(Edited { said: G::edit_by_line(draft, line, rng)?, focus: String::new() });
    }
    let is_early = G::FORM.saves_before_a_press;
    let saved_first = if is_early { G::save_words(draft, form)? } else { None };
    let mut edited = G::edit(draft, form, rng)?;
    let saved = if is_early { saved_first } else { G::save_words(draft, form)? };
    edited.said.extend(saved.map(|saved| format!(" {saved}")));
    Ok(edited)
}

/// The line in the command box, if it is what the form was sent for.
pub fn typed_line(form: &Fields) -> Option<&str> {
    let is_sent = matches!(form.get("action"), Some("send" | "enter"));
    form.get("command").map(str::trim).filter(|line| is_sent && !line.is_empty())
}
