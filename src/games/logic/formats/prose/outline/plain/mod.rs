//! Accounts for the words that are neither items nor relations. Each must have a place in a small
//! grammar of plain wording, such as "the one who lives in the" or "is made by".

mod clauses;
mod items;
mod nouns;
mod small_words;
mod verbs;

use std::ops::Range;

use super::{Piece, Role};
use crate::games::logic::formats::prose::lexicon::*;
use crate::games::logic::formats::prose::reader::Reader;
use crate::games::logic::formats::prose::tokens::Token;
use crate::games::logic::model::item::Item;

/// What has just been read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    /// Nothing, a conjunction, a comparison or "who".
    Opening,
    Auxiliary,
    Be,
    Verb,
    Preposition,
    Article,
    /// "Four" or "different", after which any noun names the rows.
    Count,
    Possessive,
    Item,
    Noun,
    /// A noun that may lead away from the puzzle, as in "on a trip", and so must lead to an item.
    OtherNoun,
    /// An unknown noun, which names a row if a description follows: "the gymnast who".
    NewNoun,
}

/// What the last verb or preposition can match with its subject.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Anything,
    /// As "made by" does: a person too, unless the subject is one.
    Makers,
    ThingsAndAmounts,
    Things,
    Amounts,
    /// As "took off" does, which needs a preposition.
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct State {
    after: After,
    takes: Takes,
    is_of_person: bool,
    has_verb: bool,
    /// Whether the last item is the subject of a clause that describes a thing.
    is_inside: bool,
}

const START: State = State {
    after: After::Opening,
    takes: Takes::Anything,
    is_of_person: false,
    has_verb: false,
    is_inside: false,
};

impl State {
    fn then(self, after: After) -> Self {
        Self { after, ..self }
    }

    fn taking(self, after: After, takes: Takes) -> Self {
        Self { after, takes, has_verb: self.has_verb || after != After::Preposition, ..self }
    }

    /// `None` if this would be a second person, as in "Ida likes the vet".
    fn naming(self, after: After, is_person: bool) -> Option<Self> {
        let fits =
            self.takes == Takes::Anything || (self.takes == Takes::Makers && !self.is_of_person);
        // The words after "belongs to the person" are about that person, as if they were the subject.
        let is_subject = is_person
            && (self.takes == Takes::Anything
                || after != After::Item
                || self.after == After::Article);
        (fits || !is_person).then_some(Self {
            after,
            takes: if is_subject { Takes::Anything } else { self.takes },
            is_of_person: self.is_of_person || is_subject,
            ..self
        })
    }
}

pub struct Plain<'a> {
    pub reader: &'a Reader,
    pub tokens: &'a [Token],
    pub pieces: &'a [Piece],
}

impl Plain<'_> {
    /// The runs of pieces that are not plain. A word may be a noun or a verb, so every state that
    /// the words so far allow is kept.
    pub fn gaps(&self) -> Vec<Range<usize>> {
        let is_word = |nth: &usize| self.pieces[*nth].role == Role::Word;
        let (mut states, mut gaps, mut start, mut nth) = (vec![START], Vec::new(), 0, 0);
        while nth < self.pieces.len() {
            let mut next = Vec::new();
            for state in states.iter().flat_map(|&state| self.step(state, nth)) {
                next.extend((!next.contains(&state)).then_some(state));
            }
            if next.is_empty() {
                let end = nth + (nth..self.pieces.len()).take_while(is_word).count();
                let first = (0..nth).rev().take_while(is_word).last().unwrap_or(nth);
                gaps.push(if start < end { start } else { first }..end);
                // The piece that ends the gap is part of what is asked, and is not judged again.
                let is_item =
                    self.pieces.get(end).is_some_and(|it| matches!(it.role, Role::Item(_)));
                let after = if is_item { After::Item } else { After::Opening };
                (states, start, nth) =
                    (vec![State { after, has_verb: true, ..START }], end + 1, end + 1);
                continue;
            }
            let is_subject = |state: &State| {
                state.takes == Takes::Anything
                    && matches!(state.after, After::Noun | After::Opening)
            };
            if !is_word(&nth) || next.iter().all(is_subject) {
                start = nth + 1;
            }
            (states, nth) = (next, nth + 1);
        }
        let words = || (0..self.pieces.len()).filter(is_word);
        let needs_verb = words().any(|nth| self.tokens[self.pieces[nth].tokens.start].is_content());
        let is_open = |state: &State| {
            matches!(
                state.after,
                After::Article | After::OtherNoun | After::NewNoun | After::Auxiliary
            )
        };
        if states.iter().all(|state| is_open(state) || (needs_verb && !state.has_verb)) {
            let end = words().next_back().map_or(0, |last| last + 1);
            gaps.push((0..end).rev().take_while(is_word).last().unwrap_or(0)..end);
        }
        gaps
    }

    fn step(&self, state: State, nth: usize) -> Vec<State> {
        let Piece { role, tokens, .. } = &self.pieces[nth];
        let is_whole = !matches!(state.after, After::Auxiliary | After::NewNoun);
        let opening = State { has_verb: state.has_verb, ..START };
        match *role {
            _ if self.brings_in_another(state, nth) => Vec::new(),
            Role::Word => {
                // "The otter that Dolly cares for" is a whole name, which "is" may follow.
                let is_named = matches!(state.after, After::Verb | After::Preposition)
                    && state.is_inside
                    && COPULAS.has(&self.tokens[tokens.start].word);
                let state = if is_named { START.then(After::Noun) } else { state };
                [self.function_word(state, nth), self.verb(state, nth), self.noun(state, nth)]
                    .concat()
            }
            Role::Item(item) if self.mixes_things(nth) || !self.leads_to(item, nth) => Vec::new(),
            Role::Item(item) => self.item(state, item, tokens).into_iter().collect(),
            Role::Relation if state.after != After::Auxiliary => {
                vec![State { has_verb: true, ..START }]
            }
            Role::Joint if is_whole && state.after != After::OtherNoun => vec![opening],
            Role::Count => vec![opening.then(After::Count)],
            Role::Modifier => vec![state],
            Role::Relation | Role::Joint => Vec::new(),
        }
    }

    /// The nearest item before this piece, or after it.
    fn neighbours(&self, nth: usize) -> [Option<Item>; 2] {
        let (before, after) = self.pieces.split_at(nth);
        [before.iter().rev().find_map(Piece::item), after.iter().find_map(Piece::item)]
    }

    fn introduces(&self, nth: usize, word: &str) -> bool {
        let mut items = self.neighbours(nth).into_iter().flatten();
        items.any(|item| self.reader.story.introductions[item.category()].has(word))
    }
}
