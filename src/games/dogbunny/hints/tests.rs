//! Every reason that a hint states is checked against the positions of its plan.

use super::best_step;
use crate::content::levels::Levels;
use crate::games::dogbunny::Dogbunny;
use crate::games::dogbunny::model::{Move, Path, Place, Puzzle};
use crate::games::dogbunny::study::Study;
use crate::games::dogbunny::tests::random_puzzle;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::{Difficulty, Formats, Marks, Rng, Rules, testing};

/// Each phrase that makes a claim, and whether that claim is true of the plan.
fn claims(puzzle: &Puzzle, plan: &[(Marks, Move)], said: &str) -> Vec<(&'static str, bool)> {
    let (now, first) = (plan[0].0.values(), plan[0].1);
    let mover = first.animal;
    let after = |turn: usize| plan[turn].0.after(&[plan[turn].1.change()]);
    let is_open =
        |standing: &[Place], step: Move| puzzle.way(standing, step.from, step.to).is_some();
    let moved = |turn: usize, to: Place| {
        let mut standing = plan[turn].0.values().to_vec();
        standing[mover] = to;
        standing
    };
    let later = || 1..plan.len();
    let is_named =
        |turn: &usize| said.contains(&puzzle.route(plan[*turn].1.from, plan[*turn].1.to));
    let is_others = |turn: &usize| plan[*turn].1.animal != mover;
    let bound_for = |place: Place| said.contains(&format!("bound for {},", puzzle.the(place)));
    // The mover's arrivals at the place that the hint names, each with a named move that it serves.
    let stays: Vec<(usize, usize)> = (0..plan.len())
        .filter(|at| {
            !is_others(at)
                && if said.contains("bound for") { bound_for(plan[*at].1.to) } else { *at == 0 }
        })
        .flat_map(|at| {
            (at + 1..plan.len()).take_while(is_others).filter(is_named).map(move |turn| (at, turn))
        })
        .collect();
    let was_empty = |at: usize| !plan[at].0.values().contains(&plan[at].1.to);
    let opens = stays.iter().any(|&(at, turn)| {
        !is_open(plan[at].0.values(), plan[turn].1) && is_open(after(at).values(), plan[turn].1)
    });
    let helps =
        stays.iter().any(|&(at, turn)| was_empty(at) && !is_open(after(at).values(), plan[turn].1));
    let takes_over = stays.iter().any(|&(at, turn)| {
        let mut there = (0..now.len()).filter(|&animal| plan[at].0[animal] == plan[at].1.to);
        !was_empty(at) && there.all(|animal| (at..turn).any(|on| plan[on].1.animal == animal))
    });
    let is_never_needed = later().filter(is_others).all(|turn| {
        let mut others = plan[turn].0.values().to_vec();
        others.remove(mover);
        is_open(&others, plan[turn].1)
    });
    let must_leave = later().filter(is_named).any(|turn| {
        let needs_it_empty = |path: &&Path| path.nobody_at.has(first.from);
        let step = plan[turn].1;
        puzzle.paths().iter().filter(needs_it_empty).any(|path| path.leads(step.from, step.to))
            && (step.animal == mover || !is_open(&moved(turn, first.from), step))
    });
    let is_held_up = (0..plan.len()).filter(|at| !is_others(at)).any(|turn| {
        !is_open(&moved(0, plan[turn].1.from), plan[turn].1)
            && stays.iter().any(|&(at, _)| turn <= at)
    });
    let end = after(plan.len() - 1)[mover];
    let closes = later().filter(is_others).any(|turn| {
        let mut standing = after(turn).values().to_vec();
        standing[mover] = first.from;
        !is_open(&standing, first)
    });
    vec![
        ("Standing there opens", opens),
        ("where it will open", opens),
        (" to open the path", helps || takes_over || must_leave),
        ("which also needs", helps),
        ("over from", takes_over),
        ("must be empty", must_leave),
        ("needs its help", is_never_needed),
        ("it can stay there", is_never_needed && later().all(|turn| is_others(&turn))),
        ("make for its goal", said.contains(&format!("its goal, {}.", puzzle.the(end)))),
        ("have to wait", is_held_up),
        ("closes the path", closes),
    ]
}

#[test]
fn every_stated_reason_is_true_on_all_levels_and_on_generated_and_random_maps() {
    let mut rng = Rng::from_text("reasons");
    let generated = (0..24).map(|nth| {
        let request = PuzzleRequest::new(["7", "8"][nth % 2], Difficulty::ALL[nth % 3]);
        testing::generated::<Dogbunny>(&request, &format!("reasons {nth}"))
    });
    let mut puzzles: Vec<Puzzle> = Levels::of(Dogbunny::SLUG)
        .levels
        .iter()
        .map(|level| Dogbunny::decode(level.code).unwrap())
        .collect();
    puzzles.extend(generated.chain((0..150).map(|_| random_puzzle(&mut rng))));
    let mut checked = std::collections::BTreeMap::new();
    for puzzle in &puzzles {
        let study = Study::of(puzzle);
        for (marks, _) in study.plan(puzzle, &Dogbunny::start(puzzle)) {
            let left = study.moves_left(puzzle, &marks);
            for step in puzzle.steps(marks.values()) {
                let next = marks.after(&[step.change()]);
                if study.moves_left(puzzle, &next).map(|left| left + 1) != left {
                    continue;
                }
                let hint = best_step(puzzle, &study, &marks, step);
                let said = format!("{} {}", hint.nudge, hint.reason);
                let plan = [vec![(marks.clone(), step)], study.plan(puzzle, &next)].concat();
                for (phrase, is_true) in claims(puzzle, &plan, &said) {
                    let is_made = said.contains(phrase);
                    assert!(
                        is_true || !is_made,
                        "“{phrase}” is false: {said}\n{}",
                        puzzle.overview(&marks)
                    );
                    *checked.entry(phrase).or_insert(0) += usize::from(is_made);
                }
            }
        }
    }
    println!("{} maps: {checked:?}", puzzles.len());
    assert!(checked.values().all(|&count| count >= 10), "{checked:?}");
}
