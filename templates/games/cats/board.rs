use maud::{Markup, html};

use crate::games::cats::{Cats, LETTERS, Look, Seen};
use crate::puzzle::{Rules, Slot, Target, ToolIndex, cell};
use crate::templates::boards::{Cell, Draw, Grid, View, beat};
use crate::templates::components::picture;
use crate::templates::icons::Icon;

impl Draw for Cats {
    const PICTURE: &str = "cat.svg";

    fn may_scroll(puzzle: &Self::Puzzle) -> bool {
        !Grid::fits_a_phone(puzzle.size())
    }

    fn tool_picture(ToolIndex(tool): ToolIndex) -> Markup {
        html! { @if tool == 0 { (picture(Self::PICTURE)) } @else { (Icon::CROSS) } }
    }

    fn target(puzzle: &Self::Puzzle, value: &str) -> Option<Target> {
        let size = puzzle.size();
        cell::Cell::on_board(value, size, size).map(|cell| Target(cell.index(size)))
    }

    fn anchor(puzzle: &Self::Puzzle, Target(target): Target) -> String {
        puzzle.map.cell(target).to_string()
    }

    fn board(view: &View<'_, Self>) -> Markup {
        let (puzzle, size) = (view.puzzle, view.puzzle.size());
        let seen = Seen::new(puzzle, view.marks, view.settings);
        // Colour alone cannot show that two pieces are one region.
        let has_letters = view.settings.is_on(&LETTERS) || puzzle.broken_regions().next().is_some();
        let is_solved = Self::is_solved(puzzle, view.marks);
        let lines: Vec<usize> = (0..size).collect();
        Grid { class: "cats", rows: &lines, cols: &lines }.draw(|row, col| {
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
            html! {
                td class={ (colour) (walls) } {
                    (view.cell(Cell {
                        slot: Slot(slot),
                        value: &name,
                        state: seen.state(slot),
                        place,
                        class,
                        text: &[letter, mark],
                        is_fixed: look == Look::FixedCat,
                        inside: html! { @if has_letters { small { (letter) } } @if let Some(outline) = outline { (outline) } },
                    }))
                }
            }
        })
    }
}

/// A cell's share of the line that a hint draws round a block or a band. Where there are several,
/// each has its number in its first cell.
fn outline(view: &View<'_, Cats>, slot: usize) -> Option<Markup> {
    let (outlines, size) = (&view.highlight.outlines, view.puzzle.size());
    let nth = view.highlight.outline(Slot(slot))?;
    let joins = |other: usize| outlines[nth].contains(&Slot(other));
    let (top, bottom) = (slot >= size && joins(slot - size), joins(slot + size));
    let col = slot % size;
    let (left, right) = (col > 0 && joins(slot - 1), col + 1 < size && joins(slot + 1));
    Some(html! {
        span.outline.no-top[top].no-bottom[bottom].no-left[left].no-right[right]
            data-number=[(outlines.len() > 1 && !top && !left).then_some(nth + 1)] {}
    })
}
