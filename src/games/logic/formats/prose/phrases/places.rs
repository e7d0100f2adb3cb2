//! Phrases that name a place in an order: "the middle house", "the second oldest".

use super::Phrases;
use crate::games::logic::formats::prose::comparison::Comparison;
use crate::games::logic::formats::prose::lexicon::{ENDS, LEFT_END, PEOPLE, PLACES, RIGHT_END};
use crate::games::logic::formats::prose::scale::{Scale, Topic};
use crate::games::logic::formats::prose::tokens::{Form, is_at, is_before};

impl Phrases<'_> {
    /// The ranks that "the middle house" or "at one end" allows, a bit for each; and the end.
    pub fn place(&self, at: usize, scale: &Scale, has_ordinals: bool) -> Option<(u8, usize)> {
        // Prices and scores have a greatest, but no last.
        let is_in_time = matches!(scale.topic, Some(Topic::Moment | Topic::Duration));
        if !(scale.is_a_row() || scale.is_ordinal || is_in_time) {
            return None;
        }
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
            // The third floor is floor 3, whichever others the puzzle has.
            let is_floor = scale.has_floors() && is_place_noun(at + 1);
            let is_rank = !scale.is_ordinal
                && !is_floor
                && if scale.is_a_row() {
                    is_place_noun(at + 1) || (!has_ordinals && stands_for_place(at + 1))
                } else {
                    counted == 0 && !has_ordinals && self.free(at + 1).is_none()
                };
            (is_rank || from_start.is_some())
                .then_some((nth(counted)?, from_start.unwrap_or(at + 1)))
        } else if let Some(end) = self.listed(at, &ENDS) {
            Some((nth(0)? | nth(rows - 1)?, end))
        } else if !scale.is_a_row() {
            None
        } else if let Some((rank, end)) = self.named_place(at, scale) {
            Some((nth(rank)?, end))
        } else if let Some(end) = self.listed(at, &LEFT_END) {
            Some((nth(0)?, end))
        } else if let Some(end) = self.listed(at, &RIGHT_END) {
            Some((nth(rows - 1)?, end))
        } else if token.is("middle center centre central") && stands_for_place(at + 1) {
            let is_of_row =
                self.is(at + 2, "the") && self.is(at + 3, "street row line queue bench block");
            (rows % 2 == 1 && (is_of_row || !is_at(self.tokens, at + 1, "of")))
                .then_some((nth(rows / 2)?, at + 1))
        } else if token.is("odd even") {
            let end = self.skip(at + 1, "numbered");
            let wanted = if token.is("odd") { 1.0 } else { 0.0 };
            let ranks = (0..rows).filter(|&index| scale.values[index] % 2.0 == wanted);
            is_place_noun(end).then(|| (ranks.map(|index| 1 << index).sum(), end))
        } else {
            None
        }
    }

    /// The rank of "the winner" or "the top floor", and the end.
    fn named_place(&self, at: usize, scale: &Scale) -> Option<(usize, usize)> {
        let is_result = scale.topic == Some(Topic::Rank) && scale.values.contains(&1.0);
        let has_floors = scale.has_floors();
        let places = [
            (is_result, "the winner|won the race|win the race", 0),
            (is_result && at + 1 == self.tokens.len(), "won|win", 0),
            (is_result && scale.values.contains(&2.0), "the runner up", 1),
            (!has_floors, "at the front", 0),
            (!has_floors, "at the back|at the rear", scale.values.len() - 1),
            (has_floors, "the bottom", 0),
            (has_floors, "the top", scale.values.len() - 1),
        ];
        let mut found = places.into_iter().filter(|place| place.0);
        let (rank, end) =
            found.find_map(|(_, names, rank)| Some((rank, self.end_of(at, names)?)))?;
        let is_qualified = self.is(end, "half")
            || (self.is(end, "of") && !self.is(at, "at"))
            || self.free(end).is_some_and(|t| t.number.is_some());
        (!is_qualified).then_some((rank, end))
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
        let noun = self.free(end).filter(|token| token.is_content());
        comparison.subject.extend(noun.map(|token| token.word.clone()));
        let counted = counted.map_or(0, |number| number.value as usize - 1);
        (!is_before(self.tokens, at, "at")).then_some((comparison, counted, end))
    }
}
