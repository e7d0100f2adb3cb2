//! Tells a sentence about two people from one about a person and a thing, where the verb is unknown.

use std::ops::Range;

use super::Outline;
use crate::games::logic::formats::prose::lexicon::{
    COPULAS, KINDS_OF_PEOPLE, PEOPLE, is_same_noun,
};
use crate::games::logic::formats::prose::tokens::{Token, is_at};
use crate::games::logic::model::item::Item;

impl Outline<'_> {
    fn kind_of(&self, item: Item) -> String {
        self.reader.categories[item.category()].name.to_lowercase()
    }

    pub(super) fn is_surname(&self, item: Item) -> bool {
        let kind = self.kind_of(item);
        ["surname", "last name", "family"]
            .iter()
            .any(|name| is_same_noun(name, &kind) || kind.starts_with(name))
    }

    /// Whether the mention is of a person who is the object of some verb other than "is".
    pub(super) fn is_second_party(
        &self,
        subject: Item,
        item: Item,
        mention: &Range<usize>,
    ) -> bool {
        let start = self.described_person(subject, item, mention);
        let start = start.or(self.is_named_after_a_person(item, mention).then_some(mention.start));
        start.is_some_and(|at| !self.identifies(at))
    }

    /// Where "the dog owner" or "the runner in pink" starts.
    fn described_person(&self, subject: Item, item: Item, mention: &Range<usize>) -> Option<usize> {
        let (tokens, own_kind) = (self.tokens(), self.kind_of(subject));
        let is_person = |&at: &usize| {
            let token = &tokens[at];
            token.is("who whose")
                || PEOPLE.has(&token.word)
                || is_same_noun(&token.word, &own_kind)
                || (token.is_one() && at > 1 && tokens[at - 2].is("with to at against"))
        };
        let after =
            Some(mention.end).filter(|&end| end < tokens.len() && !tokens[end].is("who whose"));
        let head = (self.after_item + 1..mention.start).chain(after).find(is_person);
        let is_noun = !tokens.get(mention.end).is_some_and(Token::is_content);
        let is_label_a_person = is_noun && KINDS_OF_PEOPLE.has_noun(&self.kind_of(item));
        let head = head.or(is_label_a_person.then_some(mention.start))?;
        (self.after_item..head).rfind(|&at| tokens[at].is("the"))
    }

    /// "The boy in red phoned Tom".
    fn is_named_after_a_person(&self, item: Item, mention: &Range<usize>) -> bool {
        let (tokens, kind) = (self.tokens(), self.kind_of(item));
        let is_person = |token: &Token| match is_same_noun("name", &kind) {
            true => PEOPLE.has(&token.word),
            false => is_same_noun(&token.word, &kind),
        };
        let subject = &tokens[..mention.start.saturating_sub(1)];
        tokens[mention.start].is_capitalised
            && mention.end == tokens.len()
            && is_at(subject, 0, "the")
            && !is_at(tokens, subject.len(), "the a an")
            && subject.iter().take(4).any(is_person)
    }

    /// Whether the words that lead up to `at` say no more than "is" or "belongs to".
    fn identifies(&self, at: usize) -> bool {
        const PLAIN: &str = "by for as became named lives sits stands which where whom";
        let tokens = self.tokens();
        let link = tokens[self.after_item..at].iter().rfind(|token| !token.is("not also"));
        let is_owner = at > 1 && tokens[at - 2].is("belong belongs belonged go goes went home");
        let is_given = at > 2 && tokens[at - 1].is("to from") && COPULAS.has(&tokens[at - 3].word);
        let is_called = at > 1 && tokens[at - 1].is("called") && COPULAS.has(&tokens[at - 2].word);
        is_owner
            || is_given
            || is_called
            || link.is_none_or(|link| COPULAS.has(&link.word) || link.is(PLAIN))
    }
}
