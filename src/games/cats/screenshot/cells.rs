//! What is measured in a board's picture: each cell's colour and mark, and the weight of each line.

use super::lattice::Lattice;
use crate::puzzle::input::bitmap::{Bitmap, Rgb, distance, luma};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    /// A crown, a star or a cat.
    Piece,
    /// A cross or a dot.
    Cross,
    /// Something is drawn that is neither, such as the pointer.
    Unknown,
}

/// The line between two cells.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub cells: [usize; 2],
    /// Its width in pixels, if it were solid black or white.
    pub weight: f32,
}

pub struct Measurer<'a> {
    pub picture: &'a Bitmap,
    pub lattice: Lattice,
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

impl Measurer<'_> {
    /// The colour at a point of a cell, which is given in cells from its centre.
    fn at(&self, cell: usize, right: f32, down: f32) -> Rgb {
        let Lattice { across, down: rows, size, .. } = self.lattice;
        self.picture
            .at(across.at((cell % size) as f32 + right), rows.at((cell / size) as f32 + down))
    }

    /// The commonest colour in a ring that lies inside the cell's lines and outside its mark.
    pub fn colour(&self, cell: usize) -> Rgb {
        let along = (-5..=5).map(|step| step as f32 * 0.066);
        let ring = along.flat_map(|at| {
            [
                (at, -0.33),
                (at, 0.33),
                (-0.33, at),
                (0.33, at),
                (at, -0.25),
                (at, 0.25),
                (-0.25, at),
                (0.25, at),
            ]
        });
        let samples: Vec<Rgb> = ring.map(|(right, down)| self.at(cell, right, down)).collect();
        let near =
            |colour: Rgb| samples.iter().filter(move |&&other| distance(colour, other) <= 16);
        // The first four of every eight are the outer ring, which a large mark does not reach.
        let outer = samples.iter().enumerate().filter(|it| it.0 % 8 < 4).map(|it| *it.1);
        let commonest = outer
            .clone()
            .max_by_key(|&it| outer.clone().filter(|&other| distance(it, other) <= 16).count());
        let alike: Vec<&Rgb> = near(commonest.unwrap_or_default()).collect();
        [0, 1, 2]
            .map(|channel| median(alike.iter().map(|it| f32::from(it[channel])).collect()) as u8)
    }

    /// Every line between two cells. `colours` has each cell's.
    pub fn lines(&self, colours: &[Rgb]) -> Vec<Line> {
        let size = self.lattice.size;
        let to_the_right =
            (0..size * size).filter(|cell| cell % size + 1 < size).map(|cell| [cell, cell + 1]);
        let below = (0..size * (size - 1)).map(|cell| [cell, cell + size]);
        to_the_right
            .chain(below)
            .map(|cells| Line { cells, weight: self.weight(cells, colours) })
            .collect()
    }

    /// Adds up how far the pixels across a line are from the colours on both sides, so blur changes little.
    fn weight(&self, [one, other]: [usize; 2], colours: &[Rgb]) -> f32 {
        let (is_beside, pitch) = (other == one + 1, self.lattice.across.pitch);
        let [first, second] = [one, other].map(|cell| f32::from(luma(colours[cell])));
        let (darker, lighter) = (first.min(second), first.max(second));
        let reach = (0.17 * pitch).ceil() as i32;
        let crossing = |along: f32| {
            let ink = |step: i32| {
                let across = 0.5 + step as f32 / pitch;
                let seen = f32::from(luma(if is_beside {
                    self.at(one, across, along)
                } else {
                    self.at(one, along, across)
                }));
                // Near the middle it is not known which side a pixel is of.
                let (low, high) = match step {
                    ..-1 => (first, first),
                    -1..=1 => (darker, lighter),
                    _ => (second, second),
                };
                ((low - seen - 4.0) / low.max(60.0))
                    .max((seen - high - 4.0) / (255.0 - high).max(250.0))
                    .max(0.0)
            };
            (-reach..=reach).map(ink).sum::<f32>()
        };
        let crossings: Vec<f32> = (-5..=5).map(|step| crossing(step as f32 * 0.055)).collect();
        // A dotted line is light on the whole, so this is a mean. A mark may spoil the heaviest few.
        let mut sorted = crossings;
        sorted.sort_by(f32::total_cmp);
        sorted[1..9].iter().sum::<f32>() / 8.0
    }

    /// What is drawn in the middle of a cell of this colour.
    pub fn glyph(&self, cell: usize, colour: Rgb) -> Option<Glyph> {
        const REACH: f32 = 0.34;
        let steps = ((REACH * self.lattice.across.pitch) as i32).clamp(4, 22);
        let points = (-steps..=steps).flat_map(|y| (-steps..=steps).map(move |x| (x, y)));
        let contrast = |(x, y): (i32, i32)| {
            let seen =
                self.at(cell, x as f32 * REACH / steps as f32, y as f32 * REACH / steps as f32);
            luma(seen).abs_diff(luma(colour)).max(distance(seen, colour) / 2)
        };
        let contrasts: Vec<((i32, i32), u8)> =
            points.map(|point| (point, contrast(point))).collect();
        let is_central = |&&((x, y), _): &&((i32, i32), u8)| 2 * x.abs().max(y.abs()) <= steps;
        let strongest =
            contrasts.iter().filter(is_central).map(|it| it.1).max().filter(|&it| it >= 30)?;
        let shape = |least: u8| {
            let ink: Vec<(i32, i32)> =
                contrasts.iter().filter(|it| it.1 >= least).map(|it| it.0).collect();
            shape(&ink, steps)
        };
        // A pale picture needs the lower threshold, and a crown on the stripes of a conflict the higher.
        let mut shapes = [strongest / 3, strongest / 2, strongest - strongest / 4]
            .into_iter()
            .map(|least| shape(least.max(22)));
        Some(shapes.find(|&it| it != Glyph::Unknown).unwrap_or(Glyph::Unknown))
    }
}

/// Names the shape of some ink, whose points run from `-reach` to `reach` each way.
fn shape(ink: &[(i32, i32)], reach: i32) -> Glyph {
    let extent = |along: fn(&(i32, i32)) -> i32| {
        let (first, last) =
            (ink.iter().map(along).min().unwrap_or(0), ink.iter().map(along).max().unwrap_or(0));
        ((first + last) as f32 / 2.0, (last - first + 1) as f32)
    };
    let ((x, width), (y, height)) = (extent(|it| it.0), extent(|it| it.1));
    let (all, whole) = (ink.len() as f32, (2 * reach + 1) as f32);
    // Each point, from -1 to 1 within the ink's own box.
    let inside =
        || ink.iter().map(|it| ((it.0 as f32 - x) / width * 2.0, (it.1 as f32 - y) / height * 2.0));
    let share =
        |is_in: fn(f32, f32) -> bool| inside().filter(|it| is_in(it.0, it.1)).count() as f32 / all;
    let lean = (share(|x, y| x * y > 0.0) - share(|x, y| x * y < 0.0))
        .abs()
        .max((share(|x, _| x > 0.0) - share(|x, _| x < 0.0)).abs());
    let reaches = |(x, y): &(f32, f32)| inside().any(|it| it.0 * x > 0.6 && it.1 * y > 0.6);
    let is_centred = x.abs() <= 0.13 * whole
        && y.abs() <= 0.2 * whole
        && width.min(height) >= 0.55 * width.max(height);
    let (size, fill) = (width.max(height) / whole, all / (width * height));
    match () {
        _ if !is_centred => Glyph::Unknown,
        _ if size < 0.38 => Glyph::Cross,
        _ if lean > 0.25 => Glyph::Unknown,
        // A cross has nothing half way along any side of its box.
        _ if share(|x, y| x.abs().min(y.abs()) < 0.15 && x.abs().max(y.abs()) > 0.65) < 0.012 => {
            Glyph::Cross
        }
        // A small one is blurred into its sides, but reaches all four corners and has no base, as a crown has.
        _ if [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].iter().all(reaches)
            && share(|x, y| x.abs() < 0.2 && y > 0.7) < 0.015 =>
        {
            Glyph::Cross
        }
        _ if size < 0.55 && fill > 0.68 => Glyph::Cross,
        // Stripes reach every corner, which no piece does.
        _ if size > 0.97 && share(|x, y| x.abs() > 0.8 && y.abs() > 0.8) > 0.025 && fill < 0.8 => {
            Glyph::Unknown
        }
        _ => Glyph::Piece,
    }
}
