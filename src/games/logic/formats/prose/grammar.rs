//! From the outline of a sentence to clues.

use super::comparison::{Allowed, Amount, Comparison, Sense};
use super::outline::Part::{self, *};
use super::question::{About, Choice, Question};
use super::reader::{Meaning, Reader};
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{self, ItemSet, ORDERED};

const NO_PATTERN: &str = "it is not in a form that can be read";

pub struct Grammar<'a> {
    pub reader: &'a Reader,
    /// Whether three items with nothing to relate them may be taken for one row.
    pub allows_chains: bool,
}

/// `None` if the parts are not of the pattern, and an error if they are but say what no clue can.
type Parsed = Option<Result<Meaning, String>>;

fn clues(clues: impl IntoIterator<Item = Clue>) -> Parsed {
    Some(Ok(Meaning { clues: clues.into_iter().collect(), ..Meaning::default() }))
}

/// "A, B and C", with `joint` before the last item and maybe before others.
fn list(parts: &[Part], joint: &Part) -> Option<Vec<item::Item>> {
    let member = |run: &[Part]| match run {
        [Item(item)] => Some(*item),
        _ => None,
    };
    let members = parts.split(|part| part == joint || *part == Comma).map(member);
    members.collect::<Option<Vec<_>>>().filter(|items| items.len() > 1 && parts.contains(joint))
}

fn items_of(part: &Part) -> Option<ItemSet> {
    match *part {
        Item(item) => Some(ItemSet::of(item)),
        AnyOf(items) => Some(items),
        _ => None,
    }
}

/// That `subject` goes with none of `others`. Items of one category share a clue.
fn none_of(subject: item::Item, others: ItemSet) -> Vec<Clue> {
    let groups = (0..item::MAX_SIDE).map(|at| others.within(at)).filter(|group| !group.is_empty());
    groups
        .map(|group| Clue::AllDifferent([subject].into_iter().chain(group.iter()).collect()))
        .collect()
}

impl Grammar<'_> {
    /// One clause, or several with conjunctions between them.
    pub fn sentence(&self, parts: &[Part]) -> Result<Meaning, String> {
        self.clauses(parts, 4).unwrap_or_else(|| {
            let named = parts.iter().filter(|part| items_of(part).is_some()).count();
            Err(match named {
                0 => "it names none of the items",
                1 => "only one item was found in it",
                _ => NO_PATTERN,
            }
            .to_owned())
        })
    }

    fn clauses(&self, parts: &[Part], most: usize) -> Parsed {
        if let [subject @ Item(_), Who | AndAlso, rest @ ..] = parts {
            return self.clauses(&[std::slice::from_ref(subject), rest].concat(), most);
        }
        let split = |at: usize| {
            let (first, rest) = (&parts[..at], &parts[at + 1..]);
            let lead = match (&parts[at], first) {
                (And | Comma, _) => vec![],
                (AndAlso, [subject @ Item(_), next, ..]) if *next != And => vec![subject.clone()],
                (ButNot, [subject @ Item(_), Item(_)]) => vec![subject.clone(), Not],
                (Who, [.., last @ Item(_)]) => vec![last.clone()],
                _ => return None,
            };
            let (first, rest) =
                (self.clause(first)?, self.clauses(&[&lead, rest].concat(), most - 1)?);
            Some(first.and_then(|first| first.and(rest?)))
        };
        self.clause(parts).or_else(|| (1..parts.len()).filter(|_| most > 1).find_map(split))
    }

    fn clause(&self, parts: &[Part]) -> Parsed {
        (self.identity(parts).or_else(|| self.denial(parts)).or_else(|| self.choice(parts)))
            .or_else(|| distinct(parts))
            .or_else(|| self.order(parts))
    }

    fn identity(&self, parts: &[Part]) -> Parsed {
        match *parts {
            [Item(a), Item(b)]
            | [Item(a), Comma | Same, Item(b)]
            | [Item(a), And, Item(b), Same] => clues([Clue::Same(a, b)]),
            [Item(a), AnyOf(places)] | [AnyOf(places), Item(a)] => clues(self.one_of(a, places)),
            [Item(a), And, Item(b), AnyOf(places)] => {
                let differ = (!a.is_rival_of(b)).then(|| Clue::AllDifferent(vec![a, b]));
                clues(
                    [self.one_of(a, places), self.one_of(b, places)]
                        .concat()
                        .into_iter()
                        .chain(differ),
                )
            }
            [Item(a), Item(b), Item(c)] if self.allows_chains && !b.is_rival_of(c) => {
                clues([Clue::Same(a, b), Clue::Same(a, c)])
            }
            [Item(a), And, Item(b), Item(c), And, Item(d), InOrder] => {
                clues([Clue::Same(a, c), Clue::Same(b, d)])
            }
            _ => None,
        }
    }

    /// `options` are of one category.
    fn one_of(&self, subject: item::Item, options: ItemSet) -> Vec<Clue> {
        let size = self.reader.labels.size;
        match options.iter().collect::<Vec<_>>()[..] {
            [only] => vec![Clue::Same(subject, only)],
            [a, b] if (a.category(), a.index(), b.index() + 1) == (ORDERED, 0, size.items) => {
                vec![Clue::AtEnd(subject)]
            }
            [a, b] => vec![Clue::Either(subject, [a, b])],
            [first, ..] => none_of(subject, size.category(first.category()) - options),
            [] => Vec::new(),
        }
    }

    fn denial(&self, parts: &[Part]) -> Parsed {
        match parts {
            [Item(a), Not, Item(b)]
            | [Not, Item(a), Item(b)]
            | [Item(a), Not, Same, Item(b)]
            | [Item(a), Different, Item(b)]
            | [Item(a), And, Item(b), Not, Same] => clues([Clue::AllDifferent(vec![*a, *b])]),
            [Item(a), Not, Item(object), Likewise, Item(b)] => {
                clues([a, b].map(|subject| Clue::AllDifferent(vec![*subject, *object])))
            }
            [Item(a), Not, AnyOf(places)] => clues(none_of(*a, *places)),
            [Item(a), Not, Either, rest @ ..] | [Item(a), Not | Neither, rest @ ..] => {
                let others = list(rest, &Nor).or_else(|| list(rest, &Or))?;
                clues(none_of(*a, others.into_iter().collect()))
            }
            // By the custom of these puzzles, "neither A nor B" are two different rows.
            [Neither, subjects @ .., last] => self.none_is(list(subjects, &Nor)?, last),
            [subjects @ .., Not, last] => self.none_is(list(subjects, &And)?, last),
            _ => None,
        }
    }

    fn none_is(&self, subjects: Vec<item::Item>, object: &Part) -> Parsed {
        clues([Clue::AllDifferent(subjects.into_iter().chain(items_of(object)?.iter()).collect())])
    }

    fn choice(&self, parts: &[Part]) -> Parsed {
        let (subject, options) = match parts {
            [Of, Item(a), And, Item(b), One, Item(c), And, Other, Item(d)]
            | [Item(a), And, Item(b), One, Item(c), And, Other, Item(d)]
            | [Item(a), And, Item(b), Item(c), And, Item(d), InAnyOrder]
            | [Item(a), And, Item(b), InAnyOrder, Comma, Item(c), And, Item(d)] => {
                return clues([Clue::Pairs([*a, *b], [*c, *d])]);
            }
            [Either, Item(a), Item(b), Or, Item(c)] => (*a, vec![*b, *c]),
            [Either, Item(a), Item(b), Or, Item(again), Item(c)] if a == again => {
                (*a, vec![*b, *c])
            }
            [Item(a), Either, options @ ..] => (*a, list(options, &Or)?),
            [Either, options @ .., Item(a)] => (*a, list(options, &Or)?),
            [Item(a), options @ ..] if list(options, &Or).is_some() => (*a, list(options, &Or)?),
            [options @ .., Item(a)] => (*a, list(options, &Or)?),
            _ => return None,
        };
        match options[..] {
            [b, c] if b.is_rival_of(c) || parts.contains(&Either) => {
                clues([Clue::Either(subject, [b, c])])
            }
            [_, _] => Some(Err("“or” could allow both; write “either … or”".to_owned())),
            _ if options.iter().all(|each| each.is_rival_of(options[0])) => {
                clues(self.one_of(subject, options.into_iter().collect()))
            }
            _ => Some(Err("no clue can offer three options from different categories".to_owned())),
        }
    }

    fn order(&self, parts: &[Part]) -> Parsed {
        match parts {
            [Item(a), Compare(how), Item(b)]
            | [Compare(how), Item(b), Item(a)]
            | [Compare(how), Item(b), Comma | AndAlso, Item(a)] => {
                Some(self.compared(*a, how, *b, false))
            }
            [Item(a), Not, Compare(how), Item(b)] => Some(self.compared(*a, how, *b, true)),
            [Item(a), And, Item(b), Compare(how)] | [Compare(how), Item(a), And, Item(b)]
                if how.sign == 0 =>
            {
                Some(self.compared(*a, how, *b, false))
            }
            [Item(a), Compare(how), Item(b), And, Item(c)] => Some(
                (self.compared(*a, how, *b, false))
                    .and_then(|first| first.and(self.compared(*a, how, *c, false)?)),
            ),
            [Item(a), And, Item(b), Compare(how), Item(c)] if how.amount.is_none() => Some(
                (self.compared(*a, how, *c, false))
                    .and_then(|first| first.and(self.compared(*b, how, *c, false)?)),
            ),
            [Item(b), Between(is_direct), Item(a), And, Item(c), rest @ ..] => match rest {
                [] | [InAnyOrder] => Some(self.between([*a, *b, *c], *is_direct, false)),
                [InOrder] => Some(self.between([*a, *b, *c], *is_direct, true)),
                _ => None,
            },
            _ => None,
        }
    }

    fn between(
        &self,
        [a, b, c]: [item::Item; 3],
        is_direct: bool,
        is_in_order: bool,
    ) -> Result<Meaning, String> {
        let mut how = Comparison::new(Sense::Any, -1);
        how.wording = "between".to_owned();
        let mut meaning = self.compared(a, &how, c, false)?;
        let (a, c) = if meaning.clues == [Clue::Before(a, c)] { (a, c) } else { (c, a) };
        meaning.clues = match (is_direct, is_in_order) {
            (true, true) => vec![Clue::Offset(a, b, 1), Clue::Offset(b, c, 1)],
            (true, false) => {
                vec![Clue::Distance(a, b, 1), Clue::Distance(b, c, 1), Clue::Distance(a, c, 2)]
            }
            (false, _) => vec![Clue::Between(a, b, c)],
        };
        meaning.reversed = (!is_direct && !is_in_order).then_some(Clue::Between(c, b, a));
        meaning.needs_gloss |= meaning.reversed.is_some();
        Ok(meaning)
    }

    fn compared(
        &self,
        a: item::Item,
        how: &Comparison,
        b: item::Item,
        is_denied: bool,
    ) -> Result<Meaning, String> {
        let (mut allowed, mut meaning) = self.reader.on_the_order(how, [a, b])?;
        let all = self.reader.labels.size.category(ORDERED).ranks();
        if is_denied {
            let own = |rank: usize| u8::from(a.is_rival_of(b)) << rank;
            allowed.iter_mut().enumerate().for_each(|(rank, row)| *row = all & !*row & !own(rank));
        }
        meaning.clues = expressed(a, b, &allowed).ok_or(if is_denied {
            "no type of clue can deny an order"
        } else {
            "the items are not evenly spaced, so no type of clue can say it"
        })?;
        if how.sense == Sense::Side && how.amount.is_none() && !how.is_loose && !is_denied {
            let direct = Comparison { amount: Some(Amount::steps(1.0)), ..how.clone() };
            let (allowed, _) = self.reader.on_the_order(&direct, [a, b])?;
            let tighter = expressed(a, b, &allowed).and_then(|mut clues| clues.pop());
            let side = if how.sign < 0 { "left of" } else { "right of" };
            let question = Question { wording: side.to_owned(), about: About::Side };
            match question.answer(&self.reader.context.answers) {
                Some(Choice::Directly) => {
                    (meaning.clues, meaning.needs_gloss) = (Vec::from_iter(tighter), true)
                }
                Some(_) => {}
                None => meaning.tighter = tighter.map(|clue| (clue, question)),
            }
        }
        Ok(meaning)
    }
}

/// "The four guests are A, B, C and D", "A, B and C are all different".
fn distinct(parts: &[Part]) -> Parsed {
    let (members, count) = match parts {
        [Count(count), Different, members @ ..]
        | [Count(count), InAnyOrder, Comma, members @ ..]
        | [Count(count), members @ .., InAnyOrder]
        | [members @ .., Count(count), Different]
        | [Count(count), members @ ..] => (members, Some(*count)),
        [members @ .., Different] => (members, None),
        _ => return None,
    };
    let members = list(members, &And)?;
    count
        .is_none_or(|count| count == members.len())
        .then(|| clues([Clue::AllDifferent(members)]))?
}

/// The clues that allow just these pairs of ranks.
fn expressed(a: item::Item, b: item::Item, allowed: &Allowed) -> Option<Vec<Clue>> {
    let rows = allowed.len();
    let table = |clue: &Clue| -> Allowed {
        let holds = |own: u8, other: u8| {
            let ranks = item::ByItem::from_fn(|item| if item == a { own } else { other });
            u8::from(clue.holds(&ranks, rows)) << other
        };
        (0..rows as u8).map(|own| (0..rows as u8).map(|other| holds(own, other)).sum()).collect()
    };
    let offsets = (1..rows as u8).flat_map(|n| [Clue::Offset(a, b, n), Clue::Offset(b, a, n)]);
    let distances = (1..rows as u8).map(|n| Clue::Distance(a, b, n));
    let all = [Clue::Before(a, b), Clue::Before(b, a)].into_iter().chain(offsets.clone());
    if let Some(clue) = all.chain(distances).find(|clue| table(clue) == *allowed) {
        return Some(vec![clue]);
    }
    // On an uneven scale, an amount may be a fixed number of places from only some of them.
    let ranks = (0..rows).filter(|&rank| allowed[rank] == 0);
    let barred: ItemSet = ranks.map(|rank| item::Item::new(ORDERED, rank)).collect();
    let covers =
        |clue: &Clue| table(clue).iter().zip(allowed).all(|(has, &row)| row == 0 || *has == row);
    let offset = offsets
        .into_iter()
        .find(covers)
        .filter(|_| a.category() != ORDERED && barred.len() < rows)?;
    Some([vec![offset], none_of(a, barred)].concat())
}
