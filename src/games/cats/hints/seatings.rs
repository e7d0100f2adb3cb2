//! What the ways to seat some cats agree on, in words.

use super::reasons::{Explainer, any_of};
use super::unit_list;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::games::cats::solver::deduction::Finding;
use crate::games::cats::speech::unit_name;
use crate::puzzle::words;

impl Explainer<'_> {
    /// The first cell of a finding, to be explained, and a sentence that covers the others.
    pub fn example(&self, finding: Finding) -> Option<(usize, String)> {
        let (Finding::Cats(cells) | Finding::Crosses(cells)) = finding else { return None };
        let first = cells.first()?;
        Some((
            first,
            match cells - CellSet::of(first) {
                others if others.is_empty() => String::new(),
                others if others.len() > 3 => " Other cells fail in the same way.".to_owned(),
                others => format!(" The same goes for {}.", self.cells(others)),
            },
        ))
    }

    /// Says why `cells` cannot seat `count` cats, as in "room for only 1, at A1 or B1".
    pub fn room(&self, cells: CellSet, count: usize) -> String {
        let (state, room) = (&self.state, self.state.room(cells, count));
        let Some(first) = cells.first() else { return "no free cell".to_owned() };
        let is_limit =
            |&unit: &Unit| cells.is_within(&state.free_in(unit)) && state.needs.of(unit) == room;
        let limit =
            self.puzzle.map.units_at(first).iter().find(is_limit).filter(|_| cells.len() > room);
        let since =
            limit.map(|unit| format!(", since {} takes no more", unit_name(self.puzzle, unit)));
        let among = if cells.len() > room { "among" } else { "at" };
        format!("room for only {room}, {among} {}{}", self.cells(cells), since.unwrap_or_default())
    }

    /// Says why the finding follows if `cells` hold `count` cats: from a list of the ways to seat them
    /// if that is short, and else from what a mark to the contrary would leave.
    pub fn agreement(&self, cells: CellSet, count: usize, finding: Finding) -> String {
        let Some((cell, likewise)) = self.example(finding) else {
            return format!("But there is {}.", self.room(cells, count));
        };
        if let Some(ways) = self.state.few_seatings(cells, count) {
            return self.listed(cells, &ways, finding);
        }
        let name = self.puzzle.map.cell(cell);
        if let Finding::Cats(_) = finding {
            let room = self.room(cells - CellSet::of(cell), count);
            return format!("Without {name} there would be {room}.{likewise}");
        }
        let after = Explainer { puzzle: self.puzzle, state: self.state.supposing(cell, true) };
        let (left, is_own) = (cells & after.state.free, cells.contains(cell));
        let room = match count - usize::from(is_own) {
            1 if is_own => "no free cell for the other".to_owned(),
            others if is_own => format!("the other {others} {}", after.room(left, others)),
            _ => format!("{} {}", if count == 1 { "it" } else { "them" }, after.room(left, count)),
        };
        let fills = self.fills_clause(cell, cells);
        format!("A cat at {name} would {fills}leave {room}.{likewise}")
    }

    /// Says "fill row 3 and ", if that is part of how a cat on `cell` takes room from `cells`.
    pub fn fills_clause(&self, cell: usize, cells: CellSet) -> String {
        let (map, state) = (&self.puzzle.map, &self.state);
        let is_filled = |&unit: &Unit| {
            state.needs.of(unit) == 1 && map.cells(unit).meets(&(cells - map.around(cell)))
        };
        let filled: UnitSet = map.units_at(cell).iter().filter(is_filled).collect();
        if filled.is_empty() {
            String::new()
        } else {
            format!("fill {} and ", unit_list(self.puzzle, filled))
        }
    }

    fn listed(&self, cells: CellSet, ways: &[CellSet], finding: Finding) -> String {
        let (map, state) = (&self.puzzle.map, &self.state);
        let each: Vec<String> = ways.iter().map(|&way| self.cells(way)).collect();
        let choices = match ways {
            [_] => return format!("The only seating is {}.", each[0]),
            _ if ways.iter().any(CellSet::has_several) => {
                // A list of three has commas of its own.
                let or = if ways[0].len() > 2 { "; or " } else { ", or " };
                format!("They can sit only at {}.", each.join(or))
            }
            _ => format!("It must be at {}.", any_of(self.puzzle, cells)),
        };
        let every = if ways.len() == 2 { "Either way" } else { "Every way" };
        let crosses = match finding {
            Finding::Crosses(crosses) => crosses,
            Finding::Cats(cats) => return format!("{choices} {every} uses {}.", self.cells(cats)),
            Finding::DeadEnd => return choices,
        };
        let touches = |way: &CellSet, cell| way.meets(&map.around(cell));
        let touched: CellSet =
            crosses.iter().filter(|&cell| ways.iter().all(|way| touches(way, cell))).collect();
        let unused = (crosses - touched) & cells;
        let rest = crosses - touched - unused;
        let is_filled = |&unit: &Unit| {
            map.cells(unit).meets(&rest)
                && ways.iter().all(|&way| (way & map.cells(unit)).len() == state.needs.of(unit))
        };
        let filled: UnitSet = state.needs.open().iter().filter(is_filled).collect();
        let mixed = rest - map.cells_of(filled);
        let effects = [
            (!filled.is_empty()).then(|| format!("fills {}", unit_list(self.puzzle, filled))),
            (!touched.is_empty()).then(|| format!("touches {}", self.cells(touched))),
            (!unused.is_empty()).then(|| format!("leaves {} empty", self.cells(unused))),
            (!mixed.is_empty()).then(|| {
                format!("shuts out {}, by touching or by filling a unit", self.cells(mixed))
            }),
        ];
        let effects: Vec<String> = effects.into_iter().flatten().collect();
        format!("{choices} {every} {}.", effects.join(", and "))
    }

    pub fn joint(&self, units: UnitSet, finding: Finding) -> String {
        let each = units.iter().map(|unit| self.needs(UnitSet::of(unit)));
        let needs = each.collect::<Vec<_>>().join(". ");
        let Some((cell, likewise)) = self.example(finding) else {
            return format!("{needs}. {}.", words::capitalised(&self.clash(units)));
        };
        let is_cat = matches!(finding, Finding::Crosses(_));
        let after = Explainer { puzzle: self.puzzle, state: self.state.supposing(cell, is_cat) };
        let (with, name) = (if is_cat { "With" } else { "Without" }, self.puzzle.map.cell(cell));
        format!("{needs}. {with} a cat at {name}, {}.{likewise}", after.clash(units))
    }

    /// Says why two units cannot both be seated.
    fn clash(&self, units: UnitSet) -> String {
        let state = &self.state;
        let lacks_room = |&unit: &Unit| !state.can_seat(state.free_in(unit), state.needs.of(unit));
        if let Some(unit) = units.iter().find(lacks_room) {
            let room = self.room(state.free_in(unit), state.needs.of(unit));
            return format!("{} has {room}", unit_name(self.puzzle, unit));
        }
        let parts = units.iter().map(|unit| {
            format!("{} has {} left", unit_name(self.puzzle, unit), self.cells(state.free_in(unit)))
        });
        format!(
            "{}. Each seating of one touches or shuts out cells that the other needs",
            parts.collect::<Vec<_>>().join(", and ")
        )
    }
}
