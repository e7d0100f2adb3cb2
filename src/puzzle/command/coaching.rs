//! “Suppose” and “why not”, which each wrap a move of the game's own.

use super::normalise::QUESTION_MARKS;

/// What a player can do about a supposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supposing {
    Begin,
    Keep,
    TakeBack,
    RuleOut,
}

const SUPPOSING: &[&str] = &["suppose", "supposing", "assume"];
const NEGATIONS: &[&str] =
    &["not", "wrong", "cannot", "cant", "couldnt", "isnt", "doesnt", "wont", "shouldnt"];
/// Before a move, these would make a question of it.
const OPENINGS: &[&str] =
    &["is", "does", "can", "could", "should", "that", "it", "there", "i", "we"];

fn is_one_of(list: &[&str], word: &str) -> bool {
    let letters = word.chars().filter(|letter| letter.is_alphanumeric());
    list.contains(&letters.flat_map(char::to_lowercase).collect::<String>().as_str())
}

/// The move in “suppose a4”, which may be empty. One of the puzzle's `names` is no command.
pub(super) fn supposed(line: &str, names: &[String]) -> Option<String> {
    let mut words = line.split_whitespace().skip_while(|word| is_one_of(&["lets", "now"], word));
    let first = words.next().filter(|word| is_one_of(SUPPOSING, word))?;
    let is_name = names.iter().any(|name| name.eq_ignore_ascii_case(first));
    (!is_name).then(|| without_opening(words))
}

/// The move in “why not a4?”, “why can't the chef be 2” or “why is b1 north wrong”.
pub(super) fn doubted(line: &str) -> Option<String> {
    let line = line.replace(QUESTION_MARKS, " ");
    let mut words: Vec<&str> = line.split_whitespace().collect();
    words.first().filter(|word| is_one_of(&["why"], word))?;
    words.remove(words.iter().position(|word| is_one_of(NEGATIONS, word))?);
    Some(without_opening(words.into_iter().skip(1)))
}

fn without_opening<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let words: Vec<&str> = words.collect();
    // In “i 4” it is a column.
    let opening = words.windows(2).take_while(|pair| {
        is_one_of(OPENINGS, pair[0]) && !pair[1].starts_with(|first: char| first.is_ascii_digit())
    });
    words[opening.count()..].join(" ")
}
