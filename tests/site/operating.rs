//! The database as an operator meets it: its path, its copies, a full disk and a clean stop.

use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::cats::{BOARD, cats_on};
use crate::harness::{BINARY, Browser, Process, Site, sql, sqlite_in};

fn run_in(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(BINARY).args(arguments).current_dir(folder).output().unwrap()
}

fn files_in(folder: &Path) -> Vec<String> {
    let names = folder.read_dir().unwrap().map(|file| file.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).collect()
}

fn health(browser: &Browser) -> (u16, String) {
    let page = browser.get("/healthz");
    let body: serde_json::Value = serde_json::from_slice(&page.body).unwrap();
    (page.code, body["database"].as_str().unwrap().to_owned())
}

#[test]
fn any_path_names_the_same_database_with_or_without_its_prefix() {
    for name in ["p.db", "my site.db", "a:b #1.db", "100%.db", "猫?.db"] {
        let folder = TempDir::new().unwrap();
        let below = folder.path().join("a/b");
        std::fs::create_dir_all(&below).unwrap();
        let mut server = Process::serve(folder.path().join(name).to_str().unwrap(), &[]);
        server.browser().get(BOARD).press("B1");
        assert!(server.log().contains("new database") && server.terminate());
        for database in [format!("sqlite://../../{name}"), format!("../../{name}")] {
            let done = run_in(&below, &["backup", "copy.db", "--database", &database]);
            assert!(done.status.success(), "{done:?}");
            let copy = below.join("copy.db");
            assert_eq!(
                sql(&format!("sqlite://{}", copy.display()), "SELECT path FROM attempts"),
                [BOARD]
            );
            std::fs::remove_file(copy).unwrap();
        }
        assert_eq!(files_in(&folder.path().join("a")), ["b"]);
        let again = Process::serve(folder.path().join(name).to_str().unwrap(), &[]);
        assert!(!again.log().contains("new database"));
    }
}

#[test]
fn no_command_of_an_operator_makes_a_database_of_a_missing_or_empty_file() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("empty.db"), "").unwrap();
    let commands: [&[&str]; 5] = [
        &["backup", "b.db"],
        &["reports"],
        &["remove", "x"],
        &["dismiss", "x"],
        &["transfer", "t.db"],
    ];
    for command in commands {
        for database in ["sqlite://missing.db", "missing.db", "sqlite://empty.db"] {
            let done = run_in(folder.path(), &[command, &["--database", database]].concat());
            let said = String::from_utf8_lossy(&done.stderr);
            assert!(!done.status.success() && said.contains("no Pawzles database"), "{said}");
        }
    }
    assert_eq!(files_in(folder.path()), ["empty.db"]);
    assert_eq!(folder.path().join("empty.db").metadata().unwrap().len(), 0);
}

#[test]
fn a_backup_does_not_upgrade_the_database_that_it_copies() {
    let folder = TempDir::new().unwrap();
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/site.db");
    std::fs::copy(released, folder.path().join("site.db")).unwrap();
    assert!(run_in(folder.path(), &["backup", "b.db", "--database", "site.db"]).status.success());
    assert_eq!(sql(&sqlite_in(&folder), "SELECT CAST(version AS TEXT) FROM migrations"), ["1"]);
}

#[test]
fn a_clean_stop_leaves_one_whole_file_even_beside_another_reader() {
    let (folder, copy) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut server = Process::serve(&sqlite_in(&folder), &[]);
    // While another connection is open, closing alone does not fold the log into the file.
    let other = Process::serve(&sqlite_in(&folder), &[]);
    other.browser().get("/");
    server.browser().get(BOARD).press("B1");
    assert!(server.terminate());
    std::fs::copy(folder.path().join("site.db"), copy.path().join("site.db")).unwrap();
    assert_eq!(sql(&sqlite_in(&copy), "SELECT path FROM attempts"), [BOARD]);
}

#[test]
fn health_says_when_a_move_could_not_be_saved() {
    let folder = TempDir::new().unwrap();
    let site = Site::start_on(sqlite_in(&folder), folder);
    site.sql("CREATE TRIGGER no BEFORE INSERT ON attempts BEGIN SELECT RAISE(FAIL, 'full'); END");
    assert_eq!(health(&site.browser()), (503, "unwritable".into()));
    site.sql("DROP TRIGGER no");
    assert_eq!(health(&site.browser()), (200, "ok".into()));
    assert_eq!((site.rows("players"), site.rows("attempts")), (0, 0));
    std::fs::remove_file(&site.database["sqlite://".len()..]).unwrap();
    assert_eq!(health(&site.browser()), (503, "unreachable".into()));
}

/// A file system of two megabytes.
struct SmallDisk(TempDir);

impl SmallDisk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let mut mount = Command::new("mount");
        mount.args(["-t", "tmpfs", "-o", "size=2m", "tmpfs"]).arg(folder.path());
        assert!(mount.status().unwrap().success());
        Self(folder)
    }

    fn fill(&self) {
        assert!(std::fs::write(self.0.path().join("filler"), vec![1; 3 << 20]).is_err());
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg("--lazy").arg(self.0.path()).status();
    }
}

#[test]
#[ignore = "needs root, to mount a small file system"]
fn on_a_full_disk_the_server_starts_and_all_that_only_reads_works() {
    for stops_cleanly in [true, false] {
        let (disk, elsewhere) = (SmallDisk::new(), TempDir::new().unwrap());
        let database = sqlite_in(&disk.0);
        let mut server = Process::serve(&database, &[]);
        let browser = server.browser().get(BOARD).press("B1").browser;
        assert!(!stops_cleanly || server.terminate());
        drop(server);
        disk.fill();

        let operate = |folder: &Path, command: &[&str]| {
            run_in(folder, &[command, &["--database", &database]].concat()).status.success()
        };
        assert!(operate(elsewhere.path(), &["reports"]));
        assert!(operate(elsewhere.path(), &["backup", "site.db"]));
        assert_eq!(sql(&sqlite_in(&elsewhere), "SELECT path FROM attempts"), [BOARD]);
        assert!(!operate(disk.0.path(), &["backup", "cut.db"]));
        assert!(files_in(disk.0.path()).iter().all(|name| !name.contains("cut")));

        // A command may have folded a killed server's log into the file, and so made room.
        let _ = std::fs::write(disk.0.path().join("more filler"), vec![1; 3 << 20]);
        let server = Process::serve(&database, &[]);
        let browser = browser.at(&server.url);
        let (code, said) = health(&browser);
        // A killed server's log can be written over, and that takes no room.
        assert!(code == 503 && said == "unwritable" || !stops_cleanly);
        assert_eq!(browser.get("/me").code, 200);
        let played = browser.get(BOARD).press("D2");
        assert_eq!(played.has("#warning"), code == 503);
        let newcomer = server.browser().get(BOARD).press("E4");
        assert_eq!(cats_on(&played), ["B1", "D2"]);

        std::fs::remove_file(disk.0.path().join("filler")).unwrap();
        assert_eq!(health(&browser), (200, "ok".into()));
        assert_eq!(cats_on(&played.press("A3").browser.get(BOARD)), ["B1", "D2", "A3"]);
        assert_eq!(cats_on(&newcomer.press("C5").browser.get(BOARD)), ["E4", "C5"]);
    }
}
