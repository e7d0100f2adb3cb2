//! JSON, puzz.link URLs and codes. Plain grids are read in `paste`.

mod paste;

use serde_json::{Value, json};

use super::Cats;
use super::model::geometry::{MAX_SIZE, Map};
use super::model::{Flaw, MIN_SIZE, Puzzle};
use crate::puzzle::cell::Cell;
use crate::puzzle::code::{Reader, Writer, bits_for};
use crate::puzzle::input::{self, whole_number};
use crate::puzzle::{Formats, words};
use paste::Row;

const VERSION: char = '1';
const SIZE_BITS: u32 = 5;
const GRID_KEYS: [&str; 3] = ["colorRegions", "regions", "rows"];

impl Formats for Cats {
    fn parse(text: &str) -> Result<Puzzle, String> {
        let lines = text.lines().map(|line| if paste::is_comment(line) { "" } else { line });
        let bare = lines.collect::<Vec<_>>().join("\n");
        if let Some((_, link)) = bare.split_once("?starbattle/") {
            return read_puzz_link(link.split_whitespace().next().unwrap_or_default());
        }
        match embedded_json(&bare) {
            Some(Ok(value)) => read_json(&value),
            // Brackets may also stand round each row, or in a title.
            Some(Err(error)) if bare.contains('{') => paste::read_plain(text).map_err(|_| error),
            _ => paste::read_plain(text),
        }
    }

    fn to_json(puzzle: &Puzzle) -> Value {
        let mut json = json!({ "rows": rows(puzzle) });
        if !puzzle.starters.is_empty() {
            let cells = puzzle.starters.iter().map(|cell| puzzle.map.cell(cell));
            json["starters"] = cells.map(|cell| json!([cell.row, cell.col])).collect();
        }
        json
    }

    /// The size; for each cell 0 (the region of the cell before), 10 (that of the cell above) or
    /// 11 and its region; then the number of starters and their cells.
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
        writer.put(puzzle.starters.len(), SIZE_BITS);
        puzzle.starters.iter().for_each(|cell| writer.put(cell, bits_for(map.area())));
        Some(writer.finish(VERSION))
    }

    fn decode(code: &str) -> Result<Puzzle, String> {
        let mut reader = Reader::open(code, VERSION)?;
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
        let starters = (0..reader.take(SIZE_BITS)?)
            .map(|_| Ok(Cell::at(reader.take(bits_for(size * size))?, size)))
            .collect::<Result<Vec<_>, String>>()?;
        Puzzle::new(size, &regions, &starters).map_err(|flaw| flaw.to_string())
    }

    fn shape(puzzle: &Puzzle) -> String {
        format!("{0}×{0}", puzzle.size())
    }
}

pub fn rows(puzzle: &Puzzle) -> Vec<String> {
    let size = puzzle.size();
    (0..size).map(|row| (0..size).map(|col| puzzle.letter_at(row * size + col)).collect()).collect()
}

/// The reverse of `read_puzz_link`.
pub fn puzz_link(puzzle: &Puzzle) -> String {
    let (map, size) = (&puzzle.map, puzzle.size());
    let packed = |stride: usize, cells: &mut dyn Iterator<Item = usize>| -> String {
        let walls: Vec<bool> =
            cells.map(|cell| map.region_of(cell) != map.region_of(cell + stride)).collect();
        let digit = |five: &[bool]| {
            five.iter().zip([16, 8, 4, 2, 1]).map(|(&wall, bit)| u32::from(wall) * bit).sum()
        };
        walls.chunks(5).filter_map(|five| char::from_digit(digit(five), 32)).collect()
    };
    let across = packed(1, &mut (0..map.area()).filter(|cell| cell % size + 1 < size));
    let down = packed(size, &mut (0..map.area() - size));
    format!("https://puzz.link/p?starbattle/{size}/{size}/1/{across}{down}")
}

fn checked_size(size: usize) -> Result<usize, String> {
    if (MIN_SIZE..=MAX_SIZE).contains(&size) { Ok(size) } else { Err(Flaw::Size(size).to_string()) }
}

/// The JSON in a text that may have a title or source code round it; `None` if it has no bracket.
fn embedded_json(text: &str) -> Option<Result<Value, String>> {
    let (start, end) = (text.find(['{', '['])?, text.rfind(['}', ']']).unwrap_or(0));
    // Blank lines stand in for what comes before, so that an error names the right line.
    let blank = "\n".repeat(text[..start].matches('\n').count());
    let whole = input::loose_json(&(blank + text.get(start..=end).unwrap_or(&text[start..])));
    Some(whole.or_else(|error| {
        // Source code may hold much that is not data, but its grid is. Starters must not be lost.
        let key = GRID_KEYS[..2].iter().find_map(|key| text.find(key));
        let grid =
            key.filter(|_| !text.contains("starters")).and_then(|at| first_array(&text[at..]));
        grid.and_then(|grid| input::loose_json(grid).ok()).ok_or(error)
    }))
}

fn first_array(text: &str) -> Option<&str> {
    let text = &text[text.find('[')?..];
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    })?;
    text.get(..=end)
}

fn read_json(value: &Value) -> Result<Puzzle, String> {
    let keyed = GRID_KEYS.iter().find_map(|key| value.get(key)?.as_array());
    let grid = (value.as_array().or(keyed))
        .ok_or("The JSON has no list of rows under “rows”, “regions” or “colorRegions”.")?;
    let starters = read_starters(&value["starters"])?;
    let label = |value: &Value| match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        _ => None,
    };
    // No board has more rows than this, so a longer list of plain values is a list of cells.
    let is_cell =
        |value: &Value| value.as_str().is_none_or(|text| text.chars().count() < grid.len());
    if grid.len() >= MIN_SIZE * MIN_SIZE
        && grid.len().isqrt().pow(2) == grid.len()
        && grid.iter().filter(|value| is_cell(value)).count() > grid.len() / 2
        && let Some(labels) = grid.iter().map(label).collect::<Option<Vec<_>>>()
    {
        return paste::read_flat(&labels, &starters);
    }
    let read_row = |(number, row): (usize, &Value)| {
        let labels = match row {
            Value::String(text) => Some(paste::labels(text)),
            _ => row.as_array().and_then(|cells| cells.iter().map(label).collect()),
        };
        (labels.map(|labels| Row { labels, line: None }))
            .ok_or_else(|| format!("Row {number} must be text, or a list of letters or numbers."))
    };
    paste::read_rows(&(1..).zip(grid).map(read_row).collect::<Result<Vec<_>, _>>()?, &starters)
}

fn read_starters(value: &Value) -> Result<Vec<Cell>, String> {
    let cell = |pair: &Value| match &pair.as_array()?[..] {
        [row, col] => Some(Cell { row: whole_number(row)?, col: whole_number(col)? }),
        _ => None,
    };
    let cells = match value {
        Value::Null => Some(Vec::new()),
        _ => value.as_array().and_then(|pairs| pairs.iter().map(cell).collect()),
    };
    cells.ok_or_else(|| {
        "“starters” must be a list of [row, column] pairs, counted from 0.".to_owned()
    })
}

/// Reads `COLS/ROWS/STARS/DATA`, whose data is the walls between cells, five to a character.
fn read_puzz_link(link: &str) -> Result<Puzzle, String> {
    let [cols, rows, stars, data, ..] = link.split('/').collect::<Vec<_>>()[..] else {
        return Err("The link must end in starbattle/COLUMNS/ROWS/STARS/DATA.".to_owned());
    };
    if stars != "1" {
        let stars = words::quoted(stars);
        return Err(format!("The link asks for {stars} stars in each row, but Cats has one."));
    }
    let size = (cols.parse().ok().filter(|_| cols == rows)).ok_or_else(|| {
        let (cols, rows) = (words::quoted(cols), words::quoted(rows));
        format!("The board must be square, but the link has {cols} columns and {rows} rows.")
    })?;
    let size = checked_size(size)?;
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
    let is_wall = |a: usize, b: usize| {
        let cell = a.min(b);
        let bit = if a.abs_diff(b) == 1 { cell - cell / size } else { 5 * half + cell };
        digits[bit / 5] >> (4 - bit % 5) & 1 == 1
    };
    let map = Map::blank(size);
    let mut regions = vec![None; map.area()];
    for start in 0..map.area() {
        let mut frontier = vec![start];
        while let Some(cell) = frontier.pop() {
            if regions[cell].is_none() {
                regions[cell] = Some(start);
                frontier.extend(map.beside(cell).filter(|&next| !is_wall(cell, next)));
            }
        }
    }
    Puzzle::new(size, &regions, &[]).map_err(|flaw| flaw.to_string())
}
