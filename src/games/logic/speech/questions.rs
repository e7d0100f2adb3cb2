//! Answers that read the board aloud. They tell what it shows, and never what follows from it.

use super::wording::{clue_numbers, mark_name};
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Fact, Item, ItemSet, Size};
use crate::games::logic::model::position::{Automatic, Position, State};
use crate::games::logic::rules::automatic;
use crate::puzzle::Marks;
use crate::puzzle::command::Question;
use crate::puzzle::settings::Settings;
use crate::puzzle::words::{self, capitalised};

pub const TOPICS: &[&str] = &[
    "item",
    "cell",
    "line",
    "grid",
    "category",
    "categories",
    "clue",
    "clues",
    "left",
    "mentions",
    "summary",
    "fewest",
    "conflicts",
];

/// Numbers below 8 as one subject, the first in the lowest place.
pub fn subject(parts: &[usize]) -> usize {
    parts.iter().rev().fold(0, |subject, part| subject * 8 + part)
}

pub struct BoardReader<'a> {
    puzzle: &'a Puzzle,
    size: Size,
    position: Position<'a>,
    automatic: Automatic,
}

impl<'a> BoardReader<'a> {
    pub fn new(puzzle: &'a Puzzle, marks: &'a Marks, settings: &Settings) -> Self {
        let (size, position) = (puzzle.size(), Position::new(puzzle, marks));
        Self { puzzle, size, position, automatic: automatic(settings) }
    }

    pub fn reply(&self, Question { topic, subject }: Question) -> Option<String> {
        let (puzzle, size) = (self.puzzle, self.size);
        let part = |place: u32| subject >> (3 * place) & 7;
        let item = |place| size.item(part(place), part(place + 1));
        let category = |place| Some(part(place)).filter(|&category| category < size.categories);
        let all_clues = 0..puzzle.clues().len();
        let or = |lines: Vec<String>, otherwise: &str| {
            if lines.is_empty() { otherwise.to_owned() } else { lines.join(" ") }
        };
        Some(match topic {
            "item" => self.item(item(0)?),
            "cell" => self.cell(size.cell(subject)?),
            "line" => self.line(item(0)?, category(2).filter(|&other| other != part(0))?),
            "grid" => {
                let (rows, columns) =
                    (category(0)?, category(1).filter(|&other| other != part(0))?);
                let lines = size.category(rows).iter().map(|row| self.line(row, columns));
                lines.collect::<Vec<_>>().join(" ")
            }
            "category" => self.category(category(0)?),
            "categories" => {
                let lists: Vec<String> = (0..size.categories).map(|at| self.category(at)).collect();
                format!("{} {}", puzzle.story(), lists.join(" "))
            }
            "clue" => self.clue(Some(subject).filter(|clue| all_clues.contains(clue))?),
            "clues" => or(all_clues.map(|clue| self.clue(clue)).collect(), "There are no clues."),
            "left" => {
                let left = all_clues.filter(|&clue| !self.position.is_ticked(clue));
                or(left.map(|clue| self.clue(clue)).collect(), "Every clue is ticked off.")
            }
            "mentions" => {
                let items: ItemSet = [item(0)?, item(2)?].into_iter().collect();
                let names = words::join(items.iter().map(|item| puzzle.name(item)), "or");
                let clues = self.mentions(items).into_iter().map(|clue| self.clue(clue));
                or(clues.collect(), &format!("No clue mentions {names}."))
            }
            "summary" => or(self.matches(), "No matches yet."),
            "fewest" => or(self.fewest(), "Every line has its yes."),
            "conflicts" => or(self.conflicts(), "No conflicts."),
            _ => return None,
        })
    }

    pub fn category(&self, category: usize) -> String {
        let labels = words::list(&self.puzzle.categories()[category].items);
        format!("{}: {labels}.", capitalised(self.puzzle.category_name(category)))
    }

    /// "Astronaut, pet: cat or dog."
    pub fn line(&self, item: Item, category: usize) -> String {
        let head = self.puzzle.opening(self.puzzle.name(item));
        format!("{head}, {}.", self.standing(item, category))
    }

    fn standing(&self, item: Item, category: usize) -> String {
        let labels = |items: ItemSet, conjunction| {
            words::join(items.iter().map(|item| self.puzzle.label(item)), conjunction)
        };
        let (yes, open) =
            (self.with(item, category, State::Yes), self.with(item, category, State::Blank));
        let carried = self.with(item, category, State::CarriedYes);
        let standing = match open.len() {
            _ if !yes.is_empty() => format!("yes, {}", labels(yes, "and")),
            _ if !carried.is_empty() => format!("automatic yes, {}", labels(carried, "and")),
            0 => "all crossed out".to_owned(),
            1 => format!("only {} left", labels(open, "or")),
            all if all == self.size.items => "all open".to_owned(),
            _ => labels(open, "or"),
        };
        format!("{}: {standing}", self.puzzle.category_name(category))
    }

    fn with(&self, item: Item, category: usize, state: State) -> ItemSet {
        (self.size.category(category).iter())
            .filter(|&other| self.position.state(item, other, self.automatic) == state)
            .collect()
    }

    fn item(&self, item: Item) -> String {
        let puzzle = self.puzzle;
        let mut sentences = vec![puzzle.opening(puzzle.name(item))];
        let standings = self.size.other_categories(item).map(|at| self.standing(item, at));
        sentences.extend(standings.map(|standing| capitalised(&standing)));
        let partners = self.position.partners(item);
        let is_indirect =
            |&other: &Item| self.position.state(item, other, self.automatic).says() != Some(true);
        let indirect: ItemSet = partners.iter().filter(is_indirect).collect();
        if !indirect.is_empty() {
            sentences.push(format!("Other yes marks join it to {}", puzzle.names(indirect)));
        }
        sentences.push(match self.mentions(ItemSet::of(item)).as_slice() {
            [] => "In no clue".to_owned(),
            clues => format!("In {}", clue_numbers(clues)),
        });
        format!("{}.", sentences.join(". "))
    }

    fn cell(&self, (row, column): (Item, Item)) -> String {
        let state = self.position.state(row, column, self.automatic);
        let conflict = if self.position.is_in_conflict(row, column) { ", in conflict" } else { "" };
        let name = self.puzzle.cell_name(Fact::yes(row, column));
        format!("{}{conflict}: {name}.", capitalised(state.word()))
    }

    pub fn clue(&self, index: usize) -> String {
        let clue = &self.puzzle.clues()[index];
        let ticked = if self.position.is_ticked(index) { ", ticked off" } else { "" };
        let broken = if self.position.contradicts(clue) { ", contradicted" } else { "" };
        format!("Clue {}{ticked}{broken}: {}", index + 1, self.puzzle.sentence(clue))
    }

    fn mentions(&self, items: ItemSet) -> Vec<usize> {
        let clues = self.puzzle.clues();
        (0..clues.len())
            .filter(|&at| clues[at].items().iter().any(|&item| items.has(item)))
            .collect()
    }

    /// "House 1: astronaut and dog."
    pub fn matches(&self) -> Vec<String> {
        let puzzle = self.puzzle;
        let told = |row: ItemSet| {
            let first = row.first().filter(|_| row.len() > 1)?;
            Some(format!(
                "{}: {}.",
                puzzle.opening(puzzle.name(first)),
                puzzle.names(row.without(first))
            ))
        };
        self.position.rows().into_iter().filter_map(told).collect()
    }

    /// The lines that have no yes yet and the fewest blank cells.
    fn fewest(&self) -> Vec<String> {
        const MOST_LINES: usize = 5;
        let mut lines: Vec<(Item, usize)> = (self.size.all().iter())
            .flat_map(|item| self.size.other_categories(item).map(move |category| (item, category)))
            .filter(|&(item, category)| {
                let yes = |state| self.with(item, category, state);
                (yes(State::Yes) | yes(State::CarriedYes)).is_empty()
            })
            .collect();
        lines.sort_by_cached_key(|&(item, category)| self.with(item, category, State::Blank).len());
        lines.iter().take(MOST_LINES).map(|&(item, category)| self.line(item, category)).collect()
    }

    pub fn conflicts(&self) -> Vec<String> {
        let (marks, clues) = (self.position.conflicts(), self.position.contradicted_clues());
        let mut sentences = Vec::new();
        if !marks.is_empty() {
            let named = marks.into_iter().map(|fact| mark_name(self.puzzle, fact));
            sentences.push(format!("In conflict: {}.", words::short_list(named, 6)));
        }
        if !clues.is_empty() {
            sentences.push(format!("Your marks go against {}.", clue_numbers(&clues)));
        }
        sentences
    }
}
