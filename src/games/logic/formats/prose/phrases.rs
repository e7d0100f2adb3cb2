//! Phrases of several words that stand for one thing: a comparison, or a place in an order.

use super::comparison::{Amount, Comparison, Sense};
use super::lexicon::{AUXILIARIES, PEOPLE, PLACES, PREPOSITIONS, UNREADABLE};
use super::scale::{Scale, unit};
use super::tokens::{Form, Token, is_at, is_before, phrase_end};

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
        // "The house to the left of" is one house, and so the next.
        let is_definite = comparison.sense == Sense::Side
            && (1..=2).any(|back| {
                at > back
                    && self.tokens[at - back - 1].is("the")
                    && PLACES.has(&self.tokens[at - back].word)
                    && (back == 1 || self.tokens[at - 1].is("to on"))
            });
        if (is_direct || (is_definite && !is_loose)) && comparison.amount.is_none() {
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
                return (counts_steps || (unit_words.len() == 1 && self.is_existential(at)))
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
                    unit_words.extend(comparison.cues.iter().skip(1).take(2).cloned());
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

    fn is_existential(&self, at: usize) -> bool {
        self.tokens[..at].iter().any(|token| token.is("there"))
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
        const PREPOSITIONS: [(&str, Sense, i8); 7] = [
            ("before|prior to|preceding|followed by", Sense::Time, -1),
            ("after|following|subsequent to|preceded by", Sense::Time, 1),
            ("ahead of|in front of", Sense::Lead, 1),
            ("behind", Sense::Lead, -1),
            ("above|on top of", Sense::Height, 1),
            ("below|beneath|underneath", Sense::Height, -1),
            ("apart", Sense::Any, 0),
        ];
        const NEXT_TO: &str = "next door to|next door|next to|adjacent to|adjacent|beside|alongside|\
            side by side|neighbor of|neighbour of|neighbor to|neighbour to|neighboring|neighbouring";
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
        if let Some(end) = self.end_of(at, NEXT_TO).or(is_neighbour.then_some(at + 1)) {
            return neighbours(Sense::Side, 0, end);
        } else if token.is("consecutive consecutively") {
            return neighbours(Sense::Any, 0, at + 1);
        } else if let Some(end) = self.end_of(at, "away from|from|away").filter(|_| counts_steps) {
            return Some((Comparison::new(Sense::Any, 0), end));
        } else if let Some(found) = self.side(at) {
            return Some(found);
        } else if token.is("after") && is_idiom(self.tokens, at) {
            return None;
        }
        for (phrases, sense, sign) in PREPOSITIONS {
            let Some(end) = self.end_of(at, phrases) else { continue };
            let again = end + usize::from(self.is(end + 1, DIRECTLY));
            if self.is(end, "or")
                && self.is(again + 1, "before after")
                && !self.is(again + 1, &token.word)
            {
                return Some((Comparison::new(sense, 0), again + 2));
            }
            return Some((Comparison::new(sense, sign), end));
        }
        if token.is("precedes preceded follows followed") {
            let sign = if token.word.starts_with('p') { -1 } else { 1 };
            return Some((Comparison::new(Sense::Time, sign), at + 1));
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
            if turns || UNREADABLE.has(&token.word) {
                return None;
            } else if token.is_content() {
                comparison.cues.push(token.word.clone());
            }
        }
        None
    }

    /// The ranks that "the middle house" or "at one end" allows, a bit for each; and the end.
    pub fn place(&self, at: usize, scale: &Scale, has_ordinals: bool) -> Option<(u8, usize)> {
        const ENDS: &str = "1 end or the other|1 of the 2 ends|1 of the ends|1 of the extremes|1 of the corners|\
            either end|an end|1 end|the ends|opposite ends|the 2 ends|the end house|the end seat";
        const FIRST: &str = "leftmost|left most|far left|extreme left|left end|left hand end";
        const LAST: &str = "rightmost|right most|far right|extreme right|right end|right hand end";
        let order = scale.ascending();
        let (rows, token) = (order.len(), self.free(at)?);
        let nth = |rank: usize| order.get(rank).map(|index| 1u8 << index);
        let is_place_noun = |at: usize| {
            self.free(at).is_some_and(|t| PLACES.has_noun(&t.word) || scale.has_word(&t.word))
        };
        // A place word before any other noun describes that: "the last name", "the middle child".
        let stands_for_place = |end: usize| {
            is_place_noun(end)
                || is_before(
                    self.tokens,
                    at,
                    "finished finishes came comes placed arrived ranked went",
                )
                || self
                    .free(end)
                    .is_none_or(|t| !t.is_content() || PEOPLE.has(&t.word) || t.is_one())
        };
        let counted = token.number.filter(|n| n.form == Form::Ordinal && n.value >= 1.0);
        let counted = counted.map(|number| number.value as usize - 1);
        let after_noun = at + 1 + usize::from(is_place_noun(at + 1));
        let from_end =
            self.end_of(after_noun, "from the right|from the end|to last|from last|last");
        if let Some(end) = self.end_of(at, "next to last|penultimate") {
            Some((nth(rows - 2)?, end))
        } else if let Some((counted, end)) = counted.zip(from_end) {
            Some((nth(rows.checked_sub(counted + 1)?)?, end))
        } else if (token.is("last") && stands_for_place(at + 1))
            || (token.is("final") && is_place_noun(at + 1))
        {
            Some((nth(rows - 1)?, at + 1))
        } else if let Some(counted) = counted {
            let from_start = self.end_of(after_noun, "from the left|on the left");
            let is_rank = !scale.is_ordinal
                && if scale.is_a_row() {
                    is_place_noun(at + 1) || (!has_ordinals && stands_for_place(at + 1))
                } else {
                    counted == 0 && !has_ordinals && self.free(at + 1).is_none()
                };
            (is_rank || from_start.is_some())
                .then_some((nth(counted)?, from_start.unwrap_or(at + 1)))
        } else if let Some(end) = self.end_of(at, ENDS) {
            Some((nth(0)? | nth(rows - 1)?, end))
        } else if !scale.is_a_row() {
            None
        } else if let Some(end) = self.end_of(at, FIRST) {
            Some((nth(0)?, end))
        } else if let Some(end) = self.end_of(at, LAST) {
            Some((nth(rows - 1)?, end))
        } else if token.is("middle center centre central") && stands_for_place(at + 1) {
            let is_between = is_at(self.tokens, at + 1, "of") && !self.is(at + 2, "the");
            (rows % 2 == 1 && !is_between).then_some((nth(rows / 2)?, at + 1))
        } else if token.is("odd even") {
            let end = self.skip(at + 1, "numbered");
            let wanted = if token.is("odd") { 1.0 } else { 0.0 };
            let ranks = (0..rows).filter(|&index| scale.values[index] % 2.0 == wanted);
            is_place_noun(end).then(|| (ranks.map(|index| 1 << index).sum(), end))
        } else {
            None
        }
    }

    /// "The second oldest", "the most goals": the comparison that it wins, how many come before it,
    /// and the end.
    pub fn superlative(&self, at: usize) -> Option<(Comparison, usize, usize)> {
        let counted = self.free(at)?.number.filter(|n| n.form == Form::Ordinal && n.value >= 1.0);
        let at = at + usize::from(counted.is_some());
        let (token, mut end) = (self.free(at)?, at + 1);
        let mut comparison = match token.word.as_str() {
            "most" => Comparison::of_word("more")?,
            "least" if !is_before(self.tokens, at, "at") => Comparison::of_word("less")?,
            word => Comparison::of_word(&format!("{}er", word.strip_suffix("est")?))?,
        };
        let graded = self.free(end).and_then(|token| Comparison::of_word(&token.word));
        if let Some(graded) = graded.filter(|_| token.is("most least")) {
            comparison = Comparison { sign: graded.sign * comparison.sign, ..graded };
            end += 1;
        }
        let near = [at.checked_sub(2), Some(end)].into_iter().flatten();
        let near = near.filter_map(|at| self.free(at)).filter(|token| token.is_content());
        comparison.cues.extend(near.map(|token| token.word.clone()));
        let counted = counted.map_or(0, |number| number.value as usize - 1);
        (!is_before(self.tokens, at, "at")).then_some((comparison, counted, end))
    }

    /// Whether the number at `at` is part of a name, as in "in house 2".
    pub fn follows_a_noun_or_preposition(&self, at: usize) -> bool {
        let word = at.checked_sub(1).map_or("", |before| self.tokens[before].word.as_str());
        !AUXILIARIES.has(word)
            && (word == "number" || PLACES.has(word) || (PREPOSITIONS.has(word) && word != "for"))
    }
}

fn is_step(word: &str) -> bool {
    PLACES.has_noun(word) || PEOPLE.has_noun(word)
}

/// With this many rows in between.
fn gap(rows: f64) -> Comparison {
    Comparison { amount: Some(Amount::steps(rows + 1.0)), ..Comparison::new(Sense::Any, 0) }
}

/// "Named after" and "looks after" compare nothing.
pub fn is_idiom(tokens: &[Token], at: usize) -> bool {
    is_before(tokens, at, "named look looks looked looking modeled modelled")
}
