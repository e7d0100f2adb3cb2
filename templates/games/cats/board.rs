use maud::{Markup, html};
use unicode_segmentation::UnicodeSegmentation;

use crate::games::cats::speech::choice_name;
use crate::games::cats::{Cats, LETTERS, Look, Seen, choices, region_letter};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Rules, Slot, Target, ToolIndex, cell};
use crate::templates::boards::{Cell, Draw, Grid, Meter, View, beat};
use crate::templates::components::picture;
use crate::templates::icons::Icon;

impl Draw for Cats {
    const PICTURE: &str = "cat.svg";

    fn may_scroll(puzzle: &Self::Puzzle) -> bool {
        !Grid::fits_a_phone(puzzle.size())
    }

    fn tool_picture(ToolIndex(tool): ToolIndex) -> Markup {
        match tool {
            0 => picture(Self::PICTURE),
            1 => html! { (Icon::CROSS) },
            _ => html! { (Icon("M8 7h8a5 5 0 0 1 0 10H8A5 5 0 0 1 8 7zm0 5h.1m7.9 0h.1")) },
        }
    }

    fn target(puzzle: &Self::Puzzle, value: &str) -> Option<Target> {
        let size = puzzle.size();
        cell::Cell::on_board(value, size, size).map(|cell| Target(cell.index(size)))
    }

    fn anchor(puzzle: &Self::Puzzle, Target(target): Target) -> String {
        puzzle.map.cell(target % puzzle.map.area()).to_string()
    }

    fn meter(view: &View<'_, Self>) -> Meter {
        let (seen, all) =
            (Seen::new(view.puzzle, view.marks, view.settings), view.puzzle.cat_count());
        let has_fault = !seen.in_conflict.is_empty();
        Meter { done: seen.cats.len(), all, pictures: vec![Self::PICTURE; all], has_fault }
    }

    /// With letters on, each colour is followed by its region's letter.
    fn reworded(puzzle: &Self::Puzzle, settings: &Settings, text: &str) -> String {
        let lettered = |word: &str| {
            let is_named = |&region: &usize| puzzle.colour(region).name.eq_ignore_ascii_case(word);
            match (0..puzzle.size()).find(is_named).filter(|_| settings.is_on(&LETTERS)) {
                Some(region) => format!("{word} ({})", region_letter(region).to_ascii_lowercase()),
                None => word.to_owned(),
            }
        };
        text.split_word_bounds().map(lettered).collect()
    }

    fn miniature(puzzle: &Self::Puzzle) -> Markup {
        super::print::in_colour(puzzle)
    }

    fn board(view: &View<'_, Self>) -> Markup {
        let (puzzle, size) = (view.puzzle, view.puzzle.size());
        let seen = Seen::new(puzzle, view.marks, view.settings);
        // Colour alone cannot show that two pieces are one region.
        let has_letters = view.settings.is_on(&LETTERS) || puzzle.broken_regions().next().is_some();
        let is_solved = Self::is_solved(puzzle, view.marks);
        let lines: Vec<usize> = (0..size).collect();
        let key = view.key(|| {
            let regions = (0..size).map(|at| format!("{} {}", region_letter(at).to_ascii_lowercase(), puzzle.colour(at).name));
            let regions: Vec<String> = regions.collect();
            format!("{}. Then . free, @ cat, - cross, ' ruled out by a cat, ! conflict, + one of these,", regions.join(", "))
        });
        let grid = Grid { class: "cats", rows: &lines, cols: &lines }.draw(|row, col| {
            let slot = row * size + col;
            let (look, colour) = (seen.look(slot), puzzle.colour_at(slot).name);
            let letter = puzzle.small_letter_at(slot);
            let differs = |other: usize| puzzle.map.region_of(other) != puzzle.map.region_of(slot);
            let walls = match (row == 0 || differs(slot - size), col == 0 || differs(slot - 1)) {
                (true, true) => " wall-top wall-left",
                (true, false) => " wall-top",
                (false, true) => " wall-left",
                (false, false) => "",
            };
            let outline = outline(view, slot);
            let (class, mark) = match look {
                _ if seen.in_conflict.contains(slot) => ("conflict", "!"),
                Look::Cat | Look::FixedCat => (if is_solved { beat(row, size) } else { "" }, "@"),
                Look::Cross => ("", "-"),
                Look::AutoCross => ("auto", "'"),
                Look::Empty if outline.is_some() && view.highlight.outlines.len() > 1 => ("in-block", "."),
                Look::Empty => ("", "."),
            };
            let name = cell::Cell { row, col }.name();
            let place: &[&str] =
                if has_letters { &[colour, " ", letter, ", ", &name] } else { &[colour, ", ", &name] };
            let choice = seen.choices.iter().position(|choice| choice.contains(slot));
            let state = match choice {
                Some(nth) => &format!("{}, {}", seen.state(slot), choice_name(puzzle, seen.choices[nth])),
                None => seen.state(slot),
            };
            let mark = if choice.is_some() && look == Look::Empty { "+" } else { mark };
            html! {
                td class={ (colour) (walls) } {
                    (view.cell(Cell {
                        slot: Slot(slot),
                        value: &name,
                        state,
                        place,
                        class,
                        text: &[letter, mark],
                        is_fixed: look == Look::FixedCat,
                        inside: html! { @if has_letters { small { (letter) } } @if let Some(outline) = outline { (outline) } @if let Some(nth) = choice { (choice_line(view, &seen, nth, slot)) } },
                    }))
                }
            }
        });
        html! { (key) (grid) }
    }
}

/// A cell's share of the line that a hint draws round a block or a band. Where there are several,
/// each has its number in its first cell.
fn outline(view: &View<'_, Cats>, slot: usize) -> Option<Markup> {
    let (outlines, size) = (&view.highlight.outlines, view.puzzle.size());
    let nth = view.highlight.outline(Slot(slot))?;
    let [top, bottom, left, right] =
        joined(slot, size, |other| outlines[nth].contains(&Slot(other)));
    Some(html! {
        span.outline.no-top[top].no-bottom[bottom].no-left[left].no-right[right]
            data-number=[(outlines.len() > 1 && !top && !left).then_some(nth + 1)] {}
    })
}

/// A cell's share of the line round a choice. One that lies in several pieces has its number on each.
fn choice_line(view: &View<'_, Cats>, seen: &Seen, nth: usize, slot: usize) -> Markup {
    let (choice, size) = (seen.choices[nth], view.puzzle.size());
    let sides = |cell| joined(cell, size, |other| other < size * size && choice.contains(other));
    let is_corner = |cell| matches!(sides(cell), [false, _, false, _]);
    let has_number = is_corner(slot) && choice.iter().filter(|&cell| is_corner(cell)).count() > 1;
    let [top, bottom, left, right] = sides(slot);
    html! {
        span.choice.is-supposed[view.is_supposed(choices::slot(view.puzzle, slot))].no-top[top].no-bottom[bottom].no-left[left].no-right[right]
            data-choice=[has_number.then_some(nth + 1)] {}
    }
}

/// Whether a cell's neighbour is in the same shape: above, below, to the left and to the right.
fn joined(cell: usize, size: usize, is_in: impl Fn(usize) -> bool) -> [bool; 4] {
    let col = cell % size;
    [
        cell >= size && is_in(cell - size),
        is_in(cell + size),
        col > 0 && is_in(cell - 1),
        col + 1 < size && is_in(cell + 1),
    ]
}
