//! Puzzles as plain text: a line for each category, then a line for each clue.
//!
//! ```text
//! seat: 1, 2, 3
//! guest: Ann, Bo, "Cy, junior"
//! before: Ann, Bo
//! offset 2: Ann, "Cy, junior"
//! ```

use crate::games::logic::model::clue::Kind;
use crate::games::logic::model::item::Item;
use crate::games::logic::model::{Category, ClueSetup, Flaw, Puzzle, Setup, key};
use crate::puzzle::words::{self, quoted};

const HEADINGS: [&str; 2] = ["categories", "clues"];

pub fn write(puzzle: &Puzzle) -> String {
    let list = |words: Vec<String>| words.iter().map(|w| guarded(w)).collect::<Vec<_>>().join(", ");
    let mut text = "Categories\n".to_owned();
    for Category { name, items } in puzzle.categories() {
        let name = if clue_head(name).is_some() { in_quotes(name) } else { guarded(name) };
        text += &format!("{name}: {}\n", list(items.clone()));
    }
    text += "\nClues\n";
    for (number, clue) in (1..).zip(puzzle.clues()) {
        let n = clue.n().map_or(String::new(), |n| format!(" {n}"));
        let items = list(clue.items().into_iter().map(|item| reference(puzzle, item)).collect());
        text += &format!("# {number}. {}\n", puzzle.sentence(clue));
        text += &format!("{}{n}: {items}\n", clue.kind().name());
    }
    text
}

/// The bare label, unless that could be read as another item.
fn reference(puzzle: &Puzzle, item: Item) -> String {
    let label = puzzle.label(item);
    if label.contains(':') || puzzle.has_namesake(item) {
        format!("{}:{label}", puzzle.category_name(item.category()))
    } else {
        label.to_owned()
    }
}

fn guarded(word: &str) -> String {
    if word.contains(',') || word.starts_with(['"', '#']) { in_quotes(word) } else { word.into() }
}

/// As in CSV, a quotation mark inside is doubled.
fn in_quotes(word: &str) -> String {
    format!("\"{}\"", word.replace('"', "\"\""))
}

pub fn read(text: &str) -> Result<Puzzle, String> {
    let (mut setup, mut category_lines, mut clue_lines) = (Setup::default(), vec![], vec![]);
    let mut in_clues = false;
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r']).map(str::trim)) {
        let heading = key(line.trim_end_matches(':'));
        if line.is_empty() || line.starts_with('#') || HEADINGS.contains(&heading.as_str()) {
            in_clues |= heading == "clues";
            continue;
        }
        let at_line = |cause: String| format!("Line {number} {cause}.");
        let (head, rest) = line.split_once(':').ok_or_else(|| {
            at_line(format!(
                "has no colon: {}. Give JSON, or write a category as “pet: cat, dog” and a clue \
                 as “same: Ann, dog”",
                quoted(line)
            ))
        })?;
        let items = read_list(rest).map_err(at_line)?;
        if let Some((kind, n)) = clue_head(head) {
            setup.clues.push(ClueSetup { kind, items, n });
            clue_lines.push(number);
            in_clues = true;
        } else if in_clues {
            let (head, known) = (quoted(head), words::join(Kind::ALL.map(Kind::name), "or"));
            return Err(at_line(format!("has the unknown type of clue {head}. Use {known}")));
        } else {
            let name = read_list(head).map_err(at_line)?.join(", ");
            setup.categories.push(Category { name, items });
            category_lines.push(number);
        }
    }
    Puzzle::new(&setup).map_err(|flaw| match flaw {
        Flaw::Category(number, _) => format!("Line {}: {flaw}", category_lines[number - 1]),
        Flaw::Clue(number, _) => format!("Line {}: {flaw}", clue_lines[number - 1]),
        _ => flaw.to_string(),
    })
}

/// `before`, or `offset 2`.
fn clue_head(head: &str) -> Option<(Kind, Option<i64>)> {
    let numbered = || {
        let (name, n) = head.trim().rsplit_once(char::is_whitespace)?;
        Some((Kind::named(name).filter(|kind| kind.takes_n())?, Some(n.parse().ok()?)))
    };
    Kind::named(head).map(|kind| (kind, None)).or_else(numbered)
}

/// Words parted by commas, each bare or in quotation marks.
fn read_list(text: &str) -> Result<Vec<String>, String> {
    let (mut list, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let mut word = String::new();
        while let Some(inside) = rest.strip_prefix('"') {
            let (part, after) =
                inside.split_once('"').ok_or("opens a quotation that it does not close")?;
            word += part;
            word.extend(after.starts_with('"').then_some('"'));
            rest = after;
        }
        let (bare, after) = rest.split_once(',').unwrap_or((rest, ""));
        list.push(word + bare.trim_end());
        rest = after.trim_start();
    }
    Ok(list)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::logic::Logic;
    use crate::games::logic::model::clue::Clue;
    use crate::games::logic::tests::street;
    use crate::puzzle::input;

    #[test]
    fn a_typed_puzzle_is_the_same_as_its_json() {
        let text = "# Monday\r\nhouse: 1,2,3,4,\r\njob : artist, chef, doctor, pilot\n\
            pet: cat, \"dog\", fish, parrot\n\nClues:\nOffset 2: chef, pet:dog\nat end: CAT";
        assert_eq!(read(text).unwrap().setup(), street("offset chef dog 2; at_end cat").setup());
    }

    #[test]
    fn awkward_words_read_back() {
        let category = |name: &str, items: [&str; 3]| Category {
            name: name.to_owned(),
            items: items.map(str::to_owned).to_vec(),
        };
        let categories = vec![
            category("/logic/p/x", ["a, b", "\"c\"", "5\" nail"]),
            category("same", ["#1", "same:x", "x"]),
            category("#, \"", ["X", "猫 👩‍🚀", "\"\""]),
            category("Clues", ["{", "```", ","]),
            category("offset 2", ["1", "2", "3"]),
        ];
        let clues: Vec<Clue> = (0..15).map(|at| Clue::AtEnd(Item::new(at / 3, at % 3))).collect();
        let puzzle = Puzzle::new(&Setup::of(categories, &clues)).unwrap();
        assert_eq!(input::read::<Logic>(&write(&puzzle)).unwrap().setup(), puzzle.setup());
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (rest, expected) in [
            ("hello", "Line 3 has no colon"),
            ("c: \"x, y", "Line 3 opens a quotation"),
            ("\nc: p, q, r", "Line 4: Category 3 has 3 items"),
            ("same: 1, z", "Line 3: Clue 1 names the unknown item “z”"),
            ("offset: x, y", "Line 3: Clue 1 needs “n”"),
            ("Clues\nnear: x, y", "Line 4 has the unknown type of clue “near”"),
        ] {
            let error = read(&format!("a: 1, 2\nb: x, y\n{rest}")).unwrap_err();
            assert!(error.starts_with(expected), "{error}");
        }
    }
}
