//! Chooses the ordered category, by reading every sentence with each that could be it.

use std::cmp::Reverse;

use super::layout::{List, Written};
use super::lexicon::{PLACES, POSITIONS, singulars};
use super::reader::{Context, Meaning, Reader};
use super::scale::Scale;
use super::tokens::{Token, phrase_end, tokenise};
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{MAX_SIDE, ORDERED};
use crate::games::logic::model::{Category, key};
use crate::puzzle::words::quoted;

pub struct Attempt {
    pub reader: Reader,
    /// For each sentence, with whether it names any item.
    pub meanings: Vec<(Result<Meaning, String>, bool)>,
    /// Whether the ordered category was added.
    pub is_supplied: bool,
}

impl Attempt {
    fn new(
        lists: Vec<List>,
        context: &Context,
        story: &str,
        sentences: &[&Written],
        is_supplied: bool,
    ) -> Self {
        let categories = lists.into_iter().map(|list| list.category).collect();
        let mut reader = Reader::new(categories, context, story);
        let met: Vec<_> = sentences.iter().map(|written| reader.meet(&written.text)).collect();
        let meanings = met.iter().map(|each| (reader.read(each), each.names_an_item())).collect();
        Self { reader, meanings, is_supplied }
    }

    fn read(&self) -> impl Iterator<Item = &Meaning> {
        self.meanings.iter().filter_map(|(meaning, _)| meaning.as_ref().ok())
    }

    /// The less, the better. Authors space the ordered items evenly, and compare rows that they
    /// name in other ways.
    fn rank(&self) -> impl Ord + use<> {
        let evidence: u32 = self.read().map(|meaning| meaning.evidence).sum();
        let is_even = self.reader.order.is_evenly_spaced();
        let circular = self.read().filter(|meaning| meaning.names_the_order).count();
        (Reverse(self.read().count()), Reverse(evidence), self.is_supplied, !is_even, circular)
    }
}

/// The noun of "There are five houses", in the singular.
pub fn announced_row(tokens: &[Token], rows: usize) -> Option<String> {
    let noun = |at: usize| {
        let count = tokens[at].number.filter(|number| number.value == rows as f64);
        let nouns = tokens[at + 1..].iter().take(3).take_while(|token| token.is_content());
        let mut forms = nouns.flat_map(|token| singulars(&token.word).skip(1));
        count.and(forms.find(|form| PLACES.has(form)))
    };
    (0..tokens.len()).find_map(noun)
}

fn talks_of_positions(tokens: &[Token]) -> bool {
    let is_nth_place = |pair: &[Token]| {
        let is_place = |token: &Token| PLACES.has(&token.word);
        (pair[0].number.is_some() && is_place(&pair[1]))
            || (is_place(&pair[0]) && pair[1].number.is_some())
    };
    (0..tokens.len()).any(|at| POSITIONS.exact_end(tokens, at).is_some())
        || tokens.windows(2).any(is_nth_place)
}

/// A category of positions, named as the text names them.
fn positions(lists: &[List], tokens: &[Token]) -> List {
    let rows = lists[0].category.items.len();
    let is_free = |name: &String| {
        lists.iter().all(|list| singulars(&key(&list.category.name)).all(|own| own != *name))
    };
    let names = announced_row(tokens, rows)
        .into_iter()
        .chain(["position", "place", "order"].map(String::from));
    let name =
        names.chain((2..).map(|n| format!("position {n}"))).find(is_free).unwrap_or_default();
    let items = (1..=rows).map(|rank| rank.to_string()).collect();
    List { category: Category { name, items }, heading: String::new() }
}

/// The best reading, and a warning if its order was added. There is at least one list, and all
/// are of one length.
pub fn choose(
    lists: &[List],
    context: &Context,
    story: &str,
    sentences: &[&Written],
) -> (Attempt, Option<String>) {
    let attempt = |lists, is_supplied| Attempt::new(lists, context, story, sentences, is_supplied);
    let mut attempts = Vec::new();
    for (at, list) in lists.iter().enumerate().filter(|_| lists.len() > 1) {
        if let Some(scale) = Scale::of(&list.category) {
            let mut lists = lists.to_vec();
            let mut first = lists.remove(at);
            first.category.items =
                scale.ascending().iter().map(|&at| list.category.items[at].clone()).collect();
            lists.insert(ORDERED, first);
            attempts.push(attempt(lists, false));
        }
    }
    let said: Vec<Token> = sentences.iter().flat_map(|written| tokenise(&written.text)).collect();
    let all = [tokenise(story), said.clone()].concat();
    let is_lined_up = |at| phrase_end(&all, at, "side by side|lined up|queue").is_some();
    let is_a_row = talks_of_positions(&said)
        || (0..all.len()).any(is_lined_up)
        || announced_row(&all, lists[0].category.items.len()).is_some();
    if (attempts.is_empty() || is_a_row) && lists.len() < MAX_SIDE {
        attempts.push(attempt([&[positions(lists, &all)], lists].concat(), true));
    }
    attempts.sort_by_cached_key(Attempt::rank);
    let uses_order = |attempt: &Attempt| {
        let mut clues = attempt.read().flat_map(|meaning| &meaning.clues);
        clues.any(|clue| {
            clue.is_of_order() || clue.items().iter().any(|item| item.category() == ORDERED)
        })
    };
    // Positions that no clue speaks of would only multiply the solutions.
    let best =
        attempts.into_iter().find(|each| !each.is_supplied || uses_order(each) || lists.len() == 1);
    let best = best.unwrap_or_else(|| {
        let mut plain = attempt(lists.to_vec(), false);
        for (meaning, _) in &mut plain.meanings {
            if meaning.as_ref().is_ok_and(|it| it.clues.iter().any(Clue::is_of_order)) {
                *meaning = Err("no category has an order".to_owned());
            }
        }
        plain
    });
    let name = quoted(&best.reader.categories[ORDERED].name);
    let is_added = best.is_supplied && announced_row(&all, best.reader.labels.size.items).is_none();
    (
        best,
        is_added.then(|| {
            format!("No category gives the order that the clues speak of, so {name} was added.")
        }),
    )
}
