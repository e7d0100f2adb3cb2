//! A board's form, read as an action.

use sha2::{Digest, Sha256};

use crate::play::action::Action;
use crate::play::clock::Viewing;
use crate::play::notice::Notice;
use crate::puzzle::command::Control;
use crate::puzzle::words::quoted;
use crate::templates::boards::Draw;
use crate::web::http::error::PageError;
use crate::web::http::form::{Fields, number};
use crate::web::state::prefs::{Prefs, is_word};

/// Each button's value, what it does, and the id that takes the focus afterwards.
const BUTTONS: &[(&str, Action, &str)] = &[
    ("undo", Action::Control(Control::Undo), "undo"),
    ("redo", Action::Control(Control::Redo), "redo"),
    ("hint", Action::Control(Control::Hint), "answer"),
    ("explain", Action::Control(Control::Explain), "answer"),
    ("apply", Action::Control(Control::Apply), "apply"),
    ("check", Action::Control(Control::Check), "answer"),
    ("locate", Action::Control(Control::Locate), "answer"),
    ("restart", Action::Control(Control::Restart), "board"),
    ("pause", Action::Control(Control::Pause), "resume"),
    ("resume", Action::Control(Control::Resume), "board"),
    ("keep", Action::Control(Control::Status), "board"),
    ("save", Action::Control(Control::Status), "board"),
    ("solution", Action::AskToReveal, "answer"),
    ("reveal", Action::Reveal, "answer"),
    ("rewind", Action::Rewind, "undo"),
    ("tool", Action::ChooseTool, "board"),
    ("away", Action::Away, ""),
    ("back", Action::Back, ""),
];

pub struct Request {
    pub action: Action,
    focus: String,
    /// The tool that the form's radio group shows.
    pub tool: Option<usize>,
    /// The revision of the form's page.
    pub rev: Option<u32>,
    pub viewing: Viewing,
    /// The same if the request is sent again.
    pub hash: u32,
}

impl Request {
    pub fn read<G: Draw>(
        form: &Fields,
        puzzle: &G::Puzzle,
        prefs: &mut Prefs,
        is_script: bool,
    ) -> Result<Self, PageError> {
        let refuse = |value: &str, what: &str| {
            PageError::unreadable(format!(
                "{} is not {what}. The board is unchanged.",
                quoted(value)
            ))
        };
        let tool = |field| {
            let index = |key| G::TOOLS.iter().position(|tool| tool.key == key);
            form.get(field).map(|key| index(key).ok_or_else(|| refuse(key, "a tool"))).transpose()
        };
        let target =
            |value| G::target(puzzle, value).ok_or_else(|| refuse(value, "a cell of this board"));
        let (action, focus) = if let Some(value) = form.get("cell") {
            let target = target(value)?;
            (Action::Press { target, tool: tool("with")? }, G::anchor(puzzle, target))
        } else if let Some(line) = form.get("command") {
            (Action::Line(line.to_owned()), "command".to_owned())
        } else if let Some(value) = form.get("set") {
            match value.split('.').collect::<Vec<_>>()[..] {
                [key, value, id] if is_word(id) && prefs.set(key, value) => {
                    (Action::Look(None), id.to_owned())
                }
                _ => return Err(refuse(value, "a setting")),
            }
        } else if let Some(value) = form.get("view") {
            let parts = value.split_once('.').filter(|(_, id)| is_word(id));
            let parts = parts.and_then(|(number, id)| Some((number.parse::<u16>().ok()?, id)));
            let (viewpoint, id) = parts.ok_or_else(|| refuse(value, "a view"))?;
            (Action::Look(Some(viewpoint.into())), id.to_owned())
        } else if let Some(value @ ("cross" | "uncross")) = form.get("action") {
            let mut targets = form.all("mark").map(target).collect::<Result<Vec<_>, _>>()?;
            targets.sort_unstable();
            targets.dedup();
            (Action::Sweep { targets, on: value == "cross" }, value.to_owned())
        } else if let Some(value) = form.get("action") {
            let button = BUTTONS.iter().find(|button| button.0 == value);
            let (_, action, focus) = button.ok_or_else(|| refuse(value, "an action"))?;
            (action.clone(), (*focus).to_owned())
        } else {
            return Err(PageError::unreadable(
                "The form names no cell or action. The board is unchanged.",
            ));
        };
        let (viewing, hash) = (viewing(form, &action, is_script), hash(form));
        Ok(Self { action, focus, tool: tool("tool")?, rev: number(form, "rev")?, viewing, hash })
    }

    pub fn focus(&self, notice: Notice, is_solved: bool) -> &str {
        match (self.focus.as_str(), notice) {
            ("command", Notice::Reply(_) | Notice::Help) => "command",
            _ if is_solved => "solved",
            // The button was in a panel that the next page does not have.
            ("apply" | "answer", Notice::Stale) => "hint",
            ("apply", Notice::NoSolution) => "answer",
            (focus, _) => focus,
        }
    }
}

/// Of the fields that say what was asked for, and on which page.
fn hash(form: &Fields) -> u32 {
    let mut hash = Sha256::new();
    for key in ["rev", "cell", "with", "command", "action", "mark"] {
        form.all(key).for_each(|value| hash.update(format!("{key}={value}\0")));
    }
    hash.finalize()[..4].iter().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn viewing(form: &Fields, action: &Action, is_script: bool) -> Viewing {
    let shown = form.get("shown").and_then(|moment| moment.parse().ok());
    let unseen_ms = match form.get("unseen").and_then(|ms| ms.parse::<f64>().ok()) {
        Some(ms) => Some(ms as u64),
        // A script that does not time the page says only that it is in view again.
        None if *action == Action::Back => Some(u64::MAX),
        None => (is_script && shown.is_some()).then_some(0),
    };
    Viewing { shown, unseen_ms }
}
