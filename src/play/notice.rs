//! What the next page should say, as it travels in a redirect: a kind and some numbers, never text.

use crate::puzzle::command::{Enquiry, Onward, PackedQuestion, Verdict};
use crate::puzzle::settings::{NATO, SPEECH};
use crate::puzzle::{Change, Slot, Speech, Target, ToolIndex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Nothing in particular: where the game stands.
    Status,
    Moved,
    /// A typed move that said how something is to lie, and not how far to turn it.
    Pointed,
    /// A move, with a question that is answered after it, such as the one that tells its route.
    Walked(PackedQuestion),
    /// A move took the place of the last one, which is given if it had just one change.
    Corrected(Option<Change>),
    /// A hint was applied.
    Applied,
    Undone,
    Redone,
    /// So many steps were undone, or redone.
    Stepped {
        back: bool,
        count: u16,
    },
    Rewound,
    StartedAgain,
    /// The action came from an older page.
    Stale,
    /// The request was sent again, and other moves have followed it since.
    DoneAlready,
    /// A link's position gave way to the player's own game.
    OwnGame,
    /// A press that the rules make nothing of.
    Refused {
        target: Target,
        tool: ToolIndex,
    },
    Unchanged,
    SupposingAlready,
    TooDeep,
    NotSupposing,
    NothingToRuleOut,
    NothingToUndo,
    NothingToRedo,
    Noted,
    NoteRemoved,
    Nudge,
    Explanation,
    WhyNot(Change),
    Checked,
    Located,
    ConfirmReveal,
    NoSolution,
    Resumed,
    ToolChosen,
    ViewChanged,
    Reply(PackedQuestion),
    /// A reply to a line that may have been meant as a move.
    Remark(PackedQuestion),
    YesNo(Verdict, PackedQuestion),
    /// The meaning of the term at this place in the glossary.
    Defined(usize),
    /// The player is to be sent to another board.
    Go(Onward),
    Enquiry(Enquiry),
    /// A typed line chose how to be spoken to.
    Set {
        key: &'static str,
        value: &'static str,
    },
    Help,
}

const PLAIN: &[(&str, Notice)] = &[
    ("status", Notice::Status),
    ("moved", Notice::Moved),
    ("pointed", Notice::Pointed),
    ("corrected", Notice::Corrected(None)),
    ("applied", Notice::Applied),
    ("undone", Notice::Undone),
    ("redone", Notice::Redone),
    ("rewound", Notice::Rewound),
    ("again", Notice::StartedAgain),
    ("stale", Notice::Stale),
    ("done-already", Notice::DoneAlready),
    ("own-game", Notice::OwnGame),
    ("unchanged", Notice::Unchanged),
    ("supposing", Notice::SupposingAlready),
    ("not-supposing", Notice::NotSupposing),
    ("no-rule-out", Notice::NothingToRuleOut),
    ("too-deep", Notice::TooDeep),
    ("noted", Notice::Noted),
    ("note-removed", Notice::NoteRemoved),
    ("notes", Notice::Enquiry(Enquiry::Notes)),
    ("seen", Notice::Enquiry(Enquiry::Seen)),
    ("no-undo", Notice::NothingToUndo),
    ("no-redo", Notice::NothingToRedo),
    ("hint", Notice::Nudge),
    ("explain", Notice::Explanation),
    ("check", Notice::Checked),
    ("where", Notice::Located),
    ("reveal", Notice::ConfirmReveal),
    ("no-solution", Notice::NoSolution),
    ("resumed", Notice::Resumed),
    ("tool", Notice::ToolChosen),
    ("view", Notice::ViewChanged),
    ("help", Notice::Help),
    ("repeat", Notice::Enquiry(Enquiry::Repeat)),
    ("rules", Notice::Enquiry(Enquiry::Rules)),
    ("history", Notice::Enquiry(Enquiry::History)),
    ("time", Notice::Enquiry(Enquiry::Time)),
    ("par", Notice::Enquiry(Enquiry::Par)),
    ("pack", Notice::Enquiry(Enquiry::Pack)),
    ("full", Notice::Set { key: SPEECH.key, value: "full" }),
    ("brief", Notice::Set { key: SPEECH.key, value: "brief" }),
    ("braille", Notice::Set { key: SPEECH.key, value: "braille" }),
    ("nato", Notice::Set { key: NATO.key, value: "on" }),
    ("no-nato", Notice::Set { key: NATO.key, value: "off" }),
];

impl Notice {
    /// Whether it answers a typed line that left the board alone.
    pub fn is_answer(self) -> bool {
        matches!(
            self,
            Self::Reply(_)
                | Self::Remark(_)
                | Self::YesNo(..)
                | Self::Defined(_)
                | Self::Enquiry(_)
                | Self::Set { .. }
                | Self::Help
                | Self::Noted
                | Self::NoteRemoved
        )
    }

    /// The question that it answers.
    pub fn question(self) -> Option<PackedQuestion> {
        match self {
            Self::Reply(asked)
            | Self::Remark(asked)
            | Self::YesNo(_, asked)
            | Self::Walked(asked) => Some(asked),
            _ => None,
        }
    }

    /// Whether it tells of a move of the player's own.
    pub fn is_move(self) -> bool {
        matches!(self, Self::Moved | Self::Pointed | Self::Walked(_) | Self::Corrected(_))
    }

    /// It without its particulars, which a stored receipt has no room for.
    pub fn kind(self) -> Self {
        match self {
            Self::Walked(_) | Self::Corrected(_) => Self::Moved,
            Self::Stepped { back: true, .. } => Self::Undone,
            Self::Stepped { back: false, .. } => Self::Redone,
            other => other,
        }
    }

    /// The notice with the revision that it is true of, such as `7.moved`.
    pub fn token(self, revision: u32) -> String {
        match self {
            Self::Refused { target: Target(target), tool: ToolIndex(tool) } => {
                format!("{revision}.refused.{target}.{tool}")
            }
            Self::Reply(question) => {
                format!("{revision}.ask.{question}")
            }
            Self::Remark(question) => {
                format!("{revision}.remark.{question}")
            }
            Self::YesNo(verdict, question) => {
                format!("{revision}.is.{}.{question}", verdict as usize)
            }
            Self::Defined(term) => format!("{revision}.term.{term}"),
            Self::Corrected(Some(Change { slot: Slot(slot), to })) => {
                format!("{revision}.corrected.{slot}.{to}")
            }
            Self::Walked(question) => {
                format!("{revision}.walked.{question}")
            }
            Self::WhyNot(Change { slot: Slot(slot), to }) => format!("{revision}.why.{slot}.{to}"),
            Self::Stepped { back, count } => {
                format!("{revision}.{}.{count}", if back { "undone" } else { "redone" })
            }
            _ => {
                let name = PLAIN.iter().find(|(_, notice)| *notice == self);
                format!("{revision}.{}", name.map_or("status", |(name, _)| name))
            }
        }
    }

    /// The revision that a token is true of.
    pub fn revision_of(token: &str) -> Option<u32> {
        token.split('.').next()?.parse().ok()
    }

    /// Reads what `token` wrote. A damaged token gives `None`.
    pub fn read<G: Speech>(token: &str) -> Option<Self> {
        Self::revision_of(token)?;
        let parts: Vec<&str> = token.splitn(5, '.').skip(1).collect();
        match parts[..] {
            [name] => PLAIN.iter().find(|(known, _)| *known == name).map(|&(_, notice)| notice),
            ["refused", target, tool] => {
                let tool = tool.parse().ok().filter(|&tool| tool < G::TOOLS.len().max(1))?;
                Some(Self::Refused {
                    target: Target(target.parse::<u32>().ok()? as usize),
                    tool: ToolIndex(tool),
                })
            }
            [kind @ ("why" | "corrected"), slot, to] => {
                let change = Change { slot: Slot(slot.parse().ok()?), to: to.parse().ok()? };
                Some(if kind == "why" {
                    Self::WhyNot(change)
                } else {
                    Self::Corrected(Some(change))
                })
            }
            [way @ ("undone" | "redone"), count] => {
                Some(Self::Stepped { back: way == "undone", count: count.parse().ok()? })
            }
            ["ask", question] => PackedQuestion::parse(question).map(Self::Reply),
            ["is", verdict, question] => Some(Self::YesNo(
                *Verdict::ALL.get(verdict.parse::<usize>().ok()?)?,
                PackedQuestion::parse(question)?,
            )),
            ["term", term] => term.parse().ok().map(Self::Defined),
            ["remark", question] => PackedQuestion::parse(question).map(Self::Remark),
            ["walked", question] => PackedQuestion::parse(question).map(Self::Walked),
            _ => None,
        }
    }
}
