//! Chooses among the divisions that colours and lines propose, with the rules as a check.

use super::regions::{self, Division, Evidence, Proposal};
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::geometry::{MAX_QUOTA, MAX_SIZE};
use crate::games::cats::solver::counter;
use crate::puzzle::budget::Budget;

/// For the searches of one picture.
const SEARCH_BUDGET: u64 = 60_000_000;
/// A proposal with a lower margin says nothing at all.
const FAINT: f32 = 1.05;

pub struct Choice {
    /// It has too many regions or too few only if there are doubts.
    pub division: Division,
    /// The number of cats with which the board has exactly one solution.
    pub quota: Option<usize>,
    /// The cells whose region is uncertain.
    pub doubts: Vec<usize>,
}

pub fn puzzle_of(division: &Division) -> Option<Puzzle> {
    Puzzle::new(division.len().isqrt(), division, &[]).ok()
}

fn quota_of(division: &Division, budget: &mut Budget) -> Option<usize> {
    let puzzle = puzzle_of(division)?;
    (1..=MAX_QUOTA).find(|&quota| {
        puzzle.clone().with_cats(quota, &[]).is_ok_and(|Puzzle { map, starters, .. }| {
            counter::solutions(&map, starters, map.board(), 2, budget).count().is_unique()
        })
    })
}

/// Every proposal, with the margin above which its kind is trusted. The most trusted kind comes first.
fn proposals(evidence: &Evidence) -> Vec<(Proposal, f32)> {
    let kinds = [
        (Vec::from_iter(evidence.by_both()), 2.0),
        (Vec::from_iter(evidence.by_lines()), 1.25),
        (Vec::from_iter(evidence.by_neighbouring_colours()), 2.2),
        (Vec::from_iter(evidence.by_all_colours()), 1.85),
        (evidence.by_colours_but_one(), 2.0),
    ];
    let all =
        kinds.into_iter().flat_map(|(kind, trusted)| kind.into_iter().map(move |it| (it, trusted)));
    let mut all: Vec<(Proposal, f32)> = all.collect();
    // This explains most pictures somehow, so it is the last resort.
    if all.iter().all(|(it, trusted)| it.margin < *trusted) {
        all.extend(evidence.by_all_colours_but_one().into_iter().map(|it| (it, 2.0)));
    }
    all.retain(|(proposal, _)| proposal.margin >= FAINT);
    all
}

/// `None` if the grid shows no regions, as a calendar or a spreadsheet does not.
pub fn choose(evidence: &Evidence) -> Option<Choice> {
    let (proposals, mut budget) = (proposals(evidence), Budget::new(SEARCH_BUDGET));
    let is_any_plain = proposals.iter().any(|(it, trusted)| it.margin >= *trusted);
    let mut rivals: Vec<(&Division, Option<usize>)> = Vec::new();
    for (Proposal { division, margin }, trusted) in &proposals {
        if (!is_any_plain || margin >= trusted) && rivals.iter().all(|it| it.0 != division) {
            rivals.push((division, quota_of(division, &mut budget)));
        }
    }
    let is_any_sound = rivals.iter().any(|it| it.1.is_some());
    rivals.retain(|it| it.1.is_some() == is_any_sound);
    let Some(&(division, quota)) = rivals.first() else { return unsure(evidence, &mut budget) };
    let mut doubts: Vec<usize> = rivals[1..].iter().flat_map(|it| moved(division, it.0)).collect();
    // Faint lines are believed if the rules bear them out. Faint colours may be wrong in just one cell,
    // which passes that check too easily.
    if !is_any_plain && (!is_any_sound || evidence.is_coloured()) {
        doubts.extend(evidence.least_plain(division));
    }
    doubts.sort_unstable();
    doubts.dedup();
    Some(Choice { division: division.clone(), quota, doubts })
}

fn sizes(division: &Division) -> Vec<usize> {
    (0..regions::count(division))
        .map(|region| division.iter().filter(|&&it| it == region).count())
        .collect()
}

/// The cells that two divisions disagree on: those that leave most of their region behind.
fn moved(one: &Division, other: &Division) -> Vec<usize> {
    let (sizes, other_sizes) = (sizes(one), sizes(other));
    let has_moved = |&cell: &usize| {
        let kept = one.iter().zip(other).filter(|&pair| pair == (&one[cell], &other[cell])).count();
        2 * kept <= sizes[one[cell]].max(other_sizes[other[cell]])
    };
    (0..one.len()).filter(has_moved).collect()
}

/// The best that can be shown when nothing gives as many regions as rows.
fn unsure(evidence: &Evidence, budget: &mut Budget) -> Option<Choice> {
    let division = match evidence.is_coloured() {
        true => evidence.by_plain_colour(),
        false if evidence.is_evenly_lit() && evidence.has_thick_lines() => {
            evidence.by_lines()?.division
        }
        false => return None,
    };
    let (size, sizes) = (evidence.size, sizes(&division));
    // Where the regions are hardly told apart, the lines' proposal is a few cells and all the rest.
    let is_board = sizes.len() <= MAX_SIZE.min(2 * size)
        && 2 * sizes.iter().filter(|&&it| it > 1).count() >= size;
    let mut smallest: Vec<usize> = (0..sizes.len()).collect();
    smallest.sort_by_key(|&region| sizes[region]);
    smallest.truncate(sizes.len().saturating_sub(size));
    let doubts = match smallest.is_empty() {
        true => evidence.least_plain(&division),
        false => (0..division.len()).filter(|&cell| smallest.contains(&division[cell])).collect(),
    };
    is_board.then(|| Choice { quota: quota_of(&division, budget), division, doubts })
}
