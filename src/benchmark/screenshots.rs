//! What a phone's screenshot costs to decode and to read.

use super::timed;
use crate::content::levels::Levels;
use crate::games::cats::Cats;
use crate::games::cats::screenshot;
use crate::games::cats::screenshot::samples::{self, Style};
use crate::puzzle::input::bitmap::Bitmap;
use crate::puzzle::{Rules, code};

/// The levels are drawn on a screen of 1170 by 2532 pixels, each in another style.
pub fn run(count: usize) {
    let levels = Levels::of(Cats::SLUG).levels;
    let measure = |(number, level): (u32, &crate::content::levels::Level)| {
        let puzzle = code::read::<Cats>(level.code).expect("a level");
        let style = Style {
            pitch: 1080.0 / puzzle.size() as f32,
            margins: [60.0, 968.0],
            ..Style::numbered(number)
        };
        let file = samples::png(&style.draw(&puzzle, &Cats::start(&puzzle)));
        let (picture, decoding) = timed(|| Bitmap::decode(&file).expect("a picture"));
        [decoding, decoding + timed(|| screenshot::read(&picture).expect("a board")).1]
    };
    let mut times: Vec<[f64; 2]> = (0..).zip(&levels).take(count).map(measure).collect();
    times.sort_by(|a, b| a[1].total_cmp(&b[1]));
    for (name, [decoding, whole]) in
        [("median", times[times.len() / 2]), ("worst", times[times.len() - 1])]
    {
        println!(
            "{name} of {}: {whole:.0} ms, which is {:.1} times its decoding",
            times.len(),
            whole / decoding
        );
    }
}
