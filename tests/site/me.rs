//! The player's own page: record, recovery and data.

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::{Browser, Page, Site};
use crate::round::solve_in;
use crate::workshop::{FIVE, draft, publish};

fn figures(browser: &Browser) -> Vec<String> {
    browser.get("/me").texts(".record.in-cats dd")
}

fn recover(browser: &Browser, code: &str) -> Page {
    browser.get("/me").fill(&[("code", code)], "Recover")
}

#[test]
fn a_second_device_joins_the_first_and_neither_loses_anything() {
    let site = Site::start();
    let (home, phone) = (site.browser(), site.browser());
    solve_in(&site, &phone, "/cats/daily/2026-12-06", 50);
    solve_in(&site, &home, "/cats/daily/2026-12-06", 20);
    solve_in(&site, &home, "/cats/daily", 30);
    home.get("/cats/levels/20").press("A1");
    phone.get(BOARD).press("B1").press("D2");
    site.wait(5);
    home.get(BOARD).press("E5");
    publish(&draft(&phone, FIVE), "From the phone");

    let shown = home.get("/me").click("Get a recovery code");
    let code = shown.text("#recovery-code");
    assert!(shown.header("cache-control") == Some("no-store") && code.len() == 39);
    let stored = site.sql("SELECT COALESCE(recovery_hash, '') FROM players").concat();
    assert!(!stored.is_empty() && !stored.contains(&code.replace('-', "")));
    let sessions = site.sql("SELECT id FROM sessions");
    assert!(
        recover(&phone, &code.to_uppercase().replace('-', " "))
            .status()
            .starts_with("Welcome back")
    );
    assert_eq!(
        site.sql("SELECT id FROM sessions WHERE data LIKE '%player%'")
            .iter()
            .filter(|id| sessions.contains(id))
            .count(),
        1
    );

    for device in [&home, &phone] {
        assert_eq!(figures(device), ["2", "2", "2", "0:30", "0:30", "0:30"]);
        assert!(device.get("/cats/archive").text(".results").contains("0:50"));
        assert_eq!(cats_on(&device.get(BOARD)), ["B1", "D2"]);
        assert_eq!(cats_on(&device.get("/cats/levels/20")), ["A1"]);
        assert_eq!(device.get("/me").follow("From the phone").code, 200);
        let daily = device.get("/cats/daily/2026-12-06");
        let best = if daily.text(".time") == "0:20" { "this one" } else { "0:20" };
        assert!(daily.text("#solved").contains(&format!("Best on this puzzle: {best}")));
    }
    let page = home.get("/me");
    assert_eq!(
        [".chart rect", ".calendar .done", ".resume a"].map(|part| page.count(part)),
        [2, 2, 2]
    );
    assert_eq!(site.rows("players"), 1);
}

#[test]
fn a_replaced_code_stops_working_and_a_new_one_works_with_no_cookie_yet() {
    let site = Site::start();
    let browser = site.browser().get(BOARD).press("B1").browser;
    let old = browser.get("/me").click("Get a recovery code").text("#recovery-code");
    let new = browser.get("/me").click("Replace my recovery code").text("#recovery-code");
    let refused = recover(&site.browser(), &old);
    assert_eq!((refused.code, refused.attr("#code", "value")), (422, old));
    assert_eq!(cats_on(&recover(&site.browser(), &new).browser.get(BOARD)), ["B1"]);
    assert_eq!(browser.post("/me/code", &[]).code, 403);
}

#[test]
fn everything_can_be_downloaded_and_then_deleted() {
    let site = Site::start();
    let (browser, other) = (site.browser(), site.browser().get(BOARD).press("E4").browser);
    press_all(&browser.get(BOARD), &SOLUTION);
    publish(&draft(&browser, FIVE), "Mine");
    let data: serde_json::Value =
        serde_json::from_slice(&browser.get("/me").follow("Download everything").body).unwrap();
    assert_eq!(
        ["attempts", "results", "editions"].map(|key| data[key].as_array().unwrap().len()),
        [1; 3]
    );
    assert_eq!(
        (&data["works"][0]["title"], &data["results"][0]["first_moves"]),
        (&"Mine".into(), &5.into())
    );

    assert_eq!(browser.post("/me/delete", &[]).code, 403);
    let gone = browser.get("/me").follow("Delete everything").click("Delete everything");
    assert!(gone.status() == "Everything is deleted." && cats_on(&browser.get(BOARD)).is_empty());
    let tables = ["players", "sessions", "attempts", "results", "works", "editions"];
    assert_eq!(tables.map(|table| site.rows(table)), [1, 1, 1, 0, 0, 0]);
    assert_eq!(cats_on(&other.get(BOARD)), ["E4"]);
}
