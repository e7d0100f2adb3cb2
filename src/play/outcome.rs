//! From a notice to what the page says and shows.

use super::notice::Notice;
use super::{Attempt, Cause, clock};
use crate::puzzle::hint::{Hint, Supposed};
use crate::puzzle::settings::{SPEECH, Settings};
use crate::puzzle::{Game, Marks, Slot, StudiedPuzzle};

/// The part that a slot plays in a hint or a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Look,
    Cause,
    Effect,
    Wrong,
    /// A first lesson asks for a move on it.
    Asked,
}

#[derive(Debug, Default)]
pub struct Highlight {
    roles: Vec<(Slot, Role)>,
    supposed: Vec<Supposed>,
}

impl Highlight {
    pub fn all(slots: &[Slot], role: Role) -> Self {
        Self { roles: slots.iter().map(|&slot| (slot, role)).collect(), supposed: Vec::new() }
    }

    pub fn explaining(hint: &Hint) -> Self {
        let effects = hint.changes.iter().map(|change| (change.slot, Role::Effect));
        let causes = hint.causes.iter().map(|&slot| (slot, Role::Cause));
        Self { roles: effects.chain(causes).collect(), supposed: hint.supposed.clone() }
    }

    /// For an explanation, a slot that it changes.
    pub fn first(&self) -> Option<Slot> {
        self.roles.first().map(|&(slot, _)| slot)
    }

    pub fn role(&self, slot: Slot) -> Option<Role> {
        self.roles.iter().find(|(marked, _)| *marked == slot).map(|&(_, role)| role)
    }

    pub fn supposed(&self, slot: Slot) -> Option<Supposed> {
        self.supposed.iter().copied().find(|supposed| supposed.change.slot == slot)
    }
}

/// What stands beside the board.
pub enum Panel {
    None,
    Nudge(Hint),
    Explanation(Hint),
    Applied(Hint),
    Check {
        can_locate: bool,
        is_lost: bool,
    },
    ConfirmReveal,
    /// Only Undo can save the game.
    Lost,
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

/// Whether the page must show a hint or a check. Those are shown only in the position in which
/// they were asked for, whatever a URL says.
pub fn needs_solver(notice: Notice, attempt: &Attempt) -> bool {
    let (help, revision) = (&attempt.help, attempt.revision());
    match notice {
        Notice::Nudge | Notice::Explanation => help.hinted_at == Some(revision),
        Notice::Checked | Notice::Located => help.checked_at == Some(revision),
        Notice::Applied => revision > 0 && help.hinted_at == Some(revision - 1),
        _ => false,
    }
}

/// Runs no search. `study`, if it is at hand, is only looked at.
pub fn tell<G: Game>(
    puzzle: &G::Puzzle,
    study: Option<&G::Study>,
    attempt: &Attempt,
    notice: Option<Notice>,
    settings: &Settings,
) -> Outcome {
    let teller = Teller::<G>::new(puzzle, study, attempt, settings);
    Outcome { is_greeting: notice.is_none(), ..teller.tell(notice.unwrap_or(Notice::Status)) }
}

/// For a notice that `needs_solver`. It belongs on a worker thread.
pub fn tell_with_solver<G: Game>(
    StudiedPuzzle { puzzle, study, .. }: &StudiedPuzzle<G>,
    attempt: &Attempt,
    notice: Notice,
    settings: &Settings,
) -> Outcome {
    let teller = Teller::<G>::new(puzzle, Some(study), attempt, settings);
    let help = (!G::is_solved(puzzle, &teller.marks)).then(|| teller.help(study, notice));
    help.flatten().unwrap_or_else(|| teller.tell(notice))
}

pub fn plain(status: String) -> Outcome {
    Outcome { status, is_greeting: false, panel: Panel::None, highlight: Highlight::default() }
}

struct Teller<'a, G: Game> {
    puzzle: &'a G::Puzzle,
    attempt: &'a Attempt,
    marks: Marks,
    is_lost: bool,
    settings: &'a Settings,
}

impl<'a, G: Game> Teller<'a, G> {
    fn new(
        puzzle: &'a G::Puzzle,
        study: Option<&G::Study>,
        attempt: &'a Attempt,
        settings: &'a Settings,
    ) -> Self {
        let marks = attempt.marks();
        let is_lost = study.is_some_and(|study| G::is_lost(puzzle, study, &marks, settings));
        Self { puzzle, attempt, marks, is_lost, settings }
    }

    fn tell(&self, notice: Notice) -> Outcome {
        let (status, panel) = match notice {
            _ if G::is_solved(self.puzzle, &self.marks) => (self.solved(notice), Panel::None),
            Notice::ConfirmReveal => {
                let status = "Show the solution? It sets no best time and keeps no streak.";
                (status.to_owned(), Panel::ConfirmReveal)
            }
            Notice::NoSolution => (NO_HELP.to_owned(), Panel::NoHelp),
            _ => (self.status(notice), if self.is_lost { Panel::Lost } else { Panel::None }),
        };
        Outcome { panel, ..plain(status) }
    }

    fn solved(&self, notice: Notice) -> String {
        match notice {
            Notice::Reply(_) | Notice::Help | Notice::OwnGame => {
                format!("Solved. {}", self.status(notice))
            }
            Notice::Unchanged => "Solved already. Restart plays it again.".to_owned(),
            _ if self.attempt.help.revealed => "Solved, with the solution shown.".to_owned(),
            _ => format!("Solved in {}. Well done!", clock::spoken(self.attempt.clock.counted_ms)),
        }
    }

    fn help(&self, study: &G::Study, notice: Notice) -> Option<Outcome> {
        let hint_in = |marks| G::hint(self.puzzle, study, marks, self.settings);
        let (status, highlight, panel) = match notice {
            Notice::Nudge => {
                let hint = hint_in(&self.marks)?;
                let status = format!("Hint: {}. {}", hint.technique.name, hint.nudge);
                (status, Highlight::all(&hint.look, Role::Look), Panel::Nudge(hint))
            }
            Notice::Explanation => {
                let hint = hint_in(&self.marks)?;
                (hint.reason.clone(), Highlight::explaining(&hint), Panel::Explanation(hint))
            }
            Notice::Applied => {
                let (_, before) =
                    self.attempt.history.last_step().filter(|last| last.0 == Cause::Hint)?;
                (self.status(notice), Highlight::default(), Panel::Applied(hint_in(&before)?))
            }
            Notice::Checked | Notice::Located => {
                let review = G::review(self.puzzle, study, &self.marks);
                let (text, wrong, can_locate) = match review.whereabouts {
                    Some(text) if notice == Notice::Located => (text, review.wrong, false),
                    whereabouts => (review.verdict, Vec::new(), whereabouts.is_some()),
                };
                (
                    text,
                    Highlight::all(&wrong, Role::Wrong),
                    Panel::Check { can_locate, is_lost: self.is_lost },
                )
            }
            _ => return None,
        };
        Some(Outcome { panel, highlight, ..plain(status) })
    }

    fn status(&self, notice: Notice) -> String {
        let Self { puzzle, attempt, ref marks, settings, .. } = *self;
        let progress = || G::progress(puzzle, marks, settings);
        let since = |(_, other): (Cause, Marks)| G::describe(puzzle, &other, marks, settings);
        let last_move = || match attempt.history.last_step()? {
            (Cause::Restart, _) => Some("Restarted. Undo brings your moves back.".to_owned()),
            last => Some(since(last)),
        };
        let with_progress = |news: String| match settings.get(&SPEECH) {
            _ if self.is_lost => {
                format!("{news} The puzzle can no longer be won.")
            }
            "brief" => news,
            _ => format!("{news} {}", progress()),
        };
        let said = match notice {
            Notice::Moved | Notice::Applied => last_move().map(with_progress),
            Notice::Redone => last_move().map(|news| with_progress(format!("Redone: {news}"))),
            Notice::Undone => attempt.history.next_step().map(|undone| match undone.0 {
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
            Notice::DoneAlready => {
                Some(format!("That was done already, so it was not done again. {}", progress()))
            }
            Notice::OwnGame => {
                Some(format!("This is your own game, and not the link’s position. {}", progress()))
            }
            Notice::Refused { target, tool } => {
                G::press(puzzle, marks, target, tool, settings).err()
            }
            Notice::Unchanged => Some("Nothing changed: the board is like that already.".into()),
            Notice::NothingToUndo => Some("Nothing to undo.".into()),
            Notice::NothingToRedo => Some("Nothing to redo.".into()),
            Notice::Resumed => Some(format!("Resumed. {}", progress())),
            Notice::ToolChosen => {
                G::TOOLS.get(attempt.tool.0).map(|t| format!("Tool: {}.", t.label))
            }
            Notice::ViewChanged => Some(format!("View changed. {}", progress())),
            Notice::Reply(question) => G::reply(puzzle, marks, question, settings),
            Notice::Help => Some(help_text::<G>()),
            _ if attempt.paused => Some("Paused. The clock is stopped.".into()),
            _ => None,
        };
        said.unwrap_or_else(|| match attempt.revision() {
            0 => format!("{} {}", G::TAGLINE, progress()),
            _ if self.is_lost => with_progress(progress()),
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
