//! Where an article, a pronoun, an auxiliary or a preposition is plain.

use super::{After, Plain, Role, START, State, Takes};
use crate::games::logic::formats::prose::lexicon::*;
use crate::games::logic::formats::prose::scale::{topic_of, unit};
use crate::games::logic::formats::prose::tokens::is_at;
use crate::games::logic::model::item::Item;

impl Plain<'_> {
    /// Whether "can" states a thing's measure, as in "the drone can fly 475 ft".
    pub(super) fn is_ability(&self, state: State, nth: usize) -> bool {
        let scales = &self.reader.labels.scales;
        let is_amount = |item: Item| scales[item.category()].is_some();
        !state.is_of_person
            && self.is_in_task(nth)
            && self.neighbours(nth)[1].is_some_and(is_amount)
    }

    pub(super) fn function_word(&self, state: State, nth: usize) -> Vec<State> {
        use After::*;
        let (tokens, at) = (self.tokens, self.pieces[nth].tokens.start);
        let last = at.checked_sub(1).map_or("", |at| tokens[at].word.as_str());
        let has_subject = self.neighbours(nth)[0].is_some();
        let is_verb = matches!(state.after, Opening | Item | Noun | Possessive | Auxiliary);
        let is_named = matches!(state.after, Item | Noun | OtherNoun | NewNoun);
        let begins_name = matches!(state.after, Opening | Be | Verb | Preposition);
        let with = |takes| state.taking(Preposition, takes);
        let next = match (tokens[at].word.as_str(), state.after) {
            ("the" | "a" | "an", _) if begins_name => state.then(Article),
            ("his" | "her" | "its" | "their", _) if begins_name && has_subject => {
                state.then(Possessive)
            }
            ("'s", Item | Noun)
                if tokens.get(at + 1).is_some_and(|it| it.is_content() && !is_past(&it.word)) =>
            {
                state.then(Possessive)
            }
            ("'s", Item | Noun) => {
                return vec![state.then(Possessive), state.taking(Be, Takes::Anything)];
            }
            ("whose", _) if is_named || state.after == Opening => START.then(Possessive),
            ("who" | "who'll" | "whoever", _) if is_named || state.after == Opening => {
                return state
                    .naming(Opening, true)
                    .map(|it| State { takes: Takes::Anything, ..it })
                    .into_iter()
                    .collect();
            }
            ("that" | "which" | "where" | "whom", _)
                if is_named || matches!(state.after, Opening | Preposition) =>
            {
                State { after: Opening, takes: Takes::Anything, ..state }
            }
            ("he" | "she" | "it" | "they", Opening | Auxiliary | Be)
                if has_subject || last == "where" =>
            {
                state.then(Opening)
            }
            ("it" | "there", Opening)
                if tokens.get(at + 1).is_some_and(|it| COPULAS.has(&it.word)) =>
            {
                state
            }
            ("them", Opening) if last == "between" => state,
            // Where another has the cat, whoever will get the dog has no dog yet.
            ("will", _)
                if self.neighbours(nth)[1].is_some_and(|it| {
                    self.is_common_thing(it)
                        && self.reader.usage[it.category()].is_present
                        && !self.reader.story.has_task
                }) =>
            {
                return Vec::new();
            }
            ("does" | "do" | "did" | "will" | "must", _) if is_verb => {
                return vec![state.taking(Auxiliary, state.takes)];
            }
            ("can", _)
                if is_verb && (is_at(tokens, at + 1, "not") || self.is_ability(state, nth)) =>
            {
                state.then(Auxiliary)
            }
            ("been", Verb) | ("being", Be) if !is_at(tokens, at + 1, "a an the") => {
                state.taking(Be, Takes::Anything)
            }
            ("is" | "was" | "are" | "were" | "be" | "=", _) if is_verb => {
                state.taking(Be, Takes::Anything)
            }
            ("named" | "called", Be | Noun | NewNoun) | ("as", Verb | Item | Noun)
                if !is_at(tokens, at + 2, "child kid baby student boy girl")
                    && (state.after != Verb
                        || VERBS_OF_BEING.has_verb(last)
                        || self.reader.story.task.has(last)) =>
            {
                with(Takes::Anything)
            }
            ("in" | "on" | "at" | "from" | "to" | "during", Opening) => with(Takes::Anything),
            ("with", Be)
                if tokens[..at]
                    .iter()
                    .any(|it| it.is("appointment meeting session lesson date interview")) =>
            {
                with(Takes::Anything)
            }
            ("with", Opening | Be) => with(Takes::ThingsAndAmounts),
            // In "brought toast for the hen", the hen may be anyone's.
            ("for" | "from", Item)
                if state.is_of_person
                    && state.has_verb
                    && is_at(tokens, at + 1, "the")
                    && self.neighbours(nth)[1].is_some_and(|it| self.is_common_thing(it)) =>
            {
                return Vec::new();
            }
            ("in" | "on" | "at" | "during", Be | Item | Noun) => with(Takes::ThingsAndAmounts),
            ("with" | "from", NewNoun)
            | ("with" | "from" | "for", Item | Noun)
            | ("from" | "for" | "of", Be)
                if !(state.is_of_person && state.after == Be && tokens[at].is("for")) =>
            {
                with(if tokens[at].is("with") && (last == "1" || state.after != Noun) {
                    Takes::ThingsAndAmounts
                } else {
                    Takes::Makers
                })
            }
            ("in" | "on" | "at", NewNoun)
                if !state.is_of_person && is_at(tokens, at + 1, "the") =>
            {
                with(Takes::ThingsAndAmounts)
            }
            ("to" | "about", Noun) if !state.is_of_person || self.reader.story.task.has(last) => {
                with(Takes::Things)
            }
            ("in" | "on" | "from" | "with", OtherNoun)
                if at > 2
                    && tokens[at - 2].is("the")
                    && !PREPOSITIONS.has(&tokens[at - 3].word) =>
            {
                with(if tokens[at].is("from") { Takes::ThingsAndAmounts } else { Takes::Things })
            }
            ("about", Be) => with(Takes::Things),
            ("by", Noun | Be)
                if !state.is_of_person
                    && !PLACES.has_noun(last)
                    && self.neighbours(nth)[1].is_some_and(|it| {
                        self.reader.labels.is_person(it, true)
                            || (self.reader.story.has_things
                                && tokens.get(at + 1).is_some_and(|it| it.is_capitalised))
                    }) =>
            {
                with(Takes::Makers)
            }
            ("of", Opening) if last == "that" => with(Takes::Anything),
            ("of", Item) => with(Takes::ThingsAndAmounts),
            ("of", Noun | OtherNoun) if self.is_a_whole(nth, last) => with(Takes::ThingsAndAmounts),
            (word, Verb) if PREPOSITIONS.has(word) => return self.particle(state, nth, last),
            _ => return Vec::new(),
        };
        vec![next]
    }

    /// Whether "NOUN of" leads to an item of the same row, as "owner of" does and "friend of" does not.
    pub(super) fn is_a_whole(&self, nth: usize, noun: &str) -> bool {
        let is_counted = self.reader.labels.scales.iter().flatten().any(|it| it.has_word(noun));
        let is_own = self.introduces(nth, noun)
            || (self.reader.story.task.has(noun) && !PEOPLE.has_noun(noun));
        !PEERS.has_noun(noun)
            && (is_own
                || WHOLES.has_noun(noun)
                || topic_of(noun).is_some()
                || ((unit(noun).is_some() || is_counted)
                    && nth > 1
                    && self.pieces[nth - 2].role != Role::Word))
    }
}
