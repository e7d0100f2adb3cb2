//! The player's own midnight.

use crate::harness::{Browser, Page, Site};
use crate::round::solve_in;

pub fn set_zone(browser: &Browser, zone: &str) -> Page {
    browser.get("/settings").fill(&[("zone", zone)], "Save settings")
}

pub fn in_zone(site: &Site, zone: &str) -> Browser {
    set_zone(&site.browser(), zone).browser
}

pub fn today(browser: &Browser) -> String {
    browser.get("/cats/daily").attr("#board", "action")["/cats/daily/".len()..].to_owned()
}

pub fn streak(browser: &Browser) -> String {
    browser.get("/me").texts(".record.in-cats dd")[1].clone()
}

#[test]
fn today_and_the_countdown_follow_the_zone_and_a_date_has_one_puzzle() {
    let site = Site::start();
    site.set_time("2026-12-08T10:30:00");
    let players =
        ["Pacific/Pago_Pago", "", "Kiritimati", "Etc/GMT+12"].map(|it| in_zone(&site, it));
    assert_eq!(
        players.each_ref().map(today),
        ["2026-12-07", "2026-12-08", "2026-12-09", "2026-12-07"]
    );
    let note = players[0].get("/cats/daily").text("#more");
    assert!(note.contains("midnight in Pago Pago, in 30 minutes."), "{note}");
    assert_eq!(
        players
            .each_ref()
            .map(|it| ["09", "10"].map(|day| it.get(&format!("/cats/daily/2026-12-{day}")).code)),
        [[200, 404]; 4]
    );
    let code = |it: &Browser| it.get("/cats/daily/2026-12-07").attr("a[rel=bookmark]", "href");
    assert_eq!(code(&players[0]), code(&players[2]));
}

#[test]
fn mornings_and_nights_in_turn_are_a_streak_in_california_through_a_change_of_the_clocks() {
    let site = Site::start();
    let browser = in_zone(&site, "America/Los_Angeles");
    for utc in ["12T16:00", "14T07:30", "14T15:00", "16T06:30", "16T15:00"] {
        site.set_time(&format!("2027-03-{utc}:00"));
        solve_in(&site, &browser, "/cats/daily", 9);
    }
    assert_eq!(streak(&browser), "5");
    assert_eq!(browser.get("/cats/archive").count(".late"), 0);
}

#[test]
fn a_change_of_zone_shortens_no_streak_and_loses_no_game() {
    let site = Site::start();
    let browser = in_zone(&site, "Pacific/Pago_Pago");
    for day in ["05", "06"] {
        site.set_time(&format!("2026-12-{day}T20:00:00"));
        solve_in(&site, &browser, "/cats/daily", 9);
    }
    // It is the last hour in which the 7th counts there, and the 10th has begun in Kiritimati.
    site.set_time("2026-12-09T10:30:00");
    for zone in ["UTC", "Pacific/Kiritimati"] {
        assert_eq!(streak(&set_zone(&browser, zone).browser), "2");
    }
    solve_in(&site, &browser, &browser.get("/cats/daily").follow("Monday’s puzzle").url, 9);
    for day in ["08", "09", "10"] {
        solve_in(&site, &browser, &format!("/cats/daily/2026-12-{day}"), 9);
    }
    let open = browser.get("/network/daily").click("Hint");
    set_zone(&browser, "America/Los_Angeles");
    assert_eq!((streak(&browser), today(&browser)), ("6".into(), "2026-12-09".into()));
    assert_eq!(open.click("Apply hint").code, 200);
}

#[test]
fn an_answer_stays_closed_while_its_date_is_today_anywhere() {
    let site = Site::start();
    site.set_time("2026-12-08T11:00:00");
    let east = in_zone(&site, "Pacific/Kiritimati");
    for (day, code) in [("06", 200), ("07", 404)] {
        assert_eq!(east.get(&format!("/cats/daily/2026-12-{day}/answer")).code, code);
    }
    for (day, code) in [("06", 200), ("07", 403), ("08", 403), ("09", 403)] {
        let link =
            east.get(&format!("/dogbunny/daily/2026-12-{day}")).attr("a[rel=bookmark]", "href");
        let copy = [("copy", link.rsplit('/').next().unwrap())];
        let pages = [
            site.browser().get(&format!("{link}/tree")),
            site.browser().post("/dogbunny/make", &copy),
        ];
        assert_eq!(pages.map(|page| page.code), [code; 2], "{day}");
    }
}

#[test]
fn a_zone_that_is_not_one_is_named_and_the_form_keeps_its_choices() {
    let site = Site::start();
    let browser = site.browser();
    let form = [("zone", "Europe/Lodnon"), ("theme", "dark")];
    let refused = browser.get("/settings").fill(&form, "Save settings");
    assert!(refused.code == 422 && refused.status().contains("Did you mean Europe/London?"));
    assert_eq!(refused.attr("#zone", "value"), "Europe/Lodnon");
    assert_eq!(browser.get("/").theme(), "auto");
    let saved = refused.fill(&[("zone", "london")], "Save settings");
    assert_eq!((saved.theme(), saved.attr("#zone", "value")), ("dark", "Europe/London".into()));
}

#[test]
fn a_recovery_code_brings_the_zone_and_joins_two_streaks() {
    let site = Site::start();
    let (home, phone) = (in_zone(&site, "Auckland"), site.browser());
    solve_in(&site, &home, "/cats/daily", 9);
    solve_in(&site, &phone, "/cats/daily", 9);
    let code = home.get("/me").click("Get a recovery code").text("#recovery-code");
    phone.get("/me").fill(&[("code", &code)], "Recover");
    assert_eq!((today(&phone), streak(&phone)), ("2026-12-08".into(), "2".into()));
}
