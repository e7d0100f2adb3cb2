//! Reads the editor's forms into changes to a draft, and says where the focus goes.

use super::{Direction, Draft, Tool};
use crate::games::dogbunny::Dogbunny;
use crate::games::dogbunny::{COLUMNS, Place, ROWS, Spot};
use crate::puzzle::cell::Cell;
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::command::grid::editing::{self, Order};
use crate::puzzle::edit::{Edited, EditorForm, Edits};
use crate::puzzle::{Fields, Rng, words};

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

const BOUNDS: Bounds = Bounds { rows: ROWS as usize, cols: COLUMNS as usize };

impl Edits for Dogbunny {
    const FORM: EditorForm = EditorForm {
        guide: "Press squares to add places. Then choose Path and press two places to \
            join them, set each path’s conditions, and put down the animals and their goals.",
        pastes: "the text that this editor exports",
        commands: &[
            "place a1 c1",
            "name a1 Old mill",
            "path a1 c1",
            "one-way a1 c1",
            "somebody at a1",
            "nobody at c1",
            "dog a1",
            "dog goal c1",
            "remove c1",
            "places",
            "paths",
        ],
        overview: "places; paths",
        word_boxes: &["own"],
        saves_before_a_press: true,
        ..EditorForm::PLAIN
    };

    fn choose_tool(draft: &mut Draft, form: &Fields) {
        if let Some((tool, ..)) =
            TOOLS.into_iter().find(|(_, name, _)| Some(*name) == form.get("tool"))
        {
            draft.choose_tool(tool);
        }
    }

    fn edit(draft: &mut Draft, form: &Fields, _rng: &mut Rng) -> Result<Edited, String> {
        draft.check()?;
        let edited = if let Some(name) = form.get("cell") {
            let spot = Spot::named(name)
                .ok_or_else(|| format!("{} is not a square of the map.", words::quoted(name)))?;
            Edited { said: draft.press(spot)?, focus: spot.to_string() }
        } else if let Some(names) = form.get("drag") {
            let spots = spots(&editing::dragged(names, BOUNDS)?);
            let ends = [spots[0], spots[spots.len() - 1]];
            let said = draft.press_each(&ends[..1 + usize::from(draft.tool.needs_two())])?;
            Edited { said, focus: ends[1].to_string() }
        } else if form.get("choose").is_some() || form.get("action") == Some("enter") {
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

    fn edit_by_line(draft: &mut Draft, line: &str, _rng: &mut Rng) -> Result<String, String> {
        draft.check()?;
        let place_at = |draft: &Draft, square: &str| {
            let place = Spot::named(square).and_then(|spot| draft.place_at(spot));
            place.ok_or_else(|| format!("There is no place at {}.", words::quoted(square)))
        };
        if let Some(rest) = editing::after_word(line, "name").filter(|rest| !rest.ends_with('?')) {
            let (square, name) =
                rest.split_once(' ').ok_or("Give a square and a name: “name a1 Old mill”.")?;
            return draft.rename(place_at(draft, square)?, name, "");
        }
        let mut said = Vec::new();
        for Order { name, typed_name, cells, ends, asks } in editing::read_orders(line, BOUNDS)? {
            let key = name
                .replace("1 way", "one way")
                .replace([' ', '-'], "")
                .replace("onewaypath", "oneway");
            let tool = TOOLS.into_iter().find(|(_, own, _)| own.replace('-', "") == key);
            said.push(match (key.as_str(), &spots(&cells)[..]) {
                ("places" | "map", []) => {
                    let places = draft.setup().places.iter().zip(&draft.setup().spots);
                    let each: Vec<_> = places
                        .map(|(name, spot)| format!("{spot} {}", draft.about(name)))
                        .collect();
                    format!("{}: {}.", words::count(each.len(), "place"), each.join("; "))
                }
                ("paths", []) => {
                    let map = draft.map();
                    let rules =
                        map.iter().flat_map(|map| map.paths().iter().map(|path| map.rule_of(path)));
                    words::each(rules, Some).unwrap_or_else(|| "No paths yet.".to_owned())
                }
                _ if asks => {
                    editing::read_out(&cells, |cell| match draft.place_at(spots(&[cell])[0]) {
                        Some(place) => draft.about(&draft.setup().places[usize::from(place)]),
                        None => "empty".to_owned(),
                    })?
                }
                ("somebody" | "nobody" | "ifsomebody" | "ifnobody", [_, ..]) => {
                    let places = cells.iter().map(|cell| place_at(draft, &cell.to_string()));
                    draft.add_conditions(
                        key.ends_with("somebody"),
                        &places.collect::<Result<Vec<_>, _>>()?,
                    )?
                }
                _ if tool.is_none() && !key.is_empty() => {
                    return Err(format!(
                        "{} is not a tool. Type “help”.",
                        words::quoted(&typed_name)
                    ));
                }
                (_, squares) => {
                    draft.choose_tool(tool.map_or(draft.tool, |(tool, ..)| tool));
                    match squares {
                        [] => format!("Tool: {}.", TOOLS[draft.tool as usize].2),
                        // “Path a1 to c1” names two places, and not the squares between them.
                        _ if draft.tool.needs_two() && !ends.is_empty() => {
                            draft.press_each(&spots(&ends))?
                        }
                        _ => draft.press_each(squares)?,
                    }
                }
            });
        }
        draft.check()?;
        Ok(said.join(" "))
    }

    /// Takes in the cards of the open path and the chosen place, unless their own button was pressed.
    fn save_words(draft: &mut Draft, form: &Fields) -> Result<Option<String>, String> {
        draft.check()?;
        let said: Vec<String> =
            [save_path(draft, form)?, save_name(draft, form)?].into_iter().flatten().collect();
        Ok((!said.is_empty()).then(|| said.join(" ")))
    }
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
        let said = set_path(draft, path, form)?;
        draft.open_path = None;
        (said, format!("open-{path}"))
    } else {
        return Err("Press a square, or one of the editor's buttons.".to_owned());
    };
    Ok(Edited { said, focus })
}

fn set_path(draft: &mut Draft, path: usize, form: &Fields) -> Result<String, String> {
    let ticked = |key| -> Vec<usize> {
        let places = 0..draft.setup().places.len();
        places.filter(|&place| form.all(key).any(|sent| sent.parse() == Ok(place))).collect()
    };
    let direction = match form.get("way") {
        Some("both") => Direction::Both,
        Some("on") => Direction::Forward,
        Some("back") => Direction::Backward,
        _ => return Err("Choose which way the path runs.".to_owned()),
    };
    let (somebody_at, nobody_at) = (ticked("somebody"), ticked("nobody"));
    draft.set_path(path, direction, &somebody_at, &nobody_at)
}

fn save_path(draft: &mut Draft, form: &Fields) -> Result<Option<String>, String> {
    let is_sent = form.get("way").is_some() && form.get("save").or(form.get("drop")).is_none();
    let Some(path) = draft.open_path.filter(|_| is_sent) else { return Ok(None) };
    let rule = |draft: &Draft| draft.map().map(|map| map.paths()[path]);
    // A pasted path may list its places in another order, which is no change.
    let mut changed = draft.clone();
    let said = set_path(&mut changed, path, form)?;
    Ok((rule(&changed) != rule(draft)).then(|| {
        *draft = changed;
        said
    }))
}

fn save_name(draft: &mut Draft, form: &Fields) -> Result<Option<String>, String> {
    let old = form.get("naming").filter(|_| form.get("rename").is_none());
    let Some(place) = draft.setup().places.iter().position(|name| Some(name.as_str()) == old)
    else {
        return Ok(None);
    };
    let [typed, pictured] = ["own", "pictured"].map(|key| form.get(key).unwrap_or_default());
    let said = draft.rename(place as Place, typed, pictured)?;
    Ok(Some(said).filter(|_| Some(draft.setup().places[place].as_str()) != old))
}

fn spots(cells: &[Cell]) -> Vec<Spot> {
    cells.iter().map(|cell| Spot { col: cell.col as u8, row: cell.row as u8 }).collect()
}
