//! What the checker found: typed findings for programs, and sentences for people.

use serde::{Serialize, Serializer};

use super::hint::{TRIAL_SLUG, Technique};
use super::{Difficulty, words};

/// Solutions are counted this far and no further.
pub const COUNT_LIMIT: usize = 1000;

/// The result of an exhaustive search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub found: usize,
    /// False if the budget ran out before the search ended or reached its limit.
    pub finished: bool,
}

impl Count {
    pub fn is_unique(self) -> bool {
        self.finished && self.found == 1
    }
}

/// `F` is the game's own findings. `check --json` prints its fields, in their order.
#[derive(Debug)]
pub struct Analysis<F: ?Sized> {
    /// There are at least this many solutions.
    solutions_found: usize,
    pub sentences: Vec<String>,
    pub warnings: Vec<String>,
    pub findings: F,
}

impl<F: ?Sized> Analysis<F> {
    /// The first thing that it found: the number of solutions, or of moves.
    pub fn headline(&self) -> &str {
        self.sentences.first().map_or("", String::as_str)
    }

    pub fn is_solvable(&self) -> bool {
        self.solutions_found > 0
    }

    pub fn has_several_solutions(&self) -> bool {
        self.solutions_found > 1
    }
}

/// A partial count never stands under `solutions`.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct CountFindings {
    pub solutions: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions_at_least: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct DeductionFindings {
    /// Whether deduction finishes the puzzle.
    pub logical: bool,
    pub trials: usize,
    /// How many steps each technique took, in the order of first use.
    #[serde(serialize_with = "by_slug")]
    pub techniques: Vec<(&'static Technique, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
}

fn by_slug<S: Serializer>(tally: &[(&Technique, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tally.iter().map(|(technique, times)| (technique.slug, times)))
}

/// The sentences of an analysis, while it is being written.
#[derive(Debug, Default)]
pub struct Remarks {
    pub sentences: Vec<String>,
    pub warnings: Vec<String>,
}

impl Remarks {
    /// Says how many solutions there are.
    pub fn count(&mut self, count: Count) -> CountFindings {
        let found = words::count(count.found, "solution");
        if !count.finished {
            self.warnings.push("The search ran out of budget, so the count is not final.".into());
        }
        self.sentences.push(match count.found {
            _ if !count.finished => format!("The search gave up after finding {found}."),
            0 => "No solution.".to_owned(),
            1 => "Exactly one solution.".to_owned(),
            COUNT_LIMIT.. => format!("{found} or more."),
            _ => format!("{found}."),
        });
        CountFindings {
            solutions: count.finished.then_some(count.found),
            solutions_at_least: (!count.finished).then_some(count.found),
        }
    }

    /// Says what the deduction engine did, given the technique of each step. There is a grade only
    /// if it finished.
    pub fn deduction(
        &mut self,
        steps: &[&'static Technique],
        grade: Option<Difficulty>,
    ) -> DeductionFindings {
        let mut tally: Vec<(&Technique, usize)> = Vec::new();
        for &step in steps {
            match tally.iter_mut().find(|(technique, _)| *technique == step) {
                Some((_, times)) => *times += 1,
                None => tally.push((step, 1)),
            }
        }
        let trials = steps.iter().filter(|step| step.slug == TRIAL_SLUG).count();
        self.sentences.push(match (grade, trials) {
            (None, _) => "Deduction does not finish it.".to_owned(),
            (_, 0) => "Deduction finishes it, with no trial.".to_owned(),
            _ => format!("Deduction finishes it, with {}.", words::count(trials, "trial")),
        });
        if !tally.is_empty() {
            let used: Vec<String> =
                tally.iter().map(|(step, times)| format!("{} ({times})", step.name)).collect();
            self.sentences.push(format!("Steps: {}.", used.join("; ")));
        }
        self.grade(grade);
        DeductionFindings { logical: grade.is_some(), trials, techniques: tally, difficulty: grade }
    }

    pub fn deduction_gave_up(&mut self, gave_up: bool) {
        if gave_up {
            self.warnings
                .push("Deduction ran out of budget, so it may yet be able to finish.".into());
        }
    }

    pub fn grade(&mut self, grade: Option<Difficulty>) {
        self.sentences.extend(grade.map(|grade| format!("Grade: {grade}.")));
    }

    pub fn finish<F>(self, findings: F, solutions_found: usize) -> Analysis<F> {
        Analysis { findings, solutions_found, sentences: self.sentences, warnings: self.warnings }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_count_is_not_passed_off_as_final() {
        let mut remarks = Remarks::default();
        let findings = remarks.count(Count { found: 1, finished: false });
        let json = serde_json::to_string(&findings).unwrap();
        assert_eq!(json, r#"{"solutions":null,"solutions_at_least":1}"#);
        assert!(remarks.sentences[0].contains("gave up"));
    }
}
