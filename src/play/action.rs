//! Everything a player can do to an attempt. A press, a key and a typed line all end up here.

use super::clock::Moment;
use super::notice::Notice;
use super::record::Solve;
use super::{Attempt, Cause, Prepared};
use crate::puzzle::command::{self, Control, Line, Misread, Typed};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Change, Game, Marks, Target};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// With a tool of its own, as a right click has, or else with the one in hand.
    Press {
        target: Target,
        tool: Option<usize>,
    },
    /// Crosses or clears many cells as one move.
    Sweep {
        targets: Vec<Target>,
        on: bool,
    },
    Line(String),
    Control(Control),
    /// Undo as far as the last position that can be won.
    Rewind,
    AskToReveal,
    Reveal,
    ChooseTool,
    /// A new viewpoint, or with `None` a changed setting.
    Look(Option<usize>),
    /// The tab was hidden or shown.
    Away,
    Back,
}

impl Action {
    /// Whether it may run a solver.
    pub fn is_heavy(&self) -> bool {
        matches!(self, Self::Line(_) | Self::Control(Control::Apply) | Self::Reveal)
    }
}

/// The circumstances of an action.
pub struct Turn<'a, G: Game> {
    pub prepared: &'a Prepared<G>,
    /// Where Restart leads.
    pub start: &'a Marks,
    pub settings: &'a Settings,
    /// The revision of the page that the action came from.
    pub seen: u32,
    pub now: Moment,
    /// Whether a new run may follow one in which the solution was shown.
    pub forgets_reveal: bool,
}

pub struct Done {
    pub notice: Notice,
    /// Present when this action solved the board for the first time in this run.
    pub solve: Option<Solve>,
}

impl<G: Game> Turn<'_, G> {
    /// An error leaves the attempt as it was.
    pub fn take(&self, attempt: &mut Attempt, action: &Action) -> Result<Done, Misread> {
        let notice = self.carry_out(attempt, action)?;
        let puzzle = &self.prepared.puzzle;
        let is_solved = G::is_solved(puzzle, &attempt.marks());
        let has_begun = attempt.has_begun();
        let solves = is_solved && has_begun && !attempt.finished;
        attempt.finished |= solves;
        attempt.paused = match action {
            Action::Away | Action::Back => attempt.paused,
            _ => attempt.paused && notice == Notice::Status && !is_solved,
        };
        if attempt.finished || attempt.paused || *action == Action::Away {
            attempt.clock.stop(self.now);
        } else if has_begun {
            attempt.clock.run(self.now);
        }
        let solve = solves.then(|| Solve {
            at: self.now,
            ms: attempt.clock.counted_ms,
            moves: attempt.moves::<G>(puzzle),
            assisted: attempt.help.is_any(),
            revealed: attempt.help.revealed,
            untimed: attempt.untimed,
        });
        Ok(Done { notice, solve })
    }

    fn carry_out(&self, attempt: &mut Attempt, action: &Action) -> Result<Notice, Misread> {
        let Prepared { puzzle, study, .. } = self.prepared;
        let marks = attempt.marks();
        let is_current = self.seen == attempt.revision;
        Ok(match action {
            &Action::Press { target, tool } => {
                self.press(attempt, target, tool.unwrap_or(attempt.tool))
            }
            Action::Sweep { targets, on } => {
                let fresh =
                    targets.iter().filter(|&&cell| !attempt.has_changed_since(cell, self.seen));
                let changes: Vec<Change> =
                    fresh.filter_map(|&cell| G::sweep(puzzle, &marks, cell, *on)).collect();
                self.play(attempt, changes)
            }
            Action::Line(line) => {
                match command::read_line::<G>(puzzle, &marks, line, self.settings)? {
                    Line::Control(control) => self.control(attempt, control),
                    Line::Typed(Typed::Question(question)) => Notice::Answer(question),
                    Line::Typed(Typed::Move(_)) if !is_current => {
                        // As an error, so that the line stays in the box.
                        let cause = "That line came from an older page. Send it again if you still mean it.";
                        return Err(Misread(cause.to_owned()));
                    }
                    Line::Typed(Typed::Move(changes)) => self.play(attempt, changes),
                }
            }
            &Action::Control(control) => self.control(attempt, control),
            Action::Rewind | Action::Reveal if !is_current => Notice::Stale,
            Action::Rewind => {
                while G::is_lost(puzzle, study, &attempt.marks(), self.settings) && attempt.undo() {
                }
                if attempt.revision == self.seen { Notice::NothingToUndo } else { Notice::Rewound }
            }
            Action::AskToReveal | Action::Reveal if G::is_solved(puzzle, &marks) => Notice::Status,
            Action::AskToReveal => Notice::ConfirmReveal,
            Action::Reveal => match G::solution(puzzle, study, &marks) {
                Some(solution) => {
                    attempt.help.revealed = true;
                    attempt.push::<G>(puzzle, Cause::Reveal, marks.changes_to(&solution));
                    Notice::Moved
                }
                None => Notice::NoSolution,
            },
            Action::ChooseTool => Notice::ToolChosen,
            &Action::Look(viewpoint) => {
                attempt.viewpoint = viewpoint.unwrap_or(attempt.viewpoint);
                Notice::ViewChanged
            }
            Action::Away | Action::Back => Notice::Status,
        })
    }

    fn press(&self, attempt: &mut Attempt, target: Target, tool: usize) -> Notice {
        let is_stale = self.seen != attempt.revision
            && (!G::PRESSES_ARE_INDEPENDENT || attempt.has_changed_since(target, self.seen));
        if is_stale {
            return Notice::Stale;
        }
        match G::press(&self.prepared.puzzle, &attempt.marks(), target, tool, self.settings) {
            Ok(changes) => self.play(attempt, changes),
            Err(_) => Notice::Refused { target, tool },
        }
    }

    /// Makes a move of the player's own. A solved board takes none, so a late press spoils nothing.
    fn play(&self, attempt: &mut Attempt, changes: Vec<Change>) -> Notice {
        let (puzzle, before) = (&self.prepared.puzzle, attempt.marks());
        let after = before.after(&changes);
        if after == before || G::is_solved(puzzle, &before) {
            return Notice::Unchanged;
        }
        attempt.mistakes = attempt.mistakes.saturating_add(G::mistakes(puzzle, &before, &after));
        attempt.push::<G>(puzzle, Cause::Player, changes);
        Notice::Moved
    }

    fn control(&self, attempt: &mut Attempt, control: Control) -> Notice {
        use Control::*;
        let Prepared { puzzle, study, .. } = self.prepared;
        let marks = attempt.marks();
        match control {
            Undo | Redo | Restart | Apply if self.seen != attempt.revision => Notice::Stale,
            Undo if attempt.undo() => Notice::Undone,
            Undo => Notice::NothingToUndo,
            Redo if attempt.redo() => Notice::Redone,
            Redo => Notice::NothingToRedo,
            Restart if attempt.finished && (self.forgets_reveal || !attempt.help.revealed) => {
                *attempt = attempt.again(self.start.clone());
                Notice::StartedAgain
            }
            Restart if marks == *self.start => Notice::Unchanged,
            Restart => {
                attempt.push::<G>(puzzle, Cause::Restart, marks.changes_to(self.start));
                Notice::Moved
            }
            Hint | Explain | Apply | Check | Locate | Pause if G::is_solved(puzzle, &marks) => {
                Notice::Status
            }
            Hint | Explain => {
                count_hint(attempt);
                if control == Hint { Notice::Nudge } else { Notice::Explanation }
            }
            Apply => match G::hint(puzzle, study, &marks, self.settings) {
                Some(hint) => {
                    count_hint(attempt);
                    attempt.push::<G>(puzzle, Cause::Hint, hint.changes);
                    Notice::Moved
                }
                None => Notice::NoSolution,
            },
            Check | Locate => {
                let help = &mut attempt.help;
                if help.checked_at.replace(attempt.revision) != Some(attempt.revision) {
                    help.checks = help.checks.saturating_add(1);
                }
                if control == Check { Notice::Checked } else { Notice::Located }
            }
            Pause => {
                attempt.paused = true;
                Notice::Status
            }
            Resume => Notice::Resumed,
            Status => Notice::Status,
            Help => Notice::Help,
        }
    }
}

/// Hint, Explain and Apply hint in one position are one hint.
fn count_hint(attempt: &mut Attempt) {
    if attempt.help.hinted_at.replace(attempt.revision) != Some(attempt.revision) {
        attempt.help.hints = attempt.help.hints.saturating_add(1);
    }
}
