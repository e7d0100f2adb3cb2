//! Answers that read the board aloud. They tell what it shows, and never what follows from it.

use serde::{Deserialize, Serialize};

use super::board::{cats_line, choices_among, conflict_lines, push_state, read_unit, tally};
use super::names::{cell_names, cell_runs, short_name, unit_name, unit_names};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Unit, UnitSet};
use crate::games::cats::model::{Puzzle, region_letter};
use crate::games::cats::rules::{self, CONFLICTS, Look, Seen};
use crate::puzzle::Marks;
use crate::puzzle::cell::column_letter;
use crate::puzzle::settings::Settings;
use crate::puzzle::style::{BRAILLE_WIDTH, Style};
use crate::puzzle::words::{self, capitalised};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    #[default]
    Board,
    Cells(Vec<usize>),
    Units(UnitSet),
    FreeIn(UnitSet),
    Fewest,
    Cats,
    Conflicts,
    Regions,
    /// The lines that these regions reach. With none named, it is about them all.
    Span(UnitSet),
    /// The regions that lie in these lines.
    Within(UnitSet),
    /// Why the board is not solved.
    Unsolved,
    /// What a cat on this cell rules out.
    Shadow(usize),
    /// Which of these units still need a cat.
    Unfinished(UnitSet),
    /// How many cats are still to be placed.
    CatsLeft,
}

pub fn reply(
    puzzle: &Puzzle,
    marks: &Marks,
    question: &Question,
    settings: &Settings,
) -> Option<String> {
    let (all, style) = (puzzle.map.units(), Style::of(settings));
    let reader = BoardReader { puzzle, seen: Seen::new(puzzle, marks, settings), style };
    let each = |units: UnitSet, read: &dyn Fn(Unit) -> String| {
        words::each((units & all).iter(), |unit| Some(read(unit)))
    };
    let (seen, regions) = (&reader.seen, all.only(Kind::Region));
    Some(match *question {
        Question::Cells(ref cells) => {
            words::each(cells, |&cell| (cell < puzzle.map.area()).then(|| reader.cell(cell)))?
        }
        Question::Units(units) => each(units, &|unit| reader.unit(unit))?,
        Question::FreeIn(units) => each(units, &|unit| reader.state(unit))?,
        Question::Unsolved => reader.unsolved(settings.is_on(&CONFLICTS)),
        Question::Shadow(cell) if cell >= puzzle.map.area() => return None,
        Question::Shadow(cell) => {
            let (name, cells) = (puzzle.map.cell(cell), rules::shadow(puzzle, marks, cell));
            let start =
                style.pick(format!("A cat at {name} rules out"), format!("{name} rules out"));
            format!("{start} {}.", cell_names(puzzle, cells))
        }
        Question::Unfinished(units) => reader.unfinished(units & all),
        Question::Fewest => reader.fewest(),
        Question::Cats if style.is_short() && !seen.cats.is_empty() => {
            format!("{}.", reader.runs(seen.cats))
        }
        Question::Cats => cats_line(puzzle, seen),
        Question::CatsLeft => {
            let left = puzzle.cat_count().saturating_sub(seen.cats.len());
            style.pick(
                format!("{} left to place.", words::count(left, "cat")),
                format!("{left} left."),
            )
        }
        Question::Conflicts if !settings.is_on(&CONFLICTS) => {
            "Conflicts are hidden in your settings.".to_owned()
        }
        Question::Conflicts if seen.in_conflict.is_empty() => "No conflicts.".to_owned(),
        Question::Conflicts if style.is_short() => {
            format!("{} conflict.", cell_names(puzzle, seen.in_conflict))
        }
        Question::Conflicts => conflict_lines(puzzle, seen).join(" "),
        Question::Regions if style.is_short() => reader.sizes(),
        Question::Regions => each(regions, &|unit| reader.state(unit))?,
        Question::Span(units) if units.is_empty() => each(regions, &|unit| reader.span(unit))?,
        Question::Span(units) => each(units & regions, &|unit| reader.span(unit))?,
        Question::Within(units) => {
            reader.within(Some(units & all).filter(|units| !units.is_empty())?)
        }
        Question::Board if style == Style::Braille => reader.letters(),
        Question::Board => {
            let size = puzzle.size();
            let shape = format!(
                "{size} rows, columns A to {}, and {size} regions. ",
                column_letter(size - 1)
            );
            let title = puzzle.title.as_ref().map(|title| format!("{title}. "));
            style.pick(title.unwrap_or_default() + &shape, String::new())
                + &each(regions, &|unit| reader.unit(unit))?
        }
    })
}

struct BoardReader<'a> {
    puzzle: &'a Puzzle,
    seen: Seen,
    style: Style,
}

impl BoardReader<'_> {
    fn free(&self, unit: Unit) -> CellSet {
        self.seen.free(self.puzzle.map.cells(unit))
    }

    fn cats(&self, unit: Unit) -> CellSet {
        self.puzzle.map.cells(unit) & self.seen.cats
    }

    fn is_full(&self, unit: Unit) -> bool {
        self.cats(unit).len() >= self.puzzle.quota()
    }

    /// Keeps the units that still need a cat.
    fn open(&self, units: UnitSet) -> impl Iterator<Item = Unit> {
        units.iter().filter(|&unit| !self.is_full(unit))
    }

    fn runs(&self, cells: CellSet) -> String {
        cell_runs(self.puzzle, cells).map(|run| run.to_string()).collect::<Vec<_>>().join(", ")
    }

    /// Names a unit, as in “Red”, or “Red, 1 of 2” if it has some of its cats but not all.
    fn short_name(&self, unit: Unit) -> String {
        let name = short_name(self.puzzle, unit);
        match self.cats(unit).is_empty() || self.is_full(unit) {
            true => name,
            false => format!("{name}, {}", tally(self.puzzle, &self.seen, unit)),
        }
    }

    fn cell(&self, cell: usize) -> String {
        let (name, state) = (self.puzzle.map.cell(cell), self.seen.state(cell));
        let colour = self.puzzle.colour_at(cell).name;
        match self.seen.look(cell) {
            _ if !self.style.is_short() => format!("{name}: {state}, {colour}."),
            Look::Empty => format!("{name} {colour}."),
            Look::AutoCross => format!("{name} crossed."),
            _ => format!("{name} {state}."),
        }
    }

    /// A unit's cat, or its free cells.
    fn state(&self, unit: Unit) -> String {
        if !self.style.is_short() {
            let mut text = capitalised(&unit_name(self.puzzle, unit)) + ", ";
            push_state(&mut text, self.puzzle, &self.seen, unit);
            return text + "." + &self.choices(unit);
        }
        let state = match (self.cats(unit), self.free(unit)) {
            (cats, _) if self.is_full(unit) => {
                format!(
                    "{} {}",
                    if self.puzzle.quota() > 1 { "cats" } else { "cat" },
                    self.runs(cats)
                )
            }
            (_, free) if free.is_empty() => "none free".to_owned(),
            (_, free) => self.runs(free),
        };
        format!("{}: {state}.{}", self.short_name(unit), self.choices(unit))
    }

    /// In short, a line is only its free cells, by colour.
    fn unit(&self, unit: Unit) -> String {
        let (map, free) = (&self.puzzle.map, self.free(unit));
        if !self.style.is_short() {
            return read_unit(self.puzzle, &self.seen, unit);
        }
        if unit.kind() == Kind::Region || free.is_empty() || !self.cats(unit).is_empty() {
            return self.state(unit);
        }
        let cells: Vec<usize> = free.iter().collect();
        let runs = cells.chunk_by(|&a, &b| map.region_of(a) == map.region_of(b)).map(|run| {
            format!(
                "{} {}",
                self.runs(run.iter().copied().collect()),
                self.puzzle.colour_at(run[0]).name
            )
        });
        format!("{}.{}", runs.collect::<Vec<_>>().join("; "), self.choices(unit))
    }

    fn choices(&self, unit: Unit) -> String {
        choices_among(self.puzzle, &self.seen, self.puzzle.map.cells(unit))
    }

    fn unsolved(&self, shows_conflicts: bool) -> String {
        let missing = self.puzzle.cat_count().saturating_sub(self.seen.cats.len());
        match missing {
            _ if shows_conflicts && !self.seen.in_conflict.is_empty() && self.style.is_short() => {
                format!("{} conflict.", cell_names(self.puzzle, self.seen.in_conflict))
            }
            _ if shows_conflicts && !self.seen.in_conflict.is_empty() => {
                conflict_lines(self.puzzle, &self.seen).join(" ")
            }
            1 => "1 cat is missing.".to_owned(),
            2.. => format!("{missing} cats are missing."),
            0 if shows_conflicts => "Nothing is wrong.".to_owned(),
            0 => "No cat is missing. Conflicts are hidden in your settings.".to_owned(),
        }
    }

    fn unfinished(&self, units: UnitSet) -> String {
        let open: UnitSet = self.open(units).collect();
        let needs = if open.len() == 1 { "needs" } else { "need" };
        match open.is_empty() {
            true => "None needs a cat.".to_owned(),
            false => format!("{} {needs} a cat.", capitalised(&unit_names(self.puzzle, open))),
        }
    }

    /// How many free cells each region that needs a cat has.
    fn sizes(&self) -> String {
        let regions = self.open(self.puzzle.map.units().only(Kind::Region));
        let sizes: Vec<String> = regions
            .map(|unit| match self.cats(unit).len() {
                0 => format!("{} {}", self.short_name(unit), self.free(unit).len()),
                _ => format!("{}: {} free", self.short_name(unit), self.free(unit).len()),
            })
            .collect();
        if sizes.is_empty() { "All have cats.".to_owned() } else { sizes.join(", ") + "." }
    }

    fn fewest(&self) -> String {
        let mut open: Vec<Unit> = self.open(self.puzzle.map.units()).collect();
        open.sort_by_key(|&unit| self.free(unit).len());
        let told: Vec<String> =
            open.iter().take(self.style.pick(4, 2)).map(|&unit| self.state(unit)).collect();
        let all_full = match self.puzzle.quota() {
            1 => "Every row, column and region has a cat.",
            _ => "Every row, column and region has its cats.",
        };
        match told.is_empty() {
            true => self.style.pick(all_full, "All have cats.").to_owned(),
            false => told.join(" "),
        }
    }

    /// The rows and columns that a region's free cells lie in.
    fn span(&self, region: Unit) -> String {
        let (map, free) = (&self.puzzle.map, self.free(region));
        if free.is_empty() || self.is_full(region) {
            return self.state(region);
        }
        let lines = |kind: Kind| {
            let units = map.units().only(kind).iter().filter(|&line| map.cells(line).meets(&free));
            let numbers: Vec<usize> = units.map(Unit::number).collect();
            let name = |&at: &usize| match kind {
                Kind::Row => (at + 1).to_string(),
                _ => column_letter(at).to_string(),
            };
            let runs = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
                [first, _, .., last] => vec![format!("{} to {}", name(first), name(last))],
                few => few.iter().map(name).collect(),
            });
            let noun = if kind == Kind::Row { "row" } else { "column" };
            match self.style.is_short() {
                true => runs.collect::<Vec<_>>().join(", "),
                false => format!(
                    "{noun}{} {}",
                    if numbers.len() > 1 { "s" } else { "" },
                    words::list(runs)
                ),
            }
        };
        let (rows, cols) = (lines(Kind::Row), lines(Kind::Column));
        match self.style.is_short() {
            true => format!("{}: {rows}; {cols}.", self.short_name(region)),
            false => format!(
                "{} has free cells in {rows}, and in {cols}.",
                capitalised(&unit_name(self.puzzle, region))
            ),
        }
    }

    /// The regions that still need a cat, by whether all or only some of their free cells are in `lines`.
    fn within(&self, lines: UnitSet) -> String {
        let (map, inside) = (&self.puzzle.map, self.puzzle.map.cells_of(lines));
        let (wholly, partly): (Vec<Unit>, Vec<Unit>) = (self.open(map.units().only(Kind::Region)))
            .filter(|&region| self.free(region).meets(&inside))
            .partition(|&region| self.free(region).is_within(&inside));
        let colours = |regions: Vec<Unit>| {
            let name = |&region: &Unit| {
                let colour = self.puzzle.colour(region.number()).name;
                match self.cats(region).is_empty() {
                    true => colour.to_owned(),
                    false => format!("{colour} ({})", tally(self.puzzle, &self.seen, region)),
                }
            };
            let names: Vec<String> = regions.iter().map(name).collect();
            if names.is_empty() {
                "none".to_owned()
            } else {
                self.style.pick(words::list(&names), names.join(", "))
            }
        };
        let (wholly, partly, lines) =
            (colours(wholly), colours(partly), unit_names(self.puzzle, lines));
        match self.style.is_short() {
            true => format!("Wholly: {wholly}. Partly: {partly}."),
            false => {
                format!("By their free cells, wholly in {lines}: {wholly}. Partly there: {partly}.")
            }
        }
    }

    /// A row to a line, and then the key. Where a row has no room for marks, a cat is a capital.
    fn letters(&self) -> String {
        let (puzzle, size) = (self.puzzle, self.puzzle.size());
        let has_room = 3 + 2 * size <= BRAILLE_WIDTH;
        let cell = |cell: usize| {
            let letter = puzzle.letter_at(cell).to_ascii_lowercase();
            match self.seen.look(cell) {
                Look::Cat | Look::FixedCat if has_room => format!("{letter}@"),
                Look::Cat | Look::FixedCat => letter.to_ascii_uppercase().to_string(),
                _ if !has_room => letter.to_string(),
                Look::Empty => format!("{letter}."),
                _ => format!("{letter}-"),
            }
        };
        let row = |row: usize| {
            format!("{} {}", row + 1, (row * size..(row + 1) * size).map(cell).collect::<String>())
        };
        let key = (0..size).map(|at| {
            format!("{}={}", region_letter(at).to_ascii_lowercase(), puzzle.colour(at).name)
        });
        let marks = if has_room { "@ cat, - crossed" } else { "capital: cat" };
        let rows: Vec<String> = (0..size).map(row).collect();
        format!("{}\n{marks}; {}", rows.join("\n"), key.collect::<Vec<_>>().join(", "))
    }
}
