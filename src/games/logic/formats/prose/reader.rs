//! Reads one sentence against a puzzle's categories, of which the first is the ordered one.

use std::collections::HashSet;

use super::comparison::{Allowed, Comparison};
use super::grammar::Grammar;
use super::labels::{Labels, Likeness, Mention};
use super::lexicon::root;
use super::outline::Outline;
use super::scale::Scale;
use super::tokens::{Token, tokenise};
use crate::games::logic::model::clue::{Clue, each_two};
use crate::games::logic::model::item::{Item, ORDERED};
use crate::games::logic::model::{Category, MAX_CLUE_ITEMS, MAX_SENTENCE_CHARS};
use crate::puzzle::words::quoted;

pub struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
    pub mentions: Vec<Mention>,
}

impl Sentence {
    pub fn names_an_item(&self) -> bool {
        self.mentions.iter().any(|mention| mention.likeness == Likeness::Exact)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Meaning {
    pub clues: Vec<Clue>,
    /// What was assumed.
    pub doubts: Vec<String>,
    /// "Left of" may mean this, its neighbour.
    pub tighter: Option<Clue>,
    /// "Between" may as well mean this, with the outer two swapped.
    pub reversed: Option<Clue>,
    /// How strongly its words point to the ordered category.
    pub evidence: u32,
    /// Whether they point to another category just as strongly.
    pub is_contested: bool,
    /// Whether it compares a row that it names by the ordered category.
    pub names_the_order: bool,
}

impl Meaning {
    pub fn and(mut self, other: Self) -> Result<Self, String> {
        if self.reversed.is_some() || other.reversed.is_some() {
            return Err("“between” needs “in that order” here".to_owned());
        }
        self.clues.extend(other.clues);
        self.tighter = None;
        self.evidence += other.evidence;
        self.is_contested |= other.is_contested;
        self.names_the_order |= other.names_the_order;
        // "After A and before C" is one clue.
        if let [Clue::Before(a, b), Clue::Before(c, d)] = self.clues[..] {
            if b == c && a != d {
                self.clues = vec![Clue::Between(a, b, d)];
            } else if d == a && c != b {
                self.clues = vec![Clue::Between(c, a, b)];
            }
        }
        Ok(self)
    }
}

pub struct Reader {
    pub categories: Vec<Category>,
    pub labels: Labels,
    pub order: Scale,
    /// Each two words that follow one another in the story, or in a category's name.
    story: HashSet<(String, String)>,
}

impl Reader {
    /// The categories must be those of a well-formed puzzle. `headings` has the words that each was
    /// introduced with, if they are known.
    pub fn new(categories: Vec<Category>, headings: &[String], story: &str) -> Self {
        let labels = Labels::new(&categories, headings);
        let order = labels.scales[ORDERED].clone();
        let order = order.unwrap_or_else(|| Scale::as_listed(&categories[ORDERED]));
        let pair = |pair: &[Token]| (pair[0].word.clone(), pair[1].word.clone());
        let texts = categories.iter().map(|category| category.name.as_str()).chain([story]);
        let story = texts
            .flat_map(|text| tokenise(text).windows(2).map(pair).collect::<Vec<_>>())
            .collect();
        Self { categories, labels, order, story }
    }

    /// Finds the labels in a sentence, and learns from it how each category is spoken of.
    pub fn meet(&mut self, text: &str) -> Sentence {
        let is_short = text.chars().nth(MAX_SENTENCE_CHARS).is_none();
        let tokens = if is_short { tokenise(text) } else { Vec::new() };
        let mut mentions = self.labels.mentions(&tokens);
        // In a puzzle about "gold medals", those are not the colour gold.
        for mention in mentions.iter_mut().filter(|mention| mention.tokens.len() == 1) {
            if let Some([word, next]) = tokens.get(mention.tokens.start..=mention.tokens.end)
                && next.is_content()
                && self.story_has(&word.word, &next.word)
            {
                mention.likeness = mention.likeness.max(Likeness::Inflected);
            }
        }
        self.labels.learn(&tokens, &mentions);
        Sentence { text: text.to_owned(), tokens, mentions }
    }

    /// The error is a clause that says why the sentence cannot be read.
    pub fn read(&self, sentence: &Sentence) -> Result<Meaning, String> {
        if sentence.text.chars().nth(MAX_SENTENCE_CHARS).is_some() {
            return Err(format!("it is longer than {MAX_SENTENCE_CHARS} characters"));
        } else if sentence.text.trim_end().ends_with('?') {
            return Err("it is a question".to_owned());
        }
        let mut read = self.read_with(sentence, Likeness::Exact);
        for loosest in [Likeness::Inflected, Likeness::Partial] {
            let looser = sentence.mentions.iter().find(|mention| mention.likeness == loosest);
            match (&mut read, looser) {
                (Err(_), Some(_)) => read = self.read_with(sentence, loosest),
                (Ok(meaning), Some(unused))
                    if loosest == Likeness::Inflected
                        && !self
                            .labels
                            .is_in_a_name(&sentence.tokens[unused.tokens.start].word) =>
                {
                    let word =
                        quoted(&sentence.text[sentence.tokens[unused.tokens.start].span.clone()]);
                    meaning.doubts.push(format!("{word} was not taken for an item"));
                }
                _ => {}
            }
        }
        read
    }

    fn read_with(&self, sentence: &Sentence, loosest: Likeness) -> Result<Meaning, String> {
        let mut is_in_label = vec![false; sentence.tokens.len()];
        for mention in sentence.mentions.iter().filter(|mention| mention.likeness <= loosest) {
            is_in_label[mention.tokens.clone()].fill(true);
        }
        let outline = Outline::of(self, sentence, loosest, &is_in_label)?;
        let grammar = Grammar { reader: self, allows_chains: loosest == Likeness::Exact };
        let mut meaning = grammar.sentence(&outline.parts)?;
        if !outline.full_names.is_empty() {
            let clues = outline.full_names.iter().map(|&[a, b]| Clue::Same(a, b)).collect();
            meaning = Meaning { clues, ..Meaning::default() }.and(meaning)?;
        }
        meaning.clues.iter().try_for_each(|clue| self.check(clue))?;
        if meaning.clues.is_empty() {
            return Err("it rules nothing out".to_owned());
        }
        Ok(Meaning { doubts: outline.doubts, ..meaning })
    }

    /// A reading that no author would mean is a misreading.
    fn check(&self, clue: &Clue) -> Result<(), String> {
        let items = clue.items();
        if let Some((twice, _)) = each_two(&items).find(|(a, b)| a == b) {
            return Err(format!("it seems to name {} twice", self.full_name(twice)));
        }
        let rivals = match *clue {
            Clue::Same(a, b) => vec![(a, b)],
            Clue::Either(a, options) => options.map(|option| (a, option)).to_vec(),
            _ => Vec::new(),
        };
        match rivals.into_iter().find(|(a, b)| a.is_rival_of(*b)) {
            Some((a, b)) => {
                Err(format!("it seems to match {} with {}", self.full_name(a), self.full_name(b)))
            }
            None if items.len() > MAX_CLUE_ITEMS => Err("it names too many items".to_owned()),
            None => Ok(()),
        }
    }

    /// "“red” (colour)".
    pub fn full_name(&self, item: Item) -> String {
        let Category { name, items } = &self.categories[item.category()];
        format!("{} ({name})", quoted(&items[item.index()]))
    }

    pub fn story_has(&self, word: &str, next: &str) -> bool {
        self.story.contains(&(word.to_owned(), next.to_owned()))
    }

    pub fn story_speaks_of(&self, word: &str) -> bool {
        let own = root(word);
        self.story.iter().any(|(_, each)| root(each) == own)
    }

    /// Each category that a comparison of these items could be about, with what it allows there and
    /// the evidence for it.
    fn scales_for(&self, how: &Comparison, items: &[Item]) -> Vec<(usize, Allowed, u32)> {
        let on = |category: usize| {
            let own = self.labels.scales[category].as_ref();
            let scale = if category == ORDERED { &self.order } else { own? };
            let names_a_row = items.iter().any(|item| item.category() == category);
            how.on(scale, names_a_row).map(|(allowed, evidence)| (category, allowed, evidence))
        };
        (0..self.categories.len()).filter_map(on).collect()
    }

    /// The one category that a superlative is most likely about.
    pub fn best_scale(&self, how: &Comparison) -> Option<(usize, Allowed)> {
        let mut scales = self.scales_for(how, &[]);
        scales.sort_by_key(|scale| scale.2);
        let (category, allowed, evidence) = scales.pop()?;
        let is_clear = evidence > 0 && scales.last().is_none_or(|next| next.2 < evidence);
        is_clear.then_some((category, allowed))
    }

    /// What a comparison allows in the ordered category, unless it is about another.
    pub fn on_the_order(
        &self,
        how: &Comparison,
        items: [Item; 2],
    ) -> Result<(Allowed, Meaning), String> {
        let name = |category: usize| quoted(&self.categories[category].name);
        let (own, others): (Vec<_>, Vec<_>) =
            self.scales_for(how, &items).into_iter().partition(|scale| scale.0 == ORDERED);
        let rival = others.into_iter().max_by_key(|scale| scale.2);
        let own = own.into_iter().next();
        let evidence = own.as_ref().map(|own| own.2);
        match (own, rival) {
            (_, Some((other, _, more))) if Some(more) > evidence => Err(format!(
                "it compares by {}, but a puzzle has one order, and this one's is {}",
                name(other),
                name(ORDERED)
            )),
            (Some((_, allowed, evidence)), rival) => {
                let is_contested = rival.is_some_and(|rival| rival.2 == evidence);
                let names_the_order = items.iter().any(|item| item.category() == ORDERED);
                Ok((
                    allowed,
                    Meaning { evidence, is_contested, names_the_order, ..Meaning::default() },
                ))
            }
            _ => Err(format!("its comparison does not fit the items of {}", name(ORDERED))),
        }
    }
}
