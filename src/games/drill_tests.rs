//! The stored drills, and the verdicts on every move in them.

use std::collections::BTreeSet;

use crate::content::drills;
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::{self, Drill, Task, Verdict};
use crate::puzzle::hint::Technique;
use crate::puzzle::{Change, Game, Marks, Slot, Target, ToolIndex, code, tutor};
use crate::registry::{self, ForEachGame};
use crate::templates::editors::Editor;

pub fn opened<G: Game>(Drill { code, position }: &Drill) -> (G::Puzzle, G::Study, Marks) {
    let puzzle = code::read::<G>(code).unwrap();
    let (study, marks) = (G::study(&puzzle), drill::read_position::<G>(&puzzle, position).unwrap());
    (puzzle, study, marks)
}

/// Every claim that one move can make.
fn claims<G: Game>(puzzle: &G::Puzzle, marks: &Marks, technique: &Technique) -> Vec<Change> {
    let mut claims: Vec<Change> = if G::PRESSES_ARE_INDEPENDENT {
        let slots = (0..marks.values().len()).map(Slot);
        let open = slots.filter(|&slot| !G::is_claim(puzzle, Change { slot, to: marks[slot] }));
        open.flat_map(|slot| (0..8).map(move |to| Change { slot, to })).collect()
    } else {
        let settings = drill::settings::<G>(technique);
        let press = |target| G::press(puzzle, marks, Target(target), ToolIndex(0), &settings).ok();
        (0..1000).filter_map(press).flatten().collect()
    };
    claims.retain(|&it| G::allows(puzzle, it.slot, it.to) && G::is_claim(puzzle, it));
    claims
}

#[test]
fn every_technique_has_stored_drills_in_which_it_is_the_next_step() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            for technique in G::TECHNIQUES {
                let stored = drills::stored(G::SLUG, technique.slug);
                let distinct: BTreeSet<_> =
                    stored.iter().map(|it| (&it.code, &it.position)).collect();
                assert!(distinct.len() >= 20, "{} {}", G::SLUG, technique.slug);
                for found in &stored {
                    let (puzzle, study, marks) = opened::<G>(found);
                    let is_drill = drill::is_drill::<G>(&puzzle, &study, &marks, technique);
                    assert!(is_drill, "{} {} {found:?}", G::SLUG, technique.slug);
                }
            }
        }
    }
    registry::each_game(&mut Test);
}

#[test]
fn a_move_is_called_wrong_just_when_the_search_says_so_and_every_use_is_recognised() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let mut verdicts = [0; 3];
            for &technique in G::TECHNIQUES {
                let (puzzle, study, start) =
                    opened::<G>(&drills::stored(G::SLUG, technique.slug)[0]);
                let task = Task { technique, start: &start };
                let judge =
                    |claim| task.judge::<G>(&puzzle, &study, &start, &start.after(&[claim]));
                let is_true = |claim| {
                    let after = start.after(&[claim]);
                    let pars = [&after, &start].map(|marks| G::par(&puzzle, &study, marks));
                    tutor::fit::<G>(&puzzle, &study, &after).unwrap().wrong.is_empty()
                        && (G::PRESSES_ARE_INDEPENDENT || pars[0] < pars[1])
                };
                let mut budget = Budget::new(G::HINT_BUDGET);
                let uses = G::uses(&puzzle, &study, &start, technique, &mut budget);
                let moves: Vec<Change> = uses.into_iter().flat_map(|found| found.moves).collect();
                assert!(moves.iter().all(|&made| is_true(made)), "{} {technique:?}", G::SLUG);
                let all = claims::<G>(&puzzle, &start, technique);
                for claim in all.iter().copied().step_by(all.len().div_ceil(24)).chain([moves[0]]) {
                    let is_use = moves.iter().any(|&made| G::is_same_claim(made, claim));
                    let expected = if is_true(claim) { usize::from(!is_use) } else { 2 };
                    let verdict = match judge(claim).unwrap() {
                        Verdict::Used(_) => 0,
                        Verdict::Other => 1,
                        Verdict::Wrong(..) => 2,
                    };
                    assert_eq!(verdict, expected, "{} {technique:?} {claim:?}", G::SLUG);
                    verdicts[verdict] += 1;
                }
            }
            assert!(verdicts[0] > 0 && verdicts[2] > 0, "{} {verdicts:?}", G::SLUG);
        }
    }
    registry::each_game(&mut Test);
}

#[test]
fn a_new_drill_is_found_and_its_position_has_one_spelling() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let found =
                (0..20).find_map(|seed| drill::find::<G>(G::TECHNIQUES[1], &seed.to_string()));
            let found = found.unwrap();
            let (puzzle, study, marks) = opened::<G>(&found);
            assert!(drill::is_drill::<G>(&puzzle, &study, &marks, G::TECHNIQUES[1]));
            for damaged in ["", "1", "1_w", &(found.position.clone() + "AAAA")] {
                assert_eq!(drill::read_position::<G>(&puzzle, damaged), None, "{damaged}");
            }
        }
    }
    registry::each_game(&mut Test);
}
