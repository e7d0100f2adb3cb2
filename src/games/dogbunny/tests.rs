use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};

use super::Dogbunny;
use super::model::{Puzzle, Setup, SetupError, layout};
use super::solver::grade;
use super::solver::graph::Graph;
use super::solver::measures::{Measures, Survey, WALKS};
use crate::puzzle::command::{Line, Typed, read_line};
use crate::puzzle::generation::{self, PuzzleRequest};
use crate::puzzle::hint::Hint;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Difficulty, Formats, Marks, Rng, Rules, Speech, Tutor, input, testing, tutor};

/// Paths are written `a-b` or, one-way, `a>b`, then their conditions; `!` asks for nobody.
/// The first place of the start and of the goal is the dog's.
fn written(paths: &str, start: &str, goal: &str) -> Value {
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    for path in paths.split(", ") {
        let words: Vec<&str> = path.split(' ').collect();
        let (a, b) = words[0].split_once(['-', '>']).unwrap();
        let somebody: Vec<_> = words[1..].iter().filter(|word| !word.starts_with('!')).collect();
        let nobody: Vec<_> = words[1..].iter().filter_map(|word| word.strip_prefix('!')).collect();
        let two_way = words[0].contains('-');
        edges.push(json!({ "a": a, "b": b, "two_way": two_way, "somebody_at": somebody, "nobody_at": nobody }));
        nodes.extend([a, b]);
    }
    nodes.sort_unstable();
    nodes.dedup();
    let animals = |places: &str| {
        let places: Vec<&str> = places.split(' ').collect();
        json!({ "dog": places[0], "bunnies": places[1..] })
    };
    json!({ "nodes": nodes, "edges": edges, "start": animals(start), "goal": animals(goal) })
}

fn read(json: &Value) -> Puzzle {
    Dogbunny::parse(&json.to_string()).unwrap()
}

fn original() -> Value {
    let paths = "house-bone carrot, house-boat tree, house-tree bone flower, well-carrot !bone, \
                 well-tree, well-flower, bone>boat, flower>boat, carrot>tree";
    written(paths, "tree house boat", "bone carrot carrot")
}

fn facts(puzzle: &Puzzle) -> Value {
    testing::facts(&Dogbunny::analyse(puzzle, &Dogbunny::study(puzzle)))
}

/// Any puzzle at all: 1 to 4 animals, twin paths, and conditions that name a path's own ends.
pub(super) fn random_puzzle(rng: &mut Rng) -> Puzzle {
    let nodes = ["bone", "carrot", "house", "tree", "well"];
    let some =
        |count: usize, rng: &mut Rng| (0..count).map(|_| rng.pick(&nodes)).collect::<Vec<_>>();
    let edges: Vec<Value> = (0..8)
        .map(|_| {
            let a = rng.below(5);
            json!({
                "a": nodes[a], "b": nodes[(a + 1 + rng.below(4)) % 5], "two_way": rng.chance(2, 3),
                "somebody_at": some(rng.below(2), rng), "nobody_at": some(rng.below(4) / 3, rng),
            })
        })
        .collect();
    let dogs = rng.below(3);
    let bunnies = 1 + rng.below(4 - dogs);
    let mut animals = || json!({ "dog": some(dogs, rng), "bunnies": some(bunnies, rng) });
    let positions = json!({ "bone": [0, 0], "carrot": [2, 0], "house": [4, 0], "tree": [1, 1], "well": [3, 1] });
    read(
        &json!({ "nodes": nodes, "edges": edges, "start": animals(), "goal": animals(), "positions": positions }),
    )
}

/// The fewest moves and then the fewest switches, by a plain search that tells animals apart.
fn plain_search(puzzle: &Puzzle, from: &Marks) -> Option<(usize, usize)> {
    let mut best = BTreeMap::from([((from.values().to_vec(), None), (0, 0))]);
    let mut queue: VecDeque<(Vec<u8>, Option<usize>)> = best.keys().cloned().collect();
    while let Some(state) = queue.pop_front() {
        let ((moves, switches), (standing, last)) = (best[&state], &state);
        for (animal, to) in (0..standing.len()).flat_map(|a| puzzle.places().map(move |to| (a, to)))
        {
            if puzzle.way(standing, standing[animal], to).is_some() {
                let mut next = (standing.clone(), Some(animal));
                next.0[animal] = to;
                let cost =
                    (moves + 1, switches + usize::from(last.is_some_and(|last| last != animal)));
                if !best.contains_key(&next) {
                    queue.push_back(next.clone());
                }
                best.entry(next).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
            }
        }
    }
    let is_won = |standing: &Vec<u8>| Dogbunny::is_solved(puzzle, &Marks::new(standing.clone()));
    best.iter().filter(|((standing, _), _)| is_won(standing)).map(|(_, &cost)| cost).min()
}

#[test]
fn the_original_has_its_known_measures_and_a_map_without_crossings() {
    let puzzle = read(&original());
    let facts = facts(&puzzle);
    let keys = ["shortest", "states", "dead", "detours", "switches", "branching", "difficulty"];
    assert_eq!(json!(keys.map(|key| &facts[key])), json!([26, 150, 12, 6, 14, 3.6, "expert"]));
    assert!((5.0..=6.5).contains(&facts["wander"].as_f64().unwrap()));
    assert_eq!(layout::faults(&puzzle.spots, &puzzle.paths), 0);
}

#[test]
fn wander_does_not_depend_on_the_order_of_the_file() {
    let mut reversed = original();
    for list in ["/nodes", "/edges", "/start/bunnies"] {
        reversed.pointer_mut(list).unwrap().as_array_mut().unwrap().reverse();
    }
    assert_eq!(facts(&read(&reversed))["wander"], facts(&read(&original()))["wander"]);
}

#[test]
fn hints_win_in_the_fewest_moves_from_any_position_that_can_be_won() {
    let (mut rng, settings) = (Rng::from_text("hints"), Settings::default());
    let (mut won, mut lost) = (0, 0);
    for _ in 0..120 {
        let puzzle = random_puzzle(&mut rng);
        let (study, graph) = (Dogbunny::study(&puzzle), Graph::of(&puzzle));
        let measures = Survey::new(&puzzle, &graph).map(|survey| survey.measures());
        let expected = plain_search(&puzzle, &Dogbunny::start(&puzzle));
        assert_eq!(measures.map(|measures| (measures.shortest, measures.switches)), expected);
        for _ in 0..3 {
            let marks = testing::random_position::<Dogbunny>(&puzzle, 4, &mut rng);
            let fewest = plain_search(&puzzle, &marks).map(|(moves, _)| moves);
            assert_eq!(study.moves_left(&puzzle, &marks), fewest);
            if let Some(fewest) = fewest {
                let hints = tutor::follow::<Dogbunny>(&puzzle, &study, marks.clone(), &settings);
                assert_eq!(hints.count(), fewest);
                won += 1;
            }
            if fewest.or(expected.map(|(par, _)| par)).is_some() {
                testing::assert_hints_finish::<Dogbunny>(&puzzle, &marks, &settings);
                lost += usize::from(fewest.is_none());
            }
        }
    }
    assert!(won > 100 && lost > 5, "{won} won, {lost} lost");
}

#[test]
fn in_every_position_of_the_original_hints_are_legal_moves_or_say_that_it_is_lost() {
    let (puzzle, settings) = (read(&original()), Settings::default());
    let (study, tree) = (Dogbunny::study(&puzzle), super::Tree::of(&puzzle));
    for node in 0..tree.size() {
        let marks = tree.marks(node);
        assert_eq!(
            Dogbunny::is_lost(&puzzle, &study, &marks, &settings),
            tree.moves_left(node).is_none()
        );
        let hints: Vec<_> = tutor::follow::<Dogbunny>(&puzzle, &study, marks, &settings).collect();
        let Some(fewest) = tree.moves_left(node) else {
            assert_eq!(hints[0].1.technique.name, "A dead end");
            continue;
        };
        assert_eq!(hints.len(), fewest);
        for (marks, hint) in hints {
            assert!(
                puzzle.steps(marks.values()).iter().any(|step| hint.changes == [step.change()])
            );
        }
    }
}

#[test]
fn a_hint_gives_its_purpose() {
    let first = |paths, start| -> Hint {
        let puzzle = read(&written(paths, start, "bone carrot"));
        tutor::walkthrough::<Dogbunny>(&puzzle, &Dogbunny::study(&puzzle)).remove(0).1
    };
    for (paths, start, slug, words) in [
        ("house-bone, tree-carrot", "house tree", "home", "That is its goal"),
        (
            "house-bone well, tree-well, well-carrot",
            "house tree",
            "hold",
            "Standing there opens the path from the house to the bone for the dog.",
        ),
        (
            "house-carrot !well, well-tree, tree-bone carrot",
            "well house",
            "clear",
            "leave the well, which must be empty",
        ),
        (
            "flower-house, house-carrot, tree-bone flower",
            "tree house",
            "detour",
            "away from its goal",
        ),
        (
            "flower-house, house>carrot, tree-bone flower",
            "tree house",
            "traps",
            "Do not move the bunny to the carrot",
        ),
        (
            "house-well, well-bone boat, tree-boat, boat-carrot bone",
            "house tree",
            "backward",
            "bound for the bone",
        ),
    ] {
        let hint = first(paths, start);
        assert!(hint.technique.slug == slug && hint.reason.contains(words), "{hint:?}");
    }
}

#[test]
fn generated_puzzles_meet_their_grade_with_nothing_idle_and_nothing_crossed() {
    use Difficulty::*;
    for (size, wanted) in
        [(5, Easy), (10, Easy), (5, Medium), (9, Medium), (7, Hard), (10, Hard), (8, Expert)]
    {
        let puzzle =
            testing::generated::<Dogbunny>(&PuzzleRequest::new(&size.to_string(), wanted), "test");
        let graph = Graph::of(&puzzle);
        let (survey, thresholds) =
            (Survey::new(&puzzle, &graph).unwrap(), grade::Thresholds::of(wanted));
        assert_eq!(
            thresholds.miss(&survey.measures()) + thresholds.wander_miss(survey.wander(WALKS)),
            0.0
        );
        let report = Dogbunny::analyse(&puzzle, &Dogbunny::study(&puzzle));
        assert!(
            testing::facts(&report)["difficulty"] == wanted.name() && report.warnings.is_empty(),
            "{report:?}"
        );
        assert_eq!((puzzle.names.len(), puzzle.paths.len()), (size, size + 2));
        assert!(puzzle.paths.iter().filter(|path| path.is_conditional()).count() <= 5);
        assert!(puzzle.paths.iter().all(|path| path.conditions().all(|c| !path.touches(c.place))));
        testing::assert_round_trips::<Dogbunny>(&puzzle);
    }
}

#[test]
fn a_seed_gives_the_same_puzzle_for_ever() {
    let puzzle = testing::generated::<Dogbunny>(&PuzzleRequest::new("7", Difficulty::Medium), "0");
    assert_eq!(Dogbunny::encode(&puzzle).unwrap(), "1cAAzRWAqIKUIyRYEZqUEyIKkRPWxFJFZFsElClUFjAA");
}

#[test]
fn an_order_that_cannot_be_filled_names_those_that_can() {
    let refusal = |size, grade| {
        generation::recipe::<Dogbunny>(&PuzzleRequest::new(size, grade)).err().unwrap().message
    };
    assert!(refusal("5", Difficulty::Expert).contains("7 to 10 places"));
    assert!(refusal("13", Difficulty::Easy).contains("from 5 to 10"));
}

#[test]
fn a_puzzle_that_meets_no_grade_takes_the_nearest() {
    let long =
        Measures { shortest: 45, states: 200, dead: 0, detours: 9, switches: 20, branching: 3.8 };
    let tiny = Measures { shortest: 3, detours: 0, switches: 1, branching: 2.0, ..long };
    assert_eq!(
        [grade::grade(&long, 6.0), grade::grade(&tiny, 1.0)],
        [Difficulty::Expert, Difficulty::Easy]
    );
}

#[test]
fn a_puzzle_that_cannot_be_won_is_all_dead_and_has_no_hint() {
    let puzzle = read(&written("bone>house, house-carrot", "house house", "bone carrot"));
    let (facts, study) = (facts(&puzzle), Dogbunny::study(&puzzle));
    assert_eq!(json!([facts["shortest"], facts["states"], facts["dead"]]), json!([null, 4, 4]));
    assert!(tutor::walkthrough::<Dogbunny>(&puzzle, &study).is_empty());
}

#[test]
fn a_faulty_puzzle_is_refused_with_its_cause() {
    let thirteen: Vec<usize> = (0..13).collect();
    for (pointer, value, message) in [
        ("/edges/1/b", json!("moon"), "Path 2 names “moon”, an unknown place."),
        ("/edges/0/nobody_at", json!(["moon"]), "A condition of path 1 names “moon”"),
        ("/edges/0/b", json!("house"), "Path 1 leads from “house” to itself."),
        ("/edges/2/two_way", json!("yes"), "“two_way” of path 3 must be true or false."),
        ("/goal", json!(null), "The goal is missing"),
        ("/goal/bunnies", json!(["carrot"]), "The bunnies need one goal each"),
        ("/start/dog", json!(["tree", "tree", "tree"]), "5 animals; it needs from 1 to 4"),
        ("/nodes", json!(thirteen), "13 places; it needs from 1 to 12"),
        ("/nodes/1", json!("boat"), "Two places are called “boat”."),
        ("/nodes/1", json!("a\u{1b}[2J"), "Place 2 needs a name"),
    ] {
        let mut json = original();
        *json.pointer_mut(pointer).unwrap() = value;
        let error = input::read::<Dogbunny>(&json.to_string()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn positions_are_kept_however_their_numbers_are_spelled() {
    let mut json = written("bone-tree", "tree", "bone");
    json["positions"] = json!({ "bone": [4.0, "3"], "tree": [0, 0] });
    json["start"]["dog"] = json!(" tree ");
    assert_eq!(Dogbunny::to_json(&read(&json))["positions"]["bone"], json!([4, 3]));
}

#[test]
fn places_that_an_author_puts_on_top_of_each_other_are_refused() {
    let setup = Setup {
        places: vec!["bone".into(), "tree".into()],
        spots: vec![layout::Spot { col: 0, row: 0 }, layout::Spot { col: 1, row: 0 }],
        start: [vec!["tree".into()], vec![]],
        goal: [vec!["bone".into()], vec![]],
        ..Setup::default()
    };
    assert_eq!(Puzzle::new(&setup).unwrap_err(), SetupError::Crowded("bone".into(), "tree".into()));
}

/// What the site would say to a line typed at the start.
fn reply(puzzle: &Puzzle, line: &str) -> String {
    let (marks, settings) = (Dogbunny::start(puzzle), Settings::default());
    match read_line::<Dogbunny>(puzzle, &marks, line, &settings) {
        Ok(Line::Typed(Typed::Move(made))) => {
            Dogbunny::describe(puzzle, &marks, &marks.after(&made), &settings)
        }
        Ok(Line::Typed(Typed::Question(asked))) => {
            Dogbunny::reply(puzzle, &marks, &asked, &settings).unwrap()
        }
        Ok(other) => format!("{other:?}"),
        Err(misread) => misread.0,
    }
}

#[test]
fn typed_lines_move_ask_and_explain_their_slips() {
    let puzzle = read(&original());
    for (line, start) in [
        ("Bunny house boat", "Moved bunny from house to boat."),
        ("to the boat from the house bunny", "Moved bunny from house to boat."),
        ("tree-well", "Moved dog from tree to well. Closed: house to boat."),
        (
            "dog well carrot",
            "Moved dog from tree to carrot. Opened: house to bone. Closed: house to boat.",
        ),
        (
            "bunny house bone",
            "The path between the house and the bone is closed: it needs somebody at the carrot.",
        ),
        ("dog carrot", "That is the wrong way along the one-way path from the carrot to the tree."),
        ("dog boat", "No path joins the tree and the boat."),
        ("bunny from well to tree", "No bunny is at the well."),
        ("dog wlel", "“wlel” is not a word here. Did you mean “well”?"),
        (
            "who is where?",
            "You have the dog at the tree and the two bunnies at the boat and the house.",
        ),
        (
            "why well carrot",
            "The path between the well and the carrot is open while there is nobody at the bone.",
        ),
        ("tree", "At the tree: a dog."),
    ] {
        assert!(reply(&puzzle, line).starts_with(start), "{line}: {}", reply(&puzzle, line));
    }
    let either = read(&written(
        "house-carrot, tree-carrot, bone-tree",
        "bone house tree",
        "bone carrot carrot",
    ));
    assert!(
        reply(&either, "bunny carrot").starts_with("Which bunny? Type “bunny house carrot” or")
    );
}

#[test]
fn an_authors_own_names_play_but_have_no_code() {
    let json = written("Paris-Rome", "Paris", "Rome").to_string().replace("Rome", "New York");
    let puzzle = Dogbunny::parse(&json).unwrap();
    assert_eq!(reply(&puzzle, "dog new york"), "Moved dog from Paris to New York.");
    assert_eq!((Dogbunny::encode(&puzzle), &facts(&puzzle)["shortest"]), (None, &json!(1)));
}

#[test]
fn damage_causes_no_panic() {
    testing::assert_survives_bad_input::<Dogbunny>(&read(&original()), 300);
}
