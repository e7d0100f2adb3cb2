//! The forms under the map: a place's name, and a path's direction and conditions.

use super::Draft;
use crate::games::dogbunny::model::{LONGEST_NAME, Place, Setup};
use crate::puzzle::Fields;
use crate::puzzle::draft::own_words;

impl Draft {
    /// What to say, and the id that takes the focus.
    pub(super) fn submit(&mut self, form: &Fields) -> Result<(String, String), String> {
        let index = |key, length| {
            let index = form.get(key)?.parse().ok().filter(|&index: &usize| index < length);
            Some(index.ok_or("That is no longer on the map."))
        };
        let (places, paths) = (self.setup.places.len(), self.setup.paths.len());
        if let Some(place) = index("rename", places).transpose()? {
            Ok((self.rename(place as Place, form)?, self.setup.spots[place].to_string()))
        } else if let Some(path) = index("open", paths).transpose()? {
            self.open_path = Some(path);
            Ok((self.path_in_words(path), "path".to_owned()))
        } else if let Some(path) = index("drop", paths).transpose()? {
            let gone = self.setup.paths.remove(path);
            let said = format!("Removed the path between {} and {}.", gone.a, gone.b);
            self.open_path = None;
            let next = self.setup.paths.len().checked_sub(1).map(|last| path.min(last));
            Ok((said, next.map_or("A1".to_owned(), |next| format!("open-{next}"))))
        } else if let Some(path) = index("save", paths).transpose()? {
            self.set_path(path, form)?;
            self.open_path = None;
            Ok((self.path_in_words(path), format!("open-{path}")))
        } else {
            Err("Press a square, or one of the editor's buttons.".to_owned())
        }
    }

    /// Typed words win over a picture's name, if they have been changed.
    fn rename(&mut self, place: Place, form: &Fields) -> Result<String, String> {
        let old = self.name(place);
        let read = |key| own_words(form.get(key).unwrap_or_default(), "the name", LONGEST_NAME);
        let given = [read("own")?, read("pictured")?];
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

    fn set_path(&mut self, index: usize, form: &Fields) -> Result<(), String> {
        let Setup { places, paths, .. } = &mut self.setup;
        let ticked = |key| -> Vec<String> {
            let is_ticked = |place: usize| form.all(key).any(|sent| sent.parse() == Ok(place));
            (0..places.len()).filter(|&place| is_ticked(place)).map(|p| places[p].clone()).collect()
        };
        let path = &mut paths[index];
        (path.somebody_at, path.nobody_at) = (ticked("somebody"), ticked("nobody"));
        if let Some(both) = path.somebody_at.iter().find(|name| path.nobody_at.contains(name)) {
            return Err(format!("A path cannot need both somebody and nobody at {both}."));
        }
        match form.get("way") {
            Some("both") => path.two_way = true,
            Some("on") => path.two_way = false,
            Some("back") => {
                path.two_way = false;
                std::mem::swap(&mut path.a, &mut path.b);
            }
            _ => return Err("Choose which way the path runs.".to_owned()),
        }
        Ok(())
    }
}
