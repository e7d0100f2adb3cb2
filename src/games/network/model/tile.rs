//! One tile: its sides, the pipes on them, and the ways in which it can be turned.

use std::fmt;
use std::ops::Not;

use crate::puzzle::bit_set::set_operators;

use crate::puzzle::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of sides, such as a tile's pipes or its walls: north 1, east 2, south 4, west 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(u8);

const LIGHT: [char; 16] =
    ['·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const HEAVY: [char; 16] =
    ['·', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];

impl Sides {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(15);

    /// Only the low four bits count.
    pub fn from_mask(mask: u8) -> Self {
        Self(mask & 15)
    }

    pub fn mask(self) -> u8 {
        self.0
    }

    pub fn has(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    pub fn with(self, side: Side) -> Self {
        Self(self.0 | 1 << side as u8)
    }

    pub fn without(self, side: Side) -> Self {
        Self(self.0 & !(1 << side as u8))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4][usize::from(self.0 & 15)]
    }

    pub fn iter(self) -> impl Iterator<Item = Side> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let side = *Side::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(side)
        })
    }

    /// After so many quarter turns clockwise.
    pub fn turned(self, turns: u8) -> Self {
        let shifted = self.0 << (turns % 4);
        Self::from_mask(shifted | shifted >> 4)
    }

    /// The clockwise quarter turns that give `goal` with the least turning; 3 is one turn left.
    pub fn turns_to(self, goal: Self) -> Option<u8> {
        [0, 1, 3, 2].into_iter().find(|&turns| self.turned(turns) == goal)
    }

    pub fn shape(self) -> Shape {
        match self.len() {
            0 => Shape::Blank,
            1 => Shape::End,
            2 if self.turned(2) == self => Shape::Straight,
            2 => Shape::Elbow,
            3 => Shape::Tee,
            _ => Shape::Cross,
        }
    }

    /// The box-drawing character, in heavy or light lines.
    pub fn glyph(self, heavy: bool) -> char {
        (if heavy { HEAVY } else { LIGHT })[usize::from(self.0)]
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        (0..16).map(Self).find(|sides| glyph == sides.glyph(false) || glyph == sides.glyph(true))
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, Self::with)
    }
}

set_operators!(Sides);

impl Not for Sides {
    type Output = Self;

    fn not(self) -> Self {
        Self::from_mask(!self.0)
    }
}

/// Lists the sides, as in "north, east and west".
impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            f.write_str("nowhere")
        } else {
            f.write_str(&words::list(self.iter()))
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Shape {
    Blank,
    End,
    Straight,
    Elbow,
    Tee,
    Cross,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["blank", "end", "straight", "elbow", "tee", "cross"][*self as usize])
    }
}

/// The ways in which a tile may still lie: one bit for each of the sixteen masks, so that two
/// turns that look alike are one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ways(u16);

impl Ways {
    pub const NONE: Self = Self(0);

    pub fn only(pipes: Sides) -> Self {
        Self(1 << pipes.0)
    }

    pub fn turns_of(pipes: Sides) -> Self {
        (0..4).fold(Self::NONE, |ways, turns| ways | Self::only(pipes.turned(turns)))
    }

    /// Every way that has a pipe on `side`, or that has none.
    pub fn with_pipe(side: Side, pipe: bool) -> Self {
        let with = Self([0xAAAA, 0xCCCC, 0xF0F0, 0xFF00][side as usize]);
        if pipe { with } else { !with }
    }

    /// Whether any of these ways has a pipe on `side`, or has none.
    pub fn allow(self, side: Side, pipe: bool) -> bool {
        !(self & Self::with_pipe(side, pipe)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn are_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The last way, when exactly one is left.
    pub fn single(self) -> Option<Sides> {
        self.iter().next().filter(|_| !self.are_several())
    }

    pub fn iter(self) -> impl Iterator<Item = Sides> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let way = (left != 0).then(|| Sides(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(way)
        })
    }
}

set_operators!(Ways);

impl Not for Ways {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(glyph: char) -> Sides {
        Sides::from_glyph(glyph).unwrap()
    }

    #[test]
    fn a_turn_is_clockwise() {
        let turns: String = (0..4).map(|turns| drawn('└').turned(turns).glyph(false)).collect();
        assert_eq!(turns, "└┌┐┘");
        assert_eq!(drawn('└').turns_to(drawn('┘')), Some(3));
        assert_eq!(drawn('└').turns_to(drawn('│')), None);
    }

    #[test]
    fn turns_that_look_alike_are_one_way() {
        let counts = ['·', '╵', '│', '└', '├', '┼'].map(|glyph| Ways::turns_of(drawn(glyph)).len());
        assert_eq!(counts, [1, 4, 2, 4, 4, 1]);
    }

    #[test]
    fn the_table_of_ways_matches_the_masks() {
        for (pipes, side) in (0..16).flat_map(|mask| Side::ALL.map(|side| (Sides(mask), side))) {
            assert_eq!(Ways::only(pipes).allow(side, true), pipes.has(side));
            assert_eq!(pipes.len(), pipes.iter().count());
        }
    }
}
