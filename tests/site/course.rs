//! Examples that are stepped through and played, the pages on playing by ear, and the printed course.

use crate::harness::Site;

#[test]
fn a_masterclass_is_stepped_through_by_links_alone() {
    let site = Site::start();
    for game in site.games() {
        let text = site.browser_refusing_cookies().get(&format!("/{game}/tips/masterclass"));
        let mut page = text.browser.get(&text.attr("a[href$='/steps']", "href"));
        let mut said = vec![page.status()];
        while page.has("[rel=next]") {
            page = page.follow("Next");
            said.push(page.status());
        }
        said.dedup();
        assert_eq!(page.text("h1 small"), format!("Step {0} of {0}", said.len()));
        assert!(said.len() > 1 && page.header("set-cookie").is_none());
        assert!(page.follow("Read on").has("#masterclass-1"));
        for rest in
            ["1/steps?step=0", "1/steps?step=999", "0/steps", "99/steps", "x/steps", "99", "x"]
        {
            assert_eq!(
                site.browser().get(&format!("/{game}/tips/masterclass/examples/{rest}")).code,
                404
            );
        }
    }
}

#[test]
fn an_example_opens_as_a_board_in_its_own_position() {
    let site = Site::start();
    let browser = site.browser();
    let board = browser.get("/cats/tips/masterclass/examples/3");
    assert!(board.label("C6").starts_with("cat"));
    assert!(board.type_line("free row 2").status().contains("B2 and F2"));
    for game in site.games() {
        for page in ["rules", "tips/masterclass"] {
            let board = browser.get(&format!("/{game}/{page}")).follow("Play from here");
            assert!(board.has("#board") && board.code == 200, "{game} {page}");
        }
        let solved = browser.get(&format!("/{game}/tips/masterclass/examples/2")).solve_by_hints();
        assert!(solved.text("#solved").contains("Practice sets no record."));
    }
}

#[test]
fn the_lines_of_a_transcript_get_the_same_replies_on_a_real_board() {
    let site = Site::start();
    for game in site.games() {
        let file = format!("{}/content/{game}/tips/by-ear.md", env!("CARGO_MANIFEST_DIR"));
        let source = std::fs::read_to_string(file).unwrap();
        let code = source.lines().find_map(|line| line.strip_prefix("puzzle: ")).unwrap();
        let text = site.browser().get(&format!("/{game}/tips/by-ear"));
        let mut board = site.browser().get(&format!("/{game}/p/{code}"));
        for (typed, reply) in text.texts(".transcript dt").iter().zip(text.texts(".transcript dd"))
        {
            board = board.type_line(typed);
            assert!(board.is_solved() || board.status() == reply, "{typed}: {}", board.status());
        }
        assert!(board.is_solved());
    }
}

#[test]
fn the_whole_course_is_one_page() {
    let site = Site::start();
    for game in site.games() {
        let tips = site.browser().get(&format!("/{game}/tips"));
        let course = tips.follow("The whole course on one page, to print");
        assert_eq!(course.texts(".topic")[2..], tips.texts(".tip-list li > a"));
        assert!(course.has("#masterclass-1 .next-step"), "{game}");
    }
}
