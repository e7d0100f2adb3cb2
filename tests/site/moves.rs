//! A move always goes through, once.

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::{Site, eventually, path_of, stdout};

fn generated(game: &str, options: &[&str]) -> String {
    path_of(game, &stdout(&[&["generate", game, "--seed", "moves"], options].concat(), ""))
}

fn use_up(site: &Site, method: &str, path: &str, body: &str) {
    assert!((0..5000).any(|_| site.browser().send(method, path, &[], body).code == 429));
}

#[test]
fn a_game_goes_on_past_every_limit_after_its_puzzle_has_left_the_cache() {
    let mut site = Site::start();
    let begun = |game: &String| {
        let page = site.browser().get(&generated(game, &["--difficulty", "easy"]));
        page.press(&page.attr("button[name=cell]:not(.fixed)", "value"))
    };
    let games: Vec<_> = site.games().iter().map(begun).collect();
    let unplayed = site.browser().get(BOARD);
    site.restart_with(|config| config.has_rate_limits = true);
    for game in games {
        use_up(&site, "GET", "/cats/p/1AAAA", "");
        let undone = game.click("Undo");
        assert!(undone.status().starts_with("Undone"), "{}: {}", undone.url, undone.status());
        assert_eq!(undone.text("h1"), game.text("h1"));
    }
    use_up(&site, "GET", "/cats/p/1AAAA", "");
    site.wait(30);
    assert!(unplayed.type_line(&SOLUTION.join(" ")).is_solved());
    assert!(eventually(|| site.sql("SELECT class FROM results") == ["5×5, easy"]));
}

#[test]
fn a_newcomer_past_the_limit_on_new_players_plays_on_in_the_url() {
    let mut site = Site::start();
    site.restart_with(|config| config.has_rate_limits = true);
    let mut first_moves = (0..2000).map(|_| site.browser().get(BOARD).press("B1"));
    let page = first_moves.find(|page| page.code != 200 || page.has("#warning")).unwrap();
    assert!(page.warning().contains("new players"), "{}", page.status());
    assert!(eventually(|| !page.reload().has("#warning")));
    assert_eq!(cats_on(&page.browser.get(BOARD)), ["B1"]);
}

#[test]
fn the_longest_line_on_the_largest_board_leaves_a_game_that_can_be_played() {
    let site = Site::start();
    let (board, line) = (generated("network", &["--size", "26"]), "turn all,".repeat(29));
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let start = browser.get(&board);
        for (too_much, named) in [("turn all,", "20000 changes"), ("all ", "700 tiles")] {
            let refused = start.type_line(&too_much.repeat(1999 / too_much.len()));
            assert!(
                refused.code == 422 && refused.status().contains(named),
                "{}",
                refused.status()
            );
        }
        let turned = start.type_line(&line).type_line(&line).click("Undo");
        assert!(turned.code == 200 && turned.labels() != start.labels(), "{}", turned.status());
        assert!(turned.attr("[name=at]", "value").len() < 8000);
        assert_eq!(turned.click("Undo").labels(), start.labels());
    }
}

#[test]
fn whatever_is_sent_twice_is_answered_with_its_own_outcome() {
    let site = Site::start();
    let mut page = site.browser().get(BOARD);
    let moves: [&[_]; 8] = [
        &[("command", "b1")],
        &[("command", "d2")],
        &[("cell", "A3")],
        &[("action", "cross"), ("mark", "A5"), ("mark", "B5")],
        &[("action", "undo")],
        &[("command", "redo")],
        &[("action", "apply")],
        &[("action", "restart")],
    ];
    for fields in moves {
        let (first, second) = (page.by_script(fields), page.by_script(fields));
        assert_eq!((second.code, second.status()), (200, first.status()), "{fields:?}");
        assert_eq!(second.labels(), first.labels(), "{fields:?}");
        page = second;
    }
}

#[test]
fn a_line_sent_again_after_other_moves_is_not_offered_for_a_third_time() {
    let site = Site::start();
    let page = site.browser().get(BOARD).press("E4");
    page.type_line("b1").press("D2");
    let again = page.type_line("b1");
    assert!(again.status().starts_with("That was done already"), "{}", again.status());
    assert_eq!(cats_on(&again), ["B1", "D2", "E4"]);
}

#[test]
fn a_newcomers_two_quick_presses_make_one_player() {
    let site = Site::start();
    // The first answer is dropped with its cookie, as when a browser cancels a load.
    let page = site.browser_refusing_cookies().get(BOARD);
    page.send(&[("cell", "B1")], &[]);
    let second = page.in_browser(&site.browser()).press("D2");
    assert_eq!(cats_on(&second.browser.get(BOARD)), ["B1", "D2"]);
    assert_eq!(site.rows("players"), 1);
}

#[test]
fn an_old_first_page_is_no_key_to_its_players_games() {
    let site = Site::start();
    let page = site.browser().get(BOARD);
    press_all(&page, &SOLUTION[..3]);
    site.wait(600);
    assert_eq!(cats_on(&page.in_browser(&site.browser()).press("E4")), ["E4"]);
}

#[test]
fn a_move_notice_never_searches_for_a_hint() {
    let site = Site::start();
    let applied = site.browser().get(BOARD).click("Hint").click("Apply hint");
    assert!(applied.text("#answer").contains("Hint applied"));
    applied.click("Undo").click("Redo");
    let forged = applied.browser.get(&format!("{BOARD}?n=3.moved"));
    assert!(forged.code == 200 && !forged.has("#answer"));
}

#[test]
fn moves_sent_together_are_made_once_each_as_its_own_step() {
    let site = Site::start();
    let page = site.browser().get(BOARD).press("B1");
    let fields = [
        ("cell", "D2"),
        ("then", "cell=A1&tool=cross"),
        ("then", "cell=A3&tool=cat"),
        ("then", "action=undo"),
        ("then", "cell=E4&tool=cat"),
    ];
    for _ in 0..2 {
        let reply = page.by_script(&fields);
        assert_eq!(cats_on(&reply), ["B1", "D2", "E4"]);
        assert!(reply.status().contains("E4"), "{}", reply.status());
    }
    let undone = page.reload().click("Undo");
    assert!(cats_on(&undone) == ["B1", "D2"] && undone.label("A1").starts_with("crossed,"));

    let hinting = undone.by_script(&[("cell", "A3"), ("then", "action=hint")]);
    assert!(hinting.code == 422 && hinting.text("main").contains("sent together"));
    let too_many =
        undone.by_script(&[[("cell", "A3")].as_slice(), &[("then", "cell=A3"); 50]].concat());
    assert!(too_many.code == 422 && too_many.text("main").contains("at most 50"));
    assert_eq!(cats_on(&undone.reload()), ["B1", "D2"]);
}

#[test]
fn moves_that_follow_the_winning_one_are_dropped() {
    let site = Site::start();
    let page = press_all(&site.browser().get(BOARD), &SOLUTION[1..]);
    let reply =
        page.by_script(&[("cell", SOLUTION[0]), ("then", "action=undo"), ("then", "cell=A1")]);
    assert!(reply.status().starts_with("Solved in"), "{}", reply.status());
}

#[test]
fn the_script_is_sent_only_what_has_changed() {
    let site = Site::start();
    let page = site.browser().get(&generated("network", &["--size", "25"])).press("A1");
    let has = page.attrs("[data-part]", "data-part").join(".");
    let reply = page.by_script(&[("cell", "Y25"), ("has", &has)]);
    assert!(reply.body.len() * 10 < page.body.len(), "{} of {}", reply.body.len(), page.body.len());
    assert_eq!(reply.label("Y25"), page.reload().label("Y25"));
    // Its page is now an older one, so it needs the whole board.
    assert_eq!(page.by_script(&[("cell", "M1"), ("has", &has)]).count("button[name=cell]"), 625);
}
