//! Categories whose labels are quantities, dates, times or ranks, and so have an order of their own.

use std::sync::LazyLock;

use serde::Deserialize;

use super::lexicon::*;
use super::tokens::{Form, Token, tokenise};
use crate::games::logic::model::Category;

/// What a scale measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Topic {
    Position,
    /// First place is the highest.
    Rank,
    /// A date, or a time of day.
    Moment,
    Duration,
    Age,
    Money,
    Length,
    Weight,
    Speed,
    Heat,
}

pub fn topic_of(word: &str) -> Option<Topic> {
    static TOPICS: LazyLock<Vec<(Topic, String)>> = LazyLock::new(|| table("topics"));
    let is_in = |list: &str| {
        list.split(' ').any(|each| is_same_noun(each, word) && each.len() <= word.len())
    };
    TOPICS.iter().find(|(_, list)| is_in(list)).map(|&(topic, _)| topic)
}

/// Units convert only within a dimension. Months have no fixed number of days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Dimension {
    Seconds,
    Months,
    Money,
    Length,
    Weight,
    Speed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub dimension: Dimension,
    pub size: f64,
}

const CURRENCIES: [(char, &str); 3] = [('$', "dollar"), ('€', "euro"), ('£', "pound")];
const HOUR: Unit = Unit { dimension: Dimension::Seconds, size: 3600.0 };
const DAY: Unit = Unit { dimension: Dimension::Seconds, size: 86_400.0 };
const MONTH: Unit = Unit { dimension: Dimension::Months, size: 1.0 };
const YEAR: Unit = Unit { dimension: Dimension::Months, size: 12.0 };

pub fn unit(word: &str) -> Option<Unit> {
    static UNITS: LazyLock<Vec<(Dimension, f64, String)>> = LazyLock::new(|| table("units"));
    let is_in = |list: &str| list.split(' ').any(|each| is_same_noun(each, word));
    UNITS.iter().find(|row| is_in(&row.2)).map(|&(dimension, size, _)| Unit { dimension, size })
}

#[derive(Clone, Debug)]
pub struct Scale {
    /// For each item, in `unit`.
    pub values: Vec<f64>,
    pub unit: Option<Unit>,
    pub topic: Option<Topic>,
    pub is_ordinal: bool,
    /// The name of the sign that its labels have.
    currency: Option<&'static str>,
    /// The words of the category's name, and those that its labels put round their numbers.
    pub words: Vec<String>,
}

impl Scale {
    pub fn of(category: &Category) -> Option<Self> {
        let labels: Vec<Vec<Token>> = category.items.iter().map(|label| tokenise(label)).collect();
        let name = words_of(&tokenise(&category.name));
        let mut scale = moments(&labels)
            .or_else(|| quantities(&labels, &name))
            .or_else(|| graded_words(&labels))?;
        if category.items.iter().all(|label| label.contains(['$', '€', '£', '¥'])) {
            scale.topic = Some(Topic::Money);
        }
        let has_sign = |sign| category.items.iter().all(|label| label.contains(sign));
        scale.currency = CURRENCIES.iter().find(|it| has_sign(it.0)).map(|it| it.1);
        scale.words.extend(name);
        let sorted = scale.sorted();
        sorted.windows(2).all(|pair| pair[0] < pair[1]).then_some(scale)
    }

    /// For an ordered category whose labels say nothing of their order.
    pub fn as_listed(category: &Category) -> Self {
        let values = (1..=category.items.len()).map(|rank| rank as f64).collect();
        let words = words_of(&tokenise(&category.name));
        Self { words, ..Self::new(values, None, Some(Topic::Position)) }
    }

    fn new(values: Vec<f64>, unit: Option<Unit>, topic: Option<Topic>) -> Self {
        Self { values, unit, topic, is_ordinal: false, currency: None, words: Vec::new() }
    }

    fn sorted(&self) -> Vec<f64> {
        let mut values = self.values.clone();
        values.sort_by(f64::total_cmp);
        values
    }

    /// The items' indices, from the least value up.
    pub fn ascending(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.values.len()).collect();
        order.sort_by(|&a, &b| self.values[a].total_cmp(&self.values[b]));
        order
    }

    pub fn is_evenly_spaced(&self) -> bool {
        self.sorted().windows(3).all(|run| is_close(run[1] - run[0], run[2] - run[1]))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.iter().any(|own| is_same_noun(own, word))
    }

    /// Whether the word can follow one of its numbers as their unit.
    pub fn is_in(&self, word: &str) -> bool {
        use Dimension::{Length, Money, Months, Seconds, Speed, Weight};
        if let Some(own) = self.currency
            && CURRENCIES.iter().any(|it| is_same_noun(it.1, word))
        {
            return is_same_noun(own, word);
        }
        match (unit(word).map(|unit| unit.dimension), self.topic) {
            (Some(said), _) if self.unit.is_some() => {
                self.unit.is_some_and(|own| own.dimension == said)
            }
            (Some(Months), Some(Topic::Age)) => unit(word) == Some(YEAR),
            (Some(Money | Weight), Some(Topic::Money))
            | (Some(Seconds | Months), Some(Topic::Duration | Topic::Moment))
            | (Some(Length), Some(Topic::Length))
            | (Some(Weight), Some(Topic::Weight))
            | (Some(Speed), Some(Topic::Speed)) => true,
            (None, Some(Topic::Moment)) => month(word).is_some() || ["am", "pm"].contains(&word),
            (None, topic) => topic.is_some() && topic == topic_of(word),
            _ => false,
        }
    }

    /// Whether the word is about money that comes in where this is paid out, or the other way round.
    pub fn is_other_money(&self, word: &str) -> bool {
        let is_named = |list: &WordList| self.words.iter().any(|own| list.has_verb(own));
        (INCOME.has_verb(word) && is_named(&OUTLAY) && !is_named(&INCOME))
            || (OUTLAY.has_verb(word) && is_named(&INCOME) && !is_named(&OUTLAY))
    }

    pub fn has_floors(&self) -> bool {
        ["floor", "storey", "level"].iter().any(|word| self.has_word(word))
    }

    pub fn is_a_row(&self) -> bool {
        matches!(self.topic, Some(Topic::Position | Topic::Rank))
    }
}

pub fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-4 * a.abs().max(b.abs())
}

fn words_of(tokens: &[Token]) -> Vec<String> {
    tokens.iter().filter(|token| token.is_content()).map(|token| token.word.clone()).collect()
}

/// Months, weekdays, dates and times of day.
fn moments(labels: &[Vec<Token>]) -> Option<Scale> {
    const DAYS_BEFORE: [u16; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
    let moment = |label: &Vec<Token>| {
        let numbers: Vec<_> = label.iter().filter_map(|token| token.number).collect();
        let words = words_or_may(label);
        Some(match (&numbers[..], &words[..]) {
            ([], [word]) => match month(word) {
                Some(month) => (month as f64, MONTH, 12.0),
                None => (weekday(word)? as f64, DAY, 7.0),
            },
            ([time], []) if time.form == Form::Clock => (time.value, HOUR, 12.0),
            ([time], [half @ ("am" | "pm")]) => {
                (time.value % 12.0 + if *half == "pm" { 12.0 } else { 0.0 }, HOUR, 24.0)
            }
            ([year], [word]) if year.value > 31.0 => {
                (12.0 * year.value + month(word)? as f64, MONTH, 0.0)
            }
            ([day], [word]) => (f64::from(DAYS_BEFORE[month(word)?]) + day.value, DAY, 365.0),
            _ => return None,
        })
    };
    let moments: Vec<(f64, Unit, f64)> = labels.iter().map(moment).collect::<Option<_>>()?;
    let &(_, unit, cycle) = moments.first()?;
    let values: Vec<f64> = moments.iter().map(|moment| moment.0).collect();
    (moments.iter().all(|moment| (moment.1, moment.2) == (unit, cycle)))
        .then(|| Scale::new(unwrapped(values, cycle), Some(unit), Some(Topic::Moment)))
}

fn words_or_may(label: &[Token]) -> Vec<&str> {
    let words = label.iter().filter(|token| token.is_content() || token.is("may"));
    words.map(|token| token.word.as_str()).collect()
}

/// "November, December, January" runs into the next year.
fn unwrapped(values: Vec<f64>, cycle: f64) -> Vec<f64> {
    let first = values[0];
    let later = |&value: &f64| if value < first { value + cycle } else { value };
    let onward: Vec<f64> = values.iter().map(later).collect();
    let most = |values: &[f64]| values.iter().copied().fold(f64::MIN, f64::max);
    let least = values.iter().copied().fold(f64::MAX, f64::min);
    let is_tighter = most(&onward) - first <= most(&values) - least;
    if onward.is_sorted() && is_tighter { onward } else { values }
}

/// One number in each label, among the same words but for its unit.
fn quantities(labels: &[Vec<Token>], name: &[String]) -> Option<Scale> {
    const ERAS: [&str; 4] = ["bc", "bce", "ad", "ce"];
    let unit_in = |words: &[String]| words.iter().find_map(|word| unit(word));
    let others = |words: &[String]| -> Vec<String> {
        words
            .iter()
            .filter(|word| unit(word).is_none() && !ERAS.contains(&word.as_str()))
            .cloned()
            .collect()
    };
    let mut words = words_of(labels.first()?);
    let (own_unit, frame) = (unit_in(&words), others(&words));
    let mut values = Vec::new();
    for label in labels {
        let [number] = label.iter().filter_map(|token| token.number).collect::<Vec<_>>()[..] else {
            return None;
        };
        let its_words = words_of(label);
        let its_frame = others(&its_words);
        if its_frame.len() != frame.len()
            || !its_frame.iter().zip(&frame).all(|(a, b)| is_same_noun(a, b))
        {
            return None;
        }
        let size = match (own_unit, unit_in(&its_words)) {
            (Some(own), Some(its)) if own.dimension == its.dimension => its.size / own.size,
            (None, None) => 1.0,
            _ => return None,
        };
        let is_bc = its_words.iter().any(|word| ERAS[..2].contains(&word.as_str()));
        values.push(number.value * if is_bc { -size } else { size });
        words.extend(its_words);
    }
    words.dedup();
    let is_ordinal = labels.iter().flatten().any(|token| token.has_form(Form::Ordinal));
    let mut scale = Scale::new(values, own_unit.or_else(|| unit_in(name)), None);
    (scale.is_ordinal, scale.words) = (is_ordinal, words);
    // "Chapter 3" and "Day 3" number things, where "3 days" measures them.
    let is_numbering = labels[0][0].number.is_none();
    let by_form = if own_unit.is_some() { Topic::Moment } else { Topic::Position };
    scale.topic = (named_topic(&scale, name).or(is_numbering.then_some(by_form)))
        .or_else(|| topic(&scale, name, own_unit.is_some()));
    if scale.unit.is_none() && scale.topic == Some(Topic::Moment) {
        scale.unit = Some(if scale.sorted()[0].abs() > 31.0 { YEAR } else { DAY });
    }
    Some(scale)
}

/// The topic that a word names, if the numbers suit it: "finish times" are no ranks.
fn named_topic(scale: &Scale, name: &[String]) -> Option<Topic> {
    let dimension = scale.unit.map(|unit| unit.dimension);
    name.iter().chain(&scale.words).filter_map(|word| topic_of(word)).find(|topic| match topic {
        Topic::Rank => dimension.is_none() && scale.sorted()[0] < 10.0,
        Topic::Money => matches!(dimension, None | Some(Dimension::Money | Dimension::Weight)),
        _ => true,
    })
}

fn topic(scale: &Scale, name: &[String], has_own_unit: bool) -> Option<Topic> {
    let all_words = || name.iter().chain(&scale.words);
    let is_named =
        |list: &str| all_words().any(|word| list.split(' ').any(|each| is_same_noun(each, word)));
    let sorted = scale.sorted();
    let are_years =
        sorted.iter().all(|year| (1000.0..2200.0).contains(year) && year.fract() == 0.0);
    let counts_from_one = (1..).zip(&sorted).all(|(rank, &value)| f64::from(rank) == value);
    Some(match scale.unit.map(|unit| unit.dimension) {
        _ if is_named("bc bce ad ce") => Topic::Moment,
        Some(Dimension::Months) if !has_own_unit && sorted[0] > 200.0 => Topic::Moment,
        Some(Dimension::Seconds | Dimension::Months) if scale.is_ordinal => Topic::Moment,
        Some(Dimension::Seconds | Dimension::Months) => Topic::Duration,
        Some(Dimension::Money) => Topic::Money,
        Some(Dimension::Length) => Topic::Length,
        Some(Dimension::Weight) => Topic::Weight,
        Some(Dimension::Speed) => Topic::Speed,
        None if is_named("degree") => Topic::Heat,
        None if scale.is_ordinal && is_named("place position result prize") => Topic::Rank,
        None if all_words().any(|word| PLACES.has_noun(word)) => Topic::Position,
        None if scale.words.is_empty() && counts_from_one => Topic::Position,
        None if scale.words.is_empty() && are_years => Topic::Moment,
        None => return None,
    })
}

/// Words that come in a known order.
fn graded_words(labels: &[Vec<Token>]) -> Option<Scale> {
    static SERIES: LazyLock<Vec<(String, Option<Topic>)>> = LazyLock::new(|| table("series"));
    let text = |label: &Vec<Token>| {
        label.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ")
    };
    SERIES.iter().find_map(|&(ref series, topic)| {
        let place = |label| series.split('|').position(|each| each == text(label));
        let places: Vec<usize> = labels.iter().map(place).collect::<Option<_>>()?;
        let rank = |place: &usize| places.iter().filter(|other| *other <= place).count() as f64;
        Some(Scale::new(places.iter().map(rank).collect(), None, topic))
    })
}
