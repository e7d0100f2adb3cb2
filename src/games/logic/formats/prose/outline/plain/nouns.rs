//! Where a noun only names a row or a category, and brings in no one else.

use super::{After, Plain, Role, State, Takes};
use crate::games::logic::formats::prose::lexicon::*;
use crate::games::logic::formats::prose::scale::{topic_of, unit};
use crate::games::logic::formats::prose::tokens::{is_at, is_before};
use crate::games::logic::model::item::Item;

impl Plain<'_> {
    pub(super) fn noun(&self, state: State, nth: usize) -> Vec<State> {
        use After::*;
        let (tokens, at, story) = (self.tokens, self.pieces[nth].tokens.start, &self.reader.story);
        let (token, word) = (&tokens[at], tokens[at].word.as_str());
        if token.is_one() {
            let is_person = state.after == Article && !self.stands_for_a_thing(state, nth);
            return Vec::from_iter(state.naming(Noun, is_person));
        } else if !token.is_content() && !token.is("may")
            || matches!(state.after, Auxiliary | NewNoun)
        {
            return Vec::new();
        } else if state.after == Count && !GENDERS.has_noun(word) {
            return vec![state.then(Noun), state];
        }
        let amount = self.neighbours(nth)[0]
            .and_then(|item| self.reader.labels.scales[item.category()].as_ref());
        let number = (at.saturating_sub(3)..at).rfind(|&at| tokens[at].number.is_some());
        // In "the $5 book", any noun names the row.
        let named = self.pieces[..nth].iter().rev().take(4).find(|it| it.role != Role::Word);
        let is_row = number.is_some()
            && matches!(state.after, Item | Noun)
            && !UNREADABLE.has(word)
            && !AVERSIONS.has_verb(word)
            && (!word.ends_with('s') || word.ends_with("ss"))
            && !is_past(word)
            && named.is_some_and(|it| {
                matches!(it.role, Role::Item(_)) && is_before(tokens, it.tokens.start, "the")
            });
        let is_measure = unit(word).is_some() || MEASURES.has_noun(word);
        let is_named = story.is_named(word);
        if let Some((scale, _)) =
            amount.zip(number).filter(|it| state.after == Item && it.1 + 1 == at && !is_row)
        {
            // "7 years" may be an age, and "7 books" is not.
            let counts = scale.topic.is_none()
                && (is_measure || story.task.has(word) || story.nouns.has(word));
            let is_of_scale = scale.has_word(word)
                || scale.is_in(word)
                || counts
                || (scale.is_a_row() && PLACES.has(word));
            // "Has 2 houses" counts them.
            let is_of_scale = is_of_scale && !(scale.is_a_row() && word.ends_with('s'));
            return Vec::from_iter(is_of_scale.then(|| state.then(Noun)));
        }
        let is_person = PEOPLE.has_noun(word) || PEERS.has_noun(word);
        let is_own = is_named
            || story.task.has(word)
            || (PLACES.has_noun(word)
                && (word != "home" || !matches!(state.after, Be | Verb | Preposition)))
            || topic_of(word).is_some()
            || word == "number"
            || amount.is_some_and(|scale| scale.has_word(word) || scale.is_in(word));
        let is_known = is_row
            || is_own
            || is_person
            || is_measure
            || THINGS.has_noun(word)
            || WHOLES.has_noun(word)
            || story.nouns.has(word);
        // "The coach's runner" is a row if the rows are runners, and "Ida's child" is not.
        let is_of_other = (story.everyone.has(word) || word == "owner")
            && self.neighbours(nth)[0].is_some_and(|it| !self.reader.labels.is_person(it, true));
        let is_second_person = is_person
            && (state.after == Possessive || is_before(tokens, at, "favorite favourite own new"))
            && (!(is_named || is_of_other) || PEERS.has_noun(word))
            && !(word == "owner" && at > 1 && PLACES.has(&tokens[at - 2].word));
        // "In the movie, …" sets what follows somewhere else.
        let is_described = state.takes == Takes::Anything && !(at == 2 && tokens[0].is("in on at"));
        // "In Mr. Fox's class" has reached its item already.
        let is_of_name = at > 1
            && tokens[at - 1].is("'s")
            && tokens[at - 2].is_capitalised
            && GENERAL_NOUNS.has(word);
        // "Lives a house from" counts steps.
        let is_distance = PLACES.has(word) && state.takes == Takes::Amounts;
        let next = match state.after {
            _ if !self.suits_item(nth, word) => None,
            // "Her lucky number" is not her house's.
            _ if word == "number"
                && !is_named
                && is_at(tokens, at + 1, "is was")
                && !(at > 0 && story.is_named(&tokens[at - 1].word)) =>
            {
                None
            }
            // "Her old car" is not the one that she has.
            Article | Possessive if word == "old" => None,
            _ if is_second_person || (story.has_genders && GENDERS.has_noun(word)) => None,
            Item | Noun if PEERS.has_noun(word) => None,
            // In "Ida acts older", the second word is a verb.
            Item if state.is_of_person && nth == 1 && word.ends_with('s') => None,
            Item | Noun if is_known => state.naming(Noun, is_person && number.is_none()),
            Article | Possessive | OtherNoun | Count if is_known => state.naming(
                if (is_own && !is_distance) || is_described || is_measure || is_of_name {
                    Noun
                } else {
                    OtherNoun
                },
                is_person,
            ),
            Opening | Be | Verb | Preposition
                if is_own
                    || word == "seating"
                    || (story.nouns.has(word) && is_before(tokens, at, "of")) =>
            {
                state.naming(Noun, is_person)
            }
            Article if is_described && is_before(tokens, at, "the") && !UNREADABLE.has(word) => {
                Some(state.then(NewNoun))
            }
            _ => None,
        };
        let has_sole_verb =
            self.neighbours(nth)[1].is_some_and(|it| story.sole_verbs[it.category()].is_some());
        let is_adjective = ADJECTIVES.has(word)
            && !has_sole_verb
            && matches!(state.after, Article | Possessive | Verb);
        next.into_iter().chain(is_adjective.then(|| state.then(Article))).collect()
    }

    /// Whether an item is a thing such as "dog" or "soup", and no name or amount.
    pub(super) fn is_common_thing(&self, item: Item) -> bool {
        let label = &self.reader.categories[item.category()].items[item.index()];
        label.starts_with(char::is_lowercase)
            && self.reader.labels.scales[item.category()].is_none()
            && is_particular(&self.reader.kind(item.category()))
    }

    /// Whether the item at `nth` is said to be another particular thing. Where red is a shirt and dog
    /// a pet, "a red dog" and "Ida's dog is red" are not about her shirt.
    pub(super) fn mixes_things(&self, nth: usize) -> bool {
        let is_colour = |category| {
            is_form_of(&self.reader.kind(category), "color") && !self.reader.story.has_task
        };
        let thing = |nth: usize| {
            let item = self.pieces.get(nth)?.item()?;
            (self.is_common_thing(item) || is_colour(item.category())).then(|| item.category())
        };
        // "Pet colour" says whose colour it is.
        let describes = |a: usize, b| self.reader.story.introductions[a].has(&self.reader.kind(b));
        let is_said = nth > 1 && self.tokens[self.pieces[nth - 1].tokens.start].is("is was");
        let other = nth.checked_sub(1 + usize::from(is_said)).and_then(thing);
        other.zip(thing(nth)).is_some_and(|(a, b)| a != b && !describes(a, b) && !describes(b, a))
    }

    /// Whether a noun leaves the item that describes it what it was. Where red is a shirt and dog a
    /// pet, "red hair", "her hat is red" and "the dog trainer" are about something else.
    fn suits_item(&self, nth: usize, noun: &str) -> bool {
        let (tokens, story) = (self.tokens, &self.reader.story);
        let is_subject = is_at(tokens, self.pieces[nth].tokens.end, "is was are were");
        let beside = [nth.checked_sub(1), is_subject.then_some(nth + 2)].into_iter().flatten();
        beside.filter_map(|nth| self.pieces.get(nth)).all(|piece| {
            let (Role::Item(item), first) = (piece.role, &tokens[piece.tokens.start]) else {
                return true;
            };
            let kind = &self.reader.kind(item.category());
            if let Some(verbs) = &story.sole_verbs[item.category()] {
                return verbs.has(noun)
                    || story.everyone.has(noun)
                    || story.introductions[item.category()].has(noun);
            }
            let is_other = match self.reader.bearer(item.category()) {
                Some(bearer) => {
                    is_particular(noun) && !is_same_noun(noun, bearer) && !PLACES.has(noun)
                }
                None => {
                    (THINGS.has_noun(noun) || PEOPLE.has_noun(noun))
                        && (KINDS_OF_PEOPLE.has_noun(kind) || is_particular(kind))
                }
            };
            !is_other
                || (first.is_capitalised && !PEOPLE.has_noun(noun))
                || self.reader.labels.scales[item.category()].is_some()
                || GENERAL_NOUNS.has_noun(noun)
                || story.everyone.has(noun)
                || (PEOPLE.has_noun(noun) && story.is_named(noun))
                || story.introductions[item.category()].has(noun)
        })
    }
}
