//! Dog and bunnies: the map, and the moves on offer.

mod aside;
pub mod map;
mod tree;

use maud::{Markup, html};

use crate::games::dogbunny::{Dogbunny, Kind, Move, Puzzle};
use crate::play::outcome::Role;
use crate::puzzle::{Marks, Rules, Slot, Target};
use crate::templates::boards::{Draw, Meter, Mode, Spoiler, View};

fn face(kind: Kind) -> &'static str {
    match kind {
        Kind::Dog => "dog.svg",
        Kind::Bunny => "bunny.svg",
    }
}

fn treat(kind: Kind) -> &'static str {
    match kind {
        Kind::Dog => "🦴",
        Kind::Bunny => "🥕",
    }
}

/// An id that changes with every move.
fn position_id(prefix: &str, marks: &Marks) -> String {
    marks.values().iter().fold(prefix.to_owned(), |id, place| format!("{id}-{place}"))
}

/// The value and id of a move's button, such as `d3-5`: the kind, and two places counted from 1.
fn button_value(puzzle: &Puzzle, step: Move) -> String {
    format!("{}{}-{}", &puzzle.kind(step.animal).name()[..1], step.from + 1, step.to + 1)
}

/// The moves that a board has buttons for.
fn offers(view: &View<'_, Dogbunny>) -> Vec<Move> {
    let is_in_play = view.mode == Mode::Live && !Dogbunny::is_solved(view.puzzle, view.marks);
    if is_in_play { view.puzzle.steps(view.marks.values()) } else { Vec::new() }
}

/// The move of the hint that is being explained, or the one that a lesson asks for.
fn hinted(view: &View<'_, Dogbunny>) -> Option<Move> {
    let step = view.study?.best_step(view.puzzle, view.marks)?;
    matches!(view.highlight.role(Slot(step.animal)), Some(Role::Effect | Role::Asked))
        .then_some(step)
}

impl Draw for Dogbunny {
    const PICTURE: &str = "dog.svg";
    const HAS_ASIDE: bool = true;
    const SPOILER: Option<Spoiler<Self>> =
        Some(Spoiler { slug: "tree", title: "State tree", draw: tree::page });

    fn target(puzzle: &Self::Puzzle, value: &str) -> Option<Target> {
        let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let (who, to) = value.split_once('-')?;
        if let Ok(animal) = who.parse::<usize>() {
            return puzzle.tap_target(animal.checked_sub(1), place(to)?);
        }
        let (letter, from) = who.split_at_checked(1)?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.name().starts_with(letter))?;
        puzzle.target(kind, place(from)?, place(to)?)
    }

    fn anchor(_puzzle: &Self::Puzzle, _target: Target) -> String {
        "moves".to_owned()
    }

    fn meter(view: &View<'_, Self>) -> Meter {
        let unmet = view.puzzle.unmet_goals(view.marks);
        let mut met: Vec<_> = view.puzzle.goals().collect();
        for goal in &unmet {
            met.iter().position(|other| other == goal).map(|at| met.remove(at));
        }
        let pictures: Vec<_> = met.iter().chain(&unmet).map(|&(kind, _)| treat(kind)).collect();
        Meter { done: met.len(), all: pictures.len(), pictures, has_fault: false }
    }

    fn board(view: &View<'_, Self>) -> Markup {
        html! {
            @if view.mode == Mode::Live {
                p.visually-hidden #overview { (view.puzzle.overview(view.marks)) }
            }
            // A text browser prints the names on the map.
            p.text-only { "Places:" }
            (map::map(view))
        }
    }

    fn miniature(puzzle: &Self::Puzzle) -> Markup {
        map::plain(puzzle)
    }

    fn aside(view: &View<'_, Self>) -> Markup {
        html! {
            @if view.mode == Mode::Live && !Self::is_solved(view.puzzle, view.marks) {
                (aside::moves(view))
                (aside::key(view.puzzle))
            }
        }
    }
}
