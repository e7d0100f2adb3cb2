//! What stands still on a map: paths, places and gates.

use std::collections::HashMap;

use maud::{Markup, html};
use unicode_segmentation::UnicodeSegmentation;

use super::Scene;
use super::svg::{circle, facing, image, outline, shift};
use crate::games::dogbunny::plan::{Gate, POST_RADIUS, SIGN_RADIUS};
use crate::games::dogbunny::{Kind, PLACE_RADIUS, Place, Point, Puzzle};
use crate::templates::games::dogbunny::board::treat;

/// How many `hue-N` classes the stylesheet has.
const HUES: usize = 8;

/// A shut path is faint, and lies under the open ones.
pub fn paths(puzzle: &Puzzle, standing: &[Place], gates: &[Gate]) -> Markup {
    let curves = || (0..puzzle.paths().len()).map(|index| puzzle.curve(index));
    let roads = |is_open: bool| {
        let paths = puzzle
            .paths()
            .iter()
            .zip(curves())
            .filter(|(path, _)| path.is_open(standing) == is_open);
        let roads: String = paths.map(|(_, curve)| outline(curve)).collect();
        html! { g.shut-roads[!is_open] { @if !roads.is_empty() { path.verge d=(roads) {} path.road d=(roads) {} } } }
    };
    html! {
        (roads(false))
        (roads(true))
        @for (path, curve) in puzzle.paths().iter().zip(curves()).filter(|(path, _)| !path.two_way) {
            @let length = curve.length();
            @let mark = |distance: f64| facing(curve.at(distance / length), curve.direction(distance / length));
            g.one-way {
                @for distance in (44..length as u16 - 55).step_by(16).map(f64::from) {
                    @let spot = curve.at(distance / length);
                    @if !path.is_conditional() || gates.iter().all(|gate| (gate.middle - spot).length() > SIGN_RADIUS + 4.0) {
                        path transform=(mark(distance)) d="M-3-4 2 0-3 4" {}
                    }
                }
                path.tip transform=(mark(length - PLACE_RADIUS - 3.0)) d="M0 0-15-11-11 0-15 11z" {}
            }
        }
    }
}

/// The class that colours a place and its gates. `None` if it works no gate.
fn hue(scene: &Scene<'_>, place: Place) -> Option<String> {
    let number = scene.switches.iter().position(|&other| other == place)?;
    Some(format!("hue-{}", number % HUES))
}

/// Three letters that stand for a name of the author's own, and for no other place on the map.
fn initials(puzzle: &Puzzle, place: Place) -> String {
    let letters = |place, count| puzzle.name(place).graphemes(true).take(count).collect::<String>();
    // "Room 12" is R12.
    let abbreviated = |place| {
        let last_word = puzzle.name(place).rsplit(' ').next().unwrap_or_default();
        letters(place, 1) + &last_word.graphemes(true).take(2).collect::<String>()
    };
    let is_own = |short: &dyn Fn(Place) -> String| {
        puzzle.places().all(|other| other == place || short(other) != short(place))
    };
    if is_own(&|place| letters(place, 3)) {
        letters(place, 3)
    } else if is_own(&abbreviated) {
        abbreviated(place)
    } else {
        format!("{}#{}", letters(place, 1), place + 1)
    }
}

fn emblem(puzzle: &Puzzle, place: Place, size: f64, drop: f64) -> Markup {
    match puzzle.picture(place) {
        Some(emoji) => image(emoji, size, drop),
        None => html! { text y=(drop + 4.0) { (initials(puzzle, place)) } " " },
    }
}

/// As much of a name as fits inside its place.
pub fn shortened(name: &str) -> String {
    const MOST_LETTERS: usize = 8;
    match name.graphemes(true).nth(MOST_LETTERS) {
        Some(_) => name.graphemes(true).take(MOST_LETTERS - 1).chain(["…"]).collect(),
        None => name.to_owned(),
    }
}

pub fn place(scene: &Scene<'_>, place: Place) -> Markup {
    let puzzle = scene.puzzle;
    let awaited: Vec<Kind> =
        scene.goals.iter().filter(|goal| goal.1 == place).map(|goal| goal.0).collect();
    let is_own_treat = awaited.iter().all(|&kind| puzzle.picture(place) == Some(treat(kind)));
    let is_lit = scene.hinted.is_some_and(|step| step.to == place)
        || scene.lit_animals().any(|animal| scene.marks[animal] == place);
    html! {
        g.place.goal[!awaited.is_empty()].lit[is_lit] transform=(shift(puzzle.point(place))) {
            @if !awaited.is_empty() { circle.rosette r=(PLACE_RADIUS) pathLength="18" {} }
            circle class={ "clearing " (hue(scene, place).unwrap_or_default()) } r=(PLACE_RADIUS - 1.0) {}
            (emblem(puzzle, place, 34.0, -8.0))
            text y="20" { (shortened(puzzle.name(place))) } " "
            @for (&kind, number) in awaited.iter().zip(0..).filter(|_| !is_own_treat) {
                @let (side, row) = (f64::from(number % 2 * 2 - 1), f64::from(number / 2));
                g.treat transform=(shift(Point { x: -24.0 * side, y: 20.0 * row - 18.0 })) {
                    circle r="11" {} (image(treat(kind), 17.0, 0.0))
                }
            }
        }
    }
}

/// A gate's posts and bar, for a path that runs along the x axis. A changed `transform` draws the
/// bar in behind the signs.
pub fn barrier(reach: f64, is_open: bool) -> Markup {
    let bar = format!("M0-{reach}V{reach}");
    html! {
        g.leaf transform=(if is_open { "scale(1 0)" } else { "scale(1 1)" }) {
            path.edge d=(bar) {} path.bars d=(bar) {}
        }
        @for y in [-reach, reach] { circle.post cy=(y) r=(POST_RADIUS) {} }
    }
}

/// A gate's round sign. It is struck out if the gate wants nobody there.
pub fn sign(picture: Markup, wants_somebody: bool) -> Markup {
    html! {
        circle.sign r=(SIGN_RADIUS) {}
        (picture)
        @if !wants_somebody { path.strike d="M-9-9 9 9" {} }
    }
}

/// With the focus or under the pointer, a gate lights the places that work it. A sign whose wish is
/// met shrinks, so the large ones are what keeps the gate shut.
pub fn gates(scene: &Scene<'_>, gates: &[Gate]) -> Markup {
    let (puzzle, standing) = (scene.puzzle, scene.marks.values());
    // A map may have a thousand signs, and only a dozen places for them to show.
    let parts = |place| {
        let halo = circle("halo", puzzle.point(place), PLACE_RADIUS + 6.0);
        let signs = [false, true].map(|wish| sign(emblem(puzzle, place, 21.0, 0.0), wish));
        (hue(scene, place), halo, signs)
    };
    let of_places: HashMap<Place, _> = scene.switches.iter().map(|&it| (it, parts(it))).collect();
    html! {
        @for gate in gates {
            @let is_open = gate.is_open(standing);
            g.gate.shut[!is_open] tabindex=[scene.is_in_play.then_some(-1)] {
                g transform=(facing(gate.middle, gate.ahead)) { (barrier(gate.reach, is_open)) }
                @for &(condition, middle) in &gate.signs {
                    @let (hue, halo, signs) = &of_places[&condition.place];
                    g class=[hue] {
                        (halo)
                        g.leaf transform={ (shift(middle)) @if condition.holds(standing) { "scale(0.8)" } @else { "scale(1)" } } {
                            (signs[usize::from(condition.wants_somebody)])
                        }
                    }
                }
            }
        }
    }
}
