//! Draws boards as other sites might, for the tests, the fuzzer and the benchmark.

use crate::games::cats::model::Puzzle;
use crate::games::cats::model::palette::PALETTE;
use crate::puzzle::Marks;
use crate::puzzle::input::bitmap::{Bitmap, Rgb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Borders {
    /// Colours, with a thick line between regions.
    Thick,
    /// Colours, with the same line between all cells.
    Even,
    /// Coloured tiles, with the page between them.
    Gaps,
    /// Thick and thin lines, and no colour.
    Only,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub borders: Borders,
    pub is_dark: bool,
    /// Stars and dots, in place of crowns and crosses.
    pub has_stars: bool,
    /// The side of a cell, in pixels.
    pub pitch: f32,
    /// The page to the left of the board and above it. There is half as much on the other sides.
    pub margins: [f32; 2],
    /// The cell under the pointer.
    pub shaded: Option<usize>,
}

impl Style {
    /// Each bit of `number` changes something.
    pub fn numbered(number: u32) -> Self {
        let bits = |from: u32, count: u32| (number >> from) & ((1 << count) - 1);
        let borders =
            [Borders::Thick, Borders::Even, Borders::Gaps, Borders::Only][bits(0, 2) as usize];
        Self {
            borders,
            is_dark: bits(2, 1) == 1,
            has_stars: bits(3, 1) == 1,
            pitch: 30.0 + 1.3 * bits(4, 4) as f32,
            margins: [4.0 + 23.0 * bits(8, 2) as f32, 4.0 + 61.0 * bits(10, 2) as f32],
            shaded: (bits(12, 1) == 1 && borders != Borders::Only).then_some(bits(13, 4) as usize),
        }
    }

    /// Whether a mark covers a point, which is given in cells from the centre of its own.
    fn is_ink(&self, mark: u8, x: f32, y: f32) -> bool {
        let radius = x.hypot(y);
        match (mark, self.has_stars) {
            (0, _) => false,
            (1, true) => radius < 0.08,
            (1, false) => radius < 0.22 && (x.abs() - y.abs()).abs() < 0.05,
            (_, true) => radius < 0.24 + 0.1 * (5.0 * x.atan2(-y)).cos(),
            (_, false) => x.abs() < 0.26 && y < 0.22 && y > -0.1 - 0.12 * (24.0 * x).cos(),
        }
    }

    fn colour_at(&self, puzzle: &Puzzle, marks: &Marks, x: f32, y: f32) -> Rgb {
        let (page, ink) = if self.is_dark { ([24, 26, 30], [230; 3]) } else { ([255; 3], [10; 3]) };
        let cell_at = |x: f32, y: f32| {
            let is_inside = [x, y].iter().all(|at| (0.0..puzzle.size() as f32).contains(at));
            is_inside.then(|| y as usize * puzzle.size() + x as usize)
        };
        let Some(cell) = cell_at(x, y) else { return page };
        let (right, down) = (x.fract() - 0.5, y.fract() - 0.5);
        let (region, from_edge) = (puzzle.map.region_of(cell), 0.5 - right.abs().max(down.abs()));
        let mut near = [(0.04, 0.0), (-0.04, 0.0), (0.0, 0.04), (0.0, -0.04)].into_iter();
        let is_border = near.any(|(dx, dy)| {
            cell_at(x + dx, y + dy).is_none_or(|it| puzzle.map.region_of(it) != region)
        });
        let [_, red, green, blue] = PALETTE[region].rgb.to_be_bytes();
        let light = if self.is_dark { 0.5 } else { 1.0 }
            * if self.shaded == Some(cell) { 0.82 } else { 1.0 };
        match self.borders {
            _ if self.is_ink(marks.values()[cell], right, down) => ink,
            Borders::Gaps if from_edge < 0.05 => page,
            Borders::Thick | Borders::Only if is_border => ink,
            Borders::Thick | Borders::Even if from_edge < 0.018 => ink,
            Borders::Only if from_edge < 0.018 => [140; 3],
            Borders::Only => page,
            _ => [red, green, blue].map(|it| (f32::from(it) * light) as u8),
        }
    }

    pub fn draw(&self, puzzle: &Puzzle, marks: &Marks) -> Bitmap {
        // Each pixel is the mean of four points, so that edges are soft.
        let [width, height] =
            self.margins.map(|it| 2 * (1.5 * it + self.pitch * puzzle.size() as f32) as usize);
        let place = |at: usize, axis: usize| (at as f32 / 2.0 - self.margins[axis]) / self.pitch;
        let point =
            |at: usize| self.colour_at(puzzle, marks, place(at % width, 0), place(at / width, 1));
        Bitmap { width, height, pixels: (0..width * height).map(point).collect() }.shrunk(2)
    }
}

pub fn png(picture: &Bitmap) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(picture.pixels.as_flattened()));
    written.expect("memory takes any picture");
    bytes
}
