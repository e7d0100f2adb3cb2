//! Reduces a sentence to its items and the words that relate them. A word that might relate them in
//! some other way stops the reading, so that nothing of the meaning is dropped.

use std::ops::Range;

use super::comparison::{Amount, Comparison};
use super::labels::{Likeness, Mention};
use super::lexicon::{
    AUXILIARIES, COPULAS, IRREGULAR_VERBS, KINDS_OF_PEOPLE, PEOPLE, PLACES, RELATIVES, SUSPECT,
    TOPICAL, UNREADABLE,
};
use super::phrases::{Phrases, is_idiom};
use super::reader::{Reader, Sentence};
use super::scale::unit;
use super::tokens::{Form, Token, is_at, is_before, phrase_end};
use crate::games::logic::model::item::{Item, ItemSet, ORDERED};
use crate::puzzle::words::{self, quoted};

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
        };
        let mut at = 0;
        while at < sentence.tokens.len() {
            outline.is_after_comma = is_before(&sentence.tokens, at, ",");
            at = outline.step(at)?;
        }
        outline.parts.pop_if(|last| *last == Part::Comma);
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
            format!("{written} could be {}", words::join(meanings, "or"))
        })?;
        if mention.likeness == Likeness::Partial {
            self.doubts.push(format!("{written} was taken for {}", self.reader.full_name(item)));
        }
        // A name may be given twice over: "the Bay Bridge bridge".
        if self.parts.last() != Some(&Part::Item(item)) {
            let is_stranger =
                matches!(self.parts[..], [.., Part::Item(_)] | [.., Part::Item(_), Part::Not])
                    && self.is_second_party(item, &mention.tokens);
            self.push(if is_stranger { Part::Stranger(item) } else { Part::Item(item) });
        }
        self.after_item = mention.tokens.end;
        Ok(mention.tokens.end)
    }

    /// Whether the mention describes a person who is the object of some verb other than "is".
    fn is_second_party(&self, item: Item, mention: &Range<usize>) -> bool {
        let tokens = self.tokens();
        let is_person = |at: usize| {
            let token = &tokens[at];
            token.is("who whose") || token.is_one() || PEOPLE.has(&token.word)
        };
        let head = (self.after_item + 1..mention.start)
            .chain(
                Some(mention.end).filter(|&end| end < tokens.len() && !tokens[end].is("who whose")),
            )
            .find(|&at| is_person(at));
        let kind = self.reader.categories[item.category()].name.to_lowercase();
        let is_noun = !tokens.get(mention.end).is_some_and(Token::is_content);
        let head = head.or((is_noun && KINDS_OF_PEOPLE.has_noun(&kind)).then_some(mention.start));
        let article =
            head.and_then(|head| (self.after_item..head).rfind(|&at| tokens[at].is("the")));
        article.is_some_and(|at| {
            let link = tokens[self.after_item..at].iter().rfind(|token| !token.is("not also"));
            let is_owner =
                at > 1 && is_at(tokens, at - 2, "belong belongs belonged go goes went home");
            link.is_some_and(|link| {
                !COPULAS.has(&link.word)
                    && !link.is("by for as became lives sits stands")
                    && !is_owner
            })
        })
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

    fn number(&mut self, at: usize) -> Result<usize, String> {
        let (tokens, labels) = (self.tokens(), &self.reader.labels);
        let (token, items) = (&tokens[at], labels.numbered(tokens, at));
        let has = |words| tokens.iter().any(|token| token.is(words));
        let value = token.number.map_or(0.0, |number| number.value);
        let is_list = has("and") && !has("other") && (has(",") || value == 2.0);
        let opens_list = self.parts.is_empty()
            && is_list
            && at == usize::from(is_at(tokens, 0, "the all these"))
            && (token.has_form(Form::Spelled) || items.is_empty());
        if (opens_list || is_at(tokens, at + 1, "different separate distinct")) && value >= 2.0 {
            self.push(Part::Count(value as usize));
            return Ok(at + 1);
        }
        if token.is_one() {
            let is_of_scale = |word: &str| {
                items.iter().filter_map(|item| labels.scales[item.category()].as_ref()).any(
                    |scale| scale.has_word(word) || (unit(word).is_some() && scale.topic.is_some()),
                )
            };
            let is_pair = matches!(
                self.parts[..],
                [.., Part::Item(_), Part::And, Part::Item(_)]
                    | [.., Part::Item(_), Part::And, Part::Item(_), Part::Comma]
            );
            if has("other") && is_pair && !is_before(tokens, at, "the") {
                self.push(Part::One);
                return Ok(at
                    + 1
                    + 2 * usize::from(phrase_end(tokens, at + 1, "of them").is_some()));
            }
            let is_counting = tokens.get(at + 1).is_some_and(|next| is_of_scale(&next.word))
                || (at > 0 && (is_of_scale(&tokens[at - 1].word) || tokens[at - 1].is("number")));
            let mut phrase =
                tokens[..at].iter().rev().take(6).take_while(|t| !AUXILIARIES.has(&t.word));
            let is_pronoun = phrase.any(|token| token.is("the a an that 's"));
            if !is_counting && is_pronoun && !is_at(tokens, at + 1, "of") {
                return Ok(at + 1);
            } else if !is_counting && at + 1 < tokens.len() {
                return Err(self.unknown(at));
            }
        }
        // "First appeared" and "first name" count nothing.
        let is_adverb = token.word == "1"
            && token.has_form(Form::Ordinal)
            && tokens.get(at + 1).is_some_and(|next| {
                next.is("name")
                    || is_verb(next)
                    || (next.is_content()
                        && is_before(tokens, at, "was were")
                        && !PLACES.has(&next.word))
            })
            && (is_before(tokens, at, "was were who that 's")
                || !self.reader.order.is_a_row()
                    && !labels.scales.iter().flatten().any(|s| s.is_ordinal));
        if is_adverb || (items.is_empty() && self.is_in_story(at)) {
            Ok(at + 1)
        } else if items.is_empty() {
            Err(format!("{} is none of the items", self.written(at..at + 1)))
        } else if is_before(tokens, at, "over under about around almost nearly past") {
            Err(self.unknown(at - 1))
        } else {
            self.item(&Mention { tokens: at..at + 1, items, likeness: Likeness::Exact })
        }
    }

    fn word(&mut self, at: usize) -> Result<(), String> {
        let tokens = self.tokens();
        let part = match tokens[at].word.as_str() {
            "not" | "no" if self.parts.last() == Some(&Part::ButNot) => return Ok(()),
            "no" if tokens.get(at + 1).is_some_and(|next| next.has_form(Form::Digits)) => {
                return Ok(());
            }
            "not" | "no" => Part::Not,
            "neither" => Part::Neither,
            "nor" => Part::Nor,
            "either" => Part::Either,
            "or" => Part::Or,
            "and"
                if at > 0
                    && self.is_in_story(at)
                    && tokens[at - 1].is_content()
                    && self.reader.story_has(&tokens[at - 1].word, "and")
                    && self.after_item != at =>
            {
                return Ok(());
            }
            "and" | "but" | "while" | "whereas" | "though" | "although" | "," | ";" => {
                self.joint(at)
            }
            "of" | "between" | "among"
                if at == usize::from(tokens[0].is("out"))
                    && tokens.iter().any(|t| t.is("other")) =>
            {
                Part::Of
            }
            "between" => {
                let directly = "directly immediately right exactly just";
                let back = at - usize::from(is_before(tokens, at, "in"));
                Part::Between(is_before(tokens, back, directly))
            }
            "right" if phrase_end(tokens, at + 1, "between|in between|in the|at the").is_some() => {
                return Ok(());
            }
            "same" => Part::Same,
            "different" | "distinct" | "separate" | "differ" => Part::Different,
            "after" if is_idiom(tokens, at) => return Ok(()),
            _ if self.may_relate(at) => return Err(self.unknown(at)),
            _ => return Ok(()),
        };
        self.push(part);
        Ok(())
    }

    fn joint(&self, at: usize) -> Part {
        let tokens = self.tokens();
        let starts_label = self.sentence.mentions.iter().any(|each| each.tokens.start == at + 1);
        let next = tokens.get(at + 1).filter(|_| !starts_label);
        let opens_predicate = |next: &Token| {
            AUXILIARIES.has(&next.word) || next.is("he she it they also") || is_verb(next)
        };
        let compares =
            || self.after_item > 0 && self.phrases.comparison(at + 1, |_| false).is_some();
        match next {
            Some(next) if next.is("who whose which") && tokens[at].is(",") => Part::Who,
            Some(next) if next.is("not") && !is_at(tokens, at + 2, "necessarily") => Part::ButNot,
            Some(next) if self.after_item > 0 && (opens_predicate(next) || compares()) => {
                Part::AndAlso
            }
            _ if tokens[at].is(",") => Part::Comma,
            _ => Part::And,
        }
    }

    fn may_relate(&self, at: usize) -> bool {
        let (tokens, labels) = (self.tokens(), &self.reader.labels);
        let (token, word) = (&tokens[at], tokens[at].word.as_str());
        let is_of = is_at(tokens, at + 1, "of to");
        let is_direction = match word {
            "left" => is_of || is_before(tokens, at, "the 's his her its their far"),
            "north" | "south" | "east" | "west" | "up" | "down" | "close" | "far" => {
                is_at(tokens, at + 1, "of from") || (token.is("close") && is_of)
            }
            // "As old as".
            "as" => is_at(tokens, at + 2, "as") || is_at(tokens, at + 1, "many much"),
            "<" | ">" | "+" | "other" => true,
            "across" => is_at(tokens, at + 1, "from the"),
            // Outside a row these say where a thing is: "found near Leeds".
            "near" | "nearby" | "away" => self.reader.order.is_a_row(),
            "middle" | "center" | "centre" | "end" | "ends"
                if !is_before(tokens, at, "the an 1 either") =>
            {
                return false;
            }
            "begins" | "starts" => return is_at(tokens, at + 1, "with"),
            _ => word.starts_with("out") && word.ends_with("ed") && word.len() > 7,
        };
        let is_relative = RELATIVES.has_noun(word) && (is_of || is_before(tokens, at, "'s"));
        let is_graded = word.strip_suffix("est").or_else(|| word.strip_suffix("er"));
        let is_graded =
            is_graded.is_some_and(|stem| Comparison::of_word(&format!("{stem}er")).is_some());
        let is_suspect = SUSPECT.has(word) || is_graded;
        is_direction
            || UNREADABLE.has(word)
            || (TOPICAL.has(word)
                && !labels.is_in_a_name(word)
                && !self.reader.story_speaks_of(word))
            || ((is_relative || is_suspect)
                && !labels.is_in_a_name(word)
                && !(is_suspect && self.is_in_story(at)))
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
