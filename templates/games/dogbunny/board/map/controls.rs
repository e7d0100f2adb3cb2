//! The animals, and all that moves them.
//!
//! A control is a label: of a button in the list of moves or, if it is no single step, of a hidden
//! one. Choosing an animal or a place is only giving its group the focus. So none of it needs a script.

use maud::{Markup, html};

use super::Scene;
use super::svg::{circle, facing, image, outline, shift};
use crate::games::dogbunny::plan::{ANIMAL_RADIUS, Arrow, PLACE_HIT_RADIUS, Plan};
use crate::games::dogbunny::{Move, PLACE_RADIUS, Place, Point};
use crate::puzzle::Slot;
use crate::templates::games::dogbunny::board::{button_value, face, position_id};

const RING_RADIUS: f64 = PLACE_RADIUS + 4.0;

/// The value of a tap, such as `2-5`: the animal and the place, counted from 1. Animal 0 is anybody.
fn tap_value(chosen: Option<usize>, to: Place) -> String {
    format!("{}-{}", chosen.map_or(0, |animal| animal + 1), to + 1)
}

/// The single step that takes an animal to a place, if it is on offer.
fn offer(scene: &Scene<'_>, animal: usize, to: Place) -> Option<Move> {
    let own = (scene.puzzle.kind(animal), scene.marks[animal], to);
    scene
        .offers
        .iter()
        .copied()
        .find(|step| (scene.puzzle.kind(step.animal), step.from, step.to) == own)
}

struct Tap {
    chosen: Option<usize>,
    to: Place,
    /// The animal that would go, which the script moves at once.
    walker: Option<usize>,
}

/// A round area that makes a move, or asks why there is none.
fn label(scene: &Scene<'_>, Tap { chosen, to, walker }: Tap, middle: Point, radius: f64) -> Markup {
    let (x, y) = (middle.x.round() - radius, middle.y.round() - radius);
    let value = tap_value(chosen, to);
    html! {
        foreignObject x=(x) y=(y) width=(2.0 * radius) height=(2.0 * radius) data-go=(value) data-who=[walker.map(|animal| animal + 1)] {
            @match walker.and_then(|animal| offer(scene, animal, to)) {
                Some(step) => label for=(button_value(scene.puzzle, step)) title=(scene.puzzle.step_name(step)) {},
                None => label { button hidden name="go" value=(value) {} },
            }
        }
    }
}

fn tap_for(animal: usize, to: Place) -> Tap {
    Tap { chosen: Some(animal), to, walker: Some(animal) }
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
    if !scene.is_in_play {
        return html! {};
    }
    let walkers = scene.puzzle.walkers(scene.marks, place);
    let steps: Vec<Move> = scene.offers.iter().copied().filter(|step| step.to == place).collect();
    let is_shared = walkers.len() > 1;
    html! {
        // The script shows it while a tap waits for its reply.
        circle.ring.aim transform=(shift(middle)) r=(RING_RADIUS) visibility="hidden" {}
        g.destination.shared[is_shared] tabindex=[is_shared.then_some(-1)] data-go=[is_shared.then(|| tap_value(None, place))] {
            @if !steps.is_empty() { (circle("ring", middle, RING_RADIUS)) }
            @if is_shared {
                (circle("hit-area", middle, PLACE_HIT_RADIUS))
                g.ways {
                    @for &step in &steps { (trail(scene, step)) }
                    @for &animal in &walkers {
                        @let seat = plan.seats[animal];
                        (circle("spot", seat, ANIMAL_RADIUS + 3.0))
                        g.query transform=(shift(seat)) { circle cx="20" cy="-20" r="9" {} path d="M17-22a3 3 0 1 1 3 3v1m0 3v.1" {} }
                        (label(scene, tap_for(animal, place), seat, ANIMAL_RADIUS))
                    }
                }
            } @else {
                (label(scene, Tap { chosen: None, to: place, walker: walkers.first().copied() }, middle, PLACE_HIT_RADIUS))
            }
        }
    }
}

/// Always one element for each animal, in one order, so that a changed `transform` is a hop.
pub fn animal(scene: &Scene<'_>, animal: usize, seat: Point) -> Markup {
    let (puzzle, kind) = (scene.puzzle, scene.puzzle.kind(animal));
    let tap = |to| {
        let can_go = to != scene.marks[animal] && puzzle.walk(scene.marks, animal, to).is_some();
        Tap { walker: can_go.then_some(animal), ..tap_for(animal, to) }
    };
    let role = scene.highlight.role(Slot(animal));
    html! {
        g.mover tabindex=[scene.is_in_play.then_some(-1)] {
            g.ways {
                // Every place has a label, so that a tap on one out of reach moves nobody else.
                @for to in puzzle.places().filter(|_| scene.is_in_play) {
                    @if let Some(step) = offer(scene, animal, to) { (trail(scene, step)) }
                    (label(scene, tap(to), puzzle.point(to), PLACE_HIT_RADIUS))
                }
            }
            g.animal.lit[role.is_some()].supposed[scene.supposed.contains(&animal)] transform=(shift(seat)) {
                circle class={ "spot " (role.map_or("", |role| role.class())) } r=(ANIMAL_RADIUS + 3.0) {}
                circle.hit-area r=(ANIMAL_RADIUS - 2.0) {}
                (image(face(kind), 2.0 * ANIMAL_RADIUS + 2.0, 0.0))
            }
        }
    }
}

pub fn arrow(scene: &Scene<'_>, &Arrow { step, middle, ahead, .. }: &Arrow, radius: f64) -> Markup {
    html! {
        g.arrow.(scene.puzzle.kind(step.animal).name()) {
            g transform=(facing(middle, ahead)) { circle r=(radius - 1.0) {} path d="M-6 0H6M1-5 6 0 1 5" {} }
            (label(scene, tap_for(step.animal, step.to), middle, radius))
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
