//! Whether a phrase is wholly a move, with every word in its place.

use super::vocabulary::{Token, Vocabulary};
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Item, ORDERED};
use crate::games::logic::model::position::Mark;
use crate::puzzle::command::{Grammar, Misread, Phrase};
use crate::puzzle::words::quoted;

static GRAMMAR: Grammar = Grammar::new(include_str!("moves.grammar"));

pub fn check_ticks(phrase: Phrase<'_>, is_number: impl Fn(&str) -> bool) -> Result<(), Misread> {
    let symbols =
        phrase.spoken().map(|word| if is_number(&word.text) { "NUMBER" } else { &word.text });
    match phrase.fits(&GRAMMAR, "<ticks>", &symbols.collect::<Vec<_>>()) {
        true => Ok(()),
        false => {
            Err(phrase.not_a_move("Type “tick 1” to tick off a clue, or “clue 1” to hear it."))
        }
    }
}

/// Each word's symbol in the grammar, with its meaning. A word that the grammar leaves out has none.
type Symbols<'a> = Vec<(&'a str, Option<Token>)>;

fn symbols<'a>(vocabulary: &Vocabulary, phrase: Phrase<'a>) -> Symbols<'a> {
    let spoken: Vec<_> = phrase.spoken().collect();
    let words: Vec<&str> = spoken.iter().map(|word| word.text.as_str()).collect();
    let is_sentence = spoken.iter().any(|word| {
        word.is_auxiliary()
            || word.text == "not"
            || vocabulary.category_of_verb(&word.text).is_some()
    });
    let is_ordered = |item: Item| item.category() == ORDERED;
    let (mut read, mut at) = (Symbols::new(), 0);
    while let Some(&word) = spoken.get(at) {
        let (length, token) = vocabulary.opening(&words[at..]);
        // In “the chef won” no number is expected.
        let is_misheard = word.is_homophone() && read.last().is_some_and(|last| last.0 == "ITEM");
        let before = read.last().filter(|last| last.0 == "ITEM").and_then(|last| last.1?.item());
        let after =
            || words.get(at + 1).and_then(|_| vocabulary.opening(&words[at + 1..]).1?.item());
        // “The last one”, “has one key” and “second last” each name one item, and not two.
        let is_part_of_another = match word.typed.as_str() {
            typed if word.is_name && typed == word.text => false,
            "one" => is_sentence && (before.is_some() || after().is_some_and(|it| !is_ordered(it))),
            "last" => before.is_some_and(is_ordered),
            typed => typed.ends_with(" to last"),
        };
        let symbol = match token {
            Some(Token::Item(_)) if !is_misheard && !is_part_of_another => "ITEM",
            Some(Token::Cell(..)) => "CELL",
            Some(Token::Category(_)) => "",
            _ if word.is_auxiliary() => "VERB",
            // In “lifts off” it is a part of the theme's verb, and elsewhere it may deny.
            _ if word.text == "off"
                && at > 0
                && !spoken[at - 1].is_auxiliary()
                && read.last().is_some_and(|it| it.0 == "VERB") =>
            {
                ""
            }
            _ if Vocabulary::is_keyword(&word.text) => &word.text,
            Some(Token::Is) => "VERB",
            Some(Token::Filler) => "",
            _ => &word.text,
        };
        // A verb of the theme says which category its object is in, as that category's name does.
        let token = vocabulary
            .category_of_verb(&word.text)
            .map(Token::Category)
            .filter(|_| symbol == "VERB")
            .or(token);
        read.push((symbol, token));
        at += length;
    }
    read.dedup_by(|a, b| a.0 == "ITEM" && a == b);
    read
}

fn for_grammar<'a>(read: &Symbols<'a>) -> Vec<&'a str> {
    read.iter().map(|it| it.0).filter(|symbol| !symbol.is_empty()).collect()
}

/// Whether every word of a question is accounted for, so that a yes or a no cannot be to another.
pub fn is_yes_no(vocabulary: &Vocabulary, phrase: Phrase<'_>) -> bool {
    GRAMMAR.fits("<yes-no>", &for_grammar(&symbols(vocabulary, phrase)))
}

pub fn check_marks(
    puzzle: &Puzzle,
    vocabulary: &Vocabulary,
    phrase: Phrase<'_>,
) -> Result<(), Misread> {
    let read = symbols(vocabulary, phrase);
    let symbols = for_grammar(&read);
    if let Some(misread) =
        in_another_category(puzzle, &read).or_else(|| run_together(puzzle, &read))
    {
        return Err(misread);
    }
    if phrase.fits(&GRAMMAR, "<marks>", &symbols) && !GRAMMAR.fits("<one-is-not>", &symbols) {
        return Ok(());
    }
    let named: Vec<Item> = read.iter().filter_map(|it| it.1?.item()).collect();
    let pair = named.iter().find(|item| item.category() != named[0].category());
    let [one, other] = pair
        .map_or(puzzle.example_items(), |&other| [named[0], other].map(|item| puzzle.label(item)));
    Err(phrase.not_a_move(&format!(
        "Type “{one} is {other}”, “{one} not {other}” or “read {one} {other}”."
    )))
}

/// “The doctor drinks orange” is not about the orange door.
fn in_another_category(puzzle: &Puzzle, read: &[(&str, Option<Token>)]) -> Option<Misread> {
    let mut expected = None;
    for &(symbol, token) in read.iter().skip_while(|it| it.0 != "ITEM") {
        match (token, expected) {
            (Some(Token::Item(item)), Some(category)) if item.category() != category => {
                let (label, named) = (quoted(puzzle.label(item)), puzzle.category_name(category));
                let own = puzzle.category_name(item.category());
                return Some(Misread(format!(
                    "{label} is under {own} here, and not under {named}."
                )));
            }
            (Some(Token::Category(category)), _) => expected = Some(category),
            (Some(Token::Item(_)), _) => expected = None,
            _ if ["with", ",", "and"].contains(&symbol) => expected = None,
            _ => {}
        }
    }
    None
}

/// Two objects of a yes with nothing between them may be one name, as “orange juice” is. A longer
/// run is a list, and so is one with a number in it.
fn run_together(puzzle: &Puzzle, read: &[(&str, Option<Token>)]) -> Option<Misread> {
    let is_negation =
        |it: &&(&str, Option<Token>)| matches!(it.1, Some(Token::Mark(Mark::No | Mark::Blank)));
    let positive: Vec<_> =
        read.iter().filter(|it| !it.0.is_empty()).take_while(|it| !is_negation(it)).collect();
    let item = |at: usize| -> Option<Item> { positive.get(at)?.1?.item() };
    let is_verb = |at: usize| match positive.get(at) {
        Some((symbol, token)) => *symbol == "VERB" || token.is_some_and(|token| token.is_verb()),
        None => read.iter().any(|it| is_negation(&it)),
    };
    // With no verb, as in “chef dog 2”, the line is a list of items and no sentence.
    let subject = (0..positive.len()).find(|&at| item(at).is_some())?;
    let first = (subject..positive.len()).find(|&at| is_verb(at))?;
    // A verb after them makes the second a subject: “chef is zebra rugby is 2”.
    let (a, b) = (first + 1..positive.len())
        .filter(|&at| !is_verb(at + 2) && item(at - 1).or(item(at + 2)).is_none())
        .filter_map(|at| item(at).zip(item(at + 1)))
        .find(|&(a, b)| [a, b].iter().all(|&item| puzzle.label(item).parse::<u32>().is_err()))?;
    let [a, b] = [a, b].map(|item| quoted(puzzle.label(item)));
    Some(Misread(format!("{a} and {b} are two items. If you mean both, put “and” between them.")))
}
