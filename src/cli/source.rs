//! Where `check` and `explain` read their puzzles from.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use super::Failure;
use crate::content::levels::Levels;
use crate::paths::BoardId;
use crate::play::daily;
use crate::puzzle::input::{self, SiteLink};
use crate::puzzle::{Game, code};

/// With `--lines` the input is many puzzles, and may be this long.
const MAX_LINES_BYTES: usize = 256 * 1024 * 1024;

#[derive(clap::Args)]
pub struct Source {
    /// The game, as in its URL: cats, for example
    pub game: String,
    /// The puzzle's file; standard input if left out or "-"
    file: Option<PathBuf>,
}

/// Also follows the link of a level or of a dated daily, which need no database.
pub fn read_text<G: Game>(text: &str) -> Result<input::Read<G::Puzzle>, String> {
    let code = match input::site_link::<G>(text) {
        Some(SiteLink::Board(BoardId::Level(number))) => {
            let levels = Levels::of(G::SLUG);
            let level =
                levels.level(number).ok_or("The link is to a level that does not exist.")?;
            level.code.to_owned()
        }
        Some(SiteLink::Board(BoardId::Daily(day))) if day >= daily::FIRST_DAY => {
            daily::make::<G>(day)?
        }
        _ => return input::read_with_warnings::<G>(text),
    };
    Ok(input::Read { puzzle: code::read::<G>(&code)?, warnings: Vec::new() })
}

impl Source {
    /// The input's one puzzle, or the sentence that says why it is none.
    pub fn puzzle<G: Game>(&self) -> Result<Result<G::Puzzle, String>, Failure> {
        Ok(self.read::<G>()?.map(|read| read.puzzle))
    }

    pub fn read<G: Game>(&self) -> Result<Result<input::Read<G::Puzzle>, String>, Failure> {
        let bytes = self.bytes(input::MAX_INPUT_BYTES)?.ok_or_else(input::too_long);
        let read = |text: String| {
            read_text::<G>(&text).map_err(|error| {
                let is_puzzle = |line: &&str| input::read::<G>(line).is_ok();
                match text.lines().take(2).filter(is_puzzle).count() {
                    2 => "The input has a puzzle on each line, which only “check --lines” reads."
                        .into(),
                    _ => error,
                }
            })
        };
        Ok(bytes.and_then(|bytes| read(input::decode_text(&bytes)?)))
    }

    /// The input's lines. One that is not text spoils only itself.
    pub fn lines(&self) -> Result<Vec<Result<String, String>>, Failure> {
        let bytes = self.bytes(MAX_LINES_BYTES)?.ok_or_else(|| {
            Failure::Failed(format!("The input is longer than {} MB.", MAX_LINES_BYTES >> 20))
        })?;
        Ok(match input::decode_text(&bytes) {
            Ok(text) => text.lines().map(|line| Ok(line.to_owned())).collect(),
            Err(_) => (bytes.split_inclusive(|&byte| byte == b'\n'))
                .map(|line| String::from_utf8(line.to_vec()))
                .map(|line| line.map_err(|_| "The line is not UTF-8 text.".to_owned()))
                .collect(),
        })
    }

    /// `None` if there are more than `limit` bytes.
    fn bytes(&self, limit: usize) -> Result<Option<Vec<u8>>, Failure> {
        let mut bytes = Vec::new();
        let most = limit as u64 + 1;
        let (name, read) = match self.file.as_deref().filter(|path| path.as_os_str() != "-") {
            Some(path) => (
                path.display().to_string(),
                File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
            ),
            None => ("Standard input".to_owned(), io::stdin().take(most).read_to_end(&mut bytes)),
        };
        read.map_err(|error| Failure::Usage(format!("{name} cannot be read: {error}.")))?;
        Ok((bytes.len() <= limit).then_some(bytes))
    }
}
