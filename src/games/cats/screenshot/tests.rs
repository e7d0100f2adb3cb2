use super::samples::{self, Borders, Style};
use super::*;
use crate::games::cats::Cats;
use crate::games::cats::model::Puzzle;
use crate::puzzle::draft::Drafts;
use crate::puzzle::input::bitmap;
use crate::puzzle::{Formats, Marks, Rng, Rules, testing};

/// The sample boards, without the cats that some start with.
fn boards() -> Vec<Puzzle> {
    let bare = |puzzle: &Puzzle| Puzzle::of_map(&puzzle.map, Default::default()).unwrap();
    testing::samples::<Cats>().iter().filter(|it| it.starters.is_empty()).map(bare).collect()
}

fn regions(puzzle: &Puzzle) -> Vec<usize> {
    (0..puzzle.map.area()).map(|cell| puzzle.map.region_of(cell)).collect()
}

#[test]
fn drawn_boards_are_read_with_their_marks_or_are_said_to_be_in_doubt() {
    let (boards, mut rng, mut sure) = (boards(), Rng::from_text("screenshots"), 0);
    for number in 0..64 {
        let puzzle = &boards[number as usize % boards.len()];
        let style = Style::numbered(number % 16 + 16 * rng.below(1 << 13) as u32);
        let marks =
            Marks::new((0..puzzle.map.area()).map(|_| [0, 0, 0, 1, 1, 2][rng.below(6)]).collect());
        let reading =
            read(&style.draw(puzzle, &marks)).unwrap_or_else(|error| panic!("{style:?}: {error}"));
        if reading.warnings.is_empty() {
            let read = Cats::finish(&reading.draft).unwrap();
            assert_eq!(
                (regions(&read), read.quota()),
                (regions(puzzle), puzzle.quota()),
                "{style:?}"
            );
            assert_eq!(reading.draft.marks(), marks, "{style:?}");
            sure += 1;
        }
    }
    assert!(sure >= 60, "only {sure} of 64 were sure");
}

#[test]
fn regions_keep_their_colours() {
    let puzzle = &boards()[0];
    let reading = read(&Style::numbered(0).draw(puzzle, &Cats::start(puzzle))).unwrap();
    for cell in 0..puzzle.map.area() {
        assert_eq!(reading.draft.colour(cell), &PALETTE[puzzle.map.region_of(cell)]);
    }
}

#[test]
fn a_cell_of_a_strange_colour_is_in_doubt() {
    let (puzzle, style) = (&boards()[0], Style { borders: Borders::Gaps, ..Style::numbered(0) });
    let mut picture = style.draw(puzzle, &Cats::start(puzzle));
    for (x, y) in (6..32).flat_map(|x| (6..32).map(move |y| (x, y))) {
        picture.pixels[y * picture.width + x] = [20, 40, 200];
    }
    let reading = read(&picture).unwrap();
    assert!(reading.is_in_doubt && reading.draft.is_in_doubt(0), "{:?}", reading.warnings);
    assert!(reading.warnings[0].ends_with("which region has A1."), "{:?}", reading.warnings);
}

#[test]
fn a_board_with_many_solutions_is_not_sure() {
    let puzzle = Cats::parse("AAAAA/BBBBB/CCCCC/DDDDD/EEEEE").unwrap();
    let reading = read(&Style::numbered(0).draw(&puzzle, &Cats::start(&puzzle))).unwrap();
    assert!(!reading.is_in_doubt && reading.warnings[0].contains("exactly one solution"));
}

#[test]
fn a_slanted_photograph_and_an_empty_grid_hold_no_board() {
    let puzzle = &boards()[0];
    let flat = Style { borders: Borders::Only, ..Style::numbered(0xfa0) }
        .draw(puzzle, &Cats::start(puzzle));
    let (width, height) = (flat.width, flat.height);
    let slanted = |x: f32, y: f32| {
        flat.at(x * (1.0 + y / 1500.0) - 0.06 * y, y + 0.08 * x)
            .map(|it| (f32::from(it) * (0.9 - x / 2000.0)) as u8)
    };
    let ruled = |x: f32, y: f32| if x % 40.0 < 1.0 || y % 40.0 < 1.0 { [90; 3] } else { [255; 3] };
    for colour in [&slanted as &dyn Fn(f32, f32) -> Rgb, &ruled] {
        let pixels = (0..width * height)
            .map(|at| colour((at % width) as f32, (at / width) as f32))
            .collect();
        assert_eq!(read(&Bitmap { width, height, pixels }).err().as_deref(), Some(NO_BOARD));
    }
}

#[test]
fn a_file_that_cannot_be_read_is_refused_by_its_cause() {
    let puzzle = &boards()[0];
    let whole = samples::png(&Style::numbered(0).draw(puzzle, &Cats::start(puzzle)));
    assert!(Bitmap::decode(&whole).is_ok());
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 6000, 5000).write_header());
    for (bytes, cause) in [
        (&whole[..whole.len() / 2], "cut short"),
        (&huge, "25 megapixels"),
        (&[&whole[..], &vec![0; bitmap::MAX_BYTES]].concat(), "10 MB"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"\xff\xd8\xff\xe0", "damaged"),
        (b"RIFF\0\0\0\0WEBP", "damaged"),
        (b"AABB", "not a picture"),
    ] {
        let error = Bitmap::decode(bytes).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
