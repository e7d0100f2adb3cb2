//! Network on paper. Nothing can be turned there, so a cell shows its tile small, in a corner, and
//! the player draws it the right way round.

use maud::{Markup, html};

use super::pipes::{bars, pipe_path};
use crate::games::network::{Network, Shape, Side, Sides};
use crate::puzzle::{Rules, StudiedPuzzle, Tutor, words};
use crate::templates::boards::miniature;
use crate::templates::worksheet::{Answer, Figure, Print, embossing, grid_lines};

type Puzzle = <Network as Rules>::Puzzle;

/// As on the board.
const CELL: usize = 24;
const MM: f64 = 0.39;

fn tile(pipes: Sides) -> Markup {
    html! { path d=(pipe_path(pipes, Sides::NONE)) {} @if pipes.shape() == Shape::End { circle r="4" {} } }
}

/// The transform that puts the origin in a tile's middle.
fn centre(puzzle: &Puzzle, tile: usize) -> String {
    let cell = puzzle.cell(tile);
    format!("translate({} {})", cell.col * CELL + CELL / 2, cell.row * CELL + CELL / 2)
}

/// The tiles as they lie at the start, in the board's colours.
pub fn in_colour(puzzle: &Puzzle) -> Markup {
    let drawing = html! {
        g stroke="#4fe0cd" stroke-width="4" {
            @for (at, &pipes) in puzzle.tiles().iter().enumerate() {
                g transform=(centre(puzzle, at)) {
                    path d=(pipe_path(pipes, pipes)) {}
                    @if pipes.shape() == Shape::End { circle r="5" fill="#ffcf3f" stroke="none" {} }
                }
            }
        }
    };
    let size = [puzzle.grid().cols, puzzle.grid().rows].map(|cells| (cells * CELL) as f64);
    miniature(size, "#10403f", drawing)
}

/// `solved` has every tile's pipes, for the key.
fn figure(puzzle: &Puzzle, solved: Option<&[Sides]>) -> Figure {
    let grid = puzzle.grid();
    let drawing = html! {
        g transform={ "translate(.5 .5)scale(" (MM) ")" } {
            path.thin d=(grid_lines(grid.rows, grid.cols, CELL)) {}
            @if !grid.wrap { rect.thick width=(grid.cols * CELL) height=(grid.rows * CELL) {} }
            @for (at, &pipes) in solved.unwrap_or(puzzle.tiles()).iter().enumerate() {
                g transform=(centre(puzzle, at)) {
                    @if solved.is_some() || puzzle.is_fixed(at) { g.pipe { (tile(pipes)) } } @else {
                        g.sample transform="translate(-6.5 -6.5)scale(.28)" { (tile(pipes)) }
                    }
                    @if !puzzle.walls(at).is_empty() { path.thick d=(bars(puzzle.walls(at))) {} }
                }
            }
        }
    };
    let length = |cells: usize| ((cells * CELL) as f64 * MM + 1.0).ceil();
    Figure { width: length(grid.cols), height: length(grid.rows), drawing }
}

/// Such as "ne", or "none".
fn initials(sides: Sides) -> String {
    let initials: String = sides.iter().map(|side| &side.name()[..1]).collect();
    if initials.is_empty() { "none".to_owned() } else { initials }
}

/// Lists the pipes of a few tiles at a time, as in "A1 to E1: es, ew, sw, s, s."
fn runs(puzzle: &Puzzle, tiles: &[Sides]) -> Vec<String> {
    let all: Vec<usize> = (0..tiles.len()).collect();
    let run = |run: &[usize]| {
        let [first, last] = [run[0], run[run.len() - 1]].map(|tile| puzzle.cell(tile));
        let pipes: Vec<String> = run.iter().map(|&tile| initials(tiles[tile])).collect();
        let place = if run.len() == 1 { first.to_string() } else { format!("{first} to {last}") };
        format!("{place}: {}.", pipes.join(", "))
    };
    all.chunks(puzzle.grid().cols).flat_map(|row| row.chunks(4)).map(run).collect()
}

impl Print for Network {
    fn instruction(puzzle: &Puzzle) -> String {
        let loops = if puzzle.allows_loops() { "" } else { " or loops" };
        let wrap = if puzzle.grid().wrap {
            " Pipes may leave by one edge and come in by the opposite one."
        } else {
            ""
        };
        format!(
            "Draw each small pipe full size, turned so that all join up, with no loose ends{loops}.{wrap}"
        )
    }

    fn figure(puzzle: &Puzzle) -> Figure {
        figure(puzzle, None)
    }

    fn in_lines(puzzle: &Puzzle) -> Vec<String> {
        // None is the initial of a point of the compass.
        let letter = |tile: usize| match puzzle.tiles()[tile].shape() {
            Shape::Blank => 'b',
            Shape::End => 'd',
            Shape::Straight => 'r',
            Shape::Elbow => 'l',
            Shape::Tee => 't',
            Shape::Cross => 'x',
        };
        let mut lines = vec![
            "d is an end, r a straight, l an elbow, t a tee, x a cross and b a blank.".to_owned(),
            format!("The server is at {}.", puzzle.cell(puzzle.server())),
        ];
        lines.extend(embossing::grid(puzzle.grid().rows, puzzle.grid().cols, letter));
        let listed = |heading: &str, sides: &dyn Fn(usize) -> Sides| {
            let tiles = (0..puzzle.area()).filter(|&at| !sides(at).is_empty());
            let list =
                words::list(tiles.map(|at| format!("{} {}", puzzle.cell(at), initials(sides(at)))));
            (!list.is_empty()).then(|| format!("{heading}: {list}."))
        };
        let fixed = |at| if puzzle.is_fixed(at) { puzzle.tiles()[at] } else { Sides::NONE };
        lines.extend(listed("Given, by north, east, south and west", &fixed));
        lines.extend(listed("Walls", &|at| {
            puzzle.walls(at) & Sides::from_iter([Side::East, Side::South])
        }));
        lines
    }

    fn answer(StudiedPuzzle { puzzle, study, .. }: &StudiedPuzzle<Self>) -> Option<Answer> {
        let solved = puzzle.pipes(&Self::solution(puzzle, study, &Self::start(puzzle))?);
        let mut lines = vec!["Each tile’s pipes, by north, east, south and west.".to_owned()];
        lines.extend(runs(puzzle, &solved));
        Some(Answer { figure: Some(figure(puzzle, Some(&solved))), lines })
    }
}
