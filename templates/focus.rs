//! The board's buttons, and the elements that can take the focus after a form is sent. The same
//! value gives an element its id and a redirect its fragment.

use std::fmt;

use maud::{Markup, Render};

use super::components::action;

/// A submit button of the board's form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Undo,
    Redo,
    Hint,
    Explain,
    ApplyHint,
    Check,
    ShowWhere,
    Restart,
    Pause,
    Resume,
    ShowSolution,
    ConfirmSolution,
    KeepPlaying,
    Rewind,
    SaveNow,
    KeepTool,
    CrossTicked,
    ClearTicked,
    PressTicked,
    Close,
    Suppose,
    Keep,
    TakeBack,
    RuleOut,
}

/// The value of each in the field `action`, which is also its id.
const VALUES: [(Button, &str); 24] = [
    (Button::Undo, "undo"),
    (Button::Redo, "redo"),
    (Button::Hint, "hint"),
    (Button::Explain, "explain"),
    (Button::ApplyHint, "apply"),
    (Button::Check, "check"),
    (Button::ShowWhere, "locate"),
    (Button::Restart, "restart"),
    (Button::Pause, "pause"),
    (Button::Resume, "resume"),
    (Button::ShowSolution, "solution"),
    (Button::ConfirmSolution, "reveal"),
    (Button::KeepPlaying, "keep"),
    (Button::Rewind, "rewind"),
    (Button::SaveNow, "save"),
    (Button::KeepTool, "tool"),
    (Button::CrossTicked, "cross"),
    (Button::ClearTicked, "uncross"),
    (Button::PressTicked, "press"),
    (Button::Close, "close"),
    (Button::Suppose, "suppose"),
    (Button::Keep, "keep-supposed"),
    (Button::TakeBack, "take-back"),
    (Button::RuleOut, "rule-out"),
];

impl Button {
    pub fn with_value(value: &str) -> Option<Self> {
        VALUES.iter().find(|(_, known)| *known == value).map(|&(button, _)| button)
    }

    pub fn value(self) -> &'static str {
        VALUES.iter().find(|(button, _)| *button == self).map_or("", |(_, value)| value)
    }

    pub fn draw(self, label: impl Render, class: &str) -> Markup {
        action(self.value(), label, class)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    /// The page's content.
    Main,
    Board,
    /// Beside the board: a hint, a check, or the question before the solution is shown.
    HelpPanel,
    SolvedPanel,
    CommandBox,
    NextDrill,
    Button(Button),
    /// In an editor: what the checker has found, and the change that would make the puzzle unique.
    Verdict,
    Proposal,
    /// On the player's own page.
    OwnPuzzles,
    Recovery,
    /// There and on Home: the games to resume.
    Resume,
    /// An element that a game draws, such as a cell.
    Element(String),
}

impl Focus {
    /// For an id that came with a request. `None` unless it is safe in a fragment as it stands.
    pub fn element(id: &str) -> Option<Self> {
        let is_safe = (1..=24).contains(&id.len())
            && id.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-');
        is_safe.then(|| Self::Element(id.to_owned()))
    }

    fn id(&self) -> &str {
        match self {
            Self::Main => "main",
            Self::Board => "board",
            Self::HelpPanel => "answer",
            Self::SolvedPanel => "solved",
            Self::CommandBox => "command",
            Self::NextDrill => "next-drill",
            Self::Button(button) => button.value(),
            Self::Verdict => "verdict",
            Self::Proposal => "proposal",
            Self::OwnPuzzles => "puzzles",
            Self::Recovery => "recover",
            Self::Resume => "unfinished",
            Self::Element(id) => id,
        }
    }

    /// `url` with the fragment that gives this element the focus.
    pub fn at(&self, url: &str) -> String {
        format!("{url}#{self}")
    }
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Render for Focus {
    fn render_to(&self, page: &mut String) {
        self.id().render_to(page);
    }
}
