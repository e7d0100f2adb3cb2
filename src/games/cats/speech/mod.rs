//! The board and its moves in words.

mod commands;
mod conversation;
mod questions;
mod vocabulary;

use std::fmt::{self, Write};

use super::model::cell_set::CellSet;
use super::model::geometry::{Kind, Unit, UnitSet};
use super::model::{Puzzle, region_letter};
use super::rules::{self, Conflict, Look, Mark, Seen, conflicts, holding};
use super::{Cats, choices};
use crate::puzzle::cell::{Cell, column_letter};
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::command::{
    Antecedent, Example, Last, Misread, Phrase, Piece, Shortcut, Typed, Verdict,
};
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::words::{self, capitalised};
use crate::puzzle::{Marks, Rules, Section, Speech};
use questions::Question;

/// Names a unit, as in "row 3", "column B" or "the red region".
pub fn unit_name(puzzle: &Puzzle, unit: Unit) -> String {
    unit_names(puzzle, UnitSet::of(unit))
}

/// Names units, as in "the red and blue regions" or "rows 1 and 2 and column C".
pub fn unit_names(puzzle: &Puzzle, units: UnitSet) -> String {
    let groups = Kind::ALL.iter().map(|&kind| (kind, units.only(kind)));
    let phrases = groups.filter(|(_, units)| !units.is_empty()).map(|(kind, units)| {
        let (numbers, s) = (units.iter().map(Unit::number), if units.len() > 1 { "s" } else { "" });
        match kind {
            Kind::Region => {
                format!("the {} region{s}", words::list(numbers.map(|n| puzzle.colour(n).name)))
            }
            Kind::Row => format!("row{s} {}", words::list(numbers.map(|row| row + 1))),
            Kind::Column => format!("column{s} {}", words::list(numbers.map(column_letter))),
        }
    });
    phrases.collect::<Vec<_>>().join(" and ")
}

/// Names cells, as in "A1 to D1, B2 and C3". Three or more side by side are named as a run.
pub fn cell_names(puzzle: &Puzzle, cells: CellSet) -> String {
    words::list(cell_runs(puzzle, cells))
}

/// Names a choice, as in "one of C1 and C2".
pub fn choice_name(puzzle: &Puzzle, choice: CellSet) -> String {
    format!("one of {}", words::short_list(cell_runs(puzzle, choice), commands::MOST_IN_A_CHOICE))
}

/// Names the choices that have a cell among `cells`, as in " One of C1 and C2."
fn choices_among(puzzle: &Puzzle, seen: &Seen, cells: CellSet) -> String {
    let met = seen.choices.iter().filter(|choice| choice.meets(&cells));
    met.map(|&choice| format!(" {}.", capitalised(&choice_name(puzzle, choice)))).collect()
}

/// One cell, or a line of them from its first to its last.
pub struct Run(Cell, Option<Cell>);

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        self.1.map_or(Ok(()), |last| f.write_str(" to ").and_then(|()| last.fmt(f)))
    }
}

pub fn cell_runs(puzzle: &Puzzle, mut cells: CellSet) -> impl Iterator<Item = Run> {
    let size = puzzle.size();
    std::iter::from_fn(move || {
        let first = cells.first()?;
        let start = Cell::at(first, size);
        let run =
            |stride, room| (0..room).take_while(|n| cells.contains(first + n * stride)).count();
        let (across, down) = (run(1, size - start.col), run(size, size - start.row));
        let (length, stride) = if down > across { (down, size) } else { (across, 1) };
        let length = if length >= 3 { length } else { 1 };
        (0..length).for_each(|n| cells.remove(first + n * stride));
        Some(Run(start, (length > 1).then(|| Cell::at(first + (length - 1) * stride, size))))
    })
}

impl Seen {
    /// What a cell holds, as its label opens.
    pub fn state(&self, cell: usize) -> &'static str {
        match (self.look(cell), self.in_conflict.contains(cell)) {
            (Look::Empty, _) => "empty",
            (Look::Cross, _) => "crossed",
            (Look::AutoCross, _) => "crossed by a cat",
            (Look::Cat, false) => "cat",
            (Look::Cat, true) => "cat, in conflict",
            (Look::FixedCat, false) => "cat, fixed",
            (Look::FixedCat, true) => "cat, fixed, in conflict",
        }
    }
}

/// Names each cat that `cat` conflicts with, as in "B1 (same column, touching)".
fn rivals(puzzle: &Puzzle, seen: &Seen, cat: usize) -> Vec<String> {
    let rule = |conflict| match conflict {
        Conflict::Share(Kind::Row) if puzzle.quota() > 1 => "too many in the row",
        Conflict::Share(Kind::Column) if puzzle.quota() > 1 => "too many in the column",
        Conflict::Share(Kind::Region) if puzzle.quota() > 1 => "too many in the region",
        Conflict::Share(Kind::Row) => "same row",
        Conflict::Share(Kind::Column) => "same column",
        Conflict::Share(Kind::Region) => "same region",
        Conflict::Touching => "touching",
    };
    (rules::rivals(puzzle, seen.cats, cat).iter())
        .map(|rival| {
            let rules: Vec<&str> = conflicts(puzzle, seen.cats, cat, rival).map(rule).collect();
            format!("{} ({})", puzzle.map.cell(rival), rules.join(", "))
        })
        .collect()
}

/// Lists the conflicts, as in "Row 1 has too many, 3 of 2: A1, C1 and E1." and "B2 touches C3."
fn conflicts_by_unit(puzzle: &Puzzle, seen: &Seen) -> Vec<String> {
    let (map, cats) = (&puzzle.map, seen.in_conflict);
    let overfull =
        map.units().iter().filter(|&unit| (map.cells(unit) & cats).len() > puzzle.quota());
    let too_many = overfull.map(|unit| {
        let (name, tally) = (short_name(puzzle, unit), tally(puzzle, seen, unit));
        format!("{name} has too many, {tally}: {}.", cell_names(puzzle, map.cells(unit) & cats))
    });
    let touching = cats.iter().filter_map(|cat| {
        let later: CellSet = (map.around(cat) & cats).iter().filter(|&other| other > cat).collect();
        (!later.is_empty())
            .then(|| format!("{} touches {}.", map.cell(cat), cell_names(puzzle, later)))
    });
    too_many.chain(touching).take(2 * puzzle.size()).collect()
}

fn conflict_lines(puzzle: &Puzzle, seen: &Seen) -> Vec<String> {
    if puzzle.quota() > 1 {
        return conflicts_by_unit(puzzle, seen);
    }
    let line = |cat| {
        let rivals = words::short_list(rivals(puzzle, seen, cat), 3);
        format!("{} conflicts with {rivals}.", puzzle.map.cell(cat))
    };
    seen.in_conflict.iter().take(2 * puzzle.size()).map(line).collect()
}

/// Says how many cats a unit has, and its quota, as in "1 of 2".
fn tally(puzzle: &Puzzle, seen: &Seen, unit: Unit) -> String {
    format!("{} of {}", (puzzle.map.cells(unit) & seen.cats).len(), puzzle.quota())
}

/// Names a unit briefly, as in "Red" or "Row 3".
fn short_name(puzzle: &Puzzle, unit: Unit) -> String {
    match unit.kind() {
        Kind::Region => capitalised(puzzle.colour(unit.number()).name),
        _ => capitalised(&unit_name(puzzle, unit)),
    }
}

/// Counts the cats in a cell's units, as in "Row 3, 1 of 2. Column B, 2 of 2. Red, 1 of 2."
fn tallies_at(puzzle: &Puzzle, seen: &Seen, cell: usize) -> String {
    let units = [Kind::Row, Kind::Column, Kind::Region].map(|kind| puzzle.map.unit_of(cell, kind));
    units
        .map(|unit| format!("{}, {}.", short_name(puzzle, unit), tally(puzzle, seen, unit)))
        .join(" ")
}

/// Reads a unit with a quota above one, as in "1 of 2, cat at B2, 3 free: D2 to F2".
fn multi_state(puzzle: &Puzzle, seen: &Seen, unit: Unit) -> String {
    let cells = puzzle.map.cells(unit);
    let (cats, free, mut text) = (cells & seen.cats, seen.free(cells), tally(puzzle, seen, unit));
    if !cats.is_empty() {
        let noun = if cats.has_several() { "cats" } else { "cat" };
        let _ = write!(text, ", {noun} at {}", cell_names(puzzle, cats));
    }
    match free.len() {
        _ if cats.len() >= puzzle.quota() => text,
        0 => text + ", no free cell",
        count => format!("{text}, {count} free: {}", cell_names(puzzle, free)),
    }
}

/// Adds "cat at B2" or "3 free: A1, B1 and C2".
fn push_state(text: &mut String, puzzle: &Puzzle, seen: &Seen, unit: Unit) {
    if puzzle.quota() > 1 {
        return text.push_str(&multi_state(puzzle, seen, unit));
    }
    let cells = puzzle.map.cells(unit);
    let named = match (cells & seen.cats, seen.free(cells)) {
        (cats, _) if !cats.is_empty() => {
            text.push_str("cat at ");
            cats
        }
        (_, free) if free.is_empty() => return text.push_str("no cat and no free cell"),
        (_, free) => {
            let _ = write!(text, "{} free: ", free.len());
            free
        }
    };
    words::push_joined(text, cell_runs(puzzle, named), "and");
}

/// A line by its colours, or a region by its cells.
fn layout(puzzle: &Puzzle, unit: Unit) -> String {
    let (map, cells) = (&puzzle.map, puzzle.map.cells(unit));
    let layout = if unit.kind() == Kind::Region {
        cell_names(puzzle, cells)
    } else {
        let cells: Vec<usize> = cells.iter().collect();
        let runs = cells.chunk_by(|&a, &b| map.region_of(a) == map.region_of(b)).map(|run| {
            let names = cell_names(puzzle, run.iter().copied().collect());
            format!("{} {names}", puzzle.colour_at(run[0]).name)
        });
        runs.collect::<Vec<_>>().join("; ")
    };
    format!("{}: {layout}. ", capitalised(&unit_name(puzzle, unit)))
}

/// A unit's layout, then its cat or its free cells.
fn read_unit(puzzle: &Puzzle, seen: &Seen, unit: Unit) -> String {
    let layouts = puzzle.layouts.get_or_init(|| {
        let mut layouts = vec![String::new(); Unit::IDS];
        puzzle.map.units().iter().for_each(|unit| layouts[unit.id()] = layout(puzzle, unit));
        layouts
    });
    let cells = puzzle.map.cells(unit);
    let layout = &layouts[unit.id()];
    let mut text = String::with_capacity(layout.len() + 64);
    text.push_str(layout);
    if seen.free(cells) == cells {
        if puzzle.quota() > 1 {
            text.extend([&tally(puzzle, seen, unit), ", "]);
        }
        text.push_str("all free");
    } else {
        push_state(&mut text, puzzle, seen, unit);
    }
    text[layout.len()..][..1].make_ascii_uppercase();
    text + "." + &choices_among(puzzle, seen, cells)
}

fn cats_line(puzzle: &Puzzle, seen: &Seen) -> String {
    let cats = seen.cats.iter().map(|cat| {
        let fixed = if puzzle.starters.contains(cat) { ", fixed" } else { "" };
        format!("{} ({}{fixed})", puzzle.map.cell(cat), puzzle.colour_at(cat).name)
    });
    match seen.cats.len() {
        0 => "No cats yet.".to_owned(),
        count => format!("{}: {}.", words::count(count, "cat"), words::list(cats)),
    }
}

fn changed_cells(before: &Marks, after: &Marks) -> CellSet {
    (0..before.values().len()).filter(|&cell| before[cell] != after[cell]).collect()
}

fn bounds(puzzle: &Puzzle) -> Bounds {
    Bounds { rows: puzzle.size(), cols: puzzle.size() }
}

impl Speech for Cats {
    const EXAMPLES: &[Example] = vocabulary::EXAMPLES;
    const SHORTCUTS: &[Shortcut] = vocabulary::SHORTCUTS;

    type Question = Question;
    type Vocabulary = ();

    fn goal(puzzle: &Puzzle) -> &'static str {
        match puzzle.quota() {
            1 => Self::TAGLINE,
            2 => "Two cats in each row, column and colour. None may touch.",
            _ => "Three cats in each row, column and colour. None may touch.",
        }
    }

    fn rules(puzzle: &Puzzle) -> [String; 2] {
        let cats = ["one cat", "two cats", "three cats"][puzzle.quota() - 1];
        let full = format!(
            "Place {cats} in every row, every column and every coloured region. No two cats may touch, \
            even at a corner. Columns have letters and rows have numbers. Type “board” to hear the \
            regions, and a cell, such as “b2”, to place a cat."
        );
        let cats = capitalised(cats);
        [full, format!("{cats} per row, column and region. Cats never touch, even diagonally.")]
    }

    fn vocabulary(_puzzle: &Puzzle) {}

    fn coordinates(puzzle: &Puzzle) -> Option<Bounds> {
        Some(bounds(puzzle))
    }

    fn piece(_vocabulary: &(), before: &[&str], words: &[&str]) -> Result<Piece, Misread> {
        Ok(commands::piece(before, words))
    }

    fn name_move(puzzle: &Puzzle, before: &Marks, after: &Marks, style: Style) -> String {
        let changed = changed_cells(before, after);
        let now = |value| changed & holding(after, value);
        let (placed, removed) = (now(Mark::Cat), changed & holding(before, Mark::Cat));
        // A short answer says only what each cell holds now.
        let uncovered = style.pick(removed, removed & now(Mark::Empty));
        let kinds = [
            (placed, "Cat placed at", "Cats placed at", "Placed", "cat"),
            (uncovered, "Cat removed from", "Cats removed from", "Removed", "empty"),
            (now(Mark::Cross), "Crossed", "Crossed", "Crossed", "crossed"),
            (
                now(Mark::Empty) - removed,
                "Cross cleared from",
                "Crosses cleared from",
                "Cleared",
                "empty",
            ),
        ];
        let mut sentences = Vec::new();
        for (cells, one, many, verb, state) in
            kinds.into_iter().filter(|(cells, ..)| !cells.is_empty())
        {
            let names = words::short_list(cell_runs(puzzle, cells), 6);
            let done = if cells.len() == 1 { one } else { many };
            let is_one_run = cell_runs(puzzle, cells).count() == 1;
            sentences.push(match style {
                Style::Full => format!("{done} {names}."),
                Style::Brief if is_one_run || cells == placed => format!("{verb} {names}."),
                Style::Brief => format!("{verb} {}.", cells.len()),
                Style::Braille => format!("{names} now {state}."),
            });
        }
        let (old, new) = (choices::all(before), choices::all(after));
        let made: Vec<CellSet> = new.iter().copied().filter(|it| !old.contains(it)).collect();
        // One that has only grown or shrunk is told once.
        let is_kept = |it: &CellSet| new.iter().any(|own| own.is_within(it) || it.is_within(own));
        let cleared: Vec<CellSet> = old.iter().copied().filter(|it| !is_kept(it)).collect();
        for (verb, choices) in [("Marked", made), ("Cleared", cleared)] {
            sentences.extend(match choices[..] {
                [] => None,
                [choice] => Some(format!("{verb} {}.", choice_name(puzzle, choice))),
                _ => Some(format!("{verb} {} marks for “one of”.", choices.len())),
            });
        }
        if sentences.is_empty() { "Nothing changed.".to_owned() } else { sentences.join(" ") }
    }

    fn effects(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> Vec<String> {
        let (changed, style) = (changed_cells(before, after), Style::of(settings));
        let [removed, placed] = [before, after].map(|marks| changed & holding(marks, Mark::Cat));
        let seen = Seen::new(puzzle, after, settings);
        if let Some(cat) = (placed & seen.in_conflict).first() {
            let subject = match changed.len() {
                1 => "Conflicts".to_owned(),
                _ => format!("{} conflicts", puzzle.map.cell(cat)),
            };
            let rivals = words::short_list(rivals(puzzle, &seen, cat), 2);
            let cells = cell_names(puzzle, rules::rivals(puzzle, seen.cats, cat));
            vec![format!("{subject} with {}.", style.pick(rivals, cells))]
        } else if let Some(cell) = (placed | removed).first()
            && puzzle.quota() > 1
            && changed.len() == 1
            && style == Style::Full
        {
            vec![tallies_at(puzzle, &seen, cell)]
        } else {
            Vec::new()
        }
    }

    fn progress(puzzle: &Puzzle, marks: &Marks, settings: &Settings) -> String {
        let seen = Seen::new(puzzle, marks, settings);
        let placed = format!("{} of {} cats", seen.cats.len(), puzzle.cat_count());
        match seen.in_conflict.len() {
            0 if !seen.cats.is_empty() && seen.cats == puzzle.starters => {
                format!("{placed}, fixed at {}.", cell_names(puzzle, seen.cats))
            }
            0 => format!("{placed}."),
            conflicts => format!("{placed}, {conflicts} in conflict."),
        }
    }

    fn command(
        puzzle: &Puzzle,
        _vocabulary: &(),
        marks: &Marks,
        phrase: Phrase<'_>,
        _settings: &Settings,
    ) -> Result<Typed<Question>, Misread> {
        commands::read(puzzle, marks, phrase)
    }

    fn reply(
        puzzle: &Puzzle,
        marks: &Marks,
        question: &Question,
        settings: &Settings,
    ) -> Option<String> {
        questions::reply(puzzle, marks, question, settings)
    }

    fn verdict(
        puzzle: &Puzzle,
        _vocabulary: &(),
        marks: &Marks,
        phrase: Phrase<'_>,
        _question: &Question,
        settings: &Settings,
    ) -> Option<Verdict> {
        conversation::verdict(puzzle, marks, phrase, settings).map(Verdict::from)
    }

    fn antecedent(
        puzzle: &Puzzle,
        marks: &Marks,
        last: Last<'_, Question>,
        _settings: &Settings,
    ) -> Antecedent<Question> {
        match last {
            Last::Move { before, .. } => conversation::after_move(puzzle, before, marks),
            Last::Question(question) => conversation::after_question(puzzle, &question),
        }
    }

    fn in_words(puzzle: &Puzzle, marks: &Marks, settings: &Settings) -> Vec<Section> {
        let seen = Seen::new(puzzle, marks, settings);
        let units = |heading: &str, kind| {
            let units = puzzle.map.units().only(kind).iter();
            let lines = units.map(|unit| read_unit(puzzle, &seen, unit)).collect();
            Section::new(heading, lines)
        };
        let lines = [vec![cats_line(puzzle, &seen)], conflict_lines(puzzle, &seen)].concat();
        let cats = Section::new("Cats", lines);
        vec![cats, units("Regions", Kind::Region), units("Rows", Kind::Row)]
    }

    fn drawing(puzzle: &Puzzle, marks: &Marks) -> String {
        let size = puzzle.size();
        let mut text = String::with_capacity((3 * size + 20) * (size + 4));
        text.push(' ');
        (0..size).for_each(|col| text.extend([' ', ' ', column_letter(col)]));
        for (row, marks) in marks.values().chunks(size).enumerate() {
            let _ = write!(text, "\n{:>2}", row + 1);
            for (cell, &mark) in (row * size..).zip(marks) {
                text.push(' ');
                text.push(puzzle.letter_at(cell).to_ascii_lowercase());
                text.push(['.', '-', '@'][usize::from(mark)]);
            }
            // Hints name regions by colour, and there are as many as rows.
            text.push_str("    ");
            text.push(region_letter(row).to_ascii_lowercase());
            text.extend([" is ", puzzle.colour(row).name]);
        }
        text += "\nEach cell is its region's letter,\nthen @ for a cat or - for a cross.";
        let names = choices::all(marks).into_iter().map(|it| capitalised(&choice_name(puzzle, it)));
        names.fold(text, |text, name| format!("{text}\n{name}."))
    }
}
