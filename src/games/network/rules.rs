//! Turning and locking.

use super::Network;
use super::edges::Edge;
use super::model::Puzzle;
use super::model::survey::Survey;
use super::model::tile::{Shape, Side, Sides};
use crate::puzzle::settings::{Setting, Settings};
use crate::puzzle::{Change, Marks, Rules, Slot, Sweep, Target, Tool, ToolIndex, ToolRole};

/// What the player has done to a tile. As a slot's value it is the turns, plus 4 if locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileState {
    /// Quarter turns clockwise from the start, 0 to 3.
    pub turns: u8,
    pub locked: bool,
}

impl TileState {
    pub fn of(value: u8) -> Self {
        Self { turns: value % 4, locked: value >= 4 }
    }

    pub fn turned(self, turns: u8) -> Self {
        Self { turns: (self.turns + turns) % 4, ..self }
    }

    pub fn with_lock(self, locked: bool) -> Self {
        Self { locked, ..self }
    }

    /// The change that puts a tile in this state.
    pub fn at(self, slot: usize) -> Change {
        Change { slot: Slot(slot), to: self.turns + 4 * u8::from(self.locked) }
    }
}

/// The clockwise quarter turns of the first tools. The next one locks.
const TOOL_TURNS: [u8; 3] = [1, 3, 2];
/// The tools that mark an edge of the tile that is pressed.
const EDGE_TOOLS: [(ToolIndex, Side); 2] =
    [(ToolIndex(4), Side::East), (ToolIndex(5), Side::South)];

/// A move is a quarter turn, so a half turn counts as two.
pub fn moves_in(turns: u8) -> u32 {
    [0, 1, 2, 1][usize::from(turns % 4)]
}

impl Puzzle {
    /// One tile's pipes as the player has turned them.
    pub fn pipes_at(&self, marks: &Marks, tile: usize) -> Sides {
        self.tiles()[tile].turned(TileState::of(marks[tile]).turns)
    }

    pub fn pipes(&self, marks: &Marks) -> Vec<Sides> {
        (0..self.area()).map(|tile| self.pipes_at(marks, tile)).collect()
    }

    /// The state in which a tile has these pipes, by the least turning from where it is.
    pub(super) fn pointed(&self, marks: &Marks, tile: usize, pipes: Sides) -> TileState {
        let turns = self.pipes_at(marks, tile).turns_to(pipes);
        TileState::of(marks[tile]).turned(turns.unwrap_or(0))
    }

    /// Why a tile cannot be turned, if it cannot.
    pub(super) fn why_stuck(&self, marks: &Marks, tile: usize) -> Option<String> {
        let why = match self.tiles()[tile].shape() {
            _ if self.is_fixed(tile) => "a clue, fixed in place",
            _ if TileState::of(marks[tile]).locked => "locked. Unlock it to turn it",
            Shape::Blank => "a blank, the same every way round",
            Shape::Cross => "a cross, the same every way round",
            _ => return None,
        };
        Some(format!("{} is {why}.", self.cell(tile)))
    }
}

fn sweep(
    puzzle: &Puzzle,
    marks: &Marks,
    Slot(tile): Slot,
    on: bool,
    _settings: &Settings,
) -> Option<Change> {
    let state = TileState::of(*marks.values().get(tile)?);
    (state.locked != on && !puzzle.is_fixed(tile)).then(|| state.with_lock(on).at(tile))
}

impl Rules for Network {
    const SLUG: &'static str = "network";
    const NAME: &'static str = "Network";
    const TAGLINE: &'static str = "Turn the pipes until every tile is joined to the server.";
    const TOOLS: &'static [Tool] = &[
        Tool::new("right", "Turn right", |_| &[1, 2, 3, 0, 4, 5, 6, 7]).with_shortcut("Right", 'd'),
        Tool::new("left", "Turn left", |_| &[3, 0, 1, 2, 4, 5, 6, 7])
            .with_shortcut("Left", 'l')
            .with_role(ToolRole::Shifted),
        Tool::new("half", "Half turn", |_| &[2, 3, 0, 1, 4, 5, 6, 7]).with_shortcut("Half", 'f'),
        Tool::new("lock", "Lock", |_| &[4, 5, 6, 7, 0, 1, 2, 3]).with_role(ToolRole::Second),
        Tool { short_label: Some("East"), ..Tool::for_annotations("east-edge", "Mark east edges") },
        Tool {
            short_label: Some("South"),
            ..Tool::for_annotations("south-edge", "Mark south edges")
        },
    ];
    const SETTINGS: &'static [&'static Setting] = &[];
    const SWEEP: Option<Sweep<Self>> = Some(Sweep {
        change: sweep,
        values: [&[4, 5, 6, 7, 4, 5, 6, 7], &[0, 1, 2, 3, 0, 1, 2, 3]],
        ticks_use_tool: true,
    });

    type Puzzle = Puzzle;

    fn start(puzzle: &Puzzle) -> Marks {
        Marks::new(vec![0; puzzle.area()])
    }

    fn allows(puzzle: &Puzzle, Slot(slot): Slot, value: u8) -> bool {
        match Edge::in_slot(puzzle, Slot(slot)) {
            Some(_) => value == 0 || Edge::says(value).is_some(),
            None => slot < puzzle.area() && value < if puzzle.is_fixed(slot) { 1 } else { 8 },
        }
    }

    fn press(
        puzzle: &Puzzle,
        marks: &Marks,
        Target(target): Target,
        tool: ToolIndex,
        _settings: &Settings,
    ) -> Result<Vec<Change>, String> {
        if target >= puzzle.area() {
            return Err("That tile is not on the board.".to_owned());
        }
        if let Some(&(_, side)) = EDGE_TOOLS.iter().find(|(own, _)| *own == tool) {
            let edge = Edge::at(puzzle, target, side)
                .ok_or_else(|| format!("No pipe can lead {side} from {}.", puzzle.cell(target)))?;
            // A press goes from no mark to a pipe, then to no pipe, and back.
            let next = edge.mark(marks).map_or(Some(true), |has_pipe| has_pipe.then_some(false));
            return Ok(vec![edge.marking(next)]);
        }
        let state = TileState::of(marks[target]);
        match (TOOL_TURNS.get(tool.0), puzzle.why_stuck(marks, target)) {
            (Some(&turns), None) => Ok(vec![state.turned(turns).at(target)]),
            (turns, Some(why)) if turns.is_some() || puzzle.is_fixed(target) => Err(why),
            _ => Ok(vec![state.with_lock(!state.locked).at(target)]),
        }
    }

    fn is_solved(puzzle: &Puzzle, marks: &Marks) -> bool {
        Survey::new(puzzle, &puzzle.pipes(marks)).is_complete()
    }

    fn headway(puzzle: &Puzzle, marks: &Marks) -> usize {
        let is_touched = |&tile: &usize| {
            TileState::of(marks[tile]).locked
                || puzzle.pipes_at(marks, tile) != puzzle.tiles()[tile]
        };
        (0..puzzle.area()).filter(is_touched).count()
    }

    fn denial(puzzle: &Puzzle, Change { slot, to }: Change) -> Option<Change> {
        Some(Edge::in_slot(puzzle, slot)?.marking(Some(!Edge::says(to)?)))
    }

    fn cost(puzzle: &Puzzle, slot: Slot, from: u8, to: u8) -> u32 {
        if Edge::in_slot(puzzle, slot).is_some() {
            return 0;
        }
        moves_in(4 + TileState::of(to).turns - TileState::of(from).turns)
    }

    /// The shortest turn with the same result, so that par can be made by tapping.
    fn cost_of_run(puzzle: &Puzzle, Slot(tile): Slot, from: u8, to: u8) -> Option<u32> {
        let start = puzzle.tiles().get(tile)?;
        let pipes = |value| start.turned(TileState::of(value).turns);
        pipes(from).turns_to(pipes(to)).map(moves_in)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::network::tests::board;

    #[test]
    fn the_table_for_the_script_agrees_with_a_press() {
        let (puzzle, settings) = (board("┌┐/╵╵"), Settings::default());
        for (tool, value) in (0..4).flat_map(|tool| (0..8).map(move |value| (tool, value))) {
            let marks = Marks::new(vec![value, 0, 0, 0]);
            let pressed = Network::press(&puzzle, &marks, Target(0), ToolIndex(tool), &settings)
                .unwrap_or_default();
            let next = (Network::TOOLS[tool].next_values)(&settings)[usize::from(value)];
            assert_eq!(marks.after(&pressed)[0], next, "tool {tool} on {value}");
        }
    }

    #[test]
    fn a_clue_a_locked_tile_and_a_cross_say_why_they_do_not_turn() {
        let mut puzzle = board("┌┐/┼╵");
        puzzle.fix(0);
        let marks = Marks::new(vec![0, 4, 0, 0]);
        let press = |tile, tool| {
            Network::press(&puzzle, &marks, Target(tile), ToolIndex(tool), &Settings::default())
        };
        assert_eq!(press(0, 0).unwrap_err(), "A1 is a clue, fixed in place.");
        assert_eq!(press(0, 3).unwrap_err(), "A1 is a clue, fixed in place.");
        assert_eq!(press(1, 1).unwrap_err(), "B1 is locked. Unlock it to turn it.");
        assert_eq!(press(2, 2).unwrap_err(), "A2 is a cross, the same every way round.");
        assert!(!Network::allows(&puzzle, Slot(0), 1) && Network::allows(&puzzle, Slot(1), 7));
    }

    #[test]
    fn moves_are_quarter_turns_and_locking_is_free() {
        let puzzle = board("┌┐/╵╵");
        let costs = [(0, 1), (0, 3), (1, 3), (2, 6), (3, 4)]
            .map(|(from, to)| Network::cost(&puzzle, Slot(0), from, to));
        assert_eq!(costs, [1, 1, 2, 0, 1]);
    }
}
