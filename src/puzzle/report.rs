//! What the checker found, as JSON keys for programs and as sentences for people.

use serde_json::{Map, Value};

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

#[derive(Debug, Default)]
pub struct Report {
    pub facts: Map<String, Value>,
    pub sentences: Vec<String>,
    pub warnings: Vec<String>,
}

impl Report {
    pub fn fact(&mut self, key: &str, value: impl Into<Value>) {
        self.facts.insert(key.to_owned(), value.into());
    }

    /// Reports the number of solutions. A partial count never stands under `solutions`.
    pub fn count(&mut self, count: Count) {
        let found = words::count(count.found, "solution");
        if count.finished {
            self.fact("solutions", count.found);
        } else {
            self.fact("solutions", Value::Null);
            self.fact("solutions_at_least", count.found);
            self.warnings.push("The search ran out of budget, so the count is not final.".into());
        }
        self.sentences.push(match count.found {
            _ if !count.finished => format!("The search gave up after finding {found}."),
            0 => "No solution.".to_owned(),
            1 => "Exactly one solution.".to_owned(),
            COUNT_LIMIT.. => format!("{found} or more."),
            _ => format!("{found}."),
        });
    }

    /// Reports what the deduction engine did: the technique of each step, and whether it finished.
    pub fn deduction(&mut self, steps: &[&'static Technique], logical: bool) {
        let mut tally: Vec<(&Technique, usize)> = Vec::new();
        for &step in steps {
            match tally.iter_mut().find(|(technique, _)| *technique == step) {
                Some((_, times)) => *times += 1,
                None => tally.push((step, 1)),
            }
        }
        let trials = steps.iter().filter(|step| step.slug == TRIAL_SLUG).count();
        let by_slug: Map<String, Value> =
            tally.iter().map(|(step, times)| (step.slug.to_owned(), (*times).into())).collect();
        self.fact("logical", logical);
        self.fact("trials", trials);
        self.fact("techniques", by_slug);
        self.sentences.push(match (logical, trials) {
            (false, _) => "Deduction does not finish it.".to_owned(),
            (true, 0) => "Deduction finishes it, with no trial.".to_owned(),
            (true, _) => format!("Deduction finishes it, with {}.", words::count(trials, "trial")),
        });
        if !tally.is_empty() {
            let used: Vec<String> =
                tally.iter().map(|(step, times)| format!("{} ({times})", step.name)).collect();
            self.sentences.push(format!("Steps: {}.", used.join("; ")));
        }
    }

    pub fn deduction_gave_up(&mut self, gave_up: bool) {
        if gave_up {
            self.warnings
                .push("Deduction ran out of budget, so it may yet be able to finish.".into());
        }
    }

    /// The first thing that it found: the number of solutions, or of moves.
    pub fn headline(&self) -> &str {
        self.sentences.first().map_or("", String::as_str)
    }

    fn solutions_found(&self) -> u64 {
        let found = ["solutions", "solutions_at_least"]
            .iter()
            .find_map(|key| self.facts.get(*key)?.as_u64());
        found.unwrap_or_else(|| self.facts.get("shortest").is_some_and(Value::is_u64).into())
    }

    pub fn is_solvable(&self) -> bool {
        self.solutions_found() > 0
    }

    pub fn has_several_solutions(&self) -> bool {
        self.solutions_found() > 1
    }

    pub fn grade(&mut self, grade: Option<Difficulty>) {
        if let Some(grade) = grade {
            self.fact("difficulty", grade.name());
            self.sentences.push(format!("Grade: {grade}."));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_count_is_not_passed_off_as_final() {
        let mut report = Report::default();
        report.count(Count { found: 1, finished: false });
        assert_eq!(report.facts["solutions"], Value::Null);
        assert_eq!(report.facts["solutions_at_least"], 1);
        assert!(report.sentences[0].contains("gave up"));
    }
}
