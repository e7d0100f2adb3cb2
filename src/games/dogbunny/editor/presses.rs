//! What each tool does to the square that is pressed.

use super::{Draft, Tool};
use crate::games::dogbunny::model::layout::Spot;
use crate::games::dogbunny::model::{Kind, MOST_ANIMALS, MOST_PLACES, PathSetup, Place};
use crate::puzzle::words::count;

impl Tool {
    pub fn needs_two(self) -> bool {
        matches!(self, Self::Path | Self::OneWay | Self::Move)
    }
}

impl Draft {
    pub fn press(&mut self, spot: Spot) -> Result<String, String> {
        let Some(place) = self.place_at(spot) else { return self.press_empty(spot) };
        let name = self.name(place);
        match (self.tool, self.chosen) {
            (Tool::Place, _) => {
                self.chosen = Some(place);
                Ok(format!("Chosen: {name}. Rename it below."))
            }
            (Tool::Path | Tool::OneWay | Tool::Move, Some(first)) if first == place => {
                self.chosen = None;
                Ok(format!("No longer chosen: {name}."))
            }
            (Tool::Path | Tool::OneWay, Some(first)) => Ok(self.join(first, place)),
            (Tool::Path | Tool::OneWay, None) => {
                self.chosen = Some(place);
                Ok(format!("From {name}. Now press the place at the other end."))
            }
            (Tool::Move, Some(first)) => {
                self.setup.spots.swap(first.into(), place.into());
                self.chosen = None;
                Ok(format!("Swapped {} and {name}.", self.name(first)))
            }
            (Tool::Move, None) => {
                self.chosen = Some(place);
                Ok(format!("Moving {name}. Now press an empty square, or a place to swap with."))
            }
            (Tool::Dog, _) => self.add_animal(Kind::Dog, name),
            (Tool::Bunny, _) => self.add_animal(Kind::Bunny, name),
            (Tool::DogGoal, _) => self.add_goal(Kind::Dog, name),
            (Tool::BunnyGoal, _) => self.add_goal(Kind::Bunny, name),
            (Tool::Remove, _) => Ok(self.remove(place)),
        }
    }

    /// Presses each square, from a fresh start if the tool needs two.
    pub fn press_each(&mut self, spots: &[Spot]) -> Result<String, String> {
        if !self.tool.needs_two() || spots.len() < 2 {
            let said: Result<Vec<_>, _> = spots.iter().map(|&spot| self.press(spot)).collect();
            return Ok(said?.join(" "));
        }
        let mut said = Vec::new();
        for pair in spots.windows(2) {
            self.chosen = None;
            self.press(pair[0])?;
            said.push(self.press(pair[1])?);
        }
        Ok(said.join(" "))
    }

    fn press_empty(&mut self, spot: Spot) -> Result<String, String> {
        let moving = self.chosen.filter(|_| self.tool == Tool::Move);
        if self.tool != Tool::Place && moving.is_none() {
            return Err(format!("There is no place at {spot}. The Place tool adds one."));
        }
        if let Some(near) = self.crowding(spot) {
            let near = self.name(near);
            return Err(format!(
                "{spot} is too near {near}. In a row, leave a square between places."
            ));
        }
        if let Some(place) = moving {
            (self.setup.spots[usize::from(place)], self.chosen) = (spot, None);
            return Ok(format!("Moved {} to {spot}.", self.name(place)));
        }
        let name = (self.free_names("").first().filter(|_| self.setup.places.len() < MOST_PLACES))
            .map(|&(name, _)| name)
            .ok_or_else(|| format!("A map has at most {MOST_PLACES} places."))?;
        self.chosen = Some(self.setup.places.len() as Place);
        self.setup.places.push(name.to_owned());
        self.setup.spots.push(spot);
        Ok(format!("Added {name} at {spot}. Rename it below."))
    }

    /// Two places that are joined already keep their path, unless it is one-way and this is the
    /// way back, which may then have conditions of its own.
    fn join(&mut self, from: Place, to: Place) -> String {
        let (a, b, two_way) = (self.name(from), self.name(to), self.tool == Tool::Path);
        let paths = &mut self.setup.paths;
        let along = paths.iter().position(|path| path.a == a && path.b == b);
        let back = paths.iter().position(|p| p.a == b && p.b == a && (p.two_way || two_way));
        let index = along.or(back).unwrap_or_else(|| {
            paths.push(PathSetup::default());
            paths.len() - 1
        });
        paths[index] = PathSetup { a, b, two_way, ..paths[index].clone() };
        (self.chosen, self.open_path) = (None, Some(index));
        format!("{} Set conditions below.", self.path_in_words(index))
    }

    fn add_animal(&mut self, kind: Kind, name: String) -> Result<String, String> {
        if self.setup.start.concat().len() >= MOST_ANIMALS {
            return Err(format!("A map has at most {MOST_ANIMALS} animals. Remove one first."));
        }
        self.setup.start[kind as usize].push(name.clone());
        Ok(format!("Added a {}: {}.", kind.name(), self.about(&name)))
    }

    fn add_goal(&mut self, kind: Kind, name: String) -> Result<String, String> {
        if self.setup.goal.concat().len() >= MOST_ANIMALS {
            return Err(format!("A map has at most {MOST_ANIMALS} goals. Remove one first."));
        }
        self.setup.goal[kind as usize].push(name.clone());
        Ok(format!("Added a {}’s goal: {}.", kind.name(), self.about(&name)))
    }

    /// Takes away one thing at a time: an animal, then a goal, then the place itself.
    fn remove(&mut self, place: Place) -> String {
        let (name, setup) = (self.name(place), &mut self.setup);
        for (lists, what) in [(&mut setup.start, ""), (&mut setup.goal, "’s goal")] {
            for (list, kind) in lists.iter_mut().zip(Kind::ALL) {
                if let Some(index) = list.iter().position(|at| *at == name) {
                    list.remove(index);
                    return format!("Removed a {}{what} from {name}.", kind.name());
                }
            }
        }
        setup.places.remove(place.into());
        setup.spots.remove(place.into());
        let paths = setup.paths.extract_if(.., |path| path.a == name || path.b == name).count();
        let conditions: usize = (setup.paths.iter_mut())
            .flat_map(|path| [&mut path.somebody_at, &mut path.nobody_at])
            .map(|places| places.extract_if(.., |at| *at == name).count())
            .sum();
        (self.chosen, self.open_path) = (None, None);
        match (paths, conditions) {
            (0, 0) => format!("Removed {name}."),
            (_, 0) => format!("Removed {name}, with {}.", count(paths, "path")),
            _ => {
                let (paths, conditions) = (count(paths, "path"), count(conditions, "condition"));
                format!("Removed {name}, with {paths} and {conditions}.")
            }
        }
    }
}
