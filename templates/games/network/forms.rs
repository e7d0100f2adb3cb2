//! Reads the editor's forms into changes to a draft, and says where the focus goes.

use crate::games::network::editor::{Draft, Tool};
use crate::puzzle::cell::Cell;
use crate::puzzle::{Fields, Rng, words};
use crate::templates::editors::Edited;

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

pub fn apply(draft: &mut Draft, form: &Fields, rng: &mut Rng) -> Result<Edited, String> {
    draft.tidy()?;
    if let Some((tool, _)) = TOOLS.into_iter().find(|(_, name)| Some(*name) == form.get("tool")) {
        draft.choose_tool(tool);
    }
    if let Some(name) = form.get("cell") {
        let cell = Cell::on_board(name, draft.rows, draft.cols)
            .ok_or_else(|| format!("{} is not a tile of this board.", words::quoted(name)))?;
        return Ok(Edited { said: draft.press(cell)?, focus: cell.to_string() });
    }
    let button = form.get("do").unwrap_or_default();
    let said = match button {
        "choose" => {
            let name = TOOLS[draft.tool as usize].1;
            let said = format!("Tool: {name}. Now press a tile.");
            return Ok(Edited { said, focus: format!("tool-{name}") });
        }
        "reshape" => {
            let mode = MODES.into_iter().find(|(name, ..)| Some(*name) == form.get("mode"));
            let (_, wrap, loops) = mode.ok_or("Choose a mode.")?;
            draft.reshape(form.get("size").unwrap_or_default(), wrap, loops)?
        }
        "scramble" => draft.scramble(rng)?,
        "fill" => draft.fill_the_rest(rng)?,
        "clear" => draft.clear(),
        _ => return Err("Press a tile, or one of the editor's buttons.".to_owned()),
    };
    Ok(Edited { said, focus: button.to_owned() })
}
