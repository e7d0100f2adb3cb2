//! The map told from its places, which takes half the words of telling it path by path.

use super::Question;
use crate::games::dogbunny::model::{Condition, Kind, Move, Path, Place, Puzzle};
use crate::puzzle::style::Style;
use crate::puzzle::words::{capitalised, count, list};
use crate::puzzle::{Change, Marks};

/// A longer route is too much to hear.
const MOST_HOPS: usize = 10;

/// The position says only where an animal ended, so a walk of several paths is told apart.
pub fn route_question(changes: &[Change]) -> Option<Question> {
    let moves_again =
        |(at, hop): (usize, &Change)| changes[..at].iter().any(|it| it.slot == hop.slot);
    let is_told = changes.len() <= MOST_HOPS && changes.iter().enumerate().any(moves_again);
    is_told.then(|| Question::Route(changes.iter().map(|hop| (hop.slot.0, hop.to)).collect()))
}

pub struct MapReader<'a> {
    pub puzzle: &'a Puzzle,
    pub marks: &'a Marks,
    pub style: Style,
}

impl MapReader<'_> {
    fn head(&self, place: Place) -> String {
        capitalised(self.puzzle.name(place))
    }

    /// Says a path's conditions, as in " if well unless bone".
    fn terms(&self, conditions: impl Iterator<Item = Condition>) -> String {
        let (somebody, nobody): (Vec<_>, Vec<_>) = conditions.partition(|it| it.wants_somebody);
        let term = |word: &str, conditions: Vec<Condition>, link: &str| {
            let names: Vec<&str> = conditions.iter().map(|it| self.puzzle.name(it.place)).collect();
            if names.is_empty() { String::new() } else { format!(" {word} {}", names.join(link)) }
        };
        term("if", somebody, " and ") + &term("unless", nobody, " or ")
    }

    /// Says where a place leads, as in "Tree: castle; tent if well."
    pub fn exits(&self, from: Place) -> String {
        let exit = |path: &Path| {
            let to = if path.a == from { path.b } else { path.a };
            let is_told_closed = !self.style.is_short() && !path.is_open(self.marks.values());
            let state = if is_told_closed { ", closed" } else { "" };
            path.leads(from, to).then(|| {
                format!("{}{}{state}", self.puzzle.name(to), self.terms(path.conditions()))
            })
        };
        let exits: Vec<String> = self.puzzle.paths().iter().filter_map(exit).collect();
        format!(
            "{}: {}.",
            self.head(from),
            if exits.is_empty() { "nowhere".into() } else { exits.join("; ") }
        )
    }

    pub fn lines(&self) -> Vec<String> {
        let has_gates = self.puzzle.paths().iter().any(Path::is_conditional);
        let key = "“If” needs somebody at a place, and “unless” nobody.";
        let key = (has_gates && !self.style.is_short()).then(|| key.to_owned());
        key.into_iter().chain(self.puzzle.places().map(|place| self.exits(place))).collect()
    }

    pub fn map(&self) -> String {
        self.style.pick("Where each place leads. ", "").to_owned() + &self.lines().join(" ")
    }

    /// Says who stands where, as in "Dog tree. Bunnies house, boat."
    pub fn standing(&self, standing: &[Place]) -> String {
        let of_kind = |kind: Kind| {
            let places: Vec<&str> = standing[self.puzzle.animals(kind)]
                .iter()
                .map(|&at| self.puzzle.name(at))
                .collect();
            let noun = if places.len() > 1 { kind.plural() } else { kind.name() };
            (!places.is_empty()).then(|| format!("{} {}.", capitalised(noun), places.join(", ")))
        };
        Kind::ALL.into_iter().filter_map(of_kind).collect::<Vec<_>>().join(" ")
    }

    pub fn count(&self) -> String {
        let of_kind = |kind: Kind| match self.puzzle.animals(kind).len() {
            0 => None,
            1 => Some(format!("1 {}", kind.name())),
            many => Some(format!("{many} {}", kind.plural())),
        };
        let kinds: Vec<String> = Kind::ALL.into_iter().filter_map(of_kind).collect();
        let (animals, places) =
            (count(self.marks.values().len(), "animal"), self.puzzle.places().len());
        self.style.pick(
            format!("{animals} on {places} places: {}.", list(&kinds)),
            kinds.join(", ") + ".",
        )
    }

    /// Lists the moves on offer, as in "Dog: well, carrot." An animal's place is said only if its kind
    /// has several.
    pub fn offers(&self, steps: &[Move]) -> Vec<String> {
        let puzzle = self.puzzle;
        let offers = steps.chunk_by(|a, b| a.animal == b.animal).map(|steps| {
            let kind = puzzle.kind(steps[0].animal);
            let at = if puzzle.animals(kind).len() > 1 {
                format!(" {}", puzzle.name(steps[0].from))
            } else {
                String::new()
            };
            let ends: Vec<&str> = steps.iter().map(|step| puzzle.name(step.to)).collect();
            format!("{}{at}: {}.", capitalised(kind.name()), ends.join(", "))
        });
        offers.collect()
    }

    fn gated(&self, path: &Path, conditions: impl Iterator<Item = Condition>) -> String {
        format!("{} to {}{}.", self.head(path.a), self.puzzle.name(path.b), self.terms(conditions))
    }

    pub fn closed(&self) -> Vec<String> {
        let is_unmet = |condition: &Condition| !condition.holds(self.marks.values());
        let closed = self.puzzle.paths().iter().filter(|path| !path.is_open(self.marks.values()));
        closed.map(|path| self.gated(path, path.conditions().filter(is_unmet))).collect()
    }

    pub fn way(&self, from: Place, to: Place) -> String {
        let leading = self.puzzle.paths().iter().find(|path| path.leads(from, to));
        match (self.puzzle.way(self.marks.values(), from, to), leading) {
            (Some(path), _) => format!("Open{}.", self.terms(path.conditions())),
            (_, Some(path)) => format!("Closed. Open{}.", self.terms(path.conditions())),
            _ => "No way there.".to_owned(),
        }
    }

    /// The gates on a place's own paths, and those that somebody there works.
    pub fn gates(&self, place: Place) -> String {
        let (puzzle, the_place) = (self.puzzle, self.puzzle.the(place));
        let is_worked = |path: &&Path| path.conditions().any(|condition| condition.place == place);
        let is_gated = |path: &&Path| path.is_conditional() && path.touches(place);
        if self.style.is_short() {
            let paths = puzzle.paths().iter().filter(|path| is_gated(path) || is_worked(path));
            let told: Vec<String> = paths.map(|path| self.gated(path, path.conditions())).collect();
            return if told.is_empty() { "No gates.".to_owned() } else { told.join(" ") };
        }
        let mut told: Vec<String> =
            puzzle.paths().iter().filter(is_gated).map(|path| puzzle.rule_of(path)).collect();
        if told.is_empty() {
            told.push(format!("No path of {the_place} has a gate."));
        }
        let worked = puzzle.worked_from(place, &format!("at {the_place}"));
        told.extend(worked.is_empty().then(|| format!("Standing at {the_place} works no gate.")));
        [told, worked].concat().join(" ")
    }

    /// Tells the way that a line took, as in "Route: dog well, carrot; bunny boat."
    pub fn route(&self, hops: &[(usize, Place)]) -> Option<String> {
        let exists = |&(animal, place): &(usize, Place)| {
            animal < self.marks.values().len() && self.puzzle.places().contains(&place)
        };
        if hops.is_empty() || !hops.iter().all(exists) {
            return None;
        }
        let walks = hops.chunk_by(|a, b| a.0 == b.0).map(|walk| {
            let places: Vec<&str> =
                walk.iter().map(|&(_, place)| self.puzzle.name(place)).collect();
            format!("{} {}", self.puzzle.kind(walk[0].0).name(), places.join(", "))
        });
        Some(format!("Route: {}.", walks.collect::<Vec<_>>().join("; ")))
    }
}
