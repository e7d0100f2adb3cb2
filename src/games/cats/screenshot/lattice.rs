//! Finds where a board lies: patches of one size that stand in even rows and columns.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::patches::Patch;

/// How far a cell's centre may be from its place, as a share of a cell.
const SLACK: f32 = 0.17;

/// Evenly spaced places along the picture's width or height.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The centre of the first cell.
    pub start: f32,
    pub pitch: f32,
}

impl Axis {
    /// The line that best fits some places, each with its coordinate.
    fn fit(points: impl Iterator<Item = (i32, f32)> + Clone) -> Option<Self> {
        let count = points.clone().count() as f32;
        let (place, at) = points
            .clone()
            .fold((0.0, 0.0), |sum, it| (sum.0 + it.0 as f32 / count, sum.1 + it.1 / count));
        let spread: f32 = points.clone().map(|it| (it.0 as f32 - place).powi(2)).sum();
        let pitch = points.map(|it| (it.0 as f32 - place) * (it.1 - at)).sum::<f32>() / spread;
        (spread > 0.5).then_some(Self { start: at - pitch * place, pitch })
    }

    /// The coordinate of a place. Half way between two cells is the line that parts them.
    pub fn at(self, place: f32) -> f32 {
        self.start + self.pitch * place
    }

    fn place(self, at: f32) -> Option<i32> {
        let place = (at - self.start) / self.pitch;
        ((place - place.round()).abs() <= SLACK).then_some(place.round() as i32)
    }
}

/// A square grid of cells in a picture.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub across: Axis,
    pub down: Axis,
    pub size: usize,
    /// The share of its cells that were found as patches.
    pub coverage: f32,
}

impl Lattice {
    /// The same, in a picture that is `factor` times as large.
    pub fn scaled(self, factor: f32) -> Self {
        let [across, down] = [self.across, self.down]
            .map(|it| Axis { start: it.start * factor, pitch: it.pitch * factor });
        Self { across, down, ..self }
    }

    /// Of two grids in a picture, the board is the wider and the more complete.
    pub fn merit(&self) -> f32 {
        self.across.pitch * self.size as f32 * self.coverage
    }
}

/// Patches by their columns and rows.
type Placed = BTreeMap<(i32, i32), usize>;

fn is_like(one: Patch, other: Patch) -> bool {
    one.side.min(other.side) >= 0.72 * one.side.max(other.side)
}

/// The patch `first`, and all that can be reached from it by steps to a like patch next door.
fn neighbourhood(patches: &[Patch], first: usize, is_taken: &mut [bool]) -> Placed {
    let (mut placed, mut waiting) = (Placed::from([((0, 0), first)]), vec![(first, 0, 0)]);
    is_taken[first] = true;
    while let Some((at, col, row)) = waiting.pop() {
        let own = patches[at];
        let step = |offset: f32| match offset.abs() / own.side {
            ..0.25 => Some(0),
            0.9..1.7 => Some(offset.signum() as i32),
            _ => None,
        };
        for (next, &other) in patches.iter().enumerate() {
            if !is_taken[next]
                && is_like(own, other)
                && let Some((right, down)) = step(other.x - own.x).zip(step(other.y - own.y))
                && right.abs() + down.abs() == 1
            {
                is_taken[next] = true;
                placed.insert((col + right, row + down), next);
                waiting.push((next, col + right, row + down));
            }
        }
    }
    placed
}

fn axes(patches: &[Patch], placed: &Placed) -> Option<(Axis, Axis)> {
    let across = Axis::fit(placed.iter().map(|(&(col, _), &at)| (col, patches[at].x)))?;
    let down = Axis::fit(placed.iter().map(|(&(_, row), &at)| (row, patches[at].y)))?;
    (across.pitch.min(down.pitch) > 0.9 * across.pitch.max(down.pitch)).then_some((across, down))
}

/// The best square of one of these sizes, on the grid that some neighbouring patches begin.
fn lattice(
    patches: &[Patch],
    mut placed: Placed,
    sizes: &RangeInclusive<usize>,
) -> Option<Lattice> {
    let like = patches[*placed.values().next()?];
    // Each round takes in cells that marks or noise had cut off, and so fits the axes better.
    for _ in 0..3 {
        let (across, down) = axes(patches, &placed)?;
        let alike = (0..patches.len()).filter(|&at| is_like(like, patches[at]));
        placed = alike
            .filter_map(|at| {
                Some((across.place(patches[at].x).zip(down.place(patches[at].y))?, at))
            })
            .collect();
    }
    let (across, down) = axes(patches, &placed)?;
    let span = |place: fn(&(i32, i32)) -> i32| {
        let mut counts: BTreeMap<i32, usize> = BTreeMap::new();
        placed.keys().for_each(|key| *counts.entry(place(key)).or_default() += 1);
        // A button or an icon may happen to lie on the grid, but it has few others in its line.
        let most = counts.values().copied().max()?;
        let lines: Vec<i32> =
            counts.into_iter().filter(|it| 4 * it.1 > most).map(|it| it.0).collect();
        let run = lines.chunk_by(|a, b| b - a <= 2).max_by_key(|run| run.len())?;
        Some((run[0], run[run.len() - 1]))
    };
    let ((left, right), (top, bottom)) = (span(|key| key.0)?, span(|key| key.1)?);
    let (width, height) = (right - left + 1, bottom - top + 1);
    let found = |size: i32, left: i32, top: i32| {
        placed
            .keys()
            .filter(|key| {
                (left..left + size).contains(&key.0) && (top..top + size).contains(&key.1)
            })
            .count()
    };
    // Where the two sides differ, the longer has a row of buttons in it or the shorter lacks a row of cells.
    let squares = [width, height]
        .into_iter()
        .filter(|&size| sizes.contains(&(size as usize)))
        .flat_map(|size| {
            let starts = move |first: i32, last: i32| {
                first.min(last + 1 - size)..=first.max(last + 1 - size)
            };
            starts(left, right)
                .flat_map(move |col| starts(top, bottom).map(move |row| (size, col, row)))
        });
    let (size, col, row) = squares
        .max_by_key(|&(size, col, row)| 5 * found(size, col, row) as i32 - 3 * size * size)?;
    let from = |axis: Axis, place: i32| Axis { start: axis.at(place as f32), ..axis };
    let coverage = found(size, col, row) as f32 / (size * size) as f32;
    Some(Lattice {
        across: from(across, col),
        down: from(down, row),
        size: size as usize,
        coverage,
    })
}

/// The largest board among the patches.
pub fn find(patches: &[Patch], sizes: &RangeInclusive<usize>) -> Option<Lattice> {
    let (mut is_taken, mut found) = (vec![false; patches.len()], Vec::new());
    for first in 0..patches.len() {
        let placed =
            if is_taken[first] { continue } else { neighbourhood(patches, first, &mut is_taken) };
        if placed.len() >= 6 && found.len() < 8 {
            found.push(lattice(patches, placed, sizes));
        }
    }
    let boards = found.into_iter().flatten().filter(|it| it.coverage >= 0.4);
    boards.max_by(|a, b| a.merit().total_cmp(&b.merit()))
}
