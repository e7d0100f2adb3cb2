//! Presses, and when a board is solved.

use super::Logic;
use super::model::Puzzle;
use super::model::item::{Item, Size};
use super::model::position::{Automatic, Mark, Position, State, Tick};
use crate::puzzle::settings::{OFF_BY_DEFAULT, ON_BY_DEFAULT, Setting, SettingRole, Settings};
use crate::puzzle::{Change, Choice, Marks, Rules, Slot, Sweep, Target, Tool, ToolIndex, ToolRole};

pub const VIEW: Setting = Setting {
    key: "logic-view",
    label: "View",
    help: "Simple shows one small grid after another. Full joins them into the classic staircase. \
        To fit is Full wherever the screen has room for it.",
    choices: &[
        Choice::new("fit", "To fit"),
        Choice::new("simple", "Simple"),
        Choice::new("full", "Full"),
    ],
    role: None,
};

pub const CLUE_STYLE: Setting = Setting {
    key: "logic-clues",
    label: "Clues",
    help: "Screen readers and text browsers always get the words.",
    choices: &[
        Choice::new("both", "Words and icons"),
        Choice::new("words", "Words only"),
        Choice::new("icons", "Icons only"),
    ],
    role: None,
};

pub const AUTO_CROSSES: Setting = Setting {
    key: "logic-crosses",
    label: "Automatic crosses",
    help: "A yes puts dots in the rest of its row and column. They go when it goes.",
    choices: ON_BY_DEFAULT,
    role: Some(SettingRole::FixedInExercises),
};

pub const CARRY: Setting = Setting {
    key: "logic-carry",
    label: "Carry marks across a yes",
    help: "Once two items go together, the marks of each appear faintly for the other.",
    choices: ON_BY_DEFAULT,
    role: Some(SettingRole::FixedInExercises),
};

pub const CYCLE: Setting = Setting {
    key: "logic-cycle",
    label: "A second tap says yes",
    help: "With the No tool, each press steps a cell from blank to no to yes.",
    choices: OFF_BY_DEFAULT,
    role: None,
};

pub fn automatic(settings: &Settings) -> Automatic {
    Automatic { crosses: settings.is_on(&AUTO_CROSSES), carrying: settings.is_on(&CARRY) }
}

pub const NO_TOOL: ToolIndex = ToolIndex(0);

/// A button's value and id: its row's and column's short names, as in `B1A3`, or `clue4`.
pub fn slot_name(size: Size, slot: usize) -> String {
    match size.cell(slot) {
        Some((row, column)) => format!("{row}{column}"),
        None => format!("clue{}", (slot - size.cell_count()).saturating_add(1)),
    }
}

/// Reads a cell's name, with its two items in either order.
pub fn cell_named(size: Size, name: &str) -> Option<(Item, Item)> {
    let (a, b) = name.split_at_checked(2)?;
    size.cell(size.slot(size.item_named(a)?, size.item_named(b)?)?)
}

/// A drag passes over a yes, whether it is the player's own or carried.
fn sweep(
    puzzle: &Puzzle,
    marks: &Marks,
    Slot(slot): Slot,
    on: bool,
    settings: &Settings,
) -> Option<Change> {
    let (row, column) = puzzle.size().cell(slot)?;
    match Position::new(puzzle, marks).state(row, column, automatic(settings)) {
        State::Yes | State::CarriedYes => None,
        State::No => (!on).then_some(Mark::Blank.at(slot)),
        _ => on.then_some(Mark::No.at(slot)),
    }
}

fn after_no_tool(settings: &Settings) -> &'static [u8] {
    match settings.is_on(&CYCLE) {
        true => &[Mark::No as u8, Mark::Yes as u8, Mark::Blank as u8],
        false => &[Mark::No as u8, Mark::Blank as u8, Mark::No as u8],
    }
}

impl Rules for Logic {
    const SLUG: &'static str = "logic";
    const NAME: &'static str = "Logic grid";
    const TAGLINE: &'static str =
        "Use the clues to match each item with one from every other category.";
    const TOOLS: &'static [Tool] = &[
        Tool::new("no", "No", after_no_tool),
        Tool::new("yes", "Yes", |_| &[Mark::Yes as u8, Mark::Yes as u8, Mark::Blank as u8])
            .with_role(ToolRole::Second),
    ];
    const SETTINGS: &'static [&'static Setting] =
        &[&CYCLE, &AUTO_CROSSES, &CARRY, &VIEW, &CLUE_STYLE];
    const SWEEP: Option<Sweep<Self>> =
        Some(Sweep { change: sweep, values: [&[1, 1, 2], &[0, 0, 2]], ticks_use_tool: false });

    type Puzzle = Puzzle;

    fn start(puzzle: &Puzzle) -> Marks {
        Marks::new(vec![Mark::Blank as u8; puzzle.size().clue_slot(puzzle.clues().len())])
    }

    fn allows(puzzle: &Puzzle, Slot(slot): Slot, value: u8) -> bool {
        let size = puzzle.size();
        slot < size.clue_slot(puzzle.clues().len())
            && value <= if slot < size.cell_count() { Mark::Yes as u8 } else { Tick::Ticked as u8 }
    }

    fn press(
        puzzle: &Puzzle,
        marks: &Marks,
        Target(slot): Target,
        tool: ToolIndex,
        settings: &Settings,
    ) -> Result<Vec<Change>, String> {
        let &value = marks.values().get(slot).ok_or("That cell is not on this board.")?;
        let change = if slot < puzzle.size().cell_count() {
            Change {
                slot: Slot(slot),
                to: (Self::TOOLS[tool.0].next_values)(settings)[usize::from(value)],
            }
        } else if Tick::of(value) == Tick::Ticked {
            Tick::Unticked.at(slot)
        } else {
            Tick::Ticked.at(slot)
        };
        Ok(vec![change])
    }

    fn is_solved(puzzle: &Puzzle, marks: &Marks) -> bool {
        Position::new(puzzle, marks).matching().is_some_and(|matching| {
            puzzle.clues().iter().all(|clue| clue.holds(&matching, puzzle.size().items))
        })
    }

    fn headway(puzzle: &Puzzle, marks: &Marks) -> usize {
        (0..puzzle.size().cell_count()).filter(|&slot| Mark::of(marks[slot]) == Mark::Yes).count()
    }

    fn is_on_board(puzzle: &Puzzle, Slot(slot): Slot) -> bool {
        slot < puzzle.size().cell_count()
    }

    fn denial(_puzzle: &Puzzle, Change { slot, to }: Change) -> Option<Change> {
        (Mark::of(to) == Mark::Yes).then_some(Change { slot, to: Mark::No as u8 })
    }
}
