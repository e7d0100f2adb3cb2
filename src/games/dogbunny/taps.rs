//! A tap on the map, which names a place and perhaps who is to go there.

use super::model::{Place, Puzzle};
use crate::puzzle::words::{self, capitalised};
use crate::puzzle::{Change, Marks, Slot};

impl Puzzle {
    /// The animals that a tap on a place could mean: those one step away, or else all that can walk
    /// there. One stands for all of its kind at its place.
    pub fn walkers(&self, marks: &Marks, to: Place) -> Vec<usize> {
        let can_walk = |&animal: &usize| self.walk(marks, animal, to).is_some();
        let is_near = |&animal: &usize| self.way(marks.values(), marks[animal], to).is_some();
        let able: Vec<usize> = self.others(marks, to).filter(can_walk).collect();
        if able.iter().any(is_near) { able.into_iter().filter(is_near).collect() } else { able }
    }

    /// The walk, or the sentence that says why there is none.
    pub(super) fn tap(
        &self,
        marks: &Marks,
        chosen: Option<usize>,
        to: Place,
    ) -> Result<Vec<Change>, String> {
        let place = self.the(to);
        let animal = match (chosen, &self.walkers(marks, to)[..]) {
            (Some(animal), _) | (None, &[animal]) => animal,
            (None, []) => {
                let others = if marks.values().contains(&to) { " else" } else { "" };
                let obstacle = self.obstacle(marks, self.others(marks, to), to);
                return Err(format!("Nobody{others} can reach {place}. {obstacle}"));
            }
            (None, several) => {
                let name = |&animal: &usize| {
                    format!("the {} at {}", self.kind(animal).name(), self.the(marks[animal]))
                };
                let names = words::join(several.iter().map(name), "or");
                return Err(format!(
                    "{} could go to {place}. Choose one first.",
                    capitalised(&names)
                ));
            }
        };
        let kind = self.kind(animal).name();
        if marks[animal] == to {
            return Err(format!("The {kind} is at {place} already."));
        }
        self.walk(marks, animal, to).ok_or_else(|| {
            let obstacle = self.obstacle(marks, [animal].into_iter(), to);
            format!("The {kind} cannot reach {place}. {obstacle}")
        })
    }

    /// The animals that are not at a place, less any that stands behind another of its kind.
    fn others(&self, marks: &Marks, place: Place) -> impl Iterator<Item = usize> {
        (0..marks.values().len()).filter(move |&animal| {
            let first = self.animal_at(marks.values(), self.kind(animal), marks[animal]);
            marks[animal] != place && first == Some(animal)
        })
    }

    /// Tells of the shut path that stops one of these animals nearest to a place.
    fn obstacle(&self, marks: &Marks, animals: impl Iterator<Item = usize>, to: Place) -> String {
        let leads = |from, next| self.paths.iter().any(|path| path.leads(from, next));
        let mut frontier = Vec::new();
        for animal in animals {
            let reached = self.places().filter(|&place| self.walk(marks, animal, place).is_some());
            frontier.extend(reached.map(|place| (animal, place)));
        }
        // A search backwards from the place, through open and shut paths alike.
        let mut nearest = vec![to];
        let mut searched = 0;
        while let Some(&next) = nearest.get(searched) {
            if let Some(&(animal, from)) = frontier.iter().find(|&&(_, from)| leads(from, next)) {
                let there = marks.after(&[Change { slot: Slot(animal), to: from }]);
                return self.why(&there, from, next);
            }
            let is_new = |&from: &Place| leads(from, next) && !nearest.contains(&from);
            let further: Vec<Place> = self.places().filter(is_new).collect();
            nearest.extend(further);
            searched += 1;
        }
        "No path leads that way.".to_owned()
    }
}
