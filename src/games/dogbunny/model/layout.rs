//! Where places stand on the map, and how the paths run between them.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::{Move, Path, Place, Puzzle};
use crate::puzzle::Rng;
use crate::puzzle::cell::Cell;

pub const COLUMNS: u8 = 5;
pub const ROWS: u8 = 4;
/// In map units, which are about a pixel each on a phone.
pub const PLACE_RADIUS: f64 = 31.0;
pub const CELL: Point = Point { x: 70.0, y: 126.0 };
/// How far a path keeps from the middle of a place that it passes.
const CLEARANCE: f64 = 58.0;
/// Room for two signs side by side.
const GATE_ROOM: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * self.length().recip()
    }

    /// A quarter turn clockwise, as the screen shows it.
    pub fn across(self) -> Self {
        Self { x: -self.y, y: self.x }
    }
}

/// A place's position on a grid of 5 columns and 4 rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub col: u8,
    pub row: u8,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell { row: self.row.into(), col: self.col.into() }.fmt(f)
    }
}

impl Spot {
    /// Reads a square of the map, from A1 to E4.
    pub fn named(name: &str) -> Option<Self> {
        let cell = Cell::on_board(name, ROWS.into(), COLUMNS.into())?;
        Some(Self { col: cell.col as u8, row: cell.row as u8 })
    }

    pub fn is_on_map(self) -> bool {
        self.col < COLUMNS && self.row < ROWS
    }

    /// Columns are half a place apart, so that rows can be staggered.
    pub fn crowds(self, other: Self) -> bool {
        self.row == other.row && self.col.abs_diff(other.col) < 2
    }

    fn point(self) -> Point {
        Point { x: f64::from(self.col) * CELL.x, y: f64::from(self.row) * CELL.y }
    }
}

/// A path as drawn: a quadratic curve, straight if `control` is half-way.
#[derive(Clone, Copy)]
pub struct Curve {
    pub from: Point,
    pub control: Point,
    pub to: Point,
}

impl Curve {
    fn bent(spots: &[Spot], path: &Path, bend: f64) -> Self {
        let [from, to] = [path.a, path.b].map(|end| spots[usize::from(end)].point());
        let side = if path.a < path.b { bend } else { -bend };
        Self { from, control: (from + to) * 0.5 + (to - from).unit().across() * side, to }
    }

    pub fn middle(&self) -> Point {
        (self.from + self.to) * 0.25 + self.control * 0.5
    }

    /// `along` runs from 0 to 1.
    pub fn at(&self, along: f64) -> Point {
        let back = 1.0 - along;
        self.from * (back * back) + self.control * (2.0 * back * along) + self.to * (along * along)
    }

    fn velocity(&self, along: f64) -> Point {
        ((self.control - self.from) * (1.0 - along) + (self.to - self.control) * along) * 2.0
    }

    pub fn direction(&self, along: f64) -> Point {
        self.velocity(along).unit()
    }

    /// Exact for a straight path, and a little over for a bent one.
    pub fn length(&self) -> f64 {
        self.velocity(0.0).length()
    }

    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub fn between(&self, start: f64, end: f64) -> Self {
        let from = self.at(start);
        Self {
            from,
            control: from + self.velocity(start) * ((end - start) / 2.0),
            to: self.at(end),
        }
    }

    /// With a bent path taken as two straight halves.
    pub fn distance_to(&self, point: Point) -> f64 {
        let to_half = |end| distance_to_line(end, self.middle(), point);
        to_half(self.from).min(to_half(self.to))
    }

    fn passes(&self, point: Point) -> bool {
        distance_to_line(self.from, self.to, point) < CLEARANCE
    }

    fn parts(&self, other: &Self) -> bool {
        let side = |point: Point| (self.to - self.from).across().dot(point - self.from);
        side(other.from) * side(other.to) < 0.0
    }
}

fn distance_to_line(from: Point, to: Point, point: Point) -> f64 {
    let line = to - from;
    let along = ((point - from).dot(line) / line.dot(line)).clamp(0.0, 1.0);
    (from + line * along - point).length()
}

/// Whether a straight path would run over a place that is not one of its ends.
pub fn is_blocked(spots: &[Spot], path: &Path) -> bool {
    let line = Curve::bent(spots, path, 0.0);
    (0..).zip(spots).any(|(place, spot)| !path.touches(place) && line.passes(spot.point()))
}

/// Whether two straight paths would cross, or leave no room for each other's gates.
pub fn clash(spots: &[Spot], one: &Path, other: &Path) -> bool {
    let (one, other) = (Curve::bent(spots, one, 0.0), Curve::bent(spots, other, 0.0));
    (one.parts(&other) && other.parts(&one)) || (one.middle() - other.middle()).length() < GATE_ROOM
}

/// Spots in as few rows as hold them, spread at random.
pub fn scatter(places: usize, rng: &mut Rng) -> Vec<Spot> {
    const PAIRS: [&[u8]; 6] = [&[1, 3], &[1, 3], &[1, 3], &[0, 4], &[0, 3], &[1, 4]];
    let rows = if places > 9 { 4 } else { places.min(3) };
    let mut counts: Vec<usize> = (0..rows).map(|row| (places + row) / rows).collect();
    rng.shuffle(&mut counts);
    let mut spots = Vec::new();
    for (row, count) in (0..).zip(counts) {
        let columns: &[u8] = match count {
            1 => &[2],
            2 => rng.pick(&PAIRS),
            _ => &[0, 2, 4],
        };
        spots.extend(columns.iter().map(|&col| Spot { col, row }));
    }
    rng.shuffle(&mut spots);
    spots
}

/// How many paths are blocked, and how many pairs clash.
pub fn faults(spots: &[Spot], paths: &[Path]) -> usize {
    let faults_of = |(index, path): (usize, &Path)| {
        let clashes = paths[..index].iter().filter(|other| clash(spots, path, other)).count();
        clashes + usize::from(is_blocked(spots, path))
    };
    paths.iter().enumerate().map(faults_of).sum()
}

/// The tidiest map that a fixed amount of swapping finds: fewest faults, then shortest paths.
pub fn lay_out(places: usize, paths: &[Path]) -> Vec<Spot> {
    const SWAPS: usize = 120;
    const FAULT: usize = 2000;
    let mut rng = Rng::from_text("layout");
    let untidiness = |spots: &[Spot]| {
        let lines = paths.iter().map(|path| Curve::bent(spots, path, 0.0));
        let length: f64 = lines.map(|line| (line.to - line.from).length()).sum();
        FAULT * faults(spots, paths) + length as usize
    };
    let mut tidied = || {
        let mut spots = scatter(places, &mut rng);
        let mut least = untidiness(&spots);
        for _ in 0..SWAPS {
            let (one, other) = (rng.below(places), rng.below(places));
            spots.swap(one, other);
            match untidiness(&spots) {
                now if now <= least => least = now,
                _ => spots.swap(one, other),
            }
        }
        (least, spots)
    };
    // A try costs the square of the number of paths.
    let tries = 6000 / (paths.len().pow(2) + 100);
    let first = tidied();
    (0..tries).map(|_| tidied()).fold(first, |best, new| if new.0 < best.0 { new } else { best }).1
}

impl Puzzle {
    pub fn point(&self, place: Place) -> Point {
        self.spots[usize::from(place)].point()
    }

    /// A path bends only to clear a place, or another path between the same two.
    pub fn curve(&self, index: usize) -> Curve {
        let path = &self.paths[index];
        let twins =
            |paths: &[Path]| paths.iter().filter(|p| p.joins(path.a, path.b)).count() as f64;
        let lane = twins(&self.paths[..index]) - (twins(&self.paths) - 1.0) / 2.0;
        let swerve = if is_blocked(&self.spots, path) { 2.0 * CLEARANCE } else { 0.0 };
        Curve::bent(&self.spots, path, swerve + lane * 64.0)
    }

    /// The index of the path that a move takes, and its curve in the direction of the move.
    pub fn course(&self, standing: &[Place], step: Move) -> Option<(usize, Curve)> {
        let way = self.way(standing, step.from, step.to)?;
        let index = self.paths.iter().position(|path| path == way)?;
        let curve = self.curve(index);
        Some((index, if way.a == step.from { curve } else { curve.reversed() }))
    }
}
