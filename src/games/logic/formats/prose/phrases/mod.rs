//! Phrases of several words that stand for one thing: a comparison, or a place in an order.

mod places;

use std::sync::LazyLock;

use super::comparison::{Amount, Comparison, Sense};
use super::lexicon::*;
use super::scale::unit;
use super::tokens::{Form, Token, is_before, phrase_end};

const DIRECTLY: &str = "directly immediately just right exactly straight precisely";
const LOOSELY: &str = "somewhere sometime somewhat anywhere";

/// A sentence's tokens, of which those in a label are none of the grammar's.
pub struct Phrases<'a> {
    pub tokens: &'a [Token],
    pub is_in_label: &'a [bool],
}

impl Phrases<'_> {
    fn free(&self, at: usize) -> Option<&Token> {
        self.tokens.get(at).filter(|_| !self.is_in_label[at])
    }

    fn is(&self, at: usize, words: &str) -> bool {
        self.free(at).is_some_and(|token| token.is(words))
    }

    fn end_of(&self, at: usize, phrases: &str) -> Option<usize> {
        phrase_end(self.tokens, at, phrases)
            .filter(|&end| !self.is_in_label[at..end].contains(&true))
    }

    fn listed(&self, at: usize, list: &WordList) -> Option<usize> {
        list.exact_end(self.tokens, at).filter(|&end| !self.is_in_label[at..end].contains(&true))
    }

    fn skip(&self, at: usize, phrases: &str) -> usize {
        self.end_of(at, phrases).unwrap_or(at)
    }

    /// The comparison that starts at `at`, and its end. A number there is its amount if `is_amount`
    /// says so of the words that follow the number.
    pub fn comparison(
        &self,
        at: usize,
        is_amount: impl Fn(&[String]) -> bool,
    ) -> Option<(Comparison, usize)> {
        let is_direct = self.is(at, DIRECTLY) && !self.is(at + 1, "of");
        let loose_end = self.end_of(at, "some time|some place");
        let is_loose = self.is(at, LOOSELY) || loose_end.is_some();
        let start = loose_end.unwrap_or(at + usize::from(is_direct || is_loose));
        if let Some(found) = self.with_amount(start, is_amount) {
            return Some(found);
        }
        let (mut comparison, end) = self.relation(start, false)?;
        // "The house to the left of" is one row, and so the next.
        let is_definite = comparison.sense == Sense::Side
            && (1..=2).any(|back| {
                at > back
                    && self.tokens[at - back - 1].is("the")
                    && (is_step(&self.tokens[at - back].word)
                        || self.tokens[at - back].is("1 man woman boy girl"))
                    && (back == 1 || self.tokens[at - 1].is("to on"))
            });
        let is_next_floor = comparison.sense == Sense::Height
            && at > 2
            && phrase_end(self.tokens, at - 3, "on the|in the").is_some()
            && PLACES.has(&self.tokens[at - 1].word);
        if (is_direct || ((is_definite || is_next_floor) && !is_loose))
            && comparison.amount.is_none()
        {
            // "Just more than" and "exactly older" name no neighbour.
            let is_of_order = matches!(comparison.sense, Sense::Side | Sense::Time | Sense::Lead);
            if !is_of_order && comparison.sense != Sense::Height {
                return None;
            }
            comparison.amount = Some(Amount::steps(1.0));
        }
        comparison.is_loose = is_loose;
        Some((comparison, end))
    }

    fn with_amount(
        &self,
        at: usize,
        is_amount: impl Fn(&[String]) -> bool,
    ) -> Option<(Comparison, usize)> {
        if let Some(start) = self.end_of(at, "separated by") {
            let (value, from) = self.quantity(start)?;
            self.free(from).filter(|token| is_step(&token.word))?;
            return Some((gap(value), from + 1));
        }
        let (value, from) = self.quantity(at)?;
        let mut unit_words = Vec::new();
        for next in from..from + 5 {
            let counts_steps = unit_words.last().is_some_and(|word: &String| is_step(word));
            if let Some(end) = self.end_of(next, "between|in between") {
                return ((counts_steps && unit_words.len() == 1)
                    || self.counts_rows(at, &unit_words))
                .then(|| (gap(value), end));
            }
            let related =
                self.relation(next + usize::from(self.is(next, "directly")), counts_steps);
            if let Some((mut comparison, end)) = related {
                if comparison.amount.is_some() || value == 0.0 || !is_amount(&unit_words) {
                    return None;
                }
                // "2 more years than".
                if unit_words.is_empty() {
                    unit_words.extend(comparison.objects.iter().take(2).cloned());
                }
                comparison.amount = Some(Amount { value, unit_words });
                return Some((comparison, end));
            }
            let token =
                self.free(next).filter(|token| token.is_content() || token.is("per of a"))?;
            unit_words.push(token.word.clone());
        }
        None
    }

    /// "Two runners finished between".
    fn counts_rows(&self, at: usize, unit_words: &[String]) -> bool {
        let before = &self.tokens[..at];
        match unit_words.len() {
            2 => {
                is_step(&unit_words[0])
                    && VERBS_OF_PLACE.has_verb(&unit_words[1])
                    && self.tokens[at].has_form(Form::Spelled)
                    && before.iter().all(|token| token.is("exactly only just"))
            }
            _ => false,
        }
    }

    /// A number, "half an", or the article of "a year"; and where its unit starts.
    pub fn quantity(&self, at: usize) -> Option<(f64, usize)> {
        let token = self.free(at)?;
        if let Some(end) = self.end_of(at, "half an|half a|a half|1 half") {
            return Some((0.5, end));
        } else if let Some(end) = self.end_of(at, "a quarter of an|a quarter of a|a quarter") {
            return self.free(end).and_then(|next| unit(&next.word)).map(|_| (0.25, end));
        } else if let Some(number) = token.number {
            let is_pronoun = token.is_one() && is_before(self.tokens, at, "the");
            let is_count = matches!(number.form, Form::Digits | Form::Spelled) && !is_pronoun;
            return is_count.then_some((number.value, at + 1));
        }
        let next = self.free(at + 1)?;
        let is_one_unit = unit(&next.word).is_some() && self.relation(at + 2, false).is_some();
        match token.word.as_str() {
            "no" if is_step(&next.word) => Some((0.0, at + 1)),
            "a" | "an" if is_one_unit && !is_before(self.tokens, at, "in on") => {
                Some((1.0, at + 1))
            }
            "the" if is_one_unit && self.is(at + 2, "before after") => Some((1.0, at + 1)),
            _ => None,
        }
    }

    /// The comparing words themselves, up to the second row's name.
    fn relation(&self, at: usize, counts_steps: bool) -> Option<(Comparison, usize)> {
        static RELATIONS: LazyLock<Vec<(Sense, i8, String)>> = LazyLock::new(|| table("relations"));
        let token = self.free(at)?;
        let neighbours = |sense, sign, end| {
            Some((
                Comparison { amount: Some(Amount::steps(1.0)), ..Comparison::new(sense, sign) },
                end,
            ))
        };
        // Without these words, "the neighbour" may be anyone in the puzzle.
        let is_neighbour = (token.is("neighbor neighbour")
            && (is_before(self.tokens, at, "'s") || (at > 1 && self.is(at - 2, "has had"))))
            || (token.is("neighbors neighbours") && at + 1 == self.tokens.len());
        if let Some(end) = self.listed(at, &NEXT_TO).or(is_neighbour.then_some(at + 1)) {
            return neighbours(Sense::Side, 0, end);
        } else if token.is("consecutive consecutively") {
            // Monday and Wednesday are not consecutive days, even if the puzzle has no Tuesday.
            let days = self.free(at + 1).filter(|next| unit(&next.word).is_some());
            let amount = days.map_or(Amount::steps(1.0), |it| Amount {
                value: 1.0,
                unit_words: vec![it.word.clone()],
            });
            return Some((
                Comparison { amount: Some(amount), ..Comparison::new(Sense::Any, 0) },
                at + 1,
            ));
        } else if let Some(end) = self.end_of(at, "away from|from|away").filter(|_| counts_steps) {
            return Some((Comparison::new(Sense::Any, 0), end));
        } else if let Some(found) = self.side(at) {
            return Some(found);
        } else if is_before(self.tokens, at, "named modeled modelled look looks looked")
            || (token.is("following preceding") && is_before(self.tokens, at, "the"))
        {
            // "Named after" and "the following Monday" compare nothing.
            return None;
        }
        for &(sense, sign, ref phrases) in RELATIONS.iter() {
            let Some(end) = self.end_of(at, phrases) else { continue };
            if sense == Sense::Merit && self.is(end, "by") {
                return None;
            }
            let again = end + usize::from(self.is(end + 1, DIRECTLY));
            if self.is(end, "or")
                && self.is(again + 1, "before after")
                && !self.is(again + 1, &token.word)
            {
                return Some((Comparison::new(sense, 0), again + 2));
            }
            return Some((Comparison::new(sense, sign), end));
        }
        self.comparative(at)
    }

    fn side(&self, at: usize) -> Option<(Comparison, usize)> {
        let at = self.skip(self.skip(at, "farther|further"), "to the|on the|at the");
        let is_direct = self.is(at, "immediate direct");
        let at = at + usize::from(is_direct);
        let (sign, end) = match self.end_of(at, "left or right|right or left|either side") {
            Some(end) => (0, end),
            None if self.is(at, "left") => (-1, at + 1),
            None => self.is(at, "right").then_some((1, at + 1))?,
        };
        let end = self.end_of(self.skip(end, "hand side|side"), "of|than")?;
        let amount = is_direct.then(|| Amount::steps(1.0));
        Some((Comparison { amount, ..Comparison::new(Sense::Side, sign) }, end))
    }

    /// "Older than", "fewer goals than", "less expensive than".
    fn comparative(&self, at: usize) -> Option<(Comparison, usize)> {
        let mut comparison = Comparison::of_word(&self.free(at)?.word)?;
        let mut next = at + 1;
        let graded = self.free(next).and_then(|token| Comparison::of_word(&token.word));
        if let Some(graded) = graded.filter(|_| self.is(at, "more less")) {
            comparison = Comparison { sign: graded.sign * comparison.sign, ..graded };
            next += 1;
        }
        for next in next..next + 7 {
            let token = self.free(next).filter(|token| token.number.is_none())?;
            if token.is("than") {
                return Some((comparison, next + 1));
            }
            let turns =
                token.is("left north south east west down end front back top bottom , and or not");
            if turns || token.is("no may if") || UNREADABLE.has(&token.word) {
                return None;
            } else if token.is_content() {
                comparison.objects.push(token.word.clone());
            }
        }
        None
    }

    /// Whether the number at `at` is part of a name, as in "in house 2".
    pub fn follows_a_noun_or_preposition(&self, at: usize) -> bool {
        let word = at.checked_sub(1).map_or("", |before| self.tokens[before].word.as_str());
        !AUXILIARIES.has(word)
            && (word == "number" || PLACES.has(word) || (PREPOSITIONS.has(word) && word != "for"))
    }
}

fn is_step(word: &str) -> bool {
    PLACES.has_noun(word) || (PEOPLE.has_noun(word) && !GENDERS.has_noun(word))
}

/// With this many rows in between.
fn gap(rows: f64) -> Comparison {
    Comparison { amount: Some(Amount::steps(rows + 1.0)), ..Comparison::new(Sense::Any, 0) }
}
