//! What `check dogbunny` says.

use serde::Serialize;

use super::Dogbunny;
use super::model::{Move, Puzzle, layout};
use super::solver::graph::Graph;
use super::solver::measures::{LONGEST_WALK, Measures, Survey, ratio};
use super::study::Study;
use crate::puzzle::report::{Analysis, Remarks};
use crate::puzzle::words::{capitalised, count};
use crate::puzzle::{Difficulty, Rules};

/// Each condition costs a search, so a puzzle with more is not tested for idle ones.
const MOST_CONDITIONS_TESTED: usize = 40;

/// The measures are `None` if the puzzle cannot be won. docs/games/dogbunny.md defines them.
#[derive(Debug, Default, Serialize)]
pub struct Findings {
    pub shortest: Option<usize>,
    pub states: usize,
    pub dead: usize,
    pub detours: Option<usize>,
    pub switches: Option<usize>,
    pub branching: Option<f64>,
    /// Also `None` if the explorer ran out of budget.
    pub wander: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wander_at_least: Option<f64>,
    /// A shortest solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<NamedMove>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
}

#[derive(Debug, Serialize)]
pub struct NamedMove {
    pub animal: &'static str,
    pub from: String,
    pub to: String,
}

pub fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Findings> {
    let mut remarks = Remarks::default();
    let graph = Graph::of(puzzle);
    let findings = if let Some(survey) = Survey::new(puzzle, &graph) {
        let findings = measure(&mut remarks, puzzle, study, &survey);
        if findings.shortest == Some(0) {
            remarks
                .warnings
                .push("Every animal starts on its goal, so there is nothing to do.".into());
        } else {
            warn_of_idleness(&mut remarks.warnings, puzzle, &survey);
        }
        findings
    } else {
        let states = graph.positions.len();
        let reached = count(states, "position");
        remarks
            .sentences
            .push(format!("It cannot be won. Play reaches {reached}, but not the goal."));
        Findings { states, dead: states, ..Findings::default() }
    };
    if layout::faults(&puzzle.spots, &puzzle.paths) > 0 {
        remarks.warnings.push("On the map, some paths cross or have to bend.".to_owned());
    }
    // There is one goal position, however many ways lead to it.
    remarks.finish(findings, usize::from(graph.goal.is_some()))
}

fn measure(remarks: &mut Remarks, puzzle: &Puzzle, study: &Study, survey: &Survey<'_>) -> Findings {
    let Measures { shortest, states, dead, detours, switches, branching } = survey.measures();
    let (wander, is_final) = (ratio(study.median_walk, shortest), study.median_walk < LONGEST_WALK);
    if !is_final {
        remarks.warnings.push("The explorer ran out of budget, so wander is not final.".to_owned());
    }
    remarks.sentences.extend([
        format!("It can be won in {}.", count(shortest, "move")),
        format!("Play reaches {}, {dead} of them dead.", count(states, "position")),
        format!("Detours {detours}, switches {switches}, branching {branching}, wander {wander}."),
    ]);
    remarks.grade(study.grade);
    let named = |step: Move| NamedMove {
        animal: puzzle.kind(step.animal).name(),
        from: puzzle.name(step.from).to_owned(),
        to: puzzle.name(step.to).to_owned(),
    };
    let plan = study.plan(puzzle, &Dogbunny::start(puzzle));
    Findings {
        shortest: Some(shortest),
        states,
        dead,
        detours: Some(detours),
        switches: Some(switches),
        branching: Some(branching),
        wander: is_final.then_some(wander),
        wander_at_least: (!is_final).then_some(wander),
        moves: Some(plan.into_iter().map(|(_, step)| named(step)).collect()),
        difficulty: study.grade,
    }
}

fn warn_of_idleness(warnings: &mut Vec<String>, puzzle: &Puzzle, survey: &Survey<'_>) {
    let (paths, places) = survey.idle_parts();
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
