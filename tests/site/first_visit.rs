//! What a newcomer meets: Home, each game's lesson, its rules and its levels.

use crate::harness::{Page, Site};

const MARKED: &str = "button.asked, button.hinted";

fn press_marked(page: &Page) -> Page {
    page.press(&page.attr(MARKED, "value"))
}

fn is_over(page: &Page) -> bool {
    page.has("#board.won")
}

#[test]
fn pressing_what_is_marked_leads_through_a_lesson_to_level_1_and_keeps_nothing() {
    let site = Site::start();
    for game in site.games() {
        let browser = site.browser();
        let mut page = browser.get(&format!("/{game}/rules")).follow("Learn in a minute");
        let mut moves = 0;
        while !is_over(&page) {
            assert_eq!(page.count(MARKED), 1, "{}", page.url);
            assert!(
                page.text(".steps").starts_with(&format!("Step {}", moves + 1)),
                "{}",
                page.url
            );
            assert!(!page.has("script") && page.header("set-cookie").is_none());
            page = press_marked(&page);
            // By ear: what the move did, and then what to do next.
            assert_eq!(page.focus(), "status");
            assert!(page.title().starts_with(&page.status()), "{}", page.title());
            moves += 1;
        }
        assert!((4..=7).contains(&moves), "{game}: {moves}");
        assert!(page.follow("Play level 1").url.ends_with(&format!("/{game}/levels/1")));
        let sitemap = String::from_utf8(browser.get("/sitemap.xml").body).unwrap();
        assert!(sitemap.contains(&format!("/{game}/learn<")));
    }
    assert_eq!(site.rows("players"), 0);
}

#[test]
fn every_other_press_gets_a_kind_word_and_changes_nothing() {
    let site = Site::start();
    for game in site.games() {
        let mut page = site.browser().get(&format!("/{game}/learn"));
        while !is_over(&page) {
            let marked = page.attr(MARKED, "value");
            for cell in page.attrs("button[name=cell]", "value").iter().filter(|&to| *to != marked)
            {
                let wrong = page.press(cell);
                assert!(wrong.status().starts_with("Not that one"), "{}", wrong.url);
                assert_eq!((wrong.code, wrong.labels()), (200, page.labels()), "{}", wrong.url);
            }
            page = press_marked(&page);
        }
    }
    let crossed = site.browser().get("/cats/learn").press_with("cross", "B1");
    assert!(crossed.status().starts_with("The right place! Try it with “Cat”."));
    assert_eq!(crossed.attr("[name=tool][checked]", "value"), "cat");
}

#[test]
fn a_lesson_can_be_typed_and_answers_questions() {
    let site = Site::start();
    for game in site.games() {
        let mut page = site.browser().get(&format!("/{game}/learn"));
        for line in ["status", "hint", "zzz", "<b>", ""] {
            let answered = page.type_line(line);
            assert!(answered.title().starts_with(&answered.text("#reply")), "{game}: {line}");
            assert_eq!((answered.focus(), answered.labels()), ("command".into(), page.labels()));
        }
        while !is_over(&page) {
            let (step, label) = (page.text(".steps"), page.text("label[for=command]"));
            page = page.type_line(label.split_once(": ").unwrap().1);
            assert!(is_over(&page) || page.text(".steps") != step, "{}", page.url);
        }
    }
}

#[test]
fn an_edited_address_gets_a_clear_error_and_the_way_back() {
    let site = Site::start();
    for game in site.games() {
        for query in ["step=0", "step=99", "step=x", "step=-1", "cell=Z99", "cell=%FF"] {
            let page = site.browser().get(&format!("/{game}/learn?{query}"));
            assert!((400..500).contains(&page.code), "{game}, {query}: {}", page.code);
            assert_eq!(page.follow("Start the lesson").code, 200);
        }
    }
    assert_eq!(site.browser().get("/cats/learn?cell=B1&tool=hammer").code, 422);
    assert!(is_over(&site.browser().get("/cats/learn?step=6&cell=B1")));
}

#[test]
fn a_rules_page_has_no_board_but_still_takes_the_forms_of_the_one_that_it_had() {
    let site = Site::start();
    for game in ["network", "logic", "dogbunny"] {
        let (browser, rules) = (site.browser(), format!("/{game}/rules"));
        assert!(!browser.get(&rules).has("#board"));
        let untouched = browser.get(&format!("{rules}/practice"));
        let cell = untouched.attr(".stage button[name=cell], #moves button", "value");
        let moved = browser.post(&rules, &[("cell", &cell), ("rev", "0")]);
        assert_ne!(moved.labels(), untouched.labels(), "{game}");
        assert_eq!(browser.get(&format!("{rules}/practice")).labels(), moved.labels());

        let unsaved = site.browser_refusing_cookies();
        let old_link = unsaved.post(&rules, &[("cell", &cell)]).url.replace("/practice", "");
        assert_eq!(unsaved.get(&old_link).labels(), moved.labels(), "{old_link}");
    }
}

#[test]
fn home_offers_each_lesson_beside_the_daily_and_shows_no_board() {
    let site = Site::start();
    let home = site.browser().get("/");
    for game in site.games() {
        let buttons = home.attrs(&format!(".daily.in-{game} .button"), "href");
        assert_eq!(buttons, ["learn", "daily"].map(|page| format!("/{game}/{page}")));
        for picture in home.attrs(&format!(".daily.in-{game} .art img"), "src") {
            assert_eq!(home.browser.get(&picture).code, 200);
        }
    }
    assert!(!home.has("main table, main svg"));
}

#[test]
fn the_levels_continue_where_the_player_is_and_star_a_solve_without_help() {
    let site = Site::start();
    let browser = site.browser();
    let first = browser.get("/dogbunny/levels").follow("Start with level 1");
    site.wait(20);
    let unaided = first.type_line(&crate::dogbunny::winning_phrases(&first).join(", "));
    assert!(unaided.follow("Next level").solve_by_hints().is_solved());
    let levels = browser.get("/dogbunny/levels");
    assert_eq!(
        levels.attrs(".tiles .done", "aria-label"),
        [
            "Level 1, A stroll, solved without help, best 20 seconds",
            "Level 2, Three friends, solved"
        ]
    );
    assert_eq!(levels.count(".tiles .star"), 1);
    assert!(levels.follow("Continue with level 3").url.ends_with("/levels/3"));
}
