//! `pawzles prune`.

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::{Site, run, stdout};
use crate::workshop::{FIVE, draft, publish};

#[test]
fn only_old_history_and_abandoned_games_go_and_only_when_asked() {
    let site = Site::start();
    let browser = site.browser();
    site.set_time("2020-01-01T12:00:00");
    let old = browser.get(BOARD).press("A1").press("A1");
    site.wait(30);
    let solved = press_all(&old, &SOLUTION);
    let hinted: Vec<_> = site
        .games()
        .iter()
        .map(|game| browser.get(&format!("/{game}/levels/3")).solve_by_hints())
        .collect();
    let left = browser.get("/cats/levels/20").press("A1");
    let published =
        browser.get(&publish(&draft(&site.browser(), FIVE), "Old").url).follow("Play").press("B1");
    site.set_time("2100-01-01T12:00:00");
    let recent = browser.get("/cats/levels/21").press("A1");
    let results = || site.sql("SELECT board || first_ms FROM results ORDER BY 1");
    let before = results();

    let prune = |options: &[&str]| {
        stdout(&[&["prune", "--database", &site.database], options].concat(), "")
    };
    for options in [&[][..], &["--solved", "0"], &["--abandoned", "soon"]] {
        assert_eq!(
            run(&[&["prune", "--database", &site.database], options].concat(), "").status.code(),
            Some(2)
        );
    }
    // The author has an attempt too, which notes that they have seen the answer.
    let both = ["--solved", "30", "--abandoned", "90"];
    let said = prune(&[&both[..], &["--dry-run"]].concat());
    assert!(
        said.starts_with("Would drop the undo history of 5 solved games, and 3 abandoned games"),
        "{said}"
    );
    assert!(
        prune(&both[..2])
            .starts_with("Dropped the undo history of 5 solved games, and 0 abandoned")
    );
    assert_eq!(cats_on(&left.reload()), ["A1"]);
    assert!(prune(&both).contains("of 0 solved games, and 3 abandoned games"));

    assert_eq!(results(), before);
    assert!(
        site.sql("SELECT board FROM latest_attempts EXCEPT SELECT board FROM attempts").is_empty()
    );
    assert!(cats_on(&left.reload()).is_empty() && cats_on(&published.reload()).is_empty());
    assert!(recent.reload().click("Undo").status().starts_with("Undone"));
    for page in hinted.iter().chain([&solved]) {
        assert_eq!(page.reload().text(".figures"), page.text(".figures"));
    }
    let pruned = solved.reload();
    assert!(pruned.text(".time") == "0:30" && cats_on(&pruned) == SOLUTION);
    assert!(press_all(&pruned.click("Restart"), &SOLUTION).is_solved());
}
