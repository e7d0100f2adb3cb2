//! Where a verb or its particle is plain, and what it can then match with its subject.

use super::{After, Piece, Plain, Role, State, Takes};
use crate::games::logic::formats::prose::lexicon::*;
use crate::games::logic::formats::prose::reader::Reader;
use crate::games::logic::formats::prose::tokens::{is_at, is_before};
use crate::games::logic::model::item::Item;

impl Plain<'_> {
    /// A preposition after a verb.
    pub(super) fn particle(&self, state: State, nth: usize, verb: &str) -> Vec<State> {
        let (tokens, at) = (self.tokens, self.pieces[nth].tokens.start);
        let word = tokens[at].word.as_str();
        let is_in = |list: &WordList| at > 0 && list.end(tokens, at - 1) == Some(at + 1);
        let follows_phrase = at > 1
            && [&PHRASES, &PHRASES_OF_PLACE].iter().any(|it| it.end(tokens, at - 2) == Some(at));
        let is_place =
            VERBS_OF_PLACE.has_verb(verb) || VERBS_OF_LIKING.has_verb(verb) || follows_phrase;
        let is_passive = is_past(verb)
            && at > 1
            && !tokens[at - 2].is("who that which")
            && (!state.is_of_person
                || COPULAS.has(&tokens[at - 2].word)
                || THINGS.has(&tokens[at - 2].word));
        let is_transitive = self.introduces(nth, verb)
            || self.reader.story.task.has(verb)
            || [&VERBS_OF_HAVING, &VERBS_OF_LIKING, &VERBS_OF_WORKING, &VERBS_OF_AMOUNT]
                .iter()
                .any(|list| list.has_verb(verb));
        let takes = match word {
            _ if is_in(&PHRASES_OF_GIVING) => Takes::Makers,
            _ if is_in(&PHRASES) => {
                return vec![state.taking(After::Verb, Takes::ThingsAndAmounts)];
            }
            _ if self.introduces(nth, verb) && self.introduces(nth, word) => {
                Takes::ThingsAndAmounts
            }
            _ if AUXILIARIES.has(verb) => return Vec::new(),
            "to" | "with" if is_passive && is_transitive && self.is_in_task(nth) => Takes::Makers,
            // "Stood by" and "stopped by" name no maker.
            "by" if follows_phrase
                || (is_past(verb) && is_transitive && !VERBS_OF_PASSING.has_verb(verb)) =>
            {
                Takes::Makers
            }
            // "Finished with 40 points" is a match, and "finished with the book" is not.
            "with" if state.is_of_person && VERBS_OF_ENDING.has_verb(verb) => Takes::Amounts,
            "in" | "on" | "at" | "during" | "with" if is_place || is_passive => {
                Takes::ThingsAndAmounts
            }
            "from" if is_passive || follows_phrase => Takes::Things,
            "in" | "on" | "at" | "during" | "for" => Takes::Amounts,
            _ => return Vec::new(),
        };
        vec![state.taking(After::Preposition, takes)]
    }

    /// Whether the story's task is to find a link between a row and the next item that it leaves
    /// unnamed. A person has many links to an everyday thing, so those never count.
    pub(super) fn is_in_task(&self, nth: usize) -> bool {
        let story = &self.reader.story;
        let is_open = |item: Item| {
            !story.has_link[item.category()]
                && verbs_of_kind(&self.reader.kind(item.category())).is_none()
        };
        story.has_task && self.neighbours(nth)[1].is_some_and(is_open)
    }

    /// Whether the word at `nth` follows a thing, such as a pet, in a puzzle about people. What it
    /// says may then be of the thing itself, and not of its owner: "the dog ate the pizza".
    pub(in super::super) fn follows_a_possession(&self, nth: usize) -> bool {
        let mut before = self.pieces[..nth].iter().rev();
        let subject = before.find(|it| {
            !AUXILIARIES.has(&self.tokens[it.tokens.start].word) && it.role != Role::Modifier
        });
        let Reader { labels, story, .. } = self.reader;
        labels.has_people()
            && !story.has_things
            && subject.and_then(Piece::item).is_some_and(|it| self.is_common_thing(it))
            && !self.pieces[..nth]
                .iter()
                .any(|it| self.tokens[it.tokens.start].is("who with has owns keeps"))
    }

    /// Whether a verb suits the item that it is about: its object, or the item before it in "the dog
    /// was adopted by Ida" and "the dog that Ida adopted".
    fn suits_its_item(&self, state: State, nth: usize) -> bool {
        let labels = &self.reader.labels;
        let verb = &self.tokens[self.pieces[nth].tokens.start].word;
        let is_thing = |item: &Item| {
            labels.scales[item.category()].is_none() && !labels.is_person(*item, true)
        };
        let next =
            self.pieces[nth..].iter().find(|it| matches!(it.role, Role::Item(_) | Role::Relation));
        let object = next.and_then(Piece::item);
        let looks_back = state.is_inside
            || (state.after == After::Be && object.is_some_and(|it| labels.is_person(it, true)));
        let earlier =
            self.pieces[..nth].iter().rev().filter_map(Piece::item).take(2).find(is_thing);
        let about = if looks_back { earlier } else { object.filter(is_thing) };
        let particle = self.tokens.get(self.pieces[nth].tokens.end).map_or("", |it| &it.word);
        about.is_none_or(|item| self.reader.takes_verb(item.category(), verb, particle))
    }

    pub(super) fn verb(&self, state: State, nth: usize) -> Vec<State> {
        let (tokens, at) = (self.tokens, self.pieces[nth].tokens.start);
        let (word, story) = (tokens[at].word.as_str(), &self.reader.story);
        for (list, takes) in
            [(&PHRASES, Takes::ThingsAndAmounts), (&PHRASES_OF_PLACE, Takes::Nothing)]
        {
            if state.after == After::Verb && at > 0 && list.end(tokens, at - 1) == Some(at + 1) {
                return vec![state.taking(After::Verb, takes)];
            }
        }
        let is_deed = VERBS_OF_LIKING.has_verb(word) && state.after != After::Be;
        if !self.suits_its_item(state, nth) || (is_deed && self.follows_a_possession(nth)) {
            return Vec::new();
        }
        let is_own = tokens[at].is_content() && !PEOPLE.has_noun(word) && !PEERS.has_noun(word);
        let is_sole =
            self.neighbours(nth).into_iter().flatten().any(|item| {
                story.sole_verbs[item.category()].as_ref().is_some_and(|it| it.has(word))
            });
        let is_introduced = is_own && (is_sole || self.introduces(nth, word));
        let is_phrase = [&PHRASES, &PHRASES_OF_GIVING, &PHRASES_OF_PLACE]
            .iter()
            .any(|list| list.end(tokens, at).is_some());
        let fits = match state.after {
            After::Possessive if UNREADABLE.has(word) => false,
            After::Be if word == "finished" && is_at(tokens, at + 1, "with") => false,
            After::Opening | After::Item | After::Noun | After::Possessive | After::Auxiliary => {
                true
            }
            After::Be | After::NewNoun => {
                is_past(word)
                    || word.ends_with("ing")
                    || is_introduced
                    || word == "due"
                    || (is_phrase && !VERBS_OF_PLACE.has_verb(word))
            }
            After::Verb => {
                (word.ends_with("ing") && !is_before(tokens, at, "stop stops stopped finished"))
                    || (is_past(word) && word != "had" && is_before(tokens, at, "has have had not"))
            }
            _ => false,
        };
        // In "has $5 left" and "has a fish tattoo", the last word is no verb.
        let is_dangling = state.has_verb
            && !state.is_inside
            && matches!(state.after, After::Item | After::Noun | After::Possessive)
            && at + 1 == tokens.len();
        let is_fronted = self.pieces[0].role == Role::Relation || PREPOSITIONS.has(&tokens[0].word);
        let is_plain = |list: &WordList| list.has_verb(word);
        let object = self.pieces[nth..].iter().find(|it| matches!(it.role, Role::Item(_)));
        let is_described = is_before(tokens, at, "who that");
        let is_at_work = !state.is_of_person
            || is_described
            || object.is_none_or(|it| {
                (tokens[it.tokens.start].is_capitalised && story.has_task)
                    || tokens.get(it.tokens.end).is_some_and(|noun| story.task.has(&noun.word))
            });
        let options = [
            (is_at_work && is_plain(&VERBS_OF_WORKING), Takes::Things),
            (is_fronted && tokens[at].is("lives sits stands lived sat stood"), Takes::Anything),
            (
                is_introduced
                    || is_plain(&VERBS_OF_HAVING)
                    || (is_plain(&VERBS_OF_WORKING) && self.is_in_task(nth))
                    || (is_own && story.task.has(word) && !PLACES.has_noun(word)),
                Takes::ThingsAndAmounts,
            ),
            (
                is_plain(&VERBS_OF_LIKING)
                    || (tokens[at].is("did does") && is_at(tokens, at + 1, "the more fewer")),
                Takes::Things,
            ),
            (is_plain(&VERBS_OF_AMOUNT) || is_plain(&VERBS_OF_PLACE) || is_phrase, Takes::Amounts),
        ];
        options
            .into_iter()
            .filter(|option| fits && !is_dangling && option.0)
            .map(|it| state.taking(After::Verb, it.1))
            .collect()
    }
}
