//! A count of regions against a band of lines, in words.

use super::reasons::Explainer;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::{CellSet, WORDS};
use crate::games::cats::model::geometry::{Kind, Unit, UnitSet};
use crate::games::cats::solver::deduction::Finding;
use crate::games::cats::solver::multi::bands::{Band, Count, Leftover, Side};
use crate::games::cats::speech::unit_names;
use crate::puzzle::cell::column_letter;
use crate::puzzle::words::{self, capitalised};

/// Names units as `unit_names` does, but three or more lines side by side are "rows 1 to 3".
pub fn band_name(puzzle: &Puzzle, units: UnitSet) -> String {
    let ends = units.iter().next().zip(units.iter().last());
    let is_run = |&(first, last): &(Unit, Unit)| {
        units.len() > 2 && last.id() - first.id() + 1 == units.len()
    };
    match ends.filter(is_run).map(|(first, last)| (first.kind(), first.number(), last.number())) {
        Some((Kind::Row, first, last)) => format!("rows {} to {}", first + 1, last + 1),
        Some((Kind::Column, first, last)) => {
            format!("columns {} to {}", column_letter(first), column_letter(last))
        }
        _ => unit_names(puzzle, units),
    }
}

impl Explainer<'_> {
    /// The cells that a count leaves over, or for a plain count, those of the regions that fill
    /// or feed the band.
    pub fn causes_of_count(&self, count: Count) -> CellSet {
        let band = self.state.band(count.lines);
        match self.state.leftover(&band, count) {
            Some(leftover) if leftover.closed.is_empty() => leftover.cells,
            Some(leftover) => band.cells - leftover.closed,
            None => band.cells,
        }
    }

    fn colours(&self, regions: UnitSet) -> String {
        words::list(regions.iter().map(|region| self.puzzle.colour(region.number()).name))
    }

    /// Says, for example, "Red and blue have only 4 cats to give; green has room there for only 1."
    /// The text is empty if none of the regions has a share.
    fn shares(&self, band: &Band<WORDS>, side: Side, regions: UnitSet) -> String {
        let share = |region| band.share(side, UnitSet::of(region));
        let whole: UnitSet =
            regions.iter().filter(|&region| share(region) == self.state.needs.of(region)).collect();
        let (colours, cats) = (self.colours(whole), band.share(side, whole));
        let of_whole = (!whole.is_empty()).then(|| match (side, whole.len()) {
            (Side::Under, 1) => format!("{colours} lies wholly there, and needs {cats}"),
            (Side::Under, _) => format!("{colours} lie wholly there, and need {cats}"),
            (Side::Over, 1) => format!("{colours} has only {} to give", words::count(cats, "cat")),
            (Side::Over, _) => format!("{colours} have only {cats} cats to give"),
        });
        let of_parts = (1..self.puzzle.quota()).filter_map(|cats| {
            let group: UnitSet =
                (regions - whole).iter().filter(|&region| share(region) == cats).collect();
            let (colours, has) =
                (self.colours(group), if group.len() == 1 { "has" } else { "each have" });
            (!group.is_empty()).then(|| match side {
                Side::Under => {
                    format!("{colours} {has} too little room elsewhere, and must put {cats} there")
                }
                Side::Over => format!("{colours} {has} room there for only {cats}"),
            })
        });
        let clauses = of_whole.into_iter().chain(of_parts);
        match clauses.collect::<Vec<_>>().join("; ") {
            none if none.is_empty() => none,
            clauses => format!(" {}.", capitalised(&clauses)),
        }
    }

    pub fn count(&self, count: Count, finding: Finding) -> String {
        let (Count { lines, side, rest }, band) = (count, self.state.band(count.lines));
        let needs = self.needs(lines);
        let Some(Leftover { cells, cats, closed }) = self.state.leftover(&band, count) else {
            let verdict = if side == Side::Under { "too many" } else { "too few" };
            return format!(
                "{needs}.{} That is {verdict}.",
                self.shares(&band, side, band.regions)
            );
        };
        if closed.is_empty() {
            let agreement = self.agreement(cells, cats, finding);
            return format!("{}. {agreement}", self.count_leaving(count, cats));
        }
        let shares = self.shares(&band, side, band.regions - rest);
        let outcome = match side {
            Side::Under => "That leaves no room there for any other region.".to_owned(),
            Side::Over => format!(
                "{} must come from {}, so all {} cats are there.",
                if shares.is_empty() { "All".to_owned() } else { format!("The other {cats}") },
                self.colours(rest),
                if rest.len() == 1 { "its" } else { "their" },
            ),
        };
        format!("{needs}.{shares} {outcome}")
    }

    /// Tells a count as far as the `cats` that it leaves over, with no last full stop.
    pub fn count_leaving(&self, Count { lines, side, rest }: Count, cats: usize) -> String {
        let band = self.state.band(lines);
        let (shares, colours) = (self.shares(&band, side, band.regions - rest), self.colours(rest));
        let (need, verb) =
            (self.state.needs.total(rest), if rest.len() == 1 { "needs" } else { "need" });
        let outcome = match side {
            Side::Under if shares.is_empty() => {
                format!("{} {verb} {need}, so {cats} must sit outside", capitalised(&colours),)
            }
            Side::Under => format!(
                "That leaves at most {} for {colours}, which {verb} {need}, so {cats} must sit outside",
                need - cats,
            ),
            Side::Over => format!("So {colours} must give {cats}"),
        };
        format!("{}.{shares} {outcome}", self.needs(lines))
    }
}
