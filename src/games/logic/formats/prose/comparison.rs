//! What a comparison says of two rows, by the scale of one category.

use std::collections::HashSet;

use super::lexicon::{PLACES, root};
use super::scale::{Dimension, Scale, Topic, is_close, topic_of, unit};

/// What a comparing word is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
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
    Only(Topic),
}

/// The words for more and for less, and the noun that a category of that sense may be named by.
const COMPARATIVES: [(&str, &str, Sense, &str); 16] = [
    ("more greater", "less fewer lesser", Sense::Quantity, ""),
    ("larger bigger", "smaller tinier", Sense::Quantity, "size"),
    ("stronger louder brighter", "weaker quieter dimmer", Sense::Quantity, ""),
    ("higher", "lower", Sense::Height, "height"),
    ("later recent recently", "earlier sooner", Sense::Time, ""),
    ("older elder", "younger newer", Sense::Age, "age"),
    ("faster quicker quickly", "slower slowly", Sense::Speed, "speed"),
    ("better", "worse", Sense::Merit, ""),
    ("taller", "", Sense::Only(Topic::Length), "height"),
    ("longer lengthier", "shorter briefer", Sense::Only(Topic::Length), "length"),
    ("farther further distant", "closer nearer", Sense::Only(Topic::Length), "distance"),
    ("deeper", "shallower", Sense::Only(Topic::Length), "depth"),
    ("wider broader thicker", "narrower thinner", Sense::Only(Topic::Length), "width"),
    ("heavier", "lighter", Sense::Only(Topic::Weight), "weight"),
    ("warmer hotter", "colder cooler", Sense::Only(Topic::Heat), "temperature"),
    (
        "pricier costlier dearer richer expensive costly valuable",
        "cheaper poorer cheaply affordable",
        Sense::Only(Topic::Money),
        "price",
    ),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub unit_words: Vec<String>,
}

/// "The subject is [amount] more than the other".
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub sense: Sense,
    /// 1 for more, later or right; -1 for the opposite; 0 for either way.
    pub sign: i8,
    pub amount: Option<Amount>,
    /// "Somewhere": it is said that the two need not be neighbours.
    pub is_loose: bool,
    /// The words that may say what is compared: "*scored* more *goals* than".
    pub cues: Vec<String>,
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
        Self { sense, sign, amount: None, is_loose: false, cues: Vec::new() }
    }

    pub fn of_word(word: &str) -> Option<Self> {
        COMPARATIVES.iter().find_map(|&(more, less, sense, noun)| {
            let has = |list: &str| list.split(' ').any(|each| each == word);
            let sign = if has(more) { 1 } else { has(less).then_some(-1)? };
            Some(Self { cues: vec![noun.to_owned()], ..Self::new(sense, sign) })
        })
    }

    /// What it allows on a scale, and how strongly its words point to that scale. `None` if it cannot
    /// be about that scale. Where a row is named by this scale, the cues may be part of that name.
    pub fn on(&self, scale: &Scale, names_a_row: bool) -> Option<(Allowed, u32)> {
        let (direction, mut evidence) = self.direction(scale)?;
        let own_roots: Vec<String> = scale.words.iter().map(|word| root(word)).collect();
        if !names_a_row {
            let is_on_topic = |cue: &String| scale.topic.is_some() && topic_of(cue) == scale.topic;
            // "Ann's class begins before Bo's" is about times, and not about class sizes.
            let weight = if self.sense == Sense::Time && scale.topic.is_none() { 1 } else { 4 };
            let cues: Vec<String> = self.cues.iter().map(|cue| root(cue)).collect();
            let shared: HashSet<&String> = cues.iter().filter(|c| own_roots.contains(c)).collect();
            // A second word tells gold medals from silver ones.
            evidence += weight * u32::from(!shared.is_empty()) + 2 * u32::from(shared.len() > 1);
            evidence += 2 * u32::from(self.cues.iter().any(is_on_topic));
        }
        let (mut values, mut gap) = (scale.values.clone(), None);
        if let Some(amount) = &self.amount {
            let (size, more) = measure(amount, scale)?;
            evidence += more;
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
        allowed.iter().any(|&row| row != 0).then_some((allowed, evidence))
    }

    /// 1 if "more" in this sense is a greater value of the scale, or else -1; and the evidence.
    fn direction(&self, scale: &Scale) -> Option<(i8, u32)> {
        use Topic::{Age, Duration, Length, Moment, Money, Position, Rank, Speed};
        let has_cue = |list: &str| self.cues.iter().any(|cue| list.split(' ').any(|w| w == cue));
        let is_named = |list: &str| list.split(' ').any(|word| scale.has_word(word));
        let is_origin =
            has_cue("born built planted made founded hatched created formed joined hired");
        Some(match (self.sense, scale.topic) {
            (Sense::Quantity, Some(Moment | Position | Rank)) => (1, 0),
            (Sense::Height, Some(Rank | Position)) if has_cue("number numbered") => (1, 1),
            (Sense::Height, Some(Rank)) => (-1, 3),
            // A higher position may be a greater number or a better one.
            (Sense::Height, Some(Position)) if is_named("position place spot order") => {
                return None;
            }
            (Sense::Height, Some(Length)) if is_named("depth deep") => return None,
            (Sense::Height, Some(Moment)) => (1, 0),
            (Sense::Quantity | Sense::Height, _) => (1, 1),
            (Sense::Time, Some(Moment | Position | Rank)) => (1, 3),
            (Sense::Time, Some(Age)) => (is_origin || is_named("ago")).then_some((-1, 3))?,
            // Whoever joined first has been there for the most years.
            (Sense::Time, Some(Duration)) if is_origin && is_named("year month") => (-1, 2),
            (Sense::Time, Some(Duration) | None) => (1, 1),
            (Sense::Time, Some(Length)) => (1, 0),
            (Sense::Age, Some(Age)) => (1, 3),
            (Sense::Age, Some(Moment)) => (-1, 2),
            (Sense::Age, Some(Duration)) => (1, 1),
            // These are passed through, so whoever is ahead has the greater number.
            (Sense::Lead, _) if is_named("grade form level chapter page lap") => (1, 3),
            (Sense::Lead, Some(Position | Rank | Moment | Duration)) => (-1, 3),
            (Sense::Lead, None) if scale.is_ordinal => (-1, 3),
            (Sense::Lead, _) if is_named("point score vote goal") => (1, 1),
            (Sense::Speed, Some(Speed)) => (1, 3),
            (Sense::Speed, Some(Duration | Moment | Rank)) => (-1, 2),
            (Sense::Merit, Some(Rank)) => (-1, 3),
            (Sense::Side, Some(Position | Rank)) => (1, 3),
            (Sense::Side, None) => (1, 0),
            (Sense::Any, topic) => (1, u32::from(matches!(topic, Some(Position | Rank)))),
            (Sense::Only(own), Some(topic)) if own == topic => (1, 3),
            (Sense::Only(Length), Some(Duration)) if has_cue("length") => (1, 3),
            // Runners' times and loans' terms are written as times of day and as bare numbers are.
            (Sense::Only(Length), Some(Moment)) if has_cue("length") => (1, 0),
            (Sense::Only(own), None) if own != Money || !scale.is_ordinal => (1, 0),
            (Sense::Only(_), Some(Position)) if !scale.words.iter().any(|w| PLACES.has_noun(w)) => {
                (1, 0)
            }
            _ => return None,
        })
    }
}

/// The amount in the scale's own unit, or `None` for one that counts steps; and the evidence.
fn measure(amount: &Amount, scale: &Scale) -> Option<(Option<f64>, u32)> {
    let is_own_word = amount.unit_words.iter().any(|word| scale.has_word(word));
    let counts_steps = amount.unit_words.iter().any(|word| PLACES.has_noun(word));
    let said = amount.unit_words.iter().find_map(|word| unit(word));
    Some(match (said, scale.unit) {
        (Some(said), Some(own)) if said.dimension == own.dimension => {
            (Some(amount.value * said.size / own.size), 6)
        }
        (Some(said), None) => {
            let suits = match (said.dimension, scale.topic) {
                (_, None) => false,
                (Dimension::Months, Some(Topic::Age)) if said.size == 12.0 => true,
                (Dimension::Money, Some(Topic::Money)) if said.size == 1.0 => true,
                (Dimension::Seconds | Dimension::Months, Some(Topic::Duration | Topic::Moment))
                | (Dimension::Length, Some(Topic::Length))
                | (Dimension::Weight, Some(Topic::Weight | Topic::Money))
                | (Dimension::Speed, Some(Topic::Speed)) => true,
                (_, Some(Topic::Position)) if !scale.words.iter().any(|w| PLACES.has_noun(w)) => {
                    false
                }
                _ => return None,
            };
            (Some(amount.value), 5 * u32::from(suits))
        }
        (Some(_), Some(_)) => return None,
        // The 2nd floor is two floors below the 4th, whichever others the puzzle has.
        _ if counts_steps && amount.unit_words != ["step"] && scale.is_ordinal => {
            (Some(amount.value), if is_own_word { 6 } else { 3 })
        }
        _ if counts_steps && is_own_word && !scale.is_evenly_spaced() => (Some(amount.value), 6),
        _ if counts_steps && (scale.is_a_row() || !is_own_word) => {
            (None, if is_own_word { 6 } else { 2 * u32::from(scale.is_a_row()) })
        }
        _ => (Some(amount.value), 6 * u32::from(is_own_word)),
    })
}
