//! Accounts for the words that are neither items nor relations. Each must have a place in a small
//! grammar of plain wording, such as "the one who lives in the" or "is made by".

mod nouns;
mod verbs;

use std::ops::Range;

use super::{Piece, Role};
use crate::games::logic::formats::prose::lexicon::*;
use crate::games::logic::formats::prose::reader::Reader;
use crate::games::logic::formats::prose::scale::{Topic, topic_of, unit};
use crate::games::logic::formats::prose::tokens::{Token, is_at, is_before};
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
        (fits || !is_person).then_some(Self {
            after,
            is_of_person: self.is_of_person || (is_person && self.takes == Takes::Anything),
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
            Role::Word => {
                // "The otter that Dolly cares for" is a whole name, which "is" may follow.
                let is_named = matches!(state.after, After::Verb | After::Preposition)
                    && state.is_inside
                    && COPULAS.has(&self.tokens[tokens.start].word);
                let state = if is_named { START.then(After::Noun) } else { state };
                [self.function_word(state, nth), self.verb(state, nth), self.noun(state, nth)]
                    .concat()
            }
            Role::Item(_) if self.mixes_things(nth) => Vec::new(),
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

    fn item(&self, state: State, item: Item, span: &Range<usize>) -> Option<State> {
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
            _ if ["started", "began"].contains(&last)
                && scale.is_some_and(|it| it.topic == Some(Topic::Rank)) =>
            {
                false
            }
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

    /// Whether "can" states a thing's measure, as in "the drone can fly 475 ft".
    fn is_ability(&self, state: State, nth: usize) -> bool {
        let scales = &self.reader.labels.scales;
        let is_amount = |item: Item| scales[item.category()].is_some();
        !state.is_of_person
            && self.is_in_task(nth)
            && self.neighbours(nth)[1].is_some_and(is_amount)
    }

    /// Whether the subject before `at` is someone's thing of this item's category.
    fn is_possessed(&self, item: Item, at: usize) -> bool {
        let name = &self.reader.categories[item.category()].name.to_lowercase();
        let clause = self.tokens[..at].rsplit(|it| it.is(", and or nor than")).next();
        let mut pairs = clause.unwrap_or_default().windows(2);
        pairs.any(|pair| pair[0].is("'s whose") && is_same_noun(&pair[1].word, name))
    }

    /// Whether "stopped at the" or the like stands before `at`, and not "lives in the".
    fn is_passing(&self, at: usize) -> bool {
        let verb = self.tokens[..at]
            .iter()
            .rfind(|it| !it.is("the a house") && !PREPOSITIONS.has(&it.word));
        let is_at_home =
            |verb: &str| VERBS_OF_STAYING.has_verb(verb) || VERBS_OF_HAVING.has_verb(verb);
        verb.is_some_and(|it| is_plain_verb(&it.word) && !is_at_home(&it.word))
    }

    /// "Came from Monday" is a span of days, where "dates from 1871" is one year.
    fn is_after_motion(&self, at: usize) -> bool {
        at > 1 && self.tokens[at - 2].is("come comes came")
    }

    fn function_word(&self, state: State, nth: usize) -> Vec<State> {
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
    fn is_a_whole(&self, nth: usize, noun: &str) -> bool {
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
