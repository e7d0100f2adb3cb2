//! Beside the map: the list of moves, the goal, and a key.

use maud::{Markup, html};

use super::map::scenery::{barrier, sign};
use super::map::svg::image;
use super::{button_value, face, hinted, offers, position_id};
use crate::games::dogbunny::{Dogbunny, Move, Puzzle};
use crate::puzzle::words;
use crate::templates::boards::View;

/// Not an `img`, for which w3m prints a mark.
fn icon(drawing: Markup) -> Markup {
    html! { svg viewBox="-20 -20 40 40" width="24" height="24" aria-hidden="true" { (drawing) } }
}

fn move_button(puzzle: &Puzzle, step: Move, is_hinted: bool) -> Markup {
    let (value, kind) = (button_value(puzzle, step), puzzle.kind(step.animal));
    let (from, to) = (puzzle.name(step.from), puzzle.name(step.to));
    // Orca reads the first button just before the outcome, so the two must not sound alike.
    let label = format!("Move {} from {from} to {to}", kind.name());
    html! {
        button.hinted[is_hinted] id=(value) name="cell" value=(value) aria-label=(label) title=(label) data-once {
            (icon(image(face(kind), 40.0, 0.0)))
            span.move {
                span.text-only { "[" }
                small { span { (words::capitalised(kind.name())) " " } "from " (from) " " }
                "to " b { (to) }
                span.text-only { "]" }
            }
            @if let Some(emoji) = puzzle.picture(step.to) { (icon(image(emoji, 36.0, 0.0))) }
        }
    }
}

pub fn moves(view: &View<'_, Dogbunny>) -> Markup {
    let (offers, hinted) = (offers(view), hinted(view));
    html! {
        #moves.many[offers.len() > 6] role="group" tabindex="-1" aria-label={ (words::count(offers.len(), "move")) " on offer" } {
            // A line each in text browsers: w3m's keys skip a button that starts at a line wrap.
            @for &step in &offers { (move_button(view.puzzle, step, hinted == Some(step))) br.text-only; }
            @if offers.is_empty() { "Nobody can move." }
            // The list changes under the finger, so the second half of a double tap lands on this.
            @if view.last_changed.is_some() { span.guard id=(position_id("list", view.marks)) {} }
        }
    }
}

/// The goal, and what the drawing means. Screen readers and text browsers have the overview, so the
/// stylesheet prints these words.
pub fn key(puzzle: &Puzzle) -> Markup {
    let tree = |wants_somebody| icon(sign(image("🌳", 18.0, 0.0), wants_somebody));
    html! {
        p #goal aria-hidden="true" data-t=(puzzle.goal_in_words()) {}
        .card.map-key.hue-0 aria-hidden="true" {
            p { (icon(barrier(15.0, false))) (icon(barrier(15.0, true))) span data-t="A gate, shut and open." {} }
            p { (tree(true)) span data-t="Open while somebody is at that place." {} }
            p { (tree(false)) span data-t="Open while nobody is there." {} }
        }
    }
}
