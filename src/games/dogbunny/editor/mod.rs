//! Making a map by hand, on the grid of squares that places may stand on.

mod details;
pub mod forms;
mod presses;
#[cfg(test)]
mod tests;

pub use details::Direction;
use serde::{Deserialize, Serialize};

use super::Dogbunny;
use super::formats::text;
use super::model::layout::Spot;
use super::model::{Kind, Place, Puzzle, Setup, places};
use crate::puzzle::draft::{Drafts, Export};
use crate::puzzle::words;

/// What a press on a square does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tool {
    #[default]
    Place,
    Path,
    OneWay,
    Dog,
    Bunny,
    DogGoal,
    BunnyGoal,
    Move,
    Remove,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    setup: Setup,
    pub tool: Tool,
    /// The place that is being named, moved or joined to another.
    pub chosen: Option<Place>,
    /// The path whose direction and conditions are showing.
    pub open_path: Option<usize>,
}

impl Draft {
    /// The map so far, for drawing and naming only; `None` while it has no place.
    pub fn map(&self) -> Option<Puzzle> {
        Puzzle::sketch(&self.setup).ok()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// A place that was chosen for another tool is let go.
    pub fn choose_tool(&mut self, tool: Tool) {
        if tool != self.tool {
            (self.tool, self.chosen) = (tool, None);
        }
    }

    pub fn place_at(&self, spot: Spot) -> Option<Place> {
        self.setup.spots.iter().position(|&other| other == spot).map(|place| place as Place)
    }

    /// Whether a place could stand here, once the place being moved has left.
    pub fn has_room_at(&self, spot: Spot) -> bool {
        self.crowding(spot).is_none()
    }

    fn crowding(&self, spot: Spot) -> Option<Place> {
        let leaving = self.chosen.filter(|_| self.tool == Tool::Move);
        let mut places = (0..=Place::MAX).zip(&self.setup.spots);
        places.find(|(place, at)| Some(*place) != leaving && at.crowds(spot)).map(|found| found.0)
    }

    /// The names with a picture that no other place has, and their emoji.
    pub fn free_names(&self, own: &str) -> Vec<(&'static str, &'static str)> {
        let is_free = |name: &str| name == own || !self.setup.places.iter().any(|p| p == name);
        places::CATALOGUE.iter().copied().filter(|(name, _)| is_free(name)).collect()
    }

    /// They need not match the animals yet, so `map` cannot say whose they are.
    pub fn goals(&self, map: &Puzzle) -> Vec<(Kind, Place)> {
        let mut goals = Vec::new();
        for (place, kind) in map.places().flat_map(|place| Kind::ALL.map(|kind| (place, kind))) {
            let [_, count] = self.tally(kind, map.name(place));
            goals.extend(std::iter::repeat_n((kind, place), count));
        }
        goals
    }

    /// How many of a kind start at a place, and how many must end there.
    fn tally(&self, kind: Kind, name: &str) -> [usize; 2] {
        [&self.setup.start, &self.setup.goal]
            .map(|lists| lists[kind as usize].iter().filter(|at| *at == name).count())
    }

    /// "carrot, 1 dog, goal of 2 bunnies".
    pub fn about(&self, name: &str) -> String {
        let mut parts = vec![name.to_owned()];
        for (side, opening) in ["", "goal of "].into_iter().enumerate() {
            for kind in Kind::ALL {
                let number = self.tally(kind, name)[side];
                parts.extend((number > 0).then(|| format!("{opening}{}", counted(kind, number))));
            }
        }
        parts.join(", ")
    }

    /// Refuses a stored draft that edits could not rely on, and forgets what no longer exists.
    pub fn check(&mut self) -> Result<(), String> {
        let Setup { places, spots, paths, .. } = &self.setup;
        if places.len() != spots.len() {
            return Err("This draft is damaged. Start a new one.".to_owned());
        }
        if self.setup != Setup::default() {
            Puzzle::sketch(&self.setup).map_err(|error| error.to_string())?;
        }
        self.chosen = self.chosen.filter(|&place| usize::from(place) < places.len());
        self.open_path = self.open_path.filter(|&path| path < paths.len());
        Ok(())
    }

    fn name(&self, place: Place) -> String {
        self.setup.places[usize::from(place)].clone()
    }

    fn path_in_words(&self, index: usize) -> String {
        self.map().map_or(String::new(), |map| map.rule_of(&map.paths()[index]))
    }
}

fn counted(kind: Kind, number: usize) -> String {
    format!("{number} {}", if number == 1 { kind.name() } else { kind.plural() })
}

impl Drafts for Dogbunny {
    type Draft = Draft;

    fn blank() -> Draft {
        Draft::default()
    }

    fn draft_of(puzzle: &Puzzle) -> Draft {
        Draft { setup: puzzle.setup(), ..Draft::default() }
    }

    fn finish(draft: &Draft) -> Result<Puzzle, String> {
        let Setup { places, start, goal, .. } = &draft.setup;
        if places.is_empty() {
            return Err("There are no places yet. Press a square of the map.".to_owned());
        }
        if start.iter().all(Vec::is_empty) {
            return Err("There are no animals yet. Put a dog or a bunny on a place.".to_owned());
        }
        for kind in Kind::ALL {
            let (starts, goals) = (start[kind as usize].len(), goal[kind as usize].len());
            if starts != goals {
                let (animals, goals) = (counted(kind, starts), words::count(goals, "goal"));
                let (one, many) = (kind.name(), kind.plural());
                return Err(format!(
                    "Each {one} needs one goal: the map has {animals}, and {goals} for {many}."
                ));
            }
        }
        Puzzle::new(&draft.setup).map_err(|error| error.to_string())
    }

    fn exports(puzzle: &Puzzle) -> Vec<Export> {
        vec![Export { name: "Text", text: text::write(puzzle) }]
    }
}
