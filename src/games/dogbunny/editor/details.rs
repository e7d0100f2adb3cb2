//! Changing a place's name, and a path's direction and conditions. An index must be that of a
//! place or path of the draft.

use super::Draft;
use crate::games::dogbunny::model::{LONGEST_NAME, Place, Setup};
use crate::puzzle::draft::own_words;

/// Which way a path is to run, compared with how it is stored now.
#[derive(Clone, Copy)]
pub enum Direction {
    Both,
    Forward,
    Backward,
}

impl Draft {
    /// Shows the path's direction and conditions.
    pub fn open(&mut self, path: usize) -> String {
        self.open_path = Some(path);
        self.path_in_words(path)
    }

    pub fn remove_path(&mut self, path: usize) -> String {
        let gone = self.setup.paths.remove(path);
        self.open_path = None;
        format!("Removed the path between {} and {}.", gone.a, gone.b)
    }

    /// Typed words win over a picture's name, if they have been changed.
    pub fn rename(&mut self, place: Place, typed: &str, pictured: &str) -> Result<String, String> {
        let old = self.name(place);
        let checked = |name| own_words(name, "the name", LONGEST_NAME);
        let given = [checked(typed)?, checked(pictured)?];
        let Some(new) = given.into_iter().find(|name| !name.is_empty() && *name != old) else {
            return Ok(format!("It is still called {old}."));
        };
        // Typed commands ignore letter case, so names must differ by more.
        let is_namesake = |name: &String| *name != old && name.to_lowercase() == new.to_lowercase();
        if self.setup.places.iter().any(is_namesake) {
            return Err(format!("Another place is called {new}."));
        }
        let Setup { places, paths, start, goal, .. } = &mut self.setup;
        let in_paths = paths.iter_mut().flat_map(|path| {
            [&mut path.a, &mut path.b]
                .into_iter()
                .chain(&mut path.somebody_at)
                .chain(&mut path.nobody_at)
        });
        let mentions =
            places.iter_mut().chain(in_paths).chain(start.iter_mut().chain(goal).flatten());
        mentions.filter(|name| **name == old).for_each(|name| name.clone_from(&new));
        Ok(format!("Renamed {old} to {new}."))
    }

    /// Adds to the path that is showing: that somebody, or else nobody, must be at these places.
    pub fn add_conditions(&mut self, is_somebody: bool, at: &[Place]) -> Result<String, String> {
        let index = self.open_path.ok_or("Name the path first, such as “path a1 c1”.")?;
        let names: Vec<String> = at.iter().map(|&place| self.name(place)).collect();
        let path = &mut self.setup.paths[index];
        path.somebody_at.retain(|name| !names.contains(name));
        path.nobody_at.retain(|name| !names.contains(name));
        let conditions = if is_somebody { &mut path.somebody_at } else { &mut path.nobody_at };
        conditions.extend(self.setup.places.iter().filter(|name| names.contains(name)).cloned());
        Ok(self.path_in_words(index))
    }

    pub fn set_path(
        &mut self,
        index: usize,
        direction: Direction,
        somebody_at: &[usize],
        nobody_at: &[usize],
    ) -> Result<String, String> {
        let Setup { places, paths, .. } = &mut self.setup;
        let names = |at: &[usize]| at.iter().map(|&place| places[place].clone()).collect();
        let path = &mut paths[index];
        (path.somebody_at, path.nobody_at) = (names(somebody_at), names(nobody_at));
        if let Some(both) = path.somebody_at.iter().find(|name| path.nobody_at.contains(name)) {
            return Err(format!("A path cannot need both somebody and nobody at {both}."));
        }
        path.two_way = matches!(direction, Direction::Both);
        if matches!(direction, Direction::Backward) {
            std::mem::swap(&mut path.a, &mut path.b);
        }
        Ok(self.path_in_words(index))
    }
}
