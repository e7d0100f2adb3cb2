//! What a release stored or linked opens, whole, in every later version.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::cats::{BOARD, cats_on};
use crate::harness::{Site, check, new_database, sql, sql_script, sqlite_in};

pub fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let releases: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

fn json(release: &Path, name: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(release.join(name)).unwrap()).unwrap()
}

#[test]
fn released_urls_mean_the_same_puzzles() {
    let site = Site::start();
    for release in releases() {
        for (path, puzzle) in json(&release, "urls.json").as_object().unwrap() {
            let (game, page) = (path.split('/').nth(1).unwrap(), site.browser().get(path));
            assert_eq!(
                &check(game, &page.attr("a[rel=bookmark]", "href"))["puzzle"],
                puzzle,
                "{path}"
            );
        }
    }
}

#[test]
fn a_released_database_opens_with_all_that_its_player_had() {
    for release in releases() {
        let folder = TempDir::new().unwrap();
        std::fs::copy(release.join("site.db"), folder.path().join("site.db")).unwrap();
        assert_opens_whole(&release, Site::start_on(sqlite_in(&folder), folder));
    }
}

/// pages.json has the recovery code of the database's player, and for each of their pages a
/// selector and the text or label that it had.
pub fn assert_opens_whole(release: &Path, site: Site) {
    let expected = json(release, "pages.json");
    site.set_time(expected["time"].as_str().unwrap());
    let browser =
        site.browser().post("/me/recover", &[("code", expected["code"].as_str().unwrap())]).browser;
    let rows = expected["pages"].as_array().unwrap();
    for (nth, row) in rows.iter().enumerate() {
        let [path, selector, text] = [0, 1, 2].map(|at| row[at].as_str().unwrap());
        // The tools stood inside `.stage` then, and the endings of a supposition among them.
        let selector = if text == "Take back" { "#endings" } else { selector };
        let selector = &selector.replace(".stage #undo", "#tools #undo");
        let page = browser.get(path);
        let shown =
            page.text(selector) + &page.attr(selector, "aria-label") + &page.attr(selector, "href");
        assert!(shown.contains(text) && !page.has("#warning"), "{path} {selector}: {shown}");
        // A board is played to its end after the last row that is about it.
        let is_last = rows.get(nth + 1).is_none_or(|next| next[0] != path);
        if is_last && page.has("#board") && !page.is_solved() {
            assert!(
                page.click("Undo").status().starts_with("Undone")
                    && page.reload().solve_by_hints().is_solved()
            );
        }
    }
}

#[test]
fn a_released_migration_never_changes() {
    use sha2::{Digest, Sha256};
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/store/migrations");
    let text: String = (1..=4)
        .map(|nth| std::fs::read_to_string(folder.join(format!("{nth}.sql"))).unwrap())
        .collect();
    assert_eq!(
        Sha256::digest(text.replace('\r', ""))
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>(),
        "9e0b5fb9e4c24a73ff6401324d2a3e867ceff3b0ebe5dd45f8b5ebb772d1e4fa"
    );
}

#[test]
fn a_game_in_a_url_of_the_first_format_plays_on() {
    const STATE: &str =
        "1GQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgABAQIAAQgCAgAC4vyT5wgIAYKipuPVaAAAAQAAAAAAAAAA";
    let site = Site::start();
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let page = browser.get(&format!("{BOARD}?s={STATE}&n=2.moved"));
        assert!(page.status().starts_with("Cat placed at D2"));
        assert_eq!(cats_on(&page.click("Undo").press("A3")), ["B1", "A3"]);
    }
}

#[test]
fn an_upgrade_clears_games_at_deleted_puzzles_and_sweeps_no_player() {
    let folder = TempDir::new().unwrap();
    let released = releases().into_iter().find(|release| release.ends_with("format-1")).unwrap();
    std::fs::copy(released.join("site.db"), folder.path().join("site.db")).unwrap();
    let database = sqlite_in(&folder);
    let boards = sql(&database, "SELECT board FROM attempts ORDER BY 1");
    sql(
        &database,
        "INSERT INTO attempts SELECT id, 'cats', '_gone', 1, '', '', '', 1, 0 FROM players",
    );
    let site = Site::start_on(database, folder);
    assert_eq!(site.sql("SELECT board FROM attempts ORDER BY 1"), boards);
    assert!(site.sql("SELECT 'x' FROM players WHERE has_returned = 0").is_empty());
}

#[test]
fn an_upgrade_works_out_streaks_and_counts_from_the_results_that_there_are() {
    let folder = TempDir::new().unwrap();
    let database = new_database(&folder).replace("site.db", "site.db?mode=rwc");
    let migrations = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/store/migrations");
    let mut script = "CREATE TABLE migrations (version BIGINT PRIMARY KEY);".to_owned();
    for version in 1..=3 {
        script += &std::fs::read_to_string(migrations.join(format!("{version}.sql"))).unwrap();
        script += &format!("INSERT INTO migrations VALUES ({version});");
    }
    script += "INSERT INTO players (id, created_at, recovery_hash) VALUES (1, 0, 'x');";
    // Each is a daily, how many days late it was solved, and whether with help.
    let solves = [
        ("2027-12-31", 0, 0),
        ("2028-01-01", 1, 1),
        ("2028-01-02", 2, 0),
        ("2028-02-28", 0, 0),
        ("2028-02-29", 1, 0),
        ("2028-03-01", 0, 0),
    ];
    for (day, late, helped) in solves {
        let last_moment =
            chrono::DateTime::parse_from_rfc3339(&format!("{day}T23:59:59Z")).unwrap();
        let at = last_moment.timestamp_millis() + late * 86_400_000;
        script += &format!(
            "INSERT INTO dailies VALUES ('cats', '{day}', '{day}');
             INSERT INTO results VALUES (1, 'cats', '{day}', '', {at}, 61500, 7, {helped}, {at}, NULL, NULL);"
        );
    }
    sql_script(&database, &script);
    let site = Site::start_on(database, folder);
    let found =
        site.sql("SELECT days_late || ' ' || aid || ' ' || run FROM daily_results ORDER BY day");
    assert_eq!(found, ["0 0 1", "1 2 2", "2 0 0", "0 0 1", "1 0 2", "0 0 3"]);
    let buckets =
        "SELECT unit || ' ' || bucket FROM daily_times WHERE day = '2028-03-01' ORDER BY unit";
    assert_eq!(
        (site.sql(buckets), site.rows("daily_times")),
        (vec!["1 61".into(), "60 1".into()], 10)
    );
}
