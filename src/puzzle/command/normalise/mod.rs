//! Makes the many ways of saying a thing into one, before any game's grammar sees it.

mod dictation;
mod tokens;

use tokens::Names;
pub use tokens::{Token, as_typed, name_as_word};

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
    ("i am going to", "i will"),
    ("thank you", "thanks"),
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

/// These say nothing, wherever they stand.
const SILENT: &[&str] = &["the", "please", "um", "umm", "uh", "er", "erm"];
/// And these say nothing at the start of a clause, or at its end.
const OPENERS: &[&str] =
    &["ok", "okay", "alright", "so", "hey", "hi", "now", "just", "then", "thanks"];
const CLOSERS: &[&str] = &["thanks", "now", "then", "and"];
/// A question may do without these and `FILLER`, but a move's grammar must account for each. They
/// may come before the word that makes a question.
const ASIDES: &[&str] = &["hmm", "oh", "also", "sorry", "actually"];
const FILLER: &[&str] = &[
    "think",
    "one",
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
/// A line that opens with one of these plainly asks.
const QUESTION_OPENINGS: &[&str] = &[
    "what", "which", "whose", "how", "when", "where", "who", "why", "read", "tell", "show", "say",
    "describe", "list", "any", "anything", "check",
];
/// And so does one that opens with these or an auxiliary, unless it is a request: “can you put…”.
const MODALS: &[&str] = &["can", "could", "may", "might", "should", "would", "must"];
/// They add nothing to a phrase's meaning, though a move's grammar allows each only in its place.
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
    pub text: String,
    /// Every word that says something.
    pub tokens: Vec<Token>,
    /// The chief words among those.
    pub words: Vec<String>,
    /// It is put as a question.
    pub asks: bool,
    /// It is no plain question, so whoever typed it may expect a move.
    pub may_expect_a_move: bool,
    /// The comma or “then” before it.
    pub comma: Option<Token>,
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
        let has_question_mark = line.contains(QUESTION_MARKS);
        let (mut clauses, mut comma) = (Vec::new(), None);
        for run in tokens.split_inclusive(is_end) {
            let end = run.last().filter(|token| is_end(token));
            let next_comma = end.filter(|token| is_comma(token.plain()));
            let next_comma =
                next_comma.map(|token| Token::reading(",", std::slice::from_ref(token)));
            match clause(
                &run[..run.len() - usize::from(end.is_some())],
                comma.clone(),
                has_question_mark,
            ) {
                Some(clause) => {
                    clauses.push(clause);
                    comma = next_comma;
                }
                None => comma = comma.and(next_comma),
            }
        }
        // “B2 is a cat, no” has only lost its question mark.
        if let [.., before, last] = &mut clauses[..] {
            let states = before.words.iter().any(|word| word == "is");
            last.asks |=
                states && last.comma.is_some() && last.text == "no" && !self.names.has("no");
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
        Some((first, second)) => {
            [first, second].map(|word| Token::reading(word, std::slice::from_ref(&token))).into()
        }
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
                let (own, rest) = tokens.split_at(idiom.split(' ').count());
                read.extend(meaning.split(' ').map(|word| Token::reading(word, own)));
                tokens = rest;
            }
            None => {
                read.push(first.clone());
                tokens = &tokens[1..];
            }
        }
    }
    read
}

fn is_in(list: &[&str], token: &Token) -> bool {
    list.contains(&token.plain())
}

impl Token {
    /// Whether it is left out of a clause's chief words.
    pub fn is_aside(&self) -> bool {
        [SILENT, OPENERS, ASIDES, FILLER, ASKING, &["-", ","]].iter().any(|list| is_in(list, self))
    }

    pub fn is_silent(&self) -> bool {
        is_in(SILENT, self)
    }

    pub fn is_auxiliary(&self) -> bool {
        is_in(AUXILIARIES, self)
    }

    /// Whether it is a number only by its sound, as “for” is.
    pub fn is_homophone(&self) -> bool {
        self.text != self.typed && dictation::by_sound(&self.typed).is_some()
    }
}

/// `None` for one that says nothing.
fn clause(all: &[Token], comma: Option<Token>, has_question_mark: bool) -> Option<Clause> {
    let says = |list, token: &Token| !token.is_silent() && !is_in(list, token);
    // The whole of “the third row” is quoted, so an article at the start stays.
    let start = all.iter().position(|token| token.plain() == "the" || says(OPENERS, token))?;
    let tokens = all.get(start..=all.iter().rposition(|token| says(CLOSERS, token))?)?;
    // After a comma, “and is rugby” goes on from the clause before.
    let is_lead_in = |token: &&Token| {
        is_in(ASIDES, token)
            || !says(OPENERS, token) && token.plain() != "the"
            || (comma.is_none() && is_in(&["and", "but"], token))
    };
    let mut opening = tokens.iter().skip_while(is_lead_in).map(Token::plain);
    let [first, second] = [opening.next(), opening.next()].map(Option::unwrap_or_default);
    let is_inverted = AUXILIARIES.contains(&first) || MODALS.contains(&first);
    let asks = is_inverted
        || tokens.iter().any(|token| is_in(ASKING, token) || is_in(ASKING_AND_KEPT, token));
    let is_of_a_sentence = |token: &Token| {
        token.is_auxiliary()
            || (token.is_aside() && !token.is_silent() && !is_in(&["-", "i"], token))
            || is_in(&["not", "no", "to", "at", "on", "go", "goes", "back"], token)
    };
    let may_expect_a_move = match is_inverted {
        true => (first, second) == ("have", "the") || ["i", "you", "we", "not"].contains(&second),
        false => {
            !has_question_mark
                && !QUESTION_OPENINGS.contains(&first)
                && tokens.iter().any(is_of_a_sentence)
        }
    };
    let mut words: Vec<String> = Vec::new();
    for token in tokens {
        // “I” is also a column.
        let is_column = token.plain() == "i" && words.iter().any(|word| word.starts_with("col"));
        if token.is_auxiliary() {
            words.push("is".to_owned());
        } else if is_column || !token.is_aside() {
            words.push(token.text.clone());
        }
    }
    let text = all.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ");
    (!tokens.is_empty()).then(|| Clause {
        text,
        tokens: tokens.to_vec(),
        words,
        asks,
        may_expect_a_move,
        comma,
    })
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
