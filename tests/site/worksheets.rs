//! Worksheets. tests/browser/print.test.mjs prints them.

use crate::cats::{BOARD, SOLUTION, press_all, solution};
use crate::harness::{Page, Site};
use crate::workshop::{FIVE, draft, publish};

fn text(page: &Page) -> String {
    String::from_utf8(page.click("Plain text").body).unwrap()
}

#[test]
fn a_sheet_is_made_with_no_cookie_and_its_address_holds_its_puzzles() {
    let (site, elsewhere) = (Site::start(), Site::start());
    for game in site.games() {
        let form = site.browser().get(&format!("/{game}/levels")).follow("Worksheets");
        let sheet = form.fill(&[("count", "3"), ("difficulty", "easy")], "Make the sheet");
        assert!(form.header("set-cookie").or(sheet.header("set-cookie")).is_none());
        assert_eq!(
            [".puzzles article", ".qr", "#key article"].map(|part| sheet.count(part)),
            [3; 3]
        );
        for link in sheet.attrs(".puzzles a", "href") {
            assert!(site.browser().get(&link[site.url.len()..]).text("h1 small").contains("easy"));
        }
        let again = elsewhere.browser().get(&sheet.url);
        assert_eq!(again.attrs(".figure path", "d"), sheet.attrs(".figure path", "d"));
        assert_eq!(again.texts(".notes, #key"), sheet.texts(".notes, #key"));

        let plain = text(&sheet);
        assert!(
            plain.is_ascii() && plain.split(['\n', '\u{c}']).all(|line| line.len() <= 40),
            "{plain}"
        );
        assert!(
            plain.contains("Puzzle 3: ")
                && plain.split_once('\u{c}').unwrap().1.contains("Answer 3\n")
        );
        let bare = sheet.click("Leave the key off").click("Large print");
        assert!(bare.has(".large") && !bare.has("#key") && !text(&bare).contains("Answer 1"));
    }
    assert_eq!(site.rows("players"), 0);
}

#[test]
fn rising_goes_through_the_grades_and_the_key_is_the_solution() {
    let site = Site::start();
    let sheet = site.browser().get("/cats/print?count=5&size=7&difficulty=rising");
    let grades = sheet.texts("#key h3 small").join(" ").replace("7×7, ", "");
    assert_eq!(grades, "easy easy medium hard expert");
    let board = site.browser().get(&sheet.attr(".puzzles a", "href")[site.url.len()..]);
    let key = sheet.text("#key-in-words p").replace(" and", ",");
    assert_eq!(key, format!("Cats at {}.", solution(&board).join(", ")));
}

#[test]
fn a_sheet_that_cannot_be_made_names_the_cause_and_keeps_the_form() {
    let mut site = Site::start();
    let form = site.browser().get("/cats/print");
    for (field, cause) in
        [(("count", "25"), "1 to 24"), (("count", "six"), "six"), (("size", "99"), "size")]
    {
        let refused = form.fill(&[field, ("large", "on")], "Make the sheet");
        assert!(refused.code == 422 && refused.status().contains(cause), "{}", refused.status());
        assert!(refused.has("#large-on[checked]"));
    }
    let code = &BOARD["/cats/p/".len()..];
    let damaged = site.browser().get(&format!("/cats/print/{code}.1AAAA"));
    assert!(damaged.code == 400 && damaged.status().starts_with("Puzzle 2 of this sheet"));
    assert!(
        site.browser()
            .get(&format!("/cats/print/{}", [code; 25].join(".")))
            .status()
            .contains("24")
    );
    site.restart_with(|config| config.has_rate_limits = true);
    let order = [("count", "24"), ("size", "5"), ("difficulty", "easy")];
    assert!((0..40).any(|_| form.fill(&order, "Make the sheet").code == 429));
}

#[test]
fn printing_a_board_is_no_help_but_its_key_is_and_a_daily_has_none() {
    let site = Site::start();
    for has_key in [false, true] {
        let board = site.browser().get(BOARD).press(SOLUTION[0]);
        let sheet = board.follow("Print this");
        assert!(!sheet.has("#key") && (!has_key || sheet.click("Add the key").has("#key .figure")));
        assert_eq!(
            press_all(&board, &SOLUTION[1..]).text("#solved").contains("with help"),
            has_key
        );
    }
    for game in site.games() {
        let sheet =
            site.browser().get(&format!("/{game}/daily")).follow("Print this").click("Add the key");
        assert!(sheet.text("#key article").ends_with("once you have solved it."), "{game}");
        assert!(text(&sheet).contains("today's daily"));
    }
    let work = publish(&draft(&site.browser(), FIVE), "Mine");
    assert_eq!(work.follow("Play").follow("Print this").count(".figure"), 1);
}
