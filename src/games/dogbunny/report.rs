//! What `check dogbunny` says.

use serde_json::{Value, json};

use super::model::layout;
use super::model::{Puzzle, Step};
use super::solver::graph::Graph;
use super::solver::measures::{LONGEST_WALK, Measures, Survey, ratio};
use crate::puzzle::report::Report;
use crate::puzzle::words::{capitalised, count};
use crate::puzzle::{Difficulty, Marks};

/// Each condition costs a search, so a puzzle with more is not tested for idle ones.
const MOST_CONDITIONS_TESTED: usize = 40;

pub fn report(
    puzzle: &Puzzle,
    plan: &[(Marks, Step)],
    grade: Option<Difficulty>,
    median_walk: usize,
) -> Report {
    let (mut report, graph) = (Report::default(), Graph::of(puzzle));
    report.fact("shortest", graph.shortest());
    report.fact("states", graph.positions.len());
    if let Some(survey) = Survey::new(puzzle, &graph) {
        measure(&mut report, &survey, median_walk);
        let moves = plan.iter().map(|&(_, step)| {
            let (from, to) = (puzzle.name(step.from), puzzle.name(step.to));
            json!({ "animal": puzzle.kind(step.animal).name(), "from": from, "to": to })
        });
        report.fact("moves", moves.collect::<Vec<_>>());
        report.grade(grade);
        if plan.is_empty() {
            report
                .warnings
                .push("Every animal starts on its goal, so there is nothing to do.".into());
        } else {
            warn_of_idleness(&mut report, puzzle, &survey);
        }
    } else {
        report.fact("dead", graph.positions.len());
        for key in ["detours", "switches", "branching", "wander"] {
            report.fact(key, Value::Null);
        }
        let reached = count(graph.positions.len(), "position");
        report
            .sentences
            .push(format!("It cannot be won. Play reaches {reached}, but not the goal."));
    }
    if layout::faults(&puzzle.spots, &puzzle.paths) > 0 {
        report.warnings.push("On the map, some paths cross or have to bend.".to_owned());
    }
    report
}

fn measure(report: &mut Report, survey: &Survey<'_>, walk: usize) {
    let Measures { shortest, states, dead, detours, switches, branching } = survey.measures();
    let (wander, is_final) = (ratio(walk, shortest), walk < LONGEST_WALK);
    report.fact("dead", dead);
    report.fact("detours", detours);
    report.fact("switches", switches);
    report.fact("branching", branching);
    report.fact("wander", is_final.then_some(wander));
    if !is_final {
        report.fact("wander_at_least", wander);
        report.warnings.push("The explorer ran out of budget, so wander is not final.".to_owned());
    }
    report.sentences.extend([
        format!("It can be won in {}.", count(shortest, "move")),
        format!("Play reaches {}, {dead} of them dead.", count(states, "position")),
        format!("Detours {detours}, switches {switches}, branching {branching}, wander {wander}."),
    ]);
}

fn warn_of_idleness(report: &mut Report, puzzle: &Puzzle, survey: &Survey<'_>) {
    let (paths, places) = survey.idle_parts();
    let warnings = &mut report.warnings;
    warnings.extend(
        places.iter().map(|&place| format!("No shortest solution visits {}.", puzzle.the(place))),
    );
    warnings.extend(paths.iter().map(|path| {
        format!("No shortest solution takes {}, and it is no trap.", puzzle.path_name(path))
    }));
    if puzzle.paths.iter().flat_map(|path| path.conditions()).count() > MOST_CONDITIONS_TESTED {
        warnings.push(format!(
            "With over {MOST_CONDITIONS_TESTED} conditions, none was tested for idleness."
        ));
        return;
    }
    warnings.extend(survey.idle_conditions().map(|(path, condition)| {
        let (path, need) = (capitalised(&puzzle.path_name(path)), puzzle.needs([condition]));
        format!("{path} needs {need}, but the puzzle is no shorter without that.")
    }));
}
