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

/// A map of three places, with the path from A1 to C1 open for changes.
fn map_with_an_open_path(site: &Site) -> Page {
    let lines = ["place a1 c1 e1", "path c1 e1", "dog a1; dog goal e1", "path a1 c1"];
    lines.iter().fold(blank(site, "dogbunny"), |page, line| page.type_line(line))
}

#[test]
fn a_ticked_gate_and_direction_are_saved_by_any_press() {
    const RULE: &str = "The one-way path from the bone to the carrot needs nobody at the";
    let site = Site::start();
    let ticks = [("nobody", "2"), ("way", "on")];
    for button in ["Change", "Send", "Play-test", "Publish", "Redo", "Save", "E3"] {
        let page = map_with_an_open_path(&site);
        page.fill(&[&ticks[..], &[("tool", "place")]].concat(), button);
        assert!(page.reload().text("#path-1").starts_with(RULE), "{button}");
    }
    let page = map_with_an_open_path(&site);
    let refused = page.fill(&[&ticks[..], &[("tool", "dog")]].concat(), "E3");
    assert_eq!(refused.code, 422);
    assert_eq!(refused.attrs("#conditions [checked]", "value"), ["on", "2"]);
    let turned = refused.fill(&[("way", "back")], "Redo").click("Redo");
    assert!(turned.text("#path-1").contains("from the carrot to the bone"));
}

#[test]
fn sizes_modes_tools_and_menus_outlast_other_presses() {
    let site = Site::start();
    let cats = blank(&site, "cats").fill(&[("size", "9"), ("stars", "2"), ("cells", "b2")], "Redo");
    assert_eq!((cats.count("[name=cell]"), cats.attr("#cells", "value")), (81, "b2".into()));
    let cats = cats.press("A1").fill(&[("brush", "blue")], "Undo").reload();
    assert_eq!(cats.attrs("[name=stars][checked], [name=brush][checked]", "value"), ["blue", "2"]);
    let cats = cats.click("Paint");
    assert!(cats.label("B2").contains("blue") && cats.attr("#cells", "value").is_empty());
    let typed = cats.fill(&[("brush", "red"), ("command", "c3")], "Send");
    assert!(typed.label("C3").contains("red"), "{}", typed.status());

    let network =
        blank(&site, "network").fill(&[("size", "3"), ("mode", "torus")], "Fill the rest");
    assert_eq!(network.count("[name=cell]"), 9);
    let network = network.fill(&[("tool", "wall")], "Redo").reload();
    assert_eq!(network.attrs("#stage [checked]", "value"), ["wall", "torus"]);

    let logic = blank(&site, "logic").fill(&[("a", "B1"), ("b", "C2")], "Before").click("Redo");
    assert_eq!(logic.reload().attrs(".menus [checked]", "value"), ["B1", "C2"]);
    let logic = logic.click("Add the clue");
    assert!(logic.has("#clue-1") && !logic.has(".menus [checked]"));
}

#[test]
fn an_older_page_never_overwrites_a_newer_one() {
    let site = Site::start();
    let older = blank(&site, "logic");
    let newer = [("name-2", "spy"), ("story", "At dusk."), ("title", "Spies")];
    older.fill(&newer, "Save the words");
    let refused = older.fill(&[("name-3", "treat"), ("story", "At dawn.")], "Before");
    assert!(refused.status().contains("older page") && refused.text("#displaced") == "At dawn.");
    let saved = refused.click("Before").reload();
    let shown = ["#name-2", "#name-3", "#title"].map(|id| saved.attr(id, "value"));
    assert_eq!(
        (shown.join(" "), saved.text("#story")),
        ("spy treat Spies".into(), "At dusk.".into())
    );

    for (game, size, cells) in [("cats", "5", 25), ("network", "3x4", 12)] {
        let older = blank(&site, game);
        older.type_line(&format!("size {size}"));
        assert_eq!(older.press("A1").press("A1").count("[name=cell]"), cells, "{game}");
    }

    let older = map_with_an_open_path(&site);
    older.type_line("path c1 e1");
    let saved = older.fill(&[("nobody", "2")], "Redo").click("Redo");
    assert!(saved.text("#path-0").ends_with("always open."), "the tick was for another path");
}

#[test]
fn an_unlisted_puzzle_stays_unlisted_and_a_newer_title_stays() {
    let site = Site::start();
    let editor = draft(&site.browser(), FIVE);
    let work = publish(&editor, "Mine");
    let while_listed = editor.reload().click("Redo");
    work.click("Unlist");
    for page in [while_listed.reload(), while_listed] {
        assert_eq!(page.click("Publish").text("h1"), "Mine");
        assert!(!site.browser().get("/gallery").has(".works h2"));
    }
    let older = editor.reload();
    older.fill(&[("title", "Ours")], "Publish");
    assert_eq!(older.click("Publish").text("h1"), "Ours");
    assert!((0..25).all(|_| older.click("Publish").code == 200), "a resent form spends nothing");
}

#[test]
fn a_shared_play_test_outlasts_later_ones_and_publishing() {
    let site = Site::start();
    let editor = blank(&site, "logic").type_line("Ann has the pie");
    let first = editor.click("Play-test");
    let editor = editor.type_line("Bo has the fig");
    let second = editor.click("Play-test");
    publish(&editor, "Snacks");
    for board in [first, second] {
        assert!(site.browser().get(path(&board)).has("#board"), "{}", board.url);
    }
}

#[test]
fn an_editor_takes_only_a_line_that_is_wholly_a_command() {
    let site = Site::start();
    let cats = [
        "sorry, c3",
        "and e1",
        "b2 to c3",
        "I like b2",
        "b2 was blue",
        "maybe blue b2",
        "size 8?",
        "size 8 is big",
    ];
    let network = [
        "that is clear",
        "d1 is right",
        "go to b2",
        "actually server b2",
        "don't cut a1 b1",
        "size 3?",
    ];
    let map = ["I am at a1", "sorry, c1", "no place at a1", "a1 to c1"];
    for (game, lines) in [("cats", &cats[..]), ("network", &network), ("dogbunny", &map)] {
        let page = blank(&site, game);
        for line in lines {
            let refused = page.type_line(line);
            assert!(
                refused.text("#reply").ends_with("Nothing changed."),
                "{line}: {}",
                refused.status()
            );
            assert_eq!(refused.labels(), page.labels(), "{line}");
        }
    }
    let logic = blank(&site, "logic").type_line("Ann has the pie");
    for line in ["remove 1?", "sorry, Ann has the fig"] {
        assert_eq!(logic.type_line(line).count("#read li"), 1, "{line}");
    }
    let lines = ["place a1 c1 e1", "path from a1 to c1", "one-way c1 e1", "dog's goal at e1"];
    let map = lines.iter().fold(blank(&site, "dogbunny"), |page, line| page.type_line(line));
    assert!(map.text("#path-1").contains("one-way") && map.label("E1").contains("goal of 1 dog"));
    assert_eq!(
        map.type_line("undo").status().split(". ").next(),
        Some("Undone: Added a dog’s goal: house, goal of 1 dog")
    );
}
