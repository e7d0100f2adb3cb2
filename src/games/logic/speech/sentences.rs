//! Clues in the varied sentences of content/logic/sentences.txt, for themes that have a scale.

use std::sync::LazyLock;

use crate::games::logic::model::Puzzle;
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{Fact, Item, ItemSet};
use crate::games::logic::model::theme::Scale;
use crate::puzzle::words;

struct Sentence {
    edition: usize,
    shape: &'static str,
    text: &'static str,
}

static SENTENCES: LazyLock<Vec<Sentence>> = LazyLock::new(|| {
    let read = |line: &'static str| {
        let (edition, rest) = line.split_once(' ')?;
        let (shape, text) = rest.split_once(": ")?;
        Some(Sentence { edition: edition.parse().ok()?, shape, text })
    };
    include_str!("../../../../content/logic/sentences.txt").lines().filter_map(read).collect()
});

impl Puzzle {
    /// The choice of words depends on the clue alone. It is part of what a code means, so the
    /// arithmetic here never changes.
    pub(super) fn varied_sentence(&self, scale: &Scale, clue: &Clue) -> String {
        let (shape, items) = self.shape_of(clue);
        let mix = |hash: u32, number: usize| (hash ^ number as u32).wrapping_mul(0x9E37_79B1);
        let numbers = items.iter().map(|item| 8 * item.category() + item.index());
        let hash = numbers.fold(mix(1, clue.n().unwrap_or(0).into()), mix) as usize;
        let is_fit = |each: &&Sentence| each.shape == shape && each.edition <= scale.edition;
        let fit: Vec<&Sentence> = SENTENCES.iter().filter(is_fit).collect();
        let [less, more] = &scale.comparisons[(hash >> 24) % scale.comparisons.len()];
        let gap = clue.n().map(|n| scale.gap(n));
        let exact = gap.map(|gap| format!("exactly {gap}"));
        let item = |letter: &str| items[usize::from(letter.as_bytes()[0] - b'a')];
        let fill = |name: &str| match name.split_once(' ').unwrap_or((name, "")) {
            ("does", letter) => self.predicate(true, ItemSet::of(item(letter))),
            ("not", letter) => self.predicate(false, ItemSet::of(item(letter))),
            ("either", _) => self.either(items[1], items[2]),
            ("less", _) => compared(less, gap),
            ("more", _) => compared(more, gap),
            ("exactly", "less") => compared(less, exact.as_deref()),
            ("exactly", _) => compared(more, exact.as_deref()),
            ("then", "less") => compared(without_verb(less), gap),
            ("then", _) => compared(without_verb(more), gap),
            ("at", _) => scale.at_end.clone(),
            ("all", _) => self.subjects(&items, "and"),
            ("count", _) => words::spelled(items.len()),
            ("people", _) => self.people().to_owned(),
            ("person", _) => scale.person.clone(),
            (letter, _) => self.subject(item(letter)),
        };
        let parts = fit[(hash >> 12) % fit.len()].text.split(['{', '}']).enumerate();
        parts.map(|(at, part)| if at % 2 == 1 { fill(part) } else { part.to_owned() }).collect()
    }

    /// A clue's shape, and the items that its sentences call `a` to `d`.
    fn shape_of(&self, clue: &Clue) -> (&'static str, Vec<Item>) {
        let shape = match *clue {
            Clue::Same(..) => "same",
            Clue::AllDifferent(ref items) => match (&items[..], neither_nor(items)) {
                (&[a, b], _) => {
                    let Fact { subject, object, .. } = Fact::no(a, b).upright();
                    return ("not", vec![subject, object]);
                }
                (_, Some(three)) => return ("neither", three.into()),
                _ if items.len() == self.size().items => "everyone",
                _ => "different",
            },
            Clue::Either(_, [b, c]) if b.is_rival_of(c) => "either",
            Clue::Either(..) => "across",
            Clue::Pairs(..) => "pairs",
            Clue::Before(..) => "before",
            Clue::Offset(..) => "offset",
            Clue::Distance(..) => "distance",
            Clue::AtEnd(a) => return ("end", [&[a][..], &self.ends()].concat()),
            Clue::Between(..) => "between",
        };
        (shape, clue.items())
    }
}

/// "Neither … nor" says nothing of its two subjects, so it needs two that differ anyway. They come
/// first.
pub(super) fn neither_nor(items: &[Item]) -> Option<[Item; 3]> {
    let [a, b, c] = *items else { return None };
    [[a, b, c], [a, c, b], [b, c, a]].into_iter().find(|[a, b, _]| a.is_rival_of(*b))
}

/// Puts a gap between a comparison's braces. With no gap, the words that are there stay.
pub(super) fn compared(comparison: &str, gap: Option<&str>) -> String {
    let parts = comparison.split(['{', '}']).enumerate();
    let parts = parts.map(|(at, part)| gap.filter(|_| at == 1).unwrap_or(part).trim());
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn without_verb(comparison: &str) -> &str {
    &comparison[comparison.find('{').unwrap_or(0)..]
}
