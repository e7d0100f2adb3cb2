//! Tests that run through several parts of the game.

use std::collections::BTreeSet;

use super::generator::wiring;
use super::model::{Mode, Puzzle, Setup, tile};
use super::rules::TileState;
use super::solver::counter;
use super::solver::deduction::{Deducer, Rule};
use super::*;
use crate::puzzle::command::{Line, Typed, read_line};
use crate::puzzle::generation::{self, Field, PuzzleRequest};
use crate::puzzle::hint::{Hint, MISTAKE, PEEK};
use crate::puzzle::settings::Settings;
use crate::puzzle::testing::*;
use crate::puzzle::{
    Difficulty, Formats, Generator, Marks, Rng, Rules, Slot, Speech, Tutor, tutor,
};

const MODES: [&str; 3] = ["bounded", "torus", "classic"];

/// The tutorial's board, scrambled.
const PATH: &str = "╷│┘/┘│┌/┐│╵";

pub fn board(text: &str) -> Puzzle {
    Network::parse(text).unwrap()
}

fn order(size: &str, mode: &str, difficulty: Option<Difficulty>) -> PuzzleRequest {
    PuzzleRequest {
        size: Some(size.to_owned()),
        mode: Some(mode.to_owned()),
        difficulty,
        ..PuzzleRequest::default()
    }
}

/// What a typed line leads to from `marks`: a position, or the sentence said instead.
fn type_line(puzzle: &Puzzle, marks: &Marks, line: &str) -> Result<Marks, String> {
    let settings = Settings::default();
    match read_line::<Network>(puzzle, marks, line, &settings).map_err(|misread| misread.0)? {
        Line::Typed(Typed::Move(changes)) => Ok(marks.after(&changes)),
        Line::Typed(Typed::Question(question)) => {
            Err(Network::reply(puzzle, marks, &question, &settings).unwrap())
        }
        other => panic!("{other:?}"),
    }
}

fn position(puzzle: &Puzzle, line: &str) -> Marks {
    type_line(puzzle, &Network::start(puzzle), line).unwrap()
}

fn hint_at(puzzle: &Puzzle, marks: &Marks) -> Hint {
    Network::hint(puzzle, &Network::study(puzzle), marks, &Settings::default()).unwrap()
}

/// Each grade in each mode, on boards of a daily's size.
fn samples(seeds: usize) -> impl Iterator<Item = (PuzzleRequest, Puzzle)> {
    let orders = MODES.into_iter().flat_map(|mode| {
        Difficulty::ALL.into_iter().map(move |grade| order("7x6", mode, Some(grade)))
    });
    orders.flat_map(move |order| {
        (0..seeds).map(move |seed| (order.clone(), generated::<Network>(&order, &seed.to_string())))
    })
}

mod generating {
    use super::*;

    fn assert_keeps_its_promises(order: &PuzzleRequest, puzzle: &Puzzle) {
        let study = Network::study(puzzle);
        let grade = Network::grade(&study).expect("no guess");
        assert!(study.count.is_unique(), "{order:?}");
        assert_eq!(order.difficulty.unwrap_or(grade), grade, "{order:?}");
        assert!(Network::shape(puzzle).ends_with(order.mode.as_deref().unwrap()));
        let start = Network::start(puzzle);
        assert!(!Network::is_solved(puzzle, &start));
        assert!(Network::is_solved(puzzle, &Network::solution(puzzle, &study, &start).unwrap()));
        let is_classic = puzzle.mode() == Mode::Classic;
        assert_eq!((0..puzzle.area()).any(|tile| puzzle.is_fixed(tile)), is_classic);
        assert_eq!(counter::pipe_ends(puzzle) > 2 * (puzzle.area() - 1), is_classic);
        assert_round_trips::<Network>(puzzle);
    }

    #[test]
    fn every_grade_of_every_mode_keeps_the_promises() {
        samples(3).for_each(|(order, puzzle)| assert_keeps_its_promises(&order, &puzzle));
    }

    #[test]
    fn so_does_every_size() {
        for mode in MODES {
            for size in ["2", "2x26", "3", "26x3", "4x9", "13x11", "26"] {
                for grade in [None, Some(Difficulty::Easy)] {
                    let order = order(size, mode, grade);
                    if !(mode == "torus" && ["2", "2x26"].contains(&size)) {
                        assert_keeps_its_promises(&order, &generated::<Network>(&order, "size"));
                    }
                }
            }
        }
    }

    #[test]
    fn so_do_the_smallest_boards_offered_for_a_grade() {
        use Difficulty::*;
        for (size, mode, grade) in [
            ("3x5", "bounded", Medium),
            ("4x5", "bounded", Hard),
            ("4x5", "bounded", Expert),
            ("3x3", "torus", Medium),
            ("3x3", "torus", Hard),
            ("3x4", "torus", Expert),
            ("4x5", "classic", Medium),
            ("4x5", "classic", Hard),
            ("5x5", "classic", Expert),
        ] {
            let order = order(size, mode, Some(grade));
            assert_keeps_its_promises(&order, &generated::<Network>(&order, "small"));
        }
    }

    #[test]
    fn a_seed_gives_the_same_board_for_ever() {
        let code = |mode| {
            let order = order("5", mode, Some(Difficulty::Medium));
            Network::encode(&generated::<Network>(&order, "golden")).unwrap()
        };
        assert_eq!(
            MODES.map(code),
            [
                "1KUGZTRnRayiWRRz9ibmQ",
                "1KWWISGQEJGcEUGiYaaRGWaOCEaIOAA",
                "1KVmNUhmFk1bltcJTmpM2KDIQ"
            ]
        );
    }

    #[test]
    fn dailies_grow_at_weekends_and_each_weekday_meets_every_mode() {
        for weekday in 0..7 {
            let orders = [0, 1, 2].map(|week| Network::daily_request(weekday, week));
            assert_eq!(orders.iter().map(|order| &order.mode).collect::<BTreeSet<_>>().len(), 3);
            for order in orders {
                let grid = generated::<Network>(&order, "daily").grid();
                assert!(grid.rows.max(grid.cols) <= if weekday < 5 { 8 } else { 11 });
            }
        }
    }

    #[test]
    fn a_bad_order_names_its_field_and_what_would_do() {
        for (order, field, expected) in [
            (order("big", "bounded", None), Field::Size, "such as 7 or 13x11"),
            (order("27x5", "bounded", None), Field::Size, "The width is 27"),
            (order("5x1", "classic", None), Field::Size, "The height is 1"),
            (order("2", "torus", None), Field::Size, "at least 3"),
            (order("5", "donut", None), Field::Mode, "classic, bounded or torus"),
            (order("4", "bounded", Some(Difficulty::Hard)), Field::Difficulty, "easy or medium"),
        ] {
            let error = generation::recipe::<Network>(&order).unwrap_err();
            assert!(error.field == field && error.message.contains(expected), "{error:?}");
        }
        let spelled = generated::<Network>(&order(" 10 × 8 ", "Torus", None), "1");
        assert_eq!(Network::shape(&spelled), "10×8 torus");
    }
}

mod deducing {
    use super::*;

    /// Random boards, ambiguous ones among them: whatever deduction drops is in no solution.
    #[test]
    fn deduction_and_the_counter_agree() {
        let mut rng = Rng::from_text("agree");
        let mut ambiguous = 0;
        for round in 0..150 {
            let grid = Grid { rows: 5, cols: 6, wrap: round % 2 == 0 };
            let (tiles, loops) = (vec![Sides::NONE; 30], round % 3 == 0);
            let mut puzzle = Puzzle::new(Setup { grid, tiles, loops, ..Setup::default() }).unwrap();
            assert!(wiring::grow_tree(&mut puzzle, &mut rng));
            assert_eq!(wiring::add_loops(&mut puzzle, 3 * usize::from(loops), &mut rng), loops);
            let deducer = Deducer::solve(&puzzle, Difficulty::Expert);
            let count = |ways| {
                let mut budget = crate::puzzle::budget::Budget::new(1 << 24);
                counter::search(&puzzle, ways, 1000, &mut budget).count
            };
            let all = count(puzzle.ways());
            assert_eq!(count((0..30).map(|tile| deducer.ways(tile)).collect()), all);
            assert!(all.found > 0 && (all.is_unique() || !deducer.is_finished()));
            ambiguous += usize::from(all.found > 1);
        }
        assert!(ambiguous > 10);
    }

    #[test]
    fn a_board_with_no_solution_is_not_finished_and_gets_no_hint() {
        for text in ["╶─┐/┌┴┘/└─╴", "┌┬┐/│╵│/└─┘", "··/··", "╶╴/╶╴"]
        {
            let puzzle = board(text);
            let (study, start) = (Network::study(&puzzle), Network::start(&puzzle));
            let report = Network::analyse(&puzzle, &study);
            assert_eq!(
                (
                    &crate::puzzle::testing::facts(&report)["solutions"],
                    &crate::puzzle::testing::facts(&report)["logical"]
                ),
                (&0.into(), &false.into())
            );
            assert!(report.warnings.iter().any(|warning| warning.contains("pipe ends")), "{text}");
            assert!(Network::hint(&puzzle, &study, &start, &Settings::default()).is_none());
        }
    }

    #[test]
    fn par_counts_each_tile_by_its_shortest_turn() {
        // Three of the elbows need a half turn, and the other six tiles a quarter.
        let puzzle = board(PATH);
        let study = Network::study(&puzzle);
        assert_eq!(Network::par(&puzzle, &study, &Network::start(&puzzle)), Some(12));
    }

    #[test]
    fn the_loop_technique_is_never_used_in_classic() {
        for (_, puzzle) in samples(1).filter(|(_, puzzle)| puzzle.allows_loops()) {
            let deducer = Deducer::solve(&puzzle, Difficulty::Expert);
            assert!(deducer.log().iter().all(|step| step.rule != Rule::Loop));
        }
    }
}

mod hinting {
    use super::*;

    const TWO_SOLUTIONS: &str = "╷┐╷╷/┌┤├┘/╵├┴╴/╶┴─╴";

    #[test]
    fn hints_solve_every_board_soundly_and_use_every_technique() {
        let mut used = BTreeSet::new();
        for (order, puzzle) in samples(2) {
            let study = Network::study(&puzzle);
            let mut end = Network::start(&puzzle);
            for (marks, hint) in tutor::walkthrough::<Network>(&puzzle, &study) {
                end = marks.after(&hint.changes);
                assert_eq!(Network::review(&puzzle, &study, &end).wrong, [], "{hint:?}");
                assert!(hint.changes.iter().all(|change| TileState::of(change.to).locked));
                let rank = Network::TECHNIQUES.iter().position(|&known| known == hint.technique);
                let hardest = [2, 4, 6, 7][order.difficulty.unwrap() as usize];
                assert!(rank.unwrap() <= hardest, "{order:?} {hint:?}");
                used.insert(hint.technique.slug);
            }
            assert!(Network::is_solved(&puzzle, &end));
        }
        assert_eq!(used.len(), Network::TECHNIQUES.len(), "{used:?}");
    }

    #[test]
    fn hints_finish_from_any_position() {
        let mut rng = Rng::from_text("positions");
        for puzzle in samples(1).map(|(_, puzzle)| puzzle).chain([board(TWO_SOLUTIONS)]) {
            for slots in [4, 60] {
                let marks = random_position::<Network>(&puzzle, slots, &mut rng);
                assert_hints_finish::<Network>(&puzzle, &marks, &Settings::default());
            }
        }
    }

    #[test]
    fn a_wrong_lock_comes_first_and_a_wrong_turn_is_not_judged() {
        let puzzle = board(PATH);
        let study = Network::study(&puzzle);
        let marks = position(&puzzle, "lock b1, a1 east lock, c3 north");
        let hint = hint_at(&puzzle, &marks);
        assert_eq!(hint.technique, &MISTAKE);
        assert!(hint.reason.contains("runs into the border on the north"), "{hint:?}");
        let review = Network::review(&puzzle, &study, &marks);
        assert_eq!(review.verdict, "1 of your 2 locked tiles is wrong.");
        assert_eq!(review.wrong, [Slot(1)]);
        let mended = Network::review(&puzzle, &study, &marks.after(&hint.changes));
        assert_eq!(mended.verdict, "Your locked tile is right.");
    }

    #[test]
    fn a_hint_states_and_locks_the_unmarked_steps_that_it_rests_on() {
        let puzzle = board("╶─┐/┌│┘/└─╴");
        let hint = hint_at(&puzzle, &Network::start(&puzzle));
        assert_eq!(
            hint.reason,
            "The straight at B1 has the border to the north. So it must point east and west. It \
             does already, so lock it. The straight at B2 gets no pipe from B1. So it must point \
             east and west."
        );
        assert_eq!(hint.changes.iter().map(|change| change.slot.0).collect::<Vec<_>>(), [4, 1]);
    }

    #[test]
    fn with_two_solutions_either_is_accepted_and_a_peek_says_what_it_is() {
        let puzzle = board(TWO_SOLUTIONS);
        let study = Network::study(&puzzle);
        assert_eq!(
            (study.count.found, Network::par(&puzzle, &study, &Network::start(&puzzle))),
            (2, None)
        );
        let steps = tutor::walkthrough::<Network>(&puzzle, &study);
        let (marks, peek) = steps.iter().find(|(_, hint)| hint.technique == &PEEK).unwrap();
        assert!(peek.reason.starts_with("This board has several solutions"));
        let tile = peek.changes[0].slot.0;
        let accepted = tile::Ways::turns_of(puzzle.tiles()[tile]).iter().filter(|&way| {
            let locked = marks.after(&[puzzle.pointed(marks, tile, way).with_lock(true).at(tile)]);
            Network::review(&puzzle, &study, &locked).wrong.is_empty()
        });
        assert_eq!(accepted.count(), 2);
    }
}

mod speaking {
    use super::*;

    #[test]
    fn a_label_says_what_the_picture_shows() {
        let mut puzzle = board("┌┐╷╷/└┘│╵/╶─┘│");
        puzzle.fix(2);
        puzzle.build_wall(11, Side::West);
        let marks = position(&puzzle, "lock a1 c3");
        let view = Seen::new(&puzzle, &marks);
        assert_eq!(
            [0, 2, 6, 11].map(|tile| view.features(tile)),
            [
                "elbow, east and south, unpowered, in a loop, sealed off, locked",
                "end, south, powered, sealed off, fixed",
                "straight, north and south, server, sealed off",
                "straight, north and south, unpowered, all loose, wall west",
            ]
        );
    }

    #[test]
    fn a_move_says_what_changed_and_warns_of_loops_and_islands() {
        let (puzzle, settings) = (board("┌┬╴/└┐│/╵╷│"), Settings::default());
        let start = Network::start(&puzzle);
        let said = |line| Network::describe(&puzzle, &start, &position(&puzzle, line), &settings);
        assert_eq!(said("a3"), "A3 now points east. It turned right by a quarter.");
        assert_eq!(said("lock a1"), "Locked A1, pointing east and south.");
        assert_eq!(
            said("a3 e, b3 w"),
            "A3 now points east. It turned right by a quarter. B3 now points west. It turned right by a quarter. Sealed off: A3 and B3."
        );
        assert!(
            said("b2").starts_with("B2 now points north and west. It turned right by a quarter. Loop through A1, B1, A2 and B2.")
        );
        assert_eq!(said("c1-c3"), "Turned C1, C2 and C3 right.");
        assert_eq!(Network::progress(&puzzle, &start, &settings), "5 of 9 tiles powered.");
    }

    #[test]
    fn a_move_can_be_typed_in_many_ways() {
        let puzzle = board("┌┬┐/│╵│/└─┘");
        for (value, lines) in [
            (1, &["b1", "1B right", "turn b1 clockwise", "b1 not east", "b1 nsw"][..]),
            (2, &["half b1", "b1, b1", "b1 b1", "point b1 north east and west"]),
            (3, &["left b1", "b1 north-east south"]),
            (7, &["lock b1 left", "b1 left; lock b1", "lock b1, unlock b1 l, x b1"]),
            (0, &["lock b1, b1 esw, unlock all"]),
        ] {
            lines.iter().for_each(|line| assert_eq!(position(&puzzle, line)[1], value, "{line}"));
        }
    }

    #[test]
    fn questions_are_answered_and_slips_are_explained() {
        let puzzle = board(PATH);
        for (line, expected) in [
            ("read b2", "B2: straight, north and south, server."),
            ("around a1", "North, the border. East, B1: straight"),
            ("read row 3", "A3 elbow south west; B3 straight north south, powered;"),
            ("col c", "C1 elbow"),
            ("loose ends", "powered first: B1 north; B3 south; C1"),
            ("powered", "3 tiles powered: B1, B2 and B3."),
            ("where is the server?", "The server is at B2."),
            ("loops", "No tile is in a loop."),
            ("a1, c1 nroth", "Did you mean “north”?"),
            ("c1 north", "could point “north east” or “north west”"),
            ("b1 north east", "cannot lie that way"),
            ("lock a1, a1", "A1 is locked."),
            ("a1 left north", "both a turn and a direction"),
            ("lock", "needs a tile"),
            ("lock powered", "needs tiles by name"),
            ("row 4", "Use 1 to 3"),
            ("d1", "off the board"),
        ] {
            let said = type_line(&puzzle, &Network::start(&puzzle), line).unwrap_err();
            assert!(said.contains(expected), "{line}: {said}");
        }
    }

    #[test]
    fn damaged_input_never_panics() {
        for mode in MODES {
            let order = order("5", mode, Some(Difficulty::Easy));
            assert_survives_bad_input::<Network>(&generated::<Network>(&order, "damage"), 150);
        }
    }
}
