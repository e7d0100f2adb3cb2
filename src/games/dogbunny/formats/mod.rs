//! A puzzle as JSON, and as a code.

pub mod text;

use serde_json::{Map, Value, json};

use super::Dogbunny;
use super::model::layout::Spot;
use super::model::{Kind, MOST_PLACES, PathSetup, Place, Places, Puzzle, Setup, places};
use crate::puzzle::code::{Reader, Writer};
use crate::puzzle::{Formats, input, words};

const VERSION: char = '1';
const NAME_BITS: u32 = 6;
const PLACE_BITS: u32 = 4;
const COUNT_BITS: u32 = 3;

fn name(value: &Value, whence: &str) -> Result<String, String> {
    match value {
        Value::String(name) => Ok(name.trim().to_owned()),
        Value::Number(number) => Ok(number.to_string()),
        Value::Null => Err(format!("{whence} is missing.")),
        _ => Err(format!("{whence} must hold the name of a place, in quotes.")),
    }
}

/// The place of this name, or else the only one that differs from it in letter case alone.
fn place_named<'a>(places: &'a [String], name: &str) -> Option<&'a String> {
    let places = &places[..places.len().min(MOST_PLACES)];
    let is_alike = |place: &&String| {
        place.chars().flat_map(char::to_lowercase).eq(name.chars().flat_map(char::to_lowercase))
    };
    let mut alike = places.iter().filter(is_alike);
    places
        .iter()
        .find(|place| *place == name)
        .or_else(|| alike.next().filter(|_| alike.next().is_none()))
}

/// A list of names. One name may stand alone, and nothing at all is an empty list.
fn names(value: &Value, whence: &str) -> Result<Vec<String>, String> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Array(list) => list.iter().map(|item| name(item, whence)).collect(),
        one => Ok(vec![name(one, whence)?]),
    }
}

fn list<'a>(json: &'a Value, key: &str, of: &str) -> Result<&'a Vec<Value>, String> {
    json[key].as_array().ok_or_else(|| format!("The puzzle needs “{key}”, a list of {of}."))
}

fn path(json: &Value, number: usize) -> Result<PathSetup, String> {
    let whence = |key| format!("“{key}” of path {number}");
    Ok(PathSetup {
        a: name(&json["a"], &whence("a"))?,
        b: name(&json["b"], &whence("b"))?,
        two_way: match json["two_way"] {
            Value::Null => true,
            Value::Bool(two_way) => two_way,
            _ => return Err(format!("{} must be true or false.", whence("two_way"))),
        },
        somebody_at: names(&json["somebody_at"], &whence("somebody_at"))?,
        nobody_at: names(&json["nobody_at"], &whence("nobody_at"))?,
    })
}

fn animals(json: &Value, key: &str) -> Result<[Vec<String>; 2], String> {
    let places = json[key].as_object().ok_or_else(|| {
        format!("The {key} is missing: “{key}” must give the places of “dog” and “bunnies”.")
    })?;
    let of = |kind: Kind| {
        let given = places.get(kind.name()).or(places.get(kind.plural()));
        names(given.unwrap_or(&Value::Null), &format!("The {key} of the {}", kind.plural()))
    };
    Ok([of(Kind::Dog)?, of(Kind::Bunny)?])
}

/// Positions are optional: unless every place has one on the grid, the map is laid out afresh.
fn spots(positions: &Value, places: &[String]) -> Option<Vec<Spot>> {
    let spot = |name: &String| {
        let number = |index: usize| input::whole_number(&positions[name][index]);
        Some(Spot { col: number(0)?, row: number(1)? }).filter(|spot| spot.is_on_map())
    };
    let spots: Vec<Spot> = places.iter().take(100).map(spot).collect::<Option<_>>()?;
    let is_crowded = |index: usize| spots[..index].iter().any(|other| other.crowds(spots[index]));
    (!(0..spots.len()).any(is_crowded)).then_some(spots)
}

fn read_setup(reader: &mut Reader) -> Result<Setup, String> {
    let mut setup = Setup::default();
    for _ in 0..reader.take(PLACE_BITS)? {
        let known = places::CATALOGUE.get(reader.take(NAME_BITS)?);
        setup.places.push(known.ok_or("The code names a place that this site lacks.")?.0.into());
        setup.spots.push(Spot { col: reader.take(3)? as u8, row: reader.take(2)? as u8 });
    }
    let place = |reader: &mut Reader| {
        let name = setup.places.get(reader.take(PLACE_BITS)?).cloned();
        name.ok_or_else(|| "The code names a place that is not on its map.".to_owned())
    };
    let set = |reader: &mut Reader| {
        let mut names = Vec::new();
        while reader.take(1)? == 1 {
            names.push(place(reader)?);
        }
        Ok::<_, String>(names)
    };
    for kind in 0..Kind::ALL.len() {
        for _ in 0..reader.take(COUNT_BITS)? {
            setup.start[kind].push(place(reader)?);
            setup.goal[kind].push(place(reader)?);
        }
    }
    while reader.take(1)? == 1 {
        let (a, b, two_way) = (place(reader)?, place(reader)?, reader.take(1)? == 1);
        setup.paths.push(PathSetup {
            a,
            b,
            two_way,
            somebody_at: set(reader)?,
            nobody_at: set(reader)?,
        });
    }
    Ok(setup)
}

impl Formats for Dogbunny {
    const IS_GRID: bool = false;
    const JSON_KEYS: &[&str] = &[
        "nodes",
        "edges",
        "a",
        "b",
        "two_way",
        "somebody_at",
        "nobody_at",
        "start",
        "goal",
        "dog",
        "dogs",
        "bunny",
        "bunnies",
        "positions.*",
    ];

    fn read(text: &str, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
        if !input::is_json(text) {
            return text::read(text);
        }
        let json = input::loose_json(text)?;
        let nodes = list(&json, "nodes", "the places’ names")?.iter().zip(1..);
        let places: Vec<String> = nodes
            .map(|(node, number)| name(node, &format!("Place {number}")))
            .collect::<Result<_, _>>()?;
        let edges = list(&json, "edges", "paths")?.iter().zip(1..);
        let spots = spots(&json["positions"], &places);
        if spots.is_none() && !json["positions"].is_null() {
            warnings
                .push("The positions do not fit the map, so it was laid out afresh.".to_owned());
        }
        let mut setup = Setup {
            paths: edges.map(|(edge, number)| path(edge, number)).collect::<Result<_, _>>()?,
            start: animals(&json, "start")?,
            goal: animals(&json, "goal")?,
            spots: spots.unwrap_or_default(),
            places,
        };
        let Setup { places, paths, start, goal, .. } = &mut setup;
        let in_paths =
            paths.iter_mut().flat_map(|PathSetup { a, b, somebody_at, nobody_at, .. }| {
                [a, b].into_iter().chain(somebody_at).chain(nobody_at)
            });
        for name in in_paths.chain(start.iter_mut().chain(goal).flatten()) {
            if let Some(place) = place_named(places, name) {
                name.clone_from(place);
            }
        }
        Puzzle::new(&setup).map_err(|error| error.to_string())
    }

    fn to_json(puzzle: &Puzzle) -> Value {
        let set = |set: Places| set.iter().map(|place| puzzle.name(place)).collect::<Vec<_>>();
        let edges: Vec<Value> = (puzzle.paths.iter())
            .map(|path| {
                json!({
                    "a": puzzle.name(path.a), "b": puzzle.name(path.b), "two_way": path.two_way,
                    "somebody_at": set(path.somebody_at), "nobody_at": set(path.nobody_at),
                })
            })
            .collect();
        let animals = |standing: &[Place]| {
            let names: Vec<&str> = standing.iter().map(|&place| puzzle.name(place)).collect();
            match names.split_at(puzzle.dogs) {
                ([dog], bunnies) => json!({ "dog": dog, "bunnies": bunnies }),
                (dogs, bunnies) => json!({ "dog": dogs, "bunnies": bunnies }),
            }
        };
        let positions: Map<String, Value> = (puzzle.names.iter().zip(puzzle.spots.iter()))
            .map(|(name, spot)| (name.clone(), json!([spot.col, spot.row])))
            .collect();
        json!({
            "nodes": *puzzle.names, "edges": edges,
            "start": animals(&puzzle.start), "goal": animals(&puzzle.goal), "positions": positions,
        })
    }

    fn encode(puzzle: &Puzzle) -> Option<String> {
        let mut writer = Writer::default();
        writer.put(puzzle.names.len(), PLACE_BITS);
        for (name, spot) in puzzle.names.iter().zip(puzzle.spots.iter()) {
            writer.put(places::id(name)?, NAME_BITS);
            writer.put(spot.col.into(), 3);
            writer.put(spot.row.into(), 2);
        }
        for kind in Kind::ALL {
            writer.put(puzzle.animals(kind).len(), COUNT_BITS);
            for animal in puzzle.animals(kind) {
                writer.put(puzzle.start[animal].into(), PLACE_BITS);
                writer.put(puzzle.goal[animal].into(), PLACE_BITS);
            }
        }
        // In the lists from here on, a 1 comes before each item and a 0 after the last.
        for path in &puzzle.paths {
            writer.put(1, 1);
            writer.put(path.a.into(), PLACE_BITS);
            writer.put(path.b.into(), PLACE_BITS);
            writer.put(path.two_way.into(), 1);
            for set in [path.somebody_at, path.nobody_at] {
                for place in set.iter() {
                    writer.put(1, 1);
                    writer.put(place.into(), PLACE_BITS);
                }
                writer.put(0, 1);
            }
        }
        writer.put(0, 1);
        Some(writer.finish(VERSION))
    }

    fn decode(code: &str) -> Result<Puzzle, String> {
        let setup = read_setup(&mut Reader::open(code, VERSION)?)?;
        Puzzle::new(&setup).map_err(|error| error.to_string())
    }

    fn shape(puzzle: &Puzzle) -> String {
        words::count(puzzle.names.len(), "place")
    }
}
