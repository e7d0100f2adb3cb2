use maud::{Markup, html};

use crate::games::cats::{Cats, Draft, MARK_BRUSH, MAX_QUOTA, STARTER_BRUSH, smallest_size};
use crate::puzzle::cell::Cell;
use crate::templates::boards::Grid;
use crate::templates::components::Field;
use crate::templates::editors::{self, Editor, EditorView};

const QUOTAS: [(&str, &str); 3] = [("1", "One"), ("2", "Two"), ("3", "Three")];

impl Editor for Cats {
    fn draft_picture(draft: &Self::Draft) -> Markup {
        grid(
            draft,
            |cell| html! { span.cell data-v=(if draft.has_starter(cell) { 2 } else { 0 }) {} },
        )
    }

    fn editor(view: &EditorView<'_, Self>) -> Markup {
        html! { (painting(view, (STARTER_BRUSH, "starter cat"))) (quota(view, None)) }
    }

    /// A grid that was copied out by hand seldom says how many stars it has.
    fn reading(view: &EditorView<'_, Self>) -> Markup {
        let (size, count) = (view.draft.size(), view.draft.quota());
        let may_be_more = count < MAX_QUOTA
            && size >= smallest_size(count + 1)
            && view.studied.is_some_and(|studied| studied.report().has_several_solutions());
        let help = "A board with many solutions may be meant for more: newspapers print two.";
        html! {
            (painting(view, (MARK_BRUSH, "cross or cat")))
            (quota(view, may_be_more.then_some(help)))
            (editors::reading_in_words(view, &view.draft.marks()))
        }
    }
}

/// The board and the ways to paint it. `last_brush` comes after the colours, with its label.
fn painting(view: &EditorView<'_, Cats>, last_brush: (&str, &str)) -> Markup {
    let (draft, size) = (view.draft, view.draft.size());
    let board = grid(draft, |cell| {
        let (name, colour) = (Cell::at(cell, size), draft.colour(cell).name);
        // A player's marks are no part of a puzzle that is being made.
        let value = if last_brush.0 == MARK_BRUSH {
            draft.mark(cell)
        } else {
            2 * u8::from(draft.has_starter(cell))
        };
        let (state, mark) = [("empty", ""), ("crossed", "-"), ("cat", "@")][usize::from(value)];
        let is_in_doubt = draft.is_in_doubt(cell);
        html! {
            button.cell.doubt[is_in_doubt] name="cell" value=(name) id=(name) autofocus[view.has_refused(name)] data-v=(value)
                aria-label={ (state) ", " (colour) ", " @if is_in_doubt { "in doubt, " } (name) } {
                span.text-only { (&colour[..3]) (mark) @if is_in_doubt { "?" } }
            }
        }
    });
    let field = |id, label, help| Field { id, label, help, error: None };
    let brush = view.value("brush", &draft.brush);
    let cells = field("cells", "Or name the cells", Some("Such as b2, or a1-c2 for a rectangle."));
    html! {
        (board)
        fieldset.switch.chips.brushes {
            legend { "Brush" }
            @for (name, label) in draft.brushes().map(|colour| (colour.name, colour.name)).chain([last_brush]) {
                label.(name) {
                    input type="radio" name="brush" value=(name) checked[name == brush];
                    span { (label) }
                } " "
            }
        }
        (view.command_box("Type a command"))
        .card {
            (cells.text(view.value("cells", "")))
            (view.error_of("do", Some("paint")))
            button.button #paint name="do" value="paint" { "Paint" }
        }
        .card {
            (field("size", "Size, from 4 to 20", None).text(view.value("size", &size.to_string())))
            (view.error_of("do", Some("resize")))
            button.button #resize name="do" value="resize" { "Resize" }
        }
    }
}

fn quota(view: &EditorView<'_, Cats>, help: Option<&str>) -> Markup {
    let stars =
        Field { id: "stars", label: "Cats in each row, column and region", help, error: None };
    html! {
        .card {
            (stars.choices(QUOTAS, view.value("stars", &view.draft.quota().to_string())))
            (view.error_of("do", Some("set-stars")))
            button.button #set-stars name="do" value="set-stars" { "Set cats" }
        }
    }
}

/// The painted board, with `inside` in each cell.
fn grid(draft: &Draft, inside: impl Fn(usize) -> Markup) -> Markup {
    let (size, lines) = (draft.size(), Vec::from_iter(0..draft.size()));
    Grid { class: "cats", rows: &lines, cols: &lines }.draw(|row, col| {
        let cell = row * size + col;
        let colour = draft.colour(cell).name;
        let differs = |other| draft.colour(other).name != colour;
        html! {
            td.(colour).wall-top[row == 0 || differs(cell - size)].wall-left[col == 0 || differs(cell - 1)] {
                (inside(cell))
            }
        }
    })
}
