//! What a typed phrase asks to be done to its tiles.

use super::questions::as_typed;
use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Sides, Ways};
use crate::games::network::rules::TileState;
use crate::puzzle::command::Misread;
use crate::puzzle::{Marks, words};

#[derive(Default)]
pub struct Request {
    pub tiles: Vec<usize>,
    pub turns: Option<u8>,
    pub with: Sides,
    pub without: Sides,
    pub lock: Option<bool>,
}

impl Request {
    pub fn point(&mut self, sides: Sides, is_negated: bool) {
        let wanted = if is_negated { &mut self.without } else { &mut self.with };
        *wanted |= sides;
    }

    pub fn carry_out(&self, puzzle: &Puzzle, marks: &mut Marks) -> Result<(), Misread> {
        for &tile in &self.tiles {
            // A range may take in clues and crosses without meaning them.
            let is_still = puzzle.is_fixed(tile)
                || self.lock.is_none() && !Ways::turns_of(puzzle.tiles()[tile]).are_several();
            if !(is_still && self.tiles.len() > 1) {
                self.apply(puzzle, marks, tile)?;
            }
        }
        Ok(())
    }

    pub fn has_directions(&self) -> bool {
        !(self.with | self.without).is_empty()
    }

    /// Unlocks, turns and locks, in that order.
    fn apply(&self, puzzle: &Puzzle, marks: &mut Marks, tile: usize) -> Result<(), Misread> {
        let old = TileState::of(marks[tile]);
        let turned = match self.turns {
            _ if self.has_directions() => puzzle.pointed(marks, tile, self.way(puzzle, tile)?),
            Some(turns) => old.turned(turns),
            None => old.turned(self.lock.is_none().into()),
        };
        if self.lock == Some(false) {
            marks.apply(&[old.with_lock(false).at(tile)]);
        }
        let new = turned.with_lock(self.lock.unwrap_or(old.locked));
        let is_touched = turned != old || puzzle.is_fixed(tile) && new != old;
        if is_touched && let Some(why) = puzzle.why_stuck(marks, tile) {
            return Err(Misread(why));
        }
        marks.apply(&[new.at(tile)]);
        Ok(())
    }

    /// The one way of a tile that fits the directions.
    fn way(&self, puzzle: &Puzzle, tile: usize) -> Result<Sides, Misread> {
        let all = Ways::turns_of(puzzle.tiles()[tile]);
        let fits = |way: &Sides| *way & self.with == self.with && (*way & self.without).is_empty();
        let fitting: Vec<Sides> = all.iter().filter(fits).collect();
        let name = format!("The {} at {}", puzzle.tiles()[tile].shape(), puzzle.cell(tile));
        let choices = |ways: &[Sides]| {
            words::join(ways.iter().map(|way| format!("“{}”", as_typed(*way))), "or")
        };
        match fitting.as_slice() {
            [way] => Ok(*way),
            [] => {
                let all: Vec<Sides> = all.iter().collect();
                Err(Misread(format!("{name} cannot lie that way. It can point {}.", choices(&all))))
            }
            several => Err(Misread(format!("{name} could point {}. Say which.", choices(several)))),
        }
    }
}
