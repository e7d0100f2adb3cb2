//! Reads the editor's forms into changes to a draft, and says where the focus goes.

use crate::games::dogbunny::editor::{Direction, Draft, Tool};
use crate::games::dogbunny::{Place, Spot};
use crate::puzzle::{Fields, words};
use crate::templates::editors::Edited;

/// Each tool with its value in the form, and its label.
pub const TOOLS: [(Tool, &str, &str); 9] = [
    (Tool::Place, "place", "Place"),
    (Tool::Path, "path", "Path"),
    (Tool::OneWay, "one-way", "One-way path"),
    (Tool::Dog, "dog", "Dog"),
    (Tool::Bunny, "bunny", "Bunny"),
    (Tool::DogGoal, "dog-goal", "Dog’s goal"),
    (Tool::BunnyGoal, "bunny-goal", "Bunny’s goal"),
    (Tool::Move, "move", "Move"),
    (Tool::Remove, "remove", "Remove"),
];

pub fn apply(draft: &mut Draft, form: &Fields) -> Result<Edited, String> {
    draft.check()?;
    if let Some((tool, ..)) = TOOLS.into_iter().find(|(_, name, _)| Some(*name) == form.get("tool"))
    {
        draft.choose_tool(tool);
    }
    let edited = if let Some(name) = form.get("cell") {
        let spot = Spot::named(name)
            .ok_or_else(|| format!("{} is not a square of the map.", words::quoted(name)))?;
        Edited { said: draft.press(spot)?, focus: spot.to_string() }
    } else if form.get("choose").is_some() {
        let (_, name, label) = TOOLS[draft.tool as usize];
        Edited {
            said: format!("Tool: {label}. Now press a square."),
            focus: format!("tool-{name}"),
        }
    } else {
        apply_details(draft, form)?
    };
    draft.check()?;
    Ok(edited)
}

/// The forms under the map.
fn apply_details(draft: &mut Draft, form: &Fields) -> Result<Edited, String> {
    let index = |key, length| {
        let index = form.get(key)?.parse().ok().filter(|&index: &usize| index < length);
        Some(index.ok_or("That is no longer on the map."))
    };
    let (places, paths) = (draft.setup().places.len(), draft.setup().paths.len());
    let (said, focus) = if let Some(place) = index("rename", places).transpose()? {
        let [typed, pictured] = ["own", "pictured"].map(|key| form.get(key).unwrap_or_default());
        (draft.rename(place as Place, typed, pictured)?, draft.setup().spots[place].to_string())
    } else if let Some(path) = index("open", paths).transpose()? {
        (draft.open(path), "path".to_owned())
    } else if let Some(path) = index("drop", paths).transpose()? {
        // The path that takes its place in the list, or else the last.
        let focus =
            if paths == 1 { "A1".to_owned() } else { format!("open-{}", path.min(paths - 2)) };
        (draft.remove_path(path), focus)
    } else if let Some(path) = index("save", paths).transpose()? {
        let ticked = |key| -> Vec<usize> {
            (0..places)
                .filter(|&place| form.all(key).any(|sent| sent.parse() == Ok(place)))
                .collect()
        };
        let direction = match form.get("way") {
            Some("both") => Some(Direction::Both),
            Some("on") => Some(Direction::Forward),
            Some("back") => Some(Direction::Backward),
            _ => None,
        };
        let said = draft.set_path(path, direction, &ticked("somebody"), &ticked("nobody"))?;
        (said, format!("open-{path}"))
    } else {
        return Err("Press a square, or one of the editor's buttons.".to_owned());
    };
    Ok(Edited { said, focus })
}
