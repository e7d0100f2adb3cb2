//! Reduces a sentence to its items and the words that relate them. A word that might relate them in
//! some other way stops the reading, so that nothing of the meaning is dropped.

mod numbers;
mod people;
mod words;

use std::ops::Range;

use super::comparison::{Amount, Comparison};
use super::labels::{Likeness, Mention};
use super::lexicon::{IRREGULAR_VERBS, PLACES};
use super::phrases::Phrases;
use super::reader::{Reader, Sentence};
use super::scale::unit;
use super::tokens::{Token, is_at, is_before, phrase_end};
use crate::games::logic::model::item::{Item, ItemSet, ORDERED};
use crate::puzzle::words::{join, quoted};

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Item(Item),
    /// An item that names a second party, as in "Ann waved at the dog owner".
    Stranger(Item),
    /// Any one of these items of the ordered category, as in "at an end".
    AnyOf(ItemSet),
    Compare(Comparison),
    /// With whether it is said to be directly between.
    Between(bool),
    /// "The four players", "three different".
    Count(usize),
    Not,
    Neither,
    Nor,
    Either,
    Or,
    And,
    Comma,
    /// A conjunction before a second verb with the same subject.
    AndAlso,
    ButNot,
    /// "Nor did", before a second subject.
    Likewise,
    /// ", who", which is about the item before it.
    Who,
    Of,
    One,
    Other,
    Same,
    Different,
    InOrder,
    InAnyOrder,
}

const FIXED_PHRASES: [(&str, Option<Part>); 5] = [
    (
        "but not necessarily in that order|though not necessarily in that order|\
         not necessarily in that order|not necessarily respectively|in some order|in either order|\
         in any order|in no particular order|in 1 order or the other",
        Some(Part::InAnyOrder),
    ),
    ("in that order|in this order|respectively", Some(Part::InOrder)),
    ("exactly 1 of these is true", Some(Part::Either)),
    ("but not both|each other|1 another|of the 2|at all", None),
    ("the other 1|the other", Some(Part::Other)),
];

pub struct Outline<'a> {
    reader: &'a Reader,
    sentence: &'a Sentence,
    phrases: Phrases<'a>,
    loosest: Likeness,
    /// Where the last item's name ended.
    after_item: usize,
    /// Whether the token being read follows a comma.
    is_after_comma: bool,
    pub parts: Vec<Part>,
    /// What was assumed.
    pub doubts: Vec<String>,
    /// The two items of each full name, such as "Amy Baker". The first stands for both in `parts`.
    pub full_names: Vec<[Item; 2]>,
}

impl<'a> Outline<'a> {
    /// `is_in_label` has a flag for each token, set by mentions that are no looser than `loosest`.
    pub fn of(
        reader: &'a Reader,
        sentence: &'a Sentence,
        loosest: Likeness,
        is_in_label: &'a [bool],
    ) -> Result<Self, String> {
        let phrases = Phrases { tokens: &sentence.tokens, is_in_label };
        let (parts, doubts) = (Vec::new(), Vec::new());
        let mut outline = Self {
            reader,
            sentence,
            phrases,
            loosest,
            after_item: 0,
            is_after_comma: false,
            parts,
            doubts,
            full_names: Vec::new(),
        };
        let mut at = 0;
        while at < sentence.tokens.len() {
            outline.is_after_comma = is_before(&sentence.tokens, at, ",");
            at = outline.step(at)?;
        }
        while outline.parts.pop_if(|last| *last == Part::Comma).is_some() {}
        Ok(outline)
    }

    fn tokens(&self) -> &'a [Token] {
        &self.sentence.tokens
    }

    fn written(&self, tokens: Range<usize>) -> String {
        let (first, last) = (&self.tokens()[tokens.start], &self.tokens()[tokens.end - 1]);
        quoted(&self.sentence.text[first.span.start..last.span.end])
    }

    fn push(&mut self, part: Part) {
        use Part::{
            And, AndAlso, Comma, Count, Different, InAnyOrder, InOrder, Nor, One, Or, Other,
        };
        // Words between a comma and "and" may be a member of a list that was not recognised.
        let needs_no_pause = matches!(part, AndAlso | One | InOrder | InAnyOrder)
            || (self.is_after_comma && matches!(part, And | Or | Nor | Comma));
        let ends_a_list = matches!(part, Count(_) | Different | InAnyOrder);
        self.parts
            .pop_if(|last| (*last == Comma && needs_no_pause) || (*last == AndAlso && ends_a_list));
        let is_opening =
            matches!(self.parts.last(), None | Some(Count(_) | Different | Part::Either));
        if part == Other && self.parts.last() == Some(&Comma) {
            self.parts.pop();
            self.parts.push(And);
        }
        if !(part == Comma && is_opening) {
            self.parts.push(part);
        }
    }

    /// Reads what starts at `at`, and returns its end.
    fn step(&mut self, at: usize) -> Result<usize, String> {
        let tokens = self.tokens();
        let mention = self.sentence.mentions.iter().find(|mention| mention.tokens.start == at);
        if let Some(mention) = mention.filter(|mention| mention.likeness <= self.loosest) {
            return self.item(mention);
        } else if let Some((items, end)) = self.place(at) {
            self.push(items.only().map_or(Part::AnyOf(items), Part::Item));
            self.after_item = end;
            return Ok(end);
        }
        if let Some(end) = self.loosening(at) {
            return Ok(end);
        }
        for (phrases, part) in FIXED_PHRASES {
            if let Some(end) = phrase_end(tokens, at, phrases) {
                part.into_iter().for_each(|part| self.push(part));
                return Ok(end);
            }
        }
        if let Some(end) = self.comparison(at).or_else(|| self.trailing_amount(at)) {
            Ok(end)
        } else if tokens[at].number.is_some() {
            self.number(at)
        } else {
            self.word(at).map(|()| at + 1)
        }
    }

    fn item(&mut self, mention: &Mention) -> Result<usize, String> {
        let (labels, written) = (&self.reader.labels, self.written(mention.tokens.clone()));
        let item = labels.choose(self.tokens(), mention, self.after_item).ok_or_else(|| {
            let meanings = mention.items.iter().map(|item| self.reader.full_name(item));
            format!("{written} could be {}", join(meanings, "or"))
        })?;
        if mention.likeness == Likeness::Partial {
            self.doubts.push(format!("{written} was taken for {}", self.reader.full_name(item)));
        }
        let (tokens, start) = (self.tokens(), mention.tokens.start);
        let follows_name = start == self.after_item
            && tokens[start].is_capitalised
            && tokens[..start].last().is_some_and(|last| last.is_capitalised);
        match self.parts[..] {
            // A name may be given twice over: "the Bay Bridge bridge".
            [.., Part::Item(last)] if last == item => {}
            [.., Part::Item(last)] if follows_name && self.is_surname(item) => {
                self.full_names.push([last, item]);
            }
            [.., Part::Item(subject)] | [.., Part::Item(subject), Part::Not]
                if self.is_second_party(subject, item, &mention.tokens) =>
            {
                self.push(Part::Stranger(item));
            }
            _ => self.push(Part::Item(item)),
        }
        self.after_item = mention.tokens.end;
        Ok(mention.tokens.end)
    }

    /// "Left of Bo, but not necessarily next to him".
    fn loosening(&mut self, at: usize) -> Option<usize> {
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

    /// "The third house", "at an end", "the oldest".
    fn place(&self, at: usize) -> Option<(ItemSet, usize)> {
        let (reader, size) = (self.reader, self.reader.labels.size);
        if let Some((comparison, passed, end)) = self.phrases.superlative(at) {
            let (category, allowed) =
                reader.best_scale(&comparison).filter(|_| !self.is_in_story(at))?;
            let index =
                allowed.iter().position(|row| row.count_ones() as usize + passed + 1 == size.items);
            return Some((ItemSet::of(Item::new(category, index?)), end));
        }
        if self.tokens()[at].is_content() && reader.labels.is_in_a_name(&self.tokens()[at].word) {
            return None;
        }
        let mut scales = reader.labels.scales.iter().flatten();
        let (ranks, end) = self.phrases.place(at, &reader.order, scales.any(|s| s.is_ordinal))?;
        Some((ItemSet::from_ranks(ranks) & size.category(ORDERED), end)).filter(|_| ranks != 0)
    }

    fn comparison(&mut self, at: usize) -> Option<usize> {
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
        let verb = tokens[self.after_item.min(at)..at].iter().filter(|token| token.is_content());
        comparison.cues.extend(verb.map(|token| token.word.clone()));
        self.push(Part::Compare(comparison));
        Some(end)
    }

    /// "Older than Bo by two years".
    fn trailing_amount(&mut self, at: usize) -> Option<usize> {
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

    /// Whether the story has this word and the next, which then only set the scene.
    fn is_in_story(&self, at: usize) -> bool {
        let pair =
            self.tokens().get(at..at + 2).filter(|pair| pair[1].is_content() || pair[0].is("best"));
        pair.is_some_and(|pair| self.reader.story_has(&pair[0].word, &pair[1].word))
    }

    fn unknown(&self, at: usize) -> String {
        format!("what {} says here is not understood", self.written(at..at + 1))
    }
}

/// By its ending, for want of a dictionary.
fn is_verb(token: &Token) -> bool {
    let word = token.word.as_str();
    IRREGULAR_VERBS.has(word)
        || (token.is_content()
            && !token.is_capitalised
            && (word.ends_with('s') || word.ends_with("ed")))
}
