//! Reduces a sentence to its items and the words that relate them. Any other word must be plain, or
//! it becomes a question.

mod numbers;
mod order;
mod plain;
mod words;

use std::ops::Range;

use plain::Plain;

use super::comparison::{Comparison, Sense};
use super::labels::{Likeness, Mention};
use super::lexicon::{
    DISLIKES, GENDERS, PEERS, PEOPLE, PLACES, THINGS, UNREADABLE, is_past, is_same_noun,
};
use super::phrases::Phrases;
use super::question::{About, Choice, Question};
use super::reader::{Reader, Sentence};
use super::tokens::{Token, is_at, is_before, phrase_end};
use crate::games::logic::model::item::{Item, ItemSet, ORDERED};
use crate::puzzle::words::{join, quoted};

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Item(Item),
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

impl Part {
    fn item(&self) -> Option<Item> {
        if let Self::Item(item) = *self { Some(item) } else { None }
    }
}

/// What a run of tokens is to the words round it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// One word that says nothing of the rows' relation, if it is plain.
    Word,
    Item(Item),
    Relation,
    Joint,
    Count,
    /// Such as "not" or "also", which may stand anywhere.
    Modifier,
}

struct Piece {
    role: Role,
    tokens: Range<usize>,
    /// How many parts there were once it had been read.
    parts: usize,
}

impl Piece {
    fn item(&self) -> Option<Item> {
        if let Role::Item(item) = self.role { Some(item) } else { None }
    }
}

/// The words that open a clause which may have a subject of its own.
const OPENERS: &str = "that which whom where";

/// These do not mean what their words would, one by one.
const IDIOMS: &str = "last year|next year|at last|takes after|took after|named after|asked after|\
    not the only";

const FIXED_PHRASES: [(&str, Option<Part>); 5] = [
    (
        "but not necessarily in that order|though not necessarily in that order|\
         not necessarily in that order|not necessarily respectively|in some order|in either order|\
         in any order|in no particular order|in 1 order or the other",
        Some(Part::InAnyOrder),
    ),
    ("in that order|in this order|respectively", Some(Part::InOrder)),
    ("exactly 1 of these is true", Some(Part::Either)),
    ("but not both|each other|1 another|of the 2|at all|between them", None),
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
    /// The role of the tokens being read.
    role: Role,
    pieces: Vec<Piece>,
    pub parts: Vec<Part>,
    /// Until these are answered, `parts` has the first choice of each.
    pub questions: Vec<Question>,
    /// Whether it names a place, such as "the leftmost", that depends on how the order runs.
    pub has_place: bool,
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
        let mut outline = Self {
            reader,
            sentence,
            phrases,
            loosest,
            after_item: 0,
            is_after_comma: false,
            role: Role::Modifier,
            pieces: Vec::new(),
            parts: Vec::new(),
            questions: Vec::new(),
            has_place: false,
            full_names: Vec::new(),
        };
        if let Some(at) = (0..sentence.tokens.len())
            .find(|&at| !is_in_label[at] && phrase_end(&sentence.tokens, at, IDIOMS).is_some())
        {
            return Err(outline.unknown(at..at + 2));
        }
        let mut at = 0;
        while at < sentence.tokens.len() {
            outline.is_after_comma = is_before(&sentence.tokens, at, ",");
            let end = outline.step(at)?;
            let role = std::mem::replace(&mut outline.role, Role::Modifier);
            outline.pieces.push(Piece { role, tokens: at..end, parts: outline.parts.len() });
            at = end;
        }
        if outline.borrows_a_denial() {
            return Err("its last part needs a verb of its own".to_owned());
        }
        let plain = Plain { reader, tokens: &sentence.tokens, pieces: &outline.pieces };
        for (nth, piece) in plain.pieces.iter().enumerate().filter(|it| it.1.role == Role::Relation)
        {
            // "The hen is older" may be about the hen's age.
            if let Some(Part::Compare(how)) = outline.parts.get_mut(piece.parts - 1) {
                how.is_unclear |= how.sense == Sense::Age && plain.follows_a_possession(nth);
            }
        }
        let gaps = plain.gaps();
        gaps.into_iter().rev().try_for_each(|gap| outline.settle(gap))?;
        while outline.parts.pop_if(|last| *last == Part::Comma).is_some() {}
        Ok(outline)
    }

    /// As in "Ann doesn't drink tea, and Bo milk".
    fn borrows_a_denial(&self) -> bool {
        let first = |piece: &Piece| &self.tokens()[piece.tokens.start];
        let last = self.pieces.rsplit(|it| first(it).is("and ;")).next().unwrap_or_default();
        let is_item = |piece: &&Piece| matches!(piece.role, Role::Item(_));
        self.parts.contains(&Part::Not)
            && last.iter().filter(is_item).count() > 1
            && last.iter().all(|it| is_item(&it) || first(it).is("the a an ,"))
    }

    /// Whether three items may be one row. An amount among them must say where or when, since in
    /// "had the dog for 8 years" and "got the dog first" it is about something else.
    pub fn allows_chains(&self) -> bool {
        self.pieces.iter().all(|piece| {
            let Role::Item(item) = piece.role else { return true };
            let mut before = self.tokens()[..piece.tokens.start].iter().rev();
            let link = before.find(|it| !it.is("the") && !PLACES.has(&it.word));
            self.reader.labels.scales[item.category()].is_none()
                || (link.is_some_and(|it| it.is("in on at"))
                    && self.phrases.is_in_label.get(piece.tokens.end) != Some(&true))
        })
    }

    fn tokens(&self) -> &'a [Token] {
        &self.sentence.tokens
    }

    fn text(&self, tokens: Range<usize>) -> &'a str {
        let (first, last) = (&self.tokens()[tokens.start], &self.tokens()[tokens.end - 1]);
        &self.sentence.text[first.span.start..last.span.end]
    }

    fn written(&self, tokens: Range<usize>) -> String {
        quoted(self.text(tokens))
    }

    fn ask(&mut self, wording: &str, about: About) -> Option<Choice> {
        self.reader.ask(wording, about, &mut self.questions)
    }

    /// Which of these items, of which there is at least one, the words stand for.
    fn ask_name(&mut self, words: &str, items: &[Item]) -> Item {
        let label =
            |item: &Item| self.reader.categories[item.category()].items[item.index()].clone();
        let about = About::Name(words.to_owned(), items.iter().map(label).collect());
        let chosen = self.reader.ask(&self.sentence.text, about, &mut self.questions);
        *items.iter().find(|item| chosen == Some(Choice::Item(label(item)))).unwrap_or(&items[0])
    }

    /// Deals with a run of pieces that is not plain.
    fn settle(&mut self, gap: Range<usize>) -> Result<(), String> {
        let (Some(first), Some(last)) =
            (self.pieces[gap.clone()].first(), self.pieces[gap.clone()].last())
        else {
            return Err("it is not in a form that can be read".to_owned());
        };
        let (tokens, before) = (self.tokens(), last.parts.min(self.parts.len()));
        let articles = usize::from(gap.len() > 1 && is_at(tokens, last.tokens.start, "the a an"));
        let words = first.tokens.start..last.tokens.end - articles;
        let start = words.start + usize::from(is_at(tokens, words.start, "has had have"));
        let is_dislike = DISLIKES.end(tokens, start) == Some(words.end);
        let is_relating =
            |token: &Token| UNREADABLE.has(&token.word) || token.is("may could < > ≤ ≥");
        if let Some(at) = words.clone().find(|&at| is_relating(&tokens[at]) && !is_dislike) {
            return Err(self.unknown(at..at + 1));
        } else if let Some(next) =
            self.pieces.get(gap.end).filter(|next| next.role == Role::Relation)
        {
            let wording = self.text(words.start..next.tokens.end).to_owned();
            let Some(Part::Compare(comparison)) = self.parts.get_mut(next.parts - 1) else {
                return Err(self.unknown(words));
            };
            (comparison.wording, comparison.is_unclear) = (wording, true);
        } else if is_dislike
            || self.ask(self.link(words.clone()), About::Link) == Some(Choice::Apart)
        {
            // Not to dislike a thing is not to have it, so only a simple statement is denied.
            let at = before.clamp(1, self.parts.len().max(2) - 1);
            let is_clear = |part: &Part| {
                !matches!(part, Part::Not | Part::Neither | Part::Either | Part::Or | Part::ButNot)
            };
            let is_link = matches!(
                self.parts.get(at - 1..=at),
                Some([Part::Item(_) | Part::AndAlso | Part::Who, Part::Item(_)])
            );
            let is_described = tokens[..words.start].iter().any(|it| it.is("who that"))
                && !self.parts.contains(&Part::Who)
                && at == 1
                && before == 0;
            if is_described
                || !is_link
                || !self.parts.iter().all(is_clear)
                || (before != at && self.parts.len() > 2)
            {
                return Err(self.unknown(words));
            }
            self.parts.insert(at, Part::Not);
        }
        Ok(())
    }

    /// The wording to ask about. "The one" and "that" say nothing without the clause that they open.
    fn link(&self, words: Range<usize>) -> &'a str {
        let last = &self.tokens()[words.end - 1];
        let clause = self.pieces.iter().skip_while(|it| it.tokens.start < words.end).take(4);
        let mut verbs = clause
            .filter(|it| it.role == Role::Word && self.tokens()[it.tokens.start].is_content());
        let verb = verbs.next().filter(|_| last.is_one() || last.is(OPENERS));
        self.text(words.start..verb.map_or(words.end, |it| it.tokens.end))
    }

    fn push(&mut self, part: Part) {
        use Part::{
            And, AndAlso, Comma, Count, Different, InAnyOrder, InOrder, Nor, One, Or, Other,
        };
        self.role = match part {
            Part::Item(item) => Role::Item(item),
            Part::AnyOf(items) => items.iter().next().map_or(Role::Joint, Role::Item),
            Part::Compare(_) | Part::Between(_) => Role::Relation,
            Count(_) | Different => Role::Count,
            Part::Not | Part::Neither | Part::Either | Part::Same => Role::Modifier,
            _ => Role::Joint,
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
        }
        self.check_ordinal(at)?;
        if let Some((items, end)) = self.place(at) {
            // "The oldest girl" may be younger than a boy.
            let noun = tokens.get(end).map_or("", |noun| &noun.word);
            let is_some = GENDERS.has(noun) || PEERS.has(noun) || PEOPLE.has(noun);
            let is_thing = THINGS.has(noun) && is_at(tokens, at, "oldest youngest newest");
            let is_row = ["person", "owner"].contains(&noun)
                || (noun == "man"
                    && !self.reader.story.has_genders
                    && self.reader.order.is_a_row())
                || self.reader.story.everyone.has(noun)
                || (is_some && self.reader.story.is_named(noun));
            if (is_some || is_thing) && !is_row {
                return Err(format!("{} may not be about every row", self.written(at..end + 1)));
            }
            self.push(items.only().map_or(Part::AnyOf(items), Part::Item));
            let all = format!("of the {0}|of all {0}|of all", self.reader.labels.size.items);
            self.after_item = phrase_end(tokens, end, &all)
                .or(phrase_end(
                    tokens,
                    end,
                    "of the street|of the line|of the row|of the queue|in line|in the row",
                ))
                .unwrap_or(end);
            self.has_place |= !tokens[at].word.ends_with("est")
                || items.iter().all(|item| item.category() == ORDERED);
            return Ok(self.after_item);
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
            self.word(at)
        }
    }

    fn item(&mut self, mention: &Mention) -> Result<usize, String> {
        let (labels, written) = (&self.reader.labels, self.written(mention.tokens.clone()));
        let item = labels.choose(self.tokens(), mention, self.after_item).ok_or_else(|| {
            let meanings = mention.items.iter().map(|item| self.reader.full_name(item));
            format!("{written} could be {}", join(meanings, "or"))
        })?;
        if mention.likeness == Likeness::Misspelt {
            self.ask_name(self.text(mention.tokens.clone()), &[item]);
        }
        let (tokens, start) = (self.tokens(), mention.tokens.start);
        let kind = self.reader.categories[item.category()].name.to_lowercase();
        let is_surname = |name: &&str| is_same_noun(name, &kind) || kind.starts_with(name);
        let follows_name = start == self.after_item
            && tokens[start].is_capitalised
            && tokens[..start].last().is_some_and(|last| last.is_capitalised);
        match self.parts[..] {
            // A name may be given twice over: "the Bay Bridge bridge".
            [.., Part::Item(last)] if last == item => {}
            [.., Part::Item(last)]
                if follows_name && ["surname", "last name", "family"].iter().any(is_surname) =>
            {
                self.full_names.push([last, item]);
            }
            _ => self.push(Part::Item(item)),
        }
        (self.role, self.after_item) = (Role::Item(item), mention.tokens.end);
        Ok(mention.tokens.end)
    }

    fn unknown(&self, tokens: Range<usize>) -> String {
        format!("what {} says here is not understood", self.written(tokens))
    }
}

/// The plain words at the end of these pieces, the last first.
fn lead<'a>(pieces: &[Piece], tokens: &'a [Token]) -> Vec<&'a Token> {
    let run = pieces.iter().rev().take_while(|it| matches!(it.role, Role::Word | Role::Modifier));
    run.filter(|it| it.role == Role::Word).map(|it| &tokens[it.tokens.start]).collect()
}

/// By its ending, for want of a dictionary.
fn is_verb(token: &Token) -> bool {
    token.is_content()
        && !token.is_capitalised
        && (token.word.ends_with('s') || is_past(&token.word))
}
