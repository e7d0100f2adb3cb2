//! Packs: private tables among friends.

use tempfile::TempDir;

use crate::harness::{Browser, Page, Process, Site, eventually, new_database, run, sqlite_in};
use crate::round::solve_in;

pub fn start(browser: &Browser, pack: &str, player: &str) -> Page {
    browser.get("/packs").fill(&[("pack", pack), ("player", player)], "Start a pack")
}

pub fn invitation(pack: &Page) -> String {
    pack.reload().attr("#invitation", "href")
}

pub fn join(browser: &Browser, pack: &Page, player: &str) -> Page {
    browser.get(&invitation(pack)).fill(&[("player", player)], "Join")
}

pub fn rows(pack: &Page, table: &str) -> Vec<String> {
    let page = pack.reload();
    let row = |nth| page.texts(&format!("#{table} tbody tr:nth-child({nth}) > *")).join("|");
    (1..=page.count(&format!("#{table} tbody tr"))).map(row).collect()
}

pub fn names(pack: &Page) -> Vec<String> {
    pack.reload().texts("#week tbody bdi")
}

#[test]
fn the_table_ranks_no_help_first_and_time_only_if_the_founder_says() {
    let site = Site::start();
    let ann = start(&site.browser(), "Family", "Ann");
    let [bob, cy, _] = ["Bob", "Cy", "<i>Di"].map(|name| join(&site.browser(), &ann, name));
    let helped = cy.browser.get("/cats/daily").solve_by_hints();
    assert_eq!(helped.text(".place"), "1st of 4 in Family");
    solve_in(&site, &bob.browser, "/cats/daily", 40);
    let solved = solve_in(&site, &ann.browser, "/cats/daily", 95);
    assert_eq!(solved.text(".place"), "2nd of 4 in Family");
    let expected = [
        "1|Bob|0:40|–|–|–",
        "2|Ann (you)|1:35|–|–|–",
        "3|Cy|0:00 with help|–|–|–",
        "|<i>Di|–|–|–|–",
    ];
    assert_eq!(rows(&ann, "today"), expected);
    assert_eq!(
        solved.type_line("pack").status(),
        "Solved. Family, today. 1st, Bob, 2 points: Cats in 40 seconds. 2nd, you, 2 points: Cats in 1 minute \
         35 seconds. 3rd, Cy, 1 point: Cats in 0 seconds with help. Not yet: <i>Di. This week you are 2nd of 4."
    );
    assert!(site.browser().get("/logic").type_line("pack").status().contains("no pack"));

    ann.follow("Manage the pack").fill(&[("time", "off")], "Save");
    assert_eq!(rows(&bob, "today")[..2], ["1|Ann|solved|–|–|–", "1|Bob (you)|solved|–|–|–"]);
    assert_eq!(solved.reload().text(".place"), "Joint 1st of 4 in Family");
}

#[test]
fn a_week_ends_on_sunday_and_a_late_solve_does_not_change_it() {
    let site = Site::start();
    let ann = start(&site.browser(), "Family", "Ann");
    solve_in(&site, &ann.browser, "/cats/daily", 40);
    site.set_time("2026-12-14T12:00:00");
    for day in ["13", "14", "08"] {
        solve_in(&site, &ann.browser, &format!("/cats/daily/2026-12-{day}"), 30);
    }
    assert_eq!(rows(&ann, "week"), ["1|Ann (you)|2|1|0:30"]);
    let earlier = ann.reload().follow("Earlier week");
    assert_eq!(rows(&earlier, "week"), ["1|Ann (you)|4|2|1:10"]);
    assert!(!earlier.has("[rel=prev]") && earlier.follow("Later week").has("#today"));
}

#[test]
fn only_members_see_a_pack_and_only_its_founder_runs_it() {
    let site = Site::start();
    let ann = start(&site.browser(), "Family", "Ann");
    let [bob, cy] = ["Bob", "Cy"].map(|name| join(&site.browser(), &ann, name));
    let (path, old) = (ann.url.split('?').next().unwrap(), invitation(&ann));
    let stranger = start(&site.browser(), "Other", "Eve").browser;
    for page in ["", "/manage", "/leave", "/end"] {
        for browser in [&stranger, &site.browser()] {
            assert_eq!(browser.get(&format!("{path}{page}")).code, 404);
        }
    }
    assert!(site.browser().get(&old).header("set-cookie").is_none());

    let own = bob.follow("Rename or leave");
    assert_eq!(own.fill(&[("player", "ann")], "Rename").code, 422);
    own.fill(&[("player", "Rob")], "Rename");
    let token = own.attr("[name=token]", "value");
    for (page, field) in
        [("manage", ("action", "renew")), ("manage", ("remove", "3 Cy")), ("end", ("", ""))]
    {
        assert_eq!(
            bob.browser.post(&format!("{path}/{page}"), &[("token", &token), field]).code,
            403
        );
    }
    assert_eq!(ann.browser.post(&format!("{path}/end"), &[]).code, 403);
    assert_eq!(names(&ann), ["Ann", "Rob", "Cy"]);

    ann.follow("Manage the pack").click("Remove").click("Renew the invitation");
    assert_eq!((bob.reload().code, bob.browser.get(&old).code), (404, 404));
    let leaving = ann.follow("Manage the pack").follow("Leave the pack");
    assert_eq!(
        [(); 2].map(|()| leaving.click("Leave the pack").status()),
        ["You have left the pack."; 2]
    );
    cy.reload().follow("Manage the pack").follow("End the pack").click("End the pack");
    assert_eq!((site.rows("packs"), site.rows("members")), (1, 1));
}

#[test]
fn a_refusal_names_its_cause_and_keeps_what_was_typed() {
    let site = Site::start();
    let browser = site.browser();
    let long = "x".repeat(41);
    for (pack, player, cause) in [
        (" ", "Ann", "pack’s name"),
        (&long, "Ann", "40"),
        ("F", "\u{200b}", "your name"),
        ("F", "a\0", "control"),
    ] {
        let refused = start(&browser, pack, player);
        assert!(refused.code == 422 && refused.status().contains(cause), "{}", refused.status());
        assert_eq!(refused.attr("#pack", "value"), pack);
    }
    assert!(start(&site.browser_refusing_cookies(), "F", "Ann").status().contains("cookie"));

    let form = browser.get("/packs");
    let [first, again] =
        [(); 2].map(|()| form.fill(&[("pack", "F"), ("player", "Ann")], "Start a pack"));
    assert_eq!(first.url, again.url);
    assert!(join(&site.browser_refusing_cookies(), &first, "P1").status().contains("cookie"));
    for number in 1..50 {
        assert_eq!(join(&site.browser(), &first, &format!("P{number}")).code, 200);
    }
    assert!(join(&site.browser(), &first, "Late").status().contains("it has 50 members"));
    for number in 1..10 {
        assert_eq!(start(&browser, &format!("Pack {number}"), "Ann").code, 200);
    }
    assert!(start(&browser, "One more", "Ann").status().contains("in 10 packs"));
    assert_eq!(site.rows("packs"), 10);
}

#[test]
fn packs_follow_a_player_through_recovery_download_transfer_and_deletion() {
    let site = Site::start();
    let home = start(&site.browser(), "Family", "Ann");
    let bob = join(&site.browser(), &home, "Bob");
    let phone = join(&site.browser(), &home, "Ann’s phone").browser;
    start(&phone, "Work", "A.");
    solve_in(&site, &home.browser, "/cats/daily", 40);
    solve_in(&site, &phone, "/cats/daily", 5);
    let code = phone.get("/me").click("Get a recovery code").text("#recovery-code");
    home.browser.get("/me").fill(&[("code", &code)], "Recover");
    assert_eq!(rows(&bob, "today"), ["1|Ann|0:40|–|–|–", "|Bob (you)|–|–|–|–"]);
    assert_eq!(phone.get(&home.url).follow("Manage the pack").code, 200);
    let solvers = "SELECT CAST(SUM(solvers) AS TEXT) FROM daily_times WHERE unit = 1";
    assert_eq!(site.sql(solvers), ["1"]);

    let data = String::from_utf8(phone.get("/me/data").body).unwrap();
    assert!(["Family", "Work", "\"Ann\""].iter().all(|own| data.contains(own)));
    assert!(!data.contains("Bob") && !data.contains(&invitation(&home)["/packs/join/".len()..]));

    if site.database.starts_with("sqlite") {
        let folder = TempDir::new().unwrap();
        let other = sqlite_in(&folder);
        assert!(run(&["transfer", &other, "--database", &site.database], "").status.success());
        let moved = Site::start_on(other, folder);
        assert_eq!(rows(&bob.browser.at(&moved.url).get(&bob.url), "today"), rows(&bob, "today"));
    }

    phone.get("/me").follow("Delete everything").click("Delete everything");
    assert_eq!(
        (names(&bob), site.rows("packs"), site.sql(solvers)),
        (vec!["Bob".into()], 1, vec!["0".into()])
    );
    assert_eq!(bob.reload().follow("Manage the pack").code, 200);
}

#[test]
fn the_sweep_keeps_a_member_who_has_not_played_and_ends_a_pack_of_nobody() {
    let mut site = Site::start();
    let ann = start(&site.browser(), "Family", "Ann");
    start(&site.browser_refusing_cookies(), "Lost", "Eve");
    site.wait(40 * 86_400);
    site.restart();
    assert!(eventually(|| site.rows("packs") == 1));
    assert_eq!(names(&ann), ["Ann"]);
}

#[test]
fn invitations_are_limited_and_never_logged_and_an_operator_can_remove_a_pack() {
    let folder = TempDir::new().unwrap();
    let database = new_database(&folder);
    let server = Process::serve(&database, &[]);
    let ann = start(&server.browser(), "Family", "Ann");
    let link = invitation(&ann);
    join(&server.browser(), &ann, "Bob");
    for mistyped in
        [format!("{link}."), link.replace("/join", ""), link.replace("/packs", "/Packs/")]
    {
        server.browser().get(&mistyped);
    }
    let log = server.log();
    assert!(log.contains("path=/packs/join/* status=303"), "{log}");
    assert!(
        !log.contains(&link["/packs/join/".len()..])
            && !log.contains(&ann.url["/packs/".len()..][..20])
    );
    assert!(
        (0..200).any(|guess| server.browser().get(&format!("/packs/join/{guess}")).code == 429)
    );

    let removed = run(&["remove", &format!("{}{link}", server.url), "--database", &database], "");
    assert_eq!(String::from_utf8_lossy(&removed.stdout), "Removed the pack \"Family\".\n");
    assert_eq!(ann.reload().code, 404);
}
