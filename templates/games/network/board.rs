use maud::{Markup, html};

use super::pipes;
use crate::games::network::{Edge, Network, Seen, Shape, Side, Sides};
use crate::puzzle::{Slot, Target, ToolIndex, cell};
use crate::templates::boards::{Cell, Draw, Grid, Meter, Mode, View, beat};
use crate::templates::icons::Icon;

/// In the order of `Rules::TOOLS`.
const TOOL_ICONS: [Icon; 6] = [
    Icon("M5 19v-4a7 7 0 0 1 7-7h7m-4-4l4 4-4 4"),
    Icon("M19 19v-4a7 7 0 0 0-7-7H5m4-4L5 8l4 4"),
    Icon("M5 19v-8a6 6 0 0 1 12 0v8m-4-4l4 4 4-4"),
    Icon("M6 11h12v9H6zm2.5 0V8a3.5 3.5 0 0 1 7 0v3"),
    Icon("M17 8V5H3v14h14v-3m0-7l3 3-3 3-3-3z"),
    Icon("M8 17H5V3h14v14h-3m-7 0l3-3 3 3-3 3z"),
];

/// Each with the way that the tiles move.
const SHIFTS: [(&str, Side, Icon); 4] = [
    ("Left", Side::West, Icon::BACK),
    ("Up", Side::North, Icon("M5 15l7-7 7 7")),
    ("Down", Side::South, Icon("M5 9l7 7 7-7")),
    ("Right", Side::East, Icon::ON),
];
const RESET: Icon = Icon("M6 15V6h9M7 7l11 11");

impl Draw for Network {
    const PICTURE: &str = "bulb.svg";

    fn may_scroll(puzzle: &Self::Puzzle) -> bool {
        let grid = puzzle.grid();
        !Grid::fits_a_phone(grid.rows.max(grid.cols) + 2 * usize::from(grid.wrap))
    }

    fn tool_picture(ToolIndex(tool): ToolIndex) -> Markup {
        html! { (TOOL_ICONS[tool]) }
    }

    fn target(puzzle: &Self::Puzzle, value: &str) -> Option<Target> {
        let grid = puzzle.grid();
        let cell = cell::Cell::on_board(value, grid.rows, grid.cols)?;
        Some(Target(cell.index(grid.cols)))
    }

    fn anchor(puzzle: &Self::Puzzle, Target(target): Target) -> String {
        puzzle.cell(target % puzzle.area()).to_string()
    }

    fn shifted(puzzle: &Self::Puzzle, viewpoint: usize, way: &str) -> Option<usize> {
        let grid = Some(puzzle.grid()).filter(|grid| grid.wrap)?;
        let (_, side, _) = SHIFTS.iter().find(|(label, ..)| label.to_lowercase() == way)?;
        // The tiles move one way, so the corner of the view moves the other.
        Some(
            grid.neighbour(puzzle.cell(viewpoint % puzzle.area()), side.opposite())?
                .index(grid.cols),
        )
    }

    fn miniature(puzzle: &Self::Puzzle) -> Markup {
        super::print::in_colour(puzzle)
    }

    fn meter(view: &View<'_, Self>) -> Meter {
        let (done, all) = (Seen::new(view.puzzle, view.marks).survey.powered(), view.puzzle.area());
        // A full meter on an unsolved board needs its reason.
        Meter { done, all, pictures: Vec::new(), has_fault: done == all }
    }

    fn board(view: &View<'_, Self>) -> Markup {
        let (grid, seen) = (view.puzzle.grid(), Seen::new(view.puzzle, view.marks));
        let corner = corner(view);
        let from = |first, length| (first..length).chain(0..first).collect::<Vec<_>>();
        let (rows, cols) = (from(corner.row, grid.rows), from(corner.col, grid.cols));
        let depths = (0..grid.area()).map(|tile| seen.survey.depth(tile) + 1);
        let longest_run = depths.max().filter(|_| seen.survey.is_complete());
        let table = Grid { class: "network", rows: &rows, cols: &cols };
        let td = |row, col| tile(view, &seen, row * grid.cols + col, longest_run);
        html! {
            (view.key(|| "heavy lines have power. Then . unlocked, * locked, # fixed, S server, ! loop or island, = edge mark,".into()))
            @if has_strips(view) {
                .scroller.one-grid { .torus data-wraps { (table.table(td)) (shifter(view)) } }
            } @else {
                (table.draw(td))
            }
        }
    }

    fn aside(view: &View<'_, Self>) -> Markup {
        html! {
            @if view.mode != Mode::Picture && view.puzzle.allows_loops() {
                p.mode-note { b { "Loops allowed. " } "A tile with rivets does not turn." }
            }
        }
    }
}

/// Whether the board stands in a faint strip of the tiles that its edges wrap round to.
fn has_strips(view: &View<'_, Network>) -> bool {
    view.puzzle.grid().wrap && view.mode != Mode::Picture
}

/// The tile at the top left of the view. On a torus the viewpoint is its index.
fn corner(view: &View<'_, Network>) -> cell::Cell {
    let puzzle = view.puzzle;
    puzzle.cell(if puzzle.grid().wrap { view.viewpoint % puzzle.area() } else { 0 })
}

/// A shift names a way and not a result, so that several can be sent before the first is answered.
fn shifter(view: &View<'_, Network>) -> Markup {
    html! {
        .shifter role="group" aria-label={ "Shift the view. " (corner(view)) " is at the top left." } {
            input type="hidden" name="viewpoint" value=(view.viewpoint);
            @for (label, _, icon) in SHIFTS {
                @let way = label.to_lowercase();
                button id={ "shift-" (way) } name="shift" value=(way) aria-label=(label) {
                    (icon) span.text-only { (label) }
                } " "
            }
            button #shift-reset name="view" value="0.shift-reset" aria-label="Reset" title="Reset the view" {
                (RESET) span.text-only { "Reset" }
            }
        }
    }
}

/// `longest_run` is given on a solved board, where the light runs out through the pipes.
fn tile(
    view: &View<'_, Network>,
    seen: &Seen<'_>,
    tile: usize,
    longest_run: Option<usize>,
) -> Markup {
    let (puzzle, survey, state) = (view.puzzle, &seen.survey, seen.state(tile));
    let (is_powered, is_server) = (survey.is_powered(tile), tile == puzzle.server());
    let classes = [
        is_powered.then_some("powered"),
        seen.shows_loop(tile).then_some("loop"),
        seen.shows_island(tile).then_some("sealed-off"),
        puzzle.is_fixed(tile).then_some("clue"),
        longest_run.map(|longest| beat(survey.depth(tile), longest)),
    ];
    let mark = match () {
        _ if is_server => "S",
        _ if puzzle.is_fixed(tile) => "#",
        _ if state.locked => "*",
        _ if !(seen.marked(tile, true) | seen.marked(tile, false)).is_empty() => "=",
        _ if seen.shows_loop(tile) || seen.shows_island(tile) => "!",
        _ => ".",
    };
    let name = puzzle.cell(tile).name();
    let ghost = view.highlight.supposed(Slot(tile));
    let extras = html! {
        @if let Some(ghost) = ghost { (pipes::ghost(puzzle.tiles()[tile].turned(ghost.change.to))) }
        @for has_pipe in [true, false] { (edge_marks(view, seen, tile, has_pipe)) }
        @if has_strips(view) { (pipes::wrapped_neighbours(seen, tile, corner(view))) }
    };
    html! {
        td data-faces=[bearings(puzzle.tiles()[tile]).filter(|_| view.mode == Mode::Live)] {
            (view.cell(Cell {
                slot: Slot(tile),
                value: &name,
                state: &seen.features(tile),
                place: &[&name],
                class: &classes.into_iter().flatten().collect::<Vec<_>>().join(" "),
                text: &[seen.pipes[tile].glyph(is_powered).encode_utf8(&mut [0; 4]), mark],
                is_fixed: puzzle.is_fixed(tile),
                inside: pipes::picture(seen, tile, &extras),
            }))
        }
    }
}

/// Each of an edge's two tiles draws its mark, and shows its own half.
fn edge_marks(view: &View<'_, Network>, seen: &Seen<'_>, tile: usize, has_pipe: bool) -> Markup {
    html! {
        @for side in seen.marked(tile, has_pipe).iter() {
            @let is_supposed = Edge::at(view.puzzle, tile, side).is_some_and(|edge| view.is_supposed(edge.slot));
            path.edge-mark.has-pipe[has_pipe].is-supposed[is_supposed] d=(pipes::edge_mark(side, has_pipe)) {}
        }
    }
}

/// For a swipe: the way that the tile faces after each number of turns, in eighths of a circle
/// clockwise from north. An end faces along its pipe, a tee along its stem, and an elbow between its arms.
fn bearings(pipes: Sides) -> Option<&'static str> {
    const FROM_EACH: [&str; 8] = ["0246", "1357", "2460", "3571", "4602", "5713", "6024", "7135"];
    let facing = |north: Sides| north.turns_to(pipes).map(|turns| 2 * usize::from(turns));
    let eighths = match pipes.shape() {
        Shape::End => facing(Sides::from_iter([Side::North]))?,
        Shape::Straight => facing(Sides::from_iter([Side::North, Side::South]))?,
        Shape::Elbow => facing(Sides::from_iter([Side::North, Side::East]))? + 1,
        Shape::Tee => facing(Sides::ALL.without(Side::South))?,
        Shape::Blank | Shape::Cross => return None,
    };
    Some(FROM_EACH[eighths])
}
