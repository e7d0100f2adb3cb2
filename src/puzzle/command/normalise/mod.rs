//! Makes the many ways of saying a thing into one, before any game's grammar sees it.

mod dictation;
mod tokens;

pub use tokens::name_as_word;
use tokens::{Names, Token};

use super::grid::Bounds;

pub const QUESTION_MARKS: [char; 3] = ['?', '？', '¿'];

/// Runs of words, each with what it comes to. The first that fits is taken.
const IDIOMS: &[(&str, &str)] = &[
    ("what can i do", "what options"),
    ("what can i say", "what commands"),
    ("what do i do", "what options"),
    ("what should i do", "what options"),
    ("what now", "what options"),
    ("what did i do", "what history"),
    ("what did i just do", "what history"),
    ("what have i done", "what history"),
    ("how many moves", "what par"),
    ("am i right", "is correct"),
    ("is that right", "is correct"),
    ("is this right", "is correct"),
    ("i would like", "i want"),
    ("i will", "i"),
    ("i think", "i"),
    ("or not", "whether"),
    ("is not it", "whether"),
    ("does not it", "whether"),
    ("is it", "is whether"),
    ("yes or no", "whether"),
    ("true or false", "whether"),
    ("is anything but", "is not"),
    ("anything but", "except"),
    ("everything but", "except"),
    ("everything except", "except"),
    ("all but", "except"),
    ("all except", "except"),
    ("apart from", "except"),
    ("two times", "twice"),
    ("2 times", "twice"),
    ("three times", "thrice"),
    ("3 times", "thrice"),
    ("can only be", "is"),
    ("can not", "not"),
    ("could not", "not"),
    ("must not", "not"),
    ("anti - clockwise", "anticlockwise"),
    ("anti clockwise", "anticlockwise"),
    ("counter - clockwise", "anticlockwise"),
    ("counter clockwise", "anticlockwise"),
    ("x - ray", "xray"),
    ("full stop", "."),
    ("period", "."),
    ("comma", ","),
    ("question mark", "what"),
    ("&", "and"),
];

/// They say nothing, and may come before the word that makes a question.
const POLITE: &[&str] = &[
    "please", "thanks", "thank", "ok", "okay", "um", "umm", "uh", "er", "erm", "hmm", "oh", "so",
    "hey", "hi", "now", "just", "then", "also", "sorry", "actually", "alright",
];
const FILLER: &[&str] = &[
    "the",
    "an",
    "i",
    "me",
    "my",
    "we",
    "us",
    "our",
    "you",
    "your",
    "it",
    "its",
    "this",
    "that",
    "there",
    "here",
    "let",
    "want",
    "wanna",
    "like",
    "some",
    "currently",
    "still",
    "yet",
    "already",
    "must",
    "number",
];
/// As the first word, these make a question. Anywhere, they stand for “is”.
const AUXILIARIES: &[&str] =
    &["is", "are", "am", "was", "were", "does", "do", "did", "has", "have", "will", "shall"];
/// These make a question wherever they stand, and then have done their work.
const ASKING: &[&str] = &[
    "what", "which", "whose", "how", "when", "whether", "if", "wonder", "read", "tell", "show",
    "say", "describe", "list", "any", "anything", "can", "could", "may", "might", "should",
    "would", "maybe", "perhaps", "suppose",
];
/// These do too, and a grammar may tell them apart.
const ASKING_AND_KEPT: &[&str] = &["where", "who", "why", "many", "check"];
/// A grammar passes over those that mean nothing to it.
const SMALL_WORDS: &[&str] = &[
    "a", "is", "be", "of", "in", "on", "onto", "into", "at", "to", "for", "from", "with", "as",
    "and", "about",
];

pub fn is_small_word(word: &str) -> bool {
    SMALL_WORDS.contains(&word)
}

/// The words between two marks of punctuation.
#[derive(Debug)]
pub struct Clause {
    /// With only case, spacing and contractions tidied.
    pub typed: String,
    pub words: Vec<String>,
    /// It is put as a question.
    pub asks: bool,
    pub follows_comma: bool,
}

pub struct Normaliser {
    names: Names,
    coordinates: Option<Bounds>,
}

impl Normaliser {
    pub fn new(names: &[String], coordinates: Option<Bounds>) -> Self {
        Self { names: Names::new(names), coordinates }
    }

    pub fn clauses(&self, line: &str) -> Vec<Clause> {
        let tokens = self.names.mark(&tokens::split(line));
        let tokens = idioms(&tokens.into_iter().flat_map(uncontracted).collect::<Vec<_>>());
        let mut tokens = dictation::numbers(&tokens, |word| self.names.has(word));
        if let Some(bounds) = self.coordinates {
            tokens = dictation::ranges(&dictation::coordinates(&tokens, bounds));
        }
        // Where a move is a route, “then” leads on to its next place.
        let is_comma = |word: &str| word == "," || (word == "then" && self.coordinates.is_some());
        let is_end = |token: &Token| is_comma(token.plain()) || [".", ";"].contains(&token.plain());
        let (mut clauses, mut follows_comma) = (Vec::new(), false);
        for run in tokens.split_inclusive(is_end) {
            let end = run.last().filter(|token| is_end(token));
            let ends_in_comma = end.is_some_and(|token| is_comma(token.plain()));
            match clause(&run[..run.len() - usize::from(end.is_some())], follows_comma) {
                Some(clause) => {
                    clauses.push(clause);
                    follows_comma = ends_in_comma;
                }
                None => follows_comma &= ends_in_comma,
            }
        }
        // “B2 is a cat, no” has only lost its question mark.
        if let [.., before, last] = &mut clauses[..] {
            let states = before.words.iter().any(|word| word == "is");
            last.asks |=
                states && last.follows_comma && last.typed == "no" && !self.names.has("no");
        }
        clauses
    }
}

/// “isn't” as “is not”, with or without its apostrophe.
fn uncontracted(token: Token) -> Vec<Token> {
    const ENDINGS: [(&str, &str); 7] = [
        ("n't", "not"),
        ("'s", "is"),
        ("'re", "are"),
        ("'m", "am"),
        ("'ve", "have"),
        ("'ll", "will"),
        ("'d", "would"),
    ];
    let words = match token.plain() {
        "can't" | "cant" | "cannot" => Some(("can", "not")),
        "won't" => Some(("will", "not")),
        "let's" | "lets" => Some(("let", "us")),
        word @ ("isnt" | "doesnt" | "dont" | "didnt" | "arent") => {
            Some((&word[..word.len() - 2], "not"))
        }
        word @ ("whats" | "wheres" | "whos" | "hows") => Some((&word[..word.len() - 1], "is")),
        word => ENDINGS.iter().find_map(|&(end, full)| Some((word.strip_suffix(end)?, full))),
    };
    match words {
        Some((first, second)) => vec![Token::word(first), Token::word(second)],
        None => vec![token],
    }
}

fn idioms(mut tokens: &[Token]) -> Vec<Token> {
    let mut read: Vec<Token> = Vec::new();
    while let Some(first) = tokens.first() {
        let opens = |idiom: &str| {
            idiom
                .split(' ')
                .enumerate()
                .all(|(at, word)| tokens.get(at).is_some_and(|it| it.plain() == word))
        };
        // “Can't I cross it” asks, where “it can't be” tells.
        let begins = read.last().is_none_or(|last| [",", ".", ";"].contains(&last.plain()));
        match IDIOMS.iter().find(|&&(idiom, meaning)| opens(idiom) && !(begins && meaning == "not"))
        {
            Some((idiom, meaning)) => {
                read.extend(meaning.split(' ').map(Token::word));
                tokens = &tokens[idiom.split(' ').count()..];
            }
            None => {
                read.push(first.clone());
                tokens = &tokens[1..];
            }
        }
    }
    read
}

/// `None` for one that says nothing.
fn clause(tokens: &[Token], follows_comma: bool) -> Option<Clause> {
    let is_in = |list: &[&str], token: &Token| list.contains(&token.plain());
    // After a comma, “and is rugby” goes on from the clause before.
    let is_lead_in =
        |token: &&Token| is_in(POLITE, token) || (!follows_comma && is_in(&["and", "but"], token));
    let first = tokens.iter().find(|token| !is_lead_in(token))?;
    let asks = is_in(AUXILIARIES, first)
        || first.plain() == "must"
        || tokens.iter().any(|token| is_in(ASKING, token) || is_in(ASKING_AND_KEPT, token));
    let mut words: Vec<String> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        // “I” is also a column.
        let is_column =
            token.plain() == "i" && words.iter().any(|word| word.starts_with("col")) && at > 0;
        if is_in(AUXILIARIES, token) {
            words.push("is".to_owned());
        } else if is_column
            || ![POLITE, FILLER, ASKING, &["-"]].iter().any(|list| is_in(list, token))
        {
            words.push(token.text.clone());
        }
    }
    // As in “a1 and then b2”.
    words.pop_if(|last| last == "and" && tokens.last().is_some_and(|token| !token.is_name));
    let typed = tokens.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ");
    (asks || !words.is_empty()).then_some(Clause { typed, words, asks, follows_comma })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(names: &[&str], line: &str) -> String {
        let names: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
        let clauses = Normaliser::new(&names, Some(Bounds { rows: 26, cols: 9 })).clauses(line);
        clauses.iter().map(|clause| clause.words.join("_")).collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn lines_are_forgiving_about_case_spaces_punctuation_and_dictation() {
        for (line, expected) in [
            ("  X A1 – A5,b2. ", "x_a1-a5 | b2"),
            ("$1,000 is dog, a1:b2?", "$1,000_is_dog | a1-b2"),
            ("Um, please cross “be two” to sea for.", "cross_b2-c4"),
            ("India twenty-one and R3C4", "i21_and_d3"),
            ("the 3rd row, columns bravo to eye", "row_3 | columns_b-i"),
            ("it isn’t a cat", "is_not_a_cat"),
        ] {
            assert_eq!(tidied(&[], line), expected, "{line}");
        }
    }

    #[test]
    fn a_name_is_one_word_whatever_its_words_could_mean() {
        let names = ["One", "Please, Sir", "St. John’s", "Café", "-5", "5"];
        assert_eq!(
            tidied(&names, "one, please, sir is st john's; cafe -5 five"),
            "one | please , sir_is_st . john's | café_- 5_5"
        );
    }
}
