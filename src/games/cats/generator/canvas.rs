//! What a pattern or a picture is drawn on, and the choices that steer the drawing.

use std::ops::Range;

use super::shades::Shade;
use crate::puzzle::Rng;

pub const NARROWEST: usize = 7;
/// The largest side of a design, whose cells then fit in one number.
pub const WIDEST: usize = 11;

/// Some cells: the bit of each is `row * WIDEST + column`.
pub type Area = u128;

const FIRST_COLUMN: Area = ((1 << (WIDEST * WIDEST)) - 1) / ((1 << WIDEST) - 1);

pub fn cell(row: usize, col: usize) -> Area {
    1 << (row * WIDEST + col)
}

/// The row and column of each cell.
pub fn cells(mut area: Area) -> impl Iterator<Item = (usize, usize)> {
    std::iter::from_fn(move || {
        let bit = (area != 0).then(|| area.trailing_zeros() as usize)?;
        area &= area - 1;
        Some((bit / WIDEST, bit % WIDEST))
    })
}

/// As much of a rectangle as lies on the largest board.
pub fn rectangle(rows: Range<usize>, cols: Range<usize>) -> Area {
    let below = |end: usize, stride: usize| -> Area { (1 << (end.min(WIDEST) * stride)) - 1 };
    let row = below(cols.end, 1) & !below(cols.start, 1);
    (row * FIRST_COLUMN) & below(rows.end, WIDEST) & !below(rows.start, WIDEST)
}

/// An area with the cells that share a side with it.
pub fn widened(area: Area) -> Area {
    let sideways = ((area << 1) & !FIRST_COLUMN) | ((area & !FIRST_COLUMN) >> 1);
    area | sideways | area << WIDEST | area >> WIDEST
}

/// The numbers that a drawing asks for, kept so that it can be drawn again with a few changed.
#[derive(Clone)]
pub struct Choices {
    numbers: [u16; 64],
    used: usize,
}

impl Choices {
    pub fn new(rng: &mut Rng) -> Self {
        Self { numbers: std::array::from_fn(|_| rng.below(1 << 16) as u16), used: 0 }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.used += 1;
        usize::from(self.numbers[(self.used - 1) % self.numbers.len()]) % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn cell_of(&mut self, area: Area) -> (usize, usize) {
        cells(area).nth(self.below(area.count_ones().max(1) as usize)).unwrap_or_default()
    }

    /// The same choices from the start, but with one a step up or down, or a few made afresh.
    pub fn varied(&self, rng: &mut Rng) -> Self {
        let mut numbers = self.numbers;
        let at = rng.below(self.used.clamp(1, numbers.len()));
        match rng.below(6) {
            0 => numbers[at] = numbers[at].wrapping_add(1),
            1 => numbers[at] = numbers[at].wrapping_sub(1),
            many => {
                let afresh = numbers[at..].iter_mut().take(many - 1);
                afresh.for_each(|number| *number = rng.below(1 << 16) as u16);
            }
        }
        Self { numbers, used: 0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Patch {
    pub area: Area,
    pub shade: Shade,
}

/// Patches that cover a board. Each connected piece of one is a region.
#[derive(Clone)]
pub struct Canvas {
    pub size: usize,
    patches: Vec<Patch>,
    /// How far the drawing is from being what it should, such as pieces that overlap.
    pub flaws: usize,
    /// The cells that may be regions by themselves, such as a picture's eye.
    pub dots: Area,
}

impl Canvas {
    pub fn new(size: usize, background: Shade) -> Self {
        let mut patches = Vec::with_capacity(2 * WIDEST);
        patches.push(Patch { area: rectangle(0..size, 0..size), shade: background });
        Self { size, patches, flaws: 0, dots: 0 }
    }

    pub fn board(&self) -> Area {
        rectangle(0..self.size, 0..self.size)
    }

    /// The cells that have been painted.
    pub fn figure(&self) -> Area {
        self.board() & !self.patches[0].area
    }

    pub fn paint(&mut self, area: Area, shade: Shade) {
        self.patches.iter_mut().for_each(|patch| patch.area &= !area);
        self.patches.push(Patch { area: area & self.board(), shade });
    }

    /// Gives a cell to the last patch that is beside it.
    pub fn give(&mut self, cell: Area) {
        let is_beside = |patch: &Patch| patch.area & cell == 0 && patch.area & widened(cell) != 0;
        if let Some(taker) = self.patches.iter().rposition(is_beside) {
            self.patches.iter_mut().for_each(|patch| patch.area &= !cell);
            self.patches[taker].area |= cell;
        }
    }

    /// Moves every cell to the row and column that `to` gives.
    pub fn transform(&mut self, to: impl Fn(usize, usize) -> (usize, usize)) {
        self.patches.iter_mut().for_each(|patch| patch.area = image(patch.area, &to));
    }

    pub fn regions(&self) -> Vec<Patch> {
        let mut regions = Vec::with_capacity(2 * WIDEST);
        for &Patch { area: mut left, shade } in &self.patches {
            while left != 0 {
                let (mut area, mut before) = (1 << left.trailing_zeros(), 0);
                while area != before {
                    (area, before) = (widened(area) & left, area);
                }
                regions.push(Patch { area, shade });
                left &= !area;
            }
        }
        regions
    }

    /// Cuts rectangles out of the regions in `within`, one for each region that the board lacks.
    /// A cut keeps its region's shade, so the outlines stay plain to see.
    pub fn cut(&mut self, within: Area, choices: &mut Choices) {
        const SIDES: [usize; 9] = [1, 2, 3, WIDEST, 4, 2, 1, 3, 2];
        let regions = self.regions();
        for _ in regions.len()..self.size {
            let (row, col) = choices.cell_of(within);
            let corner = choices.below(4);
            let [rows, cols] = [(row, corner / 2), (col, corner % 2)].map(|(at, is_last)| {
                let side = choices.pick(&SIDES);
                if is_last == 1 { (at + 1).saturating_sub(side)..at + 1 } else { at..at + side }
            });
            if let Some(region) = regions.iter().find(|it| it.area & cell(row, col) != 0) {
                self.paint(region.area & rectangle(rows, cols), region.shade);
            }
        }
    }
}

/// Where an area's cells go if each moves to the row and column that `to` gives.
pub fn image(area: Area, to: impl Fn(usize, usize) -> (usize, usize)) -> Area {
    cells(area).map(|(row, col)| to(row, col)).fold(0, |all, (row, col)| all | cell(row, col))
}
