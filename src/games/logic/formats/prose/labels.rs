//! Finds a puzzle's labels in a sentence.

use std::ops::Range;

use super::lexicon::*;
use super::scale::{Scale, Topic, topic_of, unit};
use super::story::Stems;
use super::tokens::{Form, Token, is_at, is_before, tokenise};
use crate::games::logic::model::Category;
use crate::games::logic::model::item::{Item, ItemSet, Size};

/// How a mention differs from its label. A looser one counts only if a sentence needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// But for spacing, accents and plurals.
    Exact,
    /// "Swedish" for "Swede", "paints" for "painting".
    Inflected,
    /// A part of a name: "Ames" for "Dr. Ames".
    Partial,
    /// Any other part of the label, or a slip of one letter, which must be asked about.
    Misspelt,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub tokens: Range<usize>,
    /// More than one where labels are alike.
    pub items: ItemSet,
    pub likeness: Likeness,
}

struct Label {
    item: Item,
    tokens: Vec<Token>,
    roots: Vec<String>,
    /// Its words with no spaces between them.
    joined: String,
    /// "20 years" may be an amount, so only the grammar can tell whether it is the label.
    is_quantity: bool,
}

pub struct Labels {
    pub size: Size,
    pub scales: Vec<Option<Scale>>,
    labels: Vec<Label>,
    /// The roots of each category's name, and of the heading that the name was taken from.
    names: Vec<Vec<String>>,
    headings: Vec<Vec<String>>,
    /// The words seen round each category's numbers: "*holds* 230 *people*".
    pub measures: Vec<Stems>,
    /// The category of the rows' own names, and those whose items are kinds of people.
    people: (Option<usize>, Vec<bool>),
}

fn roots_of(text: &str) -> Vec<String> {
    tokenise(text).iter().filter(|token| token.is_content()).map(|t| root(&t.word)).collect()
}

impl Labels {
    pub fn new(categories: &[Category], headings: &[(String, String)]) -> Self {
        let size = Size { categories: categories.len(), items: categories[0].items.len() };
        let scales: Vec<Option<Scale>> = categories.iter().map(Scale::of).collect();
        let label = |item: Item| {
            let mut tokens = tokenise(&categories[item.category()].items[item.index()]);
            if tokens.len() > 1 && tokens[0].is("the") {
                tokens.remove(0);
            }
            let is_quantity = (scales[item.category()].is_some() || tokens.len() == 1)
                && tokens.first().is_some_and(|t| t.number.is_some() && !t.has_form(Form::Clock));
            let roots = tokens.iter().map(|token| root(&token.word)).collect();
            let joined = tokens.iter().map(|token| token.word.as_str()).collect();
            Label { item, tokens, roots, joined, is_quantity }
        };
        let heading = |category: &Category| {
            headings
                .iter()
                .find(|it| it.0 == category.name)
                .map_or(Vec::new(), |it| roots_of(&it.1))
        };
        let noun = |category: &Category| {
            tokenise(&category.name).pop().map_or(String::new(), |it| it.word)
        };
        let has_names = |category: &Category| {
            let noun = noun(category);
            (is_same_noun(&noun, "name")
                || noun == "who"
                || PEOPLE.has_noun(&noun)
                || PEERS.has_noun(&noun))
                && category.items[0].starts_with(char::is_uppercase)
        };
        let has_roles = |it: &Category| {
            KINDS_OF_PEOPLE.has_noun(&noun(it)) || it.items.iter().any(|label| PEOPLE.has(label))
        };
        Self {
            size,
            labels: size.all().iter().map(label).collect(),
            scales,
            names: categories.iter().map(|category| roots_of(&category.name)).collect(),
            headings: categories.iter().map(heading).collect(),
            measures: vec![Stems::default(); size.categories],
            people: (
                categories.iter().position(has_names),
                categories.iter().map(has_roles).collect(),
            ),
        }
    }

    /// Notes the words round the numbers of each category, for telling what a comparison is about.
    pub fn learn(&mut self, tokens: &[Token]) {
        for at in (0..tokens.len()).filter(|&at| tokens[at].number.is_some()) {
            let unit = tokens.get(at + 1).map_or("", |next| &next.word);
            let mut scales = self
                .scales
                .iter()
                .enumerate()
                .filter(|it| it.1.as_ref().is_some_and(|scale| scale.has_word(unit)));
            let by_unit = scales.next().filter(|_| scales.next().is_none()).map(|it| it.0);
            let is_amount = tokens[at + 1..].iter().take(4).any(|it| it.is("than"));
            let by_value =
                self.numbered(tokens, at).only().filter(|_| !is_amount).map(Item::category);
            if let Some(category) = by_value.or(by_unit) {
                let verb = tokens[..at].iter().rfind(|it| !PREPOSITIONS.has(&it.word));
                let nouns =
                    tokens[at + 1..].iter().take(1 + 2 * usize::from(is_at(tokens, at + 2, "of")));
                self.measures[category]
                    .add(verb.into_iter().chain(nouns).filter(|it| it.is_content()));
            }
        }
    }

    /// Whether the item is itself a person: "Ida", or with an article, "the vet".
    pub fn is_person(&self, item: Item, has_article: bool) -> bool {
        self.people.0 == Some(item.category()) || (has_article && self.people.1[item.category()])
    }

    pub fn has_people(&self) -> bool {
        self.people.0.is_some()
    }

    pub fn is_in_a_name(&self, word: &str) -> bool {
        let root = root(word);
        self.names.iter().chain(&self.headings).any(|roots| roots.contains(&root))
    }

    /// In the order of the sentence, with no two overlapping. Quantities are left to `numbered`.
    pub fn mentions(&self, tokens: &[Token]) -> Vec<Mention> {
        let roots: Vec<String> = tokens.iter().map(|token| root(&token.word)).collect();
        let mut found = Vec::new();
        for at in 0..tokens.len() {
            // Every likeness keeps the first letter of a word, or of its root.
            let initials = [&tokens[at].word, &roots[at]].map(|word| word.bytes().next());
            let could_match = |label: &&Label| {
                let words = label.tokens.iter().map(|own| &own.word).chain(&label.roots);
                !label.is_quantity
                    && words.map(|word| word.bytes().next()).any(|own| initials.contains(&own))
            };
            for label in self.labels.iter().filter(could_match) {
                let matched = whole(label, tokens, at)
                    .or_else(|| inflected(label, tokens, &roots, at))
                    .or_else(|| self.partial(label, tokens, at));
                if let Some((end, likeness)) = matched {
                    let is_respelt = end != at + 1 || tokens[at].word != label.joined;
                    // A longer label wins over one inside it, even if it is inflected.
                    let rank = (likeness >= Likeness::Partial, at as isize - end as isize);
                    found.push(((rank, likeness, is_respelt), at..end, label.item));
                }
            }
        }
        found.sort_by_key(|(rank, range, _)| (*rank, range.start));
        let mut mentions: Vec<(_, Mention)> = Vec::new();
        for (rank, range, item) in found {
            let overlaps = |(_, other): &&mut (_, Mention)| {
                other.tokens.start < range.end && range.start < other.tokens.end
            };
            match mentions.iter_mut().find(overlaps) {
                Some((its_rank, other)) if *its_rank == rank && other.tokens == range => {
                    other.items |= ItemSet::of(item);
                }
                Some(_) => {}
                None => {
                    let mention =
                        Mention { tokens: range, items: ItemSet::of(item), likeness: rank.1 };
                    mentions.push((rank, mention));
                }
            }
        }
        let mut mentions: Vec<Mention> = mentions.into_iter().map(|(_, each)| each).collect();
        mentions.sort_by_key(|mention| mention.tokens.start);
        mentions
    }

    /// A run of the label's words, the start of a name, or the label with one letter wrong.
    fn partial(&self, label: &Label, tokens: &[Token], at: usize) -> Option<(usize, Likeness)> {
        let token = &tokens[at];
        if !token.is_content() || is_grammar(&token.word) || token.word.len() < 3 {
            return None;
        }
        let is_alike = |own: &Token, token: &Token| {
            let is_slip = || {
                own.word.len().min(token.word.len()) >= 5
                    && own.word.len().abs_diff(token.word.len()) <= 1
                    && own.word.get(..1) == token.word.get(..1)
                    && strsim::osa_distance(&own.word, &token.word) == 1
            };
            (token.is_capitalised || !own.is_capitalised || !own.is_content())
                && (is_same_noun(&own.word, &token.word) || (own.number.is_none() && is_slip()))
        };
        let is_short_form = label.tokens.len() == 1
            && token.is_capitalised
            && label.tokens[0].is_capitalised
            && (label.joined.starts_with(&token.word) || token.word.starts_with(&label.joined))
            && label.joined.len() >= 3;
        let from = label.tokens.iter().position(|own| is_alike(own, token));
        let length = match from {
            Some(from) => {
                let pairs = label.tokens[from..].iter().zip(&tokens[at..]);
                pairs.take_while(|(own, token)| is_alike(own, token)).count()
            }
            None if is_short_form => 1,
            None => return None,
        };
        // "Bridge" says nothing where it is the category, or is in several of its labels.
        let is_shared = |other: &Label| {
            other.item != label.item
                && other.item.is_rival_of(label.item)
                && other.tokens.iter().any(|own| own.word == token.word)
        };
        let is_common = || self.is_in_a_name(&token.word) || self.labels.iter().any(is_shared);
        let is_own =
            |it: &Token| label.tokens.iter().any(|own| own.is_capitalised && own.word == it.word);
        let likeness = if tokens[at..at + length].iter().all(is_own) {
            Likeness::Partial
        } else {
            Likeness::Misspelt
        };
        (length > 1 || !is_common()).then_some((at + length, likeness))
    }

    /// The items that the number at `at` could be.
    pub fn numbered(&self, tokens: &[Token], at: usize) -> ItemSet {
        let Some(number) = tokens[at].number else { return ItemSet::EMPTY };
        let next = tokens.get(at + 1).map_or("", |token| token.word.as_str());
        let last = tokens[..at].last().map_or("", |token| token.word.as_str());
        let fits = |label: &&Label| {
            let scale = self.scales[label.item.category()].as_ref();
            let has_word =
                |word: &str| label.tokens.iter().any(|own| is_same_noun(&own.word, word));
            let own_unit = label.tokens.iter().find_map(|token| unit(&token.word));
            let has_other_unit = match (unit(next), own_unit) {
                (Some(said), Some(own)) => said != own,
                (Some(_), None) => scale.is_some_and(|s| s.is_a_row() && self.is_of_places(label)),
                _ => false,
            };
            let own_month = label.tokens.iter().find_map(|token| month(&token.word));
            let near = tokens[at.saturating_sub(1)..].iter().take(4);
            let said_month = near.filter(|t| t.is_capitalised).find_map(|t| month(&t.word));
            let has_other_month = own_month.zip(said_month).is_some_and(|(own, said)| own != said);
            let has_other_half =
                ["am", "pm"].contains(&next) && !has_word(next) && label.tokens.len() > 1;
            // "Ann has 2 dogs" is not about house 2.
            let counts_things = number.form != Form::Ordinal
                && self.is_of_places(label)
                && tokens.get(at + 1).is_some_and(Token::is_content)
                && !scale.is_some_and(|scale| scale.has_word(next))
                && !(at > 0
                    && (PLACES.has_noun(&tokens[at - 1].word) || tokens[at - 1].is("number no")));
            // "The first floor" is in no other row than that of floors.
            let is_beside =
                |row: &Scale| row.is_a_row() && [last, next].iter().any(|it| row.has_word(it));
            let has_other_row = self.scales.iter().flatten().any(is_beside)
                && scale.is_some_and(|own| own.is_a_row() && !is_beside(own));
            !(has_other_unit || has_other_month || has_other_half || counts_things || has_other_row)
        };
        let has_number = |label: &&Label| {
            (self.scales[label.item.category()].is_some() || label.is_quantity)
                && label.tokens.iter().filter_map(|t| t.number).any(|n| n.value == number.value)
        };
        self.labels.iter().filter(has_number).filter(fits).map(|label| label.item).collect()
    }

    fn is_of_places(&self, label: &Label) -> bool {
        let scale = self.scales[label.item.category()].as_ref();
        scale.is_some_and(|s| s.is_a_row() && s.words.iter().any(|word| PLACES.has_noun(word)))
    }

    /// Of several items with one label, the one that the words round it point to.
    pub fn choose(&self, tokens: &[Token], mention: &Mention, from: usize) -> Option<Item> {
        if let Some(item) = mention.items.only() {
            return Some(item);
        }
        let Range { start, end } = mention.tokens;
        // The word after the last mention belongs to that one, as in "red hair".
        let own_from = if from > 0 { from + 1 } else { 0 }.max(start.saturating_sub(4)).min(start);
        let before = tokens[own_from..start].iter().rev().take_while(|t| !t.is("the , and or nor"));
        let after = tokens[end..].iter().take(3).take_while(|t| t.is_content() || t.is("'s of"));
        let near: Vec<(usize, &Token)> = (before.enumerate().chain(after.enumerate()))
            .filter(|(_, token)| token.is_content() && !token.is("name named called"))
            .filter(|(_, token)| !PEOPLE.has(&token.word) || self.is_in_a_name(&token.word))
            .collect();
        // Only a person's name stands with nothing to say what it is.
        let is_bare = tokens[..start].last().is_none_or(|last| {
            is_grammar(&last.word) && !last.is("the a an in on at from with for")
        });
        let score = |item: Item| {
            let category = item.category();
            let label = self.labels.iter().find(|label| label.item == item);
            let topic = self.scales[category].as_ref().and_then(|scale| scale.topic);
            let cue = |&(distance, token): &(usize, &Token)| {
                let root = root(&token.word);
                let is_in_label = label.is_some_and(|label| label.roots.contains(&root));
                let is_on_topic = topic.is_some() && topic == topic_of(&token.word);
                let weight = if is_in_label || is_on_topic || self.names[category].contains(&root) {
                    4
                } else {
                    2 * usize::from(self.headings[category].contains(&root) && root != "person")
                };
                if distance == 0 { 2 * weight } else { weight }
            };
            let form = |token: &Token| token.number.map(|number| number.form == Form::Ordinal);
            let is_like_label = label
                .and_then(|label| label.tokens.first())
                .is_some_and(|own| form(own).is_some() && form(own) == form(&tokens[start]));
            let is_person =
                matches!(&self.names[category][..], [only] if only == "nam" || only == "person");
            let is_age = topic == Some(Topic::Age) && is_bare;
            let is_when = topic == Some(Topic::Moment) && is_before(tokens, start, "in during");
            near.iter().map(cue).sum::<usize>()
                + usize::from(is_like_label)
                + 2 * usize::from(is_when)
                + usize::from(is_bare && (is_person || is_age))
        };
        let best = mention.items.iter().map(score).max()?;
        mention.items.iter().filter(|&item| score(item) == best).collect::<ItemSet>().only()
    }
}

fn is_grammar(word: &str) -> bool {
    is_function_word(word) || UNREADABLE.has(word) || word == "left"
}

fn whole(label: &Label, tokens: &[Token], at: usize) -> Option<(usize, Likeness)> {
    let (first, own) = (&tokens[at], label.tokens.first()?);
    if first.word.chars().next() != own.word.chars().next() {
        return None;
    }
    let mut joined = String::new();
    let length = 1 + tokens[at..].iter().take(label.tokens.len() + 1).position(|token| {
        joined += &token.word;
        joined == label.joined || (label.joined.len() > 2 && is_same_noun(&joined, &label.joined))
    })?;
    let is_lowered = own.is_capitalised && !first.is_capitalised && own.number.is_none();
    if is_grammar(&first.word) && (length == 1 || label.tokens.len() == 1) {
        // The label "Will", "A" or "left" is also a word of the grammar.
        let opens_phrase = at == 0 && first.is("a") && !tokens.get(1).is_some_and(is_verb);
        let relates = is_at(tokens, at + 1, "of than") && first.word == own.word;
        if length > 1 || is_lowered || opens_phrase || relates || first.word != own.word {
            return None;
        }
    }
    let likeness = if is_lowered && length == 1 { Likeness::Inflected } else { Likeness::Exact };
    Some((at + length, likeness))
}

fn is_verb(token: &Token) -> bool {
    AUXILIARIES.has(&token.word) || token.word.ends_with('s') || token.is("and ,")
}

fn inflected(
    label: &Label,
    tokens: &[Token],
    roots: &[String],
    at: usize,
) -> Option<(usize, Likeness)> {
    let (token, own, end) = (&tokens[at], label.tokens.first()?, at + label.tokens.len());
    let is_same_date =
        |of: fn(&str) -> Option<usize>| of(&own.word).is_some() && of(&own.word) == of(&token.word);
    let is_abbreviated = label.tokens.len() == 1
        && (token.is_capitalised || token.word.len() > 3)
        && (is_same_date(month) || is_same_date(weekday));
    // A name has no forms in lower case: "time" is not Tim. Nor is "catty" a cat.
    let is_derived = roots.get(at..end) == Some(&label.roots[..])
        && token.is_content()
        && !is_grammar(&token.word)
        && (token.is_capitalised || !token.word.ends_with('y'))
        && (token.is_capitalised || !own.is_capitalised || own.word.len() > 5);
    (is_abbreviated || is_derived).then_some((end, Likeness::Inflected))
}
