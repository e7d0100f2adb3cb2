//! Reads one sentence against a puzzle's categories, of which the first is the ordered one.

use serde::{Deserialize, Serialize};

use super::caveats::Caveat;
use super::comparison::{Allowed, Comparison, Fit, Sense};
use super::grammar::Grammar;
use super::labels::{Labels, Likeness, Mention};
use super::lexicon::{AUXILIARIES, QUESTION_WORDS};
use super::links::Usage;
use super::outline::{Outline, Part};
use super::question::{About, Answer, Choice, Question};
use super::scale::{Scale, Topic};
use super::story::Story;
use super::tokens::{Token, is_at, tokenise};
use crate::games::logic::model::clue::{Clue, each_two};
use crate::games::logic::model::item::{Item, ORDERED};
use crate::games::logic::model::{Category, MAX_CLUE_ITEMS, MAX_SENTENCE_CHARS, Puzzle};
use crate::puzzle::words::quoted;

pub struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
    pub mentions: Vec<Mention>,
}

impl Sentence {
    /// With its mark or without: "does Bo have the fig". A label may have the mark, or be "Will".
    fn is_question(&self) -> bool {
        let is_label = |at: usize| self.mentions.iter().any(|it| it.tokens.contains(&at));
        let opens = |it: &Token| AUXILIARIES.has(&it.word) || QUESTION_WORDS.has(&it.word);
        let first = usize::from(is_at(&self.tokens, 0, "in on at") && !is_label(0));
        let is_marked = |(at, _)| {
            let last = self.tokens.iter().rposition(|token| token.span.start < at);
            last.is_none_or(|last| !is_label(last) || last + 1 == self.tokens.len())
        };
        self.text.match_indices('?').any(is_marked)
            || (self.tokens.get(first).is_some_and(opens) && !is_label(first))
    }

    pub fn names_an_item(&self) -> bool {
        self.mentions.iter().any(|mention| mention.likeness == Likeness::Exact)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Meaning {
    pub clues: Vec<Clue>,
    /// Until these are answered, the clues are only one thing that it could mean.
    pub questions: Vec<Question>,
    /// "Left of" may mean this, its neighbour.
    pub tighter: Option<(Clue, Question)>,
    /// "Between" may as well mean this, with the outer two swapped.
    pub reversed: Option<Clue>,
    /// Whether its words alone would not tell a player which way it was read.
    pub needs_gloss: bool,
    /// How strongly its words point to the ordered category.
    pub evidence: u32,
    /// Whether it compares a row that it names by the ordered category.
    pub names_the_order: bool,
}

impl Meaning {
    /// What a player is to read, where its author wrote `text`; `None` for the site's own words.
    pub fn words(&self, puzzle: &Puzzle, text: &str) -> Option<String> {
        if self.needs_gloss { puzzle.glossed(text, &self.clues) } else { Some(text.to_owned()) }
    }

    pub fn and(mut self, other: Self) -> Result<Self, String> {
        if self.reversed.is_some() || other.reversed.is_some() {
            return Err("“between” needs “in that order” here".to_owned());
        }
        self.clues.extend(other.clues);
        self.tighter = None;
        self.evidence += other.evidence;
        self.questions.extend(other.questions);
        self.needs_gloss |= other.needs_gloss;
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

/// What the reader needs besides a puzzle. Drafts store it, so its fields are a format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Context {
    /// Categories' names, each with the words that it was listed under.
    pub headings: Vec<(String, String)>,
    pub answers: Vec<Answer>,
}

pub struct Reader {
    pub categories: Vec<Category>,
    pub labels: Labels,
    pub order: Scale,
    pub story: Story,
    /// For each category.
    pub usage: Vec<Usage>,
    pub context: Context,
}

impl Reader {
    /// The categories must be those of a well-formed puzzle.
    pub fn new(categories: Vec<Category>, context: &Context, story: &str) -> Self {
        let mut labels = Labels::new(&categories, &context.headings);
        let order = labels.scales[ORDERED].clone();
        let order = order.unwrap_or_else(|| Scale::as_listed(&categories[ORDERED]));
        let story = Story::new(&categories, &context.headings, story);
        if labels.scales.iter().flatten().count() == 1 {
            labels.measures[ORDERED] = story.counted.clone();
        }
        let usage = vec![Usage::default(); categories.len()];
        Self { categories, labels, order, story, usage, context: context.clone() }
    }

    /// The answer, if there is one; and if not, the question joins the open ones.
    pub fn ask(&self, wording: &str, about: About, open: &mut Vec<Question>) -> Option<Choice> {
        let question = Question { wording: wording.to_owned(), about };
        let answer = question.answer(&self.context.answers);
        open.extend(answer.is_none().then_some(question));
        answer
    }

    /// The sentence of the story that is said to change the clues in this way.
    fn rule(&self, caveat: Caveat, open: &mut Vec<Question>) -> Option<&str> {
        let mut texts =
            self.story.caveats.iter().filter(|it| it.0 == caveat).map(|it| it.1.as_str());
        texts
            .find(|text| open.is_empty() && self.ask(text, About::Rule, open) == Some(Choice::Rule))
    }

    /// Finds the labels in a sentence, and learns from it how each category is spoken of.
    pub fn meet(&mut self, text: &str) -> Sentence {
        let is_short = text.chars().nth(MAX_SENTENCE_CHARS).is_none();
        let tokens = if is_short { tokenise(text) } else { Vec::new() };
        let mut mentions = self.labels.mentions(&tokens);
        // In a puzzle about "gold medals", those are not the colour gold.
        for mention in mentions.iter_mut().filter(|mention| mention.tokens.len() == 1) {
            if self.story.has_pair(&tokens, mention.tokens.start) {
                mention.likeness = mention.likeness.max(Likeness::Inflected);
            }
        }
        self.labels.learn(&tokens);
        self.learn_usage(&tokens, &mentions);
        Sentence { text: text.to_owned(), tokens, mentions }
    }

    /// The error is a clause that says why the sentence cannot be read.
    pub fn read(&self, sentence: &Sentence) -> Result<Meaning, String> {
        if sentence.text.chars().nth(MAX_SENTENCE_CHARS).is_some() {
            return Err(format!("it is longer than {MAX_SENTENCE_CHARS} characters"));
        } else if sentence.is_question() {
            return Err("it is a question".to_owned());
        }
        let mut read = self.read_with(sentence, Likeness::Exact);
        let rank = |read: &Result<Meaning, String>| {
            read.as_ref().map_or(usize::MAX, |it| it.questions.len())
        };
        for loosest in [Likeness::Inflected, Likeness::Partial, Likeness::Misspelt] {
            if rank(&read) > 0
                && sentence.mentions.iter().any(|mention| mention.likeness == loosest)
            {
                let looser = self.read_with(sentence, loosest);
                read = if rank(&looser) < rank(&read) || read.is_err() { looser } else { read };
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
        let grammar = Grammar {
            reader: self,
            allows_chains: loosest == Likeness::Exact && outline.allows_chains(),
        };
        let unknown = outline.questions.iter().find(|question| question.about == About::Link);
        let blame = |reason| {
            unknown.map_or(reason, |it| {
                format!("what {} says here is not understood", quoted(&it.wording))
            })
        };
        let mut meaning = grammar.sentence(&outline.parts).map_err(blame)?;
        if !outline.full_names.is_empty() {
            let clues = outline.full_names.iter().map(|&[a, b]| Clue::Same(a, b)).collect();
            meaning = Meaning { clues, ..Meaning::default() }.and(meaning)?;
        }
        meaning.clues.iter().try_for_each(|clue| self.check(clue)).map_err(blame)?;
        if meaning.clues.is_empty() {
            return Err("it rules nothing out".to_owned());
        }
        // No shape changes "more than", or "before" in a list of first, second and third.
        let is_shapeless = |part: &Part| matches!(part, Part::Compare(how) if how.sense == Sense::Quantity || (self.order.is_ordinal && matches!(how.sense, Sense::Time | Sense::Height)));
        let is_in_row =
            self.order.topic == Some(Topic::Position) && !outline.parts.iter().any(is_shapeless);
        let caveats = [
            (Caveat::Truth, true),
            (
                Caveat::Shape,
                is_in_row && (outline.has_place || meaning.clues.iter().any(Clue::is_of_order)),
            ),
            (Caveat::Direction, self.order.is_a_row() && outline.has_place),
        ];
        let mut questions = Vec::new();
        if let Some(rule) =
            caveats.iter().filter(|it| it.1).find_map(|it| self.rule(it.0, &mut questions))
        {
            return Err(format!("{} changes what it means", quoted(rule)));
        }
        meaning.questions.splice(..0, questions.into_iter().chain(outline.questions));
        Ok(meaning)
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

    /// Each category that a comparison of these items could be about, the best fit first.
    fn scales_for(&self, how: &Comparison, items: &[Item]) -> Vec<(usize, Fit)> {
        let on = |category: usize| {
            let own = self.labels.scales[category].as_ref();
            let scale = if category == ORDERED { &self.order } else { own? };
            let names_a_row = items.iter().any(|item| item.category() == category);
            let mut fit = how.on(scale, &self.labels.measures[category], names_a_row)?;
            // By a date, to be older is to be born earlier.
            let implied =
                (how.sense == Sense::Age && self.labels.has_people() && !self.story.has_things)
                    .then_some("born");
            let lead: Vec<&str> = how.subject.iter().map(String::as_str).chain(implied).collect();
            if !self.lead_to_scale(category, scale, &lead) {
                (fit.is_sure, fit.evidence) = (false, fit.evidence / 2);
            }
            Some((category, fit))
        };
        let mut fits: Vec<_> = (0..self.categories.len()).filter_map(on).collect();
        fits.sort_by_key(|(_, fit)| std::cmp::Reverse(fit.evidence));
        if let [(_, best), (_, next), ..] = &mut fits[..] {
            best.is_sure &= next.evidence < best.evidence;
        }
        fits
    }

    /// The one category that a superlative is about.
    pub fn best_scale(&self, how: &Comparison) -> Option<(usize, Allowed)> {
        let best = self.scales_for(how, &[]).into_iter().next();
        best.filter(|(_, fit)| fit.is_sure).map(|(category, fit)| (category, fit.allowed))
    }

    /// What a comparison allows in the ordered category, unless it is about another.
    pub fn on_the_order(
        &self,
        how: &Comparison,
        items: [Item; 2],
    ) -> Result<(Allowed, Meaning), String> {
        let name = |category: usize| quoted(&self.categories[category].name);
        let Fit { mut allowed, evidence, is_sure } = match self
            .scales_for(how, &items)
            .into_iter()
            .next()
        {
            Some((ORDERED, fit)) => fit,
            Some((other, _)) => {
                let (other, own) = (name(other), name(ORDERED));
                return Err(format!(
                    "it compares by {other}, but a puzzle has one order, and this one's is {own}"
                ));
            }
            None => {
                return Err(format!("its comparison does not fit the items of {}", name(ORDERED)));
            }
        };
        let mut questions = Vec::new();
        let is_directed = self.order.is_a_row() && how.sign != 0 && how.sense != Sense::Quantity;
        let is_turned =
            is_directed && is_sure && self.rule(Caveat::Direction, &mut questions).is_some();
        if !is_sure || is_turned {
            let order =
                format!("{} ({})", name(ORDERED), self.categories[ORDERED].items.join(", "));
            let about =
                if how.sign == 0 { About::Distance(order) } else { About::Direction(order) };
            let is_earlier = (0..).zip(&allowed).any(|(rank, row)| row >> rank > 1);
            let other_way = if is_earlier { Choice::Later } else { Choice::Earlier };
            if self.ask(&how.wording, about, &mut questions) == Some(other_way) {
                let column =
                    |at| (0..).zip(&allowed).map(|(rank, row)| (row >> at & 1) << rank).sum();
                allowed = (0..allowed.len()).map(column).collect();
            }
        }
        let names_the_order = items.iter().any(|item| item.category() == ORDERED);
        Ok((
            allowed,
            Meaning {
                evidence,
                names_the_order,
                questions,
                needs_gloss: !is_sure,
                ..Meaning::default()
            },
        ))
    }
}
