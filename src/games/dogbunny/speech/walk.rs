//! Walks along open paths, for an order that names only where they end.

use std::collections::VecDeque;

use crate::games::dogbunny::model::{Kind, MOST_PLACES, Place, Puzzle};
use crate::puzzle::{Change, Marks, Slot};

impl Puzzle {
    /// The fewest moves that take one animal to a place while all others stand still. Its own steps
    /// may open and close gates. It is `None` if there is no such way.
    pub fn walk(&self, marks: &Marks, animal: usize, to: Place) -> Option<Vec<Change>> {
        let (start, mut standing) = (marks[animal], marks.values().to_vec());
        let (mut came_from, mut waiting) = ([None; MOST_PLACES], VecDeque::from([start]));
        while let Some(from) = waiting.pop_front() {
            standing[animal] = from;
            for next in self
                .places()
                .filter(|&next| next != start && self.way(&standing, from, next).is_some())
            {
                if came_from[usize::from(next)].is_none() {
                    came_from[usize::from(next)] = Some(from);
                    waiting.push_back(next);
                }
            }
        }
        let back = std::iter::successors(Some(to), |&place| came_from[usize::from(place)]);
        let mut route: Vec<Place> = back.collect();
        (route.pop() == Some(start))
            .then(|| route.into_iter().rev().map(|to| Change { slot: Slot(animal), to }).collect())
    }

    /// Walks every animal of a kind to one place, in the first order that lets them all through.
    pub(super) fn walk_all(&self, marks: &Marks, kind: Kind, to: Place) -> Option<Vec<Change>> {
        let away: Vec<usize> = self.animals(kind).filter(|&animal| marks[animal] != to).collect();
        let with_first = |&animal: &usize| {
            let first = self.walk(marks, animal, to)?;
            let rest = self.walk_all(&marks.after(&first), kind, to)?;
            Some([first, rest].concat())
        };
        if away.is_empty() {
            Some(Vec::new())
        } else {
            away.iter().filter_map(with_first).min_by_key(Vec::len)
        }
    }
}
