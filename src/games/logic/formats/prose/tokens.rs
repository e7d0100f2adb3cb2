//! A sentence or a label as words and numbers, in one spelling.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::lexicon::is_function_word;
use crate::puzzle::words::{cardinal, ordinal};

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// In lower case and without accents. A number is in plain digits, however it was written.
    pub word: String,
    /// Its bytes in the text.
    pub span: Range<usize>,
    pub is_capitalised: bool,
    pub number: Option<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Digits,
    Spelled,
    Ordinal,
    /// The value is in hours.
    Clock,
}

impl Token {
    /// Whether it is one of these words, which are parted by spaces.
    pub fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.word)
    }

    pub fn has_form(&self, form: Form) -> bool {
        self.number.is_some_and(|number| number.form == form)
    }

    /// The word "one", which is as often a pronoun as a number.
    pub fn is_one(&self) -> bool {
        self.has_form(Form::Spelled) && self.word == "1"
    }

    pub fn is_content(&self) -> bool {
        self.number.is_none() && !is_function_word(&self.word)
    }

    fn set_number(&mut self, value: f64, form: Form) {
        let value = (value * 1e6).round() / 1e6;
        self.word = match form {
            Form::Clock => format!("{}:{:02}", value.trunc(), (value.fract() * 60.0).round()),
            _ => value.to_string(),
        };
        self.number = Some(Number { value, form });
    }
}

/// Whether there is a token at `at`, and it is one of these words.
pub fn is_at(tokens: &[Token], at: usize, words: &str) -> bool {
    tokens.get(at).is_some_and(|token| token.is(words))
}

pub fn is_before(tokens: &[Token], at: usize, words: &str) -> bool {
    at > 0 && is_at(tokens, at - 1, words)
}

/// Where the first of these phrases to stand at `at` ends. Phrases are parted by bars.
pub fn phrase_end(tokens: &[Token], at: usize, phrases: &str) -> Option<usize> {
    let first = &tokens.get(at)?.word;
    phrases.split('|').filter(|phrase| phrase.starts_with(first)).find_map(|phrase| {
        phrase.split(' ').try_fold(at, |at, word| (tokens.get(at)?.word == word).then_some(at + 1))
    })
}

pub fn tokenise(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = match first {
            '0'..='9' => number_length(rest),
            '.' if is_decimal_point(text, at) => 1 + number_length(&rest[1..]),
            '!' if rest.starts_with("!=") => 2,
            _ if first.is_alphabetic() => era_length(rest).unwrap_or_else(|| word_length(rest)),
            _ => first.len_utf8(),
        };
        push(&mut tokens, text, at..at + length);
        at += length;
    }
    join_numbers(text, tokens)
}

/// As in ".5 pounds".
fn is_decimal_point(text: &str, at: usize) -> bool {
    text[at + 1..].starts_with(|next: char| next.is_ascii_digit())
        && !text[..at].ends_with(|last: char| last.is_alphanumeric() || last == '.')
}

/// With the marks that stand inside a number: 1,000 and 6.5, 7:30 and 1/2.
fn number_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    while let Some(mark @ (b',' | b'.' | b':' | b'/')) = text.as_bytes().get(end) {
        match (mark, digits(end + 1)) {
            (b',', more @ 3) | (b'.', more @ 1..) | (b':', more @ 2) => end += 1 + more,
            (b'/', 1) if end == 1 && text[..1] < text[2..3] => return 3,
            _ => break,
        }
    }
    let suffix = &text[end..end + word_length(&text[end..])];
    end + if ["st", "nd", "rd", "th"].contains(&suffix.to_lowercase().as_str()) { 2 } else { 0 }
}

/// "B.C.E." is one word, as "BCE" is.
fn era_length(text: &str) -> Option<usize> {
    ["B.C.E", "B.C", "C.E", "A.D"].iter().find(|era| text.starts_with(*era)).map(|era| era.len())
}

fn word_length(text: &str) -> usize {
    let is_inside = |(at, letter): (usize, char)| {
        let is_joint = || at > 0 && text[at + letter.len_utf8()..].starts_with(char::is_alphabetic);
        letter.is_alphabetic() || is_combining_mark(letter) || ("'’".contains(letter) && is_joint())
    };
    text.char_indices().find(|&each| !is_inside(each)).map_or(text.len(), |(at, _)| at)
}

fn push(tokens: &mut Vec<Token>, text: &str, span: Range<usize>) {
    let written = &text[span.clone()];
    let plain = written.nfd().filter(|&letter| !is_combining_mark(letter)).collect::<String>();
    let plain = plain.to_lowercase().replace('’', "'");
    let plain = if era_length(written).is_some() { plain.replace('.', "") } else { plain };
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let ends_word = before.ends_with(char::is_alphanumeric);
    let starts_word = after.starts_with(char::is_alphanumeric);
    let words = match plain.as_str() {
        // Taking the accents off "≠" leaves "=".
        _ if ["≠", "!="].contains(&written) => vec!["not"],
        "," | ":" | "(" | ")" | "—" => vec![","],
        "-" | "–" if !ends_word && !starts_word => vec![","],
        // As in the grade B- and in -5 degrees.
        "-" | "−" if ends_word != starts_word => vec!["-"],
        "&" => vec!["and"],
        "#" => vec!["number"],
        "%" => vec!["percent"],
        "°" => vec!["degrees"],
        "¢" => vec!["cents"],
        "½" => vec!["and", "a", "half"],
        "cannot" | "can't" => vec!["can", "not"],
        "won't" => vec!["will", "not"],
        "isnt" | "wasnt" | "doesnt" | "didnt" => vec![&plain[..plain.len() - 2], "not"],
        "never" => vec!["not"],
        "!" if starts_word && !ends_word => vec!["!"],
        "/" | "_" if starts_word && ends_word => vec![],
        word if word.chars().all(is_ignored) => vec![],
        word => match (word.strip_suffix("n't"), word.strip_suffix("'s")) {
            (Some(verb), _) => vec![verb, "not"],
            (_, Some(noun)) => vec![noun, "'s"],
            _ => vec![word],
        },
    };
    for (nth, word) in words.into_iter().enumerate() {
        let is_capitalised = nth == 0 && written.starts_with(char::is_uppercase);
        let mut token =
            Token { word: word.to_owned(), span: span.clone(), is_capitalised, number: None };
        // After a number, "second" is a unit of time.
        let is_unit = word == "second" && tokens.last().is_some_and(|last| last.number.is_some());
        if let Some((value, form)) = number(word).filter(|_| !is_unit) {
            token.set_number(value, form);
        }
        tokens.push(token);
    }
}

/// Any other sign is a word, which must be accounted for.
fn is_ignored(letter: char) -> bool {
    letter.is_whitespace() || ".!?'\"`*[]-“”‘„«»…•–‑‐\u{200b}\u{200d}\u{feff}".contains(letter)
}

fn number(word: &str) -> Option<(f64, Form)> {
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    if !word.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        let place = |list: &str| list.split(' ').position(|each| each == word).map(|at| at as f64);
        return (cardinal(word).map(|at| (at as f64, Form::Spelled)))
            .or_else(|| Some((20.0 + 10.0 * place(TENS)?, Form::Spelled)))
            .or_else(|| Some((ordinal(word).filter(|&nth| nth <= 12)? as f64, Form::Ordinal)));
    }
    let digits = word.trim_end_matches(char::is_alphabetic);
    let value = |text: &str| text.replace(',', "").parse().ok().filter(|&value: &f64| value < 1e15);
    Some(match (digits.split_once(':'), digits.split_once('/')) {
        (Some((hours, minutes)), _) => (value(hours)? + value(minutes)? / 60.0, Form::Clock),
        (_, Some((over, under))) => (value(over)? / value(under)?, Form::Digits),
        _ => (value(digits)?, if digits == word { Form::Digits } else { Form::Ordinal }),
    })
}

/// Makes one token of "2 million" and "twenty-five", puts a currency after its amount as any other
/// unit is, and gives times of day one form.
fn join_numbers(text: &str, tokens: Vec<Token>) -> Vec<Token> {
    let (mut joined, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let currency = [("$", "dollars"), ("€", "euros"), ("£", "pounds"), ("¥", "yen")]
            .into_iter()
            .find(|(sign, _)| token.word == *sign);
        let has_prefix = (currency.is_some() || (token.is("-") && is_sign(&tokens, at)))
            && tokens.get(at + 1).is_some_and(|next| next.number.is_some());
        let start = token.span.start;
        let is_negative = has_prefix && currency.is_none();
        at += usize::from(has_prefix);
        let mut token = tokens[at].clone();
        at += 1;
        if let Some((share, end)) = share_of_a_multiple(&tokens, at - 1) {
            token.set_number(share, Form::Spelled);
            at = end;
        }
        let mut unit = currency.filter(|_| has_prefix).map(|(_, name)| name);
        if let Some(Number { mut value, mut form }) = token.number {
            while let Some((more, end)) = continued(value, form, &tokens, at) {
                (value, at) = (more, end);
            }
            let half_day = |phrases, name| Some((phrase_end(&tokens, at, phrases)?, Some(name)));
            let clock = (half_day("am|a m", "am").or_else(|| half_day("pm|p m|noon", "pm")))
                .or_else(|| Some((phrase_end(&tokens, at, "o'clock")?, None)));
            if let Some((end, half)) = clock {
                // 7.30pm.
                let minutes = if form == Form::Clock { 0.0 } else { value.fract() * 40.0 / 60.0 };
                (value, form, unit, at) = (value + minutes, Form::Clock, half, end);
            } else if let Some(end) = phrase_end(&tokens, at, "miles per hour|mile per hour|m p h")
            {
                (unit, at) = (Some("mph"), end);
            } else if let Some(inches) = inches_after_feet(text, &tokens, at) {
                (value, unit, at) = (12.0 * value + inches, Some("inches"), at + 1);
            }
            token.set_number(if is_negative { -value } else { value }, form);
            token.span = start..tokens[at - 1].span.end;
        } else if let Some((_, name)) = currency {
            token.word = name.to_owned();
        } else if token.is("noon midday midnight") {
            unit = Some(if token.is("midnight") { "am" } else { "pm" });
            token.set_number(12.0, Form::Clock);
        }
        let span = token.span.clone();
        let unit = unit.map(|word| Token {
            word: word.to_owned(),
            span,
            is_capitalised: false,
            number: None,
        });
        joined.extend([token].into_iter().chain(unit));
    }
    joined
}

/// The 10 of 5'10".
fn inches_after_feet(text: &str, tokens: &[Token], at: usize) -> Option<f64> {
    let (feet, inches) = (&tokens[at - 1], tokens.get(at)?);
    let mark = text.get(feet.span.end..inches.span.start)?.trim_end();
    Some(inches.number?.value).filter(|&value| ["'", "’"].contains(&mark) && value < 12.0)
}

fn is_sign(tokens: &[Token], at: usize) -> bool {
    tokens.get(at + 1).is_some_and(|next| next.span.start == tokens[at].span.end)
}

const MULTIPLES: [(&str, f64); 5] =
    [("dozen", 12.0), ("hundred", 1e2), ("thousand k", 1e3), ("million", 1e6), ("billion", 1e9)];

/// The 1 of "a hundred" or the 0.5 of "half a million", and where the multiple starts.
fn share_of_a_multiple(tokens: &[Token], at: usize) -> Option<(f64, usize)> {
    let shares = [("half a|a half", 0.5), ("a quarter of a|a quarter", 0.25), ("a", 1.0)];
    shares.into_iter().find_map(|(phrases, share)| {
        let end = phrase_end(tokens, at, phrases)?;
        let next = tokens.get(end).filter(|next| !next.is("k"))?;
        MULTIPLES.iter().any(|(names, _)| next.is(names)).then_some((share, end))
    })
}

/// The value with the next part of its number, and where that ends.
fn continued(value: f64, form: Form, tokens: &[Token], at: usize) -> Option<(f64, usize)> {
    let next = tokens.get(at).filter(|_| form != Form::Ordinal && value < 1e12)?;
    if let Some((_, multiple)) = MULTIPLES.iter().find(|(names, _)| next.is(names)) {
        return Some((value * multiple, at + 1));
    } else if let Some(end) = phrase_end(tokens, at, "and a half") {
        return Some((value + 0.5, end));
    }
    let more = next.number?;
    let is_units = (form, more.form) == (Form::Spelled, Form::Spelled)
        && value >= 20.0
        && value % 10.0 == 0.0
        && more.value < 10.0;
    let is_fraction = next.span.len() == 3 && more.value > 0.0 && more.value < 1.0;
    (is_units || (is_fraction && value.fract() == 0.0)).then_some((value + more.value, at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_thing_give_the_same_words() {
        for (a, b) in [
            ("$1,500", "1500 dollars"),
            ("$2 million", "2,000,000 dollars"),
            ("twenty-five", "25"),
            ("a quarter of a million", "250,000"),
            ("a dozen", "12"),
            ("1 1/2", "one and a half"),
            ("7:30 p.m.", "7.30pm"),
            ("noon", "12:00 PM"),
            ("Zoe\u{308} isn’t", "zoë is not"),
            ("F-150", "f150"),
            (".5 lbs", "0.5 lbs"),
            ("5'10\"", "70 inches"),
            ("the 3rd", "the third"),
        ] {
            let words = |text| tokenise(text).into_iter().map(|t| t.word).collect::<Vec<_>>();
            assert_eq!(words(a), words(b));
        }
    }
}
