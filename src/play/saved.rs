//! An attempt as text, for the database and for URLs: a version character, then postcard in
//! URL-safe base64. These types are the format; the model is free to change.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Cause, Help, Move};
use super::clock::Clock;
use crate::puzzle::{Change, Marks, Rules};

const VERSION: char = '1';
const CAUSES: [Cause; 4] = [Cause::Player, Cause::Hint, Cause::Restart, Cause::Reveal];

/// How many changes a URL keeps for Undo, and for Redo.
const CHANGES_IN_A_URL: usize = 24;

#[derive(Serialize, Deserialize)]
struct Version1 {
    base: Vec<u8>,
    base_moves: u32,
    /// Each step is an index into `CAUSES`, then slots with their new values.
    log: Vec<(u8, Vec<(usize, u8)>)>,
    cursor: usize,
    /// Empty in a URL, whose page is never an older one.
    touched: Vec<u32>,
    revision: u32,
    /// See `Carried::origin`; 0 in the database.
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

/// An attempt that travelled in a URL or a form.
pub struct Carried {
    pub attempt: Attempt,
    /// A stamp of the saved attempt that play went on from, or 0 if that is not known.
    pub origin: u32,
}

pub fn to_stored(attempt: &Attempt) -> String {
    encode(attempt, attempt.touched.clone(), 0)
}

pub fn from_stored<G: Rules>(puzzle: &G::Puzzle, text: &str) -> Option<Attempt> {
    decode::<G>(puzzle, text).map(|carried| carried.attempt)
}

/// The position and the last few moves.
pub fn to_carried<G: Rules>(puzzle: &G::Puzzle, attempt: &Attempt, origin: u32) -> String {
    encode(&attempt.shortened::<G>(puzzle, CHANGES_IN_A_URL), Vec::new(), origin)
}

pub fn from_carried<G: Rules>(puzzle: &G::Puzzle, text: &str) -> Option<Carried> {
    let Carried { attempt, origin } = decode::<G>(puzzle, text)?;
    Some(Carried { attempt: Attempt { untimed: true, ..attempt }, origin })
}

fn encode(attempt: &Attempt, touched: Vec<u32>, origin: u32) -> String {
    let step = |step: &Move| {
        let cause = CAUSES.iter().take_while(|&&cause| cause != step.cause).count() as u8;
        (cause, step.changes.iter().map(|change| (change.slot, change.to)).collect())
    };
    let saved = Version1 {
        base: attempt.base.values().to_vec(),
        base_moves: attempt.base_moves,
        log: attempt.log.iter().map(step).collect(),
        cursor: attempt.cursor,
        touched,
        revision: attempt.revision,
        origin,
        counted_ms: attempt.clock.counted_ms,
        running_since: attempt.clock.since,
        paused: attempt.paused,
        finished: attempt.finished,
        untimed: attempt.untimed,
        mistakes: attempt.mistakes,
        hints: attempt.help.hints,
        checks: attempt.help.checks,
        revealed: attempt.help.revealed,
        hinted_at: attempt.help.hinted_at,
        checked_at: attempt.help.checked_at,
        tool: attempt.tool,
        viewpoint: attempt.viewpoint,
    };
    let bytes = postcard::to_allocvec(&saved).expect("numbers and lists always serialise");
    format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(bytes))
}

/// `None` unless the text is an attempt at this very puzzle, in which every value is allowed.
fn decode<G: Rules>(puzzle: &G::Puzzle, text: &str) -> Option<Carried> {
    let bytes = URL_SAFE_NO_PAD.decode(text.strip_prefix(VERSION)?).ok()?;
    let mut saved: Version1 = postcard::from_bytes(&bytes).ok()?;
    let slots = G::start(puzzle).values().len();
    let allowed = |slot, value| slot < slots && G::allows(puzzle, slot, value);
    let step = |(cause, changes): (u8, Vec<(usize, u8)>)| {
        let cause = *CAUSES.get(usize::from(cause))?;
        let is_allowed = changes.iter().all(|&(slot, to)| allowed(slot, to));
        let changes = changes.into_iter().map(|(slot, to)| Change { slot, to }).collect();
        is_allowed.then_some(Move { cause, changes })
    };
    let log: Vec<Move> = saved.log.into_iter().map(step).collect::<Option<_>>()?;
    let is_sound = saved.base.len() == slots
        && saved.base.iter().enumerate().all(|(slot, &value)| allowed(slot, value))
        && saved.cursor <= log.len()
        && saved.tool < G::TOOLS.len().max(1);
    saved.touched.resize(slots, saved.revision);
    let attempt = Attempt {
        base: Marks::new(saved.base),
        base_moves: saved.base_moves,
        log,
        cursor: saved.cursor,
        touched: saved.touched,
        revision: saved.revision,
        clock: Clock { counted_ms: saved.counted_ms, since: saved.running_since },
        paused: saved.paused,
        finished: saved.finished,
        untimed: saved.untimed,
        mistakes: saved.mistakes,
        help: Help {
            hints: saved.hints,
            checks: saved.checks,
            revealed: saved.revealed,
            hinted_at: saved.hinted_at,
            checked_at: saved.checked_at,
        },
        tool: saved.tool,
        viewpoint: saved.viewpoint,
    };
    is_sound.then_some(Carried { attempt, origin: saved.origin })
}
