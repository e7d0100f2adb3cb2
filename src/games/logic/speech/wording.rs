//! Items, facts and clues in English, in the phrases of the puzzle's theme.

use std::sync::LazyLock;

use super::sentences::{compared, neither_nor, without_verb};
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{Fact, Item, ItemSet, ORDERED};
use crate::games::logic::model::position::Position;
use crate::games::logic::model::theme::{Mystery, Order, OrderPhrases, Phrases, Scale};
use crate::games::logic::model::{Puzzle, as_one};
use crate::puzzle::words::{self, capitalised};

/// These phrases are for an author's own labels, of whose grammar nothing is known.
static PLAIN: LazyLock<Phrases> = LazyLock::new(|| Phrases {
    subject: "{}".into(),
    does: "goes with".into(),
    does_not: "does not go with".into(),
    object: "{}".into(),
});

static PLAIN_ORDER: LazyLock<OrderPhrases> = LazyLock::new(|| OrderPhrases {
    verb: "comes".into(),
    before: "before".into(),
    after: "after".into(),
    either_side: "before or after".into(),
    beside: "directly before or after".into(),
    unit: "place".into(),
    is_time: false,
});

/// Names clues by their indices, as in "clue 3" or "clues 3 and 5".
pub fn clue_numbers(clues: &[usize]) -> String {
    let numbers = words::short_list(clues.iter().map(|clue| clue + 1), 12);
    format!("clue{} {numbers}", if clues.len() == 1 { "" } else { "s" })
}

/// Names a mark, as in "the yes for astronaut and dog".
pub fn mark_name(puzzle: &Puzzle, fact: Fact) -> String {
    format!("the {} for {}", if fact.together { "yes" } else { "cross" }, puzzle.cell_name(fact))
}

/// A phrase's text before its `{}`, the suffix on that, and the text after.
pub fn phrase_parts(phrase: &str) -> (&str, &str, &str) {
    let (before, rest) = phrase.split_once("{}").unwrap_or((phrase, ""));
    let (suffix, after) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
    (before, suffix, after)
}

impl Puzzle {
    /// The scene, and then its question, or else which way the order runs.
    pub fn story(&self) -> String {
        self.scene().map_or_else(|| self.prompt(), |scene| format!("{scene} {}", self.prompt()))
    }

    /// The author's story, or a theme's title and opening lines.
    pub fn scene(&self) -> Option<String> {
        if !self.own_story().is_empty() {
            return Some(self.own_story().to_owned());
        }
        let theme = self.theme_selection()?.theme();
        let stop = if theme.title.ends_with('?') { "" } else { "." };
        let more = self.mystery().map(|(mystery, ..)| format!(" {}", mystery.story));
        Some(format!("{}{stop} {}{}", theme.title, theme.story, more.unwrap_or_default()))
    }

    /// An author's own story replaces the theme's, and its question too.
    pub fn mystery(&self) -> Option<(&'static Mystery, Item, usize)> {
        self.theme_selection().filter(|_| self.own_story().is_empty())?.mystery()
    }

    /// The line that is always beside the clues: the question, or else which way the order runs.
    pub fn prompt(&self) -> String {
        self.mystery().map_or_else(|| self.direction(), |(mystery, ..)| mystery.question.clone())
    }

    /// Which way the order runs.
    pub fn direction(&self) -> String {
        if let Some(selection) = self.theme_selection() {
            let [first, last] = self.ends().map(|item| self.label(item));
            let of_scale = || format!("The scale runs from {first} to {last}.");
            return selection.theme().direction.clone().unwrap_or_else(of_scale);
        }
        let ordered = &self.categories()[ORDERED];
        let items: Vec<String> = ordered.items.iter().map(|label| as_one(label)).collect();
        format!("“Before” and “after” follow the order of {}: {}.", ordered.name, items.join(", "))
    }

    pub fn phrases(&self, category: usize) -> &'static Phrases {
        self.theme_selection().map_or(&PLAIN, |selection| &selection.category(category).phrases)
    }

    pub fn order_phrases(&self) -> &'static OrderPhrases {
        match self.theme_selection().map(|selection| &selection.theme().order) {
            Some(Order::Places(phrases)) => phrases,
            _ => &PLAIN_ORDER,
        }
    }

    pub fn scale(&self) -> Option<&'static Scale> {
        self.theme_selection()?.theme().scale()
    }

    /// The first and the last of the ordered items.
    pub(super) fn ends(&self) -> [Item; 2] {
        [0, self.size().items - 1].map(|rank| Item::new(ORDERED, rank))
    }

    /// What the rows are, in the plural.
    pub fn people(&self) -> &'static str {
        self.theme_selection().map_or("rows of the answer", |selection| &selection.theme().people)
    }

    pub fn names(&self, items: ItemSet) -> String {
        words::list(items.iter().map(|item| self.name(item)))
    }

    /// The label, unless another item has it too.
    pub fn short_name(&self, item: Item) -> &str {
        if self.has_namesake(item) { self.name(item) } else { self.label(item) }
    }

    /// The names of two items of different categories, for an example of what can be typed.
    pub fn example_items(&self) -> [&str; 2] {
        [1, 2 % self.size().categories].map(|category| self.name(Item::new(category, 0)))
    }

    /// Names a cell, as in "astronaut and dog".
    pub fn cell_name(&self, fact: Fact) -> String {
        let Fact { subject, object, .. } = fact.upright();
        format!("{} and {}", self.name(subject), self.name(object))
    }

    /// Names a grid, as in "job and pet".
    pub fn grid_name(&self, (rows, columns): (usize, usize)) -> String {
        format!("{} and {}", self.category_name(rows), self.category_name(columns))
    }

    /// What follows an item's label in a phrase with this suffix, such as the "es" of "potatoes".
    pub fn ending(&self, item: Item, suffix: &str) -> &'static str {
        self.theme_selection().map_or("", |selection| selection.entry(item).ending(suffix))
    }

    fn fill(&self, template: &str, item: Item) -> String {
        let (before, suffix, after) = phrase_parts(template);
        match self.theme_selection() {
            Some(_) => format!("{before}{}{}{after}", self.label(item), self.ending(item, suffix)),
            None => self.name(item).to_owned(),
        }
    }

    /// Names an item as a subject, as in "the dog owner".
    pub fn subject(&self, item: Item) -> String {
        self.fill(&self.phrases(item.category()).subject, item)
    }

    pub fn subjects(&self, items: &[Item], conjunction: &str) -> String {
        words::join(items.iter().map(|&item| self.subject(item)), conjunction)
    }

    /// Names items of one category, as in "the cat or the dog" or "house 1, 2 or 4".
    fn objects(&self, category: usize, items: ItemSet) -> String {
        let template = &self.phrases(category).object;
        if category == ORDERED && self.theme_selection().is_some() {
            let (before, suffix, after) = phrase_parts(template);
            let rank = |item| format!("{}{}", self.label(item), self.ending(item, suffix));
            return format!("{before}{}{after}", words::join(items.iter().map(rank), "or"));
        }
        words::join(items.iter().map(|item| self.fill(template, item)), "or")
    }

    /// Offers a choice, as in "owns either the cat or the dog" or "lives in either house 1 or house 4".
    pub(super) fn either(&self, one: Item, other: Item) -> String {
        let Phrases { does, object, .. } = self.phrases(one.category());
        let both: ItemSet = [one, other].into_iter().collect();
        let options = match phrase_parts(object) {
            (_, "th", _) => self.objects(one.category(), both),
            _ => words::join(both.iter().map(|item| self.fill(object, item)), "or"),
        };
        format!("{does} either {options}")
    }

    /// Makes a predicate, as in "owns the cat or the dog" or "does not drink tea and does not live in
    /// house 1".
    pub fn predicate(&self, together: bool, items: ItemSet) -> String {
        let categories = (0..self.size().categories).filter(|&at| !items.within(at).is_empty());
        let parts: Vec<String> = categories
            .map(|category| {
                let phrases = self.phrases(category);
                let verb = if together { &phrases.does } else { &phrases.does_not };
                format!("{verb} {}", self.objects(category, items.within(category)))
            })
            .collect();
        if items.len() > parts.len() { parts.join(", and ") } else { words::list(parts) }
    }

    /// States a fact, as in "the astronaut owns the dog".
    pub fn clause(&self, fact: Fact) -> String {
        self.statement(&[fact])
    }

    /// Several facts as one run of clauses. Those about one subject share a clause.
    pub fn statement(&self, facts: &[Fact]) -> String {
        let mut groups: Vec<(Fact, ItemSet)> = Vec::new();
        for &fact in facts {
            let alike =
                |first: &Fact| (first.subject, first.together) == (fact.subject, fact.together);
            match groups.iter_mut().find(|(first, _)| alike(first)) {
                Some((_, objects)) => *objects |= ItemSet::of(fact.object),
                None => groups.push((fact, ItemSet::of(fact.object))),
            }
        }
        let clauses: Vec<String> = (groups.iter())
            .map(|&(Fact { subject, together, .. }, objects)| {
                format!("{} {}", self.subject(subject), self.predicate(together, objects))
            })
            .collect();
        match clauses.as_slice() {
            [most @ .., last] if most.len() > 1 => format!("{}; and {last}", most.join("; ")),
            _ => clauses.join(", and "),
        }
    }

    /// Starts a sentence. An author's label keeps its own letter case.
    pub fn opening(&self, text: &str) -> String {
        let is_label = |item| text.starts_with(self.name(item));
        let keeps_case = self.theme_selection().is_none() && self.size().all().iter().any(is_label);
        if keeps_case { text.to_owned() } else { capitalised(text) }
    }

    /// A clue in its author's words, if it has any.
    pub fn quote(&self, clue: usize) -> String {
        match self.own_sentence(clue) {
            Some(own) => own.to_owned() + &self.part_of_sentence(clue),
            None => self.sentence(&self.clues()[clue]),
        }
    }

    /// Tells apart the clues that one sentence gave.
    fn part_of_sentence(&self, clue: usize) -> String {
        match self.clues_of_sentence(clue).len() {
            1 => String::new(),
            _ => format!(" (This part: {})", self.sentence(&self.clues()[clue])),
        }
    }

    /// A clue as a sentence that can be read in one way only.
    pub fn sentence(&self, clue: &Clue) -> String {
        if let Some(scale) = self.scale() {
            return format!("{}.", self.opening(&self.varied_sentence(scale, clue)));
        }
        let OrderPhrases { verb, before, after, either_side, beside, unit, is_time } =
            self.order_phrases();
        let loosely = if *is_time { "some time" } else { "somewhere" };
        let who = |item| self.subject(item);
        let does = |item| self.predicate(true, ItemSet::of(item));
        let exactly = |n: u8| format!("exactly {} {unit}s", words::spelled(n.into()));
        let text = match *clue {
            Clue::Same(a, b) => self.clause(Fact::yes(a, b)),
            Clue::AllDifferent(ref items) => self.all_different(items),
            Clue::Either(a, [b, c]) if b.is_rival_of(c) => {
                format!("{} {}", who(a), self.either(b, c))
            }
            Clue::Either(a, [b, c]) => {
                format!("{} either {} or {}, but not both", who(a), does(b), does(c))
            }
            Clue::Pairs(left, [c, d]) => {
                format!(
                    "Of {}, one {} and the other {}",
                    self.subjects(&left, "and"),
                    does(c),
                    does(d)
                )
            }
            Clue::Before(a, b) => format!("{} {verb} {loosely} {before} {}", who(a), who(b)),
            Clue::Offset(a, b, 1) => format!("{} {verb} directly {before} {}", who(a), who(b)),
            Clue::Offset(a, b, n) => {
                format!("{} {verb} {} {before} {}", who(a), exactly(n), who(b))
            }
            Clue::Distance(a, b, 1) => format!("{} {verb} {beside} {}", who(a), who(b)),
            Clue::Distance(a, b, n) => {
                format!("{} {verb} {} {either_side} {}", who(a), exactly(n), who(b))
            }
            Clue::AtEnd(a) => {
                let [first, last] = self.ends();
                format!("{} {}", who(a), self.either(first, last))
            }
            Clue::Between(a, b, c) => {
                let (a, b, c) = (who(a), who(b), who(c));
                format!("{b} {verb} {loosely} {after} {a} and {loosely} {before} {c}")
            }
        };
        format!("{}.", self.opening(&text))
    }

    /// A clue in the fewest words: its items, each with the words that follow it.
    pub fn outline(&self, clue: &Clue) -> Vec<(Item, String)> {
        let before = self.order_phrases().before.trim_start_matches("to the ");
        let gap = self.scale().zip(clue.n()).map(|(scale, n)| scale.gap(n));
        let less = self.scale().map(|scale| compared(without_verb(&scale.comparisons[0][0]), gap));
        let somewhere = less.unwrap_or_else(|| format!("somewhere {before}"));
        let (items, links): (Vec<Item>, Vec<String>) = match *clue {
            Clue::Same(a, b) => (vec![a, b], vec!["is".into()]),
            Clue::AllDifferent(ref items) if items.len() == 2 => {
                (items.clone(), vec!["is not".into()])
            }
            Clue::AllDifferent(ref items) => (
                items.clone(),
                [vec![String::new(); items.len() - 1], vec!["all differ".into()]].concat(),
            ),
            Clue::Either(a, [b, c]) => {
                let last = if b.is_rival_of(c) { "" } else { "but not both" };
                (vec![a, b, c], ["is", "or", last].map(Into::into).into())
            }
            Clue::Pairs([a, b], [c, d]) => {
                (vec![a, b, c, d], ["", "are", "", "in some order"].map(Into::into).into())
            }
            Clue::Before(a, b) => (vec![a, b], vec![somewhere]),
            Clue::Offset(a, b, _) if gap.is_some() => (vec![a, b], vec![somewhere]),
            Clue::Distance(a, b, _) if gap.is_some() => {
                (vec![a, b], vec![format!("{} away from", gap.unwrap_or_default())])
            }
            Clue::Offset(a, b, 1) => (vec![a, b], vec![format!("directly {before}")]),
            Clue::Offset(a, b, n) => (vec![a, b], vec![format!("exactly {n} {before}")]),
            Clue::Distance(a, b, 1) => (vec![a, b], vec!["next to".into()]),
            Clue::Distance(a, b, n) => (vec![a, b], vec![format!("exactly {n} away from")]),
            Clue::AtEnd(a) => {
                let [first, last] = self.ends();
                (vec![a, first, last], vec!["is".into(), "or".into()])
            }
            Clue::Between(a, b, c) => (vec![a, b, c], vec![somewhere.clone(), somewhere]),
        };
        items.into_iter().zip(links.into_iter().chain([String::new()])).collect()
    }

    /// The outline as text, with no full stop.
    pub fn terse(&self, clue: &Clue) -> String {
        // Beside a distance, a bare number would not be heard as a rank.
        let name = |item| if clue.n().is_some() { self.name(item) } else { self.short_name(item) };
        let part = |(item, link): (Item, String)| match link.as_str() {
            "" => format!("{},", name(item)),
            _ => format!("{} {link}", name(item)),
        };
        let parts: Vec<String> = self.outline(clue).into_iter().map(part).collect();
        parts.join(" ").trim_end_matches(',').to_owned()
    }

    /// Each clue's sentence in pieces. A piece that names an item comes with that item.
    pub fn sentences_in_pieces(&self) -> Vec<Vec<(Option<Item>, String)>> {
        // No label may hold a control character, so one can fence off each mention.
        const FENCE: char = '\u{1}';
        let fenced = self.reworded(|item, word| format!("{FENCE}{item}{word}{FENCE}"));
        let piece = |(at, text): (usize, &str)| match text.split_at_checked(2) {
            Some((item, word)) if at % 2 == 1 => (self.size().item_named(item), word.to_owned()),
            _ => (None, text.to_owned()),
        };
        let pieces = |(index, clue)| {
            if let Some(mut pieces) = self.own_sentence_in_pieces(index) {
                pieces.push((None, self.part_of_sentence(index)));
                return pieces;
            }
            let mut pieces: Vec<_> =
                fenced.sentence(clue).split(FENCE).enumerate().map(piece).collect();
            // An ending, as in "3rd" or "potatoes", belongs to its label.
            for at in (2..pieces.len()).step_by(2).filter(|_| self.theme_selection().is_some()) {
                let text = &mut pieces[at].1;
                let length =
                    text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len());
                let ending: String = text.drain(..length).collect();
                pieces[at - 1].1 += &ending;
            }
            pieces
        };
        self.clues().iter().enumerate().map(pieces).collect()
    }

    fn all_different(&self, items: &[Item]) -> String {
        if let [a, b] = *items {
            return self.clause(Fact::no(a, b).upright());
        }
        if let Some([a, b, odd]) = neither_nor(items) {
            let does = self.predicate(true, ItemSet::of(odd));
            return format!("Neither {} {does}", self.subjects(&[a, b], "nor"));
        }
        let (listed, count) = (self.subjects(items, "and"), words::spelled(items.len()));
        let verb = if self.theme_selection().is_some() { "are" } else { "are in" };
        format!("{listed} {verb} {count} different {}", self.people())
    }
}

impl Position<'_> {
    /// Answers the story's question, once the yes marks make a full matching.
    pub fn answer(&self) -> Option<String> {
        let (puzzle, matching) = (self.puzzle, self.matching()?);
        let (mystery, asked, names) = puzzle.mystery()?;
        let mut names = puzzle.size().category(names).iter();
        let culprit = names.find(|&name| matching[name] == matching[asked])?;
        Some(mystery.answer.replace("{}", puzzle.label(culprit)))
    }
}
