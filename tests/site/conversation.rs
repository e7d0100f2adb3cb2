//! Typed lines that lean on the page that sent them, and what teaches a player by ear.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::harness::{Site, path_of};
use crate::thoughts::{CATS, NETWORK, typed};

#[test]
fn a_line_leans_on_a_press_a_line_or_an_answer_and_a_correction_is_one_undo() {
    let site = Site::start();
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let start = browser.get(&path_of("network", NETWORK));
        let page = start.press("A1").type_line("lock it");
        assert!(page.label("A1").contains("locked"));
        let page = typed(&page, &["b1 left", "again", "and c1"]);
        assert!(page.status().contains("C1 now") && page.status().contains("turned left"));
        let page = typed(&page, &["the other way", "undo"]);
        assert_eq!(page.label("C1"), start.label("C1"));
        let page = typed(&page, &["needs a3", "wibble", "lock it"]);
        assert!(page.label("A3").contains("locked"));
        // Pointing is not turning, so the next tile is pointed the same way.
        assert!(typed(&page, &["c1 south west", "and a2"]).label("A2").contains("south and west"));
    }
}

#[test]
fn a_line_from_an_older_page_leans_on_nothing() {
    let site = Site::start();
    let old = site.browser().get(&path_of("cats", CATS)).type_line("read b2");
    let newer = old.type_line("x a1");
    assert_eq!(old.type_line("cross it").labels(), newer.labels());
}

#[test]
fn the_next_level_puzzle_and_drill_are_typed() {
    let site = Site::start();
    for game in site.games() {
        let level = site.browser().get(&format!("/{game}/levels/1"));
        assert!(level.type_line("next level").url.ends_with("/levels/2"), "{game}");
        let by_script = level.send(&[("command", "next level")], &[("pawzles-script", "1")]);
        assert_eq!(by_script.header("pawzles-go"), Some(format!("/{game}/levels/2").as_str()));
        assert!(level.type_line("next drill").status().starts_with("This board is no drill"));
        let daily = site.browser().get(&format!("/{game}/daily"));
        assert!(daily.type_line("next puzzle").url.contains("/p/"), "{game}");
    }
    let drill = site.browser().get("/cats/tips/squeeze/drill");
    let next = drill.type_line("next drill");
    assert!(next.url.contains("/tips/squeeze/drill/") && next.labels() != drill.labels());
}

#[test]
fn an_editor_reads_its_board_and_is_played_and_published_by_a_line() {
    let site = Site::start();
    for (game, heard) in
        [("cats", "by"), ("network", "Row 1:"), ("logic", "clues"), ("dogbunny", "path")]
    {
        let level = site.browser().get(&format!("/{game}/levels/2"));
        let editor = level.follow("Edit a copy").submit_with("form[method=post] button.primary");
        let read = editor.type_line("board");
        assert!(read.text("#reply").contains(heard), "{game}: {}", read.text("#reply"));
        assert!(read.type_line("play").has("form#board"), "{game}");
        let published = read.reload().type_line("title: Mine").type_line("publish");
        assert!(
            published.url.contains("/gallery/") || published.has("#published"),
            "{game}: {}",
            published.url
        );
    }
}

#[test]
fn home_and_each_lesson_lead_to_listening_where_the_lesson_teaches_words_and_questions() {
    let site = Site::start();
    assert!(site.browser().get("/").follow("Layout for listening").has(".listening"));
    for game in site.games() {
        let lesson = site.browser().get(&format!("/{game}/learn")).follow("Layout for listening");
        let questions = lesson.texts(".listening li code");
        assert_eq!(questions.len(), 3, "{game}");
        let help = lesson.type_line("help").text("#reply");
        for question in questions {
            assert!(help.contains(&question), "{help}");
            assert!(lesson.type_line(&question).text("#reply").len() > 20, "{game}: {question}");
        }
        assert!(lesson.browser.get(&format!("/{game}/levels/1")).has(".listening"));
    }
    assert!(
        site.browser()
            .get("/network/learn")
            .type_line("what is a tee")
            .text("#reply")
            .contains("three")
    );
    let player = site.browser().get(&path_of("cats", CATS)).press("B1").browser;
    assert!(player.get("/").follow("Layout for listening").has(".listening"));
}

#[test]
fn a_text_browser_gets_a_key_to_the_cells() {
    let site = Site::start();
    for (game, entry) in [("cats", "@ cat"), ("network", "* locked"), ("logic", "O yes")] {
        assert!(
            site.browser()
                .get(&format!("/{game}/levels/1"))
                .text(".stage p.text-only")
                .contains(entry)
        );
    }
    assert_eq!(site.browser().get("/cats/tips/squeeze").text(".legend"), "");
}

#[test]
fn the_key_to_a_hint_has_an_outline_only_where_the_board_has_one() {
    let site = Site::start();
    for (tip, has_outline) in [("squeeze", false), ("knock-on", true), ("block-cover", true)] {
        let page = site.browser().get(&format!("/cats/tips/{tip}"));
        assert_eq!(page.has(".cats .outline"), has_outline, "{tip}");
        assert_eq!(page.has(".legend .outlined"), has_outline, "{tip}");
    }
}

#[test]
fn a_worksheet_speaks_its_puzzles_and_keeps_its_answers_shut() {
    let site = Site::start();
    for game in site.games() {
        let sheet = site.browser().get(&format!("/{game}/print?count=2&difficulty=easy"));
        assert!(
            sheet.texts(".puzzles .visually-hidden").iter().all(|words| words.len() > 100),
            "{game}"
        );
        assert!(sheet.has("#key[aria-hidden]") && !sheet.has("#key-in-words [open]"));
        assert_eq!(sheet.count("#key-in-words details"), 2);
    }
}

fn in_braille(text: &str, table: &str) -> String {
    let mut command = Command::new("lou_translate");
    command.arg(format!("unicode.dis,{table}")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
#[ignore = "needs liblouis"]
fn a_worksheets_text_embosses_within_forty_cells_and_keeps_its_columns() {
    let (site, mut grid_rows) = (Site::start(), 0);
    let others = [("cats", "&size=12"), ("network", "&size=13x11&mode=classic")];
    let games = site.games();
    for (game, more) in games.iter().map(|game| (game.as_str(), "")).chain(others) {
        let sheet = site.browser().get(&format!("/{game}/print?count=4&difficulty=medium{more}"));
        let text = String::from_utf8(sheet.click("Plain text").body).unwrap().replace('\u{c}', "");
        for table in ["en-ueb-g1.ctb", "en-ueb-g2.ctb"] {
            let braille = in_braille(&text, table);
            let lines: Vec<(&str, &str)> = text.lines().zip(braille.lines()).collect();
            assert_eq!(lines.len(), text.lines().count());
            let is_row = |line: &str| {
                line.starts_with(|it: char| it.is_ascii_digit())
                    && line.contains(' ')
                    && line.split(' ').skip(1).all(|it| it.len() == 1)
            };
            let gaps = |line: &str| {
                Vec::from_iter(line.chars().map(|cell| cell == '\u{2800}' || cell == ' '))
            };
            for pair in lines.windows(2) {
                assert!(pair[1].1.chars().count() <= 40, "{table}: {:?}", pair[1]);
                if is_row(pair[0].0) && is_row(pair[1].0) {
                    assert_eq!(gaps(pair[0].1), gaps(pair[1].1), "{table}: {pair:?}");
                    grid_rows += 1;
                }
            }
        }
    }
    assert!(grid_rows > 200, "{grid_rows}");
}
