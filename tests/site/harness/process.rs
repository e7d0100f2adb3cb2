use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::{BINARY, Browser};

/// The binary, serving from an empty folder. Dropping it is a `kill -9`.
pub struct Process {
    pub url: String,
    pub child: Child,
    log: PathBuf,
    _folder: TempDir,
}

impl Process {
    pub fn serve(database: &str, options: &[&str]) -> Self {
        Self::start(Command::new(BINARY), database, options)
    }

    /// `command` ends in the binary, perhaps after a wrapper that hands over to it.
    pub fn start(mut command: Command, database: &str, options: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let log = folder.path().join("log");
        command.args(["serve", "--listen", "127.0.0.1:0", "--database", database]).args(options);
        command
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(&log).unwrap());
        let mut server =
            Self { url: String::new(), child: command.spawn().unwrap(), log, _folder: folder };
        let mut line = String::new();
        BufReader::new(server.child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = line.split_whitespace().find(|word| word.starts_with("http://"));
        server.url = url.unwrap_or_else(|| panic!("no address: {}", server.log())).to_owned();
        server
    }

    pub fn browser(&self) -> Browser {
        Browser::new(&self.url, true)
    }

    /// Sends SIGTERM, and says whether the server then ended well.
    pub fn terminate(&mut self) -> bool {
        super::signal("TERM", &self.child.id().to_string());
        self.child.wait().unwrap().success()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}
