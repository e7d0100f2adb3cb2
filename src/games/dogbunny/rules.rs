//! Moving. A slot is an animal, and its value is the place where it stands.

use super::Dogbunny;
use super::model::{Kind, MOST_PLACES, Move, Place, Puzzle};
use crate::puzzle::settings::{ON_BY_DEFAULT, Setting, Settings};
use crate::puzzle::{Change, Marks, Rules, Slot, Target, Tool, ToolIndex};

pub const WARN: Setting = Setting {
    key: "dead-ends",
    label: "Warn of dead ends",
    help: "Says when the puzzle can no longer be won, and offers to go back. The original did not.",
    choices: ON_BY_DEFAULT,
    role: None,
};

/// The targets of single steps come first, and those of taps follow.
const FIRST_TAP: usize = Kind::ALL.len() * MOST_PLACES * MOST_PLACES;

impl Move {
    pub fn change(self) -> Change {
        Change { slot: Slot(self.animal), to: self.to }
    }
}

impl Puzzle {
    /// What a press aims at to move an animal of a kind from one place to another.
    pub fn target(&self, kind: Kind, from: usize, to: usize) -> Option<Target> {
        let are_places = from.max(to) < self.names.len();
        are_places.then(|| Target((kind as usize * MOST_PLACES + from) * MOST_PLACES + to))
    }

    /// What a tap on a place aims at, with an animal chosen or with none.
    pub fn tap_target(&self, chosen: Option<usize>, to: usize) -> Option<Target> {
        let exists = to < self.names.len() && chosen.is_none_or(|animal| animal < self.start.len());
        exists.then(|| Target(FIRST_TAP + chosen.map_or(0, |animal| animal + 1) * MOST_PLACES + to))
    }

    /// The move, or the sentence that says why there is none.
    pub(super) fn step(
        &self,
        marks: &Marks,
        kind: Kind,
        from: Place,
        to: Place,
    ) -> Result<Move, String> {
        let animal = (self.animal_at(marks.values(), kind, from))
            .ok_or_else(|| format!("No {} is at {}.", kind.name(), self.the(from)))?;
        match self.way(marks.values(), from, to) {
            Some(_) => Ok(Move { animal, from, to }),
            None => Err(self.why(marks, from, to)),
        }
    }
}

impl Rules for Dogbunny {
    const SLUG: &'static str = "dogbunny";
    const NAME: &'static str = "Dog and bunnies";
    const TAGLINE: &'static str = "Get every animal to its treat, on paths that open and close.";
    const TOOLS: &'static [Tool] = &[];
    const SETTINGS: &'static [&'static Setting] = &[&WARN];
    const PRESSES_ARE_INDEPENDENT: bool = false;

    type Puzzle = Puzzle;

    fn start(puzzle: &Puzzle) -> Marks {
        Marks::new(puzzle.start.clone())
    }

    fn allows(puzzle: &Puzzle, Slot(slot): Slot, value: u8) -> bool {
        slot < puzzle.start.len() && puzzle.places().contains(&value)
    }

    fn press(
        puzzle: &Puzzle,
        marks: &Marks,
        Target(target): Target,
        _tool: ToolIndex,
        _settings: &Settings,
    ) -> Result<Vec<Change>, String> {
        let [from, to] = [target / MOST_PLACES, target].map(|part| (part % MOST_PLACES) as Place);
        let chosen = usize::from(from).checked_sub(1);
        if puzzle.tap_target(chosen, to.into()) == Some(Target(target)) {
            return puzzle.tap(marks, chosen, to);
        }
        match Kind::ALL.get(target / MOST_PLACES / MOST_PLACES) {
            Some(&kind) if puzzle.places().contains(&from.max(to)) => {
                Ok(vec![puzzle.step(marks, kind, from, to)?.change()])
            }
            _ => Err("That move is not on this map.".to_owned()),
        }
    }

    fn is_solved(puzzle: &Puzzle, marks: &Marks) -> bool {
        puzzle.position(marks.values()) == puzzle.position(&puzzle.goal)
    }

    /// Two bunnies may have changed places.
    fn is_same_position(puzzle: &Puzzle, one: &Marks, other: &Marks) -> bool {
        puzzle.position(one.values()) == puzzle.position(other.values())
    }
}
