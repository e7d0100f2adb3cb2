//! Presses, conflicts and completion.

use super::model::Puzzle;
use super::model::cell_set::CellSet;
use super::model::geometry::{Kind, Unit, UnitSet, touch};
use super::{Cats, choices};
use crate::puzzle::settings::{OFF_BY_DEFAULT, ON_BY_DEFAULT, Setting, SettingRole, Settings};
use crate::puzzle::{Change, Marks, Rules, Slot, Sweep, Target, Tool, ToolIndex, ToolRole};

/// What the player has put in a cell. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Empty = 0,
    Cross = 1,
    Cat = 2,
}

impl Mark {
    pub fn of(value: u8) -> Self {
        match value {
            0 => Self::Empty,
            1 => Self::Cross,
            _ => Self::Cat,
        }
    }

    /// The change that puts this in a slot.
    pub fn at(self, slot: usize) -> Change {
        Change { slot: Slot(slot), to: self as u8 }
    }
}

const CHOICE_TOOL: ToolIndex = ToolIndex(2);

pub const AUTO_X: Setting = Setting {
    key: "cats-auto-x",
    label: "Auto X",
    help: "Puts a small dot on every cell that a cat rules out. Your own crosses are kept apart.",
    choices: ON_BY_DEFAULT,
    role: Some(SettingRole::FixedInExercises),
};

pub const CONFLICTS: Setting = Setting {
    key: "cats-conflicts",
    label: "Show conflicts",
    help: "Marks cats that break a rule, and counts your mistakes.",
    choices: ON_BY_DEFAULT,
    role: Some(SettingRole::ShowsMistakes),
};

pub const CYCLE: Setting = Setting {
    key: "cats-cycle",
    label: "A tap crosses first",
    help: "With the Cat tool, one tap crosses a cell, a second puts a cat there, and a third clears it.",
    choices: OFF_BY_DEFAULT,
    role: Some(SettingRole::AskedOnce {
        question: "What should one tap do?",
        answers: &["Put a cat", "Cross first, as in Queens"],
    }),
};

pub const LETTERS: Setting = Setting {
    key: "cats-letters",
    label: "Region letters",
    help: "Shows a letter for its region in the corner of every cell.",
    choices: OFF_BY_DEFAULT,
    role: None,
};

/// Why two cats cannot both stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    Share(Kind),
    Touching,
}

/// Every rule that `a` and `b`, which are among `cats`, break together.
pub fn conflicts(
    puzzle: &Puzzle,
    cats: CellSet,
    a: usize,
    b: usize,
) -> impl Iterator<Item = Conflict> {
    let map = &puzzle.map;
    let shared = [Kind::Row, Kind::Column, Kind::Region].into_iter().filter(move |&kind| {
        let unit = map.unit_of(a, kind);
        unit == map.unit_of(b, kind) && (map.cells(unit) & cats).len() > map.quota
    });
    shared.map(Conflict::Share).chain(touch(map.cell(a), map.cell(b)).then_some(Conflict::Touching))
}

/// Those of `cats` that `cat` breaks a rule with.
pub fn rivals(puzzle: &Puzzle, cats: CellSet, cat: usize) -> CellSet {
    let map = &puzzle.map;
    let is_overfull = |&unit: &Unit| (map.cells(unit) & cats).len() > map.quota;
    let overfull = map.cells_of(map.units_at(cat).iter().filter(is_overfull).collect());
    ((map.around(cat) | overfull) & cats) - CellSet::of(cat)
}

/// Those of `units` that have all their cats, or too many.
pub fn full_units(puzzle: &Puzzle, cats: CellSet, units: UnitSet) -> UnitSet {
    units.iter().filter(|&unit| (puzzle.map.cells(unit) & cats).len() >= puzzle.quota()).collect()
}

pub fn holding(marks: &Marks, mark: Mark) -> CellSet {
    (0..marks.values().len()).filter(|&cell| Mark::of(marks[cell]) == mark).collect()
}

/// The position that has these cats and no other mark.
pub fn with_cats(puzzle: &Puzzle, cats: CellSet) -> Marks {
    let mark = |cell| if cats.contains(cell) { Mark::Cat } else { Mark::Empty };
    Marks::new((0..puzzle.map.area()).map(|cell| mark(cell) as u8).collect())
}

/// The cells where a cat would break a rule, and those of `cats` that do.
pub fn ruled_out(puzzle: &Puzzle, cats: CellSet) -> CellSet {
    let map = &puzzle.map;
    if map.quota == 1 {
        return cats.iter().fold(CellSet::EMPTY, |all, cat| all | map.attacks(cat));
    }
    let full = map.cells_of(full_units(puzzle, cats, map.units()));
    let shadow = cats.iter().fold(full, |all, cat| all | map.around(cat));
    (shadow - cats) | cats.iter().filter(|&cat| !rivals(puzzle, cats, cat).is_empty()).collect()
}

/// The cells that a cat on `cell` rules out, or would, with the cats that are on the board.
pub fn shadow(puzzle: &Puzzle, marks: &Marks, cell: usize) -> CellSet {
    let (map, cats) = (&puzzle.map, holding(marks, Mark::Cat) | CellSet::of(cell));
    (map.around(cell) | map.cells_of(full_units(puzzle, cats, map.units_at(cell)))) - cats
}

/// How a cell appears to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Empty,
    Cross,
    AutoCross,
    Cat,
    FixedCat,
}

/// A position with what is derived from it, as far as the settings show it.
pub struct Seen {
    pub cats: CellSet,
    pub crosses: CellSet,
    pub auto_crosses: CellSet,
    pub in_conflict: CellSet,
    pub choices: Vec<CellSet>,
    fixed: CellSet,
}

impl Seen {
    pub fn new(puzzle: &Puzzle, marks: &Marks, settings: &Settings) -> Self {
        let cats = holding(marks, Mark::Cat);
        let attacked = ruled_out(puzzle, cats);
        let shown = |setting, cells| if settings.is_on(setting) { cells } else { CellSet::EMPTY };
        Self {
            cats,
            crosses: holding(marks, Mark::Cross),
            auto_crosses: shown(&AUTO_X, attacked - cats),
            in_conflict: shown(&CONFLICTS, attacked & cats),
            choices: choices::all(marks),
            fixed: puzzle.starters,
        }
    }

    pub fn look(&self, cell: usize) -> Look {
        let layers = [
            (&self.fixed, Look::FixedCat),
            (&self.cats, Look::Cat),
            (&self.crosses, Look::Cross),
            (&self.auto_crosses, Look::AutoCross),
        ];
        layers.iter().find(|(cells, _)| cells.contains(cell)).map_or(Look::Empty, |layer| layer.1)
    }

    /// Those of `cells` that look empty.
    pub fn free(&self, cells: CellSet) -> CellSet {
        cells - self.cats - self.crosses - self.auto_crosses
    }
}

fn sweep(
    _puzzle: &Puzzle,
    marks: &Marks,
    Slot(slot): Slot,
    on: bool,
    _settings: &Settings,
) -> Option<Change> {
    let (from, to) = if on { (Mark::Empty, Mark::Cross) } else { (Mark::Cross, Mark::Empty) };
    (Mark::of(*marks.values().get(slot)?) == from).then_some(to.at(slot))
}

fn after_cat_tool(settings: &Settings) -> &'static [u8] {
    match settings.is_on(&CYCLE) {
        true => &[Mark::Cross as u8, Mark::Cat as u8, Mark::Empty as u8],
        false => &[Mark::Cat as u8, Mark::Cat as u8, Mark::Empty as u8],
    }
}

impl Rules for Cats {
    const SLUG: &str = "cats";
    const NAME: &str = "Cats";
    const TAGLINE: &str = "One cat in each row, column and colour. No two may touch.";
    const TOOLS: &[Tool] = &[
        Tool::new("cat", "Cat", after_cat_tool),
        Tool::new("cross", "Cross", |_| &[Mark::Cross as u8, Mark::Empty as u8, Mark::Cat as u8])
            .with_role(ToolRole::Second),
        Tool {
            short_label: Some("One of"),
            ..Tool::for_annotations("one-of", "Mark one of these")
        },
    ];
    const SETTINGS: &[&Setting] = &[&AUTO_X, &CONFLICTS, &CYCLE, &LETTERS];
    const SWEEP: Option<Sweep<Self>> =
        Some(Sweep { change: sweep, values: [&[1, 1, 2], &[0, 0, 2]], ticks_use_tool: false });

    type Puzzle = Puzzle;

    fn start(puzzle: &Puzzle) -> Marks {
        with_cats(puzzle, puzzle.starters)
    }

    fn allows(puzzle: &Puzzle, Slot(slot): Slot, value: u8) -> bool {
        let cat = Mark::Cat as u8;
        match slot / puzzle.map.area() {
            0 => value == cat || (value < cat && !puzzle.starters.contains(slot)),
            layer => layer == 1,
        }
    }

    fn press(
        puzzle: &Puzzle,
        marks: &Marks,
        Target(target): Target,
        tool: ToolIndex,
        settings: &Settings,
    ) -> Result<Vec<Change>, String> {
        let &from = marks.values().get(target).ok_or("That cell is not on the board.")?;
        if tool == CHOICE_TOOL {
            return Ok(choices::press(puzzle, marks, target));
        }
        let cell = puzzle.map.cell(target);
        match (Self::TOOLS[tool.0].next_values)(settings)[usize::from(from)] {
            _ if puzzle.starters.contains(target) => Err(format!("The cat at {cell} is fixed.")),
            to if to == from => Err(format!("{cell} holds a cat, so it was not crossed.")),
            to => Ok(vec![Change { slot: Slot(target), to }]),
        }
    }

    fn is_on_board(puzzle: &Puzzle, Slot(slot): Slot) -> bool {
        slot < puzzle.map.area()
    }

    fn denial(_puzzle: &Puzzle, Change { slot, to }: Change) -> Option<Change> {
        (Mark::of(to) == Mark::Cat).then(|| Mark::Cross.at(slot.0))
    }

    fn is_solved(puzzle: &Puzzle, marks: &Marks) -> bool {
        let cats = holding(marks, Mark::Cat);
        // With all the cats placed and no unit over its quota, every unit has its quota.
        cats.len() == puzzle.cat_count() && !ruled_out(puzzle, cats).meets(&cats)
    }

    fn headway(puzzle: &Puzzle, marks: &Marks) -> usize {
        (holding(marks, Mark::Cat) - puzzle.starters).len()
    }

    fn mistakes(puzzle: &Puzzle, before: &Marks, after: &Marks) -> u32 {
        let cats = holding(after, Mark::Cat);
        ((cats - holding(before, Mark::Cat)) & ruled_out(puzzle, cats)).len() as u32
    }
}
