//! Places, paths and animals, and the checks that turn a set-up into a puzzle.

pub mod layout;
pub mod places;
pub mod plan;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::puzzle::Marks;
use crate::puzzle::words::{self, quoted};
use layout::Spot;

pub const MOST_PLACES: usize = 12;
pub const MOST_ANIMALS: usize = 4;
/// One each way between every two places.
pub const MOST_PATHS: usize = MOST_PLACES * (MOST_PLACES - 1);
pub const LONGEST_NAME: usize = 40;

/// An index into the puzzle's places.
pub type Place = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places(pub u16);

impl Places {
    pub fn of(places: &[Place]) -> Self {
        Self(places.iter().fold(0, |set, place| set | 1 << place))
    }

    pub fn has(self, place: Place) -> bool {
        self.0 >> place & 1 == 1
    }

    pub fn without(self, place: Place) -> Self {
        Self(self.0 & !(1 << place))
    }

    pub fn iter(self) -> impl Iterator<Item = Place> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| left.trailing_zeros() as Place)?;
            left &= left - 1;
            Some(first)
        })
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Kind {
    Dog,
    Bunny,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Dog, Self::Bunny];

    pub fn name(self) -> &'static str {
        ["dog", "bunny"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["dogs", "bunnies"][self as usize]
    }
}

/// For each place, those that one move leads to.
pub type Exits = [Places; MOST_PLACES];

/// Adds those of `paths` that are open while these places are occupied.
pub fn with_exits(mut exits: Exits, paths: &[Path], occupied: Places) -> Exits {
    for path in paths {
        let is_open = path.is_open_with(occupied);
        exits[usize::from(path.a)].0 |= u16::from(is_open) << path.b;
        exits[usize::from(path.b)].0 |= u16::from(is_open && path.two_way) << path.a;
    }
    exits
}

/// One thing that a path asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub place: Place,
    /// Somebody must be there; otherwise nobody may be.
    pub wants_somebody: bool,
}

impl Condition {
    pub fn holds(self, standing: &[Place]) -> bool {
        standing.contains(&self.place) == self.wants_somebody
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub a: Place,
    pub b: Place,
    /// Otherwise it runs from `a` to `b`.
    pub two_way: bool,
    pub somebody_at: Places,
    pub nobody_at: Places,
}

impl Path {
    pub fn plain(a: Place, b: Place) -> Self {
        Self { a, b, two_way: true, somebody_at: Places(0), nobody_at: Places(0) }
    }

    pub fn is_open(&self, standing: &[Place]) -> bool {
        self.is_open_with(Places::of(standing))
    }

    pub fn is_open_with(&self, occupied: Places) -> bool {
        self.somebody_at.0 & !occupied.0 | self.nobody_at.0 & occupied.0 == 0
    }

    pub fn leads(&self, from: Place, to: Place) -> bool {
        (self.a, self.b) == (from, to) || (self.two_way && (self.b, self.a) == (from, to))
    }

    pub fn joins(&self, one: Place, other: Place) -> bool {
        (self.a, self.b) == (one, other) || (self.b, self.a) == (one, other)
    }

    pub fn touches(&self, place: Place) -> bool {
        self.a == place || self.b == place
    }

    pub fn is_conditional(&self) -> bool {
        self.somebody_at.0 | self.nobody_at.0 != 0
    }

    pub fn conditions(&self) -> impl Iterator<Item = Condition> + use<> {
        let all = |places: Places, wants_somebody| {
            places.iter().map(move |place| Condition { place, wants_somebody })
        };
        all(self.somebody_at, true).chain(all(self.nobody_at, false))
    }

    pub fn without(mut self, condition: Condition) -> Self {
        let set =
            if condition.wants_somebody { &mut self.somebody_at } else { &mut self.nobody_at };
        *set = set.without(condition.place);
        self
    }
}

/// One move: an animal crosses a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub animal: usize,
    pub from: Place,
    pub to: Place,
}

/// A puzzle as an author gives it, with places by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub places: Vec<String>,
    /// One for each place, or none at all to have the map laid out.
    pub spots: Vec<Spot>,
    pub paths: Vec<PathSetup>,
    /// The dogs' places, then the bunnies'.
    pub start: [Vec<String>; 2],
    pub goal: [Vec<String>; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathSetup {
    pub a: String,
    pub b: String,
    pub two_way: bool,
    pub somebody_at: Vec<String>,
    pub nobody_at: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("The puzzle has {0} places; it needs from 1 to {MOST_PLACES}.")]
    Places(usize),
    #[error("The puzzle has {0} paths; the limit is {MOST_PATHS}.")]
    Paths(usize),
    #[error("The puzzle has {0} animals; it needs from 1 to {MOST_ANIMALS}.")]
    Animals(usize),
    #[error("Place {0} needs a name of 1 to {LONGEST_NAME} characters, with no control character.")]
    Name(usize),
    #[error("Two places are called {}.", quoted(.0))]
    Twice(String),
    #[error("{whence} names {}, an unknown place.", quoted(.name))]
    Unknown { whence: String, name: String },
    #[error("Path {0} leads from {name} to itself.", name = quoted(.1))]
    Loop(usize, String),
    #[error("The {} need one goal each: the start has {starts} and the goal has {goals}.", .kind.plural())]
    Goals { kind: Kind, starts: usize, goals: usize },
    #[error("{} needs a position on the map: a column from 0 to 4 and a row from 0 to 3.", quoted(.0))]
    OffMap(String),
    #[error("{} and {} overlap. In one row, places stand two columns apart or more.", quoted(.0), quoted(.1))]
    Crowded(String, String),
}

/// Animals are numbered with the dogs first.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) names: Arc<[String]>,
    pub(super) spots: Arc<[Spot]>,
    pub(super) paths: Vec<Path>,
    pub(super) dogs: usize,
    pub(super) start: Vec<Place>,
    pub(super) goal: Vec<Place>,
}

impl Setup {
    fn check_map(&self) -> Result<(), SetupError> {
        if !(1..=MOST_PLACES).contains(&self.places.len()) {
            return Err(SetupError::Places(self.places.len()));
        }
        if self.paths.len() > MOST_PATHS {
            return Err(SetupError::Paths(self.paths.len()));
        }
        self.check_names()
    }

    fn check_names(&self) -> Result<(), SetupError> {
        for (index, name) in self.places.iter().enumerate() {
            let is_too_long = name.chars().nth(LONGEST_NAME).is_some();
            if name.trim().is_empty() || is_too_long || name.contains(words::is_control) {
                return Err(SetupError::Name(index + 1));
            }
            if self.places[..index].contains(name) {
                return Err(SetupError::Twice(name.clone()));
            }
        }
        Ok(())
    }

    fn check_spots(&self) -> Result<(), SetupError> {
        for (index, name) in self.places.iter().enumerate() {
            let spot = self.spots.get(index).filter(|spot| spot.is_on_map());
            let spot = spot.ok_or_else(|| SetupError::OffMap(name.clone()))?;
            if let Some(other) = self.spots[..index].iter().position(|other| other.crowds(*spot)) {
                return Err(SetupError::Crowded(self.places[other].clone(), name.clone()));
            }
        }
        Ok(())
    }

    fn place(&self, name: &str, whence: &str) -> Result<Place, SetupError> {
        (self.places.iter().position(|known| known == name).map(|place| place as Place))
            .ok_or_else(|| SetupError::Unknown { whence: whence.into(), name: name.into() })
    }

    fn all(&self, names: &[String], whence: &str) -> Result<Vec<Place>, SetupError> {
        names.iter().map(|name| self.place(name, whence)).collect()
    }

    fn path(&self, path: &PathSetup, number: usize) -> Result<Path, SetupError> {
        let whence = format!("Path {number}");
        let (a, b) = (self.place(&path.a, &whence)?, self.place(&path.b, &whence)?);
        if a == b {
            return Err(SetupError::Loop(number, path.a.clone()));
        }
        let whence = format!("A condition of path {number}");
        let somebody_at = Places::of(&self.all(&path.somebody_at, &whence)?);
        let nobody_at = Places::of(&self.all(&path.nobody_at, &whence)?);
        Ok(Path { a, b, two_way: path.two_way, somebody_at, nobody_at })
    }
}

impl Puzzle {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let animals = setup.start.iter().map(Vec::len).sum();
        setup.check_map()?;
        if !(1..=MOST_ANIMALS).contains(&animals) {
            return Err(SetupError::Animals(animals));
        }
        for kind in Kind::ALL {
            let (starts, goals) =
                (setup.start[kind as usize].len(), setup.goal[kind as usize].len());
            if starts != goals {
                return Err(SetupError::Goals { kind, starts, goals });
            }
        }
        Self::sketch(setup)
    }

    /// A map whose animals and goals need not match yet. It can be drawn and named, but not played.
    pub(super) fn sketch(setup: &Setup) -> Result<Self, SetupError> {
        setup.check_map()?;
        let places = setup.places.len();
        let paths: Vec<Path> = (setup.paths.iter().zip(1..))
            .map(|(path, number)| setup.path(path, number))
            .collect::<Result<_, _>>()?;
        let start = setup.all(&setup.start.concat(), "The start")?;
        let goal = setup.all(&setup.goal.concat(), "The goal")?;
        let spots = if setup.spots.is_empty() {
            layout::lay_out(places, &paths).into()
        } else {
            setup.check_spots()?;
            setup.spots[..places].into()
        };
        let (names, dogs) = (setup.places.as_slice().into(), setup.start[0].len());
        Ok(Self { names, spots, paths, dogs, start, goal })
    }

    pub fn setup(&self) -> Setup {
        let name = |place: Place| self.name(place).to_owned();
        let path = |path: &Path| PathSetup {
            a: name(path.a),
            b: name(path.b),
            two_way: path.two_way,
            somebody_at: path.somebody_at.iter().map(name).collect(),
            nobody_at: path.nobody_at.iter().map(name).collect(),
        };
        let by_kind = |places: &[Place]| {
            Kind::ALL.map(|kind| places[self.animals(kind)].iter().copied().map(name).collect())
        };
        Setup {
            places: self.names.to_vec(),
            spots: self.spots.to_vec(),
            paths: self.paths.iter().map(path).collect(),
            start: by_kind(&self.start),
            goal: by_kind(&self.goal),
        }
    }

    pub fn places(&self) -> Range<Place> {
        0..self.names.len() as Place
    }

    pub fn name(&self, place: Place) -> &str {
        &self.names[usize::from(place)]
    }

    /// An emoji, unless the name is the author's own.
    pub fn picture(&self, place: Place) -> Option<&'static str> {
        places::id(self.name(place)).map(|id| places::CATALOGUE[id].1)
    }

    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    /// A place for each animal. Those of a kind may take one another's.
    pub fn goals(&self) -> impl Iterator<Item = (Kind, Place)> {
        self.goal.iter().enumerate().map(|(animal, &place)| (self.kind(animal), place))
    }

    pub fn kind(&self, animal: usize) -> Kind {
        if animal < self.dogs { Kind::Dog } else { Kind::Bunny }
    }

    pub fn animals(&self, kind: Kind) -> Range<usize> {
        match kind {
            Kind::Dog => 0..self.dogs,
            Kind::Bunny => self.dogs..self.start.len(),
        }
    }

    pub fn animal_at(&self, standing: &[Place], kind: Kind, place: Place) -> Option<usize> {
        self.animals(kind).find(|&animal| standing[animal] == place)
    }

    /// The open path that a step takes; one with no condition, if there is a choice.
    pub fn way(&self, standing: &[Place], from: Place, to: Place) -> Option<&Path> {
        let open = self.paths.iter().filter(|path| path.leads(from, to) && path.is_open(standing));
        open.min_by_key(|path| path.is_conditional())
    }

    /// Every legal move. Of like animals at one place, only the first is moved.
    pub fn steps(&self, standing: &[Place]) -> Vec<Move> {
        let exits = with_exits(Exits::default(), &self.paths, Places::of(standing));
        (standing.iter().enumerate())
            .filter(|&(animal, &at)| {
                self.animal_at(standing, self.kind(animal), at) == Some(animal)
            })
            .flat_map(|(animal, &from)| {
                exits[usize::from(from)].iter().map(move |to| Move { animal, from, to })
            })
            .collect()
    }

    /// The goals that nobody of the right kind has taken yet.
    pub fn unmet_goals(&self, marks: &Marks) -> Vec<(Kind, Place)> {
        let tagged = |(animal, &place): (usize, &Place)| (self.kind(animal), place);
        let mut unmet: Vec<_> = self.goals().collect();
        for standing in marks.values().iter().enumerate().map(tagged) {
            if let Some(met) = unmet.iter().position(|&goal| goal == standing) {
                unmet.remove(met);
            }
        }
        unmet
    }
}
