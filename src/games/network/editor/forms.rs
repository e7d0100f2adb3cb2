//! Reads the editor's forms into changes to a draft, and says where the focus goes.

use super::{Draft, Tool};
use crate::games::network::Network;
use crate::puzzle::cell::Cell;
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::command::grid::editing::{self, Order};
use crate::puzzle::edit::{Edited, EditorForm, Edits};
use crate::puzzle::{Fields, Rng, words};

/// Each tool with its value in the form.
pub const TOOLS: [(Tool, &str); 12] = [
    (Tool::Join, "join"),
    (Tool::Cut, "cut"),
    (Tool::Wall, "wall"),
    (Tool::Turn, "turn"),
    (Tool::Clue, "clue"),
    (Tool::Server, "server"),
    (Tool::End, "end"),
    (Tool::Straight, "straight"),
    (Tool::Elbow, "elbow"),
    (Tool::Tee, "tee"),
    (Tool::Cross, "cross"),
    (Tool::Blank, "blank"),
];

/// Each mode's value in the form, whether it wraps, and whether it allows loops.
pub const MODES: [(&str, bool, bool); 4] = [
    ("bounded", false, false),
    ("torus", true, false),
    ("classic", false, true),
    ("classic-torus", true, true),
];

impl Edits for Network {
    const FORM: EditorForm = EditorForm {
        guide: "Draw the finished network: press a tile, then its neighbour, and keep \
            going, or drag. Press a tile further off to start a branch. Then press Scramble.",
        pastes: "a drawing in box characters, or a game ID of Simon Tatham's Net",
        commands: &[
            "join a1-c1 c2",
            "cut a1 b1",
            "wall a1 a2",
            "server b2",
            "elbow c3",
            "row 2",
            "size 7x5",
            "torus",
            "fill",
            "scramble",
        ],
        save_button: "reshape",
        ..EditorForm::PLAIN
    };

    fn choose_tool(draft: &mut Draft, form: &Fields) {
        if let Some((tool, _)) = TOOLS.into_iter().find(|(_, name)| Some(*name) == form.get("tool"))
        {
            draft.choose_tool(tool);
        }
    }

    fn edit(draft: &mut Draft, form: &Fields, rng: &mut Rng) -> Result<Edited, String> {
        draft.tidy()?;
        if let Some(name) = form.get("cell") {
            let cell = Cell::on_board(name, draft.rows, draft.cols)
                .ok_or_else(|| format!("{} is not a tile of this board.", words::quoted(name)))?;
            return Ok(Edited { said: draft.press(cell)?, focus: cell.to_string() });
        }
        if let Some(names) = form.get("drag") {
            let cells = editing::dragged(names, bounds(draft))?;
            let focus = cells.last().map(Cell::to_string).unwrap_or_default();
            return Ok(Edited { said: draft.press_along(&cells)?, focus });
        }
        let button = match (form.get("do"), form.get("action")) {
            (None, Some("enter")) => "choose",
            (button, _) => button.unwrap_or_default(),
        };
        // These buttons work on the whole board, so they need its new size first.
        let reshaped = if button == "reshape" { None } else { Self::save_words(draft, form)? };
        let said = match button {
            "choose" => {
                let name = TOOLS[draft.tool as usize].1;
                let said = format!("Tool: {name}. Now press a tile.");
                return Ok(Edited { said, focus: format!("tool-{name}") });
            }
            "reshape" => reshape(draft, form)?,
            "scramble" => draft.scramble(rng)?,
            "fill" => draft.fill_the_rest(rng)?,
            "clear" => draft.clear(),
            _ => return Err("Press a tile, or one of the editor's buttons.".to_owned()),
        };
        let said = reshaped.map_or(String::new(), |reshaped| reshaped + " ") + &said;
        Ok(Edited { said, focus: button.to_owned() })
    }

    fn edit_by_line(draft: &mut Draft, line: &str, rng: &mut Rng) -> Result<String, String> {
        draft.tidy()?;
        if line == Self::FORM.overview {
            let row = |row| (0..draft.cols).map(move |col| Cell { row, col });
            let tiles =
                |at| row(at).map(|cell| draft.describe(cell)).collect::<Vec<_>>().join("; ");
            let rows: Vec<String> =
                (0..draft.rows).map(|at| format!("Row {}: {}.", at + 1, tiles(at))).collect();
            return Ok(format!("{} by {}. {}", draft.cols, draft.rows, rows.join(" ")));
        } else if let Some(size) = editing::after_word(line, "size") {
            return draft.reshape(size, draft.wrap, draft.loops);
        }
        let mut said = Vec::new();
        for Order { name, typed_name, cells, asks, .. } in
            editing::read_orders(line, bounds(draft))?
        {
            let tool = TOOLS.into_iter().find(|(_, own)| *own == name).map(|(tool, _)| tool);
            let mode =
                MODES.into_iter().find(|(own, ..)| own.replace('-', " ") == name.replace('-', " "));
            said.push(match (name.as_str(), &cells[..], mode) {
                _ if asks => editing::read_out(&cells, |cell| draft.describe(cell))?,
                ("scramble", [], _) => draft.scramble(rng)?,
                ("fill" | "fill rest", [], _) => draft.fill_the_rest(rng)?,
                ("clear", [], _) => draft.clear(),
                (_, [], Some((_, wrap, loops))) => draft.reshape(&size(draft), wrap, loops)?,
                ("scramble" | "fill" | "fill rest" | "clear", ..) | (.., Some(_)) => {
                    return Err(format!(
                        "{} is for the whole board, and takes no tiles.",
                        words::quoted(&typed_name)
                    ));
                }
                _ if tool.is_none() && !name.is_empty() => {
                    return Err(format!(
                        "{} is not a tool. Type “help”.",
                        words::quoted(&typed_name)
                    ));
                }
                (_, cells, _) => {
                    draft.choose_tool(tool.unwrap_or(draft.tool));
                    match cells {
                        [] => format!("Tool: {}.", TOOLS[draft.tool as usize].1),
                        _ => draft.press_along(cells)?,
                    }
                }
            });
        }
        Ok(said.join(" "))
    }

    /// Takes in the size and the mode, if they have been changed.
    fn save_words(draft: &mut Draft, form: &Fields) -> Result<Option<String>, String> {
        draft.tidy()?;
        let shape = |draft: &Draft| (size(draft), mode(draft));
        let (saved_size, saved_mode) = shape(draft);
        let differs = |key, saved: &str| form.get(key).is_some_and(|sent| sent != saved);
        if !differs("size", &saved_size) && !differs("mode", saved_mode) {
            return Ok(None);
        }
        // “7” is another way to write “7x7”, and reshaping would let go of the chosen tile.
        let mut reshaped = draft.clone();
        let said = reshape(&mut reshaped, form)?;
        Ok((shape(&reshaped) != shape(draft)).then(|| {
            *draft = reshaped;
            said
        }))
    }
}

fn reshape(draft: &mut Draft, form: &Fields) -> Result<String, String> {
    let mode = MODES.into_iter().find(|(name, ..)| Some(*name) == form.get("mode"));
    let (_, wrap, loops) = mode.ok_or("Choose a mode.")?;
    draft.reshape(form.get("size").unwrap_or_default(), wrap, loops)
}

fn bounds(draft: &Draft) -> Bounds {
    Bounds { rows: draft.rows, cols: draft.cols }
}

pub fn size(draft: &Draft) -> String {
    format!("{}x{}", draft.cols, draft.rows)
}

pub fn mode(draft: &Draft) -> &'static str {
    let mode =
        MODES.into_iter().find(|&(_, wrap, loops)| (wrap, loops) == (draft.wrap, draft.loops));
    mode.map_or("", |(name, ..)| name)
}
