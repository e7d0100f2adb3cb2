//! Where an item may stand, and whether it then names a person.

use super::{After, Plain, State, Takes};
use crate::games::logic::formats::prose::lexicon::*;
use crate::games::logic::formats::prose::outline::lead;
use crate::games::logic::formats::prose::scale::Topic;
use crate::games::logic::formats::prose::tokens::{is_at, is_before};
use crate::games::logic::model::item::Item;
use std::ops::Range;

impl Plain<'_> {
    pub(super) fn item(&self, state: State, item: Item, span: &Range<usize>) -> Option<State> {
        let (tokens, labels) = (self.tokens, &self.reader.labels);
        let scale = labels.scales[item.category()].as_ref();
        let last = span.start.checked_sub(1).map_or("", |at| tokens[at].word.as_str());
        let next =
            tokens.get(span.end).filter(|next| next.is_content()).map(|next| next.word.as_str());
        let is_amount = scale.is_some_and(|scale| {
            scale.topic.is_some() || tokens[span.clone()].iter().any(|it| it.number.is_some())
        });
        let is_age = scale.is_some_and(|scale| scale.topic == Some(Topic::Age));
        // "The 8-year-old" and "the youngest" are people, unless the puzzle is about things.
        let is_aged = is_age && last == "the" && !self.reader.story.has_things;
        // In "Ida works", the second word is no noun.
        let is_name = labels.is_person(item, false) && last != "the";
        let is_verb = |word: &&str| is_past(word) || (is_name && word.ends_with('s'));
        let is_person = match next.filter(|next| !is_verb(next)) {
            Some(noun) if PEOPLE.has(noun) => !is_amount || last == "the",
            None if is_at(tokens, span.end, "'s") && state.takes == Takes::Anything => false,
            Some(noun) if THINGS.has_noun(noun) || PLACES.has_noun(noun) => is_aged,
            _ if is_aged || (last == "the" && PEOPLE.has(&tokens[span.end - 1].word)) => true,
            _ => labels.is_person(item, ["the", "a", "an"].contains(&last)),
        };
        let is_denied = tokens[..span.start].iter().any(|it| it.is("not no neither"));
        let has_title = tokens[..span.start].last().is_some_and(|it| it.is_capitalised);
        let is_owned = is_before(tokens, span.start, "his her its their");
        let fits = match state.takes {
            // "Ida's vet" is someone else.
            _ if state.after == After::Possessive && labels.is_person(item, true) => false,
            // "The one Ida likes" and "the assistant chef" bring in a second person.
            _ if labels.is_person(item, true)
                && state.is_of_person
                && !has_title
                && (state.after == After::Noun || ["that", "whom"].contains(&last)) =>
            {
                false
            }
            // Whoever does not like her dog, or is not the new vet, may still have one or be one.
            _ if is_denied && (is_owned || ADJECTIVES.has(last)) => false,
            _ if is_owned && is_before(tokens, span.start - 1, "than of to before after") => false,
            // In "Ida's pet likes the dog", the dog is a second pet.
            _ if state.takes != Takes::Anything
                && !is_amount
                && self.is_possessed(item, span.start) =>
            {
                false
            }
            _ if is_age && ["at", "on", "number"].contains(&last) => false,
            // To like a house, or to be born in one, is not to live there.
            _ if (last == "house"
                || tokens[span.start].is("house")
                || (next == Some("house") && state.after == After::Article))
                && (state.takes == Takes::Things
                    || (state.is_of_person && self.is_passing(span.start))) =>
            {
                false
            }
            // Where the rows are houses, "floor 2" is none of them.
            _ if scale.is_some_and(|it| it.has_word("house"))
                && PLACES.has(last)
                && !["house", "home", "position", "place"].contains(&last) =>
            {
                false
            }
            _ if state.after == After::Verb && scale.is_some_and(|it| it.is_other_money(last)) => {
                false
            }
            // "Will be 8" and "scored 8" are no one's age.
            _ if is_age
                && (tokens.iter().any(|it| it.is("will")) && last == "be"
                    || (state.after == After::Verb && !last.starts_with("age"))) =>
            {
                false
            }
            Takes::Things => {
                !is_amount || scale.is_some_and(|scale| scale.is_a_row() && last == "the")
            }
            Takes::Amounts => is_amount,
            Takes::Nothing => false,
            Takes::Makers => {
                !(is_amount
                    && (last == "by" || (last == "from" && self.is_after_motion(span.start))))
            }
            Takes::Anything | Takes::ThingsAndAmounts => true,
        };
        // "Knits" is its own verb.
        let is_verb =
            matches!(state.after, After::Opening | After::Item | After::Noun | After::Auxiliary)
                && !tokens[span.start].is_capitalised
                && !is_amount
                && span.start > 0;
        let lead = tokens[..span.start].iter().rfind(|it| !it.is("the"));
        let is_range = is_amount && ["top", "bottom"].contains(&last);
        let follows_verb = matches!(state.after, After::Noun | After::OtherNoun)
            && (last.ends_with('s')
                || is_past(last)
                || ["toy", "model"].contains(&last) && state.after == After::OtherNoun)
            && tokens[span.start].number.is_none();
        let state = State {
            has_verb: state.has_verb || (is_verb && state.after != After::Opening),
            is_inside: state.after == After::Noun
                || lead.is_some_and(|it| it.is("that which where")),
            ..state
        };
        state
            .naming(After::Item, is_person)
            .filter(|_| fits && !is_range && !follows_verb && state.after != After::NewNoun)
    }

    /// Whether the words before the item at `nth` are about its category. "Retired in 1990" gives no
    /// year of birth, and "from Rome" no destination.
    pub(super) fn leads_to(&self, item: Item, nth: usize) -> bool {
        let lead = lead(&self.pieces[..nth], self.tokens);
        let mut before = lead.iter().filter(|it| !it.is("the a an"));
        let preposition = before.next().map_or("", |it| &it.word);
        let Some(scale) = &self.reader.labels.scales[item.category()] else {
            let kind = self.reader.kind(item.category());
            let is_start = HOMES.has_noun(&kind) && !is_same_noun(&kind, "destination");
            return match preposition {
                "from" => is_start || !HOMES.has_noun(&kind),
                "to" | "for" => !is_start || before.next().is_some_and(|it| it.is("native")),
                _ => true,
            };
        };
        // In "caught the 9 am train", the verb is about the train.
        let describes =
            lead.first().is_some_and(|it| it.is("the a an")) && !PREPOSITIONS.has(preposition);
        let clause = lead.iter().take_while(|it| !it.is("who that which"));
        let words: Vec<&str> =
            clause.filter(|it| it.is_content()).map(|it| it.word.as_str()).collect();
        describes || self.reader.lead_to_scale(item.category(), scale, &words)
    }

    /// Whether the subject before `at` is someone's thing of this item's category.
    pub(super) fn is_possessed(&self, item: Item, at: usize) -> bool {
        let name = &self.reader.categories[item.category()].name.to_lowercase();
        let clause = self.tokens[..at].rsplit(|it| it.is(", and or nor than")).next();
        let mut pairs = clause.unwrap_or_default().windows(2);
        pairs.any(|pair| pair[0].is("'s whose") && is_same_noun(&pair[1].word, name))
    }

    /// Whether "stopped at the" or the like stands before `at`, and not "lives in the".
    pub(super) fn is_passing(&self, at: usize) -> bool {
        let verb = self.tokens[..at]
            .iter()
            .rfind(|it| !it.is("the a house") && !PREPOSITIONS.has(&it.word));
        let is_at_home =
            |verb: &str| VERBS_OF_STAYING.has_verb(verb) || VERBS_OF_HAVING.has_verb(verb);
        verb.is_some_and(|it| is_plain_verb(&it.word) && !is_at_home(&it.word))
    }

    /// "Came from Monday" is a span of days, where "dates from 1871" is one year.
    pub(super) fn is_after_motion(&self, at: usize) -> bool {
        at > 1 && self.tokens[at - 2].is("come comes came")
    }
}
