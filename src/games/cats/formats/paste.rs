//! Reads a grid of region labels from the many forms in which people type and paste one.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

use super::quota;
use crate::games::cats::model::geometry::MAX_SIZE;
use crate::games::cats::model::{Flaw, MIN_SIZE, Puzzle, smallest_size};
use crate::puzzle::words;

/// A row of labels, and the line of the text that it stood on.
pub struct Row {
    pub labels: Vec<String>,
    pub line: Option<usize>,
}

/// The labels of one row: split at its separators, or letter by letter if it has none.
pub fn labels(text: &str) -> Vec<String> {
    let is_mark = |c: char| matches!(c, ',' | ';' | '\t' | '|');
    let is_wrapping = |c: char| c.is_whitespace() || "\"'“”‘’[]\u{200b}\u{feff}".contains(c);
    let text = text.trim_matches(|c| is_wrapping(c) || is_mark(c));
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return text.chars().map(String::from).collect();
    }
    let parts: Vec<&str> = if text.contains(is_mark) {
        text.split(is_mark).collect()
    } else if text.contains(char::is_whitespace) {
        text.split_whitespace().collect()
    } else {
        text.graphemes(true).collect()
    };
    // An emoji may come with or without the selector that asks for its coloured form.
    let tidy = |part: &str| part.trim_matches(is_wrapping).replace(['\u{fe0f}', '\u{fe0e}'], "");
    parts.into_iter().map(tidy).filter(|label| !label.is_empty()).collect()
}

/// A `#` comment, as against a row of colours written like `#ffcc00`.
pub fn is_comment(line: &str) -> bool {
    let is_colour = |label: &String| label.len() > 1 && label.starts_with('#');
    let is_row = |labels: Vec<String>| labels.len() >= MIN_SIZE && labels.iter().all(is_colour);
    line.trim_start().starts_with('#') && !is_row(labels(line))
}

fn rows_of(text: &str) -> Vec<Row> {
    let (mut rows, is_one_line) = (Vec::new(), !text.trim().contains(['\n', '\r']));
    for (line, text) in (1..).zip(text.split(['\n', '\r'])).filter(|(_, text)| !is_comment(text)) {
        let is_whole_board = text.matches('/').count() >= MIN_SIZE - 1 || is_one_line;
        for part in text.split(|c| c == '/' && is_whole_board) {
            rows.push(Row { labels: labels(part), line: Some(line) });
        }
    }
    rows.retain(|row| !row.labels.is_empty());
    rows
}

/// The text above a closing grid of marks, and that grid's signs.
pub fn split_marks(text: &str) -> Option<(String, Vec<String>)> {
    let text = text.replace("\r\n", "\n");
    let marks = take_marks(&mut rows_of(&text));
    let above: Vec<&str> = text.split(['\n', '\r']).take(marks.first()?.line? - 1).collect();
    Some((above.join("\n"), marks.into_iter().flat_map(|row| row.labels).collect()))
}

/// The puzzle, and whether the text states its number of stars.
pub fn read_plain(text: &str, warnings: &mut Vec<String>) -> Result<(Puzzle, bool), String> {
    let text = text.replace("\r\n", "\n");
    let mut rows = rows_of(&text);
    let marks = take_marks(&mut rows);
    // One long line, under a title or a size at most, is a flat list.
    let (puzzle, grid) = if let Some(last) = rows.last().filter(|_| rows.len() < MIN_SIZE)
        && last.labels.len() >= MIN_SIZE * MIN_SIZE
        && rows.iter().filter(|row| row.labels.len() == last.labels.len()).count() == 1
    {
        (read_flat(&last.labels)?, &rows[rows.len() - 1..])
    } else {
        let grid = without_headings(&rows);
        (read_rows(grid)?, grid)
    };
    let is_heading =
        |&(line, _): &(usize, &str)| grid.iter().chain(&marks).all(|row| row.line != Some(line));
    let lines = (1..).zip(text.split(['\n', '\r']));
    let headings: Vec<&str> = lines.filter(is_heading).map(|(_, text)| text).collect();
    let quota = quota::stated(puzzle.size(), &headings, &headings)?;
    let is_stated = quota::is_stated(puzzle.size(), &headings);
    if !is_stated && puzzle.size() >= smallest_size(2) {
        warnings.extend(quota::doubt(&headings));
    }
    if let Some(line) = marks.first().and_then(|row| row.line) {
        warnings.push(format!("The player’s marks, from line {line} on, were ignored."));
    }
    Ok((puzzle.with_cats(quota, &[]).map_err(|flaw| flaw.to_string())?, is_stated))
}

/// Takes off a second grid that follows the regions and shows an answer or a player's marks. It has
/// too few labels to be a board.
fn take_marks(rows: &mut Vec<Row>) -> Vec<Row> {
    let width = usual_width(rows);
    let start = rows.len().saturating_sub(width);
    let labels: HashSet<&String> = rows[start..].iter().flat_map(|row| &row.labels).collect();
    let is_grid = start >= width && rows[start..].iter().all(|row| row.labels.len() == width);
    if is_grid && width >= MIN_SIZE && labels.len() < MIN_SIZE {
        rows.split_off(start)
    } else {
        Vec::new()
    }
}

pub fn read_flat(labels: &[String]) -> Result<Puzzle, String> {
    let size = labels.len().isqrt();
    if size * size != labels.len() || size == 0 {
        let cells = words::count(labels.len(), "cell");
        return Err(format!(
            "The list has {cells}, which is not a square number of rows and columns."
        ));
    }
    let rows: Vec<Row> =
        labels.chunks(size).map(|row| Row { labels: row.to_vec(), line: None }).collect();
    read_rows(&rows)
}

/// The commonest length of a row.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.labels.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Drops titles, size lines and notes from either end, while there are too many rows for a square.
fn without_headings(mut rows: &[Row]) -> &[Row] {
    let width = usual_width(rows);
    if width > MAX_SIZE || rows.len() > 3 * MAX_SIZE {
        return rows;
    }
    // A row of the board has about its width, and shares most of its labels with other rows.
    let is_heading = |row: &Row, others: &[Row]| {
        let is_known = |label: &&String| {
            others
                .iter()
                .flat_map(|row| row.labels.iter().take(MAX_SIZE))
                .any(|other| other == *label)
        };
        row.labels.len().abs_diff(width) > 1
            || 2 * row.labels.iter().filter(is_known).count() < row.labels.len()
    };
    while rows.len() > width {
        rows = match rows {
            [first, rest @ ..] if first.labels.len() != width && is_heading(first, rest) => rest,
            [rest @ .., last] if last.labels.len() != width && is_heading(last, rest) => rest,
            [first, rest @ ..] if is_heading(first, rest) => rest,
            _ => break,
        };
    }
    rows
}

pub fn read_rows(rows: &[Row]) -> Result<Puzzle, String> {
    let (size, width) = (rows.len(), usual_width(rows));
    if size == 0 {
        return Err("The puzzle is empty: it has no rows.".to_owned());
    }
    if size > MAX_SIZE && width > MAX_SIZE {
        return Err(Flaw::Size(size).to_string());
    }
    if let Some((number, row)) = (1..).zip(rows).find(|(_, row)| row.labels.len() != width) {
        let line = row.line.filter(|&line| line != number).map(|line| format!(" (line {line})"));
        let (line, cells) = (line.unwrap_or_default(), words::count(row.labels.len(), "cell"));
        return Err(format!("Row {number}{line} has {cells}, but the other rows have {width}."));
    }
    if size != width {
        let (rows, cells) = (words::count(size, "row"), words::count(width, "cell"));
        return Err(format!("The board must be square, but it has {rows} of {cells}."));
    }
    let exact: Vec<&String> = rows.iter().flat_map(|row| &row.labels).collect();
    let folded = || exact.iter().map(|label| label.to_lowercase()).collect::<Vec<_>>();
    // Letter case matters in some files and not in others; the right reading gives n regions.
    let read = Puzzle::new(size, &exact, &[]).or_else(|flaw| match flaw {
        Flaw::Regions { .. } => Puzzle::new(size, &folded(), &[]).map_err(|_| flaw),
        _ => Err(flaw),
    });
    read.map_err(|flaw| match flaw {
        Flaw::Regions { .. } => format!("{flaw} {}", census(&exact)),
        _ => flaw.to_string(),
    })
}

/// The regions found, smallest first, since a stray label is the likeliest fault.
fn census(labels: &[&String]) -> String {
    let mut sorted = labels.to_vec();
    sorted.sort_unstable();
    let mut regions: Vec<&[&String]> = sorted.chunk_by(|a, b| a == b).collect();
    regions.sort_by_key(|cells| cells.len());
    let named = regions.iter().map(|cells| {
        format!("{} ({})", words::quoted(cells[0]), words::count(cells.len(), "cell"))
    });
    format!("They are {}.", words::short_list(named, MAX_SIZE))
}
