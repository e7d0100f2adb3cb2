//! The English of a conversation: pronouns, “and”, “because” and a few stock phrases.

use super::normalise::QUESTION_MARKS;

const AGAIN: &[&str] = &[
    "again",
    "once more",
    "one more time",
    "and again",
    "same again",
    "do it again",
    "do that again",
    "turn it again",
    "turn again",
    "turn them again",
];
const OTHER_WAY: &[&str] = &[
    "other way",
    "other way round",
    "other way around",
    "other direction",
    "opposite way",
    "wrong way",
    "turn it other way",
    "turn other way",
    "go other way",
];
const MORE: &[&str] = &[
    "more",
    "and more",
    "rest",
    "and rest",
    "go on",
    "carry on",
    "tell me more",
    "read more",
    "read rest",
    "what else",
];
const WHAT_IS_WRONG: &[&str] = &[
    "whats wrong",
    "what is wrong",
    "whats missing",
    "what is missing",
    "whats problem",
    "what is problem",
    "whats left to do",
    "what is left to do",
    "why not solved",
    "why is it not solved",
    "why isnt it solved",
    "why isnt this solved",
    "why is this not solved",
    "why isnt it finished",
    "why isnt it done",
    "why am i not done",
    "why havent i won",
    "whats still wrong",
    "what is still wrong",
];
/// Stock phrases are known without these.
const PADDING: &[&str] = &["the", "please", "ok", "okay", "so", "now", "um", "uh", "thanks", "no"];
const ADDING: &[&str] = &[
    "and also",
    "and then",
    "and",
    "also",
    "then",
    "same for",
    "same with",
    "same at",
    "what about",
    "how about",
];
const REASON_FOLLOWS: &[&str] = &["because", "since", "cause", "cos"];
const ORDER_FOLLOWS: &[&str] =
    &["so", "therefore", "hence", "which means", "that means", "meaning"];
/// With one of these a reason is only supposed, and so is what follows from it.
const HEDGES: &[&str] =
    &["if", "unless", "suppose", "supposing", "assume", "maybe", "perhaps", "might", "not so"];
const ASKING: &[&str] = &[
    "is", "are", "does", "do", "has", "can", "what", "whats", "which", "where", "who", "why",
    "how", "read",
];
const REQUESTS: &[&str] = &[
    "next", "read", "show", "tell", "list", "what", "whats", "which", "where", "needs", "fewest",
    "free", "moves",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pronoun {
    It,
    /// As in “its row” and “that column”, where the name follows the noun.
    Its,
    There,
    Them,
}

/// A line as its words, each as it was typed and in a plain form. A puzzle's name has no plain form.
pub struct Wording(Vec<(String, String)>);

impl Wording {
    pub fn of(line: &str, names: &[String]) -> Self {
        let plain = |word: &str| -> String {
            word.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
        };
        let own: Vec<String> = names.iter().flat_map(|name| name.split(' ')).map(plain).collect();
        let word = |typed: &str| {
            let plain = plain(typed);
            (
                typed.to_owned(),
                if own.contains(&plain) && plain != "the" { "_".to_owned() } else { plain },
            )
        };
        Self(line.split_whitespace().map(word).collect())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(typed, _)| typed.as_str())
    }

    pub fn text(&self) -> String {
        self.words().collect::<Vec<_>>().join(" ").trim_end_matches(',').to_owned()
    }

    fn plain(&self, at: usize) -> &str {
        self.0.get(at).map_or("", |(_, plain)| plain)
    }

    fn part(&self, words: std::ops::Range<usize>) -> Self {
        Self(self.0[words].to_vec())
    }

    /// The end of the first of these phrases that stands at `at`.
    fn end_of(&self, phrases: &[&str], at: usize) -> Option<usize> {
        let stands =
            |phrase: &&&str| (at..).zip(phrase.split(' ')).all(|(at, word)| self.plain(at) == word);
        phrases.iter().find(stands).map(|phrase| at + phrase.split(' ').count())
    }

    fn gist(&self) -> Vec<&str> {
        let plain = (0..self.0.len()).map(|at| self.plain(at));
        plain.filter(|word| !word.is_empty() && !PADDING.contains(word)).collect()
    }

    fn is(&self, phrases: &[&str]) -> bool {
        phrases.contains(&self.gist().join(" ").as_str())
    }

    fn has_question_mark(&self) -> bool {
        self.words().any(|word| word.contains(QUESTION_MARKS))
    }

    pub fn asks(&self) -> bool {
        self.has_question_mark() || self.gist().first().is_some_and(|word| ASKING.contains(word))
    }

    pub fn is_again(&self) -> bool {
        self.is(AGAIN) && !self.has_question_mark()
    }

    pub fn is_the_other_way(&self) -> bool {
        self.is(OTHER_WAY) && !self.has_question_mark()
    }

    pub fn asks_for_more(&self) -> bool {
        self.is(MORE)
    }

    pub fn asks_what_is_wrong(&self) -> bool {
        self.is(WHAT_IS_WRONG)
    }

    /// “Read it” asks about the thing, where “say that again” asks for the words.
    pub fn is_about_reading(&self) -> bool {
        self.is(&[
            "read it",
            "describe it",
            "read them",
            "what is it",
            "whats there",
            "what is there",
        ])
    }

    pub fn is_a_request(&self) -> bool {
        self.gist().first().is_some_and(|word| REQUESTS.contains(word))
    }

    /// The term in “what is the squeeze”, and whether the line can only be asking for its meaning.
    pub fn term(&self) -> Option<(String, bool)> {
        let (term, is_sure) = match &self.gist()[..] {
            ["what", "does" | "do", term @ .., "mean"] | ["define" | "glossary", term @ ..] => {
                (term.to_vec(), true)
            }
            ["what", "is", "meant", "by", term @ ..] => (term.to_vec(), true),
            ["whats", term @ ..] | ["what", "is" | "are", term @ ..] => {
                (term.to_vec(), matches!(term, ["a" | "an", _, ..]))
            }
            _ => return None,
        };
        Some((term.join(" "), is_sure))
    }

    /// The words that “and d2” or “d2 too” adds.
    pub fn addition(&self) -> Option<String> {
        let lead = (0..self.0.len())
            .find(|&at| !PADDING.contains(&self.plain(at)) || self.plain(at) == "no")?;
        let start = self.end_of(ADDING, lead).unwrap_or(lead);
        let is_tail = |&at: &usize| self.end_of(&["too", "as well"], at) == Some(self.0.len());
        // In “bee too” it is a number.
        let tail = (start + 1..self.0.len()).find(is_tail).filter(|&at| {
            self.plain(at - 1).ends_with(char::is_numeric) || self.plain(at - 1) == "_"
        });
        let end = tail.unwrap_or(self.0.len());
        ((start > lead || tail.is_some()) && start < end).then(|| self.part(start..end).text())
    }

    /// The line's only pronoun, with its place.
    pub fn pronoun(&self) -> Option<(usize, Pronoun)> {
        let is_last =
            |at: usize| (at + 1..self.0.len()).all(|at| PADDING.contains(&self.plain(at)));
        let pronoun = |at: usize| match (self.plain(at), self.plain(at + 1)) {
            (
                "its" | "that" | "this",
                "row" | "column" | "region" | "branch" | "neighbours" | "neighbors" | "shadow",
            ) => Some(Pronoun::Its),
            ("the", "row" | "column" | "region") if is_last(at + 1) => Some(Pronoun::Its),
            ("it" | "that" | "him" | "her", _) | ("this", "" | "one" | "cell" | "tile") => {
                Some(Pronoun::It)
            }
            ("there" | "here", _) if is_last(at) => Some(Pronoun::There),
            ("them" | "those", _) => Some(Pronoun::Them),
            _ => None,
        };
        let found: Vec<_> = (0..self.0.len()).filter_map(|at| Some((at, pronoun(at)?))).collect();
        if let [only] = found[..] { Some(only) } else { None }
    }

    pub fn without(&self, at: usize) -> String {
        self.words()
            .enumerate()
            .filter(|word| word.0 != at)
            .map(|word| word.1)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The line with `name` in place of the pronoun at `at`.
    pub fn with(&self, at: usize, pronoun: Pronoun, name: &str) -> String {
        let has_noun =
            pronoun == Pronoun::Its || ["one", "cell", "tile"].contains(&self.plain(at + 1));
        let last = at + usize::from(has_noun);
        let ending = self.0[last].0.trim_start_matches(char::is_alphanumeric);
        let named = match pronoun {
            Pronoun::Its => format!("{} {name}{ending}", self.plain(last)),
            Pronoun::There => format!("at {name}{ending}"),
            Pronoun::It | Pronoun::Them => format!("{name}{ending}"),
        };
        let words =
            self.words().take(at).chain([named.as_str()]).chain(self.words().skip(last + 1));
        words.collect::<Vec<_>>().join(" ")
    }

    /// The order and the reason of “X because Y” or “Y, so X”, and whether the order comes second.
    pub fn order_and_reason(&self) -> Option<(Self, Self, bool)> {
        let all = self.0.len();
        if self.asks() || (0..all).any(|at| self.end_of(HEDGES, at).is_some()) {
            return None;
        }
        let joint = |phrases, at| Some((at, self.end_of(phrases, at).filter(|&end| end < all)?));
        // A reason takes a few words, where “ok so” and “b2 or so” have none.
        let leading = (3..all).rev().find_map(|at| joint(ORDER_FOLLOWS, at));
        match (1..all).find_map(|at| joint(REASON_FOLLOWS, at)) {
            Some((at, end)) if leading.is_none() => {
                Some((self.part(0..at), self.part(end..all), false))
            }
            Some(_) => None,
            None => leading.map(|(at, end)| (self.part(end..all), self.part(0..at), true)),
        }
    }

    /// Each way to part the line at “and” or “then”.
    pub fn halves(&self) -> Vec<(Self, Self)> {
        let all = self.0.len();
        let joint = |at: usize| {
            let end = self.end_of(&["and then", "and", "then"], at).filter(|&end| end < all)?;
            (self.plain(at - 1) != "and").then(|| (self.part(0..at), self.part(end..all)))
        };
        (1..all).filter_map(joint).collect()
    }
}
