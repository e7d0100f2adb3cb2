//! The stencils of content/cats/pictures.txt, whose opening comment gives their form.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::canvas::{
    Area, Canvas, Choices, NARROWEST, Patch, WIDEST, cell, cells, rectangle, widened,
};
use super::designer::design;
use super::shades::Shade;
use crate::games::cats::model::Puzzle;
use crate::puzzle::budget::Budget;
use crate::puzzle::{Difficulty, Rng};

const STENCILS: &str = include_str!("../../../../content/cats/pictures.txt");
/// How many placings of a picture and its cats make one try, and how many drawings each gets.
const PLACINGS: usize = 30;
const DRAWINGS: usize = 1000;
/// How many cells are tried in seating the cats.
const SEATING_STEPS: u64 = 1500;

/// A test fails on any stencil that is left out here for being malformed.
pub static PICTURES: LazyLock<Vec<Picture>> =
    LazyLock::new(|| stencils().filter_map(Picture::parse).collect());

pub struct Picture {
    pub title: &'static str,
    /// The days that it belongs to, as `12-25` or `2028-04-16`.
    pub days: Vec<&'static str>,
    height: usize,
    width: usize,
    background: Shade,
    parts: Vec<Patch>,
    may_be_cut: Area,
}

pub fn stencils() -> impl Iterator<Item = &'static str> {
    STENCILS.split("\n\n").map(str::trim).filter(|text| !text.starts_with('#'))
}

impl Picture {
    pub fn parse(stencil: &'static str) -> Option<Self> {
        let (heading, grid) = stencil.split_once('\n')?;
        let mut fields = heading.split(", ");
        let (title, background) = (fields.next()?, Shade::of(fields.next()?.parse().ok()?)?);
        let (height, width) = (grid.lines().count(), grid.find('\n')?);
        if height.max(width) > WIDEST || grid.lines().any(|row| row.len() != width) {
            return None;
        }
        let (mut parts, mut may_be_cut) = (Vec::new(), 0);
        for letter in ('a'..='z').chain('A'..='Z').filter(|&letter| grid.contains(letter)) {
            let places = grid.match_indices(letter).map(|(at, _)| at);
            let area = places.map(|at| cell(at / (width + 1), at % (width + 1))).sum();
            parts.push(Patch { area, shade: Shade::of(letter.to_ascii_lowercase())? });
            may_be_cut |= if letter.is_lowercase() { area } else { 0 };
        }
        Some(Self { title, days: fields.collect(), height, width, background, parts, may_be_cut })
    }

    /// The sides of the boards that it fills well.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        let side = self.height.max(self.width);
        side.max(NARROWEST)..=WIDEST.min(side + 2)
    }

    /// `size` must be one of `sizes`. `None` if this try found no puzzle.
    pub fn puzzle(&self, size: usize, grade: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
        (0..PLACINGS).find_map(|nth| {
            let placing = self.placing(size, 1 + 3 * nth / PLACINGS, rng)?;
            design(self.title, size, grade, DRAWINGS, &|choices| placing.draw(choices), rng)
        })
    }

    /// Puts the picture somewhere on a board, with at most `patches` cuts in its background.
    fn placing(&self, size: usize, patches: usize, rng: &mut Rng) -> Option<Placing> {
        let mut canvas = Canvas::new(size, self.background);
        let corner = cell(rng.below(size - self.height + 1), rng.below(size - self.width + 1));
        self.parts.iter().for_each(|part| canvas.paint(part.area * corner, part.shade));
        let (figure, mut regions) = (canvas.figure(), canvas.regions());
        canvas.dots = regions.iter().map(|it| it.area).filter(|it| it.is_power_of_two()).sum();
        regions.sort_by_key(|region| (region.area & figure != 0, !region.area.count_ones()));
        // A background in several colours hides the outline, so only a little of it may differ.
        let stray = canvas.board() & !figure & !regions[0].area;
        if stray.count_ones() as usize > size + 2 {
            return None;
        }
        let room = |region: &Patch| match region.area & (self.may_be_cut * corner) {
            0 => 1,
            area => (area.count_ones() as usize / 3).max(1),
        };
        let mut room: Vec<usize> = regions.iter().map(room).collect();
        room[0] += patches;
        let mut seating = Seating { size, cats: vec![0; regions.len()], regions: &regions, room };
        if !seating.extend(0, canvas.board(), rng, &mut Budget::new(SEATING_STEPS)) {
            return None;
        }
        let mut cuts = Vec::new();
        for (&region, &cats) in regions.iter().zip(&seating.cats) {
            let mut cats: Vec<_> = cells(cats).collect();
            rng.shuffle(&mut cats);
            // The cat that keeps the background is the one nearest the figure.
            cats.sort_by_key(|&(row, col)| widened(cell(row, col)) & figure == 0);
            cuts.extend(cats.into_iter().skip(1).map(|cat| (cat, region)));
        }
        Some(Placing { canvas, cuts })
    }
}

/// A search for cats that obey the rules of rows, columns and touching, with at least one in each
/// region. Cuts made at random seldom leave a picture any solution, so they are made round these.
struct Seating<'a> {
    size: usize,
    regions: &'a [Patch],
    /// The most cats that each region can take, and those that it has.
    room: Vec<usize>,
    cats: Vec<Area>,
}

impl Seating<'_> {
    fn extend(&mut self, row: usize, free: Area, rng: &mut Rng, budget: &mut Budget) -> bool {
        let empty = || self.regions.iter().zip(&self.cats).filter(|&(_, &cats)| cats == 0);
        if empty().count() > self.size - row || empty().any(|(it, _)| it.area & free == 0) {
            return false;
        }
        let mut seats: Vec<_> = cells(free & rectangle(row..row + 1, 0..WIDEST)).collect();
        rng.shuffle(&mut seats);
        for (_, col) in seats {
            let cat = cell(row, col);
            let at = self.regions.iter().position(|it| it.area & cat != 0).unwrap_or(0);
            if self.cats[at].count_ones() as usize == self.room[at] || !budget.spend(1) {
                continue;
            }
            let lines = rectangle(row..row + 1, 0..WIDEST) | rectangle(0..WIDEST, col..col + 1);
            let around = rectangle(row..row + 2, col.saturating_sub(1)..col + 2);
            self.cats[at] |= cat;
            if self.extend(row + 1, free & !lines & !around, rng, budget) {
                return true;
            }
            self.cats[at] &= !cat;
        }
        row == self.size
    }
}

/// A picture on a board, and the cell and the region of each cut that is to be made.
struct Placing {
    canvas: Canvas,
    cuts: Vec<((usize, usize), Patch)>,
}

impl Placing {
    fn draw(&self, choices: &mut Choices) -> Canvas {
        let (mut canvas, figure) = (self.canvas.clone(), self.canvas.figure());
        for &((row, col), region) in &self.cuts {
            let is_behind = region.area & figure == 0;
            let reaches: &[usize] = if is_behind { &[0, 0, 1] } else { &[0, 1, 0, 2, 1] };
            let [rows, cols] = [row, col]
                .map(|at| at.saturating_sub(choices.pick(reaches))..at + 1 + choices.pick(reaches));
            let cut = region.area & rectangle(rows, cols);
            // Such a patch would seem to be a part of the figure.
            canvas.flaws += usize::from(is_behind && widened(cut) & figure != 0);
            canvas.paint(cut, region.shade);
        }
        canvas
    }
}
