//! What a comparison says of two rows, by the scale of one category.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::Deserialize;

use super::lexicon::*;
use super::scale::{Scale, Topic, is_close, unit};
use super::story::Stems;

/// What a comparing word is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Sense {
    #[default]
    Quantity,
    Height,
    Time,
    Age,
    /// Ahead and behind.
    Lead,
    Speed,
    Merit,
    /// Left, right and next to.
    Side,
    /// Apart and between, which suit any order.
    Any,
    #[serde(untagged)]
    Only(Topic),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub unit_words: Vec<String>,
}

/// "The subject is [amount] more than the other".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub sense: Sense,
    /// 1 for more, later or right; -1 for the opposite; 0 for either way.
    pub sign: i8,
    pub amount: Option<Amount>,
    /// "Somewhere": it is said that the two need not be neighbours.
    pub is_loose: bool,
    /// The noun of its comparative, such as "height".
    pub noun: &'static str,
    /// The words before it and inside it that may say what is compared: "*scored* more *goals* than".
    pub subject: Vec<String>,
    pub objects: Vec<String>,
    /// As it was written, and whether the words that lead up to it are not plain.
    pub wording: String,
    pub is_unclear: bool,
}

/// What a comparison would say if it were about one scale.
pub struct Fit {
    pub allowed: Allowed,
    /// How strongly its words point to that scale.
    pub evidence: u32,
    /// Whether they could be about nothing else.
    pub is_sure: bool,
}

/// How well a sense suits a scale, with the evidence that this gives.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Suits {
    /// Only an answer can say that it is meant.
    Barely = 0,
    /// Its other words must name the scale.
    IfNamed = 1,
    Well = 3,
}

/// The pairs of items that a comparison allows: a row of bits for each item of the subject's.
pub type Allowed = Vec<u8>;

impl Amount {
    pub fn steps(value: f64) -> Self {
        Self { value, unit_words: vec!["step".to_owned()] }
    }
}

impl Comparison {
    pub fn new(sense: Sense, sign: i8) -> Self {
        Self { sense, sign, ..Self::default() }
    }

    pub fn of_word(word: &str) -> Option<Self> {
        static ROWS: LazyLock<Vec<(Sense, String, String, String)>> =
            LazyLock::new(|| table("comparatives"));
        ROWS.iter().find_map(|(sense, noun, more, less)| {
            let has = |list: &str| list.split(' ').any(|each| each == word);
            let sign = if has(more) { 1 } else { has(less).then_some(-1)? };
            Some(Self { noun, ..Self::new(*sense, sign) })
        })
    }

    /// `None` if it cannot be about this scale. `measures` are the words that the puzzle uses with
    /// the scale's numbers. Where a row is named by this scale, the subject may be part of that name.
    pub fn on(&self, scale: &Scale, measures: &Stems, names_a_row: bool) -> Option<Fit> {
        let (direction, suits) = self.direction(scale)?;
        let subject = self
            .subject
            .iter()
            .map(String::as_str)
            .filter(|word| !(names_a_row && scale.has_word(word)));
        let cues: Vec<&str> =
            subject.chain(self.objects.iter().map(String::as_str)).chain([self.noun]).collect();
        let shared = scale.words.iter().map(|word| root(word)).collect::<HashSet<_>>();
        let shared = shared.iter().filter(|own| cues.iter().any(|cue| root(cue) == **own)).count();
        // "Ann's class begins before Bo's" is about times, and not about class sizes.
        let weight = if self.sense == Sense::Time && scale.topic.is_none() { 1 } else { 4 };
        // A second word tells gold medals from silver ones.
        let mut named = weight * u32::from(shared > 0) + 2 * u32::from(shared > 1);
        named += 2 * u32::from(
            cues.iter()
                .any(|cue| scale.is_in(cue) || (self.sense != Sense::Time && measures.has(cue))),
        );
        let (mut values, mut gap) = (scale.values.clone(), None);
        if let Some(amount) = &self.amount {
            let (size, more) = measure(amount, scale, self.sense)?;
            named += more;
            gap = Some(size.unwrap_or(amount.value));
            if size.is_none() {
                (0..).zip(scale.ascending()).for_each(|(rank, at)| values[at] = f64::from(rank));
            }
        }
        let sign = f64::from(self.sign * direction);
        let holds = |difference: f64| match gap {
            Some(gap) if self.sign == 0 => is_close(difference.abs(), gap),
            Some(gap) => is_close(difference * sign, gap),
            None => difference * sign > 0.0,
        };
        let row = |own: &f64| {
            (0..).zip(&values).map(|(at, other)| u8::from(holds(own - other)) << at).sum()
        };
        let allowed: Allowed = values.iter().map(row).collect();
        let units = self.amount.iter().flat_map(|amount| &amount.unit_words);
        let is_known = |word: &String| {
            let counts = (MEASURES.has_noun(word)
                && !matches!(scale.topic, Some(Topic::Money | Topic::Age)))
                || (scale.topic.is_none() && (THINGS.has_noun(word) || PEOPLE.has_noun(word)));
            counts
                || scale.has_word(word)
                || scale.is_in(word)
                || measures.has(word)
                || PLACES.has_noun(word)
                || (word == "number" && scale.topic == Some(Topic::Position))
                || ["per", "of", "a", "money"].contains(&word.as_str())
        };
        // "Has more than" can only be about what the puzzle counts.
        let is_bare = self.sense == Sense::Quantity
            && self.noun.is_empty()
            && self.objects.is_empty()
            && self.subject.last().is_none_or(|word| !is_plain_verb(word) || THINGS.has(word))
            && scale.topic.is_none();
        let is_sure = (suits == Suits::Well || (suits == Suits::IfNamed && (named > 1 || is_bare)))
            && !self.is_unclear
            && units.chain(&self.objects).all(is_known);
        allowed.iter().any(|&row| row != 0).then_some(Fit {
            allowed,
            evidence: suits as u32 + named,
            is_sure,
        })
    }

    /// 1 if "more" in this sense is a greater value of the scale, or else -1.
    fn direction(&self, scale: &Scale) -> Option<(i8, Suits)> {
        use Suits::{Barely, IfNamed, Well};
        use Topic::{Age, Duration, Length, Moment, Money, Position, Rank, Speed};
        let cues = || self.subject.iter().chain(&self.objects);
        let has_cue = |list: &str| cues().any(|cue| list.split(' ').any(|word| word == cue));
        let is_named = |list: &str| list.split(' ').any(|word| scale.has_word(word));
        let well_if = |holds: bool| if holds { Well } else { Barely };
        let is_origin =
            has_cue("born lived built planted made founded hatched created formed joined hired");
        let is_queue = scale.is_ordinal || is_named("position place order spot line queue row lot");
        let is_spatial = scale.words.iter().any(|word| PLACES.has_noun(word)) && !is_queue;
        let has_years = scale.unit == unit("year") || is_named("birth birthday born");
        // "Lives above" is about where they are, and "got her pet before" is not.
        let is_still = self.subject.iter().all(|word| {
            let is_finite = is_past(word) || word.ends_with(['s', 'g']);
            VERBS_OF_STAYING.has_verb(word) || !(is_finite && is_plain_verb(word))
        });
        Some(match (self.sense, scale.topic) {
            (Sense::Quantity, Some(Money))
                if self.subject.last().is_some_and(|it| scale.is_other_money(it)) =>
            {
                (1, Barely)
            }
            (Sense::Only(Length), None) if self.noun == "length" && is_named("page word") => {
                (1, Well)
            }
            (Sense::Quantity | Sense::Height, Some(Rank | Position))
                if has_cue("number numbered") =>
            {
                (1, Well)
            }
            (Sense::Quantity, Some(Position))
                if (!is_spatial && !is_queue)
                    || self.objects.iter().any(|it| scale.has_word(it)) =>
            {
                (1, IfNamed)
            }
            (Sense::Quantity, Some(Moment | Position | Rank)) | (Sense::Height, Some(Moment)) => {
                (1, Barely)
            }
            // The lowest time wins a race, and the lowest score a round of golf.
            (Sense::Height, Some(Rank))
                if has_cue("time times score scores scored total points") =>
            {
                (1, Barely)
            }
            (Sense::Height, Some(Rank)) => (
                -1,
                well_if(
                    is_still
                        || has_cue("finished finishes placed ranked ranks seeded rank ranking"),
                ),
            ),
            (Sense::Height, Some(Position)) => (1, well_if(scale.has_floors() && is_still)),
            (Sense::Height, _)
                if is_named("depth deep") || has_cue("finished placed ranked came") =>
            {
                (1, Barely)
            }
            (Sense::Height, Some(Length)) if is_still && is_named("height altitude elevation") => {
                (1, Well)
            }
            (Sense::Height, Some(Length)) if self.amount.is_none() => (1, Barely),
            (Sense::Quantity, Some(Length)) if self.noun == "size" => (1, Well),
            (Sense::Quantity | Sense::Height, _) => (1, IfNamed),
            // To sit behind someone is not to come later.
            (Sense::Time | Sense::Lead, Some(Moment))
                if has_cue("sits sit sat stands stood lives") =>
            {
                (1, Barely)
            }
            (Sense::Time, Some(Moment)) => (
                1,
                well_if(
                    !has_cue("born") || scale.unit != unit("day") || has_years || is_named("date"),
                ),
            ),
            (Sense::Time, Some(Rank)) if has_cue("started began") => (1, Barely),
            // Whoever "came first" won a race or arrived early, wherever they live or sit.
            (Sense::Time, Some(Position)) if is_spatial && has_cue("came") => (1, Barely),
            (Sense::Time, Some(Position | Rank)) => {
                (1, well_if(!has_cue("born") && (!is_spatial || is_still)))
            }
            (Sense::Time, Some(Age)) => (is_origin || is_named("ago")).then_some((-1, Well))?,
            // Whoever joined first has been there for the most years.
            (Sense::Time, Some(Duration)) if is_origin && is_named("year month") => (-1, IfNamed),
            (Sense::Time, None) if scale.is_ordinal => (1, Well),
            (Sense::Time, Some(Duration)) if has_cue("finished finishes") => (1, Well),
            (Sense::Time, Some(Duration | Length) | None) => (1, Barely),
            (Sense::Age, Some(Age)) => (1, Well),
            (Sense::Age, Some(Moment)) => (-1, well_if(has_years)),
            (Sense::Age, Some(Duration)) => {
                (1, if is_named("year month week day") { IfNamed } else { Barely })
            }
            // These are passed through, so whoever is ahead has the greater number.
            (Sense::Lead, _) if is_named("grade form level chapter page lap") => (1, IfNamed),
            (Sense::Lead, Some(Position | Rank | Moment | Duration)) => (-1, well_if(!is_spatial)),
            (Sense::Lead, None) if scale.is_ordinal => (-1, Well),
            // In golf, whoever is ahead has the lower score.
            (Sense::Lead, _) if is_named("point score") => (1, Barely),
            (Sense::Lead, _) if is_named("vote goal") => (1, IfNamed),
            (Sense::Speed, Some(Speed)) => (1, Well),
            (Sense::Speed, Some(Duration | Moment | Rank)) => (
                -1,
                well_if(
                    scale.topic == Some(Rank)
                        || (scale.topic == Some(Duration) && is_named("time")),
                ),
            ),
            (Sense::Merit, Some(Rank)) => (-1, Well),
            (Sense::Side, Some(Position | Rank)) => (
                1,
                well_if(
                    self.sign == 0
                        || (!scale.has_floors()
                            && (scale.topic == Some(Position) || is_named("position"))),
                ),
            ),
            (Sense::Side, None) => (1, Barely),
            (Sense::Any, topic) => {
                (1, if matches!(topic, Some(Position | Rank | Moment)) { Well } else { IfNamed })
            }
            (Sense::Only(Length), Some(Length)) => {
                let others = ["height", "distance", "depth", "width"]
                    .into_iter()
                    .filter(|noun| *noun != self.noun);
                let is_other = others.into_iter().any(is_named)
                    && !(self.noun == "length" && (self.sign < 0 || is_named("distance")));
                (1, well_if(!is_other || self.objects.iter().any(|word| scale.has_word(word))))
            }
            (Sense::Only(own), Some(topic)) if own == topic => (1, Well),
            (Sense::Only(Length), Some(Duration)) if self.noun == "length" => (1, Well),
            // Runners' times and loans' terms are written as times of day and as bare numbers are.
            (Sense::Only(Length), Some(Moment)) if self.noun == "length" => (1, Barely),
            (Sense::Only(own), None) if own != Money || !scale.is_ordinal => (1, IfNamed),
            (Sense::Only(_), Some(Position)) if !is_spatial && !is_queue => (1, IfNamed),
            _ => return None,
        })
    }
}

/// The amount in the scale's own unit, or `None` for one that counts steps; and the evidence.
fn measure(amount: &Amount, scale: &Scale, sense: Sense) -> Option<(Option<f64>, u32)> {
    let is_own_word = amount.unit_words.iter().any(|word| scale.has_word(word));
    let counts_steps = amount.unit_words.iter().any(|word| PLACES.has_noun(word));
    let said = amount.unit_words.iter().find_map(|word| unit(word));
    Some(match (said, scale.unit) {
        (Some(said), Some(own)) if said.dimension == own.dimension => {
            (Some(amount.value * said.size / own.size), 6)
        }
        (Some(_), None) if amount.unit_words.iter().any(|word| scale.is_in(word)) => {
            // A bare price or age is in dollars or years.
            let is_usual = said.is_some_and(|said| {
                [unit("cent"), unit("month")].iter().all(|small| *small != Some(said))
            });
            (Some(amount.value), is_usual.then_some(5)?)
        }
        (Some(_), None) if scale.topic.is_none() => (Some(amount.value), 0),
        (Some(_), _) => return None,
        // The 2nd floor is two floors below the 4th, whichever others the puzzle has.
        _ if counts_steps && amount.unit_words != ["step"] && scale.is_ordinal => {
            (Some(amount.value), if is_own_word { 6 } else { 3 })
        }
        _ if is_own_word && (sense == Sense::Quantity || !scale.is_evenly_spaced()) => {
            (Some(amount.value), 6)
        }
        _ if counts_steps && (scale.is_a_row() || !is_own_word) => {
            (None, if is_own_word { 6 } else { 2 * u32::from(scale.is_a_row()) })
        }
        _ => (Some(amount.value), 6 * u32::from(is_own_word)),
    })
}
