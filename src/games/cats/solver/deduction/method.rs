//! The techniques in order of difficulty, each with its name and grade.

use super::names;
use crate::puzzle::Difficulty::{self, Easy, Expert, Hard, Medium};
use crate::puzzle::hint::Technique;

/// A technique. `Confined` to `Crossing` are for a quota of one, and `Seatings` to `KnockOn` for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    LastCell,
    Confined,
    Squeeze,
    Group,
    Blocks,
    Pair,
    Crossing,
    Seatings,
    BlockCover,
    Crowding,
    Undercount,
    Overcount,
    LinePair,
    Leftovers,
    Joint,
    JointLeftovers,
    KnockOn,
    Trial,
}

/// The rows are in the order of the enum.
const METHODS: [(Method, &Technique, Difficulty); 18] = [
    (Method::LastCell, &names::LAST_CELL, Easy),
    (Method::Confined, &names::CONFINED, Easy),
    (Method::Squeeze, &names::SQUEEZE, Medium),
    (Method::Group, &names::GROUP, Medium),
    (Method::Blocks, &names::BLOCKS, Expert),
    (Method::Pair, &names::PAIR, Expert),
    (Method::Crossing, &names::CROSSING, Expert),
    (Method::Seatings, &names::SEATINGS, Easy),
    (Method::BlockCover, &names::BLOCK_COVER, Easy),
    (Method::Crowding, &names::CROWDING, Medium),
    (Method::Undercount, &names::UNDERCOUNT, Medium),
    (Method::Overcount, &names::OVERCOUNT, Medium),
    (Method::LinePair, &names::LINE_PAIR, Hard),
    (Method::Leftovers, &names::LEFTOVERS, Hard),
    (Method::Joint, &names::JOINT, Hard),
    (Method::JointLeftovers, &names::JOINT_LEFTOVERS, Expert),
    (Method::KnockOn, &names::KNOCK_ON, Expert),
    (Method::Trial, &names::TRIAL, Expert),
];

impl Method {
    /// The ceiling that allows every technique but a trial.
    pub const BELOW_TRIAL: Self = Self::KnockOn;

    pub fn of(technique: &Technique) -> Option<Self> {
        METHODS.iter().find(|row| row.1 == technique).map(|row| row.0)
    }

    pub fn technique(self) -> &'static Technique {
        METHODS[self as usize].1
    }

    pub fn grade(self) -> Difficulty {
        METHODS[self as usize].2
    }

    /// The rank by which proofs are compared. Blocks, pairs and crossings are equally hard to spot.
    pub fn rank(self) -> Self {
        if matches!(self, Self::Blocks | Self::Pair) { Self::Crossing } else { self }
    }
}
