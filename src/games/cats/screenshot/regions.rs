//! From colours and lines to regions. Each kind of evidence gives its own division of the cells.

use super::cells::Line;
use crate::puzzle::input::bitmap::{Rgb, distance, luma};

/// Cells whose colours differ by more are never taken for one colour.
const ONE_COLOUR: u8 = 22;

/// For each cell, the number of its region, counted in reading order.
pub type Division = Vec<usize>;

/// A division into as many regions as rows, and how plainly the evidence gave it.
pub struct Proposal {
    pub division: Division,
    /// The weakest border over the strongest difference inside a region. It is above 1 if they part at all.
    pub margin: f32,
}

pub fn count(division: &Division) -> usize {
    division.iter().max().map_or(0, |last| last + 1)
}

/// Joins the pairs that differ least, until `regions` are left or a difference is past `most`. It also
/// gives the last difference that was taken, and the first that was not.
fn joined(
    cells: usize,
    mut pairs: Vec<([usize; 2], f32)>,
    regions: usize,
    most: f32,
) -> (Division, f32, f32) {
    let mut firsts: Vec<usize> = (0..cells).collect();
    let (mut left, mut taken, mut next) = (cells, 0.0, f32::MAX);
    pairs.sort_by(|a, b| a.1.total_cmp(&b.1));
    for ([one, other], difference) in pairs {
        let (kept, dropped) = (firsts[one].min(firsts[other]), firsts[one].max(firsts[other]));
        if kept == dropped {
            continue;
        } else if left == regions || difference > most {
            next = difference;
            break;
        }
        firsts.iter_mut().filter(|first| **first == dropped).for_each(|first| *first = kept);
        (left, taken) = (left - 1, difference);
    }
    let number = |first: &usize| (0..*first).filter(|&cell| firsts[cell] == cell).count();
    (firsts.iter().map(number).collect(), taken, next)
}

pub struct Evidence {
    pub size: usize,
    pub colours: Vec<Rgb>,
    pub lines: Vec<Line>,
}

impl Evidence {
    fn differences(&self, colours: &[Rgb]) -> Vec<([usize; 2], f32)> {
        let difference =
            |line: &Line| f32::from(distance(colours[line.cells[0]], colours[line.cells[1]]));
        self.lines.iter().map(|line| (line.cells, difference(line))).collect()
    }

    /// Whether the cells have colours, and are not all white.
    pub fn is_coloured(&self) -> bool {
        self.differences(&self.colours).iter().filter(|it| it.1 > ONE_COLOUR.into()).count()
            > self.size
    }

    /// Whether cells that have no colours are all as bright, which in a photograph they never are.
    pub fn is_evenly_lit(&self) -> bool {
        let mut lumas: Vec<u8> = self.colours.iter().map(|&colour| luma(colour)).collect();
        lumas.sort_unstable();
        lumas[lumas.len() * 9 / 10] - lumas[lumas.len() / 10] <= 8
    }

    /// Whether some lines are plainly heavier than others.
    pub fn has_thick_lines(&self) -> bool {
        let mut weights: Vec<f32> = self.lines.iter().map(|line| line.weight).collect();
        weights.sort_by(f32::total_cmp);
        weights[weights.len() * 9 / 10] > 1.4 * weights[weights.len() / 10] + 0.1
    }

    /// The regions of cells with one colour, however many there are.
    pub fn by_plain_colour(&self) -> Division {
        joined(self.colours.len(), all_differences(&self.colours), self.size, ONE_COLOUR.into()).0
    }

    /// The cells beside the faintest border, and beside the plainest line or change inside a region.
    pub fn least_plain(&self, division: &Division) -> Vec<usize> {
        let weights = || self.lines.iter().map(|line| (line.cells, line.weight)).collect();
        let mut strengths =
            if self.is_coloured() { self.differences(&self.colours) } else { weights() };
        strengths.sort_by(|a, b| a.1.total_cmp(&b.1));
        let is_border = |[one, other]: [usize; 2]| division[one] != division[other];
        let pairs = strengths.iter().map(|it| it.0);
        let suspects =
            [pairs.clone().find(|&it| is_border(it)), pairs.rev().find(|&it| !is_border(it))];
        let mut cells: Vec<usize> = suspects.into_iter().flatten().flatten().collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn by_colour(&self, pairs: Vec<([usize; 2], f32)>) -> Option<Proposal> {
        let (division, taken, next) =
            joined(self.colours.len(), pairs, self.size, ONE_COLOUR.into());
        // A little noise is always there, even where none was measured.
        (count(&division) == self.size).then(|| Proposal { division, margin: next / (taken + 3.0) })
    }

    /// Colours, where each region is in one piece.
    pub fn by_neighbouring_colours(&self) -> Option<Proposal> {
        self.by_colour(self.differences(&self.colours))
    }

    /// Colours, where a region may lie in several pieces.
    pub fn by_all_colours(&self) -> Option<Proposal> {
        self.by_colour(all_differences(&self.colours))
    }

    /// The same, with a cell of a colour of its own taken for a shade of another, as under a pointer.
    pub fn by_all_colours_but_one(&self) -> Vec<Proposal> {
        let (colours, classes) = (
            &self.colours,
            joined(
                self.colours.len(),
                all_differences(&self.colours),
                self.size + 1,
                ONE_COLOUR.into(),
            )
            .0,
        );
        let firsts =
            (0..count(&classes)).filter_map(|class| classes.iter().position(|&it| it == class));
        let lone = firsts
            .clone()
            .filter(|&cell| classes.iter().filter(|&&it| it == classes[cell]).count() == 1);
        let pairs = lone.flat_map(|cell| firsts.clone().map(move |other| (cell, other)));
        let propose = |(cell, other): (usize, usize)| {
            let mut lit = colours.clone();
            lit[cell] = colours[other];
            self.by_colour(all_differences(&lit))
        };
        pairs
            .filter(|&(cell, other)| is_shade(colours[cell], colours[other]))
            .take(6)
            .filter_map(propose)
            .collect()
    }

    /// Colours, with one cell taken for a darker or lighter shade of a neighbour, as under a pointer.
    pub fn by_colours_but_one(&self) -> Vec<Proposal> {
        let colours = &self.colours;
        let is_alone = |cell: usize| {
            let mut beside = self.lines.iter().filter(|line| line.cells.contains(&cell));
            beside.all(|line| distance(colours[line.cells[0]], colours[line.cells[1]]) > 8)
        };
        let pairs = self.lines.iter().flat_map(|line| [line.cells, [line.cells[1], line.cells[0]]]);
        let shaded = pairs
            .filter(|&[cell, other]| is_shade(colours[cell], colours[other]) && is_alone(cell));
        let propose = |[cell, other]: [usize; 2]| {
            let mut lit = colours.clone();
            lit[cell] = colours[other];
            self.by_colour(self.differences(&lit))
        };
        shaded.take(16).filter_map(propose).collect()
    }

    /// Thick and thin lines.
    pub fn by_lines(&self) -> Option<Proposal> {
        let weights = self.lines.iter().map(|line| (line.cells, line.weight)).collect();
        let (division, _, next) = joined(self.colours.len(), weights, self.size, f32::MAX);
        // One thin line is enough to join two cells, so the heaviest inside a region must be looked for.
        let inside =
            self.lines.iter().filter(|line| division[line.cells[0]] == division[line.cells[1]]);
        let heaviest = inside.map(|line| line.weight).fold(0.0, f32::max);
        (count(&division) == self.size)
            .then(|| Proposal { division, margin: next / (heaviest + 0.1) })
    }

    /// Colours and lines together: a border is plain in either. This parts two regions of nearly one colour.
    pub fn by_both(&self) -> Option<Proposal> {
        let differences = self.differences(&self.colours);
        let typical = |is_border: bool| {
            let lines = self.lines.iter().zip(&differences);
            let mut weights: Vec<f32> = lines
                .filter(|it| (it.1.1 > ONE_COLOUR.into()) == is_border)
                .map(|it| it.0.weight)
                .collect();
            weights.sort_by(f32::total_cmp);
            weights.get(weights.len() / 2).copied()
        };
        let (thin, thick) =
            typical(false).zip(typical(true)).filter(|(thin, thick)| *thick > 1.3 * thin + 0.2)?;
        let strength = |(line, (cells, difference)): (&Line, ([usize; 2], f32))| {
            let is_shaded = [cells, [cells[1], cells[0]]]
                .iter()
                .any(|&[a, b]| is_shade(self.colours[a], self.colours[b]));
            let of_colour =
                if is_shaded { 0.0 } else { (difference / f32::from(ONE_COLOUR)).min(1.0) };
            (cells, ((line.weight - thin) / (thick - thin)).clamp(0.0, 1.0) + of_colour)
        };
        let strengths = self.lines.iter().zip(differences.iter().copied()).map(strength).collect();
        let (division, taken, next) = joined(self.colours.len(), strengths, self.size, 0.9);
        (count(&division) == self.size).then(|| Proposal { division, margin: next / (taken + 0.1) })
    }
}

/// Between every two cells, but for those that are too far apart to matter.
fn all_differences(colours: &[Rgb]) -> Vec<([usize; 2], f32)> {
    let pairs = (0..colours.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
    let differences = pairs.map(|pair| (pair, distance(colours[pair[0]], colours[pair[1]])));
    differences
        .filter(|it| it.1 <= 4 * ONE_COLOUR)
        .map(|(pair, difference)| (pair, difference.into()))
        .collect()
}

/// Whether `shaded` is `colour` under a thin veil of black or of white.
fn is_shade(shaded: Rgb, colour: Rgb) -> bool {
    let veil = if luma(shaded) < luma(colour) { 0.0 } else { 255.0 };
    let share = (f32::from(luma(shaded)) - veil) / (f32::from(luma(colour)) - veil);
    let expected = colour.map(|it| (veil + (f32::from(it) - veil) * share) as u8);
    (0.6..0.98).contains(&share) && distance(expected, shaded) <= 12
}
