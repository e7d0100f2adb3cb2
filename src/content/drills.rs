//! Drills that were found beforehand, so that one of a rare technique opens at once.

use super::files;
use crate::puzzle::drill::Drill;

/// A technique's lines in content/GAME/drills.txt.
pub fn stored(game: &str, slug: &str) -> Vec<Drill> {
    let drill = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [technique, code, position] if technique == slug => {
            Some(Drill { code: code.to_owned(), position: position.to_owned() })
        }
        _ => None,
    };
    files::entries(&format!("{game}/drills.txt")).filter_map(drill).collect()
}
