//! Small pieces of English that every game's sentences need.

use std::fmt::{Display, Write};

#[rustfmt::skip]
const CARDINALS: [&str; 21] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
];
#[rustfmt::skip]
const ORDINALS: [&str; 20] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth",
    "eighteenth", "nineteenth", "twentieth",
];

/// Reads a word from “zero” to “twenty”.
pub fn cardinal(word: &str) -> Option<usize> {
    CARDINALS.iter().position(|&known| known == word)
}

/// Reads a word from “first” to “twentieth”.
pub fn ordinal(word: &str) -> Option<usize> {
    Some(1 + ORDINALS.iter().position(|&known| known == word)?)
}

/// Writes a number up to seven as a word, and a larger one in digits.
pub fn spelled(number: usize) -> String {
    CARDINALS[..8].get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// Lists items as "A", "A and B" or "A, B and C".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    join(items, "and")
}

/// Lists items, and joins the last two by `conjunction`.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut text = String::with_capacity(64);
    push_joined(&mut text, items, conjunction);
    text
}

pub fn push_joined<T: Display>(
    text: &mut String,
    items: impl IntoIterator<Item = T>,
    conjunction: &str,
) {
    let mut items = items.into_iter().enumerate().peekable();
    while let Some((nth, item)) = items.next() {
        match (nth, items.peek()) {
            (0, _) => {}
            (_, Some(_)) => text.push_str(", "),
            (_, None) => text.extend([" ", conjunction, " "]),
        }
        let _ = write!(text, "{item}");
    }
}

/// Makes a list that stays short enough to hear: "A, B, C and 4 more".
pub fn short_list<T: Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > most + 1 {
        let more = items.split_off(most).len();
        items.push(format!("{more} more"));
    }
    list(items)
}

/// Joins what is said of each item. Returns `None` if there is none, or if one does not exist.
pub fn each<T>(
    items: impl IntoIterator<Item = T>,
    say: impl Fn(T) -> Option<String>,
) -> Option<String> {
    let sentences = items.into_iter().map(say).collect::<Option<Vec<_>>>()?;
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Says "1 cat" or "2 cats". It is for nouns whose plural adds an s.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let mut capitalised = String::with_capacity(text.len());
    capitalised.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    capitalised + letters.as_str()
}

/// A control character, or one that reorders or breaks the text round it. An author's words may
/// hold neither, since one label could then disguise a whole sentence.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Someone's text as an error message repeats it: short, and safe for a terminal.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let shown: String =
        (text.chars().take(MOST)).map(|c| if is_control(c) { '\u{fffd}' } else { c }).collect();
    format!("“{shown}{}”", if text.chars().nth(MOST).is_some() { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!(list(["A"]), "A");
        assert_eq!(join(["A", "B", "C"], "or"), "A, B or C");
        assert_eq!(short_list(1..=4, 3), "1, 2, 3 and 4");
        assert_eq!(short_list(1..=5, 3), "1, 2, 3 and 2 more");
    }

    #[test]
    fn quoting_disarms_escape_sequences() {
        assert_eq!(quoted("a\u{1b}[2J"), "“a\u{fffd}[2J”");
    }
}
