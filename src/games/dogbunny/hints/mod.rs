//! Hints: first the plan that a shortest solution reveals, and on request its next move.

#[cfg(test)]
mod tests;

use super::Dogbunny;
use super::model::{Condition, Move, Path, Place, Puzzle};
use super::solver::measures::Distances;
use super::solver::tree::Tree;
use super::study::Study;
use crate::puzzle::hint::{Hint, PEEK, Technique};
use crate::puzzle::tutor::OUT_OF_BUDGET;
use crate::puzzle::{Marks, Rules, Slot};

pub const HOME: Technique = Technique { slug: "home", name: "Head for the treat" };
pub const HOLD: Technique = Technique { slug: "hold", name: "Hold a path open" };
pub const CLEAR: Technique = Technique { slug: "clear", name: "Step out of the way" };
pub const DETOUR: Technique = Technique { slug: "detour", name: "Walk away from the goal" };
pub const TRAPS: Technique = Technique { slug: "traps", name: "One-way traps" };
pub const BACKWARD: Technique = Technique { slug: "backward", name: "Work backward" };
const DEAD_END: Technique = Technique { slug: "mistakes", name: "A dead end" };

pub const TECHNIQUES: &[&Technique] = &[&HOME, &HOLD, &CLEAR, &DETOUR, &TRAPS, &BACKWARD];

/// Why an animal sets off. Numbers are turns of the plan.
#[derive(Clone, Copy)]
enum Purpose {
    /// It reaches `place` on turn `arrival`, and holds open the path that another takes on `turn`.
    Hold { place: Place, arrival: usize, turn: usize },
    /// By leaving its place it opens the path that is taken on `turn`.
    Clear { turn: usize },
    /// It ends on this goal, and is not needed again.
    Home(Place),
}

/// A shortest solution from the player's position. Its first move is the hint.
struct Plan<'a> {
    puzzle: &'a Puzzle,
    turns: Vec<(Marks, Move)>,
    first: Move,
}

impl Plan<'_> {
    fn step(&self, turn: usize) -> Move {
        self.turns[turn].1
    }

    fn is_movers(&self, turn: usize) -> bool {
        self.step(turn).animal == self.first.animal
    }

    fn standing(&self, turn: usize) -> &[Place] {
        self.turns[turn].0.values()
    }

    /// Whether the move of a turn could be made with the animals standing so.
    fn is_open(&self, turn: usize, standing: &[Place]) -> bool {
        self.puzzle.way(standing, self.step(turn).from, self.step(turn).to).is_some()
    }

    /// The conditions of the path that is taken on a turn.
    fn conditions(&self, turn: usize) -> impl Iterator<Item = Condition> {
        let Move { from, to, .. } = self.step(turn);
        self.puzzle.way(self.standing(turn), from, to).into_iter().flat_map(Path::conditions)
    }

    /// Whether the mover, at `place` since turn `arrival`, is the one that lets the move of `turn`
    /// be made. Of several animals there, that is the one that came first.
    fn holds(&self, place: Place, arrival: usize, turn: usize) -> bool {
        let Move { from, to, .. } = self.step(turn);
        let stays = |animal: usize| (arrival..=turn).all(|at| self.standing(at)[animal] == place);
        let needs_it = |path: &Path| path.somebody_at.has(place);
        let mut open = (self.puzzle.paths().iter())
            .filter(|path| path.leads(from, to) && path.is_open(self.standing(turn)));
        from != place && open.all(needs_it) && !(0..self.standing(0).len()).any(stays)
    }

    /// Whether the move of `turn` needs the mover's first place to be empty.
    fn clears(&self, turn: usize) -> bool {
        let Move { animal, from, .. } = self.first;
        let mut had_it_stayed = self.standing(turn).to_vec();
        had_it_stayed[animal] = from;
        self.conditions(turn).any(|it| it.place == from && !it.wants_somebody)
            && (self.is_movers(turn) || !self.is_open(turn, &had_it_stayed))
    }

    /// The first later move that could not be made without the mover's help.
    fn purpose(&self) -> Purpose {
        let (mut place, mut arrival, mut has_returned) = (self.first.to, 0, false);
        for turn in 1..self.turns.len() {
            if !self.is_movers(turn) && self.holds(place, arrival, turn) {
                return Purpose::Hold { place, arrival, turn };
            }
            if !has_returned && self.clears(turn) {
                return Purpose::Clear { turn };
            }
            if self.is_movers(turn) {
                (place, arrival) = (self.step(turn).to, turn);
                has_returned |= place == self.first.from;
            }
        }
        Purpose::Home(place)
    }

    /// Whether the mover's way up to turn `arrival` is closed somewhere until another animal moves.
    fn must_wait(&self, arrival: usize) -> bool {
        let mut standing = self.standing(0).to_vec();
        (0..=arrival).filter(|&turn| self.is_movers(turn)).any(|turn| {
            let is_closed = !self.is_open(turn, &standing);
            standing[self.first.animal] = self.step(turn).to;
            is_closed
        })
    }

    /// The turn on which the mover's path, open now, is closed by another animal.
    fn closing(&self) -> Option<usize> {
        let Move { animal, from, to } = self.first;
        let is_closed_after = |turn: &usize| {
            let mut standing =
                self.turns[*turn].0.after(&[self.step(*turn).change()]).values().to_vec();
            standing[animal] = from;
            self.puzzle.way(&standing, from, to).is_none()
        };
        (1..self.turns.len()).filter(|&turn| !self.is_movers(turn)).take(3).find(is_closed_after)
    }

    /// An animal other than the mover, named so as not to be taken for it.
    fn other(&self, animal: usize) -> String {
        let kind = self.puzzle.kind(animal);
        match self.puzzle.animals(kind).len() {
            2 if kind == self.puzzle.kind(self.first.animal) => {
                format!("the other {}", kind.name())
            }
            _ => self.puzzle.who(&self.turns[0].0, animal),
        }
    }

    /// Names a path and who needs it, as in "the path from the house to the boat for the dog".
    fn favour(&self, turn: usize) -> String {
        let step = self.step(turn);
        let route = self.puzzle.route(step.from, step.to);
        if self.is_movers(turn) {
            route
        } else {
            format!("{route} for {}", self.other(step.animal))
        }
    }

    /// The plan in a sentence that names no move.
    fn outline(&self, purpose: Purpose) -> String {
        let (puzzle, mover) = (self.puzzle, self.first.animal);
        let who = puzzle.who(&self.turns[0].0, mover);
        let crossing = |turn: usize| {
            let Move { animal, from, to } = self.step(turn);
            let walker = if animal == mover { "it".to_owned() } else { self.other(animal) };
            format!("so that {walker} can cross from {} to {}", puzzle.the(from), puzzle.the(to))
        };
        match purpose {
            Purpose::Hold { place, turn, .. } => {
                format!("Get {who} to {}, {}.", puzzle.the(place), crossing(turn))
            }
            Purpose::Clear { turn } => format!("Get {who} out of the way, {}.", crossing(turn)),
            Purpose::Home(_) => format!("Get {who} to its treat: nobody needs its help now."),
        }
    }

    /// What the mover's arrival does for the path of `turn`: it opens it, meets one of its
    /// conditions, or takes over from an animal that has to move on.
    fn explain_holding(&self, place: Place, arrival: usize, turn: usize) -> String {
        let (puzzle, favour) = (self.puzzle, self.favour(turn));
        let (before, after) = (self.standing(arrival), self.standing(arrival + 1));
        let unmet: Vec<Condition> = self.conditions(turn).filter(|it| !it.holds(after)).collect();
        let (opening, ending) = match arrival {
            0 if before.contains(&place) => ("There it".to_owned(), "s"),
            0 => ("Standing there".to_owned(), "s"),
            _ => (format!("It is bound for {}, where it will", puzzle.the(place)), ""),
        };
        match before.iter().position(|&at| at == place) {
            Some(holder) => {
                let is_there_now = self.standing(0)[holder] == place;
                let when = if is_there_now { "" } else { "gets there first and " };
                let holder = self.other(holder);
                format!(
                    "{opening} take{ending} over from {holder}, which {when}has to move on. Somebody is needed there to open {favour}."
                )
            }
            None if !unmet.is_empty() => {
                format!(
                    "{opening} help{ending} to open {favour}, which also needs {}.",
                    puzzle.needs(unmet)
                )
            }
            None if self.is_open(turn, before) => format!("{opening} keep{ending} open {favour}."),
            None => format!("{opening} open{ending} {favour}."),
        }
    }

    fn explain(&self, purpose: Purpose) -> String {
        let the = |place| self.puzzle.the(place);
        match purpose {
            Purpose::Hold { place, arrival, turn } => self.explain_holding(place, arrival, turn),
            Purpose::Clear { turn } => {
                format!(
                    "It has to leave {}, which must be empty to open {}.",
                    the(self.first.from),
                    self.favour(turn)
                )
            }
            Purpose::Home(_) if !(1..self.turns.len()).any(|turn| self.is_movers(turn)) => {
                "That is its goal, and it can stay there.".to_owned()
            }
            Purpose::Home(goal) => {
                format!("Nobody needs its help now, so it can make for its goal, {}.", the(goal))
            }
        }
    }
}

pub fn next_step(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Hint> {
    Some(best_step(puzzle, study, marks, study.best_step(puzzle, marks)?))
}

/// For the first move of any shortest solution.
pub fn best_step(puzzle: &Puzzle, study: &Study, marks: &Marks, step: Move) -> Hint {
    let mut turns = vec![(marks.clone(), step)];
    turns.extend(study.plan(puzzle, &marks.after(&[step.change()])));
    let plan = Plan { puzzle, turns, first: step };
    let (purpose, distances) = (plan.purpose(), Distances::of(puzzle));
    let leads_away = |step: Move| {
        let after = marks.after(&[step.change()]);
        distances.summed(puzzle, after.values()) > distances.summed(puzzle, marks.values())
    };
    let is_fatal = |step: Move| study.moves_left(puzzle, &marks.after(&[step.change()])).is_none();
    let trap = puzzle.steps(marks.values()).into_iter().find(|&s| is_fatal(s) && !leads_away(s));
    let (served, arrival) = match purpose {
        Purpose::Hold { arrival, turn, .. } => (Some(plan.step(turn)), arrival),
        Purpose::Clear { turn } => (Some(plan.step(turn)), 0),
        Purpose::Home(_) => (None, 0),
    };

    let who = puzzle.who(marks, step.animal);
    let mut reason = format!("Move {who} to {}. {}", puzzle.the(step.to), plan.explain(purpose));
    // One remark is enough to hear, so a trap or a detour goes before the timing.
    if let Some(turn) = plan.closing().filter(|_| trap.is_none() && !leads_away(step)) {
        let closer = plan.other(plan.step(turn).animal);
        reason += &format!(" It must cross before {closer} moves on and closes the path.");
    }
    let (technique, warning) = match (trap, purpose, served) {
        (Some(trap), ..) => {
            let (victim, place) = (puzzle.who(marks, trap.animal), puzzle.the(trap.to));
            reason +=
                &format!(" Do not move {victim} to {place} now: you could never win after that.");
            (&TRAPS, " One tempting move here loses the game.")
        }
        _ if leads_away(step) => {
            reason += " The step leads away from its goal, but it is worth it.";
            (&DETOUR, " It has to get further from its goal first.")
        }
        (_, Purpose::Clear { .. }, _) => (&CLEAR, ""),
        (_, _, Some(_)) if plan.must_wait(arrival) => {
            (&BACKWARD, " It will have to wait on the way.")
        }
        (_, _, Some(_)) => (&HOLD, ""),
        (_, _, None) => (&HOME, ""),
    };
    let helped = served.map(|served| served.animal).filter(|&animal| animal != step.animal);
    let hint = Hint::new(technique, plan.outline(purpose) + warning, reason, vec![step.change()]);
    Hint { look: vec![Slot(step.animal)], causes: helped.into_iter().map(Slot).collect(), ..hint }
}

/// The next move of a shortest solution, with no reason for it.
pub fn peek(puzzle: &Puzzle, marks: &Marks, step: Move) -> Hint {
    let (who, place) = (puzzle.who(marks, step.animal), puzzle.the(step.to));
    let nudge = format!("{OUT_OF_BUDGET}. Look at {who}.");
    let reason = format!("{OUT_OF_BUDGET}. A shortest solution moves {who} to {place}.");
    Hint { look: vec![Slot(step.animal)], ..Hint::new(&PEEK, nudge, reason, vec![step.change()]) }
}

/// Leads from a dead position back to the last one that can be won on the shortest way here.
pub fn way_back(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Hint {
    let tree = Tree::of(puzzle);
    let way = tree.find(puzzle, marks).map_or(Vec::new(), |node| tree.way_to(node));
    let mut earlier = way.into_iter().rev().map(|node| tree.marks(node));
    let safe = earlier.find(|marks| study.moves_left(puzzle, marks).is_some());
    let safe = least_moved(puzzle, marks, safe.unwrap_or_else(|| Dogbunny::start(puzzle)));
    let changes = marks.changes_to(&safe);
    let nudge = "No moves from here can win. Undo until the puzzle can be won again.".to_owned();
    let reason = format!(
        "A move that cannot be walked back has lost the game. It can still be won with {}.",
        puzzle.standing(safe.values())
    );
    let look = changes.iter().map(|change| change.slot).collect();
    Hint { look, ..Hint::new(&DEAD_END, nudge, reason, changes) }
}

/// `wanted`, with like animals swapped so that those already in place stay there.
fn least_moved(puzzle: &Puzzle, marks: &Marks, wanted: Marks) -> Marks {
    let mut places = wanted.values().to_vec();
    for animal in 0..places.len() {
        let is_spare =
            |other: &usize| places[*other] == marks[animal] && places[*other] != marks[*other];
        if let Some(other) = puzzle.animals(puzzle.kind(animal)).find(is_spare) {
            places.swap(animal, other);
        }
    }
    Marks::new(places)
}
