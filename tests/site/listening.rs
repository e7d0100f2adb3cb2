//! The layout for listening.

use crate::harness::{Page, Site};

fn words_before_the_box(page: &Page) -> usize {
    let html = String::from_utf8_lossy(&page.body);
    let start = html.split("<input id=\"command\"").next().unwrap().split("<body").nth(1).unwrap();
    let texts = start.split('<').filter_map(|piece| piece.split_once('>'));
    texts.flat_map(|(_, text)| text.split_whitespace()).count()
}

#[test]
fn the_first_link_of_a_board_leads_to_it_and_it_is_kept() {
    let site = Site::start();
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        for game in site.games() {
            let board = browser.get(&format!("/{game}/daily?layout=standard"));
            assert_eq!(board.text("a"), "Layout for listening");
            let page = board.follow("Layout for listening");
            assert_eq!(
                page.attrs("#status, #command, #words, #board", "id"),
                ["status", "command", "words", "board"]
            );
            assert!(page.count("#words h2") > 1 && !page.has(".bar, #menu"), "{game}");
            let (hinted, helped) = (page.type_line("hint"), page.type_line("help"));
            for page in
                [&page, &hinted, &helped, &page.type_line("zzz"), &hinted.click("Apply hint")]
            {
                assert!(page.has(".listening") && page.count("#status") == 1, "{}", page.url);
                assert!(words_before_the_box(page) <= 25, "{}", page.title());
            }
            assert!(!helped.follow("Standard layout").has(".listening"));
        }
    }
    let browser = site.browser();
    browser.get("/cats/daily").follow("Layout for listening");
    assert!(browser.get("/logic/levels/2").has(".listening"));
}

#[test]
fn lynx_is_redirected_to_a_whole_url() {
    let site = Site::start();
    let page = site.browser().get("/cats/levels/1");
    let location = |agent| {
        page.send(&[("action", "undo")], &[("user-agent", agent)])
            .header("location")
            .unwrap()
            .to_owned()
    };
    assert!(location("Lynx/2.9.0").starts_with("http://127.0.0.1:"));
    assert!(location("Mozilla/5.0").starts_with("/cats/levels/1"));
}
