//! The patterns. Each draws itself from a run of choices, and any choices give that pattern, though
//! few give a puzzle.

use std::ops::{Range, RangeInclusive};

use super::canvas::{Area, Canvas, Choices, NARROWEST, WIDEST, cell, cells, image, rectangle};
use super::designer::design;
use super::shades::Shade;
use crate::games::cats::model::Puzzle;
use crate::puzzle::{Difficulty, Rng};

pub struct Pattern {
    pub title: &'static str,
    /// Patterns of one family look alike.
    pub family: &'static str,
    /// The sides on which it often gives a puzzle.
    pub sizes: RangeInclusive<usize>,
    paint: fn(&mut Canvas, &mut Choices),
}

const fn pattern(title: &'static str, paint: fn(&mut Canvas, &mut Choices)) -> Pattern {
    Pattern { title, family: title, sizes: NARROWEST..=WIDEST, paint }
}

const fn of_pieces(title: &'static str, paint: fn(&mut Canvas, &mut Choices)) -> Pattern {
    Pattern { family: "Pieces", ..pattern(title, paint) }
}

pub static PATTERNS: [Pattern; 16] = [
    of_pieces("Elbows", |canvas, choices| pieces(canvas, choices, &[0b001, 0b001, 0b111])),
    of_pieces("Boots", |canvas, choices| pieces(canvas, choices, &[0b01, 0b01, 0b11])),
    of_pieces("Tees", |canvas, choices| pieces(canvas, choices, &[0b111, 0b010])),
    Pattern {
        sizes: 10..=WIDEST,
        ..of_pieces("Crosses", |canvas, choices| pieces(canvas, choices, &[0b010, 0b111, 0b010]))
    },
    of_pieces("Horseshoes", |canvas, choices| pieces(canvas, choices, &[0b101, 0b111])),
    of_pieces("Zigzags", |canvas, choices| pieces(canvas, choices, &[0b011, 0b110])),
    pattern("Rings", rings),
    Pattern { sizes: 8..=WIDEST, ..pattern("Diamonds", diamonds) },
    Pattern { sizes: NARROWEST..=9, ..pattern("Spiral", spiral) },
    pattern("Stairs", |canvas, choices| bands(canvas, choices, &[2, 2, 3], |row, col| row + col)),
    pattern("Stripes", stripes),
    pattern("Corners", |canvas, choices| bands(canvas, choices, &[1, 1, 2], usize::max)),
    Pattern { sizes: NARROWEST..=8, ..pattern("Weave", weave) },
    pattern("Mirror", |canvas, choices| repeats(canvas, choices, 2, |end, r, c| (r, end - c))),
    pattern("Half turn", |canvas, choices| {
        repeats(canvas, choices, 2, |end, r, c| (end - r, end - c));
    }),
    pattern("Pinwheel", |canvas, choices| repeats(canvas, choices, 4, |end, r, c| (c, end - r))),
];

/// How many drawings are tried before a search is given up.
const DRAWINGS: usize = 10_000;

impl Pattern {
    /// `None` if this try found no puzzle.
    pub fn puzzle(&self, size: usize, grade: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
        design(self.title, size, grade, DRAWINGS, &|choices| self.draw(size, choices), rng)
    }

    fn draw(&self, size: usize, choices: &mut Choices) -> Canvas {
        let (mut canvas, way) = (Canvas::new(size, Shade::PALE), choices.below(8));
        (self.paint)(&mut canvas, choices);
        // A mirror's axis stays upright, where it is easiest to see.
        if self.title != "Mirror" {
            canvas.transform(|row, col| turned(way, (size, size), row, col));
        }
        canvas
    }
}

/// Where a cell of a box goes in one of the eight ways to turn or flip the box.
fn turned(way: usize, (height, width): (usize, usize), row: usize, col: usize) -> (usize, usize) {
    let row = if way & 1 == 0 { row } else { height - 1 - row };
    let col = if way & 2 == 0 { col } else { width - 1 - col };
    if way & 4 == 0 { (row, col) } else { (col, row) }
}

/// One piece, given as the bits of its rows, scattered on the background.
fn pieces(canvas: &mut Canvas, choices: &mut Choices, rows: &[Area]) {
    let piece = (0..).zip(rows).fold(0, |all, (row, bits)| all | (bits * cell(row, 0)));
    let width = cells(piece).map(|(_, col)| col + 1).max().unwrap_or(1);
    // Where the pieces part the background, there must be fewer of them.
    for _ in choices.pick(&[1, 1, 2])..canvas.size {
        let way = choices.below(8);
        let sides = if way & 4 == 0 { [rows.len(), width] } else { [width, rows.len()] };
        let [top, left] = sides.map(|side| choices.below(canvas.size - side + 1));
        let area = image(piece, |row, col| turned(way, (rows.len(), width), row, col));
        let area = area * cell(top, left);
        canvas.flaws += (area & canvas.figure()).count_ones() as usize;
        canvas.paint(area, Shade::MIXED);
    }
}

/// Paints warm and cool by turns, a patch for each number that `band_of` gives.
fn paint_bands(canvas: &mut Canvas, band_of: impl Fn(usize, usize) -> Option<usize>) {
    let mut bands = [0; 24];
    for (row, col) in cells(canvas.board()) {
        if let Some(band) = band_of(row, col) {
            bands[band] |= cell(row, col);
        }
    }
    for (band, area) in bands.into_iter().enumerate().filter(|&(_, area)| area != 0) {
        canvas.paint(area, Shade::alternate(band));
    }
}

fn rings(canvas: &mut Canvas, choices: &mut Choices) {
    let size = canvas.size;
    let [rows, cols] = [(); 2].map(|()| {
        let side = 1 + choices.below(3);
        let first = (size - side + choices.below(2)) / 2;
        (first, first + side - 1)
    });
    let outside = |at: usize, (first, last): (usize, usize)| at.abs_diff(at.clamp(first, last));
    let count = size / 2 + choices.below(2);
    paint_bands(canvas, |row, col| {
        Some(outside(row, rows).max(outside(col, cols))).filter(|&ring| ring < count)
    });
    canvas.cut(canvas.figure(), choices);
}

fn diamonds(canvas: &mut Canvas, choices: &mut Choices) {
    // In half cells, so that the centre may be a corner.
    let [down, across] = [(); 2].map(|()| canvas.size - 2 + choices.below(3));
    let inset = choices.below(2) * 2;
    paint_bands(canvas, |row, col| {
        Some((((2 * row).abs_diff(down) + (2 * col).abs_diff(across) + inset) / 4).min(3))
    });
    canvas.cut(canvas.board(), choices);
}

/// An arm that winds inward, with the background between its turns.
fn spiral(canvas: &mut Canvas, choices: &mut Choices) {
    let (size, mut arm) = (canvas.size, 0);
    for first in (0..size.div_ceil(2)).step_by(2) {
        let end = size - first;
        arm |= rectangle(first..first + 1, first.saturating_sub(2)..end);
        arm |= rectangle(first..end, end - 1..end);
        if end - first > 2 {
            arm |=
                rectangle(end - 1..end, first..end) | rectangle(first + 2..end, first..first + 1);
        }
    }
    canvas.paint(arm, Shade::MIXED);
    canvas.cut(arm, choices);
}

/// Bands of some `widths`, which follow the lines on which `level` is the same.
fn bands(
    canvas: &mut Canvas,
    choices: &mut Choices,
    widths: &[usize],
    level: fn(usize, usize) -> usize,
) {
    let mut ends = [0; 8];
    let mut end = 0;
    for next in &mut ends {
        end += choices.pick(widths);
        *next = end;
    }
    paint_bands(canvas, |row, col| Some(ends.partition_point(|&end| end <= level(row, col))));
    // A region for each band would leave nothing to cut.
    canvas.flaws += (canvas.regions().len() + 2).saturating_sub(canvas.size);
    canvas.cut(canvas.board(), choices);
}

/// A run of at least `shortest` cells along a line.
fn run(size: usize, shortest: usize, choices: &mut Choices) -> Range<usize> {
    let first = choices.below(size - shortest + 1);
    first..first + shortest + choices.below(size - first - shortest + 1)
}

/// A stripe in every line but one.
fn stripes(canvas: &mut Canvas, choices: &mut Choices) {
    let (size, gap) = (canvas.size, choices.below(canvas.size));
    for col in (0..size).filter(|&col| col != gap) {
        let rows = run(size, 2, choices);
        canvas.paint(rectangle(rows, col..col + 1), Shade::alternate(col));
    }
    canvas.flaws += (size * size * 2 / 5).saturating_sub(canvas.figure().count_ones() as usize) / 2;
}

/// Two strips across and two down, which pass over and under each other by turns. A strip is two
/// cells wide, since the halves of a thinner one would want two cats in one line.
fn weave(canvas: &mut Canvas, choices: &mut Choices) {
    let size = canvas.size;
    let [rows, cols] = [(); 2].map(|()| {
        let gap = choices.below(3);
        let first = choices.below(size - 3 - gap);
        [first, first + 2 + gap]
    });
    let mut span = |[first, second]: [usize; 2]| {
        first.saturating_sub(choices.below(4))..(second + 2 + choices.below(4)).min(size)
    };
    let across = rows.map(|row| rectangle(row..row + 2, span(cols)));
    let down = cols.map(|col| rectangle(span(rows), col..col + 2));
    for strip in across {
        canvas.paint(strip, Shade::WARM);
    }
    for (strip, over) in down.into_iter().zip(across) {
        canvas.paint(strip & !over, Shade::COOL);
    }
    canvas.cut(canvas.figure(), choices);
}

/// Shapes with their images under a symmetry. Solutions would come in pairs if that were exact, so
/// one cell changes sides. `next` is given the last row's number.
fn repeats(
    canvas: &mut Canvas,
    choices: &mut Choices,
    copies: usize,
    next: fn(usize, usize, usize) -> (usize, usize),
) {
    let size = canvas.size;
    let turn = |&area: &Area| Some(image(area, |row, col| next(size - 1, row, col)));
    let images = |area| std::iter::successors(Some(area), turn).take(copies);
    for nth in 0..(size - 1) / copies {
        let (row, col) = (choices.below(size), choices.below(size));
        // Two bars that share a cell make an L, a T or a cross.
        let [rows, cols] = [row, col].map(|at| {
            let (before, after) = (choices.below(4), choices.below(4));
            at.saturating_sub(before)..(at + after + 1).min(size)
        });
        let shape = rectangle(rows, col..col + 1) | rectangle(row..row + 1, cols);
        canvas.flaws += 4_usize.saturating_sub(shape.count_ones() as usize);
        for area in images(shape) {
            canvas.flaws += usize::from(area & canvas.figure() != 0);
            canvas.paint(area, Shade::alternate(nth));
        }
    }
    if !(size - 1).is_multiple_of(copies) {
        let centre = rectangle(run(size, 1, choices), size / 2..size / 2 + 1);
        canvas
            .paint(images(centre).fold(0, |all, area| all | area) & !canvas.figure(), Shade::MIXED);
    }
    canvas.flaws += (size * size * 2 / 5).saturating_sub(canvas.figure().count_ones() as usize) / 4;
    canvas.give(cell(choices.below(size), choices.below(size)));
    canvas.cut(canvas.figure(), choices);
}
