//! Reads the editor's forms and typed lines into changes to a draft, and says where the focus goes.

use super::{Draft, STARTER_BRUSH};
use crate::games::cats::Cats;
use crate::puzzle::cell::Cell;
use crate::puzzle::command::grid::editing::{self, Order};
use crate::puzzle::edit::{Edited, EditorForm, Edits};
use crate::puzzle::{Fields, Rng, words};

const ASKING: [&str; 6] = ["where", "what", "which", "read", "show", "list"];

impl Edits for Cats {
    const FORM: EditorForm = EditorForm {
        guide: "Pick a colour, and press cells or drag over them to paint. \
            A board needs as many colours as it has rows.",
        pastes: "rows of letters, numbers or coloured squares, a puzz.link address or SBN",
        commands: &[
            "blue c1-d2",
            "red row 1",
            "starter b2",
            "row 2",
            "blue?",
            "colours",
            "size 8",
            "cats 2",
        ],
        save_button: "set-stars",
        waiting_fields: &["cells"],
        waiting_buttons: &["paint"],
        ..EditorForm::PLAIN
    };

    fn choose_tool(draft: &mut Draft, form: &Fields) {
        draft.brush = form.get("brush").unwrap_or(&draft.brush).to_owned();
    }

    fn edit(draft: &mut Draft, form: &Fields, _rng: &mut Rng) -> Result<Edited, String> {
        let asked =
            |button: &str, field: &str| form.get(field).filter(|_| form.get("do") == Some(button));
        if let Some(size) = asked("resize", "size") {
            return Ok(Edited { said: draft.resize(side(size))?, focus: "resize".into() });
        }
        if let Some(stars) = asked("set-stars", "stars") {
            return Ok(Edited { said: draft.set_quota(quota(stars))?, focus: "set-stars".into() });
        }
        if let Some(names) = form.get("drag") {
            let cells = editing::dragged(names, draft.bounds())?;
            let focus = cells.last().map(Cell::to_string).unwrap_or_default();
            return Ok(Edited { said: draft.paint(cells)?, focus });
        }
        let (names, focus) = match form.get("cell") {
            Some(cell) => (cell, cell),
            None => (form.get("cells").unwrap_or_default(), "paint"),
        };
        Ok(Edited { said: draft.paint_named(names)?, focus: focus.to_owned() })
    }

    fn edit_by_line(draft: &mut Draft, line: &str, _rng: &mut Rng) -> Result<String, String> {
        let after = |word| editing::after_word(line.trim_end_matches(['.', '!']), word);
        if line == Self::FORM.overview {
            return Ok(draft.overview());
        } else if let Some(size) = after("size") {
            return draft.resize(side(size));
        }
        if let Some(count) = after("cats").or(after("stars")).and_then(quota) {
            return draft.set_quota(Some(count));
        }
        let mut said = Vec::new();
        for Order { name, typed_name, cells, asks, .. } in
            editing::read_orders(line, draft.bounds())?
        {
            let (asking, others): (Vec<&str>, Vec<&str>) =
                name.split_whitespace().partition(|word| ASKING.contains(word));
            let (name, asks) = (others.join(" "), asks || !asking.is_empty());
            let brush = match name.trim_end_matches(" region") {
                "cat" | "cats" | "starters" | "starter cat" | "starter cats" => Some(STARTER_BRUSH),
                "" => None,
                "colours" | "colors" | "regions" if cells.is_empty() => {
                    said.push(draft.census());
                    continue;
                }
                name => Some(Draft::brush_named(name).ok_or_else(|| {
                    format!("{} is not a colour. Type “help”.", words::quoted(&typed_name))
                })?),
            };
            said.push(match brush {
                Some(brush) if asks && cells.is_empty() => draft.whereabouts(brush),
                _ if asks => editing::read_out(&cells, |cell| draft.describe(cell))?,
                _ => {
                    draft.brush = brush.unwrap_or(&draft.brush).to_owned();
                    draft.paint(cells)?
                }
            });
        }
        Ok(said.join(" "))
    }

    /// Takes in the size and the quota, if they have been changed.
    fn save_words(draft: &mut Draft, form: &Fields) -> Result<Option<String>, String> {
        let mut said = Vec::new();
        if let Some(size) = form.get("size").map(side).filter(|&size| size != Some(draft.size())) {
            said.push(draft.resize(size)?);
        }
        if let Some(count) =
            form.get("stars").map(quota).filter(|&count| count != Some(draft.quota()))
        {
            said.push(draft.set_quota(count)?);
        }
        Ok((!said.is_empty()).then(|| said.join(" ")))
    }
}

/// `8` or `8x8`, and nothing more.
fn side(text: &str) -> Option<usize> {
    let text = text.to_lowercase().replace("by", "x");
    let (cols, rows) = text.split_once(['x', '×']).unwrap_or((&text, &text));
    cols.trim().parse().ok().filter(|&side| rows.trim().parse() == Ok(side))
}

fn quota(text: &str) -> Option<usize> {
    let named = ["one", "two", "three"].iter().position(|word| word.eq_ignore_ascii_case(text));
    named.map(|at| at + 1).or_else(|| text.trim().parse().ok())
}
