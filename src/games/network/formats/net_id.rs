//! Game IDs of Simon Tatham's Net: `WIDTHxHEIGHT[w]:DIGITS`.

use crate::games::network::model::tile::{Side, Sides};
use crate::games::network::model::{Grid, Puzzle, Setup};
use crate::puzzle::cell::Cell;
use crate::puzzle::words;

/// The sides in the order of Net's bits, lowest first.
const BITS: [Side; 4] = [Side::East, Side::North, Side::West, Side::South];

/// `None` for what an ID cannot hold: loops, clue tiles, or a server away from the middle.
pub fn write(puzzle: &Puzzle) -> Option<String> {
    let grid = puzzle.grid();
    let has_clues = (0..puzzle.area()).any(|tile| puzzle.is_fixed(tile));
    if puzzle.allows_loops() || has_clues || puzzle.server() != grid.middle() {
        return None;
    }
    let mut id = format!("{}x{}{}:", grid.cols, grid.rows, if grid.wrap { "w" } else { "" });
    for (tile, pipes) in puzzle.tiles().iter().enumerate() {
        let digit = (0..4).filter(|&bit| pipes.has(BITS[bit])).map(|bit| 1 << bit).sum();
        id.extend(char::from_digit(digit, 16));
        id.extend(puzzle.walls(tile).has(Side::East).then_some('v'));
        id.extend(puzzle.walls(tile).has(Side::South).then_some('h'));
    }
    Some(id)
}

/// Reads an ID that stands bare, after the `#` of a URL, or in a game that Net has saved.
pub fn read(text: &str) -> Result<Setup, String> {
    if let Some(game) = game_named(text).filter(|game| game != "net") {
        return Err(format!("That is a game of {}, and not of Net.", words::quoted(&game)));
    }
    let id = saved_id(text).unwrap_or_else(|| bare_id(text));
    let Some((parameters, digits)) = id.split_once(':') else {
        return Err(match id.split_once('#') {
            Some((parameters, _)) if size(parameters).is_some() => format!(
                "{} is a random seed, not a board. In Net, copy the game ID, which has a colon \
                 after the size.",
                words::quoted(&id)
            ),
            _ if size(&id).is_some() => format!(
                "{} is only a size. A game ID goes on with a colon and one digit for each tile.",
                words::quoted(&id)
            ),
            _ => format!(
                "{} is not a Network puzzle. Give JSON, a drawing in box characters, or a game \
                 ID of Net such as 3x3:15c956354.",
                words::quoted(text.trim())
            ),
        });
    };
    let grid = size(parameters).ok_or_else(|| {
        let parameters = words::quoted(parameters);
        format!("{parameters} is not a size. A game ID starts like 7x7: or, if it wraps, 7x7w:.")
    })?;
    tiles(grid.checked().map_err(|flaw| flaw.to_string())?, digits)
}

fn bare_id(text: &str) -> String {
    let text = text.trim().trim_matches(['"', '\'', '<', '>', '`']);
    let id = match text.split_once('#') {
        Some((address, id)) if address.contains(['/', '.']) && size(address).is_none() => id,
        _ => text,
    };
    // A long ID comes back from mail and chat with line breaks in it.
    let id: String = id.split_whitespace().collect();
    id.to_lowercase().trim_start_matches("net:").replace("%3a", ":").replace("%23", "#")
}

/// Which of Simon Tatham's games a text says that it is from. Netslide's IDs look just like Net's.
fn game_named(text: &str) -> Option<String> {
    let text = text.trim().to_lowercase();
    let page = || text.split_once("~sgtatham/")?.1.split_once(".html")?.0.rsplit('/').next();
    let saved = saved_field(&text, "savefile").and(saved_field(&text, "game"));
    saved.or_else(page).or(text.contains("netslide").then_some("netslide")).map(str::to_owned)
}

/// A saved game has one `KEY:LENGTH:VALUE` on each line.
fn saved_field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().find_map(|line| {
        let (name, rest) = line.split_once(':')?;
        Some(rest.split_once(':').filter(|_| name.trim() == key)?.1.trim())
    })
}

fn saved_id(text: &str) -> Option<String> {
    let field = |key| saved_field(text, key);
    field("SAVEFILE")?;
    Some(format!("{}:{}", field("CPARAMS").or_else(|| field("PARAMS"))?, field("DESC")?))
}

/// After the size, `w` wraps. `b0.2` and `a` only steer Net's own generator.
fn size(parameters: &str) -> Option<Grid> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (cols, rest) = number(parameters)?;
    let (rows, flags) = rest.strip_prefix(['x', '×']).map_or(Some((cols, rest)), number)?;
    let (plain, odds) = flags.split_once('b').unwrap_or((flags, ""));
    let known = plain.chars().all(|flag| "wa".contains(flag))
        && odds.chars().all(|flag| "wa.0123456789".contains(flag));
    known.then_some(Grid { rows, cols, wrap: flags.contains('w') })
}

fn tiles(grid: Grid, digits: &str) -> Result<Setup, String> {
    let mut setup = Setup { grid, ..Setup::default() };
    for (place, letter) in (1..).zip(digits.chars()) {
        if let Some(digit) = letter.to_digit(16) {
            let sides = (0..4).filter(|bit| digit >> bit & 1 == 1).map(|bit| BITS[bit]);
            setup.tiles.push(sides.collect());
            setup.walls.push(Sides::NONE);
            continue;
        }
        let shown = words::quoted(&letter.to_string());
        let side = match letter {
            'v' => Side::East,
            'h' => Side::South,
            _ => {
                let tile = Cell::at(setup.tiles.len().min(grid.area() - 1), grid.cols);
                return Err(format!(
                    "Character {place} after the colon, at tile {tile}, is {shown}. A tile is a \
                     hex digit (0 to 9 or a to f), and a wall is v or h."
                ));
            }
        };
        let walls = (setup.walls.last_mut())
            .ok_or_else(|| format!("The wall {shown} after the colon needs a tile before it."))?;
        *walls = walls.with(side);
    }
    Ok(setup)
}
