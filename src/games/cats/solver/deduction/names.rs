//! The techniques as the tips pages name them.

use crate::puzzle::hint::{TRIAL_SLUG, Technique};

pub const SHADOW: Technique = Technique { slug: "shadow", name: "A cat's shadow" };
pub const LAST_CELL: Technique = Technique { slug: "last-cell", name: "The last free cell" };
pub const CONFINED: Technique = Technique { slug: "one-line", name: "All in one line" };
pub const SQUEEZE: Technique = Technique { slug: "squeeze", name: "The squeeze" };
pub const GROUP: Technique = Technique { slug: "groups", name: "Counting a group" };
pub const BLOCKS: Technique = Technique { slug: "blocks", name: "Counting blocks" };
pub const PAIR: Technique = Technique { slug: "two-cats", name: "Two cats together" };
pub const CROSSING: Technique = Technique { slug: "crossing-lines", name: "Crossing lines" };
pub const TRIAL: Technique = Technique { slug: TRIAL_SLUG, name: "A trial" };
pub const SEATINGS: Technique = Technique { slug: "seatings", name: "Every seating" };
pub const BLOCK_COVER: Technique = Technique { slug: "block-cover", name: "A cat in each block" };
pub const CROWDING: Technique = Technique { slug: "crowding", name: "Crowding" };
pub const UNDERCOUNT: Technique = Technique { slug: "undercounting", name: "Undercounting" };
pub const OVERCOUNT: Technique = Technique { slug: "overcounting", name: "Overcounting" };
pub const LINE_PAIR: Technique = Technique { slug: "line-pairs", name: "A pair of lines" };
pub const LEFTOVERS: Technique = Technique { slug: "leftovers", name: "Leftovers" };
pub const JOINT: Technique = Technique { slug: "joint-seatings", name: "Joint seatings" };
pub const KNOCK_ON: Technique = Technique { slug: "knock-on", name: "A knock-on" };
pub const JOINT_LEFTOVERS: Technique =
    Technique { slug: "joint-leftovers", name: "Joint leftovers" };
