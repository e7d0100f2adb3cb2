//! Several servers, copies, limits and what an operator sees.

use std::io::Write;
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use sqlx::Connection;
use tempfile::TempDir;

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::postgres::{self, Postgres};
use crate::harness::{Browser, Process, Site, new_database, run, sql, sqlite_in};
use crate::workshop::{FIVE, draft, publish};

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn the_whole_site_passes_its_tests_on_postgresql() {
    let server = Postgres::new();
    let mut tests = Command::new(std::env::current_exe().unwrap());
    if std::env::var("PAWZLES_MATRIX").is_ok_and(|matrix| matrix == "sample") {
        // These modules test rules, words and limits, and not the store.
        let skipped = "bad_input budgets cats coaching command_line compression cookieless crawlers \
                       dogbunny editors first_visit listening logic network typing worksheets";
        tests.args(skipped.split(' ').map(|module| format!("--skip={module}::")));
    }
    assert!(
        tests.arg("--quiet").env("PAWZLES_TEST_POSTGRES", &server.url).status().unwrap().success()
    );
}

#[test]
fn servers_may_start_and_migrate_at_once() {
    let folder = TempDir::new().unwrap();
    let database = new_database(&folder);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(Process::serve(&database, &[]).browser().get("/healthz").code, 200)
            });
        }
    });
}

#[test]
fn a_server_waits_for_another_that_is_setting_up_the_same_new_file() {
    let folder = TempDir::new().unwrap();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let other = runtime.block_on(async {
        let url = sqlite_in(&folder) + "?mode=rwc";
        let mut other = sqlx::SqliteConnection::connect(&url).await.unwrap();
        sqlx::query("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
        other
    });
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(300));
        drop(other);
    });
    assert_eq!(Process::serve(&sqlite_in(&folder), &[]).browser().get("/healthz").code, 200);
}

#[test]
fn two_servers_share_a_game_a_race_and_a_daily() {
    let one = Site::start();
    let two = one.twin();
    let browser = one.browser();
    let servers = [browser.at(&one.url), browser.at(&two.url)];
    let played =
        SOLUTION.iter().enumerate().map(|(turn, cell)| servers[turn % 2].get(BOARD).press(cell));
    assert!(played.collect::<Vec<_>>()[4].is_solved());

    let level = "/cats/levels/20";
    let dailies = std::thread::scope(|scope| {
        for (turn, cell) in ["A", "B", "C", "D"]
            .iter()
            .flat_map(|col| (1..=4).map(move |row| format!("{col}{row}")))
            .enumerate()
        {
            let server = &servers[turn % 2];
            scope.spawn(move || server.post(level, &[("rev", "0"), ("cell", &cell)]).code);
        }
        let daily = |server: &Browser| server.get("/cats/daily").attr("a[rel=bookmark]", "href");
        servers
            .each_ref()
            .map(|server| scope.spawn(move || daily(server)))
            .map(|made| made.join().unwrap())
    });
    assert_eq!(cats_on(&servers[1].get(level)).len(), 16);
    assert!(dailies[0] == dailies[1] && one.rows("dailies") == 1);
}

/// Copies a live SQLite site with `copy`, which returns the new database, and plays on there.
fn assert_plays_on_after(copy: impl FnOnce(&str) -> String) {
    let folder = TempDir::new().unwrap();
    let site = Site::start_on(sqlite_in(&folder), folder);
    let browser = site.browser().get(BOARD).press("B1").browser;
    browser.get("/cats/daily").solve_by_hints();
    publish(&draft(&browser, FIVE), "Kept 猫");
    // More rows than one batch of a transfer.
    site.sql("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1200) INSERT INTO dailies SELECT 'old', i, 'x' FROM n");
    let moved = Site::start_on(copy(&site.database), TempDir::new().unwrap());
    let browser = browser.at(&moved.url);
    assert!(press_all(&browser.get(BOARD), &SOLUTION[1..]).is_solved());
    assert!(browser.get("/cats/archive").text(".lead").contains("streak is 1 day"));
    assert_eq!(browser.get("/me").follow("Kept 猫").code, 200);
    assert_eq!(moved.rows("dailies"), site.rows("dailies"));
}

#[test]
fn a_backup_of_a_live_site_plays_on() {
    let folder = TempDir::new().unwrap();
    assert_plays_on_after(|database| {
        let copy = sqlite_in(&folder);
        let back_up = || {
            run(&["backup", &copy["sqlite://".len()..], "--database", database], "").status.code()
        };
        assert_eq!([back_up(), back_up()], [Some(0), Some(2)], "a backup never overwrites");
        copy
    });
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn a_site_moved_to_postgresql_plays_on() {
    let server = Postgres::new();
    assert_plays_on_after(|database| {
        let target = postgres::new_database(&server.url);
        assert_eq!(Process::serve(&target, &[]).browser().get("/").code, 200);
        let transfer = || run(&["transfer", &target, "--database", database], "").status.code();
        assert_eq!([transfer(), transfer()], [Some(0), Some(2)], "a transfer never overwrites");
        target
    });
}

#[test]
fn an_address_is_limited_and_only_a_trusted_proxy_can_name_another() {
    let mut site = Site::start();
    let guess = |site: &Site, forwarded: &str| {
        site.browser().send("POST", "/me/recover", &[("x-forwarded-for", forwarded)], "code=guess")
    };
    site.restart_with(|config| config.has_rate_limits = true);
    assert!((0..10).all(|host| guess(&site, &format!("192.0.2.{host}")).code == 422));
    let refused = guess(&site, "192.0.2.99");
    assert!(refused.code == 429 && refused.status().contains("Too many recovery codes"));
    assert!((1..=60).contains(&refused.header("retry-after").unwrap().parse::<u32>().unwrap()));

    site.restart_with(|config| {
        config.has_rate_limits = true;
        config.trusted_ranges = vec![("127.0.0.1".parse().unwrap(), 32)];
    });
    let codes: Vec<u16> =
        (0..11).map(|lie| guess(&site, &format!("198.51.100.{lie}, 192.0.2.1")).code).collect();
    assert_eq!((codes[9], codes[10], guess(&site, "192.0.2.2").code), (422, 429, 422));
}

#[test]
fn a_range_of_proxies_may_name_an_address_with_its_port() {
    let folder = TempDir::new().unwrap();
    let server =
        Process::serve(&new_database(&folder), &["--trusted-proxy", "10.0.0.0/8, 127.0.0.0/8"]);
    let guess = |forwarded: &str| {
        server
            .browser()
            .send("POST", "/me/recover", &[("x-forwarded-for", forwarded)], "code=guess")
            .code
    };
    for (with_port, bare) in [("192.0.2.1", "192.0.2.1"), ("[2001:db8::1]", "2001:db8::1")] {
        assert!((0..10).all(|port| guess(&format!("{with_port}:500{port}, 10.2.3.4")) == 422));
        assert_eq!([bare, with_port].map(guess), [429; 2]);
    }
}

#[test]
fn a_public_url_is_read_in_any_case() {
    let mut site = Site::start();
    site.restart_with(|config| config.public_url = Some("HTTPS://Pawzles.Example:443/".into()));
    let moved =
        site.browser().send("POST", BOARD, &[("origin", "https://pawzles.example")], "cell=B1");
    assert!(moved.code == 303 && moved.header("set-cookie").unwrap().contains("Secure"));
}

#[test]
fn behind_a_tls_proxy_cookies_are_secure_and_links_are_https_with_no_public_url() {
    let folder = TempDir::new().unwrap();
    let is_https = |server: &Process, header: (&str, &str)| {
        let browser = server.browser();
        let started = browser.send("POST", "/packs", &[header], "pack=Family&player=Ann");
        let pack = browser.send("GET", started.header("location").unwrap(), &[header], "");
        let mut cookies = started.headers.get_all("set-cookie").iter();
        [
            cookies.all(|it| it.to_str().unwrap().contains("Secure")),
            pack.text("#invitation").starts_with("https:"),
        ]
    };
    let forwarded = ("x-forwarded-proto", "https");
    let trusting = Process::serve(&new_database(&folder), &["--trusted-proxy", "127.0.0.1"]);
    assert_eq!(is_https(&trusting, forwarded), [true; 2]);
    assert_eq!(is_https(&trusting, ("x-forwarded-proto", "http")), [false; 2]);

    let unaware = Process::serve(&new_database(&folder), &[]);
    assert_eq!(is_https(&unaware, forwarded), [false; 2]);
    assert!(unaware.log().contains("--public-url"));
    assert_eq!(is_https(&unaware, ("referer", &unaware.url.replace("http", "https"))), [true; 2]);
}

/// Moves each released database with `transfer` into the one that `target` makes.
fn assert_released_databases_move(target: impl Fn(&TempDir) -> String) {
    for release in crate::fixtures::releases() {
        let (source, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let file = source.path().join("site.db");
        std::fs::copy(release.join("site.db"), &file).unwrap();
        let database = target(&folder);
        let moved = run(&["transfer", &database, "--database", &sqlite_in(&source)], "");
        assert!(moved.status.success(), "{moved:?}");
        assert!(std::fs::read(file).unwrap() == std::fs::read(release.join("site.db")).unwrap());
        crate::fixtures::assert_opens_whole(&release, Site::start_on(database, folder));
    }
}

#[test]
fn a_released_database_is_transferred_whole_and_stays_as_it_was() {
    assert_released_databases_move(sqlite_in);
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn a_released_database_is_transferred_to_postgresql() {
    let server = Postgres::new();
    assert_released_databases_move(|_| postgres::new_database(&server.url));
}

#[test]
fn a_site_moves_into_a_database_on_which_a_server_has_shown_pages() {
    let folder = TempDir::new().unwrap();
    assert_plays_on_after(|database| {
        let target = sqlite_in(&folder);
        assert_eq!(Process::serve(&target, &[]).browser().get("/").code, 200);
        assert!(run(&["transfer", &target, "--database", database], "").status.success());
        target
    });
}

#[test]
fn new_players_puzzles_and_checks_have_limits_that_spare_a_game_under_way() {
    let mut site = Site::start();
    site.restart_with(|config| config.has_rate_limits = true);
    let playing = site.browser().get(BOARD).press("B1");
    let is_limited = |method, path: &str, body| {
        (0..2000).any(|_| site.browser().send(method, path, &[], body).code == 429)
    };
    assert!(is_limited("POST", "/cats/make", ""));
    assert!(is_limited("POST", "/cats/unlimited", "size=5&difficulty=easy"));
    assert!(is_limited("GET", "/cats/p/1AAAA", ""));
    assert!(press_all(&playing, &SOLUTION[1..]).is_solved());
}

#[test]
#[ignore = "waits half a minute for the time limits"]
fn half_sent_headers_are_dropped_a_half_sent_form_is_refused_and_a_picture_has_longer() {
    let site = Site::start();
    let form = format!("POST {BOARD} HTTP/1.1\r\nHost: x\r\nContent-Length: 7\r\n\r\ncell");
    let streams = [("GET / HTTP/1.1\r\nHost: x", 25), (&form, 45)].map(|(sent, patience)| {
        let mut stream = TcpStream::connect(&site.url["http://".len()..]).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(patience))).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    });
    let head = "Content-Type: multipart/form-data; boundary=b\r\nConnection: close";
    let body = "--b\r\nContent-Disposition: form-data; name=\"picture\"\r\n\r\nslow\r\n--b--\r\n";
    let mut upload = TcpStream::connect(&site.url["http://".len()..]).unwrap();
    let length = body.len();
    write!(
        upload,
        "POST /cats/make HTTP/1.1\r\nHost: x\r\n{head}\r\nContent-Length: {length}\r\n\r\n"
    )
    .unwrap();
    let [_, refusal] = streams.map(|stream| std::io::read_to_string(stream).unwrap());
    assert!(refusal.starts_with("HTTP/1.1 503") && refusal.contains("longer than 30 seconds"));
    // A picture has longer, and is still read when it arrives after that.
    std::thread::sleep(Duration::from_secs(2));
    upload.write_all(body.as_bytes()).unwrap();
    assert!(std::io::read_to_string(upload).unwrap().contains("PNG"));
}

#[test]
fn crawlers_are_kept_to_pages_that_exist() {
    let site = Site::start();
    let browser = site.browser();
    let robots = String::from_utf8(browser.get("/robots.txt").body).unwrap();
    assert!(robots.contains("Allow: /cats/tips/squeeze$\n") && robots.contains("Disallow: /\n"));
    let pages = browser.get("/sitemap.xml").texts("loc");
    assert!(
        pages.len() > 40 && pages.iter().all(|url| browser.get(&url[site.url.len()..]).code == 200)
    );
}

#[test]
fn the_log_has_requests_and_no_secrets() {
    let folder = TempDir::new().unwrap();
    let server = Process::serve(&new_database(&folder), &[]);
    let editor = draft(&server.browser(), FIVE);
    let work = editor.click("Publish");
    let board = work.follow("Play").press("B1");
    let code = board.browser.get("/me").click("Get a recovery code").text("#recovery-code");
    server.browser().post("/me/recover", &[("code", &code)]);
    let log = server.log();
    assert!(log.contains("method=POST path=/me/recover status=303"), "{log}");
    let id = &work.url["/gallery/".len()..][..20];
    for secret in [
        &code,
        id,
        &editor.attr("[name=token]", "value"),
        &board.url["/cats/p/".len()..][..21],
        "127.0.0.1",
    ] {
        assert!(!log.contains(secret), "{secret} in {log}");
    }
}

#[test]
fn expired_sessions_and_abandoned_players_are_swept_and_others_stay() {
    let mut site = Site::start();
    site.browser().get(BOARD).click("Hint");
    publish(&draft(&site.browser(), FIVE), "Stays");
    site.sql("UPDATE sessions SET expires_at = 0 WHERE player IN (SELECT player FROM works)");
    let playing = site.browser().get(BOARD).press("B1");
    site.wait(31 * 24 * 3600);
    site.restart();
    let is_swept = (0..500).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        site.rows("players") == 2
    });
    assert!(
        is_swept
            && site.rows("sessions") == 1
            && sql(&site.database, "SELECT title FROM works") == ["Stays"]
    );
    assert_eq!(cats_on(&playing.reload()), ["B1"]);
}
