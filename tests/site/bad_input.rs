//! Every refusal is a real page that names the cause, and changes nothing.

use crate::cats::{BOARD, cats_on};
use crate::harness::{Page, Site};

#[track_caller]
fn assert_refused(page: &Page, code: u16, named: &str) {
    assert_eq!(page.code, code, "{}", page.url);
    assert!(page.status().contains(named), "{}: {}", page.url, page.status());
    assert!(page.has("main .button") && page.header("content-security-policy").is_some());
}

#[test]
fn a_bad_address_says_what_is_wrong() {
    let site = Site::start();
    for (path, code, named) in [
        ("/nowhere", 404, "no page"),
        ("/cats/p/zzz", 400, "version"),
        ("/cats/p/1Kya2", 400, "cut short"),
        (&format!("{BOARD}AAAA"), 400, "extra"),
        (&format!("/cats/p/1{}", "A".repeat(3000)), 400, "longer than"),
        (&format!("{BOARD}?s=1AAAA"), 400, "damaged"),
        ("/cats/p/%FF", 400, "not valid text"),
        ("/cats/levels/0", 404, "no such level"),
        ("/cats/levels/99999999999999999999", 404, "no such level"),
        ("/cats/daily/2026-12-09", 404, "not out yet"),
        ("/cats/daily/2026-11-30", 404, "first daily"),
        ("/cats/daily/2026-02-30", 404, "not a date"),
        ("/cats/daily/%3Cscript%3E", 404, "“<script>” is not a date"),
        ("/cats/archive?month=2027-01", 404, "no dailies"),
        ("/cats/tips/luck", 404, "no tip"),
        ("/cats/unlimited?size=15", 422, "from 5 to 14"),
    ] {
        assert_refused(&site.browser().get(path), code, named);
    }
}

#[test]
fn a_bad_form_leaves_the_board_as_it_was() {
    let site = Site::start();
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let action = browser.get(BOARD).press("B1").attr("#board", "action");
        for (body, code, named) in [
            ("cell=F1", 422, "“F1” is not a cell"),
            ("cell=%00%FF", 422, "not a cell"),
            ("cell=A1&tool=hammer", 422, "not a tool"),
            ("cell=A1&rev=-1", 400, "whole number"),
            ("action=cross&mark=A1&mark=Z9", 422, "“Z9”"),
            ("action=win", 422, "not an action"),
            ("set=theme.dark.%0D%0Ax", 422, "not a setting"),
            ("", 422, "no cell or action"),
        ] {
            let page = browser.send("POST", &action, &[], body);
            assert_refused(&page, code, named);
            assert_eq!(cats_on(&page.follow("Back to the board")), ["B1"]);
        }
    }
    let browser = site.browser();
    assert_refused(&browser.send("POST", BOARD, &[], &"a".repeat(530_000)), 413, "512 KB");
    assert_refused(
        &browser.send("POST", BOARD, &[("content-type", "application/json")], "{}"),
        415,
        "form",
    );
    assert_refused(&browser.send("PUT", BOARD, &[], ""), 405, "kind of request");
    assert_refused(&browser.post("/settings", &[("theme", "plaid")]), 422, "plaid");
    let bad_size = browser.post("/cats/unlimited", &[("size", "3")]);
    assert!(bad_size.code == 422 && bad_size.text("#size-note").contains("from 5 to 14"));
}

#[test]
fn typed_text_stays_text() {
    let site = Site::start();
    let line = "\"></title><script>alert(1)</script>";
    let page = site.browser().get(BOARD).type_line(line);
    assert_eq!((page.attr("#command", "value"), page.count("script")), (line.into(), 1));
}

#[test]
fn a_form_from_another_site_is_refused() {
    let site = Site::start();
    let browser = site.browser().get(BOARD).press("B1").browser;
    let elsewhere = "http://elsewhere.example";
    for header in [("origin", elsewhere), ("sec-fetch-site", "cross-site"), ("referer", elsewhere)]
    {
        assert_refused(&browser.send("POST", BOARD, &[header], "cell=A5"), 403, "another site");
    }
    let here = format!("{}{BOARD}#B1", site.url);
    assert_eq!(browser.send("POST", BOARD, &[("referer", &here)], "cell=D2").code, 303);
    assert_eq!(cats_on(&browser.get(BOARD)), ["B1", "D2"]);
}

#[test]
fn the_way_back_from_the_settings_never_leaves_the_site() {
    let site = Site::start();
    let offers = |back| site.browser().get(&format!("/settings?back={back}")).has("[name=back]");
    assert_eq!(
        [BOARD, "//elsewhere.example", "https://elsewhere.example/cats"].map(offers),
        [true, false, false]
    );
}
