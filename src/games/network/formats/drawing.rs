//! Puzzles as box-drawing characters, with a line each for the server, the clues and the walls.

use crate::games::network::model::tile::{Side, Sides};
use crate::games::network::model::{Puzzle, Setup};
use crate::puzzle::cell::Cell;
use crate::puzzle::words;

pub fn write(puzzle: &Puzzle) -> String {
    let (grid, tiles) = (puzzle.grid(), 0..puzzle.area());
    let mode = match (puzzle.allows_loops(), grid.wrap) {
        (false, false) => "bounded",
        (false, true) => "torus",
        (true, false) => "classic",
        (true, true) => "classic torus",
    };
    let mut lines = vec![mode.to_owned()];
    let glyphs = |row: &[Sides]| row.iter().map(|pipes| pipes.glyph(false)).collect::<String>();
    lines.extend(puzzle.tiles().chunks(grid.cols).map(glyphs));
    let name = |tile| puzzle.cell(tile).to_string();
    let server = Some(puzzle.server()).filter(|&tile| tile != grid.middle());
    let walls = (tiles.clone().flat_map(|tile| [(tile, Side::East), (tile, Side::South)]))
        .filter(|&(tile, side)| puzzle.walls(tile).has(side))
        .map(|(tile, side)| format!("{} {side}", name(tile)));
    let notes: [(&str, Vec<String>); 3] = [
        ("server", server.into_iter().map(name).collect()),
        ("clues", tiles.filter(|&tile| puzzle.is_fixed(tile)).map(name).collect()),
        ("walls", walls.collect()),
    ];
    for (key, list) in notes.iter().filter(|(_, list)| !list.is_empty()) {
        lines.push(format!("{key}: {}", list.join(", ")));
    }
    lines.join("\n")
}

pub fn read(text: &str) -> Result<Setup, String> {
    let rows: Vec<&str> = text.lines().filter(|line| !line.contains(':')).collect();
    let mut setup = read_tiles(&rows.join("\n"))?;
    setup.grid.checked().map_err(|flaw| flaw.to_string())?;
    setup.walls = vec![Sides::NONE; setup.tiles.len()];
    for (number, line) in (1..).zip(text.lines()) {
        if let Some((key, list)) = line.split_once(':') {
            read_note(&mut setup, key.trim(), list)
                .map_err(|flaw| format!("Line {number} {flaw}."))?;
        }
    }
    Ok(setup)
}

fn read_note(setup: &mut Setup, key: &str, list: &str) -> Result<(), String> {
    let grid = setup.grid;
    let tile = |name: &str| {
        let cell = Cell::on_board(name, grid.rows, grid.cols);
        (cell.map(|cell| cell.index(grid.cols))).ok_or_else(|| {
            format!("names {}, which is not a tile of the board", words::quoted(name))
        })
    };
    let mut parts = list.split([',', ';']).flat_map(str::split_whitespace);
    match key.to_lowercase().as_str() {
        "server" => setup.server = Some(tile(list.trim())?),
        "clues" => setup.fixed.extend(parts.map(tile).collect::<Result<Vec<_>, _>>()?),
        "walls" => {
            while let Some(name) = parts.next() {
                let (tile, word) = (tile(name)?, parts.next().unwrap_or_default());
                let side =
                    (Side::ALL.into_iter().find(|side| side.name().eq_ignore_ascii_case(word)))
                        .ok_or("needs a side after each tile, as in “walls: A1 east, B2 south”")?;
                setup.walls[tile] = setup.walls[tile].with(side);
            }
        }
        _ => {
            let key = words::quoted(key);
            return Err(format!("starts with {key}. A drawing takes server, clues and walls"));
        }
    }
    Ok(())
}

/// One box-drawing character for each tile, in rows split by `/` or by line, after any mode.
fn read_tiles(text: &str) -> Result<Setup, String> {
    let mut setup = Setup::default();
    let rows = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c.is_whitespace());
    for word in text[..text.len() - rows.len()].split_whitespace() {
        match word.to_lowercase().as_str() {
            "bounded" => {}
            "torus" => setup.grid.wrap = true,
            "classic" => setup.loops = true,
            _ => {
                let word = words::quoted(word);
                return Err(format!("{word} is not a mode. Use bounded, torus or classic."));
            }
        }
    }
    for (row, line) in (1..).zip(rows.split(['/', '\n']).filter(|line| !line.trim().is_empty())) {
        let before = setup.tiles.len();
        for glyph in line.chars().filter(|glyph| !glyph.is_whitespace()) {
            setup.tiles.push(Sides::from_glyph(glyph).ok_or_else(|| {
                let glyph = words::quoted(&glyph.to_string());
                format!("Row {row} has {glyph}, which is not a pipe such as ╷, │, ┌ or ├.")
            })?);
        }
        let (found, cols) = (setup.tiles.len() - before, setup.grid.cols);
        if row > 1 && found != cols {
            return Err(format!(
                "Row {row} has {}, but row 1 has {cols}.",
                words::count(found, "tile")
            ));
        }
        (setup.grid.rows, setup.grid.cols) = (row, found);
    }
    Ok(setup)
}
