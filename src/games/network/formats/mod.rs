//! Puzzles as JSON, as drawings and as codes.

pub mod drawing;
pub mod net_id;

use serde_json::{Map, Value, json};

use super::Network;
use super::model::tile::{Side, Sides};
use super::model::{Grid, Mode, Puzzle, Setup};
use crate::puzzle::code::{Reader, Writer, bits_for};
use crate::puzzle::input::{self, whole_number};
use crate::puzzle::{Formats, words};

const VERSION: char = '1';
const SIDE_BITS: u32 = 5;

impl Formats for Network {
    const JSON_KEYS: &[&str] =
        &["rows", "cols", "wrap", "tiles", "server", "fixed", "loops", "walls", "puzzle"];

    fn reads_link(link: &str) -> bool {
        link.split_once('#')
            .is_some_and(|(_, id)| id.starts_with(|first: char| first.is_ascii_digit()))
    }

    fn read(text: &str, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
        let text = without_comments(text);
        let setup = if input::is_json(&text) {
            from_json(&with_size(input::loose_json(&text)?, warnings))?
        } else if text.chars().any(|letter| Sides::from_glyph(letter).is_some()) {
            drawing::read(&text)?
        } else {
            net_id::read(&text)?
        };
        Puzzle::new(setup).map_err(|flaw| flaw.to_string())
    }

    fn to_json(puzzle: &Puzzle) -> Value {
        let (grid, fixed) = (puzzle.grid(), fixed(puzzle));
        let mut json = Map::new();
        let mut put = |key: &str, value: Value| json.insert(key.to_owned(), value);
        put("rows", grid.rows.into());
        put("cols", grid.cols.into());
        put("wrap", grid.wrap.into());
        put("tiles", masks(puzzle.tiles().iter().copied()));
        if puzzle.server() != grid.middle() {
            put("server", puzzle.server().into());
        }
        if !fixed.is_empty() {
            put("fixed", fixed.into());
        }
        if puzzle.allows_loops() {
            put("loops", true.into());
        }
        if puzzle.has_walls() {
            put("walls", masks((0..puzzle.area()).map(|tile| puzzle.walls(tile))));
        }
        Value::Object(json)
    }

    fn encode(puzzle: &Puzzle) -> Option<String> {
        let grid = puzzle.grid();
        let (has_fixed, has_walls) = (!fixed(puzzle).is_empty(), puzzle.has_walls());
        let mut writer = Writer::default();
        writer.put(grid.cols, SIDE_BITS);
        writer.put(grid.rows, SIDE_BITS);
        for flag in [grid.wrap, puzzle.allows_loops(), has_fixed, has_walls] {
            writer.put(flag.into(), 1);
        }
        writer.put(puzzle.server(), bits_for(grid.area()));
        for (tile, pipes) in puzzle.tiles().iter().enumerate() {
            writer.put(pipes.mask().into(), 4);
            if has_fixed {
                writer.put(puzzle.is_fixed(tile).into(), 1);
            }
            if has_walls {
                writer.put(puzzle.walls(tile).has(Side::East).into(), 1);
                writer.put(puzzle.walls(tile).has(Side::South).into(), 1);
            }
        }
        Some(writer.finish(VERSION))
    }

    fn decode(code: &str) -> Result<Puzzle, String> {
        let mut reader = Reader::open(code, VERSION)?;
        let (cols, rows) = (reader.take(SIDE_BITS)?, reader.take(SIDE_BITS)?);
        let mut flag = || reader.take(1).map(|bit| bit == 1);
        let (wrap, loops, has_fixed, has_walls) = (flag()?, flag()?, flag()?, flag()?);
        let grid = Grid { rows, cols, wrap }.checked().map_err(|flaw| flaw.to_string())?;
        let server = Some(reader.take(bits_for(grid.area()))?);
        let mut setup = Setup { grid, server, loops, ..Setup::default() };
        for tile in 0..grid.area() {
            setup.tiles.push(Sides::from_mask(reader.take(4)? as u8));
            if has_fixed && reader.take(1)? == 1 {
                setup.fixed.push(tile);
            }
            let mut walls = Sides::NONE;
            for side in [Side::East, Side::South] {
                if has_walls && reader.take(1)? == 1 {
                    walls = walls.with(side);
                }
            }
            setup.walls.push(walls);
        }
        Puzzle::new(setup).map_err(|flaw| flaw.to_string())
    }

    fn shape(puzzle: &Puzzle) -> String {
        let mode = match puzzle.mode() {
            Mode::Bounded => "bounded",
            Mode::Torus => "torus",
            Mode::Classic if puzzle.grid().wrap => "classic torus",
            Mode::Classic => "classic",
        };
        format!("{} {mode}", puzzle.grid())
    }
}

fn masks(tiles: impl Iterator<Item = Sides>) -> Value {
    tiles.map(Sides::mask).collect()
}

fn fixed(puzzle: &Puzzle) -> Vec<usize> {
    (0..puzzle.area()).filter(|&tile| puzzle.is_fixed(tile)).collect()
}

/// Comment lines and Markdown fences become blank, so that line numbers stay true.
fn without_comments(text: &str) -> String {
    let is_comment = |line: &str| ["# ", "```"].iter().any(|mark| line.trim().starts_with(mark));
    let text = text.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| if is_comment(line) { "" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}

/// Makes a puzzle's JSON of a bare list of rows, and leaves any other JSON as it is.
fn with_size(json: Value, warnings: &mut Vec<String>) -> Value {
    let (Some(rows), Some(first)) = (json.as_array(), json[0].as_array()) else { return json };
    warnings.push(
        "The numbers were taken for a board that does not wrap, with north 1, east 2, south 4 and \
         west 8."
            .to_owned(),
    );
    json!({ "rows": rows.len(), "cols": first.len(), "tiles": json })
}

fn from_json(json: &Value) -> Result<Setup, String> {
    // The report of `check` holds the puzzle under this key.
    let json = json.get("puzzle").filter(|inner| inner.is_object()).unwrap_or(json);
    if !json.is_object() {
        return Err("The JSON must be one object, with “rows”, “cols” and “tiles”.".to_owned());
    }
    let given = |key: &str| json.get(key).filter(|value| !value.is_null());
    let needed =
        |key: &str| given(key).ok_or_else(|| format!("The JSON has no value for “{key}”."));
    let flag = |key: &str| match given(key) {
        None => Ok(false),
        Some(value) => (value.as_bool().or_else(|| value.as_str()?.parse().ok()))
            .or_else(|| whole_number(value).filter(|&bit: &u8| bit < 2).map(|bit| bit == 1))
            .ok_or_else(|| format!("“{key}” must be true or false, not {}.", shown(value))),
    };
    let side = |key: &str| number(key, needed(key)?);
    let grid = Grid { rows: side("rows")?, cols: side("cols")?, wrap: flag("wrap")? };
    let grid = grid.checked().map_err(|flaw| flaw.to_string())?;
    let fixed = given("fixed").map_or(Ok(&[][..]), |value| list("fixed", value))?;
    Ok(Setup {
        grid,
        tiles: mask_list("tiles", needed("tiles")?, grid)?,
        server: given("server").map(|value| number("server", value)).transpose()?,
        fixed: fixed.iter().map(|value| number("fixed", value)).collect::<Result<_, _>>()?,
        loops: flag("loops")?,
        walls: given("walls").map_or(Ok(Vec::new()), |value| mask_list("walls", value, grid))?,
    })
}

fn shown(value: &Value) -> String {
    words::quoted(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

fn number(key: &str, value: &Value) -> Result<usize, String> {
    whole_number(value).ok_or_else(|| {
        format!("“{key}” needs a whole number that fits the board, not {}.", shown(value))
    })
}

fn list<'a>(key: &str, value: &'a Value) -> Result<&'a [Value], String> {
    let items = value.as_array().map(Vec::as_slice);
    items.ok_or_else(|| format!("“{key}” must be a list of numbers, not {}.", shown(value)))
}

/// One flat list, or a list of rows.
fn mask_list(key: &str, value: &Value, grid: Grid) -> Result<Vec<Sides>, String> {
    let mut items = Vec::new();
    for (row, item) in (1..).zip(list(key, value)?) {
        match item.as_array() {
            Some(inner) if inner.len() == grid.cols => items.extend(inner),
            Some(inner) => {
                let (found, cols) = (words::count(inner.len(), "number"), grid.cols);
                return Err(format!("Row {row} of “{key}” has {found}, but “cols” is {cols}."));
            }
            None => items.push(item),
        }
    }
    let mask = |(index, item): (usize, &Value)| {
        let mask = whole_number(item).filter(|&mask| mask < 16).ok_or_else(|| {
            let place = grid.cells().nth(index).map(|cell| format!(" ({cell})"));
            format!(
                "“{key}” has {} at index {index}{}. A mask is from 0 to 15: north 1, east 2, \
                 south 4, west 8.",
                shown(item),
                place.unwrap_or_default()
            )
        })?;
        Ok(Sides::from_mask(mask))
    };
    items.into_iter().enumerate().map(mask).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::network::tests::board;
    use crate::puzzle::testing::assert_round_trips;

    const PATH: &str = "╶─┐/┌─┘/└─╴";

    #[test]
    fn every_form_gives_the_same_board() {
        for text in [
            r#"{"rows":3,"cols":3,"wrap":false,"tiles":[2,10,12,6,10,9,3,10,8],"title":"x"}"#,
            "{rows: '3', cols: 3.0, server: 4, tiles: [[2,10,12],[6,10,9],[3,10,8],],}",
            "3x3:15c956354",
            " 3X3:15C\r\n956354\r\n",
            "3b0.25a:15c956354",
            "# Monday's\n3x3:15c956354",
            "https://example.org/puzzles/js/net.html#3x3%3A15c956354",
            "SAVEFILE:41:Simon Tatham's\nPARAMS  :3:3x3\nDESC    :9:15c956354\n",
            "Bounded\n╺ ━ ┓\n┌ ─ ┘\n└ ─ ╴\n",
        ] {
            assert_eq!(Network::parse(text), Ok(board(PATH)), "{text}");
        }
    }

    #[test]
    fn an_id_brings_its_walls_and_its_wrapping() {
        let json = Network::to_json(&board("3x3w:1h5c956354vh"));
        assert_eq!(json["wrap"], true);
        assert_eq!(json["walls"], json!([4, 0, 1, 1, 0, 0, 8, 0, 6]));
    }

    #[test]
    fn every_option_survives_the_code_and_the_code_never_changes() {
        let puzzle = board(
            "{rows:3,cols:3,wrap:true,loops:true,server:0,fixed:[7,2],\
             tiles:[2,10,12,6,10,9,3,10,8],walls:[4,0,0,0,0,0,0,0,2]}",
        );
        assert_round_trips::<Network>(&puzzle);
        assert_eq!(Network::shape(&puzzle), "3×3 classic torus");
        assert_eq!(Network::encode(&puzzle).unwrap(), "1GPwI0MjChIMVIQA");
    }

    #[test]
    fn a_fault_is_named_with_its_place() {
        for (text, expected) in [
            ("7x7#123", "is a random seed, not a board"),
            ("https://example.org/net.html#7x7%23123", "is a random seed"),
            ("7x7wb0.5#123", "is a random seed"),
            ("netslide:3x3:15c956354", "a game of “netslide”, and not of Net"),
            ("https://example.org/~sgtatham/js/loopy.html#3x3:a2", "a game of “loopy”"),
            ("SAVEFILE:1:x\nGAME :8:Netslide\nPARAMS :3:3x3\nDESC :1:1", "of “netslide”"),
            ("7x7w", "is only a size"),
            ("3x3:15c95635", "needs 9 tiles, but this one has 8"),
            ("3x3:15c9563544", "needs 9 tiles, but this one has 10"),
            ("3x3:15c9z6354", "Character 5 after the colon, at tile B2, is “z”"),
            ("3x3:v15c956354", "needs a tile before it"),
            ("3x3q:15c956354", "“3x3q” is not a size"),
            ("27x3:1", "The width is 27"),
            ("3x2w:111111", "The height is 2, but a board that wraps"),
            ("99999999999999999999999x3:1", "is not a size"),
            ("hello", "is not a Network puzzle"),
            ("[1,2]", "must be one object"),
            ("{rows:2,tiles:[]}", "no value for “cols”"),
            ("{rows:2,cols:-2,tiles:[]}", "“cols” needs a whole number"),
            ("{rows:2,cols:2,tiles:[1,1,16,1]}", "“16” at index 2 (A2)"),
            ("{rows:2,cols:2,tiles:[[1,1],[1]]}", "Row 2 of “tiles” has 1 number"),
            ("{rows:2,cols:2,tiles:[1,1,1,1],wrap:'maybe'}", "“wrap” must be true or false"),
            ("{rows:2,cols:2,tiles:[1,1,1,1],server:4}", "“server” names tile 4"),
            ("{rows:2,cols:2,tiles:[1,1,1,1],fixed:[9]}", "“fixed” names tile 9"),
            ("{rows:2,cols:2,tiles:[1,1,1,1],walls:[0]}", "each of the 4 tiles, but has 1"),
            ("┌┐/╵", "Row 2 has 1 tile, but row 1 has 2"),
            ("┌┐/╵x", "Row 2 has “x”"),
            ("┌┐/╵╵\nserver: C1", "Line 2 names “C1”, which is not a tile"),
            ("┌┐/╵╵\n\nwalls: A1", "Line 3 needs a side after each tile"),
            ("┌┐/╵╵\ndoors: A1", "Line 2 starts with “doors”"),
            ("donut ┌┐/╵╵", "“donut” is not a mode"),
        ] {
            let error = Network::parse(text).unwrap_err();
            assert!(error.contains(expected), "{text}: {error}");
        }
    }
}
