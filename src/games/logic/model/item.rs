//! Items, sets of them, and where a pair of items lies on the board.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::puzzle::bit_set::set_operators;
use crate::puzzle::cell::{Cell, column_letter};

/// The most categories in a puzzle, and the most items in a category.
pub const MAX_SIDE: usize = 7;

/// The category whose items are in order. An item's index in it is a rank.
pub const ORDERED: usize = 0;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Item(u8);

impl Item {
    pub fn new(category: usize, index: usize) -> Self {
        debug_assert!(category < 8 && index < 8);
        Self((category * 8 + index) as u8)
    }

    pub fn category(self) -> usize {
        usize::from(self.0 / 8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0 % 8)
    }

    pub fn is_rival_of(self, other: Self) -> bool {
        self.category() == other.category()
    }
}

/// The short name: the category's letter, then the item's number.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letter(self.category()), self.index() + 1)
    }
}

/// One byte for each category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ItemSet(u64);

impl ItemSet {
    pub const EMPTY: Self = Self(0);

    pub fn of(item: Item) -> Self {
        Self(1 << item.0)
    }

    /// Items of the ordered category, from one bit for each rank.
    pub fn from_ranks(ranks: u8) -> Self {
        Self(ranks.into())
    }

    pub fn ranks(self) -> u8 {
        self.0 as u8
    }

    pub fn has(self, item: Item) -> bool {
        self.0 >> item.0 & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn within(self, category: usize) -> Self {
        Self(self.0 & 0xFF << (8 * category))
    }

    pub fn without(self, item: Item) -> Self {
        self - Self::of(item)
    }

    pub fn first(self) -> Option<Item> {
        (self.0 != 0).then(|| Item(self.0.trailing_zeros() as u8))
    }

    /// Gives the set's item, if it has exactly one.
    pub fn only(self) -> Option<Item> {
        self.first().filter(|&item| self == Self::of(item))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Item> + Clone {
        std::iter::from_fn(move || {
            let item = self.first()?;
            self.0 &= self.0 - 1;
            Some(item)
        })
    }
}

impl FromIterator<Item> for ItemSet {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        items.into_iter().fold(Self::EMPTY, |set, item| set | Self::of(item))
    }
}

set_operators!(ItemSet);

/// One value for each item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByItem<T>([T; 8 * MAX_SIDE]);

impl<T> ByItem<T> {
    pub fn from_fn(mut value: impl FnMut(Item) -> T) -> Self {
        Self(std::array::from_fn(|id| value(Item(id as u8))))
    }
}

impl<T> Index<Item> for ByItem<T> {
    type Output = T;

    fn index(&self, item: Item) -> &T {
        &self.0[usize::from(item.0)]
    }
}

impl<T> IndexMut<Item> for ByItem<T> {
    fn index_mut(&mut self, item: Item) -> &mut T {
        &mut self.0[usize::from(item.0)]
    }
}

/// A full answer: the rank of every item.
pub type Matching = ByItem<u8>;

/// That two items do, or do not, go together. A sentence takes `subject` as its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    pub subject: Item,
    pub object: Item,
    pub together: bool,
}

impl Fact {
    pub fn yes(subject: Item, object: Item) -> Self {
        Self { subject, object, together: true }
    }

    pub fn no(subject: Item, object: Item) -> Self {
        Self { subject, object, together: false }
    }

    pub fn opposite(self) -> Self {
        Self { together: !self.together, ..self }
    }

    pub fn turned(self) -> Self {
        Self { subject: self.object, object: self.subject, ..self }
    }

    /// Gives the same fact with its cell's row as the subject, which is how it reads best.
    pub fn upright(self) -> Self {
        let is_row = is_row_against(self.subject.category(), self.object.category());
        if is_row { self } else { self.turned() }
    }

    pub fn fits(self, matching: &Matching) -> bool {
        (matching[self.subject] == matching[self.object]) == self.together
    }

    /// Whether this is `other`, or a yes that crosses `other` out in its row or column.
    pub fn implies(self, other: Self) -> bool {
        [other, other.turned()].into_iter().any(|other| {
            let in_line = self.subject == other.subject && self.object.is_rival_of(other.object);
            let across = self.object == other.object && self.subject.is_rival_of(other.subject);
            self == other || (self.together && !other.together && in_line != across)
        })
    }
}

/// Of two categories, whether the first gives their grid its rows. The ordered one always runs
/// across, so that its order reads from left to right.
fn is_row_against(category: usize, other: usize) -> bool {
    other == ORDERED || (category != ORDERED && category < other)
}

/// The slots are the cells, grid by grid and row by row, and then one for each clue's tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub categories: usize,
    pub items: usize,
}

impl Size {
    pub fn category(self, category: usize) -> ItemSet {
        ItemSet(((1 << self.items) - 1) << (8 * category))
    }

    pub fn all(self) -> ItemSet {
        let each_category = 0x0101_0101_0101_0101 >> (8 * (8 - self.categories));
        ItemSet(each_category * ((1 << self.items) - 1))
    }

    /// The item, if the puzzle has it.
    pub fn item(self, category: usize, index: usize) -> Option<Item> {
        (category < self.categories && index < self.items).then(|| Item::new(category, index))
    }

    /// Reads an item's short name.
    pub fn item_named(self, name: &str) -> Option<Item> {
        Cell::parse(name).and_then(|cell| self.item(cell.col, cell.row))
    }

    /// Every category but the item's own.
    pub fn other_categories(self, item: Item) -> impl Iterator<Item = usize> {
        (0..self.categories).filter(move |&category| category != item.category())
    }

    /// Each grid's category of rows and category of columns.
    pub fn grids(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.categories)
            .flat_map(move |low| (low + 1..self.categories).map(move |high| (low, high)))
            .map(|(low, high)| if is_row_against(low, high) { (low, high) } else { (high, low) })
    }

    /// The categories of columns that a category of rows meets in the staircase, from the left.
    pub fn across(self, rows: usize) -> impl Iterator<Item = usize> {
        std::iter::once(ORDERED).chain((rows + 1..self.categories).rev())
    }

    pub fn cell_count(self) -> usize {
        self.categories * (self.categories - 1) / 2 * self.items * self.items
    }

    /// Each cell's row and column, in slot order.
    pub fn cells(self) -> impl Iterator<Item = (Item, Item)> {
        self.grids().flat_map(move |(rows, columns)| {
            (self.category(rows).iter())
                .flat_map(move |row| self.category(columns).iter().map(move |column| (row, column)))
        })
    }

    /// A cell's row and column; `None` past the last cell.
    pub fn cell(self, slot: usize) -> Option<(Item, Item)> {
        let (rows, columns) = self.grids().nth(slot / (self.items * self.items))?;
        Some((
            Item::new(rows, slot / self.items % self.items),
            Item::new(columns, slot % self.items),
        ))
    }

    /// The cell where two items meet; `None` if they are of one category.
    pub fn slot(self, a: Item, b: Item) -> Option<usize> {
        let Fact { subject: row, object: column, .. } = Fact::yes(a, b).upright();
        let (low, high) = (a.min(b).category(), a.max(b).category());
        let grid = low * (2 * self.categories - low - 1) / 2 + (high - low).checked_sub(1)?;
        Some((grid * self.items + row.index()) * self.items + column.index())
    }

    /// The cells where an item meets a category.
    pub fn line(self, item: Item, category: usize) -> impl Iterator<Item = usize> {
        self.category(category).iter().filter_map(move |other| self.slot(item, other))
    }

    /// A clue's tick.
    pub fn clue_slot(self, clue: usize) -> usize {
        self.cell_count() + clue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_has_one_slot_from_either_side() {
        for (categories, items) in [(2, 2), (4, 5), (7, 7)] {
            let size = Size { categories, items };
            assert_eq!(size.all().len(), categories * items);
            assert_eq!(size.cells().count(), size.cell_count());
            for (slot, (row, column)) in size.cells().enumerate() {
                assert_eq!(size.cell(slot), Some((row, column)));
                assert_eq!([size.slot(row, column), size.slot(column, row)], [Some(slot); 2]);
            }
            assert_eq!(size.cell(size.cell_count()), None);
            assert_eq!(size.slot(Item::new(1, 0), Item::new(1, 1)), None);
        }
    }

    #[test]
    fn a_yes_implies_the_crosses_of_its_row_and_column_only() {
        let [a1, a2, b1, b2, c1] =
            [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)].map(|(category, at)| Item::new(category, at));
        let implied = |a, b| Fact::yes(a1, b1).implies(Fact::no(a, b));
        assert!(implied(a1, b2) && implied(b1, a2));
        assert!(!implied(a1, b1) && !implied(a2, b2) && !implied(a1, c1));
    }
}
