//! One deduction: where it looks, and what it finds there.

use super::Method;
use crate::games::cats::model::cell_set::{CellSet, Cells};
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::games::cats::solver::multi::bands::Count;
use crate::games::cats::solver::multi::demands::Source;

#[derive(Clone, Debug)]
pub struct Step {
    pub why: Why,
    pub finding: Finding,
}

impl Step {
    /// The step that rules out these cells, if there are any.
    #[inline]
    pub fn crossing(why: Why, cells: CellSet) -> Option<Self> {
        (!cells.is_empty()).then_some(Self { why, finding: Finding::Crosses(cells) })
    }
}

/// Where a step looks. With the position, that is enough to work the step out again.
#[derive(Clone, Debug)]
pub enum Why {
    // These are for a quota of one.
    LastCell(Unit),
    Confined {
        inner: Unit,
        outer: Unit,
    },
    Squeeze(Unit),
    Group {
        inner: UnitSet,
        outer: UnitSet,
    },
    /// The lines' free cells fit in as many blocks and regions as there are lines.
    Blocks {
        lines: UnitSet,
        blocks: Vec<CellSet>,
        regions: UnitSet,
    },
    Pair(Unit, Unit),
    Crossing {
        regions: UnitSet,
        lines: UnitSet,
    },
    /// The units need more cats than they have `room` for. With no room at all, it is one unit that
    /// has no free cell.
    Shortage {
        units: UnitSet,
        room: UnitSet,
    },

    // These are for a larger quota.
    LastCells(Unit),
    Seatings(Unit),
    BlockCover(Unit),
    Crowding(Unit),
    PairBlocks(UnitSet),
    PairCrowding(UnitSet),
    Count(Count, Method),
    Joint(UnitSet),
    /// A cat on the cell leaves the source's cats a few seatings, and each is a dead end.
    KnockOn(usize, Source),
    JointLeftovers([Source; 2]),

    /// A cat on `cell` meets a dead end in the units `end`, after `length` steps up to `ceiling`.
    Trial {
        cell: usize,
        ceiling: Method,
        length: usize,
        end: UnitSet,
    },
}

impl Why {
    pub fn method(&self) -> Method {
        match *self {
            Self::LastCell(_) | Self::LastCells(_) => Method::LastCell,
            Self::Confined { .. } => Method::Confined,
            Self::Squeeze(_) => Method::Squeeze,
            Self::Group { .. } | Self::Shortage { .. } => Method::Group,
            Self::Blocks { .. } => Method::Blocks,
            Self::Pair(..) => Method::Pair,
            Self::Crossing { .. } => Method::Crossing,
            Self::Seatings(_) => Method::Seatings,
            Self::BlockCover(_) => Method::BlockCover,
            Self::Crowding(_) => Method::Crowding,
            Self::PairBlocks(_) | Self::PairCrowding(_) => Method::LinePair,
            Self::Count(_, method) => method,
            Self::Joint(_) => Method::Joint,
            Self::KnockOn(..) => Method::KnockOn,
            Self::JointLeftovers(_) => Method::JointLeftovers,
            Self::Trial { .. } => Method::Trial,
        }
    }

    /// Where the demands that the step rests on come from.
    pub fn sources(&self) -> &[Source] {
        match self {
            Self::KnockOn(_, source) => std::slice::from_ref(source),
            Self::JointLeftovers(sources) => sources,
            _ => &[],
        }
    }

    /// The units whose free cells the step rests on.
    pub fn units(&self) -> UnitSet {
        match *self {
            Self::LastCell(unit)
            | Self::Confined { inner: unit, .. }
            | Self::Squeeze(unit)
            | Self::LastCells(unit)
            | Self::Seatings(unit)
            | Self::BlockCover(unit)
            | Self::Crowding(unit) => UnitSet::of(unit),
            Self::KnockOn(_, source) => source.units(),
            Self::JointLeftovers([one, other]) => one.units() | other.units(),
            Self::Pair(a, b) => UnitSet::of(a) | UnitSet::of(b),
            Self::Group { inner: units, .. }
            | Self::Blocks { lines: units, .. }
            | Self::Crossing { regions: units, .. }
            | Self::Shortage { units, .. }
            | Self::PairBlocks(units)
            | Self::PairCrowding(units)
            | Self::Count(Count { lines: units, .. }, _)
            | Self::Joint(units)
            | Self::Trial { end: units, .. } => units,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Cats(CellSet),
    Crosses(CellSet),
    /// The position has no solution.
    DeadEnd,
}

impl Finding {
    /// Gives the cats if there are any, since they rule out most of the crosses by themselves.
    pub fn of<const W: usize>(cats: Cells<W>, crosses: Cells<W>) -> Option<Self> {
        match cats.is_empty() {
            false => Some(Self::Cats(cats.resized())),
            true => (!crosses.is_empty()).then(|| Self::Crosses(crosses.resized())),
        }
    }

    /// The cells that get a mark.
    pub fn cells(self) -> CellSet {
        match self {
            Self::Cats(cells) | Self::Crosses(cells) => cells,
            Self::DeadEnd => CellSet::EMPTY,
        }
    }
}
