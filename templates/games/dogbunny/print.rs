//! Dog and bunnies on paper: a map to move coins on, with numbered gates.

use maud::html;

use super::board::map::scenery::shortened;
use super::board::map::svg::{facing, outline, shift};
use crate::games::dogbunny::{Dogbunny, PLACE_RADIUS, Point, Puzzle};
use crate::puzzle::{Rules, StudiedPuzzle};
use crate::templates::worksheet::{Answer, Figure, Print};

/// At this scale a small coin fits a place.
const MM: f64 = 0.24;
const MARGIN: f64 = PLACE_RADIUS + 2.0;

/// The paths that have conditions, in the order of their numbers.
fn gated(puzzle: &Puzzle) -> impl Iterator<Item = (usize, usize)> {
    (1..).zip((0..puzzle.paths().len()).filter(|&path| puzzle.paths()[path].is_conditional()))
}

impl Print for Dogbunny {
    fn instruction(_: &Puzzle) -> String {
        "Use coins for the animals. Move one along one path at a time, until all are at their goals. An arrow is one way."
            .to_owned()
    }

    fn figure(puzzle: &Puzzle) -> Figure {
        let curves = || (0..puzzle.paths().len()).map(|path| puzzle.curve(path));
        let points = || {
            puzzle.places().map(|place| puzzle.point(place)).chain(curves().map(|it| it.middle()))
        };
        let corner = |pick: fn(f64, f64) -> f64| {
            points()
                .reduce(|a, b| Point { x: pick(a.x, b.x), y: pick(a.y, b.y) })
                .unwrap_or(Point { x: 0.0, y: 0.0 })
        };
        let margin = Point { x: MARGIN, y: MARGIN };
        let (size, origin) =
            (corner(f64::max) - corner(f64::min) + margin * 2.0, margin - corner(f64::min));
        let drawing = html! {
            g.places transform={ "scale(" (MM) ")" (shift(origin)) } {
                @for (path, curve) in puzzle.paths().iter().zip(curves()) {
                    path d=(outline(curve)) {}
                    @let tip = 1.0 - (PLACE_RADIUS + 2.0) / curve.length();
                    @if !path.two_way { path transform=(facing(curve.at(tip), curve.direction(tip))) d="M-12-7 0 0-12 7" {} }
                }
                @for (number, path) in gated(puzzle) {
                    g transform=(shift(puzzle.curve(path).middle())) {
                        rect x="-10" y="-10" width="20" height="20" {} text y="5" font-size="14" { (number) }
                    }
                }
                @for place in puzzle.places() {
                    g transform=(shift(puzzle.point(place))) {
                        circle r=(PLACE_RADIUS) {}
                        @if puzzle.goals().any(|(_, goal)| goal == place) { circle r=(PLACE_RADIUS - 4.0) {} }
                        text y="4" font-size="12" { (shortened(puzzle.name(place))) }
                    }
                }
            }
        };
        Figure { width: (size.x * MM).ceil(), height: (size.y * MM).ceil(), drawing }
    }

    fn notes(puzzle: &Puzzle) -> Vec<String> {
        let gates = gated(puzzle)
            .map(|(number, path)| format!("{number}. {}", puzzle.rule_of(&puzzle.paths()[path])));
        let start = format!("Start: {}.", puzzle.standing(Self::start(puzzle).values()));
        [start, puzzle.goal_in_words()].into_iter().chain(gates).collect()
    }

    fn in_lines(puzzle: &Puzzle) -> Vec<String> {
        let open = puzzle.paths().iter().filter(|path| !path.is_conditional());
        open.map(|path| puzzle.rule_of(path)).collect()
    }

    fn answer(studied: &StudiedPuzzle<Self>) -> Option<Answer> {
        let (puzzle, mut marks, mut lines) =
            (&studied.puzzle, Self::start(&studied.puzzle), Vec::new());
        while !Self::is_solved(puzzle, &marks) {
            let step = studied.study.best_step(puzzle, &marks)?;
            lines.push(format!("{}. {}.", lines.len() + 1, puzzle.step_name(step)));
            marks.apply(&[step.change()]);
        }
        Some(Answer { figure: None, lines })
    }
}
