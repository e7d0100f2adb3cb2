//! From a notice to what the page says and shows.

use super::clock;
use super::notice::Notice;
use super::{Attempt, Cause, Prepared};
use crate::puzzle::hint::Hint;
use crate::puzzle::settings::{SPEECH, Settings};
use crate::puzzle::{Game, Marks, Slot};

/// The part that a slot plays in a hint or a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Look,
    Cause,
    Effect,
    Wrong,
}

#[derive(Debug, Default)]
pub struct Highlight(Vec<(Slot, Role)>);

impl Highlight {
    fn all(slots: &[Slot], role: Role) -> Self {
        Self(slots.iter().map(|&slot| (slot, role)).collect())
    }

    pub fn explaining(hint: &Hint) -> Self {
        let effects = hint.changes.iter().map(|change| (change.slot, Role::Effect));
        Self(effects.chain(hint.causes.iter().map(|&slot| (slot, Role::Cause))).collect())
    }

    /// For an explanation, a slot that it changes.
    pub fn first(&self) -> Option<Slot> {
        self.0.first().map(|&(slot, _)| slot)
    }

    pub fn role(&self, slot: Slot) -> Option<Role> {
        self.0.iter().find(|(marked, _)| *marked == slot).map(|&(_, role)| role)
    }
}

/// What stands beside the board.
pub enum Panel {
    None,
    Nudge(Hint),
    Explanation(Hint),
    Applied(Hint),
    Check {
        text: String,
        can_locate: bool,
    },
    ConfirmReveal,
    /// A hint or a solution was asked for, and there is none.
    NoHelp,
}

pub struct Outcome {
    pub status: String,
    /// No action led here, so the status only says where the game stands.
    pub is_greeting: bool,
    pub panel: Panel,
    pub highlight: Highlight,
}

const NO_HELP: &str = "No solution of this puzzle is known, so there is no help to give.";

/// Whether telling of it may run a solver.
pub fn is_heavy(notice: Notice, attempt: &Attempt) -> bool {
    use Notice::*;
    matches!(notice, Nudge | Explanation | Checked | Located)
        || (notice == Moved && attempt.help.hinted_at == attempt.revision.checked_sub(1))
}

pub fn tell<G: Game>(
    prepared: &Prepared<G>,
    attempt: &Attempt,
    notice: Option<Notice>,
    settings: &Settings,
) -> Outcome {
    let (is_greeting, notice) = (notice.is_none(), notice.unwrap_or(Notice::Status));
    let teller = Teller { prepared, attempt, marks: attempt.marks(), settings };
    let outcome = if G::is_solved(&prepared.puzzle, &teller.marks) {
        plain(teller.solved(notice))
    } else {
        teller.help(notice).unwrap_or_else(|| plain(teller.status(notice)))
    };
    Outcome { is_greeting, ..outcome }
}

pub fn plain(status: String) -> Outcome {
    Outcome { status, is_greeting: false, panel: Panel::None, highlight: Highlight::default() }
}

struct Teller<'a, G: Game> {
    prepared: &'a Prepared<G>,
    attempt: &'a Attempt,
    marks: Marks,
    settings: &'a Settings,
}

impl<G: Game> Teller<'_, G> {
    fn solved(&self, notice: Notice) -> String {
        match notice {
            Notice::Answer(_) | Notice::Help => format!("Solved. {}", self.status(notice)),
            Notice::Unchanged => "Solved already. Restart plays it again.".to_owned(),
            _ if self.attempt.help.revealed => "Solved, with the solution shown.".to_owned(),
            _ => format!("Solved in {}. Well done!", clock::spoken(self.attempt.clock.counted_ms)),
        }
    }

    /// The outcomes that have a panel.
    fn help(&self, notice: Notice) -> Option<Outcome> {
        let Prepared { puzzle, study, .. } = self.prepared;
        let (help, now) = (&self.attempt.help, Some(self.attempt.revision));
        let hint_in = |marks| G::hint(puzzle, study, marks, self.settings);
        let (status, highlight, panel) = match notice {
            Notice::Nudge | Notice::Explanation if help.hinted_at == now => {
                let Some(hint) = hint_in(&self.marks) else {
                    return self.help(Notice::NoSolution);
                };
                if notice == Notice::Nudge {
                    let status = format!("Hint: {}. {}", hint.technique.name, hint.nudge);
                    (status, Highlight::all(&hint.look, Role::Look), Panel::Nudge(hint))
                } else {
                    (hint.reason.clone(), Highlight::explaining(&hint), Panel::Explanation(hint))
                }
            }
            Notice::Moved => {
                let (_, before) = self.attempt.last_move().filter(|last| last.0 == Cause::Hint)?;
                let hint = hint_in(&before)?;
                (self.status(notice), Highlight::default(), Panel::Applied(hint))
            }
            Notice::Checked | Notice::Located if help.checked_at == now => {
                let review = G::review(puzzle, study, &self.marks);
                let (text, wrong, can_locate) = match review.whereabouts {
                    Some(text) if notice == Notice::Located => (text, review.wrong, false),
                    whereabouts => (review.verdict, Vec::new(), whereabouts.is_some()),
                };
                (
                    text.clone(),
                    Highlight::all(&wrong, Role::Wrong),
                    Panel::Check { text, can_locate },
                )
            }
            Notice::ConfirmReveal => {
                let status = "Show the solution? It sets no best time and keeps no streak.";
                (status.to_owned(), Highlight::default(), Panel::ConfirmReveal)
            }
            Notice::NoSolution => (NO_HELP.to_owned(), Highlight::default(), Panel::NoHelp),
            _ => return None,
        };
        Some(Outcome { panel, highlight, ..plain(status) })
    }

    fn status(&self, notice: Notice) -> String {
        let Prepared { puzzle, study, .. } = self.prepared;
        let (attempt, marks, settings) = (self.attempt, &self.marks, self.settings);
        let progress = || G::progress(puzzle, marks, settings);
        let since = |(_, other): (Cause, Marks)| G::describe(puzzle, &other, marks, settings);
        let last_move = || match attempt.last_move()? {
            (Cause::Restart, _) => Some("Restarted. Undo brings your moves back.".to_owned()),
            last => Some(since(last)),
        };
        let with_progress = |news: String| match settings.get(&SPEECH) {
            _ if G::is_lost(puzzle, study, marks, settings) => {
                format!("{news} The puzzle can no longer be won.")
            }
            "brief" => news,
            _ => format!("{news} {}", progress()),
        };
        let said = match notice {
            Notice::Moved => last_move().map(with_progress),
            Notice::Redone => last_move().map(|news| with_progress(format!("Redone: {news}"))),
            Notice::Undone => attempt.next_move().map(|undone| match undone.0 {
                Cause::Restart | Cause::Reveal => {
                    format!("Undone: your board is back. {}", progress())
                }
                _ => with_progress(format!("Undone: {}", since(undone))),
            }),
            Notice::Rewound => Some(format!("Back where it can be won. {}", progress())),
            Notice::StartedAgain => Some("Restarted, with a new clock.".into()),
            Notice::Stale => Some(format!(
                "That came from an older page, so it changed nothing. {}",
                last_move().map_or_else(progress, |news| format!("Last move: {news}")),
            )),
            Notice::Refused { target, tool } => {
                G::press(puzzle, marks, target, tool, settings).err()
            }
            Notice::Unchanged => Some("Nothing changed: the board is like that already.".into()),
            Notice::NothingToUndo => Some("Nothing to undo.".into()),
            Notice::NothingToRedo => Some("Nothing to redo.".into()),
            Notice::Resumed => Some(format!("Resumed. {}", progress())),
            Notice::ToolChosen => G::TOOLS.get(attempt.tool).map(|t| format!("Tool: {}.", t.label)),
            Notice::ViewChanged => Some(format!("View changed. {}", progress())),
            Notice::Answer(question) => G::answer(puzzle, marks, question, settings),
            Notice::Help => Some(help_text::<G>()),
            _ if attempt.paused => Some("Paused. The clock is stopped.".into()),
            _ => None,
        };
        said.unwrap_or_else(|| match attempt.revision {
            0 => format!("{} {}", G::TAGLINE, progress()),
            _ => progress(),
        })
    }
}

fn help_text<G: Game>() -> String {
    let examples: Vec<String> =
        G::EXAMPLES.iter().map(|line| format!("“{}”: {}", line.command, line.meaning)).collect();
    let shared =
        "Also undo, redo, hint, explain, apply, check, show where, restart, pause and status.";
    format!("Commands. {} {shared}", examples.join(" "))
}
