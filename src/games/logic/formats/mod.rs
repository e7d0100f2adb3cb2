//! Puzzles as JSON and as codes.

mod lists;
pub mod prose;
pub mod text;

use prose::scale::Scale;
use serde_json::{Map, Value, json};

use super::Logic;
use super::model::clue::{Clue, Kind};
use super::model::item::{Item, ItemSet, ORDERED, Size};
use super::model::theme::{Pick, ThemeSelection};
use super::model::{Category, ClueSetup, Puzzle, Setup, key};
use super::speech::wording::clue_numbers;
use crate::puzzle::code::{Reader, Writer};
use crate::puzzle::{Formats, input, words};

const VERSION: char = '1';
const THEME_BITS: u32 = 7;
/// For a category's or an item's id in its theme, a clue's kind, and a clue's number of items.
const ID_BITS: u32 = 4;
/// For anything that is at most the side of a puzzle.
const SIDE_BITS: u32 = 3;
const CLUE_COUNT_BITS: u32 = 7;

/// Reads JSON, or a file of typed clues.
fn read_typed(text: &str) -> Result<Puzzle, String> {
    if input::is_json(text) {
        Puzzle::new(&read_setup(&input::loose_json(text)?)?).map_err(|flaw| flaw.to_string())
    } else {
        text::read(text)
    }
}

impl Formats for Logic {
    const IS_GRID: bool = false;
    const JSON_KEYS: &[&str] =
        &["story", "categories", "name", "items", "clues", "type", "n", "text"];

    fn read(text: &str, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
        if text::is_prose(text) {
            return prose::read(text)?.whole(warnings);
        }
        let puzzle = read_typed(text)?;
        warnings.extend(unlikely_order(&puzzle).into_iter().chain(unlike_words(&puzzle)));
        Ok(puzzle)
    }

    /// The warnings would take each clue's own words through the reader of English, which is slow.
    fn parse(text: &str) -> Result<Puzzle, String> {
        if text::is_prose(text) { Self::read(text, &mut Vec::new()) } else { read_typed(text) }
    }

    fn to_json(puzzle: &Puzzle) -> Value {
        let Setup { categories, clues, story } = puzzle.setup();
        let categories: Vec<Value> = categories
            .iter()
            .map(|each| json!({ "name": each.name, "items": each.items }))
            .collect();
        let without_nulls = |mut json: Value| {
            json.as_object_mut()
                .into_iter()
                .for_each(|fields| fields.retain(|_, value| !value.is_null()));
            json
        };
        let clues: Vec<Value> = (clues.iter())
            .map(|ClueSetup { kind, items, n, text }| {
                without_nulls(json!({ "type": kind.name(), "items": items, "n": n, "text": text }))
            })
            .collect();
        let story = Some(story).filter(|story| !story.is_empty());
        without_nulls(json!({ "story": story, "categories": categories, "clues": clues }))
    }

    fn encode(puzzle: &Puzzle) -> Option<String> {
        if puzzle.has_own_sentences() || !puzzle.own_story().is_empty() {
            return None;
        }
        let (selection, size) = (puzzle.theme_selection()?, puzzle.size());
        let mut writer = Writer::default();
        writer.put(selection.theme_id(), THEME_BITS);
        writer.put(size.categories, SIDE_BITS);
        writer.put(size.items, SIDE_BITS);
        for pick in &selection.picks()[1..] {
            writer.put(pick.category, ID_BITS);
            pick.items.iter().for_each(|&id| writer.put(id, ID_BITS));
        }
        writer.put(puzzle.clues().len(), CLUE_COUNT_BITS);
        puzzle.clues().iter().for_each(|clue| put_clue(&mut writer, clue));
        Some(writer.finish(VERSION))
    }

    fn decode(code: &str) -> Result<Puzzle, String> {
        let mut reader = Reader::open(code, VERSION)?;
        let theme = reader.take(THEME_BITS)?;
        let size = Size { categories: reader.take(SIDE_BITS)?, items: reader.take(SIDE_BITS)? };
        let mut picks = Vec::new();
        for _ in 1..size.categories {
            let category = reader.take(ID_BITS)?;
            let items = (0..size.items).map(|_| reader.take(ID_BITS)).collect::<Result<_, _>>()?;
            picks.push(Pick { category, items });
        }
        let selection = ThemeSelection::new(theme, size.items, picks)
            .ok_or("The code names a theme or an item that this site does not have.")?;
        let clues: Vec<Clue> = (0..reader.take(CLUE_COUNT_BITS)?)
            .map(|_| take_clue(&mut reader, size))
            .collect::<Result<_, _>>()?;
        Puzzle::new(&Setup::of(selection.categories(), &clues)).map_err(|flaw| flaw.to_string())
    }

    fn shape(puzzle: &Puzzle) -> String {
        format!("{}×{}", puzzle.size().categories, puzzle.size().items)
    }
}

/// JSON and typed clues take the first category as it is listed for their order, which an author
/// may not expect.
fn unlikely_order(puzzle: &Puzzle) -> Option<String> {
    if puzzle.theme_selection().is_some() || !puzzle.clues().iter().any(Clue::is_of_order) {
        return None;
    }
    let ordered = &puzzle.categories()[ORDERED];
    let said = format!(
        "The clues follow the order of the first category, {}: {}.",
        words::quoted(&ordered.name),
        ordered.items.join(", ")
    );
    match Scale::of(ordered).map(|scale| scale.ascending()) {
        Some(order) if order.is_sorted() || order.iter().rev().is_sorted() => None,
        Some(_) => Some(format!("{said} If that is not meant, sort its items.")),
        None => {
            let other = puzzle.categories().iter().find(|each| Scale::of(each).is_some())?;
            Some(format!("{said} If {} is meant, put it first.", words::quoted(&other.name)))
        }
    }
}

/// JSON and typed clues may come with any words, which players would read in place of the clue.
fn unlike_words(puzzle: &Puzzle) -> Option<String> {
    let readings = prose::own_readings(puzzle, &prose::Context::default());
    let differs = |&clue: &usize| {
        let kept = &puzzle.clues()[puzzle.clues_of_sentence(clue)];
        readings[clue].as_ref().is_some_and(|read| !is_same_meaning(read, kept))
    };
    let unlike: Vec<usize> = (0..readings.len()).filter(differs).collect();
    (!unlike.is_empty()).then(|| {
        format!(
            "The words of {} say something other than what players are judged by.",
            clue_numbers(&unlike)
        )
    })
}

/// But for the order of the clues, and of the items in those that have no direction.
fn is_same_meaning(a: &[Clue], b: &[Clue]) -> bool {
    let outline = |clue: &Clue| {
        let is_directed =
            matches!(clue.kind(), Kind::Before | Kind::Offset | Kind::Between | Kind::Either);
        let items = clue.items();
        (
            clue.kind(),
            clue.n(),
            items.first().copied().filter(|_| is_directed),
            ItemSet::from_iter(items),
        )
    };
    a.len() == b.len() && a.iter().all(|own| b.iter().any(|other| outline(own) == outline(other)))
}

fn put_clue(writer: &mut Writer, clue: &Clue) {
    let items = clue.items();
    writer.put(clue.kind() as usize, ID_BITS);
    if clue.kind().arity().is_none() {
        writer.put(items.len(), ID_BITS);
    }
    for item in items {
        writer.put(item.category(), SIDE_BITS);
        writer.put(item.index(), SIDE_BITS);
    }
    if let Some(n) = clue.n() {
        writer.put(n.into(), SIDE_BITS);
    }
}

fn take_clue(reader: &mut Reader, size: Size) -> Result<Clue, String> {
    const DAMAGED: &str = "The code has a damaged clue.";
    let kind = *Kind::ALL.get(reader.take(ID_BITS)?).ok_or(DAMAGED)?;
    let mut items: Vec<Item> = Vec::new();
    for _ in 0..kind.arity().map_or_else(|| reader.take(ID_BITS), Ok)? {
        items.push(size.item(reader.take(SIDE_BITS)?, reader.take(SIDE_BITS)?).ok_or(DAMAGED)?);
    }
    let n = if kind.takes_n() { reader.take(SIDE_BITS)? } else { 0 };
    Ok(Clue::new(kind, &items, n as u8).ok_or(DAMAGED)?)
}

fn read_setup(json: &Value) -> Result<Setup, String> {
    let puzzle = Object::new(json, "The puzzle".to_owned(), "“categories” and “clues”")?;
    let categories = (1..).zip(puzzle.list("categories")?).map(|(number, json)| {
        let category = Object::new(json, format!("Category {number}"), "“name” and “items”")?;
        Ok(Category { name: category.text("name")?, items: category.texts("items")? })
    });
    let clues = (1..).zip(puzzle.list("clues")?).map(|(number, json)| {
        read_clue(&Object::new(json, format!("Clue {number}"), "“type” and “items”")?)
    });
    Ok(Setup {
        categories: categories.collect::<Result<_, String>>()?,
        clues: clues.collect::<Result<_, _>>()?,
        story: puzzle.text("story").unwrap_or_default(),
    })
}

fn read_clue(clue: &Object) -> Result<ClueSetup, String> {
    let (place, written) = (&clue.place, clue.text("type")?);
    let kind = Kind::named(&written).ok_or_else(|| {
        let (written, known) = (words::quoted(&written), Kind::ALL.map(Kind::name));
        format!("{place} has the unknown type {written}. Use {}.", words::join(known, "or"))
    })?;
    let whole_number = |json| {
        input::whole_number(json).ok_or_else(|| format!("{place} needs a whole number as its “n”."))
    };
    let n = clue.get("n").filter(|_| kind.takes_n()).map(whole_number).transpose()?;
    Ok(ClueSetup { kind, items: clue.texts("items")?, n, text: clue.text("text").ok() })
}

/// A JSON object that knows its place in the puzzle, for errors.
struct Object<'a> {
    fields: &'a Map<String, Value>,
    place: String,
}

impl<'a> Object<'a> {
    fn new(json: &'a Value, place: String, keys: &str) -> Result<Self, String> {
        match json.as_object() {
            Some(fields) => Ok(Self { fields, place }),
            None => Err(format!("{place} must be a JSON object with {keys}.")),
        }
    }

    fn get(&self, name: &str) -> Option<&'a Value> {
        let loosely = || self.fields.iter().find(|(each, _)| key(each) == name);
        self.fields.get(name).or_else(|| Some(loosely()?.1)).filter(|value| !value.is_null())
    }

    fn list(&self, name: &str) -> Result<&'a Vec<Value>, String> {
        (self.get(name).and_then(Value::as_array))
            .ok_or_else(|| format!("{} needs a list called “{name}”.", self.place))
    }

    fn text(&self, name: &str) -> Result<String, String> {
        (self.get(name).and_then(as_text))
            .ok_or_else(|| format!("{} needs a “{name}”, as text.", self.place))
    }

    fn texts(&self, name: &str) -> Result<Vec<String>, String> {
        let place = &self.place;
        ((1..).zip(self.list(name)?))
            .map(|(number, json)| {
                as_text(json).ok_or_else(|| format!("{place} needs text as its item {number}."))
            })
            .collect()
    }
}

/// People write house numbers and years without quotes.
fn as_text(json: &Value) -> Option<String> {
    match json {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
