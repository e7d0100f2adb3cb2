//! Drills and practice boards: what a move there is told, and when the task is done.

use super::Attempt;
use super::history::{Cause, History};
use super::notice::Notice;
use super::outcome::{self, Highlight, Outcome, Panel};
use crate::puzzle::drill::{Task, Verdict};
use crate::puzzle::hint::Technique;
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::{Game, Marks, ToolIndex};

/// What a drill or a practice board teaches.
#[derive(Clone, Copy)]
pub struct Exercise {
    pub technique: &'static Technique,
    /// A use of the technique finishes a drill, where a practice board can be played to its end.
    pub is_drill: bool,
}

/// The real position before and after the move that a notice tells of, unless that is only supposed.
pub fn last_move(notice: Notice, history: &History) -> Option<(Marks, Marks)> {
    let last = history.cursor.checked_sub(1)?;
    let is_move = (notice.is_move() || matches!(notice, Notice::Applied | Notice::Redone))
        && !matches!(history.log[last].cause, Cause::Restart | Cause::Reveal);
    let real = |steps| history.real_marks_after(steps);
    is_move.then(|| (real(last), real(history.cursor))).filter(|(before, after)| before != after)
}

/// The verdict on the move that a notice tells of.
///
/// Where a tap crosses first, a cross may be only the way to a cat or a yes. Unless it is a use of
/// the technique, it is judged when the next move leaves it standing.
pub fn verdict<G: Game>(
    task: &Task<'_>,
    (puzzle, study): (&G::Puzzle, &G::Study),
    attempt: &Attempt,
    notice: Notice,
    settings: &Settings,
) -> Option<Verdict> {
    let history = &attempt.history;
    let (before, after) = last_move(notice, history)?;
    let last = history.cursor - 1;
    let passing_mark = |step: usize, tool: ToolIndex| match (
        history.log[step].cause,
        &history.log[step].changes[..],
    ) {
        (Cause::Player, &[change]) if history.checkpoints_after(step).is_empty() => {
            let next = (G::TOOLS.get(tool.0)?.next_values)(settings);
            let leads_on = next
                .get(usize::from(change.to))
                .is_some_and(|&then| then != 0 && then != change.to);
            (leads_on && next.first() == Some(&change.to) && G::is_claim(puzzle, change))
                .then_some(change)
        }
        _ => None,
    };
    let left_standing = last.checked_sub(1).filter(|&step| {
        let mut marks = (0..G::TOOLS.len()).filter_map(|tool| passing_mark(step, ToolIndex(tool)));
        marks.any(|mark| after[mark.slot] == mark.to)
    });
    let earlier = left_standing
        .and_then(|step| task.judge::<G>(puzzle, study, &history.marks_after(step), &before));
    match (earlier, task.judge::<G>(puzzle, study, &before, &after)) {
        (wrong @ Some(Verdict::Wrong(..)), _) => wrong,
        (_, used @ Some(Verdict::Used(_))) => used,
        (_, verdict) => verdict.filter(|_| passing_mark(last, attempt.tool).is_none()),
    }
}

impl Exercise {
    /// Records in the attempt what a verdict means for this exercise.
    pub fn take_note(self, verdict: Option<Verdict>, attempt: &mut Attempt) {
        match verdict {
            Some(Verdict::Used(_)) => {
                attempt.has_used_technique = true;
                if self.is_drill {
                    attempt.finish_now();
                }
            }
            Some(Verdict::Wrong(..)) if self.is_drill => attempt.mistakes = attempt.mistakes.max(1),
            _ => {}
        }
    }
}

/// The reply to the last move, if it has one. Once the task is done, play goes on with no criticism.
pub fn reply<G: Game>(
    task: &Task<'_>,
    (puzzle, study): (&G::Puzzle, &G::Study),
    attempt: &Attempt,
    notice: Notice,
    settings: &Settings,
) -> Option<Outcome> {
    let (before, after) = last_move(notice, &attempt.history)?;
    let (name, style) = (task.technique.name, Style::of(settings));
    let made = G::describe(puzzle, &before, &after, settings);
    let (heading, status, steps, highlight) =
        match verdict::<G>(task, (puzzle, study), attempt, notice, settings)? {
            Verdict::Used(reason) => {
                let praise = format!("{made} Well done: that is “{name}”.");
                (
                    "Right",
                    style.pick(format!("{praise} {reason}"), praise),
                    Vec::new(),
                    Highlight::default(),
                )
            }
            _ if attempt.is_task_done() => return None,
            Verdict::Other => {
                let said = format!("{made} That is sound, but it is not “{name}”.");
                let status =
                    style.pick(format!("{said} {}", G::drill_plan(task.technique).task), said);
                ("Another idea", status, Vec::new(), Highlight::default())
            }
            Verdict::Wrong(claim, why) => {
                let said =
                    format!("That is wrong: {} {}", G::name(puzzle, &before, claim), why.ending());
                let highlight = Highlight::refuting(claim.slot, &why);
                (
                    "Not that",
                    style.pick(format!("{said} Undo it, and look again."), said),
                    why.chain,
                    highlight,
                )
            }
        };
    let panel = Panel::Reply { heading, steps };
    Some(Outcome { notice: Some(notice), panel, highlight, ..outcome::plain(status) })
}
