//! How much is said, and in what letters.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::cell::Cell;
use super::settings::{NATO, SPEECH, Settings};

/// The cells of a common Braille display.
pub const BRAILLE_WIDTH: usize = 40;

pub const NATO_LETTERS: [&str; 26] = [
    "Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet",
    "Kilo", "Lima", "Mike", "November", "Oscar", "Papa", "Quebec", "Romeo", "Sierra", "Tango",
    "Uniform", "Victor", "Whiskey", "X-ray", "Yankee", "Zulu",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Full,
    Brief,
    /// Brief's words, in short ASCII lines.
    Braille,
}

impl Style {
    pub fn of(settings: &Settings) -> Self {
        match settings.get(&SPEECH) {
            "brief" => Self::Brief,
            "braille" => Self::Braille,
            _ => Self::Full,
        }
    }

    pub fn is_short(self) -> bool {
        self != Self::Full
    }

    pub fn pick<T>(self, full: T, short: T) -> T {
        if self.is_short() { short } else { full }
    }
}

/// An outcome as the player has asked to have it. Only Braille has more than one line.
pub fn finished(text: &str, settings: &Settings) -> String {
    match Style::of(settings) {
        Style::Braille => braille(text),
        _ => coordinates(text, settings).into_owned(),
    }
}

/// With NATO letters on, “B2” as “Bravo 2” and “column B” as “column Bravo”.
pub fn coordinates<'a>(text: &'a str, settings: &Settings) -> Cow<'a, str> {
    if !settings.is_on(&NATO) {
        return Cow::Borrowed(text);
    }
    let (mut spelled, mut is_in_columns) = (String::new(), false);
    for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let is_capital = word.starts_with(|letter: char| letter.is_ascii_uppercase());
        let is_column = is_capital && is_in_columns && word.len() == 1;
        if is_column || (is_capital && Cell::parse(word).is_some()) {
            spelled += NATO_LETTERS[usize::from(word.as_bytes()[0] - b'A')];
            spelled += if is_column { "" } else { " " };
            spelled += &piece[1..];
        } else {
            spelled += piece;
        }
        let goes_on = is_column || ["", "and", "to"].contains(&word);
        is_in_columns = ["column", "columns", "Column", "Columns"].contains(&word)
            || (is_in_columns && goes_on && !piece.ends_with(['.', ':']));
    }
    Cow::Owned(spelled)
}

/// Takes out typographic marks and accents. A letter of another script stays, since it has no stand-in.
pub fn ascii(text: &str) -> String {
    let plain = |letter: char| match letter {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '–' | '—' => '-',
        '×' => 'x',
        '\u{a0}' => ' ',
        'ø' => 'o',
        'Ø' => 'O',
        _ => letter.nfd().next().filter(char::is_ascii_alphabetic).unwrap_or(letter),
    };
    text.replace('…', "...").replace('ß', "ss").chars().map(plain).collect()
}

/// A sentence to a line. A long one breaks at its semicolons, and then between words.
fn braille(text: &str) -> String {
    let fits = |line: &str| line.chars().count() <= BRAILLE_WIDTH;
    let text = ascii(text);
    let mut lines = Vec::new();
    // A board comes in lines already, and its full stops are cells.
    let sentences: Vec<&str> = match text.contains('\n') {
        true => text.lines().collect(),
        false => text.split_inclusive(". ").map(str::trim_end).collect(),
    };
    for sentence in sentences {
        match fits(sentence) {
            true => lines.push(sentence.to_owned()),
            false => sentence.split_inclusive("; ").for_each(|part| wrap(part, &mut lines)),
        }
    }
    lines.join("\n")
}

fn wrap(text: &str, lines: &mut Vec<String>) {
    let mut line: Vec<char> = Vec::new();
    for word in text.split_whitespace() {
        for part in word.chars().collect::<Vec<_>>().chunks(BRAILLE_WIDTH) {
            if !line.is_empty() && line.len() + 1 + part.len() > BRAILLE_WIDTH {
                lines.push(line.drain(..).collect());
            }
            line.extend((!line.is_empty()).then_some(' '));
            line.extend(part);
        }
    }
    lines.push(line.into_iter().collect());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nato_letters_replace_only_coordinates() {
        let mut settings = Settings::default();
        settings.set(&NATO, "on");
        assert_eq!(
            finished("A cat at B2 rules out columns D, E and G. A 5×5, “b2”.", &settings),
            "A cat at Bravo 2 rules out columns Delta, Echo and Golf. A 5×5, “b2”."
        );
    }

    #[test]
    fn only_latin_letters_lose_their_accents() {
        assert_eq!(ascii("Ångström, Dvořák, Søren, Андрей ≠"), "Angstrom, Dvorak, Soren, Андрей ≠");
    }

    #[test]
    fn braille_is_ascii_in_lines_that_fit() {
        let long = "z".repeat(45);
        assert_eq!(
            braille(&format!("“Café” isn’t 5×5. A1 end north; B1 elbow south west; C1 {long}.")),
            format!(
                "\"Cafe\" isn't 5x5.\nA1 end north;\nB1 elbow south west;\nC1\n{}\nzzzzz.",
                &long[5..]
            )
        );
    }
}
