//! The English words that the reader knows, from `content/logic/english.txt`, and their forms.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::tokens::Token;

const ENGLISH: &str = include_str!("../../../../../content/logic/english.txt");

fn lines(section: &str) -> impl Iterator<Item = &'static str> + use<> {
    let heading = format!("[{section}]");
    let lines = ENGLISH.lines().skip_while(move |line| *line != heading).skip(1);
    lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with('#'))
}

/// A section with a row on each line, whose cells are parted by semicolons.
pub fn table<Row: DeserializeOwned>(section: &str) -> Vec<Row> {
    let cell = |text: &str| serde_json::from_str(text).unwrap_or(Value::from(text.trim()));
    let row = |line: &str| serde_json::from_value(line.split(';').map(cell).collect());
    lines(section).map(row).collect::<Result<_, _>>().expect("the word tables are well formed")
}

/// A section that is a set of words.
pub struct WordList(&'static str, OnceLock<HashSet<&'static str>>);

macro_rules! word_lists {
    ($($name:ident)*) => {
        $(pub static $name: WordList = WordList(stringify!($name), OnceLock::new());)*
    };
}

word_lists!(
    VERBS_OF_ANY_KIND VERBS_OF_HAVING VERBS_OF_LIKING VERBS_OF_WORKING
    VERBS_OF_PLACE VERBS_OF_AMOUNT VERBS_OF_STAYING VERBS_OF_PASSING VERBS_OF_BEING PHRASES PHRASES_OF_GIVING PHRASES_OF_PLACE GENERAL_NOUNS CREDITS
    DISLIKES AVERSIONS ADVERBS ADJECTIVES MEASURES PEOPLE PEERS GENDERS KINDS_OF_PEOPLE PLACES WHOLES
    THINGS UNREADABLE LIES SHAPES DIRECTIONS PLAIN_STORY TASKS SCENE COPULAS AUXILIARIES PREPOSITIONS
    FUNCTION_WORDS INCOME OUTLAY NEXT_TO ENDS LEFT_END RIGHT_END POSITIONS NO_LABELS FILLER TEXT QUESTION_WORDS QUALIFIERS POINTERS SCENERY ABBREVIATIONS FAMILIES GATHERED HOMES TITLES VERBS_OF_ENDING
    VERBS_OF_PLANNING VERBS_OF_RESULT VERBS_OF_PARTING BODY_WORDS ROWS
);

impl WordList {
    pub fn entries(&self) -> &HashSet<&'static str> {
        self.1.get_or_init(|| {
            lines(&self.0.to_lowercase().replace('_', " "))
                .flat_map(str::split_whitespace)
                .collect()
        })
    }

    pub fn has(&self, word: &str) -> bool {
        self.entries().contains(word)
    }

    /// In the singular or the plural.
    pub fn has_noun(&self, word: &str) -> bool {
        singulars(word).any(|form| self.has(&form))
    }

    pub fn has_verb(&self, word: &str) -> bool {
        stems(word).iter().any(|stem| self.has(stem))
    }

    /// Where the longest entry that stands at `at` ends. Its first word may be in any form.
    pub fn end(&self, tokens: &[Token], at: usize) -> Option<usize> {
        self.longest(stems(&tokens.get(at)?.word), tokens, at)
    }

    pub fn exact_end(&self, tokens: &[Token], at: usize) -> Option<usize> {
        self.longest(vec![tokens.get(at)?.word.clone()], tokens, at)
    }

    fn longest(&self, mut phrases: Vec<String>, tokens: &[Token], at: usize) -> Option<usize> {
        let mut found = None;
        for end in at + 1..=tokens.len().min(at + 5) {
            found = phrases.iter().any(|phrase| self.has(phrase)).then_some(end).or(found);
            let next = tokens.get(end).map_or("", |token| &token.word);
            phrases.iter_mut().for_each(|phrase| phrase.extend(["_", next]));
        }
        found
    }
}

pub fn is_function_word(word: &str) -> bool {
    AUXILIARIES.has(word) || PREPOSITIONS.has(word) || FUNCTION_WORDS.has(word)
}

pub fn is_plain_verb(word: &str) -> bool {
    let lists =
        [&VERBS_OF_HAVING, &VERBS_OF_LIKING, &VERBS_OF_WORKING, &VERBS_OF_PLACE, &VERBS_OF_AMOUNT];
    stems(word).iter().any(|stem| lists.iter().any(|list| list.has(stem)))
}

/// The verbs that suit a category with this `noun`, if it is an everyday one.
pub fn verbs_of_kind(noun: &str) -> Option<&'static str> {
    static KINDS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| table("kinds"));
    let kind = KINDS.iter().find(|(names, _)| names.split(' ').any(|it| is_same_noun(it, noun)));
    kind.map(|(_, verbs)| verbs.as_str())
}

/// Whether the word is a form of one of these, which are parted by spaces.
pub fn is_form_of(word: &str, words: &str) -> bool {
    stems(word).iter().any(|stem| words.split(' ').any(|own| own == stem))
}

/// Whether a noun names a thing that nothing else can be: a shirt, but not a colour.
pub fn is_particular(noun: &str) -> bool {
    (THINGS.has_noun(noun) || PLACES.has_noun(noun)) && !GENERAL_NOUNS.has_noun(noun)
}

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// From 0, for the whole name or its first three or more letters.
pub fn month(word: &str) -> Option<usize> {
    MONTHS.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
}

pub fn weekday(word: &str) -> Option<usize> {
    WEEKDAYS.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
}

/// The word itself, and whatever it could be the plural of.
pub fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: &str = "> s> ses>s xes>x zes>z hes>h oes>o ies>y ves>f ves>fe men>man mice>mouse \
        geese>goose feet>foot children>child";
    static PAIRS: LazyLock<Vec<(&str, &str)>> =
        LazyLock::new(|| ENDINGS.split(' ').filter_map(|pair| pair.split_once('>')).collect());
    PAIRS.iter().filter_map(move |(plural, singular)| {
        Some(word.strip_suffix(plural)?.to_owned() + singular)
            .filter(|form| plural.is_empty() || form.len() >= 2)
    })
}

pub fn is_same_noun(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    // Most pairs of words are told apart here, without the cost of their singulars.
    let could_be_plural = |word: &str| word.ends_with(['s', 'n', 'e', 't']);
    short == long
        || (short.bytes().next() == long.bytes().next()
            && long.len() - short.len() <= 3
            && (could_be_plural(long) || could_be_plural(short))
            && (singulars(long).any(|form| form == short) || singulars(short).any(|f| f == long)))
}

/// The first word of this one's family, or else itself.
fn family(word: &str) -> &str {
    static FIRSTS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let first = |family: &'static str| family.split('_').next().unwrap_or(family);
        let pairs = |&family: &&'static str| family.split('_').map(move |it| (it, first(family)));
        FAMILIES.entries().iter().flat_map(pairs).collect()
    });
    FIRSTS.get(word).copied().unwrap_or(word)
}

/// The word itself, and whatever it could be an inflection of. Unlike `root`, it keeps "hated" from "hat".
pub fn stems(word: &str) -> Vec<String> {
    let mut stems: Vec<String> = singulars(word).chain([family(word).to_owned()]).collect();
    stems.extend(word.strip_suffix("ied").map(|stem| format!("{stem}y")));
    for stem in ["ed", "ing", "ings"].iter().filter_map(|ending| word.strip_suffix(ending)) {
        let is_vowel = |letter: &u8| b"aeiouwxy".contains(letter);
        stems.push(format!("{stem}e"));
        match stem.as_bytes() {
            [first, vowel, last] if !is_vowel(first) && is_vowel(vowel) && !is_vowel(last) => {}
            [_, _, .., a, b] if a == b && a.is_ascii() => {
                stems.extend([stem, &stem[..stem.len() - 1]].map(str::to_owned));
            }
            _ => stems.push(stem.to_owned()),
        }
    }
    stems
}

/// Whether a verb is in a form that can follow "was": "eaten", "put", "born".
pub fn is_past(word: &str) -> bool {
    let is_irregular = family(word) != word && !word.ends_with('s');
    word.ends_with("ed") || is_irregular || ["set", "put", "read", "run", "cast"].contains(&word)
}

/// What the forms of a word share: "paints", "painter" and "painting" all give "paint".
pub fn root(word: &str) -> String {
    const ENDINGS: &str =
        "ists ings ians ions ers ist ing ian ion ies ied ish ese ern er ed es an ia s";
    let word = family(word);
    let mut stems = ENDINGS.split(' ').filter_map(|ending| word.strip_suffix(ending));
    let stem = stems.find(|stem| stem.len() >= 3).unwrap_or(word);
    let mut letters: Vec<char> = stem.chars().collect();
    if letters.len() > 3 && letters.last().is_some_and(|&last| "aeioy".contains(last)) {
        letters.pop();
    }
    // As in "knitting".
    if matches!(letters[..], [_, _, .., a, b] if a == b) {
        letters.pop();
    }
    letters.into_iter().collect()
}
