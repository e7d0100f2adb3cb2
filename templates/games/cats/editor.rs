use maud::{Markup, html};

use super::forms;
use crate::games::cats::{Cats, STARTER_BRUSH};
use crate::puzzle::cell::Cell;
use crate::puzzle::{Fields, Rng};
use crate::templates::boards::Grid;
use crate::templates::components::Field;
use crate::templates::editors::{Edited, Editor, EditorView};

const QUOTAS: [(&str, &str); 3] = [("1", "One"), ("2", "Two"), ("3", "Three")];

impl Editor for Cats {
    const GUIDE: &str = "Pick a colour and press cells to paint them. \
        A board needs as many colours as it has rows.";
    const PASTES: &str = "rows of letters, numbers or coloured squares, a puzz.link address or SBN";

    fn edit(draft: &mut Self::Draft, form: &Fields, _rng: &mut Rng) -> Result<Edited, String> {
        forms::apply(draft, form)
    }

    fn editor(view: &EditorView<'_, Self>) -> Markup {
        let (draft, size) = (view.draft, view.draft.size());
        let lines: Vec<usize> = (0..size).collect();
        let board = Grid { class: "cats", rows: &lines, cols: &lines }.draw(|row, col| {
            let (cell, name) = (row * size + col, Cell { row, col });
            let colour = draft.colour(cell).name;
            let differs = |other| draft.colour(other).name != colour;
            let (state, value, mark) =
                if draft.has_starter(cell) { ("cat", 2, "@") } else { ("empty", 0, "") };
            html! {
                td.(colour).wall-top[row == 0 || differs(cell - size)].wall-left[col == 0 || differs(cell - 1)] {
                    button.cell name="cell" value=(name) id=(name) autofocus[view.has_refused(name)] data-v=(value)
                        aria-label={ (state) ", " (colour) ", " (name) } {
                        span.text-only { (&colour[..3]) (mark) }
                    }
                }
            }
        });
        let field = |id, label, help| Field { id, label, help, error: None };
        let cells =
            field("cells", "Or name the cells", Some("Such as b2, or a1-c2 for a rectangle."));
        html! {
            (view.form("", html! {
                (board)
                .card {
                    fieldset.switch.chips.brushes {
                        legend { "Brush" }
                        @for name in draft.brushes().map(|colour| colour.name).chain([STARTER_BRUSH]) {
                            label.(name) {
                                input type="radio" name="brush" value=(name) checked[name == draft.brush];
                                span { (name) @if name == STARTER_BRUSH { " cat" } }
                            } " "
                        }
                    }
                    (cells.text(view.value("cells", "")))
                    button.button #paint name="do" value="paint" { "Paint" }
                }
            }))
            (view.command_box("Type a command"))
            (view.form("card", html! {
                (field("size", "Size, from 4 to 20", None).text(view.value("size", &size.to_string())))
                button.button #resize name="do" value="resize" { "Resize" }
            }))
            (view.form("card", html! {
                (field("stars", "Cats in each row, column and region", None).choices(QUOTAS, &draft.quota().to_string()))
                button.button #set-stars { "Set cats" }
            }))
        }
    }
}
