//! A number that is no amount: an item, the count of a list, or the pronoun "one".

use super::{Outline, Part, Role, is_verb};
use crate::games::logic::formats::prose::labels::{Likeness, Mention};
use crate::games::logic::formats::prose::lexicon::{AUXILIARIES, COPULAS};
use crate::games::logic::formats::prose::scale::unit;
use crate::games::logic::formats::prose::tokens::{Form, is_at, is_before, phrase_end};

impl Outline<'_> {
    pub(super) fn number(&mut self, at: usize) -> Result<usize, String> {
        let (tokens, labels) = (self.tokens(), &self.reader.labels);
        let (token, items) = (&tokens[at], labels.numbered(tokens, at));
        let has = |words| tokens.iter().any(|token| token.is(words));
        let value = token.number.map_or(0.0, |number| number.value);
        let is_list = has("and") && !has("other") && (has(",") || value == 2.0);
        let opens_list = self.parts.is_empty()
            && is_list
            && tokens[at..]
                .iter()
                .take(6)
                .any(|it| COPULAS.has(&it.word) || it.is(", include included"))
            && at == usize::from(is_at(tokens, 0, "the all these"))
            && (items.is_empty() || (token.has_form(Form::Spelled) && !has("different")));
        if (opens_list || is_at(tokens, at + 1, "different separate distinct")) && value >= 2.0 {
            self.push(Part::Count(value as usize));
            return Ok(at + 1);
        }
        if token.is_one() {
            let is_of_scale = |word: &str| {
                items.iter().filter_map(|item| labels.scales[item.category()].as_ref()).any(
                    |scale| scale.has_word(word) || (unit(word).is_some() && scale.topic.is_some()),
                )
            };
            let is_pair = matches!(
                self.parts[..],
                [.., Part::Item(_), Part::And, Part::Item(_)]
                    | [.., Part::Item(_), Part::And, Part::Item(_), Part::Comma]
            );
            if has("other") && is_pair && !is_before(tokens, at, "the") {
                self.push(Part::One);
                return Ok(at
                    + 1
                    + 2 * usize::from(phrase_end(tokens, at + 1, "of them").is_some()));
            }
            let is_counting = tokens.get(at + 1).is_some_and(|next| is_of_scale(&next.word))
                || (at > 0
                    && (at < 2 || tokens[at - 2].number.is_none())
                    && (is_of_scale(&tokens[at - 1].word) || tokens[at - 1].is("number")));
            let mut phrase =
                tokens[..at].iter().rev().take(6).take_while(|t| !AUXILIARIES.has(&t.word));
            let is_pronoun = phrase.any(|token| token.is("the a an that 's"));
            if !is_counting && is_pronoun && !is_at(tokens, at + 1, "of") {
                self.role = Role::Word;
                return Ok(at + 1);
            } else if !is_counting && at + 1 < tokens.len() {
                return Err(self.unknown(at..at + 1));
            }
        }
        // "First appeared" and "first name" count nothing.
        let is_adverb = token.word == "1"
            && token.has_form(Form::Ordinal)
            && tokens.get(at + 1).is_some_and(|next| next.is("name") || is_verb(next))
            && (is_before(tokens, at, "was were who that 's") || items.is_empty());
        let has_own_unit =
            items.iter().filter_map(|item| labels.scales[item.category()].as_ref()).any(|scale| {
                scale.is_a_row()
                    || tokens.get(at + 1).is_some_and(|next| scale.has_word(&next.word))
            });
        if is_adverb || (self.reader.story.has_pair(tokens, at) && !has_own_unit) {
            Ok(at + 1)
        } else if items.is_empty() {
            Err(format!("{} is none of the items", self.written(at..at + 1)))
        } else {
            self.item(&Mention { tokens: at..at + 1, items, likeness: Likeness::Exact })
        }
    }
}
