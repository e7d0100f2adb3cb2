//! The shapes that a line must have before it may change anything.
//!
//! A game works out a phrase's meaning from its chief words. That would make a move of "d1 is right",
//! so a move must also fit the game's grammar from its first word to its last.
//!
//! A grammar is a text of rules, `name = …`, in which an indented line goes on from the one before.
//!
//! | Written | Fits |
//! |---|---|
//! | `put/place` | One of those symbols. A word in capitals is a class, such as `CELL`. |
//! | `<name>` | A rule above it, or one of `shared.grammar`. |
//! | `a \| b` | Either. |
//! | `( )`, `[ ]`, `{ }` | What is inside: once, at most once, or any number of times. |
//!
//! A comma in the phrase may be passed over.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

const SHARED_RULES: &str = include_str!("shared.grammar");

enum Pattern {
    Symbol(Vec<String>),
    Sequence(Vec<Arc<Pattern>>),
    Choice(Vec<Arc<Pattern>>),
    Optional(Arc<Pattern>),
    Repeated(Arc<Pattern>),
}

type Rules = HashMap<String, Arc<Pattern>>;
/// Places in a phrase, each the number of symbols before it. They are in order, and all differ.
type Places = Vec<usize>;

fn sorted(places: impl Iterator<Item = usize>) -> Places {
    let mut places: Places = places.collect();
    places.sort_unstable();
    places.dedup();
    places
}

pub struct Grammar {
    text: &'static str,
    rules: OnceLock<Rules>,
}

impl Grammar {
    pub const fn new(text: &'static str) -> Self {
        Self { text, rules: OnceLock::new() }
    }

    /// Whether a rule accounts for every one of the symbols.
    pub fn fits(&self, rule: &str, symbols: &[&str]) -> bool {
        let rules = self.rules.get_or_init(|| read_rules(&[SHARED_RULES, self.text].concat()));
        rules[rule].ends(symbols, &[0]).contains(&symbols.len())
    }
}

impl Pattern {
    /// Every place at which the pattern can end, if it begins at one of `starts`.
    fn ends(&self, symbols: &[&str], starts: &[usize]) -> Places {
        match self {
            _ if starts.is_empty() => Places::new(),
            Self::Symbol(wanted) => {
                let fits =
                    |&at: &usize| symbols.get(at).is_some_and(|it| wanted.iter().any(|w| w == it));
                let past_comma = |at: usize| at + usize::from(symbols.get(at) == Some(&","));
                sorted(
                    starts
                        .iter()
                        .flat_map(|&at| [at, past_comma(at)])
                        .filter(fits)
                        .map(|at| at + 1),
                )
            }
            Self::Sequence(parts) => match parts.split_first() {
                Some((first, rest)) => (rest.iter())
                    .fold(first.ends(symbols, starts), |reached, part| {
                        part.ends(symbols, &reached)
                    }),
                None => starts.to_vec(),
            },
            Self::Choice(options) => sorted(options.iter().flat_map(|it| it.ends(symbols, starts))),
            Self::Optional(inner) => {
                sorted(starts.iter().copied().chain(inner.ends(symbols, starts)))
            }
            Self::Repeated(inner) => {
                let (mut reached, mut latest) = (starts.to_vec(), inner.ends(symbols, starts));
                while !latest.is_empty() {
                    latest.retain(|at| {
                        reached.binary_search(at).map_err(|free| reached.insert(free, *at)).is_err()
                    });
                    latest = inner.ends(symbols, &latest);
                }
                reached
            }
        }
    }
}

/// The text is the program's own, so a fault in it panics, and any test of a typed move finds it.
fn read_rules(text: &str) -> Rules {
    let lines: Vec<&str> =
        text.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    let mut rules = Rules::new();
    for rule in lines.join("\n").replace("\n ", " ").lines().filter(|rule| !rule.is_empty()) {
        let (name, body) = rule.split_once(" = ").expect("a rule has a name");
        let spaced = "()[]{}"
            .chars()
            .fold(body.to_owned(), |text, mark| text.replace(mark, &format!(" {mark} ")));
        let pattern = read_choice(&mut spaced.split_whitespace(), "", &rules);
        rules.insert(format!("<{name}>"), pattern);
    }
    rules
}

/// Reads up to the bracket `closing`, or with none to the end.
fn read_choice<'a>(
    terms: &mut impl Iterator<Item = &'a str>,
    closing: &str,
    rules: &Rules,
) -> Arc<Pattern> {
    let (mut options, mut parts) = (Vec::new(), Vec::new());
    loop {
        let part = match terms.next().unwrap_or_default() {
            term if term == "|" || term == closing => {
                options.push(Arc::new(Pattern::Sequence(std::mem::take(&mut parts))));
                if term == closing {
                    return Arc::new(Pattern::Choice(options));
                }
                continue;
            }
            "" | ")" | "]" | "}" => panic!("a grammar's brackets do not pair"),
            "(" => read_choice(terms, ")", rules),
            "[" => Arc::new(Pattern::Optional(read_choice(terms, "]", rules))),
            "{" => Arc::new(Pattern::Repeated(read_choice(terms, "}", rules))),
            name if name.starts_with('<') => rules[name].clone(),
            symbols => Arc::new(Pattern::Symbol(symbols.split('/').map(str::to_owned).collect())),
        };
        parts.push(part);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_must_account_for_every_symbol() {
        let grammar =
            Grammar::new("list = N {[and] N}\nmove = put/set <list>\n  | (a | an) N [now]\n");
        let fits = |line: &str| grammar.fits("<move>", &line.split(' ').collect::<Vec<_>>());
        assert!(["put N", "set N , N and N", "an N now"].into_iter().all(fits));
        assert!(!["put", "put N and", "N", "so put N", "a N now now"].into_iter().any(fits));
    }
}
