//! Grid coordinates as people write them: column letter, then row number from the top.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: usize,
    pub col: usize,
}

/// The letter of one of the first 26 columns.
pub fn column_letter(col: usize) -> char {
    char::from(b'A' + (col % 26) as u8)
}

impl Cell {
    /// The cell at `index` of a grid stored row by row.
    pub fn at(index: usize, cols: usize) -> Self {
        Self { row: index / cols, col: index % cols }
    }

    pub fn index(self, cols: usize) -> usize {
        self.row * cols + self.col
    }

    /// Reads `B2`, `b2` or `2b`, whatever the size of the board.
    pub fn parse(text: &str) -> Option<Self> {
        let (letter, digits) = match text.as_bytes() {
            [letter, digits @ ..] if letter.is_ascii_alphabetic() => (letter, digits),
            [digits @ .., letter] if letter.is_ascii_alphabetic() => (letter, digits),
            _ => return None,
        };
        if !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        let number: u16 = str::from_utf8(digits).ok()?.parse().ok()?;
        Some(Self {
            row: usize::from(number).checked_sub(1)?,
            col: usize::from(letter.to_ascii_uppercase() - b'A'),
        })
    }

    /// `B2`. Every page names hundreds of cells, so those of any board are spelled only once.
    pub fn name(self) -> Cow<'static, str> {
        const SIDE: usize = 26;
        fn spell(Cell { row, col }: Cell) -> String {
            format!("{}{}", column_letter(col), row + 1)
        }
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| (0..SIDE * SIDE).map(|index| spell(Cell::at(index, SIDE))).collect());
        match self.is_within(SIDE, SIDE) {
            true => Cow::Borrowed(&NAMES[self.index(SIDE)]),
            false => Cow::Owned(spell(self)),
        }
    }

    /// Like `parse`, for a cell that must be on a board of this size.
    pub fn on_board(text: &str, rows: usize, cols: usize) -> Option<Self> {
        Self::parse(text).filter(|cell| cell.is_within(rows, cols))
    }

    pub fn is_within(self, rows: usize, cols: usize) -> bool {
        self.row < rows && self.col < cols
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_either_order_and_case() {
        for text in ["C12", "c12", "12c"] {
            assert_eq!(Cell::parse(text), Some(Cell { row: 11, col: 2 }));
        }
        for text in ["", "C", "12", "C0", "CC1", "C+1", "é1", "C99999999"] {
            assert_eq!(Cell::parse(text), None, "{text}");
        }
    }
}
