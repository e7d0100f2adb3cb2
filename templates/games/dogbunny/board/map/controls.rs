//! The animals, and all that moves them.
//!
//! A control is a label of a button in the list of moves, and choosing an animal or a place is only
//! giving its group the focus. So none of it needs a script or a request. A place that is not one
//! step away has a button of its own. The script takes those taps itself, and reads `data-who` for
//! the animal that will go.

use maud::{Markup, html};

use super::Scene;
use super::svg::{circle, facing, image, outline, shift, xy};
use crate::games::dogbunny::plan::{ANIMAL_RADIUS, Arrow, PLACE_HIT_RADIUS, Plan};
use crate::games::dogbunny::{Move, PLACE_RADIUS, Place, Point};
use crate::puzzle::Slot;
use crate::templates::games::dogbunny::board::{button_value, face, position_id, treat};

const RING_RADIUS: f64 = PLACE_RADIUS + 4.0;

fn round_area(middle: Point, radius: f64, control: Markup) -> Markup {
    let (x, y) = (middle.x.round() - radius, middle.y.round() - radius);
    html! { foreignObject x=(x) y=(y) width=(2.0 * radius) height=(2.0 * radius) { (control) } }
}

/// A round area that makes a move.
fn label(scene: &Scene<'_>, step: Move, middle: Point, radius: f64) -> Markup {
    let (value, name) = (button_value(scene.puzzle, step), scene.puzzle.step_name(step));
    round_area(middle, radius, html! { label for=(value) title=(name) {} })
}

/// Without the script, it walks an animal to a place or tells why none can go.
fn far_tap(scene: &Scene<'_>, chosen: Option<usize>, to: Place) -> Markup {
    let value = format!("{}-{}", chosen.map_or(0, |animal| animal + 1), to + 1);
    let button = html! { button name="tap" value=(value) tabindex="-1" {} };
    html! { @if scene.takes_taps { (round_area(scene.puzzle.point(to), PLACE_HIT_RADIUS, button)) } }
}

/// Footprints along a move's path, and a ring round its end.
pub fn trail(scene: &Scene<'_>, step: Move) -> Markup {
    html! {
        @if let Some((_, curve)) = scene.puzzle.course(scene.marks.values(), step) {
            @let rim = (RING_RADIUS + 3.0) / curve.length();
            path.trail d=(outline(curve.between(rim, 1.0 - rim))) {}
            (circle("ring", curve.to, RING_RADIUS))
        }
    }
}

/// A place that one animal can reach takes it there. One that several can reach asks which.
pub fn destination(scene: &Scene<'_>, plan: &Plan, place: Place) -> Markup {
    let middle = scene.puzzle.point(place);
    let steps: Vec<Move> = scene.offers.iter().copied().filter(|step| step.to == place).collect();
    let area = circle("hit-area", middle, PLACE_HIT_RADIUS);
    let walker = || match scene.puzzle.walkers(scene.marks, place)[..] {
        [animal] => Some(animal + 1),
        _ => None,
    };
    html! {
        @match steps[..] {
            [] => @if scene.is_in_play { g.destination data-who=[walker()] { (area) (far_tap(scene, None, place)) } },
            [step] => g.destination data-who=(step.animal + 1) {
                (area) (circle("ring", middle, RING_RADIUS)) (label(scene, step, middle, PLACE_HIT_RADIUS))
            },
            _ => g.destination.shared tabindex="-1" {
                (area) (circle("ring", middle, RING_RADIUS))
                g.ways {
                    @for &step in &steps { (trail(scene, step)) }
                    @for &step in &steps {
                        @let seat = plan.seats[step.animal];
                        (circle("spot", seat, ANIMAL_RADIUS + 3.0))
                        g.query transform=(shift(seat)) { circle cx="20" cy="-20" r="9" {} path d="M17-22a3 3 0 1 1 3 3v1m0 3v.1" {} }
                        g data-who=(step.animal + 1) { (label(scene, step, seat, ANIMAL_RADIUS)) }
                    }
                }
            },
        }
    }
}

/// Lies over every place while an animal is chosen, so that a tap there moves nobody else.
fn cover(scene: &Scene<'_>) -> Markup {
    let radius = PLACE_HIT_RADIUS;
    let disc = |place| {
        format!("M{}m-{radius} 0a{radius} {radius} 0 1 0 0-.1", xy(scene.puzzle.point(place)))
    };
    html! { path.hit-area d=(scene.puzzle.places().map(disc).collect::<String>()) {} }
}

/// Always one element for each animal, in one order, so that a changed `transform` is a hop.
pub fn animal(scene: &Scene<'_>, animal: usize, seat: Point) -> Markup {
    let (puzzle, kind) = (scene.puzzle, scene.puzzle.kind(animal));
    let is_own =
        |step: &&Move| (puzzle.kind(step.animal), step.from) == (kind, scene.marks[animal]);
    let is_far = |&place: &Place| {
        place != scene.marks[animal] && !scene.offers.iter().filter(is_own).any(|it| it.to == place)
    };
    let role = scene.highlight.role(Slot(animal));
    html! {
        g.mover tabindex=[scene.is_in_play.then_some(-1)] {
            g.ways {
                @if scene.is_in_play { (cover(scene)) }
                @for place in puzzle.places().filter(is_far) { (far_tap(scene, Some(animal), place)) }
                @for &step in scene.offers.iter().filter(is_own) {
                    (trail(scene, step)) (label(scene, step, puzzle.point(step.to), PLACE_HIT_RADIUS))
                }
            }
            g.animal.lit[role.is_some()].supposed[scene.supposed.contains(&animal)] transform=(shift(seat)) {
                circle class={ "spot " (role.map_or("", |role| role.class())) } r=(ANIMAL_RADIUS + 3.0) {}
                circle.hit-area r=(ANIMAL_RADIUS - 2.0) {}
                (image(face(kind), 2.0 * ANIMAL_RADIUS + 2.0, 0.0))
                @if scene.is_won { g.prize transform="translate(11 15)" { (image(treat(kind), 28.0, 0.0)) } }
            }
        }
    }
}

pub fn arrow(scene: &Scene<'_>, &Arrow { step, middle, ahead, .. }: &Arrow, radius: f64) -> Markup {
    html! {
        g.arrow.(scene.puzzle.kind(step.animal).name()) {
            g transform=(facing(middle, ahead)) { circle r=(radius - 1.0) {} path d="M-6 0H6M1-5 6 0 1 5" {} }
            (label(scene, step, middle, radius))
        }
    }
}

/// Covers, for a moment, each control that may have come under the finger that made the last move.
/// A new id makes a new element, whose animation starts afresh.
pub fn guards(scene: &Scene<'_>, plan: &Plan, arrived: Place) -> Markup {
    html! {
        g.guard id=(position_id("map", scene.marks)) {
            (circle("hit-area", scene.puzzle.point(arrived), PLACE_HIT_RADIUS + 1.0))
            @for arrow in plan.arrows.iter().filter(|arrow| arrow.is_second || arrow.step.to == arrived) {
                (circle("hit-area", arrow.middle, plan.arrow_radius + 1.0))
            }
        }
    }
}
