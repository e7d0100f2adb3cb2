//! The words for a map’s places, paths, animals and moves.

use crate::games::dogbunny::model::{Condition, Kind, Move, Path, Place, Puzzle};
use crate::puzzle::Marks;
use crate::puzzle::words::{capitalised, list, spelled};

impl Puzzle {
    /// Names a place, as in "the well". An author's own name stands bare, since it may be "Paris".
    pub fn the(&self, place: Place) -> String {
        let article = if self.picture(place).is_some() { "the " } else { "" };
        format!("{article}{}", self.name(place))
    }

    /// Names an animal, as in "the dog", "the bunny at the well" or "a bunny at the well".
    pub(in crate::games::dogbunny) fn who(&self, marks: &Marks, animal: usize) -> String {
        let (kind, place) = (self.kind(animal), marks[animal]);
        match self.animals(kind).filter(|&other| marks[other] == place).count() {
            _ if self.animals(kind).len() == 1 => format!("the {}", kind.name()),
            1 => format!("the {} at {}", kind.name(), self.the(place)),
            _ => format!("a {} at {}", kind.name(), self.the(place)),
        }
    }

    pub(in crate::games::dogbunny) fn route(&self, from: Place, to: Place) -> String {
        format!("the path from {} to {}", self.the(from), self.the(to))
    }

    pub(in crate::games::dogbunny) fn path_name(&self, path: &Path) -> String {
        let (a, b) = (self.the(path.a), self.the(path.b));
        match path.two_way {
            true => format!("the path between {a} and {b}"),
            false => format!("the one-way path from {a} to {b}"),
        }
    }

    /// Lists conditions, as in "somebody at the bone and nobody at the well".
    pub(in crate::games::dogbunny) fn needs(
        &self,
        conditions: impl IntoIterator<Item = Condition>,
    ) -> String {
        list(conditions.into_iter().map(|Condition { place, wants_somebody }| {
            format!("{} at {}", if wants_somebody { "somebody" } else { "nobody" }, self.the(place))
        }))
    }

    /// Names a move, as in "Dog from tree to well".
    pub fn step_name(&self, step: Move) -> String {
        let kind = capitalised(self.kind(step.animal).name());
        format!("{kind} from {} to {}", self.name(step.from), self.name(step.to))
    }

    /// Says who stands where, as in "the dog at the tree and the two bunnies at the house and the
    /// boat".
    pub fn standing(&self, standing: &[Place]) -> String {
        let of_kind = |kind: Kind| {
            let mut places = standing[self.animals(kind)].to_vec();
            places.sort_unstable();
            let noun = match places.len() {
                0 | 1 => kind.name().to_owned(),
                many => format!("{} {}", spelled(many), kind.plural()),
            };
            let first = *places.first()?;
            if places.iter().all(|&place| place == first) {
                places.truncate(1);
            }
            Some(format!("the {noun} at {}", list(places.iter().map(|&place| self.the(place)))))
        };
        list(Kind::ALL.into_iter().filter_map(of_kind))
    }

    /// A path and its conditions, whoever stands where.
    pub fn rule_of(&self, path: &Path) -> String {
        let name = capitalised(&self.path_name(path));
        match path.is_conditional() {
            true => format!("{name} needs {}.", self.needs(path.conditions())),
            false => format!("{name} is always open."),
        }
    }

    pub(super) fn path_state(&self, marks: &Marks, path: &Path) -> String {
        let name = capitalised(&self.path_name(path));
        let (met, unmet): (Vec<_>, Vec<_>) =
            path.conditions().partition(|c| c.holds(marks.values()));
        match (met.is_empty(), unmet.is_empty()) {
            (true, true) => format!("{name} is always open."),
            (false, true) => format!("{name} is open while there is {}.", self.needs(met)),
            (true, false) => format!("{name} is closed: it needs {}.", self.needs(unmet)),
            (false, false) => {
                format!(
                    "{name} is closed: it needs {}, as well as {}.",
                    self.needs(unmet),
                    self.needs(met)
                )
            }
        }
    }

    /// Whether an animal could go from one place to the other, and why.
    pub(in crate::games::dogbunny) fn why(&self, marks: &Marks, from: Place, to: Place) -> String {
        let joining = || self.paths.iter().filter(|path| path.joins(from, to));
        let states: Vec<String> = joining()
            .filter(|path| path.leads(from, to))
            .map(|path| self.path_state(marks, path))
            .collect();
        match joining().next() {
            None => format!("No path joins {} and {}.", self.the(from), self.the(to)),
            Some(path) if states.is_empty() => {
                format!("That is the wrong way along {}.", self.path_name(path))
            }
            Some(_) => states.join(" "),
        }
    }

    pub(super) fn path_states(&self, marks: &Marks, wanted: impl Fn(&Path) -> bool) -> Vec<String> {
        self.paths
            .iter()
            .filter(|path| wanted(path))
            .map(|path| self.path_state(marks, path))
            .collect()
    }

    pub fn whereabouts(&self, marks: &Marks) -> String {
        format!("You have {}.", self.standing(marks.values()))
    }

    pub fn goal_in_words(&self) -> String {
        format!("The goal is {}.", self.standing(&self.goal))
    }

    /// The whole puzzle, as briefly as it can be said.
    pub fn overview(&self, marks: &Marks) -> String {
        const MOST_SAID: usize = 16;
        let mut sentences = vec![self.whereabouts(marks), self.goal_in_words()];
        if self.paths.len() > MOST_SAID {
            sentences.push(format!("The {} paths are under Board in words.", self.paths.len()));
            return sentences.join(" ");
        }
        let brief = |path: &Path| {
            let (a, b) = (self.name(path.a), self.name(path.b));
            let ends =
                if path.two_way { format!("{a} and {b}") } else { format!("one way, {a} to {b}") };
            match path.is_conditional() {
                true => format!("{ends}, needs {}", self.needs(path.conditions())),
                false => ends,
            }
        };
        let groups = [
            ("Paths always open", (false, true)),
            ("Open for now", (true, true)),
            ("Closed", (true, false)),
        ];
        for (heading, kind) in groups {
            let is_of_kind =
                |path: &&Path| (path.is_conditional(), path.is_open(marks.values())) == kind;
            let paths: Vec<String> = self.paths.iter().filter(is_of_kind).map(brief).collect();
            sentences
                .extend((!paths.is_empty()).then(|| format!("{heading}: {}.", paths.join("; "))));
        }
        sentences.join(" ")
    }

    pub(super) fn offers(&self, steps: &[Move]) -> Vec<String> {
        steps.iter().map(|&step| format!("{}.", self.step_name(step))).collect()
    }

    /// Who is at a place, its paths, and the paths that it opens and closes.
    pub(super) fn about(&self, marks: &Marks, place: Place) -> String {
        let here = Kind::ALL.into_iter().filter_map(|kind| {
            match self.animals(kind).filter(|&animal| marks[animal] == place).count() {
                0 => None,
                1 => Some(format!("a {}", kind.name())),
                many => Some(format!("{many} {}", kind.plural())),
            }
        });
        let here = Some(list(here)).filter(|here| !here.is_empty()).unwrap_or("nobody".into());
        let mut sentences = vec![format!("At {}: {here}.", self.the(place))];
        sentences.extend(self.path_states(marks, |path| path.touches(place)));
        sentences.extend(self.worked_from(place, "here"));
        sentences.join(" ")
    }

    /// The paths that somebody at a place opens and closes. `there` says where that is.
    pub(super) fn worked_from(&self, place: Place, there: &str) -> Vec<String> {
        let sentence = |(wants_somebody, effect)| {
            let asks =
                |path: &&Path| path.conditions().any(|c| c == Condition { place, wants_somebody });
            let paths = list(self.paths.iter().filter(asks).map(|path| self.path_name(path)));
            (!paths.is_empty()).then(|| format!("Somebody {there} {effect} {paths}."))
        };
        [(true, "is needed for"), (false, "closes")].into_iter().filter_map(sentence).collect()
    }
}
