//! A set of cells, by their index row by row, as bits. The hottest loops use no iterator,
//! because the tests' build does not inline one.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// This many words hold the largest board, 20×20.
pub const WORDS: usize = 7;

pub type CellSet = Cells<WORDS>;

/// The exhaustive search runs several times faster on just as many words as its board needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells<const W: usize>([u64; W]);

impl<const W: usize> Default for Cells<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Cells<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn resized<const V: usize>(&self) -> Cells<V> {
        let (mut words, mut at) = ([0; V], 0);
        while at < V && at < W {
            words[at] = self.0[at];
            at += 1;
        }
        Cells(words)
    }

    /// Whether it has two cells or more; far cheaper than counting.
    #[inline]
    pub fn has_several(&self) -> bool {
        let crowded = self.0.iter().fold(0, |any, word| any | (word & word.wrapping_sub(1)));
        (crowded != 0) | (self.0.iter().filter(|&&word| word != 0).count() > 1)
    }

    pub fn of(cell: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(cell);
        set
    }

    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        let at = self.0.iter().position(|&word| word != 0)?;
        Some(at * 64 + self.0[at].trailing_zeros() as usize)
    }

    #[inline]
    pub fn is_within(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut at, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(at * 64 + bit)
        })
    }
}

macro_rules! word_by_word {
    ($op:ident $method:ident, $assign_op:ident $assign:ident, $combine:expr) => {
        impl<const W: usize> $assign_op for Cells<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                let mut at = 0;
                while at < W {
                    self.0[at] = $combine(self.0[at], other.0[at]);
                    at += 1;
                }
            }
        }

        impl<const W: usize> $op for Cells<W> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, |a: u64, b: u64| a & b);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, |a: u64, b: u64| a | b);
word_by_word!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
