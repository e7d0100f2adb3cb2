//! Colours for a design. No two regions share a colour, so each part has a range to choose from.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::canvas::{Patch, widened};
use crate::games::cats::model::geometry::MAX_SIZE;
use crate::games::cats::model::palette::{self, Colour, PALETTE};
use crate::puzzle::budget::Budget;

/// A range of colours, by its place in `SHADES`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shade(usize);

/// Each range's letter in a stencil, and its colours, the best first.
const SHADES: [(char, &str); 16] = [
    ('w', "sand peach lavender mint pink grey yellow cyan"),
    ('h', "red orange yellow pink magenta gold brown peach olive"),
    ('c', "blue green purple teal cyan lime slate lavender mint"),
    ('m', "red blue yellow green purple orange pink teal cyan magenta brown lime slate gold"),
    ('r', "red pink magenta orange peach gold yellow purple brown"),
    ('p', "pink magenta red purple orange peach yellow"),
    ('o', "orange red gold peach brown yellow pink magenta"),
    ('y', "yellow gold orange peach red brown lime olive"),
    ('g', "green lime olive teal mint yellow gold red brown"),
    ('b', "blue teal slate purple cyan"),
    ('s', "cyan mint lavender blue sand"),
    ('v', "purple magenta pink red slate orange grey"),
    ('n', "brown orange gold sand peach olive yellow red"),
    ('k', "grey slate purple blue teal sand brown magenta"),
    ('d', "slate blue purple teal"),
    ('l', "lavender pink cyan blue"),
];

/// The most colours that are tried before a design is given up.
const TRIES: u64 = 150;

impl Shade {
    pub const PALE: Self = Self(0);
    pub const WARM: Self = Self(1);
    pub const COOL: Self = Self(2);
    pub const MIXED: Self = Self(3);

    pub fn of(letter: char) -> Option<Self> {
        SHADES.iter().position(|shade| shade.0 == letter).map(Self)
    }

    /// Warm and cool by turns.
    pub fn alternate(nth: usize) -> Self {
        [Self::WARM, Self::COOL][nth % 2]
    }
}

/// The places in the palette of each shade's colours.
static RANGES: LazyLock<[Vec<usize>; SHADES.len()]> = LazyLock::new(|| {
    let place = |name| PALETTE.iter().position(|colour| colour.name == name);
    SHADES.map(|(_, names)| names.split(' ').filter_map(place).collect())
});

/// For each colour, a bit for each that is too like it to be its neighbour.
static TOO_ALIKE: LazyLock<[u32; MAX_SIZE]> = LazyLock::new(|| {
    let is_alike =
        |a: &Colour, b: &Colour| palette::distance(a.rgb, b.rgb) < palette::CLEARLY_APART;
    PALETTE
        .each_ref()
        .map(|a| PALETTE.iter().rfold(0, |all, b| all << 1 | u32::from(is_alike(a, b))))
});

/// A colour of its shade for each region, such that neighbours stay apart under colour blindness.
/// The regions are put in order of size, since the largest get the best colours.
pub fn colours(regions: &mut [Patch]) -> Option<Vec<&'static Colour>> {
    regions.sort_by_key(|region| Reverse(region.area.count_ones()));
    let mut chosen = Vec::with_capacity(regions.len());
    let is_done = extend(regions, &mut chosen, &mut Budget::new(TRIES));
    is_done.then(|| chosen.iter().map(|&place| &PALETTE[place]).collect())
}

fn extend(regions: &[Patch], chosen: &mut Vec<usize>, budget: &mut Budget) -> bool {
    let Some(region) = regions.get(chosen.len()) else { return true };
    let around = widened(region.area);
    let barred = regions.iter().zip(&*chosen).fold(0, |barred, (other, &colour)| {
        barred | if other.area & around == 0 { 1 << colour } else { TOO_ALIKE[colour] }
    });
    // The largest region sets the picture's tone, so it gives way to no other.
    let range = RANGES[region.shade.0].iter().take(if chosen.is_empty() { 1 } else { MAX_SIZE });
    for &colour in range.filter(|&&colour| barred >> colour & 1 == 0) {
        chosen.push(colour);
        if budget.spend(1) && extend(regions, chosen, budget) {
            return true;
        }
        chosen.pop();
    }
    false
}
