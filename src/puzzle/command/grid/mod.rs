//! Cells, rows and columns in a typed phrase.

pub mod editing;

use super::{Misread, Phrase, Piece, Token, is_small_word};
use crate::puzzle::cell::{Cell, column_letter};
use crate::puzzle::words::quoted;

/// The most cells that one answer reads out, if they make a rectangle and if they do not.
const MOST_READ: usize = 30;
const MOST_SCATTERED: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub rows: usize,
    pub cols: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Area {
    Cells(Vec<Cell>),
    Rows(Vec<usize>),
    Columns(Vec<usize>),
    /// A row and a column with no “and” between.
    Crossing(Cell),
}

/// One thing in a phrase: an area, or else a single word.
pub struct Lexeme<'a> {
    /// An area may have more words after this one.
    pub word: &'a str,
    pub area: Option<Area>,
    /// The word that follows it.
    pub next: Option<&'a str>,
}

fn ends(word: &str) -> (&str, &str) {
    word.split_once(['-', ':']).unwrap_or((word, word))
}

/// Whether a word looks like `b2` or `a1-a5`.
pub fn names_cells(word: &str) -> bool {
    let (first, last) = ends(word);
    Cell::parse(first).and(Cell::parse(last)).is_some()
}

/// What words after a comma are, in a game that is played on cells. `acts_on_more` says whether
/// they make a move of something other than cells, such as a row.
pub fn piece(words: &[&str], acts_on_more: bool) -> Piece {
    match words.iter().filter(|word| names_cells(word)).count() {
        0 if acts_on_more => Piece::Whole,
        0 => Piece::Fragment,
        _ if words.iter().all(|word| names_cells(word) || *word == "and") => Piece::Cells,
        _ => Piece::Whole,
    }
}

pub fn names_lines(word: &str) -> bool {
    ["row", "rows", "column", "columns", "col", "cols"].contains(&word)
}

impl Bounds {
    /// Reads the words of a phrase in order, with those that name an area taken together.
    pub fn lex<'a>(
        self,
        mut words: &[&'a str],
    ) -> impl Iterator<Item = Result<Lexeme<'a>, Misread>> {
        std::iter::from_fn(move || {
            let (&word, rest) = words.split_first()?;
            let area = self.take_area(&mut words);
            if !matches!(area, Ok(Some(_))) {
                words = rest;
            }
            Some(area.map(|area| Lexeme { word, area, next: words.first().copied() }))
        })
    }

    /// The numbers of the two cells that some words name, also as the ends of “b2 to b3”.
    pub fn two_cells(self, words: &[&str]) -> Option<[usize; 2]> {
        let named = words.iter().filter(|word| names_cells(word)).flat_map(|word| word.split('-'));
        let cells =
            named.map(|name| Some(Cell::on_board(name, self.rows, self.cols)?.index(self.cols)));
        cells.collect::<Option<Vec<usize>>>()?.try_into().ok()
    }

    /// Lists the cells of an area, row by row.
    pub fn cells_in(self, area: &Area) -> Vec<Cell> {
        let all = (0..self.rows * self.cols).map(|index| Cell::at(index, self.cols));
        match area {
            Area::Cells(cells) => cells.clone(),
            Area::Crossing(cell) => vec![*cell],
            Area::Rows(rows) => all.filter(|cell| rows.contains(&cell.row)).collect(),
            Area::Columns(cols) => all.filter(|cell| cols.contains(&cell.col)).collect(),
        }
    }

    /// Takes the area that opens `words` off them, if one does.
    fn take_area(self, words: &mut &[&str]) -> Result<Option<Area>, Misread> {
        let Some((&first, rest)) = words.split_first() else { return Ok(None) };
        if let Some(cells) = self.cells(first)? {
            *words = rest;
            return Ok(Some(Area::Cells(cells)));
        }
        let Some(lines) = self.take_lines(words)? else { return Ok(None) };
        let gap = words.iter().take_while(|&&word| word != "and" && is_small_word(word)).count();
        let mut after = &words[gap..];
        match (&lines, &self.take_lines(&mut after)?) {
            (Area::Rows(rows), Some(Area::Columns(cols)))
            | (Area::Columns(cols), Some(Area::Rows(rows)))
                if rows.len() + cols.len() == 2 =>
            {
                *words = after;
                Ok(Some(Area::Crossing(Cell { row: rows[0], col: cols[0] })))
            }
            _ => Ok(Some(lines)),
        }
    }

    /// Reads lines such as “row 3”, “rows 1-3 and 5” or “columns a b”. “rows” alone is all of them.
    fn take_lines(self, words: &mut &[&str]) -> Result<Option<Area>, Misread> {
        let Some((&kind, mut rest)) = words.split_first().filter(|(kind, _)| names_lines(kind))
        else {
            return Ok(None);
        };
        let is_rows = kind.starts_with('r');
        let range = |word| {
            let line = |end| if is_rows { self.row(end) } else { self.column(end) };
            let (first, last) = ends(word);
            let (first, last) = (line(first)?, line(last)?);
            Ok::<_, Misread>(first.min(last)..=first.max(last))
        };
        let is_number = |word| ends(word).0.parse::<usize>().is_ok();
        let is_more = |word| !names_cells(word) && (is_number(word) || range(word).is_ok());
        let mut lines: Vec<usize> = match rest.split_first() {
            Some((&word, more)) if !kind.ends_with('s') || names_cells(word) || is_more(word) => {
                rest = more;
                range(word)?.collect()
            }
            _ if kind.ends_with('s') => (0..if is_rows { self.rows } else { self.cols }).collect(),
            _ => return Err(Misread(format!("Which {kind}? Such as “row 3” or “column b”."))),
        };
        while let ["and" | "or", word, more @ ..] | [word, more @ ..] = rest
            && is_more(word)
        {
            lines.extend(range(word)?);
            rest = more;
        }
        lines.sort_unstable();
        lines.dedup();
        *words = rest;
        Ok(Some(if is_rows { Area::Rows(lines) } else { Area::Columns(lines) }))
    }

    /// Reads `b2`, or the rectangle `a1-a5`. `Ok(None)` if the word does not look like either.
    pub fn cells(self, word: &str) -> Result<Option<Vec<Cell>>, Misread> {
        let (first, last) = ends(word);
        let (Some(first), Some(last)) = (Cell::parse(first), Cell::parse(last)) else {
            return Ok(None);
        };
        let Self { rows, cols } = self;
        if let Some(outside) = [first, last].into_iter().find(|cell| !cell.is_within(rows, cols)) {
            let corner = Cell { row: rows - 1, col: cols - 1 };
            return Err(Misread(format!(
                "{outside} is off the board, which runs from A1 to {corner}."
            )));
        }
        Ok(Some(rectangle(first, last).collect()))
    }

    /// Reads a row as its number, or as any cell in it.
    fn row(self, word: &str) -> Result<usize, Misread> {
        let row = Cell::parse(word).map(|cell| cell.row).or_else(|| counted(word));
        row.filter(|&row| row < self.rows).ok_or_else(|| {
            Misread(format!("{} is not a row. Use 1 to {}.", quoted(word), self.rows))
        })
    }

    /// Reads a column as its letter, its number or any cell in it.
    fn column(self, word: &str) -> Result<usize, Misread> {
        let cell = Cell::parse(word).or_else(|| Cell::parse(&format!("{word}1")));
        let col = cell.map(|cell| cell.col).or_else(|| counted(word));
        col.filter(|&col| col < self.cols).ok_or_else(|| {
            let last = column_letter(self.cols - 1);
            Misread(format!("{} is not a column. Use A to {last}.", quoted(word)))
        })
    }

    /// Tokens as a grammar's symbols: `CELL`, `RANGE`, `SPAN` for a range that is said with “to”,
    /// `LINES` for rows or columns, and for any other token what `class` makes of it.
    pub fn symbols<'a>(
        self,
        tokens: &'a [Token],
        class: impl Fn(&'a Token) -> &'a str,
    ) -> Vec<&'a str> {
        let spoken: Vec<&Token> = tokens.iter().filter(|token| !token.is_silent()).collect();
        let places: Vec<usize> = (0..spoken.len()).filter(|&at| spoken[at].text != ",").collect();
        let all: Vec<&str> = places.iter().map(|&at| spoken[at].text.as_str()).collect();
        let (mut symbols, mut words) = (Vec::new(), all.as_slice());
        while let Some(&at) = places.get(all.len() - words.len()) {
            symbols.extend((at > 0 && spoken[at - 1].text == ",").then_some(","));
            let (token, mut rest) = (spoken[at], words);
            let area = self.take_area(&mut rest).ok().flatten();
            words = if area.is_some() { rest } else { &words[1..] };
            symbols.push(match area {
                Some(Area::Cells(_)) if !token.text.contains('-') => "CELL",
                Some(Area::Cells(_)) if token.typed.contains(" to ") => "SPAN",
                Some(Area::Cells(_)) => "RANGE",
                Some(Area::Crossing(_)) => "CELL",
                Some(_) => "LINES",
                None => class(token),
            });
        }
        symbols
    }

    /// Finds the number of the cell that “what is north of b2” asks about. No move may name its cell so.
    pub fn ask_beside(self, phrase: Phrase<'_>, wraps: bool) -> Result<Option<usize>, Misread> {
        let step = |word: &str| match word {
            "north" | "above" | "over" => Some((-1, 0)),
            "south" | "below" | "under" => Some((1, 0)),
            "west" | "left" => Some((0, -1)),
            "east" | "right" => Some((0, 1)),
            _ => None,
        };
        let found = phrase.words.iter().enumerate().find_map(|(at, word)| {
            let (way, from) = match phrase.words[..at] {
                [.., "above" | "over" | "below" | "under"] => {
                    (&phrase.words[at - 1..at], Cell::parse(word)?)
                }
                [ref way @ .., "of"] => (way, Cell::parse(word)?),
                _ => return None,
            };
            let steps = way.iter().rev().map_while(|word| step(word));
            Some((from, steps.reduce(|a: (isize, isize), b| (a.0 + b.0, a.1 + b.1))?))
        });
        let Some((from, (down, across))) = found else { return Ok(None) };
        self.cells(&from.name())?;
        let moved = |at: usize, by: isize, side: usize| match wraps {
            true => Some((at.cast_signed() + by).rem_euclid(side.cast_signed()).cast_unsigned()),
            false => at.checked_add_signed(by).filter(|&at| at < side),
        };
        let cell = moved(from.row, down, self.rows).zip(moved(from.col, across, self.cols));
        match cell.map(|(row, col)| Cell { row, col }) {
            None => Err(Misread(format!("{from} has the edge of the board on that side."))),
            Some(cell) if phrase.is_question => Ok(Some(cell.index(self.cols))),
            Some(cell) => {
                Err(phrase.not_a_move(&format!("Name the cell itself, which is {cell}.")))
            }
        }
    }

    /// Refuses a question about these cells unless they are few, or a small rectangle.
    pub fn readable(self, cells: Vec<usize>) -> Result<Vec<usize>, Misread> {
        let is_rectangle = |first, last| {
            let whole = rectangle(Cell::at(first, self.cols), Cell::at(last, self.cols));
            whole.map(|cell| cell.index(self.cols)).eq(cells.iter().copied())
        };
        match cells[..] {
            _ if cells.len() <= MOST_SCATTERED => Ok(cells),
            [first, .., last] if cells.len() <= MOST_READ && is_rectangle(first, last) => Ok(cells),
            _ => Err(Misread(
                "That is too many cells to read. Ask about a row, or up to six.".into(),
            )),
        }
    }
}

/// A number that counts from 1, as an index.
fn counted(word: &str) -> Option<usize> {
    word.parse::<usize>().ok()?.checked_sub(1)
}

fn rectangle(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    let across = a.col.min(b.col)..=a.col.max(b.col);
    let down = a.row.min(b.row)..=a.row.max(b.row);
    down.flat_map(move |row| across.clone().map(move |col| Cell { row, col }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::words;

    const FIVE: Bounds = Bounds { rows: 5, cols: 5 };

    #[test]
    fn a_range_is_a_rectangle_in_either_direction() {
        assert_eq!(words::list(FIVE.cells("b2-a1").unwrap().unwrap()), "A1, B1, A2 and B2");
        assert_eq!(FIVE.cells("cross"), Ok(None));
        assert!(FIVE.cells("a1-a6").unwrap_err().0.starts_with("A6 is off the board"));
    }

    #[test]
    fn a_question_carries_a_few_cells_or_a_rectangle() {
        for cells in [vec![0], vec![24, 3, 7], (5..20).collect()] {
            assert_eq!(FIVE.readable(cells.clone()), Ok(cells));
        }
        assert!(FIVE.readable((3..12).collect()).is_err());
    }
}
