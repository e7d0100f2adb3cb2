//! What ties a category to the rows, and so which plain words are about something else. "Born in
//! 1990" is no match where the years are those of hiring.

use std::sync::LazyLock;

use serde::Deserialize;

use super::labels::Mention;
use super::lexicon::*;
use super::reader::Reader;
use super::scale::{Scale, Topic, topic_of, unit};
use super::tokens::{Token, is_at};
use crate::games::logic::model::item::Item;

/// Something that a date or an order may be of.
#[derive(Deserialize)]
pub struct Event {
    nouns: String,
    /// The verbs that can mean no other event.
    verbs: String,
    other_verbs: String,
}

impl Event {
    fn find(is_it: impl Fn(&Self) -> bool) -> Option<&'static Self> {
        static EVENTS: LazyLock<Vec<Event>> = LazyLock::new(|| table("events"));
        EVENTS.iter().find(|event| is_it(event))
    }

    fn of_verb(word: &str) -> Option<&'static Self> {
        Self::find(|event| is_form_of(word, &event.verbs))
    }

    fn of_name(word: &str) -> Option<&'static Self> {
        Self::find(|event| is_form_of(word, &event.nouns)).or_else(|| Self::of_verb(word))
    }

    fn takes(&self, verb: &str) -> bool {
        is_form_of(verb, &self.verbs) || is_form_of(verb, &self.other_verbs)
    }
}

/// How a puzzle's sentences speak of one category.
#[derive(Clone, Default)]
pub struct Usage {
    /// The first event that goes with its dates.
    event: Option<&'static Event>,
    /// Whether someone "lives in" one of its items.
    is_home: bool,
    /// Whether someone "has" one already.
    pub is_present: bool,
    /// The first thing that one of its items describes: "the red *house*".
    noun: Option<String>,
}

impl Reader {
    /// Notes the words round each item of a sentence, and before a comparison of times.
    pub(super) fn learn_usage(&mut self, tokens: &[Token], mentions: &[Mention]) {
        let is_moment =
            |scale: &Option<Scale>| scale.as_ref().and_then(|it| it.topic) == Some(Topic::Moment);
        for at in 0..tokens.len() {
            let mention = mentions.iter().find(|it| it.tokens.start == at);
            let items = mention.map_or_else(|| self.labels.numbered(tokens, at), |it| it.items);
            let own = items.only().map(Item::category);
            let lead = || tokens[..at].iter().rev().take(4).take_while(|it| !it.is(", and but"));
            let is_of_time = tokens[at].is("before after earlier later last");
            for (category, usage) in self.usage.iter_mut().enumerate() {
                let is_own = own == Some(category);
                if (is_own || is_of_time) && is_moment(&self.labels.scales[category]) {
                    usage.event =
                        usage.event.or_else(|| lead().find_map(|it| Event::of_verb(&it.word)));
                } else if let Some(mention) = mention.filter(|_| is_own) {
                    let follows = |verbs: &str| lead().take(3).any(|it| it.is(verbs));
                    let is_from = follows("from") && follows("is comes hails");
                    usage.is_home |=
                        tokens[at].is_capitalised && (follows("lives lived") || is_from);
                    usage.is_present |= follows("has owns keeps");
                    let noun = tokens.get(mention.tokens.end).map(|it| it.word.clone());
                    let noun =
                        noun.filter(|it| is_particular(it) && !is_at(tokens, at + 2, "the a"));
                    usage.noun = usage.noun.take().or(noun);
                }
            }
        }
    }

    /// The last word of a category's name, or "home" if that is what its items are.
    pub(super) fn kind(&self, category: usize) -> String {
        let name = self.categories[category].name.to_lowercase();
        let last = name.rsplit(' ').next().unwrap_or_default();
        let is_home = self.story.introductions[category].has("live")
            || (self.usage[category].is_home
                && !self.story.has_things
                && verbs_of_kind(last).is_none());
        if is_home { "home" } else { last }.to_owned()
    }

    /// Whether the verb can say that an item of this category, which has no scale, is a row's own.
    pub(super) fn takes_verb(&self, category: usize, verb: &str, particle: &str) -> bool {
        let story = &self.story;
        if let Some(only) = &story.sole_verbs[category] {
            return only.has(verb);
        }
        let kind = self.kind(category);
        let is_listed = |verbs| {
            is_form_of(verb, verbs)
                || stems(verb).iter().any(|stem| is_form_of(&format!("{stem}_{particle}"), verbs))
        };
        story.introductions[category].has(verb)
            || story.task.has(verb)
            || (VERBS_OF_ANY_KIND.has_verb(verb) && !HOMES.has_noun(&kind))
            || verbs_of_kind(&kind).is_none_or(is_listed)
    }

    /// What a colour is the colour of, if the puzzle shows it.
    pub(super) fn bearer(&self, category: usize) -> Option<&str> {
        let is_colour = is_form_of(&self.kind(category), "color") && !self.story.has_task;
        let house = self.order.has_word("house").then_some("house");
        house.or(self.usage[category].noun.as_deref()).filter(|_| is_colour)
    }

    /// Whether these words, which lead up to a scale's item or comparison, leave it about that scale.
    pub(super) fn lead_to_scale(&self, category: usize, scale: &Scale, words: &[&str]) -> bool {
        let story = &self.story;
        let is_own = |word: &str| {
            story.introductions[category].has(word) || story.task.has(word) || scale.has_word(word)
        };
        let is_verb = |word: &str| is_past(word) || (is_plain_verb(word) && !THINGS.has_noun(word));
        // In "started rowing", the first verb is the event.
        let verbs = words.iter().filter(|word| is_verb(word) && !is_own(word));
        let mut verbs = verbs.filter(|word| words.len() == 1 || !word.ends_with("ing"));
        let is_neutral =
            |verb: &str| VERBS_OF_ANY_KIND.has_verb(verb) || VERBS_OF_PLANNING.has_verb(verb);
        match scale.topic {
            Some(Topic::Moment) => {
                let named = scale.words.iter().find_map(|word| Event::of_name(word));
                // "Year built" names an event that has no other verbs.
                if named.is_some() || scale.words.iter().any(|word| is_past(word)) {
                    return verbs
                        .all(|verb| is_neutral(verb) || named.is_some_and(|it| it.takes(verb)));
                }
                let used = Event::find(|it| it.verbs.split(' ').any(|verb| story.task.has(verb)));
                let used = used.or(self.usage[category].event);
                verbs.all(|verb| {
                    Event::of_verb(verb).is_none() || used.is_none_or(|it| it.takes(verb))
                })
            }
            Some(Topic::Rank) if !scale.has_word("position") && !story.has_task => {
                verbs.all(|verb| {
                    is_neutral(verb) || VERBS_OF_RESULT.has_verb(verb) || story.words.has(verb)
                })
            }
            // A person's own measure is not that of her bag, or of her jump.
            Some(Topic::Age | Topic::Length | Topic::Weight)
                if ["age", "height", "weight"].iter().any(|name| scale.has_word(name))
                    && self.labels.has_people()
                    && !(story.has_things || story.has_task) =>
            {
                words.iter().all(|word| {
                    is_own(word)
                        || story.words.has(word)
                        || BODY_WORDS.has_verb(word)
                        || PEOPLE.has_noun(word)
                        || topic_of(word) == scale.topic
                        || unit(word).is_some()
                })
            }
            _ => true,
        }
    }
}
