//! The words of hints.

use std::collections::BTreeSet;

use super::trace::{Link, Trace};
use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Sides, Ways};
use crate::games::network::solver::deduction::{Clash, Fact, LogEntry, Rule};
use crate::puzzle::hint::Supposed;
use crate::puzzle::{Marks, words};

const MOST_NAMED_TILES: usize = 6;

/// Names a tile, as in "the elbow at C2".
pub fn name(puzzle: &Puzzle, tile: usize) -> String {
    format!("the {} at {}", puzzle.tiles()[tile].shape(), puzzle.cell(tile))
}

fn cells(puzzle: &Puzzle, tiles: impl IntoIterator<Item = usize>) -> String {
    words::short_list(tiles.into_iter().map(|tile| puzzle.cell(tile)), MOST_NAMED_TILES)
}

/// The technique is applied at `focus`, and that settles `goal`.
pub fn nudge(puzzle: &Puzzle, rule: Rule, focus: usize, goal: usize, has_unlocked: bool) -> String {
    let question = match rule {
        Rule::Border => "Which of its sides lead nowhere?",
        Rule::Neighbour if has_unlocked => {
            "Tiles near it are right already. What do they leave it?"
        }
        Rule::Neighbour => "What do the settled tiles beside it leave it?",
        Rule::Ends => "Which of its neighbours can it never join?",
        Rule::SureEdge => "What is the same, however it turns?",
        Rule::Loop => "Which way would close a loop?",
        Rule::Island => "Which way would seal some tiles off?",
        Rule::DeadEnd => "Which way would lead only into dead ends?",
        Rule::Trial => "Suppose it lay one way, and follow what must come of that.",
    };
    let onward = match focus == goal {
        true => String::new(),
        false => format!(" That helps to settle {}.", puzzle.cell(goal)),
    };
    format!("Look at {}. {question}{onward}", name(puzzle, focus))
}

/// The reason for an argument's last link, and the chain of the others.
pub fn argument(trace: &Trace, marks: &Marks, argument: &BTreeSet<Link>) -> (String, Vec<String>) {
    let mut chain = Vec::new();
    for &link in argument {
        match link.settles {
            Some(_) if is_right(trace, marks, link) => {
                chain.push(line(trace, link) + " It does already, so lock it.")
            }
            _ => chain.extend(lines(trace, link)),
        }
    }
    let last = chain.pop().unwrap_or_default();
    if let Some(reason) = trial_reason(trace, argument) {
        chain.push(last);
        return (reason, chain);
    }
    match chain.len() {
        0 => (last, chain),
        1 => (format!("{} {last}", chain[0]), Vec::new()),
        steps => (format!("After {steps} earlier steps: {last}"), chain),
    }
}

/// Counts the sentences that conclude an argument's reason. “So it must point north” needs the one
/// before it, which says what “it” is.
pub fn concluding_sentences(trace: &Trace, marks: &Marks, argument: &BTreeSet<Link>) -> usize {
    let turns_a_tile = |&link: &Link| {
        link.settles.is_some() && trace.trial(link).is_none() && !is_right(trace, marks, link)
    };
    if argument.last().is_some_and(turns_a_tile) { 2 } else { 1 }
}

/// Says whether the tile lies already as the link leaves it.
fn is_right(trace: &Trace, marks: &Marks, link: Link) -> bool {
    let tile = trace.subject(link);
    trace.ways_after(tile, link.at) == Ways::only(trace.puzzle.pipes_at(marks, tile))
}

/// One sentence for a hint that rests on a trial.
fn trial_reason(trace: &Trace, argument: &BTreeSet<Link>) -> Option<String> {
    let (link, clash) =
        argument.iter().rev().find_map(|&link| Some((link, trace.trial(link)?.1)))?;
    let LogEntry { tile, fact: Fact::RuledOut(supposed), .. } = trace.steps[link.at] else {
        return None;
    };
    let (puzzle, last) = (trace.puzzle, *argument.last()?);
    let goal = trace.subject(last);
    let outcome = match clash {
        Clash::NoWayLeft(stuck) => format!("no turn of {} would fit", puzzle.cell(stuck)),
        Clash::Loop => "a loop would close".to_owned(),
        Clash::Island => "an island would be sealed off".to_owned(),
    };
    let subject = if goal == tile { puzzle.cell(goal).to_string() } else { name(puzzle, goal) };
    let way = trace.ways_after(goal, last.at).single()?;
    Some(format!(
        "If {} pointed {supposed}, {outcome}, so {subject} must point {way}.",
        name(puzzle, tile)
    ))
}

/// The tiles that the argument's last trial would settle, each with its step in the chain.
pub fn supposed(trace: &Trace, marks: &Marks, argument: &BTreeSet<Link>) -> Vec<Supposed> {
    let last_trial = argument.iter().rev().find_map(|&link| Some((link, trace.trial(link)?)));
    let Some((link, (inner, clash))) = last_trial else { return Vec::new() };
    let earlier_steps: usize = argument.range(..link).map(|&link| lines(trace, link).len()).sum();
    let ghost = |(index, inside): (usize, Link)| {
        let tile = inner.subject(inside);
        let way = inner.ways_after(tile, inside.at).single()?;
        let change = trace.puzzle.pointed(marks, tile, way).at(tile);
        Some(Supposed { change, step: earlier_steps + index + 1 })
    };
    let inside = inner.refutation(clash).into_iter().filter(|inside| inside.at >= link.at);
    inside.enumerate().filter_map(ghost).collect()
}

fn lines(trace: &Trace, link: Link) -> Vec<String> {
    let Some((inner, clash)) = trace.trial(link) else { return vec![line(trace, link)] };
    let inside = inner.refutation(clash).into_iter().filter(|inside| inside.at >= link.at);
    let mut lines: Vec<String> = inside.map(|link| line(&inner, link)).collect();
    lines.push(format!("{} So the trial fails.", ending(&inner, clash)));
    lines
}

/// The steps from a supposed way, which the trace starts from, to the clash at its end.
pub fn refutation(trace: &Trace, links: &BTreeSet<Link>, clash: Clash) -> Vec<String> {
    links.iter().map(|&link| line(trace, link)).chain([ending(trace, clash)]).collect()
}

fn ending(trace: &Trace, clash: Clash) -> String {
    let run = || cells(trace.puzzle, trace.clash_run(clash).tiles);
    match clash {
        Clash::NoWayLeft(tile) if trace.is_given(tile) => {
            format!("That does not fit {}, which is settled.", name(trace.puzzle, tile))
        }
        Clash::NoWayLeft(tile) => {
            let grounds = trace.grounds_for_no_way(tile);
            format!("{} No turn of it fits.", situation(trace, tile, &grounds))
        }
        Clash::Loop => format!("That closes a loop through {}.", run()),
        Clash::Island => format!("That seals {} off as an island.", run()),
    }
}

fn line(trace: &Trace, link: Link) -> String {
    let (puzzle, tile) = (trace.puzzle, trace.subject(link));
    let situation = || situation(trace, tile, &trace.grounds(link));
    match (
        trace.ways_after(tile, link.at).single().filter(|_| link.settles.is_some()),
        trace.steps[link.at].fact,
    ) {
        (_, Fact::Supposed(way)) => format!("Suppose {} pointed {way}.", name(puzzle, tile)),
        (Some(way), _) => format!("{} So it must point {way}.", situation()),
        (None, Fact::Edge { side, pipe }) => {
            let how = if pipe { "always" } else { "never" };
            let at = puzzle.across(tile, side).map(|other| format!(", at {}", puzzle.cell(other)));
            format!(
                "{} However it turns, it {how} points {side}{}.",
                situation(),
                at.unwrap_or_default()
            )
        }
        (None, _) => situation(),
    }
}

/// What is known of a tile's sides, and then the ways that have been ruled out.
fn situation(trace: &Trace, tile: usize, grounds: &[usize]) -> String {
    let mut clauses = edge_clauses(trace, tile, grounds);
    let mut exclusions = Vec::new();
    for &at in grounds {
        let LogEntry { rule, fact: Fact::RuledOut(way), .. } = trace.steps[at] else { continue };
        if rule == Rule::Trial {
            clauses.push(format!("cannot point {way}, as the trial shows"));
            continue;
        }
        let is_first = clauses.is_empty() && exclusions.is_empty();
        let subject = if is_first { name(trace.puzzle, tile) } else { "it".to_owned() };
        let others = trace.witness(at).tiles.into_iter().filter(|&other| other != tile);
        let others = cells(trace.puzzle, others);
        let outcome = match rule {
            Rule::Loop => format!("close a loop through {others}"),
            Rule::Island => format!("be sealed off in an island with {others}"),
            _ => format!("reach only dead ends, however the tiles beyond it turn: {others}"),
        };
        exclusions.push(format!("If {subject} pointed {way}, it would {outcome}."));
    }
    let subject = words::capitalised(&name(trace.puzzle, tile));
    let opening = match clauses.as_slice() {
        [] => None,
        [only] => Some(format!("{subject} {only}.")),
        [most @ .., last] => Some(format!("{subject} {}, and {last}.", most.join(", "))),
    };
    opening.into_iter().chain(exclusions).collect::<Vec<_>>().join(" ")
}

fn edge_clauses(trace: &Trace, tile: usize, grounds: &[usize]) -> Vec<String> {
    let puzzle = trace.puzzle;
    let sides_where = |wanted: &dyn Fn(Rule, bool) -> bool| -> Sides {
        (grounds.iter().map(|&at| trace.steps[at]))
            .filter_map(|step| match step.fact {
                Fact::Edge { side, pipe } if wanted(step.rule, pipe) => {
                    Some(if step.tile == tile { side } else { side.opposite() })
                }
                _ => None,
            })
            .collect()
    };
    let given = sides_where(&|rule, _| rule == Rule::Border);
    let marked: Sides = puzzle.beyond(tile, given).map(|(side, _)| side).collect();
    let blocked = given & !marked;
    let ends = sides_where(&|rule, _| rule == Rule::Ends);
    let pipes = sides_where(&|_, pipe| pipe);
    let gaps = sides_where(&|_, pipe| !pipe) & !(given | ends);
    let (marked_pipes, marked_gaps, pipes) = (marked & pipes, marked & !pipes, pipes & !marked);
    let (walls, border) = (blocked & puzzle.walls(tile), blocked & !puzzle.walls(tile));
    let named = |sides, conjunction| {
        words::join(puzzle.beyond(tile, sides).map(|(_, other)| puzzle.cell(other)), conjunction)
    };
    let plural = |sides: Sides| if sides.len() > 1 { "s" } else { "" };
    let a_wall = if walls.len() > 1 { "walls" } else { "a wall" };
    [
        (border, format!("has the border to the {border}")),
        (walls, format!("has {a_wall} to the {walls}")),
        (marked_pipes, format!("has your mark for a pipe to the {marked_pipes}")),
        (marked_gaps, format!("has your mark for no pipe to the {marked_gaps}")),
        (pipes, format!("must meet the pipe{} from {}", plural(pipes), named(pipes, "and"))),
        (gaps, format!("gets no pipe from {}", named(gaps, "or"))),
        (ends, format!("cannot join the end{} at {}", plural(ends), named(ends, "or"))),
    ]
    .into_iter()
    .filter_map(|(sides, clause)| (!sides.is_empty()).then_some(clause))
    .collect()
}
