//! The reader of screenshots, past the decoders.

use crate::games::cats::Cats;
use crate::games::cats::screenshot::{self, samples::Style};
use crate::puzzle::Rules;
use crate::puzzle::draft::Drafts;
use crate::puzzle::input::bitmap::Bitmap;

/// Four bytes choose how a board is drawn, and two how much of it is kept. Each seven after them
/// paint a rectangle over it. Says whether a board was found.
pub fn read_picture(input: &[u8]) -> bool {
    let Some((&[a, b, c, d, across, down], rest)) = input.split_first_chunk() else { return false };
    let puzzle = super::board::<Cats>();
    let mut drawn =
        Style::numbered(u32::from_le_bytes([a, b, c, d])).draw(&puzzle, &Cats::start(&puzzle));
    let [width, height] = [(drawn.width, across), (drawn.height, down)]
        .map(|(side, cut)| 1 + (side - 1) * usize::from(255 - cut) / 255);
    for &[x, y, wide, high, red, green, blue] in rest.as_chunks().0.iter().take(200) {
        let span = |from: u8, length: u8, side: usize| {
            (usize::from(from) * side / 256..side).take(length.into())
        };
        for y in span(y, high, drawn.height) {
            span(x, wide, drawn.width)
                .for_each(|x| drawn.pixels[y * drawn.width + x] = [red, green, blue]);
        }
    }
    let rows = drawn.pixels.chunks(drawn.width).take(height);
    let picture =
        Bitmap { width, height, pixels: rows.flat_map(|row| &row[..width]).copied().collect() };
    let Ok(reading) = screenshot::read(&picture) else { return false };
    match Cats::finish(&reading.draft) {
        Ok(puzzle) => super::try_position::<Cats>(&puzzle, &reading.draft.marks()),
        Err(flaw) => assert!(reading.is_in_doubt, "{flaw}"),
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Rng;

    #[test]
    fn a_board_that_is_cut_or_painted_over_causes_no_panic() {
        assert!(read_picture(&[0; 6]));
        let mut rng = Rng::from_text("painted over");
        for round in 0..60 {
            let mut input: Vec<u8> =
                (0..6 + 7 * (round % 5)).map(|_| rng.below(256) as u8).collect();
            match round % 4 {
                0 => input[4] = 255,
                1 => {}
                _ => input[4..6].fill(0),
            }
            read_picture(&input);
        }
    }
}
