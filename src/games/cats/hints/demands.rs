//! Joint leftovers and knock-ons in words.

use super::reasons::Explainer;
use super::unit_list;
use crate::games::cats::model::cell_set::{CellSet, WORDS};
use crate::games::cats::model::geometry::UnitSet;
use crate::games::cats::solver::deduction::{Finding, Why};
use crate::games::cats::solver::multi::demands::{Demand, Source};
use crate::games::cats::solver::multi::trial::dead_end;
use crate::puzzle::words;

impl Explainer<'_> {
    /// The cells of each demand that a step rests on.
    pub fn demanded(&self, why: &Why) -> Vec<CellSet> {
        let demands = why.sources().iter().filter_map(|&source| self.state.demand(source));
        demands.map(|demand| demand.cells).collect()
    }

    /// Says how many cats a demand asks for, and why.
    fn asks(&self, demand: &Demand<WORDS>) -> String {
        match demand.source {
            Source::Unit(_) => format!("{}.", self.needs(demand.source.units())),
            Source::Count(count) => format!(
                "{}: a leftover, among {}.",
                self.count_leaving(count, demand.cats),
                self.cells(demand.cells)
            ),
        }
    }

    /// Names a unit, or else gives `leftover`.
    fn owner(&self, source: Source, leftover: &str) -> String {
        match source {
            Source::Unit(_) => self.names(source.units()),
            Source::Count(_) => leftover.to_owned(),
        }
    }

    /// Says "only 2 seatings: A1, or B1".
    fn only(&self, ways: &[CellSet]) -> String {
        let each: Vec<String> = ways.iter().map(|&way| self.cells(way)).collect();
        let or = if ways[0].len() > 2 { "; or " } else { ", or " };
        format!("only {}: {}", words::count(ways.len(), "seating"), each.join(or))
    }

    pub fn joint_leftovers(&self, sources: [Source; 2], finding: Finding) -> Option<String> {
        let demands = [self.state.demand(sources[0])?, self.state.demand(sources[1])?];
        let names = match sources {
            [Source::Count(_), Source::Count(_)] => ["the first leftover", "the second leftover"],
            _ => ["the leftover"; 2],
        };
        let (cell, likewise) = self.example(finding)?;
        let after = self.state.supposing(cell, true);
        let ways = demands.map(|demand| after.ways_left(cell, &demand));
        let [first, second] = [0, 1].map(|nth| self.owner(sources[nth], names[nth]));
        let listed = [(&ways[0], &first, &second), (&ways[1], &second, &first)]
            .into_iter()
            .filter_map(|(ways, one, other)| Some((ways.as_ref()?, one, other)))
            .min_by_key(|(ways, ..)| ways.len());
        let clash = match listed {
            Some((ways, one, other)) => format!(
                "{one} {}. {} {other} has too little room",
                self.only(ways),
                whichever(ways.len())
            ),
            None => format!("no way to seat both {first} and {second}"),
        };
        let [one, other] = demands.map(|demand| self.asks(&demand));
        let name = self.puzzle.map.cell(cell);
        let fills = self.fills_clause(cell, demands[0].cells | demands[1].cells);
        Some(format!("{one} {other} A cat at {name} would {fills}leave {clash}.{likewise}"))
    }

    /// Each seating that a cat on `cell` leaves, with the position after it and its dead end.
    fn knock_on_ends(&self, cell: usize, source: Source) -> Option<Vec<(CellSet, Self, Why)>> {
        let after = self.state.supposing(cell, true);
        let end = |way| {
            let state = after.seating(way);
            Some((way, Explainer { puzzle: self.puzzle, state }, dead_end(&state)?))
        };
        after.ways_left(cell, &self.state.demand(source)?)?.into_iter().map(end).collect()
    }

    /// The free cells of the units that a knock-on leaves short.
    pub fn left_short(&self, cell: usize, source: Source) -> CellSet {
        let ends = self.knock_on_ends(cell, source).into_iter().flatten();
        ends.fold(CellSet::EMPTY, |all, (.., end)| all | self.state.free_in_all(end.units()))
    }

    pub fn knock_on(&self, cell: usize, source: Source) -> Option<String> {
        let (ways, faults): (Vec<CellSet>, Vec<String>) =
            (self.knock_on_ends(cell, source)?.iter())
                .map(|(way, after, end)| (*way, self.fault(after, end)))
                .unzip();
        let demand = self.state.demand(source)?;
        let outcome = if faults.iter().all(|fault| *fault == faults[0]) {
            format!("{} {}.", whichever(ways.len()), faults[0])
        } else {
            let each = ways.iter().zip(&faults);
            let each = each.map(|(&way, fault)| format!("With {}, {fault}.", self.cells(way)));
            each.collect::<Vec<_>>().join(" ")
        };
        Some(format!(
            "{} A cat at {} would {}leave {} {}. {outcome}",
            self.asks(&demand),
            self.puzzle.map.cell(cell),
            self.fills_clause(cell, demand.cells),
            self.owner(source, "the leftover"),
            self.only(&ways),
        ))
    }

    /// Tells a dead end, after naming any full units that take room there which no cat touches.
    fn fault(&self, after: &Self, end: &Why) -> String {
        let (map, cats) = (&self.puzzle.map, after.state.cats - self.state.cats);
        let untouched = cats
            .iter()
            .fold(self.state.free_in_all(end.units()), |left, cat| left - map.around(cat));
        let filled = self.state.needs.open() - after.state.needs.open() - end.units();
        let full: UnitSet =
            filled.iter().filter(|&unit| map.cells(unit).meets(&untouched)).collect();
        let shortage = after.shortage(end);
        match full.len() {
            0 => shortage,
            1 => format!("{} is full, and {shortage}", unit_list(self.puzzle, full)),
            _ => format!("{} are full, and {shortage}", unit_list(self.puzzle, full)),
        }
    }

    /// Says what a unit, or a pair of lines, is short of at a dead end.
    fn shortage(&self, end: &Why) -> String {
        let (state, units) = (&self.state, end.units());
        let (name, free, need) =
            (self.names(units), state.free_in_all(units), state.needs.total(units));
        let cats = words::count(need, "cat");
        match end {
            _ if free.is_empty() => format!("no cell is free in {name}"),
            Why::PairBlocks(_) => {
                let blocks = words::count(state.blocks_along(units, free).count(), "block");
                format!("{name} have only {blocks} for {cats}")
            }
            _ => format!("{name} has room for only {} of {cats}", state.room(free, need)),
        }
    }
}

/// Begins a sentence that is true of each of so many seatings.
fn whichever(ways: usize) -> &'static str {
    match ways {
        1 => "Then",
        2 => "Either way,",
        _ => "With any of them,",
    }
}
