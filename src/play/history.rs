//! A position with its undo steps.

use std::ops::Range;

use crate::puzzle::{Change, Marks, Rules, Slot};

/// Past this many changes in the log play goes on, and the oldest undo steps go.
pub const MOST_CHANGES: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Player,
    Hint,
    Restart,
    Reveal,
    /// Sets a checkpoint, and changes nothing. Each of the next three ends the latest supposition, and
    /// Restart and Reveal end them all.
    Suppose,
    Keep,
    TakeBack,
    RuleOut,
    /// Supposed moves that a shortened history has made one of. Undo stops here.
    Joined,
}

/// One undo step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub cause: Cause,
    /// At most one for each slot, so that no step is larger than its board.
    pub changes: Vec<Change>,
    /// How many moves it counts for; below zero if it shortens a run of presses on one slot.
    pub moves: i32,
}

impl Step {
    /// The step that makes `changes` in order. One that a later one overwrites still counts as a move.
    pub fn new<G: Rules>(
        puzzle: &G::Puzzle,
        before: &Marks,
        cause: Cause,
        changes: &[Change],
    ) -> Self {
        let (mut after, mut moves) = (before.clone(), 0_i32);
        for &change in changes {
            moves = moves.saturating_add_unsigned(G::cost(
                puzzle,
                change.slot,
                after[change.slot],
                change.to,
            ));
            after.apply(&[change]);
        }
        let counts = matches!(cause, Cause::Player | Cause::Hint);
        Self { cause, changes: net(before, &after, changes), moves: if counts { moves } else { 0 } }
    }

    /// The change, if the step is the player's own and has just one.
    fn lone_change(&self) -> Option<Change> {
        match (self.cause, &self.changes[..]) {
            (Cause::Player, &[change]) => Some(change),
            _ => None,
        }
    }
}

/// What leads from `before` to `after`, in the order in which `made` first names each slot.
fn net<'a>(
    before: &Marks,
    after: &Marks,
    made: impl IntoIterator<Item = &'a Change>,
) -> Vec<Change> {
    let (mut reached, mut net) = (before.clone(), Vec::new());
    for &Change { slot, .. } in made {
        if reached[slot] != after[slot] {
            let change = Change { slot, to: after[slot] };
            reached.apply(&[change]);
            net.push(change);
        }
    }
    net
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    /// The position before the first step of the log, and the moves counted up to there.
    pub(super) base: Marks,
    pub(super) base_moves: u32,
    pub(super) log: Vec<Step>,
    /// How many steps of the log are in force; the rest can be redone.
    pub(super) cursor: usize,
    /// For each slot, the revision at which it last changed.
    pub(super) touched: Vec<u32>,
    /// Raised whenever the position or the notes change, and by nothing else.
    pub(super) revision: u32,
}

impl History {
    pub fn new(start: Marks) -> Self {
        let touched = vec![0; start.values().len()];
        Self { base: start, base_moves: 0, log: Vec::new(), cursor: 0, touched, revision: 0 }
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub(super) fn marks_after(&self, steps: usize) -> Marks {
        let mut marks = self.base.clone();
        self.log[..steps].iter().for_each(|step| marks.apply(&step.changes));
        marks
    }

    pub fn marks(&self) -> Marks {
        self.marks_after(self.cursor)
    }

    /// The step that Undo would take back, with the position before it.
    pub fn last_step(&self) -> Option<(Cause, Marks)> {
        let last = self.cursor.checked_sub(1)?;
        Some((self.log[last].cause, self.marks_after(last)))
    }

    pub fn last_changed(&self) -> Option<Slot> {
        Some(self.base.owner(self.log[..self.cursor].last()?.changes.first()?.slot))
    }

    pub fn touched(&self) -> &[u32] {
        &self.touched
    }

    /// A slot that the last move, Undo or Redo changed.
    pub fn last_touched(&self) -> Option<Slot> {
        self.touched.iter().position(|&at| at == self.revision && at > 0).map(Slot)
    }

    pub fn has_begun(&self) -> bool {
        !self.log.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        self.log[..self.cursor].last().is_some_and(|step| step.cause != Cause::Joined)
    }

    pub fn can_redo(&self) -> bool {
        self.cursor < self.log.len()
    }

    pub fn has_changed_since(&self, slot: Slot, revision: u32) -> bool {
        self.touched.get(self.base.owner(slot).0).is_some_and(|&touched| touched > revision)
    }

    /// Whether one of the steps in force led to this position.
    pub fn has_led_through(&self, marks: &Marks) -> bool {
        (1..=self.cursor).any(|steps| self.marks_after(steps) == *marks)
    }

    /// The moves that lead to the position, since the last restart.
    pub fn moves(&self) -> u32 {
        self.moves_after(self.cursor)
    }

    pub(super) fn moves_after(&self, steps: usize) -> u32 {
        self.log[..steps].iter().fold(self.base_moves, |moves, step| match step.cause {
            Cause::Restart => 0,
            _ => moves.saturating_add_signed(step.moves),
        })
    }

    pub fn push<G: Rules>(&mut self, puzzle: &G::Puzzle, cause: Cause, changes: &[Change]) {
        let step = Step::new::<G>(puzzle, &self.marks(), cause, changes);
        let moves = self.moves_added_to_run::<G>(puzzle, &step).unwrap_or(step.moves);
        self.push_step(Step { moves, ..step });
    }

    pub(super) fn push_step(&mut self, step: Step) {
        self.log.truncate(self.cursor);
        self.log.push(step);
        self.redo();
        self.shorten(MOST_CHANGES);
    }

    /// In a game that counts a run of presses on one slot as a whole: what `step` adds to that.
    fn moves_added_to_run<G: Rules>(&self, puzzle: &G::Puzzle, step: &Step) -> Option<i32> {
        let Change { slot, to } = step.lone_change()?;
        let is_in_run = |step: &&Step| step.lone_change().is_some_and(|change| change.slot == slot);
        let start =
            self.cursor - self.log[..self.cursor].iter().rev().take_while(is_in_run).count();
        let whole = G::cost_of_run(puzzle, slot, self.marks_after(start)[slot], to)?;
        let run = &self.log[start..self.cursor];
        Some(run.iter().fold(whole.cast_signed(), |left, step| left.saturating_sub(step.moves)))
    }

    pub fn undo(&mut self) -> bool {
        let possible = self.can_undo();
        if possible {
            self.cursor -= 1;
            self.touch(self.cursor);
        }
        possible
    }

    pub fn redo(&mut self) -> bool {
        let possible = self.can_redo();
        if possible {
            self.touch(self.cursor);
            self.cursor += 1;
        }
        possible
    }

    fn touch(&mut self, step: usize) {
        self.revision = self.revision.saturating_add(1);
        for change in &self.log[step].changes {
            self.touched[self.base.owner(change.slot).0] = self.revision;
        }
    }

    /// Makes every page up to that revision an older one, on which no press counts.
    pub fn outdate_pages(&mut self, up_to: u32) {
        self.revision = self.revision.max(up_to).saturating_add(1);
        self.touched.fill(self.revision);
    }

    /// The steps that hold about `most` changes before the cursor, and at least two. After it there
    /// is room for all of those to be undone, so that Redo loses none.
    fn nearest_steps(&self, most: usize) -> Range<usize> {
        fn kept<'a>(steps: impl Iterator<Item = &'a Step>, most: usize) -> usize {
            let mut changes = 0;
            let fits = |(nth, step): &(usize, &Step)| {
                changes += step.changes.len().max(1);
                *nth < 2 || changes <= most
            };
            steps.enumerate().take_while(fits).count()
        }
        let (done, undone) = self.log.split_at(self.cursor);
        self.cursor - kept(done.iter().rev(), most)
            ..self.cursor + kept(undone.iter(), most + 2 * self.base.values().len() + 1)
    }

    /// The places in the log of the checkpoints that are open after so many steps, the oldest first.
    pub(super) fn checkpoints_after(&self, steps: usize) -> Vec<usize> {
        let mut open = Vec::new();
        for (at, step) in self.log[..steps].iter().enumerate() {
            match step.cause {
                Cause::Suppose => open.push(at),
                Cause::Keep | Cause::TakeBack | Cause::RuleOut => drop(open.pop()),
                Cause::Restart | Cause::Reveal => open.clear(),
                Cause::Player | Cause::Hint | Cause::Joined => {}
            }
        }
        open
    }

    /// The position after so many steps, without what is only supposed.
    pub(super) fn real_marks_after(&self, steps: usize) -> Marks {
        self.marks_after(self.checkpoints_after(steps).first().copied().unwrap_or(steps))
    }

    /// The earliest step in force after which the position was the same as it is now.
    pub fn first_visit<G: Rules>(&self, puzzle: &G::Puzzle) -> Option<usize> {
        let (now, mut then) = (self.marks(), self.base.clone());
        // Suppose and Keep change nothing, so the position before them is no earlier visit.
        let arrival = self.log[..self.cursor].iter().rposition(|step| !step.changes.is_empty())?;
        (0..=arrival).find(|&steps| {
            let is_same = G::is_same_position(puzzle, &then, &now);
            then.apply(&self.log[steps].changes);
            is_same
        })
    }

    /// The net changes of a run of steps, in the order in which their slots were first changed.
    pub(super) fn net_changes(&self, steps: Range<usize>) -> Vec<Change> {
        let (before, after) = (self.marks_after(steps.start), self.marks_after(steps.end));
        net(&before, &after, self.log[steps].iter().flat_map(|step| &step.changes))
    }

    /// Whether the last of these steps to change a slot was a hint.
    pub(super) fn is_hinted(&self, slot: Slot, steps: Range<usize>) -> bool {
        let has_changed = |step: &&Step| step.changes.iter().any(|change| change.slot == slot);
        self.log[steps].iter().rfind(has_changed).is_some_and(|step| step.cause == Cause::Hint)
    }

    /// Makes one step of some before the cursor. Hints' marks get a step of their own before it,
    /// so that none is taken for the player's. Gives how many fewer steps there are.
    fn join_steps(&mut self, steps: Range<usize>) -> usize {
        let moves =
            self.log[steps.clone()].iter().fold(0_i32, |sum, step| sum.saturating_add(step.moves));
        let (hinted, own): (Vec<Change>, _) = self
            .net_changes(steps.clone())
            .into_iter()
            .partition(|change| self.is_hinted(change.slot, steps.clone()));
        let hints =
            (!hinted.is_empty()).then_some(Step { cause: Cause::Hint, changes: hinted, moves: 0 });
        let joined: Vec<Step> =
            hints.into_iter().chain([Step { cause: Cause::Joined, changes: own, moves }]).collect();
        let Some(saved) = steps.len().checked_sub(joined.len()) else { return 0 };
        self.log.splice(steps, joined);
        self.cursor -= saved;
        saved
    }

    /// Drops the steps furthest from the cursor.
    pub fn shorten(&mut self, most_changes: usize) {
        let mut kept = self.nearest_steps(most_changes);
        // A checkpoint must stay, so the steps since it become one.
        for checkpoint in self.checkpoints_after(kept.start).into_iter().rev() {
            let saved = self.join_steps(checkpoint + 1..kept.start);
            kept = checkpoint..kept.end - saved;
        }
        (self.base, self.base_moves) = (self.marks_after(kept.start), self.moves_after(kept.start));
        self.cursor -= kept.start;
        self.log.truncate(kept.end);
        self.log.drain(..kept.start);
    }

    /// Goes on to where `ahead` is. That holds only its last few steps, so those of this history
    /// stay before them, with one more between where the two do not meet. A history that has not
    /// begun gets no such step, which would wipe the board.
    pub fn catch_up(&mut self, ahead: &Self) {
        let moved = self.marks().changes_to(&ahead.marks());
        let meets = |&steps: &usize| {
            self.moves_after(steps) == ahead.base_moves && self.marks_after(steps) == ahead.base
        };
        let meeting = (0..=self.cursor).rev().take(ahead.log.len() + 1).find(meets);
        let between = self.marks().changes_to(&ahead.base);
        match (meeting, ahead.base_moves.checked_sub(self.moves()).map(u32::cast_signed)) {
            (Some(steps), _) => self.log.truncate(steps),
            (None, Some(moves)) if self.has_begun() && !between.is_empty() => {
                self.log.truncate(self.cursor);
                self.log.push(Step { cause: Cause::Player, changes: between, moves });
            }
            (None, _) => {
                (self.base, self.base_moves) = (ahead.base.clone(), ahead.base_moves);
                self.log.clear();
            }
        }
        self.cursor = self.log.len() + ahead.cursor;
        self.log.extend_from_slice(&ahead.log);
        self.revision = self.revision.max(ahead.revision);
        moved
            .iter()
            .for_each(|change| self.touched[self.base.owner(change.slot).0] = self.revision);
        self.shorten(MOST_CHANGES);
    }
}
