//! Numbers, coordinates and ranges, as dictation and people write them.

use super::tokens::Token;
use crate::puzzle::cell::Cell;
use crate::puzzle::command::grid::{Bounds, names_lines};
use crate::puzzle::style::NATO_LETTERS;
use crate::puzzle::words;

/// Words that are numbers only where nothing else could stand, such as after a letter.
const SOUNDS_OF_NUMBERS: &[(&str, usize)] = &[
    ("won", 1),
    ("to", 2),
    ("too", 2),
    ("tree", 3),
    ("for", 4),
    ("fore", 4),
    ("ate", 8),
    ("niner", 9),
];

/// For each letter, what dictation makes of it.
const SOUNDS_OF_LETTERS: [&str; 26] = [
    "ay eh hey",
    "be bee",
    "see sea cee",
    "dee de",
    "ee",
    "ef eff",
    "gee",
    "aitch age",
    "eye",
    "jay",
    "kay",
    "el ell",
    "em",
    "en",
    "oh",
    "pee pea",
    "cue queue",
    "are",
    "ess",
    "tee tea",
    "you",
    "vee",
    "",
    "ex",
    "why",
    "zed zee",
];
/// With a number after it, each of these is an ordinary phrase: “you two”.
const EVERYDAY_BEFORE_NUMBERS: [&str; 4] = ["you", "why", "are", "oh"];
/// And each of these is one with a word that only sounds like a number: “I won”.
const EVERYDAY_BEFORE_SOUNDS: [&str; 6] = ["i", "eye", "hey", "eh", "age", "tea"];
/// After one of these a cell is expected, so even an ordinary phrase is read as one.
const BEFORE_CELLS: &[&str] = &[
    "x", "cross", "out", "cat", "clear", "lock", "unlock", "turn", "rotate", "read", "around",
    "needs", "on", "at", "to", "through",
];
const OTHER_NATO_SPELLINGS: [(&str, usize); 4] =
    [("alfa", 0), ("juliett", 9), ("whisky", 22), ("xray", 23)];

fn ordinal(word: &str) -> Option<usize> {
    let in_digits =
        ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse().ok());
    in_digits.or_else(|| words::ordinal(word))
}

pub fn by_sound(word: &str) -> Option<usize> {
    SOUNDS_OF_NUMBERS.iter().find(|(sound, _)| *sound == word).map(|it| it.1)
}

/// “Clue to” and “floor for”: a sound that ends its part of a line, after a word that a number may follow.
fn heard_number(tokens: &[Token], at: usize) -> Option<usize> {
    const LEADS: [&str; 8] = ["clue", "tick", "untick", "undo", "redo", "is", "not", "or"];
    let (before, word) = (&tokens[at.checked_sub(1)?], tokens[at].plain());
    let ends = |next: &Token| [".", ",", ";", "and", "or", "is"].contains(&next.plain());
    // “Chef is zebra too” and “what is the well for” name no number.
    let is_tail = word == "too" || ["what", "who", "which", "where"].contains(&tokens[0].plain());
    let is_led = LEADS.contains(&before.plain()) || (before.is_name && !is_tail);
    by_sound(word).filter(|_| is_led && tokens.get(at + 1).is_none_or(ends))
}

/// Turns number words into digits, and “the third row” into “row 3”.
pub fn numbers(tokens: &[Token], is_name: impl Fn(&str) -> bool) -> Vec<Token> {
    let plain = |at: usize| tokens.get(at).map_or("", Token::plain);
    let value = |word| ordinal(word).or_else(|| words::cardinal(word).filter(|&number| number > 0));
    let (mut read, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        // In “the one with the dog” it counts nothing.
        let is_pronoun = plain(at) == "one"
            && at > 0
            && ["the", "this", "that", "which", "no"].contains(&plain(at - 1));
        let (start, number) = (at, value(plain(at)).or_else(|| heard_number(tokens, at)));
        let Some(mut number) = number.filter(|_| !is_pronoun) else {
            read.push(tokens[at].clone());
            at += 1;
            continue;
        };
        let units_at = at + 1 + usize::from(plain(at + 1) == "-");
        if let Some(units) = value(plain(units_at)).filter(|&units| number == 20 && units < 10) {
            (number, at) = (number + units, units_at);
        }
        if ordinal(plain(at)).is_some() && (names_lines(plain(at + 1)) || plain(at + 1) == "clue") {
            at += 1;
            read.push(Token::reading(plain(at), &tokens[start..=at]));
        }
        let mut token = Token::reading(number.to_string(), &tokens[start..=at]);
        token.is_name = is_name(&token.text);
        read.push(token);
        at += 1;
    }
    read
}

fn letter_token(col: usize) -> String {
    char::from(b'a' + col as u8).to_string()
}

/// The column of a letter, however it is written. Most letters and their sounds are also words, so
/// they count only if the board has that column.
fn column(word: &str, cols: usize) -> Option<usize> {
    let is_sound = |&col: &usize| {
        word == letter_token(col)
            || SOUNDS_OF_LETTERS[col].split_whitespace().any(|sound| sound == word)
    };
    nato(word).or_else(|| (0..cols.min(26)).find(is_sound))
}

fn nato(word: &str) -> Option<usize> {
    let other = OTHER_NATO_SPELLINGS.iter().find(|(known, _)| *known == word);
    NATO_LETTERS.iter().position(|known| known.eq_ignore_ascii_case(word)).or(other.map(|it| it.1))
}

/// `r3c4` as its row and column.
fn row_and_column(word: &str) -> Option<Cell> {
    let (row, col) = word.strip_prefix('r')?.split_once('c')?;
    let index = |digits: &str| usize::from(digits.parse::<u16>().ok()?).checked_sub(1);
    Some(Cell { row: index(row)?, col: index(col).filter(|&col| col < 26)? })
}

/// Whether a word and the one after it are plain English, though they sound like a cell.
fn is_ordinary_phrase(word: &str, next: &str, after: &str) -> bool {
    EVERYDAY_BEFORE_NUMBERS.contains(&word)
        || (word, next) == ("a", "tree")
        || by_sound(next).is_some()
            && (EVERYDAY_BEFORE_SOUNDS.contains(&word) || Cell::parse(after).is_some())
}

/// Joins “be two” into `b2`, and spells the letters after “column”.
pub fn coordinates(tokens: &[Token], Bounds { rows, cols }: Bounds) -> Vec<Token> {
    let plain = |at: usize| tokens.get(at).map_or("", Token::plain);
    let in_digits = |at: usize| tokens.get(at)?.text.parse::<usize>().ok().filter(|&n| n < 100);
    let cell = |cell: Cell| cell.name().to_lowercase();
    let (mut read, mut at, mut is_in_columns) = (Vec::new(), 0, false);
    while at < tokens.len() {
        let (word, next) = (plain(at), plain(at + 1));
        let number_at = at + 1 + usize::from(next == "-");
        // A number that is a name belongs only to a word that can be nothing but a letter.
        let is_only_letter = nato(word).is_some() || (word.len() == 1 && word != "a");
        let number = in_digits(number_at)
            .filter(|_| is_only_letter || !tokens[number_at].is_name)
            .or(by_sound(next).filter(|_| !is_in_columns && word != "you"));
        let is_expected = is_in_columns || at > 0 && BEFORE_CELLS.contains(&plain(at - 1));
        let number =
            number.filter(|_| is_expected || !is_ordinary_phrase(word, next, plain(at + 2)));
        let ends_clause = at + 1 == tokens.len() || [",", ".", ";"].contains(&next);
        let (letter, beside) = (column(word, cols), row_and_column(&format!("{word}{next}")));
        let (words, taken) = match (word, letter, number) {
            (_, Some(col), Some(row @ 1..)) => {
                (vec![cell(Cell { row: row - 1, col })], number_at + 1 - at)
            }
            (_, Some(col), _) if is_in_columns => (vec![letter_token(col)], 1),
            ("before", ..) if is_expected && !is_in_columns && ends_clause => {
                (vec!["b4".into()], 1)
            }
            ("row", _, Some(row)) => (vec![word.into(), row.to_string()], number_at + 1 - at),
            ("top", ..) if next == "row" => (vec![next.into(), "1".into()], 2),
            ("last" | "bottom", ..) if next == "row" => (vec![next.into(), rows.to_string()], 2),
            ("leftmost", ..) if next == "column" => (vec![next.into(), "1".into()], 2),
            ("last" | "rightmost", ..) if next == "column" => {
                (vec![next.into(), cols.to_string()], 2)
            }
            // On a wide board R3 is a cell.
            _ => match (row_and_column(word), beside.filter(|_| cols < 18)) {
                (Some(named), _) => (vec![cell(named)], 1),
                (_, Some(named)) if !next.is_empty() => (vec![cell(named)], 2),
                _ => (Vec::new(), 1),
            },
        };
        let is_letter = letter.is_some() && number.is_none();
        let goes_on = is_letter || ["and", "or", ",", "-", "to", "through"].contains(&word);
        let opens = |word: &str| names_lines(word) && word.starts_with('c');
        is_in_columns = (is_in_columns && goes_on) || (opens(word) && words.is_empty());
        match words.is_empty() {
            true => read.push(tokens[at].clone()),
            false => read.extend(
                words.into_iter().map(|text| Token::reading(text, &tokens[at..at + taken])),
            ),
        }
        at += taken;
    }
    read
}

/// Joins “a1 to a4” into `a1-a4`, and likewise two numbers or two letters.
pub fn ranges(tokens: &[Token]) -> Vec<Token> {
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let is_letter = |word: &str| word.len() == 1 && word.bytes().all(|b| b.is_ascii_lowercase());
    let links = |link: &Token| ["-", "to", "through", "thru", "until"].contains(&link.plain());
    let (mut read, mut rest) = (Vec::new(), tokens);
    while let Some(first) = rest.first() {
        match rest {
            // As in “row 1 to row 3”.
            [kind, a, link, again, b, more @ ..]
                if names_lines(kind.plain()) && links(link) && again.text == kind.text =>
            {
                let words = [kind.text.clone(), format!("{}-{}", a.text, b.text)];
                read.extend(words.map(|text| Token::reading(text, &rest[..5])));
                rest = more;
            }
            [a, link, b, more @ ..]
                if links(link)
                    && (Cell::parse(a.plain()).and(Cell::parse(b.plain())).is_some()
                        || is_number(&a.text) && is_number(&b.text)
                        || is_letter(a.plain()) && is_letter(b.plain())) =>
            {
                read.push(Token::reading(format!("{}-{}", a.text, b.text), &rest[..3]));
                rest = more;
            }
            _ => {
                read.push(first.clone());
                rest = &rest[1..];
            }
        }
    }
    read
}
