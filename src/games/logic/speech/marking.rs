//! The marks that a typed sentence asks for.

use super::vocabulary::{Token, items};
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Fact, Item, ItemSet};
use crate::games::logic::model::position::Mark;
use crate::puzzle::Change;
use crate::puzzle::command::Misread;
use crate::puzzle::words::quoted;

/// Subjects, and what is said of them. Each list is of items with “and” and “or”.
struct Clause<'a> {
    subjects: &'a [Token],
    objects: &'a [Token],
    to: Option<Mark>,
}

/// “Chef is not parrot and is rugby”, “chef is zebra and rugby is 2”, “x chef 1 2”.
pub fn changes(puzzle: &Puzzle, tokens: &[Token]) -> Result<Vec<Change>, Misread> {
    let sentence = without_asides(tokens);
    let mut runs: Vec<&[Token]> = sentence.chunk_by(|a, b| a.is_verb() == b.is_verb()).collect();
    // A mark at either end is for the whole sentence.
    let last = runs.pop_if(|run| run[0].is_verb()).unwrap_or_default();
    let first = if runs.first().is_some_and(|run| run[0].is_verb()) { runs.remove(0) } else { &[] };
    // In “remove the yes from” the second mark is only named.
    let first =
        if let [Token::Mark(Mark::Blank), Token::Mark(_)] = first { &first[..1] } else { first };
    let overall = one_mark(first.iter().chain(last).copied())?;
    let mut marks: Vec<(Item, Item, Mark)> = Vec::new();
    for token in tokens {
        if let Token::Cell(a, b) = *token {
            marks.push((a, b, overall.unwrap_or(Mark::Yes)));
        }
    }
    for clause in clauses(puzzle, &runs)? {
        let to = one_mark(clause.to.into_iter().chain(overall).map(Token::Mark))?;
        marks.extend(clause.marks(puzzle, to.unwrap_or(Mark::Yes))?);
    }
    if marks.is_empty() && !sentence.contains(&Token::Or) {
        return Err(needs_two_items(puzzle));
    }
    // A line can name a cell hundreds of times, and every yes is compared with every other.
    let mut changes: Vec<Change> = Vec::new();
    let mut yeses: Vec<Fact> = Vec::new();
    for (a, b, to) in marks {
        let change = to.at(puzzle.size().slot(a, b).ok_or_else(|| share_no_cell(puzzle, a, b))?);
        if changes.contains(&change) {
            continue;
        }
        if to == Mark::Yes && !runs.is_empty() {
            if let Some(&other) = yeses.iter().find(|yes| yes.implies(Fact::no(a, b))) {
                return Err(Misread(format!(
                    "That puts two yes marks in one line, with {}. Use “or” for a choice, or “not” for crosses.",
                    puzzle.cell_name(other)
                )));
            }
            yeses.push(Fact::yes(a, b));
        }
        changes.push(change);
    }
    Ok(changes)
}

/// Only items, verbs and the conjunctions that follow an item.
fn without_asides(tokens: &[Token]) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::new();
    for &token in tokens {
        let keeps = match token {
            Token::Item(_) | Token::Mark(_) => true,
            // In “is 2 or is 4” it only repeats.
            Token::Is => kept.last() != Some(&Token::Or),
            Token::And | Token::Or => matches!(kept.last(), Some(Token::Item(_))),
            _ => false,
        };
        kept.extend(keeps.then_some(token));
    }
    kept
}

fn one_mark(tokens: impl Iterator<Item = Token>) -> Result<Option<Mark>, Misread> {
    let mut marks =
        tokens.filter_map(|token| if let Token::Mark(to) = token { Some(to) } else { None });
    let first = marks.next();
    match marks.all(|other| Some(other) == first) {
        true => Ok(first),
        false => {
            Err(Misread("Use one of yes, no and clear at a time, with a comma between.".into()))
        }
    }
}

/// `runs` are lists and verbs by turns, with a list at each end.
fn clauses<'a>(puzzle: &Puzzle, runs: &[&'a [Token]]) -> Result<Vec<Clause<'a>>, Misread> {
    let Some((&(mut subjects), rest)) = runs.split_first() else { return Ok(Vec::new()) };
    if rest.is_empty() {
        // With no verb, the first item is the subject.
        let (subjects, objects) = subjects.split_at(1);
        return match objects {
            [Token::Or, ..] => {
                Err(Misread("No mark says “or” alone. Say whose choice it is, with “is”.".into()))
            }
            _ if items(objects).is_empty() => Err(needs_two_items(puzzle)),
            _ => Ok(vec![Clause { subjects, objects, to: None }]),
        };
    }
    let mut clauses = Vec::new();
    for (at, pair) in rest.chunks(2).enumerate() {
        let (to, list) = (one_mark(pair[0].iter().copied())?, pair[1]);
        let (objects, next_subjects) = match rest.get(2 * at + 2) {
            Some(next_verb) => split_between_verbs(puzzle, subjects, to, list, next_verb)?,
            None => (list, subjects),
        };
        clauses.push(Clause { subjects, objects, to });
        subjects = next_subjects;
    }
    Ok(clauses)
}

/// A list between two verbs, as the objects of the first and the subjects of the second.
fn split_between_verbs<'a>(
    puzzle: &Puzzle,
    subjects: &'a [Token],
    to: Option<Mark>,
    list: &'a [Token],
    next_verb: &[Token],
) -> Result<(&'a [Token], &'a [Token]), Misread> {
    let (has_is, named) = (next_verb.contains(&Token::Is), items(list));
    let ands: Vec<usize> = (0..list.len()).filter(|&at| list[at] == Token::And).collect();
    let is_one_category = named.iter().all(|item| item.category() == named[0].category());
    match (list, &ands[..]) {
        ([.., Token::And], _) => return Ok((list, subjects)),
        ([.., Token::Or], _) => {}
        ([_], _) if to != Some(Mark::No) => return Ok((list, subjects)),
        ([_, _], []) if has_is => return Ok(list.split_at(1)),
        (_, &[at]) if has_is => return Ok((&list[..at], &list[at + 1..])),
        (_, []) if is_one_category && !has_is => return Ok((list, subjects)),
        _ => {}
    }
    let (who, last) = (items(subjects)[0], named[named.len() - 1]);
    let [who, last] = [who, last].map(|item| puzzle.name(item));
    Err(Misread(format!(
        "That can be read in two ways: the last part is about {who}, or about {last}. Put a comma and that name before it."
    )))
}

impl Clause<'_> {
    fn marks(&self, puzzle: &Puzzle, to: Mark) -> Result<Vec<(Item, Item, Mark)>, Misread> {
        let set = |list| items(list).into_iter().collect::<ItemSet>();
        let (mut sure, mut other) = (self.subjects, self.objects);
        if to == Mark::Yes && sure.contains(&Token::Or) {
            (sure, other) = (other, sure);
        }
        let mut marked: Vec<(Item, Mark)> = set(other).iter().map(|item| (item, to)).collect();
        for triple in other.windows(3).filter(|_| to == Mark::Yes) {
            let [Token::Item(a), Token::Or, Token::Item(b)] = *triple else { continue };
            if a.category() != b.category() || sure.contains(&Token::Or) {
                let who = puzzle.name(items(sure)[0]);
                let [a, b] = [a, b].map(|item| format!("{who} is {}", puzzle.name(item)));
                return Err(Misread(format!(
                    "No mark says “or” across categories. When you know which, type “{a}” or “{b}”."
                )));
            }
            // A choice is marked by crossing out the rest of its line.
            let rest = puzzle.size().category(a.category()) - set(other);
            marked.retain(|(item, _)| item.category() != a.category());
            marked.extend(rest.iter().map(|item| (item, Mark::No)));
        }
        Ok(set(sure).iter().flat_map(|a| marked.iter().map(move |&(b, to)| (a, b, to))).collect())
    }
}

fn needs_two_items(puzzle: &Puzzle) -> Misread {
    let [a, b] = [1, 0].map(|category| puzzle.name(Item::new(category, 0)));
    Misread(format!("A mark needs two items, as in “{a} is {b}”."))
}

fn share_no_cell(puzzle: &Puzzle, a: Item, b: Item) -> Misread {
    let (first, second) = (quoted(puzzle.label(a)), quoted(puzzle.label(b)));
    let category = puzzle.category_name(a.category());
    Misread(format!("{first} and {second} are both under {category}, so they share no cell."))
}
