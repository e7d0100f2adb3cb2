//! A tile's picture.

use maud::{Markup, html};

use crate::games::network::{Grid, Seen, Shape, Side, Sides};
use crate::puzzle::cell::Cell;

/// A tile is drawn 24 units wide, about its centre. A loose pipe stops short of the edge.
const EDGE: i8 = 12;
const LOOSE: i8 = 8;
/// How far from the centre an elbow starts to curve.
const BEND: i8 = 6;

/// The pipes are drawn as they lay at the start, and the stylesheet turns them. `extras` go on top.
pub fn picture(seen: &Seen<'_>, tile: usize, extras: &Markup) -> Markup {
    let (puzzle, grid) = (seen.puzzle, seen.puzzle.grid());
    let pipes = puzzle.tiles()[tile];
    let loose = seen.survey.loose(tile).turned(4 - seen.state(tile).turns);
    let solid = Grid { wrap: false, ..grid };
    let is_rim = |side: &Side| solid.neighbour(puzzle.cell(tile), *side).is_none();
    let rim: Sides = Side::ALL.into_iter().filter(is_rim).collect();
    let (walls, seams) = match grid.wrap {
        true => (puzzle.walls(tile), rim & !puzzle.walls(tile)),
        false => (puzzle.walls(tile) | rim, Sides::NONE),
    };
    html! {
        // The stylesheet gives it a size, so that without one the text code stands alone.
        svg viewBox="-12 -12 24 24" width="0" height="0" aria-hidden="true" {
            @if !seams.is_empty() { path.seam d=(bars(seams)) {} }
            // These have no classes, to keep a large board light.
            g {
                path d=(pipe_path(pipes, loose)) {}
                @if pipes.shape() == Shape::End { circle r="4.6" {} }
            }
            @if tile == puzzle.server() {
                rect x="-6" y="-6" width="12" height="12" rx="2.5" {}
                path.server-lines d="M-3-2.5h6M-3 0h6M-3 2.5h3" {}
            }
            @if !walls.is_empty() { path.wall d=(bars(walls)) {} }
            (extras)
        }
    }
}

/// Pipes that a hint only supposes.
pub fn ghost(pipes: Sides) -> Markup {
    html! { path.supposed d=(pipe_path(pipes, Sides::NONE)) {} }
}

/// A diamond on an edge for a pipe, or a cross for none.
pub fn edge_mark(side: Side, has_pipe: bool) -> String {
    let (x, y) = point(side, EDGE);
    let shape = if has_pipe {
        "m0-3.4l3.4 3.4-3.4 3.4-3.4-3.4z"
    } else {
        "m-2.4-2.4l4.8 4.8m0-4.8l-4.8 4.8"
    };
    format!("M{x} {y}{shape}")
}

/// The tiles beyond the edges of a view whose top left is `corner`, drawn outside this one.
pub fn wrapped_neighbours(seen: &Seen<'_>, tile: usize, corner: Cell) -> Markup {
    let (grid, here) = (seen.puzzle.grid(), seen.puzzle.cell(tile));
    let beyond = |side| {
        let other = grid.neighbour(here, side)?;
        let is_edge = match side {
            Side::North => here.row == corner.row,
            Side::West => here.col == corner.col,
            Side::South => other.row == corner.row,
            Side::East => other.col == corner.col,
        };
        is_edge.then(|| (point(side, 2 * EDGE), other.index(grid.cols)))
    };
    html! {
        @for ((x, y), other) in Side::ALL.into_iter().filter_map(beyond) {
            path.beyond.live[seen.survey.is_powered(other)] transform={ "translate(" (x) " " (y) ")" }
                d=(pipe_path(seen.pipes[other], seen.survey.loose(other))) {}
        }
    }
}

/// The point at this distance from the centre, toward a side.
fn point(side: Side, distance: i8) -> (i8, i8) {
    [(0, -distance), (distance, 0), (0, distance), (-distance, 0)][side as usize]
}

pub fn pipe_path(pipes: Sides, loose: Sides) -> String {
    // Past the edge, so that no hairline shows between two tiles.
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

/// A line along each of these sides.
pub fn bars(sides: Sides) -> String {
    let bar = |side| match point(side, EDGE) {
        (0, y) => format!("M-{EDGE} {y}H{EDGE}"),
        (x, _) => format!("M{x}-{EDGE}V{EDGE}"),
    };
    sides.iter().map(bar).collect()
}
