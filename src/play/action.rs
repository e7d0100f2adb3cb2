//! Everything a player can do to an attempt. A press, a key and a typed line all end up here.

use std::ops::Deref;

use super::attempt::Receipt;
use super::clock::{Moment, Viewing};
use super::exercise::{self, Exercise};
use super::history::{History, Step};
use super::notice::Notice;
use super::supposition::Supposition;
use super::{Attempt, Cause};
use crate::puzzle::command::{Control, Misread, PackedQuestion, Supposing};
use crate::puzzle::drill::{self, Task};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Change, Game, Marks, Target, ToolIndex, budget};

/// How many of the latest requests are recognised if they are sent again.
pub const MOST_RECEIPTS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// With a tool of its own, as a right click has, or else with the one in hand.
    Press {
        target: Target,
        tool: Option<ToolIndex>,
    },
    /// Crosses or clears many cells as one move.
    Sweep {
        targets: Vec<Target>,
        on: bool,
    },
    /// Presses many cells with the tool in hand, as one move.
    PressEach(Vec<Target>),
    /// Quick moves that the script sent together. Each is made on the board that the last one left.
    Several(Vec<Action>),
    Line {
        text: String,
        /// The page that sent the line was telling of a move, so the line may correct that move.
        follows_move: bool,
        /// What that page was telling of, which the line may lean on.
        said: Option<Notice>,
    },
    Control(Control),
    /// Undo as far as the last position that can be won.
    Rewind,
    Suppose(Supposing),
    AskToReveal,
    Reveal,
    ChooseTool,
    /// A new viewpoint, or with `None` a changed setting.
    Look(Option<usize>),
    /// The page was hidden or left.
    Away,
    /// The page is in view.
    Back,
}

/// The puzzle that an action is taken on. It dereferences to the circumstances.
pub struct ActionContext<'a, G: Game> {
    pub puzzle: &'a G::Puzzle,
    /// Given only on a worker thread, so that no search can run anywhere else.
    pub study: Option<&'a G::Study>,
    pub circumstances: Circumstances<'a>,
}

impl<'a, G: Game> Deref for ActionContext<'a, G> {
    type Target = Circumstances<'a>;

    fn deref(&self) -> &Self::Target {
        &self.circumstances
    }
}

/// The board and the request that an action comes from.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    /// Where Restart leads.
    pub start: &'a Marks,
    pub exercise: Option<Exercise>,
    /// False if no solver can be had just now, so that a move in an exercise still goes through.
    pub judges_moves: bool,
    pub settings: &'a Settings,
    /// The revision of the page that the action came from.
    pub seen: u32,
    /// A hash of the request, which is the same if it is sent again.
    pub request: u32,
    pub viewing: Viewing,
    pub now: Moment,
    /// Whether a new run may follow one in which the solution was shown.
    pub forgets_reveal: bool,
}

pub struct Done {
    pub attempt: Attempt,
    /// An error is a typed line that changed nothing but the clock.
    pub notice: Result<Notice, Misread>,
}

/// The action must be taken again, on a worker thread and with the puzzle's study.
#[derive(Debug)]
pub struct NeedsSolver;

pub(super) enum Halt {
    Misread(Misread),
    NeedsSolver,
}

impl<G: Game> ActionContext<'_, G> {
    pub fn take(&self, before: &Attempt, action: &Action) -> Result<Done, NeedsSolver> {
        let mut attempt = before.clone();
        if before.is_clock_running() {
            attempt.clock.advance(self.now, self.viewing);
        }
        let done =
            self.earlier_outcome(before).map_or_else(|| self.carry_out(&mut attempt, action), Ok);
        let notice = match done {
            Ok(notice) => Ok(notice),
            Err(Halt::Misread(misread)) => Err(misread),
            Err(Halt::NeedsSolver) => return Err(NeedsSolver),
        };
        if let Ok(notice) = notice {
            attempt.paused &= notice == Notice::Status;
            if attempt.revision() != before.revision() {
                attempt.merged = None;
                self.keep_receipt(&mut attempt, notice);
            }
        }
        attempt.finish_if_solved::<G>(self.puzzle);
        if attempt.is_clock_running() {
            attempt.clock.start(self.now);
            attempt.clock.is_away = *action == Action::Away;
        } else {
            attempt.clock.stop();
        }
        Ok(Done { attempt, notice })
    }

    /// What to say if this very request has been carried out already.
    fn earlier_outcome(&self, attempt: &Attempt) -> Option<Notice> {
        let is_this =
            |receipt: &&Receipt| receipt.request == self.request && receipt.revision > self.seen;
        let receipt = attempt.receipts.iter().rev().find(is_this)?;
        Some(if receipt.revision == attempt.revision() {
            receipt.notice
        } else {
            Notice::DoneAlready
        })
    }

    fn keep_receipt(&self, attempt: &mut Attempt, notice: Notice) {
        let notice = notice.kind();
        let receipt = Receipt { request: self.request, revision: attempt.revision(), notice };
        attempt.receipts.push(receipt);
        attempt.receipts.drain(..attempt.receipts.len().saturating_sub(MOST_RECEIPTS));
    }

    pub(super) fn study(&self) -> Result<&G::Study, Halt> {
        self.study.ok_or(Halt::NeedsSolver)
    }

    fn carry_out(&self, attempt: &mut Attempt, action: &Action) -> Result<Notice, Halt> {
        let notice = self.change(attempt, action)?;
        if let Some(exercise) = self.exercise.filter(|_| self.judges_moves && !attempt.is_task_done())
            // Queued moves share one budget, and those past it are made without a verdict.
            && !budget::is_running_long()
            && exercise::last_move(notice, &attempt.history).is_some()
        {
            let task = Task { technique: exercise.technique, start: self.start };
            let verdict = exercise::verdict::<G>(
                &task,
                (self.puzzle, self.study()?),
                attempt,
                notice,
                self.settings,
            );
            exercise.take_note(verdict, attempt);
        }
        Ok(notice)
    }

    fn change(&self, attempt: &mut Attempt, action: &Action) -> Result<Notice, Halt> {
        let (puzzle, marks) = (self.puzzle, attempt.marks());
        let is_current = self.seen == attempt.revision();
        Ok(match action {
            &Action::Press { target, tool } => {
                self.press(attempt, target, tool.unwrap_or(attempt.tool))
            }
            Action::Sweep { targets, on } => {
                let slots = targets.iter().filter_map(|&target| G::slot_pressed(target));
                let fresh =
                    slots.filter(|&cell| !attempt.history.has_changed_since(cell, self.seen));
                let changes: Vec<Change> = fresh
                    .filter_map(|cell| (G::SWEEP?.change)(puzzle, &marks, cell, *on, self.settings))
                    .collect();
                self.play(attempt, &changes)
            }
            Action::PressEach(targets) => {
                let is_fresh = |&&target: &&Target| {
                    G::slot_pressed(target)
                        .is_some_and(|slot| !attempt.history.has_changed_since(slot, self.seen))
                };
                let press =
                    |&target| G::press(puzzle, &marks, target, attempt.tool, self.settings).ok();
                let changes: Vec<Change> =
                    targets.iter().filter(is_fresh).filter_map(press).flatten().collect();
                self.play(attempt, &changes)
            }
            Action::Several(actions) => self.each_in_turn(attempt, actions)?,
            Action::Line { text, follows_move, said } => {
                self.line(attempt, text, *follows_move, *said)?
            }
            &Action::Control(control) => self.control(attempt, control)?,
            Action::Rewind | Action::Reveal | Action::Suppose(_) if !is_current => Notice::Stale,
            Action::Suppose(what) => what.carry_out::<G>(puzzle, attempt),
            Action::Rewind => {
                let (study, history) = (self.study()?, &mut attempt.history);
                while G::is_lost(puzzle, study, &history.marks(), self.settings) && history.undo() {
                }
                if history.revision() == self.seen {
                    Notice::NothingToUndo
                } else {
                    Notice::Rewound
                }
            }
            Action::AskToReveal | Action::Reveal if G::is_solved(puzzle, &marks) => Notice::Status,
            Action::AskToReveal => Notice::ConfirmReveal,
            Action::Reveal => match G::solution(puzzle, self.study()?, &marks) {
                Some(solution) => {
                    attempt.note_reveal();
                    attempt.history.push::<G>(puzzle, Cause::Reveal, &marks.changes_to(&solution));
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

    /// Gives the last notice, unless a move was dropped, which the player must hear of.
    fn each_in_turn(&self, attempt: &mut Attempt, actions: &[Action]) -> Result<Notice, Halt> {
        let (mut seen, mut notice) = (self.seen, Notice::Status);
        for action in actions {
            let was_solved = G::is_solved(self.puzzle, &attempt.marks());
            let latest =
                Self { circumstances: Circumstances { seen, ..self.circumstances }, ..*self }
                    .carry_out(attempt, action)?;
            if !was_solved && G::is_solved(self.puzzle, &attempt.marks()) {
                return Ok(latest);
            }
            if notice != Notice::Stale {
                notice = latest;
            }
            seen = attempt.revision();
        }
        Ok(notice)
    }

    fn press(&self, attempt: &mut Attempt, target: Target, tool: ToolIndex) -> Notice {
        let is_stale = self.seen != attempt.revision()
            && G::slot_pressed(target)
                .is_none_or(|slot| attempt.history.has_changed_since(slot, self.seen));
        if is_stale {
            return Notice::Stale;
        }
        match G::press(self.puzzle, &attempt.marks(), target, tool, self.settings) {
            Ok(changes) => match self.play(attempt, &changes) {
                Notice::Moved => Self::moved(&changes),
                other => other,
            },
            Err(_) => Notice::Refused { target, tool },
        }
    }

    /// The notice of a move, with its route if it is a walk.
    pub(super) fn moved(changes: &[Change]) -> Notice {
        let route = G::route(changes).and_then(|route| PackedQuestion::of(&route));
        route.map_or(Notice::Moved, Notice::Walked)
    }

    /// Makes a move of the player's own. A solved board takes none, so a late press spoils nothing.
    pub(super) fn play(&self, attempt: &mut Attempt, changes: &[Change]) -> Notice {
        let (puzzle, before) = (self.puzzle, attempt.marks());
        let after = before.after(changes);
        if after == before || G::is_solved(puzzle, &before) {
            return Notice::Unchanged;
        }
        if self.starts_a_trial(attempt, changes) {
            Supposing::Begin.carry_out::<G>(puzzle, attempt);
        }
        if !attempt.is_finished() && Supposition::of::<G>(puzzle, &attempt.history).is_none() {
            attempt.mistakes =
                attempt.mistakes.saturating_add(G::mistakes(puzzle, &before, &after));
        }
        attempt.history.push::<G>(puzzle, Cause::Player, changes);
        Notice::Moved
    }

    /// Whether a move starts a supposition, because the exercise teaches trial. It is not judged yet.
    fn starts_a_trial(&self, attempt: &Attempt, changes: &[Change]) -> bool {
        let Some(Exercise { technique, is_drill }) = self.exercise else { return false };
        drill::is_trial(technique)
            && !attempt.is_task_done()
            && attempt.history.checkpoints_after(attempt.history.cursor).is_empty()
            && (is_drill || attempt.marks() == *self.start)
            && matches!(*changes, [change] if G::denial(self.puzzle, change).is_some())
    }

    /// At a dead end a hint does what Go back does, and takes the same moves off the count.
    fn way_back(&self, study: &G::Study, history: &History) -> Option<Step> {
        // The player's own settings may hide dead ends.
        let is_lost = |steps| {
            G::is_lost(self.puzzle, study, &history.marks_after(steps), &Settings::default())
        };
        let safe = (0..=history.cursor).rev().find(|&steps| !is_lost(steps));
        let safe = safe.filter(|&steps| steps < history.cursor)?;
        Some(Step {
            cause: Cause::Hint,
            changes: history.marks().changes_to(&history.marks_after(safe)),
            moves: history.moves_after(safe).wrapping_sub(history.moves()).cast_signed(),
        })
    }

    pub(super) fn control(&self, attempt: &mut Attempt, control: Control) -> Result<Notice, Halt> {
        use Control::*;
        let (puzzle, marks) = (self.puzzle, attempt.marks());
        Ok(match control {
            Undo | Redo | Restart | Apply if self.seen != attempt.revision() => Notice::Stale,
            Undo if attempt.history.undo() => Notice::Undone,
            Undo => Notice::NothingToUndo,
            Redo if attempt.history.redo() => Notice::Redone,
            Redo => Notice::NothingToRedo,
            Restart if attempt.is_finished() && (self.forgets_reveal || !attempt.help.revealed) => {
                attempt.start_again(self.start.clone());
                Notice::StartedAgain
            }
            Restart if marks == *self.start => Notice::Unchanged,
            Restart => {
                attempt.history.push::<G>(puzzle, Cause::Restart, &marks.changes_to(self.start));
                Notice::Moved
            }
            Hint | Explain | Apply | Check | Locate | Pause if G::is_solved(puzzle, &marks) => {
                Notice::Status
            }
            Hint | Explain | Apply => {
                let Some(hint) = G::hint(puzzle, self.study()?, &marks, self.settings) else {
                    return Ok(Notice::NoSolution);
                };
                attempt.count_hint::<G>(Some(hint.technique));
                match control {
                    Hint => Notice::Nudge,
                    Explain => Notice::Explanation,
                    _ => {
                        match self.way_back(self.study()?, &attempt.history) {
                            Some(step) => attempt.history.push_step(step),
                            None => attempt.history.push::<G>(puzzle, Cause::Hint, &hint.changes),
                        }
                        Notice::Applied
                    }
                }
            }
            Check | Locate => {
                attempt.count_check(G::review(puzzle, self.study()?, &marks).is_help);
                if control == Check { Notice::Checked } else { Notice::Located }
            }
            Pause => {
                attempt.paused = true;
                Notice::Status
            }
            Resume => Notice::Resumed,
            Status => Notice::Status,
            Help => Notice::Help,
        })
    }
}
