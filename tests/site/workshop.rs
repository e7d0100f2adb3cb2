//! Drafts, publishing, ownership and the gallery, through the Cats editor.

use crate::cats::{SOLUTION, cats_on, press_all};
use crate::harness::{Browser, Page, Site, check, run};

pub const FIVE: &str = "AABBB\nCDDBB\nCEDBD\nCEDDD\nCEEDD";
const AMBIGUOUS: &str = "AAABB/AAABB/CCDBB/CCDDE/CDDEE";

pub fn draft(browser: &Browser, text: &str) -> Page {
    browser.get("/cats/make").fill(&[("puzzle", text)], "Check puzzle")
}

pub fn publish(editor: &Page, title: &str) -> Page {
    editor.fill(&[("title", title), ("where", "gallery")], "Publish")
}

fn path(page: &Page) -> &str {
    page.url.split(['?', '#']).next().unwrap()
}

fn titles(browser: &Browser, query: &str) -> Vec<String> {
    browser.get(&format!("/gallery{query}")).texts(".works h2")
}

#[test]
fn a_board_is_painted_from_blank_with_a_verdict_and_undo_at_every_step() {
    let mut site = Site::start();
    let mut page =
        site.browser().get("/cats/make").click("Start blank").fill(&[("size", "5")], "Resize");
    assert!(page.status().contains("needs 5 regions, but it has 1"), "{}", page.status());
    for (brush, cells) in
        [("red", "c1-e2 d3"), ("blue", "a2-a5"), ("green", "b2-c4 d4-e5 e3"), ("yellow", "b3-b5")]
    {
        page = page.fill(&[("brush", brush), ("cells", cells)], "Paint");
    }
    let page = page.press("C5");
    assert_eq!(
        (page.status(), page.focus()),
        ("Painted C5 yellow. Exactly one solution.".into(), "C5".into())
    );
    site.restart();
    assert!(page.reload().click("Undo").label("C5").starts_with("empty, sand"));
    let page = page.reload().click("Redo");
    // No code holds an author's colours, so the board is tried at an address of its own.
    let trial = page.click("Play-test");
    assert_eq!(trial.labels(), page.labels());
    assert!(press_all(&trial, &SOLUTION).is_solved());
    assert!(page.follow("Read the explained solution").text(".steps").contains("All in one line"));

    let slip = page.fill(&[("cells", "a1 z9")], "Paint");
    assert_eq!((slip.code, slip.attr("#cells", "value")), (422, "a1 z9".into()));
    let starter = page.fill(&[("brush", "starter"), ("cells", "b1")], "Paint");
    assert_eq!(cats_on(&starter.click("Play-test")), ["B1"]);
    assert!(page.press("A1").status().contains("older page"));
}

#[test]
fn a_bad_paste_stays_in_the_box_and_names_its_line() {
    let site = Site::start();
    let (browser, bad) = (site.browser(), "# mine </textarea>\nAABB\nAAB\nCCDD\nCCDD");
    for page in
        [draft(&browser, bad), draft(&browser, FIVE).fill(&[("puzzle", bad)], "Check puzzle")]
    {
        assert_eq!((page.code, page.text("#puzzle")), (422, bad.replace('\n', " ")));
        assert!(page.title().starts_with("Row 2 (line 3) has 3 cells"), "{}", page.title());
    }
    assert!(draft(&site.browser_refusing_cookies(), FIVE).status().contains("needs cookies"));
}

#[test]
fn make_it_unique_proposes_before_it_changes() {
    let site = Site::start();
    let page = draft(&site.browser(), AMBIGUOUS);
    assert!(page.text("#verdict").contains("one has cats at"));
    let proposed = page.click("Make it unique");
    assert!(proposed.status().starts_with("Proposal: ") && proposed.labels() == page.labels());
    let changed = proposed.click("Make this change");
    assert!(changed.status().ends_with("Exactly one solution."));
    assert_eq!(changed.click("Undo").labels(), page.labels());
}

#[test]
fn in_every_game_a_copy_and_each_export_come_back_as_the_same_puzzle() {
    let site = Site::start();
    for game in site.games() {
        let (browser, start) = (site.browser(), format!("/{game}/make"));
        let level = browser.get(&format!("/{game}/levels/9"));
        let editor = level.follow("Edit a copy").click("Start from a copy");
        assert_eq!(path(&editor.click("Play-test")), level.attr("a[rel=bookmark]", "href"));
        let expected = check(&game, path(&editor.click("Play-test")));
        let downloads = editor.attrs("#exports a", "href");
        assert!(downloads.len() >= 2, "{game}");
        for download in downloads.iter().map(|link| browser.get(link)) {
            let text = String::from_utf8(download.body).unwrap();
            let pasted = browser.get(&start).fill(&[("puzzle", &text)], "Check puzzle");
            let report = check(&game, path(&pasted.click("Play-test")));
            for key in ["solution", "shortest", "difficulty"] {
                assert_eq!(report[key], expected[key], "{key} of {text}");
            }
        }
        let generated =
            browser.get(&start).fill(&[("difficulty", "easy")], "Start from a generated puzzle");
        assert!(generated.text("#verdict").contains("easy"), "{game}");
    }
}

#[test]
fn editing_a_published_puzzle_leaves_a_game_in_progress_alone() {
    let site = Site::start();
    let editor = draft(&site.browser(), FIVE);
    let published = publish(&editor, "First");
    let playing = site.browser().get("/gallery").follow("Play").press("B1");
    let again = publish(&editor.fill(&[("puzzle", AMBIGUOUS)], "Check puzzle"), "Second");
    assert_eq!(path(&again), path(&published));
    assert!(press_all(&playing.reload(), &SOLUTION[1..]).is_solved());
    let card = site.browser().get("/gallery").text(".works");
    assert!(
        ["Second", "several solutions", "Solved by 1 player."]
            .iter()
            .all(|part| card.contains(part)),
        "{card}"
    );
}

#[test]
fn only_the_owner_with_the_form_token_can_change_a_puzzle() {
    let site = Site::start();
    let editor = draft(&site.browser(), FIVE);
    let work = publish(&editor, "Mine");
    let (draft_path, work_path) = (path(&editor), path(&work));
    let other = draft(&site.browser(), FIVE);
    let tokens = [&other, &editor].map(|page| page.attr("[name=token]", "value"));
    let posts = [
        format!("{draft_path}/publish"),
        format!("{work_path}/unlist"),
        format!("{work_path}/delete"),
    ];
    for (browser, token) in [other.browser.clone(), site.browser()].iter().zip(&tokens) {
        for route in posts.iter().map(String::as_str).chain([draft_path]) {
            assert_eq!(
                browser.post(route, &[("token", token), ("cell", "A5")]).code,
                403,
                "{route}"
            );
        }
        for route in [
            draft_path,
            &format!("{draft_path}/export"),
            &format!("{draft_path}/answer"),
            &posts[2],
        ] {
            assert_eq!(browser.get(route).code, 403, "{route}");
        }
    }
    for route in &posts {
        assert_eq!(editor.browser.post(route, &[("token", &tokens[0])]).code, 403, "{route}");
    }
    assert_eq!(
        (titles(&other.browser, ""), editor.reload().labels()),
        (vec!["Mine".into()], editor.labels())
    );

    let board = other.browser.get(work_path).follow("Play");
    let unlisted = work.click("Unlist");
    assert!(titles(&other.browser, "").is_empty() && board.reload().code == 200);
    let asked = unlisted.follow("Delete");
    assert_eq!(board.reload().code, 200);
    assert_eq!(asked.click("Delete it").status(), "The puzzle is deleted.");
    assert_eq!([board.reload().code, work.reload().code], [404, 404]);
    assert_eq!(site.rows("editions"), 0);
}

#[test]
fn the_gallery_pages_filters_and_sorts_and_a_day_has_its_quota() {
    let site = Site::start();
    let author = site.browser();
    let pages: Vec<Page> = (0..21)
        .map(|number| {
            site.wait(1);
            publish(
                &draft(&author, if number == 3 { AMBIGUOUS } else { FIVE }),
                &format!("No. {number}"),
            )
        })
        .collect();
    assert!(pages[20].code == 429 && pages[20].header("retry-after").is_some());
    assert_eq!(pages[20].attr("#title", "value"), "No. 20");
    press_all(&site.browser().get(path(&pages[5])).follow("Play"), &SOLUTION);
    press_all(&pages[6].follow("Play"), &SOLUTION);
    let first = author.get("/gallery");
    assert_eq!((first.text(".works h2"), first.count(".works .grid")), ("No. 19".into(), 12));
    assert_eq!(first.follow("Next page").count(".works h2"), 8);
    assert_eq!(titles(&author, "?sort=solved")[..2], ["No. 5", "No. 19"]);
    assert_eq!(
        [titles(&author, "?grade=easy&page=2").len(), titles(&author, "?game=network").len()],
        [7, 0]
    );
    assert_eq!(author.get("/gallery?game=%00").code, 400);
    site.wait(24 * 3600);
    assert_eq!(publish(&draft(&author, FIVE), "Tomorrow").code, 200);
}

#[test]
fn an_authors_words_stay_text_everywhere_and_have_limits() {
    let site = Site::start();
    let editor = draft(&site.browser(), FIVE);
    for (title, named) in [
        ("a\u{1b}[2J", "control"),
        ("\0", "control"),
        (&"é".repeat(61), "60"),
        (" ", "needs a title"),
    ] {
        let refused = publish(&editor, title);
        assert!(refused.code == 422 && refused.status().contains(named), "{}", refused.status());
    }
    let unsolvable = draft(&editor.browser, "AABB/AABB/CDBB/BBBB");
    let token = editor.attr("[name=token]", "value");
    let forced =
        editor.browser.post(&format!("{}/publish", path(&unsolvable)), &[("token", &token)]);
    assert!(forced.status().contains("can be solved"), "{}", forced.status());

    let title = "</title><script>x</script> \"猫\" 🐈";
    let work = publish(&editor, title);
    for page in [
        work.browser.get(path(&work)),
        work.browser.get("/gallery"),
        work.follow("Play"),
        work.browser.get("/me"),
    ] {
        assert!(
            page.text("main").contains(title) && !page.has("script:not([src])"),
            "{}",
            page.url
        );
    }
}

#[test]
fn the_operator_reads_reports_removes_a_puzzle_and_can_close_the_gallery() {
    let mut site = Site::start();
    let work = publish(&draft(&site.browser(), FIVE), "Rude");
    let visit = site.browser().get(path(&work));
    assert_eq!(visit.fill(&[("reason", "")], "Send report").code, 422);
    assert!(
        visit.fill(&[("reason", "The title")], "Send report").status().starts_with("Thank you")
    );
    let operate = |arguments: &[&str]| {
        String::from_utf8(run(&[arguments, &["--database", &site.database]].concat(), "").stdout)
            .unwrap()
    };
    let listed = operate(&["reports"]);
    assert!(
        listed.contains(path(&work)) && listed.contains("\"Rude\" by \"\": \"The title\""),
        "{listed}"
    );
    operate(&["dismiss", path(&work)]);
    assert_eq!(operate(&["reports"]), "No reports.\n");
    assert_eq!(operate(&["remove", path(&work)]), "Removed \"Rude\".\n");
    assert_eq!(visit.reload().code, 404);

    site.restart_with(|config| config.has_gallery = false);
    let editor = draft(&site.browser(), FIVE);
    assert!(site.browser().get("/gallery").code == 404 && publish(&editor, "No").code == 422);
    assert!(editor.click("Publish").status().contains("Only people with the link"));
}

#[test]
fn a_draft_past_the_limit_is_refused_and_its_paste_is_kept() {
    let site = Site::start();
    let browser = site.browser();
    assert!((0..200).all(|_| browser.send("POST", "/cats/make", &[], "action=blank").code == 303));
    let refused = browser.post("/cats/make", &[("puzzle", FIVE)]);
    assert!(refused.code == 422 && refused.status().contains("200 puzzles"));
    assert!(refused.text("#puzzle").contains(&FIVE[..5]) && site.rows("works") == 200);
}
