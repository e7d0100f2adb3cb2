//! The techniques that come before a trial.

use super::matching::Matching;
use super::{State, Step, Why, cats_left};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, MAX_SIZE, Unit, UnitSet, bits};
use crate::puzzle::budget::Budget;

/// Wider bands are more than a person can count.
const WIDEST_BAND: usize = 5;

/// When the free cells of k adjacent lines fit in k pieces that each hold one cat at most
/// (2×2 blocks, or regions), every piece holds exactly one.
pub fn blocks(state: &State<'_>) -> Option<Step> {
    bands(state).find_map(|lines| blocks_of(state, lines))
}

/// The open lines of each band, the narrowest first.
fn bands(state: &State<'_>) -> impl Iterator<Item = UnitSet> {
    let (size, open) = (state.map.size, state.needs.open());
    (2..=WIDEST_BAND.min(size)).flat_map(move |width| {
        let starts =
            Kind::LINES.iter().flat_map(move |&kind| (0..=size - width).map(move |at| (kind, at)));
        starts.map(move |(kind, at)| UnitSet::numbered(kind, ((1 << width) - 1) << at) & open)
    })
}

pub fn blocks_of(state: &State<'_>, lines: UnitSet) -> Option<Step> {
    first_cover(state, lines, &mut Some)
}

pub fn every_cover(state: &State<'_>, budget: &mut Budget) -> Vec<Step> {
    let mut steps = Vec::new();
    for lines in bands(state).take_while(|_| budget.spend(800 * cats_left(state))) {
        first_cover(state, lines, &mut |step| {
            steps.push(step);
            None
        });
    }
    steps
}

/// The first cover that `accept` gives back.
fn first_cover(
    state: &State<'_>,
    lines: UnitSet,
    accept: &mut impl FnMut(Step) -> Option<Step>,
) -> Option<Step> {
    let cells = state.free_in_all(lines);
    (lines.len() >= 2).then(|| cover(state, lines, cells, &mut Vec::new(), accept))?
}

/// A piece of a cover: its free cells, and its region unless it is a block.
type Piece = (CellSet, Option<Unit>);

fn cover(
    state: &State<'_>,
    lines: UnitSet,
    left: CellSet,
    pieces: &mut Vec<Piece>,
    accept: &mut impl FnMut(Step) -> Option<Step>,
) -> Option<Step> {
    let map = state.map;
    let Some(first) = left.first() else {
        let attacked = pieces.iter().map(|&(cells, _)| map.attacked_by_all(cells, state.free));
        let out = attacked.fold(CellSet::EMPTY, |all, cells| all | cells);
        return (pieces.len() == lines.len() && !out.is_empty()).then(|| {
            let blocks = pieces.iter().filter(|piece| piece.1.is_none()).map(|piece| piece.0);
            let regions = pieces.iter().filter_map(|piece| piece.1).collect();
            accept(Step::crossing(Why::Blocks { lines, blocks: blocks.collect(), regions }, out)?)
        })?;
    };
    if pieces.len() == lines.len() {
        return None;
    }
    // `first` is the topmost cell left, so a block that covers it has it in its top row.
    let (size, cell) = (map.size, map.cell(first));
    let block = |col: usize| {
        let corner = cell.row.min(size - 2) * size + col.min(size - 2);
        (CellSet::from_iter([corner, corner + 1, corner + size, corner + size + 1]) & left, None)
    };
    let region = map.unit_of(first, Kind::Region);
    let choices = [
        block(cell.col),
        block(cell.col.saturating_sub(1)),
        (map.cells(region) & left, Some(region)),
    ];
    choices.into_iter().find_map(|piece| {
        pieces.push(piece);
        let step = cover(state, lines, left - piece.0, pieces, accept);
        pieces.pop();
        step
    })
}

/// Cells attacked by every legal way of placing the cats of two units. Few ways go first.
pub fn pair(state: &State<'_>) -> Option<Step> {
    let mut units: Vec<(Unit, CellSet)> =
        state.needs.open().iter().map(|unit| (unit, state.free_in(unit))).collect();
    units.sort_by_cached_key(|(_, free)| free.len());
    (0..units.len()).find_map(|later| {
        let (b, b_cells) = units[later];
        units[..later].iter().find_map(|&(a, a_cells)| {
            Step::crossing(Why::Pair(a, b), out_of_pair(state, a_cells, b_cells))
        })
    })
}

pub fn out_of_pair(state: &State<'_>, a_cells: CellSet, b_cells: CellSet) -> CellSet {
    let mut out = state.free;
    for cat in a_cells.iter() {
        let attacked = state.map.attacks(cat);
        out = (out & attacked) | state.map.attacked_by_all(b_cells - attacked, out - attacked);
        if out.is_empty() {
            break;
        }
    }
    out
}

/// k regions within some rows plus some columns, k lines in all, take the cats of all those lines;
/// and none sits where two of them cross, for that cat would use up two lines.
pub fn crossing(state: &State<'_>) -> Option<Step> {
    crossing_of(state, MAX_SIZE)
}

/// With three regions at most, this is easier to see than two cats together.
pub fn small_crossing(state: &State<'_>) -> Option<Step> {
    crossing_of(state, 3)
}

pub fn every_crossing(state: &State<'_>) -> Vec<Step> {
    let mut steps = Vec::new();
    each_crossing(state, MAX_SIZE, |step| steps.push(step));
    steps
}

fn crossing_of(state: &State<'_>, most_regions: usize) -> Option<Step> {
    let mut best: Option<Step> = None;
    each_crossing(state, most_regions, |step| {
        if best.as_ref().is_none_or(|best| step.why.units().len() < best.why.units().len()) {
            best = Some(step);
        }
    });
    best
}

fn each_crossing(state: &State<'_>, most_regions: usize, mut visit: impl FnMut(Step)) {
    let regions = state.needs.open().numbers(Kind::Region);
    for (along, across) in [(Kind::Row, Kind::Column), (Kind::Column, Kind::Row)] {
        // For each region and line, the crossing lines in which they share a free cell.
        let mut shared = [[0_u32; MAX_SIZE]; MAX_SIZE];
        for cell in state.free.iter() {
            let [region, line, other] =
                [Kind::Region, along, across].map(|kind| state.map.number_of(cell, kind));
            shared[region][line] |= 1 << other;
        }
        let open = state.needs.open().numbers(along);
        // Both directions are tried, so the chosen lines need only be the lesser half.
        for chosen in
            up_to_three(open).filter(|chosen| 2 * chosen.count_ones() as usize <= most_regions)
        {
            let mut links = [0; MAX_SIZE];
            for region in bits(regions) {
                links[region] =
                    bits(open & !chosen).fold(0, |all, line| all | shared[region][line]);
            }
            // The chosen lines must take one cat each from regions that fit nowhere else.
            let matching = Matching::largest(&links, regions);
            if matching.unmatched.count_ones() != chosen.count_ones() {
                continue;
            }
            let (inside, crossed) = matching.closure(matching.unmatched);
            let regions = UnitSet::numbered(Kind::Region, inside);
            let lines = UnitSet::numbered(along, chosen) | UnitSet::numbered(across, crossed);
            let out = out_of_crossing(state, regions, lines);
            if regions.len() <= most_regions
                && let Some(step) = Step::crossing(Why::Crossing { regions, lines }, out)
            {
                visit(step);
            }
        }
    }
}

pub fn out_of_crossing(state: &State<'_>, regions: UnitSet, lines: UnitSet) -> CellSet {
    let [rows, columns] = Kind::LINES.map(|kind| state.map.cells_of(lines.only(kind)));
    (((rows | columns) - state.map.cells_of(regions)) | (rows & columns)) & state.free
}

/// Every choice of one, two or three of the bits of `mask`.
fn up_to_three(mask: u32) -> impl Iterator<Item = u32> {
    let above = move |bit: usize| bits(mask & u32::MAX << (bit + 1));
    bits(mask).flat_map(move |first| {
        let one = 1 << first;
        let twos_and_threes = above(first).flat_map(move |second| {
            let two = one | 1 << second;
            std::iter::once(two).chain(above(second).map(move |third| two | 1 << third))
        });
        std::iter::once(one).chain(twos_and_threes)
    })
}
