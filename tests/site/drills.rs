//! Drills, practice boards, and what the site remembers of each technique.

use std::collections::BTreeSet;

use crate::harness::{Browser, Page, Site, eventually};

/// The paths of the tips pages that have drills.
fn techniques(site: &Site, game: &str) -> Vec<String> {
    site.browser().get(&format!("/{game}/tips")).attrs(".tip-list li:has(.standing) > a", "href")
}

fn standing(browser: &Browser, page: &str, tip: &str) -> String {
    browser.get(page).text(&format!("li > a[href='{tip}'] + .standing"))
}

/// The cells that the hint of a Cats board would cross, as someone else learns them.
fn taught_cells(site: &Site, page: &Page) -> Vec<String> {
    let path = page.attr("#board", "action");
    site.browser().get(&path).click("Hint").click("Explain").attrs(".cell.effect", "value")
}

fn use_the_technique(site: &Site, page: &Page) -> Page {
    page.press_with("cross", &taught_cells(site, page)[0])
}

/// The cells that hold the cats of a board's solution.
fn cats(site: &Site, page: &Page) -> Vec<String> {
    let solved = site.browser().get(&page.attr("#board", "action")).solve_by_hints();
    solved.attrs(".cell[aria-label^='cat']", "value")
}

#[test]
fn every_technique_has_a_drill_and_a_practice_board_that_its_hint_finishes() {
    let site = Site::start();
    for game in site.games() {
        let tips = techniques(&site, &game);
        assert!(tips.len() >= 6, "{game}");
        for tip in tips {
            let (browser, reading) = (site.browser(), site.browser().get(&tip));
            let drill = browser.get(&tip).follow("Drill it");
            assert!(drill.url.contains(&format!("{tip}/drill/")), "{}", drill.url);
            assert!(drill.title().starts_with(&drill.status()) && !drill.has("#next-drill"));
            let hinted = drill.click("Hint");
            assert!(drill.text("h1").contains(&hinted.text("#answer-heading")), "{tip}");
            assert_eq!(hinted.text(".news"), drill.status(), "the task stays on the page");
            let done = hinted.click("Explain").click("Apply hint");
            assert_eq!(done.focus(), "next-drill", "{}", drill.url);
            let next = done.reload().click("Next drill");
            assert!(
                next.url != drill.url && next.has("#board") && !next.has("#next-drill"),
                "{tip}"
            );

            let mut practice = browser.get(&format!("{tip}/practice"));
            assert!(reading.text(".practice").contains(&practice.status()), "{tip}");
            while !practice.has("#next-drill") {
                practice = practice.type_line("apply");
            }
            assert!(!practice.is_solved(), "{tip} is never used on its practice board");
        }
    }
    assert_eq!(
        (site.rows("results"), site.browser().get("/cats/tips/glossary/drill").code),
        (0, 404)
    );
}

#[test]
fn a_use_another_true_move_and_a_wrong_one_each_get_their_own_reply() {
    let site = Site::start();
    for path in ["/cats/tips/squeeze/drill", "/cats/tips/squeeze/practice"] {
        for browser in [site.browser(), site.browser_refusing_cookies()] {
            let page = browser.get(path);
            let (taught, cats) = (taught_cells(&site, &page), cats(&site, &page));
            let free = page.attrs(".cell[aria-label^='empty']", "value");
            let cat = cats.iter().find(|cat| free.contains(cat)).unwrap();

            let wrong = page.press_with("cross", cat);
            assert!(wrong.status().starts_with(&format!("That is wrong: a cross at {cat} ")));
            let supposed = wrong.click("Undo").click("Suppose").press_with("cross", cat);
            assert!(supposed.status().starts_with("Crossed"), "{}", supposed.status());
            let mut page = supposed.click("Take back");

            let is_other = |cell: &&String| {
                let reply = site.browser().get(page.url.split('?').next().unwrap());
                reply
                    .press_with("cross", cell)
                    .status()
                    .contains("sound, but it is not “The squeeze”")
            };
            let other = free.iter().filter(|cell| !cats.contains(cell)).find(is_other).unwrap();
            page = page.press_with("cross", other);
            assert!(page.status().contains("That is sound") && !page.has("#next-drill"));

            let right = page.press_with("cross", &taught[0]);
            assert!(right.status().contains("Well done: that is “The squeeze”. The cat of"));
            assert!(right.has("#next-drill") && right.click("Undo").has("#next-drill"));
        }
    }
}

#[test]
fn drills_are_fresh_and_their_addresses_last() {
    let mut site = Site::start();
    let browser = site.browser();
    let pages: Vec<Page> =
        (0..20).map(|_| browser.get("/cats/tips/crossing-lines/drill")).collect();
    assert_eq!(pages.iter().map(|page| &page.url).collect::<BTreeSet<_>>().len(), 20);
    assert!(pages.iter().all(|page| page.header("set-cookie").is_none()));
    site.restart();
    assert_eq!(pages[0].reload().labels(), pages[0].labels());

    let cut_short = browser.get(&pages[0].url[..pages[0].url.len() - 2]);
    assert!(cut_short.code == 400 && cut_short.follow("Open a new drill").has("#board"));
    let daily = browser.get("/cats/daily").attr("a[rel=bookmark]", "href");
    let oracle = browser.get(&format!("{}/1AA", daily.replace("/p/", "/tips/trial/drill/")));
    assert!(oracle.code == 400 && oracle.text("main").contains("today’s daily"));
}

#[test]
fn five_in_a_row_with_no_help_master_a_technique() {
    const TIP: &str = "/cats/tips/one-line";
    let site = Site::start();
    let browser = site.browser();
    assert_eq!(standing(&browser, "/tips", TIP), "not met");
    let mut page = browser.get(&format!("{TIP}/drill"));
    for run in 1..=4 {
        let done = use_the_technique(&site, &page);
        assert!(done.text(".news").contains(&format!("{run} in a row")), "{}", done.text(".news"));
        // Playing the same one again adds nothing.
        page = use_the_technique(&site, &done.click("Restart")).click("Next drill");
    }
    // A hint ends the run, though that drill is left unfinished.
    page.click("Hint");
    page = browser.get(&format!("{TIP}/drill"));
    for _ in 0..5 {
        assert_eq!(standing(&browser, "/cats/tips", TIP), "met");
        page = use_the_technique(&site, &page).click("Next drill");
    }
    page.click("Hint");
    for listing in ["/tips", "/cats/tips", "/me"] {
        assert_eq!(standing(&browser, listing, TIP), "mastered");
        assert!(browser.get(listing).text(".suggestion").starts_with("Next: The squeeze"));
    }
    assert!(!browser.get("/").has(".resume") && site.rows("results") == 0);

    let code = browser.get("/me").click("Get a recovery code").text("#recovery-code");
    let other = site.browser();
    use_the_technique(&site, &other.get(&format!("{TIP}/drill")));
    other.get("/me").fill(&[("code", &code)], "Recover");
    assert_eq!(standing(&other, "/me", TIP), "mastered");
    assert!(String::from_utf8_lossy(&other.get("/me/data").body).contains("one-line"));
}

#[test]
fn a_solve_names_its_key_step_and_the_help_taken_there() {
    let site = Site::start();
    for game in site.games() {
        let browser = site.browser();
        let solved = browser.get(&format!("/{game}/levels/3")).solve_by_hints();
        assert!(eventually(|| solved.reload().has("#key-step")), "{game}");
        let solved = solved.reload();
        let name = solved.text("#key-step a");
        assert!(solved.follow(&name).text("#step h2").ends_with(&name), "{game}");
        assert!(solved.follow("Drill it").text("h1").contains(&name), "{game}");
        let tip = solved.attrs("#key-step a", "href")[1].replace("/drill", "");
        assert!(eventually(|| standing(&browser, "/me", &tip) == "met"), "{game}");
    }
    let hinted = site.browser().get("/cats/levels/12");
    let cats = cats(&site, &hinted).join(", ");
    let unaided = site.browser().get("/cats/levels/12").type_line(&cats);
    for (page, aid) in [(hinted.solve_by_hints(), "a hint"), (unaided, "no hint")] {
        assert!(eventually(|| page
            .reload()
            .text("#key-step")
            .contains(&format!("You took {aid} there."))));
    }
}

#[test]
fn a_trial_names_the_yes_behind_a_place_that_is_left() {
    let steps = Site::start().browser().get("/logic/tips/trial").text(".chain");
    assert!(
        steps.contains("the teacher lives in house 1, so the chef lives in house 4."),
        "{steps}"
    );
}

#[test]
fn a_drill_opens_with_the_tool_that_its_task_needs() {
    let site = Site::start();
    let cases = [
        ("cats", "squeeze", "cross"),
        ("cats", "last-cell", "cat"),
        ("logic", "last-cell", "yes"),
        ("logic", "order", "no"),
    ];
    for (game, tip, tool) in cases {
        let drill = site.browser().get(&format!("/{game}/tips/{tip}/drill"));
        assert_eq!(drill.attr("[name=tool][checked]", "value"), tool, "{game} {tip}");
    }
}

/// A browser in which a first tap crosses, in Cats and in the logic grid.
fn crossing_first(site: &Site) -> Browser {
    let browser = site.browser();
    for (game, setting) in [("cats", "cats-cycle"), ("logic", "logic-cycle")] {
        browser
            .get(&format!("/{game}/levels/1"))
            .submit_with(&format!("[name=set][value^='{setting}.on']"));
    }
    browser
}

#[test]
fn a_tap_on_the_way_to_a_cat_or_a_yes_is_no_mistake_unless_it_is_left() {
    let site = Site::start();
    let browser = crossing_first(&site);
    for (game, tool) in [("cats", "cat"), ("logic", "no")] {
        let page = browser.get(&format!("/{game}/tips/last-cell/drill"));
        let cell = &taught_cells(&site, &page)[0];
        let crossed = page.press_with(tool, cell);
        assert!(!crossed.status().contains("wrong"), "{}", crossed.status());
        let done = crossed.press(cell);
        assert!(done.text(".news").contains("1 in a row"), "{}", done.text(".news"));
    }
    let page = browser.get("/cats/tips/last-cell/drill");
    let cell = &taught_cells(&site, &page)[0];
    let other = page.attrs(".cell[aria-label^='empty']", "value").into_iter().find(|it| it != cell);
    let left = page.press(cell).press(&other.unwrap());
    assert!(left.status().starts_with(&format!("That is wrong: a cross at {cell} ")));
}

#[test]
fn a_tap_in_a_trial_drill_supposes() {
    let site = Site::start();
    for game in ["cats", "logic"] {
        let page = site.browser().get(&format!("/{game}/tips/trial/drill"));
        let supposed = page.press(&taught_cells(&site, &page)[0]);
        assert!(supposed.status().contains("Supposing"), "{}", supposed.status());
        let done = supposed.click("Rule it out");
        assert!(done.text(".news").contains("1 in a row"), "{}", done.text(".news"));
    }
}

#[test]
fn a_hints_mark_is_never_ruled_out() {
    let site = Site::start();
    for game in ["cats", "logic"] {
        let mut page = site.browser().get(&format!("/{game}/tips/last-cell/practice"));
        page = page.type_line("suppose").type_line("apply").type_line("rule it out");
        assert!(page.status().starts_with("There is no supposed mark"), "{}", page.status());
    }
    // Without cookies a long supposition is shortened to fit the address.
    let start = site.browser_refusing_cookies().get("/cats/tips/last-cell/practice");
    let lines = ["suppose", "apply"]
        .into_iter()
        .chain(["x a1-d4", "remove the crosses from a1-d4"].repeat(12));
    let page = lines.fold(start, |page, line| page.type_line(line)).type_line("rule it out");
    assert!(page.status().starts_with("There is no supposed mark"), "{}", page.status());
}
