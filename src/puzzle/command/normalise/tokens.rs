//! Splits a line into words and punctuation, and finds the puzzle's own names among them.

use std::collections::HashMap;

use crate::puzzle::cell::Cell;
use crate::puzzle::style::ascii;

/// A word of a line, as far as it has been read.
#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    /// One of the puzzle's names, which no later step may alter.
    pub is_name: bool,
    /// The words that it was read from, which are what a refusal quotes.
    pub typed: String,
    /// The place of the first of those in the line.
    at: usize,
}

/// The words that some tokens were read from.
pub fn as_typed(tokens: &[Token]) -> String {
    let sources = tokens.chunk_by(|a, b| a.at == b.at).map(|alike| alike[0].typed.as_str());
    sources.collect::<Vec<_>>().join(" ").replace(" - ", "-").replace(" ,", ",")
}

impl Token {
    /// A word that stands for some others, of which there is at least one.
    pub(super) fn reading(text: impl Into<String>, of: &[Token]) -> Self {
        Self { text: text.into(), is_name: false, typed: as_typed(of), at: of[0].at }
    }

    /// Its text, or nothing for a name.
    pub fn plain(&self) -> &str {
        if self.is_name { "" } else { &self.text }
    }
}

fn is_punctuation(word: &str) -> bool {
    [",", ";", ".", "-"].contains(&word)
}

/// In lower case. Quotes and brackets are dropped, and whatever ends a sentence becomes a full stop.
pub fn split(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let is = |at: usize, test: fn(&char) -> bool| letters.get(at).is_some_and(test);
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let is_inside = |test| at > 0 && is(at - 1, test) && is(at + 1, test);
        let is_in_word = is_inside(|letter| letter.is_alphanumeric());
        let is_in_number = is_inside(char::is_ascii_digit);
        match letter {
            // As in “1,000”.
            ',' if is_in_number && (2..=3).all(|n| is(at + n, char::is_ascii_digit)) => {
                spaced.push(',')
            }
            '.' if is_in_number => spaced.push('.'),
            '\'' | '’' | '‘' | 'ʼ' | '`' | '´' if is_in_word => spaced.push('\''),
            '!' if letters.get(at + 1) == Some(&'=') => spaced += " not ",
            '.' | '!' | '?' | '？' | '。' | '…' => spaced += " . ",
            '-' | '‐' | '‑' | '–' | '—' | '−' => spaced += " - ",
            '°' => spaced += " degrees ",
            ';' | '\n' => spaced += " ; ",
            ',' | '=' | '≠' | '&' => spaced.extend([' ', letter, ' ']),
            '\'' | '’' | '‘' | '"' | '“' | '”' | '«' | '»' | '(' | ')' | '¿' => {
                spaced.push(' ')
            }
            _ => spaced.push(letter),
        }
    }
    spaced.split_whitespace().flat_map(split_at_colons).map(str::to_owned).collect()
}

/// A colon makes a range of two cells and is part of a time. Elsewhere it is a space.
fn split_at_colons(word: &str) -> Vec<&str> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    match word.split_once(':') {
        Some((a, b)) if Cell::parse(a).and(Cell::parse(b)).is_some() => vec![a, "-", b],
        Some((a, b)) if is_number(a) && is_number(b) => vec![word],
        _ => word.split(':').filter(|part| !part.is_empty()).collect(),
    }
}

/// A line loses its closing full stop, so a name is compared without one.
fn spelling(name: &str) -> Vec<String> {
    let mut words = split(name);
    words.truncate(words.iter().rposition(|word| word != ".").map_or(0, |last| last + 1));
    words
}

/// The one word that stands for a name in a phrase.
pub fn name_as_word(name: &str) -> String {
    spelling(name).join(" ")
}

/// For each first word, the spellings that begin with it and the name of each.
pub struct Names(HashMap<String, Vec<(Vec<String>, String)>>);

impl Names {
    /// A name may also be typed with or without its punctuation, or as Braille shows it.
    pub fn new(names: &[String]) -> Self {
        let exact: Vec<Vec<String>> = names.iter().map(|name| spelling(name)).collect();
        let bare =
            |words: &Vec<String>| words.iter().filter(|w| !is_punctuation(w)).cloned().collect();
        let in_ascii = names.iter().map(|name| spelling(&ascii(name)));
        let spellings = exact.iter().cloned().chain(exact.iter().map(bare)).chain(in_ascii);
        let spellings = spellings.chain(names.iter().map(|name| split(name)));
        let mut by_first_word: HashMap<String, Vec<(Vec<String>, String)>> = HashMap::new();
        for (words, name) in spellings.zip(exact.iter().cycle()) {
            // A name that is only punctuation would swallow the line's own.
            if words.iter().all(|word| is_punctuation(word)) {
                continue;
            }
            let alike = by_first_word.entry(words[0].clone()).or_default();
            if alike.iter().all(|(known, _)| *known != words) {
                alike.push((words, name.join(" ")));
            }
        }
        Self(by_first_word)
    }

    /// The longest name that opens `words`, and how many of them it takes.
    fn opening(&self, words: &[String]) -> Option<(usize, &str)> {
        let opens = |spelling: &[String]| {
            let Some((last, most)) = spelling.split_last() else { return false };
            // As in “the chef's pet”.
            let is_last =
                |word: &String| word.strip_suffix("'s").unwrap_or(word) == last || word == last;
            words.starts_with(most) && words.get(most.len()).is_some_and(is_last)
        };
        let first = words.first()?;
        let firsts = [first.strip_suffix("'s"), Some(first.as_str())];
        (firsts.into_iter().flatten().filter_map(|first| self.0.get(first)).flatten())
            .filter(|(spelling, _)| opens(spelling))
            .map(|(spelling, name)| (spelling.len(), name.as_str()))
            .max_by_key(|&(length, name)| (length, name.len()))
    }

    pub fn has(&self, word: &str) -> bool {
        self.opening(&[word.to_owned()]).is_some_and(|(_, name)| name == word)
    }

    pub fn mark(&self, mut words: &[String]) -> Vec<Token> {
        let mut tokens = Vec::new();
        while let Some(first) = words.first() {
            let name = self.opening(words);
            let (length, text) = name.unwrap_or((1, first));
            let typed = words[..length].join(" ");
            tokens.push(Token {
                text: text.to_owned(),
                is_name: name.is_some(),
                typed,
                at: tokens.len(),
            });
            words = &words[length..];
        }
        tokens
    }
}
