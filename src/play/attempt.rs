//! One player's go at one board: a move log, an undo cursor and a clock.

use std::ops::Range;

use super::clock::Clock;
use crate::puzzle::{Change, Marks, Rules, Slot};

/// Past this many changes in the log play goes on, and the oldest undo steps go.
pub const MOST_CHANGES: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Player,
    Hint,
    Restart,
    Reveal,
}

/// One undo step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub cause: Cause,
    pub changes: Vec<Change>,
}

/// The assistance that a player has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Help {
    pub hints: u32,
    pub checks: u32,
    pub revealed: bool,
    /// The revisions at which a hint and a check were last asked for. They are shown only there,
    /// so that an edited URL gives no help that goes unrecorded.
    pub hinted_at: Option<u32>,
    pub checked_at: Option<u32>,
}

impl Help {
    pub fn is_any(&self) -> bool {
        self.hints > 0 || self.checks > 0 || self.revealed
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The position before the first move of the log, and the moves counted up to there.
    pub(super) base: Marks,
    pub(super) base_moves: u32,
    pub(super) log: Vec<Move>,
    /// How many moves of the log are in force; the rest can be redone.
    pub(super) cursor: usize,
    /// For each slot, the revision at which it last changed.
    pub(super) touched: Vec<u32>,
    /// Raised whenever the position changes, and by nothing else.
    pub revision: u32,
    pub clock: Clock,
    pub paused: bool,
    /// Once it has been solved the clock stays stopped, whatever is undone.
    pub finished: bool,
    /// Part of it was played in a URL, where the clock can be edited.
    pub untimed: bool,
    pub mistakes: u32,
    pub help: Help,
    pub tool: usize,
    /// How the player looks at the board, such as the shift of a torus. The template reads it.
    pub viewpoint: usize,
}

impl Attempt {
    pub fn new(start: Marks) -> Self {
        Self {
            touched: vec![0; start.values().len()],
            base: start,
            base_moves: 0,
            log: Vec::new(),
            cursor: 0,
            revision: 0,
            clock: Clock::default(),
            paused: false,
            finished: false,
            untimed: false,
            mistakes: 0,
            help: Help::default(),
            tool: 0,
            viewpoint: 0,
        }
    }

    fn marks_after(&self, moves: usize) -> Marks {
        let mut marks = self.base.clone();
        self.log[..moves].iter().for_each(|step| marks.apply(&step.changes));
        marks
    }

    pub fn marks(&self) -> Marks {
        self.marks_after(self.cursor)
    }

    /// The move that Undo would take back, with the position before it.
    pub fn last_move(&self) -> Option<(Cause, Marks)> {
        let last = self.cursor.checked_sub(1)?;
        Some((self.log[last].cause, self.marks_after(last)))
    }

    /// The move that Redo would make, with the position after it.
    pub fn next_move(&self) -> Option<(Cause, Marks)> {
        Some((self.log.get(self.cursor)?.cause, self.marks_after(self.cursor + 1)))
    }

    pub fn last_changed(&self) -> Option<Slot> {
        Some(self.log[..self.cursor].last()?.changes.first()?.slot)
    }

    pub fn has_begun(&self) -> bool {
        !self.log.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        self.cursor > 0
    }

    pub fn can_redo(&self) -> bool {
        self.cursor < self.log.len()
    }

    pub fn has_changed_since(&self, slot: Slot, revision: u32) -> bool {
        self.touched.get(slot).is_some_and(|&touched| touched > revision)
    }

    /// The moves that lead to the position, since the last restart.
    pub fn moves<G: Rules>(&self, puzzle: &G::Puzzle) -> u32 {
        self.moves_after::<G>(puzzle, self.cursor)
    }

    fn moves_after<G: Rules>(&self, puzzle: &G::Puzzle, steps: usize) -> u32 {
        let (mut marks, mut moves) = (self.base.clone(), self.base_moves);
        for step in &self.log[..steps] {
            for &change in &step.changes {
                moves = match step.cause {
                    Cause::Restart => 0,
                    Cause::Reveal => moves,
                    Cause::Player | Cause::Hint => {
                        let cost = G::cost(puzzle, change.slot, marks[change.slot], change.to);
                        moves.saturating_add(cost)
                    }
                };
                marks.apply(&[change]);
            }
        }
        moves
    }

    pub fn push<G: Rules>(&mut self, puzzle: &G::Puzzle, cause: Cause, changes: Vec<Change>) {
        self.log.truncate(self.cursor);
        self.log.push(Move { cause, changes });
        self.redo();
        if self.nearest_steps(MOST_CHANGES).len() < self.log.len() {
            *self = self.shortened::<G>(puzzle, MOST_CHANGES);
        }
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
            self.touched[change.slot] = self.revision;
        }
    }

    /// The steps that hold about `most` changes on either side of the cursor, and at least one.
    fn nearest_steps(&self, most: usize) -> Range<usize> {
        fn kept<'a>(steps: impl Iterator<Item = &'a Move>, most: usize) -> usize {
            let mut changes = 0;
            let fits = |(nth, step): &(usize, &Move)| {
                changes += step.changes.len();
                *nth == 0 || changes <= most
            };
            steps.enumerate().take_while(fits).count()
        }
        let (done, undone) = self.log.split_at(self.cursor);
        self.cursor - kept(done.iter().rev(), most)..self.cursor + kept(undone.iter(), most)
    }

    /// The same attempt, without the steps furthest from the cursor.
    pub fn shortened<G: Rules>(&self, puzzle: &G::Puzzle, most: usize) -> Self {
        let kept = self.nearest_steps(most);
        Self {
            base: self.marks_after(kept.start),
            base_moves: self.moves_after::<G>(puzzle, kept.start),
            cursor: self.cursor - kept.start,
            log: self.log[kept].to_vec(),
            touched: self.touched.clone(),
            ..*self
        }
    }

    /// A new run at a solved board. The revision goes on, so that older pages stay older.
    pub fn again(&self, start: Marks) -> Self {
        let revision = self.revision.saturating_add(1);
        let touched = vec![revision; self.touched.len()];
        Self { revision, touched, tool: self.tool, viewpoint: self.viewpoint, ..Self::new(start) }
    }

    /// Takes in play that went on in a URL from this attempt's position. The URL holds only the
    /// last few moves, so one more step may be needed to get to where they start.
    pub fn catch_up<G: Rules>(&mut self, puzzle: &G::Puzzle, ahead: &Self) {
        let mut recent = (0..=self.cursor).rev().take(ahead.log.len() + 1);
        match recent.find(|&steps| self.marks_after(steps) == ahead.base) {
            Some(steps) => self.cursor = steps,
            None => self.push::<G>(puzzle, Cause::Player, self.marks().changes_to(&ahead.base)),
        }
        self.log.truncate(self.cursor);
        self.log.extend_from_slice(&ahead.log);
        self.cursor += ahead.cursor;
        self.revision = ahead.revision;
        self.touched.fill(ahead.revision);
        self.mistakes = self.mistakes.max(ahead.mistakes);
        self.help = Help {
            hints: self.help.hints.max(ahead.help.hints),
            checks: self.help.checks.max(ahead.help.checks),
            revealed: self.help.revealed || ahead.help.revealed,
            ..ahead.help
        };
        (self.clock, self.paused, self.untimed) = (ahead.clock, ahead.paused, true);
        (self.tool, self.viewpoint) = (ahead.tool, ahead.viewpoint);
    }
}
