//! How well a player knows each technique.

use std::collections::HashMap;

use super::Attempt;
use crate::puzzle::hint::Technique;

/// So many drills in a row, with no help and no wrong move, master a technique.
pub const RUN_TO_MASTER: u32 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    NotMet,
    /// With the drills in a row so far.
    Met(u32),
    Mastered,
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Self::NotMet => "not met",
            Self::Met(_) => "met",
            Self::Mastered => "mastered",
        }
    }
}

/// What something that a player has done means for a technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encounter {
    Met,
    CleanDrill,
    /// It ends the run at once, so that leaving such a drill unfinished gains nothing.
    FlawedDrill,
}

impl Encounter {
    /// Of an attempt at an exercise that is about to be saved. A drill counts only in its first run.
    pub fn of(attempt: &Attempt, is_drill: bool) -> Option<Self> {
        let is_first_run = is_drill && attempt.run == 0;
        match attempt.finish {
            Some(finish) if finish.is_recorded => None,
            _ if is_first_run && (attempt.help.is_any() || attempt.mistakes > 0) => {
                Some(Self::FlawedDrill)
            }
            Some(_) if is_first_run => Some(Self::CleanDrill),
            Some(_) => Some(Self::Met),
            None => attempt.has_used_technique.then_some(Self::Met),
        }
    }
}

/// One player's standings, by game and slug.
#[derive(Default)]
pub struct Mastery(pub HashMap<String, HashMap<String, Standing>>);

impl Mastery {
    pub fn of(&self, game: &str, slug: &str) -> Standing {
        self.0.get(game).and_then(|known| known.get(slug)).copied().unwrap_or_default()
    }

    /// The one after the hardest that is mastered or, at the course's end, the first that is not.
    pub fn next<'a>(&self, game: &str, course: &[&'a Technique]) -> Option<&'a Technique> {
        let is_mastered =
            |technique: &&Technique| self.of(game, technique.slug) == Standing::Mastered;
        let onward = course.iter().rposition(is_mastered).map_or(0, |hardest| hardest + 1);
        course[onward..].iter().chain(course).copied().find(|technique| !is_mastered(technique))
    }
}
