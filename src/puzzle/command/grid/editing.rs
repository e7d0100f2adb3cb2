//! Lines typed in an editor: the commands that all share, and a tool's name with some cells.

use super::{Area, Bounds, Lexeme, names_cells};
use crate::puzzle::cell::Cell;
use crate::puzzle::command::correction::Correction;
use crate::puzzle::command::normalise::{
    Clause, Normaliser, QUESTION_MARKS, Token, as_typed, is_small_word,
};
use crate::puzzle::command::{Grammar, MAX_LINE_CHARS};
use crate::puzzle::words::quoted;

static GRAMMAR: Grammar = Grammar::new(include_str!("editing.grammar"));

/// The words of an order that are no part of its name.
const CONNECTING: &[&str] =
    &["paint", "colour", "color", "put", "make", "use", "tool", "cell", "cells", "goes", "between"];

/// More than any line needs: every cell of the largest board, twice.
const MOST_CELLS: usize = 2 * 26 * 26;

#[derive(Debug, PartialEq, Eq)]
pub enum Shared<'a> {
    Undo,
    Redo,
    Unique,
    Verdict,
    Help,
    Play,
    Publish,
    Title(&'a str),
}

impl<'a> Shared<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        Some(match line.trim().trim_end_matches(['.', '!']).to_lowercase().as_str() {
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "unique" | "make it unique" | "make unique" => Self::Unique,
            "verdict" | "check" | "status" => Self::Verdict,
            "play" | "play it" | "play test" | "play-test" | "try it" => Self::Play,
            "publish" | "publish it" => Self::Publish,
            "help" | "?" | "commands" => Self::Help,
            _ => Self::Title(after_word(line, "title:")?),
        })
    }
}

/// Refuses what no editor may act on, even one that takes any other line for a clue: a
/// correction, and a question about removing or correcting a numbered thing.
pub fn refuse_unmeant(line: &str) -> Result<(), String> {
    if let Some(Correction { rest, .. }) = Correction::of(line, &[]) {
        return Err(format!(
            "An editor takes no corrections. Type “undo” if you need to, and then {}.",
            quoted(&rest)
        ));
    }
    let is_numbered = line.split([' ', '?']).any(|word| word.parse::<u32>().is_ok());
    let acts = ["remove", "delete", "correct"].iter().any(|verb| after_word(line, verb).is_some());
    match acts && is_numbered && line.contains(QUESTION_MARKS) {
        true => Err("A question never acts. Type it without the question mark.".to_owned()),
        false => Ok(()),
    }
}

/// The rest of a line that opens with this word, as it was typed.
pub fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.trim().split_once(char::is_whitespace)?;
    first.eq_ignore_ascii_case(word).then(|| rest.trim())
}

/// One command in an editor, such as "blue c1-d2", "join a1 a2 b2" or "row 3".
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// The name is made of the words that are no cells.
    pub name: String,
    /// The name as it was typed, for a refusal to quote.
    pub typed_name: String,
    /// The cells are in the order in which they were named. A range along a line runs from its first
    /// end.
    pub cells: Vec<Cell>,
    /// These are the cells again, with only the two ends of each range.
    pub ends: Vec<Cell>,
    /// It asks what is on the cells.
    pub asks: bool,
}

pub fn read_orders(line: &str, bounds: Bounds) -> Result<Vec<Order>, String> {
    if line.chars().nth(MAX_LINE_CHARS).is_some() {
        return Err(format!("A line is limited to {MAX_LINE_CHARS} characters."));
    }
    let mut orders: Vec<Order> = Vec::new();
    for clause in Normaliser::new(&[], Some(bounds)).clauses(line) {
        let words: Vec<&str> = clause.words.iter().map(String::as_str).collect();
        let order = read_order(&words, bounds)?;
        let asks = order.asks || clause.asks || line.contains(QUESTION_MARKS);
        let is_plain =
            if asks { !clause.may_expect_a_move } else { is_wholly_an_order(&clause, bounds) };
        if !is_plain {
            let typed = quoted(&as_typed(&clause.tokens));
            return Err(format!(
                "{typed} was not read as a command. Type “help”, or “undo” to take back a change."
            ));
        }
        match orders.last_mut().filter(|_| order.name.is_empty() && clause.comma.is_some()) {
            Some(last) => {
                last.cells.extend(order.cells);
                last.ends.extend(order.ends);
                last.asks |= clause.asks;
            }
            None => {
                let named: Vec<&str> = order.name.split(' ').collect();
                let is_named = |token: &Token| named.contains(&token.plain());
                let ends = clause
                    .tokens
                    .iter()
                    .position(is_named)
                    .zip(clause.tokens.iter().rposition(is_named));
                let own = ends.map_or(&[][..], |(first, last)| &clause.tokens[first..=last]);
                orders.push(Order { asks, typed_name: as_typed(own), ..order });
            }
        }
        if orders.iter().map(|order| order.cells.len()).sum::<usize>() > MOST_CELLS {
            return Err("The line names too many cells. Send it in parts.".to_owned());
        }
    }
    if orders.is_empty() { Err("Type “help” for the commands.".to_owned()) } else { Ok(orders) }
}

fn is_wholly_an_order(clause: &Clause, bounds: Bounds) -> bool {
    let is_joined = clause.comma.is_some() && clause.tokens[0].plain() == "and";
    let symbols = bounds.symbols(&clause.tokens[usize::from(is_joined)..], |token| {
        let word = token.plain();
        let is_of_name = !(token.is_aside()
            || token.is_auxiliary()
            || is_small_word(word)
            || CONNECTING.contains(&word));
        if is_of_name && !["no", "not"].contains(&word) { "WORD" } else { word }
    });
    GRAMMAR.fits("<order>", &symbols)
}

fn read_order(words: &[&str], bounds: Bounds) -> Result<Order, String> {
    let (mut name, mut order, mut has_lines) = (Vec::new(), Order::default(), false);
    for lexeme in bounds.lex(words) {
        let Lexeme { word, area, .. } = lexeme.map_err(|misread| misread.0)?;
        let Some(area) = area else {
            name.extend(
                Some(word).filter(|word| !is_small_word(word) && !CONNECTING.contains(word)),
            );
            continue;
        };
        let mut cells = bounds.cells_in(&area);
        match area {
            Area::Cells(_) => {
                if cells.first().copied() != Cell::parse(super::ends(word).0) {
                    cells.reverse();
                }
                order.ends.extend(word.split('-').filter_map(Cell::parse));
            }
            Area::Crossing(cell) => order.ends.push(cell),
            Area::Rows(_) | Area::Columns(_) => {}
        }
        order.cells.extend(cells);
        has_lines |= !names_cells(word);
        order.cells.truncate(MOST_CELLS + 1);
    }
    Ok(Order { asks: has_lines && name.is_empty(), name: name.join(" "), ..order })
}

/// The cells of a drag, which the script names in order.
pub fn dragged(names: &str, bounds: Bounds) -> Result<Vec<Cell>, String> {
    let cells = names
        .split(' ')
        .take(MOST_CELLS)
        .map(|name| Cell::on_board(name, bounds.rows, bounds.cols));
    cells.collect::<Option<_>>().ok_or_else(|| "That drag is not on the board.".to_owned())
}

/// Reads cells, as in "A1 to C1 red; D1 blue." Neighbours that are alike share their words.
pub fn read_out(cells: &[Cell], describe: impl Fn(Cell) -> String) -> Result<String, String> {
    const MOST_READ: usize = 52;
    if cells.is_empty() || cells.len() > MOST_READ {
        return Err("Ask about a cell or a row, such as “b2?” or “row 2”.".to_owned());
    }
    let is_run = |a: &Cell, b: &Cell| {
        a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1 && describe(*a) == describe(*b)
    };
    let say = |run: &[Cell]| match run {
        [first, .., last] => format!("{first} to {last} {}", describe(*first)),
        _ => format!("{} {}", run[0], describe(run[0])),
    };
    Ok(cells.chunk_by(is_run).map(say).collect::<Vec<_>>().join("; ") + ".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_a_name_and_cells_however_it_is_said() {
        for (line, expected) in [
            ("blue c1-d2", "blue C1 D1 C2 D2"),
            ("Paint bravo two and c 3 red, d4", "red B2 C3 D4"),
            ("join c1-a1 a2; server b2", "join C1 B1 A1 A2 | server B2"),
            ("row 2", "? A2 B2 C2 D2"),
            ("what is b2?", "? B2"),
        ] {
            let orders = read_orders(line, Bounds { rows: 4, cols: 4 }).unwrap();
            let shown = |order: &Order| {
                let cells: Vec<String> = order.cells.iter().map(Cell::to_string).collect();
                format!("{}{} {}", if order.asks { "?" } else { "" }, order.name, cells.join(" "))
            };
            assert_eq!(orders.iter().map(shown).collect::<Vec<_>>().join(" | "), expected);
        }
    }
}
