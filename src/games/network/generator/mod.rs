//! New boards: grow a tree, change it where deduction stalls, check it, scramble it.

mod daily;
pub mod wiring;

use super::Network;
use super::model::survey::Survey;
use super::model::tile::{Side, Sides};
use super::model::{Grid, Mode, Puzzle, Setup};
use super::solver::counter;
use super::solver::deduction::Deducer;
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::{Day, Field, Menu, PuzzleRequest, RequestError, numbers_in};
use crate::puzzle::{Choice, Difficulty, Generator, Rng, words};

/// Tiles looked at for one board, counting the whole board for each run of the engine.
const BUDGET: u64 = 20_000_000;
const CONFIRMING_BUDGET: u64 = 1_000_000;
/// The longest trial, in logged steps, that an expert board may ask for.
const LONGEST_TRIAL: usize = 30;

#[derive(Clone, Debug)]
pub struct Recipe {
    grid: Grid,
    mode: Mode,
    grade: Option<Difficulty>,
}

impl Generator for Network {
    const MENU: Menu = Menu {
        sizes: &[
            Choice::new("5x5", "5×5"),
            Choice::new("7x7", "7×7"),
            Choice::new("9x9", "9×9"),
            Choice::new("11x11", "11×11"),
            Choice::new("13x11", "13×11"),
        ],
        modes: &[
            Choice::new("bounded", "Solid edges"),
            Choice::new("torus", "Wrap-around"),
            Choice::new("classic", "Loops allowed"),
        ],
        custom_size: Some(
            "Width by height, such as 10x8. Each side is from 2 to 26, or from 3 if it wraps around.",
        ),
        has_designs: false,
        first: ("5x5", Difficulty::Easy),
    };

    type Recipe = Recipe;

    fn recipe(request: &PuzzleRequest) -> Result<Recipe, RequestError> {
        let mode = request.mode.as_deref().map_or(Ok(Mode::Bounded), read_mode)?;
        let (cols, rows) = read_size(request.size.as_deref().unwrap_or("7"))?;
        let grid = (Grid { rows, cols, wrap: mode == Mode::Torus }.checked())
            .map_err(|flaw| RequestError::new(Field::Size, flaw.to_string()))?;
        if let Some(grade) = request.difficulty.filter(|&grade| !has_room_for(grade, grid, mode)) {
            let others = Difficulty::ALL.into_iter().filter(|&g| has_room_for(g, grid, mode));
            let others = words::join(others, "or");
            let message = format!(
                "A {grid} board in this mode is too small or thin to be {grade}. Choose {others}, or a \
                 board of at least 5×5."
            );
            return Err(RequestError::new(Field::Difficulty, message));
        }
        Ok(Recipe { grid, mode, grade: request.difficulty })
    }

    fn generate(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
        let mut board = solved_board(recipe, rng)?;
        scramble(&mut board, rng);
        Some(board)
    }

    fn size_and_mode(puzzle: &Puzzle) -> (String, Option<&'static str>) {
        let Grid { rows, cols, .. } = puzzle.grid();
        (format!("{cols}x{rows}"), Some(Self::MENU.modes[puzzle.mode() as usize].value))
    }

    fn daily_request(weekday: usize, week: usize) -> PuzzleRequest {
        // Seven days and three modes, so each weekday meets every mode within three weeks.
        let mode = Self::MENU.modes[(weekday + week) % Self::MENU.modes.len()].value;
        // Without a border a board takes longer, so it is smaller.
        let sides = if mode == "torus" { [5, 5, 6, 6, 7, 8, 9] } else { [5, 6, 7, 7, 8, 9, 11] };
        let size = &format!("{0}x{0}", sides[weekday]);
        PuzzleRequest {
            mode: Some(mode.to_owned()),
            ..PuzzleRequest::new(size, Difficulty::of_day(weekday, week + 3))
        }
    }

    fn daily_candidate(day: &Day<Self>, rng: &mut Rng) -> Option<(Puzzle, i64)> {
        daily::candidate(day, rng)
    }
}

fn solved_board(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
    let mut budget = Budget::new(BUDGET);
    while budget.spend(recipe.grid.area() as u64) {
        let Some(mut board) = lay_out(recipe, rng) else { continue };
        let grade = make_deducible(&mut board, recipe, &mut budget, rng);
        let is_as_asked = grade.is_some() && recipe.grade.is_none_or(|asked| grade == Some(asked));
        if is_as_asked && is_confirmed_unique(&board) {
            return Some(board);
        }
    }
    None
}

fn read_mode(text: &str) -> Result<Mode, RequestError> {
    match text.trim().to_lowercase().as_str() {
        "bounded" => Ok(Mode::Bounded),
        "torus" => Ok(Mode::Torus),
        "classic" => Ok(Mode::Classic),
        _ => {
            let message =
                format!("{} is not a mode. Use classic, bounded or torus.", words::quoted(text));
            Err(RequestError::new(Field::Mode, message))
        }
    }
}

/// Width and height, from `7`, `13x11` or `13 by 11`.
pub fn read_size(text: &str) -> Result<(usize, usize), RequestError> {
    match numbers_in(text)[..] {
        [side] => Ok((side, side)),
        [cols, rows] => Ok((cols, rows)),
        _ => {
            let text = words::quoted(text);
            let advice = "Give the width and the height, each from 2 to 26, such as 7 or 13x11.";
            Err(RequestError::new(Field::Size, format!("{text} is not a size. {advice}")))
        }
    }
}

/// On a small or thin board the border gives too much away for the harder techniques to be needed.
fn has_room_for(grade: Difficulty, grid: Grid, mode: Mode) -> bool {
    let (narrowest, smallest) = match (mode, grade) {
        (Mode::Torus, Difficulty::Expert) => (3, 12),
        (Mode::Torus, _) | (_, Difficulty::Easy) => return true,
        (Mode::Bounded, Difficulty::Medium) => (3, 15),
        (Mode::Classic, Difficulty::Expert) => (5, 25),
        _ => (4, 20),
    };
    grid.rows.min(grid.cols) >= narrowest && grid.area() >= smallest
}

/// Checks the board with the rules and the counter, which share no code with deduction.
fn is_confirmed_unique(board: &Puzzle) -> bool {
    let mut budget = Budget::new(CONFIRMING_BUDGET);
    Survey::new(board, board.tiles()).is_complete()
        && counter::search(board, board.ways(), 2, &mut budget).count.is_unique()
}

/// A solved board that may still be ambiguous.
fn lay_out(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
    let (grid, loops) = (recipe.grid, recipe.mode == Mode::Classic);
    let tiles = vec![Sides::NONE; grid.area()];
    let mut board = Puzzle::new(Setup { grid, tiles, loops, ..Setup::default() }).ok()?;
    if !wiring::grow_tree(&mut board, rng) {
        return None;
    }
    if loops {
        if !wiring::add_loops(&mut board, grid.area().div_ceil(16), rng) {
            return None;
        }
        let tiles_to_a_clue = if recipe.grade > Some(Difficulty::Medium) { 25 } else { 12 };
        for _ in 0..grid.area().div_ceil(tiles_to_a_clue) {
            board.fix(rng.below(grid.area()));
        }
    }
    Some(board)
}

/// Changes the board until the techniques of the grade asked for finish it, which also proves
/// that it has one solution. Returns the grade that it then has.
fn make_deducible(
    board: &mut Puzzle,
    recipe: &Recipe,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Option<Difficulty> {
    let Some(grade) = recipe.grade else {
        return repair_until_deduced(rewire, board, Difficulty::Hard, budget, rng)
            .map(|(grade, _)| grade);
    };
    // A torus has no border to start from, so the easier grades get walls. They are only a
    // help: the board has one solution without them.
    let (found, stalls) = if recipe.mode == Mode::Torus && grade < Difficulty::Hard {
        repair_until_deduced(rewire, board, Difficulty::Hard, budget, rng)?;
        repair_until_deduced(add_wall, board, grade, budget, rng)?
    } else {
        repair_until_deduced(rewire, board, grade, budget, rng)?
    };
    // One hard step in a large board would not make it feel hard.
    let fewest_stalls = if grade == Difficulty::Hard && board.area() > 25 { 2 } else { 0 };
    (stalls >= fewest_stalls).then_some(found)
}

/// An unsettled tile, with the sides that deduction knows nothing of.
type Stall = (usize, Sides);

fn repair_until_deduced(
    repair: fn(&mut Puzzle, Vec<Stall>, &mut Rng),
    board: &mut Puzzle,
    grade: Difficulty,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Option<(Difficulty, usize)> {
    let area = board.area();
    for _ in 0..area.max(20) {
        let deducer = deduced(board, grade, budget);
        if deducer.is_finished() {
            return is_fair(&deducer).then(|| (deducer.grade(), deducer.stalls()));
        }
        if !budget.spend(area as u64) {
            break;
        }
        let stalls = stalls(board, &deducer);
        repair(board, stalls, rng);
    }
    None
}

fn deduced<'a>(board: &'a Puzzle, grade: Difficulty, budget: &mut Budget) -> Deducer<'a> {
    let mut deducer = Deducer::solve(board, grade.min(Difficulty::Hard));
    // Trials over most of a large board are slow to find and no pleasure to follow.
    if grade == Difficulty::Expert && deducer.unsettled() <= 40 + board.area() / 8 {
        budget.spend(20 * deducer.unsettled() as u64);
        deducer.run(grade);
    }
    deducer
}

fn is_fair(deducer: &Deducer) -> bool {
    deducer.trials().iter().all(|trial| trial.steps.len() <= LONGEST_TRIAL)
}

fn stalls(board: &Puzzle, deducer: &Deducer) -> Vec<Stall> {
    let unsettled = (0..board.area()).filter(|&tile| deducer.ways(tile).are_several());
    unsettled.map(|tile| (tile, deducer.unknown(tile))).collect()
}

/// Moves a pipe in each patch of unsettled tiles, at its rim if it has one. Changing edges that
/// were still unknown leaves most of what deduction had found standing.
fn rewire(board: &mut Puzzle, mut stalls: Vec<Stall>, rng: &mut Rng) {
    let mut unknown = vec![Sides::NONE; board.area()];
    stalls.iter().for_each(|&(tile, sides)| unknown[tile] = sides);
    rng.shuffle(&mut stalls);
    stalls.sort_by_key(|&(_, sides)| sides == Sides::ALL);
    for &(tile, sides) in &stalls {
        // Moves among the unknown edges alone can swap one ambiguity for another without end.
        let sides = if rng.chance(1, 2) { sides } else { Sides::ALL };
        if !unknown[tile].is_empty() && wiring::move_pipe(board, tile, sides, rng) {
            clear_patch(board, &mut unknown, tile);
        }
    }
}

/// Clears the unknown edges that are connected to a tile's.
fn clear_patch(board: &Puzzle, unknown: &mut [Sides], start: usize) {
    let mut waiting = vec![start];
    while let Some(tile) = waiting.pop() {
        let sides = std::mem::take(&mut unknown[tile]);
        waiting.extend(board.beyond(tile, sides).map(|(_, other)| other));
    }
}

fn add_wall(board: &mut Puzzle, stalls: Vec<Stall>, rng: &mut Rng) {
    for _ in 0..stalls.len().div_ceil(40) {
        let (tile, unknown) = rng.pick(&stalls);
        // An unsettled tile's ways differ, so it has an unknown side with no pipe on it.
        let blank: Vec<Side> = (unknown & !board.tiles()[tile]).iter().collect();
        board.build_wall(tile, rng.pick(&blank));
    }
}

/// Turns the tiles at random, until at least half of those that can turn are wrong.
fn scramble(board: &mut Puzzle, rng: &mut Rng) {
    let solution = board.tiles().to_vec();
    let free: Vec<usize> = (0..board.area()).filter(|&tile| !board.is_fixed(tile)).collect();
    let wrong = |board: &Puzzle| free.iter().filter(|&&t| board.tiles()[t] != solution[t]).count();
    while 2 * wrong(board) < free.len() {
        for &tile in &free {
            board.tiles_mut()[tile] = solution[tile].turned(rng.below(4) as u8);
        }
    }
}
