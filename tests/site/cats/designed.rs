//! Patterns and pictures: a title and colours go with a board, and do not make it another puzzle.

use super::{BOARD, cats_on, solution};
use crate::harness::{Page, Site, check, run, stdout};

fn link(page: &Page) -> String {
    page.attr("a[rel=bookmark]", "href")
}

#[test]
fn a_link_keeps_the_title_and_colours_and_shares_its_game_with_the_plain_board() {
    let site = Site::start();
    let browser = site.browser();
    let titled = browser.get(&format!("{BOARD}~Sailing-boat~tamfc")).press("B1");
    assert!(titled.text("h1").contains("Sailing boat") && titled.label("A1").contains("slate"));
    assert!(link(&titled).ends_with("~Sailing-boat~tamfc"));
    assert!(titled.type_line("board").status().starts_with("Sailing boat. 5 rows"));
    assert_eq!(browser.get("/").attr(".resume a", "href"), link(&titled));
    let plain = browser.get(BOARD);
    assert!(cats_on(&plain) == ["B1"] && !plain.text("h1").contains("Sailing boat"));
    assert_eq!(browser.get(&format!("{BOARD}~%3Cb%3E~tamfc")).code, 400);
}

#[test]
fn a_titled_daily_is_known_by_its_bare_grid_and_under_any_other_title() {
    let site = Site::start();
    site.set_time("2027-12-25T12:00:00");
    let browser = site.browser();
    let daily = browser.get("/cats/daily");
    assert_eq!(daily.title(), "Daily, 25 Dec: Christmas tree - Cats");
    let retitled = link(&daily).replace("Christmas-tree", "Shrub");
    let bare = check("cats", &retitled)["puzzle"]["rows"].to_string();
    for puzzle in [&retitled, &bare] {
        assert_eq!(browser.post("/cats/make", &[("puzzle", puzzle)]).code, 403);
    }
    let sheet = browser.get(&retitled.replace("/p/", "/print/"));
    assert!(
        sheet.text("#key").contains("today’s daily") && sheet.text(".puzzles").contains("Shrub")
    );
    browser.get(&retitled).type_line(&solution(&daily).join(" "));
    assert!(daily.reload().is_solved());
    assert_eq!(browser.get("/cats/archive").count(".calendar .done"), 1);
}

#[test]
fn a_picture_level_is_ticked_once_it_is_solved() {
    let site = Site::start();
    let levels = site.browser().get("/cats/levels");
    let level = levels.browser.get(&levels.attr("a[aria-label$=Mushroom]", "href"));
    assert!(link(&level).contains("~Mushroom~"));
    level.type_line(&solution(&level).join(" "));
    assert!(levels.reload().has("a.done[aria-label*=Mushroom]"));
}

#[test]
fn the_site_deals_designs_where_it_can_and_the_command_only_when_asked() {
    let site = Site::start();
    let sheet = |size: &str| site.browser().get(&format!("/cats/print?count=2&size={size}")).url;
    assert_eq!([sheet("6"), sheet("8")].map(|url| url.matches('~').count()), [0, 4]);
    let arguments = ["generate", "cats", "--seed", "1", "--look", "designed"];
    assert!(stdout(&arguments, "").contains("\"title\""));
    assert!(!stdout(&arguments[..4], "").contains("\"title\""));
    let too_large = run(&[&arguments[..], &["--size", "12"]].concat(), "");
    assert_eq!(too_large.status.code(), Some(2));
}
