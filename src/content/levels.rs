//! A game's levels, from content/GAME/levels.txt: `[tip-slug] Title` opens a chapter, and every
//! other line is a level's code, perhaps followed by its name.

use super::files;
use crate::puzzle::code;

pub struct Chapter {
    pub title: &'static str,
    /// The tips page that teaches the chapter's idea.
    pub tip: &'static str,
}

pub struct Level {
    /// From 1.
    pub number: usize,
    pub code: &'static str,
    pub name: Option<&'static str>,
    pub chapter: usize,
}

impl Level {
    /// What its results are saved under.
    pub fn key(&self) -> &'static str {
        code::key(self.code)
    }
}

#[derive(Default)]
pub struct Levels {
    pub chapters: Vec<Chapter>,
    pub levels: Vec<Level>,
}

impl Levels {
    pub fn of(slug: &str) -> Self {
        let mut all = Self::default();
        for line in files::entries(&format!("{slug}/levels.txt")) {
            if let Some((tip, title)) =
                line.strip_prefix('[').and_then(|rest| rest.split_once("] "))
            {
                all.chapters.push(Chapter { title, tip });
            } else if let Some(chapter) = all.chapters.len().checked_sub(1) {
                let (code, name) = line.split_once(' ').map_or((line, None), |(c, n)| (c, Some(n)));
                all.levels.push(Level { number: all.levels.len() + 1, code, name, chapter });
            }
        }
        all
    }

    pub fn level(&self, number: usize) -> Option<&Level> {
        self.levels.get(number.checked_sub(1)?)
    }

    /// The first unsolved level from the one last played on, or failing that from the start.
    pub fn current(&self, last_played: Option<&str>, is_solved: impl Fn(&str) -> bool) -> usize {
        let from =
            self.levels.iter().position(|level| Some(level.key()) == last_played).unwrap_or(0);
        let mut onward = self.levels[from..].iter().chain(&self.levels[..from]);
        onward.find(|level| !is_solved(level.key())).map_or(from + 1, |level| level.number)
    }
}
