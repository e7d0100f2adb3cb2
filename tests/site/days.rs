//! A day is the player's own: shares, streaks and packs, for players a whole day apart.

use crate::harness::{Browser, Site};
use crate::packs::{join, rows, start};
use crate::round::{share, solve_in};
use crate::zones::{in_zone, set_zone, streak, today};

fn solve_round(site: &Site, browser: &Browser, day: &str) -> crate::harness::Page {
    let solve = |game: &String| browser.get(&format!("/{game}/daily/{day}")).solve_by_hints();
    site.games().iter().map(solve).collect::<Vec<_>>().pop().unwrap()
}

#[test]
fn players_at_either_end_of_the_day_share_and_rank_across_a_sunday_midnight() {
    let site = Site::start();
    let (east, west) = (in_zone(&site, "Kiritimati"), in_zone(&site, "Pago Pago"));
    let easts = start(&east, "Far", "East");
    let wests = join(&west, &easts, "West");

    // It is Monday in the east, and still Saturday in the west.
    site.set_time("2026-12-13T10:30:00");
    assert_eq!([&east, &west].map(today), ["2026-12-14", "2026-12-12"]);
    solve_in(&site, &west, "/cats/daily", 40);
    let first = solve_in(&site, &east, "/cats/daily", 30);
    solve_in(&site, &east, "/cats/daily/2026-12-13", 50);
    let shared = share(&first, "share").pop().unwrap();
    for friend in [&west, &site.browser()] {
        assert!(friend.get(&shared[site.url.len()..]).has("#board"));
    }
    assert_eq!(west.get("/cats/daily/2026-12-15").code, 404);
    assert_eq!(rows(&wests, "week"), ["1|West (you)|2|1|0:40", "|East|0|0|"]);
    assert_eq!(rows(&easts, "week"), ["1|East (you)|2|1|1:10", "|West|0|0|"]);

    let sunday = easts.reload().follow("Sun");
    assert_eq!(sunday.text("#today caption"), "Sunday, 13 December");
    assert_eq!(rows(&sunday, "today")[0], "1|East (you)|0:50|–|–|–");
    assert_eq!(west.get(&sunday.url).code, 404);

    // A daily that is solved ahead of its day does not hide the streak so far.
    solve_in(&site, &west, "/cats/daily/2026-12-11", 40);
    solve_in(&site, &west, "/cats/daily/2026-12-14", 40);
    assert_eq!(streak(&west), "2");
    site.wait(3600);
    solve_in(&site, &west, "/cats/daily", 40);
    assert_eq!([&east, &west].map(streak), ["2", "4"]);
}

#[test]
fn a_streak_and_a_packs_week_hold_across_a_change_of_summer_time() {
    let site = Site::start();
    site.set_time("2027-03-14T07:50:00");
    let (browser, friend) = (in_zone(&site, "Seattle"), in_zone(&site, "Auckland"));
    let pack = start(&browser, "Spring", "Ann");
    join(&friend, &pack, "Bo");
    // Ten minutes before midnight on Saturday, and then on the Sunday of 23 hours.
    for (time, day) in [("14T07:50", "13"), ("15T06:50", "14")] {
        site.set_time(&format!("2027-03-{time}:00"));
        assert_eq!(today(&browser), format!("2027-03-{day}"));
        solve_in(&site, &browser, "/cats/daily", 30);
        solve_in(&site, &friend, "/cats/daily", 20);
    }
    assert_eq!(rows(&pack, "week"), ["1|Ann (you)|4|2|1:00", "2|Bo|2|1|0:20"]);
    site.wait(600);
    assert_eq!((today(&browser), streak(&browser)), ("2027-03-15".into(), "2".into()));
}

#[test]
fn a_streak_that_can_still_be_saved_says_so_with_the_link() {
    let (site, offer) = (Site::start(), "today to keep your streak of 2 days.");
    let browser = site.browser();
    for day in ["06", "07"] {
        solve_in(&site, &browser, &format!("/cats/daily/2026-12-{day}"), 20);
    }
    site.set_time("2026-12-09T12:00:00");
    let solved = solve_in(&site, &browser, "/cats/daily", 20);
    assert!(solved.text("#solved .result").ends_with(offer));
    for page in [&solved, &browser.get("/"), &browser.get("/cats/archive")] {
        assert!(page.text(".save-streak").ends_with(offer));
        assert_eq!(page.attr(".save-streak a", "href"), "/cats/daily/2026-12-08");
    }
    assert!(!solve_in(&site, &browser, "/cats/daily/2026-12-08", 20).has(".save-streak"));
    assert!(streak(&browser) == "4" && !browser.get("/").has(".save-streak"));
}

#[test]
fn a_round_can_be_shared_after_a_move_to_the_west_and_after_midnight() {
    let site = Site::start();
    site.set_time("2026-12-08T02:00:00");
    let browser = site.browser();
    assert!(browser.get("/").has("#zone-offer"));
    solve_round(&site, &browser, "2026-12-08");
    let home = browser.post("/settings", &[("zone", "America/Chicago"), ("then", "/")]);
    assert!(home.text(".other-round").starts_with("Tuesday’s round: 4 of 4 solved"));
    assert_eq!(share(&home.follow("Tuesday’s round"), "share")[0], "Pawzles #8");

    let late = solve_round(&site, &site.browser(), "2026-12-07");
    let round = late.follow("Yesterday’s results");
    assert!(round.text("h1") == "All four solved!" && share(&round, "share")[0] == "Pawzles #7");
    assert_eq!(browser.get("/?day=2026-12-11").code, 404);
}

#[test]
fn a_zone_can_be_chosen_from_a_list_with_no_script() {
    let site = Site::start();
    let list = site.browser().get("/settings").follow("Choose from a list");
    let cities = list.texts("button[name=zone]");
    assert!(cities.len() > 300 && !cities.contains(&"Kiev".to_owned()));
    assert_eq!(list.click("Kyiv").status(), "Your day now ends at midnight in Kyiv.");
    assert_eq!(set_zone(&site.browser(), "Mumbai").attr("#zone", "value"), "Asia/Kolkata");
}
