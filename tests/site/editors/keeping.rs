//! Nothing that an author has typed or painted is lost, and nothing is done twice.

use super::{blank, exports, pasted, press_all};
use crate::harness::{Page, Site, run};
use crate::workshop::{FIVE, draft, publish};

fn path(page: &Page) -> &str {
    page.url.split(['?', '#']).next().unwrap()
}

#[test]
fn typed_words_are_saved_by_any_press() {
    let site = Site::start();
    let typed =
        [("name-2", "spy"), ("story", "At dusk."), ("title", "Spies"), ("command", "Ann h")];
    let page = blank(&site, "logic").fill(&typed, "Is not").reload();
    let shown = ["#name-2", "#title", "#command"].map(|id| page.attr(id, "value"));
    assert_eq!(
        (shown, page.text("#story")),
        (["spy", "Spies", "Ann h"].map(String::from), "At dusk.".into())
    );

    let published = page.fill(&[("items-2", "Xan\nYul\nZed")], "Publish");
    assert!(
        published.text("h1") == "Spies" && published.follow("Play").text("main").contains("Yul")
    );

    let map = press_all(blank(&site, "dogbunny"), "place", "A1");
    let map = map.fill(&[("own", "Den"), ("tool", "dog")], "Save").reload();
    assert!(map.label("A1").contains("Den"), "{}", map.label("A1"));
}

#[test]
fn typed_words_outlast_a_failed_query_and_a_deleted_draft() {
    let site = Site::start();
    let page = blank(&site, "logic");
    site.sql("ALTER TABLE works RENAME TO out_of_reach");
    let failed = page.fill(&[("name-2", "spy")], "Save the words");
    assert!(failed.code == 500 && failed.text("#typed").contains("spy"));
    site.sql("ALTER TABLE out_of_reach RENAME TO works");
    let saved = failed.click("Try again");
    assert_eq!(saved.attr("#name-2", "value"), "spy");

    saved.follow("Delete this puzzle").click("Delete it");
    let gone = saved.fill(&[("title", "Too late")], "Undo");
    assert!(gone.code == 404 && gone.text("#typed").contains("Too late"));
}

#[test]
fn a_form_that_comes_twice_acts_once() {
    let site = Site::start();
    let start = site.browser().get("/cats/make");
    let [first, second] = [(); 2].map(|()| start.fill(&[("puzzle", FIVE)], "Check puzzle"));
    assert_eq!((path(&first), site.rows("works")), (path(&second), 1));

    let painted = [(); 2].map(|()| first.press("E5"));
    assert_eq!((painted[1].code, painted[1].status()), (200, painted[0].status()));
    let stale = publish(&first, "Old");
    assert!(stale.status().contains("older page") && stale.attr("#title", "value") == "Old");

    let work = publish(&painted[0].click("Undo"), "New");
    let visit = site.browser().get(path(&work));
    assert!([(); 2].iter().all(|()| visit.fill(&[("reason", "Rude")], "Send report").code == 200));
    assert_eq!(site.rows("reports"), 1);
    let asked = work.follow("Delete");
    assert_eq!([(); 2].map(|()| asked.click("Delete it").status()), ["The puzzle is deleted."; 2]);
}

#[test]
fn drafts_have_names_and_pictures_and_a_play_test_leads_back() {
    let site = Site::start();
    let browser = site.browser();
    for game in site.games() {
        let generate = || {
            site.wait(1);
            browser.get(&format!("/{game}/make")).click("Start from a generated puzzle")
        };
        let (older, _) = (generate(), generate());
        assert_eq!(path(&older.click("Play-test").follow("Back to the editor")), path(&older));
        site.wait(1);
        older.type_line("title: Mine");
        let list = browser.get(&format!("/{game}/make"));
        let names = list.texts(".own-works h3");
        assert!(names[0] == "Mine" && names[1].ends_with(" draft 2"), "{names:?}");
        assert_eq!(list.count(".own-works .thumbnail > *"), 2, "{game}");
    }
    assert_eq!(browser.get("/me").count(".own-works .thumbnail"), 8);
}

#[test]
fn every_link_of_the_site_can_be_pasted() {
    let site = Site::start();
    let author = draft(&site.browser(), FIVE);
    let work = publish(&author, "Mine");
    let board = work.follow("Play");
    for link in [path(&work), path(&board), path(&author)] {
        let copy = pasted(&site, "cats", &format!("See <https://example.org{link}>."));
        assert_eq!(exports(&copy), exports(&author), "{link}");
    }
    let level = site.browser().get("/cats/levels/4").attr("a[rel=bookmark]", "href");
    assert_eq!(
        exports(&pasted(&site, "cats", "/cats/levels/4")),
        exports(&pasted(&site, "cats", &level))
    );
    assert_eq!(pasted(&site, "cats", "/cats/daily/2026-12-02").code, 200);
    for (link, cause) in [
        ("/network/daily", "today’s daily"),
        ("/logic/levels/1", "“logic”"),
        ("https://example.org/network/rules", "holds no Network puzzle"),
    ] {
        let refused = pasted(&site, "network", link);
        assert!(refused.status().contains(cause), "{}", refused.status());
    }
}

#[test]
fn a_report_keeps_the_words_that_were_reported() {
    let site = Site::start();
    let editor = draft(&site.browser(), FIVE);
    let work = publish(&editor, "Rude");
    let old_board = site.browser().get(path(&work)).follow("Play");
    site.browser().get(path(&work)).fill(&[("reason", "The title")], "Send report");
    publish(&editor.fill(&[("puzzle", "AAABB/AAABB/CCDBB/CCDDE/CDDEE")], "Check puzzle"), "Sweet");
    assert!(!old_board.reload().text("main").contains("several solutions"));

    let operate = |arguments: &[&str]| {
        String::from_utf8(run(&[arguments, &["--database", &site.database]].concat(), "").stdout)
            .unwrap()
    };
    let listed = operate(&["reports"]);
    assert!(
        ["\"Rude\" by", "Now \"Sweet\"", path(&old_board)].iter().all(|part| listed.contains(part)),
        "{listed}"
    );
    let address = format!("https://example.org{}?n=1#B2", path(&old_board));
    assert_eq!(operate(&["remove", &address]), "Removed \"Sweet\".\n");
}

#[test]
fn an_invisible_title_is_none_and_an_empty_filter_says_so() {
    let site = Site::start();
    let editor = draft(&site.browser(), FIVE);
    assert!(publish(&editor, "\u{200b}").status().contains("needs a title"));
    assert!(site.browser().get("/gallery?game=logic").status().starts_with("No puzzle matches"));
}

#[test]
fn a_map_and_a_network_are_made_by_typed_lines_and_drags() {
    let site = Site::start();
    let lines = [
        "place a1 c1 e1",
        "name a1 Room 2",
        "name c1 Room 1",
        "path a1 c1 e1",
        "nobody at a1",
        "dog a1; dog goal e1",
    ];
    let map = lines.iter().fold(blank(&site, "dogbunny"), |page, line| page.type_line(line));
    assert!(map.text("#verdict").contains("2 moves"), "{}", map.status());
    assert!(map.text("#path-1").contains("nobody at Room 2") && map.text(".gate").contains("R2"));
    assert!(map.type_line("places").text("#reply").starts_with("3 places: A1 Room 2, 1 dog;"));

    let network = blank(&site, "network").type_line("size 3").type_line("join a1-c1 c2-a2");
    assert!(network.type_line("join a2 c3").text("#reply").contains("not neighbours"));
    let dragged = network.by_script(&[("drag", "A2 A3 B3 C3")]);
    assert!(dragged.text("#verdict").contains("starts solved"), "{}", dragged.status());
    assert!(dragged.header("content-location").unwrap().ends_with("#C3"));
}
