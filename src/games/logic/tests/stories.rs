//! Themes with a scale: their stories, their sentences and their typed amounts.

use super::playing::typed;
use super::reading::largest;
use crate::games::logic::Logic;
use crate::games::logic::model::clue::{Clue, Kind};
use crate::games::logic::model::item::{Item, ORDERED};
use crate::games::logic::model::position::Mark;
use crate::games::logic::model::theme::{Pick, THEMES, ThemeSelection};
use crate::games::logic::model::{Puzzle, Setup};
use crate::puzzle::generation::PuzzleRequest;

use crate::puzzle::{Difficulty, Rng, Rules, Speech, Tutor, short_hash, testing};

fn theme(title: &str) -> usize {
    THEMES.iter().position(|theme| theme.title == title).unwrap()
}

/// A theme's stories and answers, and a few hundred clues that use all of its sentences.
fn all_words(theme: usize) -> String {
    let mut text = String::new();
    for category in 2..6 {
        let picks = [1, category].map(|category| Pick { category, items: (0..6).collect() });
        let categories = ThemeSelection::new(theme, 6, picks.into()).unwrap().categories();
        let (puzzle, mut rng) =
            (Puzzle::new(&Setup::of(categories, &[])).unwrap(), Rng::from_text("words"));
        text += &(puzzle.story() + puzzle.mystery().map_or("", |(mystery, ..)| &mystery.answer));
        let mut items: Vec<Item> = puzzle.size().all().iter().collect();
        for kind in Kind::ALL.repeat(16) {
            rng.shuffle(&mut items);
            let arity = kind.arity().unwrap_or(2 + rng.below(5));
            text += &puzzle
                .sentence(&Clue::new(kind, &items[..arity], 1 + rng.below(5) as u8).unwrap());
        }
    }
    text
}

/// If this fails, a released daily reads otherwise. Add a theme, a category or an edition of the
/// sentences instead.
#[test]
fn released_themes_keep_their_words() {
    let hashes =
        [0..12, 12..36].map(|themes| short_hash(themes.map(all_words).collect::<String>()));
    assert_eq!(hashes, [1_184_657_313, 3_354_617_630]);
}

#[test]
fn each_kind_of_clue_has_several_sentences_with_the_same_meaning() {
    let puzzle = largest(theme("Going, Going, Gone"), &[]);
    let said = |kind, n| {
        let pairs = (0..6).flat_map(|a| (0..6).map(move |b| [Item::new(1, a), Item::new(2, b)]));
        let mut said: Vec<String> = (pairs.map(|[a, b]| {
            let sentence = puzzle.sentence(&Clue::new(kind, &[a, b], n).unwrap()).to_lowercase();
            let [a, b] = [a, b].map(|item| puzzle.subject(item).to_lowercase());
            sentence.replace(&a, "A").replace(&b, "B").replace(" bid ", " paid ")
        }))
        .collect();
        said.sort();
        said.dedup();
        said
    };
    assert_eq!(said(Kind::Before, 0), ["A paid less than B.", "B paid more than A."]);
    assert_eq!(
        said(Kind::Offset, 2),
        [
            "A paid exactly £20 less than B.",
            "A paid £20 less than B.",
            "B paid exactly £20 more than A.",
            "B paid £20 more than A."
        ]
    );
    assert_eq!(said(Kind::Distance, 1).len(), 3);
}

#[test]
fn every_plain_clue_can_be_typed_back() {
    for theme in (0..THEMES.len()).filter(|&theme| THEMES[theme].scale().is_some()) {
        let puzzle = largest(theme, &[]);
        let size = puzzle.size();
        // Every 29th cell meets each grid, and each way to word a yes and a cross.
        for (a, b) in size.cells().skip(theme).step_by(29) {
            for (clue, mark) in
                [(Clue::Same(a, b), Mark::Yes), (Clue::AllDifferent(vec![a, b]), Mark::No)]
            {
                let (line, change) = (puzzle.sentence(&clue), mark.at(size.slot(a, b).unwrap()));
                assert_eq!(typed(&puzzle, &line), Logic::start(&puzzle).after(&[change]), "{line}");
            }
        }
    }
}

#[test]
fn an_amount_is_typed_in_many_ways() {
    for (title, rank, spellings) in [
        ("Overdue", 2, &["£4", "4", "4 pounds", "four pounds", "4 quid"][..]),
        ("The Jumble Sale", 0, &["20p", "20", "20 p", "twenty pence"]),
        (
            "The Village Show",
            5,
            &["9:30", "9.30", "930", "9:30am", "nine thirty", "half past nine"],
        ),
        ("The Village Show", 4, &["9:00", "9", "9 am", "nine o’clock"]),
        ("The Snail Derby", 1, &["25 cm", "25cm", "25", "twenty-five centimetres"]),
        ("A Year of Weddings", 4, &["May", "in May"]),
        ("Moonbase Marmalade", 2, &["Wednesday", "wed"]),
        ("The Band That Split", 1, &["1973", "year 1973"]),
    ] {
        let puzzle = largest(theme(title), &[]);
        let (name, amount) = (Item::new(1, 0), Item::new(ORDERED, rank));
        let change = Mark::Yes.at(puzzle.size().slot(name, amount).unwrap());
        for spelling in spellings {
            let line = format!("{} is {spelling}", puzzle.label(name));
            assert_eq!(typed(&puzzle, &line), Logic::start(&puzzle).after(&[change]), "{line}");
        }
    }
}

#[test]
fn a_new_puzzle_asks_a_question_that_only_its_solution_answers() {
    for seed in 0..20 {
        let request = PuzzleRequest::new("4x4", Difficulty::Medium);
        let puzzle = testing::generated::<Logic>(&request, &seed.to_string());
        let (mystery, asked, names) = puzzle.mystery().unwrap();
        assert!(puzzle.story().ends_with(&format!("{} {}", mystery.story, mystery.question)));
        let (study, start) = (Logic::study(&puzzle), Logic::start(&puzzle));
        let rank = study.examples[0];
        let name =
            puzzle.size().category(names).iter().find(|&it| rank[it] == rank[asked]).unwrap();
        assert!(!puzzle.clues().contains(&Clue::Same(name, asked)));
        let solved = Logic::solution(&puzzle, &study, &start).unwrap();
        assert!(Logic::conclusion(&puzzle, &solved).unwrap().starts_with(puzzle.label(name)));
        assert_eq!(Logic::conclusion(&puzzle, &start), None);
    }
}
