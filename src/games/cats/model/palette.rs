//! Region colours. Neighbours get colours that stay apart under colour blindness too.

use std::sync::LazyLock;

use super::geometry::{MAX_SIZE, Map};

#[derive(Debug, PartialEq, Eq)]
pub struct Colour {
    /// What is spoken and typed, and the cell's class in the stylesheet.
    pub name: &'static str,
    /// The same value as in the stylesheet; a test compares the two.
    pub rgb: u32,
}

const fn colour(name: &'static str, rgb: u32) -> Colour {
    Colour { name, rgb }
}

/// The `distance` at which neighbours are plain to tell apart. About 2 is just noticeable.
pub const CLEARLY_APART: f64 = 14.0;

/// The most familiar names come first, and small plain boards use only those. Codes hold places in
/// this list, so its order never changes.
pub static PALETTE: [Colour; MAX_SIZE] = [
    colour("red", 0xf2_8b_80),
    colour("blue", 0x97_bf_f5),
    colour("yellow", 0xfa_ea_8f),
    colour("green", 0x98_d3_9a),
    colour("purple", 0xb4_97_e2),
    colour("sand", 0xdc_cf_b4),
    colour("orange", 0xfa_b8_73),
    colour("pink", 0xf9_c3_db),
    colour("brown", 0xbd_9a_7c),
    colour("teal", 0x5d_b7_b3),
    colour("grey", 0xb3_b3_b6),
    colour("lime", 0xd1_ec_86),
    colour("cyan", 0xae_ec_f4),
    colour("magenta", 0xe2_89_cd),
    colour("olive", 0xad_ae_5e),
    colour("lavender", 0xd3_c8_fa),
    colour("peach", 0xfd_d3_b4),
    colour("mint", 0xbd_f2_d0),
    colour("gold", 0xdf_be_4e),
    colour("slate", 0x8b_9e_b7),
];

type Matrix = [[f64; 3]; 3];

/// Full colour vision, then protanopia, deuteranopia and tritanopia on linear RGB, from Machado,
/// Oliveira and Fernandes (2009).
pub const VISIONS: [Matrix; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
];

/// A colour as someone sees it, in CIE XYZ relative to white.
pub fn seen(rgb: u32, vision: &Matrix) -> [f64; 3] {
    const TO_XYZ: Matrix =
        [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8728]];
    let times = |matrix: &Matrix, v: [f64; 3]| {
        matrix.map(|row| (row[0] * v[0] + row[1] * v[1] + row[2] * v[2]).clamp(0.0, 1.0))
    };
    let linear = [16, 8, 0]
        .map(|shift| f64::from(rgb >> shift & 0xff) / 255.0)
        .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) });
    times(&TO_XYZ, times(vision, linear))
}

/// The least CIE76 distance between two light colours, over the four kinds of vision.
pub fn distance(a: u32, b: u32) -> f64 {
    let apart = |vision: &Matrix| {
        let (a, b) = (seen(a, vision).map(f64::cbrt), seen(b, vision).map(f64::cbrt));
        let [x, y, z] = [0, 1, 2].map(|axis| a[axis] - b[axis]);
        (116.0 * y).hypot(500.0 * (x - y)).hypot(200.0 * (y - z))
    };
    VISIONS.iter().map(apart).fold(f64::MAX, f64::min)
}

/// How bad it is for two colours to be neighbours: steeply worse the closer they are.
static CLASH: LazyLock<[[u64; MAX_SIZE]; MAX_SIZE]> = LazyLock::new(|| {
    let clash =
        |a: &Colour, b: &Colour| 40_u64.saturating_sub(distance(a.rgb, b.rgb) as u64).pow(8);
    PALETTE.each_ref().map(|a| PALETTE.each_ref().map(|b| clash(a, b)))
});

/// A colour for each region: swap two colours for as long as that lessens the clashes.
pub fn assign(map: &Map) -> Vec<&'static Colour> {
    let mut borders: Vec<(usize, usize)> = (0..map.area())
        .flat_map(|cell| map.beside(cell).map(move |next| (cell, next)))
        .map(|(cell, next)| (map.region_of(cell), map.region_of(next)))
        .filter(|(a, b)| a < b)
        .collect();
    borders.sort_unstable();
    borders.dedup();
    let clash = &*CLASH;
    let cost = |of: &[usize]| borders.iter().map(|&(a, b)| clash[of[a]][of[b]]).sum::<u64>();
    // Two spare colours leave room to avoid a clash.
    let mut chosen: Vec<usize> = (0..MAX_SIZE.min(map.size + 2)).collect();
    let mut least = cost(&chosen);
    loop {
        let before = least;
        for a in 0..map.size {
            for b in a + 1..chosen.len() {
                chosen.swap(a, b);
                match cost(&chosen) {
                    lower if lower < least => least = lower,
                    _ => chosen.swap(a, b),
                }
            }
        }
        if least == before {
            return chosen[..map.size].iter().map(|&index| &PALETTE[index]).collect();
        }
    }
}

/// The colours, if all are known, all differ and there are as many as `regions`.
pub fn one_each(
    colours: impl Iterator<Item = Option<&'static Colour>>,
    regions: usize,
) -> Option<Vec<&'static Colour>> {
    let colours: Vec<_> = colours.collect::<Option<_>>()?;
    let is_new = |at: usize| !colours[..at].contains(&colours[at]);
    (colours.len() == regions && (0..regions).all(is_new)).then_some(colours)
}

/// The palette's name for a colour. Stored drafts and older habits may call sand white.
pub fn usual_name(word: &str) -> &str {
    match word {
        "gray" => "grey",
        "white" | "beige" => "sand",
        _ => word,
    }
}
