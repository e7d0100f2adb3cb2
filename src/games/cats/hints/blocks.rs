//! Covers of 2×2 blocks for a quota of two or more, in words.

use super::reasons::{Explainer, any_of};
use super::unit_list;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::games::cats::solver::deduction::{Finding, Step, Why};
use crate::puzzle::words;

impl Explainer<'_> {
    /// The blocks that the reason names, the band that it counts, or the cells that it seats.
    pub fn outlines(&self, Step { why, finding }: &Step) -> Vec<CellSet> {
        let (state, free) = (&self.state, self.state.free_in_all(why.units()));
        match (why, self.example(*finding)) {
            (&Why::BlockCover(unit), _) => {
                state.unit_blocks(unit).map_or(Vec::new(), |found| found.0)
            }
            (&Why::PairBlocks(pair), _) => state.blocks_along(pair, free).collect(),
            (&Why::PairCrowding(pair), Some((cell, _))) => {
                state.blocks_along(pair, free - state.shadow(cell)).collect()
            }
            (Why::Count(count, _), _) => vec![self.puzzle.map.cells_of(count.lines)],
            _ => self.demanded(why),
        }
    }

    /// Lists blocks, as in "A1 or B1; C2".
    fn each_block(&self, blocks: &[CellSet]) -> String {
        blocks.iter().map(|&block| any_of(self.puzzle, block)).collect::<Vec<_>>().join("; ")
    }

    /// Says "only 2 blocks: A1 or B1; C2".
    fn too_few(&self, blocks: &[CellSet]) -> String {
        match blocks.len() {
            0 => "no free cell".to_owned(),
            count => format!("only {}: {}", words::count(count, "block"), self.each_block(blocks)),
        }
    }

    pub fn blocks(&self, units: UnitSet, blocks: &[CellSet], finding: Finding) -> String {
        let (state, needs) = (&self.state, self.needs(units));
        let rule = "a 2×2 block holds one at most";
        if blocks.len() < state.needs.total(units) {
            return format!("{needs}, and {rule}. But they have {}.", self.too_few(blocks));
        }
        let covered = format!(
            "{needs}, and {rule}. The free cells fit in {}, so each has one: {}.",
            words::count(blocks.len(), "block"),
            self.each_block(blocks),
        );
        let Finding::Crosses(crosses) = finding else {
            let clash = " The blocks of one cell cannot all have a cat.";
            return covered + if finding == Finding::DeadEnd { clash } else { "" };
        };
        let touched: CellSet =
            blocks.iter().flat_map(|&block| state.touched_by(block).iter()).collect();
        let is_needed = |&unit: &Unit| state.free_in(unit).meets(&(crosses - touched));
        let filled: UnitSet = state.filled_by(blocks).iter().filter(is_needed).collect();
        let effects = [
            (!filled.is_empty()).then(|| format!("fill {}", unit_list(self.puzzle, filled))),
            (!touched.is_empty()).then(|| format!("touch {}", self.cells(touched))),
        ];
        format!("{covered} Wherever they sit, they {}.", words::list(effects.into_iter().flatten()))
    }

    pub fn pair_crowding(&self, pair: UnitSet, blocks: &[CellSet], finding: Finding) -> String {
        let Some((cell, likewise)) = self.example(finding) else { return String::new() };
        let free = self.state.free_in_all(pair);
        let left = self.state.needs.total(pair) - usize::from(free.contains(cell));
        let whom =
            if free.contains(cell) { format!("the other {left}") } else { "them".to_owned() };
        format!(
            "{}, and a 2×2 block holds one at most. A cat at {} would leave {whom} {}.{likewise}",
            self.needs(pair),
            self.puzzle.map.cell(cell),
            self.too_few(blocks),
        )
    }
}
