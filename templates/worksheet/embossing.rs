//! Text that keeps its shape in Unified English Braille, contracted or not. There a capital, a number
//! and a letter by itself each take an extra cell, so 40 characters may need far more than 40 cells.

use crate::puzzle::cell::column_letter;
use crate::puzzle::style::{BRAILLE_WIDTH, ascii};

/// How many cells of a grid fit on a line, each with its space and its sign.
const MOST_COLUMNS: usize = 11;

/// These letters take as many cells as each other when they stand alone. A, I and O are words.
pub const EVEN_LETTERS: &str = "bcdefghjklmnpqrstuvwxyz";

/// No translation of this word takes more cells.
fn most_cells(word: &[char]) -> usize {
    let kind = |letter: &char| (letter.is_alphabetic(), letter.is_ascii_digit());
    let run = |run: &[char]| match kind(&run[0]) {
        (true, _) => {
            // Several capitals together take a sign of two cells before them, and another after.
            let cases = run.chunk_by(|a, b| a.is_uppercase() == b.is_uppercase());
            let signs =
                cases.filter(|it| it[0].is_uppercase()).map(|it| if it.len() > 1 { 4 } else { 1 });
            let could_be_a_contraction = run.len() == 1
                || run.len() < word.len()
                || !run.iter().any(|it| "aeiou".contains(*it));
            run.len() + signs.sum::<usize>() + usize::from(could_be_a_contraction)
        }
        (_, true) => run.len() + 1,
        _ => run.iter().map(|mark| if ",.;:!'-".contains(*mark) { 1 } else { 2 }).sum(),
    };
    word.chunk_by(|a, b| kind(a) == kind(b)).map(run).sum()
}

/// ASCII has no pound sign, so “£2” becomes “2 pounds”.
fn without_pound_signs(text: &str) -> String {
    let mut parts = text.split('£');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let end =
            part.find(|it: char| !it.is_ascii_digit() && !".,".contains(it)).unwrap_or(part.len());
        let (amount, rest) = part.split_at(part[..end].trim_end_matches(['.', ',']).len());
        format!("{text}{amount} {}{rest}", if amount == "1" { "pound" } else { "pounds" })
    })
}

/// Lines of ASCII that fit an embosser's 40 cells. A word is broken only if it has to be.
pub fn lines(text: &str) -> Vec<String> {
    let (mut lines, mut cells) = (vec![String::new()], 0);
    for word in ascii(&without_pound_signs(text)).split_whitespace() {
        let letters: Vec<char> = word.chars().collect();
        let mut rest = &letters[..];
        while !rest.is_empty() {
            let fits = |&length: &usize| most_cells(&rest[..length]) <= BRAILLE_WIDTH;
            let (part, later) =
                rest.split_at((1..=rest.len()).take_while(fits).last().unwrap_or(1));
            if cells > 0 && cells + 1 + most_cells(part) > BRAILLE_WIDTH {
                lines.push(String::new());
                cells = 0;
            }
            let gap = (cells > 0).then_some(&' ');
            lines.last_mut().into_iter().for_each(|line| line.extend(gap.into_iter().chain(part)));
            (cells, rest) = (cells + gap.iter().len() + most_cells(part), later);
        }
    }
    lines
}

/// A grid of `EVEN_LETTERS` under its coordinates. A wide one is given in parts, side by side.
pub fn grid(rows: usize, cols: usize, letter: impl Fn(usize) -> char) -> Vec<String> {
    let (digits, mut lines) = (rows.to_string().len(), Vec::new());
    let all: Vec<usize> = (0..cols).collect();
    for part in all.chunks(cols.div_ceil(cols.div_ceil(MOST_COLUMNS))) {
        let [first, last] = [part[0], part[part.len() - 1]].map(column_letter);
        lines.push(format!("Row, then columns {first} to {last}:"));
        lines.extend((0..rows).map(|row| {
            let cells = part.iter().flat_map(|col| [' ', letter(row * cols + col)]);
            format!("{:0digits$}{}", row + 1, String::from_iter(cells))
        }));
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn pounds_are_spelled_out() {
        assert_eq!(super::lines("£1, £2.50 or £10."), ["1 pound, 2.50 pounds or 10 pounds."]);
    }
}
