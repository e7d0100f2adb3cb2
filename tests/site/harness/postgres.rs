//! A PostgreSQL server of a test's own, which it may stop and start.

use std::ffi::OsStr;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

pub struct Postgres {
    pub url: String,
    pub port: u16,
    folder: TempDir,
}

pub fn new_database(server: &str) -> String {
    let name = format!("site_{}", rand::random::<u64>());
    super::sql(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}"));
    format!("{server}/{name}")
}

impl Postgres {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::set_permissions(&folder, std::fs::Permissions::from_mode(0o777)).unwrap();
        let port = super::free_port();
        let server = Self { url: format!("postgres://postgres@127.0.0.1:{port}"), port, folder };
        assert!(
            server.run("initdb", &["-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-sync"])
        );
        server.start();
        server
    }

    pub fn start(&self) {
        let options = format!(
            "-p {} -c listen_addresses=127.0.0.1 -k {}",
            self.port,
            self.folder().display()
        );
        assert!(self.run("pg_ctl", &["-w", "-l", "log", "-o", &options, "start"]));
    }

    pub fn stop(&self) -> bool {
        self.run("pg_ctl", &["-w", "-m", "immediate", "stop"])
    }

    /// Freezes the server while `work` runs, so that it takes connections and answers nothing.
    pub fn hung<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Thaw(String);
        impl Drop for Thaw {
            fn drop(&mut self) {
                super::signal("CONT", &self.0);
            }
        }
        let read = |path: &str| std::fs::read_to_string(self.folder.path().join(path)).unwrap();
        let server = read("data/postmaster.pid").lines().next().unwrap().to_owned();
        super::signal("STOP", &server);
        let children = read(&format!("/proc/{server}/task/{server}/children"));
        let _thaw = Thaw(format!("{server} {children}"));
        super::signal("STOP", &children);
        work()
    }

    fn run(&self, program: &str, arguments: &[&str]) -> bool {
        // Debian keeps the server's programs off the PATH.
        let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let debians = versions
            .map(|version| version.path().join("bin").join(program))
            .filter(|path| path.exists());
        let program = debians.max().unwrap_or_else(|| program.into());
        self.command(program)
            .args(["-D", "data"])
            .args(arguments)
            .output()
            .unwrap()
            .status
            .success()
    }

    /// Runs a script in the server's folder, as its user.
    pub fn shell(&self, script: &str) {
        let done = self.command("sh").args(["-ec", script]).output().unwrap();
        assert!(done.status.success(), "{done:?}");
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// PostgreSQL refuses to run as root.
    pub fn is_root(&self) -> bool {
        self.folder().metadata().unwrap().uid() == 0
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(&program);
        if self.is_root() {
            command = Command::new("runuser");
            command.args(["-u", "postgres", "--"]).arg(program);
        }
        command.current_dir(&self.folder);
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
