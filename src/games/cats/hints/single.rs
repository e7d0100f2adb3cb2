//! The techniques for a quota of one, in words.

use super::reasons::{any_of, kind_name};
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::Unit;
use crate::games::cats::solver::deduction::{State, Step, Why};
use crate::games::cats::speech::{cell_names, unit_name, unit_names};
use crate::puzzle::words::capitalised;

/// Says in whole sentences why a step follows. The steps of other tables give `None`.
pub fn premise(puzzle: &Puzzle, state: &State<'_>, step: &Step) -> Option<String> {
    let marked = step.finding.cells();
    let name = |unit| unit_name(puzzle, unit);
    let names = |units| unit_names(puzzle, units);
    let either = |cells| any_of(puzzle, cells);
    let with_cells = |unit| format!("{} ({})", name(unit), either(state.free_in(unit)));
    let premise = match &step.why {
        &Why::LastCell(unit) => format!(
            "{} is the last free cell of {}, so a cat goes there",
            either(marked),
            name(unit)
        ),
        &Why::Confined { inner, outer } => format!(
            "the cat of {} must be at {}, so it will also be the one cat of {}",
            name(inner),
            either(state.free_in(inner)),
            name(outer),
        ),
        &Why::Squeeze(unit) => format!(
            "the cat of {} must be at {}. A cat at {} would rule out {}",
            name(unit),
            either(state.free_in(unit)),
            either(marked),
            if state.free_in(unit).len() == 2 { "both" } else { "all of them" },
        ),
        &Why::Group { inner, outer } => format!(
            "the free cells of {} all lie in {}. Their {} cats fill those {}s, \
             leaving no room there for any other",
            names(inner),
            names(outer),
            inner.len(),
            kind_name(outer),
        ),
        Why::Blocks { lines, blocks, regions } => {
            let blocks = blocks.iter().map(|&cells| format!("one at {}", either(cells)));
            let regions = regions.iter().map(|region| format!("one in {}", name(region)));
            format!(
                "{} need {} cats. A 2×2 block holds one at most, so there is exactly {}. \
                 A cat at {} would rule out all the places for one of them",
                names(*lines),
                lines.len(),
                blocks.chain(regions).collect::<Vec<_>>().join("; "),
                either(marked),
            )
        }
        &Why::Pair(a, b) => format!(
            "{} and {} each need a cat. {}",
            with_cells(a),
            with_cells(b),
            pair_clash(puzzle, state, marked, a, b),
        ),
        &Why::Crossing { regions, lines } => format!(
            "the free cells of {} all lie in {}. Their {} cats need one of those lines each, \
             so no other cat fits in the lines, and none sits where two of them cross",
            names(regions),
            names(lines),
            regions.len(),
        ),
        &Why::Shortage { units, room } if room.is_empty() => {
            format!("now {} has no free cell for its cat", names(units))
        }
        &Why::Shortage { units, room } => format!(
            "now {} need {} cats, but have free cells only in {}",
            names(units),
            units.len(),
            names(room),
        ),
        _ => return None,
    };
    Some(capitalised(&premise) + ".")
}

/// Shows for the first of `out` how it would leave the two units no way to get along.
fn pair_clash(puzzle: &Puzzle, state: &State<'_>, out: CellSet, a: Unit, b: Unit) -> String {
    let (map, first) = (&puzzle.map, out.first().unwrap_or(0));
    let left = |unit| any_of(puzzle, state.free_in(unit) - map.attacks(first));
    let others = out - CellSet::of(first);
    let likewise = format!(". The same kind of clash follows from {}", cell_names(puzzle, others));
    format!(
        "A cat at {} would leave only {} for the first and {} for the second, \
         and those rule each other out{}",
        map.cell(first),
        left(a),
        left(b),
        if others.is_empty() { "" } else { &likewise },
    )
}
