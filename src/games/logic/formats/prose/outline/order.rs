//! The words of a sentence that speak of the order: places, comparisons and their amounts.

use super::{Outline, Part, Role, is_verb, lead};
use crate::games::logic::formats::prose::comparison::{Amount, Comparison, Sense};
use crate::games::logic::formats::prose::lexicon::PLACES;
use crate::games::logic::formats::prose::scale::{Topic, unit};
use crate::games::logic::formats::prose::story::Stems;
use crate::games::logic::formats::prose::tokens::{Form, Token, is_at, phrase_end};
use crate::games::logic::model::item::{Item, ItemSet, ORDERED};

impl Outline<'_> {
    /// "Left of Bo, but not necessarily next to him".
    pub(super) fn loosening(&mut self, at: usize) -> Option<usize> {
        const NEIGHBOURING: &str =
            "next to him|next to her|next to it|next to them|immediately|directly|adjacent";
        let tokens = self.tokens();
        let start =
            phrase_end(tokens, at + usize::from(tokens[at].is("but though")), "not necessarily")?;
        let end = phrase_end(tokens, start, NEIGHBOURING)?;
        let [.., Part::Compare(comparison), Part::Item(_), Part::Comma] = &mut self.parts[..]
        else {
            return None;
        };
        comparison.is_loose = true;
        Some(end)
    }

    /// Refuses a "first" or a "last" at `at` that may count along anything but the order.
    pub(super) fn check_ordinal(&self, at: usize) -> Result<(), String> {
        let (tokens, order) = (self.tokens(), &self.reader.order);
        let nth = tokens[at].number.filter(|it| it.form == Form::Ordinal).map(|it| it.value);
        if nth.is_none() && !tokens[at].is("last") {
            return Ok(());
        } else if tokens.get(at + 1).is_some_and(|next| next.is_content()) {
            // Among houses 2, 3 and 4, "the third house" may be either of two.
            let is_shifted = self.reader.labels.scales.iter().flatten().any(|row| {
                let rank = row.ascending().iter().position(|&at| Some(row.values[at]) == nth);
                rank.is_some_and(|rank| Some(rank as f64 + 1.0) != nth)
                    && row.is_a_row()
                    && row.has_word(&tokens[at + 1].word)
                    && !(row.is_ordinal || row.has_floors() || is_at(tokens, at + 2, "from"))
            });
            return if is_shifted {
                Err(format!("{} could be either of two", self.written(at..at + 2)))
            } else {
                Ok(())
            };
        }
        // In "on consecutive days, Ida first", she is only the first of the two.
        let is_of_pair =
            self.parts.iter().any(|it| matches!(it, Part::Compare(how) if how.sign == 0));
        // Where the rows are houses, "arrived first" is about something else.
        let how = Comparison { subject: self.subject(), ..Comparison::new(Sense::Time, -1) };
        let is_timed = order.topic == Some(Topic::Position)
            && !order.is_ordinal
            && how.on(order, &Stems::default(), false).is_some_and(|fit| !fit.is_sure)
            && self.place(at).is_some();
        if (is_of_pair && at + 1 == tokens.len()) || is_timed {
            Err(self.unknown(at..at + 1))
        } else {
            Ok(())
        }
    }

    /// The words just read that may say what is compared.
    fn subject(&self) -> Vec<String> {
        let lead = lead(&self.pieces, self.tokens()).into_iter().rev().filter(|it| it.is_content());
        lead.map(|token| token.word.clone()).filter(|word| !PLACES.has(word)).collect()
    }

    /// "The third house", "at an end", "the oldest".
    pub(super) fn place(&self, at: usize) -> Option<(ItemSet, usize)> {
        let (reader, size) = (self.reader, self.reader.labels.size);
        if let Some((mut comparison, passed, end)) = self.phrases.superlative(at) {
            // In "the oldest drinks tea", the word that follows is a verb.
            let is_verb = self.tokens().get(end).is_some_and(is_verb) && self.parts.is_empty();
            comparison.subject.retain(|_| !is_verb || comparison.sense == Sense::Quantity);
            comparison.subject.splice(..0, self.subject());
            let (category, allowed) = reader.best_scale(&comparison)?;
            let index =
                allowed.iter().position(|row| row.count_ones() as usize + passed + 1 == size.items);
            return Some((ItemSet::of(Item::new(category, index?)), end));
        }
        // "The first floor" is no place in any order but that of floors.
        let noun = self.tokens().get(at + 1).map_or("", |noun| &noun.word);
        let is_of_other = reader.labels.scales[ORDERED + 1..]
            .iter()
            .flatten()
            .any(|it| it.is_a_row() && it.has_word(noun));
        if is_of_other
            || (self.tokens()[at].is_content()
                && reader.labels.is_in_a_name(&self.tokens()[at].word))
        {
            return None;
        }
        let mut scales = reader.labels.scales.iter().flatten();
        let (ranks, end) = self.phrases.place(at, &reader.order, scales.any(|s| s.is_ordinal))?;
        Some((ItemSet::from_ranks(ranks) & size.category(ORDERED), end)).filter(|_| ranks != 0)
    }

    pub(super) fn comparison(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens();
        let is_unit = |word: &String| {
            let mut scales = self.reader.labels.scales.iter().flatten();
            unit(word).is_some()
                || PLACES.has_noun(word)
                || scales.any(|scale| scale.has_word(word))
        };
        // In "the 1992 wine costs more than", the number is the subject.
        let has_subject = self.after_item > 0
            || self.sentence.mentions.iter().any(|mention| mention.tokens.end <= at);
        let is_amount = |unit_words: &[String]| {
            let is_in_name = self.phrases.follows_a_noun_or_preposition(at);
            unit_words.iter().all(is_unit) || (has_subject && !is_in_name)
        };
        let (mut comparison, end) = self.phrases.comparison(at, is_amount)?;
        let words = self.pieces.iter().rev().take_while(|piece| piece.role == Role::Word);
        let verb = words
            .map(|piece| piece.tokens.start)
            .find(|&at| tokens[at].is_content() && !PLACES.has(&tokens[at].word));
        comparison.subject = self.subject();
        // "Ida's car is older" is not about Ida's age, unless the puzzle is about cars.
        let story = &self.reader.story;
        let is_foreign = |noun: &Token| {
            noun.is_content() && !story.has_things && !story.everyone.has(&noun.word)
        };
        comparison.is_unclear = comparison.sense == Sense::Age
            && is_at(tokens, self.after_item, "'s")
            && tokens.get(self.after_item + 1).is_some_and(is_foreign);
        comparison.wording = self.text(verb.unwrap_or(at)..end).to_owned();
        self.push(Part::Compare(comparison));
        Some(end)
    }

    /// "Older than Bo by two years".
    pub(super) fn trailing_amount(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens();
        let start = phrase_end(tokens, at, "by exactly|by")?;
        let is_article =
            is_at(tokens, start, "a an") && unit(&tokens.get(start + 1)?.word).is_some();
        let (value, from) =
            self.phrases.quantity(start).or(is_article.then_some((1.0, start + 1)))?;
        let [.., Part::Compare(comparison), Part::Item(_)] = &mut self.parts[..] else {
            return None;
        };
        let unit_words: Vec<String> = (tokens[from..].iter().take_while(|t| t.is_content()))
            .map(|token| token.word.clone())
            .collect();
        let end = from + unit_words.len();
        (comparison.amount.is_none() && end == tokens.len()).then(|| {
            comparison.amount = Some(Amount { value, unit_words });
            end
        })
    }
}
