//! The techniques as the tips pages name them.

use super::Method;
use crate::games::cats::solver::single::names::{LAST_CELL, TRIAL};
use crate::puzzle::hint::Technique;

pub const SEATINGS: Technique = Technique { slug: "seatings", name: "Every seating" };
pub const BLOCK_COVER: Technique = Technique { slug: "block-cover", name: "A cat in each block" };
pub const CROWDING: Technique = Technique { slug: "crowding", name: "Crowding" };
pub const UNDERCOUNT: Technique = Technique { slug: "undercounting", name: "Undercounting" };
pub const OVERCOUNT: Technique = Technique { slug: "overcounting", name: "Overcounting" };
pub const LINE_PAIR: Technique = Technique { slug: "line-pairs", name: "A pair of lines" };
pub const LEFTOVERS: Technique = Technique { slug: "leftovers", name: "Leftovers" };
pub const JOINT: Technique = Technique { slug: "joint-seatings", name: "Joint seatings" };

impl Method {
    pub fn of(technique: &Technique) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.technique() == technique)
    }

    pub fn technique(self) -> &'static Technique {
        match self {
            Self::LastCells => &LAST_CELL,
            Self::Seatings => &SEATINGS,
            Self::Blocks => &BLOCK_COVER,
            Self::Crowding => &CROWDING,
            Self::Undercount => &UNDERCOUNT,
            Self::Overcount => &OVERCOUNT,
            Self::LinePair => &LINE_PAIR,
            Self::Leftovers => &LEFTOVERS,
            Self::Joint => &JOINT,
            Self::Trial => &TRIAL,
        }
    }
}
