//! Hints as data, and the walk-through that following them gives.

use super::settings::Settings;
use super::{Change, Marks, Slot, Tutor};

#[derive(Debug, PartialEq, Eq)]
pub struct Technique {
    /// Its tips page is `/{game}/tips/{slug}`.
    pub slug: &'static str,
    pub name: &'static str,
}

/// A mark that fits no solution. It is pointed out first, since nothing sound follows from it.
pub const MISTAKE: Technique = Technique { slug: "mistakes", name: "A wrong mark" };

/// A step read off a solution, where deduction cannot finish or several solutions exist.
pub const PEEK: Technique = Technique { slug: "mistakes", name: "A look at a solution" };

/// Every game's last technique has this slug.
pub const TRIAL_SLUG: &str = "trial";

/// One step. Its sentences stand on their own when spoken.
#[derive(Clone, Debug)]
pub struct Hint {
    pub technique: &'static Technique,
    /// Where to look, without giving the step away. The page puts the technique's name first.
    pub nudge: String,
    /// Why the step follows, and what it is.
    pub reason: String,
    /// A trial's steps, or the earlier unmarked steps that this one rests on.
    pub chain: Vec<String>,
    /// The slots that the nudge points at.
    pub look: Vec<Slot>,
    /// The slots that the reason rests on.
    pub causes: Vec<Slot>,
    /// What Apply hint does; never empty. These slots are shown as the effect.
    pub changes: Vec<Change>,
}

/// The answer to Check.
#[derive(Clone, Debug)]
pub struct Review {
    /// Whether the marks are right so far, without saying where.
    pub verdict: String,
    /// Where they are wrong, for a player who asks.
    pub whereabouts: Option<String>,
    pub wrong: Vec<Slot>,
}

/// The hints that lead from `marks` to the end, each with the position it is given in.
pub fn follow<'a, G: Tutor>(
    puzzle: &'a G::Puzzle,
    study: &'a G::Study,
    mut marks: Marks,
    settings: &'a Settings,
) -> impl Iterator<Item = (Marks, Hint)> + 'a {
    // More than any puzzle takes; a fault in an engine must not become an endless page.
    const MOST_STEPS: usize = 5000;
    std::iter::from_fn(move || {
        let hint = G::hint(puzzle, study, &marks, settings)?;
        let next = marks.after(&hint.changes);
        Some((std::mem::replace(&mut marks, next), hint))
    })
    .take(MOST_STEPS)
}

/// The steps that solve a puzzle from its start.
pub fn walkthrough<G: Tutor>(puzzle: &G::Puzzle, study: &G::Study) -> Vec<(Marks, Hint)> {
    follow::<G>(puzzle, study, G::start(puzzle), &Settings::default()).collect()
}
