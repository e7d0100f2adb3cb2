//! The first format of an attempt, which is only read.

use serde::Deserialize;

use super::{CAUSES, Carried, Origin, read_changes, read_marks};
use crate::play::attempt::{Attempt, Finish, Help};
use crate::play::clock::Clock;
use crate::play::history::{History, MOST_CHANGES, Step};
use crate::play::lineage::{Lineage, Version};
use crate::puzzle::{Rules, ToolIndex};

#[derive(Deserialize)]
pub struct Saved {
    base: Vec<u8>,
    base_moves: u32,
    /// Each step is a cause, then slots with their new values. A slot may come many times.
    log: Vec<(u8, Vec<(usize, u8)>)>,
    cursor: usize,
    touched: Vec<u32>,
    revision: u32,
    origin: u32,
    counted_ms: u64,
    running_since: Option<i64>,
    paused: bool,
    finished: bool,
    untimed: bool,
    mistakes: u32,
    hints: u32,
    checks: u32,
    revealed: bool,
    hinted_at: Option<u32>,
    checked_at: Option<u32>,
    tool: usize,
    viewpoint: usize,
}

impl Saved {
    pub fn read<G: Rules>(self, puzzle: &G::Puzzle) -> Option<Carried> {
        let Self { base_moves, cursor, touched, revision, .. } = self;
        let Self { hints, checks, revealed, hinted_at, checked_at, .. } = self;
        if cursor > self.log.len() || self.log.len() > 2 * MOST_CHANGES {
            return None;
        }
        let base = read_marks::<G>(puzzle, self.base)?;
        let (mut log, mut marks) = (Vec::new(), base.clone());
        for (cause, changes) in &self.log {
            let changes = read_changes::<G>(puzzle, changes)?;
            log.push(Step::new::<G>(puzzle, &marks, *CAUSES.get(usize::from(*cause))?, &changes));
            marks.apply(&changes);
        }
        let history = History { base: base.clone(), base_moves, log, cursor, touched, revision };
        let finish = Finish { moves: history.moves(), is_recorded: true, new_best: None };
        let version = Version { revision, ..Version::default() };
        let attempt = Attempt {
            history,
            clock: Clock { counted_ms: self.counted_ms, since: self.running_since, is_away: false },
            paused: self.paused,
            finish: self.finished.then_some(finish),
            untimed: self.untimed,
            mistakes: self.mistakes,
            help: Help { hints, checks, revealed, hinted_at, checked_at, ..Help::default() },
            tool: ToolIndex(self.tool),
            viewpoint: self.viewpoint,
            lineage: Lineage { version, ..Lineage::default() },
            ..Attempt::new(base)
        };
        Some(Carried { attempt, origin: Origin::Revision(self.origin) })
    }
}
