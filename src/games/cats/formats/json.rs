//! Our own JSON, and the grids in other programs' JSON and JavaScript.

use serde_json::{Value, json};

use super::paste::{self, Row};
use super::{quota, rows};
use crate::games::cats::model::palette::{self, Colour, PALETTE, usual_name};
use crate::games::cats::model::{MIN_SIZE, Puzzle};
use crate::puzzle::cell::Cell;
use crate::puzzle::input::{self, whole_number};
use crate::puzzle::{code, words};

/// The keys of a grid come first, in the order in which they are tried.
pub const KEYS: &[&str] = &[
    "colorRegions",
    "regions",
    "rows",
    "colorGrid",
    "regionGrid",
    "grid",
    "board",
    "cells",
    "layout",
    "task",
    "colors",
    "size",
    "gridSize",
    "starters",
    "colours",
    "title",
    "stars",
    "star",
    "Stars",
    "starCount",
    "star_count",
    "numStars",
    "num_stars",
    "starsPerRow",
    "stars_per_row",
];
const GRID_KEYS: &[&str] = KEYS.split_at(11).0;

pub fn write(puzzle: &Puzzle) -> Value {
    let mut json = json!({ "rows": rows(puzzle) });
    if puzzle.quota() > 1 {
        json["stars"] = puzzle.quota().into();
    }
    if !puzzle.starters.is_empty() {
        let cells = puzzle.starters.iter().map(|cell| puzzle.map.cell(cell));
        json["starters"] = cells.map(|cell| json!([cell.row, cell.col])).collect();
    }
    if let Some(colours) = puzzle.own_colours() {
        json["colours"] = colours.iter().map(|colour| colour.name).collect();
    }
    if let Some(title) = &puzzle.title {
        json["title"] = title.as_str().into();
    }
    json
}

/// The JSON in a text that may have a title or source code round it; `None` if it has no bracket.
pub fn embedded(text: &str) -> Option<Result<Value, String>> {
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

/// `text` is what `value` was found in, which may give the quota in a title or in source code.
pub fn read(value: &Value, text: &str, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
    let puzzle = read_regions(value, warnings)?;
    let size = puzzle.size();
    let quota = read_quota(value, text, size, warnings)?;
    let puzzle = puzzle.with_cats(quota, &read_starters(&value["starters"])?);
    let mut puzzle = puzzle.map_err(|flaw| flaw.to_string())?;
    match value["title"].as_str().filter(|title| code::is_title(title)) {
        Some(title) => puzzle = puzzle.titled(title),
        None if value["title"].is_null() => {}
        None => warnings.push(format!(
            "“title” was ignored, since it is not plain words of up to {} letters.",
            code::LONGEST_TITLE
        )),
    }
    for key in ["size", "gridSize"] {
        if whole_number::<usize>(&value[key]).is_some_and(|stated| stated != size) {
            warnings.push(format!("“{key}” was ignored, since the grid has {size} rows."));
        }
    }
    let Some(colours) = read_colours(&value["colours"], size) else {
        if !value["colours"].is_null() {
            warnings.push(format!(
                "“colours” was ignored, since it is no list of {size} different colours of ours."
            ));
        }
        return Ok(puzzle);
    };
    let map = puzzle.map.clone();
    Ok(puzzle.painted(|cell| colours[map.region_of(cell)]))
}

fn read_quota(
    value: &Value,
    text: &str,
    size: usize,
    warnings: &mut Vec<String>,
) -> Result<usize, String> {
    let (mut counts, mut has_key) = (Vec::new(), false);
    let entries = value.as_object().into_iter().flatten();
    for (key, stars) in entries.filter(|(key, _)| quota::is_key(key)) {
        let key = words::quoted(key);
        has_key = true;
        // Some programs keep the answer there.
        if stars.is_null() || stars.as_array().is_some_and(|list| list.len() >= size) {
            warnings.push(format!("{key} holds no number of stars, and was ignored."));
        } else {
            let error = || format!("{key} must be 1, 2 or 3: the cats in each row.");
            counts.push(whole_number(stars).ok_or_else(error)?);
        }
    }
    if has_key {
        return quota::agreed(counts);
    }
    let before = text.split(['{', '[']).next().unwrap_or_default();
    let lines = |text| str::lines(text).collect::<Vec<_>>();
    quota::stated(size, &lines(before), &lines(text))
}

/// One for each region, in the order in which the regions first appear.
fn read_colours(value: &Value, size: usize) -> Option<Vec<&'static Colour>> {
    let colour = |name: &Value| {
        let name = usual_name(name.as_str()?);
        PALETTE.iter().find(|colour| colour.name == name)
    };
    palette::one_each(value.as_array()?.iter().map(colour), size)
}

fn read_regions(value: &Value, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
    let keyed = GRID_KEYS.iter().find_map(|key| value.get(key)?.as_array());
    let text = GRID_KEYS.iter().find_map(|key| value.get(key)?.as_str());
    if let (None, Some(text)) = (keyed, text) {
        return Ok(paste::read_plain(text, warnings)?.0);
    }
    let grid = (value.as_array().or(keyed))
        .ok_or("The JSON has no list of rows under “rows”, “regions” or “colorRegions”.")?;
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
        return paste::read_flat(&labels);
    }
    let read_row = |(number, row): (usize, &Value)| {
        let labels = match row {
            Value::String(text) => Some(paste::labels(text)),
            // LinkedIn's Queens wraps each row in an object.
            _ => (row.get("colors").unwrap_or(row).as_array())
                .and_then(|cells| cells.iter().map(label).collect()),
        };
        (labels.map(|labels| Row { labels, line: None }))
            .ok_or_else(|| format!("Row {number} must be text, or a list of letters or numbers."))
    };
    paste::read_rows(&(1..).zip(grid).map(read_row).collect::<Result<Vec<_>, _>>()?)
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
