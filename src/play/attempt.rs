//! One player's go at one board: its history, its clock, and the help that they have had.

use super::clock::{Clock, Moment};
use super::history::{Cause, History};
use super::lineage::Lineage;
use super::notes::Notes;
use super::notice::Notice;
use super::record::{NewBest, Past, Rating, Solve};
use crate::puzzle::hint::Technique;
use crate::puzzle::{Marks, Rules, ToolIndex, Tutor};

/// The assistance that a player has had. Its counts stop at the solve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Help {
    pub hints: u32,
    pub checks: u32,
    /// By Show solution.
    pub revealed: bool,
    /// On another page or in an earlier run: a walk-through, an editor, a drill or a friend's link.
    pub saw_spoiler: bool,
    /// The revisions at which a hint and a check were last asked for. They are shown only there,
    /// so that an edited URL gives no help that goes unrecorded.
    pub hinted_at: Option<u32>,
    pub checked_at: Option<u32>,
    /// A bit for each of the game's `TECHNIQUES` that a hint has shown, and the last for any other hint.
    pub hinted_techniques: u64,
}

impl Help {
    pub fn is_any(&self) -> bool {
        self.hints > 0 || self.checks > 0 || self.revealed || self.saw_spoiler
    }

    fn bit(techniques: &[&Technique], technique: Option<&Technique>) -> u64 {
        1 << techniques.iter().position(|&known| Some(known) == technique).unwrap_or(63)
    }

    /// `None` if hints were taken in an attempt that was stored without their techniques.
    pub fn was_hinted(&self, techniques: &[&Technique], technique: &Technique) -> Option<bool> {
        let is_known = self.hints == 0 || self.hinted_techniques != 0;
        is_known.then(|| self.hinted_techniques & Self::bit(techniques, Some(technique)) != 0)
    }

    /// Whether it holds help that `before` did not. After a solve the counts stand still, and only
    /// the revisions tell.
    pub fn has_grown_from(&self, before: &Self, is_finished: bool) -> bool {
        let is_new = |now: Option<u32>, then| now.is_some() && now != then;
        (self.hints, self.checks) > (before.hints, before.checks)
            || (self.revealed && !before.revealed)
            || (self.saw_spoiler && !before.saw_spoiler)
            || is_new(self.hinted_at, before.hinted_at)
            || (is_finished && is_new(self.checked_at, before.checked_at))
    }

    /// Counts the help that the same player had on another copy of the attempt.
    pub fn absorb(&mut self, other: Self) {
        self.hints = self.hints.max(other.hints);
        self.checks = self.checks.max(other.checks);
        self.hinted_techniques |= other.hinted_techniques;
        self.revealed |= other.revealed;
        self.saw_spoiler |= other.saw_spoiler;
    }
}

/// How a run ended. Nothing that is done afterwards, Undo included, changes its account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub moves: u32,
    /// Whether the database has taken note of it.
    pub is_recorded: bool,
    /// Until a page has announced it.
    pub new_best: Option<NewBest>,
}

/// Proof that a request changed the position, for answering it again if it is sent again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// A hash of the request.
    pub request: u32,
    /// The revision that it led to.
    pub revision: u32,
    pub notice: Notice,
}

/// What became of two games on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merged {
    /// The unsaved moves were added to the saved game.
    Joined,
    SavedStayed,
    UnsavedStayed,
    /// Of two devices' games, the further stayed.
    Devices,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub history: History,
    pub notes: Notes,
    pub clock: Clock,
    pub paused: bool,
    pub finish: Option<Finish>,
    /// How often a solved board has been started again.
    pub run: u32,
    /// Part of it was played in a URL, where the clock can be edited.
    pub untimed: bool,
    pub mistakes: u32,
    pub help: Help,
    pub tool: ToolIndex,
    /// How the player looks at the board, such as the shift of a torus. The template reads it.
    pub viewpoint: usize,
    /// `None` until the puzzle has been studied.
    pub rating: Option<Rating>,
    /// The player came to it from their editor.
    pub is_play_test: bool,
    /// On a drill or a practice board: the technique has been used.
    pub has_used_technique: bool,
    pub lineage: Lineage,
    /// The latest last.
    pub receipts: Vec<Receipt>,
    /// A merge that the player is told of until their next move.
    pub merged: Option<Merged>,
}

impl Attempt {
    pub fn new(start: Marks) -> Self {
        Self {
            history: History::new(start),
            notes: Notes::default(),
            clock: Clock::default(),
            paused: false,
            finish: None,
            run: 0,
            untimed: false,
            mistakes: 0,
            help: Help::default(),
            tool: ToolIndex::default(),
            viewpoint: 0,
            rating: None,
            is_play_test: false,
            has_used_technique: false,
            lineage: Lineage::default(),
            receipts: Vec::new(),
            merged: None,
        }
    }

    pub fn marks(&self) -> Marks {
        self.history.marks()
    }

    pub fn revision(&self) -> u32 {
        self.history.revision()
    }

    pub fn is_finished(&self) -> bool {
        self.finish.is_some()
    }

    pub fn is_task_done(&self) -> bool {
        self.has_used_technique || self.is_finished()
    }

    /// Whether it belongs in a list of games to resume.
    pub fn is_in_progress(&self) -> bool {
        !self.is_finished() && (self.history.can_undo() || !self.notes.all().is_empty())
    }

    pub fn is_clock_running(&self) -> bool {
        !self.paused && !self.is_finished()
    }

    /// The moves to show: those of the solve, once there is one.
    pub fn moves(&self) -> u32 {
        self.finish.map_or_else(|| self.history.moves(), |finish| finish.moves)
    }

    pub fn finish_if_solved<G: Rules>(&mut self, puzzle: &G::Puzzle) {
        if !self.is_finished() && self.history.has_begun() && G::is_solved(puzzle, &self.marks()) {
            self.finish_now();
        }
    }

    pub(super) fn finish_now(&mut self) {
        self.finish = Some(Finish { moves: self.moves(), is_recorded: false, new_best: None });
        self.paused = false;
        self.clock.stop();
    }

    /// Hint, Explain and Apply hint in one position are one hint.
    pub(super) fn count_hint<G: Tutor>(&mut self, technique: Option<&Technique>) {
        let revision = self.revision();
        let is_new = self.help.hinted_at.replace(revision) != Some(revision);
        if !self.is_finished() {
            self.help.hints = self.help.hints.saturating_add(is_new.into());
            self.help.hinted_techniques |= Help::bit(G::TECHNIQUES, technique);
        }
    }

    /// After the solve, which stays as it was, the solution counts only against a replay.
    pub(super) fn note_reveal(&mut self) {
        match self.is_finished() {
            true => self.help.hinted_at = Some(self.revision()),
            false => self.help.revealed = true,
        }
    }

    /// Check and Show where in one position are one check, and one that tells nothing is free.
    pub(super) fn count_check(&mut self, is_help: bool) {
        let revision = self.revision();
        let is_new = self.help.checked_at.replace(revision) != Some(revision);
        if is_new && is_help && !self.is_finished() {
            self.help.checks = self.help.checks.saturating_add(1);
        }
    }

    /// Raises the revision for a change to the notes, so that it is made once and is merged as a move
    /// is. The position is the same, so a hint or a check that was had in it is not counted again.
    pub(super) fn revise_notes(&mut self) {
        let old = self.revision();
        self.history.revision = old.saturating_add(1);
        for at in [&mut self.help.hinted_at, &mut self.help.checked_at] {
            *at = if *at == Some(old) { Some(self.history.revision) } else { *at };
        }
    }

    pub fn is_replay(&self) -> bool {
        self.run > 0
    }

    /// Adds what the player's record knows of the puzzle to a run that has just been finished. Any
    /// earlier help counts against a first try, and on its own day against a replay that would earn
    /// the puzzle's first best.
    pub fn count_past(
        &mut self,
        past: &Past,
        is_today: impl Fn(Moment) -> bool,
        forgets_reveal: bool,
    ) {
        let has_best = past.result.is_some_and(|result| result.best.ms.is_some());
        self.run = self.run.max(past.result.is_some().into());
        let Some(help) =
            past.help.filter(|help| !self.is_replay() || (is_today(help.at) && !has_best))
        else {
            return;
        };
        self.help.saw_spoiler |= !self.help.is_any();
        let is_solved = past.result.is_some_and(|result| result.first.is_some());
        self.help.revealed |= help.revealed && !forgets_reveal && !is_solved;
    }

    /// The run as a solve that is recorded at `now`, if it is finished.
    pub fn solve(&self, now: Moment) -> Option<Solve> {
        Some(Solve {
            at: now,
            ms: self.clock.counted_ms,
            moves: self.finish?.moves,
            hints: self.help.hints,
            assisted: self.help.is_any(),
            revealed: self.help.revealed,
            untimed: self.untimed,
            is_replay: self.is_replay(),
        })
    }

    /// Starts a new run at a solved board. The revision goes on, so that older pages stay older.
    pub fn start_again(&mut self, start: Marks) {
        let mut again = Self {
            run: self.run.saturating_add(1),
            tool: self.tool,
            viewpoint: self.viewpoint,
            rating: self.rating,
            is_play_test: self.is_play_test,
            // A play-test leaves no first solve on record, so no later run may pass for one.
            help: Help { saw_spoiler: self.is_play_test, ..Help::default() },
            lineage: self.lineage.clone(),
            receipts: self.receipts.clone(),
            ..Self::new(start)
        };
        again.history.outdate_pages(self.revision());
        *self = again;
    }

    /// Moves to a position that the player has brought from elsewhere, in one step that Undo takes
    /// back. Says whether anything changed. A board with no marks on it leaves their game alone.
    pub fn bring<G: Rules>(&mut self, puzzle: &G::Puzzle, position: &Marks) -> bool {
        let start = G::start(puzzle);
        if *position == start || *position == self.marks() {
            return false;
        } else if self.is_finished() {
            self.start_again(start);
        }
        // Those marks were made where nothing was timed or watched.
        self.help.saw_spoiler = true;
        self.paused = false;
        self.history.push::<G>(puzzle, Cause::Player, &self.marks().changes_to(position));
        self.finish_if_solved::<G>(puzzle);
        true
    }

    /// The attempt as it is saved at `now`, in the database or else in a URL.
    pub fn saved(&self, is_stored: bool, now: Moment, new_branch: u32) -> Self {
        let lineage = self.lineage.next(self.revision(), is_stored, now, new_branch);
        let finish = self.finish.map(|finish| Finish { is_recorded: is_stored, ..finish });
        Self { lineage, finish, ..self.clone() }
    }
}
