//! The daily round: Home, the shared result, comparisons and progress.

use crate::cats::{BOARD, press_all, solution};
use crate::harness::{Browser, Page, Site};

/// Solves a Cats board with no help, in so many seconds.
pub fn solve_in(site: &Site, browser: &Browser, path: &str, seconds: i64) -> Page {
    let page = browser.get(path);
    let cats = solution(&page).join(" ");
    site.wait(seconds);
    let solved = page.type_line(&cats);
    assert!(solved.is_solved(), "{}", solved.status());
    solved
}

pub fn share(page: &Page, id: &str) -> Vec<String> {
    let body = String::from_utf8_lossy(&page.body);
    let text =
        body.split(&format!("<textarea id=\"{id}\"")).nth(1).unwrap().split(['>', '<']).nth(1);
    text.unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn each_solve_leads_to_the_next_and_the_last_to_one_result() {
    let site = Site::start();
    let browser = site.browser();
    let newcomers = browser.get("/");
    assert!(newcomers.has(".promises") && newcomers.header("set-cookie").is_none());
    let logic = browser.get("/logic/daily").solve_by_hints();
    let dog = logic.follow("Next: Dog and bunnies").click("Show solution").click("Yes, show it");
    let cats = solve_in(&site, &browser, &dog.follow("Next: Cats").url, 65);
    let home = browser.get("/");
    assert!(!home.has(".promises") && home.text("h1") == "2 of 4 solved today");
    assert_eq!(
        home.text(".in-cats.daily a"),
        "Cats 7×7, easy streak of 1 day Solved today’s in 1:05 1 minute 5 seconds no help"
    );
    assert!(home.text(".in-dogbunny.daily").contains("solution shown"));
    let lines = share(&home, "share");
    assert_eq!(lines[..3], ["Pawzles #7", "🐾 Cats 1:05, no help", "⬜ Network"]);
    assert!(lines[3].starts_with("💡 Logic") && lines[3].ends_with(" hints"), "{lines:?}");
    assert_eq!(lines[4..], ["⬜ Dog and bunnies".to_owned(), format!("{}/", site.url)]);
    let words = share(&home, "share-words");
    assert!(
        words.concat().is_ascii() && words[1] == "Cats: solved in 1 minute 5 seconds with no help."
    );
    assert_eq!(cats.follow("Next: Network").solve_by_hints().follow("Today’s results").url, "/");
}

#[test]
fn a_time_is_compared_with_the_crowd_from_twenty_others_and_before_with_ones_own() {
    let site = Site::start();
    let browser = site.browser();
    let first = solve_in(&site, &browser, "/cats/daily/2026-12-01", 100);
    assert!(!first.text("#solved").contains("than"));
    let solved = solve_in(&site, &browser, "/cats/daily", 70);
    let median = "30 seconds faster than your median of 1:40 for easy Cats.";
    assert!(solved.text(".result").contains(median));

    let (page, others) = (site.browser().get("/cats/daily"), [(); 20].map(|()| site.browser()));
    let cats = solution(&page).join(" ");
    site.browser().get("/cats/daily").solve_by_hints();
    // Six are slower: some within the same minute, and some beyond it.
    for (seconds, other) in (5..).step_by(5).zip(&others) {
        assert!(solved.reload().text(".result").contains(median));
        let page = other.get("/cats/daily");
        site.wait(if seconds == 100 { 400 } else { seconds });
        page.type_line(&cats);
    }
    assert!(solved.reload().text(".result").contains("Faster than 30% of 20 others."));

    let again = press_all(&solved.reload().click("Restart"), &solution(&page));
    assert!(again.text(".result").contains("Your first solve was faster than 30% of 20 others."));
    others[0].get("/me").follow("Delete everything").click("Delete everything");
    assert!(again.reload().text(".result").contains("median"));
}

#[test]
fn the_record_has_paws_trends_and_late_solves() {
    let site = Site::start();
    let browser = site.browser();
    for (day, seconds) in [("01", 290), ("07", 270), ("08", 200), ("14", 180), ("11", 500)] {
        site.set_time(&format!("2026-12-{}T12:00:00", if day == "11" { "14" } else { day }));
        solve_in(&site, &browser, &format!("/cats/daily/2026-12-{day}"), seconds);
    }
    browser.get("/network/daily").solve_by_hints();
    let me = browser.get("/me");
    assert_eq!(
        me.texts(".trend summary span:first-child"),
        ["Easy Cats: 3:10, down from 4:40", "Hard Cats: 8:20"]
    );
    assert_eq!(me.count(".chart rect"), me.count(".trend tbody tr"));
    assert_eq!(me.text(".paws [aria-current]"), "14: Cats with no help and Network with help");
    assert_eq!([".paw .full", ".paw .ring"].map(|toe| me.count(toe)), [5, 1]);

    let archive = browser.get("/cats/archive");
    let label = |day| archive.attr(&format!(".calendar [href$='-{day}']"), "aria-label");
    assert_eq!(
        label("08"),
        "8 December, easy, solved on the day, in 3 minutes 20 seconds with no help"
    );
    assert!(
        label("11").contains("hard, solved 3 days late") && label("13") == "13 December, expert"
    );
    assert!(archive.text(".lead").contains("longest is 2 days"));
    assert_eq!(browser.get("/me?month=2027-01").code, 404);
}

#[test]
fn games_to_resume_are_told_apart_and_dismissing_one_loses_nothing() {
    let site = Site::start();
    let browser = site.browser().get(BOARD).press("B1").press("D2").browser;
    site.wait(86_400 + 600);
    browser.get("/cats/unlimited?fresh").press("A1");
    let home = browser.get("/");
    let lines = home.texts(".resume a");
    assert!(lines[0].ends_with("1 move Last played today at 12:10 UTC"), "{lines:?}");
    assert!(lines[1].ends_with("2 moves Last played yesterday at 12:00 UTC"), "{lines:?}");
    let dismissed = home.click("Dismiss");
    assert_eq!(
        (dismissed.texts(".resume a"), dismissed.focus()),
        (lines[1..].to_vec(), "unfinished".into())
    );
    assert_eq!(home.click("Dismiss").count(".resume a"), 1);
    let again = dismissed.follow("open it again");
    assert!(again.label("A1").starts_with("cat"));
    assert_eq!(again.press("C2").browser.get("/me").count(".resume a"), 2);
}

#[test]
fn a_shared_link_has_a_preview_and_the_site_can_be_installed() {
    let site = Site::start();
    let browser = site.browser();
    let robots = String::from_utf8(browser.get("/robots.txt").body).unwrap();
    let rules = robots.split("User-agent: *").nth(1).unwrap();
    let allows = |path: &str| {
        let mut starts = rules.lines().filter_map(|line| line.strip_prefix("Allow: "));
        starts.any(|start| format!("{path}$").starts_with(start))
    };
    for path in ["/", "/cats/daily/2026-12-07", "/logic/levels/3", BOARD] {
        let page = browser.get(path);
        let picture = page.attr("[property='og:image']", "content");
        assert!(allows(path) && browser.get(&picture[site.url.len()..]).code == 200, "{path}");
        assert_eq!(page.header("x-robots-tag").is_some(), path == BOARD);
    }
    assert!(
        !allows("/cats/unlimited") && !allows("/me") && rules.contains("Disallow: /cats/p/*/\n")
    );

    let manifest = browser.get(&browser.get("/").attr("[rel=manifest]", "href"));
    assert!(manifest.header("content-security-policy").unwrap().contains("manifest-src 'self'"));
    let manifest: serde_json::Value = serde_json::from_slice(&manifest.body).unwrap();
    let widths = manifest["icons"].as_array().unwrap().iter().map(|icon| {
        let png = browser.get(icon["src"].as_str().unwrap()).body;
        u32::from_be_bytes(png[16..20].try_into().unwrap())
    });
    assert_eq!(widths.collect::<Vec<_>>(), [192, 192, 512, 512]);
}
