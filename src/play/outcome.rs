//! From a notice to what the page says and shows.

use super::narrator::Narrator;
use super::notice::Notice;
use super::{Attempt, Cause, clock};
use crate::puzzle::hint::{Hint, Refutation, Supposed};
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::{Change, Game, Marks, Slot, StudiedPuzzle, tutor, words};

/// The part that a slot plays in a hint or a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Look,
    Cause,
    Effect,
    Wrong,
    /// A first lesson asks for a move on it.
    Asked,
    /// A supposition has failed there.
    DeadEnd,
}

#[derive(Debug, Default)]
pub struct Highlight {
    roles: Vec<(Slot, Role)>,
    supposed: Vec<Supposed>,
    /// The slot of the step that is showing.
    current: Option<Slot>,
    pub outlines: Vec<Vec<Slot>>,
}

impl Highlight {
    pub fn all(slots: &[Slot], role: Role) -> Self {
        Self { roles: slots.iter().map(|&slot| (slot, role)).collect(), ..Self::default() }
    }

    pub fn explaining(hint: &Hint) -> Self {
        let effects = hint.changes.iter().map(|change| (change.slot, Role::Effect));
        let causes = hint.causes.iter().map(|&slot| (slot, Role::Cause));
        let (supposed, outlines) = (hint.supposed.clone(), hint.outlines.clone());
        Self { roles: effects.chain(causes).collect(), supposed, outlines, current: None }
    }

    pub(super) fn refuting(doubted: Slot, why: &Refutation) -> Self {
        let causes = why.causes.iter().map(|&slot| (slot, Role::Cause));
        let roles = [(doubted, Role::Look)].into_iter().chain(causes).collect();
        Self { roles, supposed: why.supposed.clone(), ..Self::default() }
    }

    /// Shows a chain only as far as one of its links, which are counted from 1.
    pub fn go_to_link(&mut self, link: usize) {
        self.supposed.retain(|ghost| ghost.step <= link);
        self.current =
            self.supposed.iter().find(|ghost| ghost.step == link).map(|ghost| ghost.change.slot);
    }

    /// The slot to bring into view. For an explanation, it is one that it changes.
    pub fn first(&self) -> Option<Slot> {
        self.current.or(self.roles.first().map(|&(slot, _)| slot))
    }

    pub fn role(&self, slot: Slot) -> Option<Role> {
        self.roles.iter().find(|(marked, _)| *marked == slot).map(|&(_, role)| role)
    }

    /// The place in `outlines` of the one that a slot is in.
    pub fn outline(&self, slot: Slot) -> Option<usize> {
        self.outlines.iter().position(|slots| slots.contains(&slot))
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
    /// The answer to “why not”, or the verdict on a move in an exercise.
    Reply {
        heading: &'static str,
        steps: Vec<String>,
    },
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

/// What a status is about, where the page treats that differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// The player's own solve, with its time.
    Win,
    /// What an exercise asks for.
    Task,
    Other,
}

pub struct Outcome {
    pub status: String,
    pub subject: Subject,
    /// No action led here, so the status only says where the game stands.
    pub is_greeting: bool,
    /// What it tells, for “repeat”.
    pub notice: Option<Notice>,
    pub panel: Panel,
    pub highlight: Highlight,
}

impl Outcome {
    /// Changes every text of a hint, or of another answer that explains.
    pub fn reword_panel(&mut self, reworded: impl Fn(&str) -> String) {
        let texts: Vec<&mut String> = match &mut self.panel {
            Panel::Nudge(hint) | Panel::Explanation(hint) | Panel::Applied(hint) => {
                hint.chain.iter_mut().chain([&mut hint.reason]).collect()
            }
            Panel::Reply { steps, .. } => steps.iter_mut().collect(),
            _ => return,
        };
        for text in texts.into_iter().chain([&mut self.status]) {
            *text = reworded(text);
        }
    }
}

const NO_HELP: &str = "No solution of this puzzle is known, so there is no help to give.";

/// Whether the page must show a hint or a check. Those are shown only in the position in which
/// they were asked for, whatever a URL says.
pub fn needs_solver(notice: Notice, attempt: &Attempt) -> bool {
    let (help, revision) = (&attempt.help, attempt.revision());
    match notice {
        Notice::Nudge | Notice::Explanation | Notice::WhyNot(_) => help.hinted_at == Some(revision),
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
    let writer = OutcomeWriter::<G>::new(puzzle, study, attempt, settings);
    // On a page for listening, the goal has a heading of its own.
    let says_goal = notice.is_some() || !settings.is_for_listening();
    let outcome = OutcomeWriter { says_goal, ..writer }.tell(notice.unwrap_or(Notice::Status));
    Outcome { is_greeting: notice.is_none(), notice, ..outcome }
}

/// For a notice that `needs_solver`. It belongs on a worker thread.
pub fn tell_with_solver<G: Game>(
    StudiedPuzzle { puzzle, study, .. }: &StudiedPuzzle<G>,
    attempt: &Attempt,
    notice: Notice,
    settings: &Settings,
) -> Outcome {
    let writer = OutcomeWriter::<G>::new(puzzle, Some(study), attempt, settings);
    let help = (!G::is_solved(puzzle, &writer.marks)).then(|| writer.help(study, notice));
    Outcome { notice: Some(notice), ..help.flatten().unwrap_or_else(|| writer.tell(notice)) }
}

pub fn plain(status: String) -> Outcome {
    Outcome {
        status,
        subject: Subject::Other,
        is_greeting: false,
        notice: None,
        panel: Panel::None,
        highlight: Highlight::default(),
    }
}

/// Words the outcome of a notice for one position.
struct OutcomeWriter<'a, G: Game> {
    puzzle: &'a G::Puzzle,
    attempt: &'a Attempt,
    marks: Marks,
    is_lost: bool,
    says_goal: bool,
    settings: &'a Settings,
}

impl<'a, G: Game> OutcomeWriter<'a, G> {
    fn new(
        puzzle: &'a G::Puzzle,
        study: Option<&G::Study>,
        attempt: &'a Attempt,
        settings: &'a Settings,
    ) -> Self {
        let marks = attempt.marks();
        let is_lost = study.is_some_and(|study| G::is_lost(puzzle, study, &marks, settings));
        Self { puzzle, attempt, marks, is_lost, says_goal: true, settings }
    }

    fn tell(&self, notice: Notice) -> Outcome {
        let (status, panel) = match notice {
            _ if G::is_solved(self.puzzle, &self.marks) => return self.solved(notice),
            Notice::ConfirmReveal => {
                let status = "Show the solution? It sets no best time and keeps no streak.";
                (status.to_owned(), Panel::ConfirmReveal)
            }
            Notice::NoSolution => (NO_HELP.to_owned(), Panel::NoHelp),
            _ => (self.status(notice), if self.is_lost { Panel::Lost } else { Panel::None }),
        };
        Outcome { panel, ..plain(status) }
    }

    fn solved(&self, notice: Notice) -> Outcome {
        plain(match notice {
            _ if notice.is_answer() || notice == Notice::OwnGame => {
                format!("Solved. {}", self.status(notice))
            }
            Notice::Unchanged => "Solved already. Restart plays it again.".to_owned(),
            _ if self.attempt.help.revealed => "Solved, with the solution shown.".to_owned(),
            _ => {
                let time = clock::spoken(self.attempt.clock.counted_ms);
                let status = format!("Solved in {time}. Well done!");
                return Outcome { subject: Subject::Win, ..plain(status) };
            }
        })
    }

    fn help(&self, study: &G::Study, notice: Notice) -> Option<Outcome> {
        let hint_in = |marks| G::hint(self.puzzle, study, marks, self.settings);
        let (status, highlight, panel) = match notice {
            Notice::Nudge => {
                let hint = hint_in(&self.marks)?;
                let named = format!("Hint: {}. {}", hint.technique.name, hint.nudge);
                let status = Style::of(self.settings).pick(named, hint.nudge.clone());
                (status, Highlight::all(&hint.look, Role::Look), Panel::Nudge(hint))
            }
            Notice::Explanation => {
                let hint = hint_in(&self.marks)?;
                (hint.reason.clone(), Highlight::explaining(&hint), Panel::Explanation(hint))
            }
            Notice::WhyNot(change)
                if self.is_possible(change) && self.marks.owner(change.slot) == change.slot =>
            {
                let why = tutor::why_not::<G>(self.puzzle, study, &self.marks, change)?;
                let doubted = words::capitalised(&G::name(self.puzzle, &self.marks, change));
                let status = format!("{doubted} {}", why.ending());
                let highlight = Highlight::refuting(change.slot, &why);
                (status, highlight, Panel::Reply { heading: "Why not?", steps: why.chain })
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

    /// A notice comes from a URL, so its numbers may be any.
    fn is_possible(&self, Change { slot, to }: Change) -> bool {
        G::allows(self.puzzle, slot, to)
    }

    fn status(&self, notice: Notice) -> String {
        let Self { puzzle, attempt, ref marks, is_lost, says_goal, settings } = *self;
        Narrator::<G> { puzzle, attempt, marks, is_lost, says_goal, settings }.status(notice)
    }
}
