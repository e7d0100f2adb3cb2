//! What the reader asks where it would otherwise have to guess, and the answers.

use serde::{Deserialize, Serialize};

use super::lexicon::{AUXILIARIES, root};
use super::tokens::{Token, tokenise};
use crate::games::logic::model::key;
use crate::puzzle::words::join;

/// Drafts store questions and answers, so their fields are a format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The words in doubt, as they were written.
    pub wording: String,
    pub about: About,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum About {
    /// The words between two items.
    Link,
    /// A comparison, with the ordered category that it may be about.
    Direction(String),
    /// The same, for one such as "next to" that has no direction.
    Distance(String),
    /// A bare "left of".
    Side,
    /// A pronoun or a misspelt label, and the labels that it could stand for.
    Name(String, Vec<String>),
    /// A sentence of the story that may change what the clues mean.
    Rule,
    /// A sentence outside the clues that may be one.
    Aside,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Together,
    Apart,
    Earlier,
    Later,
    Distance,
    Directly,
    Somewhere,
    Story,
    Rule,
    Clue,
    Item(String),
}

/// Each choice with its word in a file or a typed line, and its button.
const CHOICES: [(Choice, &str, &str); 10] = [
    (Choice::Together, "together", "They go together"),
    (Choice::Apart, "apart", "They do not"),
    (Choice::Earlier, "earlier", "Earlier"),
    (Choice::Later, "later", "Later"),
    (Choice::Distance, "distance", "Yes, in that order"),
    (Choice::Directly, "directly", "Directly"),
    (Choice::Somewhere, "somewhere", "Somewhere"),
    (Choice::Story, "story", "It is only story"),
    (Choice::Rule, "rule", "It changes the clues"),
    (Choice::Clue, "clue", "It is a clue"),
];

impl Choice {
    /// Its word, and its button.
    pub fn names(&self) -> (&str, &str) {
        match (self, CHOICES.iter().find(|(choice, ..)| choice == self)) {
            (Self::Item(label), _) => (label, label),
            (_, found) => found.map_or(("", ""), |&(_, word, button)| (word, button)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// What the wordings that it settles have in common.
    key: String,
    choice: Choice,
}

impl Answer {
    pub fn new(wording: &str, choice: Choice) -> Self {
        let is_exact =
            matches!(choice, Choice::Story | Choice::Rule | Choice::Clue | Choice::Item(_));
        Self { key: if is_exact { key(wording) } else { gist(wording) }, choice }
    }

    /// Reads a line such as `"is terrified of" means apart`.
    pub fn on_line(line: &str) -> Option<Self> {
        let (wording, word) = line.trim().strip_prefix(['"', '“'])?.rsplit_once(" means ")?;
        let known = CHOICES.into_iter().find(|choice| choice.1 == key(word).trim_end_matches('.'));
        let choice = known.map_or_else(|| Choice::Item(word.trim().to_owned()), |choice| choice.0);
        Some(Self::new(wording.strip_suffix(['"', '”'])?, choice))
    }
}

/// A wording without its tense, its articles and its amounts.
fn gist(wording: &str) -> String {
    let is_slight = |token: &Token| {
        token.is("the a an to of directly immediately somewhere sometime")
            || token.number.is_some()
            || AUXILIARIES.has(&token.word)
    };
    let telling = tokenise(wording).into_iter().filter(|token| !is_slight(token));
    let roots: Vec<String> = telling.map(|token| root(&token.word)).collect();
    if roots.is_empty() { key(wording) } else { roots.join(" ") }
}

impl Question {
    pub fn choices(&self) -> Vec<Choice> {
        match &self.about {
            About::Link => vec![Choice::Together, Choice::Apart],
            About::Direction(_) => vec![Choice::Earlier, Choice::Later],
            About::Distance(_) => vec![Choice::Distance],
            About::Side => vec![Choice::Directly, Choice::Somewhere],
            About::Name(_, labels) => labels.iter().cloned().map(Choice::Item).collect(),
            About::Rule => vec![Choice::Story, Choice::Rule],
            About::Aside => vec![Choice::Clue, Choice::Story],
        }
    }

    /// Every answer that would settle it. Two questions with the same ones are asked as one.
    pub fn answers(&self) -> Vec<Answer> {
        self.choices().into_iter().map(|choice| Answer::new(&self.wording, choice)).collect()
    }

    /// The last of these answers that settles it.
    pub fn answer(&self, given: &[Answer]) -> Option<Choice> {
        let own = self.answers();
        given.iter().rfind(|answer| own.contains(answer)).map(|answer| answer.choice.clone())
    }

    pub fn asked(&self) -> String {
        let words = format!("“{}”", self.wording);
        match &self.about {
            About::Link => format!("Does {words} mean that they go together, or that they do not?"),
            About::Direction(order) => {
                format!("Does {words} put its subject earlier or later in the order of {order}?")
            }
            About::Distance(order) => format!("Is {words} about the order of {order}?"),
            About::Side => format!("Does {words} mean directly, or somewhere on that side?"),
            About::Name(word, labels) => format!("In {words}, is “{word}” {}?", join(labels, "or")),
            About::Rule => format!("Is {words} only story, or does it change what the clues mean?"),
            About::Aside => format!("Is {words} a clue, or only story?"),
        }
    }

    /// The lines of which one would settle it in a file.
    pub fn settling_lines(&self) -> String {
        let line = |choice: &Choice| format!("`\"{}\" means {}`", self.wording, choice.names().0);
        join(self.choices().iter().map(line), "or")
    }
}
