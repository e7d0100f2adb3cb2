//! Refusals, and the word that was perhaps meant.

use super::{Phrase, controls};
use crate::puzzle::words::{self, quoted};

/// A word that needs more edits than this is no misspelling, however long it is.
const MOST_SLIPS: usize = 20;

/// Never suggested: each throws work away, or turns a meaning round.
const RISKY: &[&str] = &[
    "restart", "reset", "redo", "apply", "clear", "cleared", "erase", "remove", "removed",
    "delete", "empty", "blank", "uncross", "unlock", "untick", "unticked", "not", "nor", "neither",
    "never", "except", "yes",
];

/// Why a phrase cannot be carried out: a sentence that names the word and suggests the right one.
#[derive(Debug, PartialEq, Eq)]
pub struct Misread(pub String);

impl Misread {
    /// `word` is none of `known`. One of them, or of the shared words, is suggested if it alone is
    /// near. It must begin alike, which opposites such as “east” and “west” do not.
    pub fn unknown<'a>(
        phrase: Phrase<'_>,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let typed = quoted(phrase.typed(word));
        Self(match word {
            "why" => format!(
                "{typed} takes “not” and a move, as in “why not b2”. “Explain” gives a hint’s reason."
            ),
            "before" if phrase.words == [word] => {
                format!("{typed} was not read as a cell. If you mean one, type “b4”.")
            }
            _ if controls::knows(word) => format!(
                "{typed} does not go with the rest of that line. Type “help” for the commands."
            ),
            _ => return Self::slip(word, &typed, known),
        })
    }

    fn slip<'a>(word: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let mut near: Vec<(usize, &str)> = (known.into_iter().chain(controls::suggestions()))
            .filter(|known| !RISKY.contains(known) && known.chars().any(char::is_alphabetic))
            .filter_map(|known| Some((slips(word, &known.to_lowercase())?, known)))
            .collect();
        near.sort_unstable();
        near.dedup_by(|a, b| a.1.eq_ignore_ascii_case(b.1));
        // Of “cat” and “cats”, either will do.
        let is_rival = |best: &str, other: &str| !other.starts_with(best);
        let nearest = near.first().filter(|&&(least, best)| {
            !near[1..].iter().any(|&(slips, other)| slips == least && is_rival(best, other))
        });
        Self(match nearest {
            Some((_, known)) => format!("{typed} is not a word here. Did you mean “{known}”?"),
            None => format!("{typed} is not a word here. Type “help” for the commands."),
        })
    }

    /// Shows each reading as a line that has only that one.
    pub fn two_readings(readings: [String; 2]) -> Self {
        let readings = words::join(readings.iter().map(|reading| format!("“{reading}”")), "or");
        Self(format!("That can be read in two ways. Type {readings}."))
    }
}

/// How many slips of the hand turn `known` into `word`, if they are few enough to be slips.
fn slips(word: &str, known: &str) -> Option<usize> {
    let (typed, meant): (Vec<char>, Vec<char>) = (word.chars().collect(), known.chars().collect());
    let most = (meant.len() / 4).clamp(1, MOST_SLIPS);
    let is_swapped = typed.get(1) == meant.first() && typed.first() == meant.get(1);
    // The distance is slow to find, and is never less than the difference in length.
    let is_near = (typed.first() == meant.first() || is_swapped)
        && meant.len() > 2
        && typed.len().abs_diff(meant.len()) <= most;
    let distance = is_near.then(|| strsim::damerau_levenshtein(word, known))?;
    (1..=most).contains(&distance).then_some(distance)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suggested(word: &str, known: &[&'static str]) -> Option<String> {
        let Misread(said) = Misread::slip(word, word, known.iter().copied());
        Some(said.split_once("Did you mean ")?.1.trim_matches(['“', '”', '?']).to_owned())
    }

    #[test]
    fn a_slip_gets_a_suggestion_and_nonsense_does_not() {
        assert_eq!(suggested("corss", &["cross"]).unwrap(), "cross");
        assert_eq!(suggested("udno", &[]).unwrap(), "undo");
        assert_eq!(suggested("zzzzz", &["cross"]), None);
    }

    #[test]
    fn a_suggestion_is_never_destructive_opposite_or_a_toss_up() {
        let known = ["honey", "neither", "clear", "unlock", "lock", "west", "≠", "bat", "bag"];
        for word in ["restar", "rego", "done", "either", "clean", "unlok", "nest", "5", "bap"] {
            assert_eq!(suggested(word, &known), None, "{word}");
        }
    }
}
