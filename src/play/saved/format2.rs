//! The second format of an attempt. Fields are written in this order and without their names, and
//! an enum as its index in one of the lists here, so none of it may change.

use serde::{Deserialize, Serialize};

use super::{CAUSES, Carried, Origin, read_changes, read_marks};
use crate::play::attempt::{Attempt, Finish, Help, Merged, Receipt};
use crate::play::clock::Clock;
use crate::play::history::{History, Step};
use crate::play::lineage::{Lineage, Version};
use crate::play::notice::Notice;
use crate::play::record::{NewBest, Rating};
use crate::puzzle::{Difficulty, Rules, ToolIndex};

const GRADES: [Difficulty; 4] =
    [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert];
const NEW_BESTS: [NewBest; 2] = [NewBest::InClass, NewBest::OnPuzzle];
const MERGES: [Merged; 4] =
    [Merged::Joined, Merged::SavedStayed, Merged::UnsavedStayed, Merged::Devices];
/// Those that go with a new revision. The last three came with format 4.
const NOTICES: [Notice; 9] = [
    Notice::Moved,
    Notice::Applied,
    Notice::Undone,
    Notice::Redone,
    Notice::Rewound,
    Notice::StartedAgain,
    Notice::Noted,
    Notice::NoteRemoved,
    Notice::Pointed,
];

/// No game has more layers of slots, so no step is larger than so many boards.
const MOST_LAYERS: usize = 3;

#[derive(Serialize, Deserialize)]
struct SavedStep {
    cause: u8,
    /// Slots with their new values.
    changes: Vec<(usize, u8)>,
    /// In two's complement.
    moves: u32,
}

/// A branch, a revision and a moment.
type SavedVersion = (u32, u32, i64);

#[derive(Serialize, Deserialize)]
pub struct Saved {
    base: Vec<u8>,
    base_moves: u32,
    log: Vec<SavedStep>,
    cursor: usize,
    /// Empty in a URL.
    touched: Vec<u32>,
    revision: u32,
    counted_ms: u64,
    counted_until: Option<i64>,
    is_away: bool,
    paused: bool,
    /// The moves, whether it is recorded, and a new best.
    finish: Option<(u32, bool, Option<u8>)>,
    run: u32,
    untimed: bool,
    mistakes: u32,
    hints: u32,
    checks: u32,
    revealed: bool,
    saw_spoiler: bool,
    hinted_at: Option<u32>,
    checked_at: Option<u32>,
    tool: usize,
    viewpoint: usize,
    /// The grade and par.
    rating: Option<(Option<u8>, Option<u32>)>,
    is_play_test: bool,
    version: SavedVersion,
    is_stored: bool,
    ancestors: Vec<SavedVersion>,
    /// Each is a request, a revision and a notice.
    receipts: Vec<(u32, u32, u8)>,
    merged: Option<u8>,
    browser: Option<u32>,
}

fn index<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().position(|listed| *listed == value).unwrap_or(0) as u8
}

fn listed<T: Copy>(list: &[T], index: u8) -> Option<T> {
    list.get(usize::from(index)).copied()
}

impl Saved {
    pub fn of(attempt: &Attempt, browser: Option<u32>) -> Self {
        let Attempt { history, clock, help, lineage, .. } = attempt;
        let step = |step: &Step| SavedStep {
            cause: index(&CAUSES, step.cause),
            changes: step.changes.iter().map(|change| (change.slot.0, change.to)).collect(),
            moves: step.moves.cast_unsigned(),
        };
        let finish = |Finish { moves, is_recorded, new_best }| {
            (moves, is_recorded, new_best.map(|best| index(&NEW_BESTS, best)))
        };
        let rating = |Rating { grade, par }| (grade.map(|grade| index(&GRADES, grade)), par);
        let version =
            |&Version { branch, revision, saved_at }: &Version| (branch, revision, saved_at);
        let receipt = |&Receipt { request, revision, notice }: &Receipt| {
            (request, revision, index(&NOTICES, notice))
        };
        Self {
            base: history.base.values().to_vec(),
            base_moves: history.base_moves,
            log: history.log.iter().map(step).collect(),
            cursor: history.cursor,
            touched: history.touched.clone(),
            revision: history.revision,
            counted_ms: clock.counted_ms,
            counted_until: clock.since,
            is_away: clock.is_away,
            paused: attempt.paused,
            finish: attempt.finish.map(finish),
            run: attempt.run,
            untimed: attempt.untimed,
            mistakes: attempt.mistakes,
            hints: help.hints,
            checks: help.checks,
            revealed: help.revealed,
            saw_spoiler: help.saw_spoiler,
            hinted_at: help.hinted_at,
            checked_at: help.checked_at,
            tool: attempt.tool.0,
            viewpoint: attempt.viewpoint,
            rating: attempt.rating.map(rating),
            is_play_test: attempt.is_play_test,
            version: version(&lineage.version),
            is_stored: lineage.is_stored,
            ancestors: lineage.ancestors.iter().map(version).collect(),
            receipts: attempt.receipts.iter().map(receipt).collect(),
            merged: attempt.merged.map(|merged| index(&MERGES, merged)),
            browser,
        }
    }

    pub fn read<G: Rules>(self, puzzle: &G::Puzzle) -> Option<Carried> {
        let Self { base_moves, cursor, touched, revision, .. } = self;
        let Self { hints, checks, revealed, saw_spoiler, hinted_at, checked_at, .. } = self;
        let base = read_marks::<G>(puzzle, self.base)?;
        let step = |step: &SavedStep| {
            let changes = read_changes::<G>(puzzle, &step.changes)?;
            let fits = changes.len() <= MOST_LAYERS * base.values().len();
            fits.then_some(Step {
                cause: listed(&CAUSES, step.cause)?,
                changes,
                moves: step.moves.cast_signed(),
            })
        };
        let log = self.log.iter().map(step).collect::<Option<_>>()?;
        let finish = |(moves, is_recorded, new_best): (_, _, Option<u8>)| Finish {
            moves,
            is_recorded,
            new_best: new_best.and_then(|best| listed(&NEW_BESTS, best)),
        };
        let rating = |(grade, par): (Option<u8>, _)| Rating {
            grade: grade.and_then(|grade| listed(&GRADES, grade)),
            par,
        };
        let version = |(branch, revision, saved_at)| Version { branch, revision, saved_at };
        let receipt = |(request, revision, notice)| {
            Some(Receipt { request, revision, notice: listed(&NOTICES, notice)? })
        };
        let attempt = Attempt {
            history: History { base, base_moves, log, cursor, touched, revision },
            notes: Default::default(),
            clock: Clock {
                counted_ms: self.counted_ms,
                since: self.counted_until,
                is_away: self.is_away,
            },
            paused: self.paused,
            finish: self.finish.map(finish),
            run: self.run,
            untimed: self.untimed,
            mistakes: self.mistakes,
            help: Help {
                hints,
                checks,
                revealed,
                saw_spoiler,
                hinted_at,
                checked_at,
                ..Help::default()
            },
            tool: ToolIndex(self.tool),
            viewpoint: self.viewpoint,
            rating: self.rating.map(rating),
            is_play_test: self.is_play_test,
            has_used_technique: false,
            lineage: Lineage {
                version: version(self.version),
                is_stored: self.is_stored,
                ancestors: self.ancestors.into_iter().map(version).collect(),
            },
            receipts: self.receipts.into_iter().map(receipt).collect::<Option<_>>()?,
            merged: self.merged.and_then(|merged| listed(&MERGES, merged)),
        };
        Some(Carried { attempt, origin: self.browser.map_or(Origin::Unknown, Origin::Browser) })
    }
}
