//! Dog and bunnies: the map, with the moves on offer under it.

pub mod map;
mod tree;

use maud::{Markup, html};

use crate::games::dogbunny::{Dogbunny, Kind, Place, Puzzle, Step};
use crate::puzzle::{Rules, Target, words};
use crate::templates::boards::{Draw, Mode, Spoiler, View};

fn face(kind: Kind) -> &'static str {
    match kind {
        Kind::Dog => "🐶",
        Kind::Bunny => "🐰",
    }
}

/// The value and id of a move's button, such as `d3-5`: the kind, and two places counted from 1.
fn button_value(puzzle: &Puzzle, step: Step) -> String {
    format!("{}{}-{}", &puzzle.kind(step.animal).name()[..1], step.from + 1, step.to + 1)
}

/// The moves that a board has buttons for.
fn offers(view: &View<'_, Dogbunny>) -> Vec<Step> {
    let is_in_play = view.mode == Mode::Live && !Dogbunny::is_solved(view.puzzle, view.marks);
    if is_in_play { view.puzzle.steps(view.marks.values()) } else { Vec::new() }
}

/// Not an `img`, for which w3m prints a mark.
fn icon(emoji: &str) -> Markup {
    html! { svg viewBox="-12 -12 24 24" width="24" height="24" aria-hidden="true" { (map::image(emoji, 24.0, 0.0)) } }
}

fn move_button(puzzle: &Puzzle, step: Step, is_hinted: bool) -> Markup {
    let (value, name) = (button_value(puzzle, step), puzzle.step_name(step));
    let kind = puzzle.kind(step.animal);
    // Orca reads the first button just before the outcome, so the two must not sound alike.
    let label =
        format!("Move {} from {} to {}", kind.name(), puzzle.name(step.from), puzzle.name(step.to));
    let place = |place: Place| puzzle.picture(place).map_or(html! { (puzzle.name(place)) }, icon);
    html! {
        button.(kind.name()).hinted[is_hinted] id=(value) name="cell" value=(value) aria-label=(label) title=(label) {
            (icon(face(kind))) span.from { (place(step.from)) } (place(step.to)) span.text-only { "[" (name) "]" }
        }
    }
}

impl Draw for Dogbunny {
    const PICTURE: &str = "🐶";
    const SPOILER: Option<Spoiler<Self>> =
        Some(Spoiler { slug: "tree", title: "State tree", draw: tree::page });

    fn target(puzzle: &Self::Puzzle, value: &str) -> Option<Target> {
        let (letter, places) = value.split_at_checked(1)?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.name().starts_with(letter))?;
        let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let (from, to) = places.split_once('-')?;
        puzzle.target(kind, place(from)?, place(to)?)
    }

    fn anchor(_puzzle: &Self::Puzzle, _target: Target) -> String {
        "moves".to_owned()
    }

    fn board(view: &View<'_, Self>) -> Markup {
        let (offers, hinted) = (offers(view), map::hinted(view));
        html! {
            // A text browser gets the position, then whatever names the map has room for.
            p.text-only { (view.puzzle.whereabouts(view.marks)) " Other places:" }
            (map::map(view, &offers))
            @if view.mode == Mode::Live {
                #moves role="group" tabindex="-1" aria-label={ (words::count(offers.len(), "move")) " on offer" } {
                    // A line each in text browsers: w3m's keys skip a button that starts at a line wrap.
                    @for &step in &offers { (move_button(view.puzzle, step, hinted == Some(step))) br.text-only; }
                    @if offers.is_empty() && !Self::is_solved(view.puzzle, view.marks) { "Nobody can move." }
                }
            }
        }
    }

    fn aside(view: &View<'_, Self>) -> Markup {
        html! {
            @if view.mode == Mode::Live {
                section.card.map-key aria-labelledby="goal-heading" {
                    h2 #goal-heading { "Goal and map" }
                    p { (view.puzzle.goal_in_words()) }
                    p.quiet {
                        "A path with a picture on it is open only while somebody stands at that place, "
                        "or, if the picture is struck out, while nobody does. A dotted path is closed."
                    }
                }
            }
        }
    }
}
