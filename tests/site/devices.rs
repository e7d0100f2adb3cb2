//! One player in several browsers.

use crate::cats::{BOARD, cats_on};
use crate::harness::{Browser, Page, Process, Site, sqlite_in};
use crate::packs::{invitation, join, names, start};
use crate::zones::{set_zone, today};

fn code_of(browser: &Browser) -> String {
    browser.get("/me").click("Get a recovery code").text("#recovery-code")
}

fn recover(browser: &Browser, code: &str) -> Page {
    browser.get("/me").fill(&[("code", code)], "Recover")
}

#[test]
fn linked_devices_have_one_today_and_keep_each_others_settings() {
    let site = Site::start();
    let one = site.browser().get(BOARD).press("B1").browser;
    let code = code_of(&one);
    let two = recover(&set_zone(&site.browser(), "Auckland").browser, &code).browser;
    assert_eq!([&one, &two].map(today), ["2026-12-08"; 2]);

    one.get("/settings").fill(&[("theme", "dark")], "Save settings");
    two.get("/settings").fill(&[("clock", "off")], "Save settings");
    let three = recover(&site.browser(), &code).browser;
    let board = three.get(BOARD);
    assert!(board.theme() == "dark" && !board.has("#clock") && today(&three) == "2026-12-08");

    set_zone(&three, "");
    assert_eq!([&one, &two, &three].map(today), ["2026-12-07"; 3]);
}

#[test]
fn an_invitation_in_another_browser_asks_whether_its_reader_has_played() {
    let site = Site::start();
    let pack = start(&site.browser(), "Family", "Ann");
    let own = site.browser().get(BOARD).press("B1").browser;
    let invited = site.browser().get(&invitation(&pack));
    assert_eq!(invited.text("#played-before summary"), "Played before?");
    let slipped = invited.fill(&[("code", "abc")], "Recover");
    slipped.fill(&[("code", &code_of(&own))], "Recover").fill(&[("player", "Bo")], "Join");
    assert_eq!(own.get("/packs").count(".pack-list li"), 1);
    assert_eq!(site.rows("players"), 2);
}

#[test]
fn a_code_entered_under_a_copy_of_the_cookie_signs_nobody_out_without_the_reason() {
    let site = Site::start();
    let browser = site.browser().get(BOARD).press("B1").browser;
    recover(&browser.copy(), &code_of(&browser));
    let board = browser.get(BOARD);
    assert!(cats_on(&board) == ["B1"] && !board.has("#warning"));

    let another = code_of(&site.browser().get(BOARD).press("D2").browser);
    recover(&browser.copy(), &another);
    assert!(browser.get(BOARD).warning().contains("a recovery code was entered"));
}

#[test]
fn names_that_look_alike_are_one_name_in_a_pack() {
    let site = Site::start();
    let pack = start(&site.browser(), "Family", "Zo\u{eb}");
    for name in ["Zoe\u{308}", "Z\u{43e}\u{451}", "Zo\u{200b}\u{eb}", "ＺＯË"] {
        assert_eq!(join(&site.browser(), &pack, name).code, 422, "{name}");
    }
    join(&site.browser(), &pack, "Zoe");
    assert_eq!(names(&pack).len(), 2);
}

#[test]
fn delete_everything_leaves_no_word_in_the_file_and_may_be_tapped_twice() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut server = Process::serve(&sqlite_in(&folder), &[]);
    let browser = start(&server.browser(), "Quillwort", "Xanthippe").browser;
    let confirm = browser.get("/me/delete");
    let second_tap = browser.get("/me/delete").in_browser(&browser.copy());
    for tap in [confirm, second_tap] {
        assert_eq!(tap.click("Delete everything").status(), "Everything is deleted.");
    }
    let has_a_word = || {
        let files = folder
            .path()
            .read_dir()
            .unwrap()
            .map(|file| std::fs::read(file.unwrap().path()).unwrap());
        let text: String =
            files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect();
        text.contains("Quillwort") || text.contains("Xanthippe")
    };
    assert!(!has_a_word() && server.terminate() && !has_a_word());
}
