//! Where a noun only names a row or a category, and brings in no one else.

use super::{After, Plain, Role, State, Takes};
use crate::games::logic::formats::prose::lexicon::*;
use crate::games::logic::formats::prose::scale::{topic_of, unit};
use crate::games::logic::formats::prose::tokens::{is_at, is_before};

impl Plain<'_> {
    pub(super) fn noun(&self, state: State, nth: usize) -> Vec<State> {
        use After::*;
        let (tokens, at, story) = (self.tokens, self.pieces[nth].tokens.start, &self.reader.story);
        let (token, word) = (&tokens[at], tokens[at].word.as_str());
        if token.is_one() {
            let is_person = !is_at(tokens, at + 1, "that which")
                && state.takes != Takes::Anything
                && state.after == Article;
            return state
                .naming(Noun, is_person)
                .map(|it| State { is_of_person: state.is_of_person, ..it })
                .into_iter()
                .collect();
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
        let is_named = story.introductions.iter().any(|words| words.has(word));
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
        let is_second_person = is_person
            && (state.after == Possessive || is_before(tokens, at, "favorite favourite own new"))
            && (!is_named || PEERS.has_noun(word));
        let is_described = state.takes == Takes::Anything;
        let next = match state.after {
            _ if is_second_person || (story.has_genders && GENDERS.has_noun(word)) => None,
            Item | Noun if PEERS.has_noun(word) => None,
            Item | Noun if is_known => state.naming(Noun, is_person && number.is_none()),
            Article | Possessive | OtherNoun | Count if is_known => state.naming(
                if is_own || is_described || is_measure { Noun } else { OtherNoun },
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
        let is_adjective =
            ADJECTIVES.has(word) && matches!(state.after, Article | Possessive | Verb);
        next.into_iter().chain(is_adjective.then(|| state.then(Article))).collect()
    }
}
