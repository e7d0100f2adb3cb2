//! A board's form, read as an action.

use std::fmt::Display;

use crate::play::action::Action;
use crate::play::clock::Viewing;
use crate::play::notice::Notice;
use crate::puzzle::command::{Control, Supposing};
use crate::puzzle::words::quoted;
use crate::puzzle::{Slot, Target, ToolIndex, short_hash};
use crate::templates::dynamic::{AnyPuzzle, GameInfo};
use crate::templates::focus::{Button, Focus};
use crate::web::http::error::PageError;
use crate::web::http::form::{self, Fields, number};
use crate::web::state::prefs::Prefs;

/// How many moves one request may hold.
const MOST_MOVES: usize = 50;

pub struct ActionForm {
    pub action: Action,
    focus: Focus,
    /// The tool that the form's radio group shows.
    pub tool: Option<ToolIndex>,
    /// The choice in the form's radio group `viewpoint`.
    pub viewpoint: Option<usize>,
    /// In "Mark several": the ticks that the action leaves unused.
    pub ticked: Vec<Slot>,
    /// The step of the page's panel that is asked for.
    pub step: Option<usize>,
    /// The revision of the form's page.
    pub rev: Option<u32>,
    pub viewing: Viewing,
    /// The same if the request is sent again.
    pub hash: u32,
}

impl ActionForm {
    /// A button that changes a setting changes it in `prefs`. Each field `then` is the form of a
    /// further move.
    pub fn read(
        form: &Fields,
        puzzle: &dyn AnyPuzzle,
        prefs: &mut Prefs,
        is_script: bool,
    ) -> Result<Self, PageError> {
        let mut request = Self::read_one(form, puzzle, prefs, is_script, 0)?;
        if form.all("then").count() >= MOST_MOVES {
            return Err(refusal_of(format!("A request holds at most {MOST_MOVES} moves.")));
        }
        let mut actions = Vec::new();
        for text in form.all("then") {
            if actions.is_empty() {
                actions.push(request.quick_move()?);
            }
            let viewpoint = request.viewpoint.unwrap_or_default();
            let fields = form::parse(text.as_bytes());
            let mut next = Self::read_one(&fields, puzzle, prefs, is_script, viewpoint)?;
            next.tool = next.tool.or(request.tool);
            actions.push(next.quick_move()?);
            request.viewpoint = next.viewpoint.or(request.viewpoint);
            (request.focus, request.tool, request.ticked) = (next.focus, next.tool, next.ticked);
        }
        if !actions.is_empty() {
            request.action = Action::Several(actions);
        }
        Ok(request)
    }

    /// The action as one of several. Those need no solver, so that none can hold up the others.
    fn quick_move(&self) -> Result<Action, PageError> {
        match self.action {
            Action::Press { target, tool } => {
                Ok(Action::Press { target, tool: tool.or(self.tool) })
            }
            Action::Sweep { .. }
            | Action::Look(Some(_))
            | Action::Control(Control::Undo | Control::Redo) => Ok(self.action.clone()),
            _ => Err(refusal_of("Only presses, Undo, Redo and shifts can be sent together.")),
        }
    }

    /// `last_viewpoint` is what a shift starts from, unless the form has its own.
    fn read_one(
        form: &Fields,
        puzzle: &dyn AnyPuzzle,
        prefs: &mut Prefs,
        is_script: bool,
        last_viewpoint: usize,
    ) -> Result<Self, PageError> {
        let mut viewpoint = form.get("viewpoint").map(read_viewpoint).transpose()?;
        let (action, focus) = if let Some(value) = form.get("cell").or(form.get("tap")) {
            let target = read_target(puzzle, value)?;
            (
                Action::Press { target, tool: read_tool(puzzle.game(), form, "with")? },
                Focus::Element(puzzle.anchor(target)),
            )
        } else if let Some(line) = form.get("command") {
            let follows_move = form.get("moved") == Some("1");
            let is_of_page = |token: &&str| {
                Notice::revision_of(token).map(|it| it.to_string()).as_deref() == form.get("rev")
            };
            let said = form
                .get("said")
                .filter(is_of_page)
                .and_then(|token| puzzle.game().read_notice(token));
            (Action::Line { text: line.to_owned(), follows_move, said }, Focus::CommandBox)
        } else if let Some(value) = form.get("set") {
            (
                Action::Look(None),
                change_setting(prefs, value).ok_or_else(|| refusal(value, "a setting"))?,
            )
        } else if form.get("take").is_some() {
            (Action::ChooseTool, Focus::Board)
        } else if form.get("step").is_some() {
            (Action::Control(Control::Status), Focus::HelpPanel)
        } else if let Some(value) = form.get("view") {
            read_view(value).ok_or_else(|| refusal(value, "a view"))?
        } else if let Some(way) = form.get("shift") {
            let shifted = puzzle.shifted(viewpoint.unwrap_or(last_viewpoint), way);
            let shifted = shifted.ok_or_else(|| refusal(way, "a way to shift this board"))?;
            (Action::Look(Some(shifted)), Focus::Element(format!("shift-{way}")))
        } else if let Some(value) = form.get("action") {
            read_action(form, puzzle, value)?
        } else {
            return Err(refusal_of("The form names no cell or action."));
        };
        if let Action::Look(Some(chosen)) = action {
            viewpoint = Some(chosen);
        }
        let (viewing, hash) = (viewing(form, &action, is_script), hash(form));
        let ticked = match action {
            Action::Sweep { .. } | Action::PressEach(_) => Vec::new(),
            _ => read_ticks(form, puzzle)?
                .into_iter()
                .filter_map(|target| puzzle.game().slot_pressed(target))
                .collect(),
        };
        Ok(Self {
            viewpoint,
            ticked,
            action,
            focus,
            tool: read_tool(puzzle.game(), form, "take")?.or(read_tool(
                puzzle.game(),
                form,
                "tool",
            )?),
            step: number(form, "step")?.map(|step: u32| step as usize),
            rev: number(form, "rev")?,
            viewing,
            hash,
        })
    }

    /// Where the focus goes, now that the outcome is known.
    pub fn focus(&self, notice: Notice, is_solved: bool) -> Focus {
        match (&self.focus, notice) {
            (Focus::CommandBox, _) if notice.is_answer() => Focus::CommandBox,
            _ if is_solved => Focus::SolvedPanel,
            // The button was in a panel that the next page does not have.
            (Focus::Button(Button::ApplyHint) | Focus::HelpPanel, Notice::Stale) => {
                Focus::Button(Button::Hint)
            }
            (Focus::Button(Button::ApplyHint), Notice::NoSolution) => Focus::HelpPanel,
            (focus, _) => focus.clone(),
        }
    }
}

fn refusal(value: &str, what: &str) -> PageError {
    refusal_of(format!("{} is not {what}.", quoted(value)))
}

fn refusal_of(cause: impl Display) -> PageError {
    PageError::unreadable(format!("{cause} The board is unchanged."))
}

fn read_target(puzzle: &dyn AnyPuzzle, value: &str) -> Result<Target, PageError> {
    puzzle.target(value).ok_or_else(|| refusal(value, "a cell of this board"))
}

fn read_tool(game: &GameInfo, form: &Fields, field: &str) -> Result<Option<ToolIndex>, PageError> {
    let Some(key) = form.get(field) else { return Ok(None) };
    let index = game.tools.iter().position(|tool| tool.key == key).map(ToolIndex);
    index.map(Some).ok_or_else(|| refusal(key, "a tool"))
}

/// `text` is `KEY.VALUE.ID`, with the id of the element that takes the focus.
fn change_setting(prefs: &mut Prefs, text: &str) -> Option<Focus> {
    let [key, value, id] = text.split('.').collect::<Vec<_>>()[..] else { return None };
    Focus::element(id).filter(|_| prefs.set(key, value))
}

fn read_viewpoint(text: &str) -> Result<usize, PageError> {
    text.parse::<u16>().map(usize::from).map_err(|_| refusal(text, "a view"))
}

fn read_ticks(form: &Fields, puzzle: &dyn AnyPuzzle) -> Result<Vec<Target>, PageError> {
    let ticked = form.all("mark").map(|value| read_target(puzzle, value));
    let mut targets = ticked.collect::<Result<Vec<_>, _>>()?;
    targets.sort_unstable();
    targets.dedup();
    Ok(targets)
}

/// `text` is `VIEWPOINT.ID`.
fn read_view(text: &str) -> Option<(Action, Focus)> {
    let (viewpoint, id) = text.split_once('.')?;
    Some((Action::Look(Some(read_viewpoint(viewpoint).ok()?)), Focus::element(id)?))
}

fn read_action(
    form: &Fields,
    puzzle: &dyn AnyPuzzle,
    value: &str,
) -> Result<(Action, Focus), PageError> {
    let button = match value {
        // Only the script sends these, and they are answered with no page.
        "away" => return Ok((Action::Away, Focus::Board)),
        "back" => return Ok((Action::Back, Focus::Board)),
        _ => Button::with_value(value).ok_or_else(|| refusal(value, "an action"))?,
    };
    // A button that is pressed again and again keeps the focus.
    let same_button = Focus::Button(button);
    Ok(match button {
        Button::Undo => (Action::Control(Control::Undo), same_button),
        Button::Redo => (Action::Control(Control::Redo), same_button),
        Button::ApplyHint => (Action::Control(Control::Apply), same_button),
        Button::Hint => (Action::Control(Control::Hint), Focus::HelpPanel),
        Button::Explain => (Action::Control(Control::Explain), Focus::HelpPanel),
        Button::Check => (Action::Control(Control::Check), Focus::HelpPanel),
        Button::ShowWhere => (Action::Control(Control::Locate), Focus::HelpPanel),
        Button::Restart => (Action::Control(Control::Restart), Focus::Board),
        Button::Pause => (Action::Control(Control::Pause), Focus::Button(Button::Resume)),
        Button::Resume => (Action::Control(Control::Resume), Focus::Board),
        Button::KeepPlaying | Button::SaveNow => (Action::Control(Control::Status), Focus::Board),
        Button::ShowSolution => (Action::AskToReveal, Focus::HelpPanel),
        Button::ConfirmSolution => (Action::Reveal, Focus::HelpPanel),
        Button::Rewind => (Action::Rewind, Focus::Button(Button::Undo)),
        Button::Close => (Action::Control(Control::Status), Focus::Button(Button::Hint)),
        Button::PressTicked => (Action::PressEach(read_ticks(form, puzzle)?), same_button),
        Button::Suppose => (Action::Suppose(Supposing::Begin), Focus::Board),
        Button::Keep => (Action::Suppose(Supposing::Keep), Focus::Board),
        Button::TakeBack => (Action::Suppose(Supposing::TakeBack), Focus::Board),
        Button::RuleOut => (Action::Suppose(Supposing::RuleOut), Focus::Board),
        Button::KeepTool => (Action::ChooseTool, Focus::Board),
        Button::CrossTicked | Button::ClearTicked => {
            let targets = read_ticks(form, puzzle)?;
            (Action::Sweep { targets, on: button == Button::CrossTicked }, same_button)
        }
    })
}

/// Of the fields that say what was asked for, and on which page.
fn hash(form: &Fields) -> u32 {
    let keys = ["rev", "cell", "tap", "with", "command", "action", "mark", "then"];
    let pairs =
        keys.iter().flat_map(|key| form.all(key).map(move |value| format!("{key}={value}\0")));
    short_hash(pairs.collect::<String>())
}

fn viewing(form: &Fields, action: &Action, is_script: bool) -> Viewing {
    let shown = form.get("shown").and_then(|moment| moment.parse().ok());
    let ms = |field| form.get(field).and_then(|ms| ms.parse::<f64>().ok()).map(|ms| ms as u64);
    let unseen_ms = match ms("unseen") {
        Some(ms) => Some(ms),
        // A script that does not time the page says only that it is in view again.
        None if *action == Action::Back => Some(u64::MAX),
        None => (is_script && shown.is_some()).then_some(0),
    };
    Viewing { shown, unseen_ms, played_ms: ms("played") }
}
