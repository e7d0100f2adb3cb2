//! The techniques as the tips pages name them.

use super::Why;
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

impl Why {
    pub fn technique(&self) -> &'static Technique {
        match self {
            Self::LastCell(..) => &LAST_CELL,
            Self::Confined { .. } => &CONFINED,
            Self::Squeeze(_) => &SQUEEZE,
            Self::Group { .. } => &GROUP,
            Self::Blocks { .. } => &BLOCKS,
            Self::Pair(..) => &PAIR,
            Self::Crossing { .. } => &CROSSING,
            Self::Trial(_) => &TRIAL,
        }
    }
}
