//! Reads one phrase of a typed line in Cats, as a move or a question.

use super::questions::Question;
use super::vocabulary::{Topic, WORDS, Word};
use super::{bounds, unit_name};
use crate::games::cats::choices;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, UnitSet};
use crate::games::cats::model::palette::{self, PALETTE};
use crate::games::cats::rules::{Mark, full_units, holding, shadow};
use crate::puzzle::cell::{Cell, column_letter};
use crate::puzzle::command::grid::{self, Area, Lexeme};
use crate::puzzle::command::{Grammar, Misread, Phrase, Piece, Typed, is_small_word};
use crate::puzzle::{Change, Marks, words};

static GRAMMAR: Grammar = Grammar::new(include_str!("moves.grammar"));

pub const MOST_IN_A_CHOICE: usize = 12;

/// The parts of a phrase, in whatever order they came.
#[derive(Default)]
pub struct Parts {
    pub words: Vec<Word>,
    pub cells: CellSet,
    pub units: UnitSet,
    spared: CellSet,
    /// A cell that was given as its row and column.
    crossing: Option<Cell>,
}

pub fn piece(before: &[&str], words: &[&str]) -> Piece {
    // In “one of c1, c2” the second cell is no cat.
    let is_crossing = |word: &&str| WORDS.meaning(word) == Some(Word::Mark(Mark::Cross));
    let lists_a_choice = before.iter().any(|word| ["of", "block", "among"].contains(word));
    if lists_a_choice
        && !before.iter().any(is_crossing)
        && grid::piece(words, false) == Piece::Cells
    {
        return Piece::Fragment;
    }
    if words.first().is_some_and(|word| WORDS.meaning(word) == Some(Word::Except)) {
        return Piece::Fragment;
    }
    let is_marking = |word: &&str| matches!(WORDS.meaning(word), Some(Word::Mark(_) | Word::Put));
    let is_unit = |word: &&str| grid::names_lines(word) || is_colour(word);
    grid::piece(words, words.iter().any(is_marking) && words.iter().any(is_unit))
}

fn is_colour(word: &str) -> bool {
    PALETTE.iter().any(|colour| colour.name == palette::usual_name(word))
}

pub fn read(
    puzzle: &Puzzle,
    marks: &Marks,
    phrase: Phrase<'_>,
) -> Result<Typed<Question>, Misread> {
    if let Some(cell) = bounds(puzzle).ask_beside(phrase, false)? {
        return Ok(Typed::Question(Question::Cells(vec![cell])));
    }
    if let Some(changes) = choice(puzzle, marks, phrase) {
        return changes.map(Typed::Move);
    } else if phrase.words == ["unsolved"] {
        return Ok(Typed::Question(Question::Unsolved));
    }
    let mut parts = Parts::of(puzzle, phrase)?;
    if phrase.words.contains(&"rest") && parts.spared.is_empty() {
        parts.spared = accounted_for(puzzle, marks, parts.units);
    }
    if let Some(cat) = parts
        .cells
        .first()
        .filter(|_| !phrase.is_question && GRAMMAR.fits("<shadow>", &symbols(puzzle, phrase)))
    {
        return set(puzzle, marks, shadow(puzzle, marks, cat), Some(Mark::Cross));
    }
    let is_bare = parts.cells.is_empty() && parts.units.is_empty();
    let is_marking = parts.words.iter().any(|word| !matches!(word, Word::Ask(_) | Word::Region));
    let asks = match parts.topic() {
        // “Cross the free cells of row 3” and “cat in cell b2” only describe.
        _ if parts.words.contains(&Word::Around) => true,
        Some(Topic::Free) if is_bare && phrase.words.contains(&"cats") => true,
        Some(Topic::Free | Topic::Cell) => !is_marking,
        Some(_) => true,
        None if is_bare => phrase.words.contains(&"cats") && parts.words.len() == 1,
        None => !is_marking && !parts.units.is_empty(),
    };
    // “Sand goes at g6” and “cross around b2” ask nothing, and are no moves either.
    let orders = parts
        .words
        .iter()
        .any(|word| matches!(word, Word::Mark(Mark::Cross | Mark::Empty) | Word::Put));
    let colours_a_cell = !parts.cells.is_empty() && !parts.units.only(Kind::Region).is_empty();
    if asks && !phrase.is_question && (orders || colours_a_cell) {
        return Err(not_a_move(puzzle, &parts, phrase));
    }
    if asks || phrase.is_question {
        return parts.question(puzzle, phrase).map(Typed::Question);
    }
    let Parts { mut cells, units, crossing, spared, .. } = parts;
    let (rows, cols) = (units.only(Kind::Row), units.only(Kind::Column));
    let to = parts.mark(puzzle, phrase)?;
    parts.refuse_unclear(puzzle, marks, to, phrase)?;
    let is_lettered =
        |pair: &[&str]| grid::names_lines(pair[0]) && pair[1].parse::<usize>().is_err();
    let has_letter = phrase.words.windows(2).any(is_lettered);
    match (to, crossing) {
        // A column's number can only be part of a cell.
        (Some(Mark::Cross | Mark::Empty), Some(cell)) if has_letter => {
            let verb = if to == Some(Mark::Cross) { "x" } else { "clear" };
            let both =
                format!("{verb} row {} and column {}", cell.row + 1, column_letter(cell.col));
            return Err(Misread::two_readings([format!("{verb} {cell}"), both]));
        }
        (Some(Mark::Cross | Mark::Empty), _) => cells |= puzzle.map.cells_of(units),
        _ if units.len() == 2 && rows.len() == 1 && cols.len() == 1 => {
            cells |= puzzle.map.cells_of(rows) & puzzle.map.cells_of(cols);
        }
        _ => {}
    }
    if cells.is_empty() {
        return Err(phrase.not_a_move("A move needs a cell, such as “b2”."));
    }
    let symbols = symbols(puzzle, phrase);
    let places_cats = to.is_none_or(|to| to == Mark::Cat);
    if places_cats && symbols.iter().any(|symbol| ["RANGE", "SPAN"].contains(symbol)) {
        let advice =
            "To place several cats in one move, name each cell. To cross a range, begin with “x”.";
        return Err(phrase.not_a_move(advice));
    }
    if !phrase.fits(&GRAMMAR, "<move>", &symbols) {
        return Err(not_a_move(puzzle, &parts, phrase));
    }
    // As in “the blue cat is on c5”.
    let outside = |unit| Some((unit, (cells - puzzle.map.cells(unit)).first()?));
    if let Some((unit, cell)) = units.iter().find_map(outside).filter(|_| places_cats) {
        return Err(Misread(format!(
            "{} is not in {}.",
            puzzle.map.cell(cell),
            unit_name(puzzle, unit)
        )));
    }
    // “Remove the crosses” leaves the cats, and the reverse.
    let named = [Mark::Cat, Mark::Cross]
        .into_iter()
        .filter(|&mark| parts.words.contains(&Word::Mark(mark)));
    let named = named.chain(phrase.words.contains(&"uncross").then_some(Mark::Cross));
    if let Some(held) = named.map(|mark| holding(marks, mark)).reduce(|a, b| a | b)
        && to == Some(Mark::Empty)
    {
        cells &= held;
    }
    set(puzzle, marks, cells - spared, to)
}

/// Marks or clears “one of c1 and c2”. It is `None` if the phrase has another shape.
fn choice(
    puzzle: &Puzzle,
    marks: &Marks,
    phrase: Phrase<'_>,
) -> Option<Result<Vec<Change>, Misread>> {
    let symbols = symbols(puzzle, phrase);
    let clears = GRAMMAR.fits("<no-choice>", &symbols);
    if phrase.is_question || !(clears || GRAMMAR.fits("<choice>", &symbols)) {
        return None;
    }
    let bounds = bounds(puzzle);
    let areas = bounds.lex(phrase.words).filter_map(|lexeme| lexeme.ok()?.area);
    let cells: CellSet =
        areas.flat_map(|area| bounds.cells_in(&area)).map(|cell| cell.index(bounds.cols)).collect();
    Some(match cells.len() {
        _ if clears => Ok(choices::clearing(puzzle, marks, cells)),
        2..=MOST_IN_A_CHOICE => Ok(choices::marking(puzzle, marks, cells)),
        _ => Err(Misread(format!(
            "“One of” takes 2 to {MOST_IN_A_CHOICE} cells, as in “one of c1 and c2”."
        ))),
    })
}

/// Whether every word of a question is accounted for, so that a yes or a no cannot be to another.
pub fn is_yes_no(puzzle: &Puzzle, phrase: Phrase<'_>) -> bool {
    GRAMMAR.fits("<yes-no>", &symbols(puzzle, phrase))
}

fn symbols<'a>(puzzle: &Puzzle, phrase: Phrase<'a>) -> Vec<&'a str> {
    bounds(puzzle).symbols(phrase.tokens, |token| match token.plain() {
        word if is_colour(word) => "COLOUR",
        word if WORDS.meaning(word) == Some(Word::Mark(Mark::Cat)) => "CAT",
        word => word,
    })
}

/// The cells of the choices inside some units, if those and the cats make up all that the units need.
fn accounted_for(puzzle: &Puzzle, marks: &Marks, units: UnitSet) -> CellSet {
    let (inside, cats) = (puzzle.map.cells_of(units), holding(marks, Mark::Cat));
    let mut open = choices::all(marks);
    open.retain(|it| it.has_several() && it.is_within(&inside) && !it.meets(&cats));
    let is_one_kind = Kind::ALL.iter().any(|&kind| units.only(kind) == units);
    let is_all = is_one_kind && open.len() + (cats & inside).len() == units.len() * puzzle.quota();
    open.into_iter().filter(|_| is_all).fold(CellSet::EMPTY, |all, choice| all | choice)
}

fn not_a_move(puzzle: &Puzzle, parts: &Parts, phrase: Phrase<'_>) -> Misread {
    let cell = parts.cells.first().map_or("B2".into(), |cell| puzzle.map.cell(cell).name());
    phrase.not_a_move(&format!("Type “cat {cell}”, “x {cell}”, “clear {cell}” or “read {cell}”."))
}

/// Gives the cells a mark. With no mark given it is a press, so a cat comes or goes.
fn set(
    puzzle: &Puzzle,
    marks: &Marks,
    cells: CellSet,
    to: Option<Mark>,
) -> Result<Typed<Question>, Misread> {
    let fixed = (cells & puzzle.starters).first();
    if let Some(cell) =
        fixed.filter(|_| to.is_none() || (cells.len() == 1 && to != Some(Mark::Cat)))
    {
        return Err(Misread(format!("The cat at {} is fixed.", puzzle.map.cell(cell))));
    }
    let are_cats = (cells - holding(marks, Mark::Cat)).is_empty();
    if let Some(cell) = cells.first().filter(|_| are_cats && to == Some(Mark::Cross)) {
        return Err(Misread(format!(
            "{} holds a cat, so it was not crossed.",
            puzzle.map.cell(cell)
        )));
    }
    let change = |slot| match (Mark::of(marks[slot]), to) {
        (Mark::Cat, Some(Mark::Cross)) => None,
        (Mark::Cat, None) => Some(Mark::Empty.at(slot)),
        (from, to) => Some(to.unwrap_or(Mark::Cat)).filter(|&to| to != from).map(|to| to.at(slot)),
    };
    Ok(Typed::Move((cells - puzzle.starters).iter().filter_map(change).collect()))
}

impl Parts {
    pub fn of(puzzle: &Puzzle, phrase: Phrase<'_>) -> Result<Self, Misread> {
        let words = phrase.words;
        let except = words.iter().position(|word| WORDS.meaning(word) == Some(Word::Except));
        let (named, spared) = words.split_at(except.unwrap_or(words.len()));
        let (mut parts, spared) =
            (Self::listed(puzzle, phrase, named)?, Self::listed(puzzle, phrase, spared)?);
        if spared.words.iter().any(|word| matches!(word, Word::Mark(_) | Word::Put)) {
            return Err(second_action());
        }
        parts.spared = spared.cells | puzzle.map.cells_of(spared.units);
        let empty =
            if parts.cells.is_empty() { Word::Ask(Topic::Free) } else { Word::Mark(Mark::Empty) };
        parts.words.iter_mut().filter(|word| **word == Word::Empty).for_each(|word| *word = empty);
        Ok(parts)
    }

    fn listed(puzzle: &Puzzle, phrase: Phrase<'_>, words: &[&str]) -> Result<Self, Misread> {
        let (size, mut parts) = (puzzle.size(), Self::default());
        let lines =
            |kind: Kind, numbers: Vec<usize>| numbers.into_iter().map(|at| kind.unit(at)).collect();
        for lexeme in bounds(puzzle).lex(words) {
            let Lexeme { word, area, .. } = lexeme?;
            let names_region = parts.words.last() == Some(&Word::Region) && parts.units.is_empty();
            match area {
                Some(Area::Cells(cells)) if names_region && cells.len() == 1 => {
                    parts.units =
                        UnitSet::of(puzzle.map.unit_of(cells[0].index(size), Kind::Region));
                }
                Some(Area::Cells(cells)) => {
                    parts.cells |= cells.iter().map(|cell| cell.index(size)).collect()
                }
                Some(Area::Crossing(cell)) => {
                    parts.cells.insert(cell.index(size));
                    parts.crossing = Some(cell);
                }
                Some(Area::Rows(rows)) => parts.units |= lines(Kind::Row, rows),
                Some(Area::Columns(cols)) => parts.units |= lines(Kind::Column, cols),
                None => parts.add_word(puzzle, phrase, word)?,
            }
        }
        Ok(parts)
    }

    fn add_word(&mut self, puzzle: &Puzzle, phrase: Phrase<'_>, word: &str) -> Result<(), Misread> {
        let mut colours = (0..puzzle.size()).map(|region| puzzle.colour(region).name);
        match (
            WORDS.meaning(word),
            colours.clone().position(|name| name == palette::usual_name(word)),
        ) {
            (_, Some(region)) => self.units |= UnitSet::of(Kind::Region.unit(region)),
            (Some(Word::Filler), _) => {}
            (Some(meaning), _) => self.words.push(meaning),
            _ if is_small_word(word) => {}
            _ if is_colour(word) => return Err(no_such_region(puzzle, word)),
            _ => {
                let known = WORDS.suggestions().chain(["row", "column"]).chain(&mut colours);
                return Err(Misread::unknown(phrase, word, known));
            }
        }
        Ok(())
    }

    /// The most telling of the things asked about.
    fn topic(&self) -> Option<Topic> {
        let topics = self.words.iter().filter_map(|word| match word {
            Word::Ask(topic) => Some(*topic),
            _ => None,
        });
        topics.min_by_key(|&topic| {
            (topic != Topic::Needs, topic == Topic::Cell, topic == Topic::Free)
        })
    }

    /// Finds the mark that the phrase makes, which is `None` for a plain press.
    fn mark(&self, puzzle: &Puzzle, phrase: Phrase<'_>) -> Result<Option<Mark>, Misread> {
        let has = |word| self.words.contains(&word);
        let [cat, cross, empty] =
            [Mark::Cat, Mark::Cross, Mark::Empty].map(|mark| has(Word::Mark(mark)));
        let cell = self.cells.first().map_or("b2".into(), |cell| puzzle.map.cell(cell).name());
        // “Remove cat b2” and “cross cleared from b2” name the mark, not a second action.
        let is_put = has(Word::Put) || has(Word::SomeMark);
        Ok(match (cat, cross, empty, has(Word::Not)) {
            (_, false, false, true) if !is_put => Some(Mark::Cross),
            (.., true) => return Err(not_a_move(puzzle, self, phrase)),
            (true, true, false, _) => return Err(second_action()),
            (.., true, _) if is_put && (cat || cross) => return Err(second_action()),
            (.., true, _) => Some(Mark::Empty),
            (_, true, ..) => Some(Mark::Cross),
            _ if cat || has(Word::Put) => Some(Mark::Cat),
            _ if has(Word::SomeMark) => {
                return Err(Misread::two_readings([format!("cat {cell}"), format!("x {cell}")]));
            }
            _ => None,
        })
    }

    /// Phrases in which not every cell is meant to get the mark.
    fn refuse_unclear(
        &self,
        puzzle: &Puzzle,
        marks: &Marks,
        to: Option<Mark>,
        phrase: Phrase<'_>,
    ) -> Result<(), Misread> {
        let parts_cells = |link: &str| {
            let sides = phrase.words.split(|word| *word == link);
            sides.filter(|side| side.iter().any(|word| grid::names_cells(word))).count() > 1
        };
        let cat = |cell| format!("cat {}", puzzle.map.cell(cell));
        let are_full = || full_units(puzzle, holding(marks, Mark::Cat), self.units) == self.units;
        match (self.cells.first(), self.cells.iter().nth(1)) {
            _ if parts_cells("not") && self.words.contains(&Word::Mark(Mark::Cat)) => {
                Err(second_action())
            }
            (Some(a), Some(b)) if parts_cells("or") && to.is_none_or(|to| to == Mark::Cat) => {
                Err(Misread::two_readings([cat(a), cat(b)]))
            }
            _ if phrase.words.contains(&"rest")
                && to == Some(Mark::Cross)
                && self.spared.is_empty()
                && !are_full() =>
            {
                Err(Misread("Say which cells stay free, as in “x row 3 except c3”.".to_owned()))
            }
            _ => Ok(()),
        }
    }

    fn question(&self, puzzle: &Puzzle, phrase: Phrase<'_>) -> Result<Question, Misread> {
        let (units, regions) = (self.units, self.units.only(Kind::Region));
        let is_about_cats = self.words.contains(&Word::Mark(Mark::Cat));
        // “Which rows is red in” names every row.
        let is_every_line = |kind| [0, puzzle.size()].contains(&units.only(kind).len());
        let is_span = Kind::LINES.into_iter().all(is_every_line) && !regions.is_empty();
        let centre = self
            .cells
            .first()
            .filter(|_| self.words.contains(&Word::Around) && self.cells.len() == 1);
        let cells = centre.map_or(self.cells, |centre| puzzle.map.around(centre));
        Ok(match self.topic() {
            Some(Topic::Shadow) if cells.len() == 1 => Question::Shadow(cells.first().unwrap_or(0)),
            Some(Topic::Needs) if cells.is_empty() => {
                let has_regions = self
                    .words
                    .iter()
                    .any(|it| [Word::Region, Word::Ask(Topic::Regions)].contains(it));
                match puzzle.map.units() {
                    all if units.is_empty() && !has_regions => Question::Unfinished(all),
                    all => Question::Unfinished(if has_regions && regions.is_empty() {
                        units | all.only(Kind::Region)
                    } else {
                        units
                    }),
                }
            }
            _ if !cells.is_empty() => {
                Question::Cells(bounds(puzzle).readable(cells.iter().collect())?)
            }
            Some(Topic::Fewest) => Question::Fewest,
            Some(Topic::Conflicts) => Question::Conflicts,
            Some(Topic::Span) if units == regions => Question::Span(regions),
            _ if is_span && units != regions => Question::Span(regions),
            Some(Topic::Regions) if units.is_empty() => Question::Regions,
            Some(Topic::Regions | Topic::Span) if regions.is_empty() => Question::Within(units),
            Some(Topic::Free) if units.is_empty() && is_about_cats => Question::CatsLeft,
            _ if units.is_empty() && is_about_cats => Question::Cats,
            Some(Topic::Free) if units.is_empty() => Question::Fewest,
            _ if units.is_empty() => {
                return Err(Misread(format!(
                    "{} names no cell, row, column or region. Try “row 3” or “read b2”.",
                    phrase.quoted()
                )));
            }
            topic if topic == Some(Topic::Free) || is_about_cats => Question::FreeIn(units),
            _ => Question::Units(units),
        })
    }
}

fn second_action() -> Misread {
    Misread("That has two actions. Put a comma between them, as in “x a1, cat b2”.".to_owned())
}

fn no_such_region(puzzle: &Puzzle, word: &str) -> Misread {
    let colours = words::list((0..puzzle.size()).map(|region| puzzle.colour(region).name));
    Misread(format!("{} is not a region of this board, which has {colours}.", words::quoted(word)))
}
