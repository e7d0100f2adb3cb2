//! What must hold of every game in the menu. Each test takes the games from the site itself.

use std::collections::{BTreeSet, HashSet};

use crate::harness::{Page, Site, check, stdout};

/// Runs a test for each game; `GAME=cats cargo test` narrows it to one.
fn each_game(test: impl Fn(&Site, &str)) {
    let site = Site::start();
    let only = std::env::var("GAME").ok();
    let mut games = site.games();
    games.retain(|game| only.as_ref().is_none_or(|only| only == game));
    assert!(!games.is_empty());
    games.iter().for_each(|game| test(&site, game));
}

fn assert_sound(page: &Page) {
    assert_eq!(page.code, 200, "{}: {}", page.url, page.title());
    assert_eq!(page.count("h1"), 1, "{}", page.url);
    let mut ids = HashSet::new();
    for id in page.attrs("[id]", "id") {
        assert!(ids.insert(id.clone()), "{} has two of #{id}", page.url);
    }
    let forbidden = "[style], style, script:not([src]), [formaction], [form], .board-picture button, .board-picture a, \
        .board-picture [id], button[name=cell]:not([aria-label]), [role=grid]";
    assert!(!page.has(forbidden), "{}", page.url);
    assert!(!page.text("main").contains("```"), "{}", page.url);
}

#[test]
fn every_link_from_a_games_pages_opens_a_sound_page() {
    each_game(|site, game| {
        let browser = site.browser();
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![format!("/{game}")]);
        while let Some(path) = waiting.pop() {
            let page = browser.get(&path);
            assert_sound(&page);
            assert_eq!(page.header("set-cookie"), None, "{path}");
            // Links into a walk-through, a state tree or a fresh puzzle would never end.
            let links = page.attrs("a:not([rel=nofollow])", "href");
            let links = links.into_iter().filter(|to| to.starts_with(&format!("/{game}/")));
            let is_leaf = path.contains("/p/") || path.contains("/answer");
            waiting.extend(links.filter(|to| !is_leaf && seen.insert(to.clone())));
        }
        for page in
            ["levels", "archive", "rules", "tips", "tips/glossary", "daily/2026-12-01/answer"]
        {
            assert!(seen.contains(&format!("/{game}/{page}")), "nothing links to /{game}/{page}");
        }
        assert_eq!(site.rows("players"), 0);
    });
}

#[test]
fn each_technique_has_a_worked_example_and_a_position_that_needs_it() {
    each_game(|site, game| {
        let browser = site.browser();
        let course = browser.get(&format!("/{game}/tips"));
        let tips = course.attrs(".tip-list li > a", "href");
        let techniques = course.attrs(".tip-list li:has(.standing) > a", "href");
        let mut technique = &tips[0];
        // The last five are the closing tips, from the common mistakes to the glossary.
        for tip in &tips[..tips.len() - 5] {
            let page = browser.get(tip);
            assert!(
                page.has(".example .step") && page.has("a[rel=prev]") && page.has("a[rel=next]"),
                "{tip}"
            );
            if !techniques.contains(tip) {
                // A further page sends its reader to the technique that it follows.
                assert!(page.attrs(".prose p a", "href").contains(technique), "{tip}");
                continue;
            }
            technique = tip;
            let hint = page.follow("Try it yourself").click("Hint");
            assert_eq!(&hint.attr("#answer .buttons a", "href"), tip, "{}", hint.status());
        }
    });
}

#[test]
fn every_level_is_different_and_can_be_reasoned_out() {
    each_game(|site, game| {
        let browser = site.browser();
        let levels = browser.get(&format!("/{game}/levels")).attrs(".tiles a", "href");
        let links: BTreeSet<String> =
            levels.iter().map(|level| browser.get(level).attr("a[rel=bookmark]", "href")).collect();
        assert!(links.len() == levels.len() && levels.len() >= 30, "{game}: {}", links.len());
        let lines = links.into_iter().collect::<Vec<_>>().join("\n");
        for report in stdout(&["check", game, "--lines", "--json"], lines).lines() {
            let report: serde_json::Value = serde_json::from_str(report).unwrap();
            let is_sound = report["solutions"] == 1 && report["logical"] == true;
            assert!(is_sound || report["shortest"].is_u64(), "{report}");
        }
    });
}

#[test]
fn hints_solve_a_daily_and_keep_the_streak_but_set_no_best() {
    each_game(|site, game| {
        let page = site.browser().get(&format!("/{game}/daily"));
        assert_eq!(page.attr("#board", "action"), format!("/{game}/daily/2026-12-07"));
        let nudge = page.click("Hint");
        let explained = nudge.click("Explain");
        let applied = explained.click("Apply hint");
        assert_eq!([&nudge, &explained, &applied].map(Page::focus), ["answer", "answer", "apply"]);
        assert_eq!(applied.click("Undo").labels(), page.labels());

        let solved = page.reload().solve_by_hints();
        assert_eq!(solved.focus(), "solved");
        let panel = solved.text("#solved");
        assert!(panel.contains("1 day streak") && panel.contains("sets no best time"), "{panel}");
        assert!(!panel.contains("Best"), "{panel}");
        let answer = solved.follow("Walk through it");
        [nudge, explained, solved, answer.follow("Start at step 1"), answer]
            .iter()
            .for_each(assert_sound);
    });
}

#[test]
fn with_cookies_refused_a_game_is_played_to_the_end_in_the_url() {
    each_game(|site, game| {
        let players = site.rows("players");
        let solved =
            site.browser_refusing_cookies().get(&format!("/{game}/levels/3")).solve_by_hints();
        assert!(
            solved.url.contains("?s=") && solved.text("#warning").starts_with("Nothing is saved")
        );
        assert!(!solved.click("Undo").is_solved());
        assert_eq!(solved.follow("Walk through it").code, 200);
        assert_eq!(site.rows("players"), players + 1);
    });
}

#[test]
fn a_new_puzzle_has_the_grade_asked_for_and_the_choice_is_remembered() {
    each_game(|site, game| {
        let browser = site.browser();
        let page = browser
            .get(&format!("/{game}/unlimited"))
            .fill(&[("difficulty", "easy")], "New puzzle");
        assert_eq!(check(game, &page.url)["difficulty"], "easy", "{}", page.status());
        let next = browser.get("/unlimited");
        assert!(next.attr("#board", "action").starts_with(&format!("/{game}/p/")));
        assert!(next.text("h1").ends_with("easy"), "{}", next.text("h1"));
    });
}

#[test]
fn a_week_of_dailies_is_light_enough_for_a_slow_link() {
    each_game(|site, game| {
        let most = if game == "logic" { 12_000 } else { 8000 };
        for day in 1..=7 {
            let page = site.browser().get(&format!("/{game}/daily/2026-12-0{day}")).click("Hint");
            assert!(page.gzipped_size() <= most, "{}: {} bytes", page.url, page.gzipped_size());
        }
    });
}

#[test]
fn a_control_that_cannot_be_typed_says_so() {
    each_game(|site, game| {
        let page = site.browser().get(&format!("/{game}")).type_line("Show solution");
        assert!(page.code == 422 && page.status().contains("Press its button"), "{game}");
    });
}

#[test]
fn the_box_asks_for_the_focus_only_after_a_typed_line() {
    each_game(|site, game| {
        let page = site.browser().get(&format!("/{game}"));
        // A first action is redirected twice, and a later one once.
        let first = page.type_line("check");
        let pages =
            [first.type_line("hint"), first.type_line("zzz"), first.click("Hint"), first, page];
        assert_eq!(pages.map(|page| page.has("[autofocus]")), [true, true, false, true, false]);
    });
}

#[test]
fn each_line_that_a_board_or_an_editor_suggests_is_understood() {
    let site = Site::start();
    for game in site.games() {
        let board = site.browser().get(&format!("/{game}/levels/12"));
        let lines = board.texts(".examples kbd");
        assert_eq!(lines.len(), 3, "{game}");
        for line in lines {
            let page = site.browser().get(&format!("/{game}/levels/12")).type_line(&line);
            assert_eq!(page.code, 200, "{line}: {}", page.status());
        }
        let start = site.browser().get(&format!("/{game}/make"));
        let editor = match game.as_str() {
            "logic" => start
                .fill(&[("puzzle", "name: Al, Di\npet: cat, dog\nAl has no cat.")], "Check puzzle"),
            _ => start.click("Start blank"),
        };
        let help = editor.text("#reply");
        let page = editor.type_line(help.split(['“', '”']).nth(1).unwrap());
        assert_eq!(page.code, 200, "{help}: {}", page.status());
    }
}
