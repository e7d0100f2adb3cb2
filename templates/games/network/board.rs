use maud::{Markup, html};

use crate::games::network::{Network, Seen, Shape, Side, Sides};
use crate::puzzle::{Slot, Target, cell};
use crate::templates::boards::{Cell, Draw, Grid, Mode, View};
use crate::templates::play::view_button;

/// A tile is drawn 24 units wide, about its centre. A loose pipe stops short of the edge.
const EDGE: i8 = 12;
const LOOSE: i8 = 9;
/// How far from the centre an elbow starts to curve.
const BEND: i8 = 6;

impl Draw for Network {
    const PICTURE: &str = "💡";

    fn target(puzzle: &Self::Puzzle, value: &str) -> Option<Target> {
        let grid = puzzle.grid();
        let cell = cell::Cell::on_board(value, grid.rows, grid.cols)?;
        Some(Target(cell.index(grid.cols)))
    }

    fn anchor(puzzle: &Self::Puzzle, Target(target): Target) -> String {
        puzzle.cell(target.min(puzzle.area() - 1)).to_string()
    }

    fn board(view: &View<'_, Self>) -> Markup {
        let (grid, seen) = (view.puzzle.grid(), Seen::new(view.puzzle, view.marks));
        let corner = corner(view);
        let from = |first, length| (first..length).chain(0..first).collect::<Vec<_>>();
        let (rows, cols) = (from(corner.row, grid.rows), from(corner.col, grid.cols));
        Grid { class: "network", rows: &rows, cols: &cols }
            .draw(|row, col| tile(view, &seen, row * grid.cols + col))
    }

    fn aside(view: &View<'_, Self>) -> Markup {
        let (puzzle, is_live) = (view.puzzle, view.mode == Mode::Live);
        html! {
            @if is_live && puzzle.grid().wrap { (shifter(view)) }
            @if is_live && puzzle.allows_loops() {
                p.card { b { "Classic: " } "loops are allowed. A tile with rivets is a clue, and does not turn." }
            }
        }
    }
}

/// The tile at the top left of the view. On a torus the viewpoint is its index.
fn corner(view: &View<'_, Network>) -> cell::Cell {
    let puzzle = view.puzzle;
    puzzle.cell(if puzzle.grid().wrap { view.viewpoint % puzzle.area() } else { 0 })
}

fn shifter(view: &View<'_, Network>) -> Markup {
    let (grid, corner) = (view.puzzle.grid(), corner(view));
    // The tiles move one way, so the corner of the view moves the other.
    let shift = |label: &str, toward| {
        let viewpoint = grid.neighbour(corner, toward).map_or(0, |cell| cell.index(grid.cols));
        view_button(viewpoint, label, &format!("shift-{}", label.to_lowercase()))
    };
    html! {
        .card.shifter role="group" aria-labelledby="shifter" {
            h2 #shifter { "Shift the view" }
            .buttons {
                (shift("Left", Side::East)) (shift("Up", Side::South))
                (shift("Down", Side::North)) (shift("Right", Side::West))
                (view_button(0, "Reset", "shift-reset"))
            }
            p.quiet { "The edges wrap round at the dashed seams. " (corner) " is at the top left." }
        }
    }
}

fn tile(view: &View<'_, Network>, seen: &Seen<'_>, tile: usize) -> Markup {
    let (puzzle, survey, state) = (view.puzzle, &seen.survey, seen.state(tile));
    let (is_powered, is_server) = (survey.is_powered(tile), tile == puzzle.server());
    let flags = [
        (is_powered, "powered"),
        (survey.is_in_loop(tile), "loop"),
        (survey.is_sealed_off(tile), "sealed-off"),
        (puzzle.is_fixed(tile), "clue"),
    ];
    let class: Vec<&str> =
        flags.into_iter().filter_map(|(holds, name)| holds.then_some(name)).collect();
    let mark = match () {
        _ if is_server => "S",
        _ if puzzle.is_fixed(tile) => "#",
        _ if state.locked => "*",
        _ if survey.is_in_loop(tile) || survey.is_sealed_off(tile) => "!",
        _ => ".",
    };
    let name = puzzle.cell(tile).name();
    html! {
        td {
            (view.cell(Cell {
                slot: Slot(tile),
                value: &name,
                state: &seen.features(tile),
                place: &[&name],
                class: &class.join(" "),
                text: &[seen.pipes[tile].glyph(is_powered).encode_utf8(&mut [0; 4]), mark],
                is_fixed: puzzle.is_fixed(tile),
                inside: picture(seen, tile),
            }))
        }
    }
}

/// The pipes are drawn as they lay at the start, and the stylesheet turns them.
pub fn picture(seen: &Seen<'_>, tile: usize) -> Markup {
    let (puzzle, grid) = (seen.puzzle, seen.puzzle.grid());
    let pipes = puzzle.tiles()[tile];
    let loose = seen.survey.loose(tile).turned(4 - seen.state(tile).turns);
    let path = pipe_path(pipes, loose);
    let solid = crate::games::network::Grid { wrap: false, ..grid };
    let is_rim = |side: &Side| solid.neighbour(puzzle.cell(tile), *side).is_none();
    let rim: Sides = Side::ALL.into_iter().filter(is_rim).collect();
    let (walls, seams) = match grid.wrap {
        true => (puzzle.walls(tile), rim & !puzzle.walls(tile)),
        false => (puzzle.walls(tile) | rim, Sides::NONE),
    };
    html! {
        svg viewBox="-12 -12 24 24" aria-hidden="true" {
            @if !seams.is_empty() { path.seam d=(bars(seams, EDGE, EDGE)) {} }
            // The pipe, its bore and its caps. They have no classes, to keep a large board light.
            g {
                path d=(path) {}
                path d=(path) {}
                @if !loose.is_empty() { path d=(bars(loose, LOOSE, 4)) {} }
                @if pipes.shape() == Shape::End { circle r="4.6" {} }
            }
            @if tile == puzzle.server() {
                rect x="-6" y="-6" width="12" height="12" rx="2.5" {}
                path.server-lines d="M-3-2.5h6M-3 0h6M-3 2.5h3" {}
            }
            @if !walls.is_empty() { path.wall d=(bars(walls, EDGE, EDGE)) {} }
        }
    }
}

/// The point at this distance from the centre, toward a side.
fn point(side: Side, distance: i8) -> (i8, i8) {
    [(0, -distance), (distance, 0), (0, distance), (-distance, 0)][side as usize]
}

fn pipe_path(pipes: Sides, loose: Sides) -> String {
    // One unit past the edge, so that no hairline shows between two tiles.
    let length = |side| if loose.has(side) { LOOSE } else { EDGE + 1 };
    let at = |side, distance| {
        let (x, y) = point(side, distance);
        format!("{x} {y}")
    };
    let start = |side| format!("M{}", at(side, length(side)));
    let line_to = |side, distance| match (side, point(side, distance)) {
        (Side::North | Side::South, (_, y)) => format!("V{y}"),
        (_, (x, _)) => format!("H{x}"),
    };
    let run = |side: Side| match side.opposite() {
        other if !pipes.has(other) => start(side) + &line_to(side, 0),
        other if side < other => start(side) + &line_to(other, length(other)),
        _ => String::new(),
    };
    match (pipes.shape(), pipes.iter().collect::<Vec<_>>().as_slice()) {
        (Shape::Elbow, &[one, other]) => {
            let (inward, outward) = (line_to(one, BEND), line_to(other, length(other)));
            format!("{}{inward}Q0 0 {}{outward}", start(one), at(other, BEND))
        }
        _ => pipes.iter().map(run).collect(),
    }
}

/// A line across each of these sides, at a distance from the centre.
fn bars(sides: Sides, distance: i8, half_length: i8) -> String {
    let bar = |side| match point(side, distance) {
        (0, y) => format!("M-{half_length} {y}H{half_length}"),
        (x, _) => format!("M{x}-{half_length}V{half_length}"),
    };
    sides.iter().map(bar).collect()
}
