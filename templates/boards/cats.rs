use maud::{Markup, html};

use super::{Cell, Draw, Grid, View};
use crate::games::cats::{Cats, LETTERS, Look, Seen};

impl Draw for Cats {
    const PICTURE: &str = "cat.svg";

    fn board(view: &View<'_, Self>) -> Markup {
        let (puzzle, size) = (view.puzzle, view.puzzle.size());
        let seen = Seen::new(puzzle, view.marks, view.settings);
        let has_letters = view.settings.is_on(&LETTERS);
        let lines: Vec<usize> = (0..size).collect();
        Grid { class: "cats", rows: &lines, cols: &lines }.draw(|row, col| {
            let slot = row * size + col;
            let (look, colour) = (seen.look(slot), puzzle.colour_at(slot).name);
            let letter = puzzle.letter_at(slot).to_ascii_lowercase();
            let differs = |other: usize| puzzle.map.region_of(other) != puzzle.map.region_of(slot);
            let wall_above = if row == 0 || differs(slot - size) { " t" } else { "" };
            let wall_left = if col == 0 || differs(slot - 1) { " l" } else { "" };
            let (class, mark) = match look {
                _ if seen.in_conflict.contains(slot) => ("conflict", '!'),
                Look::Cat | Look::FixedCat => ("", '@'),
                Look::Cross => ("", '-'),
                Look::AutoCross => ("auto", '\''),
                Look::Empty => ("", '.'),
            };
            let name = puzzle.map.cell(slot).to_string();
            let place = if has_letters {
                format!("{colour} {letter}, {name}")
            } else {
                [colour, ", ", &name].concat()
            };
            html! {
                td class={ (colour) (wall_above) (wall_left) } {
                    (view.cell(Cell {
                        slot,
                        value: &name,
                        state: seen.state(slot),
                        place: &place,
                        class,
                        text: &String::from_iter([letter, mark]),
                        is_fixed: look == Look::FixedCat,
                        inside: if has_letters { html! { small { (letter) } } } else { Markup::default() },
                    }))
                }
            }
        })
    }
}
