//! The notations of Star Battle programs: puzz.link URLs, pzprv3 files, SBN and `10x2.AAAB…`.

use super::checked_size;
use crate::games::cats::Cats;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::geometry::Map;
use crate::puzzle::{Formats, words};

const MARKS_IGNORED: &str = "The player’s marks that follow the regions were ignored.";
const SBN_DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

fn from_labels<L: PartialEq>(size: usize, quota: usize, labels: &[L]) -> Result<Puzzle, String> {
    let puzzle = Puzzle::new(size, labels, &[]).and_then(|puzzle| puzzle.with_cats(quota, &[]));
    puzzle.map_err(|flaw| flaw.to_string())
}

/// For each cell, the first cell of its region. `is_wall` takes two neighbours, the earlier first.
fn regions_within(size: usize, is_wall: impl Fn(usize, usize) -> bool) -> Vec<Option<usize>> {
    let map = Map::blank(size);
    let mut regions = vec![None; map.area()];
    for start in 0..map.area() {
        let mut frontier = vec![start];
        while let Some(cell) = frontier.pop() {
            if regions[cell].is_none() {
                regions[cell] = Some(start);
                frontier.extend(
                    map.beside(cell).filter(|&next| !is_wall(cell.min(next), cell.max(next))),
                );
            }
        }
    }
    regions
}

/// Whether there is a wall `stride` cells on from each of `cells`.
fn walls(map: &Map, stride: usize, cells: impl Iterator<Item = usize>) -> Vec<bool> {
    cells.map(|cell| map.region_of(cell) != map.region_of(cell + stride)).collect()
}

/// The walls between each cell and the next in its row, row by row.
fn vertical_walls(map: &Map) -> Vec<bool> {
    walls(map, 1, (0..map.area()).filter(|cell| cell % map.size + 1 < map.size))
}

/// A digit of `width` bits, the highest first.
fn digit(bits: &[bool], width: usize) -> usize {
    (0..width).fold(0, |digit, at| digit << 1 | usize::from(bits.get(at) == Some(&true)))
}

fn square(source: &str, cols: &str, rows: &str) -> Result<usize, String> {
    checked_size(cols.parse().ok().filter(|_| cols == rows).ok_or_else(|| {
        let (cols, rows) = (words::quoted(cols), words::quoted(rows));
        format!("The board must be square, but the {source} has {cols} columns and {rows} rows.")
    })?)
}

fn stars(source: &str, text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| {
        format!("The {source} has {} where the number of stars should be.", words::quoted(text))
    })
}

/// What follows the genre in a puzz.link URL, whether that opens the player or the editor.
pub fn puzz_link_in(text: &str) -> Option<&str> {
    let (mode, rest) = text.split_once("?starbattle")?.1.split_once('/')?;
    let link = rest.split(|c: char| c.is_whitespace() || c == '#').next()?;
    ["", "_edit", "_play"].contains(&mode).then_some(link)
}

/// Reads `COLS/ROWS/STARS/DATA`, whose data is the walls between cells, five to a character.
pub fn read_puzz_link(link: &str) -> Result<Puzzle, String> {
    let [cols, rows, quota, data, ..] = link.split('/').collect::<Vec<_>>()[..] else {
        return Err("The link must end in starbattle/COLUMNS/ROWS/STARS/DATA.".to_owned());
    };
    let (quota, size) = (stars("link", quota)?, square("link", cols, rows)?);
    let digits = (data.chars())
        .map(|c| c.to_digit(32).ok_or(c))
        .collect::<Result<Vec<u32>, char>>()
        .map_err(|c| format!("The link has a stray {}.", words::quoted(&c.to_string())))?;
    let half = (size * (size - 1)).div_ceil(5);
    if digits.len() != 2 * half {
        let (found, needed) = (digits.len(), 2 * half);
        return Err(format!(
            "The link's data has {found} characters, but its size needs {needed}."
        ));
    }
    let regions = regions_within(size, |cell, next| {
        let bit = if next == cell + 1 { cell - cell / size } else { 5 * half + cell };
        digits[bit / 5] >> (4 - bit % 5) & 1 == 1
    });
    from_labels(size, quota, &regions).map_err(|flaw| match quota {
        1 => flaw,
        _ => format!("The link is no {quota}-star board that can be played. {flaw}"),
    })
}

pub fn puzz_link(Puzzle { map, .. }: &Puzzle) -> String {
    let (size, quota) = (map.size, map.quota);
    let packed = |walls: Vec<bool>| -> String {
        walls.chunks(5).filter_map(|five| char::from_digit(digit(five, 5) as u32, 32)).collect()
    };
    let (across, down) =
        (packed(vertical_walls(map)), packed(walls(map, size, 0..map.area() - size)));
    format!("https://puzz.link/p?starbattle/{size}/{size}/{quota}/{across}{down}")
}

/// Reads what follows `pzprv3`: the genre, rows, columns, stars, the number of regions and each
/// cell's region. A player's marks come after that.
pub fn read_pzprv3(text: &str, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
    let items: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || c == '/')
        .filter(|item| !item.is_empty())
        .collect();
    let [_version, genre, rows, cols, quota, _regions, ref cells @ ..] = items[..] else {
        return Err("The pzprv3 file is cut short before its regions.".to_owned());
    };
    if genre != "starbattle" {
        return Err(format!(
            "The pzprv3 file holds {}, and not “starbattle”.",
            words::quoted(genre)
        ));
    }
    let (quota, size) = (stars("file", quota)?, square("file", cols, rows)?);
    let labels: Vec<usize> = cells.iter().map_while(|cell| cell.parse().ok()).collect();
    if labels.len() != size * size {
        let (found, needed) = (labels.len(), size * size);
        return Err(format!(
            "The pzprv3 file gives the regions of {found} cells, but its size needs {needed}."
        ));
    }
    let puzzle = from_labels(size, quota, &labels)?;
    if cells[labels.len()..].iter().any(|&mark| mark != ".") {
        warnings.push(MARKS_IGNORED.to_owned());
    }
    Ok(puzzle)
}

/// Reads the first word of a text or a URL that opens as SBN or `10x2.AAAB…` does, if any.
pub fn read_word(text: &str, warnings: &mut Vec<String>) -> Option<Result<Puzzle, String>> {
    let words = text.split(|c: char| c.is_whitespace() || "=&#/?:,;()<>[]`\"'“”".contains(c));
    let mut read = words.filter_map(|word| read_dotted(word).or_else(|| read_sbn(word, warnings)));
    let first = read.next()?;
    Some(match (first, read.find_map(Result::ok)) {
        (Ok(one), Some(other)) if Cats::encode(&one) != Cats::encode(&other) => {
            Err("The text holds several puzzles. Give one at a time.".to_owned())
        }
        (first, _) => first,
    })
}

/// Reads `10x2.AAAB…`, perhaps with a further `.suffix`; `None` if the word does not open like that.
fn read_dotted(word: &str) -> Option<Result<Puzzle, String>> {
    let mut parts = word.split('.');
    let (size, quota) = parts.next()?.split_once(['x', 'X', '×'])?;
    let (size, quota): (usize, usize) = (size.parse().ok()?, quota.parse().ok()?);
    let labels: Vec<char> = parts.next().filter(|cells| !cells.is_empty())?.chars().collect();
    Some(checked_size(size).and_then(|size| match (labels.len(), size * size) {
        (found, needed) if found == needed => from_labels(size, quota, &labels),
        (found, needed) => Err(format!(
            "After “{size}x{quota}.” come {found} cells, but that size needs {needed}."
        )),
    }))
}

/// Reads SBN: the side twice, the stars, a flag letter, and the walls, six to a character and
/// padded at the front. A player's marks may follow. `None` if the word does not open like that.
fn read_sbn(word: &str, warnings: &mut Vec<String>) -> Option<Result<Puzzle, String>> {
    let [side, again, quota @ b'0'..=b'9', flag, _, ..] = *word.as_bytes() else { return None };
    let size = SBN_DIGITS.find(char::from(side))?;
    (side == again && flag.is_ascii_alphabetic()).then(|| {
        let puzzle = read_sbn_walls(checked_size(size)?, usize::from(quota - b'0'), &word[4..])?;
        if word.trim_end_matches(['.', '!']).len() > 4 + sbn_length(size) {
            warnings.push(MARKS_IGNORED.to_owned());
        }
        Ok(puzzle)
    })
}

/// How many characters the walls take.
fn sbn_length(size: usize) -> usize {
    (2 * size * (size - 1)).div_ceil(6)
}

fn read_sbn_walls(size: usize, quota: usize, data: &str) -> Result<Puzzle, String> {
    let (half, needed) = (size * (size - 1), sbn_length(size));
    let digits = (data.chars().take(needed))
        .map(|c| SBN_DIGITS.find(c).ok_or(c))
        .collect::<Result<Vec<usize>, char>>()
        .map_err(|c| format!("The SBN has a stray {}.", words::quoted(&c.to_string())))?;
    if digits.len() < needed {
        let found = digits.len();
        return Err(format!(
            "The SBN has {found} characters of borders, but its size needs {needed}."
        ));
    }
    let regions = regions_within(size, |cell, next| {
        let (row, col) = (cell / size, cell % size);
        let wall =
            if next == cell + 1 { row * (size - 1) + col } else { half + col * (size - 1) + row };
        let bit = 6 * needed - 2 * half + wall;
        digits[bit / 6] >> (5 - bit % 6) & 1 == 1
    });
    from_labels(size, quota, &regions)
}

pub fn sbn(Puzzle { map, .. }: &Puzzle) -> String {
    let size = map.size;
    let by_columns = (0..size).flat_map(|col| (0..size - 1).map(move |row| row * size + col));
    let walls = [vertical_walls(map), walls(map, size, by_columns)].concat();
    let padded = [vec![false; walls.len().next_multiple_of(6) - walls.len()], walls].concat();
    let letter = |value: usize| char::from(SBN_DIGITS.as_bytes()[value]);
    let data: String = padded.chunks(6).map(|six| letter(digit(six, 6))).collect();
    format!("{0}{0}{1}W{data}", letter(size), map.quota)
}
