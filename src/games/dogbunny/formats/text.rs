//! A puzzle as plain text, one fact to a line. A name of more than one word stands in quotes.
//!
//! ```text
//! place: house A1
//! path: house - bone if somebody at carrot and nobody at "old well"
//! path: bone > boat
//! dogs: tree
//! dog goals: bone
//! ```

use serde_json::{Deserializer, json};

use super::place_named;
use crate::games::dogbunny::model::layout::Spot;
use crate::games::dogbunny::model::{Kind, MOST_PLACES, PathSetup, Puzzle, Setup};
use crate::puzzle::words::quoted;

const BOTH_WAYS: &[&str] = &["-", "--", "–", "—", "<->", "<-->", "<>", "<=>", "↔"];
const ONWARD: &[&str] = &[">", "->", "-->", "=>", "→"];
const BACK: &[&str] = &["<", "<-", "<--", "←"];

pub fn write(puzzle: &Puzzle) -> String {
    let Setup { places, spots, paths, start, goal } = puzzle.setup();
    let mut text = String::new();
    for (name, spot) in places.iter().zip(spots) {
        text += &format!("place: {} {spot}\n", word(name));
    }
    for PathSetup { a, b, two_way, somebody_at, nobody_at } in &paths {
        text += &format!("path: {} {} {}", word(a), if *two_way { '-' } else { '>' }, word(b));
        let somebody = somebody_at.iter().map(|name| ("somebody", name));
        let conditions = somebody.chain(nobody_at.iter().map(|name| ("nobody", name)));
        for (index, (who, name)) in conditions.enumerate() {
            text += &format!(" {} {who} at {}", if index == 0 { "if" } else { "and" }, word(name));
        }
        text.push('\n');
    }
    let list = |names: &[String]| names.iter().map(|n| word(n)).collect::<Vec<_>>().join(", ");
    for kind in Kind::ALL.into_iter().filter(|&kind| !start[kind as usize].is_empty()) {
        text += &format!("{}: {}\n", kind.plural(), list(&start[kind as usize]));
        text += &format!("{} goals: {}\n", kind.name(), list(&goal[kind as usize]));
    }
    text
}

fn word(name: &str) -> String {
    if name.chars().all(char::is_alphanumeric) { name.to_owned() } else { json!(name).to_string() }
}

pub fn read(text: &str) -> Result<Puzzle, String> {
    let mut setup = Setup::default();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r']).map(str::trim)) {
        if !line.is_empty() && !line.starts_with('#') {
            read_line(&mut setup, line).map_err(|cause| format!("Line {number} {cause}."))?;
        }
    }
    // As in JSON, unless every place has a square the map is laid out afresh.
    if setup.spots.len() != setup.places.len() {
        setup.spots.clear();
    }
    Puzzle::new(&setup).map_err(|error| error.to_string())
}

fn read_line(setup: &mut Setup, line: &str) -> Result<(), String> {
    let (key, rest) = line.split_once(':').unwrap_or((line, ""));
    let words = split(rest).ok_or("opens a quotation that it does not close")?;
    let known = |name: &String| {
        let place = place_named(&setup.places, name).cloned();
        place.ok_or_else(|| {
            format!("names {}, which no earlier line gives as a place", quoted(name))
        })
    };
    let all_known = || words.iter().map(known).collect::<Result<Vec<_>, _>>();
    match (key.trim().to_lowercase().as_str(), words.as_slice()) {
        ("place", _) if setup.places.len() >= MOST_PLACES => {
            return Err(format!("has one place too many: a map has at most {MOST_PLACES}"));
        }
        ("place", [name]) => setup.places.push(name.clone()),
        ("place", [name, square]) => {
            let spot = Spot::named(square).ok_or_else(|| {
                format!("has {}, which is not a square from A1 to E4", quoted(square))
            })?;
            setup.places.push(name.clone());
            setup.spots.push(spot);
        }
        ("place", _) => return Err("needs one name, in quotes if it has spaces".to_owned()),
        ("path", [a, way, b, conditions @ ..])
            if [BOTH_WAYS, ONWARD, BACK].concat().contains(&way.as_str()) =>
        {
            let (a, b) = if BACK.contains(&way.as_str()) { (b, a) } else { (a, b) };
            let (a, b, two_way) = (known(a)?, known(b)?, BOTH_WAYS.contains(&way.as_str()));
            let mut path = PathSetup { a, b, two_way, ..PathSetup::default() };
            for condition in conditions.chunks(4) {
                match condition {
                    [_, who, _, name] if who == "somebody" => path.somebody_at.push(known(name)?),
                    [_, who, _, name] if who == "nobody" => path.nobody_at.push(known(name)?),
                    _ => {
                        return Err(
                            "needs conditions like “if somebody at well and nobody at tree”".into(),
                        );
                    }
                }
            }
            setup.paths.push(path);
        }
        ("path", _) => return Err("needs “house - bone”, or “house > bone” for one way".to_owned()),
        ("dog" | "dogs", _) => setup.start[0].extend(all_known()?),
        ("bunny" | "bunnies", _) => setup.start[1].extend(all_known()?),
        ("dog goal" | "dog goals", _) => setup.goal[0].extend(all_known()?),
        ("bunny goal" | "bunny goals", _) => setup.goal[1].extend(all_known()?),
        _ => {
            return Err(format!(
                "starts with {}. Give JSON, or lines that start with “place:”, “path:”, “dogs:”, \
                 “bunnies:”, “dog goals:” or “bunny goals:”",
                quoted(key)
            ));
        }
    }
    Ok(())
}

/// Words parted by spaces or commas. One in quotes is a JSON string.
fn split(mut text: &str) -> Option<Vec<String>> {
    let is_gap = |letter: char| letter == ',' || letter.is_whitespace();
    let mut words = Vec::new();
    loop {
        text = text.trim_start_matches(is_gap);
        let length = if text.is_empty() {
            return Some(words);
        } else if text.starts_with('"') {
            let mut strings = Deserializer::from_str(text).into_iter();
            words.push(strings.next()?.ok()?);
            strings.byte_offset()
        } else {
            let length = text.find(is_gap).unwrap_or(text.len());
            words.push(text[..length].to_owned());
            length
        };
        text = &text[length..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_map_is_laid_out_and_written_back() {
        let typed = "# Mine\r\nPlace: well\nplace: \"old mill\"\n\ndog: well\ndog goal: \"old mill\"\n\
            path: well > \"old mill\" if somebody at well";
        let text = write(&read(typed).unwrap());
        assert!(
            text.contains("\npath: well > \"old mill\" if somebody at well\ndogs: well\n"),
            "{text}"
        );
        assert_eq!(write(&read(&text).unwrap()), text);
    }

    #[test]
    fn an_arrow_says_which_way_a_path_runs() {
        for (path, written) in
            [("a <-> b", "a - b"), ("a – b", "a - b"), ("a → b", "a > b"), ("a <- b", "b > a")]
        {
            let text = format!("place: a\nplace: b\ndog: a\ndog goal: b\npath: {path}");
            assert!(write(&read(&text).unwrap()).contains(&format!("path: {written}\n")), "{path}");
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (line, expected) in [
            ("hello", "starts with “hello”"),
            ("place: old mill", "has “mill”, which is not a square"),
            ("place: \"old", "opens a quotation"),
            ("path: a b", "needs “house - bone”"),
            ("path: a - c", "names “c”"),
            ("path: a - b if a", "needs conditions"),
        ] {
            let error = read(&format!("place: a\nplace: b\n{line}")).unwrap_err();
            assert!(error.starts_with(&format!("Line 3 {expected}")), "{error}");
        }
    }
}
