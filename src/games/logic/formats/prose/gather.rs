//! Finds the categories of a puzzle that lists none, as the zebra puzzle does not. Things that go
//! with the same verb or noun are of one category, and a question may name the last of them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::layout::{List, Written};
use super::lexicon::*;
use super::tokens::{Token, is_at, is_before, tokenise};
use crate::games::logic::model::Category;
use crate::games::logic::model::item::MAX_SIDE;

const COLOUR: &str = "colour";
const PERSON: &str = "person";

fn category_of(token: &Token) -> Option<&'static str> {
    static BY_ROOT: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
        let entries = GATHERED.entries().iter().filter_map(|entry| entry.split_once('_'));
        entries
            .flat_map(|(name, verbs)| verbs.split('_').map(move |verb| (root(verb), name)))
            .collect()
    });
    BY_ROOT.get(&root(&token.word)).copied()
}

fn is_label_word(token: &Token) -> bool {
    let word = token.word.as_str();
    token.is_content()
        && category_of(token).is_none()
        && !(UNREADABLE.has(word)
            || (PEOPLE.has_noun(word) && !token.is_capitalised)
            || PLACES.has_noun(word))
        && !NO_LABELS.has(word)
}

/// The runs of words that are items, each with its category's name.
fn items_in(tokens: &[Token]) -> Vec<(&'static str, Range<usize>)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let end = at + tokens[at..].iter().take_while(|token| is_label_word(token)).count();
        if end == at {
            at += 1;
            continue;
        }
        let verb_before = tokens[..at].iter().rfind(|token| !token.is("the a an pet"));
        let is_passive = tokens.get(end).is_some_and(|token| COPULAS.has(&token.word))
            && tokens
                .get(end + 1)
                .is_some_and(|verb| !verb.word.ends_with("ing") && !verb.is("with"));
        let is_agent = tokens.get(end).is_some_and(|noun| noun.word.ends_with("er"));
        let is_place = tokens.get(end).is_some_and(|noun| PLACES.has(&noun.word));
        let is_said_of_place = is_before(tokens, at, "painted")
            || (at > 1
                && is_before(tokens, at, "is")
                && PLACES.has(&tokens[at - 2].word)
                && !tokens[at].is_capitalised);
        let category = if is_place || is_said_of_place {
            Some(COLOUR)
        } else {
            (tokens.get(end).filter(|_| is_agent).and_then(category_of))
                .or_else(|| verb_before.and_then(category_of))
                .or_else(|| tokens.get(end + 1).filter(|_| is_passive).and_then(category_of))
                .or_else(|| tokens[at].is_capitalised.then_some(PERSON))
        };
        found.extend(category.map(|category| (category, at..end)));
        at = end;
    }
    found
}

/// The categories that these sentences speak of, even if they are uneven or too long.
pub fn categories(sentences: &[&Written]) -> Vec<List> {
    let mut lists: Vec<List> = Vec::new();
    for sentence in sentences {
        let tokens = tokenise(&sentence.text);
        // What is said of everyone names no item.
        if tokens.iter().any(|token| token.is("each every different"))
            || is_at(&tokens, 0, "there no")
        {
            continue;
        }
        for (name, run) in items_in(&tokens) {
            let written =
                &sentence.text[tokens[run.start].span.start..tokens[run.end - 1].span.end];
            let label = written.trim_end_matches("'s").trim_end_matches("’s");
            let at =
                lists.iter().position(|list| list.category.name == name).unwrap_or_else(|| {
                    let category = Category { name: name.to_owned(), items: Vec::new() };
                    lists.push(List { category, heading: String::new() });
                    lists.len() - 1
                });
            let is_too_long = lists[at].category.items.len() > MAX_SIDE;
            if !is_too_long && !has_label(&lists[at].category, label) {
                lists[at].category.items.push(label.to_owned());
            }
        }
    }
    lists
}

fn has_label(category: &Category, label: &str) -> bool {
    let joined =
        |text: &str| tokenise(text).into_iter().map(|token| token.word).collect::<String>();
    category.items.iter().any(|own| is_same_noun(&joined(own), &joined(label)))
}

/// Adds to each list that is one item short the item that only a question names. Says which it added.
pub fn complete(lists: &mut [List], sentences: &[&Written]) -> Vec<String> {
    let rows = lists.iter().map(|list| list.category.items.len()).max().unwrap_or(0);
    let mut added = Vec::new();
    for list in lists.iter_mut().filter(|list| list.category.items.len() + 1 == rows).take(8) {
        let groups = categories(sentences).into_iter().map(|gathered| gathered.category.items);
        let parted =
            groups.map(|items| items.into_iter().partition(|item| has_label(&list.category, item)));
        let best: Option<(Vec<String>, Vec<String>)> =
            parted.max_by_key(|(known, _): &(Vec<_>, _)| known.len());
        let is_asked = |item: &&String| {
            sentences.iter().any(|s| s.text.ends_with('?') && s.text.contains(*item))
        };
        if let Some((known, new)) = best
            && let [item] = new.iter().filter(is_asked).collect::<Vec<_>>()[..]
            && !known.is_empty()
        {
            list.category.items.push(item.clone());
            added.push(item.clone());
        }
    }
    added
}
