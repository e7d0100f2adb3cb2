//! Which form a text is in, and codes.

mod json;
pub mod paste;
mod quota;
pub mod star_battle;

use serde_json::Value;

use super::Cats;
use super::model::geometry::MAX_SIZE;
use super::model::palette::{self, PALETTE};
use super::model::{Flaw, MIN_SIZE, Puzzle, smallest_size};
use crate::puzzle::cell::Cell;
use crate::puzzle::code::{self, Reader, Writer, bits_for};
use crate::puzzle::{Formats, words};

const VERSION: char = '1';
/// For a quota above one.
const MULTI_VERSION: char = '2';
const SIZE_BITS: u32 = 5;
const QUOTA_BITS: u32 = 3;

impl Formats for Cats {
    const JSON_KEYS: &[&str] = json::KEYS;

    fn read(text: &str, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
        let lines = text.lines().map(|line| if paste::is_comment(line) { "" } else { line });
        let bare = lines.collect::<Vec<_>>().join("\n");
        if let Some(link) = star_battle::puzz_link_in(&bare) {
            return star_battle::read_puzz_link(link);
        }
        if bare.trim_start().starts_with("pzprv3") {
            return star_battle::read_pzprv3(text, warnings);
        }
        // A row of labels can open as SBN does, so a grid goes first.
        read_grid(text, &bare, warnings)
            .or_else(|error| star_battle::read_word(&bare, warnings).unwrap_or(Err(error)))
    }

    fn reads_link(link: &str) -> bool {
        star_battle::puzz_link_in(link).is_some()
            || star_battle::read_word(link, &mut Vec::new()).is_some_and(|read| read.is_ok())
    }

    fn with_context(puzzle: Puzzle, original: &str) -> Result<Puzzle, String> {
        if puzzle.quota() > 1 {
            return Ok(puzzle);
        }
        let quota = quota::stated(puzzle.size(), &[], &original.lines().collect::<Vec<_>>())?;
        let starters: Vec<Cell> = puzzle.starters.iter().map(|cat| puzzle.map.cell(cat)).collect();
        puzzle.with_cats(quota, &starters).map_err(|flaw| flaw.to_string())
    }

    fn to_json(puzzle: &Puzzle) -> Value {
        json::write(puzzle)
    }

    /// The size; for each cell 0 (the region of the cell before), 10 (that of the cell above) or
    /// 11 and its region; then, in version 2, the quota; then the number of starters and their cells.
    /// After a title comes a letter for each region's colour: `a` is the palette's first.
    fn encode(puzzle: &Puzzle) -> Option<String> {
        let (map, size) = (&puzzle.map, puzzle.size());
        let mut writer = Writer::default();
        writer.put(size, SIZE_BITS);
        for cell in 1..map.area() {
            match map.region_of(cell) {
                region if region == map.region_of(cell - 1) => writer.put(0, 1),
                region if cell >= size && region == map.region_of(cell - size) => writer.put(2, 2),
                region => {
                    writer.put(3, 2);
                    writer.put(region, bits_for(size));
                }
            }
        }
        if map.quota > 1 {
            writer.put(map.quota, QUOTA_BITS);
        }
        writer.put(puzzle.starters.len(), starter_count_bits(map.quota));
        puzzle.starters.iter().for_each(|cell| writer.put(cell, bits_for(map.area())));
        let key = writer.finish(if map.quota > 1 { MULTI_VERSION } else { VERSION });
        let Some(title) = &puzzle.title else { return Some(key) };
        let letter = |region| ('a'..).zip(&PALETTE).find(|(_, it)| *it == puzzle.colour(region));
        let colours: String = (0..size).filter_map(letter).map(|(letter, _)| letter).collect();
        Some(code::titled(&key, title, &colours))
    }

    fn decode(code: &str) -> Result<Puzzle, String> {
        let is_multi = code.starts_with(MULTI_VERSION);
        let mut reader =
            Reader::open(code::key(code), if is_multi { MULTI_VERSION } else { VERSION })?;
        let size = checked_size(reader.take(SIZE_BITS)?)?;
        let mut regions = vec![0];
        for cell in 1..size * size {
            regions.push(if reader.take(1)? == 0 {
                regions[cell - 1]
            } else if reader.take(1)? == 0 {
                regions[cell.checked_sub(size).ok_or("The code is damaged in its first row.")?]
            } else {
                reader.take(bits_for(size))?
            });
        }
        let quota = if is_multi { reader.take(QUOTA_BITS)? } else { 1 };
        let starters = (0..reader.take(starter_count_bits(quota))?)
            .map(|_| Ok(Cell::at(reader.take(bits_for(size * size))?, size)))
            .collect::<Result<Vec<_>, String>>()?;
        let puzzle = Puzzle::new(size, &regions, &[]);
        let puzzle = puzzle.and_then(|puzzle| puzzle.with_cats(quota, &starters));
        with_title_and_colours(puzzle.map_err(|flaw| flaw.to_string())?, code)
    }

    fn shape(puzzle: &Puzzle) -> String {
        let mode = ["", ", two per row", ", three per row"][puzzle.quota() - 1];
        format!("{0}×{0}{mode}", puzzle.size())
    }
}

fn with_title_and_colours(puzzle: Puzzle, code: &str) -> Result<Puzzle, String> {
    let Some((_, letters)) = code.rsplit_once(code::SEPARATOR) else { return Ok(puzzle) };
    let title = code::title(code).ok_or_else(|| {
        format!("The code's title is not plain words of up to {} letters.", code::LONGEST_TITLE)
    })?;
    let colours = letters.bytes().map(|letter| PALETTE.get(usize::from(letter.checked_sub(b'a')?)));
    let colours = palette::one_each(colours, puzzle.size())
        .ok_or("The code is cut short, or has no colour of its own for each region.")?;
    let map = puzzle.map.clone();
    Ok(puzzle.painted(|cell| colours[map.region_of(cell)]).titled(&title))
}

fn starter_count_bits(quota: usize) -> u32 {
    SIZE_BITS + u32::from(quota > 1)
}

/// A grid as JSON or as plain text. `bare` is `text` without its comments.
fn read_grid(text: &str, bare: &str, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
    let (puzzle, is_stated) = match json::embedded(bare) {
        Some(Ok(value)) => return json::read(&value, text, warnings),
        // Brackets may also stand round each row, or in a title.
        Some(Err(error)) if bare.contains('{') => {
            paste::read_plain(text, warnings).map_err(|_| error)?
        }
        _ => paste::read_plain(text, warnings)?,
    };
    Ok(if is_stated { puzzle } else { quota::implied(puzzle, warnings) })
}

/// The rows, under a line that gives the quota if the board is large enough for another.
pub fn plain_text(puzzle: &Puzzle) -> String {
    let title = format!("{0}x{0}, {1}\n", puzzle.size(), words::count(puzzle.quota(), "star"));
    (if puzzle.size() >= smallest_size(2) { title } else { String::new() })
        + &rows(puzzle).join("\n")
}

fn rows(puzzle: &Puzzle) -> Vec<String> {
    let size = puzzle.size();
    (0..size).map(|row| (0..size).map(|col| puzzle.letter_at(row * size + col)).collect()).collect()
}

fn checked_size(size: usize) -> Result<usize, String> {
    if (MIN_SIZE..=MAX_SIZE).contains(&size) { Ok(size) } else { Err(Flaw::Size(size).to_string()) }
}
