//! Making one attempt of two. Moves that do not conflict are all kept; where they do, the further
//! game stays, and the attempt notes it so that the player is told.

use super::attempt::Merged;
use super::{Attempt, Cause};
use crate::puzzle::{Change, Marks, Rules};

/// The board that two attempts are at.
pub struct Merger<'a, G: Rules> {
    pub puzzle: &'a G::Puzzle,
    pub start: &'a Marks,
}

impl<G: Rules> Merger<'_, G> {
    /// Adds the player's own play from a URL or a form to their saved attempt. `None` if the saved
    /// one holds all of it already.
    pub fn take_in(&self, saved: &Attempt, unsaved: &Attempt) -> Option<Attempt> {
        if saved.lineage.includes(&unsaved.lineage) {
            return None;
        }
        let shared = saved.lineage.shared_revision(&unsaved.lineage);
        // A write that ran out of time may have landed after all.
        let has_landed = saved.revision() == shared.saturating_add(1)
            && unsaved.history.has_led_through(&saved.marks());
        if saved.revision() == shared || has_landed {
            let mut merged = caught_up(saved, unsaved);
            if has_landed {
                merged.notes.absorb(&saved.notes);
            }
            return Some(merged);
        }
        let mut merged = match self.compatible_changes(saved, unsaved, shared) {
            Some(changes) => self.joined(saved, unsaved, &changes),
            None if self.progress(unsaved) > self.progress(saved) => {
                self.instead_of(unsaved, saved, Merged::UnsavedStayed)
            }
            None => self.instead_of(saved, unsaved, Merged::SavedStayed),
        };
        merged.lineage = saved.lineage.clone();
        merged.lineage.absorb(&unsaved.lineage);
        merged.receipts.clone_from(&saved.receipts);
        Some(merged)
    }

    /// The further of two devices' attempts; the first if neither is.
    pub fn further(&self, first: &Attempt, second: &Attempt) -> Attempt {
        let (kept, dropped) = if self.progress(second) > self.progress(first) {
            (second, first)
        } else {
            (first, second)
        };
        let mut merged = self.instead_of(kept, dropped, Merged::Devices);
        merged.lineage.absorb(&dropped.lineage);
        merged
    }

    /// Ordered so that the further game is the greater. A solution that was shown is no progress.
    fn progress(&self, attempt: &Attempt) -> (bool, usize, usize, u32, bool) {
        let marks = attempt.marks();
        if attempt.is_finished() && attempt.help.revealed {
            return (false, 0, 0, 0, true);
        }
        let (headway, changed) =
            (G::headway(self.puzzle, &marks), self.start.changes_to(&marks).len());
        (attempt.is_finished(), headway, changed, attempt.moves(), false)
    }

    /// What `unsaved` has done since the revision `shared`, unless `saved` has done otherwise.
    fn compatible_changes(
        &self,
        saved: &Attempt,
        unsaved: &Attempt,
        shared: u32,
    ) -> Option<Vec<Change>> {
        if !G::PRESSES_ARE_INDEPENDENT || saved.is_finished() || unsaved.is_finished() {
            return None;
        }
        let saved_marks = saved.marks();
        let mut changes = Vec::new();
        for change in saved_marks.changes_to(&unsaved.marks()) {
            let at_start = self.start[change.slot];
            let saved_has_changed = match shared {
                0 => saved_marks[change.slot] != at_start,
                _ => saved.history.has_changed_since(change.slot, shared),
            };
            if !saved_has_changed {
                changes.push(change);
            } else if change.to != at_start {
                return None;
            }
        }
        Some(changes)
    }

    fn joined(&self, saved: &Attempt, unsaved: &Attempt, changes: &[Change]) -> Attempt {
        let mut merged = Attempt { untimed: true, merged: Some(Merged::Joined), ..saved.clone() };
        absorb_account(&mut merged, unsaved);
        merged.notes.absorb(&unsaved.notes);
        merged.history.revision = saved.revision().max(unsaved.revision());
        if !changes.is_empty() {
            merged.history.push::<G>(self.puzzle, Cause::Player, changes);
        }
        merged.finish_if_solved::<G>(self.puzzle);
        merged
    }

    /// `kept` in the place of `dropped`, with `how` noted if that costs the player anything.
    fn instead_of(&self, kept: &Attempt, dropped: &Attempt, how: Merged) -> Attempt {
        let mut merged = kept.clone();
        absorb_account(&mut merged, dropped);
        merged.notes.absorb(&dropped.notes);
        let is_loss = ![self.start, &kept.marks()].contains(&&dropped.marks());
        merged.merged = is_loss.then_some(how);
        if dropped.revision() > 0 {
            merged.history.outdate_pages(dropped.revision());
        }
        merged
    }
}

/// `ahead`, which went on from the position that `saved` is in.
fn caught_up(saved: &Attempt, ahead: &Attempt) -> Attempt {
    let mut history = saved.history.clone();
    history.catch_up(&ahead.history);
    let is_same_run = saved.run == ahead.run;
    let account = if is_same_run && saved.is_finished() { saved } else { ahead };
    let mut merged = Attempt {
        history,
        notes: ahead.notes.clone(),
        tool: ahead.tool,
        viewpoint: ahead.viewpoint,
        lineage: ahead.lineage.clone(),
        receipts: saved.receipts.clone(),
        merged: ahead.merged,
        ..account.clone()
    };
    merged.lineage.absorb(&saved.lineage);
    if is_same_run {
        absorb_account(&mut merged, saved);
    }
    merged
}

/// Help and time count on whichever copy they were had, unless the solve is on record already.
fn absorb_account(attempt: &mut Attempt, other: &Attempt) {
    attempt.rating = attempt.rating.or(other.rating);
    if !attempt.finish.is_some_and(|finish| finish.is_recorded) {
        attempt.help.absorb(other.help);
        attempt.mistakes = attempt.mistakes.max(other.mistakes);
        attempt.clock.counted_ms = attempt.clock.counted_ms.max(other.clock.counted_ms);
        attempt.is_play_test |= other.is_play_test;
    }
}
