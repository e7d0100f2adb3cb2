//! Finds the flat, square patches of a picture. Most cells of a board are such patches, whatever else
//! is on the screen.

use crate::puzzle::input::bitmap::{Bitmap, luma};

/// No cell's inside is fewer pixels across.
const SMALLEST: usize = 7;
/// Only so many of the largest are kept, since each is compared with every other.
const MOST_PATCHES: usize = 1500;

#[derive(Clone, Copy)]
pub struct Patch {
    /// Its centre.
    pub x: f32,
    pub y: f32,
    pub side: f32,
}

/// A run of flat pixels in one row. Runs that touch are joined into a tree, and its root has the extent of all.
#[derive(Clone, Copy)]
struct Run {
    parent: u32,
    left: u32,
    right: u32,
    top: u32,
    bottom: u32,
    area: u32,
}

fn root(runs: &mut [Run], mut at: usize) -> usize {
    while runs[at].parent as usize != at {
        runs[at].parent = runs[runs[at].parent as usize].parent;
        at = runs[at].parent as usize;
    }
    at
}

fn join(runs: &mut [Run], one: usize, other: usize) {
    let (one, other) = (root(runs, one), root(runs, other));
    if one != other {
        let (Run { left, right, top, bottom, area, .. }, kept) = (runs[other], &mut runs[one]);
        (kept.left, kept.right) = (kept.left.min(left), kept.right.max(right));
        (kept.top, kept.bottom) = (kept.top.min(top), kept.bottom.max(bottom));
        kept.area += area;
        runs[other].parent = one as u32;
    }
}

/// A pixel is flat if it and the three to its right and below differ in brightness by `tolerance` at most.
pub fn find(picture: &Bitmap, tolerance: u8) -> Vec<Patch> {
    let brightness: Vec<u8> = picture.pixels.iter().map(|&colour| luma(colour)).collect();
    let rows: Vec<&[u8]> = brightness.chunks_exact(picture.width.max(1)).collect();
    let (mut runs, mut flat) = (Vec::<Run>::new(), Vec::new());
    // The runs of the row above: where each starts and ends, and its place among all.
    let mut above: Vec<(usize, usize, usize)> = Vec::new();
    for (y, pair) in rows.windows(2).enumerate() {
        let squares = pair[0].iter().zip(&pair[0][1..]).zip(pair[1].iter().zip(&pair[1][1..]));
        flat.clear();
        flat.extend(squares.map(|((&a, &b), (&c, &d))| {
            a.max(b).max(c).max(d) - a.min(b).min(c).min(d) <= tolerance
        }));
        let (mut here, mut start, mut next_above) = (Vec::new(), 0, 0);
        for run in flat.chunk_by(|a, b| a == b) {
            let (left, right) = (start, start + run.len());
            start = right;
            // A shorter run is noise, and would make a great many of them.
            if !run[0] || run.len() < 3 {
                continue;
            }
            let (at, [top, area]) = (runs.len(), [y, run.len()].map(|it| it as u32));
            runs.push(Run {
                parent: at as u32,
                left: left as u32,
                right: right as u32,
                top,
                bottom: top + 1,
                area,
            });
            next_above += above[next_above..].iter().take_while(|it| it.1 <= left).count();
            for &(.., other) in above[next_above..].iter().take_while(|it| it.0 < right) {
                join(&mut runs, other, at);
            }
            here.push((left, right, at));
        }
        above = here;
    }
    let roots = runs.iter().enumerate().filter(|&(at, run)| run.parent as usize == at);
    let mut patches: Vec<Patch> = roots.filter_map(|(_, run)| run.as_square()).collect();
    patches.sort_by(|a, b| b.side.total_cmp(&a.side));
    patches.truncate(MOST_PATCHES);
    patches
}

impl Run {
    /// A crown in a cell may take up half of it.
    fn as_square(&self) -> Option<Patch> {
        let (width, height) = ((self.right - self.left) as f32, (self.bottom - self.top) as f32);
        let is_square = width.min(height) >= (SMALLEST as f32).max(0.75 * width.max(height));
        (is_square && self.area as f32 >= 0.4 * width * height).then(|| Patch {
            x: (self.left + self.right + 1) as f32 / 2.0,
            y: (self.top + self.bottom + 1) as f32 / 2.0,
            side: (width + height) / 2.0,
        })
    }
}
