use super::*;
use crate::games::logic::Logic;
use crate::games::logic::model::clue::Kind;
use crate::games::logic::model::item::{Item, Size};
use crate::games::logic::model::theme::{THEMES, ThemeSelection};
use crate::games::logic::report::analyse;
use crate::puzzle::{Rng, Tutor, input};

const LIGHTHOUSE: &str = include_str!("../../../../fuzzing/prose/lighthouse.txt");
const STREET: &str = include_str!("../../../../fuzzing/prose/street.txt");
const UNLISTED: &str = include_str!("../../../../fuzzing/prose/unlisted.txt");

/// "offset1 Ann|Bo; same Bo|dog".
fn outline(puzzle: &Puzzle) -> String {
    let clue = |clue: &Clue| {
        let labels: Vec<&str> = clue.items().into_iter().map(|item| puzzle.label(item)).collect();
        let n = clue.n().map_or(String::new(), |n| n.to_string());
        format!("{}{n} {}", clue.kind().name(), labels.join("|"))
    };
    puzzle.clues().iter().map(clue).collect::<Vec<_>>().join("; ")
}

fn answer(text: &str) -> String {
    let puzzle = input::read::<Logic>(text).unwrap();
    let analysis = analyse(&puzzle, &Logic::study(&puzzle));
    let rows = analysis.findings.solution.unwrap_or_else(|| panic!("{:?}", analysis.warnings));
    rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}

fn warnings(text: &str) -> String {
    input::read_with_warnings::<Logic>(text).unwrap().warnings.join(" ")
}

#[test]
fn each_sentence_of_the_table_is_read_as_it_says_or_refused() {
    let table = include_str!("../../../../../tests/cases/prose-clues.txt");
    let mut wrong = Vec::new();
    for section in table.split("\n\n") {
        let head: Vec<&str> = section.lines().filter_map(|line| line.strip_prefix("= ")).collect();
        for (sentence, expected) in section.lines().filter_map(|line| line.split_once(" => ")) {
            let reading = read(&format!("{}\n1. {sentence}", head.join("\n"))).unwrap();
            let found = reading.whole(&mut Vec::new()).map(|puzzle| outline(&puzzle));
            if found.as_deref().unwrap_or("refused") != expected {
                wrong.push(format!("{sentence} => {found:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_ordered_category_is_found_and_sorted() {
    assert_eq!(
        answer(LIGHTHOUSE),
        "60 feet Quist 1871 / 75 feet Mrs. Oduya 1902 / 90 feet Rhee 1934 / 105 feet Pell 1880"
    );
    assert!(read(LIGHTHOUSE).unwrap().puzzle.own_story().starts_with("Four lighthouses were"));
}

#[test]
fn positions_are_supplied_and_namesakes_told_apart() {
    assert_eq!(answer(STREET), "1 Kit Mo star fruit / 2 Joss Lev figs / 3 Ida Kit cherries");
    assert_eq!(warnings(STREET), "");
}

#[test]
fn categories_are_gathered_from_the_clues_and_the_question() {
    const ANSWER: &str =
        "1 Finn grey llama cider / 2 Peruvian white goats Cocoa / 3 Greek brown parrot iced tea";
    assert_eq!(answer(UNLISTED), ANSWER);
    let lists = "person: Finn, Peruvian, Greek\ncolour: grey, white, brown\npet: goats, parrot\n\
        drink: Cocoa, iced tea\n";
    assert_eq!(answer(&format!("{lists}{UNLISTED}")), ANSWER);
    assert!(warnings(&format!("{lists}{UNLISTED}")).contains("“llama” is only in a question"));
}

#[test]
fn lists_are_read_in_the_usual_layouts() {
    for text in [
        "Names: Ann, Bo and Cy\nPets: cat, dog, and fish.\n\nAnn has the cat. Bo has the dog.",
        "**Names**\n- Ann\n- Bo\n- Cy\n\n**Pets:**\n* cat\n* dog\n* fish\n\n- Ann has the cat\n- Bo has the dog",
        "Names\r\nAnn\r\nBo\r\nCy\r\n\r\nPets\r\ncat\r\ndog\r\nfish\r\n\r\nClues\r\n1) Ann has the\r\ncat.\r\n2) Bo has the dog.",
        "Names\tAnn\tBo\tCy\nPets\tcat\tdog\tfish\nClue 1: Ann has the cat. 2. Bo has the dog.",
        "Three met. The names are Ann, Bo and Cy.\nPets = [cat; dog; fish]\n(1) Ann has the cat.\n(2) Bo has the dog.",
        "| Names | Pets |\n|---|---|\n| Ann | dog |\n| Bo | fish |\n| Cy | cat |\na) Ann has the cat.\nb) Bo has the dog.",
        "Names: Ann, Bo, Cy\nPets: cat, dog, fish\n1 Ann has the cat.\n2\tBo has the dog.",
        "[Easy]\nNames: Ann / Bo / Cy\nPets: a cat, a dog, or a fish\nClue 1 - Ann has the cat.\nClue 2 - Bo has the dog.",
        "Names: Ann, Bo, Cy\n- Pets: one has a cat, one has a dog, and one keeps fish\nAnn has the cat. Bo has the dog.",
        "1. Ann has the cat.\n2. Bo has the dog.\n\nNames:\nAnn, Bo, Cy\nPets - cat, dog, fish",
    ] {
        assert_eq!(answer(text), "Ann cat / Bo dog / Cy fish", "{text}");
    }
}

#[test]
fn a_vague_word_is_settled_by_the_other_clues_and_says_so() {
    let text = |clues: &str| format!("seat: 1, 2, 3\nname: Ann, Bo, Cy\n{clues}");
    let between = text("Ann sits between Bo and Cy.\nCy is first.");
    assert_eq!(answer(&between), "1 Cy / 2 Ann / 3 Bo");
    assert!(read(&between).unwrap().puzzle.own_sentence(0).unwrap().contains("(That is: "));
    let left = text("Ann is on the left of Bo.\nAnn is first.");
    assert!(refusal(&left).contains("`\"left of\" means directly`"));
    assert_eq!(answer(&format!("{left}\n\"left of\" means directly")), "1 Ann / 2 Bo / 3 Cy");
}

fn refusal(text: &str) -> String {
    input::read::<Logic>(text).err().unwrap_or_else(|| panic!("{text}"))
}

#[test]
fn no_tempting_sentence_is_read_without_an_answer() {
    let table = include_str!("../../../../../tests/cases/prose-doubts.txt");
    let mut misread = Vec::new();
    for section in table.split("\n\n").skip(1) {
        let head: Vec<&str> = section.lines().filter_map(|line| line.strip_prefix("= ")).collect();
        for sentence in section.lines().skip(head.len()) {
            let reading = read(&format!("{}\n1. {sentence}", head.join("\n"))).unwrap();
            misread.extend(reading.whole(&mut Vec::new()).map(|_| sentence));
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[test]
fn no_story_that_may_change_the_puzzle_is_passed_over() {
    let table = include_str!("../../../../../tests/cases/prose-stories.txt");
    for section in table.split("\n\n").skip(1) {
        let head: Vec<&str> = section.lines().filter_map(|line| line.strip_prefix("= ")).collect();
        for story in section.lines().skip(head.len()) {
            let error = refusal(&head.join("\n").replace('%', &story.replace("\\n", "\n")));
            assert!(error.contains("only story"), "{story}: {error}");
        }
    }
}

#[test]
fn a_harmless_story_or_credit_needs_no_answer() {
    let clues = "seat: 1, 2, 3\nname: Al, Bo, Cy\n1. Al sits directly left of Bo.\n2. Cy is first.";
    for (story, note) in [
        ("Three friends sit on a bench, in seats numbered 1 to 3 from left to right.", ""),
        ("No two friends have the same seat.", "Good luck!"),
        ("", "Source: Evening Post, March 2, 1981"),
    ] {
        assert_eq!(answer(&format!("{story}\n{clues}\n{note}")), "1 Cy / 2 Al / 3 Bo");
    }
}

#[test]
fn the_line_that_a_refusal_gives_settles_its_question() {
    let lists = "seat: 1, 2, 3\nname: Al, Bo, Cy\npet: cat, dog, eel\n";
    for (story, clue, word, expected) in [
        (
            "",
            "Al is terrified of dogs.\n2. Bo was terrified of the cat.",
            "apart",
            "all_different Al|dog; all_different Bo|cat",
        ),
        ("", "Al grooms the dog.", "together", "same Al|dog"),
        ("", "Al earns more than Bo.", "earlier", "before Al|Bo"),
        ("", "Al sits next to Bo, and he has the dog.", "Bo", "distance1 Al|Bo; same Bo|dog"),
        (
            "",
            "Al sits next to Bo, who has the cat, and has the dog.",
            "Al",
            "distance1 Al|Bo; same Bo|cat; same Al|dog",
        ),
        ("They sit round a fire.\n", "Al sits next to Bo.", "story", "distance1 Al|Bo"),
        ("Cy has the eel.\n", "Al has the dog.", "clue", "same Cy|eel; same Al|dog"),
        ("", "Al has the dog.\nBonus:\nCy has the eel.", "clue", "same Al|dog; same Cy|eel"),
        ("", "Al has the dog.\nWho has the eel?\na) Cy has the eel.", "story", "same Al|dog"),
    ] {
        let text = format!("{story}{lists}1. {clue}");
        let error = refusal(&text);
        assert_eq!(error.matches("needs an answer").count(), 1, "{error}");
        let line = error.split('`').find(|line| line.ends_with(&format!("means {word}"))).unwrap();
        assert_eq!(outline(&input::read::<Logic>(&format!("{text}\n{line}")).unwrap()), expected);
    }
}

/// A word that is damaged or swapped for one of these never makes a sentence say something new.
#[test]
fn a_damaged_word_gives_the_same_reading_or_none() {
    const SWAPS: [&str; 8] =
        ["fears", "avoided", "hardly", "without", "former", "wants", "away", "seldom"];
    let table = include_str!("../../../../../tests/cases/prose-clues.txt");
    let (mut rng, mut misread, mut tried) = (Rng::from_text("damage"), Vec::new(), 0);
    for section in table.split("\n\n") {
        let head: Vec<&str> = section.lines().filter_map(|line| line.strip_prefix("= ")).collect();
        let rows = section.lines().filter_map(|line| line.split_once(" => "));
        for (sentence, expected) in rows.filter(|row| row.1 != "refused") {
            for is_swap in [false, true] {
                let mut words: Vec<String> = sentence.split(' ').map(str::to_owned).collect();
                let at = rng.below(words.len());
                let mut letters: Vec<char> = words[at].chars().collect();
                letters.insert(rng.below(letters.len()), rng.pick(&['q', 'z', 'j']));
                words[at] = if is_swap {
                    rng.pick(&SWAPS).to_owned()
                } else {
                    letters.into_iter().collect()
                };
                let damaged = words.join(" ");
                let reading = read(&format!("{}\n1. {damaged}", head.join("\n"))).unwrap();
                let found = reading.whole(&mut Vec::new()).map(|puzzle| outline(&puzzle));
                misread
                    .extend(found.ok().filter(|found| found != expected).map(|it| (damaged, it)));
                tried += 1;
            }
        }
    }
    assert!(misread.is_empty() && tried > 400, "{misread:#?}");
}

#[test]
fn lists_are_read_inside_a_story() {
    for story in [
        "Three children (Ann, Bo, and Cy) each brought a different pet (cat, dog, or fish) to school.",
        "Ann, Bo and Cy each have a different pet: a cat, a dog or a fish.",
    ] {
        assert_eq!(
            answer(&format!("{story}\n1. Ann has the cat.\n2. Bo has the dog.")),
            "Ann cat / Bo dog / Cy fish"
        );
    }
}

#[test]
fn a_refusal_names_the_clue_or_the_cause() {
    let wordy =
        format!("a: x, y\nb: p, q\n{}", ("Ann".to_owned() + &" x".repeat(99) + ".\n").repeat(31));
    let long = format!("a: x, y\nb: p, q\n{}", "Far too long. ".repeat(2000));
    for (text, expected) in [
        (
            "a: Ann, Bo\nb: cat, dog\n1. Ann has the cat.\n7. Bo is shy.",
            "Clue 7, “Bo is shy.”, cannot be read",
        ),
        ("a: Ann, Bo\nb: cat, dog\nZed has a llama.", "Line 3, “Zed has a llama.”"),
        ("a: Ann, Bo\nb: cat, dog, eel\nAnn has the cat.", "Every category needs as many items"),
        (
            "age: 1, 2\nprice: $1, $2\nn: Al, Bo\nAl is older than Bo.\nAl costs more than Bo.",
            "has one order",
        ),
        ("Ann Bo Cy", "The text lists no categories"),
        ("Ann\nBo\nCy", "one list and no clues"),
        ("a = [Ann, Bo]\nb: cat, dog\nBo is shy.", "Line 3, “Bo is shy.”"),
        ("Hello there.", "The text lists no categories"),
        (&wordy, "limited to 3000 words"),
        (&long, "limited to 20 KB"),
    ] {
        let error = input::read::<Logic>(text).err().unwrap();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn what_is_passed_over_gets_a_warning() {
    let lists = "a: Ann, Bo\nb: cat, dog\n";
    assert!(refusal(&format!("Ann has the cat.\n{lists}")).contains("a clue, or only story?"));
    assert!(warnings(&format!("{lists}1. Ann has the cat.\n\nPage 12.")).contains("line 5"));
    for heading in ["Answer: ", "The answers:\n", "Solutions\n", "Answer key:\n"] {
        let answered = format!("{lists}1. Ann has the cat.\n{heading}Ann has the dog.");
        assert!(warnings(&answered).contains("from line 4 on"), "{heading}");
        assert_eq!(answer(&answered), "Ann cat / Bo dog");
    }
}

#[test]
fn clues_go_on_past_a_heading_or_a_question_that_does_not_end_them() {
    for clues in [
        "1. Ann has the cat.\nWho has the fish?\n2. Bo has the dog.",
        "1. Ann has the cat.\nBonus:\n2. Bo has the dog.",
        "Who has the fish?\nAnn has the cat.\nBo has the dog.",
        "Ann has the cat.\nAlso:\nBo has the dog.",
        "Ann has the cat.\nUse these clues:\nBo has the dog.",
        "Ann has the cat.\nEach has a different pet.\nBo has the dog.",
        "- Ann has the cat.\nWho has the fish?\nHints\n- Bo has the dog.",
    ] {
        let text = format!("Names: Ann, Bo, Cy\nPets: cat, dog, fish\n{clues}");
        assert_eq!(answer(&text), "Ann cat / Bo dog / Cy fish", "{clues}");
    }
    let cast =
        "a: Al, Bo\nb: cat, dog\nAl and Bo are friends. Who has the dog?\n1. Al has the cat.";
    assert_eq!(outline(&read(cast).unwrap().puzzle), "same Al|cat");
}

#[test]
fn a_heading_that_is_only_story_does_not_make_clues_of_what_is_under_it() {
    for heading in ["Example:", "Last week's clues:", "They also want:"] {
        let clue = "a: Al, Bo\nb: cat, dog\n1. Al has the cat.";
        let text = format!("{clue}\n{heading}\nAl has the dog.\n\"{heading}\" means story");
        assert!(refusal(&text).contains("“Al has the dog.” a clue"), "{heading}");
    }
}

#[test]
fn a_category_of_answers_is_not_left_out_as_the_answer() {
    for name in ["answer", "answers", "solutions"] {
        let text = format!("Who chose which?\nname: Al, Bo\n{name}: red, blue\nAl chose red.");
        assert_eq!(answer(&text), "Al red / Bo blue");
    }
    let closed = "a: Al, Bo\nb: cat, dog\nAl has the cat.\nWho has the dog?\n\nAnswer: Al does.";
    assert!(warnings(closed).contains("from line 6 on"));
}

#[test]
fn no_option_under_a_question_is_taken_for_the_next_clue() {
    let clue = "a: Al, Bo\nb: cat, dog\n1. Al has the cat.";
    let text = format!("{clue}\nWho has the dog?\na) Bo has the dog.\nb) Al has the dog.");
    assert_eq!(outline(&read(&text).unwrap().puzzle), "same Al|cat");
    assert_eq!(refusal(&text).matches("only story?").count(), 2);
}

/// The site's own sentences are English that the reader was not written for.
#[test]
fn no_sentence_of_any_theme_is_misread() {
    let (mut rng, size) = (Rng::from_text("prose"), Size { categories: 4, items: 5 });
    let (mut read, mut tried) = (0, 0);
    for theme in (0..12).cycle().take(40).chain(12..THEMES.len()) {
        let categories = ThemeSelection::random(size, theme, &mut rng).unwrap().categories();
        let puzzle = Puzzle::new(&Setup::of(categories, &[])).unwrap();
        for kind in Kind::ALL {
            let mut items: Vec<Item> = (1..4).map(|at| Item::new(at, rng.below(4))).collect();
            items.push(Item::new(1, 4));
            items.truncate(kind.arity().unwrap_or(3));
            let clue = Clue::new(kind, &items, 1 + rng.below(3) as u8).unwrap();
            let sentence = puzzle.sentence(&clue);
            // The later themes compare in ways that the reader may refuse, but not misread.
            tried += usize::from(theme < 12);
            let Ok(Meaning { clues, .. }) =
                read_sentences(&puzzle, &Context::default(), &[&sentence]).remove(0)
            else {
                continue;
            };
            read += usize::from(theme < 12);
            for _ in 0..200 {
                let orders: Vec<Vec<u8>> = (0..8)
                    .map(|_| {
                        let mut ranks = vec![0, 1, 2, 3, 4];
                        rng.shuffle(&mut ranks);
                        ranks
                    })
                    .collect();
                let ranks = crate::games::logic::model::item::ByItem::from_fn(|item| {
                    match item.category() {
                        0 => item.index() as u8,
                        category => orders[category][item.index() % 5],
                    }
                });
                let holds = clues.iter().all(|each| each.holds(&ranks, 5));
                assert_eq!(holds, clue.holds(&ranks, 5), "{sentence} {clues:?}");
            }
        }
    }
    assert!(2 * read > tried, "{read} of {tried}");
}

#[test]
fn no_mutation_of_a_puzzle_causes_a_panic() {
    let table = include_str!("../../../../../tests/cases/prose-clues.txt");
    let odd = [
        "\n", "\n\n", ":", "::", "`", "é", "İ", "½", "’", "-", "$", "0", "9e99", "1/2", "(", "\"",
        "\t", "?", "🐈", "1.",
    ];
    let words: Vec<&str> = table.split(' ').chain(odd.into_iter().cycle().take(600)).collect();
    let (mut rng, mut accepted) = (Rng::from_text("mutations"), 0);
    for _ in 0..300 {
        let mut text: Vec<&str> =
            rng.pick(&[LIGHTHOUSE, STREET, UNLISTED]).split_inclusive([' ', '\n']).collect();
        for _ in 0..=rng.below(8) {
            let at = rng.below(text.len());
            match rng.below(4) {
                0 => drop(text.remove(at)),
                1 => text.insert(at, rng.pick(&odd)),
                _ => drop(text.splice(at..at + rng.below(2), [rng.pick(&words), " "])),
            }
        }
        if let Ok(reading) = read(&text.concat()) {
            assert!(Puzzle::new(&reading.puzzle.setup()).is_ok());
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}
