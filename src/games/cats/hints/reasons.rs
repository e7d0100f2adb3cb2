//! The engine's steps in words.

use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Unit, UnitSet};
use crate::games::cats::solver::single::{DeadEnd, State, Step, Trial, Why};
use crate::games::cats::speech::{cell_names, cell_runs, unit_name, unit_names};
use crate::puzzle::words::{self, capitalised};

/// Where to look.
pub fn nudge(puzzle: &Puzzle, why: &Why) -> String {
    let sources = unit_names(puzzle, why.sources());
    match why {
        Why::LastCell(..) => format!("Look at {sources}."),
        Why::Confined { .. } => format!("Look at where the free cells of {sources} lie."),
        Why::Squeeze(_) => format!("Where would a cat leave {sources} with no free cell?"),
        Why::Group { outer, .. } => {
            let kind = outer.iter().next().map_or("line", |unit| kind_name(unit.kind()));
            format!("How many {kind}s do the free cells of {sources} reach?")
        }
        Why::Blocks { .. } => format!("Cover the free cells of {sources} with 2×2 blocks."),
        Why::Pair(..) => format!("Try the ways to seat the cats of {sources}."),
        Why::Crossing { .. } => format!("How few rows and columns cover {sources}?"),
        Why::Trial(trial) => {
            format!("Suppose a cat at {}, and follow it.", puzzle.map.cell(trial.supposed))
        }
    }
}

pub fn kind_name(kind: Kind) -> &'static str {
    ["region", "row", "column"][kind as usize]
}

/// Why the step follows in `state`, and what it is.
pub fn reason(puzzle: &Puzzle, state: &State<'_>, step: &Step) -> String {
    let premise = premise(puzzle, state, step);
    match step.why {
        Why::LastCell(..) => format!("{premise}."),
        _ => format!("{premise}. Cross {}.", cell_names(puzzle, step.out)),
    }
}

/// "A1, B1 or C2"; a longer list is shortened to runs.
pub fn any_of(puzzle: &Puzzle, cells: CellSet) -> String {
    match &cell_runs(puzzle, cells).collect::<Vec<_>>()[..] {
        _ if cells.len() <= 4 => words::join(cells.iter().map(|cell| puzzle.map.cell(cell)), "or"),
        [run] => format!("one of {run}"),
        runs => words::join(runs, "or"),
    }
}

fn premise(puzzle: &Puzzle, state: &State<'_>, step: &Step) -> String {
    let name = |unit| unit_name(puzzle, unit);
    let names = |units| unit_names(puzzle, units);
    let either = |cells| any_of(puzzle, cells);
    let with_cells = |unit| format!("{} ({})", name(unit), either(state.free_in(unit)));
    capitalised(&match &step.why {
        &Why::LastCell(unit, cat) => {
            let cat = puzzle.map.cell(cat);
            format!("{cat} is the last free cell of {}, so a cat goes there", name(unit))
        }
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
            either(step.out),
            if state.free_in(unit).len() == 2 { "both" } else { "them all" },
        ),
        &Why::Group { inner, outer } => format!(
            "the free cells of {} all lie in {}. Their {} cats fill those {}s, \
             leaving no room there for any other",
            names(inner),
            names(outer),
            inner.len(),
            outer.iter().next().map_or("line", |unit| kind_name(unit.kind())),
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
                either(step.out),
            )
        }
        &Why::Pair(a, b) => format!(
            "{} and {} each need a cat. {}",
            with_cells(a),
            with_cells(b),
            pair_clash(puzzle, state, step.out, a, b),
        ),
        &Why::Crossing { regions, lines } => format!(
            "the free cells of {} all lie in {}. Their {} cats need one of those lines each, \
             so no other cat fits in the lines, and none sits where two of them cross",
            names(regions),
            names(lines),
            regions.len(),
        ),
        Why::Trial(trial) => format!(
            "a cat at {} leads to a dead end in {}",
            puzzle.map.cell(trial.supposed),
            names(trial.end.units),
        ),
    })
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

/// A trial's steps, one sentence or two each.
pub fn chain(puzzle: &Puzzle, start: &State<'_>, trial: &Trial) -> Vec<String> {
    let rules_out = |cells| format!("That rules out {}.", cell_names(puzzle, cells));
    let supposed = puzzle.map.cell(trial.supposed);
    let mut links = vec![match trial.is_cat {
        true if trial.attacked.is_empty() => format!("Suppose a cat at {supposed}."),
        true => format!("Suppose a cat at {supposed}. {}", rules_out(trial.attacked)),
        false => format!("Suppose there is no cat at {supposed}."),
    }];
    let mut state = *start;
    state.suppose(trial.supposed, trial.is_cat);
    for step in &trial.chain {
        links.push(format!("{}. {}", premise(puzzle, &state, step), rules_out(step.out)));
        state.apply(step);
    }
    links.push(dead_end(puzzle, trial.end));
    links
}

fn dead_end(puzzle: &Puzzle, DeadEnd { units, room }: DeadEnd) -> String {
    let (names, needed) = (unit_names(puzzle, units), units.len());
    if room == UnitSet::default() {
        return format!("Now {names} has no free cell for its cat.");
    }
    format!(
        "Now {names} need {needed} cats, but have free cells only in {}.",
        unit_names(puzzle, room)
    )
}
