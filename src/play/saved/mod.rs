//! An attempt as text, for the database and for URLs: a version character, then postcard in
//! URL-safe base64. Each format has types of its own, so the model is free to change.

mod format1;
mod format2;
mod format3;
mod format4;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::action::MOST_RECEIPTS;
use super::attempt::{Attempt, Finish};
use super::history::{Cause, MOST_CHANGES};
use crate::puzzle::{Change, Marks, Rules, Slot};

/// How many changes a URL keeps for Undo, and for Redo.
const CHANGES_IN_A_URL: usize = 24;
/// As long as a URL can be.
const LONGEST_CARRIED: usize = 64 * 1024;
/// More than anyone plays, and far from where it would stop rising.
const HIGHEST_REVISION: u32 = u32::MAX / 2;

/// An attempt that travelled in a URL or a form.
pub struct Carried {
    pub attempt: Attempt,
    pub origin: Origin,
}

/// Whose play a URL holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Unknown,
    /// A hash of the browser's session id.
    Browser(u32),
    /// In format 1: a hash of the player and of the saved revision that play went on from.
    Revision(u32),
}

pub fn to_stored(attempt: &Attempt) -> String {
    encode(&format4::Saved::of(attempt, None))
}

pub fn from_stored<G: Rules>(puzzle: &G::Puzzle, text: &str) -> Option<Attempt> {
    decode::<G>(puzzle, text, MOST_CHANGES).map(|carried| carried.attempt)
}

/// The notes in a stored attempt, which can be read without its puzzle.
pub fn notes_in(stored: &str) -> Vec<String> {
    let bytes = stored.strip_prefix('4').and_then(|packed| URL_SAFE_NO_PAD.decode(packed).ok());
    let saved = bytes.and_then(|bytes| postcard::from_bytes::<format4::Saved>(&bytes).ok());
    saved.map(|saved| saved.notes).unwrap_or_default()
}

/// The position and the last few moves. `browser` is for `Origin::Browser`.
pub fn to_carried(attempt: &Attempt, browser: Option<u32>) -> String {
    let mut attempt = Attempt { receipts: Vec::new(), ..attempt.clone() };
    attempt.history.shorten(CHANGES_IN_A_URL);
    // A URL's page is never an older one.
    attempt.history.touched.clear();
    encode(&format4::Saved::of(&attempt, browser))
}

/// Anyone can edit a URL, so its clock is not believed and its solve is not taken to be on record.
pub fn from_carried<G: Rules>(puzzle: &G::Puzzle, text: &str) -> Option<Carried> {
    let text = Some(text).filter(|text| text.len() <= LONGEST_CARRIED)?;
    let Carried { attempt, origin } = decode::<G>(puzzle, text, CHANGES_IN_A_URL)?;
    let finish =
        attempt.finish.map(|finish| Finish { is_recorded: false, new_best: None, ..finish });
    Some(Carried { attempt: Attempt { untimed: true, finish, ..attempt }, origin })
}

fn encode(saved: &format4::Saved) -> String {
    let bytes = postcard::to_allocvec(saved).expect("numbers and lists always serialise");
    format!("4{}", URL_SAFE_NO_PAD.encode(bytes))
}

/// `None` unless the text is an attempt at this very puzzle, in which every value is allowed.
fn decode<G: Rules>(puzzle: &G::Puzzle, text: &str, most_changes: usize) -> Option<Carried> {
    let (version, packed) = text.split_at_checked(1)?;
    let bytes = URL_SAFE_NO_PAD.decode(packed).ok()?;
    let mut carried = match version {
        "1" => postcard::from_bytes::<format1::Saved>(&bytes).ok()?.read::<G>(puzzle)?,
        "2" => postcard::from_bytes::<format2::Saved>(&bytes).ok()?.read::<G>(puzzle)?,
        "3" => postcard::from_bytes::<format3::Saved>(&bytes).ok()?.read::<G>(puzzle)?,
        "4" => postcard::from_bytes::<format4::Saved>(&bytes).ok()?.read::<G>(puzzle)?,
        _ => return None,
    };
    let Attempt { history, tool, lineage, receipts, .. } = &mut carried.attempt;
    let is_sound = history.cursor <= history.log.len()
        && history.revision <= HIGHEST_REVISION
        && tool.0 < G::TOOLS.len().max(1)
        && lineage.is_within_limits()
        && receipts.len() <= MOST_RECEIPTS;
    if !is_sound {
        return None;
    }
    history.shorten(most_changes);
    let start = G::start(puzzle);
    if history.touched.len() != start.values().len() {
        history.touched = vec![0; start.values().len()];
        for change in start.changes_to(&history.marks()) {
            history.touched[start.owner(change.slot).0] = history.revision;
        }
    }
    Some(carried)
}

/// In every format a cause is its index here.
const CAUSES: [Cause; 9] = [
    Cause::Player,
    Cause::Hint,
    Cause::Restart,
    Cause::Reveal,
    Cause::Suppose,
    Cause::Keep,
    Cause::TakeBack,
    Cause::RuleOut,
    Cause::Joined,
];

/// `None` unless each value is allowed in its slot.
fn read_marks<G: Rules>(puzzle: &G::Puzzle, values: Vec<u8>) -> Option<Marks> {
    let fits = values.len() == G::start(puzzle).values().len()
        && values.iter().enumerate().all(|(slot, &value)| G::allows(puzzle, Slot(slot), value));
    fits.then(|| Marks::new(values))
}

fn read_changes<G: Rules>(puzzle: &G::Puzzle, changes: &[(usize, u8)]) -> Option<Vec<Change>> {
    let read = |&(slot, to): &(usize, u8)| {
        G::allows(puzzle, Slot(slot), to).then_some(Change { slot: Slot(slot), to })
    };
    changes.iter().map(read).collect()
}
