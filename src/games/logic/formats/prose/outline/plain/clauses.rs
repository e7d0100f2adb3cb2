//! Whether a clause describes a thing or a person. "The one that Ida climbed" is Ida's row, and
//! "the one that Ida married" is another.

use super::{Piece, Plain, Role, State, Takes};
use crate::games::logic::formats::prose::lexicon::*;
use crate::games::logic::formats::prose::outline::OPENERS;
use crate::games::logic::formats::prose::story::may_be_person;
use crate::games::logic::formats::prose::tokens::is_at;

impl Plain<'_> {
    /// Whether "the one" at `nth` is no person.
    pub(super) fn stands_for_a_thing(&self, state: State, nth: usize) -> bool {
        let (has_that, has_subject) =
            (self.is_word(nth + 1, "that which where"), self.has_own_subject(nth + 1));
        match state.takes {
            Takes::Anything => {
                self.reader.story.has_things
                    || ((has_that || has_subject) && self.is_shown_as_thing(nth))
            }
            Takes::Makers => false,
            _ => has_that && !has_subject,
        }
    }

    /// Whether the word at `nth` opens a clause about what a second row does to a person.
    pub(super) fn brings_in_another(&self, state: State, nth: usize) -> bool {
        // In a row of places, "the one where" is one of them.
        let is_place = self.is_word(nth, "where") && self.reader.order.is_a_row();
        let is_after_person = || {
            self.is_a_person(nth - 1) || (state.is_of_person && self.is_one(nth - 1) && !is_place)
        };
        nth > 0 && self.is_word(nth, OPENERS) && self.has_own_subject(nth) && is_after_person()
    }

    fn is_word(&self, nth: usize, words: &str) -> bool {
        self.pieces.get(nth).is_some_and(|it| is_at(self.tokens, it.tokens.start, words))
    }

    fn is_one(&self, nth: usize) -> bool {
        self.tokens[self.pieces[nth].tokens.start].is_one()
    }

    /// Whether a clause with a subject of its own starts at `nth`, with or without its "that".
    fn has_own_subject(&self, nth: usize) -> bool {
        let nth = nth + usize::from(self.is_word(nth, OPENERS));
        let is_name =
            |it: &Piece| it.item().is_some() && self.tokens[it.tokens.start].is_capitalised;
        let is_person = |item| self.reader.labels.is_person(item, false);
        self.is_word(nth, "the")
            || self
                .pieces
                .get(nth)
                .is_some_and(|it| is_name(it) || it.item().is_some_and(is_person))
    }

    /// Whether the piece at `nth` is a person, and not just the owner in "Ida's house".
    fn is_a_person(&self, nth: usize) -> bool {
        let piece = &self.pieces[nth];
        let first = &self.tokens[piece.tokens.start];
        let is_person = match piece.item() {
            Some(item) => self.reader.labels.is_person(item, true),
            None => {
                first.is("who whoever he she")
                    || PEOPLE.has_noun(&first.word)
                    || PEERS.has_noun(&first.word)
            }
        };
        is_person && !is_at(self.tokens, piece.tokens.end, "'s")
    }

    /// Whether no one who may be a person comes before `nth`, and either a thing does or the clause
    /// has a category's own word, as "climbed" is where each "climbed a different mountain".
    fn is_shown_as_thing(&self, nth: usize) -> bool {
        let story = &self.reader.story;
        let is_own = |word: &str| {
            is_form_of(word, "cost")
                || story.is_named(word)
                || story.introductions.iter().any(|it| it.has(word))
        };
        let words = self.pieces[nth + 1..].iter().take(3).filter(|it| it.role == Role::Word);
        let verb = words.map(|it| &self.tokens[it.tokens.start]).find(|it| it.is_content());
        !(0..nth).any(|nth| self.is_a_person(nth) || self.is_one(nth))
            && (self.pieces[..nth].iter().any(|piece| self.is_a_thing(piece))
                || verb.is_some_and(|it| is_own(&it.word)))
    }

    fn is_a_thing(&self, piece: &Piece) -> bool {
        let last = &self.tokens[piece.tokens.end - 1].word;
        let Some(item) = piece.item() else { return is_particular(last) };
        let (reader, category) = (self.reader, item.category());
        let kind = reader.kind(category);
        // Where knitting is an item, "the knitter" is still a person.
        let is_as_listed =
            reader.categories[category].items[item.index()].to_lowercase().ends_with(last);
        is_as_listed
            && reader.labels.scales[category].is_none()
            && !reader.labels.is_person(item, true)
            && !stems(&kind).iter().any(|it| may_be_person(it) || it.ends_with("name"))
    }
}
