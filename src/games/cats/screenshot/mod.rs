//! Reads a board from a screenshot: where it lies, its regions, and the player's marks.

mod cells;
mod choice;
mod lattice;
mod patches;
mod regions;
#[cfg(any(test, fuzzing, feature = "bench"))]
pub mod samples;
#[cfg(test)]
mod tests;

use super::Draft;
use super::model::MIN_SIZE;
use super::model::geometry::MAX_SIZE;
use super::model::palette::PALETTE;
use super::rules::Mark;
use crate::puzzle::cell::Cell;
use crate::puzzle::draft::Reading;
use crate::puzzle::input::bitmap::{Bitmap, Rgb, luma};
use crate::puzzle::words;
use cells::{Glyph, Measurer};
use choice::Choice;
use lattice::Lattice;
use regions::{Division, Evidence};

const NO_BOARD: &str = "No board was found in the picture. Send a screenshot that shows the whole grid. \
    A photograph of paper or of a screen cannot be read, but you can paint the board.";

/// The tolerances for a flat patch, each with how much the picture is shrunk first. Faint lines need a
/// low one and a noisy picture a high one, and shrinking closes the gaps of a dotted line.
const SEARCHES: [(u8, usize); 6] = [(14, 1), (7, 1), (28, 1), (10, 2), (5, 2), (8, 3)];

fn find_board(picture: &Bitmap) -> Option<Lattice> {
    let mut best: Option<Lattice> = None;
    for (tolerance, factor) in SEARCHES {
        let shrunk = (factor > 1).then(|| picture.shrunk(factor));
        let patches = patches::find(shrunk.as_ref().unwrap_or(picture), tolerance);
        let found =
            lattice::find(&patches, &(MIN_SIZE..=MAX_SIZE)).map(|it| it.scaled(factor as f32));
        best = best.into_iter().chain(found).max_by(|a, b| a.merit().total_cmp(&b.merit()));
        if best.is_some_and(|it| it.coverage >= 0.9) {
            break;
        }
    }
    best
}

pub fn read(picture: &Bitmap) -> Result<Reading<Draft>, String> {
    let lattice = find_board(picture).ok_or(NO_BOARD)?;
    let (measurer, size) = (Measurer { picture, lattice }, lattice.size);
    let colours: Vec<Rgb> = (0..size * size).map(|cell| measurer.colour(cell)).collect();
    let evidence = Evidence { size, lines: measurer.lines(&colours), colours };
    let Choice { division, quota, doubts } = choice::choose(&evidence).ok_or(NO_BOARD)?;
    let glyphs: Vec<Option<Glyph>> =
        (0..size * size).map(|cell| measurer.glyph(cell, evidence.colours[cell])).collect();
    let unknown: Vec<usize> =
        (0..size * size).filter(|&cell| glyphs[cell] == Some(Glyph::Unknown)).collect();
    let names =
        |cells: &[usize]| words::short_list(cells.iter().map(|&cell| Cell::at(cell, size)), 8);

    let mut warnings = Vec::new();
    if !doubts.is_empty() {
        warnings.push(format!(
            "The picture does not show plainly which region has {}.",
            names(&doubts)
        ));
    }
    if quota.is_none() {
        warnings.push(
            "As it was read, the board does not have exactly one solution. Compare it with your own.".to_owned(),
        );
    }
    if !unknown.is_empty() {
        warnings.push(format!(
            "What is drawn in {} is no known mark, and was left out.",
            names(&unknown)
        ));
    }
    let mark = |glyph: &Option<Glyph>| match glyph {
        Some(Glyph::Piece) => Mark::Cat,
        Some(Glyph::Cross) => Mark::Cross,
        _ => Mark::Empty,
    };
    let paints = nearest_colours(&evidence, &division);
    let is_in_doubt = !doubts.is_empty();
    let draft = Draft::of_colours(
        division.iter().map(|&region| paints[region]).collect(),
        quota.unwrap_or(1),
    );
    let draft = draft.marked(glyphs.iter().map(mark), [doubts, unknown].concat());
    Ok(Reading { draft, warnings, is_in_doubt })
}

/// For each region, its place in the palette: the closest pairs first, and no colour twice.
fn nearest_colours(evidence: &Evidence, division: &Division) -> Vec<usize> {
    let count = regions::count(division);
    if !evidence.is_coloured() {
        return choice::puzzle_of(division).map_or((0..count).collect(), |puzzle| {
            (0..count)
                .filter_map(|region| PALETTE.iter().position(|it| it == puzzle.colour(region)))
                .collect()
        });
    }
    // Our colours are all light, so the hue counts for far more than the brightness.
    let apart = |seen: Rgb, ours: Rgb| {
        let [seen_luma, our_luma] = [seen, ours].map(|it| f32::from(luma(it)).max(1.0));
        let tints = (0..3)
            .map(|at| (f32::from(seen[at]) / seen_luma - f32::from(ours[at]) / our_luma) * 190.0);
        (tints.map(|it| it * it).sum::<f32>() + 0.5 * (seen_luma.max(150.0) - our_luma).powi(2))
            as u32
    };
    let mut pairs = Vec::new();
    for region in 0..count {
        let cells = (0..division.len()).filter(|&cell| division[cell] == region);
        let mut seen: Vec<Rgb> = cells.map(|cell| evidence.colours[cell]).collect();
        seen.sort_unstable_by_key(|&colour| luma(colour));
        for (place, colour) in PALETTE.iter().enumerate() {
            let [_, red, green, blue] = colour.rgb.to_be_bytes();
            pairs.push((apart(seen[seen.len() / 2], [red, green, blue]), region, place));
        }
    }
    pairs.sort_unstable();
    let mut chosen = vec![None; count];
    for (_, region, place) in pairs {
        if chosen[region].is_none() && !chosen.contains(&Some(place)) {
            chosen[region] = Some(place);
        }
    }
    chosen.into_iter().flatten().collect()
}
