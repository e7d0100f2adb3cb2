//! Answers that read the board aloud. They tell what it shows, and never what follows from it.

use serde::{Deserialize, Serialize};

use super::wording::{clue_numbers, mark_name};
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Fact, Item, ItemSet, Size};
use crate::games::logic::model::position::{Automatic, Position, State};
use crate::games::logic::rules::automatic;
use crate::puzzle::Marks;
use crate::puzzle::cell::column_letter;
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::words::{self, capitalised};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    #[default]
    Board,
    Items(Vec<Item>),
    /// Some cells, by their slots.
    Cells(Vec<usize>),
    /// An item against a category.
    Line(Item, usize),
    /// One category against another.
    Grid(usize, usize),
    Category(usize),
    Categories,
    Clues(Vec<usize>),
    AllClues,
    CluesLeft,
    /// The clues that mention either item.
    Mentions(Item, Item),
    Summary,
    Fewest,
    Conflicts,
    Order,
    /// Why the board is not solved.
    Unsolved,
}

pub struct BoardReader<'a> {
    puzzle: &'a Puzzle,
    size: Size,
    position: Position<'a>,
    automatic: Automatic,
    style: Style,
}

impl<'a> BoardReader<'a> {
    pub fn new(puzzle: &'a Puzzle, marks: &'a Marks, settings: &Settings) -> Self {
        let (size, position) = (puzzle.size(), Position::new(puzzle, marks));
        Self { puzzle, size, position, automatic: automatic(settings), style: Style::of(settings) }
    }

    pub fn reply(&self, question: &Question) -> Option<String> {
        let (puzzle, size, style) = (self.puzzle, self.size, self.style);
        let item = |item: Item| size.item(item.category(), item.index());
        let category = |category| (category < size.categories).then_some(category);
        let all_clues = 0..puzzle.clues().len();
        let or = |lines: Vec<String>, otherwise: &str| {
            if lines.is_empty() { otherwise.to_owned() } else { lines.join(" ") }
        };
        let categories =
            || (0..size.categories).map(|at| self.category(at)).collect::<Vec<_>>().join(" ");
        Some(match *question {
            Question::Items(ref items) => words::each(items, |&it| Some(self.item(item(it)?)))?,
            Question::Cells(ref slots) => {
                words::each(slots, |&at| Some(self.cell(size.cell(at)?)))?
            }
            Question::Clues(ref clues) => {
                words::each(clues, |&at| all_clues.contains(&at).then(|| self.clue(at)))?
            }
            Question::Order => puzzle.direction(),
            Question::Board if style == Style::Braille => self.letters(),
            Question::Board => {
                let clues = words::count(puzzle.clues().len(), "clue");
                let rest = style
                    .pick(format!("{clues}: type “next clue” or “clues”."), format!("{clues}."));
                let opening = style.pick(puzzle.story(), puzzle.direction());
                [vec![opening, categories()], self.matches(), vec![rest]].concat().join(" ")
            }
            Question::Line(of, other) if other == of.category() => return None,
            Question::Line(of, other) => self.line(item(of)?, category(other)?),
            Question::Grid(rows, columns) => {
                let (rows, columns) =
                    (category(rows)?, category(columns).filter(|_| columns != rows)?);
                let lines = size.category(rows).iter().map(|row| self.line(row, columns));
                lines.collect::<Vec<_>>().join(" ")
            }
            Question::Category(at) => self.category(category(at)?),
            Question::Categories => style.pick(puzzle.story() + " ", String::new()) + &categories(),
            Question::AllClues => {
                or(all_clues.map(|clue| self.clue(clue)).collect(), "There are no clues.")
            }
            Question::CluesLeft => {
                let left = all_clues.filter(|&clue| !self.position.is_ticked(clue));
                or(left.map(|clue| self.clue(clue)).collect(), "Every clue is ticked off.")
            }
            Question::Mentions(a, b) => {
                let items: ItemSet = [item(a)?, item(b)?].into_iter().collect();
                let names = words::join(items.iter().map(|item| puzzle.name(item)), "or");
                let clues = self.mentions(items).into_iter().map(|clue| self.clue(clue));
                or(clues.collect(), &format!("No clue mentions {names}."))
            }
            Question::Summary => or(self.matches(), "No matches yet."),
            Question::Fewest => or(self.fewest(), "Every line has its yes."),
            Question::Unsolved => self.unsolved(),
            Question::Conflicts => or(self.conflicts(), "No conflicts."),
        })
    }

    pub fn category(&self, category: usize) -> String {
        let labels = self.listed(&self.puzzle.categories()[category].items, "and");
        format!("{}: {labels}.", capitalised(self.puzzle.category_name(category)))
    }

    /// A short answer does without the conjunction.
    fn listed<T: std::fmt::Display>(
        &self,
        items: impl IntoIterator<Item = T>,
        conjunction: &str,
    ) -> String {
        match self.style.is_short() {
            true => items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "),
            false => words::join(items, conjunction),
        }
    }

    /// Reads an item against a category, as in "Astronaut, pet: cat or dog."
    pub fn line(&self, item: Item, category: usize) -> String {
        let head = self.puzzle.opening(self.puzzle.name(item));
        match self.style.is_short() {
            true => format!("{head}: {}.", self.standing(item, category)),
            false => format!(
                "{head}, {}: {}.",
                self.puzzle.category_name(category),
                self.standing(item, category)
            ),
        }
    }

    /// What the board shows, and any yes that the summary has whatever the settings.
    pub fn state(&self, a: Item, b: Item) -> State {
        match self.position.state(a, b, self.automatic) {
            State::Blank if self.position.partners(a).has(b) => State::CarriedYes,
            State::Blank
                if self.automatic.crosses && self.position.chain_in_line(a, b).is_some() =>
            {
                State::RuledOut
            }
            state => state,
        }
    }

    fn standing(&self, item: Item, category: usize) -> String {
        let (puzzle, style) = (self.puzzle, self.style);
        let labels = |items: ItemSet, conjunction| {
            words::join(items.iter().map(|item| puzzle.label(item)), conjunction)
        };
        let [yes, carried, open] = [State::Yes, State::CarriedYes, State::Blank]
            .map(|state| self.with(item, category, state));
        match open.len() {
            _ if style.is_short() && !(yes | carried).is_empty() => {
                format!("yes {}", labels(yes | carried, "and"))
            }
            _ if !yes.is_empty() => format!("yes, {}", labels(yes, "and")),
            _ if !carried.is_empty() => format!("automatic yes, {}", labels(carried, "and")),
            0 => style.pick(
                "all crossed out".to_owned(),
                format!("no {}", puzzle.category_name(category)),
            ),
            // “Only 3 left” would sound like a count.
            1 => style.pick(
                format!("only {} is left", puzzle.names(open)),
                format!("only {}", puzzle.names(open)),
            ),
            all if all == self.size.items => {
                style.pick("all open".to_owned(), format!("any {}", puzzle.category_name(category)))
            }
            _ => self.listed(open.iter().map(|item| puzzle.label(item)), "or"),
        }
    }

    fn with(&self, item: Item, category: usize, state: State) -> ItemSet {
        self.size
            .category(category)
            .iter()
            .filter(|&other| self.state(item, other) == state)
            .collect()
    }

    fn item(&self, item: Item) -> String {
        let (puzzle, others) = (self.puzzle, self.size.other_categories(item));
        let head = puzzle.opening(puzzle.name(item));
        if self.style.is_short() {
            let marked =
                others.filter(|&at| self.with(item, at, State::Blank).len() < self.size.items);
            let standings: Vec<String> = marked.map(|at| self.standing(item, at)).collect();
            return format!(
                "{head}: {}.",
                if standings.is_empty() { "unmarked".into() } else { standings.join("; ") }
            );
        }
        let standing =
            |at| format!("{}: {}", capitalised(puzzle.category_name(at)), self.standing(item, at));
        let clues = match self.mentions(ItemSet::of(item)).as_slice() {
            [] => "no clue".to_owned(),
            clues => clue_numbers(clues),
        };
        format!("{head}. {}. In {clues}.", others.map(standing).collect::<Vec<_>>().join(". "))
    }

    /// It opens with the cell, since a first word of “yes” would answer “is it not?” falsely.
    fn cell(&self, (row, column): (Item, Item)) -> String {
        let (puzzle, state) = (self.puzzle, self.state(row, column));
        let conflict = if self.position.is_in_conflict(row, column) { ", in conflict" } else { "" };
        let Fact { subject, object, .. } = Fact::yes(row, column).upright();
        let [a, b] = [subject, object].map(|item| puzzle.short_name(item));
        let told = match (state, state.says()) {
            (_, None) if self.style.is_short() => format!("{a}, {b}: blank"),
            (_, Some(together)) if self.style.is_short() => {
                format!("{a} {} {b}", if together { "is" } else { "not" })
            }
            (State::Blank, _) => {
                format!("{}: blank, not marked yet", puzzle.cell_name(Fact::yes(row, column)))
            }
            (State::Yes | State::No, _) => format!(
                "{}: your mark is {}",
                puzzle.cell_name(Fact::yes(row, column)),
                state.word()
            ),
            _ => format!("{}: {}", puzzle.cell_name(Fact::yes(row, column)), state.word()),
        };
        format!("{}{conflict}.", puzzle.opening(&told))
    }

    /// The staircase with a row to a line, under a line that says which category each block is.
    fn letters(&self) -> String {
        let (puzzle, size) = (self.puzzle, self.size);
        let row = |item: Item| {
            let block = |columns| {
                size.category(columns).iter().map(|it| self.state(item, it).symbol()).collect()
            };
            format!(
                "{item} {}",
                size.across(item.category()).map(block).collect::<Vec<String>>().join(" ")
            )
        };
        let key = |at: usize| format!("{} {}", column_letter(at), self.category(at));
        let across: Vec<String> = size.across(1).map(|at| column_letter(at).to_string()).collect();
        let rows = (1..size.categories).flat_map(|at| size.category(at).iter()).map(row);
        let lines = rows
            .chain([format!("Across: {}", across.join(" "))])
            .chain((0..size.categories).map(key));
        lines.chain([puzzle.direction()]).collect::<Vec<_>>().join("\n")
    }

    pub fn clue(&self, index: usize) -> String {
        let clue = &self.puzzle.clues()[index];
        let ticked = if self.position.is_ticked(index) {
            self.style.pick(", ticked off", ", ticked")
        } else {
            ""
        };
        let broken = if self.position.contradicts(clue) { ", contradicted" } else { "" };
        match self.style.is_short() {
            true => format!("{}{ticked}{broken}: {}.", index + 1, self.puzzle.terse(clue)),
            false => format!("Clue {}{ticked}{broken}: {}", index + 1, self.puzzle.quote(index)),
        }
    }

    fn mentions(&self, items: ItemSet) -> Vec<usize> {
        let clues = self.puzzle.clues();
        (0..clues.len())
            .filter(|&at| clues[at].items().iter().any(|&item| items.has(item)))
            .collect()
    }

    /// Lists the matches so far, as in "House 1: astronaut and dog."
    pub fn matches(&self) -> Vec<String> {
        let puzzle = self.puzzle;
        let told = |row: ItemSet| {
            let first = row.first().filter(|_| row.len() > 1)?;
            let head =
                puzzle.opening(self.style.pick(puzzle.name(first), puzzle.short_name(first)));
            Some(format!(
                "{head}: {}.",
                self.listed(row.without(first).iter().map(|it| puzzle.name(it)), "and")
            ))
        };
        self.position.rows().into_iter().filter_map(told).collect()
    }

    /// The lines that have no yes yet and the fewest blank cells.
    fn fewest(&self) -> Vec<String> {
        let mut lines: Vec<(Item, usize)> = (self.size.all().iter())
            .flat_map(|item| self.size.other_categories(item).map(move |category| (item, category)))
            .filter(|&(item, category)| {
                let yes = |state| self.with(item, category, state);
                (yes(State::Yes) | yes(State::CarriedYes)).is_empty()
            })
            .collect();
        lines.sort_by_cached_key(|&(item, category)| self.with(item, category, State::Blank).len());
        lines
            .iter()
            .take(self.style.pick(5, 2))
            .map(|&(item, category)| self.line(item, category))
            .collect()
    }

    fn unsolved(&self) -> String {
        let (conflicts, (made, needed)) = (self.conflicts(), self.position.matches());
        let open = self.fewest().into_iter().take(self.style.pick(3, 0));
        let missing = match needed.saturating_sub(made) {
            0 => None,
            1 => Some("1 match is missing.".to_owned()),
            many => Some(format!("{many} matches are missing.")),
        };
        let told: Vec<String> = conflicts.into_iter().chain(missing).chain(open).collect();
        if told.is_empty() { "Nothing is wrong.".to_owned() } else { told.join(" ") }
    }

    pub fn conflicts(&self) -> Vec<String> {
        let (marks, clues) = (self.position.conflicts(), self.position.contradicted_clues());
        let mut sentences = Vec::new();
        if !marks.is_empty() {
            let named = marks.into_iter().map(|fact| mark_name(self.puzzle, fact));
            sentences
                .push(format!("In conflict: {}.", words::short_list(named, self.style.pick(6, 1))));
        }
        if !clues.is_empty() {
            sentences.push(format!("Your marks go against {}.", clue_numbers(&clues)));
        }
        sentences
    }
}
